"""Listing the new claims that contradict memory, and settling them."""

from bot.actions import Plan, mutation, query
from bot.cards import Button, Card
from bot.commands.memory.targets import check_unchanged, done, target_of
from bot.context import ReadContext, WriteContext
from bot.parsing import Reference
from bot.views.entries import conflicts_card
from bot.views.versions import handle
from core.book.chapters import (
    number_of,
)
from core.book.tables.entries import Entry, Status
from core.book.tables.manuscript import Chapter
from core.memory import ledger
from core.text.errors import UserError
from core.text.strings import shorten


@query("conflicts.show")
def show(ctx: ReadContext) -> Card:
    """List the new claims that contradict memory."""
    entries = ledger.open_conflicts(ctx.book)
    return conflicts_card(ctx.view, entries) if entries else ctx.say.card("", ctx.say.text("conflict.none"))


@mutation("conflicts.accept")
def accept(ctx: ReadContext, reference: Reference) -> Plan:
    """Settle a conflict in favour of the new claim."""
    entry = _in_conflict(ctx, reference, "accept")

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("accept", entry=entry.label) as changes:
            ledger.side_with_newcomer(changes, entry)
        return done(ctx, changes, "accept", entry, extra=_next_conflict(ctx))

    return Plan(apply, [entry])


@mutation("conflicts.decline")
def decline(ctx: ReadContext, reference: Reference) -> Plan:
    """Settle a conflict by forgetting the new claim."""
    say, entry = ctx.say, _in_conflict(ctx, reference, "decline")
    rival = ctx.book.get(Entry, entry.clashes_with_id or 0)

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("decline", entry=entry.label) as changes:
            ledger.forget(changes, entry)
        if rival.status == Status.FORGOTTEN:
            return done(ctx, changes, "forget", entry, extra=_next_conflict(ctx))
        chapter = number_of(ctx.book, entry.chapter_id)
        unchanged = say.note("conflict.still_in_text", chapter=chapter, quotation=shorten(entry.quotation, 200))
        card = done(ctx, changes, "decline", rival, unchanged if entry.quotation else None, extra=_next_conflict(ctx))
        if not entry.quotation or (source := ctx.book.get(Chapter, entry.chapter_id or 0)).published:
            return card
        instruction = say("conflict.mend", quotation=entry.quotation, text=rival.text)
        revise = say.button("mend_text", f"/revise {handle(source)} {instruction}")
        return card.model_copy(update={"buttons": (revise, *card.buttons)})

    return Plan(apply, [entry])


def _in_conflict(ctx: ReadContext, reference: Reference, command: str) -> Entry:
    entry = target_of(ctx, reference, Status.HELD, Status.ACTIVE)
    if ledger.rival_of(ctx.book, entry) is None:
        raise UserError("no_conflict", entry=entry.label)
    check_unchanged(ctx, entry, reference, command)
    return entry


def _next_conflict(ctx: ReadContext) -> Button | None:
    return ctx.say.button("next_conflict", "/conflicts", "primary") if ledger.open_conflicts(ctx.book) else None
