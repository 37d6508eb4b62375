"""The chapter loop's review and repair. A repair touches only the paragraphs named, and is checked again."""

from dataclasses import replace

from core.errors import Problem
from core.manuscript.chapters import add_candidate
from core.manuscript.tables import Version, VersionStatus
from core.memory.evidence import Source
from core.review.checks import checked_by_code
from core.review.reader import Reading, read_critically
from core.review.reports import passages_to_mend, worst_first
from core.review.waivers import unwaived
from core.storage.base import Json
from core.tasks.job import Job
from core.tasks.kinds import Outcome
from core.workspaces.book import Book
from core.writing.asking import chapter_of
from core.writing.findings import Finding, restored, stored
from core.writing.patching import patched
from core.writing.steering import instruction_of, steering_of


def review(job: Job) -> Outcome:
    findings, found = _read(job, job.outputs["draft"]["text"])
    return Outcome({"findings": stored(findings), "found": found, "steering_heard": len(steering_of(job.task))})


def _read(job: Job, text: str) -> Reading:
    heard, steering = job.outputs["load_context"]["steering_heard"], steering_of(job.task)
    instruction = "\n".join(filter(None, [job.task.arguments["instruction"], *steering[:heard]]))
    return read_critically(job, job.task.chapter_id or 0, text, instruction, steering[heard:])


def _with_checks(job: Job, draft: Version, text: str, read: list[Finding]) -> list[Finding]:
    with job.read_before(draft.chapter_id) as book:
        checked = checked_by_code(book, chapter_of(book, job.task), draft.title, text, rehearsal=draft.rehearsal)
        places = {(one.paragraph, one.memory) for one in checked if one.memory and one.serious}
        return worst_first(unwaived(book, checked + [one for one in read if (one.paragraph, one.memory) not in places]))


def _badness(findings: list[Finding]) -> tuple[int, ...]:
    """Errors, then broken rules, then machine habits."""
    places = [one for one in findings for _ in (one.paragraph, *one.also_in)]
    return (
        sum(one.serious for one in places),
        sum(one.kind == "rule" for one in places),
        sum(one.mend for one in places),
    )


def repair(job: Job) -> Outcome:
    """Its output names the version to keep, what is still wrong with it, and what was mended."""
    with job.read() as book:
        draft = book.get(Version, job.outputs["save"]["version"])
    read, warning = restored(job.outputs.get("review", {}).get("findings", [])), None
    if len(steering_of(job.task)) > (job.outputs.get("review") or job.outputs["load_context"])["steering_heard"]:
        read, warning = _read_again(job, draft.text, read)
    before = _with_checks(job, draft, draft.text, read)
    unrepaired: Json = {"findings": stored(before)}
    faults = [finding for finding in before if finding.serious or finding.mend]
    if not faults:
        return Outcome(unrepaired, skipped=not warning, warning=warning)
    try:
        mended = patched(job, draft.chapter_id, draft.text, passages_to_mend(faults), instruction_of(job.task))
    except Problem as problem:
        return Outcome(unrepaired, warning=problem)
    # What code found, code can check again.
    if any(finding.serious for finding in faults):
        read, warning = _read_again(job, mended, read)
    else:
        read = _still_there(mended, read)
    after = _with_checks(job, draft, mended, read)

    def effects(book: Book) -> Json:
        fields: Json = {"title": draft.title, "text": mended, "origin": "repair", "rehearsal": draft.rehearsal}
        repaired = add_candidate(book, chapter_of(book, job.task), **fields, task_id=job.task.id)
        if _badness(after) >= _badness(before):
            repaired.status = VersionStatus.REJECTED
            return unrepaired
        book.get(Version, draft.id).status = VersionStatus.REJECTED
        remaining = {(one.kind, one.memory, one.quotation) for one in after}
        gone = [one for one in faults if (one.kind, one.memory, one.quotation) not in remaining]
        return {"version": repaired.id, "findings": stored(after), "mended": stored(gone)}

    return Outcome(effects=effects, warning=warning)


def _read_again(job: Job, text: str, earlier: list[Finding]) -> tuple[list[Finding], Problem | None]:
    try:
        return _read(job, text).findings, None
    except Problem as problem:
        return _still_there(text, earlier), problem


def _still_there(text: str, findings: list[Finding]) -> list[Finding]:
    source = Source(text)
    return [replace(one, paragraph=found.paragraph) for one in findings if (found := source.find(one.quotation))]
