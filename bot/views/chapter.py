"""Cards for a finished chapter and the memory extracted from it."""

from bot.cards import Block, Button, Card, Document, Item, Text
from bot.views.approval import approval_note, approve_button
from bot.views.entries import conflicts_card, entry_item, unverified_items
from bot.views.review import findings_in_brief, unverified_figures
from bot.views.sheets import change_items
from bot.views.task_results import failure_notes
from bot.views.view import View
from core.agents.chapter import is_held
from core.agents.drafting.length import TOLERANCE
from core.agents.payloads import ChapterArguments, ContextRecord, DraftRecord, Remembered
from core.agents.review.reports import Report, report_in
from core.agents.review.waivers import unwaived
from core.book.chapters import chapter_with_id, current_version, last_written_number, number_of
from core.book.history import changeset_of_task, entries_withdrawn_by
from core.book.scripts import grammar_of, script_of
from core.book.tables.entries import SHEET_LINES, Entry, Kind, Status, Subkind
from core.book.tables.manuscript import Chapter, Version
from core.memory.outline import is_past_the_end
from core.memory.undo import undoer_of
from core.tasks import queue
from core.tasks.tables import Step, Task, TaskStatus
from core.text.strings import file_stem, shorten

_MOST_REMEMBERED = 8
# What a writer most needs to check comes first.
_ORDER = (Kind.CHARACTER, Kind.THREAD, Kind.FACT, Kind.WORLD, Kind.PLOT, Kind.SUMMARY)


def chapter_title(view: View, number: int, title: str) -> str:
    return view.say("chapter_titled", chapter=number, title=title) if title else view.say("chapter", chapter=number)


def document_of(view: View, number: int, version: Version, *, as_file: bool = False) -> Document:
    name = " ".join(filter(None, (view.book.workspace.title, chapter_title(view, number, version.title))))
    return Document(file_name=f"{file_stem(name)}.txt", text=version.text, as_file=as_file)


def _size(view: View, version: Version) -> str:
    length, script = view.length(version.length), script_of(view.book, version.text)
    if not script:
        return length
    minutes, seconds = divmod(script.seconds, 60)
    return view.say("report.script", minutes=minutes, seconds=f"{seconds:02}", scenes=len(script.scenes), length=length)


def _steps(view: View, task: Task) -> tuple[dict[str, Step], Report, Version]:
    steps = {step.name: step for step in queue.steps_of(view.book, task)}
    report = report_in({name: step.output for name, step in steps.items()})
    assert report is not None
    return steps, report, view.book.get(Version, report.version_id)


def _is_undone(view: View, task: Task) -> bool:
    changeset = changeset_of_task(view.book, task.id, "write")
    return bool(changeset and undoer_of(view.book, changeset))


def chapter_card(view: View, task: Task) -> Card | None:
    if _is_undone(view, task):  # while the card waited to be sent
        return None
    say, (steps, report, version) = view.say, _steps(view, task)
    number = number_of(view.book, task.chapter_id)
    faults = len(unwaived(view.book, [one for one in report.open if one.serious or one.kind == "rule"]))
    verdict = "unreviewed" if not report.reviewed else "open" if faults else "mended" if report.mended else "clean"
    verdict = "rehearsed" if verdict == "clean" and version.rehearsal else verdict
    planned = "cast" in steps
    return say.card(
        chapter_title(view, number, version.title),
        say.note(f"report.{verdict}", length=_size(view, version), mended=len(report.mended), open=faults),
        document_of(view, number, version),
        *findings_in_brief(view, task, report),
        *unverified_figures(view, version),
        *_warnings(view, steps, version),
        say.note("report.planned") if planned else None,
        approval_note(view, version),
        view.rehearsal_note() if version.rehearsal else None,
        buttons=(
            approve_button(view, version),
            say.button("repair", f"/repair #{task.id}") if faults else None,
            None if report.reviewed else say.button("review_again", f"/review {number}v{version.number}"),
            say.button("outline", "/outline"),
            say.button("cast", "/cast") if planned else None,
            say.button("why", f"/why {number}v{version.number}"),
        ),
        tone="warning" if faults or not report.reviewed else "success",
    )


def text_card(view: View, task: Task) -> Card | None:
    """Show a written chapter without what the review found in it, for a chat with a reader."""
    chapter = chapter_with_id(view.book, task.chapter_id or 0)
    if not (chapter and (version := current_version(view.book, chapter))):
        return None
    return view.say.card(
        chapter_title(view, chapter.number or 0, version.title),
        Text(text=_size(view, version), style="note"),
        document_of(view, chapter.number or 0, version),
        approval_note(view, version),
        view.rehearsal_note() if version.rehearsal else None,
        buttons=(approve_button(view, version), view.write_next_button()),
    )


