"""Transactions that behave alike on SQLite and PostgreSQL."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any

from sqlalchemy import (
    Connection,
    Engine,
    create_engine,
    event,
    make_url,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.orm import Session

from core.db.base import Row
from core.db.priority import PriorityLock
from core.text.strings import storable_json

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

log = logging.getLogger(__name__)

Clock = Callable[[], float]

_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    # In KB, for each connection. The default of 2 MB is less than one prompt reads in a long book.
    "cache_size = -16000",
    # Every list of ids in a query is a temporary table.
    "temp_store = MEMORY",
    # In pages. A chapter writes about the default of 1,000, and many of them again and again.
    "wal_autocheckpoint = 4000",
)
# Kept compiled. One chapter uses more than the defaults hold, which would have each compiled again every time.
_STATEMENTS = 1000


class Transaction(Session):
    def __init__(self, engine: Engine, clock: Clock, *, writing: bool) -> None:
        super().__init__(engine, expire_on_commit=False)
        self.now = clock
        self.writing = writing
        self.dialect = engine.dialect.name
        self.announcements: dict[tuple[str, str], None] = {}

    def announce(self, topic: str, subject: str) -> None:
        """Tell this process's listeners, once the transaction has committed."""
        self.announcements[topic, subject] = None

    def upsert(self, table: type[Row]) -> "sqlite.Insert | postgresql.Insert":
        """An INSERT that offers ON CONFLICT."""
        if self.dialect == "sqlite":
            return sqlite.insert(table)
        from sqlalchemy.dialects import postgresql  # slow to load

        return postgresql.insert(table)


class Database:
    def __init__(self, url: str, clock: Clock = time.time) -> None:
        self.now = clock
        self.engine = _connect(url)
        self._writing_engine = self.engine.execution_options(writing=True)
        # Threads that queue on a lock get SQLite's one write slot five times sooner than threads that poll for it.
        self._lock = PriorityLock() if self.engine.dialect.name == "sqlite" else None
        self._listeners: dict[str, list[Callable[[str], None]]] = defaultdict(list)

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        with (
            self._lock.reading() if self._lock else nullcontext(),
            Transaction(self.engine, self.now, writing=False) as tx,
        ):
            yield tx

    @contextmanager
    def snapshot(self) -> Iterator[Transaction]:
        """A read whose statements all see the same commits, as any read does on SQLite."""
        with self.read() as tx:
            if tx.dialect != "sqlite":
                tx.connection(execution_options={"isolation_level": "REPEATABLE READ"})
            yield tx

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        """Open a write transaction. Never nest two, and never wait on the network inside one."""
        with (
            self._lock.writing() if self._lock else nullcontext(),
            Transaction(self._writing_engine, self.now, writing=True) as tx,
            tx.begin(),
        ):
            yield tx
        for topic, subject in tx.announcements:
            for listener in self._listeners[topic]:
                try:
                    listener(subject)
                except Exception:
                    log.exception("A wake-up for %s failed; the sweep will make up for it", topic)

    def compact(self) -> None:
        """Rewrite SQLite's file without its free space. Writers wait meanwhile. PostgreSQL vacuums by itself."""
        self._maintain("PRAGMA temp_store = FILE", "VACUUM")

    def empty_log(self) -> bool:
        """Cut SQLite's write-ahead log to nothing. Return False if a reader still needs it."""
        result = self._maintain("PRAGMA busy_timeout = 100", "PRAGMA wal_checkpoint(TRUNCATE)")
        return not (result and result[0])

    def _maintain(self, setting: str, statement: str) -> Any:
        """Run a statement on SQLite outside any transaction, on a connection that is then discarded."""
        if self._lock is None:
            return None
        with self._lock.writing(), closing(self.engine.raw_connection()) as connection:
            connection.detach()
            cursor = connection.cursor()
            cursor.execute(setting)
            cursor.execute(statement)
            return cursor.fetchone()

    def listen(self, topic: str, listener: Callable[[str], None]) -> None:
        self._listeners[topic].append(listener)

    def close(self) -> None:
        self.engine.dispose()


def _connect(url: str) -> Engine:
    address = make_url(url)
    options: dict[str, Any] = {
        "json_serializer": storable_json,
        "hide_parameters": True,  # they are people's manuscripts, and errors get logged
        "query_cache_size": _STATEMENTS,
        "pool_size": 10,
        "pool_use_lifo": True,  # the connection last used still has its pages cached
    }
    if address.get_backend_name() != "sqlite":
        address = address.set(drivername="postgresql+psycopg")
        return create_engine(
            address, pool_pre_ping=True, max_overflow=20, connect_args={"connect_timeout": 10}, **options
        )

    engine = create_engine(
        address, max_overflow=-1, connect_args={"timeout": 30, "cached_statements": _STATEMENTS}, **options
    )

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        # The driver's own BEGIN comes after the first SELECT, which loses updates.
        connection.isolation_level = None
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writing") else "BEGIN")

    return engine
