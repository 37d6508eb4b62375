"""A Dream: one bounded batch of tidying, in one changeset, so that one button rolls it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations

from pydantic import Field
from sqlalchemy import func, select

from core.agents.calls import limits_of, plain_request
from core.agents.extraction.consolidation import tidying
from core.agents.payloads import GeneratedOutput
from core.book.changesets import Changes, changing
from core.book.chapters import chapter_to_look_from, last_written_number
from core.book.history import changeset_of_task
from core.book.scope import Book
from core.book.tables.entries import Entry, Origin
from core.book.tables.manuscript import Chapter
from core.book.tables.workspaces import Workspace
from core.context.items import entry_line
from core.db.base import Json
from core.db.database import Database
from core.llm.output_schema import OutputSchema
from core.memory.journal import condense_old_weeks
from core.memory.recall import Labels
from core.memory.summaries import arc_material, arcs_without_summary, record_roll_up
from core.tasks import queue
from core.tasks.events import Event
from core.tasks.kinds import SKIPPED, Outcome, StepKind, TaskKind
from core.tasks.payloads import Arguments, NoOutput
from core.tasks.step_context import StepContext
from core.tasks.tables import QueueName, Task
from core.text.similarity import same_statement
from core.text.strings import estimate_tokens

# About ten chapters' worth.
ENOUGH_CHANGES = 150
_MOST_ARCHIVED, _MOST_WEEKS, _MOST_ARCS = 200, 12, 3
_ANSWER_TOKENS = 1200


class Tidied(GeneratedOutput):
    """What a Dream did. Each step sets its own fields, and the lists hold entry ids."""

    merged: list[int] = []
    flagged: list[int] = []
    archived: list[int] = []
    weeks: int = 0
    arcs: int = 0
    # Entries that have yet to be compared.
    remaining: int = 0


class Pair(OutputSchema):
    one: str
    other: str


class Comparison(OutputSchema):
    duplicates: list[Pair]
    contradictions: list[Pair] = []


class RollUp(OutputSchema):
    arc_summary: str = Field(min_length=1)
    book_summary: str = ""


@contextmanager
def _dreaming(book: Book, job: StepContext) -> Iterator[Changes]:
    with changing(book, job.actor, "dream", continues=changeset_of_task(book, job.task.id, "dream")) as changes:
        yield changes


def compare(job: StepContext) -> Outcome[Tidied]:
    limits = limits_of(job)
    budget = limits.budget(_ANSWER_TOKENS)
    with job.read() as book:
        groups, covered = tidying.next_batch(book, book.workspace.options.get("dreamt_to_entry", 0))
        seen = {entry.label: entry for group in groups for entry in group}
        labels = Labels(book, seen.values())
        lines = [[entry_line(book.locale, entry, labels) for entry in group] for group in groups]
        while estimate_tokens("".join(line + "\n" for group in lines for line in group)) > budget - 500:
            max(lines, key=len).pop()
        request = plain_request(book, limits, "compare", _ANSWER_TOKENS, groups=lines)
    judged = job.ask(request, Comparison) if groups else Comparison(duplicates=[])
    plainly_alike = [
        Pair(one=one.label, other=other.label)
        for group in groups
        for one, other in combinations(group, 2)
        if same_statement(one.text, other.text) and (one.attribute == other.attribute or len(one.text) > 8)
    ]

    def effects(book: Book) -> Tidied:
        def unchanged(pairs: list[Pair]) -> Iterator[list[Entry]]:
            for pair in pairs:
                then = [seen[label] for label in (pair.one.strip("[]"), pair.other.strip("[]")) if label in seen]
                now = [book.get(Entry, entry.id) for entry in then]
                if len(now) == 2 and [entry.text for entry in now] == [entry.text for entry in then]:
                    yield now

        with _dreaming(book, job) as changes:
            merged = [tidying.merge_duplicate(changes, *pair) for pair in unchanged(plainly_alike + judged.duplicates)]
            flagged = [tidying.flag_contradiction(changes, *pair) for pair in unchanged(judged.contradictions)]
        book.workspace.options = book.workspace.options | {"dreamt_to_entry": covered}
        return Tidied(
            merged=[entry.id for entry in merged if entry],
            flagged=[entry.id for entry in flagged if entry],
            remaining=book.first(select(func.count(Entry.id)).where(Entry.number > covered)) or 0,
            rehearsal=job.runtime.model.rehearsal,
        )

    return Outcome(effects=effects)


def archive(job: StepContext) -> Outcome[Tidied]:
    def effects(book: Book) -> Tidied:
        with _dreaming(book, job) as changes:
            stale = tidying.archive_stale(
                changes, chapter_to_look_from(book, last_written_number(book)), _MOST_ARCHIVED
            )
            return Tidied(archived=[entry.id for entry in stale], weeks=condense_old_weeks(changes, _MOST_WEEKS))

    return Outcome(effects=effects)


def roll_up(job: StepContext) -> Outcome[Tidied]:
    """Summarise arcs whose summary was never made, or was dropped when one of their chapters was rewritten."""
    limits = limits_of(job)
    with job.read() as book:
        last_ids = [chapter.id for chapter in arcs_without_summary(book, _MOST_ARCS)]
    done = 0
    for last_id in last_ids:
        with job.read() as book:
            last = book.get(Chapter, last_id)
            so_far, summaries = arc_material(book, last)
            values: Json = {
                "arc_summaries": [entry.text for entry in summaries],
                "book_summary": so_far and so_far.text,
            }
            request = plain_request(book, limits, "roll_up", _ANSWER_TOKENS, number=last.number, **values)
        if summaries:
            made = job.ask(request, RollUp)
            # Each is saved at once, since the next arc's book summary builds on it.
            with job.write() as book, _dreaming(book, job) as changes:
                record_roll_up(changes, book.get(Chapter, last_id), made.arc_summary, made.book_summary, Origin.TIDY)
            done += 1
    return Outcome(Tidied(arcs=done)) if done else SKIPPED


def report(job: StepContext) -> Outcome[NoOutput]:
    def effects(book: Book) -> None:
        # A Dream that started by itself is followed by another until the backlog is worked off.
        backlog = not job.task.person_id and job.output("compare", Tidied).remaining
        book.workspace.untidied_changes = ENOUGH_CHANGES if backlog else 0

    with job.read() as book:
        worth_telling = job.task.person_id or changeset_of_task(book, job.task.id, "dream")
    return Outcome(effects=effects, events=(Event.DREAM,) if worth_telling else ())


DREAM = TaskKind(
    "dream",
    QueueName.IDLE,
    Arguments,
    steps=(
        StepKind("compare", compare, Tidied, only_warns=True),
        StepKind("archive", archive, Tidied),
        StepKind("roll_up", roll_up, Tidied, only_warns=True),
        StepKind("report", report, NoOutput),
    ),
    shows_progress=False,
)


def start_due_dreams(database: Database, idle_seconds: float) -> None:
    """Start a Dream in each workspace that is idle and has changed enough. It reports where the last task did."""
    due = (Workspace.untidied_changes >= ENOUGH_CHANGES, Workspace.changed_at < database.now() - idle_seconds)
    with database.read() as tx:
        workspace_ids = list(tx.scalars(select(Workspace.id).where(*due, Workspace.archived_at.is_(None))))
    for workspace_id in workspace_ids:
        with database.write() as tx:
            book = Book(tx, workspace_id)
            if book.workspace.untidied_changes >= ENOUGH_CHANGES and not queue.unfinished_tasks(book):
                book.workspace.untidied_changes = 0  # so that one that fails is not started again and again
                audience = book.first(select(Task.audience).order_by(Task.id.desc())) or []
                queue.submit(tx, book, DREAM, Arguments(), person_id=None, audience=audience)
