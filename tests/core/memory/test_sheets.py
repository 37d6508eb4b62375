"""The sheets of a serial that is read through the real chapter loop, from replies that slip as ordinary models do."""

from copy import deepcopy

import pytest
from sqlalchemy import select

from bot.locales import Translator
from bot.views.view import View
from bot.workbench import story
from bot.workbench.context import ViewContext, ViewQuery
from core.book.scope import Book
from core.book.tables.workspaces import Workspace
from tests.benchmarks.sheets import measure
from tests.bot.test_exchange import exported
from tests.bot.test_folder import send
from tests.core.memory.serial import STAB, STORY, loan, money, rank, serial, write
from tests.standins.novelist import filler

pytestmark = pytest.mark.long


def test_the_sheets_come_out_right_from_replies_that_slip(any_room):
    chat = serial(any_room, 5)
    assert any_room.novelist.purposes[-15:] == ["draft", "review", "extract"] * 5
    for number, (stones, level, owed) in enumerate(
        [(9, "一", 20), (26, "一", 20), (22, "一", 20), (2, "三", 40), (32, "三", 40)], 1
    ):
        sheet = chat.say(f"/sheet 沈舟 第{number}章")
        assert f"灵石：{stones}块" in sheet and f"修为：凝气{level}层" in sheet and sheet.text.count("凝气") == 1
        assert f"欠河伯的灵石：{owed}块" in sheet and "尚未入门" not in sheet
    sheet, answer = chat.say("给我一张人物卡"), chat.say("沈舟现在什么境界，身上有啥？")
    for line in (
        "40块，初八到期（还有3天）",
        "欠林晚的灵石：30块",
        "乌铁鱼叉：押给了林晚",
        "右腿肿伤",
        "还不知道：林晚的真名",
    ):
        assert line in sheet and line in answer
    assert "M" not in sheet.text and answer.text == chat.click(sheet, "看出处").text
    assert "数给他十七块" in chat.click(chat.say("/sheet 沈舟 ch3"), "看出处")
    old = chat.say("/sheet 老艄公")
    assert "生死：已死" in old and "还不知道：赊账的事" in old
    assert not any(gone in old for gone in ("凝气四层", "乡下", "回一趟老家", "鱼叉"))
    assert "沈舟 · 灵石：9块 → 26块" in chat.cards[1] and "凝气一层 → 凝气三层" in chat.cards[3]
    assert "初八到期（还有3天） | 期限紧迫" in chat.say("/threads")
    prompt = any_room.novelist.prompts["draft"][4]
    assert "沈舟 · 灵石：2块" in prompt and "（还有3天）［紧迫］" in prompt and "还不知道：林晚的真名" in prompt
    assert "-20块" not in prompt


@pytest.mark.parametrize(
    ("was", "now", "told"),
    [
        ("还剩两块", "还剩十二块", ["正文说12块，按账应是2块", "共9块", "+17块", "-4块", "-20块"]),
        ("初八就到期", "初七就到期", ["期限是初八，这里写成了初七", "四十块，初八"]),
        ("仙子，", "林晚，", ["沈舟还不知道林晚的真名"]),
    ],
)
def test_a_planted_error_holds_the_chapter(room, was, now, told):
    chat, (text, time, sheets) = serial(room, 4), deepcopy(STORY[4])
    sheets["amounts"][0] |= {"amount": "12", "quote": "他的灵石还剩十二块"} if "剩" in was else {}
    sheets["debts"][0] |= {"due": "初七", "quote": "外债四十块，初七就到期"} if "到期" in was else {}
    room.novelist._repair = lambda prompt: {"patches": []}
    shown = write(room, chat, text.replace(was, now), time, sheets)
    assert all(part in shown for part in told), shown
    assert "灵石：2块" in chat.say("/sheet 沈舟")
    chat.say("/keep 5v1")
    assert f"灵石：{42 if '剩' in was else 32}块" in chat.say("/sheet 沈舟")


@pytest.mark.parametrize(
    ("text", "time", "sheets", "told"),
    [
        ("沈舟抄起鱼叉就刺。", "初六", {"things": [STAB]}, "押给了林晚，沈舟这里却在用"),
        ("沈舟不过凝气二层。", "初六", {"states": [rank("境界", "凝气二层", "沈舟不过凝气二层")]}, "已是凝气三层"),
        ("沈舟花掉五十块灵石。", "初六", {"amounts": [money("spend", 50, "沈舟花掉五十块灵石")]}, "不够花"),
        ("转眼到了五月十二。", "五月十二", {}, "期限（初八）已经过了"),
        ("老艄公说：“开船吧。”", "初六", {}, "老艄公已经死了"),
    ],
)  # fmt: skip
def test_code_finds_what_the_sheets_rule_out(room, text, time, sheets, told):
    assert told in write(room, serial(room, 5), text, time, sheets)


