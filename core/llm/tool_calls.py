"""Native tool calls on the wire: gathered from a reply's chunks, and sent back whole."""

import json
from dataclasses import dataclass, field
from typing import Any

from core.llm.interface import Echo, Message, ToolCall
from core.llm.structured import object_in
from core.text.strings import storable

_CALL_FIELDS = {"index", "id", "type", "function"}


@dataclass
class _Call:
    index: object
    id: str
    name: str = ""
    arguments: str = ""
    extra: dict[str, Any] = field(default_factory=dict)


class CallGatherer:
    """The calls of one reply, and the provider's own fields that came with them."""

    def __init__(self, model: str, turn: int) -> None:
        """`turn` keeps the ids that a server leaves out unique in the conversation."""
        self._model, self._turn = model, turn
        self._calls: list[_Call] = []
        self._extra: dict[str, Any] = {}

    def take(self, delta: dict[str, Any]) -> None:
        for name, value in delta.items():
            if name.startswith(("reasoning", "encrypted", "extra_content")) and value is not None:
                self._extra[name] = _joined(self._extra.get(name), value)
        parts = delta.get("tool_calls")
        for part in parts if isinstance(parts, list) else ():
            if isinstance(part, dict):
                self._take_part(part)

    @property
    def begun(self) -> bool:
        return bool(self._calls)

    @property
    def calls(self) -> tuple[ToolCall, ...]:
        calls: dict[str, ToolCall] = {}
        for place, call in enumerate(self._calls):
            label = call.id if call.id and call.id not in calls else f"call_{self._turn}_{place}"
            calls[label] = ToolCall(label, whole_characters(call.name), whole_characters(call.arguments))
        return tuple(calls.values())

    @property
    def echo(self) -> Echo | None:
        extras = {call.id: raw.extra for call, raw in zip(self.calls, self._calls, strict=True) if raw.extra}
        fields = {name: whole_characters(one) if isinstance(one, str) else one for name, one in self._extra.items()}
        return Echo(self._model, fields, extras) if self._calls and (fields or extras) else None

    def _take_part(self, part: dict[str, Any]) -> None:
        function = part["function"] if isinstance(part.get("function"), dict) else {}
        label, name, arguments = str(part.get("id") or ""), str(function.get("name") or ""), function.get("arguments")
        call = next((one for one in reversed(self._calls) if one.index == part.get("index")), None)
        # Gemini gives all its calls one index or none, and at times no id.
        if call is None or (name and call.name and (label != call.id if label else _is_object(call.arguments))):
            self._calls.append(call := _Call(part.get("index"), label))
        call.id, call.name = call.id or label, call.name or name
        if arguments is not None:
            call.arguments += arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
        call.extra |= {key: value for key, value in part.items() if key not in _CALL_FIELDS and value is not None}


def on_the_wire(message: Message, model: str) -> dict[str, Any]:
    """Return a message as the API takes it. Only the model that made an echo is sent it."""
    sent: dict[str, Any] = {"role": message.role, "content": storable(message.content)}
    if message.role == "tool":
        return sent | {"tool_call_id": message.tool_call_id}
    if not message.tool_calls:
        return sent
    echo = message.echo if message.echo and message.echo.model == model else Echo(model, {}, {})
    calls = [
        {"id": call.id, "type": "function", "function": {"name": call.name or "unnamed", "arguments": _sound(call)}}
        | echo.of_calls.get(call.id, {})
        for call in message.tool_calls
    ]
    return echo.of_message | sent | {"content": sent["content"] or None, "tool_calls": calls}


def whole_characters(text: str) -> str:
    """Join surrogate pairs, since an emoji may come as two JSON escapes in two chunks."""
    return storable(text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore"))


def _sound(call: ToolCall) -> str:
    """Servers parse the arguments of earlier calls, and refuse the request if they cannot."""
    if _is_object(call.arguments):
        return call.arguments
    return json.dumps(object_in(call.arguments) or {}, ensure_ascii=False)


def _is_object(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False


def _joined(so_far: Any, more: Any) -> Any:
    """Add a chunk's part of a field. In a list, such as `reasoning_details`, an item goes on under its index."""
    if isinstance(so_far, str) and isinstance(more, str):
        return so_far + more
    if not (isinstance(so_far, list) and isinstance(more, list)):
        return more
    for item in more:
        last = so_far[-1] if so_far else None
        if _text_place(item) and _text_place(item) == _text_place(last) and last:
            last |= item | {"text": (last.get("text") or "") + (item.get("text") or "")}
        else:
            so_far.append(item)
    return so_far


def _text_place(item: object) -> tuple[object, ...]:
    return (item.get("index"),) if isinstance(item, dict) and item.get("type") == "reasoning.text" else ()
