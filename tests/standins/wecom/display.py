"""What WeCom refuses in a message, and what a person sees of the rest."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

_LINK = re.compile(r"""<\s*a\s[^<>]*href\s*=\s*["']?([^"'\s>]*)[^<>]*>(.*?)<\s*/\s*a\s*>""", re.IGNORECASE | re.DOTALL)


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


def card_message(card):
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
    lines = [title.get("title", "")[:36], title.get("desc", "")[:44], card.get("sub_title_text", "")[:160]]
    lines += [f"{row['keyname'][:5]} {row.get('value', '')[:30]}" for row in rows]
    return Message(
        "template_card",
        "\n".join(filter(None, lines)),
        buttons=[_within_width(button["text"], 10) for button in buttons],
        options=[_within_width(option["text"], 16) for option in options],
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
