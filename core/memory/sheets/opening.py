"""The sheets as the story opens, from what the author wrote about it.

No chapter need say what the lead sets out with, or what one coin is worth in another, yet every sum depends on it.
"""

from sqlalchemy import select

from core.book.changesets import Changes
from core.book.chapters import last_written_number
from core.book.tables.entries import BEGINNING, Entity, Entry, Kind, Origin, Subkind
from core.book.timeline import holds_at, value_at
from core.memory import entities, ledger
from core.memory.sheets.calendar import Today
from core.memory.sheets.lines import Sheets
from core.memory.sheets.matching import Matcher
from core.memory.sheets.reports import SheetReport

_AUTHORS_WORDS = select(Entry.text).where(
    holds_at(BEGINNING),
    Entry.secret_until_id.is_(None),
    Entry.subkind.in_((Subkind.IDEA, Subkind.ANSWER)) | ((Entry.kind == Kind.NOTE) & (Entry.subkind != Subkind.PLAN)),
)


def open_sheets(changes: Changes, report: SheetReport | None) -> list[Entry]:
    """Add the reported lines that the author's words bear out, unless the story has begun or a line has a value."""
    book = changes.book
    if report is None or last_written_number(book):
        return []
    text = "\n".join(book.all(_AUTHORS_WORDS.order_by(Entry.id)))

    def named(name: str, kind: str) -> Entity | None:
        known = entities.find_entity(book, name)
        is_new = kind and not known and entities.is_a_name(name) and name in text
        return entities.ensure_entity(book, name, kind) if is_new else known

    stated = SheetReport(
        scales=report.scales,
        amounts=[one.model_copy(update={"op": "total"}) for one in report.amounts],
        debts=[one.model_copy(update={"op": "total"}) for one in report.debts],
        things=report.things,
    )
    added = []
    for move in Matcher(Sheets(book, BEGINNING), text, (), named, Today()).moves(stated):
        draft = move.entry
        if (
            move.is_present
            and not move.uses
            and draft.paragraph is not None
            and not value_at(book, draft.slot, BEGINNING)
        ):
            copied = ("subkind", "weight", "details", "entity_id", "other_entity_id", "attribute")
            fields = {name: getattr(draft, name) for name in copied}
            added.append(ledger.add_entry(changes, Kind(draft.kind), draft.text, Origin.PLAN, **fields))
    return added
