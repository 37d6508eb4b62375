import string

import opencc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.text.lint.across_chapters import check_against_book, what_to_avoid
from core.text.lint.baseline import baseline_of
from core.text.lint.catalogue import read, rules_for
from core.text.lint.checker import check
from core.text.lint.locales import WORDING
from core.text.lint.stock_names import stock_names
from core.text.lint.style import style_lines, traits_of, typical_excerpts
from core.text.strings import has_chinese, paragraphs_of
from tests.core.text.lint.samples import PLAIN_EN, PLAIN_ZH, STOCK_EN, STOCK_ZH, filler


def fired(text, **options):
    return {found.rule: found for found in check(text, **options).findings}


@pytest.mark.parametrize(("stock", "plain"), [(STOCK_ZH, PLAIN_ZH), (STOCK_EN, PLAIN_EN)], ids=["zh", "en"])
def test_stock_prose_is_flagged_but_not_blocked_and_plain_prose_is_left_alone(stock, plain):
    report = check(stock)
    assert (report.machine_sounding, report.debris) == (True, [])
    assert {"not_but", "stock_body", "closing_moral"} <= set(fired(stock))
    assert (check(plain).machine_sounding, check(plain).findings) == (False, [])


def test_a_finding_says_where_what_and_how_to_mend():
    found = fired(STOCK_ZH)["not_but"]
    assert [(span.text, span.paragraph) for span in found.spans] == [("不是安静，而是", 1), ("不是邀请，而是", 3)]
    assert (found.group, found.count, round(found.density)) == ("B", 2, 10)
    assert "2 次：“不是安静，而是”、“不是邀请，而是”" in found.problem["zh"]
    assert found.fix["en"] == "Drop the denial, and say what it is."


def test_traditional_characters_give_the_same_findings():
    traditional = opencc.OpenCC("s2tw").convert(STOCK_ZH).replace("“", "「").replace("”", "」")
    places = [
        {rule: [(span.start, span.end) for span in found.spans] for rule, found in fired(text).items()}
        for text in (STOCK_ZH, traditional)
    ]
    assert places[0] == places[1]


def test_a_habit_needs_both_a_count_and_a_density():
    once, twice = "那不是雨，而是雪。\n", "那不是雨，而是雪。来的不是他，而是她。\n"
    assert ["not_but" in fired(text) for text in (once, twice, twice + filler(5000))] == [False, True, False]


def test_questions_alternatives_and_nouns_are_spared():
    assert not fired("不是你去，就是我去。你是不是累了，是就歇着。不是他，是你吗？要不是下雨，是该走了。")
    assert not fired("画像一幅，雕像一座，佛像一尊，神像一对，头像一张，塑像一排，图像一片。")


def test_speech_and_panels_are_not_narration_and_an_open_quotation_ends_with_its_paragraph():
    habit = "他缓缓起身，微微一笑，轻轻关门，淡淡开口，静静等着。"
    texts = [habit, f"“{habit}”", f"【{habit}】", f"“你听我说。\n{habit}"]
    assert ["soft_adverbs" in fired(text) for text in texts] == [True, False, False, True]


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("empty", " \n……\n"),
        ("refusal", "抱歉，我无法为你生成这类内容。"),
        ("assistant_talk", f"好的，以下是第三章的正文：\n{PLAIN_ZH}"),
        ("assistant_talk", f"{PLAIN_ZH}\n如果需要续写下一章，请告诉我。"),
        ("assistant_talk", f"{PLAIN_EN}\nWould you like me to continue with the next chapter?"),
        ("reasoning_tag", f"<think>先写渡口。</think>\n{PLAIN_ZH}"),
        ("length_note", f"{PLAIN_ZH}\n（本章完，约3000字）"),
        ("length_note", f"{PLAIN_EN}\n**Word count:** 1,480"),
        ("markup", f"{PLAIN_ZH}\n## 场景二\n船到了。"),
        ("markup", '{"title": "渡口",\n "text": "船开了。"}'),
        ("placeholder", f"{PLAIN_ZH}\n（此处插入打斗场面）"),
        ("planning_label", f"{PLAIN_ZH}（伏笔：铜铃）"),
        ("planning_label", f"{PLAIN_ZH}他左手有伤[M12]。"),
        ("doubled_title", f"第三章 渡口\n第3章 渡口\n{PLAIN_ZH}"),
        ("cut_off", f"{PLAIN_ZH}\n船到河心，老赵放下篙，从怀里摸出一个油纸"),
        ("looping", PLAIN_ZH + "\n他看着河水，河水也看着他，谁都不说话。" * 6),
    ],
    ids=lambda value: value if value.isidentifier() else "",
)
def test_debris_blocks(rule, text):
    assert rule in [found.rule for found in check(text).debris]


