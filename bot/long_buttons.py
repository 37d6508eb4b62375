"""Buttons whose command is too long for a platform to carry, or for a person to type, as when it holds a paste.

Such a button is sent with a short code, and its command is found again in the chat's history.
"""

import hashlib
import re

from bot import chat_history
from bot.cards import Card
from core.book.scope import Book
from core.text.errors import UserError

# WeCom's key holds 1,024 bytes, with the workspace and JSON's escapes.
_LONGEST_BYTES = 700
_CODE = re.compile(r"/press [0-9a-f]{12}")


def _short(command: str) -> str:
    encoded = command.encode(errors="replace")
    return f"/press {hashlib.sha256(encoded).hexdigest()[:12]}" if len(encoded) > _LONGEST_BYTES else command


def with_short_commands(card: Card) -> Card:
    buttons = tuple(one.model_copy(update={"command": _short(one.command)}) for one in card.buttons)
    return card.model_copy(update={"buttons": buttons})


def in_full(book: Book, chat_key: str, text: str) -> str:
    """Return the command that a code stands for. Any other text is returned as it is."""
    if not _CODE.fullmatch(code := text.strip()):
        return text
    for line in chat_history.latest_lines(book, chat_key, chat_history.MOST_LINES):
        for button in line.buttons:
            if _short(button["command"]) == code:
                return str(button["command"])
    raise UserError("button_forgotten")
