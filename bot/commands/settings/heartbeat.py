"""Turning a book's idle checks on and off, and reading the installation's health log."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.actions import Call, Plan, mutation, query
from bot.cards import Card, Item
from bot.commands.command import Request
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import SWITCH, plain
from bot.schedules.destinations import lasting_place
from bot.views.notices import notices_card
from core.agents.analysis.idle_checks import run_idle_checks
from core.memory.guidance.files import HEARTBEAT, read_file, write_file
from core.tasks.schedules import health_log
from core.tasks.schedules.checklist import EVERY_LOOK, checklist_of
from core.tasks.schedules.watches import start_watching, stop_watching, watch_of
from core.text.errors import UserError
from core.text.strings import shorten


def parse(request: Request) -> Call:
    if request.text and plain(request.text) not in SWITCH:
        raise Usage
    return switch(SWITCH[plain(request.text)]) if request.text else show()


@query("heartbeat.show")
def show(ctx: ReadContext) -> Card:
    """Show whether the idle checks are on."""
    return _card(ctx)


@mutation("heartbeat.switch", reply="public")
def switch(ctx: ReadContext, on: bool) -> Plan:
    """Turn the idle checks on, reporting to this chat, or off."""

    def apply(ctx: WriteContext) -> Card:
        if on and not read_file(ctx.book, HEARTBEAT):
            with ctx.changing("file", name=HEARTBEAT) as changes:
                write_file(changes, HEARTBEAT, ctx.say("idle.usual"))
        if on:
            watch_from_here(ctx)
        else:
            stop_watching(ctx.book)
        return _card(ctx)

    return Plan(apply)


def _card(ctx: ReadContext) -> Card:
    edit = ctx.say.button("edit_checklist", f"/file {HEARTBEAT}")
    return with_standing(ctx, ctx.say.card(ctx.say("idle.name"), buttons=(edit,)))


@query("heartbeat.check_now")
def check_now(ctx: ReadContext) -> Card:
    """Run every idle check now."""
    found = run_idle_checks(ctx.book, EVERY_LOOK | checklist_of(ctx.book).looks)
    nothing = ctx.say.card("", ctx.say.text("idle.nothing"), buttons=(ctx.say.button("threads", "/threads"),))
    return notices_card(ctx.view, found) if found else nothing


def watch_from_here(ctx: WriteContext) -> None:
    chat, thread = lasting_place(ctx)
    start_watching(ctx.book, chat.key, thread)


def with_standing(ctx: ReadContext, card: Card) -> Card:
    """Add to a card whether the idle checks are on, and how their checklist was understood."""
    say, checklist = ctx.say, checklist_of(ctx.book)
    is_on = bool(checklist.looks and watch_of(ctx.book))
    looks = say.listed([say(f"idle.look.{name}", count=count) for name, count in checklist.looks.items()])
    told = say.text("idle.on", looks=looks, count=checklist.cards_a_day) if is_on else say.text("idle.off")
    unread = [say.text("idle.unread", line=shorten(line, 40)) for line in checklist.unread[:1]]
    toggle = say.button("look_off", "/heartbeat off") if is_on else say.button("look_on", "/heartbeat on", "primary")
    return card.model_copy(update={"blocks": (*card.blocks, told, *unread), "buttons": (*card.buttons, toggle)})


@query("health_log.show", scope="chat", reply="public")
def pulse(ctx: ReadContext, page_number: int = 1) -> Card:
    """Show the health log to the operator, in private."""
    say, zone = ctx.say, ZoneInfo(ctx.settings.time_zone)
    if ctx.chat.is_group or not ctx.person.operator:
        raise UserError("operator_in_private")
    page = ctx.view.page(health_log.latest(ctx.tx), page_number, "/pulse")
    items = [
        Item(
            text=say(f"pulse.{one.code}", **one.details),
            note=f"{datetime.fromtimestamp(one.created_at, zone):%m-%d %H:%M}",
        )
        for one in page.items
    ]
    return say.card(
        say("pulse.title"), *items, page.position if items else say.text("pulse.none"), buttons=page.buttons
    )
