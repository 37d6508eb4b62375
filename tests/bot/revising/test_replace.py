import io

import docx
import pytest

from tests.bot.revising.shelf import attached, manuscript, stocked
from tests.standins.novelist import chapter_text, fact, filler

pytestmark = pytest.mark.long

OLD = "\n".join(f"这是旧稿的第{line}段，写得不怎么样。" for line in range(60))
MINE = "\u3000\u3000沈舟的嘴角勾起 ——  “走,”他说.\n\n\n" + "\n".join(
    f"\u3000\u3000第{n}只鸟落在篷上，又飞走了。" for n in range(90)
)


def test_own_text_is_saved_untouched_unreviewed_and_read_again(room):
    chat = stocked(room, [OLD])
    cases = [
        ("/replace 1 以这个为准", {"quoted_text": MINE}),
        (f"/替换 第一章\n{MINE}", {}),
        ("/replace 1", attached("稿.txt", MINE.replace("\n", "\r\n").encode("gb18030"))),
        ("/以这个为准", attached("稿.md", f"# 第一章 新题\n\n{MINE}".encode("utf-8-sig"))),
    ]
    for typed, fields in cases:
        room.novelist.script(
            "extract", {"summary": "鸟。", "facts": [fact("沈舟", "去向", "沈舟要走", "“走,”他说.沈舟的")]}
        )
        room.novelist.purposes.clear()
        assert "第1章已按你的稿子保存" in chat.say(typed, **fields)
        assert (manuscript(room, chat), room.novelist.purposes) == ({1: MINE}, ["extract"])
        assert "鸟。" in chat.say("/memory 第1章")
        chat.say("/undo")
        assert manuscript(room, chat) == {1: OLD} and "鸟。" not in chat.say("/memory 第1章")


def test_a_paste_is_collected_from_its_sender_alone_until_it_is_done(any_room):
    chat = stocked(any_room, [OLD], name="group", is_group=True)
    cut, line = MINE.index("只鸟", 600), MINE.index("\n", 1200)
    assert "每一条都要 @我" in chat.say("/replace 1")
    chat.say(MINE[:cut])
    chat.say("把主角写死算了", user="mei")
    chat.say(MINE[cut:line])
    assert "没有重复收" in chat.say(MINE[cut:line])
    chat.say("/versions 1")
    assert "收到 3 条" in chat.say(MINE[line + 1 :])
    assert manuscript(any_room, chat) == {1: OLD}
    assert "已按你的稿子保存" in chat.say("完了。")
    saved = manuscript(any_room, chat)[1]
    assert saved[:line] == MINE[:line] and saved[line:].lstrip("\n") == MINE[line + 1 :]
    assert "没有贴到一半" in chat.say("/replace done")


def test_a_short_text_waits_for_the_rest_and_nothing_pasted_is_lost(room):
    chat = stocked(room, [OLD, OLD])
    assert "还有就接着发" in chat.say("/replace 1 只是开头。")
    assert "还没保存" in chat.say("/replace 2")
    room.seconds_ahead = 3600
    assert "收到 2 条" not in chat.say("这句只是闲聊")
    chat.say("/replace 1", **attached("别人的.txt", MINE.encode()))
    refused = chat.say("/贴完了")
    assert "又有了新版本" in refused
    chat.click(chat.click(refused, "仍然这样改"), "确认删减")
    assert manuscript(room, chat)[1] == "只是开头。"
    chat.say("/replace 2 另一份。")
    assert "不换了" in chat.say("算了") and manuscript(room, chat)[2] == OLD


def test_a_text_with_no_number_goes_to_the_chapter_that_it_reworks_or_is_asked_about(room):
    chat = stocked(room, [OLD, "另一章。"])
    assert "第1章已按你的稿子保存" in chat.say("/以这个为准", quoted_text=OLD.replace("第3段", "第三段"))
    assert "这是第1章的稿子吗" in chat.say("/以这个为准", **attached("稿.txt", MINE.encode()))
    chat.say("/replace done 3")
    assert manuscript(room, chat)[3] == MINE


def test_a_word_file_is_taken_with_or_without_a_heading(room):
    chat = stocked(room, ["旧稿。", "另一章。"])
    for typed, heading in (("/replace 1", []), ("/replace", ["第2章 夜渡"])):
        document, saved = docx.Document(), io.BytesIO()
        for line in (*heading, "船到了。", "他没有下船。"):
            document.add_paragraph(line)
        document.save(saved)
        assert "已按你的稿子保存" in chat.say(typed, **attached("稿.docx", saved.getvalue()))
    assert [text.split() for text in manuscript(room, chat).values()] == [["船到了。", "他没有下船。"]] * 2


def test_a_quoted_card_means_its_version_without_the_cards_own_lines(room):
    chat = stocked(room, [OLD])
    card = chat.say("/read 1").text
    chat.say("/replace 1", quoted_text=MINE)
    assert "已换成第1版" in chat.say("/以这个为准", quoted_text=card)
    assert manuscript(room, chat) == {1: OLD}


def test_what_cannot_be_a_chapter_is_refused(room):
    chat = stocked(room, [MINE])
    cases = [
        ("/replace 1", f"第1章 甲\n{OLD}\n第2章 乙\n{OLD}", "不止一章"),
        ("/replace 1", "长" * 100_001, "一章最多"),
        ("/replace 5", OLD, "第2章还没写好"),
    ]
    for typed, content, told in cases:
        assert told in chat.say(typed, **attached("稿.txt", content.encode()))
        assert manuscript(room, chat) == {1: MINE}


def test_no_opening_word_is_taken_for_part_of_the_command(room):
    chat = room.book(1)
    for opening in ("章叔推开门。", "第一版的图纸还在桌上。"):
        text = chapter_text(1, opening, length=300)
        chat.say(f"/replace 1\n{text}")
        assert f".txt\n{text}" in chat.say("/read 1")


SHORTENED = "\n".join(OLD.split("\n")[:20])


@pytest.mark.parametrize(("typed", "is_half"), [("/replace 1", False), ("/replace 1 未完", True)])
def test_own_text_that_cuts_much_is_kept_aside_until_confirmed(room, typed, is_half):
    chat = stocked(room, [OLD])
    question = chat.say(typed, **attached("稿.txt", SHORTENED.encode()))
    assert "这会删去第1章" in question and manuscript(room, chat) == {1: OLD}
    assert ("还没写完" in chat.click(question, "确认删减")) == is_half
    assert manuscript(room, chat) == {1: SHORTENED}


def test_a_cut_saved_from_the_editor_is_not_held(room):
    chat = stocked(room, [OLD])
    chat.say("/replace 1 @v1", **attached("稿.txt", SHORTENED.encode()))
    assert manuscript(room, chat) == {1: SHORTENED}


def test_a_paste_to_go_on_from_that_leaves_much_out_is_held_too(room):
    lines = filler(3000, "old")
    chat, old = stocked(room, ["\n".join(lines)]), "\n".join(lines)
    question = chat.say("/append 1\n---\n" + "\n".join(one for at, one in enumerate(lines) if at % 5 not in (1, 3)))
    assert "这会删去第1章" in question and manuscript(room, chat) == {1: old}
