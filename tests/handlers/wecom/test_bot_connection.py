"""The socket: who holds it, and what happens when it fails."""

import time

import pytest
from sqlalchemy.exc import OperationalError

from core.tasks.messages.tables import InboxItem, OutboxItem
from tests.handlers.wecom.office import open_office
from tests.servers import eventually

A_FEW_TICKS = 0.35


@pytest.mark.parametrize("deaf", [False, True])
def test_eviction_closes_the_socket_fails_the_health_check_and_starts_no_fight(office, caplog, deaf):
    bot, desk = office.bot, office.open_desk()
    bot.evicts_by_going_deaf = deaf
    for subscriptions, pause in ((1, 60), (2, 120)):
        assert desk.health().status_code == 200
        bot.evict()
        eventually(lambda: bot.open_sockets == 0 and f"Next try in {pause} s" in caplog.text)  # noqa: B023
        assert desk.health().status_code == 503 and "another program" in desk.health().text
        office.advance(pause - 15)
        time.sleep(A_FEW_TICKS)
        assert bot.subscriptions == subscriptions
        office.advance(15)
        eventually(desk.connection.is_connected)
    assert caplog.text.count("give it a bot of its own") == 1
    assert "欢迎" in office.says(bot.member("LinYu"), "你好")


def test_846609_subscribes_again_and_sends_what_was_refused(office):
    bot, chat = office.bot, office.bot.member("LinYu")
    office.open_desk()
    office.book(chat)
    office.says(chat, "/write", work=False)
    bot.forget_subscription()
    office.room.work()
    chat.wait_for("第1章记下了")
    assert bot.subscriptions == 2 and {code for _, code in bot.refused} == {846609}
    assert sum("夜渡1" in message.text and message.kind == "markdown" for message in chat.messages) == 1


def test_a_card_whose_ack_was_lost_is_shown_once(office):
    chat = office.bot.member("LinYu")
    office.open_desk(ack_seconds=0.5)
    office.book(chat)
    office.bot.fail("aibot_respond_msg", lose_ack=True)
    shown = len(chat.messages)
    chat.say("/remember 沈舟惯用左手")
    eventually(lambda: ("aibot_send_msg", 42014) in office.bot.refused)
    office.settle()
    assert [message.kind for message in chat.messages[shown:]] == ["template_card"]


def test_two_unanswered_pings_bring_a_new_socket(office):
    office.open_desk(ack_seconds=0.3)
    office.bot.fail("ping", times=2, lose_ack=True)
    eventually(lambda: office.advance(30) or office.bot.subscriptions >= 2)


def test_a_wrong_secret_is_reported_and_not_tried_again_for_an_hour(office, caplog):
    desk = office.open_desk(connected=False, secret="wrong-one")
    eventually(lambda: "Next try in 3600 s" in caplog.text)
    assert "INKROOM_WECOM_BOT__SECRET" in desk.health().text and "wrong-one" not in caplog.text
    office.advance(3000)
    time.sleep(A_FEW_TICKS)
    assert office.bot.calls == ["aibot_subscribe"]


def test_what_could_not_be_stored_is_stored_later_in_order_and_junk_is_passed_over(office, monkeypatch):
    gateway, chat, failures = office.open_desk().gateway, office.bot.member("LinYu"), [1, 2]
    accept = gateway.accept

    async def unsteady(incoming):
        if failures and failures.pop():
            raise OperationalError("", None, OSError())
        return await accept(incoming)

    monkeypatch.setattr(gateway, "accept", unsteady)
    for junk in ("", "[]", "{", '{"cmd": "aibot_msg_callback", "body": {"from": [], "msgtype": 3}}'):
        office.bot.send_raw(junk)
    chat.say("/new 渡口")
    chat.say("/rename 夜渡")
    assert "《渡口》已改名为《夜渡》" in chat.wait_for("已改名").text
    assert office.bot.subscriptions == 1 and office.count(InboxItem) == 2


def test_stopping_while_the_database_is_away_tells_only_those_whose_messages_are_lost(office, monkeypatch, caplog):
    desk, heard, unheard = office.open_desk(), office.bot.member("LinYu"), office.bot.member("ShenQing")
    office.says(heard, "/new 渡口")

    async def away(incoming):
        raise OperationalError("", None, OSError())

    monkeypatch.setattr(desk.gateway, "accept", away)
    unheard.say("/new 夜渡")
    eventually(lambda: "Could not store a message" in caplog.text)
    desk.close()
    assert [sum("没能存下" in one.text for one in chat.messages) for chat in (heard, unheard)] == [0, 1]


def test_a_group_that_takes_no_pushes_is_answered_on_its_last_message(office):
    office.open_desk()
    office.bot.pushes_to_groups = False
    assert "第1章记下了" in office.says(office.book(office.bot.group()), "/write")


def test_a_standby_is_healthy_keeps_off_the_outbox_and_takes_over(database_url):
    with open_office(database_url) as office:
        holder, standby, chat = office.open_desk(), office.open_desk(connected=False), office.bot.member("LinYu")
        office.book(chat)
        assert standby.health().status_code == 200 and office.bot.subscriptions == 1
        assert office.count(OutboxItem, OutboxItem.attempts > 0) == 0
        stream = office.does(chat, chat.say, "/write", work=False)[-1]

        holder.close()
        assert stream.finished and "另发消息" in stream.text
        office.room.work()
        chat.wait_for("第1章记下了")
        assert standby.connection.is_connected() and not office.bot.refused


def test_a_holder_that_stops_renewing_is_replaced_and_does_not_fight_back(office):
    holder, standby = office.open_desk(), office.open_desk(connected=False)
    holder.keeper.close()
    office.advance(holder.keeper.seconds + 1)
    eventually(standby.connection.is_connected)
    eventually(lambda: not holder.connection.is_connected() and holder.health().status_code == 200)
    office.advance(61)
    time.sleep(A_FEW_TICKS)
    assert office.bot.subscriptions == 2
    assert "欢迎" in office.says(office.bot.member("LinYu"), "你好")
