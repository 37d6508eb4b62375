"""Turning a model's report into unsaved sheet entries: each located in the text, and matched to the line it moves.

Recording and checking both start here, so a draft is checked by just what would be recorded of it.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Any, Literal, TypeVar

from core.book.details import AmountDetails, Details, DueDetails, HoldingDetails, KnowledgeDetails
from core.book.tables.entries import ACCOUNTS, Entity, Entry, Kind, Status, Subkind
from core.book.timeline import slot_of
from core.llm.prompts.labels import LABELS
from core.memory import ledger
from core.memory.recall import Labels
from core.memory.sheets import reports
from core.memory.sheets.balances import posting_text
from core.memory.sheets.calendar import Today, read_date
from core.memory.sheets.figures import figures_in, read_figure
from core.memory.sheets.lines import WITH_ANOTHER, Sheets
from core.memory.sheets.reconciling import running_totals, stray_totals, told_alike
from core.memory.sheets.scales import name_of_scale
from core.memory.sheets.vocabulary import (
    group_named,
    is_common_line,
    line_key,
    reads_as,
    sole_match,
    tells_of_the_past,
    without,
)
from core.text.quotations import Evidence, Source
from core.text.strings import fold, letters_of, paragraphs_of, sentences_of, shorten

Op = Literal["gain", "spend", "total"]
# Returns the entity with a name. Given a kind, it may create one.
Lookup = Callable[[str, str], Entity | None]
_Report = TypeVar("_Report", bound=reports.Reported)
_Dated = TypeVar("_Dated", reports.DebtReport, reports.DeadlineReport)

_DEBT_OPS: dict[str, Op] = {"borrow": "gain", "repay": "spend", "total": "total", "reschedule": "gain"}
_LONGEST_NAME = 40


@dataclass(frozen=True)
class Move:
    # Its paragraph is None if its quotation is not in the text.
    entry: Entry
    # The text shows a change, and does not merely state how things stand.
    changed: bool = True
    # Somebody uses a thing or a piece of knowledge, which changes no line.
    uses: bool = False
    # False for a memory, a dream, a lie or an intention.
    is_present: bool = True
    # Whose the thing is, if not its holder's.
    owner: Entity | None = None
    # The model's own name for the line.
    called: str = ""
    # A transaction that the model reported as a total.
    doubted: bool = False


def sole_sentence(text: str, telling: Callable[[str], bool]) -> Evidence | None:
    """Return the text's only sentence that passes a test, as evidence for a value whose quotation is not found."""
    places = [
        Evidence(sentence.strip(), index)
        for index, paragraph in enumerate(paragraphs_of(text))
        for sentence in sentences_of(paragraph)
        if telling(sentence)
    ]
    return places[0] if len(places) == 1 else None


