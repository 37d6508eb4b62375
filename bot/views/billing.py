"""Cards for spending, caps, and tasks that a cap has stopped."""

from collections.abc import Callable
from typing import Any

from bot.cards import Block, Button, Card, Item, Text
from bot.sums import typed_cap
from bot.views import amounts
from bot.views.models import embeddings_note
from bot.views.progress import question_of, task_name
from bot.views.view import View
from config.model_configs import LIGHT, ModelConfig
from config.settings import Settings
from core.book.chapters import number_of
from core.book.tables.audience import Audience
from core.tasks import queue
from core.tasks.billing.amounts import Amount
from core.tasks.billing.caps import CapReached, Gauge, Load, Scope, gauges, need_of, unpriced_models
from core.tasks.billing.reservations import assumed_price
from core.tasks.billing.spending import Spending, spent, spent_by
from core.tasks.billing.tables import EMBEDDING, Charge
from core.tasks.tables import Task, TaskStatus

_MOST_SHARES = 4
# Of a chapter's tokens, roughly.
_OUTPUT_SHARE = 0.2
PERIODS = ("today", "week", "all")


def cost_card(view: View, settings: Settings, period: str, since: float | None, chapter_id: int | None) -> Card:
    book, say, currency = view.book, view.say, settings.money.currency
    total = spent(book, since=since, chapter_id=chapter_id)
    title = say(f"cost.title.{period}", chapter=number_of(book, chapter_id))
    others = (say.button(f"cost_{other}", f"/cost {other}") for other in PERIODS if other != period)
    buttons = (*others, say.button("budget", "/budget"))
    if not total.calls:
        return say.card(title, say.text("cost.nothing"), buttons=buttons)

    def shares(by: str, key: Any, name: Callable[[Any], str]) -> Item:
        found = spent_by(book, key, since=since, chapter_id=chapter_id)
        parts = [f"{name(value)} {_in_brief(view, share, currency)}" for value, share in found[:_MOST_SHARES]]
        parts += [say("cost.more", count=len(found) - _MOST_SHARES)] if len(found) > _MOST_SHARES else []
        return Item(text=say(f"cost.by.{by}"), note=" · ".join(parts))

    def chapter(one: int | None) -> str:
        number = number_of(book, one)
        return say("chapter", chapter=number) if number else say("cost.no_chapter")

    embedded = dict(spent_by(book, Charge.step, since=since, chapter_id=chapter_id)).get(EMBEDDING)
    cached = round(100 * total.cached_tokens / max(total.input_tokens, 1))
    read, written = amounts.tokens(say, total.input_tokens), amounts.tokens(say, total.output_tokens)
    return say.card(
        title,
        Text(text=amounts.spending_in_words(say, total, currency)),
        say.note("cost.calls", calls=total.calls, read=read, cached=cached, written=written),
        say.note("cost.saved", money=amounts.money(total.saved, currency)) if total.saved > 0 else None,
        None if chapter_id else shares("chapter", Task.chapter_id, chapter),
        shares("step", Charge.step, lambda step: say(f"step.{step}")),
        shares("model", Charge.model, str),
        shares("person", Task.person_id, view.name_of),
        say.note("cost.embeddings", cost=amounts.spending_in_words(say, embedded, currency)) if embedded else None,
        say.note("cost.unknown") if total.money is None else None,
        say.note("cost.rehearsal") if settings.model.rehearsal else None,
        say.note("cost.estimated", count=total.estimated_calls) if total.estimated_calls and total.counted else None,
        buttons=buttons,
    )


def _in_brief(view: View, share: Spending, currency: str) -> str:
    return amounts.money(share.money, currency) if share.money else amounts.tokens(view.say, share.tokens)


def budget_card(view: View, settings: Settings, batch_id: int | None, *told: Text | None) -> Card:
    say, found = view.say, list(gauges(view.tx, view.book, settings, batch_id))
    own = [gauge for gauge in found if gauge.scope != Scope.OPERATOR]
    operators = amounts.cap_in_words(say, found[-1].cap, settings.money.currency)
    # A cap was changed, but perhaps not the one that had stopped the work.
    stopped = next(filter(queue.is_capped, queue.unfinished_tasks(view.book)), None)
    in_the_way = cap_in_the_way(view, settings, stopped) if stopped else None
    still, way_on = None, None
    if stopped and in_the_way and not in_the_way.cap.is_zero:
        reached = CapReached(in_the_way, need_of(stopped.problem or {})).problem
        why = say.problem(reached)
        still = say.text("budget.still_stopped", task=task_name(view, stopped), why=why)
        way_on = _raise_button(view, settings, in_the_way, need_of(stopped.problem or {}))
    card = say.card(
        say("budget.title"),
        *told,
        still,
        *(_gauge(view, settings, gauge) for gauge in own),
        None if own else say.text("budget.none"),
        _assumed_price(view, settings, own),
        *embeddings_note(view, settings, [gauge.cap for gauge in own]),
        say.note("budget.operators", cap=operators),
        None if any(told) else say.note("budget.how"),
        buttons=(way_on, say.button("cost_today", "/cost"), say.button("models", "/model")),
    )
    return card.shown_to(Audience.FULL) if still and stopped and question_of(stopped) else card


