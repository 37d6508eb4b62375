"""Writers in a group that has a reader."""

import re

import pytest

from tests.bot.team.conftest import mention
from tests.standins.novelist import LANTERN, chapter_text

pytestmark = pytest.mark.long


@pytest.fixture
def mixed(any_room):
    group = any_room.book(1, "group", is_group=True)
    group.say("/secret 9 沈舟是细作；关键词：细作")
    group.say("/remember 沈舟每晚偷偷给敌营送信")
    group.say("/role @zhou 读者", mentions=mention("zhou"))
    return group


def test_a_writer_gets_what_was_withheld_by_a_button_and_a_reader_does_not(any_room, mixed):
    own, theirs = any_room.chat("lin"), any_room.chat("zhou")
    shown = mixed.say("/memory 沈舟")
    assert "桐油" in shown and "敌营" not in shown
    assert "先私聊我" in mixed.click(shown, "私聊发我")
    own.say("/help"), theirs.say("/help", "zhou")
    assert "敌营" not in mixed.click(shown, "私聊发我") and "敌营" in own.news()
    assert "读者" in mixed.click(shown, "私聊发我", "zhou") and not theirs.news().cards
    withheld = mixed.say("/outline")
    assert "这里可能有读者" in withheld and "夜渡" not in withheld
    mixed.click(withheld, "私聊发我")
    assert "夜渡2" in own.news()
    assert "找不到" in own.click(withheld, "私聊发我")
    assert "敌营" not in mixed.say("/chatlog 敌营", "zhou").text.replace("“敌营”", "")


def test_the_group_gets_the_chapter_and_the_writer_its_findings(any_room, mixed):
    own, told = any_room.chat("lin"), "沈舟说他替北边做事。"
    own.say("/help")
    any_room.novelist.script("draft", chapter_text(2, told, length=300))
    any_room.novelist.script(
        "review", {"findings": [{"quote": told, "problem": "露出了他替敌营做事", "kind": "secret"}]}
    )
    shown = mixed.say("/write")
    assert "第2夜的第1趟船" in shown and "敌营" not in shown and told not in shown
    mixed.click(shown, "私聊发我")
    assert "敌营" in (sent := own.news()) and "第2章记下了" in sent
    assert told in own.say("/read 2v1") and told not in mixed.say("/read 2v1", "zhou")


def test_a_card_made_before_a_reader_joined_is_withheld_after(room):
    group = room.book(1, "group", is_group=True)
    group.say("/directions", work=False)
    group.say("/role @zhou 读者", mentions=mention("zhou"), work=False)
    room.work()
    assert "这里可能有读者" in (shown := group.news()) and "烧船" not in shown


def test_a_writer_shows_readers_one_wording_of_an_entry(any_room, mixed):
    own = any_room.chat("lin")
    own.say("/read 1")
    label = re.search(r"M\d+", own.say("/remember 林晚是江南人").text)[0]
    assert "读者现在看得到" in own.say(f"/secret {label} 给读者看")
    assert "江南人" in mixed.say("/memory 林晚", "zhou")
    own.say(f"/memory edit {label} 林晚是敌营的人")
    assert "敌营" not in mixed.say(f"/memory {label}", "zhou")
    assert "还在保密" in own.say(f"/secret {own.say('/secret').entry('细作')} show")
    quoting = mixed.written.entry("风灯烧桐油")
    assert "本来就看得到" in own.say(f"/secret {quoting} hide")
    own.say(f"/secret {quoting} 9")
    assert LANTERN not in mixed.say(f"/memory {quoting}", "zhou")


def test_a_readers_question_is_answered_from_the_manuscript(any_room, mixed):
    cited = mixed.written.entry("风灯烧桐油")
    any_room.novelist.script("reply", {"answer": "烧桐油。", "sources": [{"id": cited}]})
    assert "烧桐油。" in mixed.say("/ask 沈舟的灯烧什么", "zhou")
    assert "敌营" not in any_room.novelist.prompts["reply"][-1]


def test_a_group_hides_nothing_from_an_insider_until_they_are_given_another_role_or_a_reader_joins(group):
    group.say("/secret 9 何九其实是细作")
    assert "细作" not in group.say("/secret")
    group.click(group.roles, "是自己人，不用避开")
    assert "细作" in group.say("/secret") and "自己人" in group.say("/members")
    assert "建议 P1" in group.say("/remember 河水是黑的", "zhou")
    for change in ("@wu 读者", "@wu 作者 @zhou 读者", "@zhou 移除"):
        group.say("/role @zhou 自己人", mentions=mention("zhou"))
        group.say(f"/role {change}", mentions=mention("wu", "zhou"))
        assert "细作" not in group.say("/secret")
