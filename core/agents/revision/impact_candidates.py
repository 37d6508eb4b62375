"""Gathering, with no model, the later sentences, entries and plans that may rest on what changed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, zip_longest

from sqlalchemy import and_, select

from core.agents.revision.changes import StoryChange, Turnabout
from core.book.chapters import current_version, written
from core.book.scope import Book
from core.book.search.query import search
from core.book.search.vectors import QueryVector
from core.book.tables.entries import HAS_SUBJECT, Entity, Entry, Kind, Status, Subkind
from core.book.tables.manuscript import Chapter
from core.memory.entities import Names, named_in, other_names
from core.tasks.tables import Step, Task
from core.text.strings import paragraphs_of, sentences_of, shorten

_HITS_PER_QUERY, _ENTRIES_PER_QUERY, _MOST_SUSPECTS = 100, 10, 300
# Of a query's best score. What falls below merely shares a common word with it.
_NEAR_ENOUGH = 0.3
# So many of a search by meaning are kept though they share no word.
_BY_MEANING = 5
_INFORMED_CHAPTERS, _PER_INFORMED_CHAPTER, _OPENING_PARAGRAPHS = 20, 2, 2
_MOST_ENTITIES, _MOST_ALIASES = 8, 5
_EXCERPT = {"zh": 120, "en": 400}
_CLAUSE = re.compile(r"[^，；．,;]+")


@dataclass(frozen=True)
class ImpactCandidate:
    """A sentence of a chapter, or an entry."""

    text: str
    # With enough around it to tell who "she" is.
    excerpt: str
    chapter_id: int | None = None
    paragraph: int | None = None
    entry_id: int | None = None


@lru_cache(maxsize=4096)
def keywords(text: str) -> frozenset[int]:
    from core.book.search.weights import telling_terms  # loads numpy

    return frozenset(telling_terms(text))


def plans_from(book: Book, altered: StoryChange) -> list[Entry]:
    """What is yet to be written, and the changed chapters' own plans, which a rewrite would follow."""
    done = written().where(Chapter.id.not_in([chapter.id for chapter in altered.chapters]))
    carried_out = (Entry.subkind == Subkind.BEATS) & Entry.chapter_id.in_(done.with_only_columns(Chapter.id))
    query = select(Entry).where(Entry.kind == Kind.OUTLINE, Entry.status == Status.ACTIVE, Entry.ends > Entry.starts)
    plans = book.all(
        query.where(Entry.subkind.not_in((Subkind.IDEA, Subkind.BLURB)), ~carried_out).order_by(Entry.starts)
    )
    own = {chapter.id for chapter in altered.chapters}
    return [
        plan
        for plan in plans
        if plan.id not in altered.entry_ids
        and (plan.subkind != Subkind.BEATS or plan.chapter_id in own or plan.starts >= altered.position * 2)
    ]


def informed_chapters(book: Book, altered: StoryChange) -> list[Chapter]:
    """Later chapters whose manifests say that they were drafted with what changed in view."""
    later = written().where(Chapter.position >= altered.position)
    query = select(Task.chapter_id, Step.output["manifest"]["used"]).join(Step, Step.task_id == Task.id)
    query = query.where(Step.name == "load_context", Task.chapter_id.in_(later.with_only_columns(Chapter.id)))
    informed = {
        chapter_id
        for chapter_id, used in book.execute(query)
        for record in used or ()
        if record.get("entry") in altered.entry_ids
        or (record.get("chapter"), record.get("paragraph")) in altered.places
    }
    return sorted(book.get_many(Chapter, informed), key=lambda chapter: chapter.position)


def source_of(book: Book, chapter_id: int | None, statement: str) -> ImpactCandidate | None:
    """The sentence of a chapter that comes closest to what a person says happened there."""
    if chapter_id is None:
        return None
    chapter, finder = book.get(Chapter, chapter_id), _Finder(book, StoryChange(), keywords(statement))
    hits = search(book, statement, top=1, earliest=chapter.opens, moment=chapter.closes, entries=False)
    return finder.closest(chapter, hits[0].paragraph or 0, hits[0].text, finder.told) if hits else None


