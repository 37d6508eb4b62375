"""JSON by pydantic's parser, which is several times as fast. What it is stricter about goes to Python's own."""

import json
from typing import Any

import pydantic_core

from core.text import storable


def from_json(source: str | bytes) -> Any:
    try:
        return pydantic_core.from_json(source)
    except (ValueError, TypeError):  # at a lone surrogate, a byte order mark or great depth, if it is JSON at all
        return json.loads(source)


def to_storable_json(value: object) -> str:
    try:
        return pydantic_core.to_json(value).decode()
    except ValueError:  # at a lone surrogate
        return storable(json.dumps(value, ensure_ascii=False))
