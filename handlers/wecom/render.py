"""A neutral card as few WeCom messages: one button card if it fits, else text, files and a small button card."""

import re
from urllib.parse import quote

from bot.cards import Block, Card, Document, File, Link, Progress, Text
from core.db.base import Json
from core.text.strings import shorten, storable
from handlers.channel import BYTES, STORED
from handlers.wecom.controls import controls_for
from handlers.wecom.dialect import Dialect
from handlers.wecom.plain_text import compact_body, headline, needs_file, whole_text
from handlers.wecom.text import WORDING, escape, file_stem, messages_of, one_line, split

MIN_UPLOAD_BYTES = 6
MAX_UPLOAD_BYTES = 19_000_000


def render(card: Card, dialect: Dialect) -> list[Json]:
    card = _with_documents_inline(card, dialect)
    controls = controls_for(card, dialect.option_columns)
    states = {stage.state for block in card.blocks if isinstance(block, Progress) for stage in block.stages}
    # Nothing can be edited, so progress piles up in the chat, and lines pile up more lightly than cards.
    if controls.fields and "running" not in states:
        title = one_line(headline(card)) or WORDING.say(card.language, "choose")
        body = escape(compact_body(card))
        fits = len(title) <= dialect.title_characters and len(body) <= dialect.body_characters
        # Nothing in a button card's text can be tapped.
        if controls.complete and fits and not _links(card):
            return [button_card(title, body, controls.fields), *_files(card)]
        between_steps = "pending" in states and "failed" not in states
        if not between_steps:
            buttons = button_card(shorten(title, dialect.title_characters), "", controls.fields)
            return [*_texts(card, dialect, every_command=False), *_files(card), buttons]
    return [*_texts(card, dialect, every_command=False), *_files(card)]


def render_plain(card: Card, dialect: Dialect) -> list[Json]:
    """Render as text and files. A long document goes as a file, which also passes a filter that refused it as text."""
    return [*_texts(card, dialect, every_command=True), *_files(card)]


def button_card(title: str, body: str, controls: Json) -> Json:
    words = {"main_title": {"title": title}} | ({"sub_title_text": body} if body else {})
    return {"msgtype": "template_card", "template_card": {"card_type": "button_interaction", **words, **controls}}


def with_task_id(part: Json, key: str) -> Json:
    """Set a card's task id. None is used twice, so WeCom itself refuses a card that is sent again."""
    return part | {"template_card": part["template_card"] | {"task_id": key}}


def content_of(file_part: Json) -> bytes:
    # The byte order mark keeps a viewer on a Chinese system from reading the file as GBK.
    content: bytes = file_part.get(BYTES) or file_part["text"].encode("utf-8-sig")
    return content.ljust(MIN_UPLOAD_BYTES, b"\n")


def _with_documents_inline(card: Card, dialect: Dialect) -> Card:
    def inline(block: Block) -> Block:
        if isinstance(block, Document) and not block.as_file and len(block.text) <= dialect.inline_characters:
            return Text(text=block.text)
        return block

    return card.model_copy(update={"blocks": tuple(map(inline, card.blocks))})


def _texts(card: Card, dialect: Dialect, *, every_command: bool) -> list[Json]:
    text = dialect.escape(whole_text(card, every_command=every_command))
    for link in _links(card):
        text = _with_link(text, link.url, dialect)
    contents = messages_of(text, dialect.message_bytes)
    return [{"msgtype": dialect.msgtype, dialect.msgtype: {"content": content}} for content in contents]


def _links(card: Card) -> list[Link]:
    return [block for block in card.blocks if isinstance(block, Link)]


def _with_link(escaped: str, url: str, dialect: Dialect) -> str:
    """Make a link of the line that is this address. It stays in sight, to be copied into another browser."""
    shown = dialect.escape(url)
    link = dialect.link.format(text=shown, url=re.sub(r'[\s"<>()\\]', lambda mark: quote(mark[0]), url))
    return re.sub(rf"(?m)^{re.escape(shown)}(?= *$)", lambda _: link, escaped)


def _files(card: Card) -> list[Json]:
    """Return a card's file parts, which are uploaded when they are sent: a media id lasts only three days."""
    parts = []
    for block in card.blocks:
        if isinstance(block, Document) and needs_file(block):
            stem, volumes = file_stem(block.file_name, card.language), split(storable(block.text), MAX_UPLOAD_BYTES)
            for number, text in enumerate(volumes, 1):
                name = f"{stem}-{number}.txt" if len(volumes) > 1 else f"{stem}.txt"
                parts.append({"msgtype": "file", "name": name, "text": text})
        elif isinstance(block, File):
            stem, _, suffix = block.name.rpartition(".")
            parts.append({"msgtype": "file", "name": f"{file_stem(stem, card.language)}.{suffix}", STORED: block.key})
    return parts
