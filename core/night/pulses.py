"""The heartbeat's rolling log."""

from sqlalchemy import delete, select

from core.night.tables import Pulse
from core.storage.database import Transaction

MOST_KEPT = 1000


def is_noted(tx: Transaction, key: str) -> bool:
    return tx.scalar(select(Pulse.id).where(Pulse.key == key)) is not None


def note(tx: Transaction, key: str, code: str, **details: str | int) -> bool:
    """False if this incident is in the log already."""
    statement = tx.upsert(Pulse).values(key=key, code=code, details=details, created_at=tx.now())
    if tx.scalar(statement.on_conflict_do_nothing().returning(Pulse.id)) is None:
        return False
    if newest_unwanted := tx.scalar(select(Pulse.id).order_by(Pulse.id.desc()).offset(MOST_KEPT).limit(1)):
        tx.execute(delete(Pulse).where(Pulse.id <= newest_unwanted))
    return True


def latest(tx: Transaction) -> list[Pulse]:
    return list(tx.scalars(select(Pulse).order_by(Pulse.id.desc())))
