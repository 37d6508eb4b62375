"""A chapter's prompts and checks all read the book as it stood before that chapter. A task reads each part once.

Nothing may depend on a memo: a restarted task has none, and must build the same prompt to find its paid answer.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from core.manuscript.tables import Chapter
from core.workspaces.book import Book

P = ParamSpec("P")
K = TypeVar("K")
T = TypeVar("T")


class Memo:
    def __init__(self) -> None:
        self._kept: dict[Hashable, dict[Any, Any]] = {}
        self._about: Hashable = None
        self._revision = 0

    def lend_to(self, book: Book, chapter_id: int) -> None:
        """It is emptied first if the book has changed."""
        about = (chapter_id, book.language)
        if (about, book.workspace.revision) != (self._about, self._revision):
            self._kept, self._about, self._revision = {}, about, book.workspace.revision
        book.memo = self._kept

    def overlook(self, revision: int) -> None:
        """A committed change to the chapter itself, if it is the only change since."""
        if revision == self._revision + 1:
            self._revision = revision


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
    """Callers share its result, so they must not change it. A chapter stands for its id and its place."""

    @wraps(read)
    def once(book: Book, /, *args: P.args, **options: P.kwargs) -> T:
        results: dict[Hashable, T] = kept(book, read)
        key = (*((arg.id, arg.position) if isinstance(arg, Chapter) else arg for arg in args), *options.items())
        if key not in results:
            results[key] = read(book, *args, **options)
        return results[key]

    return once
