"""The prompt that all planning calls share, which includes what earlier calls made."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel
from sqlalchemy import select

from core.agents.calls import INVENTIVE, limits_of, request_for
from core.agents.payloads import Instructed
from core.agents.planning.payloads import PlannerArguments
from core.book.chapters import chapter_to_look_from, last_written_number
from core.book.scope import Book
from core.book.tables.entries import Entity, Entry, Kind, Status, Subkind
from core.context.assemble import assemble
from core.context.chapter_prompts import open_knowledge, secret_lines
from core.context.gather import gather
from core.context.items import ContextItem
from core.context.notes import notes_about, notes_for_planner
from core.context.source_texts import source_texts
from core.memory.outline import part_of_plan, parts_of_plan
from core.memory.paywalls import paywalls_of
from core.tasks.step_context import StepContext

S = TypeVar("S", bound=BaseModel)

_ANSWER_TOKENS = 3000
_MOST_CAST = 12
# In an adaptation, the units whose source is seen by a call that plans no units.
_SOURCES_SEEN = 4


def revision_asked(job: StepContext) -> str:
    """What a person wants changed in what this step made before; empty when it is being made."""
    return PlannerArguments.of(job.task).revise


def ask_planner(
    job: StepContext,
    template: str,
    schema: type[S],
    *,
    at: int = 0,
    shown_apart: Collection[int] = (),
    answer_tokens: int = _ANSWER_TOKENS,
    featuring: Sequence[str] = (),
    reads_planned_notes: bool = True,
    added: Sequence[ContextItem] = (),
    check: Callable[[S], bool] | None = None,
    **values: Any,
) -> S:
    """Ask the planner, with memory as chapter `at` opens, less `shown_apart`, which the template shows itself."""
    limits = limits_of(job)
    with job.read() as book:
        idea, ending = part_of_plan(book, Subkind.IDEA), part_of_plan(book, Subkind.ENDING)
        chapter = chapter_to_look_from(book, at or last_written_number(book) + 1)
        instruction, cast = Instructed.of(job.task).instruction, list(featuring) or _designed_cast(book)
        # A planner needs the whole cast, not only those whom the last chapter left on stage.
        about = "\n".join([instruction, revision_asked(job), *cast, idea.text if idea else ""])
        items = [
            item
            for item in open_knowledge(book, chapter, gather(book, chapter, about))
            if not (item.entry and (item.entry.id in shown_apart or (idea and item.entry.id == idea.id)))
        ]
        items += notes_for_planner(book, chapter, about) if reads_planned_notes else notes_about(book, about)
        source, source_tokens = source_texts(book, chapter.number or 1, values.get("count", _SOURCES_SEEN))
        told = {
            "paywalls": paywalls_of(book),
            "idea": idea.text if idea else "",
            "answers": [entry.text for entry in parts_of_plan(book, Subkind.ANSWER)],
            "ending": ending.text if ending else "",
            "cast": cast,
            "secrets": secret_lines(book, chapter),
            "instruction": instruction,
            "revise": revision_asked(job),
        }
        budget = limits.budget(answer_tokens, besides=source_tokens)
        prompt = assemble(book, template, [*items, *added, *source], budget, **told | values)
        request = request_for(book, template, prompt, limits.answer_tokens(answer_tokens), INVENTIVE)
    return job.ask(request, schema, check)


def _designed_cast(book: Book) -> list[str]:
    designed = select(Entry.entity_id).where(Entry.kind == Kind.CHARACTER, Entry.subkind == "", Entry.starts == 0)
    query = select(Entity.name).where(Entity.id.in_(designed.where(Entry.status == Status.ACTIVE)))
    return book.all(query.order_by(Entity.id).limit(_MOST_CAST))
