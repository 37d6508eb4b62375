"""Reading back a Doc that the bot made, with its open comments, and answering those."""

import logging
from collections.abc import Callable
from functools import partial

from core.db.base import Json
from core.text.strings import storable
from core.transfer.round_trip import Remark, Snapshot, Thread
from handlers.channel import TryLater
from handlers.feishu.api import Api, paged
from handlers.feishu.errors import MissingScope, Refused

log = logging.getLogger(__name__)

_GONE = {1770002, 1770003, 1069304, 1069305, 1069307}
# Feishu's documentation says to try these again.
_PASSING = {1069301, 1069399}


def snapshot(api: Api, token: str, me: Callable[[], str], name_of: Callable[[str], str]) -> Snapshot:
    """Read a Doc. Its edits come back even if its comments cannot."""
    text = ""
    try:
        text = storable(api.doc_text(token)).partition("\n")[2]  # the first line is its title
        found = paged(partial(api.doc_comments, token)) if text.strip() else ()
        threads = [_thread(api, token, one, me(), name_of) for one in found if not one.get("is_solved")]
        if unsure := [one for one in threads if one.quote and text.count(one.quote) > 1]:
            marked = _marked_paragraphs(api, token)
            for thread in unsure:
                thread.paragraph = marked.get(thread.id, "")
    except MissingScope as error:
        return Snapshot(text=text, failure="scope", scope=error.scope)
    except Refused as error:
        log.warning("A Feishu Doc could not be read back. %s", error)
        return Snapshot(text=text, failure="gone" if error.code in _GONE else "refused")
    return Snapshot(text=text, threads=threads)


def _marked_paragraphs(api: Api, token: str) -> dict[str, str]:
    """Return the first paragraph that each comment marks, by its id. The comment itself has only the marked words."""
    marked: dict[str, str] = {}
    for block in paged(partial(api.doc_blocks, token)):
        # The text is under a key that is named for the block's type.
        elements = [one for body in block.values() if isinstance(body, dict) for one in body.get("elements") or ()]
        runs = [one["text_run"] for one in elements if one.get("text_run")]
        text = storable("".join(run.get("content") or "" for run in runs))
        for run in runs:
            for comment in (run.get("text_element_style") or {}).get("comment_ids") or ():
                marked.setdefault(comment, text)
    return marked


def resolve(api: Api, token: str, comment: str, text: str, me: str) -> None:
    """Reply to a comment and resolve it. A reply has no idempotency key, so an earlier try's is looked for first."""
    try:
        replies = paged(partial(api.doc_replies, token, comment))
        if not any(one.get("user_id") == me and _words(one, str) == text for one in replies):
            try:
                api.reply_to_comment(token, comment, text)
            except Refused as error:  # a comment on the whole Doc takes no reply
                if error.code in _PASSING:
                    raise
        api.resolve_comment(token, comment)
    except Refused as error:
        if error.code in _PASSING:
            raise TryLater(str(error)) from None
        if error.code not in _GONE:
            raise


def _thread(api: Api, token: str, comment: Json, me: str, name_of: Callable[[str], str]) -> Thread:
    replies = (comment.get("reply_list") or {}).get("replies") or ()
    if comment.get("has_more"):
        replies = paged(partial(api.doc_replies, token, comment["comment_id"]))
    remarks = [
        Remark(id=one["reply_id"], user=one["user_id"], name=name_of(one["user_id"]), text=text)
        for one in replies
        if one.get("user_id") not in (None, "", me) and (text := _words(one, name_of))
    ]
    quote = "" if comment.get("is_whole") else storable(comment.get("quote") or "")
    return Thread(id=comment["comment_id"], quote=quote, remarks=remarks)


def _words(reply: Json, name_of: Callable[[str], str]) -> str:
    words = []
    for element in (reply.get("content") or {}).get("elements") or ():
        match element:
            case {"type": "text_run", "text_run": {"text": str(text)}}:
                words.append(text)
            case {"type": "docs_link", "docs_link": {"url": str(url)}}:
                words.append(url)
            case {"type": "person", "person": {"user_id": str(user)}} if name := name_of(user):
                words.append(f"@{name} ")
    return storable("".join(words)).strip()
