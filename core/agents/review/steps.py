"""The chapter loop's review and repair. A repair touches only the paragraphs named, and is checked again."""

from contextlib import suppress
from dataclasses import replace

from core.agents.calls import chapter_of, text_to_keep
from core.agents.findings import Finding, with_others
from core.agents.payloads import ChapterArguments, ContextRecord, Instructed, Reviewed, Saved
from core.agents.review.checks import checked_by_code
from core.agents.review.patching import patched
from core.agents.review.reports import passages_to_mend, worst_first
from core.agents.review.reviewer import Reading, read_critically
from core.agents.review.script_checks import running_time_faults
from core.agents.review.waivers import unwaived
from core.agents.steering import instruction_of, steering_of
from core.book.chapters import add_candidate
from core.book.scope import Book
from core.book.scripts import script_of
from core.book.tables.manuscript import Version, VersionStatus
from core.db.base import Json
from core.memory.preferences import target_length
from core.tasks.kinds import Outcome
from core.tasks.step_context import StepContext
from core.text.errors import UserError
from core.text.quotations import Source
from core.text.strings import paragraphs_of


def review(job: StepContext) -> Outcome[Reviewed]:
    version = _version_at_hand(job)
    findings, found, sheets = _read(job, version.text)
    heard = len(steering_of(job.task))
    return Outcome(Reviewed(version=version.id, findings=findings, found=found, sheets=sheets, steering_heard=heard))


def _version_at_hand(job: StepContext) -> Version:
    """Return the saved draft, or its repair if that is what an earlier review failed to read."""
    with job.read() as book:
        return book.get(Version, max(job.output("save", Saved).version, ChapterArguments.of(job.task).unreviewed))


def _read(job: StepContext, text: str) -> Reading:
    heard, steering = job.output("load_context", ContextRecord).steering_heard, steering_of(job.task)
    instruction = "\n".join(filter(None, [Instructed.of(job.task).instruction, *steering[:heard]]))
    return read_critically(job, job.task.chapter_id or 0, text, instruction, steering[heard:])


def _with_checks(job: StepContext, draft: Version, text: str, read: list[Finding]) -> list[Finding]:
    with job.read() as book:
        checked = checked_by_code(book, chapter_of(book, job.task), draft.title, text, rehearsal=draft.rehearsal)
        if script := script_of(book, text):
            checked += running_time_faults(script, _length_asked(job, book))
        return worst_first(unwaived(book, with_others(checked, read)))


def _length_asked(job: StepContext, book: Book) -> int:
    return target_length(book, chapter_of(book, job.task).opens, instruction_of(job.task))


def _badness(findings: list[Finding]) -> tuple[int, ...]:
    """Return a sort key that counts errors, then broken rules, then machine habits."""
    places = [one for one in findings for _ in (one.paragraph, *one.also_in)]
    return (
        sum(one.serious for one in places),
        sum(one.kind == "rule" for one in places),
        sum(one.mend for one in places),
    )


def repair(job: StepContext) -> Outcome[Reviewed]:
    """Patch the faults found. The output names the version to keep, what is still wrong, and what was mended."""
    draft = _version_at_hand(job)
    if "review" not in job.outputs:
        checked = _with_checks(job, draft, draft.text, [])
        return Outcome(Reviewed(version=draft.id, findings=checked, reviewed=False), skipped=True)
    first = job.output("review", Reviewed)
    read, warning = first.findings, None
    if len(steering_of(job.task)) > first.steering_heard:
        read, warning = _read_again(job, draft.text, draft.text, read)
    before = _with_checks(job, draft, draft.text, read)
    unrepaired = Reviewed(findings=before)
    with job.read() as book:
        base = text_to_keep(book, job.task)
    # What the chapter had before it was completed is changed only when a person asks.
    kept = len(paragraphs_of(base.text)) if base else 0
    faults = [
        one for one in before if one.placed and (one.serious or one.mend) and max((one.paragraph, *one.also_in)) >= kept
    ]
    passages = [one for one in passages_to_mend(faults) if one.paragraph >= kept]
    if not passages:
        return Outcome(unrepaired, skipped=not warning, warning=warning)
    # What code found, code can check again. An error takes a second review.
    needs_review = any(finding.serious for finding in faults)
    try:
        instruction = instruction_of(job.task)
        mended = patched(job, draft.chapter_id, draft.text, passages, instruction, review_follows=needs_review)
    except UserError as problem:
        return Outcome(unrepaired, warning=problem)
    if needs_review:
        read, warning = _read_again(job, draft.text, mended, read)
    else:
        read = _still_there(mended, read)
    after = _with_checks(job, draft, mended, read)
    if needs_review and not warning and (exposed := _exposed(after, draft.text, mended, passages, kept)):
        with suppress(UserError):
            was, mended = mended, patched(job, draft.chapter_id, mended, exposed, instruction, review_follows=True)
            read, warning = _read_again(job, was, mended, read)
            faults, after = [*faults, *exposed], _with_checks(job, draft, mended, read)

    def effects(book: Book) -> Reviewed:
        fields: Json = {"title": draft.title, "text": mended, "origin": "repair", "rehearsal": draft.rehearsal}
        repaired = add_candidate(book, chapter_of(book, job.task), **fields, task_id=job.task.id)
        if _badness(after) >= _badness(before):
            repaired.status = VersionStatus.REJECTED
            return unrepaired
        book.get(Version, draft.id).status = VersionStatus.REJECTED
        gone = [fault for fault in faults if not any(_is_same_fault(fault, one) for one in after)]
        reviewed = not (needs_review and warning)
        return Reviewed(version=repaired.id, findings=after, mended=gone, reviewed=reviewed)

    return Outcome(effects=effects, warning=warning)


def _exposed(after: list[Finding], was: str, mended: str, tried: list[Finding], kept: int) -> list[Finding]:
    """Return the errors left by a repair, if all are in paragraphs that it was not asked to touch.

    Mending one line often leaves its reply or its outcome wrong, which is worth one more repair.
    """
    old, new = paragraphs_of(was), paragraphs_of(mended)
    untried = set(old) - {old[one.paragraph] for one in tried}
    errors = [one for one in after if one.serious]
    is_new = all(one.placed and one.paragraph >= kept and new[one.paragraph] in untried for one in errors)
    return [one for one in passages_to_mend(errors) if one.paragraph >= kept] if is_new else []


def _is_same_fault(fault: Finding, other: Finding) -> bool:
    if fault.serious and other.serious and fault.memory:
        return fault.memory == other.memory
    return fault.kind == other.kind and (fault.quotation == other.quotation or fault.problem == other.problem)


def _read_again(
    job: StepContext, was: str, text: str, earlier: list[Finding]
) -> tuple[list[Finding], UserError | None]:
    """Review the text again. An earlier error whose paragraph is unchanged stands, even if this review misses it."""
    try:
        read = _read(job, text).findings
    except UserError as problem:
        return _still_there(text, earlier), problem
    old, unchanged = paragraphs_of(was), set(paragraphs_of(text))
    untouched = [one for one in earlier if one.serious and (not one.placed or old[one.paragraph] in unchanged)]
    missed = [one for one in _still_there(text, untouched) if not any(_is_same_fault(one, found) for found in read)]
    return [*missed, *read], None


def _still_there(text: str, findings: list[Finding]) -> list[Finding]:
    source = Source(text)
    moved = [replace(one, paragraph=found.paragraph) for one in findings if (found := source.find(one.quotation))]
    return [*moved, *(one for one in findings if not one.placed)]
