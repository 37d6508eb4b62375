"""Planning the book's ending and volumes. The model gives proportions, and code gives the chapter numbers."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated

from pydantic import Field

from core.agents.planning.brief import chapters_named_in, set_part
from core.agents.planning.chapter_plan import Prose
from core.agents.planning.payloads import PlanArguments, PlanChanges
from core.agents.planning.prompt import ask_planner, revision_asked
from core.book.changesets import Changes, changing
from core.book.chapters import MAX_CHAPTERS, last_written_number
from core.book.scope import Book
from core.book.tables.entries import LATEST, Origin, Status, Subkind
from core.context.own_outline import own_outline
from core.db.base import Json
from core.llm.output_schema import OutputSchema, lenient
from core.llm.prompts.labels import LABELS
from core.memory.ledger import MAX_STATEMENT
from core.memory.outline import Stretch, add_stretch, part_of_plan, stretches_of
from core.memory.preferences import target_length
from core.tasks.kinds import SKIPPED, Outcome
from core.tasks.step_context import StepContext
from core.text.cleanup import bare_title
from core.text.errors import UserError
from core.text.strings import shorten

_ANSWER_TOKENS = 4500
_USUAL_VOLUME = 30
_MOST_VOLUMES = 30
_LONGEST_GOAL = 240


class PlannedVolume(OutputSchema):
    title: str = ""
    chapters: Annotated[int, lenient(0)] = 0
    story: str = Field(min_length=1)
    # All that a draft is told of its volume, so it gives nothing away.
    goal: Prose = ""

    def told(self, locale: str) -> str:
        goal = self.goal and "\n" + LABELS.say(locale, "beats.goal", text=shorten(self.goal, _LONGEST_GOAL))
        return self.story[: MAX_STATEMENT - len(goal)] + goal


class Volumes(OutputSchema):
    ending: str = ""
    volumes: list[PlannedVolume] = Field(min_length=1)


def volume_lines(locale: str, volumes: Sequence[Stretch]) -> list[str]:
    return [
        LABELS.say(
            locale, "volume", number=number, title=one.title, first=one.first, last=one.last, text=one.entry.text
        )
        for number, one in enumerate(volumes, 1)
    ]


def retire(changes: Changes, stretches: Sequence[Stretch]) -> None:
    for stretch in stretches:
        if stretch.entry.pinned:
            raise UserError("plan_pinned", entry=stretch.entry.label)
        changes.update(stretch.entry, status=Status.ARCHIVED)


def spans_for(sizes: Sequence[int], first: int, total: int) -> list[range]:
    """Return consecutive chapter ranges from `first`, scaled to `total` if there is one. A range may be empty."""
    sizes = [size if size > 0 else _USUAL_VOLUME for size in sizes]
    total = min(total or sum(sizes), MAX_CHAPTERS - first + 1)
    ends = [first + round(total * so_far / sum(sizes)) for so_far in accumulate(sizes)]
    return [range(start, end) for start, end in zip([first, *ends], ends, strict=False)]


def lay_down_volumes(changes: Changes, made: Volumes, first: int, total: int, *, new_ending: bool) -> None:
    planned, ending = made.volumes[:_MOST_VOLUMES], part_of_plan(changes.book, Subkind.ENDING)
    if made.ending and (not ending or (new_ending and not (ending.pinned or ending.vouched))):
        set_part(changes, Subkind.ENDING, made.ending[:MAX_STATEMENT], Origin.PLAN)
    for volume, span in zip(planned, spans_for([one.chapters for one in planned], first, total), strict=True):
        if span:
            add_stretch(
                changes, Subkind.VOLUME, bare_title(volume.title), volume.told(changes.book.locale), span, Origin.PLAN
            )


def volumes(job: StepContext) -> Outcome[PlanChanges]:
    """Plan the first volumes, add more after them with `extend`, or revise the unfinished ones."""
    extend = PlanArguments.of(job.task).extend
    with job.read() as book:
        written, standing = last_written_number(book), stretches_of(book, Subkind.VOLUME)
        redone = [volume for volume in standing if volume.last > written] if revision_asked(job) else []
        if guarded := [volume.entry.id for volume in redone if volume.entry.pinned or volume.entry.vouched]:
            return Outcome(PlanChanges(kept=guarded), skipped=True)
        if standing and not redone and extend is None:
            return SKIPPED
        first = redone[0].first if redone else max([written, *(volume.last for volume in standing)]) + 1
        brief = part_of_plan(book, Subkind.BRIEF)
        total = (
            0 if redone else extend if standing else max(0, chapters_named_in(brief.text if brief else "") - written)
        )
        lines = volume_lines(book.locale, standing)
        settled = len(standing) - len(redone)
        own = own_outline(book)
        values: Json = {
            "added": own.items,
            "outlined": own.last,
            "settled": lines[:settled],
            "current": lines[settled:],
            "length": target_length(book, LATEST, ""),
        }
    made = ask_planner(
        job, "volumes", Volumes, answer_tokens=_ANSWER_TOKENS, first=first, total=total, written=written, **values
    )

    def effects(book: Book) -> None:
        now = stretches_of(book, Subkind.VOLUME)
        if [(one.entry.id, one.entry.text) for one in now] != [(one.entry.id, one.entry.text) for one in standing]:
            raise UserError("plan_changed", entry=(now or standing)[0].entry.label)
        if job.actor.rehearsal and not all(one.entry.rehearsal for one in now[settled:]):
            raise UserError("rehearsal_keeps_plan")
        with changing(book, job.actor, "revise_outline" if revision_asked(job) else "plan_volumes") as changes:
            retire(changes, now[settled:])
            lay_down_volumes(changes, made, first, total or 0, new_ending=bool(standing))

    return Outcome(effects=effects)
