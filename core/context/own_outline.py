"""The author's own outline at a glance, for those who settle the book's length, its volumes and its ending."""

from math import ceil
from typing import NamedTuple

from core.book.chapters import MAX_CHAPTERS, last_written_number
from core.book.details import NoteDetails, title_of
from core.book.scope import Book
from core.book.tables.entries import Entry, Origin, Subkind
from core.context.items import ContextItem, Section
from core.context.sources import OUTLINE_END, OWN_OUTLINE
from core.llm.prompts.labels import LABELS
from core.memory import notes
from core.memory.outline import planned_between
from core.text.strings import shorten

# In characters. The last plans get more, since they tell whether the story ends there.
_GLANCE, _LOOK = {"zh": 50, "en": 150}, {"zh": 300, "en": 900}


class OwnOutline(NamedTuple):
    # The last chapter that it reaches, or 0 if the author has planned no unwritten chapter.
    last: int
    items: list[ContextItem]


def own_outline(book: Book) -> OwnOutline:
    """Return how far the author has planned, with the last plans and an even sample of the others."""
    plans = _plans(book)
    earlier, closing = plans[: -OUTLINE_END.most], plans[-OUTLINE_END.most :]
    sample = earlier[:: ceil(len(earlier) / OWN_OUTLINE.most) or 1]
    items = []
    for source, chosen, room in ((OUTLINE_END, closing, _LOOK), (OWN_OUTLINE, sample, _GLANCE)):
        for index, (last, first, entry) in enumerate(reversed(chosen)):
            text = shorten(" ".join(entry.text.split()), room[book.language])
            line = (
                LABELS.say(book.locale, "planned", chapter=last, title=title_of(entry), text=text)
                if first == last
                else LABELS.say(book.locale, "direction", first=first, last=last, text=text)
            )
            rank = source.first + index * source.step
            items.append(ContextItem(Section.NOTES, line, rank, source.why, (0, first, last), entry))
    return OwnOutline(plans[-1][0] if plans else 0, items)


def _plans(book: Book) -> list[tuple[int, int, Entry]]:
    """Return the last and first chapter of each plan, in order. One for several chapters is only in its note."""
    written = last_written_number(book)
    beats = planned_between(book, written + 1, MAX_CHAPTERS)
    plans = [(number, number, entry) for number, entry in beats.items() if entry.origin == Origin.PERSON]
    for part in book.all(notes.PARTS.where(Entry.subkind == Subkind.PLAN)):
        first, last = NoteDetails.of(part).span or (0, 0)
        if max(first, written) < last <= MAX_CHAPTERS:
            plans.append((last, first, part))
    return sorted(plans, key=lambda plan: plan[:2])
