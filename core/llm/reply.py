"""What a server sends back for one chat request, gathered chunk by chunk."""

import asyncio
import json
import re
from contextlib import aclosing
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from config.providers import Profile
from core.llm.errors import Fault, fault_of, web_page
from core.llm.interface import Answer, Failure, Message, Request
from core.llm.reasoning import without_reasoning
from core.llm.sse import event_data
from core.llm.tool_calls import CallGatherer, whole_characters
from core.text.strings import estimate_tokens

if TYPE_CHECKING:
    import httpx2

    from core.llm.client import Client

# Once text is flowing, this long without a chunk is a dead stream. Keep-alive comments do not count as chunks.
STALL_SECONDS = 120.0
# After the finish reason only the usage is still to come.
USAGE_SECONDS = 3.0
# After [DONE] the body is read to its end, so that the connection can be used again.
_DRAIN_SECONDS = 0.1

_ENDS_A_SENTENCE = re.compile(r"""[。！？…—～”’」』）】.!?"')\]][*_`\s]*$""")


class Usage(NamedTuple):
    input: int
    cached: int
    # With the reasoning, which is billed as output.
    output: int
    reasoning: int = 0


class Reply:
    """A reply, filled on the event loop. It can be read at any point, to keep what arrived before a failure."""

    def __init__(self, profile: Profile, model: str, request: Request) -> None:
        self._profile, self._request = profile, request
        self._tools = CallGatherer(model, len(request.messages))
        self._content: list[str] = []
        self._reasoning: list[str] = []
        self._refusal: list[str] = []
        self._finish = ""
        self._cap: int | None = None
        # The server has marked the end of its reply: with [DONE], with the usage, or by sending it in one piece.
        self.closed = False
        self.usage: Usage | None = None

    @property
    def text(self) -> str:
        # A cap that falls inside a character leaves U+FFFD.
        return without_reasoning(whole_characters("".join(self._content))).strip().rstrip("\ufffd").rstrip()

    @property
    def said(self) -> str:
        """The text and the calls."""
        return Message("assistant", self.text, self._tools.calls).text

    @property
    def generated(self) -> str:
        """All that is billed as output."""
        return Message("assistant", "".join([*self._reasoning, *self._content, *self._refusal]), self._tools.calls).text

    @property
    def reached_cap(self) -> bool:
        return self._ending() == "cut_off"

    @property
    def reasoning_tokens(self) -> int:
        """Tokens of reasoning that the server has counted apart, or else has shown."""
        if self.usage and self.usage.reasoning:
            return self.usage.reasoning
        content = "".join(self._content)
        inline = estimate_tokens(content) - estimate_tokens(without_reasoning(content))
        return estimate_tokens("".join(self._reasoning)) + inline

    @property
    def unseen_tokens(self) -> int:
        """Billed tokens that the answer does not account for. Tokenizers differ, so this is rough."""
        return max(self.usage.output - estimate_tokens(self.said), 0) if self.usage else 0

    async def receive(self, client: "Client", body: dict[str, Any]) -> None:
        import httpx2
        import openai

        self._cap = body.get("max_tokens") or body.get("max_completion_tokens")
        async with client.stream_chat(body) as response:
            try:
                await self._read(response.http_response)
            except (openai.APIConnectionError, httpx2.HTTPError, OSError, ValueError):
                # Dropped, stalled or garbled. Whether the answer is whole is for the finish reason to say.
                return

    def answer(self) -> Answer:
        if self._refusal:
            raise Fault("model_moderation", "".join(self._refusal))
        ending = self._ending()
        if ending not in ("ok", "cut_off"):
            raise Fault(cast(Failure, ending), self._finish)
        text, calls = self.text, self._tools.calls
        if not (text or calls):
            raise Fault("model_only_thought" if ending == "cut_off" else "model_empty")
        return Answer(text, ending == "cut_off", calls, self._tools.echo)

    def _ending(self) -> str:
        if self.closed and not self._finish:
            if self.usage and self._cap and self.usage.output >= self._cap:
                return "cut_off"
            # A gateway closes the stream just as neatly when its own source has broken off, so the text must agree.
            return "ok" if _looks_whole(self.said) else "model_broken_off"
        for ending, reasons in self._profile.finish_reasons.items():
            if any(fnmatchcase(self._finish, glob) for glob in reasons):
                return ending
        return "model_broken_off"

    async def _read(self, response: "httpx2.Response") -> None:
        kind = response.headers.get("content-type", "")
        if "json" in kind or "html" in kind:
            await response.aread()
            whole = response.text.lstrip("\ufeff").strip()
            if whole.startswith("{"):
                self._take(json.loads(whole))
                self.closed = True
                return
            if whole.startswith("<") or ("html" in kind and "data:" not in whole):
                raise web_page(whole)
        loop = asyncio.get_running_loop()
        async with asyncio.timeout(None) as patience, aclosing(event_data(response.aiter_bytes())) as events:
            async for data in events:
                if data.startswith(b"[DONE]"):
                    self.closed = True
                    patience.reschedule(loop.time() + _DRAIN_SECONDS)
                    break
                self._take(json.loads(data))
                if self._finish:
                    patience.reschedule(loop.time() + USAGE_SECONDS)
                elif self._content or self._reasoning or self._tools.begun:
                    patience.reschedule(loop.time() + STALL_SECONDS)
            async for _ in events:
                pass

    def _take(self, data: object) -> None:
        chunk = _fields(data)
        choices = chunk.get("choices")
        if chunk.get("error") or (not choices and chunk.get("code") and (chunk.get("message") or chunk.get("msg"))):
            raise fault_of(self._profile, chunk, None, {})
        if _fields(chunk.get("base_resp")).get("status_code"):  # MiniMax's place for an error
            raise fault_of(self._profile, chunk["base_resp"], None, {})
        if flag := next((name for name in ("input_sensitive", "output_sensitive") if chunk.get(name) is True), None):
            raise Fault("model_moderation", flag)
        choice = _fields(choices[0]) if isinstance(choices, list) and choices else {}
        delta = _fields(choice.get("delta") or choice.get("message"))
        for parts, part in (
            (self._content, _words(delta.get("content"))),
            (self._reasoning, _words(delta.get("reasoning_content") or delta.get("reasoning"))),
            (self._refusal, _words(delta.get("refusal"))),
        ):
            if part:
                parts.append(part)
        if self._request.tools:
            self._tools.take(delta)
        self._finish = str(choice.get("finish_reason") or self._finish).lower()
        usage = _usage(_fields(chunk.get("usage") or choice.get("usage")))
        self.usage = usage or self.usage
        # Some servers count in every chunk. Only a count that stands alone after the text closes the reply.
        self.closed = bool(usage and not choice and (self._content or self._tools.begun))


