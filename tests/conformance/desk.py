"""A book with something in it for every command. Each try is taken back, so that all meet the same book."""

import re
import uuid
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from sqlalchemy import select

from bot.cards import Card
from bot.commands.table import COMMANDS
from bot.conversation import converse
from bot.inbound import InboundMessage
from bot.presenting import present
from core.book.tables.manuscript import Chapter as ChapterRow
from core.book.tables.workspaces import Chat, Role
from core.ops.schema import metadata
from core.tasks.messages.tables import InboxItem, OutboxItem
from core.tasks.tables import Task
from tests.bot.team.conftest import mention
from tests.room import Shown

SPEAKERS = {Role.OWNER: "lin", Role.EDITOR: "qing", Role.WRITER: "wu", Role.READER: "zhou"}
# What would make each command do its work in the book below. One that is not here is sent bare.
ARGUMENTS = {
    "append": "1 200字",
    "write": "4", "rewrite": "2", "read": "1", "steer": "别让她受伤", "cancel": "", "answer": "写三十章",
    "brief": "换成：一个渡口", "world": "再冷一点", "cast": "再加一个人", "outline": "4 慢一点", "choose": "1",
    "audit": "go 1-2", "track": "声望", "untrack": "物品",
    "review": "1", "waive": "2 F1", "repair": "2", "revise": "1 开头慢一点", "draw": "2", "versions": "2",
    "diff": "2", "use": "2v1", "replace": "2 新的一章", "replace more": "后半章", "impact": "1 沈舟死了",
    "publish": "2", "unpublish": "1", "recast": "沈舟 沈砚", "insert": "2", "move": "2 3", "remove": "2",
    "find": "渡口", "brainstorm": "名字 船客", "blurb": "换成：一个渡口",
    "notes add": "设定：河上没有桥",
    "rule": "少用成语", "style": "1-2", "skill": "dialogue", "feedback": "太啰嗦", "file": "SOUL.md 话少",
    "remember": "河水是黑的", "memory edit": "{entry} 渡口有五条船", "memory since": "{entry} 2", "pin": "{entry}",
    "unpin": "{pinned}", "forget": "{entry}", "restore": "{forgotten}", "ask": "灯里烧什么",
    "snooze": "{thread}", "due": "{thread} 9", "drop": "{thread}", "paid": "{thread}",
    "secret": "9 林晚是河神", "alias": "沈舟 老沈",
    "merge": "林晚 沈舟", "split": "阿舟", "why": "1", "accept": "{entry}", "decline": "{entry}", "undo": "{change}",
    "role": "@wu 编辑", "callme": "船客", "comment": "2 太快", "comments apply": "2", "comments drop": "N1",
    "proposal accept": "P1", "proposal decline": "P1", "approve": "2v2", "approval": "off", "link": "ABCD-EFGH",
    "budget": "20", "model": "review main", "schedule": "每天晚上11点写两章", "schedule pause": "1",
    "schedule resume": "1", "schedule remove": "1", "release": "每天两章", "quiet": "23:00-7:00", "timezone": "东京",
    "heartbeat": "on", "research": "漕船", "research enable": "lib", "research disable": "lib",
    "afresh": "go",
    "new": "别的书", "template": "serial", "switch": "1", "rename": "新渡口", "purge": "渡口", "language": "en",
}  # fmt: skip
# A reader's own business. Everything else that has a workspace's id is the book.
_NOT_THE_BOOK = ("chat_lines", "model_calls", "charges", "proposals", "comments", "link_codes")
_BOOK = [one for one in metadata.sorted_tables if "workspace_id" in one.c and one.name not in _NOT_THE_BOOK]
_BOOK = [metadata.tables["workspaces"], *(one for one in _BOOK if not one.name.startswith("search"))]


@dataclass
class Tried:
    shown: Shown
    # The replies before any was withheld from the reader.
    made: Shown
    changed: bool
    changed_the_other: bool


