"""Filling the sheets of a book that an earlier release read, and ages that follow the calendar."""

import gzip
import re
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select

from core.book.scope import Book
from core.book.tables.entries import Entry, Subkind
from core.book.tables.workspaces import Workspace
from core.db.database import Database
from core.ops.migrate import migrate
from tests.core.memory.serial import item, money, rank, write
from tests.room import open_room
from tests.standins.novelist import fact, filler

pytestmark = pytest.mark.long

RELEASED = Path(__file__).parents[2] / "released/0.1.0/inkroom.db.gz"
FILL = "补全人物卡"


def memory(room):
    with room.database.read() as tx:
        book = Book(tx, tx.scalars(select(Workspace.id).where(Workspace.title == "渡口")).one())
        return {one.number: (one.subkind, one.status, one.text) for one in book.all(select(Entry))}


def as_released(room):
    """Leave the summaries and story times as release 0.1.0 stored them."""
    with room.database.write() as tx:
        book = Book(tx, tx.scalars(select(Workspace.id).where(Workspace.title == "渡口")).one())
        for entry in book.all(select(Entry).where(Entry.subkind.in_((Subkind.CHAPTER, Subkind.CLOCK)))):
            entry.details = {}


def fill(room, chat, *reports):
    room.novelist.scripted.clear()
    room.novelist.script("extract", *({"summary": "另一种说法。"} | report for report in reports))
    offer = chat.click(chat.say("/sheet"), FILL)
    return chat.click(offer, offer.buttons[0][0].label)


def after(days, text, time="后来"):
    return {"time": {"text": time, "quote": text.split("\n")[0], "days_passed": days}}


def pass_days(room, chat, days, text, sheets=None, time="后来", **more):
    """Write a chapter that ends so many days after the last."""
    room.novelist.scripted.clear()
    room.novelist.script("draft", "\n\n".join([text, *filler(300 - len(text), text)]))
    room.novelist.script("extract", {"summary": "……", "sheets": sheets, **after(days, text, time), **more})
    chat.say("/write")


def test_a_released_book_is_priced_filled_once_and_keeps_its_memory(tmp_path):
    (tmp_path / "old.db").write_bytes(gzip.decompress(RELEASED.read_bytes()))
    url = f"sqlite:///{tmp_path}/old.db"
    with closing(Database(url)) as database:
        migrate(database, tmp_path)
    with open_room(url) as room:
        chat = room.chat()
        chat.say("/switch 渡口")
        chat.say("/budget day 280000 tokens")  # the stand-in has no price for its limit in money
        before, calls = memory(room), len(room.novelist.purposes)
        assert "还没有人物卡" in chat.say("/sheet 林晚")
        offer = chat.say("/learn")
        assert "第1到3章，有 3 章" in offer and "只补人物卡" in offer and len(room.novelist.purposes) == calls
        ticket, oil = "林晚留下一张没有日期的船票。", "沈舟往灯里添了一勺鲸脂。"
        first = {
            "events": [{"text": "林晚留下了船票", "quote": ticket}],
            "sheets": {"things": [item(ticket, name="船票", op="held", holder="沈舟")]},
        }
        second = {"sheets": {"states": [rank("灯油", "鲸脂", oil, changed=True)]}}
        assert "3/3" in fill(room, chat, first, second, {})
        now = memory(room)
        assert now.items() >= before.items()
        added = [one for number, one in now.items() if number not in before and one[0] != Subkind.STYLE]
        assert added == [("holding", "active", "在沈舟手里")]
        sheet = chat.say("/sheet 沈舟")
        assert "船票：在沈舟手里" in sheet and "桐油" in sheet and "鲸脂" not in sheet and FILL not in repr(sheet)
        assert "每一章我都读过了" in chat.say("/learn")
        assert room.novelist.purposes[calls:].count("extract") == 3


