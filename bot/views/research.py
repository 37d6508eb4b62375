"""The card for research results. No button is made from a tool's words."""

from bot.cards import Card, Item
from bot.views.view import View
from core.agents.research.inquiry import ResearchArguments
from core.agents.research.task import LOOK_UP
from core.book.history import changeset_of_task
from core.book.tables.entries import SIGNALS
from core.memory.guidance.research_notes import origin_of
from core.tasks import queue
from core.tasks.tables import Task
from core.text.strings import shorten


def researched_card(view: View, task: Task) -> Card:
    say, result = view.say, queue.output_of(view.book, task, LOOK_UP)
    signals, counts = (
        result.signals,
        {"unproven": result.unproven, "failed": result.failed, "crowded_out": result.crowded_out},
    )
    saved = changeset_of_task(view.book, task.id, "research")
    card = say.card(
        say("research.title", question=shorten(ResearchArguments.of(task).question, 30)),
        *(Item(text=one.text, note=origin_of(one)) for one in signals),
        say.note("research.saved") if signals else say.text("research.nothing", count=result.lookups),
        *(say.note(f"research.{name}", count=count) for name, count in counts.items() if count),
        say.note("research.down", servers=say.listed(result.down)) if result.down else None,
        view.rehearsal_note() if result.rehearsal else None,
        buttons=(
            say.button("signals", f"/file {SIGNALS}") if saved else None,
            say.undo_button(saved),
        ),
        tone="success" if signals else "warning",
    )
    return card.model_copy(update={"from_outside": True})