def held_card(view: View, task: Task) -> Card | None:
    if not is_held(task):
        return None
    say, (steps, report, version) = view.say, _steps(view, task)
    number = number_of(view.book, task.chapter_id)
    behind = queue.followers_of(view.book, task, TaskStatus.PENDING, TaskStatus.WAITING)
    why = "body" if report.reviewed else "unchecked" if report.mended else "unreviewed"
    return say.card(
        say("held.title" if report.reviewed else "held.unreviewed_title", chapter=number),
        say.text(f"held.{why}", count=len(report.blocking(view.book))),
        *findings_in_brief(view, task, report, room=0 if report.reviewed else 3),
        *_warnings(view, steps, version),
        say.note("held.behind", count=len(behind)) if behind else None,
        buttons=(
            say.button("read_draft", f"/read {number}v{version.number}"),
            say.button("repair_again", f"/repair #{task.id}")
            if report.reviewed
            else say.button("review_again", f"/review {number}v{version.number}", "primary"),
            say.button("keep_as_is", f"/keep {number}v{version.number}"),
            say.button("rewrite", f"/rewrite S{task.chapter_id} #{task.id}", "danger", chapter=number),
        ),
        tone="warning",
    )


def _warnings(view: View, steps: dict[str, Step], version: Version) -> list[Block]:
    say, context = view.say, ContextRecord.of(steps["load_context"])
    kept = view.book.get_many(Version, [context.base] if context.base else [])
    manifest, asked = context.manifest, context.assignment["length"] + sum(one.length for one in kept)
    notes = failure_notes(say, steps.values())
    notes += [say.note("report.struck", entry=context.struck_for)] if context.struck_for else []
    notes += [say.note("report.removed", text=shorten(text, 60)) for text in DraftRecord.of(steps["draft"]).removed[:3]]
    if abs(version.length - asked) > asked * TOLERANCE and not grammar_of(view.book):  # a script has a running time
        notes.append(say.note("report.short" if version.length < asked else "report.long", length=view.length(asked)))
    notes += [say.note("report.pins_left_out", count=manifest.pins_left_out)] if manifest.pins_left_out else []
    return [*notes, *([say.note("report.embeddings_outage")] if manifest.embeddings_outage else [])]


def remembered_card(view: View, task: Task) -> Card | None:
    if _is_undone(view, task):
        return None
    book, say, (steps, _, version) = view.book, view.say, _steps(view, task)
    number, read = number_of(book, task.chapter_id), Remembered.of(steps["extract_memory"])
    added = [book.get(Entry, entry_id) for entry_id in read.added]
    added.sort(key=lambda entry: (entry.subkind == Subkind.CLOCK, _ORDER.index(Kind(entry.kind))))
    lines = sorted((entry for entry in added if entry.subkind in SHEET_LINES), key=lambda entry: entry.number)
    changed = change_items(view, book.get(Chapter, version.chapter_id), lines)[:_MOST_REMEMBERED]
    rest = [entry for entry in added if entry not in lines][: max(_MOST_REMEMBERED - len(changed), 3)]
    withdrawn = _withdrawn(view, task)
    cherished = [entry for entry in withdrawn if entry.pinned or entry.vouched]
    ended = is_past_the_end(book, number + 1) and last_written_number(book) == number
    namesakes = [
        Item(
            text=say("remembered.namesakes", one=one, other=other),
            buttons=(
                say.button("merge", f"/merge {one}, {other}" + (f" ch{number}" if number else "")),
                say.button("nickname", f"/merge {one}, {other} always"),
            ),
        )
        for one, other in read.namesakes[:2]
    ]
    return say.card(
        say("remembered.title", chapter=number, count=len(added)),
        *changed,
        *(entry_item(view, entry) for entry in sorted(rest, key=lambda entry: entry.number)),
        *namesakes,
        say.note("remembered.withdrawn", count=len(withdrawn)) if withdrawn else None,
        say.text("remembered.cherished") if cherished else None,
        *(entry_item(view, entry) for entry in cherished[:_MOST_REMEMBERED]),
        *unverified_items(view, [one for step in steps.values() for one in Remembered.of(step).unverified]),
        say.text("plan.ended", chapter=number) if ended else None,
        say.note("remembered.hint", entry=added[0].label) if added else None,
        say.note("rehearsal_brief") if version.rehearsal else None,
        buttons=(
            say.button("extend", "/extend") if ended else _onward(view),
            say.button("all", f"/memory {say('chapter', chapter=number)}", count=len(added))
            if len(added) > len(changed) + len(rest)
            else None,
        ),
    )


def _onward(view: View) -> Button | None:
    waiting = queue.unfinished_book_work(view.book)
    if not waiting:
        return view.write_next_button()
    return view.say.button("go_on", "/resume", "primary") if queue.is_paused(waiting[0]) else None


def _withdrawn(view: View, task: Task) -> list[Entry]:
    changeset = changeset_of_task(view.book, task.id, "write")
    if not (changeset and ChapterArguments.of(task).replaces):
        return []
    return view.book.all(entries_withdrawn_by(changeset))


def new_conflicts_card(view: View, task: Task) -> Card | None:
    found = [entry_id for step in queue.steps_of(view.book, task) for entry_id in Remembered.of(step).conflicts]
    held = [entry for entry_id in found if (entry := view.book.get(Entry, entry_id)).status == Status.HELD]
    return conflicts_card(view, held) if held else None
