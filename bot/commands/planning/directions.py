"""Asking for ways that the story could go, and choosing one."""

import re

from bot.actions import Call, Confirmation, Plan, mutation
from bot.cards import Card, Text
from bot.commands.command import Request
from bot.commands.planning import interview
from bot.commands.planning.plan import checked_instruction, planning
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import plain, rest_after
from core.agents.payloads import Instructed
from core.agents.planning import arcs
from core.agents.planning.directions import DIRECTIONS, PROPOSE, take_direction
from core.agents.planning.payloads import PlanArguments
from core.agents.planning.task import foundations_missing
from core.book.chapters import last_written_number, number_of
from core.memory.outline import is_past_the_end
from core.tasks import queue
from core.text.errors import UserError
from core.text.numbers import NUMBER, read_number
from core.text.strings import shorten

_CHOICE = re.compile(rf"(?:#(\d{{1,12}})\s+)?第?({NUMBER})个?")


@mutation("directions.suggest", confirmation=Confirmation.NONE)
def suggest(ctx: ReadContext, instruction: str = "") -> Plan | Call:
    """Have a model suggest three ways that the story could go."""
    if "brief" in foundations_missing(ctx.book):
        return interview.begin()
    checked_instruction(instruction)

    def apply(ctx: WriteContext) -> Card:
        ctx.submit(DIRECTIONS, Instructed(instruction=instruction))
        return ctx.say.card("", ctx.say.text("direction.thinking"))

    return Plan(apply)


def parse_choice(request: Request) -> Call:
    if not (found := _CHOICE.match(plain(request.text))):
        raise Usage
    return choose(
        read_number(found[2]) or 0, rest_after(request.text, found.end()), int(found[1]) if found[1] else None
    )


@mutation("directions.choose", confirmation=Confirmation.CHOICE)
def choose(ctx: ReadContext, place: int, addition: str = "", task_id: int | None = None) -> Plan:
    """Take one of the suggested directions, by its place from 1, and plan the next chapters again."""
    book, say = ctx.book, ctx.say
    task = queue.latest_completed(book, DIRECTIONS, task_id)
    offered = task and queue.output_of(book, task, PROPOSE)
    if not offered or not 1 <= place <= len(offered.directions):
        raise UserError("no_such_direction")
    running = [number_of(book, one.chapter_id) for one in queue.unfinished_tasks(book) if one.started_at]
    first = max([last_written_number(book), *running]) + 1
    if first > offered.first + 1:
        raise UserError("directions_outdated", chapter=offered.first)
    chosen = offered.directions[place - 1]
    threads = say("direction.threads", names=say.listed(chosen.threads)) if chosen.threads else ""
    story = "\n".join(filter(None, (chosen.story, threads, addition)))

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("choose", title=shorten(chosen.title, 30)) as changes:
            put_away = take_direction(changes, chosen.title, story, first)
        unplanned = arcs.first_unplanned(book, first)
        if not is_past_the_end(book, unplanned):
            planning(ctx, PlanArguments(part="outline", first=unplanned, through=unplanned)).apply(ctx)
        return say.card(
            say("direction.chosen", title=chosen.title),
            Text(text=story),
            say.note("direction.replanning", chapter=first),
            say.note("direction.put_away", count=put_away) if put_away else None,
            buttons=(say.undo_button(changes.changeset),),
            tone="success",
        )

    return Plan(apply)
