"""The inbox and the delivery of the outbox, for the channels that this process serves."""

import asyncio
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from bot.inbound import InboundMessage
from bot.presenting import toast
from config.settings import Settings
from core.book.tables.workspaces import Chat
from core.db.database import Database
from core.tasks.leases import LeaseKeeper
from core.tasks.messages.tables import InboxItem, InboxStatus, OutboxItem, OutboxStatus
from handlers.channel import Channel
from handlers.channel_registry import ChannelRegistry
from handlers.inbox.processor import OPEN, InboxProcessor
from handlers.inbox.writer import InboxWriter
from handlers.outbox.delivery import Delivery
from handlers.outside_copies import OutsideCopies

_POLL_SECONDS = 0.02
_DRAIN_SECONDS = 3


class Gateway:
    """An `Inbox` that also processes and delivers. With `only`, it serves just one thread of one chat."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        keeper: LeaseKeeper,
        channels: Sequence[Channel],
        only: tuple[str, str] | None = None,
    ) -> None:
        self._registry = registry = ChannelRegistry(channels, only)
        self._settings, self._database, self._channels = settings, database, channels
        self._processor = InboxProcessor(settings, database, registry)
        self._writer = InboxWriter(database, self._processor.notify)
        self._delivery = Delivery(settings, database, keeper, registry)

    def __enter__(self) -> Self:
        self._processor.start()
        self._delivery.start()
        self._outside_copies = OutsideCopies(self._database, self._settings.backups, self._channels)
        return self

    def __exit__(self, *_: object) -> None:
        self._outside_copies.close()
        self._writer.close()
        self._processor.close()
        self._delivery.close()

    def add(self, channel: Channel) -> None:
        """Serve one more channel while running."""
        self._registry.add(channel)
        self._outside_copies.add(channel)

    def drain(self, hurry: threading.Event) -> None:
        """Wait a moment for what is due to be answered and sent. The rest stays in SQL for the next gateway."""
        deadline = time.monotonic() + _DRAIN_SECONDS
        with suppress(SQLAlchemyError):
            while (
                (self._processor.due() or self._delivery.due()) and time.monotonic() < deadline and not hurry.wait(0.05)
            ):
                pass

    async def accept(self, incoming: InboundMessage) -> bool:
        return await self._writer.accept(incoming)

    async def answer(self, incoming: InboundMessage, seconds: float) -> str:
        deadline = time.monotonic() + seconds
        await self.accept(incoming)
        while (
            status := await asyncio.to_thread(self._processor.status_of, incoming)
        ) in OPEN and time.monotonic() < deadline:
            await asyncio.sleep(_POLL_SECONDS)
        return toast(
            await asyncio.to_thread(self._language_of, incoming.chat_key), "open" if status in OPEN else status
        )

    def handle(self, incoming: InboundMessage) -> InboxStatus:
        """Store a message, and wait until the bot has handled it."""
        self._writer.store([incoming])
        while (status := self._processor.status_of(incoming)) in OPEN:
            time.sleep(_POLL_SECONDS)
        return status

    def is_hearing(self, chat_key: str) -> bool:
        with self._database.read() as tx:
            query = select(InboxItem.id).where(InboxItem.status.in_(OPEN), InboxItem.chat_key == chat_key)
            return tx.scalar(query.limit(1)) is not None

    def has_mail(self, chat_key: str, thread: str) -> bool:
        with self._database.read() as tx:
            query = select(OutboxItem.id).where(OutboxItem.chat_key == chat_key, OutboxItem.thread == thread)
            return tx.scalar(query.where(OutboxItem.status == OutboxStatus.PENDING).limit(1)) is not None

    def _language_of(self, chat_key: str) -> str:
        with self._database.read() as tx:
            return tx.scalar(select(Chat.language).where(Chat.key == chat_key)) or self._settings.language
