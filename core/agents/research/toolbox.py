"""The allowed tools of some MCP servers, for a thread that blocks. The only module that imports the optional SDK."""

import json
import logging
import os
import re
import tempfile
import threading
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TextIO
from urllib.parse import parse_qsl, urlsplit

import anyio
import httpx2
from anyio.from_thread import BlockingPortal, start_blocking_portal
from mcp import Client, MCPError, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import CallToolResult, EmbeddedResource, ResourceLink, TextContent, TextResourceContents

from config.research import Server
from core.agents.research.programs import cause_in, network_variables
from core.db.base import Json
from core.llm.interface import Stopped
from core.text.strings import json_line, shorten, storable

# It logs each failure with a traceback and the server's own words. We report them, without keys.
logging.getLogger("mcp").setLevel(logging.CRITICAL)

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.1
_MOST_PAGES = 20
_SHORTEST_KEY = 8
_MOST_ERROR_BYTES = 100_000
_NAMES_A_KEY = re.compile(r"(?i)key|token|secret|passw|auth|header")
_LOGIN = re.compile(r"(?<=://)[^/\s]+(?=@)")


@dataclass(frozen=True)
class Tool:
    server: str
    name: str
    description: str
    parameters: Json

    @property
    def label(self) -> str:
        return f"{self.server}/{self.name}"


class ToolFailed(Exception):
    """`why` is "slow", "no_program", "unreachable" or "refused". `said` is the server's own words, without keys."""

    def __init__(self, why: str, said: str = "") -> None:
        super().__init__(why)
        self.why, self.said = why, said


