import random

import pytest

from core.agents.revision.wishes import length_wished
from tests.bot.revising.shelf import manuscript, stocked
from tests.room import open_room
from tests.standins.novelist import filler

pytestmark = pytest.mark.long

GAP = "\n\n\u3000\u3000"
PARAGRAPHS = [
    "雾从河心漫上来，渡口一个人也没有。",
    "林晚走下石阶。她在船头站了很久。水声一下一下拍着船帮。",
    "沈舟把竹篙点进水里，没有回头。",
    "“坐稳了。夜里水急。”他说。",
    "对岸亮起一盏灯，又很快灭了。",
]
TEXT = f"\u3000\u3000{GAP.join(PARAGRAPHS)}\n"
NEW = "风把她的袖口吹得鼓起来。"


def prose(length, seed):
    return "".join(filler(length, seed))


def test_three_longer_versions_of_one_paragraph_leave_the_chapter_whole(room):
    chat, old, takes = stocked(room, [TEXT]), PARAGRAPHS[1], [prose(196, seed) for seed in range(3)]
    room.novelist.script("draft", "她站着。", takes[0], takes[0], takes[1], f"{PARAGRAPHS[0]}\n{takes[2]}")
    shown = chat.say(f"/draw 1 “{old}” 3 写长一点")
    assert all(take in shown and f"第{at + 1}版 · " in shown for at, take in enumerate(takes, 1))
    assert PARAGRAPHS[0] not in shown and manuscript(room, chat) == {1: TEXT}
    prompts = room.novelist.prompts["draft"]
    assert "上一稿写了4字" in prompts[1] and "几乎一样" in prompts[3] and "改动越小" not in prompts[0]
    assert PARAGRAPHS[0] in prompts[0] and PARAGRAPHS[2] in prompts[0]
    assert "已换成第3版" in chat.say("就用第二个")
    assert manuscript(room, chat) == {1: TEXT.replace(old, takes[1])} and "talk" not in room.novelist.purposes


def test_every_way_of_pointing_changes_just_that(room):
    chat, sentence = stocked(room, [TEXT]), "她在船头站了很久。"
    at = TEXT.index(sentence)
    replacing = {
        "/revise 1 ¶3 润色": PARAGRAPHS[2],
        "/revise 1 paragraph 3 polish it": PARAGRAPHS[2],
        "/revise 1 把第三段润色一下": PARAGRAPHS[2],
        "第1章第3段润色一下": PARAGRAPHS[2],
        "/revise 1 ¶2-3 合成一段": GAP.join(PARAGRAPHS[1:3]),
        "/修改 第一章第二到三段 合成一段": GAP.join(PARAGRAPHS[1:3]),
        "/revise 最后一段 润色": PARAGRAPHS[4],
        f"/revise 1v1 @{at}-{at + len(sentence)} 润色": sentence,
        "/revise “在船头站了” 润色": sentence,
        f"“{sentence}”润色一下": sentence,
        "/revise “夜里水急” 润色": "夜里水急。",
    }
    cases = {typed: TEXT.replace(old, NEW) for typed, old in replacing.items()}
    inserted = TEXT.replace(PARAGRAPHS[2], PARAGRAPHS[2] + GAP + NEW)
    cases |= {f"/revise 1 {where} 补一句风": inserted for where in ("¶3+", "第3段后", "在第3段和第4段之间", "第4段前")}
    cases["/revise 1 ¶0+ 补一句风"] = TEXT.replace(PARAGRAPHS[0], NEW + GAP + PARAGRAPHS[0])
    for typed, expected in cases.items():
        room.novelist.script("draft", NEW)
        chat.say(typed)
        assert manuscript(room, chat) == {1: expected}, typed
        chat.say("/undo")
    assert not {"talk", "located"} & set(room.novelist.purposes)


