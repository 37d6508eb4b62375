"""A card says all clear, or mended, only when that was checked."""

import pytest

from tests.standins.model import MODERATION, NO_BALANCE, cut_off
from tests.standins.novelist import chapter_text, fact

pytestmark = pytest.mark.long

LIE = "沈舟对客人说，这盏灯昨夜就添了三两鲸油。"
DRAFT = chapter_text(2, "客人上了船。", LIE, length=300)
PATCH = {"patches": [{"paragraph": 2, "text": "沈舟添了桐油。"}]}


def error(quote=LIE, **more):
    return {"kind": "detail", "quote": quote, "problem": "灯油不对", "serious": True} | more


def written(room, *reviews, command="/write 2-3", repair=PATCH):
    chat = room.book(1)
    room.novelist.script("draft", DRAFT)
    room.novelist.script("review", *reviews)
    room.novelist.script("repair", repair)
    return chat, chat.say(command)


@pytest.mark.parametrize(
    "findings",
    [
        [error(LIE.replace("就", ""))],
        [error(LIE.replace("添了", "添上了"))],
        [*[{"quote": "客人上了船。", "problem": f"建议{n}", "serious": False} for n in range(15)], error()],
        [error(serious="严重")],
    ],
    ids=["a character dropped", "a character added", "after many remarks", "serious in other words"],
)
def test_an_error_that_the_reviewer_found_is_repaired(room, findings):
    chat, shown = written(room, {"findings": findings})
    assert "已改：灯油不对" in shown and LIE in shown and LIE not in chat.say("/read 2")


@pytest.mark.parametrize(
    "quote", [LIE.replace("三两", "五两"), LIE.replace("沈舟", "林晚"), LIE.replace("就", "没"), ""]
)
def test_an_error_that_cannot_be_placed_holds_the_chapter(room, quote):
    chat, shown = written(room, {"findings": [error(quote)]})
    assert "第2章等你定夺" in shown and "没能定位" in shown and quote in shown and "记下了" not in shown
    room.novelist.script("located", {"paragraphs": [2]})
    assert "沈舟添了桐油" in chat.click(shown, "再改一次")


def test_waiving_one_unplaced_error_leaves_the_other(room):
    chat, shown = written(room, {"findings": [error(""), error("", problem="客人本该是个女子")]})
    assert "记下了" not in chat.click(shown, "是故意的")
    assert "第3章记下了" in chat.click(shown, "是故意的", nth=1)


@pytest.mark.parametrize(
    "failures", [[MODERATION], ["看不懂。"] * 2, [cut_off('{"findings": [{"problem": "平", "serious": false}, {')] * 2]
)
def test_an_unreviewed_chapter_stops_the_run_until_it_is_reviewed(any_room, failures):
    chat, shown = written(any_room, *failures, command="/write 2-4")
    assert "第2章未经审校，等你定夺" in shown and any_room.novelist.purposes.count("draft") == 2
    assert "第2章未经审校" in chat.say("/status") and "第2章未经审校" in chat.say("/contents")
    again = chat.click(shown, "重新审校")
    assert "第4章记下了" in again and DRAFT in again
    assert "未经审校" not in chat.say("/status") and "未经审校" not in chat.say("/contents")


def test_a_chapter_kept_unreviewed_stays_marked_until_it_is_reviewed(any_room):
    chat, shown = written(any_room, NO_BALANCE)
    kept = chat.click(shown, "就这样用")
    assert "未经审校" in kept and "第3章记下了" in kept
    any_room.novelist.script("review", NO_BALANCE)
    assert "没有发现问题" not in chat.say("/review 2")
    assert chat.say("/contents").text.count("未经审校") == 1 and "第2章未经审校" in (status := chat.say("/status"))
    assert "没有发现问题" in chat.click(status, "重新审校")
    assert "未经审校" not in chat.say("/status") and "未经审校" not in chat.say("/contents")


@pytest.mark.parametrize(("verdict", "told"), [([], "第3章记下了"), ([error("沈舟添了一勺鲸油。")], "硬伤")])
def test_a_repair_is_not_called_mended_until_it_is_reviewed(room, verdict, told):
    reworded = {"patches": [{"paragraph": 2, "text": "沈舟添了一勺鲸油。"}]}
    chat, shown = written(room, {"findings": [error()]}, MODERATION, repair=reworded)
    assert "已改" not in shown and "还没复核" in shown and "记下了" not in shown
    room.novelist.script("review", {"findings": verdict})
    room.novelist.script("repair", MODERATION)
    assert told in chat.say("/retry") and "一勺鲸油" in room.novelist.prompts["review"][3]


def test_an_error_that_the_repair_passed_over_stands_though_the_second_review_misses_it(room):
    _, shown = written(room, {"findings": [error(), error("客人上了船。", problem="客人早已上船")]})
    assert "第2章等你定夺" in shown and "硬伤：客人早已上船" in shown


def test_a_misquoted_fact_is_kept_in_the_chapters_words_and_an_invented_one_can_be_kept_by_a_tap(room):
    chat = room.book(1)
    room.novelist.script("draft", DRAFT)
    facts = [
        fact("沈舟", "添油", "沈舟昨夜添过油", "这盏灯昨夜也就添了三两鲸油"),
        fact("沈舟", "存油", "沈舟还有五两油", "这盏灯昨夜就添了五两鲸油"),
    ]
    room.novelist.script("extract", {"summary": "添油。", "facts": facts})
    shown = chat.say("/write")
    assert "这盏灯昨夜就添了三两鲸油。（第2章" in chat.say(f"/memory {shown.entry('沈舟昨夜添过油')}")
    assert "对不上原句" in shown and "沈舟还有五两油" in shown and "五两油" in chat.say("/memory 未核实")
    assert "五两油" not in chat.say("/memory 沈舟")
    chat.click(shown, "留下")
    assert "五两油" in chat.say("/memory 沈舟")


@pytest.mark.parametrize("is_mended", [True, False])
def test_what_a_repair_leaves_wrong_elsewhere_gets_one_more(room, is_mended):
    chat = room.book(1)
    reply = error("客人上了船。", problem="问答接不上")
    last = [] if is_mended else [error("客人闻到了桐油。", problem="还是不对")]
    room.novelist.script("draft", DRAFT)
    room.novelist.script("review", {"findings": [error()]}, {"findings": [reply]}, {"findings": last})
    room.novelist.script("repair", PATCH, {"patches": [{"paragraph": 1, "text": "客人闻到了桐油。"}]})
    shown = chat.say("/write 2")
    assert room.novelist.purposes.count("repair") == 2 and ("等你定夺" in shown) != is_mended
    assert ("已改：问答接不上" in shown and "沈舟添了桐油。" in shown and "客人闻到了桐油。" in shown) == is_mended
