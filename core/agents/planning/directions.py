"""Three ways that the story could go. They stay in their task's output, and only the chosen one enters the plan."""

from typing import Annotated

from pydantic import Field

from core.agents.payloads import GeneratedOutput, Instructed
from core.agents.planning.prompt import ask_planner
from core.agents.planning.volumes import retire, volume_lines
from core.book.changesets import Changes
from core.book.chapters import MAX_CHAPTERS, chapter_to_look_from, last_written_number
from core.book.details import title_of
from core.book.tables.entries import Origin, Status, Subkind
from core.llm.output_schema import OutputSchema, lenient
from core.llm.prompts.labels import LABELS
from core.memory.ledger import MAX_STATEMENT
from core.memory.outline import add_stretch, beats_from, planned_between, planned_end, stretches_of
from core.tasks.events import Event
from core.tasks.kinds import Outcome, StepKind, TaskKind
from core.tasks.step_context import StepContext
from core.tasks.tables import QueueName
from core.text.strings import shorten

CHAPTERS_AHEAD = 10


class Direction(OutputSchema):
    title: str = Field(min_length=1)
    story: str = Field(min_length=1)
    threads: Annotated[list[str], lenient([])] = []


class Directions(OutputSchema):
    directions: list[Direction] = Field(min_length=2)


class Proposed(GeneratedOutput):
    directions: list[Direction]
    # The chapter that they start from.
    first: int


def propose(job: StepContext) -> Outcome[Proposed]:
    with job.read() as book:
        first, volumes = last_written_number(book) + 1, stretches_of(book, Subkind.VOLUME)
        lines = zip(volumes, volume_lines(book.locale, volumes), strict=True)
        ahead = [line for volume, line in lines if volume.last >= first][:2]
        planned = [
            LABELS.say(book.locale, "planned", chapter=number, title=title_of(one), text=shorten(one.text, 80))
            for number, one in planned_between(book, first, first + CHAPTERS_AHEAD - 1).items()
        ]
    made = ask_planner(
        job, "directions", Directions, number=first, count=CHAPTERS_AHEAD, volumes=ahead, planned=planned
    )
    output = Proposed(directions=made.directions[:3], first=first, rehearsal=job.runtime.model.rehearsal)
    return Outcome(output, events=(Event.DIRECTIONS,))


def take_direction(changes: Changes, title: str, story: str, first: int) -> int:
    """Adopt a direction, and return how many chapters' beats were archived. A person's beats and pins stay."""
    book, span = changes.book, range(first, min(first + CHAPTERS_AHEAD, MAX_CHAPTERS + 1))
    retire(changes, [one for one in stretches_of(book, Subkind.DIRECTION) if one.last >= first])
    add_stretch(changes, Subkind.DIRECTION, title, story[:MAX_STATEMENT], span, Origin.PERSON)
    if (end := planned_end(book)) and end < first:
        add_stretch(changes, Subkind.VOLUME, title, story[:MAX_STATEMENT], range(end + 1, span.stop), Origin.PLAN)
    put_away: set[int | None] = set()
    opens = chapter_to_look_from(book, first).opens
    # Putting beats away brings back those that they had succeeded.
    while outdated := [one for one in beats_from(book, opens, MAX_CHAPTERS) if not (one.vouched or one.pinned)]:
        for entry in outdated:
            changes.update(entry, status=Status.ARCHIVED)
            put_away.add(entry.chapter_id)
        changes.settle()
    return len(put_away)


PROPOSE = StepKind("directions", propose, Proposed)
DIRECTIONS = TaskKind("directions", QueueName.SHORT, Instructed, steps=(PROPOSE,), shows_progress=False)
