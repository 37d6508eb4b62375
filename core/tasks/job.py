"""What a running step can reach: its book, earlier steps' outputs, and the model."""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from pydantic import BaseModel
from sqlalchemy import select

from core.history.changesets import Actor
from core.models.interface import Answer, Caller, CallRecord, Model, ModelError, Request
from core.models.structured import ask_structured, parse
from core.storage.base import Json
from core.storage.database import Database
from core.tasks.events import Event, tell
from core.tasks.leases import Held, fence
from core.tasks.tables import ModelCall, Step, Task
from core.workspaces.book import Book

if TYPE_CHECKING:
    from core.models.embeddings import Embedder

S = TypeVar("S", bound=BaseModel)


@dataclass(frozen=True)
class Studio:
    """What a process lends to every task."""

    database: Database
    model: Model
    embedder: "Embedder | None"
    context_tokens: int
    # The data folder.
    home: Path | None = None


class Job:
    def __init__(self, studio: Studio, lease: Held, task: Task, step: Step, outputs: dict[str, Json]) -> None:
        self.studio = studio
        self.task = task
        self.outputs = outputs
        self.actor = Actor(task.person_id, task.id)
        self.stop = lease.lost
        self._lease = lease
        self.step = step
        self._unsaved: CallRecord | None = None

    @property
    def model_name(self) -> str:
        """Of the model that this step asks first."""
        return self.studio.model.name

    @contextmanager
    def read(self) -> Iterator[Book]:
        with self.studio.database.read() as tx:
            yield Book(tx, self.task.workspace_id)

    @contextmanager
    def write(self, *, tells_progress: bool = False) -> Iterator[Book]:
        """For a change that must stand even if the step then fails. A restart may make it again."""
        with self.studio.database.write() as tx:
            book = Book(tx, self.task.workspace_id)
            fence(tx, self._lease)
            yield book
            if tells_progress:
                tell(tx, book.get(Task, self.task.id), Event.PROGRESS)

    def ask_text(self, request: Request, check: Callable[[Answer], object]) -> Answer:
        """`check` raises a `Problem` for an answer that is of no use, so that a retry asks afresh."""
        if kept := self._kept(request):
            return Answer(kept.answer, cut_off=kept.outcome == "cut_off")
        with self._calling(request) as caller:
            answer = self.studio.model.complete(request, caller)
            check(answer)
            self._amend_answer(answer.text)
        return answer

    def ask(self, request: Request, shape: type[S], check: Callable[[S], bool] | None = None) -> S:
        if kept := self._kept(request):
            return parse(kept.answer, shape)
        with self._calling(request) as caller:
            answer = ask_structured(self.studio.model, request, shape, caller)
            if check and not check(answer):
                raise ModelError("model_malformed")
            self._amend_answer(answer.model_dump_json())
        return answer

    def _kept(self, request: Request) -> ModelCall | None:
        """An answer that this step paid for before it was cut short."""
        if self.step.attempts <= 1:
            return None
        with self.read() as book:
            query = select(ModelCall).where(ModelCall.step_id == self.step.id)
            return book.first(query.where(ModelCall.request_digest == self._digest(request)))

    @contextmanager
    def _calling(self, request: Request) -> Iterator[Caller]:
        """Every call is recorded, lease or no lease: it was paid for. The last waits to learn whether it was good."""

        def record(call: CallRecord) -> None:
            self._save(None)
            self._unsaved = call

        digest = None
        try:
            yield Caller(self.stop, record)
            digest = self._digest(request)
        finally:
            self._save(digest)

    def _amend_answer(self, text: str) -> None:
        if self._unsaved:
            self._unsaved = replace(self._unsaved, answer=text)

    def _save(self, digest: str | None) -> None:
        call, self._unsaved = self._unsaved, None
        if call is None:
            return
        with self.studio.database.write() as tx:
            row = ModelCall(
                step_id=self.step.id,
                purpose=call.request.purpose,
                provider=call.provider,
                model=call.model,
                outcome=call.outcome,
                input_tokens=call.input_tokens,
                cached_tokens=call.cached_tokens,
                output_tokens=call.output_tokens,
                tokens_estimated=call.tokens_estimated,
                seconds=call.seconds,
                prompt=[asdict(message) for message in call.request.messages],
                answer=call.answer,
                request_digest=digest,
                created_at=tx.now(),
            )
            Book(tx, self.task.workspace_id).add(row)

    def _digest(self, request: Request) -> str:
        asked = [self.studio.model.name, request.purpose, *(message.content for message in request.messages)]
        return hashlib.sha256(json.dumps(asked).encode()).hexdigest()
