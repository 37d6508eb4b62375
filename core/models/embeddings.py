"""Vectors for search, from an OpenAI-compatible endpoint."""

import threading
from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from config.providers import profile_for
from config.settings import EmbeddingSettings
from core.models.endpoint import Endpoint
from core.models.faults import Fault, fault_of
from core.text import storable

# The most that Qwen takes in a call.
BATCH = 10
# Search works without vectors, so a slow server is given up on and nothing is retried.
SECONDS_PER_BATCH = 15.0


class Embedder:
    """Safe to call from many threads at once."""

    def __init__(self, settings: EmbeddingSettings) -> None:
        self.name = settings.name
        self._profile = profile_for(None, settings.base_url, settings.name)
        self._endpoint = Endpoint(settings.base_url, settings.api_key, self._profile)
        self._admit: Callable[[], None] = lambda: None

    def admitted_by(self, admit: Callable[[], None]) -> "Embedder":
        """The same connection, calling `admit` before each request. What that raises passes through."""
        other = copy(self)
        other._admit = admit
        return other

    def embed(self, texts: Sequence[str], stop: threading.Event | None = None) -> NDArray[np.float32]:
        """A row of unit length per text, or shape (0, 0) for none. Raises `ModelError` or `Stopped`."""
        if not texts:
            return np.empty((0, 0), np.float32)
        stop = stop or threading.Event()
        try:
            batches = [self._batch(texts[start : start + BATCH], stop) for start in range(0, len(texts), BATCH)]
            if len({batch.shape[1] for batch in batches}) > 1:
                raise Fault("model_malformed")
        except Fault as fault:
            raise self._endpoint.error(fault) from None
        return np.concatenate(batches)

    def close(self) -> None:
        self._endpoint.close()

    def _batch(self, texts: Sequence[str], stop: threading.Event) -> NDArray[np.float32]:
        self._admit()
        # One empty string would get the whole batch refused.
        body = {"model": self.name, "input": [storable(text) or " " for text in texts], "encoding_format": "float"}
        try:
            reply: Any = self._endpoint.run(lambda client: client.embed(body), stop, SECONDS_PER_BATCH)
            if reply.get("error"):
                raise fault_of(self._profile, reply, None, {})
            rows = sorted(reply["data"], key=lambda row: row.get("index", 0))
            vectors = np.array([row["embedding"] for row in rows], np.float64)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise Fault("model_malformed") from None
        if vectors.ndim != 2 or len(vectors) != len(texts):
            raise Fault("model_malformed")
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        if not (np.isfinite(lengths).all() and lengths.all()):
            raise Fault("model_malformed")
        return np.asarray(vectors / lengths, np.float32)
