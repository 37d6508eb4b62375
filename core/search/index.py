"""Keep the index in step with the book. Call these inside the transaction that changes it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import InstrumentedAttribute

from core.manuscript.tables import Chapter
from core.memory.tables import Entry
from core.search import postings
from core.search.tables import Document, Shelf, ShelfName
from core.search.terms import terms_of
from core.text import storable
from core.workspaces.book import Book

# Bounds the memory that an import takes, and the parameters of one statement.
_BATCH_CHARACTERS = 500_000
_BATCH_OWNERS = 5_000


def index_chapter(book: Book, chapter: Chapter, paragraphs: Sequence[str]) -> None:
    """Replace what is indexed for the chapter."""
    index_chapters(book, [(chapter, paragraphs)])


def index_chapters(book: Book, chapters: Sequence[tuple[Chapter, Sequence[str]]]) -> None:
    """The same for many chapters, several times faster than one by one."""
    _index(book, ShelfName.PARAGRAPHS, Document.chapter_id, {chapter.id: texts for chapter, texts in chapters})


def index_entries(book: Book, entries: Sequence[tuple[Entry, str]]) -> None:
    """Replace each entry's indexed text. An empty text removes the entry."""
    _index(book, ShelfName.ENTRIES, Document.entry_id, {entry.id: [text] if text else [] for entry, text in entries})


def _index(book: Book, name: ShelfName, owner: InstrumentedAttribute[Any], texts: dict[int, Sequence[str]]) -> None:
    batch: dict[int, list[str]] = {}
    characters = 0
    for owner_id, own in texts.items():
        batch[owner_id] = [storable(text) for text in own]
        characters += sum(map(len, own))
        if characters >= _BATCH_CHARACTERS or len(batch) >= _BATCH_OWNERS:
            _replace(book, name, owner, batch)
            batch, characters = {}, 0
    if batch:
        _replace(book, name, owner, batch)


def _replace(book: Book, name: ShelfName, owner: InstrumentedAttribute[Any], texts: dict[int, list[str]]) -> None:
    indexed: dict[int, dict[int, str]] = defaultdict(dict)
    stored = book.run(select(owner, Document.number, Document.text).where(owner.in_(texts)))
    for owner_id, number, text in sorted(stored):
        indexed[owner_id][number] = text
    changed = {owner_id: own for owner_id, own in texts.items() if own != list(indexed[owner_id].values())}
    if not changed:
        return
    shelf = book.first(select(Shelf).where(Shelf.shelf == name)) or book.add(
        Shelf(shelf=name, documents=0, tokens=0, next_number=0, buffer=b"", runs=b"")
    )

    old = {number: text for owner_id in changed for number, text in indexed[owner_id].items()}
    if old:
        book.run(delete(Document).where(owner.in_(changed)).execution_options(synchronize_session=False))
    rows = [
        {"shelf": name, owner.key: owner_id, "paragraph": place if name == ShelfName.PARAGRAPHS else None, "text": text}
        for owner_id, own in changed.items()
        for place, text in enumerate(own)
    ]
    numbers = range(shelf.next_number, shelf.next_number + len(rows))
    book.add_many(Document, [{**row, "number": number} for row, number in zip(rows, numbers, strict=True)])

    terms = terms_of([*old.values(), *(text for own in changed.values() for text in own)])
    postings.toggle(book, shelf, postings.pack(terms, [*old, *numbers]))
    shelf.next_number += len(rows)
    shelf.documents += len(rows) - len(old)
    shelf.tokens += int(terms.lengths[len(old) :].sum() - terms.lengths[: len(old)].sum())
    book.flush()
