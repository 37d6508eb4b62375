import re

import pytest

from tests.bot.revising.shelf import manuscript, stocked

pytestmark = pytest.mark.long

TEXTS = [f"{mark}字号的故事从这里讲起。\n讲完了。" for mark in "甲乙丙丁戊"]


def order(room, chat):
    return " ".join(f"{number}{text[0]}" for number, text in manuscript(room, chat).items())


def test_published_chapters_are_locked_against_every_way_of_changing_them(room):
    chat = stocked(room, TEXTS, prologue="很久以前。")
    changed = chat.say("/replace 2 乙字号的故事另有一种讲法，也讲完了。")
    assert "已锁定 4 章" in chat.say("/已发布 1到3章")
    before, calls = manuscript(room, chat), len(room.novelist.purposes)
    for command in ("/revise 2 改短", "/draw 2", "/use 2v1", "/replace 2", "/rewrite 2", "/remove 2", "/move 2 5"):
        assert "第2章已经发布" in chat.say(command), command
    for command in ("/insert 1", "/move 5 3"):
        assert "已发布章节的章号" in chat.say(command), command
    chat.click(changed, "撤销")
    assert (manuscript(room, chat), len(room.novelist.purposes)) == (before, calls)
    chat.say("/unpublish 2")
    assert "第 1、3 章" in chat.say("/publish")
    assert "已换成第1版" in chat.say("/use 2v1")


def test_rearranging_is_one_change_with_one_undo(room):
    chat = stocked(room, TEXTS)
    cases = [
        ("/insert 2", "1甲 2乙 4丙 5丁 6戊"),
        ("/插入 2后面插一章", "1甲 2乙 4丙 5丁 6戊"),
        ("/insert 2 前情回顾", "1甲 2乙 4丙 5丁 6戊"),
        ("/insert 2 之前", "1甲 3乙 4丙 5丁 6戊"),
        ("/insert before 1", "2甲 3乙 4丙 5丁 6戊"),
        ("/move 2 4", "1甲 2丙 3丁 4乙 5戊"),
        ("/移动 第五章挪到第二章后面", "1甲 2乙 3戊 4丙 5丁"),
        ("/move 1 before 4", "1乙 2丙 3甲 4丁 5戊"),
        ("/删章 3", "1甲 2乙 3丁 4戊"),
    ]
    for typed, expected in cases:
        chat.say(typed)
        assert order(room, chat) == expected
        undone = chat.say("/undo")
        assert order(room, chat) == "1甲 2乙 3丙 4丁 5戊" and "保持现状" not in undone
        redone = chat.click(undone, "改回去")
        assert order(room, chat) == expected
        assert "/read" not in redone
        chat.click(redone, "改回去")


@pytest.mark.parametrize(
    ("typed", "key", "hurt", "span"),
    [
        ("/insert 2", "第5章", "第四章", "第2到5章"),
        ("/move 3 1", "第4章", "第一章", "第3到4章"),
        ("/remove 3", "第3章", "第三章（已删）", "第2到3章"),
    ],
)
def test_a_number_written_in_a_sentence_follows_its_chapter_there_and_back(any_room, typed, key, hurt, span):
    chat = any_room.book(3)
    memory = re.search(r"M\d+", chat.say("/remember 沈舟的伤是第三章落下的，他背得出《河经》第三章").text)[0]
    chat.say("这是我的设定\n沈舟怕水，第2到4章都不敢下河。")
    chat.say("/outline 5 换成：沈舟用第4章拿到的钥匙开门")
    note = chat.say("/memory 不敢下河").entry("不敢下河")

    def told():
        lines = ("/outline 4", "/outline 5", "/outline 6", f"/memory {memory}", f"/memory {note}")
        return "\n".join(chat.say(one).text for one in lines)

    done = chat.say(typed)
    assert all(one in told() for one in (f"用{key}拿到", f"伤是{hurt}落下", "《河经》第三章", f"怕水，{span}"))
    later = re.search(r"M\d+", chat.say(f"/remember 钥匙是{key}从井里捞的").text)[0]
    undone = chat.click(done, "撤销")
    assert "保持现状" not in undone and "\n钥匙是第4章" in chat.say(f"/memory {later}")
    assert all(one in told() for one in ("用第4章拿到", "\n沈舟的伤是第三章落下", "怕水，第2到4章"))
    chat.click(undone, "改回去")
    assert f"\n沈舟的伤是{hurt}落下" in told() and f"\n钥匙是{key}" in chat.say(f"/memory {later}")


def test_references_queued_tasks_and_old_buttons_follow_an_insertion(room):
    chat = room.book(3)
    thread = chat.written.entry("船票")
    chat.say(f"/due {thread} 6")
    chat.say("/secret 5 林晚是河神")
    chat.say("/rewrite 3")
    versions = chat.say("/versions 3")
    chat.say("/write 4", work=False)
    inserted = chat.say("/insert 1 沈舟回了一趟家")
    assert "第5章 夜渡4" in inserted and list(manuscript(room, chat)) == [1, 3, 4, 5]
    assert "定在第7章回收" in chat.say("/threads") and "保密到第6章" in chat.say("/secret")
    assert "第3章摘要：沈舟送走了第2位客人" in chat.say("/memory 第3章")
    assert "写成第4章" in chat.say("/history")
    assert "第4章已换成第1版" in chat.click(versions, "用这版")

    chat.click(inserted, "写第2章")
    assert "沈舟回了一趟家" in (prompt := room.novelist.prompts["draft"][-1]) and "送走了第2位" not in prompt
    assert "后来有了正文" in chat.click(inserted, "撤销")
    removed = chat.say("/remove 2")
    assert "章节又调整过" in chat.click(inserted, "撤销")
    assert "定在第6章回收" in chat.say("/threads")
    chat.click(removed, "撤销")
    assert "定在第7章回收" in chat.say("/threads") and list(manuscript(room, chat)) == [1, 2, 3, 4, 5]


def test_what_cannot_be_rearranged_says_why(room):
    chat = stocked(room, TEXTS, prologue="很久以前。")
    chat.say("/revise 3 改短", work=False)
    for command, told in {
        "/remove 3": "还有没做完的任务",
        "/remove 9": "第9章还没写",
        "/insert before 0": "只到第5章",
        "/insert 5": "只到第5章",
        "/move 1 9": "第1到5章之间",
        "/move 2 2": "本来就是",
        "/publish 8-9": "还没写",
        "/move 1": "这个指令这样用",
    }.items():
        assert told in chat.say(command, work=False), command
    assert "已删去楔子" in chat.say("/remove 楔子", work=False)
    chat.say("/undo", work=False)
    assert order(room, chat) == "楔子很 1甲 2乙 3丙 4丁 5戊"


def test_the_next_chapter_asks_about_one_that_was_inserted(room):
    chat = room.book(2)
    chat.say("1后面插一章")
    assert "第2章还空着" in chat.say("写下一章") and room.novelist.purposes.count("draft") == 2
