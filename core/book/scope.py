"""Workspace-scoped access to the database."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from typing import Any, TypeVar

from sqlalchemy import Delete, Result, Select, Update, insert, select
from sqlalchemy.orm import with_loader_criteria

from core.book.reader_wording import worded_for_readers
from core.book.tables.audience import Audience, ForAudience
from core.book.tables.entries import Entry
from core.book.tables.workspaces import Workspace
from core.book.visibility import for_readers
from core.db.base import BookRow, Json
from core.db.database import Transaction
from core.db.list_parameter import among
from core.text.errors import UserError

T = TypeVar("T")
R = TypeVar("R", bound=BookRow)
AnyStatement = Select[*tuple[Any, ...]] | Update | Delete


class Book:
    """One workspace's data. Each statement run through it is limited to that workspace, joins and subqueries too."""

    def __init__(self, tx: Transaction, workspace_id: str, *, locked: bool = True) -> None:
        """Open a workspace. Pass `locked=False` to read a second book: two locks could deadlock."""
        if tx.writing and locked:
            # Writers to one book take turns on PostgreSQL, as all writers do on SQLite.
            workspace = tx.get(Workspace, workspace_id, with_for_update={"key_share": True}, populate_existing=True)
        else:
            workspace = tx.get(Workspace, workspace_id)
        if workspace is None:
            raise UserError("no_such_book", name=workspace_id)
        self._tx = tx
        self.workspace: Workspace = workspace
        self.id = workspace_id
        self.dialect = tx.dialect
        self.now = tx.now
        self.announce = tx.announce
        self.flush = tx.flush
        self.audience = Audience.FULL
        # One copy for each state of an entry, since rows are compared by identity.
        self._reworded: dict[tuple[int, int], Entry] = {}

    def visible_to(self, audience: Audience) -> "Book":
        """Return this book as that audience sees it: every query leaves out the rows that are hidden from it."""
        book = copy(self)
        book.audience = audience
        return book

    @property
    def language(self) -> str:
        return self.workspace.language

    @property
    def locale(self) -> str:
        """Its language and form, by which prompts and wording are looked up."""
        return self.workspace.form.locale(self.language)

    def execute(self, statement: AnyStatement, /, **values: object) -> Result[*tuple[Any, ...]]:
        """Run a statement within this workspace. `values` are for its `bindparam`s."""
        return self._scoped(statement, values)

    def all(self, query: Select[T], /, **values: object) -> list[T]:
        return list(self._scoped(query, values).scalars())

    def first(self, query: Select[T], /, **values: object) -> T | None:
        return self._scoped(query.limit(1), values).scalar()

    def get(self, table: type[R], row_id: int) -> R:
        """Return a row that another row of this book refers to. `Session.get` could skip the query and its filter."""
        row: R | None = self._scoped(select(table).filter_by(id=row_id), {}, by_id=True).scalar()
        if row is None:
            raise LookupError(f"{table.__name__} {row_id} is not in this workspace")
        return row

    def get_many(self, table: type[R], row_ids: Collection[int]) -> list[R]:
        """Return those of these rows that are in this book, in no particular order."""
        if not row_ids:
            return []
        query = select(table).where(among(table.__table__.c.id, "ids"))
        return list(self._scoped(query, {"ids": list(row_ids)}, by_id=True).scalars())

    def _scoped(
        self, statement: AnyStatement, values: Mapping[str, object], *, by_id: bool = False
    ) -> Result[*tuple[Any, ...]]:
        """Filter a statement by workspace and audience, and run it. Every read, update and delete passes here."""
        workspace_id = self.id
        is_for_readers = False
        if self.audience == Audience.READER and isinstance(statement, Select):
            statement, is_for_readers = for_readers(statement), True
        # No index serves `+ ""`. Given one that does, SQLite walks the whole workspace instead of looking up the ids.
        in_workspace = (
            (lambda row: row.workspace_id + "" == workspace_id)
            if by_id
            else (lambda row: row.workspace_id == workspace_id)
        )
        result = self._tx.execute(
            statement.options(with_loader_criteria(BookRow, in_workspace, include_aliases=True)), values
        )
        if not is_for_readers:
            return result
        frozen = result.freeze()
        rows: list[Any] = [tuple(map(self._as_readers_see, row)) for row in frozen()]
        return frozen.with_new_rows(rows)()

    def _as_readers_see(self, value: object) -> object:
        if not isinstance(value, Entry):
            return value
        if (key := (value.id, value.revision)) not in self._reworded:
            self._reworded[key] = worded_for_readers(value)
        return self._reworded[key]

    def add(self, row: R) -> R:
        """Insert a row now, so that it has its id."""
        self.add_all([row])
        self.flush()
        return row

    def add_all(self, rows: Sequence[BookRow]) -> None:
        """Add rows to the session. They are inserted, and get their ids, at the next flush or query."""
        for row in rows:
            row.workspace_id = self.id
            if isinstance(row, ForAudience):
                row.audience = self.audience
        self._tx.add_all(rows)

    def add_many(self, table: type[BookRow], rows: Sequence[Json]) -> None:
        if rows:
            # To the table itself: the mapper's own bulk insert takes twice as long.
            self._tx.execute(
                insert(table.metadata.tables[table.__tablename__]), [{**row, "workspace_id": self.id} for row in rows]
            )
