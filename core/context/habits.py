"""The book's recent chapters and its author's own manner, as the prose checker needs them."""

from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import bindparam, select

from core.book.details import StyleDetails
from core.book.scope import Book
from core.book.scripts import grammar_of
from core.book.tables.entries import Alias, Entry, Subkind
from core.book.tables.manuscript import SPACING, Chapter, Version
from core.context.items import ContextItem, Section
from core.db.list_parameter import among
from core.memory.guidance.files import guidance_of
from core.text.lint.across_chapters import what_to_avoid
from core.text.lint.baseline import Baseline, baseline_of

_MOST_CHAPTERS, _NEARBY = 6, 100
_RANK = 20

_CURRENT = select(Chapter.id, Version.title, Version.text).join(Version, Chapter.current_version_id == Version.id)
_CURRENT = _CURRENT.where(~Chapter.removed).order_by(Chapter.position.desc()).limit(_MOST_CHAPTERS)
# In a chapter that was never read into memory, a name could not be told from a pet phrase.
_READ = Chapter.remembered_version_id.is_not(None)
_RECENT_TEXTS = _CURRENT.where(Chapter.position < bindparam("position"), _READ, ~Version.rehearsal)
_BY_PEOPLE = Chapter.published | Version.origin.in_(("person", "import"))
_ACCEPTED_TEXTS = _CURRENT.where(Chapter.position >= bindparam("position"), _BY_PEOPLE)
_TOLD_OF = select(Entry.entity_id).where(among(Entry.chapter_id, "chapters"))
_DESIGNED = select(Entry.entity_id).where(Entry.chapter_id.is_(None))
_NAMES = select(Alias.name).where(Alias.entity_id.in_(_TOLD_OF) | Alias.entity_id.in_(_DESIGNED), Alias.live)


@dataclass(frozen=True)
class Manner:
    # Titles and texts, oldest first.
    recent: list[tuple[str, str]]
    names: list[str]
    baseline: Baseline | None


def manner_before(book: Book, chapter: Chapter) -> Manner:
    rows = book.execute(_RECENT_TEXTS, position=chapter.position).all()[::-1]
    names = book.all(_NAMES, chapters=[row.id for row in rows]) if rows else ()
    return Manner([(row.title, row.text) for row in rows], list(names), _baseline(book, chapter))


def _baseline(book: Book, chapter: Chapter) -> Baseline | None:
    """Return the locked style's baseline, or else that of nearby chapters that people wrote or published."""
    if locked := guidance_of(book, Subkind.STYLE):
        return StyleDetails.of(locked[-1]).baseline
    texts = tuple(row.text for row in book.execute(_ACCEPTED_TEXTS, position=chapter.position - _NEARBY * SPACING))
    return _baseline_of(texts, book.language) if texts else None


_baseline_of = lru_cache(maxsize=64)(baseline_of)


def habits_to_avoid(book: Book, chapter: Chapter) -> list[ContextItem]:
    if grammar_of(book):  # its format would be taken for a habit
        return []
    manner = manner_before(book, chapter)
    form = book.workspace.form.key
    lines = what_to_avoid(manner.recent, manner.names, book.language, manner.baseline, form) if manner.recent else []
    return [ContextItem(Section.HABITS, f"- {line}", _RANK, "recent", (index,)) for index, line in enumerate(lines)]
