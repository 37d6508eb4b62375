"""Threads: which are due, and putting one off, appointing it or giving it up."""

from collections.abc import Callable

from bot.actions import Call, Plan, mutation, query
from bot.cards import Card, Item
from bot.commands.command import Parser, Request
from bot.commands.memory.targets import check_latest, done, target_of
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import Reference, plain, take_chapters, take_entry, take_page
from bot.views.entries import statement
from bot.views.sheets import deadline_items
from core.book.chapters import chapter_numbered, chapter_to_look_from, last_written_number, number_of
from core.book.tables.entries import Subkind
from core.book.timeline import value_at
from core.memory.threads import Thread, open_threads, planting_of, steer
from core.text.strings import shorten

SNOOZE_CHAPTERS = 10
_ENDS = {"drop": Subkind.DROPPED, "paid": Subkind.PAID}
_MOST_WEIGHED, _MOST_LISTED, _A_PAGE = 300, 50, 5


def parse_show(request: Request) -> Call:
    page, text = take_page(request.text)
    return show(page, plain(text) in ("all", "全部"))


def _is_trifle(thread: Thread) -> bool:
    return thread.latest.weight == 1 and not thread.due_chapter


def _rank(thread: Thread) -> tuple[bool, float, bool, int]:
    """What is due comes first, then what has a date, then the weightier. A trifle is last however long it rests."""
    due = thread.urgency if thread.urgency >= 1 else 0
    return _is_trifle(thread), -due, not thread.due_chapter, -thread.latest.weight


@query("threads.show", reply="filtered")
def show(ctx: ReadContext, page_number: int = 1, with_trifles: bool = False) -> Card:
    """List the open threads, the most urgent first. Trifles that would lengthen the list are left out."""
    book, say, view = ctx.book, ctx.say, ctx.view
    threads = open_threads(book, chapter_to_look_from(book, last_written_number(book) + 1), _MOST_WEIGHED)
    threads.sort(key=_rank)
    weighty = [one for one in threads if not _is_trifle(one)]
    listed = weighty if weighty and len(threads) > _A_PAGE and not with_trifles else threads
    folded = len(listed) < len(threads)
    deadlines = deadline_items(view) if page_number == 1 else []
    if not (threads or deadlines):
        return say.card("", say.text("thread.none"))
    page = view.page(listed[:_MOST_LISTED], page_number, "/threads all" if with_trifles else "/threads", size=_A_PAGE)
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
        say.note("thread.trifles") if folded else None,
        say.note("thread.hint") if items else None,
        buttons=(*page.buttons, say.button("all_threads", "/threads all") if folded else None),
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