def _gauge(view: View, settings: Settings, gauge: Gauge) -> Text:
    return view.say.text(
        f"budget.gauge.{gauge.scope}",
        cap=amounts.cap_in_words(view.say, gauge.cap, settings.money.currency),
        spent=_as_capped(view, settings, gauge.spent, gauge.cap),
    )


def _as_capped(view: View, settings: Settings, load: Load, cap: Amount) -> str:
    counted = Amount(None if cap.money is None else max(load.money, 0), None if cap.tokens is None else load.tokens)
    return amounts.cap_in_words(view.say, counted, settings.money.currency)


def _assumed_price(view: View, settings: Settings, shown: list[Gauge]) -> Text | None:
    if not (any(gauge.cap.money for gauge in shown) and unpriced_models(view.book, settings)):
        return None
    price, currency = assumed_price(settings), settings.money.currency
    read, written = amounts.money(price.input, currency), amounts.money(price.output, currency)
    return view.say.note("budget.assumed", read=read, written=written)


def unpriced_card(
    view: View, settings: Settings, model: ModelConfig, cap: Amount, command: Callable[[Amount], str]
) -> Card:
    """Ask for the model's price, or for a cap in tokens in place of one in money."""
    say, setting = view.say, f"{model.group}{'LIGHT_' if model.label == LIGHT else ''}PRICE"
    words = amounts.cap_in_words(say, cap, settings.money.currency)
    return say.card(
        "",
        say.text("sums.unpriced", model=model.name, cap=words, setting=setting),
        say.note("sums.token_offer", cap=words),
        buttons=(_in_tokens_button(view, settings, cap, command),),
        tone="warning",
        asks=True,
    )


def _in_tokens_button(view: View, settings: Settings, cap: Amount, command: Callable[[Amount], str]) -> Button:
    """Return a button for a cap of as many tokens as the money would buy of an expensive model."""
    each = assumed_price(settings).of(1 - _OUTPUT_SHARE, 0, _OUTPUT_SHARE, view.book.now())
    count = max(1, int(float(f"{(cap.money or 0) / each:.2g}"))) if each else 1_000_000
    return view.say.button(
        "cap_in_tokens", command(Amount(tokens=count)), "primary", cap=amounts.tokens(view.say, count)
    )


def cap_in_the_way(view: View, settings: Settings, task: Task) -> Gauge | None:
    """Return the cap that would stop a capped task again now."""
    need = need_of(task.problem or {})
    found = gauges(view.tx, view.book, settings, task.batch_id)
    return next((gauge for gauge in found if gauge.stops(need)), None)


def capped_card(view: View, settings: Settings, task: Task) -> Card | None:
    say, waits = view.say, queue.is_capped(task)
    if not (task.problem and (waits or task.status == TaskStatus.FAILED)):
        return None  # it has gone on meanwhile
    gauge = cap_in_the_way(view, settings, task)
    behind = len(queue.followers_of(view.book, task, TaskStatus.PENDING, TaskStatus.WAITING))
    blocks: list[Block | None] = [Text(text=say.problem(task.problem))]
    if gauge and not gauge.cap.is_zero and task.problem["code"] != "cap_unpriced":
        need = _as_capped(view, settings, need_of(task.problem), gauge.cap)
        # What other workspaces spend is not for this chat to know.
        blocks.append(_gauge(view, settings, gauge) if gauge.scope != Scope.OPERATOR else None)
        blocks += [say.note("capped.need", need=need), _assumed_price(view, settings, [gauge])]
    return say.card(
        say("capped.title", task=task_name(view, task)) if waits else "",
        *blocks,
        say.note("capped.kept" if waits else "capped.commands_work"),
        say.note("held.behind", count=behind) if behind else None,
        say.note("capped.wakes", when=view.when(task.wakes_at)) if waits and task.wakes_at else None,
        buttons=(
            _raise_button(view, settings, gauge, need_of(task.problem)) if gauge else None,
            say.button("go_on", "/resume") if waits and (not gauge or gauge.scope == Scope.OPERATOR) else None,
            say.button("cost_today", "/cost"),
            say.button("cancel", f"/cancel {task.id}") if waits else None,
        ),
        tone="warning",
    )


def _raise_button(view: View, settings: Settings, gauge: Gauge, need: Load) -> Button | None:
    if gauge.scope == Scope.OPERATOR:
        return None
    if gauge.cap.is_zero:
        return view.say.button("lift_cap", f"/budget {gauge.scope} off")
    if need.unpriced in gauge.unpriced:
        return _in_tokens_button(view, settings, gauge.cap, lambda cap: f"/budget {gauge.scope} {typed_cap(cap)}")
    least, cap = gauge.spent + need, gauge.cap
    raised = Amount(
        cap.money and _raised(cap.money, least.money), cap.tokens and int(_raised(cap.tokens, least.tokens))
    )
    words = amounts.cap_in_words(view.say, raised, settings.money.currency)
    return view.say.button("raise_cap", f"/budget {gauge.scope} {typed_cap(raised)}", "primary", cap=words)


def _raised(cap: float, least: float) -> float:
    return cap if least <= cap else amounts.round_up(max(cap * 1.5, least * 1.2))
