"""The openai SDK, cut off from OPENAI_* variables and giving plain JSON. Slow to import, so import it late."""

from typing import Any
from urllib.parse import urlsplit

import openai

_CONNECT_SECONDS = 10


class Client(openai.AsyncOpenAI):
    """Compatible servers stray from OpenAI's types, and skipping those types saves CPU on every chunk."""

    def __init__(self, base_url: str, key: str) -> None:
        # A system proxy cannot reach this machine's own servers.
        local = urlsplit(base_url).hostname in ("localhost", "127.0.0.1", "::1")
        super().__init__(
            base_url=base_url,
            api_key=key or "unused",
            admin_api_key="",
            max_retries=0,
            # A local server may read a prompt in silence for minutes. Callers keep the deadlines.
            timeout=openai.Timeout(None, connect=_CONNECT_SECONDS),
            http_client=openai.DefaultAsyncHttpxClient(trust_env=not local),
        )
        self._request_options: openai.RequestOptions = {} if key else {"headers": {"Authorization": openai.omit}}

    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        # The SDK's own would add the environment's organization, project and custom headers.
        return {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": self.user_agent}

    async def list_models(self) -> object:
        return await self.get("/models", cast_to=object, options=self._request_options)

    async def embed(self, body: dict[str, Any]) -> object:
        return await self.post("/embeddings", body=body, cast_to=object, options=self._request_options)

    async def stream_chat(self, body: dict[str, Any]) -> openai.AsyncStream[object]:
        return await self.post(
            "/chat/completions",
            body=body,
            cast_to=object,
            options=self._request_options,
            stream=True,
            stream_cls=openai.AsyncStream[object],
        )
