"""How a reference work is made: structure, pace, hooks and technique, and the lessons of it without its facts."""

import statistics
from collections.abc import Sequence
from typing import TypeVar

from pydantic import Field
from sqlalchemy import ColumnElement, select

from core.agents.calls import limits_of, plain_request
from core.book.chapters import written
from core.book.scope import Book
from core.book.tables.entries import Entry, Kind, Status, Subkind
from core.book.tables.manuscript import Chapter, Version
from core.db.base import Json
from core.llm.output_schema import OutputSchema
from core.llm.prompts.labels import LABELS
from core.memory.entities import Names
from core.memory.recall import Labels
from core.tasks.kinds import Outcome
from core.tasks.payloads import Output
from core.tasks.step_context import StepContext
from core.text.lint.style import style_lines, traits_of
from core.text.strings import estimate_tokens, fold, shorten

T = TypeVar("T")

_ANSWER_TOKENS = 2500
_SAMPLED_CHAPTERS = 8
_EDGE_CHARACTERS = {"zh": 160, "en": 500}


class Analysis(OutputSchema):
    structure: str = Field(min_length=1)
    pace: str = ""
    hooks: str = ""
    technique: str = ""
    lessons: list[str] = []


class Analysed(Analysis, Output):
    figures: list[str]
    rehearsal: bool


def spread(items: Sequence[T], most: int) -> list[T]:
    """Pick at most `most` evenly spaced items, including the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(at * (len(items) - 1) / max(most - 1, 1))] for at in range(most)]


def analyse(job: StepContext) -> Outcome[Analysed]:
    limits = limits_of(job)
    with job.read() as book:
        material = _material(book, limits.budget(_ANSWER_TOKENS))
        request = plain_request(book, limits, "analyse", _ANSWER_TOKENS, **material)
    made = job.ask(request, Analysis)
    with job.read() as book:
        names, title = Names(book, "\n".join(made.lessons)), fold(book.workspace.title)
        # A lesson that names a person, place or thing of this book would carry it into another.
        lessons = [
            shorten(one, 300) for one in made.lessons[:15] if not (names.in_text(one) or (title and title in fold(one)))
        ]
    made.lessons = lessons
    return Outcome(Analysed(**made.model_dump(), figures=material["figures"], rehearsal=job.runtime.model.rehearsal))


def _material(book: Book, budget: int) -> Json:
    locale, edge = book.locale, _EDGE_CHARACTERS[book.language]
    numbered = written().where(Chapter.number.is_not(None)).join(Version, Version.id == Chapter.current_version_id)
    rows = book.execute(
        numbered.with_only_columns(Chapter.number, Version.id, Version.length).order_by(Chapter.position)
    ).all()
    sampled = {
        row.number: book.get(Version, row.id).text for row in [*rows[:2], *spread(rows[2:], _SAMPLED_CHAPTERS - 2)]
    }
    lengths = [row.length for row in rows]
    size = LABELS.say(
        locale,
        "analysis.size",
        count=len(rows),
        median=round(statistics.median(lengths)),
        least=min(lengths),
        most=max(lengths),
    )

    def lines(share: float, *conditions: ColumnElement[bool]) -> list[str]:
        entries = spread(
            book.all(select(Entry).where(Entry.status == Status.ACTIVE, *conditions).order_by(Entry.starts, Entry.id)),
            200,
        )
        labels = Labels(book, entries)
        told = [LABELS.say(locale, "passage", chapter=labels.chapter(one), text=one.text) for one in entries]
        return spread(told, int(len(told) * budget * share / max(estimate_tokens("".join(told)), 1)))

    edges = [
        LABELS.say(
            locale,
            "analysis.edges",
            chapter=number,
            opening=" ".join(text[:edge].split()),
            ending=" ".join(text[-edge:].split()),
        )
        for number, text in sampled.items()
    ]
    return {
        "figures": [size, *style_lines(traits_of(list(sampled.values()), locale))],
        "summaries": lines(0.35, Entry.kind == Kind.SUMMARY, Entry.subkind == Subkind.CHAPTER),
        "turns": lines(0.1, Entry.kind == Kind.PLOT, Entry.weight == 3),
        "planted": lines(0.05, Entry.subkind == Subkind.OPEN, ~Entry.succeeds),
        "paid": lines(0.05, Entry.subkind == Subkind.PAID),
        "edges": spread(edges, int(len(edges) * budget * 0.25 / estimate_tokens("".join(edges)))),
    }
