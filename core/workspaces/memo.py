"""A chapter's prompts and checks all read the book as it stood before that chapter. A task reads each part once.

Nothing may depend on a memo: a restarted task has none, and must build the same prompt to find its paid answer.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from core.workspaces.book import Book

P = ParamSpec("P")
K = TypeVar("K")
T = TypeVar("T")


class Memo:
    def __init__(self) -> None:
        self._kept: dict[Hashable, dict[Any, Any]] = {}
        self._state: Hashable = None
        self._last_changeset = 0

    def lend_to(self, book: Book, chapter_id: int) -> None:
        """It is emptied first if the book has changed. Adding to an older changeset counts as untidied changes."""
        workspace = book.workspace
        state = (chapter_id, workspace.language, workspace.untidied_changes)
        if (state, workspace.last_changeset_number) != (self._state, self._last_changeset):
            self._kept, self._state, self._last_changeset = {}, state, workspace.last_changeset_number
        book.memo = self._kept

    def overlook(self, changeset_number: int) -> None:
        """One that changed nothing before the chapter."""
        if changeset_number == self._last_changeset + 1:
            self._last_changeset = changeset_number


def kept(book: Book, topic: Hashable) -> dict[Any, Any]:
    """What has been read of this topic, to add to. A book that was lent no memo keeps nothing."""
    return {} if book.memo is None else book.memo.setdefault(topic, {})


def read_once(book: Book, topic: Hashable, keys: Iterable[K], read: Callable[[list[K]], Mapping[K, T]]) -> dict[K, T]:
    """`read` is given only the keys that it has not been asked for. The result may hold other keys too."""
    known: dict[K, T] = kept(book, topic)
    if unread := [key for key in keys if key not in known]:
        known.update(read(unread))
    return known


def memoised(read: Callable[Concatenate[Book, P], T]) -> Callable[Concatenate[Book, P], T]:
    """Callers share its result, so they must not change it. A row stands for its id."""

    @wraps(read)
    def once(book: Book, /, *args: P.args, **options: P.kwargs) -> T:
        results: dict[Hashable, T] = kept(book, read)
        key = (*(getattr(arg, "id", arg) for arg in args), *options.items())
        if key not in results:
            results[key] = read(book, *args, **options)
        return results[key]

    return once
