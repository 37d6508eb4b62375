"""Tool calls in plain text: for a model that has no tools, and from one that writes its call into its answer."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from core.llm.interface import Answer, Message, Request, ToolCall
from core.llm.locales import WORDING
from core.llm.structured import object_in, objects_in, with_note
from core.text.strings import json_line

_NAME_KEYS = ("name", "tool", "tool_name", "function", "action")
_ARGUMENT_KEYS = ("arguments", "parameters", "args", "action_input")
_ANSWER_KEYS = ("answer", "reply", "response", "content", "text")
# What chat templates put around a call, when the server fails to take it out.
_MARKUP = r"""<[|｜]?(?:\w+:)?(?:tool|function)[_▁](?:call|use) | <function= | <invoke\ name= | [|｜]DSML[|｜]
    | <\|python_tag\|> | \[TOOL_CALLS?\] | ["'“]tool_calls["'”] | ```tool_"""


def without_tools(request: Request) -> Request:
    """Return the same conversation with its tools, calls and results written out in ordinary messages."""
    tools = "\n".join(json_line(vars(tool)) for tool in request.tools)
    guide = WORDING.say(request.language, "tools.in_text", tools=tools)
    system = [message.content for message in request.messages if message.role == "system"]
    plain = replace(request, tools=(), messages=(Message("system", "\n\n".join([*system, guide])),))
    names = {call.id: call.name for message in request.messages for call in message.tool_calls}
    for message in request.messages:
        if message.role == "tool":
            # As JSON, so that no result can pass for the user's words.
            plain = with_note(plain, json_line({"tool": names[message.tool_call_id], "result": message.content}))
        elif message.role == "user":
            plain = with_note(plain, message.content)
        elif message.role == "assistant":
            calls = [{"name": one.name, "arguments": object_in(one.arguments) or {}} for one in message.tool_calls]
            said = json_line({"tool_calls": calls}) if calls else message.content
            plain = replace(plain, messages=(*plain.messages, Message("assistant", said)))
    return plain


def with_written_calls(answer: Answer, request: Request) -> Answer:
    """Turn the calls in an answer's text into calls. One that cannot be read gets no name, and is never an answer."""
    if answer.tool_calls or not request.tools:
        return answer
    names, objects = [tool.name for tool in request.tools], []
    with suppress(ValueError, RecursionError):
        objects = list(objects_in(answer.text))
    found = [call for data in objects for call in _calls_in(data, names, request)]
    if not found and (words := _wrapped_answer(objects, answer.text)):
        answer = replace(answer, text=words)
    if not found and _looks_like_a_call(answer.text, names):
        found = [("", answer.text)]
    calls = tuple(ToolCall(f"call_{len(request.messages)}_{place}", *call) for place, call in enumerate(found))
    return replace(answer, text="", tool_calls=calls) if calls else answer


def _calls_in(data: Any, names: list[str], request: Request) -> Iterator[tuple[str, str]]:
    if not isinstance(data, dict):
        return
    if inner := next((data[key] for key in ("tool_calls", "function") if isinstance(data.get(key), list | dict)), None):
        for one in inner if isinstance(inner, list) else [inner]:
            yield from _calls_in(one, names, request)
        return
    name_key = next((key for key in _NAME_KEYS if isinstance(data.get(key), str)), None)
    arguments_key = next((key for key in _ARGUMENT_KEYS if key in data), None)
    if name_key and (arguments_key or data[name_key] in names):
        arguments = (
            (data[arguments_key] or {}) if arguments_key else {key: data[key] for key in data if key != name_key}
        )
        name = "" if _is_quoted(data, request) else data[name_key]
        yield name, arguments if isinstance(arguments, str) else json_line(arguments)


def _is_quoted(call: dict[str, Any], request: Request) -> bool:
    """Whether the call stands in what the model read. Quoting a page or a chapter must not run what is in it."""
    written = "".join(json.dumps(call, ensure_ascii=False).split())
    return any(written in "".join(one.content.split()) for one in request.messages if one.role in ("tool", "user"))


def _wrapped_answer(objects: list[dict[str, Any]], text: str) -> str:
    """A model that was shown how to call in JSON may put its answer in JSON too."""
    if len(objects) != 1 or not text.startswith(("{", "```")):
        return ""
    match [(key, value) for key, value in objects[0].items() if value]:
        case [(key, str(words))] if key in _ANSWER_KEYS:
            return words.strip()
    return ""


def _looks_like_a_call(text: str, names: list[str]) -> bool:
    name = "|".join(map(re.escape, names))
    as_json = rf"""(?:{"|".join(_NAME_KEYS)})["'”]?\s*[:：]\s*["'“](?:{name})["'”]"""
    as_code = rf"^[\s`\[]*(?:functions\.)?(?:{name})\s*[({{]"
    return bool(re.search(f"{_MARKUP} | {as_json} | {as_code}", text, re.VERBOSE | re.MULTILINE))
