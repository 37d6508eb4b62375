"""Marking a book while one change to it takes several transactions, so that nobody sees or builds on half of it.

The mark is among the workspace's options. It holds what `core.book.changesets` needs to go on, or an import's task.
"""

import math

from sqlalchemy import select

from core.book.scope import Book
from core.book.tables.audience import Audience
from core.book.tables.history import Changeset
from core.db.base import Json
from core.text.errors import UserError

_OPTION = "long_change"
# The numbers of the imports' changesets that lack their last transaction.
_UNFINISHED = "unfinished_imports"
# Between two transactions. Writers in other processes poll for SQLite's lock ten times a second.
PAUSE_SECONDS = 0.1


def long_change_of(book: Book) -> Json | None:
    """Return the mark, unless it has expired, as that of an import whose process was killed does."""
    mark: Json | None = book.workspace.options.get(_OPTION)
    return mark if mark and mark.get("until", math.inf) >= book.now() else None


def mark_long_change(book: Book, **values: object) -> None:
    book.workspace.options = book.workspace.options | {_OPTION: (long_change_of(book) or {}) | values}


def end_long_change(book: Book) -> None:
    book.workspace.options = {name: value for name, value in book.workspace.options.items() if name != _OPTION}


def note_import(book: Book, changeset: Changeset | None, *, is_finished: bool) -> None:
    options = dict(book.workspace.options)
    begun = {*options.pop(_UNFINISHED, ()), *([changeset.number] if changeset else [])}
    book.workspace.options = options if is_finished else options | {_UNFINISHED: sorted(begun)}


def fully_imported(book: Book) -> Book:
    """Return the book, or refuse if an import broke off and has been neither finished nor undone."""
    everything = book.visible_to(Audience.FULL)
    for number in book.workspace.options.get(_UNFINISHED, ()):
        own = everything.first(select(Changeset.id).where(Changeset.number == number))
        if not everything.first(select(Changeset.id).where(Changeset.undoes_id == own)):
            raise UserError("half_imported", number=number)
    return book


def whole(book: Book) -> Book:
    """Return the book, or refuse if it is in the middle of a long change. For readers that cannot wait."""
    if long_change_of(book):
        raise UserError("long_change")
    return book
