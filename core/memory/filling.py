"""Filling the sheets from chapters that were read into memory before there were sheets. Their other memory stays."""

from sqlalchemy import ColumnElement, and_, or_, select

from core.book.changesets import Changes
from core.book.chapters import written
from core.book.details import AmountDetails, ClockDetails
from core.book.scope import Book
from core.book.tables.entries import FOREVER, Entry, Kind, Origin, Status, Subkind
from core.book.tables.manuscript import Chapter, Version
from core.book.timeline import slot_of, value_at
from core.memory import entities, ledger
from core.memory.claims import Extraction
from core.memory.recording import Recorded, Recorder
from core.memory.sheets.balances import posting_text
from core.memory.sheets.calendar import Today, read_date, today_at
from core.memory.sheets.figures import figures_in
from core.memory.sheets.lines import Sheets
from core.memory.sheets.recording import SheetRecorder
from core.memory.sheets.reports import TimeReport
from core.memory.sheets.vocabulary import line_key, reads_as

_FILLED = select(Entry.chapter_id).where(
    Entry.kind == Kind.SUMMARY,
    Entry.subkind == Subkind.CHAPTER,
    Entry.chapter_id.is_not(None),
    Entry.status.in_((Status.ACTIVE, Status.FORGOTTEN, Status.ARCHIVED)),
    Entry.details["sheets"].as_boolean(),
)
UNFILLED: ColumnElement[bool] = and_(
    Chapter.remembered_version_id == Chapter.current_version_id, Chapter.id.not_in(_FILLED)
)
_PLAIN_ATTRIBUTES = select(Entry).where(
    Entry.subkind == "", Entry.attribute != "", Entry.other_entity_id.is_(None), Entry.status == Status.ACTIVE
)
_GUARDED = _PLAIN_ATTRIBUTES.where(or_(Entry.contested, Entry.pinned, Entry.origin == Origin.PERSON)).order_by(Entry.id)


def has_unfilled(book: Book) -> bool:
    return book.first(written().where(UNFILLED)) is not None


def is_unfilled(book: Book, chapter: Chapter) -> bool:
    is_read = chapter.remembered_version_id == chapter.current_version_id
    return is_read and book.first(_FILLED.where(Entry.chapter_id == chapter.id)) is None


def fill(changes: Changes, chapter: Chapter, version: Version, extraction: Extraction) -> Recorded:
    """Record only an extraction's sheet lines and its count of days."""
    return _Filler(changes, chapter, version).record(extraction)


def _is_models_fact(entry: Entry) -> bool:
    is_plain = entry.origin == Origin.EXTRACTION and entry.status == Status.ACTIVE and not entry.subkind
    return is_plain and not (entry.vouched or entry.pinned)


def _line_of(entry: Entry) -> tuple[int | None, str]:
    return entry.entity_id, line_key(entry.attribute)


class _SheetFiller(SheetRecorder):
    def _may_repeat(self, current: Entry, today: Today) -> bool:
        """A line succeeds the model's plain fact even if it says the same, since only lines are checked."""
        return _is_models_fact(current) or super()._may_repeat(current, today)


