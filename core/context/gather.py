"""Everything that might go into a prompt about a chapter, ranked. The work done does not grow with the book."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain
from operator import attrgetter

from core.book.chapters import current_version, number_of, written_before
from core.book.scope import Book
from core.book.search.query import Hit, entries_like, search, touched_on
from core.book.search.vectors import QueryVector
from core.book.tables.entries import BEGINNING, Entity, Entry, Kind, Subkind
from core.book.tables.manuscript import SPACING, Chapter
from core.book.timeline import entries_in_order
from core.context import sources
from core.context.base_context import base_offers
from core.context.excluded_passages import outdated_paragraphs
from core.context.items import ContextItem, Section, entry_line, section_of
from core.context.sheet_items import with_sheets
from core.context.sources import Source
from core.context.stale_passages import StalePassages
from core.llm.prompts.labels import LABELS
from core.memory import recall
from core.memory.entities import Names, aliases_of
from core.memory.identities import Identities, Identity
from core.memory.summaries import ARC_CHAPTERS
from core.memory.threads import planting_of, recent_threads
from core.text.strings import estimate_tokens, letters_of, paragraphs_of, sentences_of, shorten

_STRETCHES, _STATES_WEIGHED = 10, 150
_A_STRETCH = {"entries": 12, "paragraphs": 20}
_MOST_NAMED = 20
_ENTRIES_WEIGHED, _PASSAGES_WEIGHED = 60, 64
_THREADS_WEIGHED = 200
_ENDING_TOKENS = 700
_PASSAGE_CHARACTERS = {"zh": 300, "en": 900}
_BY_SUBJECT = (Section.LEADS, Section.CHARACTERS, Section.WORLD)
_SELDOM_CONTRADICTED = (Section.STORY, Section.EARLIER, Section.THREADS)
_HISTORY = (Section.STORY, Section.EARLIER, Section.PLOT)


def gather(
    book: Book,
    chapter: Chapter,
    about: str,
    *,
    vector: QueryVector | None = None,
    manuscript: bool = True,
    leads: Source = sources.LEADS,
    found: Sequence[int] | None = None,
    all_threads: bool = False,
) -> list[ContextItem]:
    """Rank what `about` (a plan or a text) names and resembles. `found` takes the place of the search."""
    gathering = _Gathering(book, chapter)
    gathering.what_is_always_there(leads)
    ending = gathering.end_of_last_chapter() if manuscript else ""
    names = Names(book, f"{about}\n{ending}", chapter.opens)
    gathering.who_is_named(names, about, ending)
    if found is None:
        gathering.what_resembles(about or ending, names, vector, manuscript)
    else:
        gathering.offer(sources.FOUND_ENTRIES, entries_in_order(book, found))
    if all_threads:
        gathering.what_is_still_open(about)
    gathering.resolve_stale()
    return gathering.items()


def gather_against(book: Book, chapter: Chapter, text: str, plan: str, vector: QueryVector | None) -> list[ContextItem]:
    """Rank what a text could contradict, searching stretch by stretch so that passing details count."""
    gathering = _Gathering(book, chapter)
    gathering.what_is_always_there(sources.LEADS_IN_FULL)
    ending = gathering.end_of_last_chapter()
    names = Names(book, f"{text}\n{plan}\n{ending}", chapter.opens)
    named = names.in_text(f"{text}\n{plan}")
    gathering.who_is_named(names, f"{text}\n{plan}", "")
    gathering.what_resembles(text, names, vector, manuscript=bool(vector))
    gathering.what_is_touched_on(_points_of(text, names), names, named[:_MOST_NAMED])
    gathering.resolve_stale()
    # A thread or a summary is seldom what a sentence contradicts.
    return [
        one._replace(rank=one.rank * 2) if one.section in _SELDOM_CONTRADICTED else one for one in gathering.items()
    ]


def found_among(items: Iterable[ContextItem]) -> list[int]:
    """The entries that a search brought, best first, so that `gather` need not search for the same text again."""
    ranked = sorted(items, key=lambda item: item.rank)
    return [one.entry.id for one in ranked if one.entry and one.why == sources.FOUND_ENTRIES.why][
        : sources.FOUND_ENTRIES.most
    ]


def _points_of(text: str, names: Names) -> list[str]:
    """Split a text into sentences, adding the main name for each alias, since memory is filed under those."""
    sentences = sentences_of(text)
    return [
        " ".join([sentence, *(name for one in named if (name := names.by_entity[one]) not in sentence)])
        for sentence, named in zip(sentences, names.in_each(sentences), strict=True)
    ]


class _Gathering:
    def __init__(self, book: Book, chapter: Chapter) -> None:
        self.book, self.chapter, self.moment = book, chapter, chapter.opens
        self.entries: dict[int, ContextItem] = {}
        self.texts: list[ContextItem] = []
        # The chapters that `texts` quote, by id.
        self.quoted: dict[int, Chapter] = {}
        self.identities = Identities(book, self.moment)
        self.cast: list[Identity] = []

    def offer(self, source: Source, entries: Iterable[Entry | None], section: Section | None = None) -> None:
        for index, entry in enumerate(filter(None, entries)):
            entry_id, rank = entry.id, source.first + index * source.step
            known = self.entries.get(entry_id)
            if known is None:
                place = section or section_of(entry)
                subject = (entry.entity_id or 0) if place in _BY_SUBJECT else 0
                subject = -subject if self.identities.of(entry)[1] else subject  # not among the other identity's lines
                order = (subject, entry.starts, -entry_id if place == "story" else entry_id)
                self.entries[entry_id] = ContextItem(place, "", rank, source.why, order, entry)
            elif rank < known.rank:
                self.entries[entry_id] = known._replace(rank=rank, why=source.why)

    def what_is_always_there(self, leads: Source) -> None:
        for offer in base_offers(self.book, self.chapter, leads):
            self.offer(*offer)

    def end_of_last_chapter(self) -> str:
        last = written_before(self.book, self.chapter)
        version = last and current_version(self.book, last)
        if not (last and version):
            return ""
        self.quoted[last.id] = last
        room, taken = _ENDING_TOKENS, list[str]()
        for index, paragraph in reversed(list(enumerate(paragraphs_of(version.text)))):
            if estimate_tokens(paragraph) > room:
                if taken:
                    break
                paragraph = _tail(paragraph, room)
            rank = sources.ENDING.first + min(len(taken), sources.ENDING.most) * sources.ENDING.step + len(taken) / 1000
            self.texts.append(
                ContextItem(Section.ENDING, paragraph, rank, sources.ENDING.why, (index,), passage=(last.id, index))
            )
            taken.append(paragraph)
            room -= estimate_tokens(paragraph)
        return "\n".join(taken)

    def who_is_named(self, known: Names, plan: str, ending: str) -> None:
        book, moment, identities = self.book, self.moment, self.identities
        named = known.in_text(plan)[:_MOST_NAMED]
        on_stage = [entity_id for entity_id in known.in_text(ending) if entity_id not in named][:4]
        self.cast = [*((one, None) for one in named + on_stage), *identities.named_in(f"{plan}\n{ending}")]
        source_of = dict.fromkeys(named, sources.NAMED) | dict.fromkeys(on_stage, sources.STILL_ON_STAGE)
        limits = {entity_id: source.most for entity_id, source in source_of.items()}
        apart = identities.current([entity_id for entity_id, _ in self.cast])
        for identity in self.cast:
            own = [entry for entry in apart if identities.of(entry) == identity]
            own.sort(key=lambda entry: (not entry.vouched, entry.starts != BEGINNING, not entry.attribute))
            self.offer(sources.NAMED, own[: sources.NAMED.most])
        for entity_id, state in recall.states_of(book, limits, moment).items():
            self.offer(source_of[entity_id], [entry for entry in state if not identities.of(entry)[1]])
        if named:
            self.offer(sources.RELATIONS, recall.relations_towards(book, named, moment, sources.RELATIONS.most))
        names: dict[int, list[str]] = {}
        for alias in aliases_of(book, named + on_stage, moment):
            names.setdefault(alias.entity_id, []).append(alias.name)
        for entity in book.get_many(Entity, [entity_id for entity_id in names if len(names[entity_id]) > 1]):
            self._aliases(entity, names[entity.id], source_of[entity.id])

    def _aliases(self, entity: Entity, names: list[str], source: Source) -> None:
        language = self.book.language
        others = LABELS.say(language, "separator").join(name for name in names[:12] if name != entity.name)
        line = LABELS.say(language, "aliases", name=entity.name, others=others)
        section = Section.CHARACTERS if entity.kind == "person" else Section.WORLD
        self.texts.append(ContextItem(section, line, source.first, source.why, (entity.id, -1, 0)))

    def what_resembles(self, about: str, names: Names, vector: QueryVector | None, manuscript: bool) -> None:
        from core.context.interleave import interleave  # loads numpy
        from core.context.passages import relevant

        book, moment, points = self.book, self.moment, _points_of(about, names)
        # People's states come by name. Searched for, their names would take the places of what the plan is about.
        topics = names.without_people(about)
        about = "\n".join(points)
        query = topics if letters_of(topics) else about
        found = entries_like(book, query, top=_ENTRIES_WEIGHED, moment=moment, vector=vector)
        candidates = entries_in_order(book, found)
        for entry in recall.attributes_named(book, about, moment, sources.FOUND_ENTRIES.most):
            if entry.id not in found:
                found[entry.id] = f"{entry.attribute} {entry.text}"
                candidates.append(entry)
        entries = list(filter(_is_story, candidates))
        order = interleave(points, [found[entry.id] for entry in entries])
        self.offer(sources.FOUND_ENTRIES, [entries[index] for index in order[: sources.FOUND_ENTRIES.most]])
        if manuscript:
            hits = search(book, about, top=_PASSAGES_WEIGHED, moment=moment, entries=False, vector=vector)
            kept = relevant(book, about, names, [hit.text for hit in hits], semantic=vector is not None)
            self._passages([hits[index] for index in kept[: sources.PASSAGES.most * 2]])

    def what_is_still_open(self, text: str) -> None:
        """Offer the open threads, snoozed or not, beginning with those that a sentence of the text resembles."""
        from core.context.interleave import interleave  # loads numpy

        threads = recent_threads(self.book, self.moment, _THREADS_WEIGHED)
        order = interleave(sentences_of(text), [f"{one.attribute} {one.text}" for one in threads], given_order=False)
        self.offer(sources.OPEN_THREADS, [threads[index] for index in order[: sources.OPEN_THREADS.most]])

    def what_is_touched_on(self, points: list[str], names: Names, named: list[int]) -> None:
        from core.context.interleave import interleave  # loads numpy
        from core.context.passages import relevant

        book, moment, size = self.book, self.moment, math.ceil(len(points) / _STRETCHES) or 1
        stretches = ["\n".join(points[at : at + size]) for at in range(0, len(points), size)]

        def echoed(passages: list[str]) -> list[int]:
            kept = relevant(book, "\n".join(points), names, passages)
            order = interleave(points, [passages[index] for index in kept], given_order=False)
            return [kept[index] for index in order[: sources.ECHOED.most * 2]]

        texts, hits = touched_on(book, stretches, moment=moment, choose=echoed, **_A_STRETCH)
        states = recall.states_of(book, dict.fromkeys(named, _STATES_WEIGHED), moment).values()
        found: dict[int, tuple[Entry, str]] = {
            entry.id: (entry, f"{entry.attribute} {entry.text}") for state in states for entry in state
        }
        found |= {
            entry.id: (entry, texts[entry.id]) for entry in entries_in_order(book, texts) if entry.kind != Kind.SUMMARY
        }
        entries = [entry for entry, _ in found.values() if _is_story(entry)]
        order = interleave(points, [found[entry.id][1] for entry in entries], given_order=False)
        self.offer(sources.TOUCHED_ON, [entries[index] for index in order[: sources.TOUCHED_ON.most]])
        self._passages(hits, sources.ECHOED)

    def _passages(self, hits: list[Hit], source: Source = sources.PASSAGES) -> None:
        from core.context.passages import exchange_around, neighbours_of  # loads numpy

        book, most, count = self.book, _PASSAGE_CHARACTERS[self.book.language], 0
        around = [neighbours_of(book, hit) for hit in hits]
        unwanted = {item.passage for item in self.texts}
        unwanted |= outdated_paragraphs(book, [*hits, *chain.from_iterable(around)], self.moment)
        for hit, neighbours in zip(hits, around, strict=True):
            chapter, paragraph = hit.chapter, hit.paragraph or 0
            if not chapter or (chapter.id, paragraph) in unwanted or count == source.most:
                continue
            free = [one for one in neighbours if (chapter.id, one.paragraph) not in unwanted]
            exchange = exchange_around(hit, free, book.language, most)
            unwanted |= {(chapter.id, index) for index in exchange}
            self.quoted[chapter.id] = chapter
            text, rank = shorten(" ".join(exchange.values()), most), source.first + count * source.step
            count += 1
            order = (chapter.position, paragraph)
            self.texts.append(
                ContextItem(Section.PASSAGES, text, rank, sources.PASSAGES.why, order, passage=(chapter.id, paragraph))
            )

    def resolve_stale(self) -> None:
        """Drop stale passages, and add the current facts beside history that tells of superseded ones."""
        told = [
            item.with_text(item.entry.text)
            for item in self.entries.values()
            if item.entry and item.section in _HISTORY and not item.entry.vouched
        ]
        told += [item for item in self.texts if item.passage]
        self.texts = [item for item in self.texts if not item.passage]
        stale = StalePassages(self.book, [item.text for item in told], set(map(self._span, told)), self.moment)
        wanted: dict[int, float] = {}
        for item in sorted(told, key=lambda item: item.rank):
            verdict = stale.judge(item.text)
            if item.entry:
                del self.entries[item.entry.id]
            if not verdict.text or (item.section == Section.PASSAGES and verdict.successors):
                continue
            wanted = dict.fromkeys(verdict.successors, item.rank) | wanted
            if item.entry:
                self.entries[item.entry.id] = item.with_text(verdict.text)
            else:
                self.texts.append(item.with_text(verdict.text))
        for entry in entries_in_order(self.book, wanted):
            self.offer(Source("found", wanted[entry.id] - 0.1, 0, 1), [entry])

    def _span(self, item: ContextItem) -> tuple[int, int]:
        """Return the story time that an item tells of. The book's summary counts as its latest arc."""
        last = item.entry.starts if item.entry else self._quoted_in(item).closes
        rolled_up = item.entry and item.entry.subkind in (Subkind.ARC, Subkind.BOOK)
        return last - (ARC_CHAPTERS if rolled_up else 1) * 2 * SPACING, last

    def _quoted_in(self, item: ContextItem) -> Chapter:
        assert item.passage
        return self.quoted[item.passage[0]]

    def items(self) -> list[ContextItem]:
        labels = recall.Labels(self.book, (item.entry for item in self.entries.values() if item.entry))
        worded = [
            item.with_text(self._line(item.entry, item.text, labels)) for item in self.entries.values() if item.entry
        ]
        worded += [self._cited(item) if item.section == Section.PASSAGES else item for item in self.texts]
        worded = with_sheets(self.identities, self.cast, worded)
        return sorted(worded, key=attrgetter("rank", "order"))

    def _cited(self, item: ContextItem) -> ContextItem:
        number = self._quoted_in(item).number or 0
        return item.with_text(LABELS.say(self.book.locale, "passage", chapter=number, text=item.text))

    def _line(self, entry: Entry, text: str, labels: recall.Labels) -> str:
        line = entry_line(self.book.locale, entry, labels, text)
        if entry.kind == Kind.THREAD and (planting := planting_of(self.book, entry)).text != entry.text:
            chapter = number_of(self.book, planting.chapter_id)
            return LABELS.say(self.book.locale, "planted", line=line, text=planting.text, chapter=chapter)
        return line


def _is_story(entry: Entry) -> bool:
    return entry.kind not in (Kind.OUTLINE, Kind.PREFERENCE) and entry.subkind != Subkind.DROPPED


def _tail(paragraph: str, tokens: int) -> str:
    sentences = sentences_of(paragraph[-tokens * 4 :])
    while len(sentences) > 1 and estimate_tokens("".join(sentences)) > tokens:
        del sentences[0]
    return "".join(sentences)[-tokens * 4 :] if len(sentences) > 1 else paragraph[-tokens:]
