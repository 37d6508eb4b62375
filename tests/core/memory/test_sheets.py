"""A short model-written serial, read through the real chapter loop from replies that slip as ordinary models' do."""

from copy import deepcopy
from decimal import Decimal

import pytest
from sqlalchemy import select

from bot.locales import Translator
from bot.views.view import View
from bot.workbench import story
from bot.workbench.context import ViewContext, ViewQuery
from core.book.scope import Book
from core.book.tables.workspaces import Workspace
from core.memory.sheets.calendar import Date, Today, read_date
from core.memory.sheets.figures import figures_in
from core.memory.sheets.vocabulary import tells_of_the_past
from tests.benchmarks.sheets import measure
from tests.bot.test_exchange import exported
from tests.bot.test_folder import send
from tests.core.memory.desk import Desk, fact
from tests.standins.novelist import filler

pytestmark = pytest.mark.long


def item(quote, **fields):
    return {"quote": quote, **fields}


def money(op, amount, quote, **more):
    return item(quote, who="沈舟", name="灵石", op=op, amount=amount, unit="块") | more


def rank(name, value, quote, who="沈舟", **more):
    return item(quote, who=who, name=name, value=value, **more)


def loan(to, op, amount, quote, due=""):
    return item(quote, who="沈舟", to=to, name="灵石", op=op, amount=amount, unit="块", due=due)


STAB = item("沈舟抄起鱼叉就刺", name="鱼叉", op="uses", holder="沈舟")
STORY = [
    (
        "五月初二，沈舟领了两块灵石，连同积蓄一共九块。\n他向河伯赊来修为，入了凝气一层。\n河伯要他初五之前还二十块。\n赊账的事他半句没跟老艄公讲。",
        "五月初二夜",
        {
            "amounts": [money("total", 9, "连同积蓄一共九块"), money("gain", 2, "沈舟领了两块灵石")],
            "states": [rank("修为", "凝气一层", "入了凝气一层", changed=True)],
            "debts": [loan("河伯", "borrow", 20, "河伯要他初五之前还二十块", "初五")],
            "knowledge": [item("赊账的事他半句也没跟老艄公讲", who="老艄公", op="unaware", secret="赊账的事")],
        },
    ),
    (
        "初三一早，老艄公把乌铁鱼叉送给了沈舟。\n他右腿挨了一尾巴，肿起老高。\n蒙面女子买走鱼珠，数给他十七块。\n她不肯说自己叫什么。",
        "五月初三",
        {
            "amounts": [money("total", 17, "数给他十七块", why="卖鱼珠所得")],
            "states": [rank("伤势", "右腿肿伤", "他右腿挨了一尾，肿起老高")],
            "things": [item("老艄公把乌铁鱼叉送给了沈舟", name="乌铁鱼叉", op="held", holder="沈舟")],
            "knowledge": [item("她不肯说自己叫什么", who="沈舟", op="unaware", name_of="林晚")],
        },
    ),
    (
        "初四，沈舟花四块灵石打了一壶药酒。\n五年前的冬天，河上封冻。老艄公是凝气四层的好手。\n管事说老艄公回乡下去了。",
        "五月初四",
        {
            "amounts": [money("spend", "四", "沈舟花四块灵石打了一壶药酒", name="下品灵石")] * 2,
            "states": [
                rank("修为", "凝气四层", "老艄公是凝气四层的好手", "老艄公"),
                rank("所在", "乡下", "管事说老艄公回乡下去了", "老艄公", mode="claim"),
            ],
        },
    ),
    (
        "初五，沈舟把二十块灵石沉进河里，清了旧账。\n他又赊两层，到了凝气三层。\n河伯说：“四十块，初八。”\n天亮时老艄公咽了气。",
        "五月初五",
        {
            "amounts": [money("spend", 20, "沈舟把二十块灵石沉进河里"), money("total", 7, "清了旧账")],
            "states": [
                rank("境界", "凝气三层", "到了凝气三层", changed=True),
                rank("生死", "已死", "天亮时老艄公咽了气", "老艄公"),
            ],
            "debts": [
                loan("河伯", "borrow", 40, "四十块，初八。", "初八"),
                loan("河伯", "repay", 20, "沈舟把二十块灵石沉进河里"),
            ],
        },
    ),
    (
        "初五晌午，他的灵石还剩两块。\n外债四十块，初八就到期。\n“仙子，怎么又是你？”沈舟放下乌铁鱼叉。\n他押出鱼叉，借到三十块。",
        "五月初五晌午",
        {
            "amounts": [money("total", "2", "他的灵石还剩两块"), money("gain", 30, "借到三十块")],
            "debts": [
                loan("", "total", 40, "外债四十块，初八就到期", "初八"),
                loan("林晚", "borrow", 30, "借到三十块"),
            ],
            "things": [item("他押出鱼叉", name="鱼叉", op="pawned", holder="林晚", owner="沈舟")],
        },
    ),
]


