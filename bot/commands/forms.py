"""Filling in a form where cards have no text box. It stays open until its opener next speaks, or time runs out."""

from bot import chat_history
from bot.actions import Call, Plan, mutation
from bot.cards import Card, Form, Text
from bot.commands.command import Request
from bot.context import ReadContext, WriteContext
from core.book.tables.workspaces import Role
from core.tasks.messages.outbox import post_card
from core.text.errors import UserError

OPEN_MINUTES = 10


def open_form(ctx: ReadContext) -> Form | None:
    line = chat_history.last_said(ctx.book, ctx.chat.key, ctx.person.id)
    if line is None or line.form is None or ctx.tx.now() - line.created_at > OPEN_MINUTES * 60:
        return None
    return Form.model_validate(line.form)


def awaited_form(ctx: ReadContext) -> Form | None:
    """Return the form that the bot has just put to the sender as a question."""
    match chat_history.latest_lines(ctx.book, ctx.chat.key, 2):
        case [card, said] if card.form and said.person_id == ctx.person.id:
            form = Form.model_validate(card.form)
            return form if form.awaited and ctx.tx.now() - card.created_at <= OPEN_MINUTES * 60 else None
    return None


def parse(request: Request) -> Call:
    return cancel() if request.text == "cancel" else fill(request.text)


@mutation("form.cancel", Role.READER, when_archived=True, reply="public")
def cancel(ctx: ReadContext) -> Card:
    """Acknowledge that a form is closed, as it is by any message from its opener."""
    return ctx.say.card("", ctx.say.text("fill.dropped"))


@mutation("form.open", Role.READER, when_archived=True, reply="filtered")
def fill(ctx: ReadContext, command: str = "") -> Plan:
    """Take the sender's next message as the text of the form that has this command."""
    say = ctx.say
    if ctx.book.id != ctx.chat.workspace_id:
        raise UserError("fill_elsewhere", book=say.title_of(ctx.book.workspace))
    form = chat_history.form_shown(ctx.book, ctx.chat.key, command)
    line = chat_history.last_said(ctx.book, ctx.chat.key, ctx.person.id)
    if form is None or line is None:
        raise UserError("no_form")

    def apply(ctx: WriteContext) -> Card:
        line.form = form.model_dump()
        if form.value:  # in a message of its own, which a phone can copy whole
            former = ctx.view.stamped(say.card("", Text(text=form.value)), ctx.chat)
            post_card(ctx.tx, ctx.chat.key, ctx.incoming.thread, former.model_dump(mode="json"))
        return say.card(
            "",
            say.text("fill.change" if form.value else "fill.ask", label=form.label, minutes=OPEN_MINUTES),
            say.note("fill.in_group", name=ctx.view.name_of(ctx.person.id)) if ctx.chat.is_group else None,
            buttons=(say.button("fill_cancel", "/fill cancel"),),
        )

    return Plan(apply)
