"""The openai SDK, cut off from OPENAI_* variables and giving plain JSON. Slow to import, so import it late."""

from contextlib import AbstractAsyncContextManager
from typing import Any
from urllib.parse import urlsplit

import httpx2
import openai

_CONNECT_SECONDS = 10
# Any other field is one provider's own, and goes in `extra_body`.
_STANDARD_FIELDS = frozenset(
    {
        "model",
        "messages",
        "stream",
        "stream_options",
        "temperature",
        "response_format",
        "tools",
        "max_tokens",
        "max_completion_tokens",
    }
)


class Client(openai.AsyncOpenAI):
    """A client that returns replies unparsed by the SDK, since compatible servers stray from OpenAI's types."""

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
        self._extra_headers: dict[str, str | openai.Omit] = {} if key else {"Authorization": openai.omit}

    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        # The SDK's own would add the environment's organization, project and custom headers.
        return {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": self.user_agent}

    async def list_models(self) -> object:
        response = await self.models.with_raw_response.list(extra_headers=self._extra_headers)
        return _json_or_text(response.http_response)

    async def list_loaded(self) -> object:
        return await self.get(self._beside_v1("/api/ps"), cast_to=object, options={"headers": self._extra_headers})

    async def load(self, model: str) -> object:
        """Have Ollama load a model. With no prompt it generates nothing."""
        body = {"model": model, "stream": False}
        return await self.post(
            self._beside_v1("/api/generate"), body=body, cast_to=object, options={"headers": self._extra_headers}
        )

    def _beside_v1(self, path: str) -> str:
        return str(self.base_url).rstrip("/").removesuffix("/v1") + path

    async def embed(self, model: str, texts: list[str]) -> object:
        response = await self.embeddings.with_raw_response.create(
            model=model, input=texts, encoding_format="float", extra_headers=self._extra_headers
        )
        return _json_or_text(response.http_response)

    async def transcribe(self, model: str, name: str, audio: bytes) -> object:
        response = await self.audio.transcriptions.with_raw_response.create(
            model=model, file=(name, audio), extra_headers=self._extra_headers
        )
        return _json_or_text(response.http_response)

    def stream_chat(self, body: dict[str, Any]) -> AbstractAsyncContextManager[openai.AsyncAPIResponse[Any]]:
        """Open a chat request and leave its body unread. The SDK's parsed stream does not tell if [DONE] came."""
        return self.chat.completions.with_streaming_response.create(
            **{name: value for name, value in body.items() if name in _STANDARD_FIELDS},
            extra_body={name: value for name, value in body.items() if name not in _STANDARD_FIELDS},
            extra_headers=self._extra_headers,
        )


def _json_or_text(response: httpx2.Response) -> object:
    return response.json() if "json" in response.headers.get("content-type", "") else response.text
