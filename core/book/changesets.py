"""The one way to change a book. Each field's old value is kept, so every change has a history and an undo.

Work that grows with the book is queued as passes over lists of ids. What one transaction has no room for is stored
with the book, and `resume` goes on with it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from sqlalchemy import bindparam, or_, select

from core.book.derived import index_again, refresh
from core.book.forms import follow_template
from core.book.long_changes import mark_long_change
from core.book.scope import Book
from core.book.stock import set_stock_kept
from core.book.tables.entries import Alias, Entity, Entry, Subkind
from core.book.tables.history import Change, Changeset
from core.book.tables.manuscript import Chapter
from core.book.used_numbers import used_numbers
from core.db.base import Json
from core.db.list_parameter import among

Versioned = Chapter | Entity | Alias | Entry
V = TypeVar("V", bound=Versioned)
TABLES: dict[str, type[Versioned]] = {table.__tablename__: table for table in (Chapter, Entity, Alias, Entry)}
# `+ 0` keeps SQLite from walking the whole changeset by its index.
_CHANGES = select(Change).where(
    Change.changeset_id + 0 == bindparam("changeset"),
    Change.table_name == bindparam("table"),
    among(Change.row_id, "ids"),
)
# One transaction's worth, in rows: a few tenths of a second. A chapter's text, which is indexed, counts as many.
BATCH_ROWS, ROWS_IN_A_TEXT = 300, 100

Work = Callable[["Changes", list[int]], None]


@dataclass(frozen=True)
class Pass:
    """Work on a list of ids that can stop after any of them. Its name is stored."""

    name: str
    work: Work
    # What one id costs. With 0, all are done together.
    rows: int


_PASSES: dict[str, Pass] = {}


def batched(name: str, rows: int = 1) -> Callable[[Work], Pass]:
    """Declare a pass. It must raise no `UserError`, since the batches before it may have committed."""
    return lambda work: _PASSES.setdefault(name, Pass(name, work, rows))


@dataclass(frozen=True)
class Actor:
    person_id: int | None = None
    task_id: int | None = None
    proposer_id: int | None = None
    # The task's model is the rehearsal model, so what it adds is stock.
    rehearsal: bool = False


class Changes:
    """A changeset being written. It gets its row and its number with the first real change."""

    def __init__(self, book: Book, actor: Actor, reason: str, details: Json, changeset: Changeset | None) -> None:
        self.book = book
        self.actor = actor
        self.reason = reason
        self.details = details
        self.changeset = changeset
        # Passes still to run, each a name and ids, and what they keep between batches.
        self.queued: list[tuple[str, list[int]]] = []
        self.state: Json = {}
        # The rows that this transaction's passes may still take, if there is a limit.
        self.room: int | None = None
        self._changes: dict[tuple[str, int], Change | None] = {}
        self._has_unloaded = changeset is not None
        self._unsettled: dict[Versioned, Json] = {}
        self._is_in_a_pass = False

    def load(self, rows: Iterable[Versioned]) -> None:
        """Fetch what this changeset has recorded of these rows. A long one has too much to fetch it all."""
        keys = {(row.__tablename__, row.id) for row in rows}
        unknown = {key for key in keys if key not in self._changes}
        self._changes |= dict.fromkeys(unknown)
        for table in {table for table, _ in unknown} if self._has_unloaded else ():
            ids = [row_id for name, row_id in unknown if name == table]
            for change in self.book.all(_CHANGES, changeset=self._begun().id, table=table, ids=ids):
                self._changes[table, change.row_id] = change

    def create(self, row: V, *, absent: Json, guarded: tuple[str, ...]) -> V:
        """Insert a row. Undo sets the `absent` values, unless one of the `guarded` fields has changed since."""
        self.book.add(row)
        after = {name: getattr(row, name) for name in (*absent, *guarded)}
        self._note((row, after | absent, after))
        return row

    def create_many(self, rows: Sequence[Versioned], *, absent: Json, guarded: tuple[str, ...]) -> None:
        """The same as `create` for each, in a few statements."""
        self.book.add_all(rows)
        self.book.flush()
        recorded = []
        for row in rows:
            after = {name: getattr(row, name) for name in (*absent, *guarded)}
            self._unsettled[row] = before = after | absent
            place = {"changeset_id": self._begun().id, "table_name": row.__tablename__, "row_id": row.id}
            recorded.append(place | {"before": before, "after": after})
            self._has_unloaded = True
        self.book.add_many(Change, recorded)

    def update(self, row: Versioned, **values: Any) -> None:
        self.update_many({row: values})

    def update_many(self, values_by_row: Mapping[Versioned, Json]) -> None:
        """The same as `update` for each, in one flush."""
        noted = []
        for row, values in values_by_row.items():
            if before := {name: getattr(row, name) for name, value in values.items() if getattr(row, name) != value}:
                for name in before:
                    setattr(row, name, values[name])
                row.revision += 1
                noted.append((row, before, {name: values[name] for name in before}))
        self._note(*noted)

    def keep(self, row: Versioned, **earlier: Any) -> None:
        """Record earlier values of fields that also change outside any changeset, as a chapter's place does."""
        self._note((row, earlier, {name: getattr(row, name) for name in earlier}))

    def retitle(self, title: str) -> None:
        """Change the book's title, which is no row's field: the changeset's details must hold the old and the new."""
        if title != self.book.workspace.title:
            self._begun()
            self.book.workspace.title = title

    def has_changed(self, row: Versioned) -> bool:
        self.load([row])
        return self._changes[row.__tablename__, row.id] is not None

    def queue(self, one: Pass, ids: Iterable[int]) -> None:
        """Have a pass run after those already queued, from the next `settle` on."""
        if listed := list(ids):
            self.queued.append((one.name, listed))

    def settle(self) -> None:
        """Bring story time and search up to date, and run the queued passes as far as there is room."""
        self._refresh()
        if self._is_in_a_pass:
            return
        self._is_in_a_pass = True
        while self.queued and (self.room is None or self.room > 0):
            name, ids = self.queued.pop(0)
            one, count = _PASSES[name], len(ids)
            if self.room is not None and one.rows:
                count = min(count, max(1, self.room // one.rows))
                self.room -= count * one.rows
            if ids[count:]:
                self.queued.insert(0, (name, ids[count:]))
            one.work(self, ids[:count])
            if not self.queued:
                self._refresh()
        self._refresh()
        self._is_in_a_pass = False

    def _refresh(self) -> None:
        renamed = [row.id for row, before in self._unsettled.items() if isinstance(row, Entity) and "name" in before]
        if renamed:  # entries are indexed under their subjects' names
            about = select(Entry.id).where(or_(Entry.entity_id.in_(renamed), Entry.other_entity_id.in_(renamed)))
            self.queue(_reindex, self.book.all(about))
        if self._unsettled:
            refresh(self.book, self._unsettled)
        if any(isinstance(row, Entry) and row.subkind == Subkind.TEMPLATE for row in self._unsettled):
            follow_template(self.book)
        self._unsettled = {}

    def _begun(self) -> Changeset:
        workspace = self.book.workspace
        if self.changeset is None:
            workspace.last_changeset_number = max(workspace.last_changeset_number, used_numbers(self.book).change) + 1
            self.changeset = self.book.add(
                Changeset(
                    number=workspace.last_changeset_number,
                    person_id=self.actor.person_id,
                    proposer_id=self.actor.proposer_id,
                    task_id=self.actor.task_id,
                    reason=self.reason,
                    details=self.details,
                    undoes_id=self.state.get("undoes"),
                    created_at=self.book.now(),
                )
            )
            workspace.changed_at = self.book.now()
        if self.actor.rehearsal:  # what was agreed to was the stock text of that time
            set_stock_kept(self.book, False)
        return self.changeset

    def _note(self, *noted: tuple[Versioned, Json, Json]) -> None:
        """Record changes, each a row with its values before and after."""
        new = []
        self.load(row for row, _, _ in noted)
        for row, before, after in noted:
            changeset = self._begun()
            self._unsettled[row] = before | self._unsettled.get(row, {})
            key = (row.__tablename__, row.id)
            if change := self._changes.get(key):
                change.before, change.after = before | change.before, change.after | after
            else:
                change = Change(changeset_id=changeset.id, table_name=key[0], row_id=row.id, before=before, after=after)
                self._changes[key] = change
                new.append(change)
        self.book.add_all(new)


@batched("reindex")
def _reindex(changes: Changes, ids: list[int]) -> None:
    index_again(changes.book, changes.book.get_many(Entry, ids))


@contextmanager
def changing_in_batches(book: Book, actor: Actor, reason: str, **details: str | int) -> Iterator[Changes]:
    """Begin a changeset that may not fit in this transaction. While any of it is `queued`, the caller must `resume`."""
    changes = Changes(book, actor, reason, details, None)
    changes.room = BATCH_ROWS
    yield changes
    changes.settle()
    if changes.queued:
        _store(changes)


def resume(book: Book, mark: Json) -> Changes:
    """Run one more transaction's worth of a long change."""
    changeset = book.get(Changeset, mark["changeset"]) if mark["changeset"] else None
    changes = Changes(book, Actor(**mark["actor"]), mark["reason"], mark["details"], changeset)
    changes.queued, changes.state, changes.room = list(mark["queued"]), deepcopy(mark["state"]), BATCH_ROWS
    changes.settle()
    _store(changes)
    return changes


def _store(changes: Changes) -> None:
    mark_long_change(
        changes.book,
        actor=asdict(changes.actor),
        reason=changes.reason,
        details=changes.details,
        changeset=changes.changeset and changes.changeset.id,
        queued=changes.queued,
        state=changes.state,
    )


@contextmanager
def changing(
    book: Book, actor: Actor, reason: str, *, continues: Changeset | None = None, **details: str | int
) -> Iterator[Changes]:
    """`continues` adds to an earlier changeset of the same task, so that one undo takes back all that it did."""
    changes = Changes(book, actor, reason, details, continues)
    yield changes
    changes.settle()
