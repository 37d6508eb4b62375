import pytest

from core.book.chapters import chapter_to_look_from
from core.context.chapter_prompts import Limits, secret_lines
from core.memory import ledger
from core.text.errors import UserError
from core.text.strings import estimate_tokens
from tests.benchmarks.memory_writer import lay_beats
from tests.core.memory.desk import fact, thread

SECRET = "陈默其实是三皇子"
HOARD = [fact("林越", f"藏品{number}", f"林越的第{number}件藏品收在库房的第{number}格里") for number in range(40)]


def test_the_budget_cuts_entry_by_entry_and_the_manifest_says_which(lone_desk):
    lone_desk.write(1, *HOARD)
    prompt = lone_desk.prompt(2, "林越清点藏品", Limits(128_000, 900))
    shown = "".join(message.content for message in prompt.messages)
    assert 750 < estimate_tokens(shown) <= 900
    assert 0 < len(prompt.material["memory"]["characters"]) < len(HOARD)
    assert prompt.material["memory"]["ending"]
    for listed, is_shown in (("used", True), ("left_out", False)):
        assert {f"[M{item['entry']}]" in shown for item in prompt.manifest[listed] if "entry" in item} == {is_shown}


def test_pins_come_first_and_their_overflow_is_reported(lone_desk):
    lone_desk.write(1, *HOARD[:20])
    for claim in HOARD[:20]:
        lone_desk.set(claim["text"], pinned=True)
    tight = lone_desk.prompt(2, "", Limits(128_000, 850))
    assert 0 < tight.manifest["pins_left_out"] == 20 - len(tight.material["memory"]["pins"]) < 20
    assert lone_desk.prompt(2).manifest["pins_left_out"] == 0


def test_a_small_window_leaves_room_for_the_answer(lone_desk):
    lone_desk.write(1, *HOARD)
    assert estimate_tokens(lone_desk.shown(2, "林越清点藏品", Limits(2048, 12_000))) <= 1024
    with pytest.raises(UserError, match="prompt_too_large"):
        lone_desk.prompt(2, "很长的要求。" * 300, Limits(2048, 12_000))


def test_a_secret_comes_through_no_layer_until_its_chapter(desk):
    event = {"text": "三皇子陈默进了城", "quote": "三皇子陈默进了城", "subject": "陈默", "turning_point": True}
    desk.write(
        1,
        fact("陈默", "身份", SECRET),
        fact("陈默", "信物", "陈默带着三皇子的印"),
        events=[event],
        threads=[thread("身世", "三皇子为何出宫", weight=3)],
        entities=[{"name": "陈默", "aliases": ["三皇子"]}],
        summary="城门开了。陈默就是三皇子。",
    )
    desk.write(2, text="雨停了。没人认出三皇子。陈默关上门。")
    desk.set("陈默带着三皇子的印", pinned=True)
    desk.set(SECRET, secret_until_id=desk.chapter_id(5), giveaways=["三皇子"], hint="陈默的礼数不像平民")
    with desk.editing() as changes:
        lay_beats(changes.book, 3, "陈默赴宴。他是三皇子，却装作不知。")
    shown = desk.shown(3, "让陈默以三皇子的口吻说话。结尾卡在开门。")
    assert "皇子" not in shown
    for kept in ("陈默的礼数不像平民", "城门开了。", "雨停了。陈默关上门。", "陈默赴宴。", "结尾卡在开门。"):
        assert kept in shown
    assert SECRET in desk.shown(5)
    with desk.reading() as book:
        assert SECRET in secret_lines(book, chapter_to_look_from(book, 3))[0]


def test_a_secret_is_kept_in_the_chapter_before_its_own_and_outlasts_a_rewrite(lone_desk):
    lone_desk.write(1, fact("陈默", "身份", SECRET))
    lone_desk.set(SECRET, secret_until_id=lone_desk.chapter_id(3), giveaways=["三皇子"])
    assert "皇子" not in lone_desk.shown(2, "陈默进城")
    lone_desk.write(1, fact("陈默", "出身", "陈默正是那位三皇子"))
    assert lone_desk.entry(SECRET).status == "withdrawn"
    assert "皇子" not in lone_desk.shown(2, "陈默进城")
    assert "皇子" in lone_desk.shown(3, "陈默进城")


def test_a_corrected_value_is_struck_from_summaries_and_prose(desk):
    six, twelve = "林越的瞬移冷却是6小时", "林越的瞬移冷却是12小时"
    desk.write(1, fact("林越", "冷却", six), summary="林越发现瞬移冷却六小时。他下了山。")
    desk.write(2, text="林越的瞬移还要冷却六个小时。林越买了6个包子。")
    desk.edit(ledger.correct, six, twelve)
    shown = desk.shown(3, "林越瞬移")
    assert [said in shown for said in (twelve, "他下了山", "6个包子", six, "六")] == [True, True, True, False, False]


def test_history_comes_with_what_holds_now(lone_desk):
    lone_desk.write(1, fact("老赵", "所在", "老赵住在青石镇"), summary="老赵搬进了青石镇。")
    lone_desk.write(2, fact("老赵", "所在", "老赵住在白水城"))
    lone_desk.write(3, text="天亮了。")
    shown = lone_desk.shown(4, "下雨")
    assert [said in shown for said in ("搬进了青石镇", "住在白水城", "住在青石镇")] == [True, True, False]
