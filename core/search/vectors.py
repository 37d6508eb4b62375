"""Embeddings of documents and queries."""

import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.search.terms import Array
from core.storage.database import Database

if TYPE_CHECKING:
    from core.models.embeddings import Embedder


@dataclass(frozen=True, eq=False)
class QueryVector:
    embedder: str
    values: Array


def query_vector(embedder: "Embedder", query: str, stop: threading.Event | None = None) -> QueryVector:
    return QueryVector(embedder.name, embedder.embed([query], stop)[0])


def embed_pending(
    database: Database, workspace_id: str, embedder: "Embedder", *, limit: int, stop: threading.Event | None = None
) -> int:
    raise NotImplementedError
