"""The interview and the four agents, as the room sees them."""

import json
import re

import pytest

from core.agents.planning.brief import chapters_named_in
from tests.standins.model import cut_off

pytestmark = pytest.mark.long

IDEA = "/new 渡口 一个摆渡人发现每位乘客都已死去"


def planned(room, name="private"):
    chat = room.book(name=name)
    chat.say("/plan 1")
    return chat


def whole_outline(chat):
    return chat.say("/outline 全文").text


def test_each_round_builds_on_the_last_and_anyone_in_the_group_may_answer(any_room):
    room, group = any_room, any_room.chat("group", is_group=True)
    first = group.say(IDEA)
    assert "我的理解：志怪" in first and "A. 送走亡妻" in first
    half = group.click(first, "1A 送走亡妻", user="wu")
    assert "✓ 送走亡妻（wu）" in half and room.novelist.purposes == ["interview"]

    room.seconds_ahead = 7 * 24 * 3600
    second = group.click(half, "你来定")
    assert "沈舟想要什么？ → 送走亡妻" in room.novelist.prompts["interview"][1] and "渡一个人的代价" in second
    assert "那一轮已经答完了" in group.click(first, "1B 攒够船钱")

    brief = group.say("/answer 每渡一个人，他就忘掉妻子的一件事")
    assert "忘掉妻子的一件事" in room.novelist.prompts["brief"][0] and "篇幅：约300章" in brief
    room.novelist.script("brief", {"premise": "摆渡的是个女人。", "chapters": 12, "chapter_length": 800})
    amended = group.say("/brief 主角改成女的，十二章，每章八百字")
    assert "摆渡的是个女人" in amended and "篇幅：约300章" in room.novelist.prompts["brief"][1]
    assert "每章800字" in group.say("/rule")
    group.click(amended, "撤销")
    assert "篇幅：约300章" in group.say("/brief")


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        ("1b 2C", ["沈舟想要什么？ → 攒够船钱", "写多长？ → 三百章"]),
        ("选Ｃ，Ａ", ["沈舟想要什么？ → 上岸", "写多长？ → 三十章"]),
        ("1A，但他自己不知道。2C。", ["沈舟想要什么？ → 送走亡妻", "写多长？ → 三百章", "但他自己不知道"]),
        ("/answer A ferryman wants to die", ["写多长？ → A ferryman wants to die"]),
    ],
)
def test_answers_as_people_type_them(room, typed, recorded):
    chat = room.chat()
    chat.say(IDEA)
    chat.say(typed)
    assert all(line in room.novelist.prompts["interview"][1] for line in recorded)


def test_write_goes_ahead_at_any_point_with_the_answers_so_far(room):
    chat = room.chat()
    asked = chat.say(IDEA)
    chat.say("1A")
    chat.say("2A", work=False)
    shown = chat.say("/write 300字")
    assert "第1章 夜渡1" in shown and "第2轮" not in shown
    assert room.novelist.purposes[:6] == ["interview", "brief", "world", "cast", "volumes", "outline"]
    assert "送走亡妻" in room.novelist.prompts["volumes"][0]
    assert "没有等着回答的问题" in chat.click(asked, "1B 攒够船钱")


def test_a_failed_interview_does_not_stand_in_the_way(room):
    room.novelist.script("interview", "好的", "没问题")
    chat = room.chat()
    failed = chat.say(IDEA)
    assert "问题没拟出来" in failed and "A. 送走亡妻" in chat.click(failed, "重试")


def test_each_agent_reads_those_before_it_and_a_draft_sees_only_its_own_beats(room):
    chat, prompts = planned(room), room.novelist.prompts
    assert "冷峻" in prompts["world"][0] and "渡船只在夜里开" in prompts["cast"][0]
    assert "摆渡人，三十岁" in prompts["volumes"][0] and "此岸的故事" in prompts["outline"][0]
    shown = chat.say("/outline")
    assert "共 3 卷、300 章，每章约 300 字，全书约 9 万字" in shown
    chat.say("/write")
    draft = prompts["draft"][0]
    assert "送走第1位客人" in draft and not re.search("第2位客人|此岸的故事|自己登上了渡船", draft)


