"""Views of the table of contents, a chapter with its findings, and the diff of two versions."""

import re

from rapidfuzz.distance import Indel
from sqlalchemy import func, literal, select

from bot.views.review import finding_item, standing_numbers
from bot.views.versions import chapter_name
from bot.workbench.context import NotThere, ViewContext, ViewQuery
from core.agents.approval import is_required
from core.agents.extraction.extract import is_unread
from core.agents.review.reports import Report, report_of
from core.agents.review.task import REVIEW
from core.agents.revision.comments import open_on
from core.book import chapters
from core.book.stock import not_discarded
from core.book.tables.entries import Subkind
from core.book.tables.manuscript import Chapter, Version
from core.db.base import Json
from core.memory.outline import beats_of, stretches_of
from core.tasks.tables import Task, TaskStatus
from core.text.diff import differences
from core.text.strings import paragraphs_of

_LISTED = (Chapter.position, Chapter.id, Chapter.number, Chapter.volume, Chapter.published, Chapter.unfinished)
_NEARBY = 20
# A shorter run that two wordings share is chance, and marking round it makes confetti.
_LEAST_SHARED = 3
_LONGEST_COMPARED = 5000
_UNIT = re.compile(r"[A-Za-z0-9']+|.")


def contents(context: ViewContext, _: ViewQuery) -> Json:
    book, listed = (
        context.book,
        select(*_LISTED, Version.title, Version.length, Version.rehearsal).where(~Chapter.removed),
    )
    written = book.execute(listed.join(Version, Version.id == Chapter.current_version_id)).all()
    unsettled = select(Chapter.id).where(Chapter.current_version_id.is_(None))
    newest = select(func.max(Version.id)).where(Version.chapter_id.in_(unsettled), not_discarded(book))
    newest = newest.group_by(Version.chapter_id)
    drafts = book.execute(listed.join(Version, Version.chapter_id == Chapter.id).where(Version.id.in_(newest))).all()
    last = chapters.last_written_number(book)
    bare = select(*_LISTED, literal("").label("title"), literal(0).label("length"), literal(False).label("rehearsal"))
    bare = bare.where(~Chapter.removed, Chapter.current_version_id.is_(None), Chapter.number < last)
    empty = book.execute(bare.where(Chapter.id.not_in([row.id for row in drafts]))).all()
    standing = {row.id: "draft" for row in drafts} | {row.id: "empty" for row in empty}
    planned = stretches_of(book, Subkind.VOLUME)
    volumes: list[Json] = []
    former: object = None
    for row in sorted([*written, *drafts, *empty]):
        place = next((at for at, one in enumerate(planned) if one.first <= (row.number or 0) <= one.last), None)
        volume = row.volume or (place if row.number else former)
        if not volumes or volume != former:
            is_planned = not row.volume and place is not None
            title = planned[place].title if is_planned and place is not None else row.volume
            volumes.append({"number": (place or 0) + 1 if is_planned else 0, "title": title, "chapters": []})
        former = volume
        state = standing.get(row.id) or ("published" if row.published else "unfinished" if row.unfinished else "")
        volumes[-1]["chapters"].append(
            {"id": row.id, "number": row.number, "title": row.title, "length": row.length, "state": state}
            | {"rehearsal": row.rehearsal}
        )
    return {
        "volumes": volumes,
        "count": len(written),
        "length": sum(row.length for row in written),
        "next": last + 1,
    }


def chapter_with_id(context: ViewContext, chapter_id: int) -> Chapter:
    found = chapters.chapter_with_id(context.book, chapter_id)
    if found is None:
        raise NotThere
    return found


def _version(context: ViewContext, chapter: Chapter, number: int) -> Version:
    named = select(Version).where(Version.chapter_id == chapter.id, Version.number == number)
    found = context.book.first(named) if number else chapters.version_at_hand(context.book, chapter)
    if found is None:
        raise NotThere
    return found


def chapter(context: ViewContext, asked: ViewQuery) -> Json:
    book, view, found = context.book, context.view, chapter_with_id(context, asked.id)
    is_a_gap = 0 < (found.number or 0) < chapters.last_written_number(book)
    if is_a_gap and not asked.version and chapters.version_at_hand(book, found) is None:
        return _empty(context, found)
    version, current = _version(context, found, asked.version), chapters.current_version(book, found)
    beats, (before, after) = beats_of(book, found), _neighbours(context, found)
    itself = {"id": found.id, "number": found.number, "published": found.published, "title": version.title}
    return {
        "id": found.id,
        "number": found.number,
        "name": chapter_name(view, found),
        "published": found.published,
        "unfinished": found.unfinished and version is current,
        "unapproved": is_required(book)
        and version is current
        and not found.unfinished
        and found.approved_version_id != version.id,
        "unread": version is current and is_unread(book, found),
        "current": current.number if current else 0,
        "version": _about(context, version) | {"title": version.title, "text": version.text},
        "versions": [_about(context, one) for one in reversed(chapters.versions_of(book, found))],
        "plan": beats.text if beats else "",
        "marks": [*findings_in(context, version), *(comments_on(context, found) if version is current else ())],
        "nearby": [*reversed(before), itself, *after],
        "previous": before[0]["id"] if before else None,
        "next": after[0]["id"] if after else None,
    }


