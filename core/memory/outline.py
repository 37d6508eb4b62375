"""The plan of the book, kept as memory so that people correct it the way that they correct anything else."""

from dataclasses import dataclass

from sqlalchemy import bindparam, select

from core.book.changesets import Changes
from core.book.chapters import chapter_numbered, chapter_to_look_from, number_of
from core.book.details import StretchDetails, title_of
from core.book.scope import Book
from core.book.tables.entries import LATEST, Entry, Kind, Origin, Status, Subkind
from core.book.tables.history import Change, Changeset
from core.book.tables.manuscript import Chapter
from core.book.timeline import value_at
from core.memory.ledger import add_entry

_PARTS = (
    select(Entry)
    .where(Entry.kind == Kind.OUTLINE, Entry.subkind == bindparam("subkind"), Entry.status == Status.ACTIVE)
    .order_by(Entry.starts, Entry.id)
)


@dataclass(frozen=True)
class Stretch:
    """A volume or a direction, with its chapters' numbers as they now stand."""

    entry: Entry
    first: int
    last: int

    @property
    def title(self) -> str:
        return title_of(self.entry)


def part_of_plan(book: Book, subkind: Subkind) -> Entry | None:
    """Return the idea, the brief or the ending."""
    return value_at(book, subkind, LATEST)


def premise_of(book: Book) -> Entry | None:
    """Return the brief or, until there is one, the idea."""
    return part_of_plan(book, Subkind.BRIEF) or part_of_plan(book, Subkind.IDEA)


def beats_of(book: Book, chapter: Chapter) -> Entry | None:
    return value_at(book, f"beats:{chapter.id}", LATEST)


def beats_from(book: Book, moment: int, limit: int) -> list[Entry]:
    query = select(Entry).where(Entry.kind == Kind.OUTLINE, Entry.subkind == Subkind.BEATS)
    query = query.where(Entry.status == Status.ACTIVE, Entry.starts >= moment, Entry.ends > Entry.starts)
    return book.all(query.order_by(Entry.starts).limit(limit))


def was_planned(book: Book, part: str) -> bool:
    """Return whether the world or cast was ever made or given. It is not made again after people empty it."""
    if part in book.workspace.options.get("planned", ()):
        return True  # before the book was imported
    made = book.all(select(Changeset).where(Changeset.reason.in_((f"plan_{part}", f"own_{part}"))))
    born = select(Change.row_id).where(
        Change.changeset_id.in_([one.id for one in made]), Change.table_name == "entries"
    )
    return (
        bool(made) and book.first(select(Entry.id).where(Entry.id.in_(born), Entry.status != Status.UNDONE)) is not None
    )


def parts_of_plan(book: Book, subkind: Subkind) -> list[Entry]:
    return book.all(_PARTS, subkind=subkind)


def stretches_of(book: Book, subkind: Subkind) -> list[Stretch]:
    return [
        Stretch(entry, number_of(book, entry.chapter_id), number_of(book, StretchDetails.of(entry).last))
        for entry in parts_of_plan(book, subkind)
    ]


def add_stretch(changes: Changes, subkind: Subkind, title: str, text: str, span: range, origin: Origin) -> None:
    first, last = (chapter_numbered(changes.book, number) for number in (span[0], span[-1]))
    fields = {"subkind": subkind, "chapter_id": first.id, "from_opening": True}
    add_entry(changes, Kind.OUTLINE, text, origin, details=StretchDetails(title=title, last=last.id).stored(), **fields)


def planned_end(book: Book) -> int | None:
    return max((volume.last for volume in stretches_of(book, Subkind.VOLUME)), default=None)


def planned_between(book: Book, first: int, last: int) -> dict[int, Entry]:
    """Return beats by chapter number."""
    entries = beats_from(book, chapter_to_look_from(book, first).opens, max(0, last - first + 1))
    numbers: dict[int | None, int | None] = {
        one.id: one.number for one in book.get_many(Chapter, {entry.chapter_id or 0 for entry in entries})
    }
    return {number: entry for entry in entries if (number := numbers[entry.chapter_id]) and number <= last}


def is_past_the_end(book: Book, number: int) -> bool:
    """Return whether a chapter lies beyond the last volume and has no beats of its own."""
    end = planned_end(book)
    return end is not None and number > end and beats_of(book, chapter_to_look_from(book, number)) is None
