"""A book's rows as plain data, which can be wound back through its changesets without touching the database."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import inspect, select

from core.book.changesets import TABLES
from core.book.scope import Book
from core.book.tables.entries import Status
from core.book.tables.history import Change, Changeset
from core.book.tables.manuscript import SPACING, Version
from core.db.base import BookRow, Json
from core.memory.outline import was_planned

Table = dict[int, Json]


@dataclass(frozen=True)
class Rows:
    about: Json
    # By table and then by id, in the order of their ids. A row is replaced, never changed.
    tables: dict[str, Table]


def rows_of(book: Book) -> Rows:
    """Read a book's rows. On PostgreSQL, use `Database.snapshot`, or a commit could fall between two tables."""
    workspace = book.workspace
    about = {
        "title": workspace.title,
        "language": workspace.language,
        "form": workspace.form.key,
        "time_zone": workspace.time_zone,
        "last_entry": workspace.last_entry_number,
        "tidied_to": workspace.options.get("dreamt_to_entry", 0),
        "planned": [part for part in ("world", "cast") if was_planned(book, part)],
    }
    tables: list[type[BookRow]] = [Version, *TABLES.values()]
    return Rows(about, {table.__tablename__: _table(book, table) for table in tables})


def _table(book: Book, table: type[BookRow]) -> Table:
    names = inspect(table).column_attrs.keys()
    found = book.execute(select(*(getattr(table, name) for name in names)))
    rows = (dict(zip(names, row, strict=True)) for row in found)
    return {row["id"]: row for row in sorted(rows, key=lambda row: row["id"])}


def wound_back(rows: Rows, to: Changeset, later: Sequence[Sequence[Change]]) -> Rows:
    """Return the rows as changeset `to` left them. `later` has the changes of each one since, oldest first."""
    if not later:
        return rows
    tables = {name: dict(table) for name, table in rows.tables.items()}
    for changes in reversed(later):
        for change in changes:
            if change.table_name == "chapters" and "number" in change.before:
                _renumber(tables["chapters"], change)
        for change in changes:
            table = tables[change.table_name]
            table[change.row_id] = table[change.row_id] | change.before
    _drop_later_rows(tables, to)
    entries = tables["entries"].values()
    last = max((row["number"] for row in entries if _existed(row, to)), default=0)
    return replace(
        rows, about=rows.about | {"last_entry": last, "tidied_to": min(last, rows.about["tidied_to"])}, tables=tables
    )


def _existed(entry: Json, to: Changeset) -> bool:
    return bool(entry["status"] != Status.UNDONE or entry["created_at"] <= to.created_at)


def _renumber(chapters: Table, change: Change) -> None:
    """Reverse a chapter's move as `relocate` would, since the other chapters' shifts are not recorded."""

    def shift(first: int, by: int) -> None:
        for row in list(chapters.values()):
            if row["position"] >= first * SPACING and row["id"] != change.row_id:
                number = row["number"] and row["number"] + by
                chapters[row["id"]] = row | {"position": row["position"] + by * SPACING, "number": number}

    now = chapters[change.row_id]
    if now["number"] is None:
        return
    if not now["removed"]:
        shift(now["number"] + 1, -1)
    if not change.before.get("removed", now["removed"]):
        shift(change.before["number"], +1)
    chapters[change.row_id] = now | {"position": change.before["number"] * SPACING}


def _drop_later_rows(tables: dict[str, Table], to: Changeset) -> None:
    """Drop later versions and aliases, judged by times and entries: versions and entities have no changeset."""
    entries = tables["entries"].values()
    needed = {row["current_version_id"] for row in tables["chapters"].values()}
    needed |= {row["version_id"] for row in entries if row["status"] != Status.UNDONE}
    versions = tables["versions"].items()
    tables["versions"] = {key: row for key, row in versions if key in needed or row["created_at"] <= to.created_at}

    def subjects(existed: bool) -> set[int]:
        sides = ("entity_id", "other_entity_id")
        return {row[side] for row in entries if _existed(row, to) == existed for side in sides}

    unborn = subjects(False) - subjects(True)
    tables["aliases"] = {key: row for key, row in tables["aliases"].items() if row["entity_id"] not in unborn}
