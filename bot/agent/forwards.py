"""A merged forward that came alone. It stays in the inbox, where its sender's next message finds it."""

from sqlalchemy import select

from bot.agent.task import MOST_SHOWN
from bot.cards import Card, Text
from bot.context import ReadContext
from bot.inbound import InboundMessage
from core.tasks.messages.tables import InboxItem, InboxStatus
from core.text.strings import letters_of, shorten

KEPT_MINUTES = 30
_MOST_LOOKED_AT = 50


def asking_card(ctx: ReadContext) -> Card:
    say, text = ctx.say, ctx.incoming.quoted_text
    return say.card(
        "",
        say.text("forward.ask"),
        Text(text=shorten(text, 120), style="quote"),
        say.note("forward.kept", minutes=KEPT_MINUTES),
        say.note("forward.long", limit=MOST_SHOWN) if len(text) > MOST_SHOWN else None,
    )


def with_kept_forward(ctx: ReadContext) -> InboundMessage:
    """Return the message, quoting the forward that it follows or that the card it replies to asked about."""
    incoming = ctx.incoming
    is_reply = letters_of(ctx.say("forward.ask")) in letters_of(incoming.quoted_text) and not incoming.forwarded
    if incoming.quoted_text and not is_reply:
        return incoming
    lately = select(InboxItem.payload).where(
        InboxItem.status.in_((InboxStatus.DONE, InboxStatus.REFUSED)),
        InboxItem.chat_key == ctx.chat.key,
        InboxItem.received_at > ctx.tx.now() - KEPT_MINUTES * 60,
    )
    theirs = ("message", incoming.sender, incoming.thread, ctx.book.id)
    for said in ctx.tx.scalars(lately.order_by(InboxItem.id.desc()).limit(_MOST_LOOKED_AT)).all():
        if tuple(map(said.get, ("kind", "sender", "thread", "workspace"))) != theirs:
            continue
        if said.get("forwarded") and not said["text"]:
            kept = said["quoted_text"]
            return incoming.model_copy(update={"quoted_text": kept, "forwarded": True}) if kept else incoming
        if said["text"] and not (is_reply or said.get("inference")):
            break
    return incoming
