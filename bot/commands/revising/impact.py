"""Asking what rested on a change, and having it patched."""

import re
from functools import partial
from typing import Literal

from bot.actions import Call, Confirmation, Plan, mutation, query
from bot.cards import Card
from bot.commands.command import Request
from bot.commands.memory.targets import entry_named
from bot.commands.revising.places import PlaceName, find_place, split_place, stored, take_place_name
from bot.commands.task_start import start
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import plain, rest_after, take_page
from bot.views.impact import report_card
from bot.views.progress import still_going_card
from core.agents.extraction.extract import is_unread
from core.agents.revision import impact_reports
from core.agents.revision.adopting import last_text_change
from core.agents.revision.payloads import ChangeArguments, Impact
from core.agents.revision.task import FOLLOW_UP, PATCH, TRACING
from core.book.history import changes_to, text_changes
from core.book.tables.entries import Entry, Status
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Chapter
from core.book.tables.workspaces import Role
from core.memory.ledger import checked
from core.memory.undo import REWORDINGS, changeset_numbered, origin_of, undoer_of
from core.tasks import queue
from core.tasks.tables import Step, Task
from core.text.errors import UserError

# A report by its task, a change, or an entry.
_ID = re.compile(r"([#cm])\s*(\d{1,9})(?:v\d+)?(?![a-z\d])")
# A report shows its likely hits or all of them, or is made afresh.
Mode = Literal["likely", "all", "again"]
_MODES: dict[str, Mode] = {"": "likely", "all": "all", "全部": "all", "again": "again", "重查": "again"}


def follow_up(ctx: WriteContext, changeset: Changeset) -> None:
    start(ctx, FOLLOW_UP, ChangeArguments(changeset=changeset.id), None)


def follow_undo(ctx: WriteContext, undone: Changeset, undoing: Changeset | None) -> None:
    """Follow up an undo if it could not bring the old memory back, or if chapters were written meanwhile."""
    book = ctx.book
    changed = text_changes(book, undoing) if undoing and origin_of(book, undoing)[0].reason not in REWORDINGS else []
    if undoing and changed:
        chapters = [change.chapter for change in changed]
        if impact_reports.written_since(book, chapters, undone.created_at) or any(
            is_unread(book, one) for one in chapters
        ):
            follow_up(ctx, undoing)


def parse_impact(request: Request) -> Call:
    page, text = take_page(request.text)
    if not (found := _ID.match(plain(text[:30]))):
        return of_text(*split_place(text), page)
    rest = plain(rest_after(text, found.end()))
    if found[1] == "#" and rest in ("more", "通读"):
        return read_more(int(found[2]))
    if (mode := _MODES.get(rest)) is None:
        raise Usage
    if found[1] == "#":
        return show(int(found[2]), mode == "all", page)
    return of_entry(int(found[2]), mode, page) if found[1] == "m" else of_change(int(found[2]), mode, page)


@query("impact.show")
def show(ctx: ReadContext, task_id: int, everything: bool = False, page: int = 1) -> Card:
    """Show an impact report."""
    return report_card(ctx.view, ctx.settings, _report(ctx, task_id), page, everything=everything)


@mutation("impact.read_more")
def read_more(ctx: ReadContext, task_id: int) -> Plan | Card:
    """Read more chapters whole for a report. An old card's button shows how far the reading has come, for nothing."""
    report = _report(ctx, task_id)
    if impact_reports.is_outdated(ctx.book, report):
        raise UserError("report_outdated")
    latest = impact_reports.carried_on(ctx.book, report)
    if latest is not report or not Impact.of(report).unread:
        return report_card(ctx.view, ctx.settings, latest, 1, everything=False)
    return _trace(ChangeArguments(continues=task_id), None)


@mutation("impact.of_text", confirmation=Confirmation.NONE)
def of_text(ctx: ReadContext, place: PlaceName, statement: str = "", page: int = 1) -> Plan | Call:
    """Find what contradicts a statement. With none, trace a chapter's last change, or the book's."""
    book, found = ctx.book, find_place(ctx, place, statement)
    if (mode := _MODES.get(plain(found.rest))) is None:
        return _trace(ChangeArguments(statement=checked(found.rest)), found.chapter)
    changeset = last_text_change(book, found.chapter) if found.chapter else impact_reports.latest_traceable(book)
    if changeset is None or (found.chapter and impact_reports.is_first_text(book, changeset)):
        raise UserError("nothing_to_trace")
    return of_change(changeset.number, mode, page)


