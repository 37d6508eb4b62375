"""Who changed what, and taking it back."""

from typing import Literal

from sqlalchemy import select

from bot.actions import Call, Confirmation, Plan, mutation, query
from bot.cards import Card, Item, Text
from bot.chat_history import lines_holding
from bot.commands.command import Request
from bot.commands.revising.impact import follow_undo
from bot.commands.revising.recast import check_nothing_is_being_written, left_over_by_undo
from bot.context import ReadContext, Refusal, Usage, WriteContext
from bot.parsing import plain, take_page, whole_number
from bot.views.entries import entry_item
from bot.views.view import View
from core.book.changesets import Changes, Versioned, changes_to, entries_changed_by, latest_changesets
from core.book.scope import Book
from core.book.tables.entries import Alias, Entry
from core.book.tables.history import Change, Changeset
from core.book.tables.manuscript import Chapter
from core.book.tables.workspaces import Role
from core.memory import undo as undoing
from core.memory.journal import Period, daily_log, settings_changed
from core.memory.ledger import find_entry, numbers_cited
from core.tasks import queue
from core.tasks.queue import workload_of
from core.tasks.tables import UNFINISHED
from core.text.errors import UserError
from core.text.strings import shorten
from core.transfer.importing import REASON as IMPORTED

_MOST_KEPT_LISTED = 8
_EDITORS_WORK = ("approve", "approve_change", "publish", "unpublish", "remove", undoing.BOOK_TITLE)
# A changeset's number, or the latest Dream.
ChangeName = int | Literal["dream"]


def _change_in(text: str) -> ChangeName:
    if plain(text) in ("dream", "整理"):
        return "dream"
    if (number := whole_number(text, prefix="c")) is None:
        raise Usage
    return number


def change_named(ctx: ReadContext, change: ChangeName) -> Changeset:
    if change != "dream":
        return undoing.changeset_numbered(ctx.book, change)
    if (dream := ctx.book.first(latest_changesets("dream"))) is None:
        raise UserError("nothing_to_undo")
    return dream


