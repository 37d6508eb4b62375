"""What a running step can reach: its book, earlier steps' outputs, and the model."""

import hashlib
import json
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, TypeVar

from pydantic import BaseModel, TypeAdapter
from sqlalchemy import select, update
from tenacity import Retrying, retry_if_exception, sleep_using_event

from config.model_configs import ModelConfig
from core.book.changesets import Actor
from core.book.long_changes import fully_imported, long_change_of
from core.book.scope import Book
from core.db.base import Json
from core.db.database import Database, Transaction
from core.db.errors import may_pass, pause_after
from core.llm.interface import Answer, Caller, CallRecord, Message, Model, ModelError, Request, Stopped
from core.llm.structured import ask_structured, parse
from core.tasks.billing.embedding import EmbeddingMeter
from core.tasks.billing.reservations import Reservations
from core.tasks.events import Event, tell
from core.tasks.kinds import Out
from core.tasks.leases import Held, fence
from core.tasks.live_draft import shown_to_watchers
from core.tasks.tables import ModelCall, QueueName, Step, Task
from core.text.strings import storable

if TYPE_CHECKING:
    from core.llm.embeddings import Embedder
    from core.llm.pool import Pool

T = TypeVar("T")
S = TypeVar("S", bound=BaseModel)

# With their pauses, about ten minutes.
_MOST_TRIES_TO_SAVE = 150
# How the answer to a request with tools is stored.
_WHOLE_ANSWER = TypeAdapter(Answer)


@dataclass(frozen=True)
class Runtime:
    """The services that a process shares among its tasks."""

    database: Database
    models: "Pool"
    embedder: "Embedder | None"
    # Set when the process is stopping: calls in flight may finish, and no other begins.
    closing: threading.Event = field(default_factory=threading.Event)

    @property
    def model(self) -> Model:
        """The main model."""
        return self.models.model(self.models.routing.main)


