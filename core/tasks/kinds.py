"""What a kind of task is made of. A new step is a function and a line in its kind's `steps`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from core.book.scope import Book
from core.db.database import Transaction
from core.tasks.events import Event
from core.tasks.payloads import Arguments, Output
from core.tasks.tables import QueueName, Step, Task
from core.text.errors import UserError

if TYPE_CHECKING:
    from core.tasks.step_context import StepContext


A = TypeVar("A", bound=Arguments)
Out = TypeVar("Out", bound=Output)


@dataclass(frozen=True)
class Outcome(Generic[Out]):
    """The result of a step. All of it commits together, and only while the lease is held."""

    output: Out | None = None
    # Changes the book. What it returns, if anything, is the output.
    effects: Callable[[Book], Out | None] | None = None
    # Reaches beyond the book, as to the inbox.
    then: Callable[[Transaction], None] | None = None
    events: tuple[Event, ...] = ()
    skipped: bool = False
    # Part of the step failed, and the rest is still worth keeping.
    warning: UserError | None = None
    # The step cannot begin until a person acts. The task gives up its lease, and comes back to this step.
    waits_for: UserError | None = None


SKIPPED: Outcome[Any] = Outcome(skipped=True)


@dataclass(frozen=True)
class StepKind(Generic[Out]):
    name: str
    run: Callable[["StepContext"], Outcome[Out]]
    output: type[Out]
    # Its failure is reported and the task goes on.
    only_warns: bool = False
    # It is laid out only while the book lacks what it makes.
    prepares: bool = False
    # Asked on a retry, with all the task's steps by name: must this finished step, and all after it, be done again?
    is_stale: Callable[[Book, dict[str, Step]], bool] | None = None


@dataclass(frozen=True)
class TaskKind(Generic[A]):
    name: str
    lane: QueueName
    arguments: type[A]
    steps: Sequence[StepKind[Any]]
    # The names of the steps that this task needs, if not all. Asked again as it starts: the book may have moved on.
    lay_out: Callable[[Book, Task], Sequence[str]] | None = None
    shows_progress: bool = True
    # False for one that only moves what people wrote: nothing that it adds is stock, and stock rows do not hold it up.
    asks_model: bool = True

    def step(self, name: str) -> StepKind[Any]:
        return next(step for step in self.steps if step.name == name)
