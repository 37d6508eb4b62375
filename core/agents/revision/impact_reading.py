"""Later chapters to be read whole, since a sentence may rest on a change and share no word with it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile

from rapidfuzz import fuzz
from sqlalchemy import select

from core.agents.revision.payloads import Impact, Suspect
from core.book.chapters import current_version, written
from core.book.scope import Book
from core.book.tables.manuscript import Chapter, Version
from core.text.quotations import Source
from core.text.strings import paragraphs_of, sentences_of

# The tokens of text that every report reads, and that each request for more does.
UNASKED_TOKENS, ASKED_TOKENS = 30_000, 300_000
_NEXT_CHAPTERS = 3
# To a character or a word, with the paragraphs' numbers.
_TOKENS_PER_UNIT = {"zh": 1.1, "en": 1.6}


@dataclass(frozen=True)
class Paragraph:
    chapter_id: int
    # The chapter's number, or else its title.
    chapter: int | str
    index: int
    text: str


def reading_order(book: Book, position: int, report: Impact) -> list[int]:
    """Return the later chapters' ids: the next few, those with misfits, with suspects, and then the nearest."""
    query = written().where(Chapter.position >= position).order_by(Chapter.position)
    later: list[int] = book.all(query.with_only_columns(Chapter.id))
    misfits = {one.chapter_id for one in report.suspects if one.affected}
    leads = Counter([*report.informed, *(one.chapter_id for one in report.suspects)])
    rest = sorted(later[_NEXT_CHAPTERS:], key=lambda one: (one not in misfits, -leads[one]))
    return later[:_NEXT_CHAPTERS] + rest


def within_tokens(book: Book, ids: Sequence[int], most: int) -> tuple[list[int], int]:
    """Return the first of these chapters that fit in so many tokens, and their tokens. No text is loaded."""
    query = select(Chapter.id, Version.length).join(Version, Version.id == Chapter.current_version_id)
    sizes = {key: length * _TOKENS_PER_UNIT[book.language] for key, length in book.execute(query)}
    fitting = [key for key in ids if sizes.get(key, most + 1) <= most]
    totals = list(takewhile(lambda total: total <= most, accumulate(sizes[key] for key in fitting)))
    return fitting[: len(totals)], round(max(totals, default=0))


def paragraphs_in(book: Book, ids: Sequence[int]) -> list[Paragraph]:
    return [
        Paragraph(chapter.id, chapter.number or version.title, index, text)
        for chapter in sorted(book.get_many(Chapter, ids), key=lambda chapter: chapter.position)
        if (version := current_version(book, chapter))
        for index, text in enumerate(paragraphs_of(version.text))
    ]


def suspect_at(shown: Sequence[Paragraph], numbers: Sequence[int], quotation: str) -> Suspect | None:
    """Return the book's own sentence that a model pointed at. Its words count for more than its numbering."""
    cited = [shown[number - 1] for number in numbers if 0 < number <= len(shown)]
    quoted = (one for one in [*cited, *shown] if Source(one.text).find(quotation))
    if (paragraph := next(quoted, cited[0] if cited else None)) is None:
        return None
    sentence = max(sentences_of(paragraph.text), key=lambda one: fuzz.ratio(one, quotation)) if quotation else ""
    text = (sentence or paragraph.text).strip()
    return Suspect(text=text, chapter_id=paragraph.chapter_id, paragraph=paragraph.index, entry_id=None, affected=True)
