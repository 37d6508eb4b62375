"""The audit's report: each contradiction with both of its passages, and the chapters that were not checked."""

from collections.abc import Sequence
from itertools import groupby

from bot.cards import Button, Card, Item, Text
from bot.views.review import evidence_line
from bot.views.view import View
from config.settings import Settings
from core.agents.audit.results import Contradiction, Results, results_between
from core.agents.audit.task import AUDIT, AuditArguments, progress_of
from core.agents.extraction.bulk import unread
from core.book.chapters import current_version
from core.book.tables.manuscript import Chapter
from core.tasks import queue
from core.tasks.tables import Task, TaskStatus
from core.text.strings import shorten

# Each has two quotations and two buttons, so this is about one screen of a phone.
_PAGE_SIZE = 3
_MOST_RUNS = 8


def audit_under_way(view: View) -> Task | None:
    return next((task for task in queue.unfinished_tasks(view.book) if task.kind == AUDIT.name), None)


def audited_so_far(view: View, task: Task) -> str:
    done, count = progress_of(view.book, task)
    return view.say("audit.so_far", done=done, count=count)


def show_command(span: tuple[int, int]) -> str:
    return f"/audit show {span[0]}-{span[1]}"


def findings_button(view: View, task: Task) -> Button | None:
    """Return a button to what an incomplete audit has found so far. Other tasks have none."""
    if task.kind != AUDIT.name or task.status == TaskStatus.COMPLETED:
        return None
    return view.say.button("audit_results", show_command(AuditArguments.of(task).span))


def audited_card(view: View, settings: Settings, task: Task) -> Card:
    span = AuditArguments.of(task).span
    return report_card(view, results_between(view.book, span, rehearsing=settings.model.rehearsal), span)


def report_card(view: View, results: Results, span: tuple[int, int], page_number: int = 1) -> Card:
    say, going = view.say, audit_under_way(view)
    page = view.page(results.contradictions, page_number, show_command(span), size=_PAGE_SIZE)
    found, left = len(results.contradictions), len(results.unchecked)
    checked, typed = len(results.chapters) - left, f"{span[0]}-{span[1]}"
    summary = "found" if found else "nothing" if checked else "none_checked"
    waits = going is not None and going.status == TaskStatus.WAITING
    return say.card(
        say("audit.title", first=span[0], last=span[1]),
        say.text(f"audit.{summary}", found=found, checked=checked, count=len(results.chapters)),
        *(_item(view, one) for one in page.items),
        page.position,
        say.note("audit.waiting" if waits else "audit.going", so_far=audited_so_far(view, going)) if going else None,
        *_shortfalls(view, results),
        view.rehearsal_note() if results.rehearsed else None,
        buttons=(
            *page.buttons,
            say.button("resume", f"/retry {going.id}", "primary") if going and waits else None,
            say.button("audit_rest", f"/audit {typed}", count=left) if left and not going else None,
            say.button("audit_again", f"/audit again {typed}") if not (left or going) else None,
        ),
        tone="warning" if found or left else "success",
    )


def _item(view: View, contradiction: Contradiction) -> Item:
    say, finding, label = view.say, contradiction.finding, contradiction.label
    chapter, other, limit = contradiction.chapter, contradiction.other_chapter, view.glance * 2
    place = _name(view, chapter)
    if finding.placed:
        passage = say("audit.passage", chapter=place, quotation=shorten(finding.quotation, limit))
    else:
        passage = say("audit.unplaced", chapter=place)
    if other:
        quotation = shorten(contradiction.other_quotation, limit)
        against = say("audit.passage", chapter=_name(view, other), quotation=quotation)
    else:
        against = evidence_line(view, finding) or say("audit.one_sided")
    fix = say("audit.published") if chapter.published else finding.fix and say("audit.fix", fix=finding.fix)
    repair = () if chapter.published else (say.button("audit_repair", f"/repair {label}", chapter=shorten(place, 12)),)
    return Item(
        text=say("audit.serious" if finding.serious else "audit.doubtful", label=label, problem=finding.problem),
        note="\n".join(filter(None, (against, passage, fix))),
        buttons=(*repair, say.button("waive", f"/waive {label}")),
    )


def _shortfalls(view: View, results: Results) -> list[Text]:
    say, notes = view.say, []
    by_reason: dict[str, list[Chapter]] = {}
    for chapter, problem in results.failed.items():
        # Without what the model said, which differs for each chapter.
        by_reason.setdefault(say.problem(problem | {"details": problem["details"] | {"said": ""}}), []).append(chapter)
    for why, chapters in list(by_reason.items())[:_MOST_RUNS]:
        notes.append(say.note("audit.failed", chapters=_listed(view, chapters), why=why))
    due = {
        "changed": results.changed,
        "checked_early": results.checked_early,
        "new_facts": results.new_facts,
        "never_checked": results.never_checked,
    }
    for key, chapters in due.items():
        notes += [say.note(f"audit.{key}", chapters=_listed(view, chapters))] if chapters else []
    return notes + (unread_note(view, results.chapters[-1], results.unchecked) if results.chapters else [])


def unread_note(view: View, last: Chapter, to_be_read: Sequence[Chapter]) -> list[Text]:
    """Name the chapters up to `last` that memory lacks, since later ones are checked against their text alone."""
    coming = set(to_be_read)
    missing = [chapter for chapter in view.book.all(unread(None, last)) if chapter not in coming]
    return [view.say.note("audit.unread", chapters=_listed(view, missing))] if missing else []


def _name(view: View, chapter: Chapter) -> str:
    version = None if chapter.number else current_version(view.book, chapter)
    return shorten(version.title, 20) if version else view.say("audit.chapter", number=chapter.number or 0)


def _listed(view: View, chapters: Sequence[Chapter]) -> str:
    """Name chapters by their runs, as in "chapters 1-40, chapter 52"."""
    say, numbered = view.say, enumerate(chapters)
    runs = [
        [chapter for _, chapter in run]
        for _, run in groupby(numbered, lambda pair: pair[1].number - pair[0] if pair[1].number else pair[1])
    ]
    names = [
        say("audit.run", first=run[0].number, last=run[-1].number) if run[1:] else _name(view, run[0])
        for run in runs[:_MOST_RUNS]
    ]
    listed = say.listed(names)
    return say("audit.and_more", chapters=listed, count=len(chapters)) if runs[_MOST_RUNS:] else listed
