"""Who changed what."""

from typing import Literal

from sqlalchemy import select

from bot.actions import Call, query
from bot.cards import Card, Item
from bot.commands.command import Request
from bot.context import ReadContext, Usage
from bot.parsing import plain, take_page, whole_number
from bot.views.entries import entry_item
from bot.views.view import View
from core.book.history import changes_to, entries_changed_by, latest_changesets
from core.book.scope import Book
from core.book.tables.entries import Entry
from core.book.tables.history import Change, Changeset
from core.book.tables.manuscript import Chapter
from core.memory import undo as undoing
from core.memory.journal import settings_changed
from core.memory.ledger import entry_cited
from core.text.errors import UserError
from core.text.strings import shorten
from core.transfer.importing import REASON as IMPORTED

# A changeset's number, or the latest Dream.
ChangeName = int | Literal["dream"]


def change_in(text: str) -> ChangeName:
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
    entry = entry_cited(view.book, undoing.origin_of(view.book, changeset)[0].details.get("entry", ""))
    reason = view.reason_of(changeset)
    if entry is None:
        return reason
    return view.say("about", about=reason, text=shorten(_text_after(view, changeset, entry), view.glance // 2))


def _text_after(view: View, changeset: Changeset, entry: Entry) -> str:
    """Return an entry's text as a changeset left it."""
    texts = (change.before.get("text") for later, change in changes_to(view.book, entry) if later.id > changeset.id)
    return str(next(filter(None, texts), entry.text))


def brought_chapters(book: Book, changeset: Changeset) -> bool:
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
    asking = "?" if not undoer and brought_chapters(view.book, changeset) else ""
    return Item(
        text=f"C{changeset.number} {changeset_in_words(view, changeset)}",
        note=say("history.undone", note=who_and_when, number=undoer.number) if undoer else who_and_when,
        buttons=() if undoer else (say.button("undo", f"/undo C{changeset.number}{asking}"),),
    )


def parse_history(request: Request) -> Call:
    page, rest = take_page(request.text)
    if rest and plain(rest) not in ("settings", "设定"):
        return show_one(change_in(rest), page)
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
