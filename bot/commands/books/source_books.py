"""The book that another is started from, and who may take from it."""

from bot.context import ReadContext
from bot.parsing import plain
from core.book import directory
from core.book.members import readers_in, role_of
from core.book.tables.workspaces import Role, Workspace
from core.text.errors import UserError


def editable_book_named(ctx: ReadContext, words: str) -> Workspace | None:
    """Find a named book that the sender may edit. None is guessed, since a group must not learn of a private book."""
    known = [*directory.workspaces_of(ctx.tx, ctx.person), *directory.workspaces_of_chat(ctx.tx, ctx.chat)]
    named = [one for one in dict.fromkeys(known) if one.id in words or (one.title and plain(one.title) in words)]
    allowed = [one for one in named if (role_of(ctx.tx, one.id, ctx.person) or Role.READER).covers(Role.EDITOR)]
    return max(allowed, key=lambda one: (one.id in words, len(one.title), one.changed_at), default=None)


def check_may_copy(ctx: ReadContext, source: Workspace) -> None:
    if ctx.chat.is_group and readers_in(ctx.tx, source, ctx.chat):  # they would join the new book as writers
        raise UserError("copy_before_readers")