def _usage(counts: dict[str, Any]) -> Usage | None:
    # Some servers send zeros in place of nothing.
    if not (used := _count(counts.get("prompt_tokens"))):
        return None
    cached = _fields(counts.get("prompt_tokens_details")).get("cached_tokens")
    cached = cached or counts.get("prompt_cache_hit_tokens") or counts.get("cached_tokens")
    completion = _count(counts.get("completion_tokens"))
    details = _fields(counts.get("completion_tokens_details"))
    reasoning = _count(details.get("reasoning_tokens") or counts.get("reasoning_tokens"))
    # Gemini leaves its thinking out of the completion's count, and only the total has it.
    left_out = max(_count(counts.get("total_tokens")) - used - completion, 0)
    left_out = left_out or (reasoning if reasoning > completion else 0)
    return Usage(used, _count(cached), completion + left_out, reasoning or left_out)


def _looks_whole(text: str) -> bool:
    """Whether JSON has closed all that it opened, or prose ends with a sentence."""
    opened, closed = (sum(map(text.count, marks)) for marks in ("{｛", "}｝"))
    return opened <= closed if opened else not text or bool(_ENDS_A_SENTENCE.search(text))


def _fields(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _words(value: object) -> str:
    if isinstance(value, list):
        return "".join(_words(part.get("text")) for part in map(_fields, value) if part.get("type") == "text")
    return value if isinstance(value, str) else ""


def _count(value: object) -> int:
    return value if isinstance(value, int) and 0 <= value < 2**31 else 0
