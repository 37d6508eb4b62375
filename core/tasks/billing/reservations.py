"""Reserving the most that a request can cost before it is sent, and settling for what it did cost."""

import math
import random
import threading
from dataclasses import dataclass

from sqlalchemy import Select, bindparam, func, select, text, update

from config.model_configs import ModelConfig
from config.prices import Price, read_price
from config.settings import Settings
from core.book.scope import Book
from core.db.database import Database, Transaction
from core.llm.interface import CallRecord, Stopped
from core.tasks.billing.caps import Load, day_at, has_room
from core.tasks.billing.spending import TOKENS, in_flight
from core.tasks.billing.tables import Charge
from core.tasks.leases import Held, fence
from core.tasks.tables import Task

# Our count of a prompt's tokens is an estimate.
PROMPT_MARGIN = 1.25
_POLL_SECONDS = 0.15
_MINUTE = 60
_RESERVING_LOCK = 0x1A4C_0002
_HELD = select(Charge).where(Charge.id == bindparam("charge"), Charge.held_by.is_not(None))
_BATCH = select(Task.batch_id).where(Task.id == bindparam("task"))
_ADD_TO_DAY = text(
    "INSERT INTO day_totals (day, money, tokens) VALUES (:day, :money, :tokens) ON CONFLICT (day)"
    " DO UPDATE SET money = day_totals.money + :money, tokens = day_totals.tokens + :tokens"
)


@dataclass(frozen=True)
class _Reservation:
    charge_id: int
    config: ModelConfig
    load: Load
    at: float
    detour: str


def assumed_price(settings: Settings) -> Price:
    """What caps count where a price is unknown."""
    return read_price(settings.money.unknown_price)


def lock_caps(tx: Transaction) -> None:
    """Serialise reservations, since a provider's limits and the operator's cap span all books."""
    if tx.dialect != "sqlite":
        tx.execute(select(func.pg_advisory_xact_lock(_RESERVING_LOCK)))


def add_to_day(tx: Transaction, settings: Settings, at: float, load: Load) -> None:
    tx.execute(_ADD_TO_DAY, {"day": str(day_at(at, settings.time_zone)), "money": load.money, "tokens": load.tokens})


def write_off(book: Book, lease: Held) -> None:
    """Release a broken-off step's places at the provider. What it reserved stays charged."""
    book.execute(update(Charge).where(Charge.held_by == lease.token).values(held_by=None))


