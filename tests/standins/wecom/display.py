"""What WeCom refuses in a message, and what a person sees of the rest."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from markdown_it import MarkdownIt

_LINK = re.compile(r"""<\s*a\s[^<>]*href\s*=\s*["']?([^"'\s>]*)[^<>]*>(.*?)<\s*/\s*a\s*>""", re.IGNORECASE | re.DOTALL)
# Stands for the client's own sign of thinking.
THINKING = "（思考中）"
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# The characters shown of a card's title, description, body and options.
APP_CARD, BOT_CARD = (36, 44, 160, 16), (26, 30, 112, 10)


class ApiError(Exception):
    def __init__(self, code, wording="refused"):
        self.code = code
        self.wording = wording


class File(NamedTuple):
    name: str
    content: bytes


@dataclass(eq=False)
class Message:
    kind: str
    text: str = ""
    buttons: list[str] = field(default_factory=list)
    # The choices in a card's drop-down.
    options: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    # Whatever in a markdown message was taken for formatting, such as "heading_open" or "image".
    markup: list[str] = field(default_factory=list)
    # False while a stream is open.
    finished: bool = True
    file: File | None = None
    card: dict | None = field(default=None, repr=False)


def require(condition, code):
    if not condition:
        raise ApiError(code)


def text_message(content):
    require(isinstance(content, str) and content.strip(), 44004)
    kept = content.encode()[:2048].decode(errors="ignore")
    return Message("text", _LINK.sub(r"\2", kept), links=[address for address, _ in _LINK.findall(kept)])


def markdown_message(content):
    require(isinstance(content, str) and content.strip(), 44004)
    require(len(content.encode()) <= 2048, 40058)
    return Message("markdown", content)


def bot_markdown(content):
    require(len(content.encode()) <= 20480, 40058)
    message, paragraphs = Message("markdown"), []
    content = content.replace("<think></think>", THINKING, 1)
    for block in _MARKDOWN.parse(content):
        pieces = []
        for token in block.children or [block]:
            pieces.append({"hardbreak": "\n", "softbreak": " "}.get(token.type, token.content))
            if not token.type.endswith(("text", "break", "paragraph_open", "_close")):
                message.markup.append(token.type)
            message.links += filter(None, [token.attrGet("href"), token.attrGet("src")])
        paragraphs.append("".join(pieces).replace("\u200b", ""))
    message.text = "\n\n".join(filter(None, paragraphs))
    return message


def card_message(card, shown=APP_CARD):
    """Only button cards are modelled. What is beyond a recommended length is taken to be out of sight."""
    require(card.get("card_type") == "button_interaction", 42031)
    buttons = card.get("button_list") or []
    require(1 <= len(buttons) <= 6, 40058)
    require(all(button.get("text", "").strip() for button in buttons), 42038)
    require(all(button.get("style", 1) in (1, 2, 3, 4) for button in buttons), 40058)
    require(_distinct_and_within([button.get("key", "") for button in buttons], 1024), 42039)
    rows = card.get("horizontal_content_list", [])
    require(len(rows) <= 6, 42035)
    require(all(row.get("keyname") for row in rows), 42027)
    options = []
    if (selection := card.get("button_selection")) is not None:
        options = selection.get("option_list", [])
        require(1 <= len(options) <= 10, 42037)
        require(selection.get("question_key") and all(option.get("text") for option in options), 40058)
        require(_distinct_and_within([option.get("id", "") for option in options], 128), 40058)
    title = card.get("main_title", {})
    whole = [title.get("title", ""), title.get("desc", ""), card.get("sub_title_text", "")]
    lines = [text[:length] for text, length in zip(whole, shown, strict=False)]
    lines += [f"{row['keyname'][:5]} {row.get('value', '')[:30]}" for row in rows]
    return Message(
        "template_card",
        "\n".join(filter(None, lines)),
        buttons=[_within_width(button["text"], 10) for button in buttons],
        options=[_within_width(option["text"], shown[3]) for option in options],
        card=card,
    )


def _distinct_and_within(keys, max_bytes):
    return len(set(keys)) == len(keys) and all(0 < len(key.encode()) <= max_bytes for key in keys)


def _within_width(text, chinese_characters):
    width = 0
    for index, character in enumerate(text):
        if unicodedata.category(character) not in ("Mn", "Me", "Cf"):
            width += 1 if unicodedata.east_asian_width(character) in "WF" else 0.5
        if width > chinese_characters:
            return text[:index]
    return text
