"""Each block of a neutral card as elements of card JSON 2.0."""

from collections.abc import Sequence
from typing import Any

from bot.cards import Button, Card, Document, File, Form, Item, Link, Progress, Text
from core.db.base import Json
from core.text.strings import shorten, storable
from handlers.feishu import markup
from handlers.feishu.locales import say

MAX_LABEL = 100
MAX_INPUT = 1000
PREVIEW_LENGTH = 120
# Small enough that any one element fits in a card of its own.
MAX_TEXT_BYTES = 20_000
MAX_VALUE_BYTES = 3000
BUTTONS_IN_A_ROW = 6

MARKS = {"pending": "⚪", "running": "⏳", "completed": "✅", "failed": "❌", "skipped": "➖"}


def label(words: str) -> Json:
    return {"tag": "plain_text", "content": shorten(storable(words), MAX_LABEL) or "…"}


def text(words: str, style: str = "body") -> list[Json]:
    chunks = markup.chunks(words, lambda chunk: markup.wire_bytes(_markdown(chunk, style)) <= MAX_TEXT_BYTES)
    return [_markdown(chunk, style) for chunk in chunks if storable(chunk).strip()]


def buttons(row: Sequence[Button], card: Card, size: str = "medium") -> list[Json]:
    """Lay buttons out in wrapping rows. A command too long for a button is shown to be typed."""
    columns, typed = [], []
    for button in row:
        if value := _value(button.command, card):
            columns.append({"tag": "column", "elements": [_button(button.label, button.style, value, size=size)]})
        else:
            typed += text(say(card.language, "typed", label=button.label, command=button.command))
    rows = (columns[start : start + BUTTONS_IN_A_ROW] for start in range(0, len(columns), BUTTONS_IN_A_ROW))
    return [{"tag": "column_set", "flex_mode": "flow", "columns": columns} for columns in rows] + typed


def doc_link(document: Document, url: str, language: str) -> list[Json]:
    button = _link(Link(label=say(language, "open_doc"), url=url))
    return [*text(shorten(document.text, PREVIEW_LENGTH), "quote"), button]


def of_block(card: Card, position: int, *, documents_inside: bool) -> list[Json]:
    match block := card.blocks[position]:
        case Text():
            return text(block.text, block.style)
        case Item():
            follows_item = position > 0 and isinstance(card.blocks[position - 1], Item)
            rule = [{"tag": "hr"}] if follows_item and (block.buttons or block.note) else []
            return [*rule, *text(block.text), *text(block.note, "note"), *buttons(block.buttons, card, "small")]
        case Progress():
            return text(stage_lines(block))
        case Form():
            return _form(block, card, position)
        case Document():
            return _document(block, card.language, inside=documents_inside and not block.as_file)
        case Link():
            return [_link(block)]
        case File():
            return text(say(card.language, "in_file", name=markup.file_name(block.name)), "note")


def stage_lines(progress: Progress) -> str:
    return "\n".join(f"{MARKS[stage.state]} {stage.label}" for stage in progress.stages)


def _markdown(words: str, style: str) -> Json:
    pattern = {"heading": "**{}**", "note": "<font color='grey'>{}</font>", "quote": "> {}"}.get(style, "{}")
    gap = "\n>\n" if style == "quote" else "\n\n"
    # Bold does not open before a space.
    paragraphs = (chunk.lstrip() if style == "heading" else chunk for chunk in markup.paragraphs(words))
    element = {"tag": "markdown", "content": gap.join(map(pattern.format, paragraphs))}
    return element | {"text_size": "notation"} if style == "note" else element


def _value(command: str, card: Card) -> Json | None:
    value = {"command": storable(command), "workspace": storable(card.workspace)}
    return value if markup.wire_bytes(value) <= MAX_VALUE_BYTES else None


def _button(words: str, style: str, value: Json, **more: Any) -> Json:
    behaviors = [{"type": "callback", "value": value}]
    return {"tag": "button", "text": label(words), "type": style, "behaviors": behaviors, **more}


def _link(link: Link) -> Json:
    behaviors = [{"type": "open_url", "default_url": link.url}]
    return {"tag": "button", "text": label(link.label), "type": "primary_filled", "behaviors": behaviors}


def _form(form: Form, card: Card, position: int) -> list[Json]:
    value, filled = _value(form.command, card), storable(form.value)
    # The client may count an emoji as two.
    if value is None or len(filled.encode("utf-16-le")) > 2 * MAX_INPUT:
        return text(form.hint)
    field = f"text_{position}"
    box = {
        "tag": "input",
        "name": field,
        "input_type": "multiline_text",
        "rows": 3,
        "auto_resize": True,
        "width": "fill",
        "max_length": MAX_INPUT,
        "required": True,
        "default_value": filled,
    }
    submit = _button(form.submit, "primary", value | {"field": field}, name=f"go_{position}", form_action_type="submit")
    return [*text(form.label), {"tag": "form", "name": f"form_{position}", "elements": [box, submit]}]


def _document(document: Document, language: str, *, inside: bool) -> list[Json]:
    preview = text(shorten(document.text, PREVIEW_LENGTH), "quote")
    if not inside:
        return preview + text(say(language, "in_file", name=markup.file_name(document.file_name)), "note")
    # On a phone, paragraphs with no space between them are one block of text.
    spaced = document.text if "\n\n" in document.text else document.text.replace("\n", "\n\n")
    # Never split: a card that cannot hold it is rendered again with a file.
    whole = [_markdown(spaced, "body")] if preview else []
    if len(document.text) <= 2 * PREVIEW_LENGTH:
        return whole
    header = {
        "title": label(say(language, "read_all")),
        "icon": {"tag": "standard_icon", "token": "down-small-ccm_outlined", "size": "16px 16px"},
        "icon_position": "right",
        "icon_expanded_angle": -180,
    }
    panel = {
        "tag": "collapsible_panel",
        "expanded": False,
        "header": header,
        "border": {"color": "grey", "corner_radius": "6px"},
        "padding": "8px",
        "elements": whole,
    }
    return [*preview, panel]
