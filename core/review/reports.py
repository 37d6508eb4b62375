"""What a task found in a chapter, as people are shown it and refer to it."""

from dataclasses import dataclass, replace

from core.review.waivers import unwaived
from core.storage.base import Json
from core.tasks import board
from core.tasks.tables import Task
from core.workspaces.book import Book
from core.writing.findings import Finding, restored

# Cutting too hard gives telegraph prose, itself a tell.
_MOST_POLISHED = 8
_MOST_MENDED = 20


@dataclass(frozen=True)
class Report:
    version_id: int
    # What is still wrong with that version, the worst first, and what a repair took out of an earlier one.
    open: list[Finding]
    mended: list[Finding]

    @property
    def numbered(self) -> dict[int, Finding]:
        return dict(enumerate([*self.open, *self.mended], 1))

    def blocking(self, book: Book) -> list[Finding]:
        return unwaived(book, [finding for finding in self.open if finding.serious])


def worst_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda one: (not one.serious, one.kind != "rule", not one.mend))


def report_in(outputs: dict[str, Json]) -> Report | None:
    found = outputs.get("save", {}) | outputs.get("review", {}) | outputs.get("repair", {})
    if "version" not in found:
        return None
    return Report(found["version"], restored(found.get("findings", [])), restored(found.get("mended", [])))


def report_of(book: Book, task: Task) -> Report | None:
    return report_in({step.name: step.output for step in board.steps_of(book, task)})


def passages_to_mend(findings: list[Finding]) -> list[Finding]:
    """One for each paragraph that a finding names. Errors and broken rules all go; habits only in a few paragraphs."""
    passages: list[Finding] = []
    for finding in worst_first(findings):
        most = _MOST_MENDED if finding.serious or finding.kind == "rule" else _MOST_POLISHED
        for paragraph in (finding.paragraph, *finding.also_in):
            named = {one.paragraph for one in passages}
            if paragraph in named or len(named) < most:
                passages.append(replace(finding, paragraph=paragraph))
    return passages
