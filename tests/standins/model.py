"""A strict OpenAI-compatible server on loopback: chat completions, /models and /embeddings.

    with ModelStandIn(respond=lambda request: "第一章……") as model:
        connect(model.settings())        # or, for a subprocess: env=os.environ | model.env()

`respond` gets each chat request's JSON and returns text, a dict to be sent as JSON, or one of the behaviours below.
{"tool_calls": [{"name": …, "arguments": {…}}]} makes tool calls, with any "content" as the text beside them.
It runs on a thread of its own, so it may block. `in_turn(a, b, c)` makes one from a script.
A request that breaks the API's rules gets a 400. That, or an exception in `respond`, fails the test on leaving `with`.
"""

import asyncio
import json
import math
import re
import threading
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field, replace

from aiohttp import web

from config.settings import EmbeddingSettings, ModelSettings
from core.llm.prompt_counts import PROBE_CAP
from tests.standins.serving import serving

KEY = "standin-key-5f2c9a"
NAME = "standin-writer"
CHAT_FIELDS = {"model", "messages", "stream", "stream_options", "temperature", "response_format", "tools"}
CAPS = {"max_tokens", "max_completion_tokens"}
THINKING_FIELDS = {"thinking", "enable_thinking", "reasoning_effort", "chat_template_kwargs", "reasoning_split"}


@dataclass
class Error:
    """An HTTP error."""

    status: int
    message: str = "Something went wrong"
    code: str | int | None = None
    type: str = "invalid_request_error"
    param: str | None = None
    retry_after: float | str | None = None
    # Given, the error is in Gemini's form.
    details: list | None = None

    @property
    def body(self):
        if self.details is not None:
            return [
                {"error": {"code": self.status, "message": self.message, "status": self.type, "details": self.details}}
            ]
        return {"error": {"message": self.message, "type": self.type, "code": self.code, "param": self.param}}

    async def send(self, call):
        headers = {} if self.retry_after is None else {"Retry-After": str(self.retry_after)}
        return web.json_response(self.body, status=self.status, headers=headers)


@dataclass
class Raw:
    """Exactly this body: blank lines, an error inside a 200, a proxy's page."""

    body: str
    content_type: str = "application/json"
    status: int = 200

    async def send(self, call):
        return web.Response(text=self.body, content_type=self.content_type, status=self.status)


