"""Charging a book for its embeddings and transcriptions, under the same caps as its other calls."""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from config.model_configs import embedding_price
from config.prices import Price
from config.settings import Settings
from core.book.scope import Book
from core.db.database import Database, Transaction
from core.llm.metering import Bill, NoRoom
from core.tasks.billing.caps import Load, Scope, gauges
from core.tasks.billing.reservations import PROMPT_MARGIN, add_to_day, assumed_price, lock_caps
from core.tasks.billing.tables import EMBEDDING, Charge
from core.tasks.leases import Held, fence
from core.tasks.tables import Task

# Of a person's cap. Otherwise a long book that has no vectors yet would use it all up before a word is written.
_BACKLOG_SHARE = 0.2


class EmbeddingMeter:
    """Charges for one book's requests: those of a task that holds a lease, or of no task."""

    def __init__(
        self, database: Database, settings: Settings, workspace_id: str, holder: tuple[Held, int] | None = None
    ) -> None:
        self._database, self._settings, self._workspace_id = database, settings, workspace_id
        self._lease = holder[0] if holder else None
        self._task_id = holder[1] if holder else None

    def charging(self, model: str, tokens: int, *, backlog: bool) -> AbstractContextManager[Bill]:
        most, price = math.ceil(tokens * PROMPT_MARGIN), embedding_price(self._settings)
        return self.charging_for(EMBEDDING, model, most, price, backlog=backlog)

    @contextmanager
    def charging_for(
        self, step: str, model: str, tokens: int, known: Price | None, *, backlog: bool = False
    ) -> Iterator[Bill]:
        """Reserve for a request of about so many tokens, and settle when it ends. Raises `NoRoom` or `LeaseLost`."""
        bill = Bill(tokens)
        price = known or assumed_price(self._settings)
        with self._database.write() as tx:
            book, at = Book(tx, self._workspace_id), tx.now()
            if self._lease:
                fence(tx, self._lease)
            lock_caps(tx)
            need = Load(price.of(bill.tokens, 0, 0, at), bill.tokens)
            batch_id = book.get(Task, self._task_id).batch_id if self._task_id else None
            if not self._fits(tx, book, batch_id, need, priced=known is not None, backlog=backlog):
                raise NoRoom
            charge = Charge(
                task_id=self._task_id,
                batch_id=batch_id,
                step=step,
                account=step,
                model=model,
                input_tokens=need.tokens,
                cached_tokens=0,
                output_tokens=0,
                estimated=True,
                priced=known is not None,
                money=need.money,
                created_at=at,
            )
            charge_id = book.add(charge).id
            add_to_day(tx, self._settings, at, need)
        try:
            yield bill
        finally:
            used = Load(price.of(bill.tokens, 0, 0, at), bill.tokens)
            with self._database.write() as tx:
                charge = Book(tx, self._workspace_id).get(Charge, charge_id)
                charge.input_tokens, charge.money, charge.estimated = used.tokens, used.money, bill.estimated
                add_to_day(tx, self._settings, at, used - need)

    def _fits(
        self, tx: Transaction, book: Book, batch_id: int | None, need: Load, *, priced: bool, backlog: bool
    ) -> bool:
        for gauge in gauges(tx, book, self._settings, batch_id):
            if not (gauge.taken + need).fits(gauge.cap) or (gauge.needs_prices and not priced):
                return False
        shares = gauges(tx, book, self._settings, batch_id, Charge.step == EMBEDDING) if backlog else ()
        return all(
            Load(load.money / _BACKLOG_SHARE, round(load.tokens / _BACKLOG_SHARE)).fits(cap)
            for load, cap in ((one.taken + need, one.cap) for one in shares if one.scope != Scope.OPERATOR)
        )
