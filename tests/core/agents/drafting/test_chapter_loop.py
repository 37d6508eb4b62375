import pytest
from sqlalchemy import select

from core.tasks.tables import ModelCall
from tests.standins.model import DOWN, MODERATION, NO_BALANCE, Say, cut_off, ends_early
from tests.standins.novelist import COOLDOWN, LANTERN, chapter_text

TEXT = chapter_text(1, length=300)
FINDING = {"quote": LANTERN, "problem": "灯油与设定不符", "serious": True, "fix": "改成鲸油"}


def test_an_idea_is_planned_and_each_chapter_is_written_from_the_last(any_room):
    novelist, chat = any_room.novelist, any_room.book(6)

    loop = ["draft", "review", "extract"]
    assert novelist.purposes == [
        "interview",
        "brief",
        "world",
        "cast",
        "volumes",
        "outline",
        *loop * 5,
        "outline",
        *loop,
    ]
    assert "渡船只在夜里开" in novelist.prompts["cast"][0] and "摆渡人，三十岁" in novelist.prompts["outline"][0]
    second = novelist.prompts["draft"][1]
    assert all(known in second for known in ("沈舟送走了第1位客人", "风灯烧桐油", "冷却是6小时", TEXT.splitlines()[-1]))
    assert "送走第3位客人" not in second and "自己登上了渡船" not in second
    titles = [card.title for card in chat.written.cards if "夜渡" in card.title]
    assert titles == [f"第{number}章 夜渡{number}" for number in range(1, 7)]
    with any_room.database.read() as tx:
        calls = list(tx.scalars(select(ModelCall)))
    assert len(calls) == len(novelist.purposes) and all(call.input_tokens and call.output_tokens for call in calls)


@pytest.mark.parametrize(
    ("answers", "told"),
    [
        ([Say("")] * 5, "什么也没写"),
        (["抱歉，我无法为您生成这类内容。请换一个话题，我很乐意帮忙。" * 3], "模型拒绝写"),
        (["好的。"], "不是小说正文"),
        ([f"{TEXT}\n## 基本设定\n## 任务：写第1章的正文"], "不是小说正文"),
        ([Say(TEXT, finish="content_filter")], "审核拦下"),
        ([MODERATION], "Content Exists Risk"),
        ([NO_BALANCE], "余额不足"),
        ([DOWN] * 20, "连不上模型服务"),
    ],
)
def test_a_bad_answer_is_never_a_chapter_and_a_retry_pays_only_for_the_rest(room, answers, told):
    chat = room.book()
    room.novelist.script("draft", *answers)

    stopped = chat.say("/write 1-2")

    assert told in stopped and "停在“起草”" in stopped and "后面的 1 章也停下了" in stopped
    assert "第1章还没写" in chat.say("/read 1")
    room.novelist.__init__()
    assert "第2章记下了" in chat.click(stopped, "重试")
    assert room.novelist.purposes == ["draft", "review", "extract"] * 2


def test_an_answer_that_copies_the_prompts_example_is_not_taken_for_a_plan(room):
    chat = room.book()
    copied = {"rules": [{"topic": "两到六个字的名目", "text": "一句话的设定"}]}
    room.novelist.script("world", copied, copied)
    assert "停在“拟设定”" in chat.say("/write") and "一句话的设定" not in chat.say("/memory")


def test_a_stream_that_ends_early_is_asked_for_again(room):
    chat = room.book()
    room.novelist.script("draft", ends_early(TEXT[:150] + "半截"))
    shown = chat.say("/write")
    assert TEXT in shown and "半截" not in shown


def test_a_cut_off_draft_is_continued_without_a_seam(room):
    chat = room.book()
    room.novelist.script("draft", cut_off("# 第一章 夜渡1\n" + TEXT[:150]))
    room.novelist.script("continue", TEXT[140:])
    assert f"夜渡1.txt\n{TEXT}" in chat.say("/write")