@dataclass
class Say:
    text: str = ""
    # None ends the stream cleanly with no finish reason and no [DONE]. "" leaves out only the reason.
    finish: str | None = "stop"
    reasoning: str = ""
    reasoning_field: str = "reasoning_content"
    refusal: str = ""
    # Counted from the texts unless given.
    usage: dict | None = None
    # "last" (a chunk without choices), "finish" (the finishing chunk), "choice" (inside its choice) or None.
    usage_in: str | None = "last"
    # Characters to a chunk, and seconds between chunks.
    piece: int = 40
    pause: float = 0
    # Or the seconds that all of `text` takes, however slowly it is read.
    lasts: float = 0
    # "stream", "one_chunk", or "json" for a server that ignores `stream`.
    delivery: str = "stream"
    # Each has a name and arguments, which as a string go out as they are. Any other field goes with the call.
    tool_calls: list | tuple = ()
    # Reasoning that is streamed as `reasoning_details`.
    details: str = ""

    async def send(self, call):
        calls = [_tool_call(one, len(call.body["messages"]), index) for index, one in enumerate(self.tool_calls)]
        finish = "tool_calls" if calls and self.finish == "stop" else self.finish
        usage = self.usage or call.usage(
            self.reasoning + self.text + "".join(one["function"]["arguments"] for one in calls)
        )
        whole = {"role": "assistant", "content": self.text} | ({"tool_calls": calls} if calls else {})
        if self.delivery == "json" or not call.body.get("stream"):
            choice = {"index": 0, "message": whole, "finish_reason": finish}
            return web.json_response({"object": "chat.completion", "choices": [choice], "usage": usage})
        if self.delivery == "one_chunk":
            await call.chunk(whole, finish, usage=usage)
            return await call.write("data: [DONE]\n\n")
        await call.chunk({"role": "assistant", "content": None})
        began = time.monotonic()
        for name, text in [(self.reasoning_field, self.reasoning), ("content", self.text), ("refusal", self.refusal)]:
            for start in range(0, len(text), self.piece):
                await call.chunk({name: text[start : start + self.piece]})
                due = began + self.lasts * min(1, (start + self.piece) / len(text))
                await asyncio.sleep(max(self.pause, due - time.monotonic()))
        for start in range(0, len(self.details), self.piece):
            part = {"type": "reasoning.text", "index": 0, "text": self.details[start : start + self.piece]}
            await call.chunk({"reasoning_details": [part]})
        for one in calls:
            arguments = one["function"]["arguments"]
            await call.chunk({"tool_calls": [one | {"function": one["function"] | {"arguments": ""}}]})
            piece = min(self.piece, len(arguments) // 2 + 1)
            for start in range(0, len(arguments), piece):
                part = {"index": one["index"], "function": {"arguments": arguments[start : start + piece]}}
                await call.chunk({"tool_calls": [part]})
        if self.finish is None:
            return call.response
        choice = {"index": 0, "delta": {}, "finish_reason": finish or None}
        choice |= {"usage": usage} if self.usage_in == "choice" else {}
        await call.event({"choices": [choice], "usage": usage if self.usage_in == "finish" else None})
        if self.usage_in == "last" and call.body.get("stream_options", {}).get("include_usage"):
            await call.event({"choices": [], "usage": usage})
        return await call.write("data: [DONE]\n\n")


def _tool_call(given, turn, index):
    more = dict(given)
    name, arguments = more.pop("name"), more.pop("arguments", {})
    arguments = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
    function = {"name": name, "arguments": arguments}
    return {"index": index, "id": f"standin-{turn}-{index}", "type": "function", "function": function} | more


def cut_off(text):
    return Say(text, finish="length")


def ends_early(text):
    return Say(text, finish=None)


@dataclass
class Drop:
    """The connection is lost after this text, or with None before any header."""

    text: str | None = None
    finish: str | None = None

    async def send(self, call):
        if self.text is not None:
            await call.chunk({"content": self.text}, self.finish)
        call.request.transport.close()
        return call.response


@dataclass
class ErrorEvent:
    """An error inside the stream, after this text."""

    error: Error
    text: str = ""

    async def send(self, call):
        await call.chunk({"content": self.text})
        return await call.event(self.error.body)


@dataclass
class Hang:
    """Waits for `release()`, then goes on with `then`. With `after`, the headers and that text are sent first.

    `reached` is set once it waits, and `hung_up` if the client goes away meanwhile.
    """

    then: object = "Released."
    after: str | None = None
    keep_alive: bool = False
    reached: threading.Event = field(default_factory=threading.Event)
    hung_up: threading.Event = field(default_factory=threading.Event)
    released: threading.Event = field(default_factory=threading.Event)

    def release(self):
        self.released.set()

    async def send(self, call):
        try:
            if self.after is not None:
                await call.chunk({"content": self.after})
            self.reached.set()
            while not self.released.is_set():
                if self.keep_alive:
                    await call.write(": keep-alive\n\n")
                await asyncio.sleep(0.02)
        except (asyncio.CancelledError, ConnectionError):
            self.hung_up.set()
            raise
        return await _behaviour(self.then).send(call)


MODERATION = Error(400, "Content Exists Risk", "invalid_request_error")
NO_BALANCE = Error(402, "Insufficient Balance", "invalid_request_error")
OVERFLOW = Error(400, "This model's maximum context length is 65536 tokens.", "invalid_request_error")
BUSY = Error(429, "Too many requests", type="requests", retry_after=0)
DOWN = Error(503, "Service unavailable", type="server_error", retry_after=0)


def _gemini_limit(quota):
    details = [{"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": quota}]}]
    return Error(429, "You exceeded your current quota", type="RESOURCE_EXHAUSTED", details=details)


