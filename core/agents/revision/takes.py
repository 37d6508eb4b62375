"""Takes: versions that differ from another in one passage, and so can be used after the rest has changed."""

from os.path import commonprefix
from typing import NamedTuple

from sqlalchemy import select

from core.agents.revision.payloads import DrawingArguments, Revised, Selection
from core.book.chapters import versions_of
from core.book.scope import Book
from core.book.tables.manuscript import Chapter, Version, VersionStatus
from core.tasks import queue
from core.tasks.tables import Task
from core.text.errors import UserError
from core.text.spans import Span, carried, paragraph_spans, trimmed

_UNUSED = (VersionStatus.CANDIDATE, VersionStatus.REJECTED)


class _Frame(NamedTuple):
    """The version that a take was made from, and how many characters the two share at the start and at the end."""

    base: Version
    head: int
    tail: int

    def span_in(self, version: Version) -> Span:
        return self.head, len(version.text) - self.tail


def selection_drawn(book: Book, task: Task) -> Selection | None:
    """Return the passage that a drawing is of, or None if it is of the whole chapter."""
    arguments = DrawingArguments.of(task)
    if arguments.base is None:
        return arguments.selection
    spans = paragraph_spans(book.get(Version, arguments.base).text)
    return Selection(version=arguments.base, start=spans[arguments.start][0], end=spans[-1][1])


def _frame(book: Book, version: Version) -> _Frame | None:
    if version.origin not in ("passage", "ending", "revision"):
        return None
    if not (task := book.first(select(Task).where(Task.id == version.task_id))):
        return None
    if version.origin != "revision":
        if not (selection := selection_drawn(book, task)):
            return None
        base = book.get(Version, selection.version)
        return _Frame(base, selection.start, len(base.text) - selection.end)
    outputs = [Revised.of(step) for step in queue.steps_of(book, task) if step.name == "repair" and step.output]
    for base in [book.get(Version, one.base) for out in outputs for one in out.revised if one.version == version.id]:
        head = len(commonprefix([base.text, version.text]))  # noqa: RUF071
        return _Frame(base, head, len(commonprefix([base.text[head:][::-1], version.text[head:][::-1]])))  # noqa: RUF071
    return None


def _outermost_frame(book: Book, version: Version) -> _Frame | None:
    """Follow a take of a take back to the text that the first of them was made from."""
    frame = _frame(book, version)
    while frame and frame.base.status in _UNUSED and (outer := _frame(book, frame.base)):
        frame = _Frame(outer.base, min(frame.head, outer.head), min(frame.tail, outer.tail))
    return frame


def own_passage(book: Book, version: Version) -> Span | None:
    """Return the passage that was drawn for a version, if only a passage was."""
    frame = _frame(book, version) if version.origin != "revision" else None
    return trimmed(version.text, frame.span_in(version)) if frame else None


def text_with(book: Book, current: Version, take: Version) -> str:
    """Return the current text with a take's passage in it. Any other version gives its own text, whole."""
    frame = _outermost_frame(book, take)
    # A take of a draft that never was in the book stands for that whole draft.
    if frame is None or frame.base is current or (frame.base.status in _UNUSED and current.id < take.id):
        return take.text
    # Another take of the same passage may have been used since.
    versions = versions_of(book, book.get(Chapter, take.chapter_id))
    rivals = [one for one in versions if one.id > frame.base.id and _outermost_frame(book, one) == frame]
    places = [carried(one.text, frame.span_in(one), current.text) for one in (frame.base, *rivals)]
    place = max(filter(None, places), key=lambda span: span[1] - span[0], default=None)
    if place is None:
        raise UserError("take_outdated", version=take.number, chapter=book.get(Chapter, take.chapter_id).number or 0)
    return current.text[: place[0]] + take.text[slice(*frame.span_in(take))] + current.text[place[1] :]
