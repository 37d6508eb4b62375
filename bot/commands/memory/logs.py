"""The book's log by day, and the log of what was said in a chat."""

from bot.actions import Call, query
from bot.cards import Card, Item
from bot.chat_history import lines_holding
from bot.commands.command import Request
from bot.context import ReadContext
from bot.parsing import take_page
from core.memory.journal import Period, daily_log
from core.text.strings import shorten


@query("history.log", reply="filtered")
def log(ctx: ReadContext, page_number: int = 1) -> Card:
    """List what was done to the book, by day."""
    say, page = ctx.say, ctx.view.page(daily_log(ctx.book), page_number, "/log")
    if not page.items:
        return say.card("", say.text("history.none"))
    return say.card(
        say("log.title"), *(period_item(ctx, period) for period in page.items), page.position, buttons=page.buttons
    )


def period_item(ctx: ReadContext, period: Period) -> Item:
    say, chapters = ctx.say, period.chapters
    planned = sum(count for reason, count in period.reasons.items() if reason.startswith("plan_"))
    dreams = period.reasons["dream"]
    edits = period.reasons.total() - planned - dreams
    shown = [*map(str, chapters)] if len(chapters) <= 6 else [f"{chapters[0]}…{chapters[-1]}"]
    parts = [say("log.chapters", count=len(chapters), numbers=say.listed(shown))] if chapters else []
    parts += [
        say(f"log.{name}", count=count)
        for name, count in (("plans", planned), ("edits", edits), ("dreams", dreams))
        if count
    ]
    return Item(
        text=say("log.week" if period.days > 1 else "log.day", date=period.first.isoformat()), note=" · ".join(parts)
    )


def parse_chat_log(request: Request) -> Call:
    page, words = take_page(request.text)
    return chat_log(words, page)


@query("history.chat", reply="filtered")
def chat_log(ctx: ReadContext, words: str = "", page_number: int = 1) -> Card:
    """List what was said in this chat, or only the lines that hold all these words."""
    say, view = ctx.say, ctx.view
    # Earlier searches and their results would be found again.
    echoes = ("/", "／", say("chat_log.title"))
    lines = [line for line in lines_holding(ctx.book, ctx.chat.key, words) if not line.text.startswith(echoes)]
    page = view.page(lines, page_number, f"/chatlog {shorten(words, 100)}".strip())
    if not page.items:
        return say.card("", say.text("chat_log.none"))
    items = [
        Item(
            text=shorten(line.text, view.glance * 2),
            note=f"{view.name_of(line.person_id)} · {view.when(line.created_at)}",
        )
        for line in page.items
    ]
    return say.card(say("chat_log.title"), *items, page.position, buttons=page.buttons)
