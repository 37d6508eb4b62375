"""What every prompt about a chapter is offered, whatever the chapter's plan or text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.book.details import ThreadDetails
from core.book.scope import Book
from core.book.tables.entries import Entry, Subkind
from core.book.tables.manuscript import Chapter
from core.book.timeline import value_at
from core.context import sources
from core.context.cached_prefix import stable_facts_of_leads
from core.context.items import Section
from core.context.sources import Source
from core.memory import recall
from core.memory.outline import premise_of
from core.memory.preferences import preferences_at
from core.memory.secrets import secrets_revealed_in
from core.memory.summaries import ARC_CHAPTERS, latest_summaries
from core.memory.threads import open_threads, recent_threads


class Offer(NamedTuple):
    source: Source
    entries: Sequence[Entry | None]
    # In place of each entry's usual one. Of two offers of an entry, the first decides.
    section: Section | None = None


def base_offers(book: Book, chapter: Chapter, leads: Source) -> Iterator[Offer]:
    yield from _laid_down(book, chapter)
    if arcs := _arcs(book, chapter.opens):
        yield Offer(leads, stable_facts_of_leads(book, arcs[0].starts, chapter.opens, leads.most), Section.LEADS)
    yield from _story_so_far(book, chapter.opens)
    yield from _turns_and_threads(book, chapter)


def _laid_down(book: Book, chapter: Chapter) -> list[Offer]:
    moment = chapter.opens
    return [
        Offer(sources.PINS, secrets_revealed_in(book, chapter), Section.REVEALS),
        Offer(sources.RULES, [premise_of(book)]),
        Offer(sources.RULES, preferences_at(book, moment)),
        # A draft sees its own beats and nothing that comes later, pinned or not.
        Offer(sources.PINS, [pin for pin in recall.pins_at(book, moment) if not pin.is_plan], Section.PINS),
        Offer(sources.CLOCK, [value_at(book, Subkind.CLOCK, moment)]),
        Offer(sources.GROUND_RULES, recall.ground_rules(book, moment, sources.GROUND_RULES.most), Section.RULES),
    ]


def _arcs(book: Book, moment: int) -> list[Entry]:
    return latest_summaries(book, Subkind.ARC, moment, sources.ARCS.most)


def _story_so_far(book: Book, moment: int) -> list[Offer]:
    """Offer the summaries. Those that an arc's covers leave the story section, which otherwise only grows."""
    arcs = _arcs(book, moment)
    arc_end = arcs[0].starts if arcs else 0
    offers = [
        Offer(sources.BOOK_SO_FAR, [value_at(book, Subkind.BOOK, moment)], Section.STORY),
        Offer(sources.ARCS, arcs, Section.STORY),
    ]
    chapters, latest = latest_summaries(book, Subkind.CHAPTER, moment, ARC_CHAPTERS), sources.RECENT_CHAPTERS.most
    for source, summaries in (
        (sources.RECENT_CHAPTERS, chapters[:latest]),
        (sources.TURNING_POINTS, chapters[latest:]),
    ):
        offers.append(Offer(source, [one for one in summaries if one.starts > arc_end], Section.STORY))
        offers.append(Offer(source, summaries))
    return offers


def _turns_and_threads(book: Book, chapter: Chapter) -> list[Offer]:
    threads = open_threads(book, chapter, sources.DUE_THREADS.most)
    recent = recent_threads(book, chapter.opens, sources.LIVE_THREADS.most)
    return [
        Offer(sources.TURNING_POINTS, recall.turning_points(book, chapter.opens, sources.TURNING_POINTS.most)),
        Offer(sources.DUE_THREADS, [thread.latest for thread in threads if thread.urgency >= 1]),
        Offer(sources.LIVE_THREADS, [entry for entry in recent if not ThreadDetails.of(entry).snoozed]),
    ]