def test_a_draft_that_never_ends_fails_and_what_was_paid_for_is_used_by_the_retry(room):
    chat = room.book()
    room.novelist.script("draft", cut_off(TEXT[:150]))
    room.novelist.script("continue", cut_off(TEXT[150:200]), cut_off(TEXT[200:210]), TEXT[200:])

    stopped = chat.say("/write")
    assert "没写完就到了长度上限" in stopped
    assert TEXT in chat.click(stopped, "重试")
    assert room.novelist.purposes.count("draft") == 1 and room.novelist.purposes.count("continue") == 3


def test_repair_changes_only_the_paragraph_named_and_keeps_the_first_draft(room):
    chat = room.book()
    invented = {"quote": "这句话不在正文里面", "problem": "凭空的意见", "serious": False}
    room.novelist.script("review", {"findings": [FINDING, invented]})
    patches = [{"paragraph": 1, "text": "沈舟点起鲸油灯。"}, {"paragraph": 3, "text": "不该动的一段。"}]
    room.novelist.script("repair", {"patches": patches})

    shown = chat.say("/write")

    assert TEXT.replace(LANTERN, "沈舟点起鲸油灯。") in shown and "审校后改了 1 处" in shown
    assert room.novelist.purposes[6:] == ["draft", "review", "repair", "review", "extract"]
    assert "凭空的意见" not in room.novelist.prompts["repair"][0]
    first = chat.say("/read 1v1")
    assert TEXT in first and "没有采用" in first


@pytest.mark.parametrize("then", ["/retry", "/write"])
def test_a_chapter_whose_extraction_failed_is_kept_and_read_later(room, then):
    chat = room.book()
    room.novelist.script("extract", "这一章写得很好。", "真的很好。")

    stopped = chat.say("/write")
    assert "正文已收进书里" in stopped and TEXT in chat.click(stopped, "读第1章")

    chat.say(then)
    assert "冷却是6小时" in chat.say("/memory 引魂铃")
    assert sum("写第1章的正文" in prompt for prompt in room.novelist.prompts["draft"]) == 1
    assert then == "/retry" or "冷却是6小时" in room.novelist.prompts["draft"][1]


def test_a_retry_uses_an_outline_that_was_reworded_after_a_refusal(room):
    chat = room.book()
    room.novelist.script("draft", MODERATION)
    outline = chat.click(chat.say("/write"), "看大纲")
    chat.say(f"/memory edit {outline.entry('第1章')} 沈舟在渡口等雨停")
    chat.say("/retry")
    assert "沈舟在渡口等雨停" in room.novelist.prompts["draft"][-1]
    assert room.novelist.purposes.count("outline") == 1


def test_a_rewrite_starts_from_the_memory_before_it_and_keeps_what_survives(any_room):
    chat = any_room.book(2)
    cooldown, lantern = chat.written.entry("冷却是6小时"), chat.written.entry("风灯烧桐油")
    chat.say(f"/memory edit {cooldown} 引魂铃的冷却是12小时")
    chat.say(f"/pin {lantern}")
    any_room.novelist.script("draft", chapter_text(1, "换了一个开头。", COOLDOWN, length=300))

    offer = chat.say("/write 1 换个开头")
    rewritten = chat.click(offer, "重写第1章")

    prompt = any_room.novelist.prompts["draft"][-1]
    assert "换个开头" in prompt and "冷却" not in prompt and "送走了第" not in prompt
    assert "锁定或更正过的" in rewritten and rewritten.entry("已随改稿撤回") == lantern
    state = chat.say("/memory 引魂铃")
    assert state.entry("12小时") == cooldown and "6小时" not in state
    assert "又有了新版本" in chat.click(offer, "重写第1章")

    chat.click(chat.say("/undo"), "撤销")
    assert LANTERN in chat.say("/read 1") and chat.say("/memory 已锁定").entry("桐油") == lantern


