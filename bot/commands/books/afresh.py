"""Starting afresh after a rehearsal, or keeping its stock text knowingly."""

from bot.actions import Call, Plan, mutation, query
from bot.cards import Button, Card, Text
from bot.commands.command import QUOTE_MARK, Request
from bot.context import ReadContext, Refusal, Usage, WriteContext
from bot.views.stock import stock_in_words, stock_question
from core.book.stock import AFRESH, has_stock, has_undecided_stock, set_stock_kept
from core.book.tables.audience import Audience
from core.book.tables.entries import Subkind
from core.memory.afresh import remove_stock
from core.memory.outline import part_of_plan
from core.tasks import queue
from core.tasks.execution import STOCK_UNDECIDED
from core.tasks.messages.inbox import has_uploads
from core.tasks.tables import TaskStatus
from core.text.strings import shorten


def ask_first(ctx: ReadContext, request: str) -> None:
    """Refuse, with the question, a request that would have a real model build on stock rows."""
    if not ctx.settings.model.rehearsal and has_undecided_stock(ctx.book.visible_to(Audience.FULL)):
        if ctx.incoming.quoted_text and QUOTE_MARK not in request:
            request += QUOTE_MARK + ctx.incoming.quoted_text
        question = stock_question(ctx.view, "" if has_uploads(ctx.tx, ctx.inbox_id) else request)
        raise Refusal(question.model_copy(update={"workspace": ctx.book.id}))


def parse(request: Request) -> Call:
    word, _, rest = request.text.partition(" ")
    if word.lower() in ("keep", "保留"):
        return keep(rest + QUOTE_MARK + request.quoted if rest and request.quoted else rest)
    if request.text.lower() in ("go", "确认"):
        return start()
    if request.text:
        raise Usage
    return offer()


@query("stock.show")
def offer(ctx: ReadContext) -> Card:
    """Show what rehearsal left in the book, and the two ways on."""
    return stock_question(ctx.view) if has_stock(ctx.book) else ctx.say.card("", ctx.say.text("stock.none"))


@mutation("stock.remove")
def start(ctx: ReadContext) -> Plan | Call:
    """Take out what rehearsal made, in one change, and cancel the work that would have built on it."""
    if not has_stock(ctx.book):
        return offer()

    def apply(ctx: WriteContext) -> Card:
        book, say, removed = ctx.book, ctx.say, stock_in_words(ctx.view)
        tasks = [task for task in queue.unfinished_tasks(book) if ctx.kinds[task.kind].asks_model]
        queue.cancel_all(ctx.tx, book, tasks)
        with ctx.changing_in_batches(AFRESH) as changes:
            remove_stock(changes)
        set_stock_kept(book, False)
        idea = part_of_plan(book, Subkind.IDEA)
        card = say.card(
            say("stock.removed_title"),
            say.text("stock.removed", stock=removed),
            Text(text=shorten(idea.text, 200), style="quote") if idea else None,
            say.note("stock.cancelled") if any(task.person_id for task in tasks) else None,
            buttons=(
                say.button("write_on", "/write", "primary") if changes.queued else ctx.view.write_next_button(),
                say.button("plan_afresh", "/plan") if idea else None,
                say.undo_button(changes.changeset),
            ),
            tone="success",
        )
        return ctx.when_done(changes, card)

    return Plan(apply)


@mutation("stock.keep")
def keep(ctx: ReadContext, request: str = "") -> Plan | Call:
    """Let a real model build on what rehearsal made, which stays marked."""
    if not has_stock(ctx.book):
        return offer()

    def apply(ctx: WriteContext) -> Card:
        set_stock_kept(ctx.book, True)
        for task in queue.unfinished_tasks(ctx.book):
            if task.status == TaskStatus.WAITING and task.problem == STOCK_UNDECIDED.as_json():
                queue.resume(ctx.tx, ctx.book, task, None)
        say = ctx.say
        return say.card(
            "",
            say.text("stock.kept"),
            Text(text=shorten(request, 200), style="quote") if request else None,
            buttons=(Button(label=say("button.as_asked"), command=request, style="primary") if request else None,),
            asks=bool(request),
        )

    return Plan(apply)
