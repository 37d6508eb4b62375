"""Cards for a continuation and for a half-written chapter."""

from bot.cards import Button, Card
from bot.views.chapter import document_of
from bot.views.versions import chapter_name, exact, handle, read_button
from bot.views.view import View
from core.agents.continuation import REASON, ContinuationArguments
from core.agents.payloads import ContextRecord, DraftRecord, Saved
from core.book.chapters import current_version
from core.book.history import changeset_of_task
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Chapter, Version
from core.memory.undo import undoer_of
from core.tasks import queue
from core.tasks.tables import Task
from core.text.seams import stops_mid_sentence
from core.text.strings import length_of, shorten


def half_written_buttons(view: View, chapter: Chapter) -> tuple[Button | None, ...]:
    say = view.say
    return (
        say.button("append", f"/append {handle(chapter)}", "primary"),
        say.button("complete", f"/write {chapter.number}") if chapter.number else None,
        say.button("finished", f"/keep {handle(chapter)}"),
    )


def saved_card(
    view: View, chapter: Chapter, changeset: Changeset | None, *, goes_on: bool, heading: int | None = None
) -> Card:
    say, name, version = view.say, chapter_name(view, chapter), current_version(view.book, chapter)
    assert version is not None
    undo = say.undo_button(changeset)
    return say.card(
        "",
        say.text("paste.other_heading", chapter=heading, name=name) if heading not in (None, chapter.number) else None,
        say.text("half.saved", name=name, version=version.number, length=view.length(version.length)),
        None if goes_on else say.note("half.note"),
        buttons=() if goes_on else (*half_written_buttons(view, chapter), undo),
        tone="success",
    )


def continued_card(view: View, task: Task) -> Card | None:
    book, say = view.book, view.say
    changeset = changeset_of_task(book, task.id, REASON)
    if changeset is None or undoer_of(book, changeset):  # while the card waited to be sent
        return None
    steps = {step.name: step for step in queue.steps_of(book, task)}
    context, version = ContextRecord.of(steps["load_context"]), book.get(Version, Saved.of(steps["save"]).version)
    base, chapter = book.get(Version, context.base or 0), book.get(Chapter, version.chapter_id)
    new = version.text[len(base.text.rstrip()) :].lstrip("\r\n")
    lengths = {"added": view.length(length_of(new, book.language)), "length": view.length(version.length)}
    # Undoing another try would bring the one before it back.
    undo = f"/use {exact(chapter, base)}" if ContinuationArguments.of(task).replaces else f"/undo C{changeset.number}"
    joint = "append.mid_sentence" if stops_mid_sentence(base.text) else "append.after"
    return say.card(
        say("append.title", name=chapter_name(view, chapter)),
        say.note(joint, end=" ".join(base.text.split())[-20:]),
        document_of(view, chapter.number or 0, version).model_copy(update={"text": new}),
        say.note("append.half" if chapter.unfinished else "append.whole", **lengths),
        say.note("report.struck", entry=context.struck_for) if context.struck_for else None,
        *(say.note("report.removed", text=shorten(text, 60)) for text in DraftRecord.of(steps["draft"]).removed[:3]),
        view.note_if_stock([version]),
        buttons=(
            say.button("append", f"/append {handle(chapter)}", "primary"),
            say.button("append_again", f"/append {exact(chapter, version)} again"),
            say.button("append_undo", undo),
            say.button("finished", f"/keep {handle(chapter)}") if chapter.unfinished else None,
            read_button(view, chapter, version),
        ),
        tone="success",
    )
