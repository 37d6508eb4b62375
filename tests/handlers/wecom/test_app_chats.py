"""The app with the whole product behind it: readers in WeChat, forms, and faults of the set-up."""

import re

import pytest

from core.tasks.messages.tables import OutboxItem
from core.tasks.tables import Task
from tests.handlers.wecom.office import words
from tests.product import CHECKOUT
from tests.servers import eventually

pytestmark = pytest.mark.long


@pytest.fixture
def app(office):
    office.open_desk()
    return office.app


def number_of(label, text):
    return re.findall(rf"\[(\d+)\] {label}", text)[-1]


def test_a_reader_in_wechat_is_told_of_plain_text_and_needs_nothing_else(office, app):
    reader, colleague = app.member("Shen", in_wechat=True), app.member("LinYu")
    assert "纯文本" in office.does(reader, reader.say, "/help")[0].text
    assert "告诉我书名" in office.says(reader, "纯文本")
    missed = len(app.dropped)

    made = office.says(reader, "/new 渡口 一个摆渡人发现每位乘客都已死去")
    numbers = re.findall(r"\[(\d+)\]", made)
    assert numbers == [str(number) for number in range(1, len(numbers) + 1)]
    written = office.says(reader, number_of("写第1章", made))
    assert reader.wait_for(".txt").file and "第1章记下了" in written
    row = written[written.rindex("沈舟的风灯烧桐油") :]
    entry = office.says(reader, re.search(r"\[(\d+)\]", row)[1] + "。")
    assert "沈舟的风灯烧桐油" in office.says(reader, number_of("修改", entry))
    assert "已更正" in office.says(reader, "沈舟的风灯烧的是鲸油")
    assert len(app.dropped) == missed

    assert office.does(colleague, colleague.say, "/help")[-1].buttons
    assert "纯文本" not in office.says(colleague, "/new 孤岛")
    office.says(reader, "恢复卡片")
    assert len(app.dropped) > missed


def test_with_cards_off_everybody_gets_numbers_even_in_the_middle_of_a_paste(office):
    office.open_desk(cards=False)
    chat = office.book(office.app.member("Shen", in_wechat=True))
    office.says(chat, "/replace 1")
    collected = office.says(chat, "雾很大，沈舟把船撑离了岸。")
    office.says(chat, re.search(r"\[(\d+)\]", collected)[1])
    assert "雾很大，沈舟把船撑离了岸。\n" in office.says(chat, "/read 1")
    assert not office.app.dropped and "纯文本" not in words(chat.messages)


def test_after_a_tap_on_edit_the_next_message_is_the_new_text(office, app):
    chat = office.book(app.member("LinYu"))
    office.says(chat, "/remember 沈舟惯用左手")

    def tap_edit():
        return office.does(chat, chat.click, office.does(chat, chat.say, "/memory M2")[-1], "修改")

    assert tap_edit()[0].text == "沈舟惯用左手"
    assert "已更正" in office.says(chat, "沈舟惯用右手")
    assert "已更正 M2" not in office.says(chat, "沈舟两只手都能用")
    for way_out in ("算了", "不改了", "/tasks", "看记忆", None):
        tap_edit()
        if way_out:
            assert "已更正 M2" not in office.says(chat, way_out)
        else:
            office.advance(600)
        assert "已更正 M2" not in office.says(chat, "沈舟没有手")
    assert "沈舟惯用右手" in office.says(chat, "/memory")


def test_in_a_group_a_form_waits_only_for_whoever_opened_it(office, app):
    group = office.book(office.bot.group("lin"))
    office.says(office.bot.member("shen"), "你好")
    office.says(group, "/tasks", user="shen")
    office.says(group, "/remember 沈舟惯用左手")
    card = office.does(group, group.say, "/memory M2")[-1]
    assert "只等shen" in words(office.does(group, group.click, card, "修改", user="shen"))
    assert "已更正 M2" not in office.says(group, "沈舟没有手")
    assert "沈舟惯用右手" in office.says(group, "沈舟惯用右手", user="shen")
    assert "私聊" in office.says(group, "/plain")


def test_any_form_is_filled_in_that_way_but_only_a_form_that_was_shown(office, app):
    chat = office.book(app.member("LinYu"))
    assert "没有可以填写" in office.says(chat, "/fill /forget M1")
    office.says(chat, "/file 地图.md 渡口在北岸")
    card = office.does(chat, chat.say, "/file 地图.md")[-1]
    office.does(chat, chat.click, card, "修改")
    office.says(chat, "渡口在南岸\n对面是孤岛")
    assert "渡口在南岸\n对面是孤岛" in (shown := office.says(chat, "/file 地图.md")) and "北岸" not in shown
    office.says(chat, "/new 孤岛")
    assert "切换过去" in words(office.does(chat, chat.click, card, "修改"))


def test_three_deliveries_of_a_message_make_one_task(office, app):
    chat = office.book(app.member("LinYu"))
    assert chat.say("/write").redeliver().redeliver().statuses == [200] * 3
    office.settle(work=False)
    assert office.count(Task, Task.kind == "chapter") == 1


def test_the_operator_is_told_once_which_ip_to_add_and_the_answers_are_kept(office, app, caplog):
    app.ip_trusted = False
    chats = [app.member("LinYu"), app.member("Shen")]
    for chat in chats:
        chat.say("/new 渡口")
    eventually(lambda: office.count(OutboxItem, OutboxItem.attempts > 0) == 2)
    [told] = [record.getMessage() for record in caplog.records if record.name == "bot.operator_alerts"]
    assert f"Add {app.caller_ip} to" in told
    app.ip_trusted = True
    office.advance(10)
    assert all(chat.wait_for("《渡口》建好了") for chat in chats)


def test_nobody_is_asked_to_send_the_app_a_file(office, app):
    chat = office.book(app.member("LinYu"))
    with_the_bot, asks = office.book(office.bot.member("LinYu")), re.compile("文件直接发给我|发文件")
    for command in ("/import", "/replace 1"):
        assert asks.search(office.says(with_the_bot, command)) and not asks.search(office.says(chat, command))
    assert not asks.search(office.says(chat, "/help") + office.says(chat, "/help books"))


@pytest.mark.parametrize("guide", ["wecom.md", "wecom.zh.md"])
def test_the_guides_state_the_filed_domain_and_the_trusted_ip_before_the_first_step(guide):
    opening = (CHECKOUT / "docs" / guide).read_text(encoding="utf-8").partition("\n1. ")[0]
    assert "备案" in opening and "企业可信IP" in opening


def test_a_voice_message_has_no_transcript_so_the_setting_is_named(office):
    office.open_desk()
    chat = office.book(office.app.member("LinYu"))
    assert "INKROOM_TRANSCRIPTION__NAME" in office.does(chat, chat.send_voice)[-1].text