class Desk:
    def __init__(self, room):
        self.room, other = room, room.chat("other", True)
        for line in ("/new 孤岛 打更人收到一封信", "/rule 每章300字", "/write 1", "/remember 灯塔有九十九级台阶"):
            other.say(line)
        other.say("/replace 1 " + "打更人数了九十九级台阶。" * 30)
        other.say("/write 2", work=False)
        other.say("/cancel")
        group = room.book(1, "group", is_group=True)
        group.say("/role @qing 编辑 @wu 作者", mentions=mention("qing", "wu"))
        group.say("/approval on")
        finding = {"quote": "又是一夜，第2位客人到了。", "problem": "太平", "kind": "pace", "serious": False}
        room.novelist.script("review", {"findings": [finding]})
        group.say("/write 2")
        for line in ("/revise 2 慢一点", "/publish 1", "/directions", "/comment 2 再冷一点"):
            group.say(line)
        labels = {
            name: re.search(r"M\d+", group.say(f"/remember {text}").text)[0]
            for name, text in (("pinned", "河上没有桥"), ("forgotten", "对岸有座庙"), ("entry", "渡口有三条船"))
        }
        self.ids = labels | {"thread": group.say("/threads").entry("船票")}
        group.say(f"/forget {labels['forgotten']}")
        self.ids["change"] = group.say(f"/pin {labels['pinned']}").buttons[0][0].command.split()[1]
        group.say("/secret 9 何九其实是细作")
        group.say("/role @zhou 读者", mentions=mention("zhou"))
        group.say("/rule 多写风", "zhou")
        group.say("每天早上6点写一章")
        group.say("/write 3", work=False)
        with room.database.read() as tx:
            self.book, self.other = (tx.get_one(Chat, chat.key).workspace_id for chat in (group, other))
            self.before = self._rows(tx)
            theirs = {
                table: tx.scalars(select(table.id).where(table.workspace_id == self.other)).all()
                for table in (Task, ChapterRow)
            }
        task, chapter = theirs[Task][-1], theirs[ChapterRow][0]
        self.foreign_ids = [str(task), f"#{theirs[Task][1]}", f"S{chapter}", f"S{chapter}v1 慢一点", self.other]

    def _rows(self, tx):
        rows = {self.book: set(), self.other: set()}
        for table in _BOOK:
            key = "workspace_id" if "workspace_id" in table.c else "id"
            result = tx.connection().exec_driver_sql(f"SELECT {key}, * FROM {table.name}")
            for row in result:
                rows.get(row[0], set()).add(tuple(row))
        return rows

    @contextmanager
    def _taken_back(self):
        with suppress(InterruptedError), self.room.database.write() as tx:
            yield tx
            raise InterruptedError

    def try_(self, text, role, language="zh", **fields):
        usual = {"kind": "message", "platform": "test", "app": "app", "chat": "group", "is_group": True}
        incoming = InboundMessage(**usual | fields, dedupe_key=uuid.uuid4().hex, sender=SPEAKERS[role], text=text)
        with self._taken_back() as tx:
            last = tx.scalar(select(OutboxItem.id).order_by(OutboxItem.id.desc()))
            item = InboxItem(dedupe_key="", chat_key=incoming.chat_key, payload=incoming.model_dump(), received_at=0)
            tx.add(item)
            tx.flush()
            chat = tx.get_one(Chat, incoming.chat_key)
            chat.language = language
            tx.flush()
            converse(tx, self.room.settings, item)
            posted = tx.scalars(select(OutboxItem).where(OutboxItem.id > last, OutboxItem.chat_key == chat.key)).all()
            showings = [present(tx, self.room.settings, chat, one, self.room.screen.capabilities) for one in posted]
            after = self._rows(tx)
            shown = Shown([one.card for one in showings if one])
            made = Shown([Card.model_validate(one.payload["card"]) for one in posted if "card" in one.payload])
        return Tried(shown, made, *(after[book] != self.before[book] for book in (self.book, self.other)))

    def lines(self):
        return [f"/{one.name} {ARGUMENTS.get(one.name, '').format(**self.ids)}".strip() for one in COMMANDS]
