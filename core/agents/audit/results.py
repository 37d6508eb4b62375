"""Saving what an audit finds in a chapter, and reading how much of that still holds for the book as it is now."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import TypeAdapter
from sqlalchemy import Select, delete, select

from core.agents.audit.evidence import contradicted_passage
from core.agents.audit.new_facts import behind_on_facts
from core.agents.extraction.bulk import unread
from core.agents.findings import NOT_STORY, Finding
from core.agents.review.checks import PROSE
from core.agents.review.waivers import unwaived
from core.book.chapters import finished, last_written_number
from core.book.scope import Book
from core.book.tables.audits import AuditFinding, ChapterAudit
from core.book.tables.manuscript import SPACING, Chapter, Version
from core.db.base import Json
from core.text.errors import UserError
from core.text.strings import paragraphs_of

# Listed by exclusion, so that a check added to the review is in the audit too.
_NOT_CONTRADICTIONS = ("beats", "viewpoint", "instruction", "pace", "hook", "rule", "secret", NOT_STORY)
_FINDING = TypeAdapter(Finding)


@dataclass(frozen=True)
class Contradiction:
    label: str
    chapter: Chapter
    # Its paragraphs are those of the chapter's current text.
    finding: Finding
    other_chapter: Chapter | None
    other_quotation: str


@dataclass(frozen=True)
class Results:
    """The contradictions in some chapters that are neither waived nor rewritten, and how far each was checked."""

    contradictions: list[Contradiction]
    chapters: list[Chapter]
    never_checked: list[Chapter]
    # Its text, or a passage that it contradicted, has changed since it was checked.
    changed: list[Chapter]
    # It was checked without earlier chapters that memory now has.
    checked_early: list[Chapter]
    # It was checked before a fact that bears on it was added.
    new_facts: list[Chapter]
    failed: dict[Chapter, Json]
    rehearsed: bool

    @property
    def unchecked(self) -> list[Chapter]:
        due = {*self.never_checked, *self.changed, *self.checked_early, *self.new_facts, *self.failed}
        return [chapter for chapter in self.chapters if chapter in due]


def _chapters_in(book: Book, span: tuple[int, int]) -> Select[Chapter]:
    """Select the written chapters of a span. One that reaches an end of the book takes in its prologue or epilogue."""
    query = finished().where(Chapter.position >= span[0] * SPACING) if span[0] > 1 else finished()
    query = query.where(Chapter.position <= span[1] * SPACING) if span[1] < last_written_number(book) else query
    return query.order_by(Chapter.position)


def save_check(
    book: Book, task_id: int, version: Version, findings: Sequence[Finding], problem: UserError | None, rehearsal: bool
) -> None:
    """Replace a chapter's results. A check that failed keeps the findings of an earlier one."""
    chapter_id = version.chapter_id
    book.execute(delete(ChapterAudit).where(ChapterAudit.chapter_id == chapter_id))
    book.add(
        ChapterAudit(
            chapter_id=chapter_id,
            version_id=version.id,
            task_id=task_id,
            rehearsal=rehearsal,
            unread_before=bisect_left(_unread_positions(book), book.get(Chapter, chapter_id).position),
            problem=problem.as_json() if problem else None,
        )
    )
    if problem and book.first(select(AuditFinding.id).where(AuditFinding.chapter_id == chapter_id)):
        return
    book.execute(delete(AuditFinding).where(AuditFinding.chapter_id == chapter_id))
    for finding in _contradictions_among(findings):
        other = contradicted_passage(book, version, finding)
        book.add(
            AuditFinding(
                chapter_id=chapter_id,
                version_id=version.id,
                finding=_FINDING.dump_python(finding, mode="json"),
                other_version_id=other.version_id if other else None,
                other_quotation=other.quotation if other else "",
            )
        )


def _unread_positions(book: Book) -> list[int]:
    return book.all(unread().with_only_columns(Chapter.position))


def _contradictions_among(findings: Sequence[Finding]) -> list[Finding]:
    """Drop remarks on the telling, and the second report of a fault that both code and the model found."""
    kept: dict[object, Finding] = {}
    for one in findings:
        if one.kind not in _NOT_CONTRADICTIONS and not one.kind.startswith(PROSE) and (one.kind or one.serious):
            kept.setdefault((one.paragraph, one.memory) if one.placed and one.memory else (one.cited, one.problem), one)
    return list(kept.values())


