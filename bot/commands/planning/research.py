"""Starting research, and an owner's choice among the servers that the operator offers."""

from bot.actions import Call, Plan, mutation, query
from bot.cards import Card, Item
from bot.commands.command import Request
from bot.commands.memory.model_tasks import MAX_QUESTION
from bot.commands.planning.plan import checked_instruction
from bot.commands.writing.tasks import still_capped
from bot.context import ReadContext, Refusal, WriteContext
from bot.parsing import plain
from config.research import Research
from core.agents.research.inquiry import ResearchArguments
from core.agents.research.servers import check_may_leave, enabled_in, on_offer, set_enabled
from core.agents.research.task import RESEARCH
from core.book.tables.entries import SIGNALS
from core.book.tables.workspaces import Role
from core.tasks import queue
from core.text.errors import UserError
from core.text.strings import shorten


def parse(request: Request) -> Call:
    return research(request.text) if request.text else show()


@query("research.show", Role.WRITER)
def show(ctx: ReadContext) -> Card:
    """List the research servers, and which of them this book may use."""
    return _servers(ctx, on_offer(ctx.settings.home))


@mutation("research.start", proposable=False)
def research(ctx: ReadContext, question: str) -> Plan:
    """Research a question with the servers that are enabled."""
    offered = on_offer(ctx.settings.home)
    if not enabled_in(ctx.book, offered):
        raise Refusal(_servers(ctx, offered))
    check_may_leave(ctx.book, checked_instruction(question, MAX_QUESTION))
    return Plan(lambda ctx: _start(ctx, question))


def _start(ctx: WriteContext, question: str) -> Card:
    going = (one for one in queue.unfinished_tasks(ctx.book) if one.kind == RESEARCH.name)
    task = next((one for one in going if ResearchArguments.of(one).question == question), None)
    task = task or ctx.submit(RESEARCH, ResearchArguments(question=question))
    queue.join_audience(task, ctx.listener)
    if capped := still_capped(ctx, [task]):
        return capped
    started = ctx.say.text("research.started", question=shorten(question, 30))
    return ctx.say.card("", started, buttons=(ctx.say.button("cancel", f"/cancel {task.id}"),))


@mutation("research.enable", Role.OWNER)
def enable(ctx: ReadContext, server: str) -> Plan | Card:
    """Let this book use a research server."""
    return _switch(ctx, plain(server), True)


@mutation("research.disable", Role.OWNER)
def disable(ctx: ReadContext, server: str) -> Plan | Card:
    """Stop this book from using a research server."""
    return _switch(ctx, plain(server), False)


def _switch(ctx: ReadContext, name: str, enabled: bool) -> Plan | Card:
    offered = on_offer(ctx.settings.home)
    if name and name not in offered.servers:
        raise UserError("no_such_server", name=shorten(name, 40), offered=ctx.say.listed(list(offered.servers)))

    def apply(ctx: WriteContext) -> Card:
        set_enabled(ctx.book, name, enabled)
        ctx.in_place = True
        return _servers(ctx, offered)

    return Plan(apply) if name else _servers(ctx, offered)


def _servers(ctx: ReadContext, offered: Research) -> Card:
    say, enabled = ctx.say, enabled_in(ctx.book, offered)
    items = [
        Item(
            text=" · ".join(filter(None, (name, server.about))),
            note=say("research.enabled" if name in enabled else "research.disabled"),
            buttons=(say.button(f"{verb}_server", f"/research {verb} {name}"),),
        )
        for name, server in offered.servers.items()
        for verb in ["disable" if name in enabled else "enable"]
    ]
    return say.card(
        say("research.servers"),
        say.text("research.how" if enabled else "problem.research_not_enabled"),
        *items,
        say.note("research.privacy"),
        buttons=(say.button("signals", f"/file {SIGNALS}") if enabled else None,),
    )
