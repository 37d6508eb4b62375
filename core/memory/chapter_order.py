"""Giving a chapter another place. Only its own move is recorded: the others' new numbers follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import select, update

from core.book.changesets import Changes
from core.book.chapters import MAX_CHAPTERS
from core.book.scope import Book
from core.book.tables.manuscript import SPACING, Chapter
from core.memory.promotion import withdraw_roll_ups
from core.memory.renumbering import hand_on_references, retime_from
from core.text.chapter_numbers import Shift
from core.text.errors import UserError


@dataclass(frozen=True)
class Workload:
    """The unfinished tasks that a renumbering could upset, by id."""

    # A planner is asked, and answers, in chapter numbers.
    planning: int | None
    by_chapter: Mapping[int | None, int]


def relocate(changes: Changes, chapter: Chapter, number: int | None, workload: Workload) -> Shift:
    """Move a chapter to `number`, or out of the book, and renumber the others. Give the result to `follow_shift`."""
    book, former = changes.book, None if chapter.removed else chapter.number
    lowest = min(place for place in (former, number) if place is not None)
    highest = max(former, number) if former and number else MAX_CHAPTERS
    _check_unpublished(book, lowest, highest)
    if workload.planning:
        raise UserError("planning_now", task=workload.planning)
    changes.settle()
    if former is not None:
        _outdate_arc(changes, chapter)
        hand_on_references(changes, chapter, leaving=number is None)
        _keep_side_stories(changes, former)
        _shift(book, chapter, former + 1, -1)
    if number is None:
        take_out(changes, chapter, workload)
    else:
        _shift(book, chapter, number, +1)
        changes.keep(chapter, number=chapter.number)
        changes.update(chapter, number=number, position=number * SPACING, removed=False)
    changes.settle()
    retime_from(changes, (lowest - 1) * SPACING)
    _outdate_arc(changes, chapter)
    return Shift(former, number)


def take_out(changes: Changes, chapter: Chapter, workload: Workload) -> None:
    """Mark a chapter as removed. Its row stays, at its successor's position, for an undo to refer to."""
    if task_id := workload.by_chapter.get(chapter.id):
        raise UserError("chapter_busy", task=task_id)
    changes.keep(chapter, number=chapter.number)
    changes.update(chapter, removed=True)


def _outdate_arc(changes: Changes, chapter: Chapter) -> None:
    if chapter.current_version_id and not chapter.removed:
        withdraw_roll_ups(changes, chapter)


def _check_unpublished(book: Book, lowest: int, highest: int) -> None:
    query = select(Chapter.number).where(Chapter.published, ~Chapter.removed, Chapter.number.between(lowest, highest))
    if last := book.first(query.order_by(Chapter.number.desc())):
        raise UserError("renumbers_published", first=lowest, last=last)


def _keep_side_stories(changes: Changes, number: int) -> None:
    """Put the side stories that followed this number behind those of the number before."""
    query = select(Chapter).where(Chapter.position.between((number - 1) * SPACING + 1, (number + 1) * SPACING - 1))
    position = (number - 1) * SPACING
    for extra in changes.book.all(query.where(Chapter.number.is_(None)).order_by(Chapter.position)):
        position = extra.position if extra.position < number * SPACING else position + 1
        if position >= number * SPACING:
            raise UserError("too_many_side_stories")
        changes.update(extra, position=position)


def _shift(book: Book, moving: Chapter, first: int, by: int) -> None:
    later = (Chapter.position >= first * SPACING, Chapter.id != moving.id)
    if book.first(select(Chapter.id).where(*later, Chapter.number + by > MAX_CHAPTERS, ~Chapter.removed)):
        raise UserError("chapter_out_of_range", limit=MAX_CHAPTERS)
    shift = update(Chapter).where(*later).values(position=Chapter.position + by * SPACING, number=Chapter.number + by)
    book.execute(shift.execution_options(synchronize_session="fetch"))
