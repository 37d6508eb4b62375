import re

import pytest
from sqlalchemy import func, select

from core.storage.schema import metadata
from core.workspaces.purging import erase_some
from tests.bot.desk.conftest import mention


def code_in(shown):
    return re.search(r"/link \w{4}-\w{4}", shown.text)[0]


@pytest.fixture
def other_app(room):
    return room.second_app()


def test_an_author_links_two_accounts_and_has_one_book(room, group, other_app):
    assert "请先私聊我" in group.say("/link me")
    here, there = room.chat("lin-alone"), other_app("LinYu")
    here.say("你好")
    asked = group.say("/link me")
    assert "已私聊发给你" in asked
    assert "/link " not in asked
    code = code_in(here.news())
    assert "确认" in there.say(code.lower().replace("-", " "), "linyu")
    assert "渡口" not in there.say("/books", "linyu")
    assert "没有等你确认的" in there.say("/link confirm", "linyu")
    question = here.news()
    assert "“linyu”" in question
    assert "已关联" in here.click(question, "确认关联")
    assert "已为你打开《渡口》" in there.news()
    assert "第2章" in there.say("看2", "linyu")
    assert "已开启审批" in there.say("/approval on", "linyu")
    assert group.say("/members").text.count("所有者 ·") == 1
    there.say("/unlink me", "linyu")
    assert "你已不是《渡口》的成员" in there.say("看2", "linyu")
    assert "第2章" in here.say("看2")


def test_linking_keeps_both_accounts_books_and_history(any_room):
    here, there = any_room.book(1), any_room.second_app()("LinYu")
    there.say("/new 雾港", "linyu")
    there.say("/remember 灯塔有九十九级台阶", "linyu")
    there.say(code_in(here.say("/link me")), "linyu")
    here.news()
    here.say("/link confirm")
    assert "已切换到《雾港》" in here.say("/switch 雾港")
    assert "九十九级" in here.say("/undo")


def test_a_second_account_is_no_way_out_of_being_a_reader(room, group, other_app):
    author, reader, elsewhere = room.chat("lin-alone"), room.chat("zhou-alone"), other_app("annex", is_group=True)
    author.say("/memory")
    elsewhere.say(code_in(author.say("/link book")), "someone")
    author.say("/link confirm")
    elsewhere.say("/tasks", "zhou2")
    other_app("zhou2-alone").say(code_in(reader.say("/link me", "zhou")), "zhou2")
    reader.say("/link confirm", "zhou")
    assert "的建议" in elsewhere.say("/rule 少用成语", "zhou2")


def test_a_code_works_once_briefly_and_only_when_confirmed(room, other_app):
    author, guest = room.book(1), room.chat("guest")
    code = code_in(author.say("/link book"))
    room.seconds_ahead = 601
    assert "过期" in guest.say(code, "guest")
    code = code_in(author.say("/link book"))
    guest.say(code, "guest")
    assert "已经用过" in room.chat("thief").say(code, "thief")
    question = author.news()
    author.click(question, "拒绝")
    assert "没有关联" in guest.news()
    assert "没有等你确认的" in author.click(question, "确认关联")
    assert "渡口" not in guest.say("/books", "guest")
    assert "同一个平台" in guest.say(code_in(author.say("/link me")), "guest")
    code = code_in(author.say("/link me"))
    assert "作废" in other_app("crowd", is_group=True).say(code, "linyu")
    assert "已经用过" in other_app("LinYu").say(code, "linyu")


def test_a_linked_group_gets_its_own_progress_and_can_be_shut_out(room):
    author, annex = room.book(1), room.chat("annex", is_group=True)
    annex.say(code_in(author.say("/link book")), "wu", chat_name="外编组")
    question = author.news()
    assert "群“外编组”" in question
    author.click(question, "确认关联")
    assert "你是作者" in annex.news()
    assert "第2章" in annex.say("/write", "wu")
    assert not author.news().cards
    private = room.chat("wu-alone")
    card = private.say("看2", "wu")
    author.click(author.say("/unlink"), "解除")
    assert "渡口" not in annex.say("/books", "wu")
    assert "你已不是" in private.click(card, "本章记忆", "wu")


def test_an_archived_book_is_read_but_not_changed(group):
    group.say("/write 3", work=False)
    assert "1 个任务已取消" in group.say("/archive")
    for command in ("/write", "/remember 渡口有三条船", "/undo C1"):
        refused = group.say(command)
        assert "已归档，不能改动" in refused
    assert "第2章" in group.say("/read 2", "zhou")
    assert ".txt" in group.say("/export")
    assert "已归档" in group.say("/books")
    group.click(refused, "取消归档")
    group.say("/write 3")
    assert "第3章" in group.say("/contents")


def test_a_purge_takes_the_typed_title_and_leaves_nothing_of_the_book(any_room):
    kept = any_room.chat("elsewhere")
    kept.say("/new 雾港", "other")
    kept.say("/remember 灯塔有九十九级台阶", "other")
    group = any_room.book(2, "group", is_group=True)
    group.say("/role @zhou 读者", mentions=mention("zhou"))
    group.say("/rule 摆渡人不说话", "zhou")
    group.say("/comment 1 摆渡人太吵")
    old = group.say("/read 1")
    assert "请先归档" in group.say("/purge 渡口")
    group.say("/archive")
    for unconfirmed in (group.say("/purge"), group.say("/purge 雾港"), group.say("/purge 渡口", kind="click")):
        assert "请亲手发送" in unconfirmed
    assert "已彻底删除" in group.say("/彻底删除 《渡口》")
    assert "另一本书" in group.click(old, "本章记忆")
    while erase_some(any_room.database):
        pass
    with any_room.database.read() as tx:
        holding = [table.name for table in metadata.sorted_tables if "摆渡" in str(tx.execute(select(table)).all())]
        assert tx.scalar(select(func.count()).select_from(metadata.tables["versions"])) == 0
    assert holding == []
    assert "九十九级" in kept.say("/memory", "other")
