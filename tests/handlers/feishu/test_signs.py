"""The reaction that shows a slow request was heard."""

import pytest

from tests.handlers.feishu.room import new_book
from tests.servers import eventually
from tests.standins.feishu.api import REACT

QUESTION = "你觉得这个开头立得住吗"


@pytest.mark.parametrize("text", [QUESTION, "/ask 摆渡人是谁"])
def test_a_slow_request_gets_one_reaction_before_any_work(bot, text):
    chat = new_book(bot, bot.feishu.private(), chapters=1)
    assert "react" not in bot.feishu.calls, "a reply or a progress card is sign enough"
    bot.novelist.script("reply", {"answer": "沈舟。"})
    shown, asked = len(chat.messages), chat.say(text)
    eventually(lambda: asked.reactions)
    asked.redeliver(new_event_id=True)
    bot.settle(chat)
    bot.settle(chat)
    assert asked.reactions == ["OnIt"] and len(chat.messages) > shown


@pytest.mark.parametrize("fault", ["rate_limit", "bad_gateway", "hang", 231003])
def test_a_failed_reaction_holds_nothing_up_and_is_not_mentioned(bot, fault):
    chat = new_book(bot, bot.feishu.private())
    bot.feishu.fail(fault, on="react")
    bot.novelist.script("talk", "立得住。")
    shown, asked = len(chat.messages), chat.say(QUESTION)
    eventually(lambda: not bot.feishu.faults_waiting)
    bot.settle(chat)
    chat.wait_for("立得住。", timeout=8)
    assert not asked.reactions and len(chat.messages) == shown + 1


def test_without_the_scope_it_stops_trying_for_a_while(bot):
    chat = new_book(bot, bot.feishu.private())
    bot.feishu.scopes.remove(REACT)
    for answer in ("立得住。", "还是立得住。"):
        bot.novelist.script("talk", answer)
        chat.say(QUESTION)
        eventually(lambda: bot.feishu.refusals)
        bot.settle(chat)
        chat.wait_for(answer)
    assert [name for name, _, _ in bot.feishu.refusals] == ["react"]
    bot.feishu.scopes.add(REACT)
    bot.seconds_ahead += 601
    asked = chat.say(QUESTION)
    eventually(lambda: asked.reactions)
