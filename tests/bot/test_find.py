import re

import pytest
from sqlalchemy import select

from core.agents.revision.renaming import Replacer
from core.book.tables.entries import Entry, Status
from core.book.tables.manuscript import Version
from tests.bot.team.conftest import mention

FILLER = "河面起了雾，船慢慢地走。" * 8


def with_chapters(room, count=3, times=4, **where):
    chat = room.book(0, **where)
    for number in range(1, count + 1):
        lines = [f"第{number}夜第{index}更，她仿佛听见水声。{FILLER}" for index in range(1, times + 1)]
        chat.say(f"/replace {number} " + "\n".join(lines))
    return chat


@pytest.mark.parametrize("words", ["/find 仿佛", "/查找仿佛", "查找仿佛", "“仿佛”出现了几次？"])
def test_a_phrase_that_occurs_twelve_times_shows_twelve_in_order(room, words):
    shown = with_chapters(room).say(words)
    assert "全书共 12 处，分布在 3 章" in shown
    places = re.findall(r"第(\d)夜第(\d)更，她【仿佛】.*\| 第\1章.*第\2段", shown.text)
    assert places == [(chapter, paragraph) for chapter in "123" for paragraph in "1234"]


def test_pages_and_ranges_lose_no_place(room):
    chat = with_chapters(room, times=7)
    first = chat.say("/find 仿佛 1-3")
    both = first.text + chat.click(first, "下一页").text
    assert len(set(re.findall(r"第\d夜第\d更", both))) == both.count("【仿佛】") == 21
    assert "第2章共 7 处" in chat.say("/查找 仿佛 第2章")
    assert "没有“仿佛 2”" in chat.say("/find 仿佛 2")
    assert "没有“%”" in chat.say("/find %")


def test_a_search_of_memory_offers_every_place(room):
    chat = with_chapters(room)
    assert chat.click(chat.say("/memory 仿佛"), "看全部12处").text.count("【仿佛】") == 12


def test_a_reader_finds_and_cannot_replace(room):
    chat = with_chapters(room, 1, name="group", is_group=True)
    preview = chat.say("/find 仿佛 => 好像")
    chat.say("/role @zhou 读者", mentions=mention("zhou"))
    chat.click(preview, "确认替换", "zhou")
    assert "共 4 处" in chat.say("/find 仿佛", "zhou")


@pytest.mark.parametrize("words", ["/find 仿佛 => 好像", "/查找 “仿佛”换成“好像”", "全书把仿佛换成好像"])
def test_replacing_previews_skips_what_is_published_and_is_one_undo(room, words):
    chat = with_chapters(room)
    chat.say("/publish 1")
    chat.say("/rule 别用仿佛")
    preview = chat.say(words)
    assert "共 8 处" in preview and "她好像听见" in preview and "还有 4 处：第1章" in preview
    assert "共 12 处" in chat.say("/find 仿佛")
    done = chat.click(preview, "确认替换")
    assert "共 8 处" in chat.say("/find 好像") and "别用仿佛" in chat.say("/rule")
    chat.click(done, "撤销")
    assert "共 12 处" in chat.say("/find 仿佛")


def test_a_preview_lapses_when_the_book_changes(room):
    chat = with_chapters(room, 1)
    preview = chat.say("/find 仿佛 =>")
    chat.say("/replace 1 " + f"他仿佛睡了。{FILLER}\n" * 4)
    again = chat.click(preview, "确认删掉")
    assert "请再看一遍" in again and "共 4 处" in chat.say("/find 仿佛")
    chat.click(again, "确认删掉")
    assert "共 4 处" in chat.say("/find 他睡了")


def test_a_long_book_is_replaced_in_batches(room):
    chat = with_chapters(room, 7, 3)
    done = chat.click(chat.say("/find 仿佛 => 好像"), "确认替换")
    assert "改完就告诉你" in done
    assert "共 21 处" in chat.say("/find 好像")
    chat.click(done, "撤销")
    assert "共 21 处" in chat.say("/find 仿佛")


def test_quotations_follow(room):
    def quoted():
        with room.database.read() as tx:
            query = select(Entry.quotation, Version.text).join(Version, Version.id == Entry.version_id)
            return tx.execute(query.where(Entry.status == Status.ACTIVE, Entry.quotation != "")).all()

    chat = room.book(1)
    before = quoted()
    across = next(one[-3:] for one, _ in before)
    chat.click(chat.say(f"/find «{across}» => 风停了"), "确认替换")
    after = quoted()
    assert len(after) == len(before) and any("风停了" in one for one, _ in after)
    assert all(one in text for one, text in after)


def test_a_name_is_offered_to_recast(room):
    chat = room.book(1)
    assert "预览：林晚 → 林晓" in chat.click(chat.say("/find 林晚 => 林晓"), "改用改名")


def test_a_longer_latin_word_is_found_and_not_replaced(room):
    chat = room.book(0)
    chat.say(f"/replace 1 The cat sat. Cat, said the category.{FILLER * 3}")
    assert "共 3 处" in chat.say("/find cat")
    preview = chat.say("/find cat => dog")
    assert "category（1 处）" in preview
    chat.click(preview, "确认替换")
    assert "The dog sat. Cat, said the category." in chat.say("/read 1")


@pytest.mark.parametrize(("old", "now"), [("，她", "风听见水声"), ("声。船", "她听见水风"), ("听见", "她风水声")])
def test_a_quotation_takes_in_a_phrase_that_lies_across_its_end(old, now):
    assert Replacer(None, old, "风", (1, 1)).in_quotation("她听见水声", "夜里，她听见水声。船走了。") == now
