"""Plans in scenes: what the room, the planner and the drafter each see of them."""

import pytest

from core.agents.planning.chapter_plan import PlannedChapter

pytestmark = pytest.mark.long

PLAN = {
    "number": 1,
    "title": "夜渡",
    "beats": "沈舟渡林晚过河。",
    "scenes": [
        {"where": "埠头", "want": "沈舟要收船钱", "obstacle": "林晚没钱", "turn": "他认出她是河神"},
        {"where": "河心", "want": "沈舟要靠岸", "obstacle": "篙断了", "turn": "他跳水推船", "key": True},
    ],
    "pays": "船到了对岸",
    "hook": "岸上没有脚印",
    "hook_kind": "疑问",
    "leave_ready": "断篙留在船上；河神的簪子落在舱里",
}


@pytest.mark.parametrize(
    ("given", "told"),
    [
        ({"beats": "上船；过河", "hook": "灯灭"}, "上船；过河\n章末：灯灭"),
        ({"beats": ["上船", "过河"], "scenes": None, "pays": "无"}, "上船；过河"),
        ({"scenes": ["上船", {"summary": "过河"}, {}]}, "场景1：上船\n场景2：过河"),
        ({"scenes": {"want": "过河", "turn": "船翻了。", "key": "是"}}, "场景1：过河；转折：船翻了"),
    ],
)
def test_a_plan_in_another_shape_is_still_used(given, told):
    assert PlannedChapter.model_validate(given).told("zh") == told


def test_a_draft_has_its_scenes_and_the_volumes_goal_but_no_secret(room):
    chat = room.book()
    volume = {"title": "此岸", "story": "凶手是船主。", "goal": "攒够船钱；送河神回家"}
    room.novelist.script("volumes", {"volumes": [volume]})
    room.novelist.script("outline", {"chapters": [PLAN]})
    overview = chat.say("/plan 1")
    assert "兑现：船到了对岸" in overview and "篙断了" not in overview
    assert "场景2（重场）：河心；沈舟要靠岸；阻碍：篙断了；转折：他跳水推船" in chat.say("/outline 1")
    chat.say("/secret 9 林晚是河神；关键词：河神")
    chat.say("/write 300字")
    prompt = room.novelist.prompts["draft"][0]
    assert all(kept in prompt for kept in ("攒够船钱", "林晚没钱", "河心", "为下章备好：断篙留在船上"))
    assert "河神" not in prompt and "凶手" not in prompt


def test_a_persons_own_volume_and_next_chapter_replace_what_the_model_had_a_draft_aim_at(room):
    chat = room.book()
    room.novelist.script("outline", {"chapters": [PLAN]})
    chat.say("/plan 1")
    chat.say("/outline 换成：\n第1卷 此岸（第1-94章）：凶手是船主。\n第2章 上岸：沈舟卖了船。")
    chat.say("/write 300字")
    prompt = room.novelist.prompts["draft"][0]
    assert "篙断了" in prompt and not any(gone in prompt for gone in ("断篙留在", "凶手", "这一卷的去向", "卖了船"))


def test_the_planner_sees_the_last_hooks_and_how_long_a_payoff_has_been_put_off(room):
    chat = room.book()
    room.novelist.script("outline", {"chapters": [PLAN]})
    chat.say("/plan 7")
    first, second, third = room.novelist.prompts["outline"]
    assert "前三章" in first and "只写一场戏" in first and "前三章" not in third
    assert "章末：岸上没有脚印［疑问］" in third and "第6章：蓄势：小汊通向哪里 | 章末：有人敲船板［来人］" in third
    assert "连着5章只蓄势" in third and "只蓄势" not in second
