"""Approving chapters, and asking that they be approved."""

import re

from bot.actions import Call, Plan, mutation, query
from bot.cards import Card, Item
from bot.commands.chapter_lookup import take_place, version_meant
from bot.commands.command import Request
from bot.context import ReadContext, Refusal, Usage, WriteContext
from bot.parsing import SWITCH, plain, take_page
from bot.views.versions import chapter_name, chapter_names, exact, handle, read_button
from core.agents import approval
from core.book.chapters import check_finished, current_version, number_of, versions_of
from core.book.tables.manuscript import Chapter, Version, VersionStatus
from core.book.tables.workspaces import Role
from core.memory.undo import changeset_numbered
from core.tasks import queue
from core.text.errors import UserError


def parse_approve(request: Request) -> Call:
    page, chapter = take_page(request.text)
    if change := re.fullmatch(r"c(\d{1,9})", plain(chapter).strip()):
        return approve_change(int(change[1]))
    return approve(chapter) if chapter else awaiting(page)


@mutation("approval.approve", Role.EDITOR, proposable=False, reply="public")
def approve(ctx: ReadContext, chapter_named: str) -> Plan | Call:
    """Approve a chapter's current version, unless the sender may have read an earlier one."""
    say, view, place = ctx.say, ctx.view, take_place(ctx, chapter_named)
    if place.rest:
        raise Usage
    if place.chapter is None:
        return awaiting()
    chapter, current = place.chapter, current_version(ctx.book, place.chapter)
    if current is None:
        raise UserError("not_written", chapter=chapter.number or 0)
    check_finished(chapter)
    seen = version_meant(ctx, chapter, place.version) if place.version else _last_superseded(ctx, chapter) or current
    if seen is not current and (place.version or chapter.approved_version_id != current.id):
        raise Refusal(_changed_since(ctx, chapter, seen, current))

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("approve", chapter=chapter.number or 0, version=current.number) as changes:
            changes.update(chapter, approved_version_id=current.id)
        told = say.text(
            "approval.done" if changes.changeset else "approval.already",
            name=chapter_name(view, chapter),
            version=current.number,
        )
        released = release(ctx)
        return say.card(
            "",
            told,
            say.text("approval.goes_on", chapter=released[0]) if released else None,
            buttons=(
                None if queue.unfinished_tasks(ctx.book) else view.write_next_button(),
                say.undo_button(changes.changeset),
            ),
            tone="success",
        )

    return Plan(apply, [chapter])


@mutation("approval.approve_change", Role.EDITOR, proposable=False, reply="public")
def approve_change(ctx: ReadContext, change: int) -> Plan | Call:
    """Approve one change, such as a renaming, in every chapter where nothing else awaits approval."""
    say, chapters = ctx.say, approval.awaiting_only(ctx.book, changeset_numbered(ctx.book, change))
    if not chapters:
        return awaiting()

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("approve_change", number=change) as changes:
            changes.update_many({one: {"approved_version_id": one.current_version_id} for one in chapters})
        released, others = release(ctx), ctx.book.all(approval.awaiting(ctx.book))
        return say.card(
            "",
            say.text("approval.change_done", number=change, names=chapter_names(ctx.view, chapters)),
            say.text("approval.others", names=chapter_names(ctx.view, others)) if others else None,
            say.text("approval.goes_on", chapter=released[0]) if released else None,
            buttons=(say.undo_button(changes.changeset),),
            tone="success",
        )

    return Plan(apply, chapters)


def _last_superseded(ctx: ReadContext, chapter: Chapter) -> Version | None:
    """Return the version before the current one, which a sender who names no version may have read."""
    earlier = [one for one in versions_of(ctx.book, chapter) if one.status == VersionStatus.SUPERSEDED]
    return earlier[-1] if earlier else None


def _changed_since(ctx: ReadContext, chapter: Chapter, seen: Version, current: Version) -> Card:
    say, view = ctx.say, ctx.view
    return say.card(
        "",
        say.text("approval.changed", name=chapter_name(view, chapter), seen=seen.number, version=current.number),
        buttons=(
            say.button("diff", f"/diff {exact(chapter, seen)} v{current.number}", "primary"),
            read_button(view, chapter, current),
            say.button("approve_version", f"/approve {exact(chapter, current)}", version=current.number),
        ),
        tone="warning",
    )


@query("approval.awaiting", Role.EDITOR, reply="public")
def awaiting(ctx: ReadContext, page_number: int = 1) -> Card:
    """List the chapters that await approval."""
    say, view = ctx.say, ctx.view
    page = view.page_of(approval.awaiting(ctx.book), page_number, "/approve")
    if not page.items:
        return say.card("", say.text("approval.none" if approval.is_required(ctx.book) else "approval.is_off"))
    items = [
        Item(text=chapter_name(view, one), buttons=(say.button("read_it", f"/read {one.number or handle(one)}"),))
        for one in page.items
    ]
    return say.card(say("approval.list"), *items, page.position, buttons=page.buttons)


def parse_require(request: Request) -> Call:
    if plain(request.text) not in SWITCH:
        raise Usage
    return require(SWITCH[plain(request.text)])


@mutation("approval.require", Role.OWNER, reply="public")
def require(ctx: ReadContext, required: bool) -> Plan:
    """Set whether each chapter must be approved before the next is written."""
    say = ctx.say

    def apply(ctx: WriteContext) -> Card:
        approval.require(ctx.book, required=required)
        released = release(ctx)
        goes_on = say.text("approval.goes_on", chapter=released[0]) if released else None
        return say.card("", say.text("approval.on" if required else "approval.off"), goes_on, tone="success")

    return Plan(apply)


def release(ctx: WriteContext) -> list[int]:
    """Resume the chapters that no longer wait for an approval, and return their numbers."""
    waiting = filter(approval.is_waiting, queue.unfinished_tasks(ctx.book))
    free = [task for task in waiting if approval.held_up_by(ctx.book, task) is None]
    for task in free:
        queue.resume(ctx.tx, ctx.book, task, None)
        ctx.receipts.append(task)
    return [number_of(ctx.book, task.chapter_id) for task in free]
