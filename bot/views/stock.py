"""The question that comes before a real model builds on what rehearsal made."""

from sqlalchemy import func

from bot.cards import Card
from bot.views.view import View
from core.book.stock import has_undecided_stock, stock_chapters, stock_entries
from core.book.tables.audience import Audience
from core.book.tables.entries import Entry, Status
from core.book.tables.manuscript import Chapter
from core.tasks.tables import Task


def stock_in_words(view: View) -> str:
    book, say = view.book.visible_to(Audience.FULL), view.say
    entries = stock_entries().where(Entry.status == Status.ACTIVE).with_only_columns(func.count(Entry.id))
    return say.counted(
        stock_chapters=book.first(stock_chapters().with_only_columns(func.count(Chapter.id))) or 0,
        stock_entries=book.first(entries) or 0,
    )


def stock_question(view: View, request: str = "") -> Card:
    """`request` is what was asked for, which whoever keeps the stock text may then go on with."""
    say = view.say
    # It does not `ask`: a bare yes must not choose between the two.
    return say.card(
        say("stock.title"),
        say.text("stock.found", stock=stock_in_words(view)),
        say.text("stock.choices"),
        buttons=(
            say.button("afresh", "/afresh go", "primary"),
            say.button("keep_stock", f"/afresh keep {request}".strip()),
        ),
        tone="warning",
    ).shown_to(Audience.READER)


def stock_card(view: View, _: Task) -> Card | None:
    return stock_question(view) if has_undecided_stock(view.book.visible_to(Audience.FULL)) else None