# Each provider's way of saying the same things, by profile and by what it means.
PROVIDER_ERRORS = {
    "deepseek": {"moderation": MODERATION, "balance": NO_BALANCE, "overflow": OVERFLOW, "busy": BUSY},
    "qwen": {
        "moderation": Error(400, "Input data may contain inappropriate content.", "data_inspection_failed"),
        "balance": Error(400, "Access denied, please make sure your account is in good standing.", "Arrearage"),
        "overflow": Error(400, "Range of input length should be [1, 129024]", "invalid_parameter_error"),
        "busy": replace(BUSY, message="You exceeded your current quota", code="insufficient_quota"),
        "quota": Error(403, "The free tier of the model has been exhausted.", "AllocationQuota.FreeTierOnly"),
    },
    "doubao": {
        "moderation": Error(400, "The input may contain sensitive information.", "InputTextSensitiveContentDetected"),
        "balance": Error(403, "Your account has an overdue balance.", "AccountOverdueError"),
        "overflow": Error(400, "The request is too long.", "OutofContextError"),
        "name": Error(404, "Your account has not activated the model.", "ModelNotOpen"),
        "quota": Error(429, "Your account has reached the set inference limit.", "SetLimitExceeded", "TooManyRequests"),
    },
    "kimi": {
        "moderation": Error(400, "The request was rejected because it was considered high risk", type="content_filter"),
        "balance": Error(429, "Your account is suspended", type="exceeded_current_quota_error"),
        "overflow": Error(400, "Your request exceeded model token limit: 262144"),
        "busy": replace(BUSY, message="Please try again later", type="engine_overloaded_error"),
        "period_limit": Error(429, "request reached organization TPD rate limit", type="rate_limit_reached_error"),
    },
    "glm": {
        "moderation": Error(400, "系统检测到输入或生成内容可能包含不安全或敏感内容", "1301"),
        "balance": Error(429, "您的账户已欠费，请充值后重试", "1113"),
        "overflow": Error(400, "Prompt 超长", "1261"),
        "busy": replace(BUSY, message="您当前使用该 API 的并发数过高", code="1302"),
        "period_limit": Error(429, "该 API 已达今日调用次数限额", "1304"),
    },
    "openai": {
        "moderation": Error(400, "The response was filtered.", "content_filter"),
        "balance": Error(429, "You exceeded your current quota", "insufficient_quota"),
        "overflow": Error(400, "Your input is too long.", "context_length_exceeded"),
    },
    "minimax": {
        "moderation": Error(422, "input new_sensitive (1026)", type="unprocessable_entity_error"),
        "balance": Error(500, "insufficient balance (1008)", type="api_error"),
        "overflow": Error(400, "invalid params, context window exceeds limit (2013)", type="bad_request_error"),
        "period_limit": Error(429, "usage limit exceeded (2056)", type="rate_limit_error"),
        "busy": Error(429, "rate limit exceeded (1002)", type="rate_limit_error"),
    },
    "gemini": {
        "key": Error(400, "Please pass a valid API key", type="INVALID_ARGUMENT", details=[]),
        "period_limit": _gemini_limit("GenerateRequestsPerDayPerProjectPerModel-FreeTier"),
        "busy": _gemini_limit("GenerateRequestsPerMinutePerProjectPerModel-FreeTier"),
    },
    "claude": {
        "balance": Error(400, "Your credit balance is too low to access the Anthropic API."),
        "overflow": Error(400, "prompt is too long: 210000 tokens > 200000 maximum"),
        "quota": Error(400, "You have reached your specified API usage limits."),
        "busy": Error(529, "Overloaded", type="overloaded_error"),
    },
    "vllm": {"overflow": replace(OVERFLOW, code=400)},
    "llama.cpp": {
        "overflow": Error(400, "request (9000 tokens) exceeds the available context size (8192 tokens)", 400)
    },
}


def in_turn(*behaviours):
    """A `respond` that goes through these and then repeats the last."""
    left, lock = list(behaviours), threading.Lock()

    def respond(request):
        with lock:
            return left.pop(0) if len(left) > 1 else left[0]

    return respond


def prompt_of(request):
    return "\n\n".join(message["content"] for message in request["messages"] if message["content"])


def tokens_of(text):
    return math.ceil(len(text.encode(errors="replace")) / 4)


def tools_of(request):
    return [tool["function"]["name"] for tool in request.get("tools", ())]


