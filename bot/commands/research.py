"""Starting research, and an owner's choice among the servers that the operator offers."""

from bot.cards import Card, Item
from bot.commands.tasks import MAX_QUESTION, still_capped
from bot.parsing import plain
from bot.turn import Refusal, Turn
from config.research import Research
from core.errors import Problem
from core.memory.tables import SIGNALS
from core.research.servers import check_may_leave, enabled_in, on_offer, set_enabled
from core.research.task import RESEARCH
from core.tasks import board
from core.text import shorten


def research(turn: Turn, question: str) -> Card:
    offered = on_offer(turn.settings.home)
    if not question:
        return _servers(turn, offered)
    if not enabled_in(turn.book, offered):
        raise Refusal(_servers(turn, offered))
    if len(question) > MAX_QUESTION:
        raise Problem("instruction_too_long", length=len(question), limit=MAX_QUESTION)
    check_may_leave(turn.book, question)
    going = (one for one in board.unfinished_tasks(turn.book) if one.kind == RESEARCH.name)
    task = next((one for one in going if one.arguments["question"] == question), None)
    task = task or turn.submit(RESEARCH, question=question)
    board.join_audience(task, turn.listener)
    if capped := still_capped(turn, [task]):
        return capped
    started = turn.say.text("research.started", question=shorten(question, 30))
    return turn.say.card("", started, buttons=(turn.say.button("cancel", f"/cancel {task.id}"),))


def enable(turn: Turn, arguments: str) -> Card:
    return _switch(turn, plain(arguments), True)


def disable(turn: Turn, arguments: str) -> Card:
    return _switch(turn, plain(arguments), False)


def _switch(turn: Turn, name: str, enabled: bool) -> Card:
    offered = on_offer(turn.settings.home)
    if name and name not in offered.servers:
        raise Problem("no_such_server", name=shorten(name, 40), offered=turn.say.listed(list(offered.servers)))
    if name:
        set_enabled(turn.book, name, enabled)
        turn.in_place = True
    return _servers(turn, offered)


def _servers(turn: Turn, offered: Research) -> Card:
    say, enabled = turn.say, enabled_in(turn.book, offered)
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
