"""Reading a command without running it: which one a text names, what it would call, and what is wrong with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.actions import Call
from bot.cards import Card
from bot.commands.command import QUOTE_MARK, Command, Request
from bot.commands.table import BY_NAME
from bot.context import ReadContext, Refusal, Usage
from bot.locales import Translator
from bot.parsing import closest_name, split_command
from bot.prose import split_prose
from core.text.errors import UserError


def command_in(say: Translator, text: str) -> tuple[Command, str]:
    """Return the command that a text names and its arguments, or refuse it with the nearest name."""
    name, arguments = split_command(text.partition(QUOTE_MARK)[0], BY_NAME) or (None, "")
    if name is None:
        raise Refusal(_unknown_command(say, text, arguments))
    return BY_NAME[name], arguments


def _unknown_command(say: Translator, text: str, typed: str) -> Card:
    help_button, guess = say.button("help", "/help"), closest_name(typed, BY_NAME)
    if guess is None:
        return say.card("", say.text("unknown_command", typed=typed), buttons=(help_button,), tone="warning")
    button = say.button("run", f"/{guess}{text.split(typed, 1)[1]}".strip(), "primary", name=guess)
    question = say.text("did_you_mean", typed=typed, name=guess)
    return say.card("", question, buttons=(button, help_button), tone="warning", asks=True)


@contextmanager
def refusals_explained(ctx: ReadContext, command: Command) -> Iterator[None]:
    """Turn `Usage` into the command's help, and tie a refusal's buttons to this book."""
    try:
        yield
    except Usage:
        usage = ctx.say.text("usage", usage=ctx.say(f"command.{command.key}"))
        raise Refusal(ctx.say.card("", usage, tone="warning")) from None
    except Refusal as refusal:
        raise Refusal(ctx.view.stamped(refusal.card, ctx.chat)) from None


def prose_request(typed: str, quoted: str) -> Request:
    asked, prose = split_prose(typed.lstrip())
    return Request((split_command(asked, BY_NAME) or ("", ""))[1], quoted, prose=prose)


def parsed(text: str, quoted: str = "", file: str = "") -> tuple[Command, Call | None] | None:
    """Return the command that a text names, and its call if its arguments parse. Nothing is run."""
    name, arguments = split_command(text.partition(QUOTE_MARK)[0], BY_NAME) or (None, "")
    if not (command := BY_NAME.get(name or "")):
        return None
    try:
        if command.takes_prose:
            request = prose_request(text.partition(QUOTE_MARK)[0], quoted)
            return command, command.call_for(replace(request, prose=request.prose or quoted))
        return command, command.call_for(Request(arguments, quoted, quoted + file if command.takes_enclosures else ""))
    except (Usage, UserError):
        return command, None


def takes_material(text: str) -> bool:
    """Whether a quoted message or a file could change what a command does."""
    if not (alone := parsed(text)):
        return False
    command, call = alone
    # A cap is still in the text here, and may be all that kept it from parsing.
    if command.takes_uploads or (command.takes_cap and call is None):
        return True
    return parsed(text, "quotation") != alone or parsed(text, file="file") != alone


def call_in(text: str, quoted: str = "") -> Call | None:
    return (parsed(text, quoted) or (None, None))[1]
