"""From an idea to a brief, a world, a cast and an outline. Each reads what those before it made."""

from typing import Any, TypeVar

from pydantic import BaseModel, Field
from sqlalchemy import select

from core.context.assemble import assemble
from core.context.chapter_prompts import open_knowledge, secret_lines
from core.context.gather import gather
from core.history.changesets import Changes, changing
from core.manuscript.chapters import MAX_CHAPTERS, chapter_numbered, chapter_to_look_from, number_of
from core.memory import entities
from core.memory.ledger import MAX_STATEMENT, add_entry
from core.memory.outline import beats_from, beats_of, part_of_plan
from core.memory.preferences import target_length
from core.memory.tables import LATEST, Entity, Entry, Kind, Origin, Subkind
from core.memory.timeline import slot_of, value_at
from core.prompts.render import LABELS
from core.shapes import Shape
from core.tasks.job import Job
from core.tasks.kinds import Outcome
from core.text import shorten
from core.workspaces.book import Book
from core.writing.asking import INVENTIVE, chapter_of, limits_of, request_for
from core.writing.prose import bare_title

S = TypeVar("S", bound=BaseModel)

# Few enough that the plan can follow where the story really goes.
CHAPTERS_PER_BATCH = 5
_ANSWER_TOKENS = 2500


class Brief(Shape):
    premise: str = Field(min_length=1)
    genre: str = ""
    style: str = ""


class WorldRule(Shape):
    topic: str = ""
    text: str


class World(Shape):
    rules: list[WorldRule] = Field(min_length=1)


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


class PlannedChapter(Shape):
    title: str = ""
    beats: str = Field(min_length=1)
    hook: str = ""


class Outline(Shape):
    ending: str = ""
    chapters: list[PlannedChapter] = Field(min_length=1)


def _ask(job: Job, name: str, shape: type[S], **values: Any) -> S:
    limits = limits_of(job)
    with job.read() as book:
        idea, ending = part_of_plan(book, Subkind.IDEA), part_of_plan(book, Subkind.ENDING)
        # A planner needs the whole cast, not only those whom the last chapter left on stage.
        designed = select(Entry.entity_id).where(Entry.kind == Kind.CHARACTER, Entry.starts == 0)
        cast = book.all(select(Entity.name).where(Entity.id.in_(designed)).order_by(Entity.id).limit(12))
        about = "\n".join([job.task.arguments["instruction"], *cast, idea.text if idea else ""])
        chapter = chapter_of(book, job.task)
        prompt = assemble(
            book,
            name,
            open_knowledge(book, chapter, gather(book, chapter, about)),
            limits.budget(_ANSWER_TOKENS),
            idea=idea.text if idea else "",
            ending=ending.text if ending else "",
            cast=cast,
            **values,
        )
        request = request_for(book, name, prompt, limits.answer_tokens(_ANSWER_TOKENS), INVENTIVE)
    return job.ask(request, shape)


def _lay_down(changes: Changes, kind: Kind, text: str, **fields: Any) -> None:
    """Never over what a person, or an earlier plan, has already said."""
    taken = value_at(changes.book, slot_of(Entry(kind=kind, **fields)), LATEST)
    if text and not taken:
        add_entry(changes, kind, text[:MAX_STATEMENT], Origin.PLAN, **fields)


def brief(job: Job) -> Outcome:
    made = _ask(job, "brief", Brief)

    def effects(book: Book) -> None:
        with changing(book, job.actor, "plan_brief") as changes:
            text = (
                LABELS.say(book.language, "brief", **made.model_dump()) if made.genre and made.style else made.premise
            )
            _lay_down(changes, Kind.OUTLINE, text, subkind=Subkind.BRIEF)

    return Outcome(effects=effects)


def world(job: Job) -> Outcome:
    made = _ask(job, "world", World)

    def effects(book: Book) -> None:
        topics = [rule.topic for rule in made.rules]
        with changing(book, job.actor, "plan_world") as changes:
            for rule in made.rules[:12]:
                # Two rules under one topic would succeed each other.
                attribute = shorten(rule.topic, 40) if topics.count(rule.topic) == 1 else ""
                _lay_down(changes, Kind.WORLD, rule.text, attribute=attribute)

    return Outcome(effects=effects)


def cast(job: Job) -> Outcome:
    people = [person for person in _ask(job, "cast", Cast).cast[:10] if entities.is_a_name(person.name)]

    def effects(book: Book) -> None:
        made = {entities.ensure_entity(book, person.name, "person"): person for person in people}
        with changing(book, job.actor, "plan_cast") as changes:
            for entity, person in made.items():
                for name in person.aliases[:6]:
                    if len(name) > 1 and entities.is_a_name(name) and not entities.find_alias(book, name):
                        entities.add_alias(changes, entity, name, None)
                for aspect in ("identity", "want", "voice"):
                    attribute = LABELS.say(book.language, f"cast.{aspect}")
                    _lay_down(
                        changes, Kind.CHARACTER, getattr(person, aspect), entity_id=entity.id, attribute=attribute
                    )
                for relation in person.relations[:6]:
                    if (other := entities.find_entity(book, relation.other)) and other is not entity:
                        sides = {"entity_id": entity.id, "other_entity_id": other.id}
                        attribute = LABELS.say(book.language, "cast.relation")
                        _lay_down(changes, Kind.CHARACTER, relation.text, attribute=attribute, **sides)

    return Outcome(effects=effects)


def outline(job: Job) -> Outcome:
    """Beats for this chapter and the next few that have none. The first time, also an ending."""
    with job.read() as book:
        chapter = chapter_of(book, job.task)
        first = chapter.number or 1
        count = _unplanned_from(book, first)
        later = beats_from(book, chapter.closes, 2)
        values = {
            "number": first,
            "count": count,
            "length": target_length(book, chapter.opens, ""),
            "instruction": job.task.arguments["instruction"],
            "secrets": secret_lines(book, chapter),
            "planned": [
                LABELS.say(book.language, "passage", chapter=number_of(book, entry.chapter_id), text=entry.text)
                for entry in later
            ],
        }
    made = _ask(job, "outline", Outline, **values)

    def effects(book: Book) -> None:
        planned = made.chapters[:count]
        with changing(book, job.actor, "plan_chapters", first=first, last=first + len(planned) - 1) as changes:
            _lay_down(changes, Kind.OUTLINE, made.ending, subkind=Subkind.ENDING)
            for number, plan in enumerate(planned, first):
                text = LABELS.say(book.language, "beats", beats=plan.beats, hook=plan.hook) if plan.hook else plan.beats
                place = {"chapter_id": chapter_numbered(book, number).id, "from_opening": True}
                details = {"title": bare_title(plan.title)}
                _lay_down(changes, Kind.OUTLINE, text, subkind=Subkind.BEATS, details=details, **place)

    return Outcome(effects=effects)


def _unplanned_from(book: Book, first: int) -> int:
    for number in range(first + 1, first + CHAPTERS_PER_BATCH):
        chapter = chapter_to_look_from(book, number)
        if number > MAX_CHAPTERS or chapter.current_version_id or beats_of(book, chapter):
            return number - first
    return CHAPTERS_PER_BATCH
