"""Sending the outbox, in order within each chat and within each platform's limits.

When a send's answer is lost, the part is sent again under the same key, and only the platform can know the repeat. A
refused card goes as plain text, from its first part. Feishu's edits carry no sequence number, so a gateway that wakes
from a freeze can put an older state on a progress card.
"""

import hashlib
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import bindparam, select, update

from bot.cards import Text
from bot.chat_history import record_shown
from bot.locales import Translator
from bot.operator_alerts import tell_operator
from bot.presenting import present, undeliverable
from config.settings import Settings
from core.book.tables.workspaces import Chat
from core.db.base import Json
from core.db.database import Database, Transaction
from core.db.errors import is_out_of_room, may_pass, pause_after
from core.tasks import leases
from core.tasks.leases import Held, LeaseKeeper, LeaseLost
from core.tasks.messages import outbox
from core.tasks.messages.tables import OutboxItem, OutboxStatus, SentMessage
from core.transfer.tables import ExportedFile
from handlers.channel import (
    BYTES,
    STORED,
    Channel,
    ChannelError,
    ChatGone,
    ConnectionBound,
    ContentRejected,
    Destination,
    MakesDocuments,
    SetupFault,
    TargetGone,
    TryLater,
)
from handlers.channel_registry import ChannelRegistry
from handlers.keyed_executor import SWEEP_SECONDS, KeyedExecutor
from handlers.outbox import outsiders
from handlers.outbox.planner import REMINDER_SECONDS, PlannedSend, checked_again, free_at, next_item, plan_send

log = logging.getLogger(__name__)

# Long enough for an operator to come back from a weekend and fix the set-up.
GIVE_UP_SECONDS = 7 * 24 * 3600
# Faults of ours, as against a platform's, after which a row is set aside.
MAX_FAULTS = 6
_LONGEST_WAIT = 120
_COMMENT_RETRIES = 4
_TELL_AGAIN_SECONDS = 24 * 3600


class Delivery:
    def __init__(self, settings: Settings, database: Database, keeper: LeaseKeeper, registry: ChannelRegistry) -> None:
        self._settings, self._database, self._keeper, self._registry = settings, database, keeper, registry
        self._executor = KeyedExecutor("outbox", 16, self._drain, self.due)
        self._started_at = database.now()
        waiting = select(OutboxItem.chat_key).where(OutboxItem.status == OutboxStatus.PENDING).distinct()
        self._due = waiting.where(OutboxItem.not_before <= bindparam("now"))

    def start(self) -> None:
        self._database.listen(outbox.TOPIC, self._executor.notify)
        self._executor.start()

    def close(self) -> None:
        self._executor.close()

    def due(self) -> list[str]:
        with self._database.read() as tx:
            due = self._due.where(self._registry.covers(OutboxItem.chat_key))
            return list(tx.scalars(due, {"now": tx.now()}))

    def _drain(self, chat_key: str) -> None:
        channel = self._registry.channel_for(chat_key)
        if channel is None or not _can_send(channel) or not self._anything_due(chat_key):
            return
        with self._database.write() as tx:
            lease = leases.take(tx, f"courier:{chat_key}:{self._registry.thread or ''}", self._keeper.seconds)
        if lease is None:
            return
        sender = _ChatSender(self._settings, self._database, channel, chat_key, self._registry.thread, lease)
        try:
            with suppress(LeaseLost), self._keeper.keeping(lease):
                while (wait := sender.step(self._started_at)) <= SWEEP_SECONDS and not self._executor.closing.wait(
                    wait
                ):
                    pass
        finally:
            with self._database.write() as tx:
                leases.release(tx, lease)

    def _anything_due(self, chat_key: str) -> bool:
        """Whether the chat has a row due. Only a read: while a platform is down, every sweep asks it of every chat."""
        with self._database.read() as tx:
            item, overtaken = next_item(tx, chat_key, self._registry.thread)
            return bool(overtaken or (item and item.not_before <= tx.now() + SWEEP_SECONDS))


def _can_send(channel: Channel) -> bool:
    return not isinstance(channel, ConnectionBound) or channel.is_connected()


