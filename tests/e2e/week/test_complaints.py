"""Failures that users of other writing agents have reported, and that no other test covers."""

import pytest

from tests.bot.revising.shelf import attached, manuscript
from tests.standins.novelist import LANTERN, chapter_text

pytestmark = pytest.mark.process


@pytest.mark.parametrize(
    "words", ["/rewrite 2", "重写第2章", "重写一下第二章", "第2章重写", "把第二章重写一遍，换个开头"]
)
def test_a_rewrite_is_of_that_chapter_and_moves_no_other(room, words):
    chat = room.book(3)
    before = manuscript(room, chat)
    fresh = room.novelist.script("draft", chapter_text(2, "这一夜没有客人。", length=300))

    assert "这一夜没有客人。" in chat.say(words)

    assert manuscript(room, chat) == before | {2: fresh}
    assert "第4章记下了" in chat.say("写下一章")


def test_a_rewrite_starts_afresh_and_is_never_dropped_unseen(room):
    chat = room.book(1)
    old_ending = manuscript(room, chat)[1].split("\n")[-1]
    room.novelist.script("draft", chapter_text(1, "河上起了雾。", length=300))
    room.novelist.script("review", {"findings": [{"quote": "河上起了雾。", "problem": "比原来平淡", "serious": False}]})
    assert "比原来平淡" in chat.say("/rewrite 1") and "河上起了雾。" in chat.say("/read 1")
    assert old_ending not in room.novelist.prompts["draft"][-1]

    room.novelist.script("draft", chapter_text(1, "天亮了才开船。", LANTERN, length=300))
    room.novelist.script("review", *[{"findings": [{"quote": LANTERN, "problem": "灯早已丢了", "serious": True}]}] * 2)
    room.novelist.script("repair", {"patches": [{"paragraph": 2, "text": LANTERN + "他笑了。"}]})
    held = chat.say("/rewrite 1")
    assert "灯早已丢了" in held and "天亮了才开船。" in chat.click(held, "就这样用")


def test_549_chapters_are_imported_in_order_beside_the_authors_settings(room):
    chat, numbers = room.chat(), range(1, 550)
    chat.say("/new 青云")
    chat.say("/world 换成：境界：只有三重。")
    text = "\n".join(f"第{number}章 山雨\n第{number}日，山门外落了雨。" for number in sorted(numbers, key=str))

    assert "共 549 章" in chat.click(chat.say("", **attached("青云.txt", text.encode("gbk"))), "确认导入")

    assert list(manuscript(room, chat).items()) == [(number, f"第{number}日，山门外落了雨。") for number in numbers]
    assert "只有三重" in chat.say("/world") and not room.novelist.purposes