@pytest.mark.parametrize(("figure", "amount", "is_an_error"), [("三十", 30, True), ("十二", 12, False)])
def test_a_paid_debt_may_not_come_back_but_another_may_be_owed(room, figure, amount, is_an_error):
    chat, paid, owed = serial(room, 5), "沈舟把三十块还给了林晚。", f"沈舟还欠林晚{figure}块。"
    write(room, chat, paid, "五月初六", {"debts": [loan("林晚", "repay", 30, paid)]})
    room.novelist._repair = lambda prompt: {"patches": []}
    shown = write(room, chat, owed, "五月初六", {"debts": [loan("林晚", "total", amount, owed)]})
    assert ("对不上：正文说" in shown) == is_an_error
    assert (f"欠林晚的灵石：{amount}块" in chat.say("/sheet 沈舟")) != is_an_error


def test_a_place_says_how_old_it_is(room):
    chat, went = serial(room, 1), "沈舟进了县城。"
    write(room, chat, f"河上无风。\n{went}", "五月初三", {"states": [rank("所在", "县城", went, changed=True)]})
    assert "所在：县城\n" in chat.say("/sheet 沈舟")
    write(room, chat, "初五，河上起了雾。", "五月初五", {})
    assert "所在：县城（2天前）" in chat.say("/sheet 沈舟")


def test_corrections_undo_and_tracking_reach_the_sums(room):
    chat = serial(room, 3)
    sale = chat.say("/memory 第2章").entry("+17块")
    assert "要有数目" in chat.say(f"/memory edit {sale} 不少")
    chat.say(f"/memory edit {sale} +27")
    assert "灵石：32块" in chat.say("/sheet 沈舟")
    chat.say("/undo")
    chat.say(f"/forget {sale}")
    assert "灵石：5块" in chat.say("/sheet 沈舟")
    chat.say(f"/memory edit {chat.cards[1].entry('在沈舟手里')} 借给了林晚")
    assert "乌铁鱼叉：借给了林晚" in chat.say("/sheet 林晚")
    chat.say("人物卡别记物品了")
    assert "鱼叉" not in chat.say("/sheet 林晚")
    chat.say("人物卡加上物品")
    assert "鱼叉" in chat.say("/sheet 林晚")


def test_the_benchmark_on_a_short_serial(sqlite_url):
    faults, figures, model = measure(sqlite_url, 101, 5)
    assert figures["right"] >= 0.95 and figures["planted"] and model.slips.total() > 10, faults
    assert (figures["doubled"], figures["caught"], figures["false_alarms"]) == (0, 1, 0), faults


def test_sheets_survive_an_export_and_answer_a_question(room):
    chat, other = serial(room, 2), room.chat("other")
    other.click(send(other, exported(room, chat, " 全部资料")[1]), "确认导入")
    shown = other.say("/sheet 沈舟")
    assert "灵石：26块" in shown and "乌铁鱼叉：在沈舟手里" in shown and "初五到期（还有2天）" in shown
    room.novelist.script("reply", {"answer": ""})
    other.say("/ask 沈舟还有多少灵石")
    assert "灵石：26块" in room.novelist.prompts["reply"][0] and "+17" not in room.novelist.prompts["reply"][0]


def test_the_workbench_gives_a_sheet_as_of_a_chapter_with_its_sources(room):
    serial(room, 2)
    with room.database.read() as tx:
        view = View(tx, Book(tx, tx.scalars(select(Workspace.id)).one()), Translator("zh"))
        context = ViewContext(view, room.settings, None, None, "")
        then, now = (story.sheets(context, ViewQuery(chapter=number)) for number in (1, 0))
    stones = [next(line for line in one["lines"] if line["name"] == "灵石") for one in (then, now)]
    assert [line["value"] for line in stones] == ["9块", "26块"] and "数给他十七块" in stones[1]["sources"][-1]


@pytest.mark.parametrize(
    "extracted",
    [
        [],
        [money("spend", 4, "大意是买了东西")],
        [money("spend", 4, "四块灵石就这么没了", name="下品灵石")],
    ],
)
def test_a_payment_counts_once_whichever_reading_reports_it(room, extracted):
    chat, text = serial(room, 1), "初三，沈舟花四块灵石打了一壶药酒。\n四块灵石就这么没了。"
    reviewed = {"amounts": [money("spend", 4, "沈舟花四块灵石打了一壶药酒")]}
    room.novelist.scripted.clear()
    room.novelist.script("draft", "\n\n".join([*text.split("\n"), *filler(300 - len(text), text)]))
    room.novelist.script("review", {"findings": [], "sheets": reviewed})
    room.novelist.script("extract", {"summary": "……", "sheets": {"amounts": extracted}})
    chat.say("/write")
    assert "灵石：5块" in chat.say("/sheet 沈舟")


def test_a_cast_that_gives_a_standing_twice_keeps_one_line_for_it_and_the_description(room):
    state = [{"name": "身份", "value": "侯府主母"}, {"name": "所求", "value": "和离"}]
    room.novelist.script("cast", {"cast": [{"name": "沈舟", "identity": "右手有笔茧", "want": "上岸", "state": state}]})
    room.book(1)
    prompt = room.novelist.prompts["draft"][0]
    assert prompt.count("身份：") == prompt.count("身份：侯府主母") == 1 and "简介：右手有笔茧" in prompt
    assert prompt.count("所求：") == 1
