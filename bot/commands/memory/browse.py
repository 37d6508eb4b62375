"""Browsing and searching memory."""

import re

from sqlalchemy import Select

from bot.actions import Call, query
from bot.cards import Card, Item
from bot.commands.command import Request
from bot.commands.memory.targets import entry_named
from bot.commands.revising.find import offer_every_place
from bot.context import ReadContext, Usage
from bot.locales import PHRASES
from bot.parsing import plain, take_chapters, take_entry, take_page
from bot.views.entries import entry_card, entry_item
from core.book.chapters import chapter_to_look_from
from core.book.search.query import search
from core.book.tables.entries import LATEST, Entity, Entry
from core.memory import listing
from core.memory.entities import find_entity, other_names
from core.text.strings import shorten
from core.text.units import as_chapters

_FOUND = 40
_LAST_WORD = re.compile(r"(?<!\s)\s++(?=(?:chapter |ch\.? ?)?\S+$)|(?=第[^第]+章$)")


def parse(request: Request) -> Call:
    page, text = take_page(request.text)
    reference, rest = take_entry(text)
    if reference and not rest:
        return show_entry(reference.number)
    if not text:
        return show(None, page)
    for name in listing.CATEGORIES:
        if plain(text) in {name, *(PHRASES.say(language, f"kind.{name}").lower() for language in PHRASES.phrases)}:
            return show(name, page)
    chapters, rest = take_chapters(text)
    return of_chapters(chapters.first, chapters.last, page) if chapters and not rest else find(text, page)


@query("memory.entry", reply="filtered")
def show_entry(ctx: ReadContext, number: int) -> Card:
    """Show one entry, with its source."""
    return entry_card(ctx.view, entry_named(ctx, number))


@query("memory.show", reply="filtered")
def show(ctx: ReadContext, category: str | None = None, page: int = 1) -> Card:
    """List the current entries, or those of one kind, or the pinned, forgotten, unverified or archived ones."""
    if category is None:
        return _listed(ctx, ctx.say("memory.all"), listing.CURRENT, page, "", kinds=True)
    if category not in listing.CATEGORIES:
        raise Usage
    title = ctx.say("memory.of", what=ctx.say(f"kind.{category}"))
    return _listed(ctx, title, listing.CATEGORIES[category], page, category)


@query("memory.chapters", reply="filtered")
def of_chapters(ctx: ReadContext, first: int, last: int, page: int = 1) -> Card:
    """List the entries that begin in a range of chapters."""
    entries = listing.starting_in(chapter_to_look_from(ctx.book, first), chapter_to_look_from(ctx.book, last))
    title = ctx.say("memory.of", what=ctx.say("chapter", chapter=first))
    return _listed(ctx, title, entries, page, f"ch{first}-{last}")


@query("memory.search", reply="filtered")
def find(ctx: ReadContext, text: str, page: int = 1) -> Card:
    """Search memory and the manuscript. A name, with or without a chapter after it, gives that entity's state."""
    if entity := find_entity(ctx.book, text):
        return _state(ctx, entity, None, page, text)
    gap = _LAST_WORD.search(as_chapters(text))
    chapters, rest = take_chapters(text[gap.end() :]) if gap else (None, "")
    if gap and chapters and not rest and (entity := find_entity(ctx.book, text[: gap.start()])):
        return _state(ctx, entity, chapters.first, page, text)
    return _found(ctx, text, page)


def _listed(
    ctx: ReadContext, title: str, entries: Select[Entry], number: int, query: str, *, kinds: bool = False
) -> Card:
    say, view = ctx.say, ctx.view
    page = view.page_of(entries, number, f"/memory {query}".strip())
    by_kind = (
        say.button("cast", f"/memory {say('kind.character')}"),
        say.button("world", f"/memory {say('kind.world')}"),
        say.button("threads", "/threads"),
    )
    return say.card(
        title,
        *(entry_item(view, entry) for entry in page.items),
        page.position if page.items else say.text("memory.none"),
        say.note("memory.hint") if page.items and number == 1 else None,
        buttons=(*page.buttons, *(by_kind if kinds and page.items else ())),
    )


def _state(ctx: ReadContext, entity: Entity, chapter: int | None, page: int, query: str) -> Card:
    """List what holds of an entity at the end of a chapter, or now."""
    say = ctx.say
    moment = LATEST if chapter is None else chapter_to_look_from(ctx.book, chapter).closes
    title = say("memory.state_now" if chapter is None else "memory.state_at", name=entity.name, chapter=chapter)
    card = _listed(ctx, title, listing.about(entity, moment), page, query)
    aliases = other_names(ctx.book, entity, moment)
    return card.opening_with(say.note("memory.aliases", names=say.listed(aliases)) if aliases else None)


def _found(ctx: ReadContext, query: str, number: int) -> Card:
    say, view = ctx.say, ctx.view
    entries = search(ctx.book, query, top=_FOUND, paragraphs=False, superseded=True)
    page = view.page(entries, number, f"/memory {shorten(query, 100)}")
    passages = search(ctx.book, query, top=3, entries=False) if number == 1 else []
    more, find_all = offer_every_place(ctx, query) if number == 1 else (None, None)
    if not entries and not passages:
        told = say.text("memory.not_found", query=shorten(query, 40))
        return say.card("", told, buttons=(find_all, say.button("memory", "/memory")))
    return say.card(
        say("memory.found", query=shorten(query, 20)),
        *(entry_item(view, hit.entry) for hit in page.items if hit.entry),
        page.position,
        say.heading("memory.in_manuscript") if passages else None,
        *(
            Item(text=shorten(hit.text, view.glance), note=say("chapter", chapter=hit.chapter.number or 0))
            for hit in passages
            if hit.chapter
        ),
        more,
        buttons=(*page.buttons, find_all),
    )
