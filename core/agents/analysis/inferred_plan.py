"""The brief, world and cast of a book that was not planned here, inferred so that writing can carry on."""

from pydantic import Field
from sqlalchemy import func, select

from core.agents.planning.brief import Brief, lay_down_brief
from core.agents.planning.design import DesignSource, lay_down
from core.agents.planning.prompt import ask_planner
from core.agents.planning.world_and_cast import Cast, Character, World, WorldRule
from core.book.changesets import changing
from core.book.chapters import current_version, written
from core.book.scope import Book
from core.book.tables.entries import Entity, Entry, Status, Subkind
from core.book.tables.manuscript import Chapter
from core.llm.output_schema import OutputSchema
from core.memory.entities import find_entity
from core.memory.outline import part_of_plan, was_planned
from core.tasks.kinds import SKIPPED, Outcome
from core.tasks.payloads import NoOutput
from core.tasks.step_context import StepContext

_MOST_CAST = 8
_OPENING_CHARACTERS = {"zh": 1500, "en": 5000}


class Portrait(OutputSchema):
    premise: str = Field(min_length=1)
    genre: str = ""
    theme: str = ""
    style: str = ""
    rules: list[WorldRule] = []
    cast: list[Character] = []


def main_cast(book: Book) -> list[str]:
    """Return the names of the characters with the most entries. One known only from a debt may be anybody."""
    query = select(Entity.name).join(Entry, Entry.entity_id == Entity.id)
    query = query.where(Entity.kind == "person", Entry.status == Status.ACTIVE).group_by(Entity.id, Entity.name)
    query = query.having(func.count(Entry.id).filter(Entry.subkind != Subkind.DEBT) > 0)
    return book.all(query.order_by(func.count(Entry.id).desc(), Entity.id).limit(_MOST_CAST))


def portray(job: StepContext) -> Outcome[NoOutput]:
    """Infer the missing parts of the plan. Whatever people have written stays."""
    with job.read() as book:
        if part_of_plan(book, Subkind.BRIEF) and was_planned(book, "world") and was_planned(book, "cast"):
            return SKIPPED
        first = book.first(written().where(Chapter.number.is_not(None)).order_by(Chapter.position))
        if first is None:  # only notes were read
            return SKIPPED
        version = current_version(book, first)
        opening, cast = version.text[: _OPENING_CHARACTERS[book.language]] if version else "", main_cast(book)
    # What it infers goes into every draft, so it must not know what the author plans.
    made = ask_planner(job, "portrait", Portrait, featuring=cast, reads_planned_notes=False, opening=opening)

    def effects(book: Book) -> None:
        # Somebody whom the reading never met is the model's invention.
        known = [one.model_copy(update={"aliases": []}) for one in made.cast if find_entity(book, one.name)]
        if part_of_plan(book, Subkind.BRIEF) is None:
            with changing(book, job.actor, "plan_brief") as changes:
                lay_down_brief(changes, Brief(**made.model_dump(exclude={"rules", "cast"})))
        parts = {"world": World(rules=made.rules) if made.rules else None, "cast": Cast(cast=known) if known else None}
        for part, design in parts.items():
            if design and not was_planned(book, part):
                with changing(book, job.actor, f"plan_{part}") as changes:
                    lay_down(changes, part, design.design(book.language), DesignSource.FIRST_DRAFT)

    return Outcome(effects=effects)
