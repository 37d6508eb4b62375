"""The agents for the world and the cast."""

from typing import TypeVar

from pydantic import Field

from core.history.changesets import changing
from core.memory.entities import is_a_name
from core.memory.outline import was_planned
from core.planning.asking import ask_planner, revision_asked
from core.planning.design import Design, Hand, Line, design_of, entries_of, lay_down
from core.planning.documents import as_text
from core.prompts.render import LABELS
from core.shapes import Shape
from core.storage.base import Json
from core.tasks.job import Job
from core.tasks.kinds import SKIPPED, Outcome
from core.workspaces.book import Book

_MOST_LINES = 60


class WorldRule(Shape):
    topic: str = ""
    text: str


class World(Shape):
    rules: list[WorldRule] = Field(min_length=1)

    def design(self, language: str) -> Design:
        lines = []
        for rule in self.rules[:_MOST_LINES]:
            subject, _, topic = rule.topic.rpartition(" · ")
            lines.append(Line(rule.text, topic, subject))
        return Design(lines)


class Relation(Shape):
    other: str
    text: str


class Character(Shape):
    name: str
    aliases: list[str] = []
    identity: str
    want: str = ""
    voice: str = ""
    relations: list[Relation] = []


class Cast(Shape):
    cast: list[Character] = Field(min_length=1)

    def design(self, language: str) -> Design:
        design, relation = Design(), LABELS.say(language, "cast.relation")
        for person in filter(lambda person: is_a_name(person.name), self.cast[:_MOST_LINES]):
            design.people[person.name] = person.aliases[:6]
            design.lines += [
                Line(getattr(person, aspect), LABELS.say(language, f"cast.{aspect}"), person.name)
                for aspect in ("identity", "want", "voice")
            ]
            design.lines += [Line(one.text, relation, person.name, one.other) for one in person.relations[:8]]
        return design


Made = TypeVar("Made", World, Cast)


def world(job: Job) -> Outcome:
    return _design(job, "world", World)


def cast(job: Job) -> Outcome:
    return _design(job, "cast", Cast)


def _design(job: Job, part: str, shape: type[Made]) -> Outcome:
    with job.read() as book:
        if was_planned(book, part) and not revision_asked(job):
            return SKIPPED
        entries = entries_of(book, part) if revision_asked(job) else []
        seen = {entry.id: entry.revision for entry in entries}
        current = as_text(design_of(book, part, entries), part, book.language)
    design = ask_planner(job, part, shape, shown_apart=seen, current=current).design(book.language)

    def effects(book: Book) -> Json:
        with changing(book, job.actor, f"plan_{part}") as changes:
            return lay_down(changes, part, design, Hand.REVISION if entries else Hand.FIRST_DRAFT, seen)

    return Outcome(effects=effects)
