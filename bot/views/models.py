"""Cards for which model does what, and notes on the model calls behind a card."""

from sqlalchemy import select

from bot.cards import Card, Item, Text
from bot.views import amounts
from bot.views.view import View
from config.model_configs import ModelConfig, embedding_price
from config.settings import Settings
from core.agents.analysis.task import ANALYSIS, STUDY
from core.agents.audit.task import AUDIT
from core.agents.chapter import CHAPTER
from core.agents.estimates import may_fall_short
from core.agents.revision.task import PATCH
from core.agents.variants import DRAWING
from core.book.directory import chosen_models
from core.llm.routing import MOVED_UP, ROLES, Routing
from core.tasks.billing.amounts import Amount
from core.tasks.billing.caps import cap_of_batch, needs_prices
from core.tasks.billing.spending import spent
from core.tasks.billing.tables import Charge
from core.tasks.events import Event
from core.tasks.tables import UNFINISHED, Batch, Task

# Work that may take many calls.
_RUNS = (CHAPTER.name, DRAWING.name, PATCH.name, STUDY.name, ANALYSIS.name, AUDIT.name)

_WHY_FELL_BACK = {"model_balance": "balance", "model_quota": "quota", "model_period_limit": "quota"}


def models_card(view: View, settings: Settings, told: Text | None = None) -> Card:
    say, routing, chosen = view.say, Routing(settings), chosen_models(view.book.workspace)
    if settings.model.rehearsal:
        return say.card(say("models.title"), view.rehearsal_note())
    several = len(routing.offers) > 1
    return say.card(
        say("models.title"),
        told,
        *(
            Item(
                text=say(
                    "models.role_has", role=say(f"models.role.{role}"), model=routing.offer_for(role, chosen).name
                ),
                buttons=(say.button("change_model", f"/model {role}"),) if several else (),
            )
            for role in ROLES
        ),
        *(Text(text=f"{one.name} · {_price(view, settings, one)}", style="note") for one in routing.offers.values()),
        say.note("models.fallbacks", models=say.listed([one.name for one in routing.fallbacks]))
        if routing.fallbacks
        else None,
        None if several else say.note("models.only_one"),
        buttons=(say.button("cost_today", "/cost"), say.button("usual_models", "/model default") if chosen else None),
    )


def choice_card(view: View, settings: Settings, role: str) -> Card:
    say, routing = view.say, Routing(settings)
    current = routing.offer_for(role, chosen_models(view.book.workspace))
    items = [
        Item(
            text=say("models.current", model=offer.name) if offer is current else offer.name,
            note=_price(view, settings, offer),
            buttons=() if offer is current else (say.button("use_model", f"/model {role} {offer.label}"),),
        )
        for offer in routing.offers.values()
    ]
    return say.card(say("models.which", role=say(f"models.role.{role}")), *items)


def _price(view: View, settings: Settings, offer: ModelConfig) -> str:
    say, price = view.say, offer.price
    if price is None:
        return say("models.unknown_price")
    read, written = (amounts.money(one, settings.money.currency) for one in (price.input, price.output))
    key = "models.peak_price" if price.peak_hours and price.peak_factor != 1 else "models.price"
    return say(key, read=read, written=written, factor=f"{price.peak_factor:g}")


def quote_in_words(view: View, settings: Settings, chapters: int, quote: Amount, basis: int) -> str:
    cost = amounts.quote_in_words(view.say, quote, settings.money.currency)
    return view.say("quote.by_recent" if basis else "quote.by_usual", chapters=chapters, cost=cost, basis=basis)


def with_model_notes(view: View, settings: Settings, task: Task, event: str, card: Card) -> Card:
    """Add a batch's estimate to its first progress card, and any fallback, truncation and cost to a result."""
    if event == Event.PROGRESS:
        notes = _quote(view, settings, task)
    elif event in (Event.REMEMBERED, Event.CONFLICTS, Event.CAPPED):
        notes = []
    else:
        notes = _detours(view, task) + (_cost(view, settings, task) if event == Event.CHAPTER else [])
    return card.ending_with(*notes)


def _quote(view: View, settings: Settings, task: Task) -> list[Text]:
    """State a run's cap or that it has none, and its estimate as it starts."""
    book, say, cap = view.book, view.say, cap_of_batch(view.book, task.batch_id)
    earlier = select(Task.id).where(Task.batch_id == task.batch_id, Task.id < task.id).limit(1)
    is_first = not (task.batch_id and book.first(earlier))
    if not (is_first or task.run > 1) or not (cap or task.kind in _RUNS):
        return []
    is_starting = is_first and task.status in UNFINISHED
    quote, notes = book.get(Batch, task.batch_id).quote if task.batch_id and is_starting else None, []
    amount = Amount(quote["money"], quote["tokens"]) if quote else Amount()
    if quote and not settings.model.rehearsal:
        notes.append(Text(text=quote_in_words(view, settings, quote["chapters"], amount, quote["basis"]), style="note"))
    short = quote and may_fall_short(cap, amount, quote["chapters"])
    key = "quote.no_cap" if not cap else "quote.cap_short" if short else "quote.cap"
    notes.append(say.note(key, cap=amounts.cap_in_words(say, cap, settings.money.currency)))
    return notes + embeddings_note(view, settings, [cap])


def embeddings_note(view: View, settings: Settings, caps: list[Amount]) -> list[Text]:
    """Return a note if one of these caps blocks embeddings because it cannot count them."""
    is_off = settings.embeddings and any(map(needs_prices, caps)) and embedding_price(settings) is None
    return [view.say.note("sums.no_embeddings")] if is_off else []


def _detours(view: View, task: Task) -> list[Text]:
    say, ours = view.say, (Charge.task_id == task.id) & (Charge.output_tokens > 0)
    odd = select(Charge).where(ours, Charge.detour.not_in(("", MOVED_UP))).order_by(Charge.id)
    steps: dict[tuple[str, str], dict[str, None]] = {}
    for charge in view.book.all(odd):
        why = _WHY_FELL_BACK.get(charge.detour, "outage")
        steps.setdefault((why, charge.model), {})[say(f"step.{charge.step}")] = None
    return [
        say.note(f"models.fell_back.{why}", model=model, steps=say.listed([*steps[why, model]])) for why, model in steps
    ]


def _cost(view: View, settings: Settings, task: Task) -> list[Text]:
    cost = spent(view.book, chapter_id=task.chapter_id)
    key = "cost.of_chapter" if cost.money else "cost.of_chapter_partly"
    return [view.say.note(key, money=amounts.money(cost.known, settings.money.currency))] if cost.known else []