def _named_by(book: Book, turnabouts: Sequence[Turnabout]) -> list[Entity]:
    told = "\n".join(f"{one.was}\n{one.now}" for one in turnabouts)
    return [book.get(Entity, entity_id) for entity_id in named_in(book, told)[:_MOST_ENTITIES]]


def aliases_in(book: Book, turnabouts: Sequence[Turnabout]) -> list[list[str]]:
    """Return the names of each person or thing in a change that has more than one."""
    names = ([one.name, *other_names(book, one)][:_MOST_ALIASES] for one in _named_by(book, turnabouts))
    return [one for one in names if len(one) > 1]


def gather_suspects(
    book: Book,
    altered: StoryChange,
    turnabouts: Sequence[Turnabout],
    vectors: Sequence[QueryVector | None],
    informed: Sequence[Chapter],
) -> list[ImpactCandidate]:
    """Return the candidates, likeliest first. Searches take turns, so a common word cannot crowd out a rare one."""
    told = "\n".join(f"{one.was}\n{one.now}\n{' '.join(one.look_for)}" for one in turnabouts)
    names, finder = Names(book, told), _Finder(book, altered, keywords(told))
    leads = [finder.openings(), finder.successors()]
    for turnabout, vector in zip(turnabouts, vectors, strict=True):
        # Searched for, a protagonist's name would bring up the whole book.
        topic = names.without_people(f"{turnabout.was}\n{turnabout.now}")
        leads += [finder.sentences(topic, vector), finder.entries(topic)]
        leads += [lead(words) for words in turnabout.look_for for lead in (finder.sentences, finder.entries)]
    sought = named_in(book, "\n".join(words for one in turnabouts for words in one.look_for))
    for entity in _named_by(book, turnabouts):
        # A person is followed only if the change is in their life or whereabouts, when the model looks for them.
        if entity.kind != "person" or entity.id in sought:
            leads += [finder.about(entity), *map(finder.sentences, other_names(book, entity)[:_MOST_ALIASES])]
    leads += [finder.in_chapters(informed[:_INFORMED_CHAPTERS])]
    in_turn = filter(None, chain.from_iterable(zip_longest(*leads)))
    unique: dict[object, ImpactCandidate] = {}
    for suspect in chain(finder.plans(), in_turn):
        unique.setdefault(suspect.entry_id or (suspect.chapter_id, suspect.paragraph, suspect.text), suspect)
        if len(unique) == _MOST_SUSPECTS:
            break
    return list(unique.values())


