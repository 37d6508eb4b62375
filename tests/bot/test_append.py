"""Continuing an author's text, and the half-written chapter. The sample text is model-written."""

import pytest

from bot.agent.phrasings import phrased
from bot.cards import Document
from bot.inbound import Attachment
from core.transfer.formats import jsonl
from core.transfer.manuscript import Manuscript, Section
from tests.room import open_room

PARAGRAPHS = (
    "雨下了一夜，渡口的石阶滑得站不住人。",
    "沈舟蹲在船尾，把缆绳解开又系上。",
    "“最多20块。”岸上的人说。",
    "对岸亮起一盏灯,晃了三下就灭了。",
    "他数了数舱里的铜钱，比昨夜多出一枚。",
    "那枚铜钱是湿的，他翻过来，看见",
)
OWN = "\n".join(f"　　{one}" for one in PARAGRAPHS)
NEW = "背面刻着自己的名字。\n沈舟把它攥进手心，半天没有出声。"
WHOLE = OWN + NEW.replace("\n", "\n　　")


def text_of(chat, place):
    return next(
        one.text for card in chat.say(f"/read {place}").cards for one in card.blocks if isinstance(one, Document)
    )


@pytest.fixture
def chat(room):
    return room.book(1)


@pytest.fixture
def half(chat):
    assert "原样存入第2章" in chat.say(f"/replace 2 未完\n{OWN}")
    chat.room.novelist.purposes.clear()
    return chat


@pytest.mark.parametrize(
    ("said", "fields"),
    [
        (f"接着写：\n{OWN}", {}),
        (f"{OWN}\n帮我接着写", {}),
        (f"第2章 铜钱\n{OWN}\ncontinue from here", {}),
        (f"/续写\n{OWN}", {}),
        (f"/append 2 慢一点\n别写对话\n---\n{OWN}", {}),
        ("接着写", {"quoted_text": OWN}),
        ("接着写", {"attachments": [Attachment(name="稿.txt", source={"hex": OWN.encode().hex()})]}),
    ],
)
def test_six_paragraphs_are_kept_and_continued(room, chat, said, fields):
    room.novelist.purposes.clear()
    room.novelist.script("append", f"{PARAGRAPHS[4]}\n{PARAGRAPHS[5]}{NEW}")
    shown = chat.say(said, **fields)
    assert "背面刻着自己的名字" in shown and PARAGRAPHS[0] not in shown
    assert (text_of(chat, "2v1"), text_of(chat, 2)) == (OWN, WHOLE)
    assert room.novelist.purposes == ["append", "screening"]
    assert all(one in room.novelist.prompts["append"][0] for one in (*PARAGRAPHS, "送走第2位客人"))


def test_a_refusal_loses_nothing_and_a_retry_goes_on(room, chat):
    room.novelist.script("append", "抱歉，我无法继续创作这个内容。", NEW)
    stopped = chat.say(f"/append\n---\n{OWN}")
    assert "正文都存着" in stopped and text_of(chat, 2) == OWN
    chat.click(stopped, "重试")
    assert text_of(chat, 2) == WHOLE


def test_another_try_and_undo_touch_only_the_models_part(room, half):
    room.novelist.script("append", "一道牙印。", NEW, "一个洞。")
    first = half.say("第2章往下写，让他认出铜钱")
    second = half.click(first, "换一种写法")
    assert text_of(half, 2) == WHOLE and "让他认出铜钱" in room.novelist.prompts["append"][1]
    assert "没法换" in half.click(first, "换一种写法")
    half.click(second, "撤销这段续写")
    assert text_of(half, 2) == OWN
    half.click(half.say("接着写"), "撤销这段续写")
    assert text_of(half, 2) == OWN and "extract" not in room.novelist.purposes


def test_a_half_written_chapter_is_not_taken_for_finished(room, half):
    assert "未写完" in half.say("/contents")
    for command in ("/status", "/read 2", "/write 3", "/review 2", "/publish 1-2", "/approve 2"):
        assert "还没写完" in half.say(command), command
    assert "存稿 1 章" in half.say("/status")
    assert room.novelist.purposes == []
    half.say("/learn")
    half.say("/audit 2-2")
    assert not any(PARAGRAPHS[0] in prompt for prompts in room.novelist.prompts.values() for prompt in prompts)


def test_finishing_reads_it_into_memory_and_can_be_undone(room, half):
    finished = half.say("这章写完了")
    assert room.novelist.purposes == ["extract"] and "送走了第2位客人" in half.say("/memory 第2章")
    assert "未写完" not in half.say("/contents")
    half.click(finished, "撤销")
    assert "未写完" in half.say("/contents") and "送走了第2位客人" not in half.say("/memory 第2章")
    assert text_of(half, 2) == OWN