class Reservations:
    """One step's reservations, of which one is open at a time."""

    def __init__(
        self, database: Database, settings: Settings, main: ModelConfig, lease: Held, task: Task, step: str
    ) -> None:
        self._database, self._settings, self._main = database, settings, main
        self._lease, self._task, self._step = lease, task, step
        self._open: _Reservation | None = None
        self._saving: list[int] = []

    @property
    def is_open(self) -> bool:
        return self._open is not None

    def reserve(
        self, config: ModelConfig, detour: str, prompt_tokens: int, answer_cap: int, closing: threading.Event
    ) -> None:
        """Reserve a call's cost, waiting under the provider's limits. Raises `CapReached`, `Stopped` or `LeaseLost`."""
        tokens = (math.ceil(prompt_tokens * PROMPT_MARGIN), 0, answer_cap)
        while True:
            if closing.is_set():
                raise Stopped
            with self._database.write() as tx:
                book = Book(tx, self._task.workspace_id)
                fence(tx, self._lease)
                lock_caps(tx)
                now = tx.now()
                need = self._load(config, tokens, now)
                if self._may_go(tx, book, config, need):
                    charge = book.add(self._charge(book, config, detour, tokens, need, now))
                    add_to_day(tx, self._settings, now, need)
                    break
            self._wait_for_room(config, need, closing)
        self._open = _Reservation(charge.id, config, need, now, detour)

    def settle(self, tx: Transaction, book: Book, call: CallRecord | None) -> bool:
        """Correct the open charge to the call's cost, if that is known. Returns False if it was settled already."""
        held = self._open
        if held is None:
            return True
        charge = book.first(_HELD, charge=held.charge_id)
        if charge is None:
            return False  # by a commit whose confirmation was lost
        charge.held_by = None
        if call is None:
            return True
        tokens = (call.input_tokens, min(call.cached_tokens, call.input_tokens), call.output_tokens)
        load, saved = self._load(held.config, tokens, held.at), 0.0
        if held.config is not self._main and held.config.price and self._main.price and not held.detour:
            saved = self._main.price.of(*tokens, held.at) - load.money
            self._saving.append(held.charge_id)
        charge.input_tokens, charge.cached_tokens, charge.output_tokens = tokens
        charge.estimated = call.tokens_estimated
        charge.money, charge.saved = load.money, saved
        add_to_day(tx, self._settings, held.at, load - held.load)
        return True

    def close(self) -> None:
        self._open = None

    def end_attempt(self, *, wasted: bool) -> None:
        """End an attempt, taking what a cheaper model spent in vain off the savings."""
        charges, self._saving = self._saving, []
        if wasted and charges:
            with self._database.write() as tx:
                lost = update(Charge).where(Charge.id.in_(charges)).values(saved=-Charge.money)
                Book(tx, self._task.workspace_id).execute(lost)

    def _load(self, config: ModelConfig, tokens: tuple[int, int, int], at: float) -> Load:
        price = config.price or assumed_price(self._settings)
        return Load(price.of(*tokens, at), tokens[0] + tokens[2], "" if config.price else config.name)

    def _batch_id(self, book: Book) -> int | None:
        """Read the task's batch afresh, since a chapter may be put under a cap while it is being written."""
        batch_id: int | None = book.first(_BATCH, task=self._task.id)
        return batch_id

    def _may_go(self, tx: Transaction, book: Book, config: ModelConfig, need: Load) -> bool:
        return has_room(tx, book, self._settings, self._batch_id(book), need) and _within_limits(tx, config, need)

    def _wait_for_room(self, config: ModelConfig, need: Load, closing: threading.Event) -> None:
        shown_at = self._database.now()
        while not self._lease.lost.wait(_POLL_SECONDS * random.uniform(0.5, 1.5)):
            with self._database.read() as tx:
                if closing.is_set() or self._may_go(tx, Book(tx, self._task.workspace_id), config, need):
                    return
            if abs(tx.now() - shown_at) >= _MINUTE:  # or the heartbeat would take a long queue for a stall
                with self._database.write() as tx:
                    book = Book(tx, self._task.workspace_id)
                    fence(tx, self._lease)
                    book.get(Task, self._task.id).turn_sought_at = shown_at = tx.now()
        raise Stopped

    def _charge(
        self, book: Book, config: ModelConfig, detour: str, tokens: tuple[int, int, int], need: Load, now: float
    ) -> Charge:
        return Charge(
            task_id=self._task.id,
            batch_id=self._batch_id(book),
            step=self._step,
            account=config.account,
            model=config.name,
            detour=detour,
            held_by=self._lease.token,
            input_tokens=tokens[0],
            cached_tokens=0,
            output_tokens=tokens[2],
            estimated=True,
            priced=config.price is not None,
            money=need.money,
            created_at=now,
        )


def _usage_of(config: ModelConfig) -> Select[int, int]:
    return select(func.count(), func.sum(TOKENS)).where(Charge.account == config.account)


def _within_limits(tx: Transaction, config: ModelConfig, need: Load) -> bool:
    """Whether a call fits the provider's limits. A dead worker's call no longer counts."""
    limits = config.settings
    if limits.concurrency and tx.execute(_usage_of(config).where(in_flight(tx.now()))).one()[0] >= limits.concurrency:
        return False
    if not (limits.calls_per_minute or limits.tokens_per_minute):
        return True
    calls, tokens = tx.execute(_usage_of(config).where(Charge.created_at > tx.now() - _MINUTE)).one()
    # A request that is larger than a minute's allowance goes alone.
    fits = not tokens or tokens + need.tokens <= (limits.tokens_per_minute or math.inf)
    return fits and calls < (limits.calls_per_minute or math.inf)
