"""The book's recent chapters and its author's own manner, as the prose checker needs them."""

from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import select

from core.context.pieces import Piece, Section
from core.guidance.files import guidance_of
from core.manuscript.tables import Chapter, Version
from core.memory.entities import Names
from core.memory.tables import Subkind
from core.prose.baseline import Baseline, baseline_of
from core.prose.book import what_to_avoid
from core.workspaces.book import Book

_RECENT, _ACCEPTED = 6, 6
_RANK = 20
_CURRENT = select(Version.title, Version.text).join(Chapter, Chapter.current_version_id == Version.id)


@dataclass(frozen=True)
class Manner:
    # Titles and texts, oldest first.
    recent: list[tuple[str, str]]
    names: list[str]
    baseline: Baseline | None


def manner_before(book: Book, chapter: Chapter) -> Manner:
    query = _CURRENT.where(Chapter.position < chapter.position, ~Chapter.removed, ~Version.rehearsal)
    recent = [(title, text) for title, text in book.run(query.order_by(Chapter.position.desc()).limit(_RECENT))][::-1]
    names = Names(book, "\n".join(text for _, text in recent), chapter.opens).by_entity.values() if recent else ()
    return Manner(recent, list(names), _baseline(book))


def _baseline(book: Book) -> Baseline | None:
    """From the locked style, or else from the chapters that people wrote or published."""
    if locked := guidance_of(book, Subkind.STYLE):
        return Baseline.from_json(locked[-1].details["baseline"])
    accepted = _CURRENT.where(Chapter.published | Version.origin.in_(("person", "import")), ~Chapter.removed)
    texts = tuple(text for _, text in book.run(accepted.order_by(Chapter.position.desc()).limit(_ACCEPTED)))
    return _baseline_of(texts, book.language) if texts else None


_baseline_of = lru_cache(maxsize=64)(baseline_of)


def habits_to_avoid(book: Book, chapter: Chapter) -> list[Piece]:
    manner = manner_before(book, chapter)
    lines = what_to_avoid(manner.recent, manner.names, book.language, manner.baseline) if manner.recent else []
    return [Piece(Section.HABITS, f"- {line}", _RANK, "recent", (index,)) for index, line in enumerate(lines)]
