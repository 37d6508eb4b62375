"""Cards for the answer to a question and for a Dream's report."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cards import Block, Card, Text
from bot.locales import Translator
from bot.views.entries import entry_item, evidence_of
from bot.views.view import View
from core.agents.analysis.question import ANSWER, QuestionArguments
from core.agents.extraction.consolidation.task import Tidied
from core.book.chapters import number_of
from core.book.history import changeset_of_task
from core.book.scope import Book
from core.book.tables.audience import Audience
from core.book.tables.entries import Entry
from core.book.tables.manuscript import Chapter
from core.tasks import queue
from core.tasks.tables import Step, Task
from core.text.strings import shorten


def audience_of_answer(book: Book, task: Task) -> Audience:
    """Readers may see an answer that was made from what they see, while they still see all that it cites."""
    sources, theirs = queue.output_of(book, task, ANSWER).sources, book.visible_to(Audience.READER)
    entries, chapters = {one.entry for one in sources if one.entry}, {one.chapter for one in sources if one.chapter}
    visible = len(theirs.get_many(Entry, entries)) + len(theirs.get_many(Chapter, chapters))
    return QuestionArguments.of(task).audience if visible == len(entries) + len(chapters) else Audience.FULL


def answer_card(view: View, task: Task) -> Card:
    result = queue.output_of(view.book, task, ANSWER)
    # In the whole book, an entry's span would show where a hidden one takes over.
    view = replace(view, book=view.book.visible_to(audience_of_answer(view.book, task)))
    book, say = view.book, view.say
    evidence: list[Block | None] = []
    for source in result.sources:
        if source.entry:
            entry = book.get(Entry, source.entry)
            evidence += [entry_item(view, entry), None if result.rehearsal else evidence_of(view, entry)]
        else:
            quoted = say("ask.passage", chapter=number_of(book, source.chapter), quotation=source.quotation)
            evidence.append(Text(text=quoted, style="quote"))
    title = shorten(QuestionArguments.of(task).question, 30)
    if result.rehearsal:
        told = say.text("stock.results" if evidence else "stock.no_results")
        return say.card(title, told, *evidence, say.note("rehearsal_brief"))
    return say.card(
        title,
        Text(text=result.answer) if result.answer else say.text("ask.not_recorded"),
        *evidence,
        say.note("report.embeddings_outage") if result.embeddings_outage else None,
        say.note("ask.correct_me") if result.answer else say.note("ask.tell_me"),
    )


def dream_card(view: View, task: Task) -> Card:
    say, steps = view.say, queue.steps_of(view.book, task)
    done = Tidied.model_validate({name: value for step in steps for name, value in step.output.items()})
    counts = {"merged": len(done.merged), "flagged": len(done.flagged), "archived": len(done.archived)}
    counts |= {"arcs": done.arcs, "weeks": done.weeks}
    changeset = changeset_of_task(view.book, task.id, "dream")
    lines = [say(f"dream.{name}", count=count) for name, count in counts.items() if count]
    return say.card(
        say("dream.title"),
        Text(text="\n".join(lines)) if lines else say.text("dream.nothing"),
        *failure_notes(say, steps),
        say.note("dream.untouched") if changeset else None,
        say.note("dream.remaining") if done.remaining else None,
        view.rehearsal_note() if done.rehearsal else None,
        buttons=(
            say.button("conflicts", "/conflicts", "primary") if done.flagged else None,
            say.button("details", f"/history C{changeset.number}") if changeset else None,
            say.button("roll_back", f"/undo C{changeset.number}", "danger") if changeset else None,
            say.button("dream_on", "/dream") if done.remaining else None,
        ),
    )


def failure_notes(say: Translator, steps: Iterable[Step]) -> list[Text]:
    """Name each step that failed without stopping its task, and say why."""
    failed = (step for step in steps if step.problem)
    return [
        say.note("report.step_failed", step=say(f"step.{one.name}"), why=say.problem(one.problem)) for one in failed
    ]
