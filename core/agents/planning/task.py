"""The planning task, which runs one of brief, world, cast, volumes and outline for people to look over."""

from core.agents.planning import arcs, brief, volumes, world_and_cast
from core.agents.planning.design import PARTS
from core.agents.planning.payloads import PlanArguments, PlanChanges
from core.book.chapters import last_written_number
from core.book.forms import form_of
from core.book.scope import Book
from core.book.tables.entries import Subkind
from core.memory.notes import has_learnt
from core.memory.outline import part_of_plan, planned_end, was_planned
from core.tasks.events import Event
from core.tasks.kinds import Outcome, StepKind, TaskKind
from core.tasks.payloads import NoOutput
from core.tasks.step_context import StepContext
from core.tasks.tables import QueueName, Task

AGENTS = {
    "brief": brief.brief,
    "world": world_and_cast.world,
    "cast": world_and_cast.cast,
    "volumes": volumes.volumes,
    "outline": arcs.outline,
}


def foundations_missing(book: Book) -> list[str]:
    """What a new book still lacks before it can be outlined."""
    if last_written_number(book):
        return []
    lacks = {
        "brief": part_of_plan(book, Subkind.BRIEF) is None,
        **{part: not (was_planned(book, part) or has_learnt(book, kinds)) for part, kinds in PARTS.items()},
    }
    return [part for part, lacking in lacks.items() if lacking and part in form_of(book).planning]


def _steps_needed(book: Book, task: Task) -> list[str]:
    arguments = PlanArguments.of(task)
    part = arguments.part
    earlier = [one for one in foundations_missing(book) if list(AGENTS).index(one) < list(AGENTS).index(part)]
    # An author who says what happens in some chapters has not asked for an ending.
    lacks_volumes = planned_end(book) is None and not arguments.revise
    skeleton = ["volumes"] if part == "outline" and (arguments.whole or lacks_volumes) else []
    return [*(one for one in (*earlier, *skeleton, part) if one in form_of(book).planning), "report"]


def _report(job: StepContext) -> Outcome[NoOutput]:
    return Outcome(events=(Event.PLANNED,))


PLAN = TaskKind(
    "plan",
    QueueName.BOOK,
    PlanArguments,
    steps=(*(StepKind(name, run, PlanChanges) for name, run in AGENTS.items()), StepKind("report", _report, NoOutput)),
    lay_out=_steps_needed,
)
