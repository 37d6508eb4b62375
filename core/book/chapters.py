"""Finding chapters, and keeping every version of their text."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Select, bindparam, func, select

from core.book.scope import Book
from core.book.stock import not_discarded
from core.book.tables.history import Change, Changeset
from core.book.tables.manuscript import BULK_ORIGINS, SPACING, Chapter, Version, VersionStatus
from core.book.used_numbers import unused_chapter_id, used_numbers
from core.db.list_parameter import among
from core.text.errors import UserError
from core.text.strings import length_of

MAX_CHAPTERS = 10_000


def _chapters() -> Select[Chapter]:
    return select(Chapter).where(Chapter.removed.is_(False))


def written() -> Select[Chapter]:
    return _chapters().where(Chapter.current_version_id.is_not(None))


def finished() -> Select[Chapter]:
    return written().where(Chapter.unfinished.is_(False))


def half_written() -> Select[Chapter]:
    return written().where(Chapter.unfinished.is_(True)).order_by(Chapter.position)


_NUMBERED = _chapters().where(Chapter.number == bindparam("number")).limit(1)
_LAST_WRITTEN = written().where(Chapter.number.is_not(None)).order_by(Chapter.position.desc()).limit(1)
_EARLIER = written().where(Chapter.position < bindparam("position")).order_by(Chapter.position.desc()).limit(1)
_NUMBERED_BEFORE, _ANY_BEFORE = _EARLIER.where(Chapter.number.is_not(None)), _EARLIER
_WRITTEN_FROM = written().where(Chapter.position >= bindparam("position")).limit(1)
_VERSIONS = select(Version).where(Version.chapter_id == bindparam("chapter")).order_by(Version.number)
_NEWEST_VERSIONS = (
    select(Version.chapter_id, func.max(Version.number))
    .where(among(Version.chapter_id, "chapters"))
    .group_by(Version.chapter_id)
)


def find_chapter(book: Book, number: int) -> Chapter | None:
    return book.first(_NUMBERED, number=number)


def chapter_with_id(book: Book, chapter_id: int) -> Chapter | None:
    return book.first(_chapters().where(Chapter.id == chapter_id))


def check_in_range(number: int) -> None:
    if not 1 <= number <= MAX_CHAPTERS:
        raise UserError("chapter_out_of_range", limit=MAX_CHAPTERS)


def add_chapter(book: Book, number: int | None, position: int, *, removed: bool = False) -> Chapter:
    return book.add(Chapter(id=unused_chapter_id(book), number=number, position=position, removed=removed))


def chapter_numbered(book: Book, number: int) -> Chapter:
    """Return the chapter, creating it if need be: plans, secrets and tasks refer to chapters by id."""
    check_in_range(number)
    return find_chapter(book, number) or add_chapter(book, number, number * SPACING)


def chapter_to_look_from(book: Book, number: int) -> Chapter:
    """Return the chapter, or an unsaved one in its position, for reading memory as of then."""
    return find_chapter(book, number) or Chapter(number=number, position=number * SPACING)


class ContentsRow(NamedTuple):
    chapter_id: int
    number: int | None
    version_id: int
    title: str
    length: int
    unfinished: bool
    rehearsal: bool


def table_of_contents(book: Book, *, unnumbered: bool = False) -> list[ContentsRow]:
    """List the written chapters in order, or only those with no number, without loading their text."""
    query = select(Chapter.id, Chapter.number, Version.id, Version.title, Version.length, Chapter.unfinished)
    query = query.add_columns(Version.rehearsal)
    query = query.join(Version, Version.id == Chapter.current_version_id).where(Chapter.removed.is_(False))
    query = query.where(Chapter.number.is_(None)) if unnumbered else query
    return [ContentsRow(*row) for row in book.execute(query.order_by(Chapter.position))]


def first_inserted_gap(book: Book, before: int) -> int | None:
    """Return the first chapter that somebody inserted and left empty. One that an import lacked does not count."""
    inserted = (
        select(Change.row_id)
        .join(Changeset, Changeset.id == Change.changeset_id)
        .where(Changeset.reason == "insert", Change.table_name == Chapter.__tablename__)
    )
    empty = select(Chapter.number).where(
        Chapter.id.in_(inserted), Chapter.current_version_id.is_(None), ~Chapter.removed
    )
    return book.first(empty.where(Chapter.number < before).order_by(Chapter.number))


def any_written(book: Book, span: tuple[int, int] | None) -> bool:
    return book.first(written().where(Chapter.number.between(*span)) if span else written()) is not None


def last_written_number(book: Book) -> int:
    chapter = book.first(_LAST_WRITTEN)
    return (chapter and chapter.number) or 0


def written_before(book: Book, chapter: Chapter) -> Chapter | None:
    """Return the last written chapter before this one, skipping side stories and afterwords."""
    numbered: Chapter | None = book.first(_NUMBERED_BEFORE, position=chapter.position)
    return numbered or book.first(_ANY_BEFORE, position=chapter.position)


def is_written(book: Book, number: int) -> bool:
    chapter = find_chapter(book, number)
    return bool(chapter and chapter.current_version_id)


def first_half_written(book: Book) -> Chapter | None:
    return book.first(half_written().where(Chapter.number.is_not(None)))


def next_to_write(book: Book) -> int:
    """Return the number of the first half-written chapter, or else the one after the last."""
    half = first_half_written(book)
    return (half and half.number) or last_written_number(book) + 1


def check_finished(chapter: Chapter) -> None:
    if chapter.unfinished and chapter.current_version_id:
        raise UserError("half_written", chapter=chapter.number or 0)


def number_of(book: Book, chapter_id: int | None) -> int:
    """Return a chapter's number, or 0 for no chapter or an unnumbered one."""
    return (book.get(Chapter, chapter_id).number or 0) if chapter_id else 0


