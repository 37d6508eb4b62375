"""The view of every place in the book where a phrase stands."""

from sqlalchemy import select

from bot.views.versions import chapter_name
from bot.workbench.context import ViewContext, ViewQuery
from core.book.occurrences import Occurrence, count_by_chapter, occurrences
from core.book.tables.history import Changeset
from core.book.tables.workspaces import Role
from core.db.base import Json
from core.memory.undo import SUBSTITUTION
from core.text.strings import has_chinese

PAGE = 50


def places(context: ViewContext, asked: ViewQuery) -> Json:
    """List a page of the places of `q`, as `/find` does."""
    book = context.book
    counts = count_by_chapter(book, asked.q) if asked.q.strip() else {}
    found = occurrences(book, asked.q, counts, asked.offset, asked.offset + PAGE) if counts else []
    return {
        "total": sum(counts.values()),
        "chapters": len(counts),
        "page": PAGE,
        "places": [_place(context, one) | {"in_chapter": counts[one.chapter.id]} for one in found],
        "replaced": _just_replaced(context),
    }


def _place(context: ViewContext, place: Occurrence) -> Json:
    match, line = place.match, place.match.string
    reach = 24 if has_chinese(line) else 60
    start, end = max(0, match.start() - reach), match.end() + reach
    return {
        "chapter": place.chapter.id,
        "name": chapter_name(context.view, place.chapter),
        "title": place.version.title if place.chapter.number else "",
        "paragraph": place.paragraph,
        "before": "…" * (start > 0) + line[start : match.start()],
        "words": match[0],
        "after": line[match.end() : end] + "…" * (end < len(line)),
    }


def _just_replaced(context: ViewContext) -> Json | None:
    """Return the book's last change if it is a replacement. A long one ends after its command has been answered."""
    if not context.role.covers(Role.WRITER):
        return None
    last = context.book.first(select(Changeset).order_by(Changeset.id.desc()))
    return {"change": last.number, **last.details} if last and last.reason == SUBSTITUTION else None