def write(room, chat, text, time, sheets, *, repaired=None, **more):
    """Write the next chapter. Unless it is `repaired`, a patch changes nothing that matters."""
    report = {"time": {"text": time, "quote": text.split("\n")[0]}, "sheets": sheets}
    novelist = room.novelist
    novelist.scripted.clear()
    novelist.script("draft", "\n\n".join([*text.split("\n"), *filler(300 - len(text), text)]))
    novelist.script("review", {"findings": [], **report}, {"findings": [], **(repaired or report)})
    novelist.script("extract", {"summary": "……", **report, **more})
    return chat.say("/write")


def serial(room, chapters):
    chat = room.book()
    cast = [
        {"name": "沈舟", "identity": "摆渡人", "state": [{"name": "修为", "value": "尚未入门"}]},
        {"name": "林晚", "identity": "巡河使"},
        {"name": "老艄公", "identity": "瘸腿的船工", "want": "回一趟老家"},
    ]
    room.novelist._cast = lambda prompt: {"cast": cast}
    chat.cards = [write(room, chat, *chapter) for chapter in STORY[:chapters]]
    return chat


def test_the_sheets_come_out_right_from_replies_that_slip(any_room):
    chat = serial(any_room, 5)
    assert any_room.novelist.purposes[-15:] == ["draft", "review", "extract"] * 5
    for number, (stones, level, owed) in enumerate(
        [(9, "一", 20), (26, "一", 20), (22, "一", 20), (2, "三", 40), (32, "三", 40)], 1
    ):
        sheet = chat.say(f"/sheet 沈舟 第{number}章")
        assert f"灵石：{stones}块" in sheet and f"修为：凝气{level}层" in sheet and sheet.text.count("凝气") == 1
        assert f"欠河伯的灵石：{owed}块" in sheet and "尚未入门" not in sheet
    sheet = chat.say("沈舟现在什么境界，身上有啥？")
    for line in (
        "40块，初八到期（还有3天）",
        "欠林晚的灵石：30块",
        "乌铁鱼叉：押给了林晚",
        "右腿肿伤",
        "还不知道：林晚的真名",
    ):
        assert line in sheet
    assert "M" not in sheet.text and chat.say("给我一张人物卡").text == sheet.text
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


def sheet(desk, number):
    return desk.shown(number, "林越")


def silver(op, amount, unit, quote, **more):
    return item(quote, who="林越", name="银子", op=op, amount=amount, unit=unit, **more)


def test_units_convert_a_vague_sum_stays_vague_and_a_rewrite_counts_once(desk):
    opening, tea = silver("total", 3, "两", "林越共有三两银子"), silver("spend", 200, "文", "喝茶花了两百文")
    rate = item("一两合一千文", text="1两=1000文")
    desk.write(1, text="林越共有三两银子。\n一两合一千文。", sheets={"amounts": [opening], "scales": [rate]})
    desk.write(2, text="林越喝茶花了两百文。", sheets={"amounts": [tea]})
    desk.write(2, text="雨停了。\n林越喝茶花了两百文。", sheets={"amounts": [tea]})
    assert "银子：2两800文" in sheet(desk, 3)
    desk.write(3, text="林越又赏出去几十文。", sheets={"amounts": [silver("spend", "几十", "文", "又赏出去几十文")]})
    assert "银子：约2两" in sheet(desk, 4)
    desk.write(
        1,
        text="林越共有五两银子。\n一两合一千文。",
        sheets={"amounts": [opening | {"amount": 5, "quote": "共有五两银子"}]},
    )
    assert "银子：4两800文" in sheet(desk, 3)


