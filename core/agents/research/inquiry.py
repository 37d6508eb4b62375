"""One question's searches and notes. The prompt holds the question and the tools' output, and nothing of the book."""

import re
import time
from dataclasses import replace
from typing import TYPE_CHECKING

from config.forms import split_locale
from config.research import Research
from core.agents.calls import EXACT, limits_of
from core.agents.research.notes import MOST_NOTES, Lookup, Note, ResearchNotes
from core.agents.research.servers import enabled_in
from core.agents.tool_loop import LEAST_ROOM, Done, run_tools
from core.db.base import Json
from core.llm.interface import Message, Request, Tool, prompt_tokens
from core.llm.prompts.labels import LABELS
from core.llm.prompts.render import render
from core.llm.structured import Unusable, parse
from core.tasks.payloads import Arguments
from core.tasks.step_context import StepContext
from core.tasks.tables import Task
from core.text.errors import UserError
from core.text.strings import json_line, shorten

if TYPE_CHECKING:
    from core.agents.research.toolbox import Toolbox

WRITE_NOTES = "write_notes"
_ANSWER_TOKENS = 2000
_NAME, _DESCRIPTION, _PARAMETERS, _ARGUMENTS, _COMPLAINT = 60, 500, 1500, 1000, 300


class ResearchArguments(Arguments):
    question: str
    # The calls made so far, until the task has finished.
    lookups: list[Lookup] = []
    # How many of them came before the conversation began, and so stand in its first message. None means all.
    earlier: int | None = None


class Inquiry:
    def __init__(self, job: StepContext, research: Research, toolbox: "Toolbox", locale: str) -> None:
        self._job, self._research, self._toolbox, self._locale = job, research, toolbox, locale
        self._language, self._form = split_locale(locale)
        arguments = ResearchArguments.of(job.task)
        self._question, self.lookups = arguments.question, list(arguments.lookups)
        self._earlier = len(self.lookups) if arguments.earlier is None else arguments.earlier
        self._limits, self._deadline = limits_of(job), time.monotonic() + research.seconds
        self._room = self._limits.budget(_ANSWER_TOKENS, share=2)
        self._labels: dict[str, str] = {}
        for label in toolbox.tools:
            name = re.sub(r"[^A-Za-z0-9_-]", "_", label.replace("/", "__"))[:_NAME]
            self._labels[f"{name}{len(self._labels)}" if name in self._labels else name] = label
        self._tools = (*map(self._offered, self._labels), self._notes_tool())

    def notes(self) -> list[Note]:
        if self._room_left() < LEAST_ROOM and not self.lookups:
            raise UserError("research_too_many_tools")
        left = max(0, self._research.tool_calls - self._earlier)
        request = replace(self._request(self.lookups[: self._earlier], left), tools=self._tools)
        try:
            ended = run_tools(self._job, request, self._call, most_rounds=left + 1, room=self._room) if left else ""
        except UserError as problem:
            if problem.code != "tools_without_end":
                raise
            ended = ""
        if not isinstance(ended, str):
            return ended.notes
        # It answered in prose or went on searching. What it found has been paid for, so it is asked for the notes.
        has_found = any(one.text and not one.failure for one in self.lookups)
        return self._job.ask(self._request(self.lookups, 0), ResearchNotes).notes if has_found else []

    def _request(self, shown: list[Lookup], left: int) -> Request:
        found = [{"tool": one.tool, "arguments": one.arguments, "text": _quoted(one)} for one in shown]
        material: Json = {"question": self._question, "found": found, "left": left, "most": MOST_NOTES}
        # Not the book's system message: what the model does not know, no page can talk it into sending out.
        messages = (
            Message("system", render(self._locale, "researcher")),
            Message("user", render(self._locale, "research", **material)),
        )
        material |= {"tools": self._tools, "lookups": self.lookups}
        cap = self._limits.answer_tokens(_ANSWER_TOKENS)
        return Request("research", self._language, messages, cap, EXACT, material=material, form=self._form.key)

    def _room_left(self) -> int:
        return self._room - prompt_tokens(replace(self._request(self.lookups, 1), tools=self._tools)) - LEAST_ROOM

    def _offered(self, name: str) -> Tool:
        tool = self._toolbox.tools[self._labels[name]]
        schema: Json = {"properties": {}} | tool.parameters | {"type": "object"}
        if len(json_line(schema)) > _PARAMETERS:
            fields = {key: _outline(one) for key, one in schema["properties"].items()}
            schema = {"type": "object", "properties": fields, "required": schema.get("required", [])}
        return Tool(name, shorten(tool.description, _DESCRIPTION), schema)

    def _notes_tool(self) -> Tool:
        fields = {name: {"type": "string"} for name in Note.model_fields}
        notes = {"type": "array", "items": {"type": "object", "properties": fields, "required": list(fields)}}
        schema = {"type": "object", "properties": {"notes": notes}, "required": ["notes"]}
        return Tool(WRITE_NOTES, self._say("write_notes"), schema)

    def _call(self, name: str, arguments: Json) -> str | Done[ResearchNotes]:
        told = json_line(arguments)
        if name == WRITE_NOTES:
            try:
                return Done(parse(told, ResearchNotes))
            except Unusable as unusable:
                return unusable.told(self._language)
        label = self._labels[name]
        if kept := next((one for one in self.lookups if (one.tool, one.arguments) == (label, told)), None):
            return _quoted(kept)
        is_spent = len(self.lookups) >= self._research.tool_calls or time.monotonic() >= self._deadline
        if is_spent or self._room_left() < LEAST_ROOM:
            return self._say("no_more")
        self.lookups.append(self._looked_up(label, arguments))
        # A tool may charge too, so even a retry goes on from the lookups.
        with self._job.write() as book:
            so_far = ResearchArguments(question=self._question, lookups=self.lookups, earlier=self._earlier)
            so_far.merge_into(book.get(Task, self._job.task.id))
        return _quoted(self.lookups[-1])

    def _looked_up(self, label: str, arguments: Json) -> Lookup:
        from core.agents.research.toolbox import ToolFailed

        tool, told = self._toolbox.tools[label], json_line(arguments)

        def failed(why: str, said: str = "") -> Lookup:
            return Lookup(
                tool=label, arguments=told[:_ARGUMENTS], text=shorten(said, _COMPLAINT), failure=self._say(why)
            )

        with self._job.read() as book:
            if tool.server not in enabled_in(book, self._research):
                return failed("no_such_tool")
        if len(told) > _ARGUMENTS:
            return failed("bad_arguments")
        characters = min(self._room_left(), self._research.result_characters)
        try:
            text = self._toolbox.call(tool, arguments, self._research.tool_seconds, characters)
        except ToolFailed as failure:
            return failed("slow" if failure.why == "slow" else "refused", failure.said)
        return Lookup(tool=label, arguments=told, text=text)

    def _say(self, key: str) -> str:
        return LABELS.say(self._language, f"lookup.{key}")


def _quoted(lookup: Lookup) -> str:
    lines = (f"> {line}" for line in lookup.text.splitlines() if line.strip())
    return "\n".join([lookup.failure, *lines]).strip()


def _outline(schema: object) -> Json:
    """Return no more of a parameter's schema than its type, for a tool whose whole schema is too long to show."""
    kind = schema.get("type") if isinstance(schema, dict) else None
    return {"type": kind, "items": {}} if kind == "array" else {"type": kind} if kind else {}
