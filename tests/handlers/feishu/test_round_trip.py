"""A Doc's edits and comments coming back into the book, through Feishu."""

import pytest
from sqlalchemy import select

from bot.commands.books import pull
from core.book.tables.manuscript import Chapter, Version
from core.book.tables.team import Comment
from handlers.channel import TryLater
from handlers.feishu import doc_feedback, docs
from tests.handlers.feishu.room import new_book
from tests.servers import eventually
from tests.standins.feishu.drive import COMMENT_READ, COMMENT_RESOLVE, DOC_TEXT, DOC_UNSHARE, ROUND_TRIP

pytestmark = pytest.mark.long

FOG, BOAT, BELL = "雾从河面上漫过来，盖住了渡口。", "老周解开缆绳，把船推离了岸。", "对岸的钟响了三下，没有人应。"
LONG = "".join(f"他数到第{n}根桩子，又停下来听了听水声。" for n in range(16))
TEXT = f"{FOG}\n\n　　{BOAT}\n\n\n　　{BELL}\n\n　　{LONG}"


class Team:
    def __init__(self, room, chapters):
        self.room, self.feishu = room, room.feishu
        self.feishu.scopes |= ROUND_TRIP
        self.chat = new_book(room, self.feishu.group())
        for number in range(1, chapters + 1):
            self.say(f"/replace {number}\n{TEXT}")

    def say(self, line, user=None):
        return self.shown(lambda: self.chat.say(line, user))

    def tap(self, label):
        message = next(one for one in reversed(self.chat.messages) if label in one.buttons)
        return self.shown(lambda: self.chat.click(message, label))

    def shown(self, act):
        before = len(self.chat.messages)
        act()
        self.room.settle(self.chat)
        return "\n".join(one.text for one in self.chat.messages[before:])

    def doc(self, which="1"):
        self.say(f"/doc {which}")
        return list(self.feishu.drive.docs.values())[-1]

    def rows(self, query):
        with self.room.database.read() as tx:
            return tx.scalars(query).all()

    def text(self, number=1):
        current = select(Version.text).join(Chapter, Chapter.current_version_id == Version.id)
        return self.rows(current.where(Chapter.number == number))[0]


@pytest.fixture
def team(bot, monkeypatch, request):
    monkeypatch.setattr(docs, "WAITS", (0,) * len(docs.WAITS))
    return Team(bot, getattr(request, "param", 1))


def test_a_pull_that_is_asked_for_and_confirmed_by_voice_comes_back(team):
    team.chat = new_book(team.room, team.feishu.private())
    team.say(f"/replace 1\n{TEXT}")
    team.doc().edit(BOAT, BOAT.replace("老周", "老秦"))
    assert "要这样做吗" in team.shown(lambda: team.chat.send_voice(transcript="收回文档"))
    team.shown(lambda: team.chat.send_voice(transcript="好的"))
    assert "老秦" in team.chat.wait_for("修改已收回").text


@pytest.mark.parametrize("point", ["snapshot", "_bring_back"])
def test_a_restart_during_a_pull_loses_and_repeats_nothing(team, monkeypatch, point):
    def die(*_):
        reached.append(point)
        raise TryLater("killed")

    reached = []
    team.doc().edit(BOAT, BOAT.replace("老周", "老秦"))
    with monkeypatch.context() as patched:
        patched.setattr(doc_feedback if point == "snapshot" else pull, point, die)
        team.chat.say("/doc pull")
        eventually(lambda: reached)
        team.room.restart()
    team.room.seconds_ahead += 10
    team.room.settle(team.chat)
    assert "老秦" in team.text() and len(team.rows(select(Version))) == 2
    assert sum("修改已收回" in one.text for one in team.chat.messages) == 1


