import random
import re

import pytest

from tests.bot.revising.shelf import judge_by, manuscript, patch, stocked
from tests.standins.model import Error
from tests.standins.novelist import COOLDOWN, chapter_text, fact, filler

pytestmark = pytest.mark.long

GOT, MISSED = "林晚从枕下摸到了那把铜钥匙。", "林晚摸遍枕下，什么也没有摸到。"
PLANTED = {
    38: "她把铜钥匙缝进了衣角。",
    120: "地窖的锁应声而开，多亏那夜得手。",
    251: "“钥匙一直在我这儿。”林晚摊开手。",
    300: "她把那枚铜钥匙扔进了河里。",
}
CHANGE = {"changes": [{"was": "林晚拿到了铜钥匙", "now": "林晚没拿到铜钥匙", "look_for": ["钥匙", "地窖", "开锁"]}]}


def long_book():
    """Every chapter names her, and a fifth of them have some other key. The text is model-written."""
    dice, texts = random.Random(7), []
    for number in range(1, 301):
        lines = [
            f"林晚在{dice.choice('东西南北')}街摸到一块{dice.choice(('铜镜', '石头', '木牌'))}。",
            f"第{number}夜无事。",
        ]
        lines += ["掌柜的钥匙串叮当作响。"] * (number % 5 == 0) + ["她从前也配过一把铜钥匙。"] * (number == 20)
        lines += [GOT] * (number == 37) + [f"雨停了。{PLANTED[number]}天快亮了。" for _ in range(number in PLANTED)]
        texts.append("\n".join([*lines, "河水照旧流着。"]))
    return texts


def test_changing_chapter_37_of_300_finds_what_rested_on_it_and_is_undone_in_one_step(room):
    chat = stocked(room, long_book())
    before = manuscript(room, chat)
    room.novelist.script("located", {"paragraphs": [3]})
    room.novelist.script("repair", patch(3, MISSED))
    room.novelist.script("turnabouts", CHANGE)
    judge_by(room, "铜钥匙", "地窖", "在我这儿")
    shown = chat.say("/revise 37章改成她没拿到钥匙")
    assert "有 4 句正文" in shown and "从前也配过" not in shown and "掌柜" not in shown
    for number, sentence in PLANTED.items():
        assert f"第{number}章第" in shown and sentence.partition("”")[0] in shown
    calls = ["located", "repair", "screening", "extract", "turnabouts", "casualties", "misfits", "misfits"]
    assert room.novelist.purposes == calls
    assert manuscript(room, chat) == before | {37: before[37].replace(GOT, MISSED)}
    assert "已撤销" in chat.say("/undo")
    assert manuscript(room, chat) == before and room.novelist.purposes == calls
    assert "已经撤销" in chat.click(shown, "修补后文")


def test_patches_mend_unpublished_chapters_and_plans_in_one_change(room):
    chat = stocked(
        room, [f"夜深了。\n{GOT}", *(f"雨停了。\n{PLANTED[n]}\n天亮了，街上有了人声。" for n in (38, 251, 300))]
    )
    chat.say("/publish 2")
    chat.say("/insert 3 林晚用铜钥匙开门")
    judge_by(room, "钥匙", fix="林晚撬开了门")
    room.novelist.script("turnabouts", CHANGE)
    report = chat.say(f"/replace 1 夜深了。\n{MISSED}")
    assert "3 句正文、1 条大纲" in report and "1 句在已发布的章节里" in report and "修补 2 章正文、1 条大纲" in report
    before = manuscript(room, chat)
    room.novelist.script("repair", patch(2, "“我没找到。”林晚摊开手。"), patch(2, "她望着河水。"))
    patched = chat.click(report, "修补后文")
    assert "改：她望着河水。" in patched and "林晚撬开了门" in chat.say("/outline 4")
    after = manuscript(room, chat)
    assert [number for number in after if after[number] != before[number]] == [3, 5]
    assert "有 1 句正文对不上了" in chat.say(report.buttons[-2][0].command.replace("/patch", "/impact"))
    chat.say("/undo")
    assert manuscript(room, chat) == before and "用铜钥匙开门" in chat.say("/outline 4")


def test_one_chapter_that_cannot_be_patched_does_not_cost_the_others(room):
    chat = stocked(room, [GOT, *(f"雨停了，街上有了人声。\n{PLANTED[number]}" for number in (38, 300))])
    judge_by(room, "钥匙")
    chat.say(f"/replace 1 {MISSED}")
    room.novelist.script("repair", patch(9, "没处放。"), patch(2, "她望着河水，站了很久。"))
    shown = chat.say("/patch")
    assert "修补了 1 章" in shown and "第2章没补成" in shown
    room.novelist.script("repair", patch(2, "她把衣角缝好了，针脚很密。"))
    assert "改：她把衣角缝好了" in chat.say("/patch")


def test_a_model_that_fails_leaves_what_search_found_marked_as_unjudged(room):
    chat = stocked(room, [GOT, PLANTED[38], "无关的一章。"])
    room.novelist.script("turnabouts", Error(401, "bad key"))
    room.novelist.script("casualties", Error(401, "bad key"))
    shown = chat.say(f"/replace 1 {MISSED}")
    assert PLANTED[38] in shown and "未核对" in shown and "没有查到" not in shown
    assert "修补后文" not in [button.label for button, _ in shown.buttons]
    judge_by(room, "钥匙")
    assert "有 1 句正文" in chat.click(shown, "重查")


def test_polishing_costs_no_judging(room):
    chat = stocked(room, [GOT, PLANTED[38]])
    room.novelist.script("turnabouts", {"changes": []})
    assert "只是换了说法" in chat.say("/replace 1 林晚在枕头下摸到那把铜钥匙。")
    assert "casualties" not in room.novelist.purposes


