"""Asking for a review, and ruling on what one found."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import func, select

from bot.actions import Call, Plan, mutation, query
from bot.cards import Card, Item
from bot.commands.chapter_lookup import ChapterReference, chapter_referred_to, take_reference
from bot.commands.command import Request
from bot.commands.memory.targets import next_label
from bot.commands.task_start import start
from bot.commands.writing.half_written import plan_finish
from bot.commands.writing.read import find_version
from bot.commands.writing.tasks import retry_review
from bot.context import ReadContext, Refusal, Usage, WriteContext
from bot.parsing import Chapters, plain, rest_after, take_chapters, take_page
from bot.views.chapter import held_card
from bot.views.review import reviewed_card, standing_numbers
from core.agents.audit.results import find_contradiction
from core.agents.chapter import is_held, is_unreviewed
from core.agents.findings import Finding
from core.agents.payloads import ChapterArguments, Saved
from core.agents.review import waivers
from core.agents.review.reports import Report, passages_to_mend, report_of, reported_tasks
from core.agents.review.task import REVIEW, ReviewArguments
from core.agents.revision.payloads import Edit, RevisionArguments
from core.agents.revision.task import REVISION
from core.book.chapters import chapter_at_hand, check_editable, check_finished, half_written, number_of
from core.book.tables.audits import AuditFinding, ChapterAudit
from core.book.tables.manuscript import Chapter, Version, VersionStatus
from core.llm.prompts.labels import LABELS
from core.tasks import queue
from core.tasks.tables import Task
from core.text.errors import UserError
from core.text.strings import paragraphs_of, shorten

_TASK = re.compile(r"#(\d{1,12})\s*")
_FINDING = re.compile(r"f\s*(\d{1,3})")
_CONTRADICTION = re.compile(r"a(\d{1,12})(?![a-z\d])")


def _take_source(text: str) -> tuple[int | None, int | None, str]:
    """Take a task id, as buttons send it, or a chapter number from the front of a text."""
    if named := _TASK.match(plain(text)):
        return int(named[1]), None, text[named.end() :]
    asked, rest = take_chapters(text)
    return None, asked.first if asked else None, rest


def _find_report(ctx: ReadContext, task_id: int | None, chapter: int | None) -> tuple[Task, Report, Chapter]:
    """Return a task's report, or else the latest one, on the given chapter or on any."""
    for task, report in reported_tasks(ctx.book, task_id):
        reviewed = ctx.book.get(Chapter, ctx.book.get(Version, report.version_id).chapter_id)
        if chapter in (None, reviewed.number or 0):
            return task, report, reviewed
    raise UserError("no_report")


def _ask_which_after_audit(ctx: ReadContext, name: str) -> None:
    """Raise `Refusal` if an audit is newer than any review, since a bare command would act on an old review."""
    latest = ctx.book.first(select(AuditFinding).order_by(AuditFinding.id.desc()))
    audited_in = ctx.book.first(select(func.max(ChapterAudit.task_id))) or 0
    if latest and audited_in > next((task.id for task, _ in reported_tasks(ctx.book)), 0) and not _held(ctx):
        told = ctx.say.text("audit.which", example=f"/{name} {latest.label}")
        raise Refusal(ctx.say.card("", told, buttons=(ctx.say.button("audit_results", "/audit show"),)))


def _only_chapter(text: str) -> Chapters | None:
    asked, rest = take_chapters(text)
    if rest:
        raise Usage
    return asked


def parse_review(request: Request) -> Call:
    page, text = take_page(request.text)
    return show(int(named[1]), page) if (named := _TASK.match(plain(text))) else review(_only_chapter(text))


@query("review.show")
def show(ctx: ReadContext, task_id: int, page: int = 1) -> Card | None:
    """Show what a review found."""
    return reviewed_card(ctx.view, _find_report(ctx, task_id, None)[0], page)