def changeset_in_words(view: View, changeset: Changeset) -> str:
    """Describe a changeset, with its entry's text, since nobody remembers what M31 is."""
    cited = numbers_cited(undoing.origin_of(view.book, changeset)[0].details.get("entry", ""))
    entry = find_entry(view.book, cited[0]) if cited else None
    reason = view.reason_of(changeset)
    if entry is None:
        return reason
    return view.say("about", about=reason, text=shorten(_text_after(view, changeset, entry), view.glance // 2))


def _text_after(view: View, changeset: Changeset, entry: Entry) -> str:
    """Return an entry's text as a changeset left it."""
    texts = (change.before.get("text") for later, change in changes_to(view.book, entry) if later.id > changeset.id)
    return str(next(filter(None, texts), entry.text))


def _brought_chapters(book: Book, changeset: Changeset) -> bool:
    """Whether a change gave a chapter its text, so that undoing it takes the chapter out."""
    of_chapters = select(Change.before).where(
        Change.changeset_id == changeset.id, Change.table_name == Chapter.__tablename__
    )
    return changeset.reason == IMPORTED or any(
        was.get("current_version_id", 0) is None for was in book.all(of_chapters)
    )


def changeset_item(view: View, changeset: Changeset) -> Item:
    say, undoer = view.say, undoing.undoer_of(view.book, changeset)
    who_and_when = f"{view.actor_of(changeset)} · {view.when(changeset.created_at)}"
    asking = "?" if not undoer and _brought_chapters(view.book, changeset) else ""
    return Item(
        text=f"C{changeset.number} {changeset_in_words(view, changeset)}",
        note=say("history.undone", note=who_and_when, number=undoer.number) if undoer else who_and_when,
        buttons=() if undoer else (say.button("undo", f"/undo C{changeset.number}{asking}"),),
    )


def parse_history(request: Request) -> Call:
    page, rest = take_page(request.text)
    if rest and plain(rest) not in ("settings", "设定"):
        return show_one(_change_in(rest), page)
    return show(bool(rest), page)


@query("history.show", reply="filtered")
def show(ctx: ReadContext, only_settings: bool = False, page_number: int = 1) -> Card:
    """List the changes to the book, or only those to its world, cast and facts."""
    say, changes = ctx.say, settings_changed() if only_settings else latest_changesets()
    page = ctx.view.page_of(changes, page_number, "/history settings" if only_settings else "/history")
    if not page.items:
        return say.card("", say.text("history.none"))
    items = [changeset_item(ctx.view, changeset) for changeset in page.items]
    hint = say.note("history.hint", number=page.items[0].number)
    return say.card(say("history.title"), *items, page.position, hint, buttons=page.buttons)


@query("history.change", reply="filtered")
def show_one(ctx: ReadContext, change: ChangeName, page_number: int = 1) -> Card:
    """Show one change, with the entries that it touched."""
    changeset = change_named(ctx, change)
    page = ctx.view.page_of(entries_changed_by(changeset), page_number, f"/history C{changeset.number}")
    items = [entry_item(ctx.view, entry) for entry in page.items]
    return ctx.say.card(
        ctx.say("history.title"), changeset_item(ctx.view, changeset), *items, page.position, buttons=page.buttons
    )


def parse_undo(request: Request) -> Call:
    named = request.text.rstrip("?？ ")
    return undo(_change_in(named) if named else None, bool(named) and named != request.text)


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
        key = "undo.confirm_chapters" if _brought_chapters(ctx.book, changeset) else "undo.confirm_change"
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


@query("history.log", reply="filtered")
def log(ctx: ReadContext, page_number: int = 1) -> Card:
    """List what was done to the book, by day."""
    say, page = ctx.say, ctx.view.page(daily_log(ctx.book), page_number, "/log")
    if not page.items:
        return say.card("", say.text("history.none"))
    return say.card(
        say("log.title"), *(period_item(ctx, period) for period in page.items), page.position, buttons=page.buttons
    )


def parse_chat_log(request: Request) -> Call:
    page, words = take_page(request.text)
    return chat_log(words, page)


@query("history.chat", reply="filtered")
def chat_log(ctx: ReadContext, words: str = "", page_number: int = 1) -> Card:
    """List what was said in this chat, or only the lines that hold all these words."""
    say, view = ctx.say, ctx.view
    # Earlier searches and their results would be found again.
    echoes = ("/", "／", say("chat_log.title"))
    lines = [line for line in lines_holding(ctx.book, ctx.chat.key, words) if not line.text.startswith(echoes)]
    page = view.page(lines, page_number, f"/chatlog {shorten(words, 100)}".strip())
    if not page.items:
        return say.card("", say.text("chat_log.none"))
    items = [
        Item(
            text=shorten(line.text, view.glance * 2),
            note=f"{view.name_of(line.person_id)} · {view.when(line.created_at)}",
        )
        for line in page.items
    ]
    return say.card(say("chat_log.title"), *items, page.position, buttons=page.buttons)


def period_item(ctx: ReadContext, period: Period) -> Item:
    say, chapters = ctx.say, period.chapters
    planned = sum(count for reason, count in period.reasons.items() if reason.startswith("plan_"))
    dreams = period.reasons["dream"]
    edits = period.reasons.total() - planned - dreams
    shown = [*map(str, chapters)] if len(chapters) <= 6 else [f"{chapters[0]}…{chapters[-1]}"]
    parts = [say("log.chapters", count=len(chapters), numbers=say.listed(shown))] if chapters else []
    parts += [
        say(f"log.{name}", count=count)
        for name, count in (("plans", planned), ("edits", edits), ("dreams", dreams))
        if count
    ]
    return Item(
        text=say("log.week" if period.days > 1 else "log.day", date=period.first.isoformat()), note=" · ".join(parts)
    )
