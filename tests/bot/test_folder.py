import io
import zipfile

import pytest

from bot.inbound import Attachment
from core.book.tables.workspaces import Chat
from tests.bot.test_exchange import exported
from tests.product import inkroom

pytestmark = pytest.mark.long


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def send(chat, file):
    return chat.say("", attachments=[Attachment(name=file.name, source={"hex": file.content.hex()})])


def test_a_workspace_leaves_one_chat_and_carries_on_in_another(room):
    chat = room.book(chapters=2)
    chat.say("/file USER.md 我怕黑")
    chat.say("/file SOUL.md 冷静，克制")
    shown, file = exported(room, chat, " 全部资料")
    files = unzipped(file.content)
    assert file.name == "渡口 全部资料.zip" and "共 2 章" in shown and "记忆" in shown
    assert files["files/SOUL.md"] == "冷静，克制\n" and "我怕黑" not in str(files)

    other = room.chat("other", is_group=True)
    preview = send(other, file)
    assert "《渡口》的全部资料" in preview and "还没有章节" in other.say("/目录")
    assert "已导入《渡口》" in other.click(preview, "确认导入")
    assert "已经导入过了" in other.click(preview, "确认导入")
    assert unzipped(exported(room, other, " workspace")[1].content) == files
    assert "第3章" in other.say("/write")

    preview = send(other, file)
    assert "另建一本新书" in preview
    assert "共 2 章" in other.click(preview, "导入为新书")
    assert "/export" in other.say("/export 1-2 全部资料")


def test_the_command_line_moves_a_book_to_another_installation(room, tmp_path):
    (tmp_path / "a.zip").write_bytes(content := exported(room, room.book(chapters=2), " 全部资料")[1].content)
    here = {"home": tmp_path / "home", "env": {"INKROOM_DATABASE_URL": str(room.database.engine.url)}}
    assert "已导入《副本》" in inkroom("import", tmp_path / "a.zip", "-w", "副本", **here).stdout
    assert inkroom("export", "-w", "副本", "--format", "folder", "-o", tmp_path / "out", **here).returncode == 0
    assert (tmp_path / "out/chapters/0002.md").read_text() == unzipped(content)["chapters/0002.md"]
    refused = inkroom("import", tmp_path / "out", "-w", "渡口", **here)
    assert refused.returncode and "-w 另起一个书名" in refused.stderr


def test_a_writers_folder_cannot_bring_published_chapters_into_a_book_that_needs_approval(room):
    chat, group = room.book(chapters=1), room.chat("group", is_group=True)
    chat.say("/publish 1")
    file = exported(room, chat, " 全部资料")[1]
    group.say("/approval on", "owner")
    with room.database.read() as tx:
        theirs = tx.get_one(Chat, group.key).workspace_id
    assert "已导入" in group.click(send(group, file), "确认导入")
    assert "还没有章节" in group.say("/contents", "owner", kind="click", workspace=theirs)


def test_a_half_written_chapter_travels_as_one(room):
    chat, other = room.book(chapters=1), room.chat("other", is_group=True)
    chat.say("/replace 2 未完\n沈舟蹲在船尾，把缆绳解开又")
    other.click(send(other, exported(room, chat, " 全部资料")[1]), "确认导入")
    assert "第2章还没写完" in other.say("/status")
