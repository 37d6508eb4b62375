import re

import pytest
from sqlalchemy import select

from bot.inbound import Attachment
from config.settings import ModelSettings
from core.tasks.tables import ModelCall
from tests.room import open_room
from tests.standins.model import MODERATION, NO_BALANCE
from tests.standins.novelist import LANTERN, chapter_text, fact

pytestmark = pytest.mark.long

WELL = "后院那口老井早已填实，井口压着一扇磨盘。"
WHALE, WATER = "沈舟往风灯里添了一勺鲸油。", "林晚从后院那口老井里打上一桶水。"
DAWN, DUSK = "那时天刚亮，鸡还没有叫。", "他抬头看了看正午的日头。"
LINES = {1: (LANTERN, WELL), 2: ("客人上了船。",), 3: (WHALE, WATER), 4: (DAWN, DUSK)}


def text_of(number, *lines):
    return chapter_text(number, *(lines or LINES.get(number, (f"第{number}位客人到了。",))), length=300)


def imported(room, count=4, prologue=""):
    chat = room.chat()
    text = prologue + "\n\n".join(f"第{n}章 夜{n}\n\n{text_of(n)}" for n in range(1, count + 1))
    chat.say("导入", attachments=(Attachment(name="旧稿.txt", source={"hex": text.encode().hex()}),))
    chat.say("/import confirm new")
    room.novelist._review = review
    return chat


def number_in(prompt):
    return int(re.search(r"## 第(\d+)章正文", prompt)[1])


def review(prompt):
    """Reports a planted contradiction only if the prompt holds its evidence, and misquotes a little."""
    notes, text = re.split(r"## 第\d+章正文", prompt)
    findings = [{"kind": "pace", "quote": "趟船离了岸", "problem": "节奏太慢"}]
    if WHALE in text and (entry := re.search(r"\[(M\d+)\][^\n]*桐油", notes)):
        findings.append({"kind": "detail", "quote": WHALE, "problem": "灯油前后不一", "memory": entry[1]})
    if WATER in text and WELL in notes:
        against = WELL.replace("一扇", "扇")
        findings.append({"kind": "place", "quote": WATER, "problem": "井已经填了", "against": against, "fix": "去河边"})
    if DUSK in text:
        findings.append({"kind": "time", "quote": DUSK, "problem": "时辰对不上", "against": DAWN})
        findings.append({"kind": "detail", "quote": DAWN, "problem": "渡口没有鸡", "against": "渡口从来不许养鸡。"})
    return {"findings": findings}


def asked(room, purpose):
    return list(map(number_in, room.novelist.prompts[purpose]))


def label_of(shown, problem):
    return re.search(rf"(A\d+) 矛盾：{problem}", shown.text)[1]


def test_an_unread_import_is_priced_and_each_finding_has_both_passages(any_room):
    room, chat = any_room, imported(any_room)
    offer = chat.say("查全书")
    assert "要查 4 章" in offer and "调用模型约 8 次" in offer and "4 章还没读过" in offer
    assert room.novelist.purposes == []
    report = chat.click(offer, "开始查")
    assert room.novelist.purposes == ["extract", "review"] * 4
    assert "已查 4/4 章，有 4 处" in report and "节奏太慢" not in report
    assert f"第1章：{LANTERN}\n第3章：{WHALE}" in report and f"第1章：{WELL}\n第3章：{WATER}\n改法：去河边" in report
    assert "没能在书里找到与它矛盾的原文" in report and "不许养鸡" not in report and "时辰对不上" not in report
    assert f"第4章：{DAWN}\n第4章：{DUSK}" in chat.click(report, "下一页")
    assert "有 4 处" in chat.say("/audit") and "有 4 处" in chat.click(offer, "开始查")
    assert "已查 1/1 章，有 2 处" in chat.say("/查全书 结果 第4章") and len(room.novelist.purposes) == 8


def test_a_fix_changes_one_paragraph_and_only_that_chapter_is_paid_for_again(room):
    chat = imported(room)
    report = chat.say("/audit go")
    mended = "林晚从河边提来一桶水。"
    room.novelist.script("repair", {"patches": [{"paragraph": 2, "text": mended}]})
    chat.click(report, "改第3章", nth=1)
    assert WELL in room.novelist.prompts["repair"][0] and text_of(3).replace(WATER, mended) in chat.say("/read 3")
    after = chat.say("/audit show")
    assert "井已经填了" not in after and "灯油前后不一" in after and "第3章查过之后，相关的正文有改动" in after
    assert "没有 A" in chat.click(report, "改第3章", nth=1)
    offer = chat.click(after, "查剩下的 1 章")
    assert "调用模型约 1 次" in offer and "另外 3 章查过了" in offer
    assert "已查 4/4 章，有 3 处" in chat.click(offer, "开始查") and asked(room, "review") == [1, 2, 3, 4, 3]


