"""Turning a model's report into unsaved sheet entries: each located in the text, and matched to the line it moves.

Recording and checking both start here, so a draft is checked by just what would be recorded of it.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

from core.book.details import AmountDetails, DueDetails, HoldingDetails, KnowledgeDetails
from core.book.tables.entries import ACCOUNTS, Entity, Entry, Subkind
from core.llm.prompts.labels import LABELS
from core.memory import ledger
from core.memory.recall import Labels
from core.memory.sheets import reports
from core.memory.sheets.account_matching import AccountMatcher
from core.memory.sheets.calendar import Today
from core.memory.sheets.lines import WITH_ANOTHER, Sheets
from core.memory.sheets.moves import LONGEST_NAME, Lookup, Move, MoveMaker, sole_sentence, with_plain_date
from core.memory.sheets.reconciling import running_totals, stray_totals, told_alike
from core.memory.sheets.scales import name_of_scale
from core.memory.sheets.vocabulary import (
    is_common_line,
    line_key,
    reads_as,
    sole_match,
)
from core.text.quotations import Evidence
from core.text.strings import fold, letters_of, shorten

_Report = TypeVar("_Report", bound=reports.Reported)


class Matcher:
    def __init__(self, sheets: Sheets, text: str, names: Sequence[str], lookup: Lookup, today: Today) -> None:
        self.sheets, self.scales, self.language = sheets, sheets.scales, sheets.language
        self.text, self.lookup, self.today = text, lookup, today
        self._attributes = cache(sheets.attributes_of)
        self._maker = MoveMaker(sheets, text, names)
        self._accounts = AccountMatcher(self._maker, lookup, today)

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
            *self._accounts.moves(report),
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
            return len(self._maker.paragraphs), 0, False
        end = self._maker.paragraphs[entry.paragraph].find(entry.quotation) + len(entry.quotation)
        return entry.paragraph, end, entry.details.get("op") == "total"

    def _scale(self, one: reports.ScaleReport) -> Iterator[Move]:
        if (name := name_of_scale(one.text)) and (found := self._maker.locate(one.quote)):
            self.scales.learn(one.text)
            yield from self._maker.move(one, found, Subkind.SCALE, one.text, (None, None), name, changed=False)

    def _state(self, one: reports.StateReport) -> Iterator[Move]:
        if not (letters_of(one.name) and one.value and (person := self.lookup(one.who, "person"))):
            return
        lines = [*self._attributes(person.id), *self._maker.lines(person, Subkind.STANDING)]
        cited = ledger.numbers_cited(one.replaces)
        matches = [
            *(line for line in lines if line_key(line.attribute) == line_key(one.name)),
            *(line for line in lines if line.number in cited),
            # An unlike name for the same ladder. Two skills may both be at "level 3", which says nothing.
            *(line for line in lines if self._is_same_rank(line, one)),
        ]
        line = matches[0] if matches else None
        value = fold(one.value)
        found = self._maker.locate(one.quote, lambda sentence: len(value) > 2 and value in fold(sentence), person)
        if not found and line_key(one.name) == "life" and reads_as("dead", one.value):
            found = sole_sentence(self.text, lambda sentence: person.name in sentence and reads_as("dies", sentence))
        name, told = line.attribute if line else one.name, not reads_as("hearsay", one.value)
        if reads_as("wants", name):  # a want is an intention by nature
            one, told = _as_present(one), True
        flags: dict[str, Any] = {"changed": one.changed, "is_present": told, "called": one.name}
        yield from self._maker.move(one, found, Subkind.STANDING, one.value, (person, None), name, **flags)

    def _is_same_rank(self, line: Entry, one: reports.StateReport) -> bool:
        if "rank" not in (line_key(line.attribute), line_key(one.name)):
            return False
        is_first_step = reads_as("unranked", line.text) and line_key(line.attribute) == "rank"
        return self.scales.compare(line.text, one.value) is not None or (
            is_first_step and self.scales.is_on_a_ladder(one.value)
        )

    def _thing_called(self, name: str, *, create: bool) -> Entity | None:
        """Find a thing by its name, or by the end of it: "短剑" is the one short sword, and "玄铁短剑" is another."""
        name = name if self.lookup(name, "") else _end_in(self.text, name)
        held = self._maker.all_lines(Subkind.HOLDING)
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
        found, uses = self._maker.locate(one.quote, lambda sentence: one.name in sentence, holder), one.op == "uses"
        yield from self._maker.move(
            one, found, Subkind.HOLDING, text, (thing, holder), "", details, uses=uses, owner=owner
        )

    def _knowledge(self, one: reports.KnowledgeReport) -> Iterator[Move]:
        person, named = self.lookup(one.who, "person"), self.lookup(one.name_of, "")
        if not (one.op and person and (named or letters_of(one.secret))) or named is person:
            return
        if named:
            name, topic = "", LABELS.say(self.language, "sheet.name_of", name=named.name)
        else:
            known = self._maker.all_lines(Subkind.KNOWLEDGE)
            name = topic = sole_match(one.secret, (line.attribute for line in known)) or one.secret
        details = KnowledgeDetails(knows=one.op != "unaware")
        text = LABELS.say(self.language, "sheet.knows" if details.knows else "sheet.unaware", topic=topic)
        flags, found = {"changed": one.op == "learns", "uses": one.op == "uses"}, self._maker.locate(one.quote)
        if not (found or details.knows) and named and named.name not in self.text:
            found = Evidence("", 0)  # that nobody says a name needs no quotation: code can see it
        yield from self._maker.move(one, found, Subkind.KNOWLEDGE, text, (person, named), name, details, **flags)

    def _deadline(self, one: reports.DeadlineReport) -> Iterator[Move]:
        one = with_plain_date(one)
        known = {line.attribute: line for line in self._maker.current(Subkind.DEADLINE)}
        name = sole_match(one.name, known) or one.name
        person = self.lookup(one.who, "person")
        if name in known:
            person = self.sheets.book.get(Entity, owner) if (owner := known[name].entity_id) else None
        if not letters_of(name) or not (name in known if one.op == "done" else one.due or one.in_days is not None):
            return
        day = self.today.day_of(one.due, one.in_days)
        details = DueDetails(when=shorten(one.due, LONGEST_NAME), day=day, done=one.op == "done")
        details.lapses = one.op == "lapses" or (name in known and DueDetails.of(known[name]).lapses)
        key = "done" if details.done else "set" if details.when else "counted"
        text = LABELS.say(self.language, f"sheet.deadline.{key}", when=details.when, count=one.in_days)
        text = details.when if key == "set" and reads_as("undated", details.when) else text
        found, changed = self._maker.locate(one.quote), one.op != "mention"
        # What is due lies ahead by nature, so a model is apt to call it an intention.
        yield from self._maker.move(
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
