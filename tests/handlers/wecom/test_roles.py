"""Roles that come through a WeCom group, of which WeCom reports neither outsiders nor leavers."""

import re

import pytest
from sqlalchemy import select

from core.book.members import ELSEWHERE_HOURS, IN_GROUP_DAYS
from core.ops import web_sessions
from core.tasks.schedules.tables import Schedule
from handlers.web import visitors
from tests.bot.schedules.conftest import Night
from tests.handlers.wecom.office import words

pytestmark = pytest.mark.long

SECRET = "何九其实是官府派来的细作"
HOUR, DAY = 3600, 86400


@pytest.fixture
def group(office):
    """LinYu owns the book, and Shen is a writer. Both have a private chat."""
    office.room.settings = office.room.settings.model_copy(update={"public_url": "http://127.0.0.1"})
    office.open_desk()
    group = office.book(office.bot.group("LinYu"), vouched=False)
    office.says(group, f"/secret 4 {SECRET}")
    group.lin, group.shen = office.bot.member("LinYu"), office.bot.member("Shen")
    office.says(group.shen, "你好")
    office.says(group, "/tasks", user="Shen")
    assert all(SECRET in office.says(chat, "/secret") for chat in (group.lin, group.shen))
    return group


@pytest.mark.parametrize("asked", ["/secret", "/export 全部资料"])
def test_a_leaver_loses_the_book_with_no_owner_acting_and_a_colleague_gets_it_back(office, group, asked):
    office.says(group, "/role Shen 编辑")
    office.advance(ELSEWHERE_HOURS * HOUR - HOUR)
    assert SECRET in office.says(group.shen, "/secret")
    office.says(group, "/role Shen 编辑")  # which does not show that Shen is still there
    office.advance(HOUR)
    [refusal] = office.does(group.shen, group.shen.say, asked)[:1]
    assert "没在群里找过我" in refusal.text and not any(message.file for message in group.shen.messages)
    assert "渡口" not in office.says(group.shen, "/books") and SECRET not in office.says(group.shen, "/secret")
    assert SECRET in office.says(group.lin, "/secret")
    assert "编辑 · U" in office.says(group, "/members", user="Shen")
    assert SECRET in office.says(group.shen, "/secret")


def test_a_workbench_session_ends_with_the_role(office, group):
    link, settings = re.search(r"/enter/(\w+)", office.says(group.shen, "/web"))[1], office.room.settings
    with office.room.database.write() as tx:
        session = visitors.let_in(tx, settings, link, "")

    def holder():
        with office.room.database.read() as tx:
            return visitors.holder_of(tx, settings, web_sessions.find_session(tx, session, ""))

    assert holder()
    office.advance(ELSEWHERE_HOURS * HOUR)
    assert holder() is None


def test_a_tap_works_for_a_week_and_renews_nothing(office, group):
    withheld = office.does(group, group.say, "/secret")[-1]
    card = office.does(group, group.say, "/help")[-1]
    office.advance(2 * DAY)
    assert "/write" in words(office.does(group, group.click, card, "写作", user="Shen"))
    assert "说句话" in words(office.does(group, group.click, withheld, "私聊发我", user="Shen"))
    assert SECRET not in office.says(group.shen, "/secret")
    office.advance(IN_GROUP_DAYS * DAY)
    assert "说句话" in words(office.does(group, group.click, card, "写作", user="Shen"))


@pytest.mark.parametrize(("user", "status"), [("Shen", "paused"), ("LinYu", "active")])
def test_a_schedule_stops_when_a_writer_has_been_silent_for_a_week(office, group, user, status):
    night = Night(office.room)
    office.says(group, "每天早上9点写一章", user=user)
    for days, expected in ((2, "active"), (IN_GROUP_DAYS, status)):
        office.advance(days * DAY)
        for _ in range(3):
            night.shift.sweep()
            office.settle()
        with office.room.database.read() as tx:
            assert tx.scalar(select(Schedule.status)) == expected
    assert night.drafts


@pytest.mark.parametrize("asked", ["/secret", "/export 全部资料", "/remember 渡口有三条船"])
def test_an_outsider_gets_nothing_by_speaking(office, group, asked):
    shown = office.does(group, group.say, asked, user="Guest")
    assert len(shown) == 1 and "请先私聊我" in shown[0].text
    assert "Guest" not in office.says(group, "/members") and "三条船" not in office.says(group.lin, "/memory")


def test_a_silent_outsider_sees_no_secret_unless_an_owner_vouches_for_the_group(office, group):
    assert "/权限 新成员 作者" in office.says(group, "/secret")
    office.says(group, "/export 全部资料")
    assert "细作" not in words(group.messages) and not any(message.file for message in group.messages)
    assert "秘密也会发到群里" in office.says(group, "/role 新成员 作者")
    assert SECRET in office.says(group, "/secret")


@pytest.mark.parametrize("word", ["移除", "已退群"])
def test_a_removal_holds_until_an_owner_reverses_it(office, group, word):
    office.says(group, f"/role Shen {word}")
    before = len(group.shen.messages)
    assert "已被移出" in office.says(group, "/web", user="Shen")
    assert len(group.shen.messages) == before
    office.says(group.lin, "/role Shen 读者")
    office.says(group, "/web", user="Shen")
    assert "/enter/" in words(group.shen.messages[before:])
    assert any("/enter/" in link for message in group.shen.messages[before:] for link in message.links)
    office.advance(ELSEWHERE_HOURS * HOUR)
    assert "没在群里找过我" in office.says(group.shen, "/books")