def test_edits_come_back_once_and_merge_from_the_last_pull(team):
    doc = team.doc()
    assert "没有新的修改" in team.tap("收回文档") and team.text() == TEXT
    doc.edit(BOAT, BOAT.replace("老周", "老秦"), "水很凉。")
    team.feishu.fail("rate_limit", on="raw_content")
    team.chat.say("收回文档")
    eventually(lambda: setattr(team.room, "seconds_ahead", team.room.seconds_ahead + 0.2) or team.text() != TEXT)
    first = TEXT.replace(BOAT, BOAT.replace("老周", "老秦") + "\n\n　　水很凉。")
    team.room.settle(team.chat)
    assert team.text() == first and "老秦" in team.chat.wait_for("修改已收回").text
    assert "没有新的修改" in team.say("/doc pull 1") and len(team.rows(select(Version))) == 2

    team.say("/replace 1\n" + first.replace("三下", "五下").replace("盖住", "吞掉"))
    doc.edit("水很凉。", "水凉得刺骨。")
    doc.edit(BELL, BELL.replace("三下", "九下"))
    shown = team.tap("收回文档")
    merged = first.replace("盖住", "吞掉").replace("水很凉", "水凉得刺骨")
    assert team.text() == merged.replace("三下", "五下")
    assert "书里：对岸的钟响了五下" in shown and "文档：对岸的钟响了九下" in shown
    team.tap("改用文档里的写法")
    assert team.text() == merged.replace("三下", "九下")


@pytest.mark.parametrize("team", [3], indirect=True)
def test_a_range_goes_by_chapter_and_leaves_a_published_one_alone(team):
    doc = team.doc("1-3")
    team.say("/publish 1")
    doc.blocks = [("p", "写在前面")] + [(tag, words.replace("三下", "九下")) for tag, words in doc.blocks]
    heading = doc.headings[1][1]
    doc.edit(heading, "中间")
    assert heading in team.tap("收回文档") and team.text(3) == TEXT
    doc.edit("中间", "第2章 夜渡")
    team.say("/doc pull 3")
    assert (team.text(2), team.text(3)) == (TEXT, TEXT.replace("三下", "九下"))
    shown = team.tap("收回文档")
    assert "第1章的修改没有收回" in shown and "写在前面" in shown
    assert (team.text(1), team.text(2)) == (TEXT, team.text(3)) and "夜渡" in team.say("/read 2")


def test_a_large_cut_waits_and_a_doc_that_cannot_be_read_changes_nothing(team):
    assert "没有可以收回的文档" in team.say("/doc pull 1")
    doc = team.doc()
    doc.edit(LONG)
    team.tap("收回文档")
    assert team.text() == TEXT
    team.tap(team.chat.messages[-1].buttons[0])
    cut = team.text()
    assert cut == TEXT.removesuffix(f"\n\n　　{LONG}")
    team.say("/replace 1\n" + TEXT)
    assert "没有新的修改" in team.tap("收回文档")
    del doc.blocks[1:]
    assert "在文档里是空的" in team.tap("收回文档")
    doc.blocks.clear()
    assert "这份文档是空的" in team.tap("收回文档")
    team.feishu.drive.trash[doc.token] = team.feishu.drive.docs.pop(doc.token)
    assert "已经删除" in team.tap("收回文档")
    team.feishu.scopes.remove(DOC_TEXT)
    assert DOC_TEXT in team.tap("收回文档") and team.text() == TEXT


def test_a_reader_may_only_view_and_propose_and_approval_holds(team):
    team.say("/help", "mei")
    team.shown(lambda: team.chat.say("/role @mei 读者", others=["mei"]))
    team.say("/approval on")
    team.say("/approve 1")
    doc = team.doc()
    assert doc.rights == {team.chat.id: "view", "ou_lin": "edit"}
    doc.edit(BELL, "钟没有响。")
    assert "P1" in team.say("/doc pull 1", "mei") and "raw_content" not in team.feishu.calls
    team.say("/proposal accept P1")
    [chapter] = team.rows(select(Chapter).where(Chapter.number == 1))
    assert "钟没有响" in team.text() and chapter.approved_version_id not in (None, chapter.current_version_id)