@pytest.mark.parametrize(
    "line",
    [
        "“好的，以下是为您生成的第三章正文。”机器人说。",
        "好的，我去。当然，这是后话。",
        "这件事为后来的翻船埋下了伏笔。",
        "他写了一封信（约三百字），没寄。",
        "“你他**的别过来，我**你祖宗！”",
        "【叮！任务完成】\n【力量：12】\n姓名：老赵",
        "他只来得及说了半句——",
        "“啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊啊！”",
        "***\n（本章完）",
        "一九二二年十月",
        "## 第四章 夜航",
        "Here is the thing: I never liked him.",
    ],
    ids=range(12),
)
def test_what_novelists_write_is_not_debris(line):
    assert check(f"第三章 渡口\n{PLAIN_ZH}\n{line}").debris == []


def test_a_heading_or_a_cut_does_not_make_a_text_machine_sounding():
    report = check(f"{PLAIN_ZH}\n## 过河\n船到河心，")
    assert ({found.rule for found in report.debris}, report.machine_sounding) == ({"markup", "cut_off"}, False)


def test_a_book_is_judged_by_its_passages():
    bad = "".join(f"{STOCK_ZH}\n{filler(700, n * 700)}" for n in range(7))
    little, much = check(filler(60_000) + bad), check(filler(12_000) + bad)
    assert (little.machine_sounding, much.machine_sounding) == (False, True)
    assert little.flagged_passages >= 1
    assert min(span.start for found in little.findings if found.rule == "not_but" for span in found.spans) > 60_000


def test_an_authors_own_habit_is_allowed_up_to_a_point():
    def chapter(dashes):
        return "".join(f"{filler(2400 // dashes, n * 300)[:-2]}——是吧。\n" for n in range(dashes))

    baseline = baseline_of([chapter(8), chapter(8)])
    assert "dashes" in fired(chapter(8))
    assert "dashes" not in fired(chapter(8), baseline=baseline)
    assert "dashes" in fired(chapter(30), baseline=baseline_of([chapter(30)]))


def test_stock_names():
    proposed = ["陳默", "赵满仓", "欧阳清雪", "Dr. Elara Finch", "Hob Dunn", "Sarah Chen", "Sarah Dunn", "Ariadne", ""]
    assert stock_names(proposed) == ["陳默", "欧阳清雪", "Dr. Elara Finch", "Sarah Chen"]


def test_everything_is_worded_in_both_languages():
    zh, en = (
        {key: {part[1] for part in string.Formatter().parse(said)} - {None} for key, said in phrases.items()}
        for phrases in WORDING.phrases.values()
    )
    assert zh == en
    assert not any(map(has_chinese, WORDING.phrases["en"].values()))
    for code in ("zh", "en"):
        assert {f"rule.{rule.id}.{part}" for rule in rules_for(code) for part in ("problem", "fix")} <= set(zh)
        assert {f"shape.{kind}" for part in ("openings", "endings") for kind in read("book")[code][part]} <= set(zh)
        assert all(rule.group == "A" or rule.density for rule in rules_for(code))
    assert {f"mark.{mark}" for mark in read("marks")} <= set(zh)


PIECES = [*"“”「\"'【】#*…İ\n\r \u3000\ufeff\u2028\ud800", "\n\n", *STOCK_ZH.split("，"), *STOCK_EN.split(",")]


@settings(max_examples=120, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join))
def test_any_text_gives_spans_that_point_into_it(text):
    recent, baseline = [("", text)] * 3, baseline_of([text])
    for found in [*check(text, baseline=baseline).findings, *check_against_book(("", text), recent)]:
        for span in found.spans:
            assert span.text == text[span.start : span.end]
            if found.rule != "empty":
                assert span.text.split("\n")[0].strip() in paragraphs_of(text)[span.paragraph]
    assert all([*what_to_avoid(recent), *style_lines(traits_of([text])), *typical_excerpts([text])])


@pytest.mark.parametrize(
    ("sentence", "phrase"),
    [
        ("掌柜的眼神像刀子。", "眼神像刀"),
        ("她的笑容没有到达眼底。", "没有到达眼底"),
        ("堂上鸦雀无声。", "鸦雀无声"),
        ("他的话不容反驳。", "不容反驳"),
        ("那把空椅子是无声的控诉。", "无声的控诉"),
        ("那一刻她才明白过来。", "那一刻她才明白"),
    ],
)
def test_a_lone_stock_phrase_is_reported_only_in_prose_that_sounds_like_a_machine(sentence, phrase):
    assert any(phrase in span.text for found in check(f"{sentence}\n{STOCK_ZH}").findings for span in found.spans)
    assert not check(f"{sentence}\n{PLAIN_ZH}").findings
