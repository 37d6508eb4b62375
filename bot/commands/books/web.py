"""A one-time link to the workbench, and signing out of it everywhere."""

from bot.actions import Confirmation, Plan, mutation
from bot.cards import Card, Link
from bot.context import ReadContext, WriteContext
from bot.locales import Translator
from core.book import directory
from core.book.directory import OPERATOR
from core.book.tables.workspaces import Role
from core.ops import web_sessions
from core.text.errors import UserError


@mutation("web.sign_in", Role.READER, confirmation=Confirmation.NONE, when_archived=True, reply="public")
def sign_in(ctx: ReadContext) -> Plan:
    """Send the sender a one-time link to the workbench, in private."""
    if directory.is_on_the_page(ctx.chat):  # or a session could renew itself for ever
        raise UserError("already_on_the_page")
    if not (address := ctx.settings.public_url):
        raise UserError("no_web_address")
    private = ctx.private_chat
    if private is None or directory.is_on_the_page(private):
        raise UserError("no_chat_for_link")
    said, say = ctx.incoming, Translator(private.language)
    who = OPERATOR if said.platform == OPERATOR[0] else (said.platform, said.app, said.sender)

    def apply(ctx: WriteContext) -> Card:
        secret = web_sessions.issue_link(ctx.tx, who, ctx.book.id, ctx.chat.language)
        card = say.card(
            say("web.title"),
            say.text("web.about"),
            Link(label=say("web.open"), url=address.rstrip("/") + web_sessions.PATH + secret),
            say.note("web.note", minutes=web_sessions.LINK_MINUTES),
        ).model_copy(update={"from_outside": True})  # which keeps the link out of the chat's log and of prompts
        if private is ctx.chat:
            return card
        ctx.tell(private, card)
        return ctx.say.card("", ctx.say.text("web.sent_privately"))

    return Plan(apply)


@mutation("web.sign_out", Role.READER, when_archived=True, reply="public")
def sign_out(ctx: ReadContext) -> Plan:
    """End all of the sender's workbench sessions."""

    def apply(ctx: WriteContext) -> Card:
        web_sessions.end_all(ctx.tx, ctx.person)
        return ctx.say.card("", ctx.say.text("web.signed_out"), tone="success")

    return Plan(apply)
