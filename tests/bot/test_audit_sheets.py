"""`/audit` holds each chapter to the sheets, though the reviewer itself finds nothing."""

import pytest

from bot.inbound import Attachment
from tests.bot.test_audit import number_in, text_of
from tests.core.memory.serial import STAB, item, money, rank

pytestmark = pytest.mark.long

NINE, THIRD, OWNS = "沈舟一共有九块灵石。", "沈舟到了凝气三层。", "鱼叉是沈舟的。"
SPENT, GIVEN, DIED = "沈舟花四块灵石打了酒。", "鱼叉从此归了林晚。", "天亮时老艄公咽了气。"
EIGHT, STABS, SECOND, SPEAKS = "沈舟还剩八块灵石。", "沈舟抄起鱼叉就刺。", "沈舟不过凝气二层。", "老艄公说：“开船吧。”"
BOOK = {
    1: (
        [NINE, THIRD, OWNS, "老艄公说：“起风了。”"],
        {
            "amounts": [money("total", 9, NINE)],
            "states": [rank("修为", "凝气三层", THIRD, changed=True)],
            "things": [item(OWNS, name="鱼叉", op="held", holder="沈舟")],
        },
    ),
    2: (
        [SPENT, GIVEN, DIED],
        {
            "amounts": [money("spend", 4, SPENT)],
            "states": [rank("生死", "已死", DIED, "老艄公")],
            "things": [item(GIVEN, name="鱼叉", op="held", holder="林晚")],
        },
    ),
    3: (
        [EIGHT, STABS, SECOND, SPEAKS],
        {"amounts": [money("total", 8, EIGHT)], "states": [rank("境界", "凝气二层", SECOND)], "things": [STAB]},
    ),
    4: (["沈舟数了数，共八块灵石。"], {"amounts": [money("total", 8, "沈舟数了数，共八块灵石。")]}),
}


def imported(room):
    chat, text = room.chat(), "\n\n".join(f"第{n}章 夜{n}\n\n{text_of(n, *BOOK[n][0])}" for n in BOOK)
    chat.say("导入", attachments=(Attachment(name="旧稿.txt", source={"hex": text.encode().hex()}),))
    chat.say("/import confirm new")
    return chat


def learnt(room):
    chat = imported(room)
    room.novelist._portrait = lambda prompt: {"premise": "摆渡人的故事"}
    offer = chat.say("/learn")
    chat.click(offer, offer.buttons[0][0].label)
    assert room.novelist.purposes.count("extract") == 4
    return chat


def written(room):
    chat, review = room.book(), room.novelist._review
    room.novelist._review = lambda prompt: {"findings": []}
    room.novelist._repair = lambda prompt: {"patches": []}
    for number, (lines, _) in BOOK.items():
        room.novelist.script("draft", text_of(number, *lines))
        chat.say("/write")
        if number == 3:
            chat.say("/keep 3v1")
    room.novelist._review = review
    return chat


@pytest.fixture(autouse=True)
def reports(room):
    room.novelist._review = lambda prompt: {"findings": [], "sheets": BOOK[number_in(prompt)][1]}
    room.novelist._extract = lambda prompt: {"summary": "……", "sheets": BOOK[number_in(prompt)][1]}


def pages(chat, command):
    first = chat.say(command)
    more = any(button.label == "下一页" for button, _ in first.buttons)
    return first.text + (chat.click(first, "下一页").text if more else "")


@pytest.mark.parametrize("make", [imported, learnt, written])
def test_each_slip_is_reported_once_with_both_passages(room, make):
    report = pages(make(room), "/audit go")
    assert "已查 4/4 章，有 4 处" in report, report
    for earlier, later in ((SPENT, EIGHT), (GIVEN, STABS), (THIRD, SECOND), (DIED, SPEAKS)):
        assert f"：{earlier}\n第3章：{later}" in report, report
    assert "正文说8块，按账应是5块" in report and "共9块" in report and "-4块" in report


def test_a_waived_total_leaves_the_others_standing(room):
    chat = imported(room)
    chat.say("/audit go")
    shown = chat.say("/audit")
    waive = next(button for button, _ in shown.buttons if "waive" in button.command)
    chat.say(waive.command)
    report = pages(chat, "/audit")
    assert "有 3 处" in report and EIGHT not in report and SECOND in report, report
