"""Asking a model for JSON, and parsing, repairing and validating its answer."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import json_repair
from pydantic import BaseModel, ValidationError

from core.llm.full_width import with_ascii_structure
from core.llm.interface import Caller, Message, Model, ModelError, Request, tokens_in
from core.llm.locales import WORDING
from core.text.strings import estimate_tokens, storable

T = TypeVar("T", bound=BaseModel)

# A brace that opens an object, unlike the one in "{name}".
_OPENING = re.compile(r"""[{｛]\s*(?:["'“‘＂「}]|\w+\s*:|[A-Za-z_]+\s*：|//|/\*)""")
_BEFORE_AN_ITEM = re.compile(r"[\s,]*(?=\{)")
_FENCE = re.compile(r"```\s*$", re.MULTILINE)
_EXAMPLE_FIELD = re.compile(r'"(\w+)": "([^"]+)"')
_SHORTEST_DESCRIPTION = 6
_SCHEMA_KEYS = {"properties", "$defs", "$schema"}
_MOST_PROBLEMS = 6


class Unusable(ValueError):
    """An unusable answer. `problems` are wording keys, with their values."""

    def __init__(self, *problems: tuple[str, dict[str, str]]) -> None:
        self.problems = problems
        super().__init__(self.told("en"))

    def told(self, language: str) -> str:
        return "\n".join(WORDING.say(language, f"problem.{key}", **values) for key, values in self.problems)


def ask_structured(model: Model, request: Request, shape: type[T], caller: Caller) -> T:
    """Ask for an answer of the given schema, twice at most."""
    request = replace(request, shape=shape)
    answer = model.complete(request, caller)
    if answer.cut_off:
        if part := _finished_part(answer.text, shape):
            return part
        again = with_note(request, WORDING.say(request.language, "again.cut_off"))
    else:
        try:
            return _original(parse(answer.text, shape), request)
        except Unusable as unusable:
            note = WORDING.say(request.language, "again.malformed", problems=unusable.told(request.language))
            again = _with_correction(request, answer.text, note, model.window())
    answer = model.complete(again, caller)
    if answer.cut_off:
        if part := _finished_part(answer.text, shape):
            return part
        raise ModelError("model_cut_off")
    try:
        return _original(parse(answer.text, shape), request)
    except Unusable:
        raise ModelError("model_malformed") from None


def _finished_part(text: str, shape: type[T]) -> T | None:
    field = getattr(shape, "usable_in_part", "")
    if start := _OPENING.search(text):
        text = with_ascii_structure(text[start.start() :])
    opening = re.search(rf'"{field}"\s*:\s*\[', text) if field else None
    if opening is None:
        return None
    items, at = [], opening.end()
    with suppress(ValueError, RecursionError):
        while gap := _BEFORE_AN_ITEM.match(text, at):
            item, at = json.JSONDecoder(strict=False).raw_decode(text, gap.end())
            items.append(item)
    with suppress(Unusable):
        return _validated({field: _storable(items)}, shape) if items else None
    return None


def _original(answer: T, request: Request) -> T:
    """Reject an answer that copies the prompt's example, as a weak model's may."""
    said = answer.model_dump_json()
    for field, description in _EXAMPLE_FIELD.findall(request.messages[-1].content.rpartition("JSON")[2]):
        if estimate_tokens(description) >= _SHORTEST_DESCRIPTION and f'"{field}":"{description}"' in said:
            raise Unusable(("copied", {"field": field}))
    return answer


def parse(text: str, shape: type[T]) -> T:
    """The object in a model's answer, whatever stands around it. Raises `ValueError`."""
    try:
        # An answer is longer than any example or aside that comes with it.
        found = sorted(objects_in(text), key=lambda data: len(str(data)), reverse=True)
        meant = [data for data in found if not _is_schema(data, shape)]
        if not meant:
            raise Unusable(("schema" if found else "no_json", {}))
        fields = [field.alias or name for name, field in shape.model_fields.items()]
        data = next((data for data in meant if data.keys() & fields), None)
        if data is None:
            raise Unusable(("no_fields", {"fields": ", ".join(fields)}))
        return _validated(_storable(data), shape)
    except RecursionError:
        raise Unusable(("no_json", {})) from None


def object_in(text: str) -> dict[str, Any] | None:
    """Return a tool call's arguments, repaired if need be, or None unless they are one whole object."""
    text = text.strip()
    with suppress(ValueError, RecursionError):
        data = json.loads(text or "{}", strict=False)
        if not isinstance(data, str):
            return _storable(data) if isinstance(data, dict) else None
        text = data  # encoded twice
    with suppress(ValueError, RecursionError):
        # Some servers send "{}" ahead of the real arguments.
        if len(found := [one for one in objects_in(text) if one]) == 1:
            return dict(_storable(found[0]))
    return None


def objects_in(text: str) -> Iterator[dict[str, Any]]:
    """Yield the outermost objects only: a sound part of a broken answer is not the answer."""
    end = 0
    while opening := _OPENING.search(text, end):
        try:
            data, end = json.JSONDecoder(strict=False).raw_decode(text, opening.start())
        except ValueError:
            start = opening.start()
            if (plain := with_ascii_structure(text[start:])) != text[start:]:
                text = text[:start] + plain
                with suppress(ValueError):
                    data, end = json.JSONDecoder(strict=False).raw_decode(text, start)
                    yield data
                    continue
            fence = _FENCE.search(text, opening.start())
            end = fence.start() if fence else len(text)
            data = _repaired(text[opening.start() : end].rstrip())
        yield from (part for part in (data if isinstance(data, list) else [data]) if isinstance(part, dict))


def _repaired(text: str) -> object:
    # A forgotten last brace can be supplied. A list or a sentence that stops short cannot.
    stops_short = text.count("[") > text.count("]") or not text.endswith(("}", "]"))
    if stops_short and text.count("{") > text.count("}"):
        raise Unusable(("unfinished", {}))
    try:
        return json_repair.loads(text[: max(text.rfind("}"), text.rfind("]")) + 1])
    except ValueError:
        return None


def _is_schema(data: dict[str, Any], shape: type[BaseModel]) -> bool:
    return bool(data.keys() & _SCHEMA_KEYS - shape.model_fields.keys())


def _validated(data: dict[str, Any], shape: type[T]) -> T:
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        complaints = error.errors()
    # Models write null for "nothing to say", which is what a field's default is for.
    dropped = [_drop_null(data, complaint["loc"]) for complaint in complaints]
    if any(dropped):
        return _validated(data, shape)
    raise Unusable(
        *(
            ("field", {"field": ".".join(map(str, complaint["loc"])) or "JSON", "complaint": complaint["msg"]})
            for complaint in complaints[:_MOST_PROBLEMS]
        )
    )


def _drop_null(data: Any, path: tuple[int | str, ...]) -> bool:
    try:
        for step in path[:-1]:
            data = data[step]
        if isinstance(data, dict) and data[path[-1]] is None:
            del data[path[-1]]
            return True
    except (LookupError, TypeError):
        pass
    return False


def _storable(data: Any) -> Any:
    if isinstance(data, dict):
        return {storable(key): _storable(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_storable(item) for item in data]
    return storable(data) if isinstance(data, str) else data


def _with_correction(request: Request, answer: str, note: str, window: int) -> Request:
    messages = (*request.messages, Message("assistant", answer), Message("user", note))
    if tokens_in(messages) + request.max_tokens > window:
        return with_note(request, note)
    return replace(request, messages=messages)


def with_note(request: Request, note: str) -> Request:
    """Add a note in the user's turn. It joins a message of theirs, since some chat templates refuse two in a row."""
    *earlier, last = request.messages
    if last.role != "user":
        return replace(request, messages=(*request.messages, Message("user", note)))
    return replace(request, messages=(*earlier, replace(last, content=f"{last.content}\n\n{note}")))
