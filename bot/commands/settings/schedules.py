"""Setting, listing, pausing and removing schedules."""

from bot.actions import Call, Plan, mutation, query
from bot.cards import Card, Text
from bot.commands.batches import confirm_if_dear
from bot.commands.command import Request
from bot.commands.planning.plan import check_something_to_go_on, checked_instruction
from bot.commands.writing.write import MAX_BATCH
from bot.context import ReadContext, Refusal, Usage, WriteContext
from bot.schedules.destinations import lasting_place
from bot.schedules.orders import read_order
from bot.sums import typed
from bot.views.models import quote_in_words
from bot.views.planning import ended_card
from bot.views.schedules import schedule_card, schedules_card
from core.agents.estimates import may_fall_short, quote_chapters
from core.agents.runs import is_busy, left_at_its_cap, moving, unfinished_chapters
from core.book.chapters import is_written, last_written_number, number_of
from core.memory.journal import local_time
from core.memory.outline import is_past_the_end
from core.tasks.billing.amounts import Amount
from core.tasks.schedules import due_times
from core.tasks.schedules.tables import Schedule, ScheduleStatus
from core.text.errors import UserError


def parse(request: Request) -> Call:
    return add(request.text) if request.text else show()


@query("schedules.show")
def show(ctx: ReadContext) -> Card:
    """List the book's schedules."""
    if ctx.cap:
        raise Usage
    return _listed(ctx)


@mutation("schedules.add", cap="stored")
def add(ctx: ReadContext, description: str) -> Plan:
    """Schedule chapters. The description gives a time, a number of chapters and any instruction, in plain words."""
    book, say = ctx.book, ctx.say
    order = read_order(description, local_time(book, book.now()))
    if order is None or order.chapters < 1:
        raise Usage
    if order.chapters > MAX_BATCH:
        raise UserError("batch_too_large", limit=MAX_BATCH)
    if order.first_chapter is not None and order.when.cron:
        raise UserError("repeats_one_chapter")
    last = last_written_number(book)
    if order.first_chapter is not None and is_written(book, order.first_chapter):
        raise UserError("schedule_of_written", chapter=order.first_chapter)
    check_something_to_go_on(ctx)
    if is_past_the_end(book, order.first_chapter or last + 1):
        raise Refusal(ended_card(ctx.view))
    # Asked now, while somebody is awake to answer.
    confirm_if_dear(ctx, order.chapters, f"/schedule {description}", "schedule_capped")
    cap, instruction = ctx.cap, order.terms
    new = Schedule(
        person_id=ctx.person.id,
        cron=order.when.cron,
        due_at=order.when.once.timestamp() if order.when.once else None,
        chapters=order.chapters,
        first_chapter=order.first_chapter,
        terms=f"{typed(cap, settled=ctx.sums_settled)} {checked_instruction(instruction)}".strip(),
    )
    same = next((one for one in due_times.schedules_of(book) if _asks_the_same(one, new)), None)
    if same and same.status == ScheduleStatus.PAUSED:
        return _resuming(same)

    def apply(ctx: WriteContext) -> Card:
        chat, new.thread = lasting_place(ctx)
        new.chat_key = chat.key
        if same is None:
            due_times.add(book, new)
        stuck = None if is_busy(book) or left_at_its_cap(book) else next(iter(unfinished_chapters(book)), None)
        return schedule_card(
            ctx.view,
            same or new,
            ctx.settings.money.currency,
            "exists" if same else "set",
            *_quote(ctx, order.chapters, cap),
            say.text("schedule.behind", chapter=number_of(book, stuck.chapter_id)) if stuck else None,
            say.note("schedule.on_the_page") if chat is not ctx.chat else None,
        )

    return Plan(apply)


def _quote(ctx: ReadContext, chapters: int, cap: Amount) -> list[Text]:
    if ctx.settings.model.rehearsal:
        return []
    quote, basis = quote_chapters(ctx.book, ctx.settings, chapters)
    told = Text(text=quote_in_words(ctx.view, ctx.settings, chapters, quote, basis), style="note")
    return [told, ctx.say.text("schedule.cap_short")] if may_fall_short(cap, quote, chapters) else [told]


def _asks_the_same(one: Schedule, new: Schedule) -> bool:
    """Whether two schedules ask for the same work at the same time, which is then done only once."""
    at_once = not new.cron and abs((one.due_at or one.reckoned_at) - (new.due_at or 0)) < 60
    work = [(each.cron, each.chapters, each.first_chapter, each.terms) for each in (one, new)]
    return work[0] == work[1] and bool(new.cron or at_once)


def _listed(ctx: ReadContext) -> Card:
    return schedules_card(ctx.view, due_times.schedules_of(ctx.book), ctx.settings.money.currency)


def _named(ctx: ReadContext, number: int | None) -> Schedule:
    """Return the schedule with this number or, with no number, the only one."""
    standing = due_times.schedules_of(ctx.book)
    if number is None and len(standing) != 1:
        raise Refusal(_listed(ctx))
    found = next((one for one in standing if number in (None, one.number)), None)
    if found is None:
        raise UserError("no_such_schedule", number=number or 0)
    return found


@mutation("schedules.pause", proposable=False)
def pause(ctx: ReadContext, number: int | None = None) -> Plan:
    """Pause a schedule. Chapters that it has started go on."""
    found = _named(ctx, number)
    return Plan(lambda ctx: _stop(ctx, found, ScheduleStatus.PAUSED))


@mutation("schedules.remove", proposable=False)
def remove(ctx: ReadContext, number: int | None = None) -> Plan:
    """Remove a schedule. Chapters that it has started go on."""
    found = _named(ctx, number)
    return Plan(lambda ctx: _stop(ctx, found, ScheduleStatus.REMOVED))


def _stop(ctx: WriteContext, found: Schedule, status: ScheduleStatus) -> Card:
    say = ctx.say
    due_times.stop(ctx.book, found, status)
    writing = moving(unfinished_chapters(ctx.book))
    return say.card(
        "",
        say.text(f"schedule.{status}", number=found.number),
        say.note("schedule.still_writing") if writing else None,
        buttons=(
            say.button("resume_schedule", f"/schedule resume {found.number}"),
            say.button("cancel", "/cancel") if writing else None,
        ),
    )


@mutation("schedules.resume", proposable=False)
def resume(ctx: ReadContext, number: int | None = None) -> Plan:
    """Resume a paused or removed schedule. From now on it runs in the sender's name."""
    return _resuming(due_times.find_removed(ctx.book, number or 0) or _named(ctx, number))


def _resuming(found: Schedule) -> Plan:

    def apply(ctx: WriteContext) -> Card:
        if found.status != ScheduleStatus.ACTIVE:
            chat, thread = lasting_place(ctx)
            due_times.resume(ctx.book, found)
            found.person_id, found.chat_key, found.thread = ctx.person.id, chat.key, thread
        return schedule_card(ctx.view, found, ctx.settings.money.currency, "resumed")

    return Plan(apply)
