"""The lines of a sheet, as memory records them from one chapter's report after another."""

from decimal import Decimal

import pytest

from core.memory.sheets.calendar import Date, Today, read_date
from core.memory.sheets.figures import figures_in
from core.memory.sheets.vocabulary import tells_of_the_past
from tests.core.memory.desk import Desk, fact
from tests.core.memory.serial import item, rank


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


def test_a_plain_fact_gives_way_to_the_line_that_keeps_its_thing(lone_desk):
    lone_desk.write(1, fact("林越", "佩剑", "林越持有青钢剑"))
    assert "林越持有青钢剑" in sheet(lone_desk, 2)
    given = item("青钢剑归了陈默", name="青钢剑", op="held", holder="陈默")
    lone_desk.write(2, text="青钢剑归了陈默。", sheets={"things": [given]})
    assert "佩剑" not in sheet(lone_desk, 3)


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
