"""Putting a book away, taking it out again, and deleting it for good."""

from bot.cards import Card
from bot.parsing import plain
from bot.turn import Refusal, Turn
from core.errors import Problem
from core.manuscript.chapters import last_written_number
from core.tasks import board
from core.workspaces import purging


def archive(turn: Turn, arguments: str) -> Card:
    say, workspace = turn.say, turn.book.workspace
    _check_is_this_book(turn, arguments)
    stopped = len(board.unfinished_tasks(turn.book))
    board.cancel_all(turn.tx, turn.book)
    workspace.archived_at = workspace.archived_at or turn.tx.now()
    return say.card(
        "",
        say.text("archive.done", book=say.title_of(workspace)),
        say.note("archive.stopped", count=stopped) if stopped else None,
        buttons=(say.button("unarchive", "/unarchive"), say.button("books", "/books")),
        tone="success",
    )


def unarchive(turn: Turn, arguments: str) -> Card:
    say, workspace = turn.say, turn.book.workspace
    _check_is_this_book(turn, arguments)
    if workspace.archived_at is None:
        raise Problem("not_archived", book=say.title_of(workspace))
    workspace.archived_at = None
    told = say.text("archive.restored", book=say.title_of(workspace))
    return say.card("", told, buttons=(turn.view.write_next_button(),), tone="success")


def purge(turn: Turn, arguments: str) -> Card:
    """It takes the title, typed by the owner: no button, no guess of a model's and no "yes" can do this."""
    say, workspace, incoming = turn.say, turn.book.workspace, turn.incoming
    book = say.title_of(workspace)
    if workspace.archived_at is None:
        first = say.text("purge.archive_first", book=book)
        raise Refusal(say.card("", first, buttons=(say.button("archive", "/archive"),), tone="warning"))
    typed = incoming.kind == "message" and plain(incoming.text).strip().startswith("/") and arguments in incoming.text
    if not (typed and _names_this_book(turn, arguments)):
        warning = say.text("purge.warning", book=book, chapters=last_written_number(turn.book))
        how = say.text("purge.how", title=workspace.title or workspace.id)
        export = say.button("export_folder", "/export workspace")
        raise Refusal(say.card(say("purge.title"), warning, how, buttons=(export,), tone="error"))
    purging.purge(turn.tx, turn.book)
    return say.card("", say.text("purge.done", book=book), buttons=(say.button("books", "/books"),))


def _names_this_book(turn: Turn, name: str) -> bool:
    workspace = turn.book.workspace
    return bool(name) and plain(name).strip('《》"“” ') in (plain(workspace.title).strip('《》"“” '), workspace.id)


def _check_is_this_book(turn: Turn, name: str) -> None:
    if name and not _names_this_book(turn, name):
        raise Problem("switch_first", name=name[:60], book=turn.say.title_of(turn.book.workspace))
