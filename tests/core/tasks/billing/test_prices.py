"""List prices, and what happens where there is none."""

import time

import pytest

from config.model_configs import models_in
from config.providers import profile_for, provider_names
from config.settings import Settings
from tests.bot.schedules.conftest import Night
from tests.core.tasks.billing.conftest import priced, total
from tests.standins.model import Error

pytestmark = pytest.mark.long

PRESETS = [name for name in provider_names() if profile_for(name, None, "").main_model]


def price_of(**model):
    return models_in(Settings(model=model))["main"].price


@pytest.mark.parametrize("currency", ["CNY", "USD"])
@pytest.mark.parametrize("provider", PRESETS)
def test_every_preset_has_a_price(provider, currency):
    for offer in models_in(Settings(model={"provider": provider}, money={"currency": currency})).values():
        assert 0 < offer.price.of(1000, 500, 100, time.time()) < offer.price.of(1000, 0, 1000, time.time())


def test_a_list_price_goes_by_the_address():
    assert price_of(provider="glm", name="glm-5.4").input == pytest.approx(8, abs=0.01)
    assert price_of(provider="qwen").output == pytest.approx(36, abs=0.01)
    abroad = "https://dashscope-intl.aliyuncs.com/compatible-mode/v1"
    assert price_of(base_url=abroad, name="qwen3.8-max").output == pytest.approx(6 * 7.25)
    tiered = price_of(provider="openai")
    assert tiered.of(400_000, 0, 0, time.time()) > 4 * tiered.of(100_000, 0, 0, time.time())
    assert price_of(base_url="https://api.anthropic.com/v1", name="claude-opus-4-5").output == pytest.approx(25 * 7.25)
    assert price_of(base_url="https://relay.example/v1", name="claude-opus-4-5") is None
    assert price_of(provider="ollama", name="qwen3").output == 0
    assert price_of(provider="vllm", base_url="https://rented.example/v1", name="qwen3") is None


@pytest.mark.parametrize(
    ("provider", "name", "dollars"),
    [("openai", "gpt-6-luna", 0.125), ("openai", "gpt-4o", 2.5), ("claude", "claude-opus-4-5", 5)],
)
def test_input_costs_a_write_only_where_the_vendor_caches_unasked_and_charges_for_it(provider, name, dollars):
    price = price_of(provider=provider, name=name)
    assert price.of(100_000, 0, 0, time.time()) == pytest.approx(dollars * 7.25 / 10)


@pytest.mark.parametrize(("provider", "name"), [("openai", "gpt-6.2-sol"), ("doubao", "doubao-seed-2-1-pro-260915")])
def test_a_cap_holds_at_the_list_price(open_priced, provider, name):
    def listed(room):
        room.model.other_names = (name,)
        return {"model": room.model.settings(provider=provider, name=name)}

    room = open_priced(listed)
    chat = room.book(1)
    before, shown = total(room), chat.say("/write 2-30 最多1.2块")
    assert "第2章记下了" in shown and "这一批的预算用到头了" in shown and total(room) - before <= 1.2
    assert "价格未知" not in chat.say("/cost")


@pytest.mark.parametrize("typed", ["/write 2-3 最多2块", "今晚写两章，最多2块", "/budget 2", "/budget book 2"])
def test_a_cap_in_money_asks_for_the_price_or_for_tokens(room, typed):
    chat = Night(room).book()
    calls, asked = len(room.novelist.purposes), chat.say(typed)
    assert "INKROOM_MODEL__PRICE" in asked and len(room.novelist.purposes) == calls
    assert "2.8万 token" in chat.click(asked, "最多 2.8万 token", work=False)


def test_a_model_with_no_price_is_not_called_under_a_cap_that_was_set_before(open_priced):
    room = open_priced(lambda room: priced(room, models={"other": {"name": "other"}}))
    room.model.other_names = ("other",)
    chat = room.book(1)
    for line in ("/budget 50", "/model drafting other"):
        chat.say(line)
    stopped = chat.say("/write")
    assert "不知道 other 的价格" in stopped and all(one["model"] != "other" for one in room.model.requests)
    assert "第2章记下了" in chat.click(stopped, "最多 69万 token")
    chat.say("/model default")
    for line in ("/budget 50", "/model drafting other", "/write", "/model default"):
        chat.say(line)
    assert "第3章记下了" in chat.say("继续")


def test_nor_is_a_fallback_with_no_price(open_priced):
    def with_a_spare(room):
        spare = {"name": "spare", "base_url": room.model.url, "api_key": "another"}
        return priced(room, models={"spare": spare}, routing={"fallback": "spare"})

    room = open_priced(with_a_spare)
    chat = room.book(1)
    room.novelist.script("draft", Error(402, "insufficient balance"))
    assert "不知道 spare 的价格" in chat.say("/write 最多50块")
    assert all(one["model"] != "spare" for one in room.model.requests)


def test_the_operators_cap_counts_an_unknown_price_as_dear_and_never_shows_it_as_a_cost(open_priced):
    room = open_priced(lambda room: {"money": {"daily_cap": 5}})
    chat = room.book(1)
    assert "价格未知" in (cost := chat.say("/cost")) and "¥" not in cost
    assert "每日总预算" in chat.say("/write 2-20") and 2 < total(room) <= 5
