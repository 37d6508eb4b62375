"""A real model behind an OpenAI-compatible server: its window, retries, deadline and call records."""

import logging
import math
import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from tenacity import RetryCallState, Retrying, retry_if_exception_type

from config.providers import Format, Profile
from config.settings import ModelSettings
from core.llm.dialect import Dialect
from core.llm.endpoint import Endpoint
from core.llm.errors import Fault
from core.llm.interface import Answer, Caller, CallRecord, Failure, ModelError, Request, Stopped, prompt_tokens
from core.llm.open_calls import OpenCalls
from core.llm.prompt_counts import PROBE, PROBE_CAP, PromptCounts, missed_padding, missed_tools, only_tools, padded
from core.llm.reply import Reply, Usage
from core.llm.window import LOADING_SECONDS, Window
from core.llm.written_calls import with_written_calls
from core.text.strings import estimate_tokens

log = logging.getLogger(__name__)

# Seconds before each further try. A failure that is not here is never retried.
PAUSES: dict[Failure, tuple[float, ...]] = {
    "model_busy": (2, 8, 20, 40),  # outlasts a limit per minute
    "model_unreachable": (0.5, 2, 6),
    "model_web_page": (2, 6),
    "model_broken_off": (0.5, 2),  # each of these is paid for
    "model_empty": (0,),
}

_SMALLEST_USEFUL_ANSWER = 128


class RemoteModel:
    rehearsal = False

    def __init__(self, settings: ModelSettings, name: str, base_url: str, profile: Profile, calls: OpenCalls) -> None:
        self.name = name
        self._profile = profile
        self._deadline_seconds = settings.deadline_seconds
        self._endpoint = Endpoint(base_url, settings.api_key, profile)
        # Replaced whole, so threads need no lock: a lost update costs one more refused request.
        self._dialect = Dialect.of(profile)
        self._calls = calls
        self._window = Window(self._endpoint, profile, name, settings.window)
        self._counts = PromptCounts(profile)

    def window(self) -> int:
        try:
            known = self._known_window(threading.Event())
        except Stopped:
            known = None
        return int((known or self._profile.assumed_window) / self._counts.density)

    def complete(self, request: Request, caller: Caller) -> Answer:
        deadline = time.monotonic() + self._deadline_seconds
        known_window = self._known_window(caller.stop)
        remembered = dialect = self._dialect
        lapsed: tuple[Format, ...] = ()

        def admit(sent: Request, cap: int) -> None:
            nonlocal deadline
            queued = time.monotonic()
            caller.admit(prompt_tokens(sent), cap)
            deadline += time.monotonic() - queued

        def probe(sent: Request, answer: Answer) -> Usage | None:
            """Have a prompt counted. The last record stands for the call, so it ends as the `answer` did."""
            sent = replace(sent, purpose=PROBE)
            reply = Reply(self._profile, self.name, sent)
            admit(sent, PROBE_CAP)
            self._ask(dialect.body(self.name, sent, PROBE_CAP), reply, sent, caller, deadline, lambda: answer)
            return reply.usage

        def attempt() -> Answer:
            """Ask, and ask again at once for as long as another wording or more room may help."""
            nonlocal dialect, lapsed
            while True:
                sent = dialect.worded(request)
                room = self._room(sent, known_window)
                reply, cap = Reply(self._profile, self.name, sent), dialect.cap(sent, room)
                self._endpoint.check(caller.stop)
                admit(sent, cap)
                served_before = self._calls.served
                try:
                    answer = self._ask(dialect.body(self.name, sent, room), reply, sent, caller, deadline, reply.answer)
                    counted = partial(probe, answer=answer)
                    if reply.usage and not answer.tool_calls and self._dropped_tools(sent, reply.usage, counted):
                        # Stored at once, since a probe has proved it and the call may yet fail.
                        dialect, self._dialect = replace(dialect, tools="text"), replace(self._dialect, tools="text")
                        continue
                    if reply.usage:
                        self._check_read_whole(sent, reply.usage, cap, counted, caller.stop)
                except Fault as fault:
                    if plainer := dialect.after(fault, sent):
                        dialect = plainer
                        continue
                    if fault.code == "model_only_thought":
                        dialect = self._make_room(dialect, reply.reasoning_tokens or reply.unseen_tokens or cap)
                        if dialect.cap(request, room) > cap:
                            continue
                    elif fault.code == "model_empty" and request.shape and dialect.formats[0] == "json_object":
                        # In JSON mode DeepSeek blanks out an answer that is not quite JSON. As text it can be repaired.
                        dialect, lapsed = replace(dialect, formats=("text",)), dialect.formats
                    elif self._waited_for_own_call(fault, served_before, deadline, caller.stop):
                        continue
                    raise
                else:
                    thought = _thought(reply, dialect, cap)
                    dialect = self._make_room(dialect, thought)
                    if answer.cut_off and _crowded_out(request, cap, thought) and dialect.cap(request, room) > cap:
                        continue
                    learnt = replace(dialect.to_remember(), formats=lapsed or dialect.formats)
                    if learnt != remembered:
                        self._dialect = learnt
                    return with_written_calls(answer, request)

        retrying = Retrying(
            retry=retry_if_exception_type(Fault),
            wait=_PauseByFailure(),
            stop=lambda state: time.monotonic() + state.upcoming_sleep >= deadline,
            sleep=lambda seconds: self._endpoint.wait(seconds, caller.stop),
            reraise=True,
        )
        try:
            return retrying(attempt)
        except Fault as fault:
            raise self._endpoint.error(fault) from None

    def close(self) -> None:
        self._endpoint.close()

    def _dropped_tools(self, request: Request, usage: Usage, probe: Callable[[Request], Usage | None]) -> bool:
        if not self._counts.may_lack_tools(request, usage):
            return False
        bare = only_tools(request)
        if dropped := missed_tools(bare, probe(bare)):
            log.warning("The server of %s drops tools, so they are described in the prompt from now on", self.name)
        self._counts.reads_tools = not dropped
        return dropped

    def _check_read_whole(
        self, request: Request, usage: Usage, cap: int, probe: Callable[[Request], Usage | None], stop: threading.Event
    ) -> None:
        """Raise if the server dropped part of the prompt, before it began to answer or on the way."""
        counts, served = self._counts, self._window.served
        if counts.may_be_cut(request, usage, cap, served):
            if missed_padding(usage, probe(padded(request))):
                self._known_window(stop)  # a model that was idle tells its window only now
                counts.note_cut(request, self._window.served)
                raise Fault("model_prompt_cut")
            counts.note_cleared(request, served)
        counts.note_whole(request, usage)
        if self._profile.lists_loaded_models and served and usage.input + usage.output > served:
            raise Fault("model_prompt_cut")

    def _make_room(self, dialect: Dialect, thought: int) -> Dialect:
        """Raise the room for thinking, and store it at once so that a call which then fails need not relearn it."""
        roomier = dialect.after_thinking(thought)
        self._dialect = replace(self._dialect, thinking_room=roomier.thinking_room)
        return roomier

    def _waited_for_own_call(self, fault: Fault, served_before: int, deadline: float, stop: threading.Event) -> bool:
        """After a refusal for concurrency, wait for one of our calls to end: a draft outlasts every retry pause."""
        if not (fault.code == "model_busy" and fault.too_many_at_once):
            return False
        return self._calls.wait_for_place(served_before, deadline, lambda: self._endpoint.check(stop))

    def _ask(
        self,
        body: dict[str, Any],
        reply: Reply,
        request: Request,
        caller: Caller,
        deadline: float,
        read_answer: Callable[[], Answer],
    ) -> Answer:
        """Send one request and record it."""
        started = time.monotonic()

        def record(outcome: str, accepted: bool = True) -> None:
            estimate = Usage(prompt_tokens(request) if accepted else 0, 0, estimate_tokens(reply.generated))
            usage = reply.usage or estimate
            caller.record(
                CallRecord(
                    request=request,
                    provider=self._profile.name,
                    model=self.name,
                    outcome=outcome,
                    answer=reply.said,
                    input_tokens=usage.input,
                    cached_tokens=usage.cached,
                    output_tokens=usage.output,
                    tokens_estimated=usage is estimate,
                    seconds=time.monotonic() - started,
                )
            )

        def meanwhile() -> None:
            caller.arriving(lambda: reply.text)

        def receive() -> None:
            served = True
            self._calls.begin()
            try:
                self._endpoint.run(lambda one: reply.receive(one, body), caller.stop, deadline - started, meanwhile)
            except Fault as fault:
                served = fault.accepted and not fault.too_many_at_once
                raise
            finally:
                self._calls.end(served=served)

        try:
            receive()
            answer = read_answer()
        except Stopped:
            record("stopped")
            raise
        except Fault as fault:
            record(fault.code, fault.accepted)
            raise
        record("cut_off" if answer.cut_off else "ok")
        return answer

    def _room(self, request: Request, known: int | None) -> int | None:
        """Tokens that the window leaves for the answer."""
        room = (known or self._profile.assumed_window) - math.ceil(prompt_tokens(request) * self._counts.density)
        if room >= min(request.max_tokens, _SMALLEST_USEFUL_ANSWER):
            return room
        if known:
            # Not left to the server: Ollama would drop the start of the prompt and carry on.
            raise ModelError("model_overflow")
        return None

    def _known_window(self, stop: threading.Event) -> int | None:
        return self._window.known(stop, min(LOADING_SECONDS, self._deadline_seconds / 2))