def test_a_deletion_has_no_model_write_and_bad_pointers_cost_nothing(room):
    chat = stocked(room, [TEXT])
    refused = {"¶9 润色": "共有 5 段", "¶3-2 润色": "共有 5 段", "@5-999 润色": "选区不在", "¶1-5 删掉": "删章 1"}
    for typed, told in refused.items():
        assert told in chat.say(f"/revise 1 {typed}")
    assert "要另写哪一处" in chat.say("/draw 1v1") and room.novelist.purposes == []
    gone = {"¶1": PARAGRAPHS[0] + GAP, "¶5": GAP + PARAGRAPHS[4], "“没有回头”": "，没有回头", "“很快”": "很快"}
    for where, old in gone.items():
        chat.say(f"/revise 1 {where} 删掉")
        assert manuscript(room, chat) == {1: TEXT.replace(old, "")}
        chat.say("/undo")
    assert not {"draft", "repair", "screening"} & set(room.novelist.purposes)


@pytest.mark.parametrize(
    ("said", "length"),
    {
        **{
            "扩到300字": 300,
            "加50字": 150,
            "删掉三十字": 70,
            "砍一半": 50,
            "长一倍": 200,
            "扩到三倍": 300,
            "扩写": 180,
        },
        **{"精简一下": 60, "expand by 40 words": 140, "cut it to 40 words": 40, "不要超过80字": 80},
        **dict.fromkeys(("润色，不要扩写", "句子短一点", "换掉这两个字", "把“太长”换个词", "价钱改成三倍")),
    }.items(),
)
def test_the_length_that_an_instruction_asks_for(said, length):
    assert getattr(length_wished(said, 100), "target", None) == length


def test_a_length_that_is_missed_twice_changes_nothing(room):
    chat = stocked(room, [TEXT])
    room.novelist.script("draft", prose(60, 1), prose(60, 2), prose(40, 3), prose(290, 4))
    assert "试了两次仍是 60 字" in chat.say("/revise 1 ¶2 精简") and manuscript(room, chat) == {1: TEXT}
    chat.say("/revise 1 ¶2 扩到300字")
    assert manuscript(room, chat) == {1: TEXT.replace(PARAGRAPHS[1], prose(290, 4))}


def test_a_located_wish_about_the_writing_gets_a_free_hand(room):
    chat = stocked(room, [TEXT])
    room.novelist.script("located", {"paragraphs": [2, 3, 5], "craft": True})
    room.novelist.script("draft", "灯没有亮。", NEW)
    chat.say("/revise 1 写得冷一点")
    first = TEXT.replace(GAP.join(PARAGRAPHS[1:3]), NEW)
    assert manuscript(room, chat)[1] == first.replace(PARAGRAPHS[4], "灯没有亮。")


def test_a_take_is_worked_on_and_merged_and_never_reverts_another_edit(room):
    chat, harsher = stocked(room, [TEXT]), "他一篙捅碎了水里的月亮。"
    room.novelist.script("draft", NEW, "篙尖碰到了河底的石头。", harsher, "起雾了。", "他收了篙。")
    drawn = chat.say("/draw 1 ¶3 2")
    again = chat.say("/draw 1v3 1 再狠一点")
    assert "第4版" in again and harsher in again
    assert "字）\n篙尖碰到了河底的石头。\n" in room.novelist.prompts["draft"][-1]
    chat.say("就用这个")
    assert manuscript(room, chat)[1] == TEXT.replace(PARAGRAPHS[2], harsher)
    chat.say("/revise 1 ¶1 润色")
    edited = TEXT.replace(PARAGRAPHS[0], "起雾了。")
    for card, label, passage in ((drawn, "用第2版", NEW), (again, "用第4版", harsher)):
        assert "其余改动都还在" in chat.click(card, label)
        assert manuscript(room, chat)[1] == edited.replace(PARAGRAPHS[2], passage)
    chat.say("/revise 1 ¶3 润色")
    assert "后来又改过了" in chat.say("/use 1v3")
    assert manuscript(room, chat)[1] == edited.replace(PARAGRAPHS[2], "他收了篙。")


