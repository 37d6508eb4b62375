"""Changing passages at a person's word, in one chapter or in all that an impact report lists."""

from dataclasses import replace
from functools import partial

from core.agents.calls import limits_of, plain_request
from core.agents.extraction.catching_up import read_each, unread_before
from core.agents.findings import Finding
from core.agents.payloads import Instructed, Remembered
from core.agents.review.patching import patched
from core.agents.revision.adopting import adopt, read_again, removes_much
from core.agents.revision.document_comments import answer_comments
from core.agents.revision.impact import IMPACT
from core.agents.revision.impact_reports import paragraph_with
from core.agents.revision.payloads import (
    ChangeArguments,
    Edit,
    PatchArguments,
    Placed,
    PlanEdit,
    Revised,
    RevisionArguments,
    Rewording,
    Selection,
)
from core.agents.revision.reworking import reworked
from core.agents.revision.wishes import asks_to_correct, asks_to_delete, length_wished
from core.book.changesets import changing
from core.book.chapters import add_candidate, check_editable, current_version
from core.book.scope import Book
from core.book.tables.entries import Entry, Status
from core.book.tables.manuscript import Chapter, Version
from core.db.base import Json
from core.llm.output_schema import OutputSchema
from core.tasks.events import Event
from core.tasks.kinds import Outcome, StepKind, TaskKind
from core.tasks.step_context import StepContext
from core.tasks.tables import QueueName, Task
from core.text.errors import UserError
from core.text.spans import carried, deleted, joined_spans, paragraph_spans
from core.text.strings import estimate_tokens, length_of, paragraphs_of

MOST_PARAGRAPHS = 20
_LOCATE_TOKENS = 200


class Located(OutputSchema):
    paragraphs: list[int]
    # The wish is about how it is written, and not the correction of a fact.
    craft: bool = False


def _base(book: Book, edit: Edit) -> Version:
    """Return the version to edit: the named draft, or else the current one, as another revision may have run first."""
    chapter = book.get(Chapter, edit.chapter)
    check_editable(chapter)
    version = book.get(Version, edit.draft) if edit.draft else current_version(book, chapter)
    if version is None:
        raise UserError("not_written", chapter=chapter.number or 0)
    return version


def _unread(book: Book, task: Task) -> list[Chapter]:
    """Return the chapters that memory is behind on, before the last of those to be changed."""
    edited = book.get_many(Chapter, {edit.chapter for edit in RevisionArguments.of(task).edits})
    return unread_before(book, max(edited, key=lambda chapter: chapter.position)) if edited else []


def catch_up(job: StepContext) -> Outcome[Remembered]:
    with job.read() as book:
        chapters = _unread(book, job.task)
    return read_each(job, chapters)


def locate(job: StepContext) -> Outcome[Placed]:
    limits, arguments = limits_of(job), RevisionArguments.of(job.task)
    edit = arguments.edits[0]
    instruction = edit.unplaced or arguments.instruction
    with job.read() as book:
        base = _base(book, edit)
        text, number = base.text, book.get(Chapter, edit.chapter).number or 0
        paragraphs = paragraphs_of(text)
        request = plain_request(
            book,
            limits,
            "locate",
            _LOCATE_TOKENS,
            besides=estimate_tokens(text),
            paragraphs=paragraphs,
            instruction=instruction,
        )
    located, spans = job.ask(request, Located), paragraph_spans(text)
    named = sorted({place - 1 for place in located.paragraphs} & set(range(len(paragraphs))))
    if len(named) > MOST_PARAGRAPHS:
        raise UserError("too_many_paragraphs", chapter=number, limit=MOST_PARAGRAPHS)
    # Comments are several wishes at once, which only a patch for each paragraph keeps apart.
    if edit.unplaced or not (located.craft or length_wished(instruction, base.length)):
        return Outcome(Placed(findings=[Finding(paragraphs[index], index, instruction) for index in named]))
    runs = joined_spans(text, [spans[index] for index in named])
    selections = [Selection(version=base.id, start=start, end=end) for start, end in runs]
    return Outcome(Placed(findings=[], selections=selections))