def shape_of(request):
    """The name of the pydantic model that a request asks for by schema, if it does."""
    return request.get("response_format", {}).get("json_schema", {}).get("name")


def hashed_vector(text):
    """Texts that share pairs of characters come out close. Deliberately not of unit length."""
    vector = [0.0] * 64
    for start in range(len(text)):
        vector[zlib.crc32(text[start : start + 2].encode()) % 64] += 1
    return vector


class ModelStandIn:
    """`requests`, `embedding_requests` and `headers` list what came; `hang_ups` the requests that the client left.

    `key=None` takes no key. `window=None` has no /models route. `formats` are the response formats that it knows.
    `embed` maps a text to its vector, or to a behaviour for the whole batch.
    """

    def __init__(
        self,
        respond=lambda request: "Once upon a time.",
        *,
        embed=hashed_vector,
        key=KEY,
        name=NAME,
        other_names=(),
        window=131_072,
        window_field="n_ctx",
        formats=("json_schema", "json_object"),
    ):
        self.respond, self.embed, self.key, self.name = respond, embed, key, name
        self.window, self.window_field, self.formats = window, window_field, formats
        self.requests, self.embedding_requests, self.headers, self.hang_ups = [], [], [], []
        self.other_names = other_names
        self.listings = 0
        # The name and bytes of each recording that came, and the text or behaviour that each will get in turn.
        self.recordings, self.transcripts = [], []
        # Set a window to serve Ollama's own routes too. They list the model once it is `loaded`.
        self.ollama_window, self.loaded = None, False
        # How it counts a text, what it does to a prompt that overflows `ollama_window`, and whether it ignores tools.
        self.count, self.cut_to, self.drops_tools = tokens_of, lambda window: window // 2 + 2, False
        # The requests that it read only a part of.
        self.cut = []
        # The input and output tokens of each answer that it counted.
        self.billed = []
        self.problems = []

    def __enter__(self):
        app = web.Application(middlewares=[self._guard], client_max_size=2**25)
        app.router.add_post("/v1/chat/completions", self._chat)
        app.router.add_post("/v1/embeddings", self._embeddings)
        app.router.add_post("/v1/audio/transcriptions", self._transcriptions)
        app.router.add_get("/v1/models", self._models)
        app.router.add_get("/api/ps", self._loaded_models)
        app.router.add_post("/api/generate", self._load)
        self._running = ExitStack()
        self._threads = ThreadPoolExecutor(128)
        self._running.callback(self._threads.shutdown, wait=False)
        self.url = self._running.enter_context(serving(app)) + "/v1"
        return self

    def __exit__(self, *_):
        self._running.close()
        if self.problems:
            raise self.problems[0]

    def env(self):
        return {f"INKROOM_MODEL__{name.upper()}": value for name, value in self._address().items()}

    def settings(self, **changes):
        return ModelSettings(**self._address() | changes)

    def embedding_settings(self, **changes):
        return EmbeddingSettings(**self._address() | changes)

    def _address(self):
        return {"base_url": self.url, "name": self.name} | ({"api_key": self.key} if self.key else {})

    @web.middleware
    async def _guard(self, request, handler):
        self.headers.append(request.headers)
        given = request.headers.get("Authorization", "")
        if self.key and given != f"Bearer {self.key}":
            words = f"Incorrect API key provided: {given.removeprefix('Bearer ')}. See {self.url}/keys"
            return await Error(401, words, "invalid_api_key").send(None)
        try:
            return await handler(request)
        except ConnectionError:
            return web.Response()
        except web.HTTPException:
            raise
        except Exception as problem:
            self.problems.append(problem)
            return await Error(400, f"The stand-in objects: {problem!r}").send(None)

    async def _models(self, request):
        self.listings += 1
        if self.window is None:
            raise web.HTTPNotFound
        size = {"meta": {"n_ctx": self.window}} if self.window_field == "n_ctx" else {self.window_field: self.window}
        other = {"id": "another-model", "object": "model", "max_model_len": 2222}
        return web.json_response({"object": "list", "data": [other, {"id": self.name, "object": "model", **size}]})

    async def _loaded_models(self, request):
        if self.ollama_window is None:
            raise web.HTTPNotFound
        ours = {"name": self.name if ":" in self.name else f"{self.name}:latest", "context_length": self.ollama_window}
        return web.json_response({"models": [{"name": "another:8b", "context_length": 2222}, *[ours] * self.loaded]})

    async def _load(self, request):
        assert await request.json() == {"model": self.name, "stream": False}, "a request that only loads the model"
        self.loaded = True
        return web.json_response({"model": self.name, "response": "", "done": True, "done_reason": "load"})

    async def _chat(self, request):
        body, self.loaded = await request.json(), True
        self.requests.append(body)
        _check_chat(body)
        read, used = self._as_read(body)
        try:
            reply = self._refusal(body) or await asyncio.get_running_loop().run_in_executor(
                self._threads, self._answer, body, read
            )
            return await _behaviour(reply).send(_Call(request, body, used, self.count, self.billed.append))
        except (asyncio.CancelledError, ConnectionError):
            self.hang_ups.append(body)
            raise

    def _as_read(self, body):
        """What the model gets, and its count. Ollama drops the oldest messages but the system's, then the start."""
        body = {name: value for name, value in body.items() if name != "tools" or not self.drops_tools}
        tools = json.dumps(body["tools"], ensure_ascii=False) if "tools" in body else ""

        def size():
            return self.count(prompt_of(body) + tools)

        if not self.ollama_window or size() <= self.ollama_window:
            return body, size()
        self.cut.append(body)
        messages = body["messages"] = list(body["messages"])
        while size() > self.ollama_window and (old := [one for one in messages[:-1] if one["role"] != "system"]):
            messages.remove(old[0])
        return body, size() if size() <= self.ollama_window else self.cut_to(self.ollama_window)

    def _answer(self, body, read):
        """A request that is sent only to be counted takes nothing from a script. Ollama stops at the cap."""
        cap = next((body[name] for name in CAPS if name in body), math.inf)
        # The doctor's greeting has the same cap.
        is_probe = cap == PROBE_CAP and (body.get("tools") or "pad pad " in prompt_of(body))
        reply = cut_off("好") if is_probe else self.respond(read)
        if self.ollama_window and isinstance(reply, str) and self.count(reply) > cap:
            return cut_off(reply[: len(reply) * cap // self.count(reply)])
        return reply

    async def _embeddings(self, request):
        body = await request.json()
        self.embedding_requests.append(body)
        texts = body["input"]
        assert 1 <= len(texts) <= 10 and all(text and isinstance(text, str) for text in texts), "1 to 10 texts"
        assert body.get("encoding_format", "float") == "float", "only floats are served"
        vectors = [self._refusal(body) or self.embed(text) for text in texts]
        if behaviour := next((vector for vector in vectors if hasattr(vector, "send")), None):
            return await behaviour.send(_Call(request, body))
        rows = [{"object": "embedding", "index": index, "embedding": list(row)} for index, row in enumerate(vectors)]
        # The API promises indexes, not an order.
        return web.json_response({"object": "list", "data": rows[::-1], "model": self.name})

    async def _transcriptions(self, request):
        assert request.content_type == "multipart/form-data", "a recording comes as a form"
        form = await request.post()
        name = form["file"].filename
        self.recordings.append((name, form["file"].file.read()))
        form["file"].file.close()
        formats = ("flac", "m4a", "mp3", "mp4", "mpeg", "mpga", "oga", "ogg", "wav", "webm")
        unknown = name.rpartition(".")[2] not in formats and Error(400, "Invalid file format.")
        heard = self._refusal(form) or unknown or self.transcripts.pop(0)
        return await heard.send(None) if hasattr(heard, "send") else web.json_response({"text": heard})

    def _refusal(self, body):
        if body["model"] not in (self.name, *self.other_names):
            return Error(404, f"The model `{body['model']}` does not exist", "model_not_found")
        if "response_format" in body and body["response_format"]["type"] not in self.formats:
            return Error(400, "This response_format type is unavailable now")
        return None


class _Call:
    def __init__(self, request, body, used=0, count=tokens_of, bill=lambda tokens: None):
        self.request, self.body, self.used, self.count, self.bill = request, body, used, count, bill
        self.response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})

    async def write(self, text):
        await self.response.prepare(self.request)
        # Half of a surrogate pair goes out as a JSON escape.
        await self.response.write(text.encode(errors="backslashreplace"))
        return self.response

    async def event(self, data):
        return await self.write(f"data: {json.dumps(data, ensure_ascii=False)}\n\n")

    async def chunk(self, delta, finish=None, **more):
        choice = {"index": 0, "delta": delta, "finish_reason": finish}
        return await self.event({"object": "chat.completion.chunk", "choices": [choice], **more})

    def usage(self, text):
        used, made = self.used, self.count(text)
        self.bill((used, made))
        return {"prompt_tokens": used, "completion_tokens": made, "total_tokens": used + made}


