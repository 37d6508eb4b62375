"""The card that carries the agent's reply, with what it offers to do or needs confirmed."""

from bot.agent.describing import described
from bot.cards import Button, Card, Text
from bot.chats import is_blank
from bot.command_text import parsed
from bot.commands.command import Command
from bot.context import ReadContext
from bot.inbound import Inference


def _next_steps(ctx: ReadContext) -> tuple[Button, ...]:
    """Return what somebody who was not understood may have wanted."""
    say, said = ctx.say, ctx.incoming.text.strip()
    if is_blank(ctx.book.workspace):
        as_idea = say.button("as_idea", f"/new “{say('stock.working_title')}” {said}", "primary")
        return as_idea, say.button("sample", "/sample"), say.button("help", "/help")
    return ctx.view.write_next_button(), say.button("search_for", f"/ask {said}"), say.button("help", "/help")


def inference_card(ctx: ReadContext, inference: Inference, held: list[tuple[Command, str]]) -> Card:
    say = ctx.say
    if not (held or inference.reply):
        return say.card("", say.text("talk.not_understood"), buttons=_next_steps(ctx))
    if inference.rehearsal and not held:
        return say.card("", Text(text=inference.reply), say.note("rehearsal_brief"), buttons=_next_steps(ctx))
    commands = held or [(found[0], text) for text in inference.offers if (found := parsed(text))]
    question = ("talk.confirm" if inference.sure else "talk.unsure") if held else "talk.offer"
    alone = say("button.confirm" if held else "talk.do_it") if len(commands) == 1 else ""
    return say.card(
        "",
        Text(text=inference.reply) if inference.reply else None,
        *(Text(text=say("talk.quotation", **one.model_dump()), style="quote") for one in inference.quotations),
        say.note("talk.misquoted", count=inference.misquoted) if inference.misquoted else None,
        say.text(question) if commands else None,
        *(
            Text(text=("" if alone else f"{number}. ") + described(ctx, command, text), style="quote")
            for number, (command, text) in enumerate(commands, 1)
        ),
        say.note("rehearsal_brief") if inference.rehearsal else None,
        # A yes presses every primary button, and several offers are alternatives.
        buttons=tuple(
            Button(
                label=alone or say("talk.do_number", number=number),
                command=text,
                style="primary" if held or alone else "default",
            )
            for number, (_, text) in enumerate(commands, 1)
        ),
        asks=bool(commands),
    )
