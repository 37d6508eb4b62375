"""Commands that have a model work on memory: answering a question from it, and consolidating it."""

from bot.actions import Confirmation, Plan, mutation
from bot.cards import Card
from bot.commands.planning.plan import checked_instruction
from bot.commands.task_start import submitting
from bot.commands.writing.tasks import still_capped
from bot.context import ReadContext, Usage, WriteContext
from core.agents.analysis.question import QUESTION, QuestionArguments
from core.agents.extraction.consolidation.task import DREAM
from core.agents.runs import moving
from core.book.tables.audience import Audience
from core.book.tables.workspaces import Role
from core.tasks import queue
from core.tasks.payloads import Arguments
from core.tasks.tables import QueueName

MAX_QUESTION = 500


@mutation("memory.ask", Role.READER, confirmation=Confirmation.NONE, when_archived=True, reply="filtered")
def ask(ctx: ReadContext, question: str) -> Plan:
    """Answer a question about the book."""
    if not checked_instruction(question, MAX_QUESTION):
        raise Usage

    return submitting(QUESTION, QuestionArguments(question=question, sees_secrets=ctx.audience == Audience.FULL))


@mutation("memory.dream")
def dream(ctx: ReadContext) -> Plan:
    """Consolidate memory as soon as nothing is being written."""
    return Plan(_dream)


def _dream(ctx: WriteContext) -> Card:
    unfinished = queue.unfinished_tasks(ctx.book)
    if task := next((task for task in unfinished if task.kind == DREAM.name), None):
        queue.join_audience(task, ctx.listener)
        task.person_id = task.person_id or ctx.person.id
        if capped := still_capped(ctx, [task]):
            return capped
    else:
        ctx.submit(DREAM, Arguments())
    busy = any(task.lane == QueueName.BOOK for task in moving(unfinished))
    return ctx.say.card("", ctx.say.text("dream.queued" if busy else "dream.started"))
