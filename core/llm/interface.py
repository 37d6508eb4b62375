"""The `Model` protocol, with its requests, answers and errors."""

import json
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from pydantic import BaseModel

from config.forms import NOVEL, form_named
from core.text.errors import UserError
from core.text.strings import estimate_tokens

TOKENS_PER_MESSAGE = 8


@dataclass(frozen=True)
class Tool:
    # Letters, digits, "_" and "-", 64 at most.
    name: str
    description: str
    # A JSON schema.
    parameters: dict[str, Any]


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    # As the model wrote them, which may not be JSON.
    arguments: str


@dataclass(frozen=True)
class Echo:
    """A provider's own fields, such as reasoning and signatures, which it must be sent back with its calls."""

    model: str
    of_message: dict[str, Any]
    # By the call's id.
    of_calls: dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant", "tool"]
    content: str
    tool_calls: tuple[ToolCall, ...] = ()
    # The call whose result a tool's message is.
    tool_call_id: str = ""
    echo: Echo | None = None

    @property
    def text(self) -> str:
        """Its content and its calls."""
        return self.content + "".join(f"\n{call.name} {call.arguments}" for call in self.tool_calls)


def tokens_in(messages: Iterable[Message]) -> int:
    return sum(estimate_tokens(message.text + _reasoning_in(message)) for message in messages)


def _reasoning_in(message: Message) -> str:
    fields = message.echo.of_message if message.echo else {}
    return str(fields.get("reasoning_content") or fields.get("reasoning") or fields.get("reasoning_details") or "")


@dataclass(frozen=True)
class Request:
    purpose: str
    language: str
    messages: tuple[Message, ...]
    max_tokens: int
    temperature: float
    # Set when the answer must be JSON of this shape. The messages describe the shape too.
    shape: type[BaseModel] | None = None
    # What the messages were rendered from. Only the rehearsal model reads it.
    material: Mapping[str, Any] = field(default_factory=dict)
    tools: tuple[Tool, ...] = ()
    # The key of the book's form.
    form: str = NOVEL

    @property
    def locale(self) -> str:
        return form_named(self.form).locale(self.language)


def prompt_tokens(request: Request) -> int:
    """Estimate all that a request sends: its messages, their framing and its tools."""
    tools = sum(estimate_tokens(json.dumps(vars(tool), ensure_ascii=False)) for tool in request.tools)
    return tokens_in(request.messages) + TOKENS_PER_MESSAGE * len(request.messages) + tools


@dataclass(frozen=True)
class Answer:
    """A model's answer: text without any reasoning, or calls of tools, or both."""

    text: str
    cut_off: bool = False
    tool_calls: tuple[ToolCall, ...] = ()
    echo: Echo | None = None


@dataclass(frozen=True)
class CallRecord:
    """One request to a provider, whatever came of it."""

    request: Request
    provider: str
    model: str
    # "ok", "cut_off", "stopped", or a `ModelError`'s code.
    outcome: str
    # As much as arrived.
    answer: str
    input_tokens: int
    cached_tokens: int
    output_tokens: int
    # The provider reported no usage, so the counts are ours.
    tokens_estimated: bool
    seconds: float


@dataclass(frozen=True)
class Caller:
    """A caller's hooks to stop a call and record its cost. `record` runs on the caller's thread."""

    stop: threading.Event
    record: Callable[[CallRecord], None]
    # Called before each request, with its prompt's estimated tokens and its cap. It may wait, or raise to forbid it.
    admit: Callable[[int, int], None] = lambda prompt_tokens, cap: None
    # Called again and again while an answer comes in, with a way to read what there is of it.
    arriving: Callable[[Callable[[], str]], None] = lambda text_so_far: None


class Stopped(Exception):
    """The caller's `stop` was set."""


Failure = Literal[
    "model_key",  # the key is wrong or lacks the right
    "model_name",  # no such model or path
    "model_balance",
    "model_quota",  # a free allowance or a limit set on the account is used up, and waiting will not help
    "model_period_limit",  # the allowance for some hours, a day or longer is used up
    "model_web_page",  # a web page kept coming in place of an answer
    "model_busy",  # still rate-limited after retries
    "model_unreachable",  # no connection, or server errors, after retries
    "model_deadline",
    "model_broken_off",  # the stream kept ending early
    "model_moderation",
    "model_overflow",
    "model_prompt_cut",  # the server answered, but had dropped part of the prompt
    "model_empty",
    "model_only_thought",  # reasoning used up the largest cap that may be given
    "model_cut_off",  # the cap was reached where only a whole answer is of use
    "model_malformed",  # not the JSON asked for, even after repair and a second try
    "model_rejected",  # any other refusal of the request
]


class ModelError(UserError):
    def __init__(self, code: Failure, said: str = "") -> None:
        """`said` is the provider's own words, short and free of keys and addresses: people get to see it."""
        super().__init__(code, said=said)


class Model(Protocol):
    """A thread-safe language model."""

    name: str
    rehearsal: bool

    def window(self) -> int:
        """Return the context window in tokens. May ask the server, so call it outside any transaction."""

    def complete(self, request: Request, caller: Caller) -> Answer:
        """Block until answered. Raises `ModelError`, or `Stopped` soon after `caller.stop` is set."""

    def close(self) -> None: ...
