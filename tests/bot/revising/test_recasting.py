import pytest

from tests.bot.revising.shelf import manuscript, stocked
from tests.standins.model import Hang
from tests.standins.novelist import chapter_text, fact

pytestmark = pytest.mark.long

TEXTS = ["沈默上了船。", "沈默然看着沈默。沈默然后走了。沈默言没有来。", "没有人。"]


def test_a_rename_is_previewed_and_reaches_text_aliases_memory_and_outline(room):
    chat = stocked(room, TEXTS)
    known = [{"name": "沈默", "aliases": ["阿默", "沈默哥"]}, {"name": "沈默言"}]
    read = {
        "summary": "沈默得剑。",
        "entities": known,
        "facts": [fact("沈默", "佩剑", "带着青钢剑", "沈默拔出了青钢剑。")],
    }
    room.novelist.script("extract", read)
    chat.say("/replace 3 沈默拔出了青钢剑。“沈默哥！”“阿默！”沈默言喊。")
    chat.say("/insert 2 沈默与沈默言重逢")
    chat.say("/publish 1")
    before, calls = manuscript(room, chat), len(room.novelist.purposes)

    preview = chat.say("/改名 沈默改名沈砚")
    assert "正文 2 章共 4 处，记忆 1 条，大纲 1 条，名字和别名 2 个" in preview and "还有 1 处：第1章" in preview
    assert (
        "不改：沈默言" in preview
        and "沈默然（1 处）" in preview
        and "阿默" in preview
        and manuscript(room, chat) == before
    )
    chat.click(preview, "确认改名")
    assert manuscript(room, chat) == {
        1: "沈默上了船。",
        2: "沈默然看着沈砚。沈砚然后走了。沈默言没有来。",
        4: "沈砚拔出了青钢剑。“沈砚哥！”“阿默！”沈默言喊。",
    }
    state = chat.say("/memory 沈砚")
    assert "沈砚的现状" in state and "沈砚哥" in state
    assert "沈砚拔出了青钢剑。（第4章，第3版）" in chat.say(f"/memory {state.entry('青钢剑')}")
    assert "沈砚 · 佩剑" in chat.say("/memory 沈砚 怎样") and "沈砚与沈默言重逢" in chat.say("/outline 3")

    assert "保持现状" not in chat.say("/undo")
    assert manuscript(room, chat) == before and "沈默 · 佩剑" in chat.say("/memory 沈默")
    assert "沈默得剑" in chat.say("/memory 第4章") and len(room.novelist.purposes) == calls


def test_exceptions_overrule_the_guesses_and_a_stale_preview_is_shown_again(room):
    chat = stocked(room, TEXTS)
    preview = chat.say("/recast 沈默 沈砚 除了 沈默言 连同 沈默然")
    chat.say("/replace 3 沈默回来了。")
    again = chat.click(preview, "确认改名")
    assert "请再看一遍" in again
    chat.click(again, "确认改名")
    assert manuscript(room, chat)[2] == "沈砚然看着沈砚。沈砚然后走了。沈默言没有来。"
    for command, told in {
        "/recast 王五 赵六": "都没有“王五”",
        "/recast 沈 王": "不能当名字",
        "/recast 沈砚": "这样用",
    }.items():
        assert told in chat.say(command)


def test_english_names_match_whole_words_in_their_own_case(room):
    text = "Will will go. “WILL!” cried Willa. Will's boat, Will Scarlet's oar."
    chat = stocked(room, [text], opening="/new The Ferry: a ferryman finds that his passengers are dead")
    chat.click(chat.say("/recast Will to Tom except Will Scarlet"), "Rename")
    assert manuscript(room, chat)[1] == "Tom will go. “TOM!” cried Willa. Tom's boat, Will Scarlet's oar."