def test_a_change_that_removes_much_says_so_first(room):
    paragraphs = [prose(100, seed) for seed in range(6)]
    chat = stocked(room, [text := "\n".join(paragraphs)])
    room.novelist.script("draft", NEW, NEW)
    for typed in (["/revise 1 ¶2-5 润色"], ["/draw 1 ¶2-5 1", "就用这个"], ["/revise 1 ¶2-4 删掉"]):
        shown = [chat.say(one) for one in typed][-1]
        assert "这会删去第1章的不少内容" in shown and "%" in shown and manuscript(room, chat) == {1: text}
    room.novelist.script("draft", NEW)
    chat.say("/revise 1 ¶6 润色")
    chat.click(shown, "确认删减")
    assert manuscript(room, chat)[1] == "\n".join([paragraphs[0], paragraphs[4], NEW])


def test_text_outside_the_target_never_changes_whatever_the_model_answers(room):
    chance, changed = random.Random(22), 0
    gaps = ("\n", "\n\n", GAP, "  \n\n\n\t", "\r\n")
    texts = ["".join(prose(40, (n, at)) + chance.choice(gaps) for at in range(6)) for n in range(30)]
    chat = stocked(room, texts)
    for number, text in enumerate(texts, 1):
        start = chance.randrange(len(text))
        end = chance.choice((start, min(len(text), start + chance.randrange(90))))
        parts = (
            text,
            text[:start],
            text[end:],
            NEW,
            prose(80, number),
            "",
            "```",
            "# 第1章",
            "抱歉，不行。",
            "\n",
        )
        room.novelist.scripted["draft"] = ["\n".join(chance.choices(parts, k=chance.randint(1, 3))) for _ in range(2)]
        command = chance.choice(("revise", "draw"))
        chat.say(f"/{command} {number} @{start}-{end} {'1 ' * (command == 'draw')}润色")
        chat.say(f"/use {number}v2 confirm")
        now = manuscript(room, chat)[number]
        assert now.startswith(text[:start]) and now[start:].endswith(text[end:])
        changed += now != text
    assert changed >= 10


@pytest.mark.parametrize("opening", ["/new 渡口 摆渡人的故事", "/new The Ferry: a ferryman finds his passengers dead"])
def test_the_rehearsal_changes_the_paragraph_that_was_named(sqlite_url, opening):
    with open_room(sqlite_url, settings=lambda room: {"model": {"rehearsal_seconds": 0}}) as room:
        english = [f"On night {n} the ferry left the bank, and nobody on it said a word." for n in range(5)]
        paragraphs = english if "Ferry" in opening else PARAGRAPHS
        chat = stocked(room, ["\n".join(paragraphs)], opening=opening)
        for typed in ("第三段 expand", "¶3 tighten", "气氛再冷些，就第三段"):
            chat.say(f"/revise 1 {typed}")
            now = manuscript(room, chat)[1].split("\n")
            assert [at for at in range(5) if now[at] != paragraphs[at]] == [2]
            chat.say("/undo")
        for typed in ("¶2 3 expand", "¶2 3 tighten", "¶2+ 3"):
            assert len(chat.say(f"/draw 1 {typed}").cards[-1].buttons) == 3


def test_a_quoted_message_is_the_passage_with_no_model_to_understand_it(room):
    chat = stocked(room, [TEXT])
    shown = chat.say("再来三版", quoted_text=PARAGRAPHS[2])
    assert "这一处的 3 种写法" in shown and manuscript(room, chat) == {1: TEXT}
    room.novelist.script("draft", longer := prose(60, 1))
    chat.say("扩写一下", quoted_text=PARAGRAPHS[2])
    assert manuscript(room, chat) == {1: TEXT.replace(PARAGRAPHS[2], longer)} and "talk" not in room.novelist.purposes
