"""What a message says, whether it came in an event or was fetched as a quotation."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.doc_links import is_link
from bot.inbound import Attachment, InboundMessage, Mention
from handlers.feishu.envelope import json_object
from handlers.feishu.markup import unescape

Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_.:-]{1,200}$")]

_PLACEHOLDER = re.compile(r"@_user_\d+|@_all ?")
_COMMAND = re.compile(rf"(?:\s|{_PLACEHOLDER.pattern})*+[/／]")


class Payload(BaseModel):
    """An object in Feishu's JSON, in which null means absent."""

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    @classmethod
    def model_validate(cls, obj: Any, **options: Any) -> Self:
        """Validate, and on failure try again without nulls, which are rare."""
        try:
            return super().model_validate(obj, **options)
        except ValidationError:
            return super().model_validate(_without_nulls(obj), **options)


def _without_nulls(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _without_nulls(value) for key, value in data.items() if value is not None}
    return list(map(_without_nulls, data)) if isinstance(data, list) else data


class _Text(Payload):
    text: str


class _File(Payload):
    file_key: Id
    file_name: str = ""
    is_folder: bool = False


class _Node(Payload):
    tag: str
    text: str = ""
    href: str = ""
    user_id: str = ""

    @property
    def words(self) -> str:
        if self.tag == "at":
            return self.user_id if _PLACEHOLDER.fullmatch(self.user_id) else ""
        if self.href != self.text and is_link(self.href):
            return f"[{self.text}]({self.href})"  # so that its title can be told from the words before it
        return f"{self.text} ({self.href})" if self.href and self.href != self.text else self.text


class _Post(Payload):
    title: str = ""
    content: list[list[_Node]] = []
    content_v2: list[list[_Node]] = []
    files: list[_File] = []


class Content(NamedTuple):
    text: str = ""
    # One for each time that somebody is mentioned, in order.
    mentions: tuple[Mention, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    # It holds a picture, a voice note or the like.
    unsupported: bool = False
    forwarded: bool = False


def read(
    message_id: str, message_type: str, content: str, people: Mapping[str, Mention], *, to_bot: bool = False
) -> Content:
    """Parse a message's content, with `people` keyed by placeholder. Raises `ValueError` if it belies its type."""
    files: list[_File] = []
    text, unsupported = "", False
    match message_type:
        case "text":
            text = _Text.model_validate(json_object(content)).text
        case "post":
            post = _Post.model_validate(json_object(content))
            lines = post.content or post.content_v2
            text = "\n".join("".join(node.words for node in line).rstrip("\n") for line in lines)
            # Above a command a title is only a subject line: first it would hide the command, and last join its text.
            if not (to_bot and _COMMAND.match(text)) or _COMMAND.match(post.title):
                text = f"{post.title}\n{text}"
            files = [file for file in post.files if not file.is_folder]
            unsupported = files != post.files or any(node.tag in ("img", "media") for line in lines for node in line)
        case "file":
            files = [_File.model_validate(json_object(content))]
        case "interactive":
            text = "\n".join(_card_lines(json_object(content)))
            unsupported = not text
        case _:
            unsupported = True
    if not (people or files or "@" in text):
        return Content(text.strip(), unsupported=unsupported)
    mentions = [people[key] for key in _PLACEHOLDER.findall(text) if key in people]
    mentions += [person for person in people.values() if person not in mentions]
    attachments = (
        Attachment(name=file.file_name, source={"message_id": message_id, "file_key": file.file_key}) for file in files
    )
    return Content(_with_names(text, people).strip(), tuple(mentions), tuple(attachments), unsupported)


def without_mention(incoming: InboundMessage, user: str) -> InboundMessage:
    """Remove a user's mentions. Goes in order, so that somebody with the same or a longer name keeps theirs."""
    done, rest = "", incoming.text
    for mention in incoming.mentions:
        before, found, after = rest.partition(f"@{mention.name}")
        if found and mention.user == user:
            done, rest = done + before, after.removeprefix(" ")
        elif found:
            done, rest = done + before + found, after
    others = tuple(dict.fromkeys(mention for mention in incoming.mentions if mention.user != user))
    return incoming.model_copy(update={"text": (done + rest).strip(), "mentions": others})


def changed(incoming: InboundMessage, **fields: object) -> InboundMessage:
    """Copy the message with new fields. Unlike `model_copy`, this validates, which makes the text storable."""
    return InboundMessage.model_validate(dict(incoming) | fields)


def _with_names(text: str, people: Mapping[str, Mention]) -> str:
    def name(found: re.Match[str]) -> str:
        if found[0].startswith("@_all"):
            return ""
        return f"@{people[found[0]].name}" if found[0] in people else found[0]

    return _PLACEHOLDER.sub(name, text)


def _card_lines(node: Any) -> Iterator[str]:
    """Yield a card's text, from both its own JSON and the digest of it that events carry."""
    if isinstance(node, list):
        for child in node:
            yield from _card_lines(child)
    elif isinstance(node, dict) and node.get("tag") != "button":
        for key in ("header", "title", "body", "elements", "columns", "text", "content"):
            child = node.get(key)
            if isinstance(child, str) and child:
                yield unescape(child) if node.get("tag") in ("markdown", "lark_md") else child
            elif not (key == "header" and node.get("tag") == "collapsible_panel"):
                yield from _card_lines(child)
