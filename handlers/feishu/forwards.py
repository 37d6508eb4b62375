"""A merged forward as text, with who said what. Its event holds only a placeholder, so it is fetched."""

import logging
from collections.abc import Iterator

from bot.inbound import InboundMessage, Mention
from handlers.channel import ChatGone, ContentRejected, TargetGone
from handlers.feishu import content
from handlers.feishu.api import Api
from handlers.feishu.content import Payload, changed
from handlers.feishu.errors import MissingScope
from handlers.feishu.fetched_message import FetchedMessage

log = logging.getLogger(__name__)

MERGED = "merge_forward"


class _Sender(Payload):
    id: str = ""
    sender_name: str = ""


class _Item(FetchedMessage):
    upper_message_id: str = ""
    sender: _Sender = _Sender()


class _Items(Payload):
    items: list[_Item]


def with_forward(api: Api, incoming: InboundMessage) -> InboundMessage:
    """Fill in the text of a message that is itself a merged forward."""
    try:
        text = discussion_in(api.message(incoming.message_id).get("data"), incoming.message_id)
    except (MissingScope, ContentRejected, TargetGone, ChatGone, ValueError) as error:
        log.warning("A merged forward could not be read. %s", error)
        return changed(incoming, unreadable="forward_failed")
    return changed(incoming, quoted_text=text)


def discussion_in(data: object, message_id: str) -> str:
    """Return a forward's messages, one under another. Raises `ValueError` if Feishu's answer holds none."""
    items = [item for item in _Items.model_validate(data).items if item.upper_message_id and not item.deleted]
    names = {one.id: one.name for item in items for one in item.mentions}
    names |= {item.sender.id: item.sender.sender_name for item in items if item.sender.sender_name}
    unnamed = dict.fromkeys(item.sender.id for item in items if not names.get(item.sender.id))
    names |= {sender: f"#{number}" for number, sender in enumerate(unnamed, 1)}

    def lines(parent: str, above: frozenset[str]) -> Iterator[str]:
        for item in (one for one in items if one.upper_message_id == parent and one.message_id not in above):
            if item.msg_type == MERGED:
                first, rest = "", list(lines(item.message_id, above | {item.message_id}))
            else:
                first, *rest = _words(item).splitlines()
            yield f"{names[item.sender.id]}: {first}".rstrip()
            # Indented, so that no line of a message passes for another speaker's.
            yield from (f"  {line}" for line in rest)

    if not (text := "\n".join(lines(message_id, frozenset([message_id])))):
        raise ValueError("It holds no messages.")
    return text


def _words(item: _Item) -> str:
    """Return a message's text, or else its kind. The files in a forward cannot be downloaded."""
    people = {one.key: Mention(user=one.id, name=one.name) for one in item.mentions}
    try:
        said = content.read(item.message_id, item.msg_type, item.body.content, people)
    except ValueError:
        return f"[{item.msg_type}]"
    return " ".join(filter(None, [said.text, *(f"[{one.name}]" for one in said.attachments)])) or f"[{item.msg_type}]"