def results_between(book: Book, span: tuple[int, int], *, rehearsing: bool) -> Results:
    """Return the results for a span of chapter numbers. The rehearsal model's checks count only while `rehearsing`."""
    chapters = _chapters_in(book, span)
    ids, listed = chapters.with_only_columns(Chapter.id).order_by(None), book.all(chapters)
    audits = select(ChapterAudit).where(ChapterAudit.chapter_id.in_(ids))
    checks = {one.chapter_id: one for one in book.all(audits if rehearsing else audits.where(~ChapterAudit.rehearsal))}
    rows = book.all(select(AuditFinding).where(AuditFinding.chapter_id.in_(ids)).order_by(AuditFinding.id))
    current = _current(book, [row for row in rows if row.chapter_id in checks])
    outdated = {row.chapter_id for row, one in current.items() if one is None}
    outdated |= {one.id for one in listed if one.id in checks and checks[one.id].version_id != one.current_version_id}
    failed = {one: problem for one in listed if one.id in checks and (problem := checks[one.id].problem)}
    sound = [one for one in listed if one.id in checks and one.id not in outdated and one not in failed]
    missing = _unread_positions(book)
    early = {one for one in sound if checks[one.id].unread_before > bisect_left(missing, one.position)}
    return Results(
        contradictions=sorted(
            _unwaived(book, list(filter(None, current.values()))),
            key=lambda one: (not one.finding.serious, one.chapter.position, one.finding.paragraph),
        ),
        chapters=listed,
        never_checked=[one for one in listed if one.id not in checks],
        changed=[one for one in listed if one.id in outdated and one not in failed],
        checked_early=[one for one in sound if one in early],
        new_facts=behind_on_facts(book, [one for one in sound if one not in early], checks),
        failed=failed,
        rehearsed=any(one.rehearsal for one in checks.values()),
    )


def find_contradiction(book: Book, number: int) -> Contradiction:
    """Return the contradiction with this number. Raises `UserError` if it is unknown, waived or rewritten."""
    rows = book.all(select(AuditFinding).where(AuditFinding.id == number))
    if found := _unwaived(book, list(filter(None, _current(book, rows).values()))):
        return found[0]
    raise UserError("no_such_contradiction", number=number)


def _unwaived(book: Book, contradictions: list[Contradiction]) -> list[Contradiction]:
    standing = set(map(id, unwaived(book, [one.finding for one in contradictions])))
    return [one for one in contradictions if id(one.finding) in standing]


def _current(book: Book, rows: Sequence[AuditFinding]) -> dict[AuditFinding, Contradiction | None]:
    """Return each stored finding as it stands now, or None if either of its passages has left the book."""
    quoted = {version_id for row in rows for version_id in (row.version_id, row.other_version_id) if version_id}
    owners = select(Version.id, Chapter).join(Chapter, Chapter.id == Version.chapter_id).where(Version.id.in_(quoted))
    chapter_of: dict[int | None, Chapter] = {row[0]: row[1] for row in book.execute(owners)}

    def is_current(version_id: int | None) -> bool:
        return chapter_of[version_id].current_version_id == version_id and not chapter_of[version_id].removed

    def paragraph_with(version_id: int | None, quotation: str) -> int | None:
        chapter = chapter_of[version_id]
        if chapter.removed or not (chapter.current_version_id and quotation):
            return None
        text = "\n".join(paragraphs_of(book.get(Version, chapter.current_version_id).text))
        before, found, _ = text.partition(quotation)
        return before.count("\n") if found else None

    def now(row: AuditFinding) -> Contradiction | None:
        finding, other = _FINDING.validate_python(row.finding), row.other_version_id
        if other and not is_current(other) and paragraph_with(other, row.other_quotation) is None:
            return None
        if not is_current(row.version_id):
            if (paragraph := paragraph_with(row.version_id, finding.quotation)) is None:
                return None
            finding = replace(finding, paragraph=paragraph, also_in=())
        return Contradiction(row.label, chapter_of[row.version_id], finding, chapter_of.get(other), row.other_quotation)

    return {row: now(row) for row in rows}