@pytest.mark.parametrize("role", ["读者", "none"])
def test_the_rights_to_a_doc_follow_the_roles(team, role, caplog):
    group, private = team.chat, team.feishu.private("mei")
    team.say("/help", "mei")
    gone, shared = team.doc(), team.doc()
    team.chat = private
    team.say("/read 1")
    hers = team.doc()
    assert (shared.rights, hers.rights) == ({group.id: "edit"}, {"ou_mei": "edit"})
    team.chat = group
    del team.feishu.drive.docs[gone.token]
    team.feishu.scopes.remove(DOC_UNSHARE)
    team.shown(lambda: group.say(f"/role @mei {role}", others=["mei"]))
    eventually(lambda: DOC_UNSHARE in caplog.text)
    team.feishu.scopes.add(DOC_UNSHARE)
    team.say("/role 新成员 作者")
    eventually(lambda: (shared.rights, hers.rights) == ({"ou_lin": "edit"}, {}))
    team.shown(lambda: group.say("/role @mei 自己人", others=["mei"]))
    eventually(lambda: (shared.rights, hers.rights) == ({group.id: "view", "ou_lin": "edit"}, {}))
    team.shown(lambda: group.say("/role @mei 作者", others=["mei"]))
    eventually(lambda: (shared.rights, hers.rights) == ({group.id: "edit"}, {"ou_mei": "edit"}))


def test_comments_come_back_once_and_are_answered_once_when_applied(team):
    doc, bot = team.doc(), team.feishu.bot_id
    team.chat.join("mei")
    team.feishu.drive.most_a_page = 2
    slow = doc.comment("mei", "这里太平了", "解开缆绳")
    slow.replies += [(bot, "收到"), ("ou_lin", "加个动作")]
    doc.comment("lin", "早解决了", FOG).solved = True
    doc.comment("lin", "机器人说的", FOG).replies[0] = (bot, "机器人说的")
    command = doc.comment("mei", "/archive", "钟响了")
    team.feishu.scopes.remove(COMMENT_READ)
    assert COMMENT_READ in team.tap("收回文档")
    team.feishu.scopes.add(COMMENT_READ)
    assert "收到 2 条批注" in team.tap("收回文档") and "批注" not in team.tap("收回文档")
    assert [(one.text, one.passages[0]["quotation"]) for one in team.rows(select(Comment))] == [
        ("这里太平了 / lin回复：加个动作", BOAT),
        ("/archive", BELL),
    ]
    command.solved = True
    team.tap("收回文档")
    listed = team.say("/comments 1")
    assert "mei" in listed and "/archive" not in listed

    team.feishu.fail("lost_reply", on="add_reply")
    team.feishu.fail("rate_limit", on="solve_comment")
    team.say("/comments apply 1")
    assert team.text() != TEXT and slow.solved
    assert [user for user, text in slow.replies if "v2" in text] == [bot]


def test_a_comment_that_cannot_be_resolved_holds_nothing_up_and_names_the_scope(team):
    comment = team.doc().comment("lin", "这里太平了", BOAT)
    team.tap("收回文档")
    team.feishu.scopes.remove(COMMENT_RESOLVE)
    assert COMMENT_RESOLVE in team.say("/comments apply 1") and not comment.solved and team.text() != TEXT


@pytest.mark.parametrize("team", [2], indirect=True)
def test_a_comment_on_words_that_recur_lands_where_it_was_made_or_waits(team):
    doc, moored = team.doc("1-2"), "老周系好缆绳，上了岸。"
    doc.blocks.append(("p", moored))
    doc.comment("lin", "换个词", "缆绳", nth=2)
    doc.comment("lin", "两章都有这一段", BELL, nth=1)
    pulled = team.tap("收回文档")
    assert "第2章收到 1 条批注" in pulled and f"有 2 处“{BELL}”" in pulled
    assert [(one.text, one.passages[0]["quotation"]) for one in team.rows(select(Comment))] == [("换个词", moored)]
