"""Deciding what a chat is sent next, and when. Nothing here talks to a platform."""

import hashlib
from collections.abc import Sequence

from pydantic import BaseModel
from sqlalchemy import bindparam, select

from bot.card_fallback import numbered, plain_mode_offer, with_fill_button
from bot.cards import Card
from bot.inbound import EPOCH_MARK, Capabilities
from bot.long_buttons import with_short_commands
from bot.presenting import Showing, fit_to_see, still_working
from core.book.tables.workspaces import Chat
from core.db.base import Json
from core.db.database import Transaction
from core.ops.backup.epochs import current_epoch
from core.tasks.events import Event
from core.tasks.messages.tables import OutboxItem, OutboxStatus, SentMessage
from handlers.channel import ENDED, LIVE, Channel

# With its first showing and its last edit, a progress card costs five calls at most.
MAX_METERED_EDITS = 3
REMINDER_SECONDS = 120
_MAX_RENDERS = 3
_QUEUE = (
    select(OutboxItem)
    .where(OutboxItem.chat_key == bindparam("chat"), OutboxItem.status == OutboxStatus.PENDING)
    .order_by(OutboxItem.id)
    .limit(200)
)
_PENDING, _PENDING_IN_THREAD = _QUEUE, _QUEUE.where(OutboxItem.thread == bindparam("thread"))
_SHOWINGS = (
    select(SentMessage)
    .where(SentMessage.chat_key == bindparam("chat"), SentMessage.live_key == bindparam("live_key"))
    .order_by(SentMessage.id)
)
_LATELY_SENT = (
    select(SentMessage.sent_at)
    .where(SentMessage.chat_key == bindparam("chat"), SentMessage.sent_at > bindparam("since"))
    .order_by(SentMessage.sent_at.desc())
    .offset(bindparam("newer"))
    .limit(1)
)


class PlannedSend(BaseModel):
    """An outbox row, rendered. It is stored before it is sent, so that a retry sends the same and repeats nothing."""

    card: Card
    parts: list[Json]
    sent: int = 0
    # Where the buttons go as numbers, the command of each.
    choices: dict[str, str] = {}
    # The message to edit instead of sending a new one.
    replaces: str = ""
    live_key: str | None = None
    # Come back to this row after a while, to say that the work goes on.
    reminds: bool = False
    # 1 once the card was refused and goes as plain text; 2 once that was too, and only a notice goes.
    fallback: int = 0
    topic_gone: bool = False
    # How often it was rendered afresh, because its chat came to be allowed less while it waited.
    edition: int = 0

    def key(self, item: OutboxItem) -> str:
        """Return the next part's idempotency key, by which a platform knows a retry."""
        which = (item.id, item.created_at, self.sent, self.fallback, self.topic_gone)
        return hashlib.sha256(repr((*which, self.edition) if self.edition else which).encode()).hexdigest()[:32]


def next_item(tx: Transaction, chat_key: str, thread: str | None) -> tuple[OutboxItem | None, list[int]]:
    """The row to send, due or not, and the ids of progress rows that a newer one has overtaken."""
    query = _PENDING if thread is None else _PENDING_IN_THREAD
    items = tx.scalars(query, {"chat": chat_key, "thread": thread}).all()
    progress = [item for item in items if item.kind == Event.PROGRESS]
    # What is due sooner outranks a reminder, even one posted after it.
    now = tx.now()
    newest = {
        (item.task_id, item.thread): item for item in sorted(progress, key=lambda item: -max(item.not_before, now))
    }
    overtaken: list[int] = []
    for item in items:
        if item.kind != Event.PROGRESS or item.parcel:
            return item, overtaken
        if newest[item.task_id, item.thread] is not item:
            overtaken.append(item.id)
        elif item.not_before <= now:  # progress that is waiting its turn holds nothing up
            return item, overtaken
    return None, overtaken


def plan_send(tx: Transaction, channel: Channel, chat_key: str, showing: Showing) -> PlannedSend | float | None:
    """Return a planned send, or the time at which to try again, or None if the card is not worth showing."""
    capabilities, card, replaces = channel.capabilities, showing.card, showing.replaces
    reminds = bool(showing.live_key and not capabilities.edits_cards and showing.running)
    shown = card
    if showing.live_key:
        earlier: Sequence[SentMessage] = tx.scalars(_SHOWINGS, {"chat": chat_key, "live_key": showing.live_key}).all()
        if showing.ended and not (earlier and (capabilities.edits_cards or capabilities.streams)):
            return None  # its result says all that there is to say
        if earlier:
            last, unchanged = earlier[-1], earlier[-1].card == card.model_dump(mode="json")
            spent = capabilities.metered and len(earlier) > MAX_METERED_EDITS and not showing.ended
            if spent or (unchanged and not reminds):
                return None
            due = last.sent_at + (REMINDER_SECONDS if unchanged else capabilities.progress_gap)
            if due > tx.now() and not showing.ended:
                return due
            replaces = last.message_id
            shown = still_working(card, round((tx.now() - earlier[0].sent_at) / 60)) if unchanged else card
    planned = PlannedSend(card=card, parts=[], live_key=showing.live_key, reminds=reminds)
    chat = tx.get_one(Chat, chat_key)
    plain = chat.plain or capabilities.cards_reach == "none"
    if not showing.live_key and (plain or not capabilities.text_boxes):
        planned.card = shown = with_fill_button(card)
    if showing.live_key and capabilities.streams:
        planned.parts = [part | {LIVE: showing.live_key, ENDED: showing.ended} for part in channel.render_plain(shown)]
    elif plain:
        shown, planned.choices = (shown, {}) if showing.live_key else numbered(tx, chat, shown)
        planned.parts = channel.render_plain(shown)
    else:
        planned.parts = channel.render(_in_epoch(with_short_commands(shown), current_epoch(tx)))
        if capabilities.cards_reach == "some" and not _has_been_sent_anything(tx, chat_key):
            planned.parts[:0] = channel.render_plain(plain_mode_offer(chat.language))
    planned.replaces = replaces if capabilities.edits_cards and len(planned.parts) == 1 else ""
    return planned


def checked_again(
    tx: Transaction, channel: Channel, chat: Chat, item: OutboxItem, stored: PlannedSend
) -> PlannedSend | float | None:
    """Replan a stored send if its chat has since lost the book or gained a reader. Otherwise return `stored`."""
    card = fit_to_see(tx, chat, stored.card, item)
    if card == stored.card:
        return stored
    # A progress card is left to the next one.
    if card is None or stored.live_key or stored.edition >= _MAX_RENDERS:
        return None
    planned = plan_send(tx, channel, chat.key, Showing(card, stored.replaces))
    return planned.model_copy(update={"edition": stored.edition + 1}) if isinstance(planned, PlannedSend) else planned


def _in_epoch(card: Card, epoch: str) -> Card:
    return card.model_copy(update={"workspace": f"{card.workspace}{EPOCH_MARK}{epoch}"}) if epoch else card


def _has_been_sent_anything(tx: Transaction, chat_key: str) -> bool:
    return tx.scalar(select(SentMessage.id).where(SentMessage.chat_key == chat_key).limit(1)) is not None


def free_at(tx: Transaction, chat_key: str, capabilities: Capabilities) -> float:
    """When the chat's rate limits allow one more message."""
    times = [0.0]
    for count, seconds in capabilities.rates:
        if oldest := tx.scalar(_LATELY_SENT, {"chat": chat_key, "since": tx.now() - seconds, "newer": count - 1}):
            times.append(oldest + seconds)
    return max(times)