def test_a_correction_and_a_rewrite_get_the_same_report_with_manifests(any_room):
    room = any_room
    chat = room.book(1)
    room.novelist.script("draft", chapter_text(2, "等了6小时，引魂铃才缓过来。", length=300))
    chat.say("/write")
    judge_by(room, "6小时")
    corrected = chat.say(f"/memory edit {chat.written.entry('冷却')} 引魂铃的冷却是12小时")
    report = chat.click(corrected, "查后文影响")
    assert COOLDOWN in report and "第2章第1段：等了6小时" in report and "起草时参考过原内容的：第2章" in report
    calls = len(room.novelist.purposes)
    assert COOLDOWN in chat.say("/impact") and len(room.novelist.purposes) == calls

    room.novelist.script("draft", chapter_text(1, "铃铛随时都能摇。", length=300))
    assert "第2章第1段：等了6小时" in chat.say("/rewrite 1")


def test_a_dead_man_who_returns_is_shown_with_both_passages(room):
    texts = [
        "老赵还在撑船。",
        "河水很急。\n老赵中了一箭，当夜就死了。",
        "众人给老赵烧纸。",
        "老赵推门进来，要了一碗酒。",
    ]
    chat = stocked(room, texts)
    judge_by(room, "推门", "撑船")
    shown = chat.say("/impact 2 老赵死了")
    assert "第2章原文：老赵中了一箭" in shown and "第4章第1段：老赵推门进来" in shown and "撑船" not in shown
    assert "烧纸" in chat.click(shown, "另有1处提到")
    assert "修补后文" in [button.label for button, _ in shown.buttons]


def test_an_undo_is_traced_only_if_chapters_were_written_on_the_change(room):
    chat = stocked(room, [MISSED])
    saved = chat.say(f"/replace 1 {GOT}")
    chat.say("/replace 2 " + PLANTED[38])
    chat.say("完了")
    judge_by(room, "钥匙")
    assert f"第2章第1段：{PLANTED[38]}" in chat.click(saved, "撤销")


BRASS = "她摸出那片黄铜，捅开了锁。"
KEY_ONLY = {"changes": [{"was": "林晚拿到了钥匙", "now": "林晚没拿到钥匙", "look_for": ["钥匙"]}]}


def reading_for(room, words, off_by=0):
    """The stand-in finds these words when it reads chapters whole, and may miscount their paragraph."""

    def answer(prompt):
        found = re.findall(rf"^\[P(\d+)\] .*{words}", prompt, re.M)
        return {"affected": [{"id": f"P{int(one) + off_by}", "quote": words, "why": "她没有钥匙"} for one in found]}

    room.novelist._misfits = answer
    room.novelist.script("turnabouts", KEY_ONLY)


@pytest.mark.parametrize("off_by", [0, 1, 99])
def test_a_sentence_that_shares_no_word_with_the_change_is_found_and_patched(room, off_by):
    chat = stocked(room, [GOT, "雨下了一夜。", f"天黑了。\n四下无人。{BRASS}门轴响了一声。\n里面很冷。"])
    reading_for(room, "摸出那片黄铜，捅开了锁", off_by)
    report = chat.say(f"/replace 1 {MISSED}")
    assert f"第3章第2段：{BRASS} |" in report and "后面的 2 章都通读过了" in report
    room.novelist.script("repair", patch(2, "四下无人。她撬开了锁。门轴响了一声。"))
    assert "修补了 1 章" in chat.click(report, "修补后文")


def test_a_long_book_is_read_within_a_bound_and_further_at_a_quoted_price(room):
    texts = ["\n".join(filler(3000, number)) for number in range(2, 31)]
    texts[18] += "\n她把钥匙收好了。"
    texts[26] += f"\n{BRASS}"
    chat = stocked(room, [GOT, *texts])
    reading_for(room, BRASS)
    report = chat.say(f"/replace 1 {MISSED}")
    assert "通读了第2–9、20章" in report and "还有 20 章只按用词和记忆检索过" in report and BRASS not in report
    spent = sum(map(len, room.novelist.prompts["misfits"]))
    assert spent < 35_000 and "再通读其中最相关的 20 章，预计" in report

    room.novelist.script("misfits", {"affected": []}, Error(401, "bad key"))
    broken = chat.click(report, "再通读20章")
    assert "可能不全" in broken and "通读了第2–12、20章" in broken
    further = chat.click(broken, "再通读17章")
    assert "第28章" in further and BRASS in further and "后面的 29 章都通读过了" in further
    calls = len(room.novelist.purposes)
    assert BRASS in chat.click(report, "再通读20章") and BRASS in chat.say("/impact")
    assert len(room.novelist.purposes) == calls


def test_memory_leads_to_a_sentence_by_a_thing_s_other_name_or_by_its_record(room):
    chat = stocked(room, [GOT, "雨下了一夜。", "天黑了。", "他掂了掂鱼骨。"])
    known = [{"name": "钥匙", "kind": "thing", "aliases": ["鱼骨"]}]
    read = {"summary": "入夜。", "entities": known, "facts": [fact("钥匙", "用处", "能进库房", BRASS)]}
    room.novelist.script("extract", read)
    chat.say(f"/replace 3 天黑了。\n又叫鱼骨的钥匙。\n{BRASS}")
    room.novelist.script("turnabouts", KEY_ONLY)
    judge_by(room, "黄铜", "掂了掂")
    report = chat.say(f"/replace 1 {MISSED}")
    assert f"第3章第3段：{BRASS}" in report and "第4章第1段：他掂了掂鱼骨" in report
