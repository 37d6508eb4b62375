"""How to word a request for one server: its profile, less whatever it has turned out to refuse.

A refused parameter is left out. JSON is asked for by schema, then in JSON mode, then as text. What works is remembered
until the process ends. A server that drops `tools` without a word is not noticed.
"""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from config.providers import Format, Profile
from core.llm.errors import Fault
from core.llm.interface import Request
from core.llm.locales import WORDING
from core.llm.strict_schema import schema_format
from core.llm.tool_calls import on_the_wire
from core.llm.written_calls import without_tools

# Reasoning counts against the cap, so a model that thinks is given room for it on top of the answer's.
LEAST_THINKING_ROOM, MOST_THINKING_ROOM = 8192, 32_768
# The room is this many times what the model last thought. Unused, it shrinks: each call reserves its whole cap's cost.
_THINKING_MARGIN, _SHRINKING = 3, 0.9
# A smaller number in a refusal is a status or a code, not a limit.
_LEAST_STATED_CAP = 2048

_ABOUT_FORMAT = re.compile(r"response.format|json.(schema|object|mode)|grammar")
_ABOUT_TOOLS = re.compile(r"tool|function|signature|reasoning_content")
_CAP = re.compile(r"max_(completion_)?tokens")


@dataclass(frozen=True)
class Dialect:
    profile: Profile
    formats: tuple[Format, ...]
    cap_parameter: str
    thinking_room: int
    max_cap: int | None
    refused: frozenset[str] = frozenset()
    # The server took the room for thinking as too large a cap, and did not say what it allows.
    tight_cap: bool = False
    # "text_for_now" is for a refusal that may be due to one request's tools or history.
    tools: Literal["native", "text", "text_for_now"] = "native"
    # The model refused the profile's `thinking_with_tools`.
    usual_thinking: bool = False

    @classmethod
    def of(cls, profile: Profile) -> Self:
        room = LEAST_THINKING_ROOM if profile.always_thinks else 0
        return cls(
            profile,
            profile.formats,
            profile.cap_parameter,
            room,
            profile.max_cap,
            tools="native" if profile.native_tools else "text",
        )

    def worded(self, request: Request) -> Request:
        """Return the request as this server can take it. The other methods are given that."""
        return without_tools(request) if request.tools and self.tools != "native" else request

    def to_remember(self) -> Self:
        return replace(self, tools="native") if self.tools == "text_for_now" else self

    def cap(self, request: Request, room: int | None) -> int:
        wanted = request.max_tokens + (0 if self.tight_cap else self.thinking_room)
        return min(limit for limit in (wanted, room, self.max_cap) if limit is not None)

    def after_thinking(self, tokens: int) -> Self:
        """Return a dialect with room for a model that has just thought for this many tokens."""
        if not (tokens or self.thinking_room):
            return self
        room = max(tokens * _THINKING_MARGIN, int(self.thinking_room * _SHRINKING), LEAST_THINKING_ROOM)
        return replace(self, thinking_room=min(room, MOST_THINKING_ROOM))

    def body(self, model: str, request: Request, room: int | None) -> dict[str, Any]:
        messages = [on_the_wire(message, model) for message in request.messages]
        body = {"model": model, "messages": messages, "stream": True, self.cap_parameter: self.cap(request, room)}
        if request.tools:  # `tool_choice` is left at "auto", the only one that every provider takes
            body["tools"] = [{"type": "function", "function": vars(tool)} for tool in request.tools]
        if request.shape and self.formats[0] == "json_schema":
            body["response_format"] = schema_format(request.shape)
        elif request.shape and self.formats[0] == "json_object":
            body["response_format"] = {"type": "json_object"}
            # JSON mode is refused unless the prompt has the word.
            if not any("json" in message["content"].lower() for message in messages):
                messages[-1]["content"] += "\n\n" + WORDING.say(request.language, "json_only")
        return body | self._optional_fields(request)

    def after(self, fault: Fault, request: Request) -> Self | None:
        """Return a plainer dialect if the fault may be due to this one. Each drops something, so they run out."""
        blamed = f"{fault.parameter} {fault.words}".lower()
        can_fall_back = request.shape is not None and len(self.formats) > 1
        # Some servers answer a format that they do not know with a 500, or inside the stream.
        maybe_refused = fault.code in ("model_rejected", "model_unreachable", "model_broken_off")
        if can_fall_back and maybe_refused and _ABOUT_FORMAT.search(blamed):
            return replace(self, formats=self.formats[1:])
        # llama.cpp says so with a 500, and OpenRouter with a 404.
        if request.tools and re.search(self.profile.no_tools, blamed):
            return replace(self, tools="text")
        if fault.code != "model_rejected":
            return None
        if request.tools and _ABOUT_TOOLS.search(blamed):
            return replace(self, tools="text_for_now")
        if any(name in blamed for name in self._for_tools(request)):
            return replace(self, usual_thinking=True)
        named = {name for name in self._optional_fields(request) if name in blamed}
        if "thinking" in blamed or "思考" in blamed:
            named |= set(self.profile.thinking) - self.refused
        if named:
            return replace(self, refused=self.refused | named)
        if self.cap_parameter == "max_tokens" and "max_completion_tokens" in blamed:
            return replace(self, cap_parameter="max_completion_tokens")
        if _CAP.search(blamed):
            numbers = map(int, re.findall(r"\b[0-9]{4,6}\b", blamed))
            if stated := [one for one in numbers if _LEAST_STATED_CAP <= one < self.cap(request, None)]:
                return replace(self, max_cap=max(stated))
            if self.thinking_room and not self.tight_cap:
                return replace(self, tight_cap=True)
        # Many refusals name nothing.
        if request.tools:
            return replace(self, tools="text_for_now")
        return replace(self, formats=self.formats[1:]) if can_fall_back else None

    def _optional_fields(self, request: Request) -> dict[str, Any]:
        fields = {"stream_options": {"include_usage": True}, **self.profile.thinking, **self._for_tools(request)}
        if not self.profile.fixed_sampling:
            fields["temperature"] = min(request.temperature, self.profile.max_temperature)
        return {name: value for name, value in fields.items() if name not in self.refused}

    def _for_tools(self, request: Request) -> dict[str, Any]:
        return self.profile.thinking_with_tools if request.tools and not self.usual_thinking else {}
