"""Saying which names are one person, and which are not."""

import re
from collections.abc import Callable

from bot.actions import Call, Plan, mutation
from bot.cards import Card
from bot.commands.command import Parser, Request
from bot.context import ReadContext, Usage, WriteContext
from core.book.changesets import Changes
from core.book.chapters import chapter_numbered, check_in_range, last_written_number
from core.memory import entities
from core.text.errors import UserError
from core.text.numbers import NUMBER, read_number
from core.text.units import as_chapters

_BETWEEN = re.compile(r"(?:(?<!\s)\s++)?(?:[=＝,，、|]|\binto\b|就是)\s*")
_WHEN = re.compile(
    rf"(?:从?第\s*({NUMBER})\s*章起?|\b(?:(?:from|in) )?(?:chapter|ch\.?) *(\d+)|(?<=[\s,，])(全书|always))$",
    re.IGNORECASE,
)


def name_pair(action: Callable[[str, str], Call]) -> Parser:
    def parse(request: Request) -> Call:
        return action(*_pair(request.text))

    return parse


def parse_merge(request: Request) -> Call:
    when = _WHEN.search(as_chapters(request.text))
    text = request.text[: when.start()].rstrip(" \u3000,，") if when else request.text
    chapter = read_number(when[1] or when[2]) if when and not when[3] else None
    return merge(*_pair(text), chapter, bool(when and when[3]))


def _pair(text: str) -> tuple[str, str]:
    parts = _BETWEEN.split(text)
    return (parts[0], parts[1]) if len(parts) == 2 and all(parts) else (text, "")


def _two_names(ctx: ReadContext, name: str, other: str) -> tuple[str, str]:
    """Return both names. Without `other`, `name` holds the two, and is split after a name that the book knows."""
    if other:
        return name, other
    words = name.split()
    if not 2 <= len(words) <= 12:
        raise Usage
    splits = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(len(words) - 1, 0, -1)]
    return next((pair for pair in splits if entities.find_alias(ctx.book, pair[0])), splits[-1])


def _done(ctx: ReadContext, changes: Changes, text: str, name: str) -> Card:
    say = ctx.say
    undo = say.undo_button(changes.changeset)
    return say.card(
        "", say.text("verbatim", text=text), buttons=(undo, say.button("open", f"/memory {name}")), tone="success"
    )


@mutation("names.alias")
def alias(ctx: ReadContext, name: str, other: str) -> Plan:
    """Give a character, place or thing another name."""
    name, other = _two_names(ctx, name, other)
    entity = entities.entity_called(ctx.book, name)
    if not entities.is_a_name(other):
        raise UserError("not_a_name", name=other)
    if holder := entities.find_entity(ctx.book, other):
        raise UserError("same_entity" if holder is entity else "name_taken", one=other, other=entity.name)

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("alias", name=entity.name, other=other) as changes:
            entities.add_alias(changes, entity, other, None, by_person=True)
        return _done(ctx, changes, ctx.say("entity.aliased", name=entity.name, other=other), entity.name)

    return Plan(apply)


@mutation("names.merge")
def merge(ctx: ReadContext, name: str, into: str, chapter: int | None = None, always: bool = False) -> Plan:
    """Merge two entities, as revealed in a chapter (by default the latest), or `always` for a mere duplicate."""
    if chapter is not None:
        check_in_range(chapter)
    number = 0 if always else chapter or last_written_number(ctx.book)
    names = _two_names(ctx, name, into)
    absorbed, kept = (entities.entity_called(ctx.book, one) for one in names)
    if absorbed is kept:
        raise UserError("same_entity", one=names[0], other=names[1])

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("merge", name=kept.name, other=absorbed.name) as changes:
            count = entities.merge(changes, absorbed, kept, chapter_numbered(ctx.book, number) if number else None)
        told = ctx.say("entity.merged", name=kept.name, other=absorbed.name, count=count)
        if number:
            told += "\n" + ctx.say("entity.merged_from", name=kept.name, other=absorbed.name, chapter=number)
        return _done(ctx, changes, told, kept.name)

    return Plan(apply)


@mutation("names.split")
def split(ctx: ReadContext, name: str) -> Plan:
    """Make an alias an entity of its own."""
    if not name:
        raise Usage
    former, found = entities.entity_called(ctx.book, name), entities.find_alias(ctx.book, name)
    assert found is not None

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("split", name=former.name, other=found.name) as changes:
            entity, moved = entities.split(changes, found)
        told = ctx.say("entity.split", name=former.name, other=entity.name, count=len(moved))
        return _done(ctx, changes, told, entity.name)

    return Plan(apply)
