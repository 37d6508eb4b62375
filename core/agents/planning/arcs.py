"""The next chapters in detail, a few at a time. Extending the plan never changes what it already holds.

The planner is told to vary its hooks, and to pay off after chapters that only build. Code does not check that it obeys.
"""

from typing import ClassVar

from pydantic import Field

from core.agents.planning.chapter_plan import PlannedChapter, most_scenes
from core.agents.planning.payloads import PlanArguments, PlanChanges
from core.agents.planning.prompt import ask_planner
from core.agents.planning.volumes import volume_lines
from core.book.changesets import Changes, changing
from core.book.chapters import (
    MAX_CHAPTERS,
    chapter_numbered,
    current_version,
    first_half_written,
    is_written,
    last_written_number,
    number_of,
)
from core.book.details import Details, title_of
from core.book.history import changeset_of_task
from core.book.scope import Book
from core.book.tables.entries import LATEST, Entry, Kind, Origin, Subkind
from core.db.base import Json
from core.llm.interface import ModelError
from core.llm.output_schema import OutputSchema
from core.llm.prompts.labels import LABELS
from core.memory.ledger import MAX_STATEMENT, add_entry
from core.memory.outline import beats_of, is_past_the_end, planned_between, stretches_of
from core.memory.paywalls import with_paywall
from core.memory.plan_lines import MAX_PLAN, lines_of, without_lines
from core.memory.preferences import target_length
from core.tasks.kinds import Outcome
from core.tasks.step_context import StepContext
from core.text.cleanup import bare_title
from core.text.errors import UserError
from core.text.strings import shorten

# Few enough that the plan can follow where the story really goes.
CHAPTERS_PER_BATCH = 5
MOST_REVISED = 10
_TOKENS_A_CHAPTER = 900
# Planned chapters before a batch that the planner sees in full, and in a line each.
_SEEN_IN_FULL, _SEEN_IN_BRIEF = 2, 20
# Chapters before a batch whose build-ups, payoffs and hooks it sees, written or not.
_RHYTHM = 8
# In characters, from the end of a half-written chapter.
_SEEN_OF_BEGUN = {"zh": 2500, "en": 7500}


class Outline(OutputSchema):
    usable_in_part: ClassVar[str] = "chapters"

    chapters: list[PlannedChapter] = Field(min_length=1)

    def placed(self, span: range) -> dict[int, PlannedChapter]:
        """Map the plans to chapters by their own numbers, so that a repeated or skipped one shifts nothing."""
        numbers = [plan.number for plan in self.chapters]
        counted_from_one = numbers == list(range(1, len(numbers) + 1)) and len(numbers) <= len(span)
        if counted_from_one or not any(numbers):
            return dict(zip(span, self.chapters, strict=False))
        return {plan.number: plan for plan in reversed(self.chapters) if plan.number in span}


def set_beats(changes: Changes, number: int, title: str, text: str, origin: Origin) -> Entry:
    """Set a chapter's beats. Any that it had stay in their history."""
    place = {"chapter_id": chapter_numbered(changes.book, number).id, "from_opening": True}
    return add_entry(
        changes, Kind.OUTLINE, text, origin, subkind=Subkind.BEATS, details=Details(title=title).stored(), **place
    )


def lay_down_arc(changes: Changes, plans: dict[int, PlannedChapter]) -> None:
    book = changes.book
    for number, plan in sorted(plans.items()):
        if beats_of(book, chapter := chapter_numbered(book, number)) is None:
            begun = current_version(book, chapter)
            title = (begun and begun.title) or bare_title(plan.title)
            set_beats(changes, number, title, with_paywall(book, number, plan.told(book.locale)), Origin.PLAN)


def first_unplanned(book: Book, first: int = 0) -> int:
    first = first or last_written_number(book) + 1
    while len(planned := planned_between(book, first, first + 49)) == 50:
        first += 50
    return next(number for number in range(first, first + 50) if number not in planned)


def outline(job: StepContext) -> Outcome[PlanChanges]:
    """Plan the batch that holds a chapter task's chapter, or a planning task's batches up to `through`."""
    arguments = PlanArguments.of(job.task)
    if arguments.revise:
        return _revise(job, arguments)
    with job.read() as book:
        own = number_of(book, job.task.chapter_id)
        first = first_unplanned(book, own or arguments.first)
    through = own or arguments.through
    for _ in range(through - first + 1):  # each round plans a chapter at least
        with job.read() as book:
            start = first_unplanned(book, first)
            if start > through or (start > first and is_past_the_end(book, start)):
                break
            span = _batch_from(book, start)
        plans = _ask(job, span)
        with (
            job.write() as book,
            changing(book, job.actor, "plan_chapters", first=min(plans), last=max(plans)) as changes,
        ):
            lay_down_arc(changes, plans)
    return Outcome()


def _batch_from(book: Book, first: int) -> range:
    """Return the next batch of chapters, which ends with its volume or before a planned or written chapter."""
    if is_past_the_end(book, first):
        raise UserError("plan_ended", chapter=first)
    ends = [volume.last for volume in stretches_of(book, Subkind.VOLUME) if volume.last >= first]
    last = min(first + CHAPTERS_PER_BATCH - 1, MAX_CHAPTERS, *ends)
    planned = planned_between(book, first, last)
    taken = (number for number in range(first + 1, last + 1) if number in planned or is_written(book, number))
    return range(first, next(taken, last + 1))