def test_corrections_stand_and_sums_go_on_from_them(room):
    chat = room.book()
    one, two, three = (
        "沈舟一共九块灵石。\n沈舟入了凝气一层。",
        "沈舟到了凝气二层。\n沈舟的灵石还剩七块。",
        "沈舟花两块灵石买酒。",
    )
    write(room, chat, one, "初一", {}, facts=[fact("沈舟", "修为", "沈舟是凝气一层", "沈舟入了凝气一层")])
    facts = [fact("沈舟", "灵石", "沈舟有七块灵石", "沈舟的灵石还剩七块")]
    write(room, chat, two, "初二", {}, facts=[*facts, fact("沈舟", "修为", "凝气二层", "沈舟到了凝气二层")])
    write(room, chat, three, "初三", {})
    assert FILL not in repr(chat.say("/sheet"))
    numbers = {text: number for number, (_, _, text) in memory(room).items()}
    chat.say(f"/memory edit M{numbers['沈舟有七块灵石']} 沈舟有五十块灵石")
    chat.say(f"/memory edit M{numbers['凝气二层']} 凝气五层")
    as_released(room)
    fill(
        room,
        chat,
        {
            "sheets": {
                "amounts": [money("total", 9, "沈舟一共九块灵石")],
                "states": [rank("境界", "凝气一层", "沈舟入了凝气一层")],
            }
        },
        {
            "sheets": {
                "amounts": [money("total", 7, "沈舟的灵石还剩七块")],
                "states": [rank("境界", "凝气二层", "沈舟到了凝气二层", changed=True)],
            }
        },
        {"sheets": {"amounts": [money("spend", 2, "沈舟花两块灵石买酒")]}},
    )
    then, now = chat.say("/sheet 沈舟 ch1"), chat.say("/sheet 沈舟")
    assert "灵石：9块" in then and "修为：凝气一层" in then and then.text.count("凝气") == 1
    assert "灵石：48块" in now and "凝气五层" in now and now.text.count("凝气") == 1
    chat.say(f"/undo {re.search(r'(C[0-9]+).*补记第3章', chat.say('/history').text)[1]}")
    undone = chat.say("/sheet 沈舟")
    assert "灵石：50块" in undone and FILL in repr(undone)


def test_filling_counts_the_days_and_later_chapters_keep_their_deadlines(room):
    chat = room.book()
    one, two, three = "沈舟十六岁。", "两年过去了。", "次日，林晚限他五天内交船。"
    write(room, chat, one, "春天", {})
    write(room, chat, two, "两年后", {})
    as_released(room)
    due = item(three, who="沈舟", name="交船", op="set", in_days=5)
    pass_days(room, chat, 1, three, {"deadlines": [due]})
    fill(room, chat, after(0, one) | {"sheets": {"states": [rank("年龄", "十六岁", one)]}}, after(730, two))
    sheet = chat.say("/sheet 沈舟")
    assert "年龄：约18岁" in sheet and "还有5天" in sheet
    assert "故事时间：两年后" in chat.say("/sheet 沈舟 ch2")


@pytest.mark.parametrize("as_fact", [False, True])
def test_an_age_advances_by_whole_years_on_the_card_and_in_prompts(room, as_fact):
    chat, told = room.book(), "沈舟十六岁。"
    stated = (
        {"facts": [fact("沈舟", "年龄", "十六岁", told)]}
        if as_fact
        else {"sheets": {"states": [rank("年龄", "十六岁", told)]}}
    )
    pass_days(room, chat, 0, told, time="五月初二", **stated)
    pass_days(room, chat, 200, "入冬以后，河面结了一层薄冰。", time="冬月廿二")
    assert "年龄：十六岁" in chat.say("/sheet 沈舟")
    pass_days(room, chat, 890, "两年多过去，沈舟回来了。", time="五月初二")
    assert "年龄：约19岁（3年前：十六岁）" in chat.say("/sheet 沈舟")
    assert "年龄：十六岁" in chat.say("/sheet 沈舟 ch2")
    died = "沈舟咽了气。"
    pass_days(room, chat, 1, died, {"states": [rank("生死", "已死", died)]})
    draft = room.novelist.prompts["draft"][-1]
    assert "约19岁" in draft and draft.count("年龄") == 1
    pass_days(room, chat, 3650, "十年过去了，渡口早已荒废。", time="十年后")
    sheet = chat.say("/sheet 沈舟")
    assert "年龄：约19岁" in sheet and "故事时间：十年后" in sheet


def test_an_age_that_the_text_repeats_or_that_is_no_count_of_years_stays(room):
    chat, told = room.book(), "沈舟十六岁，林晚才三个月。"
    ages = [rank("年龄", "十六岁", told), rank("年龄", "三个月", told, "林晚")]
    pass_days(room, chat, 0, told, {"states": ages})
    pass_days(room, chat, 400, "转过年来，沈舟还是十六岁。", {"states": [rank("年龄", "十六岁", "沈舟还是十六岁")]})
    assert "年龄：十六岁" in chat.say("/sheet 沈舟") and "年龄：三个月" in chat.say("/sheet 林晚")