class Matcher:
    def __init__(self, sheets: Sheets, text: str, names: Sequence[str], lookup: Lookup, today: Today) -> None:
        self.sheets, self.scales, self.language = sheets, sheets.scales, sheets.language
        self.text, self.paragraphs, self.source = text, paragraphs_of(text), Source(text)
        self.names, self.lookup, self.today = names, lookup, today
        self._attributes = cache(sheets.attributes_of)
        self._current = cache(sheets.current)
        self._own = cache(lambda person: sheets.entries_of([person]))
        self._made: list[Entry] = []

    def moves(self, report: reports.SheetReport) -> list[Move]:
        """Return the report's moves in the order of the text. Where one passage gives both, a total comes last."""
        return self._reconciled(self._reported(report))

    def _reconciled(self, moves: list[Move]) -> list[Move]:
        moves = sorted(moves, key=self._place)
        told = [move.entry for move in moves if move.is_present and move.entry.paragraph is not None]
        stray = running_totals(self.sheets, told, [move.entry for move in moves if move.doubted])
        stray += stray_totals(self.sheets, self.text, [one for one in told if one not in stray])
        return [move for move in moves if move.entry not in stray]

    def _reported(self, report: reports.SheetReport) -> list[Move]:
        moves = [
            *(move for one in report.scales for move in self._scale(one)),
            *(move for one in _lasting_states(report) for move in self._state(one)),
            *(move for one in self._totals_joined(report.amounts) for move in self._amount(one)),
            *(move for one in report.debts for move in self._debt(one)),
            *(move for one in report.things for move in self._thing(one)),
            *(move for one in report.knowledge for move in self._knowledge(one)),
            *(move for one in report.deadlines for move in self._deadline(one)),
        ]
        unique: dict[object, Move] = {}
        for move in moves:
            entry, value = move.entry, move.entry.details
            twin = unique.get(key := (entry.slot, entry.paragraph, move.uses, str(value) if value else entry.text))
            # Two payments of one size may share a paragraph, but not a passage.
            apart = twin and twin.entry.quotation not in entry.quotation and entry.quotation not in twin.entry.quotation
            unique.setdefault((key, entry.quotation) if apart else key, move)
        return list(unique.values())

    def moves_of_both(self, report: reports.SheetReport, second: reports.SheetReport) -> list[Move]:
        """Return a report's moves, and those that only a second reading of the text has evidence for."""
        moves = self._reported(report)
        others = [one for one in self._reported(second) if one.entry.paragraph is not None]
        proven = [move.entry for move in moves if move.entry.paragraph is not None]
        alike = told_alike(proven, [move.entry for move in others])
        missed = [
            move
            for move in others
            if move.entry not in alike and not any(_may_be_one(move.entry, entry) for entry in proven)
        ]
        unproven = [move for move in moves if move.entry.paragraph is None]
        mended = [move for move in unproven if any(_may_be_one(move.entry, one.entry) for one in missed)]
        return self._reconciled([*(move for move in moves if move not in mended), *missed])

    def _place(self, move: Move) -> tuple[int, int, bool]:
        entry = move.entry
        if entry.paragraph is None:
            return len(self.paragraphs), 0, False
        end = self.paragraphs[entry.paragraph].find(entry.quotation) + len(entry.quotation)
        return entry.paragraph, end, entry.details.get("op") == "total"

    def _locate(
        self, quote: str, telling: Callable[[str], bool] | None = None, who: Entity | None = None
    ) -> Evidence | None:
        """Find a quotation, or else the only sentence that has the value reported, if need be with `who`."""
        if (found := self.source.locate(quote, self.names)) or telling is None:
            return found
        found = sole_sentence(self.text, telling)
        if found or who is None:
            return found
        return sole_sentence(self.text, lambda sentence: who.name in sentence and telling(sentence))

    def _move(
        self,
        reported: reports.Reported,
        found: Evidence | None,
        subkind: Subkind,
        text: str,
        sides: tuple[Entity | None, Entity | None],
        name: str,
        details: Details | None = None,
        *,
        is_present: bool = True,
        **flags: Any,
    ) -> Iterator[Move]:
        subject, other = sides
        if not self.scales.tracks(subkind, name or (subject.name if subject else "")):
            return
        entry = Entry(
            kind=Kind.WORLD if subkind == Subkind.SCALE else ledger.kind_for(subject),
            subkind=subkind,
            status=Status.ACTIVE,
            weight=2,
            entity_id=subject and subject.id,
            other_entity_id=other and other.id,
            attribute=shorten(name, _LONGEST_NAME),
            text=shorten(text, ledger.MAX_STATEMENT),
            details=details.stored() if details else {},
            quotation=found.quotation if found else "",
            paragraph=found.paragraph if found else None,
        )
        entry.slot = slot_of(entry)
        self._made.append(entry)
        recalled = found is not None and tells_of_the_past(self.paragraphs[found.paragraph], found.quotation)
        is_present &= subkind == Subkind.SCALE or (reported.mode == "now" and not recalled)
        yield Move(entry, is_present=is_present, **flags)

    def _lines(self, person: Entity, subkind: Subkind) -> list[Entry]:
        return [one for one in (*self._own(person.id), *self._made) if _is_of(one, person, subkind)]

    def _scale(self, one: reports.ScaleReport) -> Iterator[Move]:
        if (name := name_of_scale(one.text)) and (found := self._locate(one.quote)):
            self.scales.learn(one.text)
            yield from self._move(one, found, Subkind.SCALE, one.text, (None, None), name, changed=False)

    def _state(self, one: reports.StateReport) -> Iterator[Move]:
        if not (letters_of(one.name) and one.value and (person := self.lookup(one.who, "person"))):
            return
        lines = [*self._attributes(person.id), *self._lines(person, Subkind.STANDING)]
        cited = ledger.numbers_cited(one.replaces)
        matches = [
            *(line for line in lines if line_key(line.attribute) == line_key(one.name)),
            *(line for line in lines if line.number in cited),
            # An unlike name for the same ladder. Two skills may both be at "level 3", which says nothing.
            *(line for line in lines if self._is_same_rank(line, one)),
        ]
        line = matches[0] if matches else None
        value = fold(one.value)
        found = self._locate(one.quote, lambda sentence: len(value) > 2 and value in fold(sentence), person)
        if not found and line_key(one.name) == "life" and reads_as("dead", one.value):
            found = sole_sentence(self.text, lambda sentence: person.name in sentence and reads_as("dies", sentence))
        name, told = line.attribute if line else one.name, not reads_as("hearsay", one.value)
        if reads_as("wants", name):  # a want is an intention by nature
            one, told = _as_present(one), True
        flags: dict[str, Any] = {"changed": one.changed, "is_present": told, "called": one.name}
        yield from self._move(one, found, Subkind.STANDING, one.value, (person, None), name, **flags)

    def _is_same_rank(self, line: Entry, one: reports.StateReport) -> bool:
        if "rank" not in (line_key(line.attribute), line_key(one.name)):
            return False
        is_first_step = reads_as("unranked", line.text) and line_key(line.attribute) == "rank"
        return self.scales.compare(line.text, one.value) is not None or (
            is_first_step and self.scales.is_on_a_ladder(one.value)
        )

    def _account_name(self, name: str, lines: list[Entry]) -> str:
        smallest = self.scales.in_smallest(name)[1]
        same = (
            line.attribute for one in (name, smallest) for line in lines if line_key(line.attribute) == line_key(one)
        )
        return next(same, smallest)

    def _posting(
        self, one: reports.AmountReport | reports.DebtReport, op: Op
    ) -> tuple[Evidence | None, AmountDetails | None]:
        """Locate an amount. A figure that the text does not give is the model's arithmetic, and is not trusted."""
        figure = read_figure(one.amount)
        found = self._locate(one.quote, lambda sentence: figure in figures_in(sentence, one.unit or one.name))
        near = self.paragraphs[max(0, found.paragraph - 1) : found.paragraph + 2] if found else []
        stated = figure == 0 or figure in figures_in("\n".join(near) if op == "total" and found else self.text)
        unit = one.name if self.scales.in_smallest(one.name)[0] != 1 else one.unit
        mixed = self.scales.mixed_sum(one.amount)
        figure, unit = mixed or (figure, unit)
        stated &= bool(mixed) or len(figures_in(one.amount)) < 2  # coins that the book has given no rate for
        stated |= op != "total" and figure is not None and self._is_owed(one.who, figure, unit)
        if op == "total" and not stated:
            return found, None
        vague = not stated or reads_as("vague", one.amount)
        details = AmountDetails(op=op, amount=float(figure or 0), unit=shorten(unit, 20), vague=vague)
        if mixed:
            details.larger = self.scales.larger_units(one.amount)
        return found, details

    def _is_owed(self, who: str, figure: Decimal, unit: str) -> bool:
        """Whether a sum is just what the person owes or is owed. A chapter that pays a debt need not name the sum."""
        person = self.lookup(who, "")
        for debt in self._current(Subkind.DEBT):
            if person and person.id in (debt.entity_id, debt.other_entity_id):
                balance, (size, _) = self.sheets.balance(debt), self.scales.measure(unit, debt.attribute)
                if balance.is_exact and list(balance.sums.values()) == [figure * size]:
                    return True
        return False

    def _totals_joined(self, amounts: list[reports.AmountReport]) -> list[reports.AmountReport]:
        """Make one total of a purse that a sentence gives, and the model reports, coin by coin."""
        joined: list[reports.AmountReport] = []
        for one in amounts:
            last = joined[-1] if joined else None
            if last and last.op == one.op == "total" and (last.who, last.quote) == (one.who, one.quote):
                names = [self.scales.in_smallest(part.name) for part in (last, one)]
                both = ",".join(
                    f"{part.amount}{part.name if size != 1 else part.unit or part.name}"
                    for part, (size, _) in zip((last, one), names, strict=True)
                )
                if line_key(names[0][1]) == line_key(names[1][1]) and self.scales.mixed_sum(both):
                    joined[-1] = last.model_copy(update={"amount": both})
                    continue
            joined.append(one)
        return joined

    def _amount(self, one: reports.AmountReport) -> Iterator[Move]:
        if not (letters_of(one.name) and (person := self.lookup(one.who, "person"))):
            return
        shown: list[Op] = [op for op in ("gain", "spend") if reads_as(op, one.why)]
        op = one.op
        # "Got 28" is no balance of 28.
        if len(shown) == 1 and (not op or (op == "total" and not reads_as("total", f"{one.quote} {one.why}"))):
            op = shown[0]
        found, details = self._posting(one, op) if op else (None, None)
        if details:
            details.vague |= one.vague
            name = self._account_name(one.name, self._lines(person, Subkind.AMOUNT))
            text = posting_text(self.language, Subkind.AMOUNT, details, shorten(one.why, _LONGEST_NAME))
            doubted = one.op == "total" and op != "total"
            yield from self._move(one, found, Subkind.AMOUNT, text, (person, None), name, details, doubted=doubted)

    def _creditor(self, name: str) -> Entity | None:
        """Find a creditor. A model words an unnamed group as it likes, so "镖局众伙计" is the text's "伙计"."""
        group = group_named(name)
        return self.lookup(name, "") or (self.lookup(group, "group") if group else None) or self.lookup(name, "person")

    def _debt(self, one: reports.DebtReport) -> Iterator[Move]:
        if not (one.op and (person := self.lookup(one.who, "person"))):
            return
        one = _with_plain_date(one)
        debts, creditor = self._lines(person, Subkind.DEBT), self._creditor(one.to)
        if creditor is None:  # "he still owed sixty" can only be told apart while there is one creditor
            owed = {line.other_entity_id for line in debts if line.id and not self.sheets.balance(line).is_settled}
            if len(owed) != 1 or one.op == "borrow":
                return
            creditor = self.sheets.book.get(Entity, owed.pop() or 0)
        debts = [line for line in debts if line.other_entity_id == creditor.id]
        name = self._account_name(one.name, debts)
        if debts and one.op != "borrow" and all(line.attribute != name for line in debts):
            name = debts[0].attribute
        found, details = self._posting(one, _DEBT_OPS[one.op])
        if one.op == "repay" and read_figure(one.amount) is None and not reads_as("vague", one.amount):
            details = AmountDetails(op="total", amount=0)  # paid off
        elif one.op == "total" and not debts and read_figure(one.amount) is None:
            details = AmountDetails(op="total", amount=0, vague=True)  # owed, though the text gives no sum
        elif one.op == "reschedule" or details is None:
            details = AmountDetails(op="gain", amount=0) if one.due or one.in_days is not None else None
        if details is None:
            return
        if one.op != "repay" and (one.due or one.in_days is not None):
            details.when, details.day = shorten(one.due, _LONGEST_NAME), self.today.day_of(one.due, one.in_days)
        text, name = posting_text(self.language, Subkind.DEBT, details), name or one.unit
        yield from self._move(
            one, found, Subkind.DEBT, text, (person, creditor), name, details, changed=one.op != "total"
        )

    def _thing_called(self, name: str, *, create: bool) -> Entity | None:
        """Find a thing by its name, or by the end of it: "短剑" is the one short sword, and "玄铁短剑" is another."""
        name = name if self.lookup(name, "") else _end_in(self.text, name)
        held = [*self._current(Subkind.HOLDING), *(one for one in self._made if one.subkind == Subkind.HOLDING)]
        known = self.lookup(name, "")
        if known and any(one.entity_id == known.id for one in held):
            return known
        labels = Labels(self.sheets.book, held)
        longer = {full for one in held if letters_of(full := labels.subject(one)).endswith(letters_of(name))}
        for one in held:  # it was first reported by a shorter name than its passage gives
            if letters_of(name).endswith(letters_of(short := labels.subject(one))) and any(
                name in told.quotation for told in (one, *self.sheets.holders(one))
            ):
                return self.lookup(short, "")
        return self.lookup(longer.pop() if len(longer) == 1 else name, "thing" if create else "")

    def _thing(self, one: reports.ThingReport) -> Iterator[Move]:
        thing = self._thing_called(one.name, create=one.op != "uses") if letters_of(one.name) else None
        is_gone = one.op in ("spent", "destroyed", "lost")
        holder = None if is_gone else self.lookup(one.holder, "person")
        if thing is None or not (holder or is_gone):
            return
        details = HoldingDetails(state="held" if one.op == "uses" else one.op)
        text = LABELS.say(self.language, f"sheet.holding.{details.state}", holder=holder.name if holder else "")
        owner = self.lookup(one.owner, "person") if one.op in WITH_ANOTHER else None
        found, uses = self._locate(one.quote, lambda sentence: one.name in sentence, holder), one.op == "uses"
        yield from self._move(one, found, Subkind.HOLDING, text, (thing, holder), "", details, uses=uses, owner=owner)

    def _knowledge(self, one: reports.KnowledgeReport) -> Iterator[Move]:
        person, named = self.lookup(one.who, "person"), self.lookup(one.name_of, "")
        if not (one.op and person and (named or letters_of(one.secret))) or named is person:
            return
        if named:
            name, topic = "", LABELS.say(self.language, "sheet.name_of", name=named.name)
        else:
            known = [*self._current(Subkind.KNOWLEDGE), *(e for e in self._made if e.subkind == Subkind.KNOWLEDGE)]
            name = topic = sole_match(one.secret, (line.attribute for line in known)) or one.secret
        details = KnowledgeDetails(knows=one.op != "unaware")
        text = LABELS.say(self.language, "sheet.knows" if details.knows else "sheet.unaware", topic=topic)
        flags, found = {"changed": one.op == "learns", "uses": one.op == "uses"}, self._locate(one.quote)
        if not (found or details.knows) and named and named.name not in self.text:
            found = Evidence("", 0)  # that nobody says a name needs no quotation: code can see it
        yield from self._move(one, found, Subkind.KNOWLEDGE, text, (person, named), name, details, **flags)

    def _deadline(self, one: reports.DeadlineReport) -> Iterator[Move]:
        one = _with_plain_date(one)
        known = {line.attribute: line for line in self._current(Subkind.DEADLINE)}
        name = sole_match(one.name, known) or one.name
        person = self.lookup(one.who, "person")
        if name in known:
            person = self.sheets.book.get(Entity, owner) if (owner := known[name].entity_id) else None
        if not letters_of(name) or not (name in known if one.op == "done" else one.due or one.in_days is not None):
            return
        day = self.today.day_of(one.due, one.in_days)
        details = DueDetails(when=shorten(one.due, _LONGEST_NAME), day=day, done=one.op == "done")
        details.lapses = one.op == "lapses" or (name in known and DueDetails.of(known[name]).lapses)
        key = "done" if details.done else "set" if details.when else "counted"
        text = LABELS.say(self.language, f"sheet.deadline.{key}", when=details.when, count=one.in_days)
        text = details.when if key == "set" and reads_as("undated", details.when) else text
        found, changed = self._locate(one.quote), one.op != "mention"
        # What is due lies ahead by nature, so a model is apt to call it an intention.
        yield from self._move(
            _as_present(one), found, Subkind.DEADLINE, text, (person, None), name, details, changed=changed
        )


