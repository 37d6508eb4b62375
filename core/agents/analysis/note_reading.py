"""Reading the author's notes into the world, the cast, threads and plans. The model points, and code copies."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from sqlalchemy import select

from core.agents.calls import limits_of, plain_request
from core.agents.extraction.bulk import MOST_IN_A_ROW, OF_THE_CHAPTER, Quote
from core.book.changesets import Changes, changing
from core.book.chapters import MAX_CHAPTERS, chapter_numbered, last_written_number
from core.book.details import Details, title_of
from core.book.history import changeset_of_task
from core.book.scope import Book
from core.book.tables.entries import BEGINNING, LATEST, Entity, Entry, Kind, Origin, Status, Subkind
from core.book.timeline import holds_at, slot_of, value_at
from core.llm.output_schema import OutputSchema, lenient
from core.llm.prompts.labels import LABELS
from core.memory import entities, ledger, notes
from core.memory.note_text import ChapterPlan, filled
from core.memory.outline import beats_of, part_of_plan
from core.memory.sheets.opening import open_sheets
from core.memory.sheets.reports import SheetReport
from core.tasks.kinds import SKIPPED, Outcome
from core.tasks.payloads import Output
from core.tasks.step_context import StepContext
from core.text.errors import UserError
from core.text.quotations import Source
from core.text.strings import estimate_tokens, fold, letters_of, paragraphs_of, shorten

REASON = "learn_notes"
# An answer repeats most of what it read, and twice over.
_BATCH_TOKENS, _ANSWER_TOKENS, _TEMPLATE_TOKENS = 1500, 6000, 1200
_MOST_KNOWN = 40
_MARKUP = re.compile(r"^[\s#>*+•|-]+|\*\*|[\s|]+$")
_NEGATED = re.compile(r"(?:[不没无非未别]\w?|\b(?:not?|never|cannot)|n't)\W*$")

ChapterNumber = Annotated[int, lenient(0)]


class Named(OutputSchema):
    name: str = ""
    kind: Annotated[Literal["person", "place", "thing", "group"], lenient("person")] = "person"
    aliases: Annotated[list[str], lenient([])] = []


class Quoted(OutputSchema):
    text: str = ""
    quote: str = ""
    chapter: ChapterNumber = 0


class NotedFact(Quoted):
    subject: str = ""
    attribute: str = ""


class NotedThread(Quoted):
    name: str = ""


class NoteReading(OutputSchema):
    entities: list[Named] = []
    facts: list[NotedFact] = []
    threads: list[NotedThread] = []
    plans: list[Quoted] = []
    ending: Annotated[str, lenient("")] = ""
    sheets: SheetReport | None = None


class NotesRead(Output):
    added: int = 0
    # Statements whose quotation is in no note.
    unfounded: int = 0


def _batches(parts: Sequence[Entry]) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    for part in parts:
        if batch and sum(estimate_tokens(one.text) for one in (*batch, part)) > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(part)
    if batch:
        yield batch


def quote_for_notes(book: Book) -> Quote:
    """Estimate reading the notes that have not been read."""
    parts = notes.unlearnt(book)
    calls, tokens = len(list(_batches(parts))), sum(estimate_tokens(part.text) for part in parts)
    return Quote(0, calls, tokens + calls * _TEMPLATE_TOKENS, tokens * 3)


def read_notes(job: StepContext) -> Outcome[NotesRead]:
    """Read the unread notes, saving after each call. Those that the model fails on stay unread."""
    with job.read() as book:
        batches = list(_batches(notes.unlearnt(book)))
    done, warning, in_a_row = NotesRead(added=0, unfounded=0), None, 0
    for batch in batches:
        try:
            reading = _ask(job, batch)
        except UserError as problem:
            warning, in_a_row = problem, in_a_row + 1
            if problem.code not in OF_THE_CHAPTER or in_a_row >= MOST_IN_A_ROW:
                raise
            continue
        in_a_row = 0
        with job.write() as book:
            seen = {part.id: part.text for part in batch}
            parts = [
                one for one in book.get_many(Entry, seen) if (one.status, one.text) == (Status.ACTIVE, seen[one.id])
            ]
            with changing(book, job.actor, REASON, continues=changeset_of_task(book, job.task.id, REASON)) as changes:
                _Recorder(changes, parts, done).record(reading)
    return Outcome(done, warning=warning) if batches else SKIPPED


def _ask(job: StepContext, batch: list[Entry]) -> NoteReading:
    limits = limits_of(job)
    with job.read() as book:
        shown = [{"title": title_of(part), "text": filled(part.text)} for part in batch]
        named = entities.named_in(book, "\n".join(f"{one['title']}\n{one['text']}" for one in shown))[:_MOST_KNOWN]
        threads = select(Entry.attribute).where(Entry.subkind == Subkind.OPEN, holds_at(LATEST), Entry.attribute != "")
        request = plain_request(
            book,
            limits,
            "notes",
            _ANSWER_TOKENS,
            besides=_BATCH_TOKENS,
            notes=shown,
            written=last_written_number(book),
            names=[entity.name for entity in book.get_many(Entity, named)],
            threads=book.all(threads.order_by(Entry.id.desc()).limit(_MOST_KNOWN)),
        )
    return job.ask(request, NoteReading)


class _Recorder:
    """Stores what one call found, as far as the parts that it read bear it out."""

    def __init__(self, changes: Changes, parts: list[Entry], done: NotesRead) -> None:
        self.changes, self.book, self.done = changes, changes.book, done
        self.texts = {part: filled(part.text) for part in parts}
        self.sources = {part: Source(text) for part, text in self.texts.items()}
        self.folded = fold("\n".join(f"{title_of(part)}\n{text}" for part, text in self.texts.items()))
        self.written, self.names = last_written_number(self.book), list[str]()
        # Whatever became of them, so that nothing comes back which a person removed or corrected.
        earlier = self.book.all(notes.LEARNT.where(Entry.status.not_in((Status.UNDONE, Status.WITHDRAWN))))
        self.known = {(one.entity_id, letters_of(text)) for one in earlier for text in (one.text, *one.overruled)}

    def record(self, reading: NoteReading) -> None:
        for named in reading.entities:
            self._introduce(named)
        for fact in reading.facts:
            self._fact(fact)
        for thread in reading.threads:
            self._thread(thread)
        for plan in reading.plans:
            self._plan(plan)
        if reading.ending and not part_of_plan(self.book, Subkind.ENDING):
            self._ending(reading.ending)
        self.done.added += len(open_sheets(self.changes, reading.sheets))
        for part in self.texts:
            notes.mark_learnt(self.changes, part)

    def _is_named(self, name: str) -> bool:
        return entities.is_a_name(name) and bool(entities.occurrences(entities.folded_name(name), self.folded))

    def _introduce(self, named: Named) -> None:
        names = [name for name in (named.name, *named.aliases) if self._is_named(name)]
        if not names:
            return
        known = (entities.find_entity(self.book, name) for name in (named.name, *names))
        entity = next(filter(None, known), None) or entities.ensure_entity(self.book, names[0], named.kind)
        self.names += names
        for name in names:
            if len(name) > 1 and not entities.find_alias(self.book, name):
                entities.add_alias(self.changes, entity, name, None, by_person=True)

    def _located(self, claim: Quoted, subject: str = "") -> tuple[Entry, str] | None:
        """Return the part that a claim quotes, and the quotation in that part's own wording."""
        # Two character sheets may have the same line.
        parts = sorted(self.texts, key=lambda part: subject not in f"{title_of(part)}\n{part.text}")
        for wanted in filter(letters_of, (claim.quote, claim.text)):
            for part in parts:
                if found := self.sources[part].locate(wanted, self.names):
                    return part, found.quotation
                for line in paragraphs_of(self.texts[part]):  # 性别：男 is too short to be located
                    if letters_of(line) == letters_of(wanted):
                        return part, line
        self.done.unfounded += bool(claim.quote or claim.text)
        return None

    def _fact(self, fact: NotedFact) -> None:
        found = self._located(fact, fact.subject)
        # A plan tells of what has yet to happen, and as a fact it would reach every draft.
        if not found or (found[0].subkind == Subkind.PLAN and not fact.chapter):
            return
        subject = entities.find_entity(self.book, fact.subject)
        if subject is None and self._is_named(fact.subject):
            subject = entities.ensure_entity(self.book, fact.subject, "thing")
        attribute = fact.attribute if subject else f"{fact.subject} {fact.attribute}".strip()
        kind = ledger.kind_for(subject) if subject else Kind.WORLD
        draft = Entry(kind=kind, subkind="", entity_id=subject and subject.id, attribute=shorten(attribute, 40))
        self._add(draft, fact, *found, from_opening=fact.chapter <= self.written)

    def _thread(self, thread: NotedThread) -> None:
        if found := self._located(thread):
            draft = Entry(kind=Kind.THREAD, subkind=Subkind.OPEN, attribute=shorten(thread.name, 40))
            self._add(draft, thread, *found, from_opening=True)

    def _add(self, draft: Entry, claim: Quoted, part: Entry, quotation: str, *, from_opening: bool) -> None:
        text, attribute = _authors_words(claim.text, quotation), draft.attribute
        labelled = LABELS.say(self.book.language, "about", about=attribute) + text
        wordings = {(draft.entity_id, letters_of(one)) for one in (text, labelled)}
        if wordings & self.known or claim.chapter > MAX_CHAPTERS:
            return
        self.known.add((draft.entity_id, letters_of(text)))
        chapter = chapter_numbered(self.book, claim.chapter) if claim.chapter > 0 else None
        starts = (chapter.opens if from_opening else chapter.closes) if chapter else BEGINNING
        standing = value_at(self.book, slot_of(draft), starts) if letters_of(attribute) else None
        if standing and (standing.pinned or (standing.vouched and standing.starts == starts)):
            if not notes.source_of(self.book, standing) or standing.overruled:
                return  # what a person said here outranks a note that they wrote earlier
            text, attribute = labelled, ""  # two lines under one label both hold
        ledger.add_entry(
            self.changes,
            Kind(draft.kind),
            text[: ledger.MAX_STATEMENT],
            Origin.PERSON,
            subkind=draft.subkind,
            entity_id=draft.entity_id,
            attribute=attribute,
            chapter_id=chapter and chapter.id,
            from_opening=from_opening,
            quotation=quotation,
            details=Details(from_note=part.number).stored(),
        )
        self.changes.settle()
        self.done.added += 1

    def _plan(self, plan: Quoted) -> None:
        if self.written < plan.chapter <= MAX_CHAPTERS and (found := self._located(plan)):
            standing = beats_of(self.book, chapter_numbered(self.book, plan.chapter))
            if not (standing and standing.vouched):
                self.done.added += notes.set_plan(self.changes, ChapterPlan(plan.chapter, "", found[1]), found[0])

    def _ending(self, quote: str) -> None:
        if found := self._located(Quoted(quote=quote)):
            fields = {"quotation": found[1], "details": Details(from_note=found[0].number).stored()}
            ledger.add_entry(self.changes, Kind.OUTLINE, found[1], Origin.PERSON, subkind=Subkind.ENDING, **fields)
            self.done.added += 1


def _authors_words(text: str, quotation: str) -> str:
    """Return the model's excerpt if the quotation has it word for word, and else the quotation."""
    before, found, _ = quotation.partition(text.rstrip("。.") or "\0")
    return found if found and not _NEGATED.search(before) else _MARKUP.sub("", quotation)
