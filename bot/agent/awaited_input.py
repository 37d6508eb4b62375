"""A plain message that the bot was waiting for: a button's number, or the text for a form."""

import re

from bot import chat_history
from bot.agent import phrasings
from bot.commands.forms import awaited_form, open_form
from bot.commands.revising.replace import CANCEL_WORDS
from bot.context import ReadContext, WriteContext
from bot.parsing import plain
from core.text.strings import letters_of

_NUMBER = re.compile(r"[\[【(]?(\d{1,3})[\]】)]?[.。]?")
# Within this many bytes, a stock phrase such as 写下一章 means that the person has moved on.
_SHORT = 21
_LONGEST_ANSWER = 30


def awaited(ctx: WriteContext) -> str | None:
    """Return the command that an awaited message stands for, and record the message."""
    command = None if ctx.incoming.attachments else _chosen(ctx) or _filled_in(ctx)
    if command:
        chat_history.record_said(ctx.visible_book, ctx.chat.key, ctx.person.id, ctx.incoming.text)
    return command


def _chosen(ctx: ReadContext) -> str | None:
    number = _NUMBER.fullmatch(plain(ctx.incoming.text).strip())
    return chat_history.choices_on_offer(ctx.book, ctx.chat.key).get(number[1]) if number else None


def _filled_in(ctx: WriteContext) -> str | None:
    text = ctx.incoming.text.strip()
    is_brief = len(text) <= _LONGEST_ANSWER and not plain(text).endswith("?")
    form = open_form(ctx) or (awaited_form(ctx) if is_brief and not phrasings.phrased(text, lambda _: False) else None)
    if not (text and form):
        return None
    if len(text.encode()) <= _SHORT:
        if letters_of(text) in CANCEL_WORDS:
            return "/fill cancel"
        shown = chat_history.latest_lines(ctx.book, ctx.chat.key, 4)
        if phrasings.pressed(text, shown) or phrasings.phrased(text, lambda _: False):
            return None
    return f"{form.command} {text}"