class _ChatSender:
    """Sends one chat's outbox rows, under that chat's lease."""

    def __init__(
        self, settings: Settings, database: Database, channel: Channel, chat_key: str, thread: str | None, lease: Held
    ) -> None:
        self.settings, self.database, self.channel = settings, database, channel
        self.chat_key, self.thread, self.lease = chat_key, thread, lease

    @contextmanager
    def _fenced(self) -> Iterator[Transaction]:
        with self.database.write() as tx:
            leases.fence(tx, self.lease)
            yield tx

    def step(self, started_at: float) -> float:
        """Move the chat's next row on by one message. Returns the seconds until there is more to do."""
        if not _can_send(self.channel):
            return _LONGEST_WAIT
        with self.database.read() as tx:
            item, overtaken = next_item(tx, self.chat_key, self.thread)
            wait = (
                max(item.not_before, free_at(tx, self.chat_key, self.channel.capabilities)) - tx.now() if item else 60
            )
        if overtaken:
            self._set(*overtaken, status=OutboxStatus.SKIPPED)
        if item is None or wait > 0:
            return wait
        try:
            # One that an earlier process left may be what killed it, so this try is counted before it is made.
            if max(item.created_at, item.not_before) < started_at <= self.database.now():
                self._count_fault(item.id, pauses=False)
            elif item.kind == outbox.COMMENT_ANSWER:
                self._answer_comment(item)
            else:
                self._advance(item)
        except Exception as error:
            if isinstance(error, LeaseLost) or is_out_of_room(error):
                raise
            trace = None if may_pass(error) else error
            log.warning("Could not deliver outbox row %s (%s)", item.id, type(error).__name__, exc_info=trace)
            self._count_fault(item.id, pauses=True)
        return 0

    def _advance(self, item: OutboxItem) -> None:
        stored = PlannedSend.model_validate(item.parcel) if item.parcel else None
        with self.database.read() as tx:
            chat = tx.get_one(Chat, self.chat_key)
            planned = self._plan(tx, chat, item, stored)
        if isinstance(planned, PlannedSend) and planned.parts:
            if self._is_kept_back(chat, item, planned):
                return
            if planned is not stored:
                with self._fenced() as tx:
                    _update_items(tx, [item.id], parcel=planned.model_dump(mode="json"))
                    if not planned.live_key:
                        record_shown(tx, chat, planned.card, planned.choices)
            self._send(chat, item, planned)
        elif isinstance(planned, float):
            self._set(item.id, faults=0, not_before=planned)
        else:
            self._set(item.id, status=OutboxStatus.SKIPPED)

    def _answer_comment(self, item: OutboxItem) -> None:
        """Answer a document's comment. The chat's replies wait behind it, so it is soon given up, with a notice."""
        with self.database.read() as tx:
            language = tx.get_one(Chat, self.chat_key).language
        try:
            if isinstance(self.channel, MakesDocuments):
                self.channel.answer_comment(**item.payload, language=language)
        except ChannelError as error:
            log.warning("A comment in a document of %s could not be answered: %s", self.chat_key, error)
            if isinstance(error, TryLater) and item.attempts < _COMMENT_RETRIES:
                due = self.database.now() + max(2.0**item.attempts, error.seconds)
                self._set(item.id, attempts=item.attempts + 1, faults=0, not_before=due)
                return
            say = Translator(language)
            why = Text(text=error.told(language), style="note") if isinstance(error, SetupFault) else None
            notice = say.card("", say.text("pull.unanswered"), why, tone="warning").model_dump(mode="json")
            with self._fenced() as tx:
                _update_items(tx, [item.id], status=OutboxStatus.SKIPPED)
                if leases.take(tx, f"told:comments:{self.chat_key}", _LONGEST_WAIT):
                    outbox.post_card(tx, self.chat_key, "", notice, mark=outbox.NOTICE)
        else:
            self._set(item.id, status=OutboxStatus.SENT)

    def _is_kept_back(self, chat: Chat, item: OutboxItem, planned: PlannedSend) -> bool:
        """Skip a row whose group has outsiders, and put off one whose group cannot be checked."""
        try:
            if not outsiders.has_outsiders(self.channel, self.settings.access, chat, item, planned.card):
                return False
        except ChannelError as error:
            outsiders.explain_wait(self.database, self.channel, chat, item, error)
            self._failed(chat, item, planned, error)
        else:
            with self._fenced() as tx:
                outsiders.withhold(tx, item, planned.card)
                _update_items(tx, [item.id], status=OutboxStatus.SKIPPED, parcel=None)
        return True

    def _plan(
        self, tx: Transaction, chat: Chat, item: OutboxItem, stored: PlannedSend | None
    ) -> PlannedSend | float | None:
        if chat.left_at:
            return None
        try:
            if stored:
                return checked_again(tx, self.channel, chat, item, stored)
            showing = present(tx, self.settings, chat, item, self.channel.capabilities)
            return plan_send(tx, self.channel, chat.key, showing) if showing else None
        except Exception as error:
            if stored or may_pass(error):
                raise
            log.exception("Could not make a card of outbox row %s", item.id)
            notice = undeliverable(chat.language)
            return PlannedSend(card=notice, parts=self.channel.render_plain(notice), fallback=2)

    def _send(self, chat: Chat, item: OutboxItem, planned: PlannedSend) -> None:
        part, message_id = planned.parts[planned.sent], planned.replaces
        try:
            if planned.replaces:
                self.channel.edit(message_id, part)
            else:
                to = Destination(chat.address, "" if planned.topic_gone else item.thread)
                message_id = self.channel.send(to, self._with_file(part), planned.key(item))
        except ChannelError as error:
            self._failed(chat, item, planned, error)
        except Exception as error:
            if may_pass(error):
                raise
            log.exception("Could not send outbox row %s", item.id)
            self._failed(chat, item, planned, ContentRejected("a fault in the channel"))
        else:
            self._sent(item, planned, message_id)

    def _with_file(self, part: Json) -> Json:
        if STORED not in part:
            return part
        with self.database.read() as tx:
            content = tx.scalar(select(ExportedFile.content).where(ExportedFile.key == part[STORED]))
        if content is None:
            raise ContentRejected("its file is no longer kept")
        return part | {BYTES: content}

    def _sent(self, item: OutboxItem, planned: PlannedSend, message_id: str) -> None:
        planned.sent += 1
        is_whole = planned.sent == len(planned.parts)
        live_key = planned.live_key if is_whole else None
        kept = planned.card.model_dump(mode="json") if live_key or self.channel.capabilities.reads_from_store else None
        now = {"status": OutboxStatus.SENT, "parcel": None} if is_whole else {"parcel": planned.model_dump(mode="json")}
        with self._fenced() as tx:
            sent = {"chat_key": item.chat_key, "message_id": message_id, "live_key": live_key, "card": kept}
            tx.add(SentMessage(**sent, sent_at=tx.now()))
            _update_items(tx, [item.id], attempts=0, faults=0, **now)
            if is_whole and planned.reminds:
                due = tx.now() + REMINDER_SECONDS
                outbox.post(
                    tx, item.chat_key, item.thread, item.kind, item.payload, task_id=item.task_id, not_before=due
                )

    def _failed(self, chat: Chat, item: OutboxItem, planned: PlannedSend, error: ChannelError) -> None:
        log.warning("Sending to %s failed: %s", chat.key, error)
        if isinstance(error, SetupFault):
            self._tell_operator(error)
        now = self.database.now()
        if isinstance(error, TargetGone) and (planned.replaces or not planned.topic_gone):
            planned.topic_gone, planned.replaces = not planned.replaces, ""
        elif isinstance(error, ContentRejected) and planned.fallback < 2:
            card = undeliverable(chat.language) if planned.fallback else planned.card
            # From its start: the plain form splits differently, and a repeat is better than a gap.
            planned.parts, planned.sent, planned.replaces = self.channel.render_plain(card), 0, ""
            planned.card, planned.fallback = card, planned.fallback + 1
        elif isinstance(error, ChatGone | TargetGone | ContentRejected) or now - item.created_at > GIVE_UP_SECONDS:
            with self._fenced() as tx:
                self._set_aside(tx, item.id, tell=not isinstance(error, ChatGone))
            return
        else:
            backoff = min(0.5 * 2 ** min(item.attempts, 10), _LONGEST_WAIT)
            wait = max(backoff, error.seconds) if isinstance(error, TryLater) else max(backoff, 5)
            self._set(item.id, attempts=item.attempts + 1, faults=0, not_before=now + wait)
            return
        self._set(item.id, parcel=planned.model_dump(mode="json"))

    def _count_fault(self, item_id: int, *, pauses: bool) -> None:
        """Count a fault against a row. A database outage fails this too, and so is not counted."""
        with self._fenced() as tx:
            row = tx.get(OutboxItem, item_id)
            if row is None or row.status != OutboxStatus.PENDING:
                return
            row.faults += 1
            row.not_before = tx.now() + (pause_after(row.faults) if pauses else 0)
            if row.faults >= MAX_FAULTS:
                self._set_aside(tx, item_id, tell=True)
                if not row.payload.get(outbox.NOTICE):  # or each notice would get one of its own
                    notice = undeliverable(tx.get_one(Chat, self.chat_key).language).model_dump(mode="json")
                    outbox.post_card(tx, self.chat_key, row.thread, notice, mark=outbox.NOTICE)

    def _set_aside(self, tx: Transaction, item_id: int, *, tell: bool) -> None:
        _update_items(tx, [item_id], status=OutboxStatus.UNDELIVERABLE)
        log.error("Outbox row %s is set aside as undeliverable", item_id)
        if tell and leases.take(tx, f"told:{self.chat_key}", _TELL_AGAIN_SECONDS):
            tell_operator(tx, "operator.reply_set_aside", number=item_id, chat=self.chat_key)

    def _tell_operator(self, fault: SetupFault) -> None:
        """Report each fault once a day, across all chats and gateways. A lease left to run out is the timer."""
        name = f"told:{hashlib.sha256(str(fault).encode()).hexdigest()[:16]}"
        with self._fenced() as tx:
            if leases.take(tx, name, _TELL_AGAIN_SECONDS):
                tell_operator(tx, "operator.setup_fault", reason=fault.told)

    def _set(self, *item_ids: int, **values: object) -> None:
        with self._fenced() as tx:
            _update_items(tx, item_ids, **values)


def _update_items(tx: Transaction, item_ids: Iterable[int], **values: object) -> None:
    tx.execute(update(OutboxItem).where(OutboxItem.id.in_(item_ids)).values(values))