def revise(job: StepContext) -> Outcome[Revised]:
    """Patch each edit's chapter. One that cannot be patched is reported, and does not cost the others."""
    arguments, done, failed = PatchArguments.of(job.task), list[tuple[Version, str]](), list[tuple[int, UserError]]()
    for edit in arguments.edits:
        try:
            done.append(_patch(job, edit))
        except UserError as problem:
            failed.append((edit.chapter, problem))
    if failed and not done:
        raise failed[0][1]

    def effects(book: Book) -> Revised:
        reason, first = ("patch", 0) if job.task.kind == PATCH.name else ("revise", done[0][0].chapter_id)
        details = {"chapter": book.get(Chapter, first).number or 0} if first else {"count": len(done)}
        revised = []
        with changing(book, job.actor, reason, continues=None, **details) as changes:
            for base, text in done:
                chapter = book.get(Chapter, base.chapter_id)
                rehearsal = base.rehearsal or job.runtime.model.rehearsal
                made: Json = {"title": base.title, "text": text, "origin": "revision", "rehearsal": rehearsal}
                version = add_candidate(book, chapter, **made, task_id=job.task.id)
                revised.append(Rewording(base=base.id, version=version.id))
                # A draft stays a draft, and so does the revision of a text that a person has replaced meanwhile.
                is_current = chapter.current_version_id == base.id and not chapter.published
                if is_current and not removes_much(book, base, text):
                    adopt(changes, chapter, version)
            plans = [plan for plan in arguments.plans if _is_as_reported(book, plan)]
            for plan in plans:
                changes.update(book.get(Entry, plan.entry), text=plan.now)
        return Revised(revised=revised, plans=plans, failed=[chapter_id for chapter_id, _ in failed])

    then = partial(answer_comments, task=job.task)
    return Outcome(effects=effects, then=then, events=(Event.REVISED,), warning=failed[0][1] if failed else None)


def _is_as_reported(book: Book, plan: PlanEdit) -> bool:
    entry = book.get(Entry, plan.entry)
    return entry.status == Status.ACTIVE and entry.text == plan.was and not entry.pinned


def _patch(job: StepContext, edit: Edit) -> tuple[Version, str]:
    with job.read() as book:
        base = _base(book, edit)
        number = book.get(Chapter, base.chapter_id).number or 0
    placed = job.output("locate", Placed) if _needs_locating(edit) else Placed(findings=[])
    if selections := edit.selections + placed.selections:
        return base, _rework(job, base, selections, number)
    if not (asked := edit.findings + placed.findings):
        raise UserError("nothing_located", chapter=number)
    paragraphs = paragraphs_of(base.text)
    places = [(one, paragraph_with(paragraphs, one.quotation, one.paragraph)) for one in asked]
    findings = [replace(one, paragraph=place) for one, place in places if place is not None]
    if not findings:
        raise UserError("passage_changed", chapter=number)
    if len({finding.paragraph for finding in findings}) > MOST_PARAGRAPHS:
        raise UserError("too_many_paragraphs", chapter=number, limit=MOST_PARAGRAPHS)
    return base, patched(job, base.chapter_id, base.text, findings, Instructed.of(job.task).instruction)


def _rework(job: StepContext, base: Version, selections: list[Selection], number: int) -> str:
    instruction, text = Instructed.of(job.task).instruction, base.text
    with job.read() as book:
        found = [carried(book.get(Version, one.version).text, one.span, text) for one in selections]
        spans = sorted(filter(None, found), reverse=True)  # from the last, so that the others keep their offsets
        whole = sum(length_of(text[start:end], book.language) for start, end in spans) if len(spans) > 1 else 0
    if None in found:
        raise UserError("passage_changed", chapter=number)
    touched = [(at, one) for at, one in enumerate(paragraph_spans(text)) for a, b in spans if a < one[1] and one[0] < b]
    # A patch takes whole paragraphs, so it will not do for less.
    if asks_to_correct(instruction) and joined_spans(text, [one for _, one in touched]) == spans[::-1]:
        findings = [Finding(text[slice(*one)], at, instruction) for at, one in touched]
        return patched(job, base.chapter_id, text, findings, instruction)
    for span in spans:
        if asks_to_delete(instruction):
            text = deleted(text, span)
        else:
            text = reworked(job, base.chapter_id, text, span, instruction, whole=whole)
    return text


def _needs_locating(edit: Edit) -> bool:
    return bool(edit.unplaced or not (edit.findings or edit.selections))


def _steps_needed(book: Book, task: Task) -> list[str]:
    unlocated = any(map(_needs_locating, RevisionArguments.of(task).edits))
    needed = {"catch_up": bool(_unread(book, task)), "locate": unlocated and task.kind == REVISION.name}
    return [step.name for step in REVISION.steps if needed.get(step.name, True)]


_CATCH_UP = StepKind("catch_up", catch_up, Remembered, only_warns=True)
# The text is in the book by then, so a failure to read it is reported with a way to try again.
_READ_AGAIN = StepKind("extract_memory", read_again, Remembered, only_warns=True)
_REVISING = (StepKind("repair", revise, Revised), _READ_AGAIN, IMPACT)

REVISION = TaskKind(
    "revision",
    QueueName.BOOK,
    RevisionArguments,
    steps=(_CATCH_UP, StepKind("locate", locate, Placed), *_REVISING),
    lay_out=_steps_needed,
)
PATCH = TaskKind("patch", QueueName.BOOK, PatchArguments, steps=(_CATCH_UP, *_REVISING), lay_out=_steps_needed)
# What follows a change that a person made directly.
FOLLOW_UP = TaskKind("follow_up", QueueName.BOOK, ChangeArguments, steps=(_READ_AGAIN, IMPACT), shows_progress=False)
TRACING = TaskKind("tracing", QueueName.SHORT, ChangeArguments, steps=(IMPACT,), shows_progress=False)
