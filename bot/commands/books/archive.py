"""Archiving a book, restoring it, and deleting it for good."""

from bot.actions import Plan, mutation
from bot.cards import Card
from bot.context import ReadContext, Refusal, WriteContext
from bot.parsing import plain
from core.book.chapters import last_written_number
from core.book.tables.workspaces import Role
from core.ops import purging
from core.tasks import queue
from core.text.errors import UserError


@mutation("book.archive", Role.OWNER, when_archived=True, reply="public")
def archive(ctx: ReadContext, title: str = "") -> Plan:
    """Make this book read-only, and cancel its tasks."""
    say, workspace = ctx.say, ctx.book.workspace
    _check_is_this_book(ctx, title)

    def apply(ctx: WriteContext) -> Card:
        stopped = len(queue.cancel_all(ctx.tx, ctx.book, queue.unfinished_tasks(ctx.book)))
        workspace.archived_at = workspace.archived_at or ctx.tx.now()
        return say.card(
            "",
            say.text("archive.done", book=say.title_of(workspace)),
            say.note("archive.stopped", count=stopped) if stopped else None,
            buttons=(say.button("unarchive", "/unarchive"), say.button("books", "/books")),
            tone="success",
        )

    return Plan(apply)


@mutation("book.unarchive", Role.OWNER, when_archived=True, reply="public")
def unarchive(ctx: ReadContext, title: str = "") -> Plan:
    """Make an archived book writable again."""
    say, workspace = ctx.say, ctx.book.workspace
    _check_is_this_book(ctx, title)
    if workspace.archived_at is None:
        raise UserError("not_archived", book=say.title_of(workspace))

    def apply(ctx: WriteContext) -> Card:
        workspace.archived_at = None
        told = say.text("archive.restored", book=say.title_of(workspace))
        return say.card("", told, buttons=(ctx.view.write_next_button(),), tone="success")

    return Plan(apply)


@mutation("book.purge", Role.OWNER, when_archived=True, reply="public")
def purge(ctx: ReadContext, title: str = "") -> Plan:
    """Delete an archived book. The owner must type its title, so no button, model or "yes" can do this."""
    say, workspace, incoming = ctx.say, ctx.book.workspace, ctx.incoming
    book = say.title_of(workspace)
    if workspace.archived_at is None:
        first = say.text("purge.archive_first", book=book)
        raise Refusal(say.card("", first, buttons=(say.button("archive", "/archive"),), tone="warning"))
    typed = incoming.kind == "message" and plain(incoming.text).strip().startswith("/") and title in incoming.text
    if not (typed and _names_this_book(ctx, title)):
        warning = say.text("purge.warning", book=book, chapters=last_written_number(ctx.book))
        how = say.text("purge.how", title=workspace.title or workspace.id)
        export = say.button("export_folder", "/export workspace")
        raise Refusal(
            say.card(say("purge.title"), warning, say.text("purge.beyond_reach"), how, buttons=(export,), tone="error")
        )

    def apply(ctx: WriteContext) -> Card:
        purging.purge(ctx.tx, ctx.book)
        return say.card("", say.text("purge.done", book=book), buttons=(say.button("books", "/books"),))

    return Plan(apply)


def _names_this_book(ctx: ReadContext, name: str) -> bool:
    workspace = ctx.book.workspace
    return bool(name) and plain(name).strip('《》"“” ') in (plain(workspace.title).strip('《》"“” '), workspace.id)


def _check_is_this_book(ctx: ReadContext, name: str) -> None:
    if name and not _names_this_book(ctx, name):
        raise UserError("switch_first", name=name[:60], book=ctx.say.title_of(ctx.book.workspace))