def _behaviour(reply):
    if isinstance(reply, dict) and "tool_calls" in reply:
        return Say(reply.get("content", ""), tool_calls=reply["tool_calls"])
    if isinstance(reply, dict):
        reply = json.dumps(reply, ensure_ascii=False)
    return Say(reply) if isinstance(reply, str) else reply


def _check_chat(body):
    assert not (unknown := set(body) - CHAT_FIELDS - CAPS - THINKING_FIELDS), f"unknown fields {unknown}"
    _check_messages(body["messages"])
    assert body.get("tools", True) and len(set(tools_of(body))) == len(tools_of(body)), "no tools, or two of a name"
    for tool in body.get("tools", ()):
        assert tool["type"] == "function" and re.fullmatch(r"[A-Za-z0-9_-]{1,64}", tool["function"]["name"]), tool
        assert tool["function"]["parameters"].get("type") == "object", "parameters must be an object's schema"
    caps = [body[name] for name in CAPS & set(body)]
    assert len(caps) <= 1 and all(isinstance(cap, int) and cap > 0 for cap in caps), "one positive cap at most"
    assert 0 <= body.get("temperature", 1) <= 2, "temperature out of range"
    assert body.get("stream") or "stream_options" not in body, "stream_options without stream"
    wanted = body.get("response_format", {})
    if wanted.get("type") == "json_object":
        assert "json" in prompt_of(body).lower(), "JSON mode needs the word in the prompt"
    if wanted.get("type") == "json_schema":
        name = wanted["json_schema"]["name"]
        assert name.isascii() and name.replace("_", "").replace("-", "").isalnum() and len(name) <= 64, name
        if wanted["json_schema"].get("strict"):
            _check_strict(wanted["json_schema"]["schema"])


