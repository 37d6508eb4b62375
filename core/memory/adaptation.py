"""Adapting chapters of one book in another. Each new unit keeps a copy of its share of their text."""

from itertools import accumulate, groupby

from sqlalchemy import select

from core.book.changesets import Changes
from core.book.chapters import chapter_numbered
from core.book.scope import Book
from core.book.tables.entries import Entry, Kind, Origin, Status, Subkind
from core.book.tables.manuscript import Chapter, Version
from core.memory.ledger import add_entry
from core.memory.secrets import Censor, secrets_kept
from core.text.errors import UserError
from core.text.strings import length_of, paragraphs_of, sentences_of

MOST_UNITS = 120


def written_between(source: Book, first: int, last: int) -> list[tuple[Chapter, str]]:
    """Return the chapters with their texts. Raises `UserError` unless all of them are written."""
    if last - first >= MOST_UNITS:
        raise UserError("adaptation_too_long", limit=MOST_UNITS)
    query = select(Chapter, Version.text).join(Version, Version.id == Chapter.current_version_id)
    query = query.where(~Chapter.removed, Chapter.number.between(first, last)).order_by(Chapter.position)
    chapters = [(chapter, text) for chapter, text in source.execute(query)]
    missing = set(range(first, last + 1)) - {chapter.number for chapter, _ in chapters}
    if missing or not chapters:
        raise UserError("adaptation_unwritten", chapter=min(missing, default=first))
    return chapters


def shares_of(source: Book, chapters: list[tuple[Chapter, str]], length: int) -> list[str]:
    """Cut each chapter into even shares of about `length`, without any sentence that tells a later secret."""
    censor = Censor(secrets_kept(source, chapters[-1][0]))
    shares = [share for _, text in chapters for share in _cut(censor.without_leaks(text), length, source.language)]
    if len(shares) > MOST_UNITS:
        raise UserError("adaptation_too_long", limit=MOST_UNITS)
    if not shares:
        raise UserError("adaptation_unwritten", chapter=chapters[0][0].number or 0)
    return shares


def _cut(text: str, length: int, language: str) -> list[str]:
    parts = [
        part
        for paragraph in paragraphs_of(text)
        for part in (sentences_of(paragraph) if length_of(paragraph, language) > length else [paragraph])
    ]
    starts = [0, *accumulate(length_of(part, language) for part in parts)]
    count = max(1, round(starts[-1] / length))
    shares = groupby(zip(starts, parts, strict=False), key=lambda placed: placed[0] * count // max(starts[-1], 1))
    return ["\n".join(part for _, part in share) for _, share in shares]


def add_sources(changes: Changes, shares: list[str]) -> None:
    for number, text in enumerate(shares, 1):
        place = {"chapter_id": chapter_numbered(changes.book, number).id, "from_opening": True}
        add_entry(changes, Kind.OUTLINE, text, Origin.IMPORT, subkind=Subkind.SOURCE, **place)


def sources_between(book: Book, first: int, last: int) -> list[tuple[int, Entry]]:
    """Return the source texts of those units, each with its unit's number."""
    query = select(Chapter.number, Entry).join(Chapter, Chapter.id == Entry.chapter_id)
    query = query.where(Entry.kind == Kind.OUTLINE, Entry.subkind == Subkind.SOURCE, Entry.status == Status.ACTIVE)
    query = query.where(~Chapter.removed, Chapter.number.between(first, last)).order_by(Chapter.position, Entry.id)
    return [(number, entry) for number, entry in book.execute(query)]
