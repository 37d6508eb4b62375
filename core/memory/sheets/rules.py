"""Adding a person's rules for the sheets: which lines are tracked, and ladders and conversions."""

from core.book.changesets import Changes
from core.book.details import TrackingDetails
from core.book.tables.entries import Entry, Kind, Origin, Subkind
from core.llm.prompts.labels import LABELS
from core.memory import ledger
from core.memory.sheets.scales import name_of_scale


def track(changes: Changes, name: str, *, on: bool) -> Entry:
    """Add a line to what the book's sheets track, or drop it. Dropping hides its entries and deletes none."""
    text = LABELS.say(changes.book.language, "sheet.tracked" if on else "sheet.untracked", name=name)
    details = TrackingDetails(on=on).stored()
    return ledger.add_entry(
        changes, Kind.WORLD, text, Origin.PERSON, subkind=Subkind.TRACKING, attribute=name, details=details
    )


def add_scale(changes: Changes, text: str) -> Entry:
    return ledger.add_entry(
        changes, Kind.WORLD, text, Origin.PERSON, subkind=Subkind.SCALE, attribute=name_of_scale(text)
    )