def test_changing_the_earlier_passage_retires_the_finding_until_that_is_undone(room):
    chat = imported(room)
    chat.say("/audit go")
    chat.say("/replace 1\n" + text_of(1).replace(WELL, "后院那口老井水很甜。"))
    after = chat.say("/audit show")
    assert "井已经填了" not in after and "灯油前后不一" in after and "第1章、第3章查过之后" in after
    chat.say("/use 1v1")
    assert "井已经填了" in chat.say("/audit show")


def test_a_fact_added_to_an_early_chapter_has_the_chapters_that_name_its_subject_checked_again(any_room):
    room, chat, lame = any_room, imported(any_room), "林晚两条胳膊都废了，提不动东西。"
    chat.say("/audit go")
    claims = {"entities": [{"name": "林晚"}], "facts": [fact("林晚", "手臂", "林晚双臂残废", lame)]}
    room.novelist.script("extract", *[{"summary": "客人上船。"} | claims] * 2)
    chat.say("/replace 2\n" + text_of(2).replace("客人上了船。", lame))
    assert "第3章查过之后，相关的设定" in chat.say("/audit show")
    assert "已查 4/4 章" in chat.say("/audit go") and asked(room, "review")[-2:] == [2, 3]
    assert "双臂残废" in room.novelist.prompts["review"][-1]
    chat.say("/replace 2\n" + text_of(2).replace("客人上了船。", lame + "天黑了。"))
    assert "要查 1 章" in chat.say("/audit")
    chat.say("/audit go"), chat.say("/remember 这条河从不结冰")
    assert "第1-4章查过之后，相关的设定" in chat.say("/audit show")
    chat.say("/undo"), chat.say("/move 4 3")
    assert "第3章查过之后" in chat.say("/audit show")


def test_a_waiver_outlasts_another_audit_and_can_be_undone(room):
    chat = imported(room)
    report = chat.say("/audit go")
    assert "是查全书的哪一条" in chat.say("这是故意的") and "是查全书的哪一条" in chat.say("/repair")
    waived = chat.say(f"/故意的 {label_of(report, '灯油')} 他换了油")
    assert "灯油前后不一" not in chat.say("/audit")
    chat.click(waived, "撤销")
    chat.click(chat.say("/audit"), "是故意的")
    again = chat.click(chat.say("/查全书 重查"), "开始查")
    assert "有 3 处" in again and "灯油前后不一" not in again
    assert asked(room, "review") == [1, 2, 3, 4] * 2 and asked(room, "extract") == [1, 2, 3, 4]
    assert "没有 A" in chat.say(f"/repair {label_of(report, '井')}")


def test_it_resumes_without_paying_twice_and_names_what_it_could_not_check(any_room):
    room, chat = any_room, imported(any_room)
    room.novelist.script("review", review, MODERATION, review, NO_BALANCE)
    stopped = chat.say("/audit go")
    assert "余额不足" in stopped and "进度 3/4 章" in stopped
    so_far = chat.click(stopped, "看结果")
    assert "已查 2/4 章，有 2 处" in so_far and "第2章没查成" in so_far and "第4章还没查" in so_far
    done = chat.click(stopped, "重试")
    assert "已查 3/4 章" in done and "第2章没查成" in done
    assert asked(room, "review") == [1, 2, 3, 4, 4] and asked(room, "extract") == [1, 2, 3, 4]
    rest = chat.click(chat.click(done, "查剩下的 1 章"), "开始查")
    assert "已查 4/4 章" in rest and "没查成" not in rest and asked(room, "review")[5:] == [2]


def test_three_refusals_in_a_row_stop_it_and_a_retry_goes_past_them(room):
    chat = imported(room, 5)
    room.novelist.script("review", *[MODERATION] * 3)
    stopped = chat.say("/audit go")
    assert asked(room, "review") == [1, 2, 3] and "说不准有没有矛盾" in chat.click(stopped, "看结果")
    assert "第1-3章没查成" in chat.click(stopped, "重试") and asked(room, "review") == [1, 2, 3, 4, 5]


