"""Bring the database up to this release's schema. Alembic is slow to load, so it is left for when it has work."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Column, Connection, MetaData, PrimaryKeyConstraint, String, Table, func, inspect, select
from sqlalchemy.schema import CreateIndex, CreateTable

from core.storage.database import Database

if TYPE_CHECKING:
    from alembic.config import Config

_MIGRATION_LOCK = 0x696E6B
_MIGRATIONS = Path(__file__).with_name("migrations")
_LINK = re.compile(r"""^(revision|down_revision)\b.*= ["'](.+)["']""", re.MULTILINE)
# As Alembic keeps it.
_VERSION = Table(
    "alembic_version",
    MetaData(),
    Column("version_num", String(32)),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


class DatabaseTooNew(Exception):
    def __str__(self) -> str:
        return "The database was written by a newer Inkroom. Upgrade this installation; nothing was changed."


def migrate(database: Database) -> None:
    known, newest = _revisions()
    with database.write() as tx:
        if tx.dialect == "postgresql":
            tx.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))  # processes may start together
        tables = inspect(tx.connection()).get_table_names()
        current = tx.scalar(select(_VERSION.c.version_num)) if _VERSION.name in tables else None
        if current and current not in known:
            raise DatabaseTooNew
        # On PostgreSQL the migrations also set what the tables cannot describe.
        if not tables and tx.dialect == "sqlite":
            _create(tx.connection(), newest)
        elif current != newest:
            from alembic import command

            command.upgrade(alembic_config(tx.connection()), "head")


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    return config


def _revisions() -> tuple[set[str], str]:
    """All of them, and the one that no other follows."""
    scripts = (_MIGRATIONS / "versions").glob("*.py")
    links = [link for path in scripts for link in _LINK.findall(path.read_text(encoding="utf-8"))]
    known = {revision for role, revision in links if role == "revision"}
    [newest] = known - {revision for role, revision in links if role == "down_revision"}
    return known, newest


def _create(connection: Connection, revision: str) -> None:
    from core.storage.schema import metadata

    for table in (*metadata.tables.values(), _VERSION):
        connection.execute(CreateTable(table))
        # Between two equal indexes SQLite chooses by their order, which `create_all` would leave to chance.
        for index in sorted(table.indexes, key=lambda index: str(index.name)):
            connection.execute(CreateIndex(index))
    connection.execute(_VERSION.insert().values(version_num=revision))
