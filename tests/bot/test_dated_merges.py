"""A merge has a chapter, and the prompts of earlier chapters keep the two people apart."""

import re

import pytest

from tests.standins.novelist import chapter_text, fact

pytestmark = pytest.mark.long

MASKED = [
    fact("蒙面女子", "兵器", "使双刀", "蒙面女子亮出了双刀。"),
    fact("蒙面女子", "衣着", "一身黑衣", "她穿着一身黑衣。"),
]
PLAN = "林晚和蒙面女子都到了渡口"


def write(room, chat, number, *facts, also=(), **more):
    quotes = [*(one["quote"] for one in facts), *also]
    room.novelist.script("draft", chapter_text(number, *quotes, length=300))
    people = [{"name": one["subject"]} for one in facts]
    room.novelist.script("extract", {"summary": "又过了一夜。", "entities": people, "facts": list(facts), **more})
    return chat.say(f"/write {number}")


def purse(who, amount, quote):
    total = {"who": who, "name": "灵石", "op": "total", "amount": amount, "unit": "块", "quote": quote}
    return {"also": [quote], "sheets": {"amounts": [total]}}


@pytest.fixture
def chat(room):
    """Chapter 2 tells of 林晚, 3 of the masked woman, and 5 says that they are one."""
    chat = room.book(1)
    white = fact("林晚", "衣着", "一身白衣", "林晚穿着一身白衣上了船。")
    write(room, chat, 2, white, **purse("林晚", 30, "林晚一共有三十块灵石。"))
    write(room, chat, 3, *MASKED, **purse("蒙面女子", 70, "蒙面女子一共有七十块灵石。"))
    write(room, chat, 4)
    one = [{"name": "林晚", "aliases": ["蒙面女子", "仙子"]}]
    chat.reveal = write(room, chat, 5, also=["蒙面女子摘下面纱，这位仙子正是林晚。"], entities=one)
    return chat


def prompt_of(room, chat, command):
    chat.say(f"{command} {PLAN}")
    prompts = room.novelist.prompts["repair" if command.startswith("/revise") else "draft"]
    return next(one for one in prompts if PLAN in one)


def joins_the_names(prompt):
    return any("林晚" in line and "蒙面女子" in line for line in prompt.replace(PLAN, "").splitlines())


def check_apart(prompt):
    assert not joins_the_names(prompt)
    for line in (
        "林晚 · 衣着.*白衣",
        "蒙面女子 · 衣着.*黑衣",
        "蒙面女子 · 兵器",
        "林晚 · 灵石.*30",
        "蒙面女子 · 灵石.*70",
    ):
        assert re.search(line, prompt), line
    assert not re.search("林晚.*(双刀|黑衣|70)", prompt)


@pytest.mark.parametrize("command", ["/rewrite 4", "/revise 4"])
@pytest.mark.parametrize("merge", ["/merge 蒙面女子 林晚", "/合并 林晚，蒙面女子 第五章", None])
def test_an_earlier_chapter_is_told_of_two_people(room, chat, merge, command):
    assert "第5章及之前" in (chat.say(merge) if merge else chat.click(chat.reveal, "合并"))
    check_apart(prompt_of(room, chat, command))


def test_a_later_chapter_is_told_of_one_and_a_form_of_address_is_no_alias(room, chat):
    chat.say("/merge 蒙面女子 林晚 ch3")
    prompt = prompt_of(room, chat, "/rewrite 4")
    assert joins_the_names(prompt) and "双刀" in prompt and re.search("林晚 · 灵石.*70", prompt)
    assert not re.search("衣着.*白衣|灵石.*30", prompt)
    assert "仙子" not in chat.say("/sheet 林晚")


def test_a_form_of_address_given_as_the_main_name_is_no_alias(room):
    chat = room.book(1)
    write(room, chat, 2, also=["仙子林晚上了船。"], entities=[{"name": "仙子", "aliases": ["林晚"]}])
    assert "仙子" not in chat.say("/sheet 林晚")


def test_a_nickname_holds_in_every_chapter(room, chat):
    chat.click(chat.reveal, "只是别称")
    prompt = prompt_of(room, chat, "/rewrite 4")
    assert joins_the_names(prompt) and "林晚 · 兵器" in prompt


