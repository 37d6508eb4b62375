"""Recording what a chapter did to the sheets: its story time, its transactions and the lines that it moved."""

from typing import TYPE_CHECKING

from core.book.details import AmountDetails, ClockDetails, HoldingDetails
from core.book.tables.entries import ACCOUNTS, Entity, Entry, Kind, Status, Subkind
from core.book.timeline import value_at
from core.llm.prompts.labels import LABELS
from core.memory.claims import Claim
from core.memory.sheets.calendar import Today, read_date
from core.memory.sheets.matching import Matcher
from core.memory.sheets.moves import Move, sole_sentence
from core.memory.sheets.reports import SheetReport, TimeReport
from core.memory.sheets.vocabulary import line_key
from core.text.quotations import Evidence

if TYPE_CHECKING:
    from core.memory.recording import Recorder


def _posted(entry: Entry) -> tuple[object, ...]:
    details = AmountDetails.of(entry)
    return details.op, details.amount, details.when


class SheetRecorder:
    """Decides which sheet entries a chapter gets. Its `Recorder` adds them, and so guards a person's word."""

    def __init__(self, recorder: "Recorder", reviewed: SheetReport | None = None) -> None:
        self.recorder, self.reviewed = recorder, reviewed
        self.book, self.chapter, self.sheets = recorder.book, recorder.chapter, recorder.sheets
        # The lines that this chapter moves, by subject and name. A fact that repeats one would stand beside it.
        self.moved: set[tuple[int | None, str]] = set()

    def clock(self, time: TimeReport | None) -> Today:
        """Record the story time, and return the day that the chapter ends on."""
        if time is None:
            return self.sheets.today
        today = self.sheets.today.later(time.text, time.days_passed)
        quote, date = time.quote, read_date(time.text)
        if date and not self.recorder.source.locate(quote, self.recorder.names):
            dated = sole_sentence(self.recorder.version.text, lambda sentence: read_date(sentence) == date)
            quote = dated.quotation if dated else quote
        claim, details = Claim(text=time.text, quote=quote), ClockDetails(day=today.day, date=today.date).stored()
        clock = self.recorder.claimed(Kind.FACT, claim, subkind=Subkind.CLOCK, details=details)
        if clock is None:
            return self.sheets.today
        # "The next morning" twice over is two days.
        self.recorder.state(clock, changed=True, may_repeat=today.day != self.sheets.today.day)
        return today

    def moves(self, report: SheetReport | None, today: Today) -> list[Move]:
        if not (report or self.reviewed):
            return []
        recorder = self.recorder
        matcher = Matcher(self.sheets, recorder.version.text, recorder.names, recorder.named, today)
        return matcher.moves_of_both(report or SheetReport(), self.reviewed or SheetReport())

    def record(self, moves: list[Move], today: Today) -> None:
        latest: dict[str, Move] = {}
        postings = []
        for move in moves:
            entry = move.entry
            if move.uses or not move.is_present:
                continue
            self.moved |= {(entry.entity_id, line_key(name)) for name in (entry.attribute, move.called) if name}
            if entry.paragraph is None:
                self.recorder.unverified.append(entry)
            elif entry.subkind in ACCOUNTS:
                postings.append(entry)
            else:
                latest[entry.slot] = move
        self._post(postings)
        for move in latest.values():
            self._line(move, today)

    def _post(self, postings: list[Entry]) -> None:
        """Add transactions. When a chapter is read again, none counts twice, and a person's word on one stands."""
        slots = {entry.slot for entry in postings}
        removed = [entry for entry in self.recorder.forgotten if entry.chapter_id == self.chapter.id]
        earlier = [
            entry for entry in (*self.recorder.already, *removed) if entry.slot in slots and not entry.from_opening
        ]
        for draft in postings:
            ours = [entry for entry in earlier if entry.slot == draft.slot]
            same = [entry for entry in ours if _posted(entry) == _posted(draft)] or [
                entry
                for entry in ours
                if (entry.contested or entry.pinned)
                and (entry.paragraph == draft.paragraph or draft.text in entry.overruled)
            ]
            if same:
                earlier.remove(same[0])
            else:
                self.recorder.add(draft)
        for entry in earlier:
            if entry.status == Status.ACTIVE and not (entry.vouched or entry.pinned):
                self.recorder.changes.update(entry, status=Status.WITHDRAWN)

    def _line(self, move: Move, today: Today) -> None:
        draft, current = move.entry, value_at(self.book, move.entry.slot, self.chapter.closes)
        if draft.subkind == Subkind.KNOWLEDGE and current and not move.changed:
            return  # nobody unlearns a thing by the narrator's saying so
        if draft.subkind == Subkind.DEADLINE and current and not move.changed and not read_date(draft.text):
            return  # "in a few days" is no new date
        if draft.subkind == Subkind.HOLDING and move.owner and not current and move.owner.id != draft.other_entity_id:
            if not self.recorder.is_known(draft):
                self.recorder.add(self._first_owner(draft, move.owner))
                self.recorder.add(draft)
            return
        self.recorder.state(
            draft, changed=move.changed, may_repeat=current is not None and self._may_repeat(current, today)
        )

    def _may_repeat(self, current: Entry, today: Today) -> bool:
        """Whether the text gives an age again a year on. It then counts afresh: the text outranks the calendar."""
        return not current.vouched and self.sheets.age_by_calendar(current, today) is not None

    def _first_owner(self, holding: Entry, owner: Entity) -> Entry:
        text = LABELS.say(self.book.language, "sheet.holding.held", holder=owner.name)
        return self.recorder.draft(
            Kind(holding.kind),
            Claim(text=text),
            Evidence(holding.quotation, holding.paragraph or 0),
            subkind=Subkind.HOLDING,
            entity_id=holding.entity_id,
            other_entity_id=owner.id,
            details=HoldingDetails(state="held").stored(),
        )
