"""The research task: it asks the tools of MCP servers, and keeps the notes that their output bears out."""

from core.agents.payloads import GeneratedOutput
from core.agents.research.inquiry import Inquiry, ResearchArguments
from core.agents.research.notes import MOST_NOTES, proven
from core.agents.research.servers import check_may_leave, enabled_in, on_offer
from core.book.changesets import changing
from core.book.scope import Book
from core.memory.guidance.research_notes import Signal, add_signals
from core.tasks.events import Event
from core.tasks.kinds import Outcome, StepKind, TaskKind
from core.tasks.step_context import StepContext
from core.tasks.tables import QueueName, Task
from core.text.errors import UserError
from core.text.strings import shorten


class Researched(GeneratedOutput):
    signals: list[Signal]
    # Counts: notes that no tool's output bears out, calls made, calls that failed, and older signals dropped for room.
    unproven: int
    lookups: int
    failed: int
    crowded_out: int
    # The servers that could not be reached.
    down: list[str]


def look_up(job: StepContext) -> Outcome[Researched]:
    research, question = on_offer(job.runtime.models.settings.home), ResearchArguments.of(job.task).question
    with job.read() as book:
        check_may_leave(book, question)
        servers, language, locale = enabled_in(book, research), book.language, book.locale
    if not servers:
        raise UserError("research_not_enabled")
    from core.agents.research.toolbox import open_toolbox  # the SDK is optional, and slow to load

    with open_toolbox(servers, research.tool_seconds, job.stop) as toolbox:
        if not toolbox.tools:
            raise UserError("research_unreachable", servers=", ".join(servers))
        inquiry = Inquiry(job, research, toolbox, locale)
        notes = inquiry.notes()
    lookups = inquiry.lookups
    if lookups and all(one.failure for one in lookups):
        _start_afresh(job, question)
        raise UserError("research_tools_failed")
    signals = proven(notes, lookups, language)

    def effects(book: Book) -> Researched:
        book.get(Task, job.task.id).arguments = ResearchArguments(question=question).stored()
        with changing(book, job.actor, "research", question=shorten(question, 30)) as changes:
            return Researched(
                signals=signals,
                unproven=max(0, min(len(notes), MOST_NOTES) - len(signals)),
                lookups=len(lookups),
                failed=sum(bool(one.failure) for one in lookups),
                crowded_out=add_signals(changes, question, signals),
                down=list(toolbox.down),
                rehearsal=job.runtime.model.rehearsal,
            )

    return Outcome(effects=effects, events=(Event.RESEARCHED,))


def _start_afresh(job: StepContext, question: str) -> None:
    """Forget the lookups and stored answers, since the model's own choices may be what failed."""
    with job.write() as book:
        book.get(Task, job.task.id).arguments = ResearchArguments(question=question).stored()
    job.forget_answers()


LOOK_UP = StepKind("look_up", look_up, Researched)
RESEARCH = TaskKind("research", QueueName.RESEARCH, ResearchArguments, steps=(LOOK_UP,), shows_progress=False)
