"""Planning the next part of a book, and what the commands that start planning share."""

from typing import Literal

from bot.actions import Call, Plan, mutation
from bot.cards import Card
from bot.commands.command import Request
from bot.commands.task_start import start
from bot.context import ReadContext, Refusal, Usage, WriteContext
from bot.parsing import Chapters, take_chapters
from bot.views.planning import ended_card, outline_card, part_card
from core.agents.planning import arcs
from core.agents.planning.interview import INTERVIEW
from core.agents.planning.payloads import PlanArguments
from core.agents.planning.task import PLAN, foundations_missing
from core.book.chapters import MAX_CHAPTERS, last_written_number
from core.book.forms import form_of
from core.book.scope import Book
from core.memory.notes import has_notes
from core.memory.outline import is_past_the_end, planned_end, premise_of
from core.tasks import queue
from core.tasks.tables import TaskStatus
from core.text.errors import UserError

MAX_INSTRUCTION = 3000
MOST_PLANNED_AHEAD = 500

Part = Literal["brief", "world", "cast"]


def checked_instruction(instruction: str, limit: int = MAX_INSTRUCTION) -> str:
    if len(instruction) > limit:
        raise UserError("instruction_too_long", length=len(instruction), limit=limit)
    return instruction


def end_interview(ctx: WriteContext) -> None:
    """Cancel the interview's tasks, since going ahead leaves the open questions to the bot."""
    for task in queue.unfinished_tasks(ctx.book):
        if task.kind == INTERVIEW.name:
            queue.finish(ctx.tx, ctx.book, task, TaskStatus.CANCELLED)


def has_something_to_go_on(book: Book) -> bool:
    return bool(book.workspace.title or premise_of(book) or last_written_number(book) or has_notes(book))


def check_something_to_go_on(ctx: ReadContext) -> None:
    if not has_something_to_go_on(ctx.book):
        raise Refusal(ctx.say.card("", ctx.say.text("write.no_idea"), tone="warning"))


def planning(ctx: ReadContext, arguments: PlanArguments) -> Plan:
    """Return a change that starts the planning task for a part."""
    say, form = ctx.say, form_of(ctx.book)
    if arguments.part not in form.planning:
        raise UserError("step_not_in_form", form=form.names[say.language][0], part=say(f"plan.called.{arguments.part}"))
    check_something_to_go_on(ctx)

    def apply(ctx: WriteContext) -> Card | None:
        end_interview(ctx)
        return start(ctx, PLAN, arguments)

    return Plan(apply)


def parse_plan(request: Request) -> Call:
    match request.text:
        case "brief" | "world" | "cast" as part:
            return create_part(part)
    asked, rest = take_chapters(request.text)
    if rest:
        raise Usage
    return advance(asked)


@mutation("plan.create_part")
def create_part(ctx: ReadContext, part: Part) -> Plan | Card:
    """Create the brief, the world or the cast. One that exists is only shown, so a second tap costs nothing."""
    return (
        planning(ctx, PlanArguments(part=part)) if part in foundations_missing(ctx.book) else part_card(ctx.view, part)
    )


@mutation("plan.advance")
def advance(ctx: ReadContext, chapters: Chapters | None = None) -> Plan | Card:
    """Create the next missing part of the plan, or outline the next chapters."""
    book, missing = ctx.book, foundations_missing(ctx.book)
    if missing and not chapters:
        return planning(ctx, PlanArguments(part=missing[0]))
    first = arcs.first_unplanned(book)
    if chapters and chapters.last < first:
        return outline_card(ctx.view, chapters.first)
    if is_past_the_end(book, first):
        raise Refusal(ended_card(ctx.view))
    through = min(chapters.last if chapters else first, MAX_CHAPTERS)
    if through - first >= MOST_PLANNED_AHEAD:
        raise UserError("plan_too_far", limit=MOST_PLANNED_AHEAD)
    return planning(ctx, PlanArguments(part="outline", first=first, through=through))


def parse_extend(request: Request) -> Call:
    asked, instruction = take_chapters(request.text)
    return extend(asked.first if asked else 0, instruction)


@mutation("plan.extend")
def extend(ctx: ReadContext, chapters: int = 0, instruction: str = "") -> Plan | Call:
    """Plan more volumes after the planned end. With 0 chapters, the planner chooses how many."""
    end = planned_end(ctx.book)
    if end is None:
        return advance()
    if end >= MAX_CHAPTERS:
        raise UserError("chapter_out_of_range", limit=MAX_CHAPTERS)
    return planning(ctx, PlanArguments(part="volumes", extend=chapters, instruction=checked_instruction(instruction)))
