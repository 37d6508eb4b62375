"""How to word a request for one server: its profile, less whatever it has turned out to refuse."""

import re
from dataclasses import dataclass, replace
from typing import Any, Self

from config.providers import Format, Profile
from core.models.faults import Fault
from core.models.interface import Request
from core.models.schema import schema_format
from core.models.wording import WORDING
from core.text import storable

# Reasoning counts against the cap, so a model that thinks is given this much more.
THINKING_TOKENS = 8192

_ABOUT_FORMAT = re.compile(r"response.format|json.(schema|object|mode)|grammar")
_CAP = re.compile(r"max_(completion_)?tokens")


@dataclass(frozen=True)
class Dialect:
    profile: Profile
    formats: tuple[Format, ...]
    cap_parameter: str
    thinks: bool
    refused: frozenset[str] = frozenset()
    # The server took the room for thinking as too large a cap.
    tight_cap: bool = False

    @classmethod
    def of(cls, profile: Profile) -> Self:
        return cls(profile, profile.formats, profile.cap_parameter, profile.always_thinks)

    def cap(self, request: Request, room: int | None) -> int:
        wanted = request.max_tokens + (THINKING_TOKENS if self.thinks and not self.tight_cap else 0)
        return min(limit for limit in (wanted, room, self.profile.max_cap) if limit is not None)

    def body(self, model: str, request: Request, room: int | None) -> dict[str, Any]:
        messages = [{"role": message.role, "content": storable(message.content)} for message in request.messages]
        body = {"model": model, "messages": messages, "stream": True, self.cap_parameter: self.cap(request, room)}
        if request.shape and self.formats[0] == "json_schema":
            body["response_format"] = schema_format(request.shape)
        elif request.shape and self.formats[0] == "json_object":
            body["response_format"] = {"type": "json_object"}
            # JSON mode is refused unless the prompt has the word.
            if not any("json" in message["content"].lower() for message in messages):
                messages[-1]["content"] += "\n\n" + WORDING.say(request.language, "json_only")
        return body | self._optional_fields(request)

    def after(self, fault: Fault, request: Request) -> Self | None:
        """A plainer way to ask, if the fault may be down to the wording. Each gives something up, so they run out."""
        blamed = f"{fault.parameter} {fault.words}".lower()
        can_fall_back = request.shape is not None and len(self.formats) > 1
        # Some servers answer a format that they do not know with a 500, or inside the stream.
        maybe_refused = fault.code in ("model_rejected", "model_unreachable", "model_broken_off")
        if can_fall_back and maybe_refused and _ABOUT_FORMAT.search(blamed):
            return replace(self, formats=self.formats[1:])
        if fault.code != "model_rejected":
            return None
        named = {name for name in self._optional_fields(request) if name in blamed}
        if "thinking" in blamed or "思考" in blamed:
            named |= set(self.profile.thinking) - self.refused
        if named:
            return replace(self, refused=self.refused | named)
        if self.cap_parameter == "max_tokens" and "max_completion_tokens" in blamed:
            return replace(self, cap_parameter="max_completion_tokens")
        if self.thinks and not self.tight_cap and _CAP.search(blamed):
            return replace(self, tight_cap=True)
        # Many refusals name nothing.
        return replace(self, formats=self.formats[1:]) if can_fall_back else None

    def _optional_fields(self, request: Request) -> dict[str, Any]:
        fields = {"stream_options": {"include_usage": True}, **self.profile.thinking}
        if not self.profile.fixed_sampling:
            fields["temperature"] = min(request.temperature, self.profile.max_temperature)
        return {name: value for name, value in fields.items() if name not in self.refused}
