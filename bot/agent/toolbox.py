"""The tools that the agent is offered, and running one for the sender of a message."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.agent import acting_tools, reading_tools
from bot.agent.acting_tools import ToolContext
from bot.agent.references import AuthorsWords
from bot.context import Refusal
from bot.inbound import InboundMessage, Inference
from bot.locales import PHRASES
from core.agents.tool_loop import Done
from core.book.members import role_in
from core.book.tables.audience import Audience
from core.book.tables.workspaces import Chat, Person, Role
from core.db.base import Json
from core.llm.interface import Tool
from core.tasks.step_context import StepContext
from core.text.errors import UserError

_TOOLS: dict[str, tuple[type[BaseModel], Callable[[ToolContext, Any], str | Inference]]] = {
    "read_chapter": (reading_tools.ReadChapter, reading_tools.read_chapter),
    "search": (reading_tools.Search, reading_tools.search),
    "look": (reading_tools.Look, reading_tools.look),
    "edit_passage": (acting_tools.EditPassage, acting_tools.edit_passage),
    "continue_chapter": (acting_tools.ContinueChapter, acting_tools.continue_chapter),
    "brainstorm": (acting_tools.Brainstorm, acting_tools.brainstorm),
    "run": (acting_tools.Run, acting_tools.run),
    "answer": (acting_tools.Answer, acting_tools.answer),
}


@cache
def tools_in(locale: str) -> tuple[Tool, ...]:
    return tuple(
        Tool(name, PHRASES.say(locale, f"talk.tool.{name}"), _plain(schema := arguments.model_json_schema(), schema))
        for name, (arguments, _) in _TOOLS.items()
    )


def _plain(part: Json, whole: Json) -> Json:
    """Return a schema without references, unions and titles, which cost tokens and which some servers refuse."""
    part = whole["$defs"][part["$ref"].rpartition("/")[2]] if "$ref" in part else part.get("anyOf", [part])[0]
    plain = {key: part[key] for key in ("type", "enum", "required") if key in part}
    if "items" in part:
        plain["items"] = _plain(part["items"], whole)
    if "properties" in part:
        plain["properties"] = {name: _plain(one, whole) for name, one in part["properties"].items()}
    return plain


class Toolbox:
    def __init__(self, job: StepContext, incoming: InboundMessage, words: AuthorsWords, audience: Audience) -> None:
        self._job, self._incoming, self._words, self._audience = job, incoming, words, audience
        self._decided = Inference()

    def call(self, name: str, arguments: Json) -> str | Done[Inference]:
        """Run a tool. A refusal goes back to the model, which may mend its call or explain."""
        schema, function = _TOOLS[name]
        with self._context() as ctx:
            try:
                result = function(ctx, schema.model_validate(arguments))
            except ValidationError as error:
                faults = (f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors())
                return ctx.say("talk.refused", why="; ".join(faults))
            except UserError as error:
                return ctx.say("talk.refused", why=ctx.say.problem(error))
            except Refusal as refusal:
                return ctx.say("talk.refused", why=reading_tools.as_text(refusal.card))
        if isinstance(result, str):
            return result
        self._decided = self._decided.followed_by(result)
        return Done(self._decided)

    @contextmanager
    def _context(self) -> Iterator[ToolContext]:
        job = self._job
        with job.whole_book(job.runtime.database.read) as (tx, book):
            chat, person = tx.get_one(Chat, self._incoming.chat_key), tx.get_one(Person, job.task.person_id)
            role = role_in(tx, book.id, person, chat) or Role.READER
            book = book.visible_to(Audience.READER if role == Role.READER else self._audience)
            settings = job.runtime.models.settings
            yield ToolContext(tx, settings, self._incoming, chat, person, book, role, 0, {}, words=self._words)
