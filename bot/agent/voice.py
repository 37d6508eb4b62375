"""A voice message: showing what was heard, and asking before a mishearing can cost anything."""

from bot import chat_history
from bot.actions import Confirmation, Query
from bot.agent import phrasings
from bot.agent.reply_card import inference_card
from bot.agent.task import TALK, TalkArguments
from bot.cards import Card
from bot.context import ReadContext, WriteContext
from bot.dispatch import parsed
from bot.inbound import Inference
from bot.locales import Translator
from core.text.errors import UserError


def heard_card(say: Translator, text: str) -> Card:
    return say.card("", say.note("voice.heard", text=text))


def have_transcribed(ctx: WriteContext) -> None:
    """Start the task that brings the message back with its transcript."""
    if not ctx.incoming.attachments:
        raise UserError("voice_unclear")
    ctx.submit(TALK, TalkArguments(incoming=ctx.incoming, line=0, state=[], interviewing=False, uploads=ctx.inbox_id))


def confirming(ctx: ReadContext, commands: list[str]) -> tuple[list[str], Card | None]:
    """Return the commands that a rule made of spoken words, or a question if any is costly or destructive."""
    if not any(map(_is_weighty, commands)) or _answers_a_question(ctx, commands):
        return commands, None
    held = [(found[0], text) for text in commands if (found := parsed(text))]
    return [], ctx.view.stamped(inference_card(ctx, Inference(), held), ctx.chat)


def _is_weighty(text: str) -> bool:
    if text == "/replace more" or not (found := parsed(text)):  # a part of a paste is only collected
        return False
    command, call = found
    return call.confirmation is Confirmation.ASK if call else not isinstance(command.action, Query)


def _answers_a_question(ctx: ReadContext, commands: list[str]) -> bool:
    """Whether the words say yes to the last card. They are the confirmation, unless that card warns of danger."""
    lines = [line for line in chat_history.latest_lines(ctx.book, ctx.chat.key, 2) if line.person_id is None][:1]
    if not (lines and lines[0].asks and phrasings.pressed(ctx.incoming.text, lines) == commands):
        return False
    return set(commands) <= {button["command"] for button in lines[0].buttons if button["style"] == "primary"}
