"""What a task found in a chapter, as people are shown it and refer to it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sqlalchemy import select

from core.agents.findings import Finding
from core.agents.payloads import Reviewed
from core.agents.review.waivers import unwaived
from core.book.scope import Book
from core.db.base import Json
from core.tasks import queue
from core.tasks.tables import Step, Task, TaskStatus

# Cutting too hard gives telegraph prose, itself a tell.
_MOST_POLISHED = 8
_MOST_MENDED = 20


@dataclass(frozen=True)
class Report:
    version_id: int
    # What is still wrong with that version, the worst first, and what a repair took out of an earlier one.
    open: list[Finding]
    mended: list[Finding]
    # Whether a model has read this version. If not, nobody knows that `mended` is true.
    reviewed: bool

    @property
    def numbered(self) -> dict[int, Finding]:
        return dict(enumerate([*self.open, *self.mended], 1))

    def blocking(self, book: Book) -> list[Finding]:
        return unwaived(book, [finding for finding in self.open if finding.serious])

    def holds_chapter(self, book: Book) -> bool:
        return not self.reviewed or bool(self.blocking(book))


def worst_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda one: (not one.serious, one.kind != "rule", not one.mend))


def report_in(outputs: dict[str, Json]) -> Report | None:
    found = Reviewed.model_validate(outputs.get("save", {}) | outputs.get("review", {}) | outputs.get("repair", {}))
    if found.version is None:
        return None
    reviewed = bool(outputs.get("review")) if found.reviewed is None else found.reviewed
    return Report(found.version, found.findings, found.mended, reviewed)


def report_of(book: Book, task: Task) -> Report | None:
    return report_in({step.name: step.output for step in queue.steps_of(book, task)})


def reported_tasks(book: Book, task_id: int | None = None) -> Iterator[tuple[Task, Report]]:
    """Yield the latest tasks that have a report, newest first, or only the one with this id."""
    query = select(Task).where(Task.kind.in_(("chapter", "review")))
    query = query.where(Task.status.in_((TaskStatus.COMPLETED, TaskStatus.WAITING)))
    query = query.order_by(Task.id.desc()).limit(200) if task_id is None else query.where(Task.id == task_id)
    for task in book.all(query):
        if not queue.is_capped(task) and (report := report_of(book, task)):
            yield task, report


def unreviewed_versions(book: Book) -> set[int]:
    """Return the ids of versions whose review failed, and that no later review has read."""
    troubled = select(Step.task_id).where(Step.name.in_(("review", "repair")), Step.problem.is_not(None))
    reports = (
        report_of(book, task) for task in book.all(select(Task).where(Task.kind == "chapter", Task.id.in_(troubled)))
    )
    versions = {report.version_id for report in reports if report and not report.reviewed}
    asked_for = Task.arguments["version"].as_integer()
    reviews = select(asked_for).where(Task.kind == "review", Task.status == TaskStatus.COMPLETED)
    return versions - set(book.all(reviews.where(asked_for.in_(versions), Task.id.not_in(troubled))))


def passages_to_mend(findings: list[Finding]) -> list[Finding]:
    """Return a finding for each paragraph to repair: all errors and broken rules, and habits in a few paragraphs."""
    passages: list[Finding] = []
    for finding in worst_first([one for one in findings if one.placed]):
        most = _MOST_MENDED if finding.serious or finding.kind == "rule" else _MOST_POLISHED
        for paragraph in (finding.paragraph, *finding.also_in):
            named = {one.paragraph for one in passages}
            if paragraph in named or len(named) < most:
                passages.append(replace(finding, paragraph=paragraph))
    return passages
