"""Answering a question about the book, with evidence or not at all."""

from dataclasses import dataclass

from core.agents.calls import EXACT, embedded_for, limits_of, request_for
from core.agents.payloads import GeneratedOutput
from core.book.chapters import last_written_number
from core.book.scope import Book
from core.book.search.query import search
from core.book.search.vectors import QueryVector
from core.book.tables.audience import Audience
from core.book.tables.entries import ACCOUNTS, LATEST, Entry
from core.book.tables.manuscript import SPACING
from core.book.timeline import end_of
from core.context.assemble import assemble
from core.context.items import entry_line
from core.context.sheet_items import with_sheets
from core.llm.output_schema import OutputSchema
from core.llm.prompts.labels import LABELS
from core.memory.entities import named_in
from core.memory.identities import Identities
from core.memory.recall import Labels, state_of
from core.tasks.events import Event
from core.tasks.kinds import Outcome, StepKind, TaskKind
from core.tasks.payloads import Arguments, Payload
from core.tasks.step_context import StepContext
from core.tasks.tables import QueueName
from core.text.quotations import Source
from core.text.strings import estimate_tokens, shorten

_ANSWER_TOKENS = 800
_TEMPLATE_TOKENS = 400
_RECORDS_FOUND, _PASSAGES_FOUND = 4, 3


class QuestionArguments(Arguments):
    question: str
    # Of whoever will read the answer.
    sees_secrets: bool = False

    @property
    def audience(self) -> Audience:
        return Audience.FULL if self.sees_secrets else Audience.READER


class Proof(Payload):
    """An entry's id, or else a chapter's id and a quotation."""

    entry: int | None = None
    chapter: int | None = None
    quotation: str = ""


class Answered(GeneratedOutput):
    answer: str
    sources: list[Proof]
    embeddings_outage: bool


class Citation(OutputSchema):
    id: str
    quote: str = ""


class Reply(OutputSchema):
    answer: str
    sources: list[Citation] = []


@dataclass(frozen=True)
class _Source:
    line: str
    entry_id: int | None = None
    chapter_id: int | None = None
    paragraph: str = ""


def answer(job: StepContext) -> Outcome[Answered]:
    arguments = QuestionArguments.of(job.task)
    question, limits = arguments.question, limits_of(job)
    embedded = embedded_for(job, question)
    output = Answered(answer="", sources=[], embeddings_outage=embedded.outage, rehearsal=job.runtime.model.rehearsal)
    with job.read() as whole:
        book = whole.visible_to(arguments.audience)
        if output.rehearsal:  # which cannot tell an answer from a record with the same words
            output.sources = _search_results(book, question, embedded.vector)
            return Outcome(output, events=(Event.ANSWER,))
        budget = limits.budget(_ANSWER_TOKENS, besides=estimate_tokens(question), share=0.5)
        sources = _sources(book, question, embedded.vector, budget - estimate_tokens(question) - _TEMPLATE_TOKENS)
        if not sources:
            return Outcome(output, events=(Event.ANSWER,))
        lines = [source.line for source in sources.values()]
        prompt = assemble(book, "ask", [], budget, question=question, sources=lines, number=last_written_number(book))
        request = request_for(book, "ask", prompt, limits.answer_tokens(_ANSWER_TOKENS), EXACT)
    reply = job.ask(request, Reply)
    proven = {
        label: proof
        for citation in reply.sources
        if (label := citation.id.strip("[] ").upper()) in sources and (proof := _proof(sources[label], citation))
    }
    # An answer that cites nothing that we gave it is a guess.
    if proven and reply.answer:
        output.answer, output.sources = reply.answer, list(proven.values())[:5]
    return Outcome(output, events=(Event.ANSWER,))


def _search_results(book: Book, question: str, vector: QueryVector | None) -> list[Proof]:
    """Return the best few records that hold now, and the best few passages."""
    found = [hit.entry for hit in search(book, question, top=25, paragraphs=False, vector=vector) if hit.entry]
    current = [entry for entry in found if not entry.is_plan and end_of(book, entry) > LATEST]
    passages = search(book, question, top=_PASSAGES_FOUND, entries=False, vector=vector)
    longest = 150 if book.language == "zh" else 400
    return [
        *(Proof(entry=entry.id) for entry in current[:_RECORDS_FOUND]),
        *(Proof(chapter=hit.chapter.id, quotation=shorten(hit.text, longest)) for hit in passages if hit.chapter),
    ]


def _proof(source: _Source, citation: Citation) -> Proof | None:
    if source.entry_id:
        return Proof(entry=source.entry_id)
    evidence = Source(source.paragraph).locate(citation.quote)
    return Proof(chapter=source.chapter_id, quotation=evidence.quotation) if evidence else None


def _sources(book: Book, question: str, vector: QueryVector | None, room: int) -> dict[str, _Source]:
    found = search(book, question, top=25, paragraphs=False, superseded=True, vector=vector)
    # What is planned has not happened.
    ranked: list[tuple[float, Entry]] = [
        (index, hit.entry) for index, hit in enumerate(found) if hit.entry and not hit.entry.is_plan
    ]
    for entity_id in named_in(book, question)[:5]:
        ranked += enumerate(state_of(book, entity_id, LATEST, 60))
    # A transaction alone invites the model's own arithmetic, so the computed lines come first and take its place.
    ranked = [(rank, entry) for rank, entry in ranked if entry.subkind not in ACCOUNTS]
    accounts = [hit.entry.entity_id for hit in found if hit.entry and hit.entry.subkind in ACCOUNTS]
    cast = [*named_in(book, question)[:5], *filter(None, accounts)]
    labels = Labels(book, (entry for _, entry in ranked))
    candidates = [(rank, entry.label, _Source(_line(book, entry, labels), entry.id)) for rank, entry in ranked]
    for item in with_sheets(Identities(book, LATEST), [(one, None) for one in cast], []):
        if item.entry:
            candidates.append((-1 / (1 + item.rank), item.entry.label, _Source(item.text, item.entry.id)))
    for index, hit in enumerate(search(book, question, top=12, entries=False, vector=vector), 1):
        if hit.chapter:
            text = shorten(hit.text, 500 if book.language == "zh" else 1500)
            line = LABELS.say(book.locale, "passage", chapter=hit.chapter.number or 0, text=text)
            candidates.append((index * 3, f"P{index}", _Source(f"- [P{index}]{line[1:]}", None, hit.chapter.id, text)))
    sources: dict[str, _Source] = {}
    for _, label, source in sorted(candidates, key=lambda candidate: candidate[0]):
        cost = estimate_tokens(source.line) + 1
        if label not in sources and cost <= room:
            sources[label] = source
            room -= cost
    return sources


def _line(book: Book, entry: Entry, labels: Labels) -> str:
    line = entry_line(book.locale, entry, labels)
    if (ends := end_of(book, entry)) > LATEST:
        return line
    return LABELS.say(book.locale, "until", line=line, chapter=ends // (2 * SPACING))


ANSWER = StepKind("answer", answer, Answered)
QUESTION = TaskKind("question", QueueName.SHORT, QuestionArguments, steps=(ANSWER,), shows_progress=False)