def _check_messages(messages):
    assert messages and messages[-1]["role"] in ("user", "tool"), "the last message must be the user's or a tool's"
    unanswered = []
    for message in messages:
        if message["role"] == "tool":
            assert set(message) == {"role", "content", "tool_call_id"}, message
            assert message["tool_call_id"] in unanswered, "a result that answers no open call"
            unanswered.remove(message["tool_call_id"])
        else:
            assert not unanswered, f"calls without a result: {unanswered}"
            if calls := message.get("tool_calls"):
                unanswered = [one["id"] for one in calls]
                assert message["role"] == "assistant" and all(unanswered) and len(set(unanswered)) == len(calls), (
                    message
                )
                assert all(isinstance(json.loads(one["function"]["arguments"]), dict) for one in calls), calls
                continue
            assert set(message) == {"role", "content"} and message["role"] in ("system", "user", "assistant"), message
        assert isinstance(message["content"], str) and message["content"], "an empty message"
    assert not unanswered, f"calls without a result: {unanswered}"


def _check_strict(schema):
    assert "default" not in schema and "oneOf" not in schema, f"not allowed in a strict schema: {schema}"
    assert "$ref" not in schema or len(schema) == 1, "$ref must stand alone"
    assert {"type", "$ref", "anyOf"} & set(schema), f"no type in {schema}"
    if schema.get("type") == "object":
        assert schema.get("additionalProperties") is False, "additionalProperties must be false"
        assert set(schema["required"]) == set(schema["properties"]), "every property must be required"
    named = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values()]
    for part in [*named, *schema.get("anyOf", []), *([schema["items"]] if "items" in schema else [])]:
        _check_strict(part)
