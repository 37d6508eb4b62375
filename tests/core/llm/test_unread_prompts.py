"""Servers that drop part of a prompt, or a request's tools, and answer all the same."""

import json
from contextlib import ExitStack
from dataclasses import replace

import pytest

from core.llm.interface import Message, ModelError
from tests.bot.revising.shelf import manuscript
from tests.room import open_room
from tests.standins.model import NO_BALANCE, Say, tokens_of
from tests.standins.novelist import chapter_text, running

pytestmark = pytest.mark.long


def lavish(text):
    """As SmolLM2 counts: two tokens to a Chinese character."""
    return tokens_of(text) * 8 // 3


@pytest.fixture
def book_on(sqlite_url):
    with open_room(sqlite_url) as room:
        room.book(1)
    with ExitStack() as stack:

        def open_(**model):
            room = stack.enter_context(open_room(sqlite_url, settings=lambda it: {"model": it.model.settings(**model)}))
            room.model.window = None
            return room, room.chat()

        yield open_


def test_a_draft_from_a_cut_prompt_is_not_kept_and_the_chat_is_told_what_to_do(book_on):
    room, chat = book_on()
    chat.say(f"/replace 1 {chapter_text(1, length=3000)}")
    room.model.ollama_window, room.model.count = 2048, lavish
    shown = chat.say("/write")
    assert "这次的回答我没有用" in shown and "OLLAMA_CONTEXT_LENGTH" in shown and list(manuscript(room, chat)) == [1]
    room.model.ollama_window = 65_536
    assert "第2章记下了" in chat.say("/retry")


@pytest.mark.parametrize("cut_to", [lambda window: window, lambda window: window // 2 + 2])
@pytest.mark.parametrize(("provider", "window"), [("ollama", 8192), ("ollama", 10_000), ("generic", 8192)])
def test_a_prompt_that_fits_by_our_estimate_and_not_by_the_tokenizer_is_refused(rig, provider, window, cut_to):
    it = rig(provider=provider, server={"window": None})
    it.server.ollama_window, it.server.count, it.server.cut_to = window, lavish, cut_to
    assert it.failure("雨" * 6000).code == "model_prompt_cut"


def test_prompts_are_fitted_to_ollama_s_window_by_its_own_counts(rig):
    it = rig(provider="ollama")
    it.server.ollama_window, it.server.count = 8192, lavish
    it.ask("雨" * 1000)
    assert 3800 < it.model.window() <= 4096
    it.ask("雨" * 3500, max_tokens=4000)
    assert it.requests[-1]["max_tokens"] + 7000 <= 8192
    assert it.failure("雨" * 6000).code == "model_overflow" and not it.server.cut


def test_a_dropped_message_is_noticed(rig):
    it = rig(provider="ollama")
    it.server.ollama_window, it.server.count = 8192, lavish
    request = it.request("雨" * 4000)
    request = replace(request, messages=(*request.messages, Message("assistant", "风" * 300), Message("user", "继续")))
    with pytest.raises(ModelError, match="model_prompt_cut"):
        it.model.complete(request, it.caller)


def test_an_answer_that_pushed_the_prompt_out_of_the_window_is_refused(rig):
    it = rig("风" * 1500, provider="ollama")
    it.server.ollama_window, it.server.count = 8192, lavish
    assert it.failure("雨" * 3000, max_tokens=3000).code == "model_prompt_cut"


@pytest.mark.parametrize("counted", [1500, 4096])
def test_a_count_that_a_cache_or_chance_explains_costs_one_probe_and_no_answer(rig, counted):
    it = rig(Say("好。", usage={"prompt_tokens": counted, "completion_tokens": 2}), server={"window": None})
    assert [it.ask("雨" * 6000).text for _ in range(3)] == ["好。"] * 3
    assert it.outcomes == ["ok"] * 4


def test_tools_that_a_server_drops_are_described_in_the_prompt(book_on):
    room, chat = book_on()
    room.model.drops_tools = True
    call = json.dumps(running("/rule 少用成语"))
    room.model.respond = lambda body: call if "## 可用的工具" in str(body) else "好的，记下了。"
    shown = chat.say("成语嘛，我是不太爱看的")
    assert "少用成语" in shown and "好的，记下了" not in shown
    room.model.requests.clear()
    chat.say("成语嘛，我真是不爱看")
    assert not any("tools" in body for body in room.model.requests)


def test_dropped_tools_are_not_paid_for_again_after_a_call_that_then_failed(book_on):
    room, chat = book_on()
    room.model.drops_tools = True
    room.model.respond = lambda body: NO_BALANCE if "## 可用的工具" in str(body) else "好的，记下了。"
    assert "余额不足" in chat.say("成语嘛，我是不太爱看的")
    room.model.requests.clear()
    room.model.respond = lambda body: json.dumps(running("/rule 少用成语"))
    assert "少用成语" in chat.say("成语嘛，我真是不爱看")
    assert not any("tools" in body for body in room.model.requests)


def test_a_thrifty_server_that_reads_tools_keeps_them(book_on):
    room, chat = book_on()
    room.model.count = lambda text: tokens_of(text) * 5 // 8
    for words in ("你觉得这个开头怎么样", "那你觉得结尾呢"):
        assert "再冷一点" in chat.say(words)
    assert ["tools" in body for body in room.model.requests] == [True] * 3
