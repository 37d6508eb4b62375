import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.agents.review.patching import with_patches
from core.text.strings import paragraphs_of
from tests.standins.model import MODERATION
from tests.standins.novelist import LANTERN, chapter_text, fact

LIE = "“我这盏灯烧的是鲸油。”沈舟对客人说。"
DRAFT = chapter_text(2, "客人上了船。", LIE, length=300)


def finding(chat, **more):
    cited = chat.written.entry("风灯烧桐油")
    return {
        "kind": "detail",
        "quote": LIE,
        "problem": "风灯烧的是桐油，不是鲸油",
        "memory": cited,
        "serious": True,
    } | more


def held(room, command="/write 2-3"):
    """Chapter 2 keeps its fault through a repair."""
    chat = room.book(1)
    room.novelist.script("draft", DRAFT)
    room.novelist.script("review", *[{"findings": [finding(chat)]}] * 2)
    room.novelist.script("repair", {"patches": [{"paragraph": 2, "text": LIE + "他笑了。"}]})
    return chat, chat.say(command)


def test_a_surviving_fault_holds_the_chapter_and_nothing_is_built_on_it(any_room):
    chat, shown = held(any_room)
    assert "第2章等你定夺" in shown and "后面的 1 章等它定了再写" in shown
    assert LIE in shown and "沈舟的风灯烧桐油（第1章：沈舟把风灯挂上船头" in shown
    for again in ("写下一章", "继续", "/retry", "/write 4"):
        assert "第2章等你定夺" in chat.say(again)
    assert any_room.novelist.purposes.count("draft") == 2 and any_room.novelist.purposes.count("extract") == 1
    assert "没找到" in chat.say("/memory 鲸")
    assert "还没收进书里" in chat.click(shown, "读这一稿")
    kept = chat.click(shown, "就这样用")
    assert DRAFT in kept and "还有 1 处问题" in kept and "第4章记下了" in kept
    assert "要重写吗" in chat.click(shown, "重写第2章")


def test_nothing_new_is_written_past_a_rewrite_that_waits(room):
    chat = room.book(1)
    room.novelist.script("review", {"findings": [{"quote": LANTERN, "problem": "不对", "serious": True}]})
    room.novelist.script("repair", MODERATION)
    chat.say(f"/replace 2\n{DRAFT}")
    chat.say("/rewrite 1")
    assert "第1章等你定夺" in chat.say("/write 3") and room.novelist.purposes.count("draft") == 2


def test_cancelling_and_retrying_does_not_slip_a_held_chapter_in(room):
    chat, _ = held(room)
    chat.say("/cancel")
    assert "第2章等你定夺" in chat.say("/retry") and room.novelist.purposes.count("extract") == 1


def test_a_held_chapter_can_be_written_afresh_and_the_run_goes_on(room):
    chat, shown = held(room)
    again = chat.click(shown, "重写第2章")
    assert "第2章记下了" in again and "第3章记下了" in again and LIE not in again
    assert LIE in chat.say("/read 2v1")


def test_a_held_chapter_is_repaired_by_hand_and_the_run_goes_on(room):
    chat, shown = held(room)
    room.novelist.script("repair", {"patches": [{"paragraph": 2, "text": "“我这盏灯烧的是桐油。”沈舟嘴角勾起。"}]})
    chat.say("/rule 别写“嘴角勾起”")
    mended = chat.click(shown, "再改一次")
    assert "桐油" in mended and "违反规则" in mended and room.novelist.purposes.count("extract") == 1
    assert "第3章记下了" in chat.say("/use 2v3")


def test_a_persons_chapter_is_reviewed_and_mended_only_on_request(room):
    chat = room.book(1)
    chat.say(f"/replace 2\n{DRAFT}")
    room.novelist.script("review", {"findings": [finding(chat)]})
    shown = chat.say("审第2章")
    assert "F1 硬伤" in shown and DRAFT in chat.say("/read 2")
    room.novelist.script("repair", {"patches": [{"paragraph": 2, "text": "沈舟添了桐油。"}]})
    chat.click(shown, "照这些改")
    assert DRAFT.replace(LIE, "沈舟添了桐油。") in chat.say("/read 2")


