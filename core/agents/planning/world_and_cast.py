"""The agents for the world and the cast."""

from typing import TypeVar

from pydantic import Field

from core.agents.planning.design import Design, DesignSource, Line, design_of, entries_of, lay_down
from core.agents.planning.documents import as_text
from core.agents.planning.payloads import PlanChanges
from core.agents.planning.prompt import ask_planner, revision_asked
from core.book.changesets import changing
from core.book.scope import Book
from core.llm.output_schema import OutputSchema
from core.llm.prompts.labels import LABELS
from core.memory.entities import is_a_name
from core.memory.outline import was_planned
from core.memory.sheets.opening import open_sheets
from core.memory.sheets.reports import SheetReport
from core.tasks.kinds import SKIPPED, Outcome
from core.tasks.step_context import StepContext

_MOST_LINES = 60
_ASPECTS = ("identity", "want", "voice")


class WorldRule(OutputSchema):
    topic: str = ""
    text: str


class World(OutputSchema):
    rules: list[WorldRule] = Field(min_length=1)

    def design(self, language: str) -> Design:
        lines = []
        for rule in self.rules[:_MOST_LINES]:
            subject, _, topic = rule.topic.rpartition(" · ")
            lines.append(Line(rule.text, topic, subject))
        return Design(lines)


class Relation(OutputSchema):
    other: str
    text: str


class OpeningState(OutputSchema):
    name: str
    value: str


class Character(OutputSchema):
    name: str
    aliases: list[str] = []
    identity: str
    state: list[OpeningState] = []
    want: str = ""
    voice: str = ""
    relations: list[Relation] = []


class Cast(OutputSchema):
    cast: list[Character] = Field(min_length=1)
    sheets: SheetReport | None = None

    def design(self, language: str) -> Design:
        design, relation = Design(), LABELS.say(language, "cast.relation")
        for person in filter(lambda person: is_a_name(person.name), self.cast[:_MOST_LINES]):
            design.people[person.name] = person.aliases[:6]
            lines = {LABELS.say(language, f"cast.{aspect}"): getattr(person, aspect) for aspect in _ASPECTS}
            for one in person.state[:8]:
                if one.name.lower() == LABELS.say(language, "cast.identity"):  # a standing that will change
                    lines |= {one.name.lower(): one.value, LABELS.say(language, "cast.profile"): person.identity}
                elif not lines.get(one.name):
                    lines[one.name] = one.value
            design.lines += [Line(text, attribute, person.name) for attribute, text in lines.items()]
            design.lines += [Line(one.text, relation, person.name, one.other) for one in person.relations[:8]]
        return design


Made = TypeVar("Made", World, Cast)


def world(job: StepContext) -> Outcome[PlanChanges]:
    return _design(job, "world", World)


def cast(job: StepContext) -> Outcome[PlanChanges]:
    return _design(job, "cast", Cast)


def _design(job: StepContext, part: str, schema: type[Made]) -> Outcome[PlanChanges]:
    with job.read() as book:
        if was_planned(book, part) and not revision_asked(job):
            return SKIPPED
        entries = entries_of(book, part) if revision_asked(job) else []
        seen = {entry.id: entry.revision for entry in entries}
        current = as_text(design_of(book, part, entries), part, book.language)
    made = ask_planner(job, part, schema, shown_apart=seen, current=current)
    design, source = made.design(book.language), DesignSource.REVISION if entries else DesignSource.FIRST_DRAFT

    def effects(book: Book) -> PlanChanges:
        with changing(book, job.actor, f"plan_{part}") as changes:
            done = lay_down(changes, part, design, source, seen)
            if isinstance(made, Cast):
                open_sheets(changes, made.sheets)
            return done

    return Outcome(effects=effects)
