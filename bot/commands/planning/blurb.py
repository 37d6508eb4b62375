"""Showing and setting the blurb."""

import re

from bot.actions import Call, Plan, mutation, query
from bot.cards import Button, Card, Text
from bot.commands.command import Request
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import take_replacement
from core.book.tables.entries import Subkind
from core.memory.blurb import Blurb, blurb_of, set_blurb
from core.memory.outline import part_of_plan
from core.text.errors import UserError
from core.text.strings import has_chinese

_TAGS = re.compile(r"(?:^|\n)[ \t]*(?:标签|tags) ?[:：](.*)\Z", re.IGNORECASE)


def parse(request: Request) -> Call:
    if not request.text:
        return show()
    own = take_replacement(request.text)
    text = request.text if own is None else own or request.enclosed
    listed = _TAGS.search(text)
    if not text or (own is None and not (listed and listed.start() == 0)):
        raise Usage
    if listed is None:
        return replace(text)
    return replace(text[: listed.start()], re.split(r"[\s,，、#]" if has_chinese(listed[1]) else ",", listed[1]))


@query("blurb.show")
def show(ctx: ReadContext) -> Card:
    """Show the blurb and its tags."""
    return _card(ctx, ctx.say.button("draft_blurbs", "/brainstorm blurb"))


@mutation("blurb.replace")
def replace(ctx: ReadContext, text: str, tags: list[str] | None = None) -> Plan:
    """Set the blurb, its tags or both. What is not given stays."""
    standing = blurb_of(ctx.book) or Blurb("")
    blurb = Blurb.of(text.strip() or standing.text, standing.tags if tags is None else tags)
    if not blurb.text:
        raise UserError("no_blurb")

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("blurb") as changes:
            set_blurb(changes, blurb)
        return _card(ctx, ctx.say.undo_button(changes.changeset))

    return Plan(apply, [part_of_plan(ctx.book, Subkind.BLURB)])


def _card(ctx: ReadContext, button: Button | None) -> Card:
    say, blurb = ctx.say, blurb_of(ctx.book)
    if blurb is None:
        return say.card("", say.text("problem.no_blurb"), buttons=(button,))
    tags = say.text("blurb.tags", names=say.listed(list(blurb.tags))) if blurb.tags else None
    return say.card(say("blurb.title"), Text(text=blurb.text), tags, say.note("blurb.hint"), buttons=(button,))
