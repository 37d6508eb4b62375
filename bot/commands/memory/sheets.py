"""Status sheets: showing a person's, and choosing what they track."""

import re
from collections.abc import Callable

from bot.actions import Call, Confirmation, Plan, mutation, query
from bot.cards import Card
from bot.commands.command import Parser, Request
from bot.commands.memory.targets import done, next_label
from bot.context import ReadContext, Usage, WriteContext
from bot.views.sheets import sheet_card
from core.book.chapters import chapter_to_look_from, check_in_range
from core.book.tables.entries import Entity
from core.memory.entities import find_entity, named_in
from core.memory.sheets import rules, scales
from core.memory.sheets.lines import leading_people
from core.text.errors import UserError
from core.text.numbers import NUMBER, read_number
from core.text.strings import letters_of, shorten
from core.text.units import as_chapters

_CHAPTER = re.compile(rf"第\s*({NUMBER})\s*章末?|\b(?:chapter|ch\.?) *(\d+)|(?<=\s)(\d+)$", re.IGNORECASE)
_SOURCES = re.compile(r"^(?:sources|出处)(?:\s+|$)")
_LEAD = re.compile(r"(?:主角|the lead)?", re.IGNORECASE)
_LONGEST_NAME, _LONGEST_SCALE = 40, 300


def parse(request: Request) -> Call:
    text, with_sources = _SOURCES.subn("", request.text)
    found = _CHAPTER.search(as_chapters(text))
    chapter = read_number("".join(filter(None, found.groups()))) if found else None
    name = text[: found.start()] + text[found.end() :] if found else text
    return show(name.strip(), chapter, bool(with_sources))


@query("sheet.show", reply="filtered")
def show(ctx: ReadContext, name: str = "", chapter: int | None = None, with_sources: bool = False) -> Card:
    """Show a person's rank, money, debts, things and knowledge, now or as a chapter ends. No name means the lead."""
    book = ctx.book
    if chapter is not None:
        check_in_range(chapter)
    if _LEAD.fullmatch(name):
        people = leading_people(book, 1)
    else:
        exact = find_entity(book, name)
        people = [exact] if exact else [book.get(Entity, one) for one in named_in(book, name)[:1]]
        if not people:
            raise UserError("no_such_entity", name=shorten(name, _LONGEST_NAME))
    if not people:
        return ctx.say.card("", ctx.say.text("sheet.nobody"))
    at = chapter_to_look_from(book, chapter) if chapter else None
    return sheet_card(ctx.view, people[0], at, with_sources=with_sources)


def one_line(action: Callable[[str], Call]) -> Parser:
    def parse(request: Request) -> Call:
        if not letters_of(request.text):
            raise Usage
        return action(request.text)

    return parse


@mutation("sheet.track", confirmation=Confirmation.OWN_WORDS)
def track(ctx: ReadContext, name: str) -> Plan:
    """Have the sheets track a line, or use a ladder of ranks (a<b<c) or a conversion (1 crown = 20 shillings)."""
    return _tracking(name, on=True)


@mutation("sheet.untrack", confirmation=Confirmation.OWN_WORDS)
def untrack(ctx: ReadContext, name: str) -> Plan:
    """Drop a line, or a whole part such as things or debts, from the sheets."""
    return _tracking(name, on=False)


def _tracking(name: str, *, on: bool) -> Plan:
    is_scale = on and bool(scales.name_of_scale(name))
    if not letters_of(name) or len(name) > (_LONGEST_SCALE if is_scale else _LONGEST_NAME):
        raise Usage

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("remember", entry=next_label(ctx)) as changes:
            entry = rules.add_scale(changes, name) if is_scale else rules.track(changes, name, on=on)
        note = None if is_scale else ctx.say.note("sheet.tracked" if on else "sheet.untracked", name=name)
        return done(ctx, changes, "remember", entry, note)

    return Plan(apply)
