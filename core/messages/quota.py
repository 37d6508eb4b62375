"""Counting the calls that a platform allows by the month."""

from datetime import datetime, timedelta, timezone
from enum import IntEnum

from sqlalchemy import select

from core.messages.tables import MonthlyCalls
from core.storage.database import Transaction

_CHINA = timezone(timedelta(hours=8))


class Alarm(IntEnum):
    NONE = 0
    NEAR = 1
    SPENT = 2


def month_of(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, _CHINA):%Y-%m}"


def count(tx: Transaction, platform: str, app: str, calls: int) -> MonthlyCalls:
    """Adds to this month's row, which stays locked."""
    row = {"platform": platform, "app": app, "month": month_of(tx.now())}
    statement = tx.upsert(MonthlyCalls).values(**row, calls=calls, alarm=Alarm.NONE.value)
    statement = statement.on_conflict_do_update(index_elements=list(row), set_={"calls": MonthlyCalls.calls + calls})
    return tx.scalars(statement.returning(MonthlyCalls), execution_options={"populate_existing": True}).one()


def calls_this_month(tx: Transaction) -> dict[tuple[str, str], int]:
    """By platform and app. One that has made no call is left out."""
    rows = tx.scalars(select(MonthlyCalls).where(MonthlyCalls.month == month_of(tx.now())))
    return {(row.platform, row.app): row.calls for row in rows}