def test_a_waived_finding_releases_the_chapter_and_is_not_raised_again(room):
    chat, _ = held(room, "/write")
    waived = chat.say("这是故意的，他在撒谎")
    assert "以后不再提" in waived and "第2章记下了" in waived
    again = "“鲸油贵着呢。”沈舟拍拍灯罩。"
    room.novelist.script("draft", chapter_text(3, again, length=300))
    room.novelist.script("review", {"findings": [finding(chat, quote=again, problem="沈舟的灯应是桐油，此处却说鲸油")]})
    shown = chat.say("/write")
    assert again in shown and "没有发现硬伤" in shown and "此处却说" not in shown
    assert "他在撒谎" in room.novelist.prompts["review"][-1] and "他在撒谎" not in room.novelist.prompts["draft"][-1]


@pytest.mark.parametrize(("kind", "is_once"), [("detail", False), ("not_story", True)])
def test_a_later_reviewer_is_told_what_a_waiver_covers_and_that_its_finding_is_no_fact(room, kind, is_once):
    chat = room.book(1)
    room.novelist.script(
        "review", {"findings": [{"quote": "沈舟把风灯挂上船头", "problem": "沈舟没有手", "kind": kind}]}
    )
    chat.say("/review 1")
    assert ("别处照常检查" in chat.say("/waive 看错了，他有手")) == is_once
    assert "第2章记下了" in chat.say("/write")
    heading, waiver = room.novelist.prompts["review"][-1].partition("## 作者驳回的")[2].split("\n")[:2]
    assert "不是设定" in heading and "他有手" in waiver and ("别处照常检查" in waiver) == is_once
    assert not any("沈舟没有手" in room.novelist.prompts[purpose][-1] for purpose in ("draft", "extract"))


@pytest.mark.parametrize(
    "answer",
    [MODERATION, {"patches": [{"paragraph": 99, "text": "放不进去。"}, {"paragraph": 1, "text": "没人点它。"}]}],
)
def test_a_patch_that_cannot_be_placed_changes_nothing(room, answer):
    chat = room.book(1)
    room.novelist.script("draft", DRAFT)
    room.novelist.script("review", {"findings": [finding(chat)]})
    room.novelist.script("repair", answer)
    assert "“修改”没有做完" in chat.say("/write")
    assert DRAFT in chat.say("/read 2") and "只有 1 个版本" in chat.say("/read 2v2")


@given(
    st.lists(
        st.tuples(
            st.text("甲乙 a。", min_size=1).filter(str.strip),
            st.sampled_from(["\n", "\n\n", "\r\n", " \n\u3000\u3000"]),
        ),
        min_size=1,
    ),
    st.integers(0, 12),
)
def test_every_byte_outside_a_patch_stays(parts, index):
    pieces = [piece for paragraph, gap in parts for piece in (paragraph.strip(), gap)]
    patched = with_patches("".join(pieces), {index: "新的一段"})
    if index < len(parts):
        pieces[index * 2] = "新的一段"
    assert patched == "".join(pieces) and len(paragraphs_of(patched)) == len(parts)


def test_review_reads_the_memory_of_whoever_the_draft_names_and_marks_what_it_cannot_place(room):
    chat = room.book(1)
    chat.say("/cast 换成：苏禾：灯匠，左手少一根手指")
    room.novelist.script("draft", chapter_text(2, "苏禾十指齐全。", length=300))
    chat.say("/write")
    assert (
        "少一根手指" not in room.novelist.prompts["draft"][-1] and "少一根手指" in room.novelist.prompts["review"][-1]
    )
    findings = [
        {"quote": "苏禾十指齐全。", "problem": "手指数目不对", "memory": "M999", "serious": True},
        {"quote": "苏禾十指齐全。", "problem": "开头太平", "kind": "Pace", "serious": True},
        {"quote": "正文里没有这句话", "problem": "凭空的意见", "serious": True},
    ]
    room.novelist.script("review", {"findings": findings})
    shown = chat.say("/review 2")
    assert (
        "F1 硬伤：手指数目不对" in shown
        and "F2 硬伤：凭空的意见 | 没能定位" in shown
        and "F3 建议：开头太平" in shown
        and "M999" not in shown
    )


