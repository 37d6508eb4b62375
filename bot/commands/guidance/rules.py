"""Listing and adding the rules that every chapter is written to."""

from bot.actions import Call, Confirmation, Plan, mutation, query
from bot.cards import Card
from bot.commands.command import Request
from bot.commands.memory.entries import text_and_since
from bot.commands.memory.targets import done, next_label
from bot.context import ReadContext, WriteContext
from bot.parsing import take_page
from bot.views.entries import entry_item
from core.book.chapters import chapter_numbered, check_in_range
from core.book.tables.entries import LATEST
from core.memory.ledger import checked
from core.memory.preferences import prefer, preferences_at
from core.text.lint.rule_parser import checks_in
from core.text.lint.writer_rules import describe


def parse(request: Request) -> Call:
    page, rest = take_page(request.text)
    return text_and_since(add)(request) if rest or request.enclosed else show(page)


@query("rules.show")
def show(ctx: ReadContext, page_number: int = 1) -> Card:
    """List the rules in force."""
    say, page = ctx.say, ctx.view.page(preferences_at(ctx.book, LATEST), page_number, "/rule")
    items = [entry_item(ctx.view, entry) for entry in page.items]
    return say.card(say("kind.preference"), *items, page.position, say.note("command.rule"), buttons=page.buttons)


@mutation("rules.add", confirmation=Confirmation.OWN_WORDS)
def add(ctx: ReadContext, text: str, since: int | None = None) -> Plan:
    """Add a rule for the writing, which holds throughout or from a chapter on."""
    say, checks = ctx.say, checks_in(checked(text))
    if since is not None:
        check_in_range(since)

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("rule", entry=next_label(ctx)) as changes:
            entry, replaced = prefer(changes, text, None if since is None else chapter_numbered(ctx.book, since))
        replacing = say.text("entry.replaces", entry=replaced.label, text=replaced.text) if replaced else None
        counted = say.note("rule.counted", checks=describe(checks, ctx.say.locale)) if checks else None
        reviewed = None if entry.attribute else say.note("rule.reviewed")
        return done(ctx, changes, "rule", entry, replacing, counted or reviewed)

    return Plan(apply)
