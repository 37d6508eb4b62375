"""Asking for names, ways out, titles, blurbs or ideas. They stay in their task's output, which no draft reads."""

from collections.abc import Callable
from typing import Annotated, ClassVar, Literal

from pydantic import Field
from sqlalchemy import select

from core.agents.brainstorm.counting import count_wished
from core.agents.brainstorm.screening import clash_of, retells
from core.agents.calls import limits_of, request_for
from core.agents.payloads import GeneratedOutput, Instructed
from core.book.chapters import chapter_to_look_from, last_written_number, version_at_hand
from core.book.directory import MAX_TITLE
from core.book.scope import Book
from core.book.tables.entries import Entry, Subkind
from core.book.tables.manuscript import Chapter
from core.context.assemble import Prompt, assemble
from core.context.chapter_prompts import Limits, open_knowledge, secret_lines
from core.context.gather import gather
from core.context.notes import notes_for_planner
from core.llm.output_schema import OutputSchema, lenient
from core.memory.blurb import MAX_BLURB, Blurb, blurb_of
from core.memory.entities import cast_names, is_a_name
from core.memory.ledger import MAX_STATEMENT, numbers_cited
from core.memory.outline import beats_of, part_of_plan
from core.memory.secrets import Censor, secrets_kept
from core.memory.threads import open_threads
from core.tasks import queue
from core.tasks.events import Event
from core.tasks.kinds import Outcome, StepKind, TaskKind
from core.tasks.step_context import StepContext
from core.tasks.tables import QueueName, Task, TaskStatus
from core.text.strings import letters_of, shorten

Subject = Literal["names", "ways", "titles", "blurb", "ideas"]

# How many a card shows, unless the author says. More are asked for, since code drops some.
_SHOWN: dict[Subject, int] = {"names": 6, "ways": 4, "titles": 6, "blurb": 3, "ideas": 5}
_SPARE: dict[Subject, int] = {"names": 4, "titles": 2}
_MOST_SHOWN = 10
_LONGEST: dict[Subject, int] = {"names": 40, "titles": MAX_TITLE, "blurb": MAX_BLURB}
_TEMPERATURE, _ANSWER_TOKENS = 1.0, 3000
_TASKS_SEARCHED, _ROUNDS_RECALLED, _MOST_THREADS, _MOST_CAST = 60, 6, 12, 80
# A blurb is written from memory as this chapter opens, so that it cannot tell what comes later.
_BLURB_FROM = 6


class BrainstormArguments(Instructed):
    subject: Subject = "ideas"
    chat: str = ""
    # The id of the chapter that wants a title.
    chapter: int | None = None
    site: str = ""

    @property
    def count(self) -> int:
        return min(count_wished(self.instruction) or _SHOWN[self.subject], _MOST_SHOWN)


class Choice(OutputSchema):
    text: str = Field(min_length=1)
    note: str = ""
    # A blurb's tags, or the threads that a way out uses.
    tags: Annotated[list[str], lenient([])] = []


class Brainstorm(OutputSchema):
    usable_in_part: ClassVar[str] = "choices"

    choices: list[Choice] = Field(min_length=1)


class Names(Brainstorm):
    # What is being named.
    purpose: str = ""
    kind: Annotated[Literal["person", "place", "thing", "group"], lenient("person")] = "person"


class Offered(GeneratedOutput):
    choices: list[Choice]
    purpose: str
    kind: str
    # The chapter that was next to be written.
    next_chapter: int
    # The dropped names, each with the one that it clashed with, and how many choices gave something away.
    clashes: dict[str, str] = {}
    spoilers: int = 0


def rounds_in(book: Book, chat: str, subject: Subject | None = None) -> list[Task]:
    """Return a chat's latest finished brainstorms, newest first."""
    finished = select(Task).where(Task.kind == BRAINSTORM.name, Task.status == TaskStatus.COMPLETED)
    tasks = book.all(finished.order_by(Task.id.desc()).limit(_TASKS_SEARCHED))
    asked = zip(tasks, map(BrainstormArguments.of, tasks), strict=True)
    return [task for task, own in asked if own.chat == chat and subject in (None, own.subject)][:_ROUNDS_RECALLED]


def brainstorm(job: StepContext) -> Outcome[Offered]:
    asked, limits = BrainstormArguments.of(job.task), limits_of(job)
    with job.read() as book:
        prompt = _prompt(book, asked, limits)
        request = request_for(book, "brainstorm", prompt, limits.answer_tokens(_ANSWER_TOKENS), _TEMPERATURE)
    made = job.ask(request, Names if asked.subject == "names" else Brainstorm)
    with job.read() as book:
        offered = _screened(book, asked, made)
    offered.rehearsal = job.runtime.model.rehearsal
    return Outcome(offered, events=(Event.BRAINSTORMED,))


def _viewpoint(book: Book, asked: BrainstormArguments) -> Chapter:
    if asked.chapter:
        return book.get(Chapter, asked.chapter)
    number = last_written_number(book) + 1
    return chapter_to_look_from(book, min(number, _BLURB_FROM) if asked.subject == "blurb" else number)


