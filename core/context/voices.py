"""A few lines that each of a chapter's main characters has really said, for a draft to take their manner from.

They come from 10 to 19 chapters back and change once in ten chapters, so that providers can cache them.
"""

import math
import re
from collections import Counter
from typing import NamedTuple

from sqlalchemy import bindparam, select

from core.book.scope import Book
from core.book.search.query import Hit
from core.book.tables.entries import Entity
from core.book.tables.manuscript import Chapter, Version
from core.context.excluded_passages import outdated_paragraphs
from core.context.items import ContextItem, Section
from core.context.stale_passages import StalePassages
from core.llm.prompts.labels import LABELS
from core.memory.entities import aliases_of, named_in
from core.memory.summaries import ARC_CHAPTERS
from core.text.speakers import attributed_lines
from core.text.strings import HAN, length_of

_MOST_PEOPLE, _LINES_EACH, _LINES_A_CHAPTER = 4, 3, 2
_LENGTHS = {"zh": range(8, 61), "en": range(5, 36)}
# Everyone's first line goes in before anyone's second.
_RANK, _RANK_STEP = 18, 8
# A line with a figure is there for its fact, which may since have changed.
_FIGURE = re.compile(r"\d|[二两三四五六七八九十百千万]{2}")
_TERM = re.compile(rf"[{HAN}]|[a-z']+")
_TEXTS = (
    select(Chapter, Version.text)
    .join(Version, Chapter.current_version_id == Version.id)
    .where(~Chapter.removed, ~Version.rehearsal, Chapter.position < bindparam("position"))
    .order_by(Chapter.position.desc())
    .limit(bindparam("limit"))
)


class _Line(NamedTuple):
    speaker: int
    text: str
    chapter: Chapter
    paragraph: int


def voice_samples(book: Book, chapter: Chapter, plan: str) -> list[ContextItem]:
    """Return lines of those whom the plan names first, from the arc before this one and from this one so far.

    The earliest are taken, so a person's samples stay the same until the arc ends.
    """
    named = named_in(book, plan, chapter.opens)
    people = {one.id: one for one in book.get_many(Entity, named) if one.kind == "person"}
    speakers = [one for one in named if one in people][:_MOST_PEOPLE]
    if not speakers:
        return []
    names = {alias.name: alias.entity_id for alias in aliases_of(book, speakers, chapter.opens)}
    limit = ARC_CHAPTERS + ((chapter.number or 1) - 1) % ARC_CHAPTERS
    lines: list[_Line] = []
    for source, text in reversed(book.execute(_TEXTS, position=chapter.position, limit=limit).all()):
        wanted = {name: one for name, one in names.items() if sum(line.speaker == one for line in lines) < _LINES_EACH}
        lines += _most_distinctive(source, text, wanted, book.language)
    lines, items = _still_true(book, lines, chapter.opens), []
    for speaker in speakers:
        own = list(dict.fromkeys(line.text for line in lines if line.speaker == speaker))[:_LINES_EACH]
        for index, text in enumerate(own):
            said = LABELS.say(book.language, "voice", name=people[speaker].name, text=text)
            items.append(ContextItem(Section.VOICES, said, _RANK + index * _RANK_STEP, "named", (speaker, index)))
    return items


def _most_distinctive(chapter: Chapter, text: str, names: dict[str, int], language: str) -> list[_Line]:
    """Return each speaker's lines whose words the rest of the chapter uses least."""
    lines = [
        _Line(names[name], said, chapter, paragraph)
        for paragraph, name, said in attributed_lines(text, names, language)
        if length_of(said, language) in _LENGTHS[language] and not _FIGURE.search(said)
    ]
    counts = Counter(_TERM.findall(text.lower()) if lines else ())

    def rarity(line: _Line) -> float:
        terms = _TERM.findall(line.text.lower())
        return sum(1 / counts[term] for term in terms) / math.sqrt(len(terms) or 1)

    lines.sort(key=rarity, reverse=True)
    return [
        line for one in set(names.values()) for line in [own for own in lines if own.speaker == one][:_LINES_A_CHAPTER]
    ]


def _still_true(book: Book, lines: list[_Line], moment: int) -> list[_Line]:
    """Drop the lines that state what has since changed, or what a person corrected or forgot."""
    if not lines:
        return []
    hits = [Hit(0, line.text, line.chapter, line.paragraph, None) for line in lines]
    outdated = outdated_paragraphs(book, hits, moment)
    spans = {(line.chapter.opens - 1, line.chapter.closes) for line in lines}
    stale = StalePassages(book, [line.text for line in lines], spans, moment)
    return [
        line
        for line in lines
        if (line.chapter.id, line.paragraph) not in outdated
        and (verdict := stale.judge(line.text)).text == line.text
        and not verdict.successors
    ]
