"""A real model behind an OpenAI-compatible server: its window, retries, deadline and call records."""

import logging
import math
import random
import threading
import time
from collections import Counter
from dataclasses import replace
from typing import Any

from tenacity import RetryCallState, Retrying, retry_if_exception_type

from config.providers import Format, Profile
from config.settings import ModelSettings
from core.llm.dialect import Dialect
from core.llm.endpoint import Endpoint
from core.llm.errors import Fault
from core.llm.interface import Answer, Caller, CallRecord, Failure, ModelError, Request, Stopped, prompt_tokens
from core.llm.open_calls import OpenCalls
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
# The thriftiest tokenizers count a little over half of our estimate.
_LEAST_COUNTED_SHARE = 0.45
# No window is this small, so a lower count is a gateway's mistake.
_SMALLEST_TRUNCATION = 1024
_SMALL_WINDOWS = (2048, 4096, 8192)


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
        # The server's window is at least this: it refuses what does not fit, or has counted a prompt as long.
        self._proven_window = math.inf if profile.refuses_overflow else 0

    def window(self) -> int:
        try:
            return self._known_window(threading.Event()) or self._profile.assumed_window
        except Stopped:
            return self._profile.assumed_window

    def complete(self, request: Request, caller: Caller) -> Answer:
        deadline = time.monotonic() + self._deadline_seconds
        known_window = self._known_window(caller.stop)
        remembered = dialect = self._dialect
        lapsed: tuple[Format, ...] = ()

        def attempt() -> Answer:
            """Ask, and ask again at once for as long as another wording or more room may help."""
            nonlocal deadline, dialect, lapsed
            while True:
                sent = dialect.worded(request)
                room = self._room(sent, known_window)
                reply, cap = Reply(self._profile, self.name, sent), dialect.cap(sent, room)
                self._endpoint.check(caller.stop)
                queued = time.monotonic()
                caller.admit(prompt_tokens(sent), cap)
                deadline += time.monotonic() - queued
                served_before = self._calls.served
                try:
                    answer = self._ask(dialect.body(self.name, sent, room), reply, sent, caller, deadline)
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

    def _ask(self, body: dict[str, Any], reply: Reply, request: Request, caller: Caller, deadline: float) -> Answer:
        """Send one request and record it."""
        started = time.monotonic()

        def record(outcome: str, accepted: bool = True) -> None:
            estimate = Usage(prompt_tokens(request) if accepted else 0, 0, estimate_tokens(reply.generated))
            usage = reply.usage or estimate
            proven = max(self._proven_window, self._window.served or 0)
            if truncated := _seems_truncated(usage, prompt_tokens(request), proven):
                log.warning("%s read only %d tokens of a longer prompt; check its window", self.name, usage.input)
            if reply.usage:
                self._proven_window = max(self._proven_window, reply.usage.input)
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
                    truncated=truncated,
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
            answer = reply.answer()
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
        room = (known or self._profile.assumed_window) - prompt_tokens(request)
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


def _seems_truncated(usage: Usage, sent: int, proven_window: float) -> bool:
    """Whether the server dropped the start of the prompt, as Ollama and some gateways silently do."""
    # Any count is such a size now and then by chance, so it tells only while the window may be that small.
    counts = (usage.input, usage.input + usage.output)
    fills_a_window = any(size in counts for size in _SMALL_WINDOWS if size >= proven_window)
    return _SMALLEST_TRUNCATION < usage.input < sent * (0.9 if fills_a_window else _LEAST_COUNTED_SHARE)
