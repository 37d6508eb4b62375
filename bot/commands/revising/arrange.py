"""Publishing, inserting, moving and removing chapters."""

import re
from typing import Literal

from bot.actions import Call, Plan, mutation, query
from bot.cards import Card, Text
from bot.commands.chapter_lookup import take_place
from bot.commands.command import Request
from bot.commands.revising.impact import follow_up
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import plain, rest_after, take_chapters
from bot.views.versions import chapter_name, number_ranges
from core.agents.revision.publishing import any_awaits_approval, published_numbers, set_published
from core.agents.revision.rearranging import insert_chapter, last_number, move_chapter, remove_chapter
from core.book.chapters import (
    chapter_numbered,
    check_finished,
    current_version,
    find_chapter,
    half_written,
    written_from,
)
from core.book.tables.manuscript import Chapter
from core.book.tables.workspaces import Role
from core.memory.outline import beats_of
from core.text.errors import UserError
from core.text.numbers import NUMBER, read_number

_CHAPTER = rf"(?:(?:chapter|ch\.?)\s*)?第?\s*({NUMBER})(?:\s*章(?![末首节])|回)?"
# After a space, 前 or 后 must stand alone: in "2 前情回顾" it opens the plan.
_BESIDE = (
    rf"(?:在\s*)?(after|before)?\s*{_CHAPTER}(?:(?:\s(?=[之以]?[前后][面边]?(?:$|[\s,:插])))?[之以]?([前后])[面边]?)?"
)
_GAP = re.compile(rf"{_BESIDE}(?:(?:插入?|加)一章)?")
_MOVE = re.compile(rf"{_CHAPTER}(?:\s*(?:[挪移放]?[到至]|to|→|->|,)\s*|\s+){_BESIDE}(?:\s+m(\d{{1,9}}))?")
_MOST_RANGES = 10


def _standing(ctx: ReadContext) -> Text:
    say, spans = ctx.say, number_ranges(published_numbers(ctx.book))
    spans = spans if len(spans) <= _MOST_RANGES else [*spans[: _MOST_RANGES - 1], "…", spans[-1]]
    return say.text("publish.standing", ranges=say.listed(spans)) if spans else say.text("publish.none")


def parse_publish(request: Request) -> Call:
    return publish(*_range_in(request.text)) if request.text else show_published()


def parse_unpublish(request: Request) -> Call:
    return unpublish(*_range_in(request.text))


def _range_in(text: str) -> tuple[int, int]:
    asked, rest = take_chapters(text)
    if asked is None or rest:
        raise Usage
    return asked.first, asked.last


@query("publish.show", reply="public")
def show_published(ctx: ReadContext) -> Card:
    """Show which chapters are published."""
    return ctx.say.card("", _standing(ctx), ctx.say.note("command.publish"))


@mutation("publish.mark", higher_role=Role.EDITOR, reply="public")
def publish(ctx: ReadContext, first: int, last: int) -> Plan:
    """Mark a range of chapters as published, which locks them."""
    for chapter in ctx.book.all(half_written().where(Chapter.number.between(first, last))):
        check_finished(chapter)
    return _lock(first, last, "publish", Role.EDITOR if any_awaits_approval(ctx.book, first, last) else None)


@mutation("publish.unmark", Role.EDITOR, reply="public")
def unpublish(ctx: ReadContext, first: int, last: int) -> Plan:
    """Unlock a range of published chapters."""
    return _lock(first, last, "unpublish", None)


def _lock(first: int, last: int, reason: str, role: Role | None) -> Plan:
    if not 1 <= first <= last:
        raise Usage

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing(reason, first=first, last=last) as changes:
            chapters = set_published(changes, first, last, published=reason == "publish")
        if not chapters:
            raise UserError("not_written", chapter=first)
        say, unwritten = ctx.say, last - first + 1 - sum(chapter.number is not None for chapter in chapters)
        return say.card(
            "",
            say.text(f"publish.done_{reason}" if changes.changeset else "publish.unchanged", count=len(chapters)),
            _standing(ctx),
            say.note("publish.unwritten", count=unwritten) if unwritten and reason == "publish" else None,
            buttons=(say.undo_button(changes.changeset),),
            tone="success",
        )

    return Plan(apply, role=role)


