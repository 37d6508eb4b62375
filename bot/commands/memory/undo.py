"""Taking a change back, and saying what that did."""

from bot.actions import Call, Confirmation, Plan, mutation
from bot.cards import Card, Item, Text
from bot.commands.command import Request
from bot.commands.memory.history import ChangeName, brought_chapters, change_in, change_named, changeset_in_words
from bot.commands.revising.impact import follow_undo
from bot.commands.revising.recast import check_nothing_is_being_written, left_over_by_undo
from bot.context import ReadContext, Refusal, WriteContext
from bot.views.entries import entry_item
from bot.views.view import View
from core.book.changesets import Changes, Versioned
from core.book.tables.entries import Alias, Entry
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Chapter
from core.book.tables.workspaces import Role
from core.memory import undo as undoing
from core.tasks import queue
from core.tasks.queue import workload_of
from core.tasks.tables import UNFINISHED
from core.text.errors import UserError
from core.transfer.importing import REASON as IMPORTED

_MOST_KEPT_LISTED = 8


_EDITORS_WORK = ("approve", "approve_change", "publish", "unpublish", "remove", undoing.BOOK_TITLE)


def parse_undo(request: Request) -> Call:
    named = request.text.rstrip("?？ ")
    return undo(change_in(named) if named else None, bool(named) and named != request.text)


@mutation("history.undo", higher_role=Role.EDITOR, confirmation=Confirmation.CHOICE)
def undo(ctx: ReadContext, change: ChangeName | None = None, asks_first: bool = False) -> Plan:
    """Take a change back: the one named, or the sender's latest."""
    say, asker = ctx.say, ctx.proposer_id or ctx.person.id
    changeset = undoing.last_change_by(ctx.book, asker) if change is None else change_named(ctx, change)
    if changeset is None:
        raise UserError("nothing_to_undo")
    origin = undoing.origin_of(ctx.book, changeset)[0]
    if asks_first or (origin.reason == "write" and change is None):
        what = changeset_in_words(ctx.view, changeset)
        key = "undo.confirm_chapters" if brought_chapters(ctx.book, changeset) else "undo.confirm_change"
        question = say.text(key, change=what) if asks_first else say.text("undo.confirm", **origin.details)
        confirm = say.button("undo", f"/undo C{changeset.number}", "danger")
        raise Refusal(say.card("", question, buttons=(confirm,), tone="warning", asks=True))
    undoing.check_not_undone(ctx.book, changeset)
    # What only an editor can do, or somebody else's whole manuscript.
    for_editors = origin.reason in _EDITORS_WORK or (origin.reason == IMPORTED and origin.person_id != ctx.person.id)
    role = Role.EDITOR if for_editors else None
    return Plan(lambda ctx: _undo(ctx, changeset, is_named=change is not None), [changeset], role)


def _undo(ctx: WriteContext, changeset: Changeset, *, is_named: bool) -> Card:
    if undoing.origin_of(ctx.book, changeset)[0].reason == undoing.RENAMING:
        check_nothing_is_being_written(ctx)
    cancelled = _cancel_its_task(ctx, changeset)
    with ctx.changing_in_batches("undo", number=changeset.number) as changes:
        changes.state |= {"is_named": is_named, "cancelled": cancelled}
        undoing.take_back(changes, changeset, workload_of(ctx.book))
    return ctx.when_done(changes, None if changes.queued else undo_card(ctx, changes))


def _cancel_its_task(ctx: WriteContext, changeset: Changeset) -> int:
    """Cancel the task that would go on to read and announce an undone chapter. Count it and those behind it."""
    task = queue.find_task(ctx.book, changeset.task_id) if changeset.task_id and changeset.reason == "write" else None
    return 1 + len(queue.cancel(ctx.tx, ctx.book, task)) if task and task.status in UNFINISHED else 0


def undo_card(ctx: WriteContext, result: Changes) -> Card:
    """Follow a finished undo up, and report it."""
    say, view, state = ctx.say, ctx.view, result.state
    changeset = ctx.book.get(Changeset, state["undoes"])
    origin = undoing.origin_of(ctx.book, changeset)[0]
    follow_undo(ctx, changeset, result.changeset)
    is_answered = result.changeset or state["is_named"]
    earlier = None if is_answered else undoing.last_change_by(ctx.book, ctx.person.id, changeset)
    first_kept = undoing.rows_named(ctx.book, {table: ids[:_MOST_KEPT_LISTED] for table, ids in state["kept"].items()})
    kept = [_kept_line(view, row) for row in first_kept[:_MOST_KEPT_LISTED]]
    reverted = ctx.book.get_many(Chapter, state["reverted"].get(Chapter.__tablename__, ()))
    chapter = min(filter(_is_emptied, reverted), key=lambda chapter: chapter.position, default=None)
    renamed, takes_back = origin.reason == undoing.RENAMING, not undoing.origin_of(ctx.book, changeset)[1]
    left_over, rename_back = (
        left_over_by_undo(ctx, origin, takes_back=takes_back) if renamed and result.changeset else (None, None)
    )
    cancelled = state.get("cancelled", 0)
    return say.card(
        say("undo.done" if result.changeset else "undo.nothing", number=changeset.number),
        Text(text=changeset_in_words(view, result.changeset or changeset)),
        say.note("undo.text_kept", chapter=chapter.number) if chapter and chapter.number else None,
        say.text("undo.task_cancelled") if cancelled else None,
        say.text("undo.followers_cancelled", count=cancelled - 1) if cancelled > 1 else None,
        say.text("undo.kept", count=sum(map(len, state["kept"].values()))) if kept else None,
        *kept,
        left_over,
        buttons=(
            rename_back,
            say.button("redo", f"/undo C{result.changeset.number}") if result.changeset else None,
            say.button("undo_earlier", f"/undo C{earlier.number}", number=earlier.number) if earlier else None,
        ),
        tone="success" if result.changeset else "warning",
    )


def _is_emptied(chapter: Chapter) -> bool:
    return not chapter.current_version_id and not chapter.removed


def _kept_line(view: View, row: Versioned) -> Item:
    if isinstance(row, Entry):
        return entry_item(view, row)
    if isinstance(row, Chapter):
        return Item(text=view.say("chapter", chapter=row.number))
    return Item(text=view.say("undo.alias", name=row.name) if isinstance(row, Alias) else row.name)
