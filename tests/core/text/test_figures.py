import pytest

from core.text.figures import figures_in
from core.text.tracing import Source, trace


def untraced(text, source=""):
    return [one.figure.text for one in trace(text, [Source("", source, figures_in(source))]) if not one.source]


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("一万二", "12,000元"),
        ("1.2万元", "一万二千元"),
        ("三点五亿人", "350 million"),
        ("一亿二千万", "1.2亿"),
        ("三万亿元", "30000亿元"),
        ("百分之八点五", "８．５％"),
        ("三成", "30 per cent"),
        ("三成五", "35%"),
        ("四分之一", "25%"),
        ("十五年", "15年"),
        ("10到15年", "十年至十五年"),
        ("二〇二五年", "2025年1月1日"),
        ("2025年1月", "2025-01-01"),
        ("6 April 2016", "2016年4月6日"),
        ("twenty-five years", "25 years"),
        ("$1.2 billion", "12亿美元"),
    ],
)
def test_a_figure_is_found_and_traced_by_its_value(text, source):
    assert set(untraced(text)) == {text}
    assert not untraced(text, source)


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("15万元", "15元"),
        ("15元", "15年"),
        ("8%", "8个百分点"),
        ("8%", "18%"),
        ("3亿人", "2.97亿人"),
        ("约4亿人", "2.97亿人"),
        ("2025年3月", "2025年"),
        ("约2024年", "2025年"),
        ("$500", "500元"),
    ],
)
def test_a_figure_that_only_looks_like_its_source_is_untraced(text, source):
    assert untraced(text, source)


def test_a_figure_that_is_said_to_be_rough_may_be_rounded():
    assert not untraced("约3亿人，或者说两亿九千多万人", "2.97亿人")


@pytest.mark.parametrize(
    "text",
    [
        "有三个原因，第15条说得十分清楚，千万不要一五一十地算。万一错了，两个人都麻烦。",
        "一年又一年，几十年下来，差了十万八千里，唯一的办法是一块想，没有一成不变的事。",
        "12. 先看80后和90年代的5G，见 https://example.org/2024/300",
        "三、两三年里有3个问题，一点一点来",
        "There are three reasons, and one day the 21st century's 401(k) will outlast COVID-19. See step 12.",
    ],
)
def test_ordinals_idioms_and_small_counts_are_no_figures(text):
    assert not figures_in(text)


def test_a_labelled_example_and_its_arithmetic_pass_and_nothing_else_rides_along():
    text = (
        "人均3500元。假设小王月薪8000元，按8%缴，每月640元。据统计，平均是9100元。\n"
        "这样一年是7680元。他的8000元不算高，有2.3亿人比他高。\n"
        "例如上海是7384元。"
    )
    assert untraced(text) == ["3500元", "9100元", "2.3亿人", "7384元"]


def test_a_mark_covers_the_figures_before_it_in_its_sentence():
    traced = trace("有45%（待核实）的人缴了20年。平均3500元。（待核实）", [])
    assert [(one.figure.text, one.marked) for one in traced] == [("45%", True), ("20年", False), ("3500元", True)]
