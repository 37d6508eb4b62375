"""Handing stored events to the bot, in order within each chat."""

import logging
import threading
from contextlib import nullcontext

from sqlalchemy import bindparam, select

from bot.conversation import UNANSWERED, apologise, converse
from bot.inbound import InboundMessage
from bot.operator_alerts import tell_operator
from config.settings import Settings
from core.book.long_changes import PAUSE_SECONDS
from core.book.read_ahead import write_with_read_ahead
from core.db.database import Database, Transaction
from core.db.errors import is_out_of_room, may_pass, pause_after
from core.tasks.messages import inbox
from core.tasks.messages.tables import InboxItem, InboxStatus, Upload
from core.transfer.unread_files import without_unread
from handlers.channel import Acknowledges, Channel, ChannelError, Fetched
from handlers.channel_registry import ChannelRegistry
from handlers.inbox.writer import dedupe_key
from handlers.keyed_executor import KeyedExecutor

log = logging.getLogger(__name__)

OPEN = (InboxStatus.RECEIVED, InboxStatus.READY)
MAX_ATTEMPTS = 3
# The chat waits meanwhile, for 15 seconds in all.
MAX_FETCHES = 5
# For a fault of the database, such as a deadlock, and for the death of a process that had the message.
MAX_TRANSIENT_FAULTS = 6
# Feishu reverts an edit that overtakes the response to a click.
CLICK_HOLD = 0.3
_OPEN = select(InboxItem).where(InboxItem.status.in_(OPEN))
_NEXT = _OPEN.where(InboxItem.chat_key == bindparam("chat")).order_by(InboxItem.id).limit(1)
_LOCKED = _OPEN.where(InboxItem.id == bindparam("id")).with_for_update()


class InboxProcessor:
    def __init__(self, settings: Settings, database: Database, registry: ChannelRegistry) -> None:
        self._settings, self._database, self._registry = settings, database, registry
        self._executor = KeyedExecutor("inbox", 8, self._drain, self.due)
        self._started_at = database.now()
        self._due = _OPEN.with_only_columns(InboxItem.chat_key).distinct()
        # Taken for a message's last try, so that one that kills its process takes no other with it.
        self._last_chance = threading.Lock()

    def start(self) -> None:
        self._database.listen(inbox.TOPIC, self._executor.notify)
        self._executor.start()

    def close(self) -> None:
        self._executor.close()

    def notify(self, *chat_keys: str) -> None:
        self._executor.notify(*chat_keys)

    def status_of(self, incoming: InboundMessage) -> InboxStatus:
        with self._database.read() as tx:
            return InboxStatus(
                tx.scalars(select(InboxItem.status).where(InboxItem.dedupe_key == dedupe_key(incoming))).one()
            )

    def due(self) -> list[str]:
        with self._database.read() as tx:
            return list(tx.scalars(self._due.where(self._registry.covers(InboxItem.chat_key))))

    def _drain(self, chat_key: str) -> None:
        channel = self._registry.channel_for(chat_key)
        while channel and not self._executor.closing.is_set():
            with self._database.read() as tx:
                item = tx.scalar(_NEXT, {"chat": chat_key})
            if item is None or item.not_before > self._database.now():
                return
            try:
                with self._last_chance if item.attempts == MAX_TRANSIENT_FAULTS - 2 else nullcontext():
                    if self._may_try(item):
                        self._handle(channel, item)
            except Exception as error:
                if is_out_of_room(error):
                    raise  # which is no fault of this message
                self._try_later(item, error)

    def _may_try(self, item: InboxItem) -> bool:
        """Whether to try a message. One left by an earlier process may have killed it, so the try is counted first."""
        if max(item.received_at, item.not_before) >= self._started_at or self._database.now() < self._started_at:
            return True
        with self._database.write() as tx:
            if not (locked := _lock(tx, item)):
                return False
            locked.attempts, locked.not_before = locked.attempts + 1, tx.now()
            if locked.attempts >= MAX_TRANSIENT_FAULTS:
                self._set_aside(tx, locked)
            return locked.attempts < MAX_TRANSIENT_FAULTS

    def _handle(self, channel: Channel, item: InboxItem) -> None:
        incoming = InboundMessage.model_validate(item.payload)
        if incoming.spoken and incoming.attachments and not incoming.text and not self._settings.transcription:
            incoming = incoming.model_copy(update={"attachments": (), "unreadable": "voice_not_set_up"})
        fetched = channel.fetch(incoming) if item.status == InboxStatus.RECEIVED else Fetched(incoming)
        if fetched.files or fetched.incoming.quoted_text != incoming.quoted_text:
            # Kept by itself, so that a fault further on does not download it again.
            files = without_unread(fetched.files)
            with self._database.write() as tx:
                if (locked := _lock(tx, item)) and locked.status == InboxStatus.RECEIVED:
                    locked.payload, locked.status = fetched.incoming.model_dump(), InboxStatus.READY
                    tx.add_all(Upload(inbox_id=item.id, name=name, content=content) for name, content in files)

        unanswered = False

        def answer(tx: Transaction) -> bool:
            nonlocal unanswered
            if locked := _lock(tx, item):
                # Talk that was not meant for the bot is not kept.
                unheard = {} if fetched.incoming.addressed else {"text": "", "mentions": ()}
                locked.payload = fetched.incoming.model_dump() | unheard
                hold = CLICK_HOLD if incoming.kind == "click" and channel.capabilities.metered else 0
                locked.status = converse(tx, self._settings, locked, hold)
                unanswered = UNANSWERED in locked.payload
            return locked is None or locked.status not in OPEN

        if not write_with_read_ahead(self._database, answer):  # it waits for a long change
            self._executor.closing.wait(PAUSE_SECONDS)
        elif unanswered and channel.capabilities.sign and isinstance(channel, Acknowledges):
            channel.acknowledge(fetched.incoming)

    def _try_later(self, item: InboxItem, error: Exception) -> None:
        """Count a failed try and schedule the next. A database outage fails this too, and so is not counted."""
        if isinstance(error, ChannelError):
            log.warning("Could not fetch message %s: %s", item.id, error)
            most, pause = MAX_FETCHES, 2.0**item.attempts
        elif may_pass(error):
            log.warning("Could not handle message %s (%s)", item.id, type(getattr(error, "orig", error)).__name__)
            most, pause = MAX_TRANSIENT_FAULTS, pause_after(item.attempts + 1)
        else:
            log.error("Could not handle message %s", item.id, exc_info=error)
            most, pause = MAX_ATTEMPTS, 0
        with self._database.write() as tx:
            if locked := _lock(tx, item):
                locked.attempts, locked.not_before = locked.attempts + 1, tx.now() + pause
                if locked.attempts >= most:
                    self._set_aside(tx, locked)

    def _set_aside(self, tx: Transaction, item: InboxItem) -> None:
        item.status = InboxStatus.FAILED
        tell_operator(tx, "operator.message_set_aside", number=item.id)
        try:
            with tx.begin_nested():
                apologise(tx, self._settings, item)
        except Exception:  # it is set aside all the same, or it would block its chat for good
            log.exception("Could not tell the chat about message %s", item.id)


def _lock(tx: Transaction, item: InboxItem) -> InboxItem | None:
    """Lock the item, or return None if another gateway has dealt with it meanwhile."""
    return tx.scalar(_LOCKED, {"id": item.id})