def parse_insert(request: Request) -> Call:
    found = _GAP.match(plain(request.text[:60]))
    beside = read_number(found[2]) if found else None
    if found is None or beside is None:
        raise Usage
    return insert(beside + (found[1] != "before" and found[3] != "前"), rest_after(request.text, found.end()))


@mutation("chapters.insert", reply="public")
def insert(ctx: ReadContext, number: int, plan: str = "") -> Plan:
    """Insert an unwritten chapter, which takes this number."""

    def apply(ctx: WriteContext) -> Card:
        say = ctx.say
        with ctx.changing_in_batches("insert", number=number) as changes:
            insert_chapter(changes, number, plan)
        card = say.card(
            say("insert.done", chapter=number),
            say.text("insert.shifted", first=number, last=last_number(ctx.book) - 1),
            say.note("insert.planned" if plan else "insert.unplanned", chapter=number),
            buttons=(
                say.button("write", f"/write {number}", "primary", chapter=number),
                say.undo_button(changes.changeset),
            ),
            tone="success",
        )
        return ctx.when_done(changes, card)

    return Plan(apply, [find_chapter(ctx.book, number)])


def parse_move(request: Request) -> Call:
    found = _MOVE.fullmatch(plain(request.text[:100]))
    former, number = (read_number(found[1]), read_number(found[3])) if found else (None, None)
    if found is None or former is None or number is None:
        raise Usage
    side = found[2] or found[4]
    plan = int(found[5]) if found[5] else None
    return move(former, number, "at" if not side else "after" if side in ("after", "后") else "before", plan)


@mutation("chapters.move", reply="public")
def move(
    ctx: ReadContext, chapter: int, to: int, side: Literal["at", "before", "after"] = "at", plan: int | None = None
) -> Plan:
    """Move a chapter to a number, or to before or after the chapter that has it.

    With `plan`, only if the chapter is still unwritten and has the plan of that entry number.
    """
    moving = find_chapter(ctx.book, chapter)
    if moving is None or chapter > last_number(ctx.book):
        raise UserError("not_written", chapter=chapter)
    if plan and (moving.current_version_id or not (beats := beats_of(ctx.book, moving)) or beats.number != plan):
        raise UserError("plan_moved", chapter=chapter)
    number = to + (side == "after") - (chapter < to) if side != "at" and to != chapter else to

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing_in_batches("move", former=chapter, number=number) as changes:
            move_chapter(changes, moving, number)
        say, (first, last) = ctx.say, (chapter + 1, number) if chapter < number else (number, chapter - 1)
        card = say.card(
            say("move.done", former=chapter, chapter=number),
            say.text("move.up" if chapter < number else "move.down", first=first, last=last),
            say.note("move.text_unchanged"),
            buttons=(say.undo_button(changes.changeset),),
            tone="success",
        )
        return ctx.when_done(changes, card)

    return Plan(apply, [moving])


@mutation("chapters.remove", Role.EDITOR, reply="public")
def remove(ctx: ReadContext, chapter: str) -> Plan:
    """Take a chapter out of the book. It is named by its number, or by its title if it has none."""
    place = take_place(ctx, chapter)
    if place.chapter is None or place.rest or place.version:
        raise Usage
    leaving, version = place.chapter, current_version(ctx.book, place.chapter)
    name, number = chapter_name(ctx.view, leaving), leaving.number
    if number and number > last_number(ctx.book):
        raise UserError("not_written", chapter=number)

    def apply(ctx: WriteContext) -> Card:
        say = ctx.say
        with ctx.changing_in_batches("remove", name=name) as changes:
            remove_chapter(changes, chapter_numbered(ctx.book, number) if number else leaving)
        if changes.changeset and version and written_from(ctx.book, leaving.position):
            follow_up(ctx, changes.changeset)
        card = say.card(
            say("remove.done", name=f"{name} {version.title}".strip() if version and number else name),
            say.text("remove.shifted", chapter=number + 1) if number and number <= last_number(ctx.book) else None,
            say.note("remove.kept"),
            buttons=(say.undo_button(changes.changeset),),
            tone="success",
        )
        return ctx.when_done(changes, card)

    return Plan(apply, [leaving])
