"""A request's own cap: reading it, asking where it is unclear, and putting the request's work under it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.actions import CapUse, Plan
from bot.cards import Button, Card, Item, Text
from bot.commands.batches import put_under_cap
from bot.commands.command import Command, Request
from bot.context import ReadContext, Refusal, WriteContext
from bot.parsing import take_chapters, take_replacement
from bot.sums import Doubt, doubts_in, is_settled, take_cap, with_terms
from bot.views import amounts
from bot.views.billing import unpriced_card
from core.book.tables.audience import Audience
from core.tasks import queue
from core.tasks.billing.amounts import Amount
from core.tasks.billing.caps import cap_of_batch, needs_prices, unpriced_models
from core.text.errors import UserError

_MOST_DOUBTS = 3


def take_terms(ctx: ReadContext, command: Command, request: Request) -> Request:
    """Move a request's cap from its text into `ctx.cap`. Raises `Refusal` to ask about a sum that may be a cap."""
    if not (command.takes_cap or command.heeds_cap):
        return request
    if take_replacement(take_chapters(request.text)[1]) is not None:  # the author's own text, and no request
        return request
    name, ctx.sums_settled = command.name, is_settled(request.text)
    ctx.cap, text = take_cap(request.text, ctx.settings.money.rates)
    text = request.text if command.heeds_cap and text else text
    arguments = request.with_enclosed(text)
    if command.takes_cap and not ctx.sums_settled and (doubts := doubts_in(arguments, ctx.settings.money.rates)):
        if ctx.incoming.kind == "due":
            raise UserError("run_sum_unclear", clause=doubts[0].clause)
        raise Refusal(_question(ctx, name, arguments, doubts[:_MOST_DOUBTS]))
    if needs_prices(ctx.cap) and (unpriced := unpriced_models(ctx.book, ctx.settings)):

        def with_cap(cap: Amount) -> str:
            return with_terms(f"/{name} {arguments}", cap, settled=ctx.sums_settled)

        raise Refusal(unpriced_card(ctx.view, ctx.settings, unpriced[0], ctx.cap, with_cap))
    return replace(request, text=text)


def _question(ctx: ReadContext, name: str, arguments: str, doubts: list[Doubt]) -> Card:
    say = ctx.say
    as_caps = [
        say.button(
            "as_cap",
            with_terms(f"/{name} {doubt.rest}", ctx.cap | doubt.amount),
            cap=amounts.cap_in_words(say, doubt.amount, ctx.settings.money.currency),
        )
        for doubt in doubts
        if doubt.amount
    ]
    return say.card(
        "",
        say.text("sums.which"),
        *(Text(text=clause, style="quote") for clause in dict.fromkeys(doubt.clause for doubt in doubts)),
        say.note("sums.how"),
        buttons=(*as_caps, say.button("as_story", with_terms(f"/{name} {arguments}", ctx.cap, settled=True))),
        asks=True,
    )


def apply_under_cap(ctx: WriteContext, plan: Plan, use: CapUse) -> Card | None:
    """Apply a plan, and put the work that it starts under the request's cap."""
    if not ctx.cap or use == "stored":
        return plan.apply(ctx)
    before = {(task.id, task.run) for task in queue.unfinished_tasks(ctx.book.visible_to(Audience.FULL))}
    card = plan.apply(ctx)
    ctx.book = ctx.book.visible_to(Audience.FULL)  # a reader's question is a task too
    ongoing = queue.unfinished_book_work(ctx.book) if use == "ongoing" else []
    tasks = queue.unfinished_tasks(ctx.book)
    put_under_cap(ctx, [task for task in tasks if task in ongoing or (task.id, task.run) not in before])
    return card


def stating_the_cap(ctx: WriteContext, card: Card, *, is_carried: bool) -> Card:
    """Add the cap in force to a reply, unless a progress card is about to state it."""
    if not ctx.cap or ctx.receipts:
        return card
    cap = cap_of_batch(ctx.book, ctx.capped[0].batch_id) if ctx.capped else ctx.cap
    words = amounts.cap_in_words(ctx.say, cap, ctx.settings.money.currency)
    note = ctx.say.note("quote.cap" if ctx.capped or is_carried else "sums.unused", cap=words)
    return card.ending_with(note)


def carrying_terms(ctx: ReadContext, card: Card, spends: Callable[[str], bool]) -> Card:
    """Give the request's cap to each button whose command `spends`, since it would start the work after all."""
    if not (ctx.cap or ctx.sums_settled):
        return card

    def carrying(buttons: tuple[Button, ...]) -> tuple[Button, ...]:
        return tuple(
            button.model_copy(update={"command": with_terms(button.command, ctx.cap, settled=ctx.sums_settled)})
            if spends(button.command)
            else button
            for button in buttons
        )

    blocks = (
        one.model_copy(update={"buttons": carrying(one.buttons)}) if isinstance(one, Item) else one
        for one in card.blocks
    )
    return card.model_copy(update={"blocks": tuple(blocks), "buttons": carrying(card.buttons)})


def keeping_sums(ctx: ReadContext, said: str, command: str, others: Sequence[str]) -> str:
    """Put back into a command that a model inferred the sums that it left out of the sender's words."""
    rates = ctx.settings.money.rates
    (cap, rest), (kept, _) = take_cap(said, rates), take_cap(command, rates)
    heard = [one for text in (command, *others) for one in _sums_of(text, ctx)]
    lost = [one.clause for one in doubts_in(rest, rates) if one.clause not in command and one.amount not in heard]
    if lost:
        command += (", " if " " in command else " ") + ", ".join(lost)
    return command if kept | cap == kept else with_terms(command, cap)


def _sums_of(command: str, ctx: ReadContext) -> list[Amount]:
    cap, rest = take_cap(command, ctx.settings.money.rates)
    return [one for one in (cap, *(doubt.amount for doubt in doubts_in(rest, ctx.settings.money.rates))) if one]