def _lasting_states(report: reports.SheetReport) -> list[reports.StateReport]:
    """Leave out a state that is also reported as a period. The period ends by itself, and the state never would."""
    periods = [(one.who, letters_of(one.name)) for one in report.deadlines if one.op == "lapses"]
    return [
        one
        for one in report.states
        if is_common_line(one.name) or not any(who == one.who and letters_of(one.name) in name for who, name in periods)
    ]


def _end_in(text: str, name: str) -> str:
    """Return as much of a name's end as the text has. A model puts "落霞宗" before the text's "铜令牌"."""
    starts = [word.start() for word in re.finditer(r"[a-z']+|[^\s的]", name, re.IGNORECASE)]
    return next((name[at:] for at in starts if len(name[at:]) > 1 and fold(name[at:]) in fold(text)), name)


def _as_present(one: _Report) -> _Report:
    return one.model_copy(update={"mode": "now"}) if one.mode == "plan" else one


def _with_plain_date(one: _Dated) -> _Dated:
    """Keep only the date of a report's `due`. "As before" is none, and must not take the place of the date set."""
    if reads_as("unchanged", one.due) and not read_date(one.due):
        return one.model_copy(update={"due": "", "in_days": None})
    return one.model_copy(update={"due": without("around_a_date", one.due)})


def _may_be_one(ours: Entry, theirs: Entry) -> bool:
    """Whether two readings may be telling of one move. In doubt they are, since a payment must not count twice."""
    if (ours.subkind, ours.entity_id) != (theirs.subkind, theirs.entity_id):
        return False
    if ours.subkind in ACCOUNTS:
        first, second = AmountDetails.of(ours), AmountDetails.of(theirs)
        return first.amount == second.amount or ours.paragraph == theirs.paragraph
    if ours.subkind == Subkind.STANDING:
        return ours.slot == theirs.slot or ours.paragraph == theirs.paragraph or ours.text == theirs.text
    return ours.subkind != Subkind.HOLDING or ours.paragraph == theirs.paragraph or ours.text == theirs.text


def _is_of(entry: Entry, person: Entity, subkind: Subkind) -> bool:
    return entry.entity_id == person.id and entry.subkind == subkind