def test_a_revision_changes_what_was_asked_and_spares_pins_and_peoples_lines(room):
    chat = planned(room)
    chat.say("/remember 河上从不下雪")
    chat.say("/world 换成：\n渡规：渡船只在夜里开。\n船钱：只收纸钱。\n禁忌：不可回头。\n河上从不下雪")
    chat.say(f"/pin {chat.say('/memory 不可回头').entry('不可回头')}")
    rules = [{"topic": "渡规", "text": "渡船只在雾天开。"}, {"topic": "禁忌", "text": "可以回头。"}]
    room.novelist.script("world", {"rules": rules})
    revised = chat.say("/world 改成雾天开船")
    assert "- 船钱：只收纸钱。" in room.novelist.prompts["world"][-1]
    assert "只在雾天开" in revised and "改了 1 条" in revised and "没有动" in revised
    whole = chat.click(revised, "看全文")
    assert all(line in whole for line in ("只在雾天开", "不可回头", "只收纸钱", "从不下雪"))
    chat.click(revised, "撤销")
    assert "只在夜里开" in chat.say("/world")


def test_a_document_sent_back_unchanged_changes_nothing(room):
    chat = room.chat()
    chat.say("/sample")
    for command, shown in (("world", "/world"), ("cast", "/cast"), ("brief", "/brief"), ("outline", "/outline all")):
        text = next(block.text for block in chat.say(shown).cards[0].blocks if block.type == "document")
        assert "撤销" not in [button.label for button, _ in chat.say(f"/{command} = {text}").buttons], command


@pytest.mark.parametrize(
    "notes",
    [
        "沈舟（阿舟）：摆渡人\n性格：话少\n\n苏禾：灯匠",
        "# 人物表\n## 沈舟\n- 别名：阿舟\n- 身份：摆渡人\n- 性格：话少\n## 苏禾\n- 身份：灯匠",
        "1. 沈舟，摆渡人\n绰号：阿舟\n性格：话少\n2. 苏禾，灯匠",
        "姓名：沈舟\n又称：阿舟\n身份：摆渡人\n性格：话少\n姓名：苏禾\n身份：灯匠",
    ],
)
def test_a_cast_of_ones_own_in_any_usual_layout(room, notes):
    chat = room.book()
    shown = chat.say(f"/cast 换成：\n{notes}")
    assert "沈舟（又称：阿舟）\n- 身份：摆渡人\n- 性格：话少\n\n苏禾\n- 身份：灯匠" in shown
    chat.say("/write")
    assert "cast" not in room.novelist.purposes and "话少" in room.novelist.prompts["draft"][0]


def test_text_that_cannot_be_read_changes_nothing_and_says_why(room):
    chat = planned(room)
    before = whole_outline(chat)
    for text, told in {
        "/cast = 他从小在船上长大，后来上了岸": "说的是谁",
        "/outline = 先这样再那样": "属于哪一章",
        "/outline = 第1章 甲：一\n第1章 乙：二": "出现了两次",
        "/outline = 第1卷 甲（1-10章）：一\n第2卷 乙（12-20章）：二\n第1章 丙：三": "首尾相接",
    }.items():
        assert told in chat.say(text)
    assert whole_outline(chat) == before and "沈舟" in chat.say("/cast")


def test_an_edited_outline_is_what_the_draft_gets(room):
    chat = planned(room)
    chat.say("/outline 1 换成：沈舟在雾里捞起一盏灯。")
    room.novelist.script("outline", {"chapters": [{"number": 2, "title": "灯", "beats": "林晚认出了那盏灯。"}]})
    assert "改了 1 条" in chat.say("/outline 2-3 让林晚认出灯")
    chat.say("/write 1-3")
    drafts = room.novelist.prompts["draft"]
    assert "捞起一盏灯" in drafts[0] and "林晚认出了那盏灯" in drafts[1] and "送走第3位客人" in drafts[2]


