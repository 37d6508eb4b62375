"""The card for a round of the interview."""

from bot.cards import Block, Button, Card, Text
from bot.views.planning import part_card
from bot.views.view import View
from core.agents.planning.interview import Round, is_undefined, round_of
from core.book.details import AnswerDetails
from core.tasks import queue
from core.tasks.tables import Task
from core.text.strings import shorten

LETTERS = "ABC"


def round_card(view: View, current: Round, *, finished: bool = False) -> Card:
    """Show the whole round, with buttons for the first open question only, so that they fit on any platform."""
    say, asked, waiting = view.say, current.asked, [] if finished else current.unanswered
    blocks: list[Block] = []
    for index, question in enumerate(asked.questions):
        lines = [f"{index + 1}. {question.question}"]
        if entry := current.answers.get(index):
            lines.append(
                say("interview.answered", answer=AnswerDetails.of(entry).answer, who=view.name_of(entry.author_id))
            )
        elif index in waiting:
            lines += [f"{letter}. {option}" for letter, option in zip(LETTERS, question.options, strict=False)]
        blocks.append(Text(text="\n".join(lines)))
    if free := current.answers.get(-1):
        blocks.append(
            say.text("interview.answered", answer=AnswerDetails.of(free).answer, who=view.name_of(free.author_id))
        )
    guess = " · ".join(filter(None, (asked.genre, asked.theme, asked.style, asked.length)))
    return say.card(
        say("interview.title", round=current.number),
        say.note("interview.guess", guess=guess) if guess and not current.answers else None,
        *blocks,
        say.note("interview.hint") if waiting else say.note("interview.next"),
        say.note("rehearsal_brief") if asked.rehearsal else None,
        buttons=()
        if finished
        else (*(_choices(view, current, waiting[0]) if waiting else ()), say.button("decide_all", "/plan brief")),
    )


def _choices(view: View, current: Round, index: int) -> list[Button]:
    number, command = index + 1, f"/answer #{current.task.id} {index + 1}"
    options = zip(LETTERS, current.asked.questions[index].options, strict=False)
    return [
        *(
            Button(label=f"{number}{letter} {shorten(option, view.glance // 10)}", command=command + letter)
            for letter, option in options
        ),
        view.say.button("you_decide", command + "?"),
    ]


def interview_card(view: View, task: Task) -> Card | None:
    say, step = view.say, queue.steps_of(view.book, task)[0]
    if not is_undefined(view.book):
        return None
    if step.problem:
        why = say.text("interview.failed", why=say.problem(step.problem))
        buttons = (say.button("retry", "/interview"), view.write_next_button())
        return say.card("", why, buttons=buttons, tone="warning")
    current = round_of(view.book, task)
    return round_card(view, current) if current else part_card(view, "brief")