@pytest.mark.parametrize(
    ("old", "name", "others"),
    [
        (
            "沈默",
            "#一愣。#然后走了。#皱眉，#苦笑。“#！”#认为不妥。",
            "沈默言没有来。沈默默笑了。沈默然后退一步。沈默然说。",
        ),
        ("林越", "#过了河。他和#走了。#想了想。", "林越秀走来。树林越来越密。竹林越发幽深。林越秀眉头一皱。"),
        ("林晚", "#上了船。#推开门。", "森林晚上很黑。林晚晴来了。林晚舒起身。"),
        ("高明", "#说道。他对#点头。", "他要提高明年的产量。这一招很高明。高明的手段。"),
        ("方正", "#笑了。", "对方正要开口。东方正在发白。"),
        ("雨桐", "#來了。#點頭。", "陳雨桐沒有來。雨桐軒關了門。"),
        ("Ann", "Then # left. #'s hat. Did # go?", "Annabel met Mary Ann and Ann-Marie."),
        ("Will", "# said no. I told # so. “#, come!”", "Will you come? I WILL go. The Last Will. Will Scarlet will."),
        ("Rose", "# smiled at #'s aunt.", "She rose. Rose petals fell at the Rose and Crown."),
        ("Don", "# ran.", "Don't go."),
        ("May", "He loved #.", "May I? It was in May, on May 5."),
    ],
)
def test_only_the_name_changes_in_a_book_that_memory_has_not_read(room, old, name, others):
    chat, new = stocked(room, [name.replace("#", old), others]), "Kit" if old.isascii() else "顾砚"
    done = chat.click(chat.say(f"/recast {old} {new}"), "确认改名")
    assert manuscript(room, chat) == {1: name.replace("#", new), 2: others} and "处没有改" in done


def test_what_is_held_is_shown_and_chosen_word_by_word(room):
    chat = stocked(room, ["沈默上了船。", "沈默言没有来。沈默言病了。沈默飞了出去。沈默思良久。"])
    preview = chat.say("/recast 沈默 沈砚")
    assert "另有 4 处拿不准" in preview and "沈默言（2 处） | 第2章：…沈默言没有来" in preview
    preview = chat.click(chat.click(preview, "不改"), "也改")
    done = chat.click(preview, "确认改名")
    assert manuscript(room, chat)[2] == "沈默言没有来。沈默言病了。沈砚飞了出去。沈默思良久。"
    assert "拿不准的 1 处没有改：沈默思" in done
    chat.click(chat.click(chat.click(done, "看没改的"), "拿不准的都改"), "确认改名")
    assert manuscript(room, chat)[2] == "沈默言没有来。沈默言病了。沈砚飞了出去。沈砚思良久。"


def test_a_long_list_of_held_words_has_pages_and_a_long_change_holds_the_same(room):
    texts = [f"林越点头。林越{ending}来了。林越秀发披肩。" for ending in "秀峰山川海涛波"]
    chat = stocked(room, texts)
    preview = chat.say("/recast 林越 顾砚")
    assert "林越波" not in preview and "林越波" in chat.click(preview, "下一页")
    chat.click(preview, "确认改名")
    assert list(manuscript(room, chat).values()) == [text.replace("林越点", "顾砚点") for text in texts]


def test_a_renaming_waits_for_a_draft_and_its_undo_lists_what_was_written_since(room):
    chat = room.book(1)
    renamed = chat.say("/recast 沈舟 沈砚 confirm")
    drafting = room.novelist.script("draft", Hang(then=chapter_text(2, "沈砚解开了缆绳。", length=300)))
    chat.say("/write", work=False)
    worker = room.work_in_background()
    assert drafting.reached.wait(30)
    assert "现在改名会漏掉它" in chat.say("/recast 沈砚 沈默 confirm", work=False)
    drafting.release()
    worker.join()
    undone = chat.click(renamed, "撤销")
    assert "第2章是改名之后" in undone and "沈舟解开了缆绳" in chat.click(undone, "一并改回")
