"""Progress and results over minutes, on a clock that the test moves."""

import pytest

from core.tasks.messages.tables import OutboxItem, OutboxStatus
from tests.handlers.wecom.office import words
from tests.servers import eventually
from tests.standins.model import Hang
from tests.standins.novelist import chapter_text

pytestmark = pytest.mark.long

CHAPTER = chapter_text(1, length=300)


def frames(bot):
    return [body["stream"] for _, body in bot.accepted if body.get("msgtype") == "stream"]


def start_writing(office, chat):
    office.book(chat)
    drafting = office.novelist.script("draft", Hang(then=CHAPTER))
    office.says(chat, "/write", work=False)
    office.room.work_in_background()
    assert drafting.reached.wait(30)
    return drafting


def test_a_stream_is_finished_once_with_visible_text(office):
    office.open_desk()
    chat = office.bot.member("LinYu")
    drafting = start_writing(office, chat)
    stream = chat.wait_for("起草 …")
    assert (stream.kind, stream.finished) == ("stream", False)
    drafting.release()
    chat.wait_for("第1章记下了")
    eventually(lambda: stream.finished)
    assert "起草 ✓ › 审校 ✓ › 记忆 ✓" in stream.text
    assert [frame["finish"] for frame in frames(office.bot)].count(True) == 1
    assert [message for message in chat.messages if "›" in message.text] == [stream] and not office.bot.dropped


def test_a_30_minute_task_shows_its_result_on_the_bot_through_a_dropped_socket(office):
    bot, chat = office.bot, office.bot.member("LinYu")
    office.open_desk()
    drafting = start_writing(office, chat)
    stream, began = chat.wait_for("起草 …"), bot.now()
    while not stream.finished:
        sent = len(frames(bot))
        office.advance(45)
        eventually(lambda: len(frames(bot)) > sent)  # noqa: B023
    assert bot.now() - began < 360 and "正在写第1章" in stream.text and "另发消息" in stream.text
    last = chat.messages[-1]
    for step in range(3):
        if step == 1:
            bot.drop()
        office.advance(500)
        eventually(lambda: office.advance(1) or chat.messages[-1] is not last)  # noqa: B023
        last = chat.messages[-1]
        assert last.kind == "markdown" and "分钟" in last.text
    bot.drop()
    drafting.release()
    chat.wait_for("第1章记下了", after=last)
    assert CHAPTER.splitlines()[-1].strip() in words(chat.messages)
    assert bot.now() - began > 1750 and bot.subscriptions == 3 and not bot.dropped and not bot.refused


@pytest.mark.parametrize("silently", [False, True])
def test_a_stream_that_expired_unseen_costs_no_result(office, silently):
    bot, chat = office.bot, office.bot.member("LinYu")
    bot.expires_streams_silently = silently
    office.open_desk()
    drafting = start_writing(office, chat)
    chat.wait_for("起草 …")
    bot.advance(20 * 60)  # WeCom's clock alone, so the connection believes that its stream is alive
    drafting.release()
    chat.wait_for("第1章记下了")
    eventually(lambda: bot.dropped if silently else ("aibot_respond_msg", 846608) in bot.refused)


def test_a_30_minute_task_shows_its_result_on_the_app_through_a_revoked_token(office):
    office.open_desk()
    app, chat = office.app, office.app.member("LinYu")
    drafting = start_writing(office, chat)
    last = chat.wait_for("起草 …")
    for _ in range(3):
        eventually(
            lambda: office.count(OutboxItem, OutboxItem.status == OutboxStatus.PENDING, OutboxItem.parcel.is_(None))
        )
        app.expire_tokens()
        office.advance(600)
        last = chat.wait_for("分钟", after=last)
    app.expire_tokens()
    drafting.release()
    chat.wait_for("第1章记下了", after=last)
    assert chat.wait_for(".txt").file.content.decode("utf-8-sig").strip() == CHAPTER
    assert {code for _, code in app.refused} == {42001} and not app.dropped
