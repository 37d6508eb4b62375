"""A neutral card as few WeCom messages: one button card if it fits, else text, files and a small button card."""

from bot.cards import Card, Document, File, Progress
from core.storage.base import Json
from core.text import shorten, storable
from handlers.channel import STORED
from handlers.wecom.controls import controls_for
from handlers.wecom.prose import compact_body, headline, needs_file, whole_text
from handlers.wecom.text import WORDING, escape, file_stem, messages_of, one_line, split

TITLE_CHARACTERS = 36
BODY_CHARACTERS = 160
MAX_UPLOAD_BYTES = 19_000_000


def render(card: Card) -> list[Json]:
    controls = controls_for(card)
    states = {stage.state for block in card.blocks if isinstance(block, Progress) for stage in block.stages}
    # Nothing can be edited, so progress piles up in the chat, and lines pile up more lightly than cards.
    if controls.fields and "running" not in states:
        title = one_line(headline(card)) or WORDING.say(card.language, "choose")
        body = escape(compact_body(card))
        if controls.complete and len(title) <= TITLE_CHARACTERS and len(body) <= BODY_CHARACTERS:
            return [_button_card(title, body, controls.fields), *_files(card)]
        between_steps = "pending" in states and "failed" not in states
        if not between_steps:
            buttons = _button_card(shorten(title, TITLE_CHARACTERS), "", controls.fields)
            return [*_texts(card, every_command=False), *_files(card), buttons]
    return [*_texts(card, every_command=False), *_files(card)]


def render_plain(card: Card) -> list[Json]:
    return [*_texts(card, every_command=True), *_files(card)]


def _texts(card: Card, *, every_command: bool) -> list[Json]:
    text = escape(whole_text(card, every_command=every_command))
    return [{"msgtype": "text", "text": {"content": content}} for content in messages_of(text)]


def _button_card(title: str, body: str, controls: Json) -> Json:
    words = {"main_title": {"title": title}} | ({"sub_title_text": body} if body else {})
    return {"msgtype": "template_card", "template_card": {"card_type": "button_interaction", **words, **controls}}


def _files(card: Card) -> list[Json]:
    """These are uploaded when they are sent: a media id lasts only three days."""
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
