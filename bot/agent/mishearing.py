"""Asking first when the words may not be the sender's: they were spoken, or a guess cut the bot's name from them."""

from bot import chat_history
from bot.actions import Query
from bot.agent import phrasings, voice
from bot.agent.reply_card import inference_card
from bot.agent.vetting import with_quoted
from bot.cards import Card
from bot.command_text import parsed
from bot.commands.table import BY_NAME
from bot.context import ReadContext
from bot.inbound import InboundMessage, Inference
from core.text.errors import UserError


def confirming(ctx: ReadContext, commands: list[str]) -> tuple[list[str], Card | None]:
    """Return the commands to run, or a question if a mishearing could do harm."""
    incoming = ctx.incoming
    if not any(_is_risky(incoming, text) for text in commands) or _answers_a_question(ctx, commands):
        return commands, None
    if incoming.attachments:  # a tap would not bring the file
        raise UserError("name_guessed" if incoming.name_guessed else "voice_with_doc")
    held = [(found[0], with_quoted(text, incoming.quoted_text)) for text in commands if (found := parsed(text))]
    card = inference_card(ctx, Inference(), held)
    # The chat has seen the sender's own words, but not those of a writers' card whose button they pressed.
    if all(text.partition(" ")[2] in incoming.text for text in commands):
        card = card.shown_to(ctx.audience)
    if incoming.name_guessed:
        card = card.ending_with(ctx.say.note("talk.name_guessed"))
    return [], ctx.view.stamped(card, ctx.chat)


def _is_risky(incoming: InboundMessage, text: str) -> bool:
    """After a guess, any change is: "@Inkroom Explain /undo" asks for none. In speech, any to the book."""
    # A part of a paste is only collected.
    if not (incoming.spoken or incoming.name_guessed) or text == "/replace more" or not (found := parsed(text)):
        return False
    command, call = found
    if call is None:
        return not isinstance(command.action, Query)
    if incoming.name_guessed:  # an import begins with a preview, which has its own question
        return not (isinstance(call.action, Query) or call.action is BY_NAME["import"].action)
    return voice.needs_confirming(call)


def _answers_a_question(ctx: ReadContext, commands: list[str]) -> bool:
    """Whether the words say yes to the last card. They are the confirmation, unless that card warns of danger."""
    lines = [line for line in chat_history.latest_lines(ctx.book, ctx.chat.key, 2) if line.person_id is None][:1]
    if not (lines and lines[0].asks and phrasings.pressed(ctx.incoming.text, lines) == commands):
        return False
    return set(commands) <= {button["command"] for button in lines[0].buttons if button["style"] == "primary"}
