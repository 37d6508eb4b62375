"""Cards for the results of analysing a book's chapters."""

from sqlalchemy import func, select

from bot.cards import Card, Document, Text
from bot.locales import Translator
from bot.views.entries import unverified_items
from bot.views.view import View
from core.agents.analysis.inferred_plan import main_cast
from core.agents.analysis.note_reading import NotesRead
from core.agents.analysis.task import ANALYSE, READ_NOTES
from core.agents.extraction.bulk import BulkRead, ReadingArguments, unread, unread_of
from core.book.chapters import number_of
from core.book.stock import stock_entries
from core.book.tables.entries import LATEST, Entry, Subkind
from core.book.tables.manuscript import Chapter
from core.book.timeline import holds_at
from core.memory.guidance.files import guidance_of
from core.memory.guidance.skills import Skill
from core.memory.ledger import open_conflicts, unverified
from core.memory.outline import part_of_plan
from core.tasks import queue
from core.tasks.tables import Task
from core.text.strings import shorten

_PARTS = {"structure", "pace", "hooks", "technique"}


def reading_so_far(view: View, task: Task) -> str:
    left = view.book.first(unread_of(view.book, task).with_only_columns(func.count(Chapter.id)).order_by(None)) or 0
    count = ReadingArguments.of(task).count
    return view.say("study.so_far", done=max(0, count - left), count=count)


def _shortfalls(view: View, task: Task) -> list[Text]:
    say, notes = view.say, []
    for step in queue.steps_of(view.book, task):
        why = say.problem(step.problem)
        if missed := BulkRead.of(step).passed_over:
            numbers = say.listed([str(number_of(view.book, chapter_id)) for chapter_id in missed[:20]])
            notes.append(say.note("study.passed_over", count=len(missed), numbers=numbers, why=why))
        elif why:
            notes.append(say.note("report.step_failed", step=say(f"step.{step.name}"), why=why))
    return notes


def studied_card(view: View, task: Task) -> Card:
    book, say, brief, cast = view.book, view.say, part_of_plan(view.book, Subkind.BRIEF), main_cast(view.book)
    threads = book.first(select(func.count(Entry.id)).where(Entry.subkind == Subkind.OPEN, holds_at(LATEST))) or 0
    steps = {step.name: step for step in queue.steps_of(book, task)}
    learnt = NotesRead.of(steps[READ_NOTES.name]) if READ_NOTES.name in steps else NotesRead()
    return say.card(
        say("study.done", book=say.title_of(book.workspace)),
        Text(text=reading_so_far(view, task), style="note") if ReadingArguments.of(task).count else None,
        say.text("notes.learnt", count=learnt.added) if learnt.added else None,
        say.note("notes.unfounded", count=learnt.unfounded) if learnt.unfounded else None,
        Text(text=shorten(brief.text, view.glance * 4), style="quote") if brief else None,
        say.text("study.cast", names=say.listed(cast)) if cast else None,
        say.text("study.threads", count=threads) if threads else None,
        say.note("study.style") if guidance_of(book, Subkind.STYLE) else None,
        *_shortfalls(view, task),
        *unverified_items(view, book.all(unverified().with_only_columns(Entry.id).order_by(Entry.id))),
        view.note_if_stock(book.all(stock_entries().limit(1))),
        buttons=(
            view.write_next_button(),
            say.button("conflicts", "/conflicts") if open_conflicts(book) else None,
            say.button("cast", "/cast"),
            say.button("threads", "/threads"),
            say.button("study_more", "/learn all") if book.first(unread(for_sheets=True)) else None,
        ),
    )


def skill_from(view: View, task: Task) -> Skill | None:
    lessons = queue.output_of(view.book, task, ANALYSE).lessons
    say, title = Translator.about(view.book.workspace, view.book.language), shorten(view.book.workspace.title, 24)
    body = "\n".join(f"- {lesson}" for lesson in lessons)
    return (
        Skill(say("analysis.skill", title=title), say("analysis.about", title=title), ["outline", "draft"], body)
        if body
        else None
    )


def analysis_card(view: View, task: Task) -> Card:
    say, skill = view.say, skill_from(view, task)
    found = queue.output_of(view.book, task, ANALYSE)
    parts = found.model_dump(include=_PARTS) | {
        "figures": "\n".join(found.figures),
        "lessons": skill.body if skill else "",
    }
    text = "\n\n".join(f"{say(f'analysis.part.{part}')}\n{told}" for part, told in parts.items() if told)
    return say.card(
        say("analysis.title", book=say.title_of(view.book.workspace)),
        Document(file_name=f"{say('analysis.called')}.txt", text=text),
        *_shortfalls(view, task),
        say.note("analysis.save_hint") if skill else None,
        view.rehearsal_note() if found.rehearsal else None,
        buttons=(say.button("shelf", "/books"), say.button("analyse_again", "/analyse all")),
    )
