"""Which documents a search may return. This is asked of chapters and entries as they stand, never of the index."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from sqlalchemy import ColumnElement, select

from core.manuscript.tables import Chapter
from core.memory.tables import Entry, Status
from core.search.keyed import rows_with
from core.search.tables import Document, ShelfName
from core.search.terms import Array
from core.workspaces.book import Book


@dataclass
class Scope:
    book: Book
    shelf: str
    moment: int
    superseded: bool

    def best(self, scores: Array, count: int) -> list[int] | None:
        """Up to `count` numbers in scope, best first. None when the top scorers hold too few: use `numbers` then."""
        table, link, condition = self._rule
        # A subquery per document, so that no planner can start from the book's whole memory.
        qualifies = select(condition).where(table.id == link).scalar_subquery()
        query = select(Document.number).where(Document.shelf == self.shelf, qualifies)
        ranked = highest(scores, 24 * count)
        found: list[int] = []
        for batch in (ranked[: count + count // 2], ranked[count + count // 2 : 6 * count], ranked[6 * count :]):
            kept = {number for (number,) in rows_with(self.book, query, Document.number, batch)}
            found += [number for number in batch if number in kept]
            if len(found) >= count:
                return found[:count]
        return found if len(ranked) < 24 * count else None

    @cached_property
    def numbers(self) -> Array:
        """All that are in scope. It takes time in proportion to how many they are."""
        table, link, condition = self._rule
        return np.array(self.book.all(select(Document.number).where(link.in_(select(table.id).where(condition)))), int)

    @property
    def _rule(self) -> tuple[type[Chapter | Entry], Any, ColumnElement[bool]]:
        if self.shelf == ShelfName.PARAGRAPHS:
            # `Chapter.closes <= moment`, in a form that the index on positions can serve.
            return Chapter, Document.chapter_id, (Chapter.position <= (self.moment - 1) // 2) & ~Chapter.removed
        begun = (Entry.status == Status.ACTIVE) & (Entry.starts <= self.moment)
        return Entry, Document.entry_id, begun if self.superseded else begun & (Entry.ends > self.moment)


def highest(scores: Array, count: int, among: Array | None = None) -> list[int]:
    """The numbers with the highest scores above zero. Of equals, the one indexed last comes first."""
    numbers = np.flatnonzero(scores > 0)
    if among is not None:
        numbers = numbers[np.isin(numbers, among)]
    if len(numbers) > count:
        numbers = numbers[scores[numbers] >= np.partition(scores[numbers], -count)[-count]]
    return list(numbers[np.argsort(scores[numbers], kind="stable")[::-1][:count]].tolist())
