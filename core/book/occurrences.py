"""Where a phrase stands in the manuscript: every place, in the book's order, with no ranking."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from sqlalchemy import ColumnElement, func, or_, select
from sqlalchemy.orm import aliased

from core.book.scope import Book
from core.book.tables.manuscript import Chapter, Version, VersionStatus
from core.text.strings import paragraphs_of

# The first and last chapter's numbers, or None for the whole book.
Span = tuple[int, int] | None


@dataclass(frozen=True)
class Occurrence:
    chapter: Chapter
    version: Version
    # From 1. The title is 0.
    paragraph: int
    match: re.Match[str]


def within(span: Span) -> list[ColumnElement[bool]]:
    return [Chapter.number.between(*span)] if span else []


def texts_holding(book: Book, phrase: str, *among: ColumnElement[bool]) -> list[tuple[Chapter, Version]]:
    """Return the chapters that may hold a phrase, each with its current version, or else its latest draft."""
    draft = aliased(Version)
    drafts = select(draft.id).where(draft.chapter_id == Chapter.id, draft.status == VersionStatus.CANDIDATE)
    latest = drafts.order_by(draft.number.desc()).limit(1).correlate(Chapter).scalar_subquery()
    holds = (
        (column.contains if phrase.lower() == phrase.upper() else column.icontains)(form, autoescape=True)
        for column in (Version.title, Version.text)
        for form in {phrase, phrase.upper()}
    )
    query = select(Chapter, Version).join(Version, Version.id == func.coalesce(Chapter.current_version_id, latest))
    rows = book.execute(query.where(~Chapter.removed, or_(*holds), *among).order_by(Chapter.position))
    return [(chapter, version) for chapter, version in rows]


def _pattern(phrase: str) -> re.Pattern[str]:
    # SQLite knows the case of no other letters.
    return re.compile(re.escape(phrase), re.IGNORECASE | re.ASCII)


def _lines(version: Version) -> list[str]:
    return [version.title, *paragraphs_of(version.text)]


def count_by_chapter(book: Book, phrase: str, span: Span = None) -> dict[int, int]:
    """Return how often the phrase occurs in each chapter that has it, by id and in the book's order."""
    pattern, texts = _pattern(phrase), texts_holding(book, phrase, *within(span))
    counts = {chapter.id: sum(len(pattern.findall(line)) for line in _lines(version)) for chapter, version in texts}
    return {chapter_id: count for chapter_id, count in counts.items() if count}


def occurrences(book: Book, phrase: str, counts: Mapping[int, int], start: int, stop: int) -> list[Occurrence]:
    """Return a slice of the places that `counts` adds up to. Only the chapters that it falls in are read."""
    ids, passed, skipped = list[int](), 0, 0
    for chapter_id, count in counts.items():
        if passed + count <= start:
            skipped += count
        elif passed < stop:
            ids.append(chapter_id)
        passed += count

    def places() -> Iterator[Occurrence]:
        for chapter, version in texts_holding(book, phrase, Chapter.id.in_(ids)):
            for number, line in enumerate(_lines(version)):
                yield from (Occurrence(chapter, version, number, one) for one in _pattern(phrase).finditer(line))

    return list(islice(places(), start - skipped, stop - skipped))
