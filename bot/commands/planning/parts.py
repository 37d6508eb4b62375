"""The brief, the world, the cast and the outline: showing, revising and replacing each."""

import re
from typing import Literal

from bot.actions import Call, Confirmation, Plan, mutation, query
from bot.cards import Card
from bot.commands.command import Parser, Request
from bot.commands.memory import targets
from bot.commands.planning import interview
from bot.commands.planning.plan import Part, checked_instruction, end_interview, planning
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import Chapters, Reference, plain, take_chapters, take_entry, take_replacement
from bot.views.planning import outline_card, part_card, whole_outline_card
from core.agents.planning import arcs, design, documents
from core.agents.planning.brief import set_part
from core.agents.planning.interview import is_undefined
from core.agents.planning.outline_text import replace_outline
from core.agents.planning.payloads import PlanArguments
from core.agents.planning.task import foundations_missing
from core.book.chapters import MAX_CHAPTERS, is_written, last_written_number, number_of
from core.book.tables.entries import Origin, Subkind
from core.memory.guidance.genres import choose_template
from core.memory.outline import part_of_plan, planned_between
from core.text.errors import UserError

_WHOLE = ("all", "whole", "全文", "全部", "全书")
_RETITLE = re.compile(r"(?:title|标题)\s+(?=M\d)", re.IGNORECASE)
_LONGEST_TITLE = 100


def _own_text(request: Request, text: str) -> str | None:
    """Return the text that is to replace a document: what follows 换成 or =, or a file sent with no instruction."""
    own, has_file = take_replacement(text), request.enclosed not in ("", request.quoted.strip())
    if own is None and (text or not has_file):
        return None
    if not (whole := request.with_enclosed(own or "")):
        raise Usage
    return whole


def parse_part(part: Part) -> Parser:
    def parse(request: Request) -> Call:
        if text := _own_text(request, request.text):
            return replace_brief(text) if part == "brief" else replace_design(part, text)
        if request.text:
            return revise_part(part, request.with_enclosed(request.text))
        return show_brief() if part == "brief" else show_design(part)

    return parse


@mutation("brief.show", confirmation=Confirmation.NONE)
def show_brief(ctx: ReadContext) -> Card | Call:
    """Show the brief, or start the interview if there is none."""
    return interview.begin() if "brief" in foundations_missing(ctx.book) else part_card(ctx.view, "brief")


@query("design.show")
def show_design(ctx: ReadContext, part: Literal["world", "cast"]) -> Card:
    """Show the world or the cast."""
    return part_card(ctx.view, part)


@mutation("plan.revise_part", confirmation=Confirmation.OWN_WORDS)
def revise_part(ctx: ReadContext, part: Part, instruction: str) -> Plan:
    """Have a model revise the brief, the world or the cast."""
    return planning(ctx, PlanArguments(part=part, revise=checked_instruction(instruction)))


@mutation("brief.replace")
def replace_brief(ctx: ReadContext, text: str) -> Plan:
    """Replace the brief with a person's own text."""
    is_new = is_undefined(ctx.book)

    def apply(ctx: WriteContext) -> Card:
        end_interview(ctx)
        with ctx.changing("own_brief") as changes:
            set_part(changes, Subkind.BRIEF, text, Origin.PERSON)
        if is_new:
            choose_template(ctx.book, ctx.actor)
        return part_card(ctx.view, "brief", undo=changes.changeset)

    return Plan(apply, [part_of_plan(ctx.book, Subkind.BRIEF)])


@mutation("design.replace")
def replace_design(ctx: ReadContext, part: Literal["world", "cast"], text: str) -> Plan:
    """Replace the world or the cast with a person's own text."""
    known = set(design.design_of(ctx.book, part, design.entries_of(ctx.book, part)).people)
    own = documents.from_text(text, part, ctx.book.language, known)

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing(f"own_{part}") as changes:
            done = design.lay_down(changes, part, own, design.DesignSource.PERSON)
        return part_card(ctx.view, part, done, changes.changeset)

    return Plan(apply)


def parse_outline(request: Request) -> Call:
    if plain(request.text) in _WHOLE:
        return show_outline(whole=True)
    if found := _RETITLE.match(request.text):
        reference, title = take_entry(request.text[found.end() :])
        if reference is None:
            raise Usage
        return retitle_plan(reference, title)
    asked, rest = take_chapters(request.text)
    if text := _own_text(request, rest):
        return set_outline(text, asked.first if asked else None)
    return revise_outline(request.with_enclosed(rest), asked) if rest else show_outline(asked.first if asked else 0)


@query("outline.show")
def show_outline(ctx: ReadContext, chapter: int = 0, whole: bool = False) -> Card:
    """Show the outline from a chapter, around the next chapter, or whole."""
    return whole_outline_card(ctx.view) if whole else outline_card(ctx.view, chapter)


@mutation("outline.replace")
def set_outline(ctx: ReadContext, text: str, chapter: int | None = None) -> Plan:
    """Replace the outline, or one chapter's part of it, with a person's own text."""

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("own_outline") as changes:
            done = replace_outline(changes, text, chapter)
        return outline_card(ctx.view, chapter or 0, done, changes.changeset)

    return Plan(apply)


@mutation("outline.retitle")
def retitle_plan(ctx: ReadContext, reference: Reference, title: str) -> Plan:
    """Change the title in an unwritten chapter's plan."""
    entry = targets.target_of(ctx, reference)
    number = number_of(ctx.book, entry.chapter_id)
    if entry.subkind != Subkind.BEATS or not number or len(title) > _LONGEST_TITLE or "\n" in title:
        raise Usage
    if is_written(ctx.book, number):
        raise UserError("plan_of_written", chapter=number)
    current = planned_between(ctx.book, number, number).get(number, entry)
    targets.check_latest(ctx, current, reference, "outline title", title)

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("correct", entry=current.label) as changes:
            changes.update(current, details=current.details | {"title": title})
        return targets.done(ctx, changes, "correct", current)

    return Plan(apply, [current])


@mutation("outline.revise", confirmation=Confirmation.OWN_WORDS)
def revise_outline(ctx: ReadContext, instruction: str, chapters: Chapters | None = None) -> Plan:
    """Have a model revise the outline of some unwritten chapters, by default the next ones."""
    book = ctx.book
    first = chapters.first if chapters else last_written_number(book) + 1
    if first < 1 or (chapters and chapters.last < first):
        raise Usage
    if chapters and chapters.last - first >= arcs.MOST_REVISED:
        raise UserError("revision_too_wide", limit=arcs.MOST_REVISED)
    if is_written(book, first):
        raise UserError("plan_of_written", chapter=first)
    planned = planned_between(book, first, first + arcs.MOST_REVISED - 1)
    through = chapters.last if chapters else max(planned, default=first + arcs.CHAPTERS_PER_BATCH - 1)
    wish = checked_instruction(instruction)
    return planning(
        ctx,
        PlanArguments(part="outline", revise=wish, first=first, through=min(through, MAX_CHAPTERS), whole=not chapters),
    )
