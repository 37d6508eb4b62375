"""Finding the passage that a person has quoted."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from sqlalchemy import select

from core.book.chapters import chapter_at_hand, version_at_hand
from core.book.scope import Book
from core.book.search.query import search
from core.book.tables.manuscript import Chapter, Version, VersionStatus
from core.text.quotations import Source
from core.text.spans import Span, paragraph_spans, whole_sentences
from core.text.strings import letters_of, paragraphs_of

_CHAPTERS_TRIED, _DRAFTS_TRIED = 20, 10


def span_quoted(text: str, passage: str) -> Span | None:
    """Return where a passage is, if it occurs exactly once. Its punctuation and spacing may differ."""
    if letters_of(passage) and text.count(passage := passage.strip()) == times_in(text, passage) == 1:
        span = text.index(passage), text.index(passage) + len(passage)
    elif indexes := _paragraphs_quoted(text, passage):
        spans = paragraph_spans(text)
        start, end = spans[indexes[0]][0], spans[indexes[-1]][1]
        spelt = [letters_of(character) for character in text[start:end]]
        letters, counts = "".join(spelt), list(accumulate(map(len, spelt)))
        parts = list(filter(None, map(letters_of, passage.replace("...", "…").split("…"))))
        parts = [letters_of(passage)] if letters_of(passage) in letters else parts
        first = letters.find(parts[0])
        last = letters.find(parts[-1], first)
        if min(first, last) < 0:
            return start, end
        span = start + bisect_right(counts, first), start + bisect_left(counts, last + len(parts[-1])) + 1
    else:
        return None
    whole = whole_sentences(text, span)
    return whole if letters_of(text[slice(*whole)]) == letters_of(text[slice(*span)]) else span


def _paragraphs_quoted(text: str, passage: str) -> list[int]:
    """Return the zero-based indexes of the quoted paragraphs, or `[]` unless the passage occurs exactly once."""
    paragraphs, letters = paragraphs_of(text), letters_of(passage)
    whole = [index for index, paragraph in enumerate(paragraphs) if letters and letters_of(paragraph) == letters]
    if len(whole) == 1:
        return whole
    source = Source(text)
    if (found := source.find(passage)) is None or times_in(text, passage) > 1:
        return []
    last = found.paragraph + found.quotation.count("\n")
    # People quote a long passage by its two ends, with an ellipsis between.
    ends = [end.paragraph for part in passage.replace("...", "…").split("…") if (end := source.find(part))]
    ends = [] if letters in letters_of(text) else ends
    return list(range(min([found.paragraph, *ends]), max([last, *ends]) + 1))


def times_in(text: str, passage: str) -> int:
    return letters_of(text).count(letters_of(passage)) if letters_of(passage) else 0


def chapter_resembling(book: Book, text: str) -> Chapter | None:
    """Return the chapter that the text reworks: at least two, and a third, of the text's paragraphs are in it."""
    paragraphs = set(paragraphs_of(text))
    found = [hit.chapter for hit in search(book, text[:1000], top=_CHAPTERS_TRIED, entries=False)]
    shared = {
        chapter: len(paragraphs.intersection(paragraphs_of(version.text)))
        for chapter in dict.fromkeys(filter(None, [chapter_at_hand(book), *found]))
        if (version := version_at_hand(book, chapter))
    }
    alike = [chapter for chapter, count in shared.items() if count >= max(2, len(paragraphs) / 3)]
    return alike[0] if len(alike) == 1 else None


def chapters_quoted(book: Book, passage: str) -> list[Chapter]:
    """Return the chapters that contain the passage, or only the chapter being worked on if that does."""

    def has_it(chapter: Chapter) -> bool:
        version = None if chapter.removed else version_at_hand(book, chapter)
        return bool(version and Source(version.text).find(passage))

    if (at_hand := chapter_at_hand(book)) and has_it(at_hand):
        return [at_hand]
    # Search knows only current versions.
    drafts = select(Version.chapter_id).where(Version.status == VersionStatus.CANDIDATE).order_by(Version.id.desc())
    drafted = book.get_many(Chapter, set(book.all(drafts.limit(_DRAFTS_TRIED))))
    found = [hit.chapter for hit in search(book, passage, top=_CHAPTERS_TRIED, entries=False) if hit.chapter]
    return sorted(filter(has_it, {*found, *drafted}), key=lambda chapter: chapter.position)
