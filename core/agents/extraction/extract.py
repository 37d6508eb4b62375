"""Putting a chapter into the book, and reading it into memory."""

from collections.abc import Sequence

from sqlalchemy import select

from config.forms import form_named
from core.agents.calls import EXACT, chapter_of, limits_of, request_for
from core.agents.drafting.draft import check_still_wanted
from core.agents.extraction.extraction_prompt import following, found_by_review, review_to_follow, sheets_by_review
from core.agents.payloads import Remembered
from core.agents.review.reports import report_in
from core.book.changesets import changing
from core.book.chapters import current_version
from core.book.history import changeset_of_task
from core.book.scope import Book
from core.book.tables.entries import Entry, Origin, Status
from core.book.tables.history import Changeset
from core.book.tables.manuscript import BULK_ORIGINS, Chapter, Version, VersionStatus
from core.context.assemble import Prompt, assemble
from core.context.chapter_prompts import Limits, open_knowledge, sheet_instruction_tokens, with_cached_prefix
from core.context.gather import gather
from core.context.items import entry_line
from core.context.sources import LEADS_IN_FULL
from core.db.base import Json
from core.llm.interface import tokens_in
from core.memory.claims import ArcExtraction, Extraction
from core.memory.filling import fill, is_unfilled
from core.memory.forgetting import forgotten_near
from core.memory.points import PointRecorder, Points
from core.memory.promotion import make_current
from core.memory.recall import Labels
from core.memory.recording import record
from core.memory.summaries import arc_material, ends_an_arc
from core.tasks.kinds import SKIPPED, Outcome
from core.tasks.step_context import StepContext
from core.text.strings import estimate_tokens

_ANSWER_TOKENS = 5000


def kept_version_id(outputs: dict[str, Json]) -> int | None:
    report = report_in(outputs)
    return report.version_id if report else None


def extract_memory(job: StepContext) -> Outcome[Remembered]:
    """Put the chapter into the book and then read it, so that a failure to read it never costs the text."""
    with job.write() as book:
        chapter = chapter_of(book, job.task)
        if changeset_of_task(book, job.task.id, "write") is None:
            check_still_wanted(book, job.task, chapter)
            version = book.get(Version, kept_version_id(job.outputs) or 0)
            with changing(book, job.actor, "write", chapter=chapter.number or 0) as changes:
                make_current(changes, chapter, version)
                changes.update(chapter, unfinished=False)
    return read_chapter(job, chapter.id, "write", kept_version_id(job.outputs))


def is_unread(book: Book, chapter: Chapter) -> bool:
    """Whether memory lacks the chapter's current text. An imported chapter is read only on request."""
    if chapter.unfinished or chapter.remembered_version_id == chapter.current_version_id:
        return False
    version = current_version(book, chapter)
    return version is not None and (chapter.remembered_version_id is not None or version.origin not in BULK_ORIGINS)


def read_chapter(
    job: StepContext,
    chapter_id: int,
    reason: str,
    version_id: int | None,
    changeset_id: int = 0,
    *,
    alone: bool = False,
    for_sheets: bool = False,
) -> Outcome[Remembered]:
    """Read a chapter into memory, in the given changeset, or else in this task's for `reason` unless `alone`.

    With `for_sheets`, a chapter that memory has but the sheets lack is read again, for the sheets alone.
    """
    limits = limits_of(job)
    with job.read() as book:
        chapter, version = book.get(Chapter, chapter_id), book.get(Version, version_id or 0)
        fills = for_sheets and is_unfilled(book, chapter)
        if chapter.unfinished or (job.actor.rehearsal and _has_real_memory(book, chapter)):
            return SKIPPED
        if version.status != VersionStatus.CURRENT or (chapter.remembered_version_id == version.id and not fills):
            return SKIPPED
        prompt = _prompt_for(job, book, chapter, version.text, limits)
        request = request_for(book, "extract", prompt, limits.answer_tokens(_ANSWER_TOKENS), EXACT)
    extraction: Points | Extraction
    if form_named(request.form).points:
        extraction = job.ask(request, Points)
    else:
        extraction = job.ask(request, ArcExtraction if ends_an_arc(chapter) else Extraction)

    def effects(book: Book) -> Remembered | None:
        chapter = book.get(Chapter, chapter_id)
        if chapter.current_version_id != version.id or chapter.unfinished or (fills and not is_unfilled(book, chapter)):
            return None  # undone or replaced while it was being read
        earlier = book.get(Changeset, changeset_id) if changeset_id else changeset_of_task(book, job.task.id, reason)
        with changing(
            book, job.actor, reason, continues=None if alone else earlier, chapter=chapter.number or 0
        ) as changes:
            if isinstance(extraction, Points):
                recorded = PointRecorder(changes, chapter, version).record_points(
                    extraction, ends_arc=ends_an_arc(chapter)
                )
            elif fills:
                recorded = fill(changes, chapter, version, extraction)
            else:
                recorded = record(changes, chapter, version, extraction, sheets_by_review(job, book, chapter, version))
        return Remembered(
            added=[entry.id for entry in recorded.added],
            conflicts=[entry.id for entry in recorded.conflicts],
            unverified=[entry.id for entry in recorded.unverified],
            namesakes=recorded.namesakes,
        )

    return Outcome(effects=effects)


def _has_real_memory(book: Book, chapter: Chapter) -> bool:
    """Whether a real model has read the chapter. Rehearsal then leaves it for a real model to read again."""
    read = select(Entry).where(Entry.chapter_id == chapter.id, Entry.origin == Origin.EXTRACTION)
    real = book.all(read.where(~Entry.rehearsal, Entry.status != Status.UNDONE))
    return not all(entry.vouched for entry in real)


def _prompt_for(job: StepContext, book: Book, chapter: Chapter, text: str, limits: Limits) -> Prompt:
    so_far, summaries = arc_material(book, chapter) if ends_an_arc(chapter) else (None, [])
    arc = [entry.text for entry in summaries if entry.chapter_id != chapter.id]

    forgotten = forgotten_near(book, chapter, text)
    labels = Labels(book, forgotten)
    unwanted = [entry_line(book.locale, entry, labels) for entry in forgotten]

    def alone(found: Sequence[int] | None) -> Prompt:
        items = gather(book, chapter, text, manuscript=False, leads=LEADS_IN_FULL, found=found, all_threads=True)
        items, besides = open_knowledge(book, chapter, items), estimate_tokens("".join([text, *arc, *unwanted]))
        besides += sheet_instruction_tokens(book.language)
        items, budget = with_cached_prefix(items, limits, _ANSWER_TOKENS, besides=besides, share=0.4)
        return assemble(
            book,
            "extract",
            items,
            budget,
            follows="",
            number=chapter.number or 0,
            text=text,
            forgotten=unwanted,
            ends_arc=ends_an_arc(chapter),
            arc_summaries=arc,
            book_summary=so_far.text if so_far else "",
        )

    if review := review_to_follow(job, book, chapter, text):
        prompt = following(book, review, alone(found=()))  # the review shows them already
        if tokens_in(prompt.messages) <= limits.most(_ANSWER_TOKENS):
            return prompt
    return alone(found_by_review(job, book, chapter))