def _ask(job: StepContext, span: range, *, revising: bool = False) -> dict[int, PlannedChapter]:
    """Ask for the span's plans. A cut-off answer gives those it finished; if none, one chapter is asked for."""

    def ask_for(span: range) -> dict[int, PlannedChapter]:
        def is_usable(made: Outline) -> bool:
            return bool(made.placed(span)) if revising else span[0] in made.placed(span)

        with job.read() as book:
            values = _surroundings(book, span)
        tokens = _TOKENS_A_CHAPTER * (len(span) + 1)
        made = ask_planner(job, "outline", Outline, at=span[0], answer_tokens=tokens, check=is_usable, **values)
        return made.placed(span)

    try:
        return ask_for(span)
    except ModelError as error:
        if revising or error.code not in ("model_cut_off", "model_malformed"):
            raise
    return ask_for(span[:1])


def _surroundings(book: Book, span: range) -> Json:
    language, first, last = book.language, span[0], span[-1]

    def lines(start: int, end: int) -> list[str]:
        return [
            LABELS.say(book.locale, "planned", chapter=number, title=title_of(entry), text=text)
            for number, entry in planned_between(book, start, end).items()
            for text in [seen(number, entry.text)]
        ]

    def seen(number: int, plan: str) -> str:
        if number >= first - _SEEN_IN_FULL:
            return shorten(plan, MAX_PLAN if number in span else MAX_STATEMENT)
        gist = without_lines(language, plan, "scene", "pays", "builds", "hook", "leave_ready")
        return shorten(gist, MAX_STATEMENT if number >= first - CHAPTERS_PER_BATCH else 50)

    volumes = stretches_of(book, Subkind.VOLUME)
    index = next((index for index, volume in enumerate(volumes) if volume.last >= first), len(volumes))
    length = target_length(book, LATEST, "")
    return _rhythm(book, first) | {
        "number": first,
        "count": len(span),
        "length": length,
        "most_scenes": most_scenes(length, language),
        "into_volume": first - volumes[index].first if volumes[index:] else None,
        "volumes": volume_lines(book.locale, volumes)[index : index + 2],
        "left_in_volume": volumes[index].last - last if volumes[index:] else None,
        "last_volume": index == len(volumes) - 1,
        "directions": [
            LABELS.say(book.locale, "direction", first=one.first, last=one.last, text=one.entry.text)
            for one in stretches_of(book, Subkind.DIRECTION)
            if one.first <= last and one.last >= first
        ],
        "earlier": lines(max(last_written_number(book) + 1, first - _SEEN_IN_BRIEF), first - 1),
        "current": lines(first, last),
        "later": lines(last + 1, last + 2),
        "begun": _begun(book, last),
    }


def _begun(book: Book, last: int) -> Json | None:
    """Return a half-written chapter up to `last`, of which memory holds nothing yet."""
    half = first_half_written(book)
    version = current_version(book, half) if half and (half.number or 0) <= last else None
    if not (half and version):
        return None
    return {"number": half.number, "title": version.title, "text": version.text[-_SEEN_OF_BEGUN[book.language] :]}


def _rhythm(book: Book, first: int) -> Json:
    """Return what the last chapters built, paid and ended on, and how many in a row have built and paid nothing."""
    language, rhythm, unpaid = book.language, [], 0
    for number, entry in planned_between(book, max(1, first - _RHYTHM), first - 1).items():
        if lines := lines_of(language, entry.text, "pays", "builds", "hook"):
            told = " | ".join(shorten(line, 300) for line in lines)
            rhythm.append(LABELS.say(book.locale, "passage", chapter=number, text=told))
        only_builds = lines_of(language, entry.text, "builds") and not lines_of(language, entry.text, "pays")
        unpaid = unpaid + 1 if only_builds else 0
    return {"rhythm": rhythm, "unpaid": unpaid}


def _revise(job: StepContext, arguments: PlanArguments) -> Outcome[PlanChanges]:
    span = range(arguments.first, arguments.through + 1)
    with job.read() as book:
        seen = {
            number: (entry.id, entry.revision) for number, entry in planned_between(book, span[0], span[-1]).items()
        }
    plans = _ask(job, span, revising=True)

    def effects(book: Book) -> PlanChanges:
        standing, done = planned_between(book, span[0], span[-1]), PlanChanges(changed=[], kept=[])
        earlier = changeset_of_task(book, job.task.id, "revise_outline")
        with changing(book, job.actor, "revise_outline", continues=earlier) as changes:
            for number, plan in sorted(plans.items()):
                entry, title, text = (
                    standing.get(number),
                    bare_title(plan.title),
                    with_paywall(book, number, plan.told(book.locale)),
                )
                if entry and (entry.text.split(), title_of(entry)) == (text.split(), title):
                    continue
                unnamed = entry and entry.vouched and arguments.whole
                changed_since = entry and (is_written(book, number) or seen.get(number) != (entry.id, entry.revision))
                if entry and (entry.pinned or unnamed or changed_since):
                    done.kept.append(entry.id)
                else:
                    done.changed.append(set_beats(changes, number, title, text, Origin.PLAN).id)
        return done

    return Outcome(effects=effects)
