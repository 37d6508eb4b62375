"""The brief: what every chapter is written from."""

import re
from typing import Annotated

from pydantic import Field
from sqlalchemy import select

from core.agents.planning.chapter_plan import Prose
from core.agents.planning.payloads import Asked, PlanChanges
from core.agents.planning.prompt import ask_planner, revision_asked
from core.book.changesets import Changes, changing
from core.book.scope import Book
from core.book.tables.entries import LATEST, Entry, Kind, Origin, Subkind
from core.context.own_outline import own_outline
from core.llm.output_schema import OutputSchema, lenient
from core.llm.prompts.labels import LABELS
from core.memory.guidance.genres import choose_template
from core.memory.ledger import add_entry
from core.memory.outline import add_stretch, part_of_plan, parts_of_plan, planned_end
from core.memory.preferences import length_asked, prefer, target_length
from core.memory.spoilers import record_twists
from core.tasks.kinds import SKIPPED, Outcome
from core.tasks.step_context import StepContext
from core.tasks.tables import Step
from core.text.errors import UserError
from core.text.numbers import NUMBER, read_number
from core.text.strings import fold
from core.text.units import as_chapters

MAX_BRIEF = 3000
_CHAPTER_COUNT = re.compile(
    rf"(?<![第每前\d零一二两三四五六七八九十百千])(?<!\d,)(?:({NUMBER})\s*(?:[多余来]?章|chapters\b))"
)
_OF_THE_WHOLE = re.compile(r"(?:篇幅|全书|一共|总共|length|in all)[^。;\n]*")
# Anywhere else, a smaller number is about something like "the first three chapters".
_LEAST_UNLABELLED = 10


class Brief(OutputSchema):
    premise: str = Field(min_length=1)
    # What a reader comes back for.
    promise: Prose = ""
    genre: str = ""
    theme: str = ""
    style: str = ""
    chapters: Annotated[int, lenient(0)] = 0
    # The author's own outline goes to the end of the story.
    outline_ends: Annotated[bool, lenient(False)] = False
    # Only when the author has named one.
    chapter_length: Annotated[int, lenient(0)] = 0
    # What the author's idea and answers tell of later events, which drafts must not see.
    spoilers: list[str] = []


def chapters_named_in(text: str) -> int:
    """Return the book's length in chapters, such as the 300 in "篇幅：约300章". People may reword that line."""
    folded = as_chapters(fold(text))
    labelled = [found for line in _OF_THE_WHOLE.findall(folded) for found in _CHAPTER_COUNT.findall(line)[:1]]
    largest = max((read_number(found) or 0 for found in _CHAPTER_COUNT.findall(folded)), default=0)
    return (read_number(labelled[-1]) or 0) if labelled else largest if largest >= _LEAST_UNLABELLED else 0


def set_part(changes: Changes, subkind: Subkind, text: str, origin: Origin) -> Entry:
    """Set the brief or the ending. The earlier one stays in its history."""
    standing = part_of_plan(changes.book, subkind)
    if standing and standing.text == text:
        return standing
    if standing and standing.pinned:
        raise UserError("plan_pinned", entry=standing.label)
    if len(text) > MAX_BRIEF:
        raise UserError("statement_too_long", length=len(text), limit=MAX_BRIEF)
    return add_entry(changes, Kind.OUTLINE, text, origin, subkind=subkind)


def lay_down_brief(changes: Changes, made: Brief) -> None:
    book = changes.book
    aspects = made.model_dump(include={"promise", "genre", "theme", "style", "chapters"})
    lines = [LABELS.say(book.locale, f"brief.{name}", text=value) for name, value in aspects.items() if value]
    set_part(changes, Subkind.BRIEF, "\n".join([made.premise, *lines])[:MAX_BRIEF], Origin.PLAN)
    rule = LABELS.say(book.locale, "brief.chapter_length", text=made.chapter_length)
    if length_asked(rule) not in (None, target_length(book, LATEST, "")):
        prefer(changes, rule, None, Origin.PLAN)


def _lay_down(changes: Changes, made: Brief, outlined: int) -> None:
    """An outline of so many chapters gives the book's length if it ends the story, and else rules out a shorter one."""
    book, is_whole = changes.book, bool(outlined and made.outline_ends)
    chapters = outlined if is_whole else made.chapters if made.chapters >= outlined else 0
    lay_down_brief(changes, made.model_copy(update={"chapters": chapters}))
    if is_whole and planned_end(book) is None:  # so that no other ending is invented, and writing stops to ask
        text = LABELS.say(book.locale, "outlined")
        add_stretch(changes, Subkind.VOLUME, book.workspace.title, text, range(1, outlined + 1), Origin.PLAN)


def brief(job: StepContext) -> Outcome[PlanChanges]:
    with job.read() as book:
        before = part_of_plan(book, Subkind.BRIEF)
        rounds = book.all(select(Step).where(Step.name == "interview").order_by(Step.id.desc()).limit(4))
        alike = (asked for asked in map(Asked.of, rounds) if asked.rehearsal == job.actor.rehearsal)
        shown = next((asked for asked in alike if asked.genre), Asked())
        guess = [one for one in (shown.genre, shown.theme, shown.style, shown.length) if one and not before]
        said = [*parts_of_plan(book, Subkind.IDEA), *parts_of_plan(book, Subkind.ANSWER)]
        own = own_outline(book)
    if before and not revision_asked(job):
        return SKIPPED
    made = ask_planner(
        job,
        "brief",
        Brief,
        shown_apart=[before.id] if before else (),
        current=before and before.text,
        guess=guess,
        added=[] if before else own.items,
        outlined=0 if before else own.last,
    )

    def effects(book: Book) -> None:
        now = part_of_plan(book, Subkind.BRIEF)
        if now and before and (now.id, now.text) != (before.id, before.text):
            raise UserError("plan_changed", entry=now.label)
        if before or not now:
            with changing(book, job.actor, "plan_brief") as changes:
                _lay_down(changes, made, 0 if before else own.last)
        if not job.runtime.model.rehearsal:
            record_twists(book, said, made.spoilers)
        if not (before or now or job.runtime.model.rehearsal):
            choose_template(book, job.actor, made.genre)

    return Outcome(effects=effects)
