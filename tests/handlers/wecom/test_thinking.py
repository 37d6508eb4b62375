"""The stream that shows a slow request was heard."""

import pytest

from tests.handlers.wecom.office import words
from tests.servers import eventually
from tests.standins.model import Error
from tests.standins.wecom.display import THINKING


@pytest.fixture
def chat(office):
    office.open_desk()
    return office.book(office.bot.member("lin"))


def thinking(office, chat):
    chat.say("你觉得这个开头立得住吗")
    return chat.wait_for(THINKING)


def test_the_answer_takes_its_place_and_a_quick_reply_does_not(office, chat):
    office.novelist.script("talk", "立得住。")
    sign = thinking(office, chat)
    assert office.does(chat, chat.say, "/status", work=False)
    assert THINKING in sign.text and not sign.finished
    shown = len(chat.messages)
    office.settle()
    assert (sign.text, sign.finished, len(chat.messages)) == ("立得住。", True, shown)


def test_a_failure_closes_it(office, chat):
    office.novelist.script("talk", Error(401, "bad key", "invalid_api_key"))
    sign = thinking(office, chat)
    office.settle()
    assert sign.finished and THINKING not in sign.text
    assert any("重试" in button for button in chat.messages[-1].buttons)


def test_it_is_closed_before_it_expires_and_the_answer_comes_by_itself(office, chat):
    office.novelist.script("talk", "立得住。")
    sign = thinking(office, chat)
    eventually(lambda: office.advance(2) or sign.finished)
    assert sign.text.startswith("还在继续")
    office.settle()
    assert chat.messages[-1].text == "立得住。" and not office.bot.dropped


@pytest.mark.parametrize("code", [846607, 846608])
def test_an_answer_that_the_stream_refuses_is_sent_once_all_the_same(office, chat, code):
    office.novelist.script("talk", "立得住。")
    sign = thinking(office, chat)
    office.bot.fail("aibot_respond_msg", errcode=code)
    office.settle()
    assert words(chat.messages).count("立得住。") == 1
    assert sign.finished or code == 846608