def _thought(reply: Reply, dialect: Dialect, cap: int) -> int:
    """Tokens that the model thought for, by the best evidence that the reply has."""
    if counted := reply.reasoning_tokens:
        return counted
    # Claude counts its thinking with the answer. A small difference may be no more than another tokenizer's.
    if dialect.thinking_room or (reply.reached_cap and reply.unseen_tokens > cap / 4):
        return reply.unseen_tokens
    # Some gateways count none of it, and the answer just ends early. That shows thinking, but not how much.
    return int(reply.reached_cap and estimate_tokens(reply.said) < cap / 2)


def _crowded_out(request: Request, cap: int, thought: int) -> bool:
    """Whether thinking left a cut-off answer too little. Prose can be continued, so more of it is worth keeping."""
    return cap - thought < min(request.max_tokens, cap) * (0.75 if request.shape or request.tools else 0.25)


class _PauseByFailure:
    """The wait before the next try: that failure's next entry in `PAUSES`, or infinity when it has none left."""

    def __init__(self) -> None:
        self._tries: Counter[Failure] = Counter()

    def __call__(self, state: RetryCallState) -> float:
        fault = state.outcome.exception() if state.outcome else None
        assert isinstance(fault, Fault)
        left = PAUSES.get(fault.code, ())[self._tries[fault.code] :]
        self._tries[fault.code] += 1
        if not left:
            return math.inf
        # Workers that were refused together should not come back together.
        ours = left[0] * random.uniform(1, 1.25)
        # Retry-After is the least to wait. Kimi says one second, however long the limit will last.
        return max(ours, fault.retry_after or 0)
