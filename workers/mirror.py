"""Mirroring each book's folder into a git repository, a commit per changeset. It only ever reads the database."""

import fcntl
import logging
import shutil
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import func, select

from bot.views.view import View
from config.files import BadSetting
from core.book.long_changes import long_change_of
from core.book.scope import Book
from core.book.tables.history import Change, Changeset
from core.book.tables.workspaces import Workspace
from core.db.database import Database
from core.ops.tables import PurgedBook
from core.tasks.tables import Task, TaskStatus
from core.transfer.folder.describing import folder_of
from core.transfer.folder.repository import GitFailed, Repository
from core.transfer.folder.restoring import IMPORTING
from core.transfer.folder.rows import rows_of, wound_back
from core.transfer.folder.writing import files_of

log = logging.getLogger(__name__)

POLL_SECONDS = 3.0
# Further behind than this, the older changesets share the first commit.
MOST_COMMITS = 200
_RETRY_SECONDS = 60
_GRACE_SECONDS = 2


class Mirror:
    def __init__(self, database: Database, root: Path) -> None:
        self._database, self._root = database, root
        self.closing = threading.Event()
        # How each book stood when it was last mirrored, and when to try again one that failed.
        self._mirrored: dict[str, tuple[object, ...]] = {}
        self._not_before: dict[str, float] = {}

    def watch(self) -> None:
        while not self.closing.is_set():
            with self._warning_of("*"):
                self.sync()
            self.closing.wait(POLL_SECONDS if "*" not in self._not_before else _RETRY_SECONDS)

    def sync(self) -> None:
        # A task or an import may add to its changeset, which then has more changes under the same number.
        latest = (Changeset.workspace_id == Workspace.id, Changeset.number == Workspace.last_changeset_number)
        size = select(func.count(Change.id)).join(Changeset, Changeset.id == Change.changeset_id).where(*latest)
        size = size.where(Change.workspace_id == Workspace.id)
        query = select(Workspace.id, Workspace.last_changeset_number, Workspace.title, size.scalar_subquery())
        with self._database.read() as tx:
            books = {row[0]: tuple(row) for row in tx.execute(query.where(Workspace.last_changeset_number > 0))}
            purged = list(tx.scalars(select(PurgedBook.id)))
        for workspace_id in purged:
            if (self._root / workspace_id).exists():
                with self._warning_of(workspace_id), self._alone() as alone:
                    if alone:
                        shutil.rmtree(self._root / workspace_id)
        for workspace_id, state in books.items():
            due = self._not_before.get(workspace_id, 0) <= self._database.now()
            if due and state != self._mirrored.get(workspace_id) and not self.closing.is_set():
                with self._warning_of(workspace_id), self._alone() as alone:
                    if alone and self._catch_up(workspace_id):
                        self._mirrored[workspace_id] = state

    @contextmanager
    def _warning_of(self, workspace_id: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if workspace_id not in self._not_before:
                cause = error if isinstance(error, GitFailed | OSError) else type(error).__name__
                log.warning("The git mirror of %s is behind, and will try again (%s)", workspace_id, cause)
            self._not_before[workspace_id] = self._database.now() + _RETRY_SECONDS
        else:
            self._not_before.pop(workspace_id, None)

    @contextmanager
    def _alone(self) -> Iterator[bool]:
        """Try to lock the folder, since two servers on one machine may be given the same folder."""
        self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (self._root / ".lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                yield False
            else:
                yield True

    def _catch_up(self, workspace_id: str) -> bool:
        """Commit a book's new changesets. Return False if one has still to be committed."""
        repository = Repository(self._root / workspace_id)
        done = repository.last_changeset()
        with self._database.snapshot() as tx:
            book = Book(tx, workspace_id)
            view, last = (
                View.of(tx, book, book.language),
                book.workspace.last_changeset_number,
            )
            # With nothing new, the last is looked at again: it may have grown, or the title changed.
            first = min(max(done + 1, last - MOST_COMMITS + 1), last)
            pending = book.all(select(Changeset).where(Changeset.number >= first).order_by(Changeset.number))
            ready = pending[: _finished(book, pending)]
            if not ready:
                return False
            lines = {one.id: [f"C{one.number} {view.reason_of(one)}", view.actor_of(one)] for one in ready}
            changes: dict[int, list[Change]] = defaultdict(list)
            later = select(Change).where(Change.changeset_id.in_([one.id for one in pending[1:]]))
            for change in book.all(later.order_by(Change.id)):
                changes[change.changeset_id].append(change)
            rows = rows_of(book)
        if repository.keep_strays(view.say("mirror.strays")):
            log.warning("Edits made in the git mirror of %s were committed, but do not reach the book", workspace_id)
        for at, changeset in enumerate(ready):
            if self.closing.is_set():
                return False
            files = files_of(folder_of(wound_back(rows, changeset, [changes[one.id] for one in pending[at + 1 :]])))
            if changeset.number == done:
                repository.commit(files, [view.say("mirror.since", number=done)], done, None, even_if_empty=False)
            else:
                repository.commit(
                    files, lines[changeset.id], changeset.number, changeset.created_at, even_if_empty=True
                )
        return len(ready) == len(pending)


def _finished(book: Book, changesets: list[Changeset]) -> int:
    """Count the changesets before the first that a task or an import may yet add to."""
    if long_change_of(book) or (IMPORTING in book.workspace.options and changesets[-1].number == 1):
        return 0
    at_work = set(book.all(select(Task.id).where(Task.status.in_((TaskStatus.PENDING, TaskStatus.RUNNING)))))
    return next((at for at, one in enumerate(changesets) if one.task_id in at_work), len(changesets))


@contextmanager
def mirroring(database: Database, root: Path | None) -> Iterator[None]:
    if root is None:
        yield
        return
    if not shutil.which("git"):
        raise BadSetting(
            "INKROOM_GIT_MIRROR: it needs the `git` program, which was not found. Install git, or unset this."
        )
    mirror = Mirror(database, root)
    thread = threading.Thread(target=mirror.watch, name="mirror", daemon=True)
    thread.start()
    try:
        yield
    finally:
        mirror.closing.set()
        thread.join(_GRACE_SECONDS)