def _censor(book: Book, asked: BrainstormArguments) -> Censor | None:
    """Return a censor for what readers will see. Those of a blurb or a book's title have not read a line."""
    if asked.subject not in ("titles", "blurb"):
        return None
    chapter = _viewpoint(book, asked) if asked.chapter else chapter_to_look_from(book, 1)
    return Censor(secrets_kept(book, chapter), chapter)


def _threads(book: Book, asked: BrainstormArguments) -> list[Entry]:
    wanted = asked.subject == "ways"
    return [one.latest for one in open_threads(book, _viewpoint(book, asked), _MOST_THREADS)] if wanted else []


def _earlier(book: Book, asked: BrainstormArguments) -> list[tuple[str, list[str]]]:
    """Return the brief and the choices of each earlier round."""
    return [
        (Instructed.of(task).instruction, [one.text for one in queue.output_of(book, task, OFFER).choices])
        for task in rounds_in(book, asked.chat, asked.subject)
    ]


def _prompt(book: Book, asked: BrainstormArguments, limits: Limits) -> Prompt:
    chapter, censor, earlier = _viewpoint(book, asked), _censor(book, asked), _earlier(book, asked)
    last_brief, last_choices = earlier[0] if earlier else ("", [])
    about, plots = f"{asked.instruction}\n{last_brief}", asked.subject in ("ways", "ideas")
    items = gather(book, chapter, about)
    if censor is None:
        items = open_knowledge(book, chapter, items) + notes_for_planner(book, chapter, about)
    budget = limits.budget(_ANSWER_TOKENS)
    version = version_at_hand(book, chapter) if asked.chapter else None
    beats = beats_of(book, chapter) if plots or asked.chapter else None
    blurb = blurb_of(book) if asked.subject == "blurb" else None
    values = {
        "subject": asked.subject,
        "count": asked.count + _SPARE.get(asked.subject, 0),
        "number": chapter.number or 0,
        "for_chapter": bool(asked.chapter),
        "site": asked.site,
        "instruction": asked.instruction,
        "text": version.text[: budget // 2] if version else "",
        "beats": beats.text if beats and not version else "",
        "blurb": blurb.text if blurb else "",
        "cast": cast_names(book)[:_MOST_CAST] if censor is None else [],
        "threads": [f"- [{one.label}] {one.attribute} {one.text}" for one in _threads(book, asked)],
        "secrets": secret_lines(book, chapter) if plots else [],
        "last_brief": last_brief,
        "last_choices": [f"{place}. {text}" for place, text in enumerate(last_choices, 1)],
        "older_choices": [f"- {shorten(text, 40)}" for _, texts in earlier[1:] for text in texts],
    }
    return assemble(book, "brainstorm", items, budget, censor, **values)


def _spoiler_check(book: Book, asked: BrainstormArguments) -> Callable[[str], bool]:
    censor, ending = _censor(book, asked), None if asked.chapter else part_of_plan(book, Subkind.ENDING)
    premise = "\n".join(one.text for part in (Subkind.IDEA, Subkind.BRIEF) if (one := part_of_plan(book, part)))
    return lambda text: bool(
        censor and (censor.leak_in(text) or (ending and retells(text, ending.text, premise, book.language)))
    )


def _screened(book: Book, asked: BrainstormArguments, made: Brainstorm) -> Offered:
    purpose, kind = (made.purpose, made.kind) if isinstance(made, Names) else ("", "")
    subject, purpose = asked.subject, shorten(purpose or asked.instruction, 200)
    offered = Offered(choices=[], purpose=purpose, kind=kind, next_chapter=last_written_number(book) + 1)
    seen = {letters_of(text) for _, texts in _earlier(book, asked) for text in texts} | {""}
    cast, threads, spoils = cast_names(book), _threads(book, asked), _spoiler_check(book, asked)
    for choice in made.choices:
        text = " ".join(choice.text.split()).strip('《》“”"') if subject in ("names", "titles") else choice.text
        if letters_of(text) in seen or len(text) > _LONGEST.get(subject, MAX_STATEMENT):
            continue
        seen.add(letters_of(text))
        tags = list(Blurb.of(text, choice.tags).tags) if subject == "blurb" else _threads_named(threads, choice.tags)
        if subject == "names" and (clash := clash_of(book, text, asked.instruction, cast)):
            offered.clashes = offered.clashes | {text: clash}
        elif spoils("\n".join([text, *tags])):
            offered.spoilers += 1
        elif subject != "names" or is_a_name(text):
            offered.choices.append(Choice(text=text, note=shorten(choice.note, 300), tags=tags))
    offered.choices = offered.choices[: asked.count]
    return offered


def _threads_named(threads: list[Entry], cited: list[str]) -> list[str]:
    """Return the names of the open threads that were cited by id or by name. Any other is the model's invention."""
    numbers, names = numbers_cited(" ".join(cited).upper()), set(map(letters_of, cited)) - {""}
    used = [one for one in threads if one.number in numbers or letters_of(one.attribute) in names]
    return [one.attribute or shorten(one.text, 30) for one in used]


OFFER = StepKind("brainstorm", brainstorm, Offered)
BRAINSTORM = TaskKind("brainstorm", QueueName.SHORT, BrainstormArguments, steps=(OFFER,), shows_progress=False)
