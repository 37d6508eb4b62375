"""Caps on a run, a day, a book and the whole installation, and whether a call fits under them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, bindparam, case, delete, func, select

from config.settings import Settings
from core.errors import Problem
from core.money.amounts import Amount
from core.money.spending import TOKENS, in_flight
from core.money.tables import Cap, Charge, DayTotal
from core.storage.database import Transaction
from core.storage.statements import Statement
from core.tasks.tables import Batch
from core.workspaces.book import Book, Prepared

_CAPS = Prepared(select(Cap))
# One statement, so that a call which is settled meanwhile is seen the same way by both halves.
_OPERATORS_DAY = Statement(
    select(
        *(
            select(one).where(DayTotal.day == bindparam("day")).scalar_subquery()
            for one in (DayTotal.money, DayTotal.tokens)
        ),
        func.sum(Charge.money),
        func.sum(TOKENS),
    ).where(in_flight(bindparam("now")), Charge.created_at >= bindparam("since"))
)


class Scope(StrEnum):
    RUN = "run"
    BOOK = "book"
    DAY = "day"
    OPERATOR = "operator"


@dataclass(frozen=True)
class Load:
    """What a cap counts."""

    money: float
    tokens: int

    def __add__(self, other: "Load") -> "Load":
        return Load(self.money + other.money, self.tokens + other.tokens)

    def __sub__(self, other: "Load") -> "Load":
        return Load(self.money - other.money, self.tokens - other.tokens)

    def fits(self, cap: Amount) -> bool:
        """Nothing fits under a cap of nothing, however free."""
        over = (cap.money is not None and self.money > cap.money) or (cap.tokens and self.tokens > cap.tokens)
        return not (over or cap.is_zero)


@dataclass(frozen=True)
class Gauge:
    scope: Scope
    cap: Amount
    # With what calls in flight have reserved, and that alone.
    taken: Load
    reserved: Load
    resets_at: float | None = None

    @property
    def spent(self) -> Load:
        return self.taken - self.reserved

    def stops(self, need: Load) -> bool:
        """Even once the calls in flight are out of the way."""
        return not (self.spent + need).fits(self.cap)


class CapReached(Exception):
    """No `Problem`, so that no step takes it for a failure to warn of and go past."""

    def __init__(self, gauge: Gauge, need: Load) -> None:
        self.gauge = gauge
        # A new day is no help to a call that is larger than the cap.
        self.wakes_at = gauge.resets_at if need.fits(gauge.cap) else None
        code = "cap_zero" if gauge.cap.is_zero and gauge.scope in (Scope.DAY, Scope.BOOK) else f"cap_{gauge.scope}"
        self.problem = Problem(code, money=repr(need.money), tokens=need.tokens)


def need_of(problem: dict[str, dict[str, str]]) -> Load:
    """What the call that a cap stopped would have reserved."""
    return Load(float(problem["details"]["money"]), int(problem["details"]["tokens"]))


def day_at(moment: float, zone: str) -> date:
    return datetime.fromtimestamp(moment, ZoneInfo(zone)).date()


def start_of(day: date, zone: str) -> float:
    return datetime.combine(day, time(), ZoneInfo(zone)).timestamp()


def cap_of_batch(book: Book, batch_id: int | None) -> Amount:
    batch = book.get(Batch, batch_id) if batch_id else None
    return Amount(batch.money_cap, batch.token_cap) if batch else Amount()


def caps_of(book: Book) -> dict[Scope, Amount]:
    return {Scope(cap.scope): Amount(cap.money, cap.tokens) for cap in book.ask(_CAPS).scalars()}


def set_cap(book: Book, scope: Scope, cap: Amount) -> None:
    book.run(delete(Cap).where(Cap.scope == scope))
    if cap:
        book.add(Cap(scope=scope, money=cap.money, tokens=cap.tokens))


def operators_cap(settings: Settings) -> Amount:
    return Amount(settings.money.daily_cap, settings.money.daily_tokens)


def gauges(tx: Transaction, book: Book, settings: Settings, batch_id: int | None) -> Iterator[Gauge]:
    """Each cap that is set. Those that a new day does not lift come first."""
    caps, zone = caps_of(book), book.workspace.time_zone
    if cap := cap_of_batch(book, batch_id):
        yield Gauge(Scope.RUN, cap, *_loads(book, Charge.batch_id == batch_id))
    if Scope.BOOK in caps:
        yield Gauge(Scope.BOOK, caps[Scope.BOOK], *_loads(book))
    if Scope.DAY in caps:
        today = day_at(tx.now(), zone)
        loads = _loads(book, Charge.created_at >= start_of(today, zone))
        yield Gauge(Scope.DAY, caps[Scope.DAY], *loads, start_of(today + timedelta(1), zone))
    yield _operators_gauge(tx, settings)


def has_room(tx: Transaction, book: Book, settings: Settings, batch_id: int | None, need: Load) -> bool:
    """False while only calls in flight are in the way: most cost less than they reserved. Raises `CapReached`."""
    room = True
    for gauge in gauges(tx, book, settings, batch_id):
        if gauge.stops(need):
            raise CapReached(gauge, need)
        room = room and (gauge.taken + need).fits(gauge.cap)
    return room


def _loads(book: Book, *conditions: ColumnElement[bool]) -> tuple[Load, Load]:
    flying = in_flight(book.now())
    sums = map(func.sum, (Charge.money, TOKENS, case((flying, Charge.money)), case((flying, TOKENS))))
    money, tokens, held_money, held_tokens = (one or 0 for one in book.run(select(*sums).where(*conditions)).one())
    return Load(money, int(tokens)), Load(held_money, int(held_tokens))


def _operators_gauge(tx: Transaction, settings: Settings) -> Gauge:
    zone = settings.time_zone
    today = day_at(tx.now(), zone)
    sums = tx.ask(_OPERATORS_DAY, day=str(today), since=start_of(today, zone), now=tx.now()).one()
    money, tokens, held_money, held_tokens = (one or 0 for one in sums)
    loads = Load(money, int(tokens)), Load(held_money, int(held_tokens))
    return Gauge(Scope.OPERATOR, operators_cap(settings), *loads, start_of(today + timedelta(1), zone))
