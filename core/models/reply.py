"""What a server sends back for one chat request, gathered chunk by chunk."""

import asyncio
import json
import re
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from config.providers import Profile
from core.models.faults import Fault, fault_of
from core.models.interface import Answer, Failure
from core.text import storable

if TYPE_CHECKING:
    from openai import AsyncStream

    from core.models.client import Client

# Once text is flowing, this long without a chunk is a dead stream. Keep-alive comments do not count as chunks.
STALL_SECONDS = 120.0
# After the finish reason only the usage is still to come.
USAGE_SECONDS = 3.0

_OPENER = re.compile(r"<think(?:ing)?>", re.IGNORECASE)
_CLOSER = re.compile(r"</think(?:ing)?>", re.IGNORECASE)


class Usage(NamedTuple):
    input: int
    cached: int
    output: int


def without_reasoning(text: str) -> str:
    """A block may lack its opener, which the chat template put in the prompt, or its closer, when it was cut off."""
    *closed, rest = _CLOSER.split(text)
    before_openers = [parts[0] for piece in closed if len(parts := _OPENER.split(piece)) > 1]
    return "".join([*before_openers, _OPENER.split(rest)[0]])


class Reply:
    """Filled on the event loop. The caller may read it at any point, to keep what arrived before a failure."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._content: list[str] = []
        self._reasoning: list[str] = []
        self._refusal: list[str] = []
        self._finish = ""
        self.usage: Usage | None = None

    @property
    def text(self) -> str:
        # An emoji may come as two JSON escapes in two chunks.
        content = "".join(self._content).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        # A cap that falls inside a character leaves U+FFFD.
        return without_reasoning(storable(content)).strip().rstrip("\ufffd").rstrip()

    @property
    def generated(self) -> str:
        """All that is billed as output."""
        return "".join([*self._reasoning, *self._content, *self._refusal])

    @property
    def spent_on_thinking(self) -> bool:
        return self._ending() == "cut_off" and not self.text

    @property
    def thought(self) -> bool:
        content = "".join(self._content)
        return bool(self._reasoning) or without_reasoning(content) != content

    async def receive(self, client: "Client", body: dict[str, Any]) -> None:
        import httpx2
        import openai

        async with await client.stream_chat(body) as stream:
            try:
                await self._read(stream)
            except (openai.APIConnectionError, httpx2.HTTPError, OSError, ValueError):
                # Dropped, stalled or garbled. Whether the answer is whole is for the finish reason to say.
                return

    def answer(self) -> Answer:
        if self._refusal:
            raise Fault("model_moderation", "".join(self._refusal))
        ending = self._ending()
        if ending not in ("ok", "cut_off"):
            raise Fault(cast(Failure, ending), self._finish)
        if not (text := self.text):
            raise Fault("model_empty")
        return Answer(text, cut_off=ending == "cut_off")

    def _ending(self) -> str:
        known = (ending for ending, reasons in self._profile.finish_reasons.items() if self._finish in reasons)
        return next(known, "model_broken_off")

    async def _read(self, stream: "AsyncStream[object]") -> None:
        kind = stream.response.headers.get("content-type", "")
        if "json" in kind or "html" in kind:
            whole = (await stream.response.aread()).strip()
            if whole.startswith(b"<"):  # a gateway's home page: the path is wrong
                raise Fault("model_name", accepted=False)
            if whole.startswith(b"{"):
                self._take(json.loads(whole))
                return
        loop = asyncio.get_running_loop()
        async with asyncio.timeout(None) as patience:
            async for chunk in stream:
                self._take(chunk)
                if self._finish:
                    patience.reschedule(loop.time() + USAGE_SECONDS)
                elif (self._content or self._reasoning) and (patience.when() or 0) < loop.time() + STALL_SECONDS:
                    # Moving a timer costs more than reading a chunk, so it is set a little late and moved seldom.
                    patience.reschedule(loop.time() + STALL_SECONDS * 1.02)

    def _take(self, data: object) -> None:
        chunk = _fields(data)
        choices = chunk.get("choices")
        if chunk.get("error") or (not choices and chunk.get("code") and (chunk.get("message") or chunk.get("msg"))):
            raise fault_of(self._profile, chunk, None, {})
        choice = _fields(choices[0]) if isinstance(choices, list) and choices else {}
        delta = _fields(choice.get("delta") or choice.get("message"))
        for pieces, piece in (
            (self._content, _words(delta.get("content"))),
            (self._reasoning, _words(delta.get("reasoning_content") or delta.get("reasoning"))),
            (self._refusal, _words(delta.get("refusal"))),
        ):
            if piece:
                pieces.append(piece)
        self._finish = str(choice.get("finish_reason") or self._finish).lower()
        usage = _fields(chunk.get("usage") or choice.get("usage"))
        # Some servers send zeros in place of nothing.
        if used := _count(usage.get("prompt_tokens")):
            cached = _fields(usage.get("prompt_tokens_details")).get("cached_tokens")
            cached = cached or usage.get("prompt_cache_hit_tokens") or usage.get("cached_tokens")
            self.usage = Usage(used, _count(cached), _count(usage.get("completion_tokens")))


def _fields(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _words(value: object) -> str:
    if isinstance(value, list):
        return "".join(_words(part.get("text")) for part in map(_fields, value) if part.get("type") == "text")
    return value if isinstance(value, str) else ""


def _count(value: object) -> int:
    return value if isinstance(value, int) and 0 <= value < 2**31 else 0