class Toolbox:
    """Connections to MCP servers. `tools` are by label, and `down` says why a server could not be reached."""

    def __init__(
        self, portal: BlockingPortal, servers: Mapping[str, Server], stop: threading.Event, errors: Mapping[str, TextIO]
    ) -> None:
        self.tools: dict[str, Tool] = {}
        self.down: dict[str, ToolFailed] = {}
        self._portal, self._servers, self._stop = portal, servers, stop
        # What each program writes to stderr.
        self._errors = errors
        self._clients: dict[str, Client] = {}

    def connect(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        listings = {name: Future[list[Tool]]() for name in self._servers}
        for name, listing in listings.items():
            self._portal.start_task_soon(self._hold, name, listing)
        for name, listing in listings.items():
            try:
                self._wait_for(listing, name, deadline)
                self.tools |= {tool.label: tool for tool in listing.result()}
            except ToolFailed as failure:
                self.down[name] = down = ToolFailed(failure.why, self._last_words(name) or failure.said)
                log.warning("The research server %s is down (%s). %s", name, down.why, shorten(down.said, 300))

    def call(self, tool: Tool, arguments: Json, seconds: float, characters: int) -> str:
        """Call a tool and return the start of its output as text. Raises `ToolFailed` or `Stopped`."""
        calling = self._portal.start_task_soon(self._clients[tool.server].call_tool, tool.name, arguments)
        try:
            self._wait_for(calling, tool.server, time.monotonic() + seconds)
        finally:
            calling.cancel()
        text = _without_keys(_text_of(calling.result()), self._servers[tool.server])[:characters]
        if calling.result().is_error:
            raise ToolFailed("refused", text)
        return text

    def _last_words(self, name: str) -> str:
        written = os.pread(self._errors[name].fileno(), _MOST_ERROR_BYTES, 0).decode(errors="replace")
        return cause_in(_without_keys(written, self._servers[name]))

    async def _hold(self, name: str, listing: Future[list[Tool]]) -> None:
        """Keep one server connected, in a task of its own so that a server that breaks takes no other with it."""
        server = self._servers[name]
        try:
            async with _connected(server, self._errors[name]) as client:
                self._clients[name] = client
                listing.set_result(await _allowed_tools(client, name, server))
                await anyio.sleep_forever()
        except Exception as error:
            if not listing.done():
                listing.set_exception(error)

    def _wait_for(self, future: Future[Any], name: str, deadline: float) -> None:
        while not wait([future], _POLL_SECONDS).done:
            if self._stop.is_set():
                raise Stopped
            if time.monotonic() > deadline:
                raise ToolFailed("slow")
        error = future.exception()
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if isinstance(error, FileNotFoundError | PermissionError):
            raise ToolFailed("no_program")
        if error:
            said = error.message if isinstance(error, MCPError) else str(error)
            raise ToolFailed("unreachable", _without_keys(said, self._servers[name]))


@contextmanager
def open_toolbox(servers: Mapping[str, Server], seconds: float, stop: threading.Event) -> Iterator[Toolbox]:
    """Connect to the servers. On exit, disconnect from all and end those that were started here."""
    with ExitStack() as files, start_blocking_portal() as portal:
        try:
            errors = {name: files.enter_context(tempfile.TemporaryFile("w+")) for name in servers}
            toolbox = Toolbox(portal, servers, stop, errors)
            toolbox.connect(seconds)
            yield toolbox
        finally:
            portal.call(portal.stop, True)


@asynccontextmanager
async def _connected(server: Server, errors: TextIO) -> AsyncIterator[Client]:
    """Connect with no callbacks, so that a server can ask for neither the model, a folder nor a person's answer."""
    if server.url:
        headers = {name: value.get_secret_value() for name, value in server.headers.items()}
        async with (
            httpx2.AsyncClient(headers=headers, timeout=None) as http,
            Client(streamable_http_client(server.url, http_client=http, keep_open_on_network_error=True)) as client,
        ):
            yield client
        return
    # The SDK passes on only PATH, HOME and the like. The folder is empty because many servers load the .env in theirs.
    with tempfile.TemporaryDirectory() as folder:
        env = network_variables() | {name: value.get_secret_value() for name, value in server.env.items()}
        program = StdioServerParameters(command=server.command[0], args=server.command[1:], env=env, cwd=folder)
        async with Client(stdio_client(program, errlog=errors)) as client:
            yield client


async def _allowed_tools(client: Client, name: str, server: Server) -> list[Tool]:
    found, cursor = {}, None
    for _ in range(_MOST_PAGES):
        page = await client.list_tools(cursor=cursor)
        for one in page.tools:
            found[one.name] = Tool(name, one.name, _without_keys(one.description or "", server), one.input_schema)
        if not (cursor := page.next_cursor):
            break
    return [found[tool] for tool in server.tools if tool in found]


def _text_of(result: CallToolResult) -> str:
    parts = []
    for block in result.content:
        if isinstance(block, TextContent):
            parts.append(block.text)
        elif isinstance(block, ResourceLink):
            parts.append(" ".join(filter(None, (block.title or block.name, str(block.uri), block.description))))
        elif isinstance(block, EmbeddedResource) and isinstance(block.resource, TextResourceContents):
            parts.append(f"{block.resource.uri}\n{block.resource.text}")
    if not parts and result.structured_content:
        parts.append(json_line(result.structured_content))
    return "\n".join(map(_unescaped, parts)).strip()


def _unescaped(text: str) -> str:
    """Unescape JSON output, in which Chinese costs six times the tokens and no quotation could be found."""
    try:
        return json_line(json.loads(text)) if "\\" in text else text
    except (ValueError, RecursionError):
        return text


def _without_keys(text: str, server: Server) -> str:
    """Mask the server's keys in a text, since a server that refuses a key tends to quote it."""
    address = urlsplit(server.url or "")
    keys = [
        word for value in (*server.env.values(), *server.headers.values()) for word in value.get_secret_value().split()
    ]
    for before, argument in pairwise(server.command):
        flag, _, value = argument.partition("=")
        if before.startswith("-") and "=" not in before and _NAMES_A_KEY.search(before):
            keys += argument.split()
        elif _NAMES_A_KEY.search(flag):
            keys += value.split()
        keys += re.findall(r"[?&][\w-]+=([^&\s]+)", argument)
    for value in (*server.command, *network_variables().values()):
        keys += [login.partition(":")[2] for login in _LOGIN.findall(value)]
        for login in _LOGIN.findall(value):
            text = text.replace(f"{login}@", "…@")
    for key in (server.url or "", address.password or "", *keys, *dict(parse_qsl(address.query)).values()):
        text = text.replace(key, "…") if len(key) >= _SHORTEST_KEY else text
    return storable(text)
