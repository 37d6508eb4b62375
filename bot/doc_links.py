"""Telling a link to an online document that stands for a file from one that is only mentioned."""

import re
from typing import NamedTuple

from bot.agent.phrasings import bare, phrased
from bot.commands.table import BY_NAME
from bot.inbound import InboundMessage
from bot.parsing import split_command, take_chapters
from bot.prose import is_prose

_ADDRESS = (
    r"(?<![a-z\d./=@-])(?:https?://)?(?:[a-z\d-]{1,63}\.){0,4}(?:feishu\.cn|larksuite\.com|larkoffice\.com)"
    r"/(?P<kind>docx|wiki|docs?|sheets|base|mindnotes|slides|minutes|file|drive/folder)"
    r"/(?P<token>[a-z\d]{8,64})(?![a-z\d])/?(?:[?#][\w%&=#+.~:/-]*)?"
)
# Bare, or under a title as [title](address).
_LINK = re.compile(
    rf"(?P<title>\[(?:[^\[\]\n]|\[[^\[\]\n]{{0,80}}\]){{0,200}}\]\()?{_ADDRESS}(?(title)\))", re.IGNORECASE | re.ASCII
)
_IMPORT = re.compile(
    r"把?(?:这[个篇份本些]?)?(?:文档|书|稿子)?导入(?:一下)?(?:这[个篇份本些]?)?(?:文档|书|稿子)?"
    r"|import(?: this| these)?(?: docs?)?",
    re.IGNORECASE,
)
# The file's name in "/file SOUL.md", or the note's in "/notes add 大纲：".
_TARGET = re.compile(r"(?:[\w-]+\.md)?", re.IGNORECASE)
_NOTE_NAME = re.compile(r"[^\n:：，。]{0,40}")
_AROUND = " \t\r\n\u3000\xa0\u200b,，:：、;；。.()（）<>"
_LONGEST_MESSAGE = 5000
_LONGEST_REQUEST = 200


class Link(NamedTuple):
    # The first part of its path, such as docx or wiki.
    kind: str
    token: str


def is_link(address: str) -> bool:
    return bool(_LINK.fullmatch(address))


def take_links(incoming: InboundMessage) -> tuple[list[Link], InboundMessage]:
    """Return the links that are given in place of a file, and the message without them."""
    if incoming.attachments or incoming.inference:
        return [], incoming
    links, words = _split(incoming.text)
    if links:
        return (links, incoming.model_copy(update={"text": words})) if _wants_file(words) else ([], incoming)
    links, beside = _split(incoming.quoted_text)
    if (
        links
        and _wants_file(words)
        and (_wants_file(beside) or (_command(words)[0] == "import" and not is_prose(beside)))
    ):
        return links, incoming.model_copy(update={"quoted_text": ""})
    return [], incoming


def _split(text: str) -> tuple[list[Link], str]:
    found = list(_LINK.finditer(text)) if len(text) <= _LONGEST_MESSAGE else []
    if not found:
        return [], text
    links = dict.fromkeys(Link(one["kind"].lower(), one["token"]) for one in found)
    return list(links), _LINK.sub("", text).strip(_AROUND)


def _wants_file(words: str) -> bool:
    """Whether these words ask for something to be done with a file, and bring no text of their own."""
    if "\n" in words or len(words) > _LONGEST_REQUEST:
        return False
    if not words or _IMPORT.fullmatch(bare(words)):
        return True
    is_typed = split_command(words, BY_NAME) is not None
    name, arguments = _command(words if is_typed else phrased(words, lambda _: False) or "")
    rest = take_chapters(arguments)[1]
    match name:
        case "import":
            return True
        case "notes add":
            return bool(_NOTE_NAME.fullmatch(arguments))
        case "append":
            return not is_prose(rest)
        case "replace":
            return not rest
    return bool(is_typed and name and BY_NAME[name].takes_enclosures and _TARGET.fullmatch(rest))


def _command(text: str) -> tuple[str, str]:
    """Return a command's own name, whichever was typed, and its arguments."""
    name, arguments = split_command(text, BY_NAME) or (None, "")
    return BY_NAME[name].name if name else "", arguments
