"""Entries as plain rows, for a prompt that reads hundreds: they load and read at a fraction of the cost."""

from collections.abc import Collection
from typing import NamedTuple

from core.memory.tables import Entry, Origin
from core.workspaces.book import Book
from core.workspaces.memo import read_once


class Note(NamedTuple):
    """Those of an entry's columns that rank it and word it."""

    id: int
    number: int
    revision: int
    kind: str
    subkind: str
    entity_id: int | None
    other_entity_id: int | None
    attribute: str
    text: str
    chapter_id: int | None
    origin: str
    overruled: list[str]
    slot: str
    starts: int
    succeeds: bool

    @property
    def label(self) -> str:
        return f"M{self.number}"

    @property
    def vouched(self) -> bool:
        return self.origin == Origin.PERSON or bool(self.overruled)


# For code that only reads what the two have in common. Compare them by id.
Recalled = Entry | Note


def notes_of(book: Book, entry_ids: Collection[int]) -> list[Note]:
    """In the order of the ids."""

    def read(unread: list[int]) -> dict[int, Note]:
        return {row[0]: Note._make(row) for row in book.columns_of(Entry, Note._fields, unread)}

    notes = read_once(book, "notes", entry_ids, read)
    return [notes[entry_id] for entry_id in entry_ids]