def test_plain_facts_neither_drift_apart_nor_let_the_past_replace_the_present(lone_desk):
    lone_desk.write(1, fact("林越", "修为", "林越是凝气一层"), fact("林越", "身份", "林越是杂役"))
    lone_desk.write(2, fact("林越", "境界", "林越到了凝气三层"), fact("林越", "身份", "林越三年前是内门弟子"))
    assert lone_desk.known(3) == ["林越到了凝气三层", "林越是杂役"]


def test_dates_figures_and_flashbacks_are_read():
    assert read_date("腊月廿八") == Date(12, 28, False) and read_date("the 3rd of May") == Date(5, 3, True)
    assert Today(0, read_date("九月廿九")).day_of("初二子时", None) == 3
    assert Today(0, read_date("1月30日")).later("2月2日", 1) == Today(3, Date(2, 2, True))
    assert figures_in("三两银子，两百文，1,200.5，twenty-five") == [3, 200, Decimal("1200.5"), 25]
    assert tells_of_the_past("三年前的腊月，雪很大。他是外门弟子。", "他是外门弟子。")
    assert not tells_of_the_past("三年前他是弟子，如今只是杂役。", "只是杂役")
    assert not tells_of_the_past("他拔出三年前买的剑。", "他拔出三年前买的剑。")


def test_a_thing_first_reported_by_a_short_name_keeps_one_holder(lone_desk):
    found = item("林越得了一只白玉酒壶", name="酒壶", op="held", holder="林越")
    lone_desk.write(1, text="林越得了一只白玉酒壶。", sheets={"things": [found]})
    given = item("大意是送了人", name="白玉酒壶", op="held", holder="陈默")
    lone_desk.write(2, text="白玉酒壶归了陈默。", sheets={"things": [given]})
    assert lone_desk.known(3) == ["在陈默手里"]


def test_the_benchmark_on_a_short_serial(sqlite_url):
    faults, figures, model = measure(sqlite_url, 101, 5)
    assert figures["right"] >= 0.95 and figures["planted"] and model.slips.total() > 10, faults
    assert (figures["doubled"], figures["caught"], figures["false_alarms"]) == (0, 1, 0), faults


def test_a_plain_fact_gives_way_to_the_line_that_keeps_its_thing(lone_desk):
    lone_desk.write(1, fact("林越", "佩剑", "林越持有青钢剑"))
    assert "林越持有青钢剑" in sheet(lone_desk, 2)
    given = item("青钢剑归了陈默", name="青钢剑", op="held", holder="陈默")
    lone_desk.write(2, text="青钢剑归了陈默。", sheets={"things": [given]})
    assert "佩剑" not in sheet(lone_desk, 3)


def test_sheets_survive_an_export_and_answer_a_question(room):
    chat, other = serial(room, 2), room.chat("other")
    other.click(send(other, exported(room, chat, " 全部资料")[1]), "确认导入")
    shown = other.say("/sheet 沈舟")
    assert "灵石：26块" in shown and "乌铁鱼叉：在沈舟手里" in shown and "初五到期（还有2天）" in shown
    room.novelist.script("reply", {"answer": ""})
    other.say("/ask 沈舟还有多少灵石")
    assert "灵石：26块" in room.novelist.prompts["reply"][0] and "+17" not in room.novelist.prompts["reply"][0]


def test_an_english_sheet(database):
    desk = Desk(database, language="en")
    purse = {"who": "Ann", "name": "money"}
    amounts = [
        item("Ann had two crowns in all", op="total", amount=2, unit="crowns", **purse),
        item("She paid five shillings", op="spend", amount="five", unit="shillings", **purse),
    ]
    scales = [item("Twenty shillings make a crown", text="1 crown = 20 shillings")]
    text = "Ann had two crowns in all.\nTwenty shillings make a crown.\nShe paid five shillings."
    desk.write(1, text=text, sheets={"amounts": amounts, "scales": scales})
    assert "Ann · money: 1 crowns 15 shillings" in desk.shown(2, "Ann")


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


def test_a_lost_quotation_is_found_by_its_value_and_its_person(lone_desk):
    moved = rank("所在", "芦花荡", "大意如此", "林越")
    lone_desk.write(1, text="林越搬到了芦花荡。\n陈默从没去过芦花荡。", sheets={"states": [moved]})
    assert "芦花荡" in sheet(lone_desk, 2)


def owed(to, op, amount, quote, who="林越", **more):
    return {"debts": [item(quote, who=who, to=to, name="银子", op=op, amount=amount, unit="两", **more)]}