def test_a_cap_is_carried_from_the_price_and_leaves_the_findings_so_far(room):
    chat = imported(room, 12)
    stopped = chat.click(chat.say("/查全书 最多20000 tokens"), "开始查")
    assert "预算不够" in stopped and 3 <= len(asked(room, "review")) < 12
    so_far = chat.say("查全书")
    assert "查到一半停下了" in so_far and "灯油前后不一" in so_far and "还没查" in so_far
    assert "已查 12/12 章" in chat.say("/budget run 900000 tokens")
    assert asked(room, "review") == asked(room, "extract") == list(range(1, 13))


def test_a_range_says_which_earlier_chapters_memory_lacks(room):
    chat = imported(room)
    offer = chat.say("查一下第3到4章有没有矛盾？")
    assert "第3到4章，要查 2 章" in offer and "第1-2章没读进记忆" in offer
    report = chat.click(offer, "开始查")
    assert f"第1章：{WELL}" in report and "第1-2章没读进记忆" in report and asked(room, "extract") == [3, 4]
    whole = chat.say("/audit go")
    assert "已查 2/4 章" in whole and "第3-4章查的时候前文还没读全" in whole and "灯油前后不一" not in whole
    assert "灯油前后不一" in chat.click(chat.click(whole, "查剩下的 2 章"), "开始查")


def test_code_finds_a_dead_speaker_though_the_model_finds_nothing(room):
    chat = imported(room, 2)
    died, speaks = "林晚淹死在河心，再没有上来。", "林晚说：“开船吧。”"
    death = {"summary": "林晚死了。", "entities": [{"name": "林晚"}], "facts": [fact("林晚", "生死", "林晚已死", died)]}
    room.novelist.script("extract", death)
    chat.say("/replace 1\n" + text_of(1, died))
    chat.say("/replace 2\n" + text_of(2, speaks))
    chat.say("/publish 1-2")
    report = chat.say("/audit go")
    assert f"第1章：{died}\n第2章：{speaks}" in report and "这一章已发布" in report
    assert "改第2章" not in [button.label for button, _ in report.buttons]


def test_an_english_chat_gets_the_price_the_cap_and_the_report_in_english(room):
    chat = imported(room)
    chat.say("/language en")
    assert "with 4 to check" in chat.say("audit the whole book")
    offer = chat.say("/audit at most 500000 tokens")
    assert "500" in offer.buttons[0][0].command
    assert f"Chapter 1: {WELL}\nChapter 3: {WATER}" in chat.click(offer, "Start the audit")


def test_the_rehearsal_models_checks_do_not_count_for_a_real_one(sqlite_url):
    with open_room(sqlite_url, settings=lambda room: {"model": ModelSettings()}) as room:
        assert "已查 4/4 章" in imported(room).say("/audit go") and room.novelist.purposes == []
    with open_room(sqlite_url) as room:
        assert "要查 4 章" in room.chat().say("/audit")


def test_reading_and_checking_each_ask_their_own_model(sqlite_url):
    def settings(room):
        room.model.other_names = ("small",)
        return {"model": room.model.settings(light_name="small")}

    with open_room(sqlite_url, settings=settings) as room:
        chat = imported(room, 2)
        chat.say("/model review main")
        chat.say("/audit go")
        with room.database.read() as tx:
            calls = set(tx.execute(select(ModelCall.purpose, ModelCall.model)))
        assert calls == {("extract", "small"), ("review", room.settings.model.name)}


def test_a_prologue_is_checked_and_named_by_its_title(room):
    chat = imported(room, 2, prologue=f"楔子\n\n{text_of(0, DAWN, DUSK)}\n\n")
    assert f"楔子：{DAWN}\n楔子：{DUSK}" in chat.say("/audit go")


def test_another_book_cannot_reach_a_finding(room):
    label = label_of(imported(room).say("/audit go"), "井")
    other = room.book(1, "other")
    assert "没有 A" in other.say(f"/waive {label}") and "没有 A" in other.say(f"/repair {label}")
    assert "井已经填了" not in other.say("/audit show")


@pytest.mark.parametrize(("text", "reply"), [("9", "第9章"), ("3-1", "/audit 1-50"), ("随便", "/audit 1-50")])
def test_bad_input_spends_nothing(room, text, reply):
    assert reply in imported(room).say(f"/audit go {text}") and room.novelist.purposes == []
