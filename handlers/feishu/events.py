"""Feishu's events as `InboundMessage`. Knows nothing of how they arrived."""

from functools import partial
from typing import Any, Literal

from pydantic import Field

from bot.inbound import InboundMessage, Mention
from core.db.base import Json
from handlers.feishu import content, topics, voice
from handlers.feishu.content import Id, Payload

PLATFORM = "feishu"

_CHAT_EVENTS: dict[str, Literal["joined", "left", "opened", "departed", "changed"]] = {
    "im.chat.member.bot.added_v1": "joined",
    "im.chat.member.bot.deleted_v1": "left",
    "im.chat.disbanded_v1": "left",
    "im.chat.access_event.bot_p2p_chat_entered_v1": "opened",
    "im.chat.updated_v1": "changed",
    "im.chat.member.user.added_v1": "changed",
    "im.chat.member.user.deleted_v1": "departed",
    # Whoever invited them took it back.
    "im.chat.member.user.withdrawn_v1": "departed",
}

# What an app must subscribe to.
EVENTS = ("im.message.receive_v1", *_CHAT_EVENTS, "application.bot.menu_v6")
CALLBACKS = ("card.action.trigger",)

_incoming = partial(InboundMessage, platform=PLATFORM)


class _Header(Payload):
    event_id: Id
    event_type: str
    app_id: str
    tenant_key: str = ""


class _User(Payload):
    open_id: str = ""


class _Mention(Payload):
    key: str
    id: _User = _User()
    name: str = ""
    mentioned_type: str = ""


class _Sender(Payload):
    sender_id: _User = _User()
    sender_type: str
    tenant_key: str = ""


class _Message(Payload):
    message_id: Id
    chat_id: Id
    chat_type: str
    message_type: str
    content: str = ""
    mentions: tuple[_Mention, ...] = ()
    root_id: str = ""
    parent_id: str = ""
    thread_id: str = ""


class _MessageEvent(Payload):
    sender: _Sender
    message: _Message


class _Member(Payload):
    user_id: _User = _User()
    name: str = ""


class _ChatEvent(Payload):
    chat_id: Id
    operator_id: _User = _User()
    external: bool | None = None
    name: str = ""
    users: tuple[_Member, ...] = ()


class _Operator(Payload):
    open_id: Id


class _MenuOperator(Payload):
    operator_id: _Operator
    operator_name: str = ""


class _MenuEvent(Payload):
    operator: _MenuOperator
    event_key: str = Field(min_length=1, max_length=100)


class _Action(Payload):
    value: Any = None
    form_value: Json = Field(default_factory=dict)


class _Context(Payload):
    open_message_id: Id
    open_chat_id: Id


class _ClickEvent(Payload):
    operator: _Operator
    action: _Action
    context: _Context


class _ButtonValue(Payload):
    command: str
    workspace: str = ""
    thread: str = ""
    # On a form's button, the name of its text box.
    field: str = ""


def incoming_of(payload: Json) -> InboundMessage | None:
    """Parse an event, or return None for one that the bot does not use. Raises `ValueError` if malformed."""
    header, event = _Header.model_validate(payload.get("header")), payload.get("event")
    if header.event_type == "im.message.receive_v1":
        return _message(header, _MessageEvent.model_validate(event))
    if header.event_type == "card.action.trigger":
        return _click(header, _ClickEvent.model_validate(event))
    if header.event_type == "application.bot.menu_v6":
        return _menu(header, _MenuEvent.model_validate(event))
    if kind := _CHAT_EVENTS.get(header.event_type):
        change = _ChatEvent.model_validate(event)
        return _incoming(
            kind=kind,
            app=header.app_id,
            dedupe_key=header.event_id,
            chat=change.chat_id,
            is_group=kind != "opened",
            sender=change.operator_id.open_id,
            external=change.external,
            chat_name=change.name,
            mentions=tuple(
                Mention(user=one.user_id.open_id, name=one.name) for one in change.users if one.user_id.open_id
            ),
        )
    return None


def _message(header: _Header, event: _MessageEvent) -> InboundMessage | None:
    """Parse a message event. The bot's own mention stays in: telling it apart takes a call, which `fetch` makes."""
    message, sender = event.message, event.sender.sender_id.open_id
    is_group = message.chat_type != "p2p"
    mentions = [mention for mention in message.mentions if mention.key != "@_all" and mention.id.open_id]
    recalled = not message.content
    if event.sender.sender_type != "user" or not sender or message.message_type == "system":
        return None
    if recalled or (is_group and not mentions):
        return None
    people = {mention.key: Mention(user=mention.id.open_id, name=mention.name) for mention in mentions}
    said = content.read(message.message_id, message.message_type, message.content, people, to_bot=True)
    in_topic = bool(message.thread_id) or message.chat_type == "topic_group"
    thread = (message.root_id or message.message_id) if in_topic else ""
    is_forward = message.message_type == "merge_forward"
    incoming = _incoming(
        kind="message",
        app=header.app_id,
        # A redelivery may have a new event id.
        dedupe_key=message.message_id,
        chat=message.chat_id,
        is_group=is_group,
        thread=thread,
        sender=sender,
        from_outside=not header.tenant_key or event.sender.tenant_key != header.tenant_key,
        addressed=not is_group or any(mention.mentioned_type != "user" for mention in mentions),
        text=said.text,
        mentions=said.mentions,
        message_id=message.message_id,
        # Every message in a topic has the first one as its parent, without anybody meaning to quote it.
        quoted_id="" if message.parent_id == thread else message.parent_id,
        attachments=said.attachments,
        forwarded=is_forward,
        unreadable="unsupported" if said.unsupported and not is_forward else "",
    )
    return voice.as_spoken(incoming, message.content) if message.message_type == "audio" else incoming


def _menu(header: _Header, event: _MenuEvent) -> InboundMessage:
    """Parse a menu tap, whose key is a command with _ for a space.

    `fetch` later replaces the person with their chat.
    """
    person = event.operator.operator_id.open_id
    return _incoming(
        kind="message",
        app=header.app_id,
        dedupe_key=header.event_id,
        chat=person,
        is_group=False,
        sender=person,
        sender_name=event.operator.operator_name,
        text="/" + event.event_key.lstrip("/").replace("_", " "),
    )


def _click(header: _Header, event: _ClickEvent) -> InboundMessage | None:
    if not isinstance(event.action.value, dict) or "command" not in event.action.value:
        return None
    button = _ButtonValue.model_validate(event.action.value)
    typed = event.action.form_value.get(button.field) or ""
    if not isinstance(typed, str):
        raise ValueError("a text box holds something other than text")
    return _incoming(
        kind="click",
        app=header.app_id,
        dedupe_key=header.event_id,
        chat=event.context.open_chat_id,
        thread=button.thread,
        sender=event.operator.open_id,
        text=f"{button.command} {typed}".strip(),
        message_id=topics.locate(event.context.open_message_id, button.thread),
        workspace=button.workspace,
    )
