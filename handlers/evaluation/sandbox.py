"""A throwaway installation with one model, in which the product's own steps run on copies of the story."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import select

from config.model_configs import ModelConfig
from config.settings import RoutingSettings, Settings
from core.agents.planning.arcs import set_beats
from core.agents.planning.brief import lay_down_brief
from core.book.changesets import Actor, changing
from core.book.chapters import add_candidate, chapter_numbered
from core.book.directory import OPERATOR, create_workspace, person_for
from core.book.scope import Book
from core.book.tables.entries import Origin
from core.db.database import Transaction
from core.llm.prompt_counts import PROBE
from core.memory.promotion import make_current
from core.memory.recording import record
from core.ops.migrate import open_database
from core.ops.runtime import open_runtime
from core.tasks import queue
from core.tasks.billing.spending import Spending, spent_by
from core.tasks.billing.tables import Charge
from core.tasks.kinds import A, TaskKind
from core.tasks.leases import LeaseKeeper
from core.tasks.runner import Runner
from core.tasks.tables import ModelCall, Step, Task
from core.text.errors import UserError
from handlers.evaluation.story import Story

# After one of these, every other trial would fail in the same way.
_NO_SERVICE = {"model_key", "model_name", "model_web_page", "model_busy", "model_unreachable"}
_NO_SERVICE |= {"model_balance", "model_quota", "model_period_limit", "model_prompt_cut"}


class CannotTry(Exception):
    """The model cannot be asked at all, which says nothing of its ability."""

    def __init__(self, problem: UserError) -> None:
        self.problem = problem


@dataclass(frozen=True)
class Ran:
    """A task that has ended."""

    task: Task
    # The last step that began.
    step: Step
    # Without the probes, which test the server and not the model.
    calls: list[ModelCall]
    problem: UserError | None


class Sandbox:
    def __init__(self, stack: ExitStack, settings: Settings, story: Story) -> None:
        self.settings, self.story = settings, story
        self.database = stack.enter_context(closing(open_database(settings)))
        self._keeper = stack.enter_context(closing(LeaseKeeper(self.database, settings.lease_seconds)))
        self._runtime = stack.enter_context(open_runtime(settings, self.database))
        self._book_id = ""
        self.runs: list[Ran] = []

    def new_book(self, *, unread: int | None = None, planned: bool = True) -> None:
        """Turn to a fresh copy of the story. With `unread`, it ends at that chapter, which memory lacks."""
        story, after = self.story, len(self.story.chapters) + 1
        with self.database.write() as tx:
            owner = person_for(tx, *OPERATOR)
            workspace = create_workspace(tx, owner, language=self.settings.language, time_zone=self.settings.time_zone)
            workspace.title, self._book_id = story.title, workspace.id
            book, actor = Book(tx, workspace.id), Actor(owner.id)
            with changing(book, actor, "plan_brief") as changes:
                lay_down_brief(changes, story.brief)
            for number, written in enumerate(story.chapters[:unread], 1):
                chapter = chapter_numbered(book, number)
                version = add_candidate(book, chapter, title=written.title, text=written.text.strip(), origin="draft")
                with changing(book, actor, "write", chapter=number) as changes:
                    make_current(changes, chapter, version)
                    if number != unread:
                        record(changes, chapter, version, written.memory)
            plans = {after: story.next} if planned else {after + 2: story.later}
            for number, plan in () if unread else plans.items():
                with changing(book, actor, "plan_chapters", first=number, last=number) as changes:
                    set_beats(changes, number, plan.title, plan.beats, Origin.PLAN)

    @contextmanager
    def book(self) -> Iterator[tuple[Transaction, Book]]:
        with self.database.write() as tx:
            yield tx, Book(tx, self._book_id)

    def run_steps(self, kind: TaskKind[A], arguments: A, chapter: int, *steps: str) -> Ran:
        """Run a task on a chapter, with only these of its steps."""
        kind = replace(kind, steps=[kind.step(name) for name in steps], lay_out=None)
        with self.book() as (tx, book):
            chapter_id = chapter_numbered(book, chapter).id
            queue.submit(tx, book, kind, arguments, person_id=None, audience=[], chapter_id=chapter_id)
        return self.run_submitted(kind)

    def run_submitted(self, kind: TaskKind[Any]) -> Ran:
        """Run the book's newest task. Raises `CannotTry`."""
        with self.book() as (_, book):
            [task] = queue.latest_tasks(book, 1)
        Runner(self._runtime, self._keeper, {kind.name: kind}).run(task.id)
        with self.book() as (_, book):
            task = book.get(Task, task.id)
            steps = [step for step in queue.steps_of(book, task) if step.attempts]
            made = select(ModelCall).where(ModelCall.step_id.in_([step.id for step in steps]))
            calls = book.all(made.where(ModelCall.purpose != PROBE))
        if not steps:
            raise CannotTry(UserError("internal_task", task=task.id))
        fault = task.problem or steps[-1].problem
        problem = UserError(fault["code"], **fault["details"]) if fault else None
        self.runs.append(Ran(task, steps[-1], calls, problem))
        # A model that rambles to the deadline has failed a trial. One that sends nothing cannot be tried.
        is_silent = problem and problem.code == "model_deadline" and not any(call.output_tokens for call in calls)
        if problem and (problem.code in _NO_SERVICE or is_silent or queue.is_capped(task)):
            raise CannotTry(problem)
        return self.runs[-1]

    def spending(self) -> list[Spending]:
        """Return what each task has cost."""
        with self.database.read() as tx:
            books = [Book(tx, one) for one in {ran.task.workspace_id for ran in self.runs}]
            return [spending for book in books for _, spending in spent_by(book, Charge.task_id)]


@contextmanager
def open_sandbox(settings: Settings, config: ModelConfig, story: Story) -> Iterator[Sandbox]:
    """Open a sandbox in which this model does everything, with no other to fall back on."""
    with ExitStack() as stack:
        alone: dict[str, object] = {
            "home": Path(stack.enter_context(TemporaryDirectory(prefix="inkroom-eval-"))),
            "database_url": None,
            "model": config.settings.model_copy(update={"light_name": None}),
            "models": {},
            "routing": RoutingSettings(),
            "embeddings": None,
        }
        yield Sandbox(stack, settings.model_copy(update=alone), story)
