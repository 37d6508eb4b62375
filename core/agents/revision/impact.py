"""The impact report: the model says what changed, code finds what may rest on it, and the model judges that.

It then reads the likeliest chapters whole, for what no search can find.
"""

from dataclasses import asdict
from typing import Any, TypeVar

from pydantic import BaseModel
from sqlalchemy import select

from core.agents.calls import EXACT, limits_of, request_for
from core.agents.revision.adopting import changeset_of
from core.agents.revision.changes import StoryChange, Turnabout, alteration_of
from core.agents.revision.impact_candidates import (
    ImpactCandidate,
    aliases_in,
    gather_suspects,
    informed_chapters,
    plans_from,
    source_of,
)
from core.agents.revision.impact_reading import (
    ASKED_TOKENS,
    UNASKED_TOKENS,
    paragraphs_in,
    reading_order,
    suspect_at,
    within_tokens,
)
from core.agents.revision.payloads import ChangeArguments, Impact, Suspect
from core.book.chapters import number_of, written_from
from core.book.scope import Book
from core.book.tables.entries import Entry, Kind
from core.book.tables.manuscript import Chapter
from core.context.assemble import assemble
from core.context.semantic import embed_query
from core.db.base import Json
from core.llm.output_schema import OutputSchema
from core.memory.ledger import MAX_STATEMENT, numbers_cited
from core.memory.undo import undoer_of
from core.tasks.events import Event
from core.tasks.kinds import SKIPPED, Outcome, StepKind
from core.tasks.step_context import StepContext
from core.tasks.tables import Step, Task
from core.text.errors import UserError
from core.text.strings import estimate_tokens, shorten

S = TypeVar("S", bound=BaseModel)

_ANSWER_TOKENS, _TEMPLATE_TOKENS, _TOKENS_PER_LINE = 3000, 900, 12
_MOST_TURNABOUTS, _MOST_WORDS, _MOST_JUDGINGS = 10, 10, 4
# A judge's attention wanders in a longer list.
_SUSPECTS_PER_CALL, _TEXT_TOKENS_PER_CALL = 80, 16_000


class Turnabouts(OutputSchema):
    changes: list[Turnabout]


class Casualty(OutputSchema):
    id: str
    why: str = ""
    fix: str = ""


class Casualties(OutputSchema):
    affected: list[Casualty]


class Misfit(Casualty):
    quote: str = ""


class Misfits(OutputSchema):
    affected: list[Misfit]


def has_later_chapters(book: Book, task: Task) -> bool:
    return bool(task.chapter_id) and written_from(book, book.get(Chapter, task.chapter_id or 0).position + 1)


def trace(job: StepContext) -> Outcome[Impact]:
    """Report what rested on a change. If the model fails, what search found is listed unjudged."""
    arguments = ChangeArguments.of(job.task)
    if arguments.continues:
        return _read_on(job, arguments.continues)
    statement = arguments.statement
    with job.read() as book:
        changeset = changeset_of(book, job.task)
        if changeset and not undoer_of(book, changeset):
            altered = alteration_of(book, changeset)
        elif statement is not None:
            since = book.get(Chapter, job.task.chapter_id).position + 1 if job.task.chapter_id else 0
            altered = StoryChange(since, statements=[Turnabout(now=statement)])
        else:
            return SKIPPED
        source = source_of(book, job.task.chapter_id, statement) if statement is not None else None
        later = written_from(book, altered.position)
        ahead = later or any(plan.starts >= altered.position * 2 for plan in plans_from(book, altered))
    output = Impact(
        changeset=changeset.id if changeset else None,
        rehearsal=job.runtime.model.rehearsal,
        ahead=ahead,
        source=source,
        changes=[],
        suspects=[],
    )
    events = (Event.IMPACT, Event.CONFLICTS) if job.task.kind != "chapter" else (Event.IMPACT,)
    if not ahead or not (altered.passages or altered.statements):
        return Outcome(output, events=events)
    turnabouts, warning = _what_changed(job, altered)
    runtime = job.runtime
    vectors = [
        embed_query(runtime.database, runtime.embedder, book.id, one.was or one.now, job.stop).vector
        for one in turnabouts
    ]
    with job.read() as book:
        informed = informed_chapters(book, altered) if turnabouts else []
        suspects = gather_suspects(book, altered, turnabouts, vectors, informed) if turnabouts else []
    output.changes, output.informed = turnabouts, [chapter.id for chapter in informed]
    output.suspects = [Suspect(**asdict(suspect), affected=None) for suspect in suspects]
    if not turnabouts:
        return Outcome(output, events=events, warning=warning)
    failure = _judge(job, turnabouts, suspects, output.suspects)
    with job.read() as book:
        output.unread = reading_order(book, altered.position, output)
    failure = failure or _read_whole(job, output, UNASKED_TOKENS)
    return Outcome(output, events=events, warning=failure or warning)


def _read_on(job: StepContext, task_id: int) -> Outcome[Impact]:
    with job.read() as book:
        earlier = book.first(select(Step).where(Step.task_id == task_id, Step.name == IMPACT.name))
        assert earlier is not None
        output = Impact.of(earlier).model_copy(deep=True)
    warning = _read_whole(job, output, ASKED_TOKENS)
    return Outcome(output, events=(Event.IMPACT,), warning=warning)


