"""Deciding which of a model's commands may run unasked, and which the sender must confirm."""

import re
from collections.abc import Iterator

from bot import chat_history
from bot.actions import Call, Confirmation, Mutation, Query
from bot.agent import voice
from bot.agent.intent import CARDS_IN_REACH
from bot.agent.reply_card import inference_card
from bot.cards import Card, Text
from bot.chats import is_blank
from bot.command_text import call_in, parsed, prose_request
from bot.commands.caps import keeping_sums
from bot.commands.command import QUOTE_MARK, Command
from bot.commands.table import BY_NAME
from bot.context import ReadContext
from bot.dispatch import check_rights
from bot.inbound import Inference
from bot.parsing import split_command
from bot.prose import RULE, split_prose
from bot.sums import take_cap, with_terms
from core.memory.ledger import find_entry
from core.tasks.billing.amounts import Amount
from core.text.errors import UserError
from core.text.similarity import content_of

_ENTRY_ID = re.compile(r"\bM(\d{1,9})(?:v\d+)?", re.IGNORECASE)


# A model may supply a subject or a verb that the sender left out.
_LEAST_OWN_SHARE = 0.6


_QUESTION = re.compile(r"(?:[?？吗呢]|如何|怎么样|咋样)\s*$|^[^\n]*(?:是不是|会不会|要不要)[^\n]*$")


_PLACE_OR_LENGTH = re.compile(r"^(?:¶[\d+-]+|\d+ ?(?:字|words)|\s)+")


# Quoting a passage is how a person points these at it.
_WORK_ON_QUOTED = ("revise", "draw", "append", "brainstorm", "find")


def sort_out(ctx: ReadContext, inference: Inference) -> tuple[list[str], Card | None]:
    """Return the inferred commands to run now, and a card with the model's reply and those to confirm."""
    now, held, requests = list[str](), list[tuple[Command, str]](), list(_requests(inference))
    said = split_prose(ctx.incoming.text)[0]  # a sum in their story is no cap
    for _, _, prose in requests:
        said = said.replace(prose, "")
    loose_cap = take_cap(said, ctx.settings.money.rates)[0]
    refused: list[UserError] = []
    for command, arguments, prose in requests:
        if command.takes_cap:
            others = [f"/{one.name} {its}" for one, its, _ in requests]
            arguments = keeping_sums(ctx, said, f"/ {arguments}".strip(), others)[1:].strip()
        if command.takes_cap or command is BY_NAME["budget"]:
            loose_cap = Amount()
        text = f"/{command.name} {arguments}".strip() + (prose and RULE + prose)
        is_theirs = inference.uploads or prose in ctx.incoming.text or prose in ctx.incoming.quoted_text
        waits_its_turn = any(_switches_book(one) for _, one in held)
        if inference.sure and is_theirs and not waits_its_turn and _needs_no_asking(ctx, command, arguments):
            now.append(text)
        # In another book the sender has another role.
        elif not (waits_its_turn or any(map(_switches_book, now))) and (problem := _lack_of_rights(ctx, text)):
            refused.append(problem)
        else:
            held.append((command, with_quoted(text, ctx.incoming.quoted_text)))
    if loose_cap:  # no command took it, so the sender is asked what it is for
        now.append(with_terms("/budget", loose_cap))
    if refused and not (now or held):
        raise refused[0]
    if refused:  # the model's reply is left out, since it may promise what is refused
        card = inference_card(ctx, inference.model_copy(update={"reply": ""}), held) if held else ctx.say.card("")
        return now, card.ending_with(Text(text=ctx.say.problem(refused[0])))
    return now, None if now and not (held or inference.reply) else inference_card(ctx, inference, held)


def _lack_of_rights(ctx: ReadContext, text: str) -> UserError | None:
    """Return the refusal that the sender's role would meet, so that nobody confirms a command only to be refused."""
    try:
        if call := call_in(text, ctx.incoming.quoted_text):
            check_rights(ctx, call.action, None)
    except UserError as problem:
        return problem
    return None


