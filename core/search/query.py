"""Search a book's paragraphs and memory."""

from dataclasses import dataclass

import numpy as np
from sqlalchemy import select

from core.manuscript.tables import Chapter
from core.memory.tables import LATEST, Entry, Status
from core.search.postings import Lookup
from core.search.tables import Document, Shelf, ShelfName
from core.search.terms import terms_of
from core.search.vectors import QueryVector
from core.workspaces.book import Book


@dataclass(frozen=True)
class Hit:
    score: float
    text: str
    chapter: Chapter | None
    paragraph: int | None
    entry: Entry | None


def search(
    book: Book,
    query: str,
    *,
    top: int,
    moment: int = LATEST,
    paragraphs: bool = True,
    entries: bool = True,
    superseded: bool = False,
    vector: QueryVector | None = None,
) -> list[Hit]:
    hashes = np.unique(terms_of([query]).hashes)
    hits: list[Hit] = []
    names = [ShelfName.PARAGRAPHS] * paragraphs + [ShelfName.ENTRIES] * entries
    for shelf in book.all(select(Shelf).where(Shelf.shelf.in_(names), Shelf.documents > 0)):
        lookup = Lookup(book, shelf, hashes)
        found = lookup.read(lookup.frequencies > 0)
        rarity = np.log((shelf.documents + 1) / (np.minimum(lookup.frequencies, shelf.documents) + 0.5))
        norm = 0.3 + 0.9 * found.lengths * shelf.documents / max(shelf.tokens, 1)
        scores = np.bincount(found.numbers, rarity[found.terms] * found.counts / (found.counts + norm))
        order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)].tolist()
        own: list[Hit] = []
        for start in range(0, len(order), 200):
            rows = select(Document, Chapter, Entry).select_from(Document)
            rows = rows.outerjoin(Chapter, Chapter.id == Document.chapter_id)
            rows = rows.outerjoin(Entry, Entry.id == Document.entry_id)
            rows = rows.where(Document.shelf == shelf.shelf, Document.number.in_(order[start : start + 200]))
            for document, chapter, entry in book.run(rows):
                if (
                    chapter.closes <= moment
                    if chapter
                    else entry.status == Status.ACTIVE
                    and entry.starts <= moment
                    and (superseded or moment < entry.ends)
                ):
                    own.append(Hit(float(scores[document.number]), document.text, chapter, document.paragraph, entry))
            if len(own) >= top:
                break
        hits += own
    return sorted(hits, key=lambda hit: -hit.score)[:top]
