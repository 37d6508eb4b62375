"""Committing events to the inbox before they are acked. Those that arrive together share a sync to disk."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy.exc import OperationalError

from bot.inbound import InboundMessage
from core.db.database import Database
from core.db.priority import Priority, at_priority
from core.tasks.messages.tables import InboxItem
from core.text.strings import storable

_MOST_AT_ONCE = 500


def dedupe_key(incoming: InboundMessage) -> str:
    return storable(f"{incoming.platform}:{incoming.app}:{incoming.dedupe_key}")


class InboxWriter:
    def __init__(self, database: Database, notify: Callable[[*tuple[str, ...]], None]) -> None:
        self._database, self._notify = database, notify
        self._waiting: list[tuple[InboundMessage, asyncio.Future[bool]]] = []
        self._storing: asyncio.Task[None] | None = None
        # Its own thread, so that an ack never waits for a page's query.
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="inbox-writer")

    def close(self) -> None:
        self._writer.shutdown()

    async def accept(self, incoming: InboundMessage) -> bool:
        """Commit the event, and return False for a duplicate. Cancelling the caller does not undo the commit."""
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((incoming, stored))
        if self._storing is None or self._storing.done():
            self._storing = asyncio.create_task(self._store_waiting())
        return await stored

    def store(self, events: Sequence[InboundMessage]) -> list[bool]:
        """Store events in one commit. Return for each whether it is new."""
        now = self._database.now()
        rows = [
            {
                "dedupe_key": dedupe_key(one),
                "chat_key": one.chat_key,
                "payload": one.model_dump(mode="json", exclude_defaults=True),
                "received_at": now,
            }
            for one in events
        ]
        with at_priority(Priority.ACK), self._database.write() as tx:
            insert_new = tx.upsert(InboxItem).on_conflict_do_nothing().returning(InboxItem.dedupe_key)
            fresh = tx.scalars(insert_new, rows).all()
        self._notify(*[one.chat_key for one in events])
        unclaimed = dict.fromkeys(fresh, True)  # the same event may be here twice
        return [unclaimed.pop(dedupe_key(one), False) for one in events]

    async def _store_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_MOST_AT_ONCE], self._waiting[_MOST_AT_ONCE:]
            await self._settle(batch)

    async def _settle(self, batch: list[tuple[InboundMessage, asyncio.Future[bool]]]) -> None:
        try:
            outcomes = await asyncio.wrap_future(self._writer.submit(self.store, [one for one, _ in batch]))
        except Exception as error:
            for arrival in batch:
                if len(batch) > 1 and not isinstance(error, OperationalError):
                    await self._settle([arrival])  # one bad event must not cost the others their ack
                elif not arrival[1].done():
                    arrival[1].set_exception(error)
            return
        for (_, stored), is_new in zip(batch, outcomes, strict=True):
            if not stored.done():
                stored.set_result(is_new)