def test_finishing_reviews_a_chapter_that_the_model_wrote_part_of(room, half):
    half.say("/append 2")
    text = text_of(half, 2)
    room.novelist.script("review", {"findings": [{"quote": text[-20:], "problem": "他上不得梯子", "serious": True}]})
    finished = half.say("这章写完了")
    assert "顺带审校" in finished and "硬伤：他上不得梯子" in finished and text_of(half, 2) == text


def test_write_completes_it_and_then_goes_on(room, half):
    shown = half.say("/write 2-3")
    assert text_of(half, 2).startswith(OWN) and 255 <= len("".join(text_of(half, 2).split())) <= 345
    assert room.novelist.purposes[:3] == ["append", "review", "extract"] and "第3章" in shown
    assert "比要求的" not in shown and "未写完" not in half.say("/contents")


def test_a_repair_leaves_the_authors_text_alone(room, half):
    fault = {"kind": "contradiction", "severity": "error", "problem": "前后不符", "fix": "改掉"}
    last = "沈舟把它攥进手心，半天没有出声。"
    room.novelist.script("append", lambda prompt: f"{NEW}\n{room.novelist._append(prompt)}")
    room.novelist.script("review", {"findings": [fault | {"quote": PARAGRAPHS[1]}, fault | {"quote": last}]})
    half.say("/write 2")
    assert "repair" in room.novelist.purposes
    assert text_of(half, "2v3").startswith(OWN) and last not in text_of(half, "2v3")


def test_a_finished_chapter_stays_finished_and_memory_follows(room, chat):
    before = text_of(chat, 1)
    room.novelist.purposes.clear()
    shown = chat.say("/续写 1 200字")
    assert text_of(chat, 1).startswith(f"{before}\n\n") and "记忆会随之更新" in shown
    assert room.novelist.purposes == ["append", "screening", "extract"]
    assert "未写完" not in chat.say("/contents")


@pytest.mark.parametrize("said", ["/续写", "/续写 2", "/续写 2-3", "/续写 慢一点\n别写对话", "接着写", "写第2集"])
def test_with_nothing_to_go_on_from_it_writes_a_chapter(room, chat, said):
    assert "第2位客人到了" in chat.say(said) and "append" not in room.novelist.purposes


@pytest.mark.parametrize(
    ("said", "command"),
    [
        ("接着写第三章", "/append 第三章"),
        ("第3章往下写500字，让他发现船票", "/append 第3章 500字 让他发现船票"),
        ("续写", "/append onward"),
        ("接着写下一章", "/write next"),
        ("第3章写完了", "/keep 第3章"),
        ("第3章写完了吗", None),
    ],
)
def test_plain_words(said, command):
    assert phrased(said, lambda _: False) == command


def test_jsonl_keeps_the_state():
    sections = [Section(1, "", "完。"), Section(2, "", OWN, unfinished=True)]
    assert jsonl.read("a.jsonl", jsonl.write(Manuscript("渡口", "zh", sections=sections)).decode()) == sections


def test_a_sum_that_may_be_a_cap_is_asked_about_without_losing_the_text(room, chat):
    room.novelist.script("append", NEW)
    asked = chat.say(f"/append 2 20块\n---\n{OWN}")
    chat.click(asked, asked.buttons[-1][0].label)
    assert text_of(chat, 2) == WHOLE


def test_a_longer_paste_of_the_same_chapter_is_not_doubled(room, half):
    room.novelist.script("append", "风停了。")
    half.say(f"{WHOLE}\n接着写")
    assert text_of(half, 2) == f"{WHOLE}\n　　风停了。"


def test_it_works_in_rehearsal(database_url):
    with open_room(database_url, settings=lambda room: {"model": {"rehearsal_seconds": 0}}) as room:
        chat = room.chat()
        chat.say("/new 渡口 一个摆渡人")
        assert "演练" in chat.say(f"{OWN}\n接着写")
        assert "记下了" in chat.say("/write 1")
        assert text_of(chat, 1).startswith(OWN)


def test_undoing_a_completion_or_a_continuation_brings_the_half_back(half):
    for command in ("/write 2", "/append 2"):
        half.say(command)
        shown = half.say("/undo")
        if text_of(half, 2) != OWN:
            half.click(shown, "撤销")
        assert text_of(half, 2) == OWN and "未写完" in half.say("/contents")


def test_a_short_length_is_asked_of_the_model(room):
    chat = room.book(1)
    chat.say("/续写 1 50字")
    assert "新写50字上下" in str(room.novelist.prompts)