def test_300_chapters_are_planned_with_no_gap_overlap_or_loss_when_answers_go_wrong(room):
    chat, usual, given = planned(room), room.novelist._outline, {}

    def unreliable(prompt):
        turn, chapters = len(room.novelist.prompts["outline"]), usual(prompt)["chapters"]
        for chapter in chapters:
            chapter["beats"] += f"（第{turn}答）"
        if turn % 7 == 0:  # it starts a chapter early
            chapters = [{"number": chapters[0]["number"] - 1, "beats": "重复的一章"}, *chapters]
        if turn % 11 == 0 and len(chapters) > 3:  # it skips one
            del chapters[2]
        text = json.dumps({"chapters": chapters}, ensure_ascii=False)
        cut = {0: len(text) * 3 // 4, 3: 30}.get(turn % 5)
        for chapter in chapters:
            if json.dumps(chapter, ensure_ascii=False) in text[:cut]:
                given.setdefault(chapter["number"], chapter["beats"])
        return cut_off(text[:cut]) if cut else text

    room.novelist._outline = unreliable
    chat.say("/plan 400")
    beats = re.findall(r"^第(\d+)章 夜渡(\d+)：(.*)", whole_outline(chat), re.MULTILINE)
    assert [(int(number), int(title)) for number, title, _ in beats] == [(n, n) for n in range(1, 301)]
    assert [text for _, _, text in beats[5:]] == [given[number] for number in range(6, 301)]
    last = room.novelist.prompts["outline"][-1]
    assert "全书的最后一章" in last and "夜渡290" in last and "此岸的故事" not in last


def test_at_the_planned_end_it_stops_and_asks(room):
    chat = room.book()
    chat.say("/brief = 一个摆渡人的故事。\n篇幅：约2章")
    written = chat.say("/write 1-5")
    assert "写到那里就停" in written or "超出了大纲的结尾" in written
    assert room.novelist.purposes.count("draft") == 2 and "全书到第2章结束" in written
    asked = chat.say("写下一章")
    assert "还要往下写吗" in asked and room.novelist.purposes.count("draft") == 2
    room.novelist.script("volumes", {"ending": "他上了岸。", "volumes": [{"title": "余波", "story": "后来。"}]})
    assert "余波（第3-32章）" in chat.click(asked, "再加一卷")
    assert "第3章 夜渡3" in chat.say("写下一章")


def test_only_the_chosen_direction_is_kept(room):
    chat = room.book(1)
    chat.say("/outline 4 换成：沈舟生了一场病。")
    offered = chat.say("后面十章怎么走，给三个方向")
    assert "烧船" in offered and "上岸" in offered
    chosen = chat.say("用第二个")
    assert "就按“上岸”走" in chosen and "3 章细纲已归档" in chosen
    replanned = room.novelist.prompts["outline"][-1]
    assert "沈舟决定上岸" in replanned and "烧船" not in replanned
    assert "生了一场病" in whole_outline(chat) and "没找到" in chat.say("/memory 收徒")
    chat.say("/write 2-3")
    assert "已经往前走了" in chat.click(offered, "用第1个")


def test_the_sample_opens_with_one_button_and_can_be_written_on(room):
    chat = room.chat()
    opened = chat.click(chat.say("你好"), "看样书")
    assert "模型写的" in opened and room.novelist.purposes == []
    assert len(chat.click(opened, "读第1章").text) > 1000 and "埋下" in chat.click(opened, "伏笔")
    assert "第4章" in chat.say("写下一章，300字")
    assert room.novelist.purposes == ["sifting", "draft", "review", "extract"]


def test_revising_the_whole_outline_spares_what_a_person_wrote_and_has_one_undo(room):
    chat = planned(room)
    chat.say("/outline = 结局：他上了岸。\n第3章 病：沈舟生了一场病。")
    before = whole_outline(chat)
    room.novelist.script(
        "volumes", {"ending": "另一个结局。", "volumes": [{"title": "全", "chapters": 9, "story": "快。"}]}
    )
    room.novelist.script("outline", {"chapters": [{"number": n, "beats": "快了。"} for n in (2, 3)]})
    revised = chat.say("/outline 节奏快一点")
    assert all(part in whole_outline(chat) for part in ("他上了岸", "生了一场病", "第1-9章", "快了。"))
    chat.click(revised, "撤销")
    assert whole_outline(chat) == before


def test_two_taps_on_one_card_make_one_cast(room):
    chat = room.book()
    chat.say("/write", work=False)
    chat.say("/plan cast")
    assert room.novelist.purposes.count("cast") == 1


@pytest.mark.parametrize(
    ("brief", "chapters"),
    [
        ("全书300章。一章三千字。", 300),
        ("全书300章，黄金三章要快", 300),
        ("长篇，300章", 300),
        ("黄金三章要快", 0),
        ("篇幅：约2章", 2),
    ],
)
def test_the_length_of_the_book_is_read_from_its_brief(brief, chapters):
    assert chapters_named_in(brief) == chapters