@pytest.mark.parametrize("parting", ["/undo", "/split 蒙面女子"])
def test_a_merge_is_taken_back(room, chat, parting):
    chat.say("/merge 蒙面女子 林晚 第3章")
    chat.say(parting)
    assert "黑衣" in chat.say("/memory 蒙面女子") and "黑衣" not in chat.say("/memory 林晚")
    check_apart(prompt_of(room, chat, "/rewrite 4"))


def test_what_is_learnt_before_a_coming_reveal_stays_under_its_own_name(room):
    chat = room.book(1)
    write(room, chat, 2, *MASKED)
    chat.say("/merge 蒙面女子 林晚 第12章")
    chat.say("/remember 蒙面女子怕水")
    write(
        room,
        chat,
        3,
        fact("蒙面女子", "惯用手", "左撇子", "她用左手接桨。"),
        **purse("蒙面女子", 9, "蒙面女子一共有九块灵石。"),
    )
    prompt = prompt_of(room, chat, "/write 4")
    assert not joins_the_names(prompt)
    assert all(line in prompt for line in ("蒙面女子 · 惯用手", "蒙面女子 · 灵石", "蒙面女子怕水"))


@pytest.mark.parametrize(("when", "is_raised"), [("ch5", False), ("always", True)])
def test_a_draft_is_held_to_the_others_balance_only_once_they_are_one(room, chat, when, is_raised):
    chat.say(f"/merge 蒙面女子 林晚 {when}")
    told = purse("林晚", 30, "林晚还剩三十块灵石。")
    room.novelist.script("draft", chapter_text(44, *told["also"], length=300))
    room.novelist.script("review", {"findings": [], "sheets": told["sheets"]})
    room.novelist.purposes.clear()
    chat.say("/rewrite 4")
    assert ("repair" in room.novelist.purposes) == is_raised


def test_a_new_name_reaches_the_earlier_identity(room, chat):
    chat.say("/merge 蒙面女子 林晚")
    preview = chat.say("/recast 蒙面女子 青衣客 连同 全部")
    chat.click(preview, "确认改名")
    chat.say("/rewrite 4 青衣客到了渡口")
    prompt = room.novelist.prompts["draft"][-1]
    assert "青衣客 · 兵器" in prompt and "蒙面女子" not in prompt


def test_a_chapter_out_of_range_merges_nothing(chat):
    assert "并入" not in chat.say("/merge 蒙面女子 林晚 第0章")
    assert "双刀" not in chat.say("/memory 林晚")


TELLING = [
    "/remember 林晚善使软鞭。夜里人称蒙面女子。",
    "/remember 蒙面女子本名林晚",
    "/rule 对话要短。蒙面女子其实就是林晚，写她时留点破绽。",
    "/file THESIS.md = 写的是告别。\n林晚假扮成蒙面女子。",
]


@pytest.mark.parametrize("command", ["/rewrite 4", "/revise 4"])
def test_a_note_that_says_they_are_one_is_kept_from_earlier_chapters(room, chat, command):
    for line in (*TELLING, "/merge 蒙面女子 林晚 ch5"):
        chat.say(line)
    prompt = prompt_of(room, chat, command)
    check_apart(prompt)
    assert "林晚善使软鞭" in prompt and "对话要短" in prompt and "人称蒙面女子" not in prompt
    assert ("写的是告别" in prompt) or command == "/revise 4"


def test_the_cast_note_reaches_the_revealing_chapter_and_a_mere_meeting_reaches_all(room):
    cast = [{"name": "林晚", "identity": "巡河使；夜里便是那蒙面女子"}, {"name": "沈舟", "identity": "摆渡人"}]
    room.novelist._cast = lambda prompt: {"cast": cast}
    chat = room.book()
    chat.say("/write 1")
    write(room, chat, 2, *MASKED)
    chat.say("/remember 沈舟同时提防着林晚和蒙面女子")
    chat.say("/merge 蒙面女子 林晚 ch4")
    chat.say(f"/write 3 {PLAN}，沈舟掌灯")
    chat.say(f"/write 4 {PLAN}，沈舟掌灯")
    before, revealing = room.novelist.prompts["draft"][-2:]
    assert "巡河使" in before and "便是那" not in before and "同时提防着" in before
    assert "便是那蒙面女子" in revealing
