"""Reading linked Docs as text files. Only a link's token is used: its address is never opened."""

import logging
from collections.abc import Sequence

from bot.doc_links import Link
from bot.inbound import Attachment, InboundMessage
from core.text.strings import storable
from core.transfer.headings import kind_of
from handlers.channel import MAX_FILE_BYTES, ContentRejected, Fetched
from handlers.feishu import markup, scopes
from handlers.feishu.api import Api
from handlers.feishu.content import Payload, changed
from handlers.feishu.doc_access import Guarded, may_copy
from handlers.feishu.errors import MissingScope, Refused
from handlers.feishu.sdk import sdk

log = logging.getLogger(__name__)

# Feishu reads out five Docs a second, and a retry starts again from the first.
MAX_LINKS = 5
_REASONS = {
    **dict.fromkeys((970003, 131006, 1770032), "link_unshared"),
    **dict.fromkeys((970005, 131005, 1770002, 1770003), "link_gone"),
    970002: "link_not_doc",
    1770033: "link_too_large",
}


class _Unreadable(Exception):
    """Its argument is a value of `InboundMessage.unreadable`."""


class _Meta(Payload):
    title: str = ""
    owner_id: str = ""


class _Failure(Payload):
    code: int


class _Metas(Payload):
    metas: tuple[_Meta, ...] = ()
    failed_list: tuple[_Failure, ...] = ()


class _Node(Payload):
    node_token: str
    # Of the page that a shortcut leads to.
    origin_node_token: str = ""
    obj_token: str
    obj_type: str
    title: str = ""
    owner: str = ""


def with_docs(api: Api, incoming: InboundMessage, links: Sequence[Link]) -> Fetched:
    """Attach all of the Docs, or none and the reason."""
    try:
        if len(links) > MAX_LINKS:
            raise _Unreadable("link_too_many")
        files = tuple(_read(api, incoming, link) for link in links)
        if sum(len(data) for _, data in files) > MAX_FILE_BYTES:
            raise _Unreadable("link_too_large")
    except _Unreadable as reason:
        return Fetched(changed(incoming, unreadable=str(reason)))
    except MissingScope as error:
        log.warning("A linked Feishu Doc could not be read. %s", error)
        return Fetched(changed(incoming, unreadable="link_scope", missing_scope=error.scope))
    except (ContentRejected, ValueError) as error:
        log.warning("A linked Feishu Doc could not be read. %s", error)
        code = error.code if isinstance(error, Refused) else 0
        return Fetched(changed(incoming, unreadable=_REASONS.get(code, "link_failed")))
    # The Docs are the material, so a quoted message that could not be had no longer matters.
    attachments = tuple(Attachment(name=name) for name, _ in files)
    return Fetched(changed(incoming, attachments=attachments, unreadable=""), files)


def _read(api: Api, incoming: InboundMessage, link: Link) -> tuple[str, bytes]:
    if link.kind == "wiki":
        node = _node(api, link.token)
        doc, title = Link(node.obj_type, node.obj_token), node.title
        guarded = Guarded("wiki", node.origin_node_token or node.node_token, node.owner)
        if guarded.token != node.node_token:  # a shortcut has an owner of its own
            guarded = guarded._replace(owner=_node(api, guarded.token).owner)
    elif link.kind == "docx":
        meta = _meta(api, link.token)
        doc, title, guarded = link, meta.title, Guarded("docx", link.token, meta.owner_id)
    else:
        raise _Unreadable("link_not_doc")
    if not may_copy(api, incoming, guarded):
        raise _Unreadable("link_not_theirs")
    if doc.kind != "docx":
        raise _Unreadable("link_not_doc")
    # Plain text, since the Markdown export escapes the author's punctuation.
    text = _without_title(api.doc_text(doc.token), title)
    if not text.strip():
        raise _Unreadable("link_empty")
    return markup.file_name(f"{storable(title).strip() or 'Doc'}.txt"), storable(text).encode()


def _without_title(text: str, title: str) -> str:
    """Drop the title that Feishu puts first, unless it is the only heading of the first chapter."""
    first, _, body = text.partition("\n")
    opening = body.lstrip().partition("\n")[0]
    is_heading = opening and kind_of(first) == "chapter" and kind_of(opening) != "chapter"
    return body if first.strip() == title.strip() and not is_heading else text


def _node(api: Api, token: str) -> _Node:
    request = sdk().api.wiki.v2.GetNodeSpaceRequest.builder().token(token).build()
    answer = api.data(lambda client, option: client.wiki.v2.space.get_node(request, option), scopes.WIKI_NODE)
    return _Node.model_validate(answer.get("node"))


def _meta(api: Api, token: str) -> _Meta:
    body = {"request_docs": [{"doc_token": token, "doc_type": "docx"}]}
    request = sdk().api.drive.v1.BatchQueryMetaRequest.builder().user_id_type("open_id").request_body(body).build()
    answer = _Metas.model_validate(
        api.data(lambda client, option: client.drive.v1.meta.batch_query(request, option), scopes.DOC_META)
    )
    if not answer.metas:
        code = answer.failed_list[0].code if answer.failed_list else 0
        raise Refused(f"Feishu does not describe it (code {code}).", code)
    return answer.metas[0]