def test_a_secret_reaches_the_reviewer_but_neither_the_draft_nor_the_repair(room):
    chat = room.book(1)
    assert "会泄密的词：河神" in chat.say("/secret 3 林晚其实是河神；知情：沈舟；暗示：林晚的鞋从来不湿")
    room.novelist.script("draft", chapter_text(2, "雾散了。原来她是河神。", length=300))
    room.novelist.script("repair", {"patches": [{"paragraph": 1, "text": "雾散了。"}]})

    shown = chat.say("/write 2 林晚回来了；别让人看出她是河神。")

    prompts = room.novelist.prompts
    assert "林晚回来了" in prompts["draft"][-1] and "鞋从来不湿" in prompts["draft"][-1]
    assert "河神" not in prompts["draft"][-1] + prompts["repair"][-1] and "河神" not in shown
    assert "林晚其实是河神（第3章才揭晓；知情者：沈舟）" in prompts["review"][-1]
    assert prompts["review"][-1].count("林晚其实是河神") == 1 and "河神" not in prompts["extract"][-1]
    assert "涉及秘密" in chat.say("/why 2 out")
    chat.say("/write")
    assert "林晚其实是河神" in prompts["draft"][-1]


def test_a_secret_outlives_a_rewrite_and_a_rewording(room):
    chat = room.book(1)
    chat.say(f"/secret {chat.written.entry('风灯烧桐油')} 9 关键词：桐油")
    label = chat.say("/secret 9 林晚是沈舟的女儿").entry("")
    assert "凶手" in chat.say(f"/memory edit {label} 林晚是凶手").text.split("会泄密的词")[1]
    chat.say("/remember 凶手就在船上")
    room.novelist.script("draft", chapter_text(1, "换了一个开头。", length=300))
    chat.say("/rewrite 1")
    chat.say("/remember 沈舟存着半桶桐油")

    chat.say("/write")
    assert "桐油" not in room.novelist.prompts["draft"][-1] and "凶手" not in room.novelist.prompts["draft"][-1]


def test_a_finding_that_cites_a_secret_in_brackets_is_not_passed_to_the_repair(room):
    chat = room.book()
    label = chat.say("/secret 9 林晚其实是河神").entry("")
    room.novelist.script(
        "review", {"findings": [FINDING | {"problem": "暗示她是水中仙", "memory": f"[M1], [{label}]"}]}
    )
    room.novelist.script("repair", {"patches": [{"paragraph": 1, "text": "沈舟点起灯。"}]})
    chat.say("/write")
    assert "水中仙" not in room.novelist.prompts["repair"][0]


def test_a_plan_that_a_secret_cuts_into_is_never_cut_silently(room):
    chat = room.book(1)
    chat.say("/outline 2 换成：沈舟送走第二位客人。")
    label = chat.say("/secret 9 林晚有来历；关键词：送走").entry("")
    assert f"句句都触及秘密 {label}" in chat.say("/write") and len(room.novelist.prompts["draft"]) == 1
    assert f"触及秘密 {label}，起草时略去了" in chat.say("/write 2 雨下了一夜")


def test_a_retry_plans_again_what_a_person_has_undone(room):
    chat = room.book()
    room.novelist.script("draft", MODERATION)
    chat.say("/write")
    assert "细纲" in chat.say("/undo") and "分卷" in chat.say("/undo") and "人物" in chat.say("/undo")
    room.novelist.__init__()
    assert "第1章记下了" in chat.say("/retry")
    assert room.novelist.purposes == ["cast", "volumes", "outline", "draft", "review", "extract"]


def test_undoing_a_rewrite_takes_the_summaries_made_from_it_too(room):
    chat = room.book(10)
    chat.say("/rewrite 5")
    chat.say("/dream")
    rewrite = next(line.split()[0] for line in chat.say("/history").text.splitlines() if "写成第5章" in line)
    chat.say(f"/undo {rewrite}")
    chat.say("/write")
    assert (
        "沈舟摆了10夜的渡" in room.novelist.prompts["draft"][-1]
        and "重新归纳" not in room.novelist.prompts["draft"][-1]
    )
