"""Threads: which are due, and putting one off, appointing it or giving it up."""

from collections.abc import Callable

from bot.actions import Call, Plan, mutation, query
from bot.cards import Card, Item
from bot.commands.command import Parser, Request
from bot.commands.memory.targets import check_latest, done, target_of
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import Reference, take_chapters, take_entry
from bot.views.entries import statement
from bot.views.sheets import deadline_items
from core.book.chapters import chapter_numbered, chapter_to_look_from, last_written_number, number_of
from core.book.tables.entries import Subkind
from core.book.timeline import value_at
from core.memory.threads import open_threads, planting_of, steer
from core.text.strings import shorten

SNOOZE_CHAPTERS = 10
_ENDS = {"drop": Subkind.DROPPED, "paid": Subkind.PAID}
_MOST_WEIGHED, _MOST_LISTED = 300, 50


@query("threads.show", reply="filtered")
def show(ctx: ReadContext, page_number: int = 1) -> Card:
    """List the open threads, the most urgent first."""
    book, say, view = ctx.book, ctx.say, ctx.view
    threads = open_threads(book, chapter_to_look_from(book, last_written_number(book) + 1), _MOST_WEIGHED)
    # Among those that can wait, a date or a main thread matters more than a trifle's long rest.
    threads.sort(key=lambda one: (-one.urgency, 0) if one.urgency >= 1 else (not one.due_chapter, -one.latest.weight))
    deadlines = deadline_items(view) if page_number == 1 else []
    if not (threads or deadlines):
        return say.card("", say.text("thread.none"))
    page = view.page(threads[:_MOST_LISTED], page_number, "/threads", size=5)
    items = []
    for thread in page.items:
        entry = thread.latest
        planting = planting_of(book, entry)
        standing = "appointed" if thread.due_chapter else "due" if thread.urgency >= 1 else "resting"
        notes = [
            say(f"thread.{standing}", due=thread.due_chapter),
            say(f"thread.weight_{entry.weight}"),
            say("thread.planted", chapter=number_of(book, planting.chapter_id)),
            say("thread.idle", count=thread.idle_chapters - 1) if thread.idle_chapters > 1 else "",
            say("thread.latest", text=shorten(entry.text, view.glance)) if entry.text != planting.text else "",
        ]
        items.append(
            Item(
                text=f"{entry.label} {shorten(statement(view, planting), view.glance)}",
                note=" · ".join(filter(None, notes)),
                buttons=(say.button("snooze", f"/snooze {entry.label}"), say.button("drop", f"/drop {entry.label}")),
            )
        )
    return say.card(
        say("thread.title"),
        *deadlines,
        *items,
        page.position,
        say.note("thread.hint") if items else None,
        buttons=page.buttons,
    )


@mutation("threads.snooze")
def snooze(ctx: ReadContext, thread: Reference, chapter: int | None = None) -> Plan:
    """Put a thread off until a chapter, or for ten chapters."""
    return _steer(ctx, thread, "snooze", "snoozed", chapter or last_written_number(ctx.book) + 1 + SNOOZE_CHAPTERS)


@mutation("threads.due")
def due(ctx: ReadContext, thread: Reference, chapter: int | None = None) -> Plan:
    """Name the chapter in which a thread is to be paid off."""
    return _steer(ctx, thread, "due", "due", chapter)


@mutation("threads.drop")
def drop(ctx: ReadContext, thread: Reference, chapter: int | None = None) -> Plan:
    """Give a thread up."""
    return _steer(ctx, thread, "drop", None, chapter)


@mutation("threads.paid")
def paid(ctx: ReadContext, thread: Reference, chapter: int | None = None) -> Plan:
    """Close a thread that the text has paid off, though memory missed it."""
    return _steer(ctx, thread, "paid", None, chapter)


def thread_and_chapter(action: Callable[[Reference, int | None], Call]) -> Parser:
    def parse(request: Request) -> Call:
        thread, rest = take_entry(request.text)
        asked = take_chapters(rest)[0]
        if thread is None or (rest and not asked):
            raise Usage
        return action(thread, asked.first if asked else None)

    return parse


def _steer(ctx: ReadContext, thread: Reference, reason: str, detail: str | None, number: int | None) -> Plan:
    entry = target_of(ctx, thread)
    if bool(detail) != bool(number):
        raise Usage
    latest = value_at(ctx.book, entry.slot, chapter_to_look_from(ctx.book, last_written_number(ctx.book) + 1).opens)
    if latest and latest.subkind == Subkind.OPEN:
        check_latest(ctx, latest, thread, reason, str(number or ""))

    def apply(ctx: WriteContext) -> Card:
        following = chapter_numbered(ctx.book, last_written_number(ctx.book) + 1)  # this may add a row
        chapter_ids = {detail: chapter_numbered(ctx.book, number).id} if detail and number else {}
        with ctx.changing(reason, entry=entry.label) as changes:
            steered = steer(changes, entry, following, _ENDS.get(reason, Subkind.OPEN), **chapter_ids)
        return done(ctx, changes, reason, steered, ctx.say.note(f"thread.after_{reason}", chapter=number))

    return Plan(apply, [entry])
