"""Whether a server is running on this database, which a command-line process needs to know."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy.exc import OperationalError

from core.storage.database import Database, Transaction
from core.tasks import leases
from core.tasks.leases import LeaseKeeper

_PREFIX = "gateway:"


@contextmanager
def present_as_server(database: Database, keeper: LeaseKeeper) -> Iterator[None]:
    with database.write() as tx:
        held = leases.take(tx, _PREFIX + secrets.token_hex(8), keeper.seconds)
    assert held, "the name is new"
    try:
        with keeper.keeping(held):
            yield
    finally:
        with suppress(OperationalError), database.write() as tx:
            leases.release(tx, held)


def live_servers(tx: Transaction) -> int:
    return sum(name.startswith(_PREFIX) for name in leases.live_leases(tx))
