import io
import re

import docx
import pytest
from sqlalchemy import select

from bot.inbound import Attachment
from core.book.scope import Book
from core.book.search.query import search
from core.book.tables.workspaces import Chat
from core.transfer import importing
from core.transfer.tables import ExportedFile
from tests.core.transfer.samples import book, outline, prose, read

DRAFT = book("楔子", "第一章 夜渡", "第二章 风灯") + "第三章 归人\n他推开了青铜门。\n番外 老赵\n老赵年轻时是个货郎。\n"


def send(chat, text, words="", name="渡口.txt", **fields):
    return chat.say(words, attachments=[Attachment(name=name, source={"hex": text.encode("gbk").hex()})], **fields)


def imported(room, text=DRAFT):
    chat = room.chat()
    chat.done = chat.click(send(chat, text), "确认导入")
    return chat


def exported(room, chat, arguments="jsonl"):
    shown = chat.say(f"/导出{arguments}")
    with room.database.read() as tx:
        file = tx.scalar(select(ExportedFile).order_by(ExportedFile.created_at.desc()))
    assert file.name in shown
    return shown, file


def in_book(room, chat):
    return read(exported(room, chat)[1].content, "a.jsonl")


def hits(room, query):
    with room.database.read() as tx:
        return [hit.text for hit in search(Book(tx, tx.scalar(select(Chat.workspace_id))), query, top=1)]


def test_a_file_is_previewed_imported_read_and_undone_in_one_step(any_room, monkeypatch):
    monkeypatch.setattr(importing, "_BATCH_SECTIONS", 2)
    room, chat = any_room, any_room.chat(is_group=True)
    preview = send(chat, DRAFT + "第三章 归人\n他推开了青铜门。\n第六章 天亮\n天亮了。", "这是前6章，接着写")
    assert "共 4 章" in preview and "缺章：第4–5章" in preview and "只留一份：第3章" in preview
    assert "不占章号：楔子、番外 老赵" in preview
    assert "还没有章节" in chat.say("/目录")

    done = chat.click(preview, "确认导入")
    assert "已导入《渡口》" in done and hits(room, "青铜门") == ["他推开了青铜门。"]
    assert "不会导两遍" in chat.click(preview, "确认导入", user="wang")
    assert "老赵年轻时" in chat.say("/读 番外")
    assert prose(1)[0] in chat.click(chat.click(chat.click(done, "看目录"), "阅读"), "往下读")
    assert "没有标题带“尾声”" in chat.say("/read 尾声")
    assert chat.say("/history").text.count("导入《渡口》") == 1

    undone = chat.click(done, "撤销导入")
    assert "None" not in undone and "还没有章节" in chat.say("/目录") and hits(room, "青铜门") == []
    chat.click(preview, "确认导入")
    assert [number for number, _ in outline(in_book(room, chat))] == [None, 1, 2, 3, None, 6]
    assert hits(room, "青铜门") == ["他推开了青铜门。"] and room.novelist.purposes == []


def test_writing_goes_on_from_the_last_chapter_and_not_from_a_side_story(room):
    chat = imported(room)
    assert "第4章记下了" in chat.click(chat.done, "写第4章")
    assert "他推开了青铜门。" in room.novelist.prompts["draft"][-1]
    assert "brief" not in room.novelist.purposes


def test_nothing_in_the_book_is_overwritten(room):
    chat = imported(room)
    chat.say("/remember 沈舟怕水")
    assert "都有了" in send(chat, DRAFT)
    preview = send(chat, DRAFT.replace("青铜门", "柴门") + "第四章 天亮\n天亮了。")
    assert "和书里现有的不同：第3章" in preview and "书里已有" in preview
    chat.click(preview, "确认导入")
    assert "青铜门" in chat.say("/read 3") and "柴门" in chat.say("/read 3v2") and "天亮了" in chat.say("/read 4")
    assert "沈舟怕水" in chat.say("/memory 怕水")


def test_another_file_may_follow_the_last_chapter_or_be_a_book_of_its_own(room):
    chat = imported(room)
    chat.click(send(chat, "第一章 潮落\n潮退了。"), "接在末章之后")
    send(chat, "没有标题的一章。", name="新写的.txt")
    chat.say("/导入 确认")
    assert outline(in_book(room, chat))[-2:] == [(4, "潮落"), (5, "")]
    preview = send(chat, "第一章 孤岛\n岛上没有人。", name="《孤岛》全本.txt")
    assert "已导入《孤岛》" in chat.click(preview, "导入为新书")
    assert "不会导两遍" in chat.click(preview, "导入为新书")
    assert outline(in_book(room, chat)) == [(1, "孤岛")]


@pytest.fixture
def broken_off(room, monkeypatch):
    put = importing._put
    monkeypatch.setattr(importing, "_BATCH_SECTIONS", 2)
    monkeypatch.setattr(
        importing,
        "_put",
        lambda changes, batch: 1 / all(it.section.number != 3 for it in batch) and put(changes, batch),
    )
    chat = room.book()
    preview = send(chat, DRAFT)
    chat.click(preview, "确认导入", work=False)
    chat.done = chat.say("/write 1")  # it is in the queue when the import fails
    monkeypatch.setattr(importing, "_put", put)
    return chat


