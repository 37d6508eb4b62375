"""Trying a command that a model wrote, with nothing changed: whether it parses, whether it resolves, what it shows."""

from bot.actions import Call, Query
from bot.cards import Card
from bot.command_text import command_in, refusals_explained
from bot.commands.command import Command, Request
from bot.context import ReadContext
from bot.dispatch import check_rights
from bot.sums import take_cap
from core.book.tables.audience import Audience
from core.text.errors import UserError


def check_syntax(ctx: ReadContext, text: str) -> None:
    _call_of(ctx, text)


def check_resolves(ctx: ReadContext, text: str) -> None:
    """Raise what a mutation would find wrong with its arguments. Nothing is changed."""
    command, call = _call_of(ctx, text)
    with refusals_explained(ctx, command):
        call.action.function(ctx, **call.arguments)


def run_query(ctx: ReadContext, text: str) -> Card | None:
    """Run a query for a model, which may see no more than the audience of `ctx.book`."""
    command, call = _call_of(ctx, text)
    action, is_reader = call.action, ctx.book.audience == Audience.READER
    if not isinstance(action, Query):
        raise UserError("not_a_query")
    check_rights(ctx, action, None)
    if is_reader and action.reply == "full":
        raise UserError("for_writers")
    with refusals_explained(ctx, command):
        card = action.function(ctx, **call.arguments)
    if is_reader and card and card.audience == Audience.FULL:
        raise UserError("for_writers")
    return card


def _call_of(ctx: ReadContext, text: str) -> tuple[Command, Call]:
    """Parse a command that a model wrote, or refuse it as a typed one would be."""
    command, arguments = command_in(ctx.say, text)
    arguments = take_cap(arguments, ctx.settings.money.rates)[1] if command.takes_cap else arguments
    with refusals_explained(ctx, command):
        return command, command.call_for(Request(arguments, ctx.incoming.quoted_text))
