"""Stored impact reports, as they stand against the book of today."""

from dataclasses import dataclass

from sqlalchemy import Select, select

from core.agents.findings import Finding
from core.agents.revision.impact import IMPACT
from core.agents.revision.payloads import Edit, Impact, PatchArguments, PlanEdit
from core.book.chapters import current_version, written
from core.book.history import text_changes
from core.book.scope import Book
from core.book.tables.entries import FOREVER, Entry, Kind, Status
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Chapter, Version
from core.memory.undo import undoer_of
from core.tasks.tables import Step, StepStatus, Task
from core.text.strings import estimate_tokens, paragraphs_of

MOST_PATCHED_CHAPTERS = 20
_TRACEABLE = ("write", "use", "replace", "revise", "patch", "remove", "correct", "change", "forget")
_LOOKED_BACK = 200
_MOST_RECENT, _TOKENS_AROUND_A_CHAPTER = 20, 4000


@dataclass(frozen=True)
class Dependant:
    text: str
    chapter: Chapter | None
    paragraph: int | None
    entry: Entry | None
    # None if no model has judged it.
    affected: bool | None
    why: str
    fix: str

    @property
    def can_be_patched(self) -> bool:
        if self.entry:
            return bool(self.affected and self.fix and self.entry.kind == Kind.OUTLINE and not self.entry.pinned)
        return bool(self.affected and self.chapter and not self.chapter.published)

    @property
    def order(self) -> tuple[int, int, int]:
        kind = 0 if self.entry is None else 1 if self.entry.kind == Kind.OUTLINE else 2
        return kind, self.chapter.position if self.chapter else FOREVER, self.paragraph or 0


def _reports() -> Select[Step]:
    return select(Step).where(Step.name == IMPACT.name, Step.status == StepStatus.COMPLETED).order_by(Step.id.desc())


def report_of_task(book: Book, task_id: int) -> Step | None:
    return book.first(_reports().where(Step.task_id == task_id))


def recent_reports(book: Book) -> list[Step]:
    """Return the latest report and, if it is a patch's, those before it as far as the one being patched."""
    recent = []
    for report in book.all(_reports().limit(_MOST_RECENT)):
        recent.append(report)
        if book.get(Task, report.task_id).kind != "patch":
            break
    return recent


def carried_on(book: Book, report: Step) -> Step:
    """Return the report that has read furthest from this one, which may be itself."""
    later = _reports().join(Task, Task.id == Step.task_id).where(Step.id > report.id)
    successor = book.first(later.where(Task.arguments["continues"].as_integer() == report.task_id))
    return carried_on(book, successor) if successor else report


def is_outdated(book: Book, report: Step) -> bool:
    changeset_id = Impact.of(report).changeset
    return bool(changeset_id and undoer_of(book, book.get(Changeset, changeset_id)))


def report_on(book: Book, changeset: Changeset) -> Step | None:
    return book.first(_reports().where(Step.output["changeset"].as_integer() == changeset.id))


def is_first_text(book: Book, changeset: Changeset) -> bool:
    """Return whether a changeset only added a chapter in its turn, which changes nothing that came before."""
    return not report_on(book, changeset) and not any(one.was for one in text_changes(book, changeset))


def latest_traceable(book: Book) -> Changeset | None:
    query = select(Changeset).where(Changeset.reason.in_(_TRACEABLE)).order_by(Changeset.id.desc())
    standing = (one for one in book.all(query.limit(_LOOKED_BACK)) if not undoer_of(book, one))
    return next((one for one in standing if one.reason != "write" or not is_first_text(book, one)), None)


def written_since(book: Book, changed: list[Chapter], moment: float) -> bool:
    """Return whether any other chapter, from the first of these on, has had new text since a moment."""
    later = written().where(Chapter.position >= changed[0].position, Chapter.id.not_in([one.id for one in changed]))
    later = later.join(Version, Version.id == Chapter.current_version_id)
    return book.first(later.where(Version.created_at > moment)) is not None


def dependants(book: Book, report: Step) -> list[Dependant]:
    """Return what a report lists, likeliest first, without what has been changed since."""
    texts: dict[int, list[str]] = {}
    found = []
    for suspect in Impact.of(report).suspects:
        chapter = book.get(Chapter, suspect.chapter_id) if suspect.chapter_id else None
        entry = book.get(Entry, suspect.entry_id) if suspect.entry_id else None
        paragraph = None
        if chapter and not entry:
            if chapter.id not in texts:
                version = current_version(book, chapter)
                texts[chapter.id] = paragraphs_of(version.text) if version else []
            paragraph = paragraph_with(texts[chapter.id], suspect.text, suspect.paragraph or 0)
        if paragraph is not None or (entry and entry.status == Status.ACTIVE and entry.text == suspect.text):
            found.append(Dependant(suspect.text, chapter, paragraph, entry, suspect.affected, suspect.why, suspect.fix))
    return found


def paragraph_with(paragraphs: list[str], words: str, near: int) -> int | None:
    places = [index for index, paragraph in enumerate(paragraphs) if words in paragraph]
    return min(places, key=lambda index: abs(index - near), default=None)


def patches_for(found: list[Dependant]) -> PatchArguments:
    """Return the arguments of the revision that would mend the dependants."""
    edits: dict[int, list[Finding]] = {}
    plans = []
    for one in sorted((one for one in found if one.can_be_patched), key=lambda one: one.order):
        if one.entry:
            plans.append(PlanEdit(entry=one.entry.id, was=one.text, now=one.fix))
        elif one.chapter and (one.chapter.id in edits or len(edits) < MOST_PATCHED_CHAPTERS):
            finding = Finding(one.text, one.paragraph or 0, one.why, one.fix)
            edits.setdefault(one.chapter.id, []).append(finding)
    return PatchArguments(edits=[Edit(chapter=key, findings=findings) for key, findings in edits.items()], plans=plans)


def cost_of(book: Book, patches: PatchArguments) -> tuple[int, int]:
    """Model calls and tokens, roughly: each chapter is patched and read, and then their own impact is traced."""
    versions = [current_version(book, book.get(Chapter, edit.chapter)) for edit in patches.edits]
    tokens = [estimate_tokens(version.text) + _TOKENS_AROUND_A_CHAPTER for version in versions if version]
    return (2 * len(tokens) + 2, 2 * (sum(tokens) + _TOKENS_AROUND_A_CHAPTER)) if tokens else (0, 0)
