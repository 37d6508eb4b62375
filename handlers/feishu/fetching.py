"""Getting what an event only points to: the quoted message and the files."""

import logging

from bot.doc_links import take_links
from bot.inbound import InboundMessage, Mention
from handlers.channel import MAX_FILE_BYTES, ChatGone, ContentRejected, Fetched, TargetGone
from handlers.feishu import content, forwards
from handlers.feishu.api import Api
from handlers.feishu.content import Content, Payload, changed
from handlers.feishu.errors import FileTooLarge, MissingScope
from handlers.feishu.fetched_message import FetchedMessage
from handlers.feishu.linked_docs import with_docs

log = logging.getLogger(__name__)

# Asking again would not help, so the person is told instead.
_FINAL = (MissingScope, ContentRejected, TargetGone, ChatGone)


class _Message(FetchedMessage):
    chat_id: str = ""


class _Messages(Payload):
    items: list[_Message]


def with_quote(api: Api, incoming: InboundMessage) -> InboundMessage:
    if incoming.forwarded:
        return forwards.with_forward(api, incoming)
    if not incoming.quoted_id:
        return incoming
    try:
        quote = _quote(api, incoming)
    except (*_FINAL, ValueError) as error:
        log.warning("A quoted Feishu message could not be read. %s", error)
        return changed(incoming, unreadable="quote_forbidden" if isinstance(error, MissingScope) else "quote_failed")
    return changed(
        incoming,
        quoted_text=quote.text,
        forwarded=quote.forwarded,
        attachments=incoming.attachments + (() if incoming.spoken else quote.attachments),
        unreadable="unsupported" if quote.unsupported else incoming.unreadable,
    )


def with_files(api: Api, incoming: InboundMessage) -> Fetched:
    """Download all of the files or none, so that a part of a manuscript is never taken for the whole."""
    links, without_links = take_links(incoming)
    if links:
        return with_docs(api, without_links, links)
    files: list[tuple[str, bytes]] = []
    try:
        for attachment in incoming.attachments:
            source = attachment.source
            files.append((attachment.name, api.download(source["message_id"], source["file_key"])))
            if sum(len(data) for _, data in files) > MAX_FILE_BYTES:
                raise FileTooLarge(f"It is over {MAX_FILE_BYTES} bytes.")
    except _FINAL as error:
        log.warning("A file could not be had from Feishu. %s", error)
        return Fetched(
            changed(incoming, unreadable="file_too_large" if isinstance(error, FileTooLarge) else "file_failed")
        )
    return Fetched(incoming, tuple(files))


def _quote(api: Api, incoming: InboundMessage) -> Content:
    data = api.message(incoming.quoted_id).get("data")
    for message in _Messages.model_validate(data).items:
        if (message.message_id, message.chat_id) == (incoming.quoted_id, incoming.chat) and not message.deleted:
            if message.msg_type == forwards.MERGED:
                return Content(forwards.discussion_in(data, message.message_id), forwarded=True)
            people = {mention.key: Mention(user=mention.id, name=mention.name) for mention in message.mentions}
            return content.read(message.message_id, message.msg_type, message.body.content, people)
    raise TargetGone("It was recalled, or is in another chat.")