@pytest.mark.parametrize(
    ("want", "who", "to", "stays"),
    [
        ("还清三百两", "林越", "陈默", False),
        ("领齐欠薪", "陈默", "林越", False),
        ("还清五百两", "林越", "陈默", True),
        ("还清三百两，保住镖局", "林越", "陈默", True),
        ("还清陈默的人情", "林越", "陈默", True),
    ],
)
def test_a_want_ends_with_its_debt(lone_desk, want, who, to, stays):
    text, paid = f"林越想{want}。\n{who}欠{to}三百两。", f"{who}给了{to}三百两。"
    wish = fact("林越", "所求", want)
    lone_desk.write(1, wish, text=text, sheets=owed(to, "total", 300, f"{who}欠{to}三百两", who))
    assert want in sheet(lone_desk, 2)
    lone_desk.write(2, text=paid, sheets=owed(to, "repay", 300, paid, who))
    assert (want in sheet(lone_desk, 3)) == (f"所求：{want}" in lone_desk.shown(3, "林越")) == stays


@pytest.mark.parametrize("want", ["月底凑够盘缠", "五月三十之前赶到京城"])
def test_a_want_ends_with_its_date(lone_desk, want):
    for number, date in enumerate(["五月初二", "五月三十", "六月初一"], 1):
        wishes = [fact("林越", "所求", want)] if number == 1 else []
        lone_desk.write(number, *wishes, text=f"{date}。\n林越想{want}。", time={"text": date, "quote": date})
    assert f"所求：{want}" in sheet(lone_desk, 3) and "所求" not in sheet(lone_desk, 4)


def test_a_want_that_the_model_reports_as_met_leaves_the_sheet(lone_desk):
    lone_desk.write(1, fact("林越", "所求", "林越想找到妹妹"))
    met = rank("所求", "已了结", "林越找到了妹妹", "林越", changed=True)
    lone_desk.write(2, text="林越找到了妹妹。", sheets={"states": [met]})
    assert "所求" in sheet(lone_desk, 2) and "所求" not in sheet(lone_desk, 3)


def test_a_debt_keeps_its_date_when_told_that_it_stands(lone_desk):
    first, second = "林越欠陈默三百两，初八还。", "林越还欠陈默三百两，限期照旧。"
    lone_desk.write(1, text=first, sheets=owed("陈默", "total", 300, first, due="初八到期"))
    lone_desk.write(2, text=second, sheets=owed("陈默", "total", 300, second, due="限期照旧"))
    assert "300两，初八到期" in sheet(lone_desk, 3) and sheet(lone_desk, 3).count("到期") == 1


def test_wages_owed_to_unnamed_staff_are_a_debt_even_without_a_sum(lone_desk):
    first, second = "林越还欠着伙计的工钱。", "林越算清了，欠伙计四十两。"
    lone_desk.write(1, text=first, sheets=owed("镖局众伙计", "total", "", first))
    lone_desk.write(2, text=second, sheets=owed("伙计们", "total", 40, second))
    assert "欠伙计的银子" in sheet(lone_desk, 2) and "数目不详" in sheet(lone_desk, 2)
    assert "40两" in sheet(lone_desk, 3) and sheet(lone_desk, 3).count("欠伙计的银子") == 1


def test_a_fact_that_repeats_a_line_under_the_reports_own_name_is_dropped(lone_desk):
    first, second = "林越到了凝气二层。", "林越到了凝气三层。"
    lone_desk.write(1, text=first, sheets={"states": [rank("修为", "凝气二层", first, "林越")]})
    again = fact("林越", "功力", "林越的功力是凝气三层", quote=second)
    lone_desk.write(2, again, text=second, sheets={"states": [rank("功力", "凝气三层", second, "林越")]})
    assert "修为：凝气三层" in sheet(lone_desk, 3) and "功力" not in sheet(lone_desk, 3)


def test_a_cast_that_gives_a_standing_twice_keeps_one_line_for_it_and_the_description(room):
    state = [{"name": "身份", "value": "侯府主母"}, {"name": "所求", "value": "和离"}]
    room.novelist.script("cast", {"cast": [{"name": "沈舟", "identity": "右手有笔茧", "want": "上岸", "state": state}]})
    room.book(1)
    prompt = room.novelist.prompts["draft"][0]
    assert prompt.count("身份：") == prompt.count("身份：侯府主母") == 1 and "简介：右手有笔茧" in prompt
    assert prompt.count("所求：") == 1