def _empty(context: ViewContext, chapter: Chapter) -> Json:
    """A chapter that was inserted and has no text yet."""
    beats = beats_of(context.book, chapter)
    return {
        "id": chapter.id,
        "number": chapter.number,
        "name": chapter_name(context.view, chapter),
        "current": 0,
        "version": {"number": 0, "title": "", "text": ""},
        "versions": [],
        "plan": beats.text if beats else "",
        "marks": [],
    }


def _neighbours(context: ViewContext, chapter: Chapter) -> tuple[list[Json], list[Json]]:
    """Return the written chapters before and after this one, the nearest first."""
    written = select(Chapter.id, Chapter.number, Chapter.published, Version.title).where(~Chapter.removed)
    written = written.join(Version, Version.id == Chapter.current_version_id).limit(_NEARBY)
    before = written.where(Chapter.position < chapter.position).order_by(Chapter.position.desc())
    after = written.where(Chapter.position > chapter.position).order_by(Chapter.position)
    return [row._asdict() for row in context.book.execute(before)], [
        row._asdict() for row in context.book.execute(after)
    ]


def _about(context: ViewContext, version: Version) -> Json:
    return {
        "number": version.number,
        "status": version.status,
        "standing": context.say(f"versions.status.{version.status}"),
        "origin": context.say(f"versions.origin.{version.origin}", who=context.view.name_of(version.author_id)),
        "length": version.length,
        "when": context.view.when(version.created_at),
        "rehearsal": version.rehearsal,
    }


def report_on(context: ViewContext, version: Version) -> tuple[Task, Report] | None:
    book = context.book
    reviews = select(Task).where(Task.kind == REVIEW.name, Task.status == TaskStatus.COMPLETED)
    task = book.first(reviews.where(Task.arguments["version"].as_integer() == version.id).order_by(Task.id.desc()))
    task = task or book.first(select(Task).where(Task.id == version.task_id))
    report = report_of(book, task) if task else None
    return (task, report) if task and report and report.version_id == version.id else None


def findings_in(context: ViewContext, version: Version) -> list[Json]:
    if not (reviewed := report_on(context, version)):
        return []
    (task, report), marks = reviewed, []
    for number in standing_numbers(context.view, report):
        finding, item = report.numbered[number], finding_item(context.view, task, report, number)
        if number > len(report.open):
            continue
        is_marked = finding.quotation and "\n" not in finding.quotation and finding.quotation in version.text
        repair = context.say.button("repair", f"/repair #{task.id} F{number}") if finding.cited else None
        marks.append(
            {
                "kind": "error" if finding.serious else "advice",
                "paragraph": finding.paragraph,
                "quotation": finding.quotation,
                "text": item.text,
                # Without the line that quotes what is marked just above.
                "note": item.note.partition("\n")[2] if is_marked else item.note,
                "buttons": [one.model_dump() for one in (repair, *item.buttons) if one],
            }
        )
    return marks


def comments_on(context: ViewContext, chapter: Chapter) -> list[Json]:
    marks = []
    for comment in open_on(context.book, chapter):
        passage = next(iter(comment.passages), {"paragraph": 0, "quotation": ""})
        drop = context.say.button("drop_comment", f"/comments drop N{comment.number}")
        note = f"{context.view.name_of(comment.person_id)} · {context.view.when(comment.created_at)}"
        marks.append({"kind": "comment", **passage, "text": comment.text, "note": note, "buttons": [drop.model_dump()]})
    return marks


def diff(context: ViewContext, asked: ViewQuery) -> Json:
    """Compare the version `against` with `version`, unchanged paragraphs included."""
    found = chapter_with_id(context, asked.id)
    old, new = _version(context, found, asked.against), _version(context, found, asked.version)
    kept, rows, at = paragraphs_of(new.text), list[Json](), 0
    for one in differences(old.text, new.text):
        rows += [{"same": text} for text in kept[at : one.now_at]]
        rows.append({"pieces": _pieces(one.was, one.now)})
        at = one.now_at + bool(one.now)
    rows += [{"same": text} for text in kept[at:]]
    return {
        "rows": rows,
        "old": _about(context, old) | {"title": old.title},
        "new": _about(context, new) | {"title": new.title},
    }


def _pieces(was: str, now: str) -> list[tuple[str, str, str]]:
    """Split a change into runs of removed, added and unchanged text. English is compared by the word."""
    if max(len(was), len(now)) > _LONGEST_COMPARED or Indel.normalized_similarity(was, now) < 0.5:
        return [(was, now, "")]
    old, new = _UNIT.findall(was), _UNIT.findall(now)
    pieces, gone, come = [], "", ""
    for step in Indel.opcodes(old, new):
        before, after = "".join(old[step.src_start : step.src_end]), "".join(new[step.dest_start : step.dest_end])
        at_an_end = step.src_start == 0 or step.src_end == len(old)
        if step.tag == "equal" and (len(after) >= _LEAST_SHARED or at_an_end):
            pieces.append((gone, come, after))
            gone = come = ""
        else:
            gone, come = gone + before, come + after
    return [*pieces, (gone, come, "")]