class StepContext:
    def __init__(
        self,
        runtime: Runtime,
        lease: Held,
        task: Task,
        step: Step,
        outputs: dict[str, Json],
        chosen: dict[str, str],
        *,
        asks_model: bool = True,
    ) -> None:
        """`chosen` are the models that the workspace chose, by role."""
        self.task = task
        self.outputs = outputs
        self.stop = lease.lost
        self._lease = lease
        self.step = step
        self._unsaved: CallRecord | None = None
        runtime = replace(runtime, models=runtime.models.current())
        routing = runtime.models.routing
        self.actor = Actor(task.person_id, task.id, rehearsal=asks_model and runtime.models.settings.model.rehearsal)
        self._chosen = chosen
        self._builds_on_book = asks_model and task.lane != QueueName.SHORT
        self._route = routing.route(step.name, chosen)
        self._reservations = Reservations(
            runtime.database, runtime.models.settings, routing.main, lease, task, step.name
        )
        self.meter = EmbeddingMeter(runtime.database, runtime.models.settings, task.workspace_id, (lease, task.id))
        self.runtime = replace(runtime, embedder=runtime.embedder and runtime.embedder.charged_to(self.meter))

    @property
    def model_name(self) -> str:
        """The name of the model that this step asks first."""
        return self._route.offers[0].name

    def routed_as(self, step: str) -> "StepContext":
        """Return a context that asks the models of another step, for a step that does two kinds of work in turn."""
        other = copy(self)
        other._route = self.runtime.models.routing.route(step, self._chosen)
        return other

    def output(self, step: str, model: type[Out]) -> Out:
        """Return an earlier step's output. One that did not run or failed has only the model's defaults."""
        return model.model_validate(self.outputs.get(step, {}))

    @contextmanager
    def whole_book(
        self, begin: Callable[[], AbstractContextManager[Transaction]]
    ) -> Iterator[tuple[Transaction, Book]]:
        """Begin a transaction once the book is in no long change but this task's own."""
        while True:
            with begin() as tx:
                book = Book(tx, self.task.workspace_id)
                if (mark := long_change_of(book)) is None or mark.get("task") == self.task.id:
                    yield tx, fully_imported(book) if self._builds_on_book else book
                    return
            if self.stop.wait(0.5) or self.runtime.closing.is_set():
                raise Stopped

    @contextmanager
    def read(self) -> Iterator[Book]:
        with self.whole_book(self.runtime.database.read) as (_, book):
            yield book

    @contextmanager
    def write(self, *, tells_progress: bool = False) -> Iterator[Book]:
        """Open a fenced write, for a change that must stand even if the step then fails. A restart may repeat it."""
        with self.whole_book(self.runtime.database.write) as (tx, book):
            fence(tx, self._lease)
            yield book
            if tells_progress:
                tell(tx, book.get(Task, self.task.id), Event.PROGRESS)

    def ask_text(self, request: Request, check: Callable[[Answer], object]) -> Answer:
        """Ask for text. `check` raises `UserError` for an answer that is of no use, so that a retry asks afresh."""
        if kept := self._kept(request):
            if request.tools:
                return _WHOLE_ANSWER.validate_json(kept.answer)
            return Answer(kept.answer, cut_off=kept.outcome == "cut_off")

        def ask(model: Model, caller: Caller) -> Answer:
            answer = model.complete(request, caller)
            check(answer)
            self._amend_answer(
                storable(json.dumps(asdict(answer), ensure_ascii=False)) if request.tools else answer.text
            )
            return answer

        return self._routed(request, ask)

    def ask(self, request: Request, schema: type[S], check: Callable[[S], bool] | None = None) -> S:
        if kept := self._kept(request):
            return parse(kept.answer, schema)

        def ask(model: Model, caller: Caller) -> S:
            answer = ask_structured(model, request, schema, caller)
            if check and not check(answer):
                raise ModelError("model_malformed")
            self._amend_answer(answer.model_dump_json())
            return answer

        return self._routed(request, ask)

    def forget_answers(self) -> None:
        """Have a retry ask afresh, when the answers that this step has paid for led nowhere."""
        with self.write() as book:
            book.execute(update(ModelCall).where(ModelCall.step_id == self.step.id).values(request_digest=None))

    def window(self) -> int:
        """Return the context window of the smallest model that this step may ask."""
        return self.runtime.models.window(self._route)

    def _routed(self, request: Request, ask: Callable[[Model, Caller], T]) -> T:
        def attempt(config: ModelConfig, detour: str) -> T:
            with self._calling(request, config, detour) as caller:
                return ask(self.runtime.models.model(config), caller)

        return self._route.take(attempt)

    def _kept(self, request: Request) -> ModelCall | None:
        """An answer that this step paid for before it was cut short."""
        if self.step.attempts <= 1:
            return None
        with self.read() as book:
            query = select(ModelCall).where(ModelCall.step_id == self.step.id)
            return book.first(query.where(ModelCall.request_digest == self._digest(request)))

    @contextmanager
    def _calling(self, request: Request, config: ModelConfig, detour: str) -> Iterator[Caller]:
        """Reserve and record each call, even without the lease, as it was paid for. The last waits for its check."""

        def admit(prompt_tokens: int, cap: int) -> None:
            self._save(None)
            self._reservations.reserve(config, detour, prompt_tokens, cap, self.runtime.closing)

        def record(call: CallRecord) -> None:
            self._unsaved = call
            if call.outcome not in ("ok", "cut_off"):  # its place must come free during the pause before a retry
                self._save(None)

        digest, caller = None, Caller(self.stop, record, admit)
        if request.purpose in ("draft", "passage"):
            caller = replace(
                caller, arriving=shown_to_watchers(self.runtime.database, self.task.workspace_id, self.task.id)
            )
        try:
            yield caller
            digest = self._digest(request)
        finally:
            self._save(digest)
            self._reservations.end_attempt(wasted=digest is None)

    def _amend_answer(self, text: str) -> None:
        if self._unsaved:
            self._unsaved = replace(self._unsaved, answer=text)

    def _save(self, digest: str | None) -> None:
        """Store the last call, retrying while the database is away or full, since its answer has been paid for."""
        call, self._unsaved = self._unsaved, None
        if call is None and not self._reservations.is_open:
            return None
        retrying = Retrying(
            retry=retry_if_exception(may_pass),
            wait=lambda state: pause_after(state.attempt_number),
            stop=lambda state: state.attempt_number >= (2 if self.stop.is_set() else _MOST_TRIES_TO_SAVE),
            sleep=sleep_using_event(self.stop),
            reraise=True,
        )
        try:
            return retrying(self._store, call, digest)
        finally:
            self._reservations.close()

    def _store(self, call: CallRecord | None, digest: str | None) -> None:
        with self.runtime.database.write() as tx:
            book = Book(tx, self.task.workspace_id)
            if not self._reservations.settle(tx, book, call) or call is None:
                return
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
                prompt=[_stored(message) for message in call.request.messages],
                answer=call.answer,
                request_digest=digest,
                created_at=tx.now(),
            )
            book.add(row)

    def _digest(self, request: Request) -> str:
        asked = [self.runtime.model.name, request.purpose, *(message.text for message in request.messages)]
        asked += [json.dumps(vars(tool)) for tool in request.tools]
        return hashlib.sha256(json.dumps(asked).encode()).hexdigest()


def _stored(message: Message) -> Json:
    """Return a message without its unused fields. An echo is stored once, with the answer that brought it."""
    return {name: value for name, value in asdict(replace(message, echo=None)).items() if value or name == "content"}