@mutation("impact.of_entry", confirmation=Confirmation.NONE)
def of_entry(ctx: ReadContext, number: int, mode: Mode = "likely", page: int = 1) -> Plan | Call:
    """Trace an entry's last correction, or else check that the later text agrees with the entry."""
    entry = entry_named(ctx, number)
    for changeset, _ in reversed(changes_to(ctx.book, entry)):
        if changeset.reason in ("correct", "change", "forget") and not undoer_of(ctx.book, changeset):
            return of_change(changeset.number, mode, page)
    if entry.status != Status.ACTIVE:
        raise UserError("nothing_to_trace")
    chapter = ctx.book.get(Chapter, entry.chapter_id) if entry.chapter_id else None
    return _trace(ChangeArguments(statement=entry.text), chapter, entry)


@mutation("impact.of_change", confirmation=Confirmation.NONE)
def of_change(ctx: ReadContext, number: int, mode: Mode = "likely", page: int = 1) -> Plan | Card:
    """Show what depended on a change, tracing it first if there is no report yet."""
    changeset = changeset_numbered(ctx.book, number)
    if undoer := undoer_of(ctx.book, changeset):
        raise UserError("already_undone", number=changeset.number, by=undoer.number)
    for task in queue.unfinished_tasks(ctx.book):
        if task.id == changeset.task_id or ChangeArguments.of(task).changeset == changeset.id:
            return _join(ctx, task)
    if mode != "again" and (report := impact_reports.report_on(ctx.book, changeset)):
        return report_card(ctx.view, ctx.settings, report, page, everything=mode == "all")
    return _trace(ChangeArguments(changeset=changeset.id), None, changeset)


def _join(ctx: ReadContext, task: Task) -> Plan | Card:
    """Say that a task is under way, and add a writer's chat to its audience. A reader has nothing to propose here."""
    card = still_going_card(ctx.view, task)

    def apply(ctx: WriteContext) -> Card:
        queue.join_audience(task, ctx.listener)
        return card

    return card if ctx.role == Role.READER else Plan(apply)


def _trace(arguments: ChangeArguments, chapter: Chapter | None, target: Entry | Changeset | None = None) -> Plan:
    def apply(ctx: WriteContext) -> Card:
        joined = start(ctx, TRACING, arguments, chapter and stored(ctx, chapter))
        return joined or ctx.say.card("", ctx.say.text("impact.started"))

    return Plan(apply, [target])


def _report(ctx: ReadContext, task_id: int) -> Step:
    report = impact_reports.report_of_task(ctx.book, task_id)
    if report is None:
        raise UserError("no_such_report")
    return report


def parse_patch(request: Request) -> Call:
    found = _ID.match(plain(request.text[:30]))
    place, rest = take_place_name(rest_after(request.text, found.end()) if found else request.text)
    if rest or (found and found[1] != "#"):
        raise Usage
    return patch(place, int(found[2]) if found else None)


@mutation("impact.patch")
def patch(ctx: ReadContext, place: PlaceName, task_id: int | None = None) -> Plan:
    """Revise the passages and plans that an impact report found, in one chapter or in all."""
    chapter = find_place(ctx, place).chapter
    # A patch has a report of its own, which must not hide what is left of the one before.
    recent = impact_reports.recent_reports(ctx.book) if task_id is None else [_report(ctx, task_id)]
    standing = [report for report in recent if not impact_reports.is_outdated(ctx.book, report)]
    for report in standing:
        dependants = [one for one in impact_reports.dependants(ctx.book, report) if chapter in (None, one.chapter)]
        patches = impact_reports.patches_for(dependants)
        if patches.edits or patches.plans:
            patches.instruction = "\n".join(change.now for change in Impact.of(report).changes if change.now)
            targets = [one.entry or one.chapter for one in dependants if one.can_be_patched]
            return Plan(partial(start, kind=PATCH, arguments=patches), targets)
    raise UserError("nothing_to_patch" if standing else "report_outdated" if recent else "no_such_report")
