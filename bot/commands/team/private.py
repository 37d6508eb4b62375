"""Sending a writer, in private, a card that was withheld from a group with a reader."""

from bot.actions import Call, Plan, mutation
from bot.cards import Card
from bot.chats import is_blank
from bot.commands.command import Request
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import whole_number
from core.book import directory, members
from core.book.tables.workspaces import Workspace
from core.tasks.messages import outbox
from core.text.errors import UserError


def parse(request: Request) -> Call:
    if (number := whole_number(request.text)) is None:
        raise Usage
    return send(number)


@mutation("cards.send_privately", proposable=False, when_archived=True, reply="public")
def send(ctx: ReadContext, number: int) -> Plan:
    """Send one of this chat's withheld cards to the sender's private chat."""
    if not (items := outbox.withheld(ctx.tx, ctx.chat.key, ctx.book.id, number)):
        raise UserError("nothing_withheld")
    private = ctx.private_chat
    if private is None:
        raise UserError("no_chat_for_withheld")
    if members.role_of(ctx.tx, ctx.book.id, ctx.person) is None:  # their role is by now good only in this group
        raise UserError("speak_first")

    def apply(ctx: WriteContext) -> Card:
        is_unused = not private.workspace_id or is_blank(ctx.tx.get_one(Workspace, private.workspace_id))
        directory.bind(ctx.tx, private, ctx.book.workspace, ctx.person, switch=is_unused)
        for item in items:
            outbox.post(ctx.tx, private.key, "", item.kind, item.payload | {"replaces": ""}, task_id=item.task_id)
        return ctx.say.card("", ctx.say.text("withheld.sent", name=ctx.view.name_of(ctx.person.id)))

    return Plan(apply)
