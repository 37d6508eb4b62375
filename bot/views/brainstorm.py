"""The card of a brainstorm's choices."""

from bot.cards import Card, Item
from bot.views.view import View
from core.agents.brainstorm.counting import count_wished
from core.agents.brainstorm.task import OFFER, BrainstormArguments, Choice, Subject
from core.book.chapters import number_of
from core.tasks import queue
from core.tasks.tables import Task


def brainstorm_card(view: View, task: Task) -> Card:
    say, asked, offered = view.say, BrainstormArguments.of(task), queue.output_of(view.book, task, OFFER)
    numbered = list(enumerate(offered.choices, 1))
    subject = "chapter_titles" if asked.chapter else asked.subject
    chapter = number_of(view.book, asked.chapter) if asked.chapter else offered.next_chapter
    clashes = [say("brainstorm.clash", name=name, other=other) for name, other in offered.clashes.items()]
    is_for = asked.subject == "names" and offered.purpose
    wished = count_wished(asked.instruction) or 0
    return say.card(
        say(f"brainstorm.title.{subject}", chapter=chapter),
        say.text("brainstorm.purpose", purpose=offered.purpose) if is_for else None,
        *(Item(text=f"{place}. {one.text}", note=_note(view, asked.subject, one)) for place, one in numbered),
        say.note("brainstorm.clashes", names=say.listed(clashes)) if clashes else None,
        say.note("brainstorm.spoilers", count=offered.spoilers) if offered.spoilers else None,
        say.note("brainstorm.fewer", wished=wished, count=len(numbered)) if 0 < len(numbered) < wished else None,
        say.note(f"brainstorm.hint.{subject}", chapter=chapter) if numbered else say.text("brainstorm.none"),
        view.rehearsal_note() if offered.rehearsal else None,
        buttons=(
            *(say.button("keep_choice", f"/brainstorm keep #{task.id} {place}", number=place) for place, _ in numbered),
            say.button("other_directions", f"/brainstorm more #{task.id}"),
        ),
        asks=True,
    )


def _note(view: View, subject: Subject, choice: Choice) -> str:
    tags = view.say("blurb.tags" if subject == "blurb" else "direction.threads", names=view.say.listed(choice.tags))
    return " · ".join(filter(None, (choice.note, tags if choice.tags else "")))