@mutation("review.start")
def review(ctx: ReadContext, chapter: Chapters | None = None) -> Plan:
    """Review a chapter, or the last one written."""
    number, version = find_version(ctx, chapter)
    targets = [ctx.book.get(Chapter, version.chapter_id)]
    if waiting := next((one for one in _held(ctx) if is_unreviewed(one) and _is_about(ctx, one, version)), None):
        return Plan(lambda ctx: retry_review(ctx, waiting), targets)
    if version.status == VersionStatus.CURRENT:
        check_finished(targets[0])
    told = ctx.say.card("", ctx.say.text("review.started", chapter=number))
    return Plan(lambda ctx: start(ctx, REVIEW, ReviewArguments(version=version.id)) or told, targets)


def parse_waive(request: Request) -> Call:
    if named := _CONTRADICTION.match(plain(request.text)):
        return waive_contradiction(int(named[1]), rest_after(request.text, named.end()))
    task_id, chapter, rest = _take_source(request.text)
    if named := _FINDING.match(plain(rest)):
        return waive(task_id, chapter, int(named[1]), rest_after(rest, named.end()))
    return waive(task_id, chapter, None, rest)


@mutation("review.waive")
def waive(
    ctx: ReadContext,
    task_id: int | None = None,
    chapter: int | None = None,
    finding: int | None = None,
    reason: str = "",
) -> Plan:
    """Mark a review's finding as intended, so that it is not raised again."""
    if (task_id, chapter, finding) == (None, None, None):
        _ask_which_after_audit(ctx, "waive")
    say, (task, report, reviewed) = ctx.say, _find_report(ctx, task_id, chapter)
    standing = standing_numbers(ctx.view, report)
    likely = [number for number in standing if report.numbered[number].serious] or standing
    number = finding if finding is not None else likely[0] if len(likely) == 1 else 0
    if finding is None and len(likely) > 1:
        items = [
            Item(
                text=f"F{one} {shorten(report.numbered[one].problem, ctx.view.glance)}",
                buttons=(say.button("waive", f"/waive #{task.id} F{one} {reason}".strip()),),
            )
            for one in likely[:8]
        ]
        raise Refusal(say.card("", say.text("waiver.which"), *items))
    if number not in standing:
        raise UserError("no_such_finding")
    meant = report.numbered[number]
    draft = next((Saved.of(step).version for step in queue.steps_of(ctx.book, task) if step.name == "save"), None)
    before = ctx.book.get(Version, draft) if draft and meant in report.mended else None
    return Plan(lambda ctx: _waive(ctx, meant, reason, before), [reviewed])


@mutation("audit.waive")
def waive_contradiction(ctx: ReadContext, number: int, reason: str = "") -> Plan:
    """Mark an audit's finding as intended, so that it is not raised again."""
    found = find_contradiction(ctx.book, number)
    return Plan(lambda ctx: _waive(ctx, found.finding, reason), [found.chapter])


def _waive(ctx: WriteContext, finding: Finding, reason: str, before: Version | None = None) -> Card:
    """Store a waiver. `before` is the draft that had the fault, if a repair has already taken it out."""
    book, say = ctx.book, ctx.say
    with ctx.changing("waive", entry=next_label(ctx)) as changes:
        waivers.waive(changes, finding, reason)
    released = [one for one in _held(ctx) if (found := report_of(book, one)) and not found.holds_chapter(book)]
    for one in released:
        _resume(ctx, one)
    chapter = number_of(book, before.chapter_id) if before else 0
    return say.card(
        "",
        say.text(
            "waiver.once" if finding.kind in waivers.ONE_PASSAGE_ONLY else "waiver.for_good", problem=finding.problem
        ),
        say.text("held.released", chapter=number_of(book, released[0].chapter_id)) if released else None,
        say.note("waiver.already_mended", chapter=chapter, version=before.number) if before else None,
        buttons=(
            say.undo_button(changes.changeset),
            say.button("use_version", f"/use {chapter}v{before.number}", version=before.number) if before else None,
        ),
        tone="success",
    )


def _held(ctx: ReadContext) -> list[Task]:
    return list(filter(is_held, queue.unfinished_tasks(ctx.book)))


def _is_about(ctx: ReadContext, task: Task, version: Version) -> bool:
    report = report_of(ctx.book, task)
    return report is not None and report.version_id == version.id


def _resume(ctx: WriteContext, task: Task) -> None:
    queue.resume(ctx.tx, ctx.book, task, ctx.listener)
    ctx.receipts.append(task)


