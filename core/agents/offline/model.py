"""The rehearsal model: deterministic, offline, and never a fallback for a real model that failed."""

import hashlib
import json
import random
import time
from functools import partial

from config.forms import form_named
from core.agents.offline.answers import Improviser
from core.agents.offline.script_answers import ScriptImproviser
from core.llm.interface import Answer, Caller, CallRecord, Request, Stopped, ToolCall
from core.text.strings import estimate_tokens

# Its answer arrives bit by bit, as a real one does.
_CHUNKS = 10


class Rehearsal:
    name = "rehearsal"
    rehearsal = True

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    def window(self) -> int:
        return 128_000

    def complete(self, request: Request, caller: Caller) -> Answer:
        began = time.monotonic()
        asked = "\n".join(message.text for message in request.messages)
        chance = random.Random(hashlib.sha256(asked.encode()).digest())
        given = (request.locale, request.material, asked, chance)
        grammar = form_named(request.form).script.get(request.language)
        made = getattr(ScriptImproviser(grammar, *given) if grammar else Improviser(*given), f"{request.purpose}_")()
        text = made if isinstance(made, str) else json.dumps(made, ensure_ascii=False)
        for chunk in range(1, _CHUNKS + 1):
            if caller.stop.wait(self._seconds / _CHUNKS):
                raise Stopped
            caller.arriving(partial(str, text[: len(text) * chunk // _CHUNKS]))
        tokens = (estimate_tokens(asked), 0, estimate_tokens(text))
        caller.admit(tokens[0], tokens[2])
        caller.record(CallRecord(request, self.name, self.name, "ok", text, *tokens, True, time.monotonic() - began))
        if request.tools and isinstance(made, dict) and "tool_calls" in made:
            calls = (
                ToolCall(
                    f"call_{len(request.messages)}_{place}",
                    one["name"],
                    json.dumps(one.get("arguments", {}), ensure_ascii=False),
                )
                for place, one in enumerate(made["tool_calls"])
            )
            return Answer("", tool_calls=tuple(calls))
        return Answer(text)

    def close(self) -> None:
        pass
