"""Asking the room what the book is. A round is a task's output and its answers are memory, so nothing expires."""

from dataclasses import dataclass

from sqlalchemy import select

from core.agents.planning import brief
from core.agents.planning.payloads import Asked, PlanChanges, Question
from core.agents.planning.prompt import ask_planner
from core.book.changesets import Changes
from core.book.chapters import last_written_number
from core.book.details import AnswerDetails
from core.book.scope import Book
from core.book.tables.entries import Entry, Kind, Origin, Status, Subkind
from core.llm.output_schema import OutputSchema
from core.llm.prompts.labels import LABELS
from core.memory.ledger import add_entry, checked
from core.memory.outline import part_of_plan, parts_of_plan
from core.tasks import queue
from core.tasks.events import Event
from core.tasks.kinds import SKIPPED, Outcome, StepKind, TaskKind
from core.tasks.payloads import Arguments
from core.tasks.step_context import StepContext
from core.tasks.tables import QueueName, Task, TaskStatus
from core.text.errors import UserError
from core.text.strings import shorten

MOST_ROUNDS = 3
MOST_QUESTIONS, MOST_OPTIONS = 3, 3


class InterviewArguments(Arguments):
    # From 1. Past the last round the task only writes the brief.
    round: int


class Interview(OutputSchema):
    genre: str = ""
    theme: str = ""
    style: str = ""
    length: str = ""
    questions: list[Question]


@dataclass(frozen=True)
class Round:
    task: Task
    asked: Asked
    # By the question's place from 0.
    answers: dict[int, Entry]

    @property
    def number(self) -> int:
        return InterviewArguments.of(self.task).round

    @property
    def unanswered(self) -> list[int]:
        return [index for index in range(len(self.asked.questions)) if index not in self.answers]


def is_undefined(book: Book) -> bool:
    return part_of_plan(book, Subkind.BRIEF) is None and last_written_number(book) == 0


def round_of(book: Book, task: Task) -> Round | None:
    asked = queue.output_of(book, task, _ASK)
    if not asked.questions:
        return None
    answers = [entry for entry in parts_of_plan(book, Subkind.ANSWER) if AnswerDetails.of(entry).round == task.id]
    return Round(task, asked, {AnswerDetails.of(entry).index: entry for entry in answers})


def latest_turn(book: Book) -> Task | None:
    return book.first(select(Task).where(Task.kind == INTERVIEW.name).order_by(Task.id.desc()))


def open_round(book: Book) -> Round | None:
    """Return the round that awaits answers: None while the next is being made, and once the book has begun."""
    task = latest_turn(book)
    if task is None or task.status != TaskStatus.COMPLETED or not is_undefined(book):
        return None
    return None if queue.unfinished_book_work(book) else round_of(book, task)


def record_answer(changes: Changes, current: Round, index: int | None, answer: str) -> None:
    """Record an answer, which replaces any earlier one to that question. With no index, it is to the whole round."""
    language, questions = changes.book.language, current.asked.questions
    if index in current.answers:
        changes.update(current.answers[index or 0], status=Status.ARCHIVED)
    asked = questions if index is None else [questions[index]]
    text = LABELS.say(language, "answer", question=" ".join(one.question for one in asked), answer=checked(answer))
    details = AnswerDetails(round=current.task.id, index=-1 if index is None else index, answer=answer).stored()
    add_entry(changes, Kind.OUTLINE, text, Origin.PERSON, subkind=Subkind.ANSWER, details=details)


def ask_round(job: StepContext) -> Outcome[Asked]:
    number = InterviewArguments.of(job.task).round
    if number > MOST_ROUNDS:
        return SKIPPED
    try:
        made = ask_planner(job, "interview", Interview, round=number, rounds=MOST_ROUNDS)
    except UserError as problem:  # the book can be started without it
        return Outcome(Asked(failed=True), events=(Event.INTERVIEW,), warning=problem)
    questions = [
        Question(
            question=shorten(one.question, 200),
            options=[shorten(option, 120) for option in one.options if option][:MOST_OPTIONS],
        )
        for one in made.questions[:MOST_QUESTIONS]
    ]
    output = Asked(**made.model_dump(exclude={"questions"}), questions=questions, rehearsal=job.runtime.model.rehearsal)
    return Outcome(output, events=(Event.INTERVIEW,) if questions else ())


def conclude(job: StepContext) -> Outcome[PlanChanges]:
    asked = job.output("interview", Asked)
    if asked.questions or asked.failed:
        return SKIPPED
    made = brief.brief(job)
    return Outcome(effects=made.effects, events=(Event.PLANNED,))


_ASK = StepKind("interview", ask_round, Asked)
INTERVIEW = TaskKind(
    "interview",
    QueueName.SHORT,
    InterviewArguments,
    steps=(_ASK, StepKind("brief", conclude, PlanChanges)),
    shows_progress=False,
)