@pytest.mark.parametrize(
    ("line", "flagged"),
    [
        ("“开船吧。”老赵说。", True),
        ("老赵压低声音问：“几更了？”", True),
        ("沈舟想起老赵说的：“夜里别回头。”", False),
        ("“老赵说得对。”沈舟道。", False),
        ("老赵的儿子说：“我来替他。”", False),
        ("沈舟对着老赵说：“安心去吧。”", False),
    ],
)
def test_the_dead_speaking_is_caught_with_no_model(room, line, flagged):
    chat, death = room.chat(), "老赵当夜就咽了气。"
    chat.say("/new 渡口 一个摆渡人的一生")
    room.novelist.script("draft", chapter_text(1, death, length=300), chapter_text(2, line, length=300))
    room.novelist.script(
        "extract",
        {"summary": "丧事。", "entities": [{"name": "老赵"}], "facts": [fact("老赵", "生死", "老赵已经病逝", death)]},
    )
    room.novelist.script("repair", MODERATION)
    assert ("老赵已经死了，这里却在说话" in chat.say("/write 1-2 300字")) == flagged


@pytest.mark.parametrize("repair", ["mends", "misses", "fails", "no_review"])
def test_a_banned_phrase_never_reaches_a_finished_chapter_unreported(room, repair):
    chat = room.book()
    assert "逐字核对" in chat.say("记住：别再写“嘴角勾起”")
    room.novelist.script("draft", chapter_text(1, "他嘴角勾起。", "水涨了。", "她也嘴角勾起一点笑。", length=300))
    patches = [{"paragraph": 1, "text": "他笑了。"}, {"paragraph": 3, "text": "她也笑。"}]
    room.novelist.script(
        "repair", {"mends": {"patches": patches}, "misses": {"patches": patches[:1]}}.get(repair, MODERATION)
    )
    if repair == "no_review":
        room.novelist.script("review", MODERATION)
    shown = chat.say("/write")
    shown = chat.click(shown, "就这样用") if repair == "no_review" else shown
    assert "第1章记下了" in shown and room.novelist.purposes.count("review") == 1
    assert ("嘴角勾起" in chat.say("/read 1")) == ("违反规则" in shown) == (repair != "mends")


def test_a_repair_that_brings_a_banned_phrase_in_is_reported(room):
    chat = room.book(1)
    chat.say("/rule 不要写“嘴角勾起”")
    room.novelist.script("draft", DRAFT)
    room.novelist.script("review", {"findings": [finding(chat)]})
    room.novelist.script("repair", {"patches": [{"paragraph": 2, "text": "沈舟嘴角勾起。"}]})
    shown = chat.say("/write")
    assert "F1 违反规则" in shown and "F2 已改" in shown


def test_debris_holds_a_chapter_and_habits_do_not(room):
    chat = room.book()
    habits = [
        f"这不是{one}，而是{other}。他眼中闪过一丝{feeling}，嘴角勾起一抹弧度，深吸一口气，缓缓开口，仿佛空气都凝固了。"
        for one, other, feeling in zip(
            "风雨雾霜雪水", "命债罪缘劫网", ("惊讶", "犹豫", "冷意", "慌乱", "疲惫", "不安"), strict=True
        )
    ]
    room.novelist.script(
        "draft",
        chapter_text(1, *habits, length=1000),
        chapter_text(2, "水涨了。", "（本章约1000字，如需续写请告诉我）", length=1000),
    )
    room.novelist.script("repair", MODERATION, MODERATION)
    shown = chat.say("/write 1-2 一千字")
    assert "第1章记下了" in shown and "而是" in room.novelist.prompts["repair"][0].split("要改的地方")[1]
    assert "第2章等你定夺" in shown


def test_the_next_draft_is_told_the_books_pet_phrases(room):
    chat, pet = room.book(), "指节捏得发白"
    room.novelist.script(
        "draft", *(chapter_text(n, f"第{n}回，{pet}。", f"到了{n}更，又是{pet}。", length=300) for n in range(1, 5))
    )
    chat.say("/write 1-5")
    assert pet in room.novelist.prompts["draft"][-1].split("写成了习惯的")[1]
