"""Checking a draft against the sheets. The reviewer reports what the draft does, and code finds what cannot be."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from core.agents.findings import Finding
from core.book.details import AmountDetails, DueDetails, HoldingDetails, KnowledgeDetails
from core.book.scope import Book
from core.book.tables.entries import ACCOUNTS, Entity, Entry, Subkind
from core.book.tables.manuscript import Chapter
from core.book.timeline import value_at
from core.llm.prompts.labels import LABELS
from core.memory.entities import Names, find_entity, named_in
from core.memory.identities import Identities
from core.memory.recall import Labels
from core.memory.sheets.balances import Balance, sums_along
from core.memory.sheets.calendar import read_date
from core.memory.sheets.figures import figures_in
from core.memory.sheets.lines import Sheets, leading_people
from core.memory.sheets.matching import Matcher
from core.memory.sheets.moves import Move
from core.memory.sheets.reports import SheetReport, TimeReport
from core.text.strings import paragraphs_of, shorten

_MOST_POSTINGS = 8
# Somebody named within this many paragraphs is there.
_SCENE = 4


def against_sheets(
    book: Book, chapter: Chapter, text: str, names: Sequence[str], report: SheetReport, time: TimeReport | None
) -> list[Finding]:
    sheets = Sheets(book, chapter.opens)
    today = sheets.today.later(time.text, time.days_passed) if time else sheets.today
    moves = Matcher(sheets, text, names, lambda name, _: find_entity(book, name), today).moves(report)
    checker = _Checker(sheets, text, [move for move in moves if move.is_present and move.entry.paragraph is not None])
    found = [*checker.moved_lines(), *checker.names_not_learnt(), *checker.missed_dates(today.day - sheets.today.day)]
    return list({(one.paragraph, one.memory, one.kind): one for one in found}.values())


def _is_another_debt(total: Entry, before: Balance) -> bool:
    """Whether a sum is owed on a settled account that never saw that figure. It is then no old debt come back."""
    figures = {AmountDetails.of(one).amount for one in before.postings}
    return before.is_settled and AmountDetails.of(total).amount not in figures


class _Checker:
    def __init__(self, sheets: Sheets, text: str, moves: list[Move]) -> None:
        self.sheets, self.book, self.language = sheets, sheets.book, sheets.language
        self.text, self.paragraphs = text, paragraphs_of(text)
        self.by_slot: dict[str, list[Move]] = defaultdict(list)
        self.identities = identities = Identities(self.book, sheets.moment)
        for move in moves:
            self.by_slot[move.entry.slot].append(move)
            identities.mark(move.entry, [move.entry.quotation, self.paragraphs[move.entry.paragraph or 0]])
        # Lines that an unrevealed identity shares go unchecked: a finding would hold one person to the other's state.
        told = [*identities.current(identities.merged), *(move.entry for move in moves)]
        self._shared = {entry.slot for entry in told if identities.is_unrevealed(entry)}

    def _is_shared(self, line: Entry) -> bool:
        return line.slot in self._shared or self.identities.is_unrevealed(line)

    def moved_lines(self) -> Iterator[Finding]:
        for slot, moves in self.by_slot.items():
            line, subkind = value_at(self.book, slot, self.sheets.moment), moves[0].entry.subkind
            if line is None or self._is_shared(line):
                continue
            if subkind in ACCOUNTS:
                balance = self.sheets.balance(line)
                yield from self._sums(line, balance, [move.entry for move in moves])
                yield from self._date(balance.dated, moves)
            elif subkind == Subkind.DEADLINE:
                yield from self._date(line, moves)
            elif subkind == Subkind.HOLDING:
                yield from self._thing(line, moves)
            elif subkind == Subkind.STANDING:
                yield from self._rank(line, moves)
            elif subkind == Subkind.KNOWLEDGE and moves[0].uses and not KnowledgeDetails.of(line).knows:
                yield self._finding("knowledge", "knowledge", moves[0].entry, line, state=line.text)

    def _sums(self, line: Entry, opening: Balance, postings: list[Entry]) -> Iterator[Finding]:
        scales, balance = self.sheets.scales, opening
        changes = [entry for entry in postings if AmountDetails.of(entry).op != "total"]
        possible = sums_along(opening, postings, scales)
        for entry in postings:
            before, balance = balance, balance.after(entry, scales)
            is_comparable = before.is_exact and balance.is_exact and before.sums.keys() == balance.sums.keys()
            if AmountDetails.of(entry).op != "total" or not is_comparable or balance.sums in (before.sums, *possible):
                continue
            if line.subkind == Subkind.DEBT and (balance.is_settled or _is_another_debt(entry, before)):
                continue
            if not self._text_explains(entry, Decimal(sum(balance.sums.values()) - sum(before.sums.values())), changes):
                yield self._unbalanced("total", entry, line, before, stated=balance.worded(self.language))
            balance = before
        spent = [entry for entry in changes if AmountDetails.of(entry).op == "spend"]
        short = min(balance.sums.values(), default=Decimal(0))
        is_overdrawn = balance.is_exact and len(balance.sums) == 1 and short < 0 and line.subkind == Subkind.AMOUNT
        if spent and is_overdrawn and not self._text_explains(spent[-1], short, changes, at_least=True):
            yield self._unbalanced("overdrawn", spent[-1], line, balance)

    def _text_explains(self, entry: Entry, gap: Decimal, reported: list[Entry], *, at_least: bool = False) -> bool:
        """Whether the text gives a sum that closes the gap, in a transaction that the reviewer may have left out."""
        unit = AmountDetails.of(entry).unit
        taken = {one.paragraph for one in (entry, *reported)}
        told = [text for at, text in enumerate(self.paragraphs[: entry.paragraph]) if at not in taken]
        size = self.sheets.scales.measure(unit, entry.attribute)[0]
        figures = [figure * size for figure in figures_in("\n".join(told), unit or entry.attribute)]
        return any(figure >= abs(gap) for figure in figures) if at_least else abs(gap) in figures

    def _unbalanced(self, check: str, entry: Entry, line: Entry, balance: Balance, **values: str) -> Finding:
        postings = balance.postings[-_MOST_POSTINGS:]
        labels = Labels(self.book, postings)
        told = [
            LABELS.say(self.book.locale, "sheet.posting", chapter=labels.chapter(one), text=one.text)
            if labels.chapter(one)
            else one.text
            for one in postings
        ]
        listed = ("… " if balance.postings[:-_MOST_POSTINGS] else "") + LABELS.say(self.language, "comma").join(told)
        worded = balance.worded(self.language)
        return self._finding(check, "detail", entry, line, serious=True, balance=worded, postings=listed, **values)

    def _date(self, dated: Entry | None, moves: list[Move]) -> Iterator[Finding]:
        was = DueDetails.of(dated).when if dated else ""
        for move in moves:
            now = DueDetails.of(move.entry).when
            if move.changed and (now or DueDetails.of(move.entry).day is not None):
                return
            ours, theirs = read_date(was), read_date(now)
            if dated and ours and theirs and ours.days_until(theirs):
                yield self._finding("date", "time", move.entry, dated, was=was, now=now)

    def _thing(self, line: Entry, moves: list[Move]) -> Iterator[Finding]:
        if not moves[0].uses:
            return
        entry, state = moves[0].entry, HoldingDetails.of(line).state
        gave_it_up = any(one.other_entity_id == entry.other_entity_id for one in self.sheets.holders(line))
        regained = any(not move.uses and move.entry.paragraph == entry.paragraph for move in moves)
        is_wrong = state in ("spent", "destroyed") or (gave_it_up and line.other_entity_id != entry.other_entity_id)
        at = entry.paragraph or 0
        scene = "\n".join(self.paragraphs[max(at - _SCENE, 0) : at + _SCENE + 1])
        # What is only in somebody's keeping may be used before their eyes.
        allowed = state == "kept" and line.other_entity_id in named_in(self.book, scene)
        if is_wrong and not (regained or allowed):
            who, name = self._name(entry.other_entity_id), self._name(entry.entity_id)
            yield self._finding("thing", "ability", entry, line, who=who, name=name, state=line.text)

    def _rank(self, line: Entry, moves: list[Move]) -> Iterator[Finding]:
        for move in moves:
            if move.changed:
                return
            if self.sheets.scales.compare(move.entry.text, line.text) == -1:
                yield self._finding("rank", "ability", move.entry, line, was=line.text, now=move.entry.text)

    def names_not_learnt(self) -> Iterator[Finding]:
        """Find somebody calling a person by a name not yet learnt, even if the reviewer did not report it."""
        cast = Names(self.book, self.text, self.sheets.moment)
        for line in self.sheets.entries_of(cast.in_text(self.text)):
            if line.subkind != Subkind.KNOWLEDGE or not line.other_entity_id or KnowledgeDetails.of(line).knows:
                continue
            name = self._name(line.other_entity_id)
            if self._is_shared(line):
                continue
            if name not in self.text or any(move.changed or move.uses for move in self.by_slot.get(line.slot, ())):
                continue
            at, paragraph = next((at, one) for at, one in enumerate(self.paragraphs) if name in one)
            narration = re.sub(r'“[^”]*”|「[^」]*」|"[^"]*"', "", paragraph)
            people = [one.id for one in self.book.get_many(Entity, cast.in_text(narration)) if one.kind == "person"]
            if re.search(rf'[“「"]{re.escape(name)}[，,！!]', paragraph) and people == [line.entity_id]:
                place = Entry(quotation=shorten(paragraph, 300), paragraph=at)
                yield self._finding("knowledge", "knowledge", place, line, state=line.text)

    def missed_dates(self, days_passed: int) -> Iterator[Finding]:
        for due in self.sheets.deadlines() if days_passed > 0 else ():
            line = due.entry
            if due.days_left is None or not 0 <= due.days_left < days_passed or line.slot in self.by_slot:
                continue
            if due.lapses or self._is_shared(line):
                continue
            dated = (self.sheets.balance(line).dated if line.subkind == Subkind.DEBT else None) or line
            named = named_in(self.book, self.text)
            # With the creditor on the page, the chapter may well deal with it in a way that moves no sum.
            touched = line.other_entity_id in named or due.name in self.text
            # What somebody who is not in the chapter had to do may well have been done off the page.
            touched |= line.entity_id is not None and line.entity_id not in named and not self._is_lead(line.entity_id)
            place = Entry(quotation=shorten(self.paragraphs[-1], 300), paragraph=len(self.paragraphs) - 1)
            was = DueDetails.of(dated).when or dated.text
            yield self._finding("missed", "time", place, dated, serious=not touched, name=due.name, was=was)

    def _is_lead(self, entity_id: int) -> bool:
        """Whether this is the lead, whom a book in the first person never names."""
        return any(one.id == entity_id for one in leading_people(self.book, 1))

    def _name(self, entity_id: int | None) -> str:
        return self.book.get(Entity, entity_id).name if entity_id else ""

    def _finding(
        self, check: str, kind: str, place: Entry, line: Entry, *, serious: bool = True, **values: str
    ) -> Finding:
        name = line.attribute
        if line.subkind == Subkind.DEBT:
            name = LABELS.say(self.language, "sheet.owes", other=self._name(line.other_entity_id), name=name)
        values = {"who": self._name(line.entity_id), "name": name} | values
        problem, fix = (
            LABELS.say(self.language, f"sheet.check.{check}.{part}", **values) for part in ("problem", "fix")
        )
        return Finding(place.quotation, place.paragraph or 0, problem, fix, line.label, serious, kind)