def _requests(inference: Inference) -> Iterator[tuple[Command, str, str]]:
    """Yield each known command with its arguments, and any text of the author's that it carries."""
    for text in inference.commands:
        name, arguments = split_command("/" + text.lstrip("/／"), BY_NAME) or (None, "")
        # As it will be read when it runs: "/memory: edit" becomes "/memory edit".
        name, arguments = (name and split_command(f"/{name} {arguments}", BY_NAME)) or (None, "")
        if (command := BY_NAME.get(name or "")) and command.takes_prose:
            request = prose_request(text, "")
            yield command, request.text, request.prose
        elif command:
            yield command, arguments, ""


def changes_book(card: Card) -> bool:
    """Whether a card has a button that switches book, so that its buttons must not be tied to this book."""
    return any(_switches_book(button.command) for button in card.buttons)


def _switches_book(text: str) -> bool:
    call = call_in(text)
    return bool(call and isinstance(call.action, Mutation) and call.action.switches_book)


def with_quoted(text: str, quoted: str) -> str:
    """Add the quoted message to a button's command, if it makes a difference to that command."""
    return f"{text}{QUOTE_MARK}{quoted}" if parsed(text, quoted) != parsed(text) else text


def _needs_no_asking(ctx: ReadContext, command: Command, arguments: str) -> bool:
    """Whether an inferred command may run unconfirmed. Quoted text or memory may have told the model what to do."""
    points_at_it = command.name in _WORK_ON_QUOTED and not ctx.incoming.forwarded
    if (ctx.incoming.quoted_text and not points_at_it) or QUOTE_MARK in arguments:
        return False
    text = take_cap(arguments, ctx.settings.money.rates)[1] if command.takes_cap else arguments
    call = call_in(f"/{command.name} {text}", ctx.incoming.quoted_text)
    if call is None:  # a view can only answer with its usage
        return isinstance(command.action, Query)
    if call.action is BY_NAME["import"].action:  # a preview, which has its own question
        return True
    if ctx.incoming.spoken and voice.needs_confirming(call):
        return False
    # A first book displaces nothing.
    is_first_book = call.action is BY_NAME["new"].action and is_blank(ctx.book.workspace)
    if call.confirmation is Confirmation.CHOICE:
        return _is_on_offer(ctx, call)
    # The rest of such a command only says where.
    wish = call.arguments.get("instruction", call.arguments.get("direction"))
    if call.confirmation is Confirmation.OWN_WORDS and wish is not None:
        if command.name != "draw" and _QUESTION.search(ctx.incoming.text):  # asking about the text changes none of it
            return False
        return not (wish := _PLACE_OR_LENGTH.sub("", wish).strip()) or _is_own(ctx, wish)
    harmless = call.confirmation is Confirmation.OWN_WORDS or is_first_book
    return call.confirmation is Confirmation.NONE or (harmless and _is_own(ctx, arguments))


def _is_on_offer(ctx: ReadContext, call: Call) -> bool:
    """Whether a recent button makes this call. It may leave out the round, and add the sender's own words."""
    if (addition := call.arguments.get("addition")) and not _is_own(ctx, addition):
        return False
    left_open = {"addition", *(["task_id"] if call.arguments.get("task_id") is None else [])}

    def gist(one: Call) -> tuple[object, ...]:
        return one.action, {name: value for name, value in one.arguments.items() if name not in left_open}

    lines = chat_history.latest_lines(ctx.book, ctx.chat.key, CARDS_IN_REACH + 1)
    buttons = [button for line in lines for button in line.buttons if button["style"] != "danger"]
    return any(gist(one) == gist(call) for button in buttons if (one := call_in(button["command"])))


def _is_own(ctx: ReadContext, arguments: str) -> bool:
    """Whether the text to be stored is the sender's, apart from the words of an entry that it amends."""
    cited = (find_entry(ctx.book, int(number)) for number in _ENTRY_ID.findall(arguments)[:1])
    standing = {word for entry in cited if entry for word in content_of(entry.text)}
    new = [word for word in content_of(_ENTRY_ID.sub(" ", arguments)) if word not in standing]
    said = set(content_of(ctx.incoming.text))
    return bool(new) and sum(word in said for word in new) >= len(new) * _LEAST_OWN_SHARE