def _read_whole(job: StepContext, report: Impact, most_tokens: int) -> UserError | None:
    """Read the likeliest unread chapters into the report. One counts as read only once all of it has been."""
    with job.read() as book:
        left = paragraphs_in(book, within_tokens(book, report.unread, most_tokens)[0])
        aliases = aliases_in(book, report.changes)
    besides = _tokens_of(report.changes, aliases)
    while left:
        shown = left[: _fitting(job, [one.text for one in left], besides, _TEXT_TOKENS_PER_CALL)]
        left = left[len(shown) :]
        try:
            answer = _ask(job, "reread", Misfits, changes=report.changes, aliases=aliases, paragraphs=shown)
        except UserError as problem:
            return problem
        for one in answer.affected:
            if found := suspect_at(shown, numbers_cited(one.id), one.quote):
                found.why, found.fix = shorten(one.why, 200), one.fix[:MAX_STATEMENT]
                report.suspects = [*(other for other in report.suspects if not _is_same(other, found)), found]
        done = {one.chapter_id for one in shown} - {one.chapter_id for one in left[:1]}
        report.read, report.unread = [*report.read, *done], [one for one in report.unread if one not in done]
    return None


def _is_same(one: Suspect, other: Suspect) -> bool:
    is_there = (one.chapter_id, one.paragraph) == (other.chapter_id, other.paragraph)
    return is_there and (one.text in other.text or other.text in one.text)


def _tokens_of(turnabouts: list[Turnabout], aliases: list[list[str]]) -> int:
    lines = [*(one.was + one.now for one in turnabouts), *map(", ".join, aliases)]
    return sum(estimate_tokens(line) + _TOKENS_PER_LINE for line in lines)


def _ask(job: StepContext, name: str, schema: type[S], **values: Any) -> S:
    limits = limits_of(job)
    with job.read() as book:
        prompt = assemble(book, name, [], limits.most(_ANSWER_TOKENS), **values)
        request = request_for(book, name, prompt, limits.answer_tokens(_ANSWER_TOKENS), EXACT)
    return job.ask(request, schema)


def _fitting(job: StepContext, texts: list[str], besides: int = 0, text_tokens: int = 0) -> int:
    """Return how many of the texts one prompt can take: by the usual budget, or else up to `text_tokens`."""
    limits = limits_of(job)
    budget = min(text_tokens, limits.most(_ANSWER_TOKENS)) or limits.budget(_ANSWER_TOKENS)
    room = budget - _TEMPLATE_TOKENS - besides
    for count, text in enumerate(texts):
        room -= estimate_tokens(text) + _TOKENS_PER_LINE
        if room < 0:
            return max(count, 1)
    return len(texts)


def _what_changed(job: StepContext, altered: StoryChange) -> tuple[list[Turnabout], UserError | None]:
    literal = [*altered.statements, *altered.passages]
    shown = literal[: _fitting(job, [one.was + one.now for one in literal])]
    values = {"statements": shown[: len(altered.statements)], "passages": shown[len(altered.statements) :]}
    try:
        told = [one for one in _ask(job, "changes", Turnabouts, **values).changes if one.was or one.now]
    except UserError as problem:
        return _trimmed([*altered.passages[: _MOST_TURNABOUTS // 2], *literal]), problem
    # A text may have been merely polished. A person's statement is always checked.
    return _trimmed(told or ([] if altered.passages else literal)), None


def _trimmed(turnabouts: list[Turnabout]) -> list[Turnabout]:
    unique = {(one.was, one.now): one for one in turnabouts}
    return [
        Turnabout(
            was=shorten(one.was, 300),
            now=shorten(one.now, 300),
            look_for=[shorten(words, 40) for words in one.look_for if words][:_MOST_WORDS],
        )
        for one in list(unique.values())[:_MOST_TURNABOUTS]
    ]


def _judge(
    job: StepContext, turnabouts: list[Turnabout], suspects: list[ImpactCandidate], judged: list[Suspect]
) -> UserError | None:
    """Fill in `judged` as far as possible. An answer only picks among the suspects, so it invents no quotation."""
    with job.read() as book:
        aliases = aliases_in(book, turnabouts)
    besides, first = _tokens_of(turnabouts, aliases), 0
    for _ in range(_MOST_JUDGINGS):
        batch = suspects[first : first + _SUSPECTS_PER_CALL]
        batch = batch[: _fitting(job, [suspect.excerpt for suspect in batch], besides)]
        if not batch:
            break
        with job.read() as book:
            lines = [_line(book, suspect) for suspect in batch]
        try:
            answer = _ask(job, "impact", Casualties, changes=turnabouts, aliases=aliases, suspects=lines)
        except UserError as problem:
            return problem
        verdicts = {number: one for one in answer.affected for number in numbers_cited(one.id)}
        for number, suspect in enumerate(judged[first : first + len(batch)], 1):
            suspect.affected = number in verdicts
            if one := verdicts.get(number):
                suspect.why, suspect.fix = shorten(one.why, 200), one.fix[:MAX_STATEMENT]
        first += len(batch)
    return None


def _line(book: Book, suspect: ImpactCandidate) -> Json:
    entry = book.get(Entry, suspect.entry_id) if suspect.entry_id else None
    kind = "text" if entry is None else "plan" if entry.kind == Kind.OUTLINE else "memory"
    return {"kind": kind, "chapter": number_of(book, suspect.chapter_id), "text": suspect.excerpt}


IMPACT = StepKind("impact", trace, Impact, only_warns=True)
