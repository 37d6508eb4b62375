"""A plain message that the bot was waiting for: a button's number, or the text for a form."""

import re

from bot.commands.filling import open_form
from bot.commands.replacing import CANCEL_WORDS
from bot.parsing import plain
from bot.talk import history, phrasings
from bot.turn import Turn
from core.text import letters_of

_NUMBER = re.compile(r"[\[【(]?(\d{1,3})[\]】)]?[.。]?")
# Within this many bytes, a stock phrase such as 写下一章 means that the person has moved on.
_SHORT = 21


def awaited(turn: Turn) -> str | None:
    """The command that the message stands for."""
    command = None if turn.incoming.attachments else _chosen(turn) or _filled_in(turn)
    if command:
        history.record_said(turn.book, turn.chat.key, turn.person.id, turn.incoming.text)
    return command


def _chosen(turn: Turn) -> str | None:
    number = _NUMBER.fullmatch(plain(turn.incoming.text).strip())
    return history.choices_on_offer(turn.book, turn.chat.key).get(number[1]) if number else None


def _filled_in(turn: Turn) -> str | None:
    text = turn.incoming.text.strip()
    if not (text and (form := open_form(turn))):
        return None
    if len(text.encode()) <= _SHORT:
        if letters_of(text) in CANCEL_WORDS:
            return "/fill cancel"
        shown = history.latest_lines(turn.book, turn.chat.key, 4)
        if phrasings.pressed(text, shown) or phrasings.phrased(text, lambda _: False):
            return None
    return f"{form.command} {text}"