class _Finder:
    def __init__(self, book: Book, altered: StoryChange, told: frozenset[int]) -> None:
        self.book, self.altered, self.told = book, altered, told
        self.earliest = altered.position * 2

    def sentences(self, query: str, vector: QueryVector | None = None) -> Iterator[ImpactCandidate]:
        wanted = keywords(query)
        hits = search(self.book, query, top=_HITS_PER_QUERY, earliest=self.earliest, entries=False, vector=vector)
        for rank, hit in enumerate(hits):
            worded = wanted & keywords(hit.text) if wanted else query in hit.text
            if (
                hit.chapter
                and hit.score >= hits[0].score * _NEAR_ENOUGH
                and (worded or (vector and rank < _BY_MEANING))
            ):
                yield self.closest(hit.chapter, hit.paragraph or 0, hit.text, wanted, query)

    def entries(self, query: str) -> Iterator[ImpactCandidate]:
        wanted = keywords(query)
        hits = search(
            self.book, query, top=_ENTRIES_PER_QUERY, earliest=self.earliest, paragraphs=False, superseded=True
        )
        for hit in hits:
            if (
                hit.entry
                and hit.entry.kind not in (Kind.OUTLINE, Kind.PREFERENCE, Kind.NOTE)
                and wanted & keywords(hit.text)
            ):
                yield from self._entry(hit.entry)

    def successors(self) -> Iterator[ImpactCandidate]:
        query = select(Entry).where(Entry.slot.in_(self.altered.slots), Entry.status == Status.ACTIVE)
        query = query.where(Entry.starts >= self.earliest).order_by(Entry.starts)
        for entry in self.book.all(query.limit(_ENTRIES_PER_QUERY)):
            yield from self._entry(entry)

    def about(self, entity: Entity) -> Iterator[ImpactCandidate]:
        """Yield what memory has of a thing later on, such as who holds it, whatever the text calls it there."""
        query = select(Entry).where(Entry.status == Status.ACTIVE, Entry.starts >= self.earliest)
        for side in (and_(HAS_SUBJECT, Entry.entity_id == entity.id), Entry.other_entity_id == entity.id):
            for entry in self.book.all(query.where(side).order_by(Entry.starts).limit(_ENTRIES_PER_QUERY * 2)):
                yield from self._entry(entry)

    def plans(self) -> Iterator[ImpactCandidate]:
        scored = [(len(self.told & keywords(plan.text)), plan) for plan in plans_from(self.book, self.altered)]
        for shared, plan in sorted(scored, key=lambda pair: -pair[0])[: _ENTRIES_PER_QUERY * 2]:
            if shared:
                yield ImpactCandidate(plan.text, plan.text, plan.chapter_id, entry_id=plan.id)

    def openings(self) -> Iterator[ImpactCandidate]:
        """Yield the openings of chapters that follow a changed ending, since they go on from it in whatever words."""
        for ended in self.altered.endings:
            after = written().where(Chapter.position >= ended.position, Chapter.id != ended.id)
            if chapter := self.book.first(after.order_by(Chapter.position)):
                for index, paragraph in enumerate(self._paragraphs(chapter)[:_OPENING_PARAGRAPHS]):
                    yield self.closest(chapter, index, paragraph, self.told)

    def in_chapters(self, chapters: Sequence[Chapter]) -> Iterator[ImpactCandidate]:
        """Yield the chapters' paragraphs that share a word with the change, wherever search would rank them."""
        for chapter in chapters:
            paragraphs = self._paragraphs(chapter)
            scored = sorted((-len(self.told & keywords(text)), index) for index, text in enumerate(paragraphs))
            for shared, index in scored[:_PER_INFORMED_CHAPTER]:
                if shared:
                    yield self.closest(chapter, index, paragraphs[index], self.told)

    def _paragraphs(self, chapter: Chapter) -> list[str]:
        version = current_version(self.book, chapter)
        return paragraphs_of(version.text) if version else []

    def _entry(self, entry: Entry) -> Iterator[ImpactCandidate]:
        """Yield an entry, and the sentence that it was read from, which may put it in other words."""
        if entry.id in self.altered.entry_ids:
            return
        excerpt = shorten(entry.text, 2 * _EXCERPT[self.book.language])
        yield ImpactCandidate(entry.text, excerpt, entry.chapter_id, entry_id=entry.id)
        if entry.quotation and entry.chapter_id:
            chapter = self.book.get(Chapter, entry.chapter_id)
            for index, paragraph in enumerate(self._paragraphs(chapter)):
                if entry.quotation.split("\n")[0] in paragraph:
                    yield self.closest(chapter, index, paragraph, keywords(entry.quotation), entry.quotation)
                    break

    def closest(
        self, chapter: Chapter, index: int, paragraph: str, wanted: frozenset[int], query: str = ""
    ) -> ImpactCandidate:
        def nearness(piece: str) -> tuple[int, bool]:
            return len(wanted & keywords(piece)), bool(query) and query in piece

        sentence, size = max(sentences_of(paragraph), key=nearness).strip(), _EXCERPT[self.book.language]
        if len(sentence) > size:
            sentence = _around(
                sentence, max(_CLAUSE.findall(sentence) or [sentence], key=nearness)[:size], size
            ).strip()
        return ImpactCandidate(sentence, _around(paragraph, sentence, size), chapter.id, index)


def _around(text: str, part: str, size: int) -> str:
    at, room = text.find(part), max(0, size - len(part)) // 2
    return text[max(0, at - room) : at + len(part) + room]
