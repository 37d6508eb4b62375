"""Cards for an import's preview and result, and for an export's files."""

from collections.abc import Iterable

from bot.cards import Button, Card, File, Item, Text
from bot.locales import Translator
from bot.views.transfer_notes import WARNINGS, group_line, is_doubtful, is_sorted, told, total
from bot.views.view import View
from core.tasks import queue
from core.tasks.tables import Task
from core.transfer.manuscript import LEFT_OUT
from core.transfer.summary import FileGroup, Summary
from core.transfer.tasks import PACK, STORE, ExportArguments, PreviewArguments

_OTHER_FORMATS = {"txt": "txt", "docx": "Word", "epub": "epub"}
_VERBS = {"chapters": "chapters", "notes": "notes", "left": "leave"}
_MOST_GROUPS = 8


def preview_card(view: View, task: Task) -> Card:
    say, [step] = view.say, queue.steps_of(view.book, task)
    by_example = say.button("import_example", f"/import heading #{task.id}")
    if step.problem:
        why = Text(text=say.problem(step.problem))
        retry = by_example if step.problem["code"] in ("no_such_heading", "file_unsplit") else None
        return say.card(
            say("import.unreadable"), why, buttons=(retry, say.button("import_again", "/import")), tone="warning"
        )
    report, confirm = Summary.of(step), f"/import confirm {task.id}"
    notes, book = report.notes, say.title_of(view.book.workspace)
    if report.folder is not None:
        return say.card(
            say("folder.preview", title=report.title) if report.title else say("folder.preview_untitled"),
            Text(text=total(say, report, report.language)),
            *told(say, notes),
            say.note("folder.into_blank" if report.blank else "folder.into_new", book=book),
            buttons=(say.button("import" if report.blank else "import_new", confirm, "primary"),),
            tone="warning" if notes else "info",
            asks=True,
        )
    if report.is_undecided:
        return _which_series_card(say, task, report)
    clashes, has_chapters = "differs" in notes, report.last_written > 0
    useful = report.new or clashes or report.author_notes
    is_chosen = not report.groups or any(group.role != "left" for group in report.groups)
    outlook = "nothing_new" if not useful else "into" if view.book.workspace.title else "into_untitled"
    return say.card(
        say("import.preview", title=report.title) if report.title else say("notes.preview"),
        Text(text=total(say, report, report.language)),
        _samples(say, report, report.language),
        _groups(say, report),
        *told(say, notes),
        say.note(f"import.{outlook}", book=book) if is_chosen else say.text("problem.nothing_chosen"),
        buttons=(
            say.button("import", confirm, "primary") if useful else None,
            say.button("import_append", f"{confirm} append") if clashes and "same" not in notes else None,
            say.button("import_new", f"{confirm} new") if has_chapters else None,
            say.button("sort_files", f"/import files #{task.id}") if is_sorted(report) else None,
            say.button("as_notes", f"/import notes #{task.id}") if "no_headings" in notes else None,
            say.button("import_lines", f"/import lines {task.id}") if report.left_out else None,
            by_example if is_doubtful(report) or PreviewArguments.of(task).example else None,
        ),
        tone="warning" if notes.keys() & set(WARNINGS) else "info",
        asks=True,
    )


def _groups(say: Translator, report: Summary) -> Text | None:
    lines = [group_line(say, group) for group in report.groups[:_MOST_GROUPS]]
    lines += [say("sorting.more", count=len(report.groups) - len(lines))] if report.groups[len(lines) :] else []
    return Text(text="\n".join(lines)) if is_sorted(report) else None


def _group_item(say: Translator, preview: Task, group: FileGroup, roles: Iterable[str]) -> Item:
    return Item(
        text=group_line(say, group),
        note=say.listed(group.first) if group.folder else "",
        buttons=tuple(
            say.button(f"as_{role}", f"/import {_VERBS[role]} #{preview.id} {group.number}")
            for role in roles
            if role != group.role
        ),
    )


def _which_series_card(say: Translator, preview: Task, report: Summary) -> Card:
    series = [group for group in report.groups if group.role is None][:_MOST_GROUPS]
    return say.card(
        say("sorting.which"),
        say.text("sorting.why_ask"),
        *(_group_item(say, preview, group, ["chapters"]) for group in series),
        buttons=(say.button("sort_files", f"/import files #{preview.id}"),),
        tone="warning",
    )


def files_card(view: View, preview: Task, report: Summary, page_number: int) -> Card:
    say, page = view.say, view.page(report.groups, page_number, f"/import files #{preview.id}")
    items = [_group_item(say, preview, group, _VERBS) for group in page.items]
    return say.card(say("sorting.title"), *items, page.position, say.note("sorting.hint"), buttons=page.buttons)


def left_out_card(say: Translator, preview: Task, report: Summary) -> Card:
    if not report.left_out:
        return say.card("", say.text("import.none_left_out"))
    count = sum(report.notes[kind]["count"] for kind in LEFT_OUT if kind in report.notes)
    return say.card(
        say("import.left_out", count=count),
        Text(text="\n".join(report.left_out), style="quote"),
        say.note("import.first_left_out", count=len(report.left_out)) if count > len(report.left_out) else None,
        buttons=(say.button("import_keep", f"/import keep {preview.id}"),),
    )


def imported_card(view: View, task: Task) -> Card:
    say, report = view.say, queue.output_of(view.book, task, STORE)
    clashes = {
        kind: listed for kind, listed in report.notes.items() if kind in ("gaps", "differs", "set_aside", "plans")
    }
    return say.card(
        say("import.done" if report.changeset else "import.unchanged", book=say.title_of(view.book.workspace)),
        Text(text=total(say, report, report.language)),
        *told(say, clashes),
        say.note("import.next" if report.chapters else "notes.next"),
        buttons=(
            *_next_steps(view)[: None if report.chapters else 2],
            say.button("undo_import", f"/undo C{report.changeset}") if report.changeset else None,
        ),
        tone="success",
    )


def _next_steps(view: View) -> list[Button]:
    say, write = view.say, view.write_next_button().model_copy(update={"style": "default"})
    return [
        say.button("learn", "/learn", "primary"),
        write,
        say.button("analyse", "/analyse"),
        say.button("contents", "/contents"),
    ]


def exported_card(view: View, task: Task) -> Card:
    say, report, language = view.say, queue.output_of(view.book, task, PACK), view.book.language
    arguments = ExportArguments.of(task)
    span = "-".join(map(str, arguments.range or ()))
    return say.card(
        say("export.done", book=say.title_of(view.book.workspace)),
        Text(text=total(say, report, language)),
        _samples(say, report, language),
        *told(say, report.notes),
        say.note("folder.exported") if report.folder is not None else None,
        *(File(key=file.key, name=file.name) for file in report.files),
        buttons=tuple(
            say.button("export_as", f"/export {kind} {span}".strip(), format=label)
            for kind, label in _OTHER_FORMATS.items()
            if kind != arguments.format
        ),
        tone="success",
    )


def _samples(say: Translator, report: Summary, language: str) -> Text | None:
    lines = []
    for one in report.samples:
        heading = say("chapter_titled", chapter=one.number, title=one.title) if one.number else one.title
        lines.append(f"{heading.rstrip(': ')} · {say(f'length.{language}', count=one.length)}")
    if lines and report.chapters > len(lines):
        lines.insert(-1, "⋮")
    return Text(text="\n".join(lines), style="quote") if lines else None