def test_nothing_builds_on_half_an_import_until_it_is_undone(room, broken_off):
    chat = broken_off
    assert "上次导入中断了" in chat.done and "draft" not in room.novelist.purposes
    for command in ("/write", "/export txt", "/replace 3\n他推开了柴门。"):
        refusal = chat.say(command)
        assert "上次导入中断了" in refusal
    chat.say(re.search(r"/撤销 C\d+", refusal.text)[0])
    assert "还没有章节" in chat.say("/目录") and "上次导入中断了" not in chat.say("/remember 沈舟怕水")
    chat.click(chat.click(chat.done, "重试"), "撤销导入")
    assert "还没有章节" in chat.say("/目录")


def test_an_import_that_breaks_off_says_so_and_resumes_as_one_change(room, broken_off):
    chat = broken_off
    assert "已有一部分章节收进书里" in chat.done
    done = chat.click(chat.done, "重试")
    assert in_book(room, chat).sections == read(DRAFT).sections
    chat.click(done, "撤销导入")
    assert "还没有章节" in chat.say("/目录")


def test_a_file_that_cannot_be_read_and_asking_how(room):
    chat, group = room.chat(), room.chat("group", is_group=True)
    assert "是 PDF 文件" in send(chat, "%PDF-1.4", name="渡口.pdf")
    assert "没有等着确认的书稿" in chat.say("/import confirm")
    assert "直接发给我" in chat.say("/import")
    assert "INKROOM_PUBLIC_URL" in chat.say("/import", carries_files=False)
    assert "引用它" in group.say("/import", carries_files=False)
    assert "私聊发给我" in group.say("接着写", unreadable="quote_forbidden")


def test_a_preview_cannot_be_confirmed_from_another_book(room):
    command = send(room.chat(), DRAFT).buttons[-1][0].command
    assert "没有等着确认的书稿" in room.chat("other").say(command, user="wang")


def test_a_range_for_a_publishing_site_comes_with_counts(room):
    chat = imported(room, book("第一章 夜渡") + "第二章 风灯\n灯亮了。\n雾散了。\n第三章 归人\n他回来了。")
    shown, file = exported(room, chat, "2到4，番茄格式")
    assert "第2章 风灯 · 8 字" in shown and "共 2 章，13 字" in shown and "不在文件里：第4章" in shown
    assert file.name == "渡口 第2-3章.txt"
    assert (
        file.content.decode("utf-8-sig")
        == "第2章 风灯\n\n　　灯亮了。\n　　雾散了。\n\n\n第3章 归人\n\n　　他回来了。\n"
    )
    assert "渡口 第2-3章.docx" in chat.click(shown, "导出Word")


@pytest.mark.parametrize(("words", "answer"), [("9-12", "没有可以导出的正文"), ("pdf", "这样用"), ("3-1", "这样用")])
def test_an_export_that_makes_no_sense_is_refused(room, words, answer):
    assert answer in imported(room).say(f"/export {words}")


def test_lines_left_out_are_shown_and_can_be_kept(room):
    chat = room.chat()
    preview = send(
        chat, "第一章 夜渡\n第二章 风灯\n" + book("第一章 夜渡", "第二章 风灯", "第三章 归人") + "第四章 待写"
    )
    assert "略去目录和重复的标题 2 行：第一章 夜渡、第二章 风灯" in preview
    lines = chat.click(preview, "看略去的行")
    assert "这 3 行不会收进书里" in lines and "第四章 待写" in lines
    again = chat.click(lines, "全部保留")
    assert "略去" not in again and "没有略去任何一行" in chat.say("/导入 略去的行")
    chat.click(again, "确认导入")
    front, *_, last = in_book(room, chat).sections
    assert front.text == "第一章 夜渡\n\n第二章 风灯" and last.text.endswith("。\n\n第四章 待写")


def test_a_doubtful_split_takes_one_heading_as_an_example(room):
    chat = room.chat()
    assert "共 3 章" not in chat.say("/导入 标题 ◆ 风灯")
    preview = send(chat, book("◆ 夜渡", "◆ 风灯", "◆ 归人"))
    assert "共 1 章" in preview and "/导入 标题 #" in chat.click(preview, "分章不对")
    assert "没找到像“第三炮”这样的标题" in chat.say("/导入 标题 第三炮")
    assert "只要一个章节标题" in chat.say("/导入 标题 ◆ 夜渡\n◆ 风灯")
    assert "共 3 章" in chat.say("/导入 标题：◆ 风灯")
    chat.say("/导入 确认")
    assert outline(in_book(room, chat)) == [(1, "◆ 夜渡"), (2, "◆ 风灯"), (3, "◆ 归人")]


def test_a_scene_break_survives_import_an_edit_and_the_word_export(room):
    chat = imported(room, "第一章 夜渡\n雾起了。\n船来了。\n\n天亮了。\n他走了。")
    edited = in_book(room, chat).sections[0].text.replace("他走了", "他回来了")
    send(chat, edited, "/replace 1", name="1.txt")
    paragraphs = docx.Document(io.BytesIO(exported(room, chat, "docx")[1].content)).paragraphs
    assert [one.text for one in paragraphs[2:]] == ["雾起了。", "船来了。", "", "天亮了。", "他回来了。"]