def current_version(book: Book, chapter: Chapter) -> Version | None:
    return book.get(Version, chapter.current_version_id) if chapter.current_version_id else None


def versions_of(book: Book, chapter: Chapter) -> list[Version]:
    return book.all(_VERSIONS, chapter=chapter.id)


def version_numbered(book: Book, chapter: Chapter, number: int) -> Version:
    versions = {version.number: version for version in versions_of(book, chapter)}
    if number not in versions:
        raise UserError("no_such_version", chapter=chapter.number or 0, count=max(versions, default=0))
    return versions[number]


def add_candidate(
    book: Book,
    chapter: Chapter,
    *,
    title: str,
    text: str,
    origin: str,
    rehearsal: bool = False,
    author_id: int | None = None,
    task_id: int | None = None,
) -> Version:
    alike = {"origin": origin, "rehearsal": rehearsal, "author_id": author_id, "task_id": task_id}
    return add_candidates(book, {chapter: (title, text)}, **alike)[0]


def add_candidates(book: Book, titled_texts: Mapping[Chapter, tuple[str, str]], **alike: object) -> list[Version]:
    """Add candidate versions to many chapters in a few statements. `alike` has their shared columns."""
    if not all(text.strip() for _, text in titled_texts.values()):
        raise UserError("model_empty", said="")
    rows = book.execute(_NEWEST_VERSIONS, chapters=[chapter.id for chapter in titled_texts])
    last, used = {row[0]: row[1] for row in rows}, used_numbers(book)
    versions = [
        Version(
            chapter_id=chapter.id,
            number=max(last.get(chapter.id, 0), used.version_of(chapter)) + 1,
            status=VersionStatus.CANDIDATE,
            title=title,
            text=text,
            length=length_of(text, book.language),
            created_at=book.now(),
            **alike,
        )
        for chapter, (title, text) in titled_texts.items()
    ]
    book.add_all(versions)
    book.flush()
    return versions


def version_at_hand(book: Book, chapter: Chapter) -> Version | None:
    """Return the current version, or else the chapter's likeliest draft."""
    if chapter.current_version_id:
        return current_version(book, chapter)
    query = select(Version).where(Version.chapter_id == chapter.id, not_discarded(book))
    return book.first(query.order_by(Version.status != VersionStatus.CANDIDATE, Version.number.desc()))


def chapter_at_hand(book: Book) -> Chapter | None:
    """Return the chapter last worked on, which is the default of commands."""
    worked_on = _chapters().join(Version, Version.chapter_id == Chapter.id).where(Version.origin.not_in(BULK_ORIGINS))
    return book.first(worked_on.order_by(Version.id.desc())) or find_chapter(book, last_written_number(book))


def written_from(book: Book, position: int) -> bool:
    return book.first(_WRITTEN_FROM, position=position) is not None


def check_editable(chapter: Chapter) -> None:
    if chapter.published:
        raise UserError("chapter_published", chapter=chapter.number or 0)
    if chapter.removed:
        raise UserError("chapter_removed")
