"""A voice message: having it transcribed, and showing what was heard."""

from bot.actions import Call, Confirmation
from bot.agent.task import TALK, TalkArguments
from bot.cards import Card
from bot.context import WriteContext
from bot.locales import Translator
from core.text.errors import UserError


def heard_card(say: Translator, text: str) -> Card:
    return say.card("", say.note("voice.heard", text=text))


def needs_confirming(call: Call) -> bool:
    """Whether a misheard word could change the book. An interview's answers are shown back, in its brief."""
    return call.confirmation is not Confirmation.NONE and not call.action.name.startswith("interview.")


def have_transcribed(ctx: WriteContext) -> None:
    """Start the task that brings the message back with its transcript."""
    if not ctx.incoming.attachments:
        raise UserError("voice_unclear")
    ctx.submit(TALK, TalkArguments(incoming=ctx.incoming, line=0, state=[], interviewing=False, uploads=ctx.inbox_id))
