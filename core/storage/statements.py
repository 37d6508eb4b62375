"""Statements that are built once, and on SQLite go straight to its driver.

SQLite answers most of a chapter's 600 statements in a tenth of the time that SQLAlchemy spends on its way there and
back. SQLAlchemy still writes the SQL and converts the values; only its bookkeeping for each execution is left out.
"""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from sqlalchemy import Dialect, Executable, Result, Select
from sqlalchemy.engine.result import IteratorResult, SimpleResultMetaData
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session
from sqlalchemy.orm.attributes import instance_state, set_committed_value
from sqlalchemy.sql.base import ExecutableOption
from sqlalchemy.sql.compiler import SQLCompiler

from core.storage.base import Row

Convert = Callable[[Any], Any]


class Statement:
    """With `bindparam` for what varies. It yields plain columns or one table's rows; an INSERT names every value."""

    def __init__(self, built: Executable, *options: ExecutableOption) -> None:
        self._bare, self._options = built, options
        self.built = built.options(*options) if options else built
        self._shortcuts: dict[tuple[str, ...], Shortcut | None] = {}

    @cached_property
    def loads_objects(self) -> bool:
        return bool(self._tables)

    @cached_property
    def _tables(self) -> list[type[Row]]:
        columns = self.built.column_descriptions if isinstance(self.built, Select) else []
        return [column["type"] for column in columns if isinstance(column["type"], type)]

    def shortcut(self, dialect: Dialect, values: Mapping[str, object]) -> "Shortcut | None":
        """None for one that needs SQLAlchemy each time, such as for a list of varying length."""
        names = tuple(values)
        if names not in self._shortcuts:
            self._shortcuts[names] = self._compile(dialect, values)
        return self._shortcuts[names]

    def _compile(self, dialect: Dialect, values: Mapping[str, object]) -> "Shortcut | None":
        flat: Any = self.built
        table = self._tables[0] if self._tables else None
        if table:
            assert isinstance(self._bare, Select)
            if len(self._bare.column_descriptions) > 1:
                return None
            columns = (getattr(table, name) for name in table.__mapper__.columns.keys())  # noqa: SIM118
            flat = self._bare.with_only_columns(*columns).options(*self._options)
        compiled = flat.compile(dialect=dialect, column_keys=list(values))
        rewritten = compiled.post_compile_params | compiled.literal_execute_params
        if compiled.prefetch or any(parameter.key in values for parameter in rewritten):
            return None
        return Shortcut(flat, compiled, values, table)


class Shortcut:
    def __init__(self, flat: Any, compiled: SQLCompiler, values: Mapping[str, object], table: type[Row] | None) -> None:
        dialect, expanded = compiled.dialect, compiled.construct_expanded_state(dict(values))
        self._sql, self._table = expanded.statement, table
        # The parameters in order, with the constants filled in, and where each given value goes.
        self._parameters: list[object] = []
        self._gaps: list[tuple[int, str, Convert | None]] = []
        for place, name in enumerate(expanded.positiontup or ()):
            convert = expanded.processors.get(name)
            if name in compiled.binds:
                convert = compiled.binds[name].type.dialect_impl(dialect).bind_processor(dialect)
            value = None if name in values else expanded.parameters[name]
            self._parameters.append(convert(value) if convert else value)
            if name in values:
                self._gaps.append((place, name, convert))

        columns = list(getattr(flat, "exported_columns", ()))
        self._names = [getattr(column, "key", None) or "" for column in columns]
        readers = (column.type.dialect_impl(dialect).result_processor(dialect, None) for column in columns)
        self._readers = [(place, convert) for place, convert in enumerate(readers) if convert]
        self._heading = SimpleResultMetaData([table.__name__] if table else self._names)
        self._overwrites = bool(flat.get_execution_options().get("populate_existing"))
        self._key = [self._names.index(column.name) for column in table.__mapper__.primary_key] if table else []

    def run(self, session: Session, driver: sqlite3.Connection, values: Mapping[str, object]) -> Result[Any]:
        return IteratorResult(self._heading, iter(self.rows(session, driver, values)))

    def rows(self, session: Session, driver: sqlite3.Connection, values: Mapping[str, object]) -> list[Any]:
        parameters = self._parameters.copy()
        for place, name, convert in self._gaps:
            parameters[place] = convert(values[name]) if convert else values[name]
        rows = run_on(driver, self._sql, parameters)
        if self._table:
            return list(self._objects(session, self._table, rows))
        if not (rows and self._readers):
            return rows
        columns: list[Any] = list(zip(*rows, strict=True))
        for place, convert in self._readers:
            columns[place] = map(convert, columns[place])
        return list(zip(*columns, strict=True))

    def _read(self, row: Sequence[Any]) -> list[Any]:
        values = list(row)
        for place, convert in self._readers:
            values[place] = convert(values[place])
        return values

    def _objects(self, session: Session, table: type[Row], rows: list[Any]) -> Iterator[tuple[Row]]:
        """As the session loads them: a row that it has already stays the same object, with the values that it has."""
        known, new = session.identity_map, table.__mapper__.class_manager.new_instance
        for row in rows:
            key = (table, tuple([row[place] for place in self._key]), None)
            found = known.get(key)
            if found is None:
                vars(found := new()).update(zip(self._names, self._read(row), strict=True))
                state = instance_state(found)
                state.key, state.session_id = key, session.hash_key
                known.add(state)
            elif self._overwrites or len(vars(found)) <= len(self._names):  # its state is one of its attributes
                present = vars(found)
                for name, value in zip(self._names, self._read(row), strict=True):
                    if name not in present:
                        set_committed_value(found, name, value)
                    elif self._overwrites:
                        present[name] = value
            yield (found,)


def run_on(driver: sqlite3.Connection, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
    try:
        return driver.execute(sql, parameters).fetchall()
    except sqlite3.Error as error:
        raise usual_error(sql, error) from error


def usual_error(sql: str, error: sqlite3.Error) -> Exception:
    """What SQLAlchemy would raise. It never shows the values, which are people's manuscripts."""
    return DBAPIError.instance(sql, None, error, sqlite3.Error, hide_parameters=True)
