"""A bounded, resumable loop in which the model calls tools until it answers."""

import hashlib
import json
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from core.db.base import Json
from core.llm.interface import TOKENS_PER_MESSAGE, Answer, Message, ModelError, Request, ToolCall, prompt_tokens
from core.llm.locales import WORDING
from core.llm.structured import object_in, with_note
from core.tasks.step_context import StepContext
from core.tasks.tables import Step
from core.text.errors import UserError
from core.text.strings import estimate_tokens, storable

T = TypeVar("T")

# With less room than this for its result, another call is not worth making.
LEAST_ROOM = 300
# Where a step's output holds the results so far, until the step ends.
_RESULTS = "tool_results"


@dataclass
class Done(Generic[T]):
    """What a tool returns to end the loop."""

    value: T


def run_tools(
    job: StepContext, request: Request, call: Callable[[str, Json], str | Done[T]], *, most_rounds: int, room: int
) -> T | str:
    """Ask until the model answers in text or a call returns `Done`, and return that text or the last such value.

    `call` returns what the model is shown. That is stored, and after a restart the call is not made again, so it must
    leave nothing in memory that matters. A call that returned `Done` is made again.
    `room` is the tokens that the whole conversation may take, with the tools and without the next answer.
    """
    tools, last_call = _Tools(job, request, call, room), WORDING.say(request.language, "tools.answer_now")
    room -= estimate_tokens(last_call) + TOKENS_PER_MESSAGE
    for rounds_left in reversed(range(most_rounds)):
        is_last = not rounds_left or room - prompt_tokens(request) < LEAST_ROOM
        answer = job.ask_text(with_note(request, last_call) if is_last else request, lambda _: None)
        if not (answer.tool_calls or answer.cut_off):
            return answer.text
        results = tools.run(answer)
        if ends := [result for result in results if isinstance(result, Done)]:
            return ends[-1].value
        if is_last:
            job.forget_answers()
            raise ModelError("model_cut_off") if answer.cut_off else UserError("tools_without_end")
        if answer.tool_calls:
            request = _with_results(request, answer, [one for one in results if isinstance(one, str)], room)
        else:
            request = with_note(request, WORDING.say(request.language, "tools.answer_cut_off"))
    raise ValueError("most_rounds must be at least 1")


class _Tools(Generic[T]):
    """Makes each sound call once, and answers the others."""

    def __init__(
        self, job: StepContext, request: Request, call: Callable[[str, Json], str | Done[T]], room: int
    ) -> None:
        self._job, self._call, self._room, self._language = job, call, room, request.language
        self._names = [tool.name for tool in request.tools]
        self._made: set[str] = set()
        with job.read() as book:
            self._stored: dict[str, str] = dict(book.get(Step, job.step.id).output.get(_RESULTS, {}))

    def run(self, answer: Answer) -> list[str | Done[T]]:
        if answer.cut_off:  # what is missing may have changed the meaning of what came
            return [self._say("cut_off") for _ in answer.tool_calls]
        return [self._result(one) for one in answer.tool_calls]

    def _result(self, call: ToolCall) -> str | Done[T]:
        if not call.name:
            return self._say("unreadable")
        if call.name not in self._names:
            return self._say("unknown", names=", ".join(self._names))
        if (arguments := object_in(call.arguments)) is None:
            return self._say("bad_arguments")
        key = hashlib.sha256(json.dumps([call.name, arguments], sort_keys=True).encode()).hexdigest()
        if key in self._made:
            return self._say("repeated")
        self._made.add(key)
        if key not in self._stored:
            if isinstance(result := self._call(call.name, arguments), Done):
                return result
            self._stored[key] = _start_of(storable(result), self._room) if result.strip() else self._say("empty")
            with self._job.write() as book:
                book.get(Step, self._job.step.id).output = {_RESULTS: dict(self._stored)}
        return self._stored[key]

    def _say(self, key: str, **values: str) -> str:
        return WORDING.say(self._language, f"tools.{key}", **values)


def _with_results(request: Request, answer: Answer, results: list[str], room: int) -> Request:
    """Add a round to the conversation. Short results stay whole, and long ones share the room that is left."""
    said = Message("assistant", answer.text, answer.tool_calls, echo=answer.echo)
    request = replace(request, messages=(*request.messages, said))
    shown: dict[int, str] = {}
    left = room - prompt_tokens(request) - TOKENS_PER_MESSAGE * len(results)
    mark = "\n" + WORDING.say(request.language, "tools.result_cut")
    for place, text in sorted(enumerate(results), key=lambda one: estimate_tokens(one[1])):
        share = left // (len(results) - len(shown))
        fits = estimate_tokens(text) <= max(share, estimate_tokens(mark))
        shown[place] = text if fits else _start_of(text, share - estimate_tokens(mark)) + mark
        left -= estimate_tokens(shown[place])
    told = (Message("tool", shown[place], tool_call_id=call.id) for place, call in enumerate(answer.tool_calls))
    return replace(request, messages=(*request.messages, *told))


def _start_of(text: str, tokens: int) -> str:
    return text[: bisect_right(range(1, len(text) + 1), tokens, key=lambda end: estimate_tokens(text[:end]))]
