"""Bring the database up to this release's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from core.storage.database import Database

_MIGRATION_LOCK = 0x696E6B


class DatabaseTooNew(Exception):
    def __str__(self) -> str:
        return "The database was written by a newer Inkroom. Upgrade this installation; nothing was changed."


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def migrate(database: Database) -> None:
    with database.write() as tx:
        if tx.dialect == "postgresql":
            tx.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))  # processes may start together
        config = alembic_config(tx.connection())
        scripts = ScriptDirectory.from_config(config)
        current = MigrationContext.configure(tx.connection()).get_current_revision()
        if current and current not in {script.revision for script in scripts.walk_revisions()}:
            raise DatabaseTooNew
        if current != scripts.get_current_head():
            command.upgrade(config, "head")