class _Filler(Recorder):
    def record(self, extraction: Extraction) -> Recorded:
        self.sheet_recorder = _SheetFiller(self)
        self.names = list(entities.names_in(self.book, self.version.text))
        self._summarise(extraction.summary)
        today = self._count_days(extraction.time)
        moves = self.sheet_recorder.moves(extraction.sheets, today)
        moves = [move for move in moves if not self._was_overruled(move.entry)]
        # In the slot of a person's word, a line gives way to it. Under a synonym, it would hide it.
        guarded = {_line_of(entry): entry.attribute for entry in self.book.all(_GUARDED)}
        for entry in (move.entry for move in moves if move.entry.subkind == Subkind.STANDING):
            entry.attribute = guarded.get(_line_of(entry), entry.attribute)
            entry.slot = slot_of(entry)
        self.already = [entry for entry in self.already if not _is_models_fact(entry)]
        self.sheet_recorder.record(moves, today)
        self._save()
        self.changes.settle()
        for fact in self.book.all(_GUARDED.where(Entry.chapter_id == self.chapter.id)):
            self._carry_total(fact)
        return self.result

    def _was_overruled(self, draft: Entry) -> bool:
        """Whether a person corrected or removed a fact about the same subject that was read from the same passage."""
        if draft.details.get("op") in ("gain", "spend"):
            return False
        for entry in (*(one for one in self.already if one.overruled), *self.forgotten):
            is_fact = entry.chapter_id == self.chapter.id and entry.attribute and not entry.subkind
            is_about = _line_of(entry) == _line_of(draft) or (
                draft.subkind == Subkind.HOLDING and entry.entity_id in (draft.entity_id, draft.other_entity_id)
            )
            if is_fact and is_about and entry.shares_passage_with(draft):
                return True
        return False

    def _carry_total(self, fact: Entry) -> None:
        """Make the figure that a person gave in a plain fact the stated total of the account that now hides it."""
        sheets = Sheets(self.book, self.chapter.closes)
        lines = (one for one in sheets.entries_of([fact.entity_id or 0]) if one.subkind == Subkind.AMOUNT)
        account = next((one for one in lines if _line_of(one) == _line_of(fact)), None)
        said = entities.Names(self.book, fact.text).without_people(fact.text).replace("一共", "共")
        if account is None or len(figures := figures_in(said)) != 1:
            return
        units = (unit for sizes in sheets.balance(account).units.values() for unit in sizes.values())
        unit = next((unit for unit in units if figures_in(said, unit)), "")
        total = AmountDetails(op="total", amount=float(figures[0]), unit=unit, vague=reads_as("vague", said))
        ledger.add_entry(
            self.changes,
            Kind(account.kind),
            posting_text(self.book.language, Subkind.AMOUNT, total, fact.label),
            Origin.PERSON,
            subkind=Subkind.AMOUNT,
            entity_id=account.entity_id,
            attribute=account.attribute,
            details=total.stored(),
            chapter_id=self.chapter.id,
            from_opening=fact.from_opening,
            paragraph=len(self.paragraphs) - 1,  # after the chapter's own transactions
            **ledger.guards_of(fact) | {"pinned": False},
        )

    def _count_days(self, time: TimeReport | None) -> Today:
        """Give the chapter's story time its count of days, and return the day that the chapter ends on."""
        clock, was = value_at(self.book, Subkind.CLOCK, self.chapter.closes), today_at(self.book, self.chapter.closes)
        if clock is None or clock.starts != self.chapter.closes:
            today = self.sheet_recorder.clock(time)
        else:
            text = time.text if time and not (clock.vouched or clock.pinned or read_date(clock.text)) else clock.text
            today = self.sheets.today.later(text, time.days_passed if time else None)
            self.changes.update(clock, details=clock.details | ClockDetails(day=today.day, date=today.date).stored())
        if today.day != was.day:
            self._shift_later_days(today.day - was.day)
        return today

    def _shift_later_days(self, days: int) -> None:
        """Move the days that later chapters counted on from this one's, up to the next story time that has no count."""
        later, day = select(Entry).where(Entry.starts > self.chapter.closes), Entry.details["day"].as_integer()
        clocks = later.where(Entry.slot == Subkind.CLOCK, Entry.status == Status.ACTIVE)
        uncounted = self.book.first(clocks.where(day.is_(None)).order_by(Entry.starts))
        dated = later.where(Entry.subkind.in_((Subkind.CLOCK, Subkind.DEBT, Subkind.DEADLINE)), day.is_not(None))
        counted = self.book.all(dated.where(Entry.starts < (uncounted.starts if uncounted else FOREVER)))
        self.changes.update_many(
            {one: {"details": one.details | {"day": one.details["day"] + days}} for one in counted}
        )
