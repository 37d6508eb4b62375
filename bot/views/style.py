"""The card for a book's locked style."""

from bot.cards import Card, Document
from bot.views.view import View
from core.agents.analysis.style import LEARN_STYLE
from core.book.chapters import last_written_number
from core.book.history import changeset_of_task
from core.book.tables.entries import Subkind
from core.book.tables.history import Changeset
from core.memory.guidance.files import guidance_of
from core.tasks import queue
from core.tasks.tables import Task


def style_card(view: View, undo: Changeset | None = None, *, rehearsal: bool = False) -> Card:
    say, locked, last = view.say, guidance_of(view.book, Subkind.STYLE), last_written_number(view.book)
    if not locked:
        learn = say.button("learn_style", f"/style {max(1, last - 2)}-{last}") if last else None
        return say.card("", say.text("style.none"), buttons=(learn,))
    return say.card(
        say("style.title"),
        Document(file_name=f"{view.say('subkind.style')}.txt", text=locked[-1].text),
        say.note("style.hint", entry=locked[-1].label),
        view.rehearsal_note() if rehearsal else None,
        buttons=(
            view.write_next_button(),
            say.undo_button(undo) or say.button("unlock_style", "/style off"),
        ),
        tone="success" if undo else "info",
    )


def learned_card(view: View, task: Task) -> Card:
    rehearsal = queue.output_of(view.book, task, LEARN_STYLE).rehearsal
    return style_card(view, changeset_of_task(view.book, task.id, "style"), rehearsal=rehearsal)
