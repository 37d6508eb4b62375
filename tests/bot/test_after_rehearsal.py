"""What rehearsal made is marked, and no real model builds on it unasked."""

import re
from contextlib import contextmanager
from importlib import import_module

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import select

from core.book.tables.entries import Entry
from tests.bot.test_exchange import exported
from tests.bot.test_folder import send
from tests.room import open_room

pytestmark = pytest.mark.long

IDEA, OWN = "一个摆渡人发现每位乘客都已死去", "我自己写的一章。河水在夜里涨了三尺。"
QUESTION = "这本书里还有演练稿"


def rehearsing(url):
    return open_room(url, settings=lambda room: {"model": {"rehearsal_seconds": 0}})


@contextmanager
def connected(url):
    with open_room(url) as room:
        yield room, room.chat()


def marked(room):
    with room.database.read() as tx:
        return set(tx.scalars(select(Entry.text).where(Entry.rehearsal)))


def rehearse(room):
    chat = room.chat()
    for line in (
        f"/new 渡口 {IDEA}",
        "/rule 每章300字",
        "/write 1-2",
        "/remember 河上没有桥",
        f"/replace 1 {OWN * 20}",
    ):
        chat.say(line)
    return chat


def test_the_label_is_on_stock_rows_alone(sqlite_url):
    with rehearsing(sqlite_url) as room:
        chat = room.chat()
        chat.say("/sample")
        chat.say("/write 4")
        for line in ("/world", "/cast", "/brief", "/outline 1", "/read 1"):
            assert "演练" not in chat.say(line), line
        assert ["演练稿" in line for line in chat.say("/contents").text.splitlines()[1:5]] == [False] * 3 + [True]
        with room.database.read() as tx:
            made = tx.scalars(select(Entry).order_by(Entry.id)).all()
            real, stock = made[0].label, made[-1].label
        assert "演练稿" in chat.say(f"/memory {stock}") and "演练稿" not in chat.say(f"/memory {real}")


def test_a_real_model_asks_first_and_starts_afresh_from_what_the_author_wrote(database_url):
    with rehearsing(database_url) as room:
        rehearse(room)
        stock = {text for text in marked(room) if text not in OWN * 20}
    with connected(database_url) as (room, chat):
        assert "演练" in chat.say("/world")
        for line in (
            "/append 2",
            "/plan",
            "/learn",
            "/audit go",
            "每天6点写一章",
            "/ask 谁",
            "主角怎么样",
            "/write",
        ):
            asked = chat.say(line)
            assert QUESTION in asked, line
        assert not room.novelist.prompts
        done = chat.click(asked, "重新开始")
        assert IDEA in done and "演练稿" not in chat.say("/contents") and OWN in chat.say("/read 1")
        assert "河上没有桥" in chat.say("/memory 桥") and "每章300字" in chat.say("/rule")
        chat.say("/revise 2 慢一点")
        assert not room.novelist.prompts

        chat.click(done, "撤销")
        assert "演练稿" in chat.say("/read 2") and "演练" in chat.say("/cast")
        done = chat.click(chat.say("/write"), "重新开始")
        assert "第2章" in chat.click(done, "写第2章")
        chat.say("你觉得怎么样")
        seen = str(room.novelist.prompts)
        assert IDEA in seen and "（演练稿）" not in seen and "【演练稿" not in seen
        assert stock and not [text for text in stock if len(text) > 8 and text in seen]


def test_stock_text_can_be_kept_knowingly(sqlite_url):
    with rehearsing(sqlite_url) as room:
        rehearse(room).say("/write 3", work=False)
    with connected(sqlite_url) as (room, chat):
        room.work()
        assert QUESTION in chat.news() and not room.novelist.prompts
        kept = chat.click(chat.say("/write 4"), "保留演练稿")
        assert "演练稿" not in chat.say("/read 3")
        assert "第4章" in chat.click(kept, "接着做这件事") and "演练稿" in chat.say("/read 2")


def test_marks_travel_in_a_folder_and_are_found_for_older_rows(database_url):
    with rehearsing(database_url) as room:
        chat, other = rehearse(room), room.chat("other", is_group=True)
        with room.database.write() as tx:
            query = select(Entry.id).where(Entry.rehearsal).order_by(Entry.id)
            before = tx.scalars(query).all()
            with Operations.context(MigrationContext.configure(tx.connection())) as op:
                op.drop_index("ix_entries_rehearsal")
                op.drop_index("ix_versions_rehearsal")
                tx.connection().exec_driver_sql("ALTER TABLE entries DROP COLUMN rehearsal")
                import_module("core.ops.migrations.versions.0023_rehearsal_marks").upgrade()
            assert before and tx.scalars(query).all() == before
        other.click(send(other, exported(room, chat, " 全部资料")[1]), "确认导入")
        assert "演练" in other.say("/cast") and "河上没有桥 | 事实\n" in other.say("/memory 桥").text + "\n"


def test_rehearsal_leaves_real_memory_alone(sqlite_url):
    def real(room):
        with room.database.read() as tx:
            return set(tx.execute(select(Entry.id, Entry.text).where(Entry.status == "active")))

    with rehearsing(sqlite_url) as room:
        chat = room.chat()
        chat.say("/sample")
        before, text = real(room), chat.say("/read 1").text
        assert "第3段" in chat.say("/revise 1 第三段写得慢一点")
        chat.say("/rewrite 2")
        assert real(room) == before
        chat.say("/world 再冷一点")
        chat.say("/outline 4 慢一点")
        chat.say("/outline all 结局再苦一点")
        assert real(room) >= before
        chat.say("/afresh go")
        assert real(room) == before and chat.say("/read 1").text == text


@pytest.mark.parametrize(
    ("said", "title"),
    [
        ("我想写一本小说，讲一个守塔人收到一封三十年前的信", "未命名"),
        ("《雾港》守塔人收到一封三十年前的信", "雾港"),
        ("我想写一本悬疑小说，叫《雾港》", "雾港"),
        ("I want to write a novel about a lighthouse keeper", "Untitled"),
        ('"Fog Harbour": a keeper gets a letter thirty years late', "Fog Harbour"),
    ],
)
def test_with_no_model_an_idea_starts_a_book(sqlite_url, said, title):
    with rehearsing(sqlite_url) as room:
        room.chat().say(said)
        assert title in room.chat().say("/books")


def test_with_no_model_every_message_leads_somewhere(sqlite_url):
    with rehearsing(sqlite_url) as room:
        chat = room.chat()
        chat.say("你好")
        assert "直接跟我说就行" in chat.say("你能干什么")
        assert "守塔人和他的猫" in chat.click(chat.say("守塔人和他的猫"), "用这句话开新书")
        chat.say("/write", work=False)
        assert "取消" in chat.say("取消") and "还没有章节" in chat.say("/contents")
        chat.say("/sample")
        name = re.search(r"M\d+ (\w\w)", chat.say("/memory 人物").text)[1]
        found = chat.click(chat.say(f"{name}是谁"), "在书里搜这句话")
        assert "搜索结果" in found and len(re.findall(r"M\d+ ", found.text)) > 1 and "章）" in found
        assert "没有搜到" in chat.say("/ask zzz")