def parse_keep(request: Request) -> Call:
    reference, rest = take_reference(request.text)
    return finish(reference) if reference and reference.id and not rest else keep(_only_chapter(request.text))


@mutation("chapters.finish")
def finish(ctx: ReadContext, chapter: ChapterReference | None = None) -> Plan:
    """Call a half-written chapter finished: the one named, or else the one last worked on."""
    halves, at_hand = ctx.book.all(half_written()), chapter_at_hand(ctx.book)
    row = chapter_referred_to(ctx, chapter) if chapter else at_hand if at_hand in halves else next(iter(halves), None)
    if row is None or row not in halves:
        raise UserError("nothing_held")
    return plan_finish(row)


@mutation("review.keep")
def keep(ctx: ReadContext, chapter: Chapters | None = None) -> Plan | Card | Call:
    """Let a waiting chapter into the book as it is, or call a half-written one finished."""
    book = ctx.book
    task = next((one for one in _held(ctx) if not chapter or number_of(book, one.chapter_id) == chapter.first), None)
    report = task and report_of(book, task)
    if not (task and report):
        return finish(ChapterReference(chapter.first) if chapter else None)
    if chapter and chapter.version not in (None, book.get(Version, report.version_id).number):
        card = held_card(ctx.view, task)
        assert card is not None  # the task is held
        return card

    def apply(ctx: WriteContext) -> None:
        ChapterArguments(kept=report.version_id).merge_into(task)
        _resume(ctx, task)

    return Plan(apply, [book.get(Chapter, task.chapter_id or 0)])


def parse_repair(request: Request) -> Call:
    if named := _CONTRADICTION.fullmatch(plain(request.text)):
        return repair_contradiction(int(named[1]))
    task_id, chapter, rest = _take_source(request.text)
    numbers = [int(number) for number in _FINDING.findall(plain(rest))]
    if rest and not numbers:
        raise Usage
    return repair(task_id, chapter, numbers)


@mutation("review.repair")
def repair(ctx: ReadContext, task_id: int | None = None, chapter: int | None = None, only: Sequence[int] = ()) -> Plan:
    """Revise a chapter to fix what a review found, or only the findings with these numbers."""
    if not (task_id or only) and chapter is None:
        _ask_which_after_audit(ctx, "repair")
    book, (task, report, reviewed) = ctx.book, _find_report(ctx, task_id, chapter)
    numbers = [one for one in standing_numbers(ctx.view, report) if one <= len(report.open) and one in (only or [one])]
    findings = [report.numbered[number] for number in numbers if report.numbered[number].cited]
    if not findings:
        raise UserError("no_such_finding")
    if is_held(task) and not only:
        findings = report.blocking(book) or findings
    return _repair(reviewed, book.get(Version, report.version_id), findings)


@mutation("audit.repair")
def repair_contradiction(ctx: ReadContext, number: int) -> Plan:
    """Revise the later passage of an audit's finding, so that it agrees with the earlier one."""
    book, found = ctx.book, find_contradiction(ctx.book, number)
    finding = found.finding
    if found.other_chapter:  # a repair is shown memory, and no earlier text
        other = {"chapter": found.other_chapter.number or 0, "text": found.other_quotation}
        finding = replace(finding, problem=LABELS.say(book.locale, "contradicts", problem=finding.problem, **other))
    return _repair(found.chapter, book.get(Version, found.chapter.current_version_id or 0), [finding])


def _repair(reviewed: Chapter, version: Version, findings: list[Finding]) -> Plan:
    check_editable(reviewed)
    paragraphs = paragraphs_of(version.text)
    edit = Edit(
        chapter=reviewed.id,
        # A revision finds each paragraph again by its words, in case the chapter has changed.
        findings=[replace(one, quotation=paragraphs[one.paragraph]) for one in passages_to_mend(findings)],
        unplaced="\n".join(f"{one.problem} {one.fix}".strip() for one in findings if not one.placed),
        draft=version.id if version.status in (VersionStatus.CANDIDATE, VersionStatus.REJECTED) else None,
    )
    return Plan(lambda ctx: start(ctx, REVISION, RevisionArguments(edits=[edit]), reviewed), [reviewed])
