"""A chapter from each provider, through all of its habits."""

from contextlib import ExitStack

import pytest

from tests.room import open_room
from tests.standins.model import PROVIDER_ERRORS
from tests.standins.novelist import TICKET, chapter_text
from tests.standins.providers import HABITS, THOUGHT, ProviderStandIn

pytestmark = pytest.mark.long

# Longer than Doubao's usual cap.
TEXT = chapter_text(2, length=5000)


@pytest.fixture
def writing_on(sqlite_url):
    """A chat whose book has one chapter, and whose next answers come from `script` and then as they should."""
    with open_room(sqlite_url) as room:
        room.book(1)
    with ExitStack() as stack:

        def open_(name, *script, habits=None):
            left = list(script)

            def answer(body):
                asked = body["messages"][-1]["content"]
                usual = {"findings": []} if '"findings"' in asked else {"summary": "夜渡。"}
                return left.pop(0) if left else usual if "JSON" in asked else TEXT

            server = stack.enter_context(ProviderStandIn(name, answer, habits))
            settings = {"model": server.settings(window=65_536)}
            return server, stack.enter_context(open_room(sqlite_url, settings=lambda _: settings)).chat()

        yield open_


@pytest.mark.parametrize("name", HABITS)
def test_a_long_chapter_takes_three_calls_and_its_usage_is_read(writing_on, name):
    server, chat = writing_on(name)
    shown = chat.say("/write 五千字")
    assert TICKET in shown and TEXT[-30:] in shown and "第2章记下了" in shown and THOUGHT not in shown
    assert (len(server.requests), server.slips) == (3, [])
    cost = chat.say("/cost 2")
    assert f"{0 if server.habits.provider in ('ollama', 'claude') else 50}% 命中缓存" in cost and "估算" not in cost
    is_local = server.habits.provider in ("ollama", "vllm", "llama.cpp")
    assert is_local or ("价格未知" not in cost and "¥0（" not in cost)


@pytest.mark.parametrize("name", {habits.provider: name for name, habits in HABITS.items()}.values())
def test_each_kind_of_error_gets_its_own_words_and_a_rate_limit_is_waited_out(writing_on, name):
    errors = PROVIDER_ERRORS.get(HABITS[name].provider) or PROVIDER_ERRORS["vllm"]
    told = {"moderation": "审核", "balance": "余额不足", "overflow": "窗口"}
    told |= {"quota": "等也不会恢复", "period_limit": "等额度重置", "key": "不认这个密钥"}
    meanings = [meaning for meaning in told if meaning in errors]
    server, chat = writing_on(name, *(errors[one] for one in (*meanings, "busy") if one in errors))
    for tries, meaning in enumerate(meanings, 1):
        shown = chat.say("/write 五千字" if tries == 1 else "/retry")
        assert [one for one in told if told[one] in shown] == [meaning] and len(server.requests) == tries
    assert "第2章记下了" in chat.say("/retry")


def test_json_that_deepseek_blanks_out_is_asked_for_as_text_and_repaired(writing_on):
    sloppy = "{summary: '沈舟又渡了一位客人。',}"
    server, chat = writing_on("deepseek-v4-pro", TEXT, {"findings": []}, sloppy, sloppy)
    assert "沈舟又渡了一位客人" in chat.say("/write 五千字")
    chat.say("/review 2")
    assert ["response_format" in body for body in server.requests] == [False, True, True, False, True]
