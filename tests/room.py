"""The whole product in one process, with a chat that records what it is shown. Tasks run when the test says."""

import re
import sqlite3
import threading
import time
import uuid
from contextlib import ExitStack, closing, contextmanager
from copy import deepcopy

from bot.cards import Card, Document, File, Form, Item, Link, Progress
from bot.inbound import Capabilities, InboundMessage
from bot.task_kinds import KINDS
from config.settings import Settings
from core.db.database import Database
from core.ops.runtime import open_runtime
from core.tasks.leases import LeaseKeeper
from core.tasks.runnable import runnable
from core.tasks.runner import Runner
from handlers.channel import Fetched
from handlers.gateway import Gateway
from tests.servers import eventually
from tests.standins.model import ModelStandIn
from tests.standins.novelist import Novelist

_USUAL = Capabilities(edits_cards=True)
_BUILT = {}


class Shown:
    """Cards as a person reads them."""

    def __init__(self, cards):
        self.cards = cards
        self.text = "\n".join(line for card in cards for line in _lines(card))
        self.buttons = [(button, card) for card in cards for button in _buttons(card)]

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"{self.text[:3000]}\n{[(button.label, button.command) for button, _ in self.buttons]}"

    def entry(self, text):
        """The id on the line that shows this."""
        return re.search(rf"(M\d+)\b[^\n]*{re.escape(text)}", self.text)[1]


def _lines(card):
    yield card.title
    for block in card.blocks:
        if isinstance(block, Progress):
            yield " ".join(f"{stage.label}:{stage.state}" for stage in block.stages)
        elif isinstance(block, Item):
            yield f"{block.text} | {block.note}"
        elif isinstance(block, Document):
            yield f"{block.file_name}\n{block.text}"
        elif isinstance(block, Link):
            yield f"{block.label}\n{block.url}"
        elif isinstance(block, File):
            yield block.name
        else:
            yield block.hint if isinstance(block, Form) else block.text


def _buttons(card):
    return [*(button for block in card.blocks if isinstance(block, Item) for button in block.buttons), *card.buttons]


class Screen:
    """A `Channel`. `faults` are raised by the next sends, in turn."""

    platform = "test"

    def __init__(self, capabilities, app="app"):
        self.capabilities, self.app = capabilities, app
        self.shown = {}
        self.sends = []
        self.faults = []

    def fetch(self, incoming):
        files = tuple((file.name, bytes.fromhex(file.source["hex"])) for file in incoming.attachments)
        return Fetched(incoming, files)

    def render(self, card):
        return [{"card": card.model_dump(mode="json"), "plain": False}]

    def render_plain(self, card):
        return [{"card": card.model_dump(mode="json"), "plain": True}]

    def send(self, to, part, key):
        self.sends.append((to, part, key))
        self.edit(f"{to.chat}/{key}", part)
        return f"{to.chat}/{key}"

    def edit(self, message_id, part):
        if self.faults and (fault := self.faults.pop(0)):
            raise fault
        self.shown[message_id] = part["card"]


class Chat:
    def __init__(self, room, name, is_group, screen):
        self.room, self.name, self.is_group, self.screen = room, name, is_group, screen
        self.key = f"test:{screen.app}:{name}"
        self._seen = {}

    def post(self, text, user="lin", **fields):
        """Without waiting for the reply."""
        usual = {"kind": "message", "platform": "test", "app": self.screen.app, "dedupe_key": uuid.uuid4().hex}
        people = {"chat": self.name, "is_group": self.is_group, "sender": user, "sender_name": user}
        return self.room.gateway.handle(InboundMessage(**usual | people | {"text": text} | fields))

    def say(self, text, user="lin", work=True, **fields):
        """What was shown or changed as a result, once any task that it started has run."""
        self.status = self.post(text, user, **fields)
        if work:
            eventually(lambda: not self.room.gateway.is_hearing(self.key), what="a long change is done")
        while work and self.room.next_tasks():
            self.room.work()
            eventually(lambda: not self.room.gateway.is_hearing(self.key), what="the inbox is empty")
        return self.news()

    def click(self, shown, label, user="lin", nth=0, work=True):
        button, card = [pair for pair in shown.buttons if pair[0].label == label][nth]
        return self.say(button.command, user, work, kind="click", workspace=card.workspace)

    def news(self):
        eventually(lambda: not self.room.gateway.has_mail(self.key, ""), what="the outbox is empty")
        ours = {key: card for key, card in list(self.screen.shown.items()) if key.startswith(f"{self.name}/")}
        fresh = [Card.model_validate(card) for key, card in ours.items() if self._seen.get(key) != card]
        self._seen = ours
        return Shown(fresh)


class Room:
    def __init__(self, stack, database_url, capabilities, settings):
        self.novelist = Novelist()
        self.model = stack.enter_context(ModelStandIn(self.novelist))
        self.settings = Settings(**{"model": self.model.settings(), "lease_seconds": 30} | settings(self))
        self.seconds_ahead = 0
        self.database = stack.enter_context(closing(Database(database_url, lambda: time.time() + self.seconds_ahead)))
        self.keeper = stack.enter_context(closing(LeaseKeeper(self.database, self.settings.lease_seconds)))
        self.runner = Runner(stack.enter_context(open_runtime(self.settings, self.database)), self.keeper, KINDS)
        self.screen, self._second = Screen(capabilities), Screen(capabilities, "second")
        self.gateway = stack.enter_context(
            Gateway(self.settings, self.database, self.keeper, [self.screen, self._second])
        )
        self._threads = []
        self._is_plain = database_url.startswith("sqlite") and not settings(self) and capabilities == _USUAL
        stack.callback(self._stop)

    def chat(self, name="private", is_group=False):
        return Chat(self, name, is_group, self.screen)

    def second_app(self):
        """Opens chats in an app that knows people by other ids."""
        return lambda name, is_group=False: Chat(self, name, is_group, self._second)

    def book(self, chapters=0, name="private", is_group=False):
        """A chat with a book in it, of short chapters. On SQLite, an untouched room gets a copy of the last such."""
        chat, key = self.chat(name, is_group), (chapters, name, is_group)
        untouched = self._is_plain and not (
            self.screen.sends or self.screen.faults or any(self.novelist.scripted.values())
        )
        if untouched and key in _BUILT:
            self._restore(chat, *_BUILT[key])
            return chat
        chat.say("/new 渡口 一个摆渡人发现每位乘客都已死去")
        chat.say("/rule 每章300字")
        chat.written = chat.say(f"/write 1-{chapters}") if chapters else None
        if untouched:
            _BUILT[key] = self._snapshot(chat)
        return chat

    def _snapshot(self, chat):
        copy = sqlite3.connect(":memory:", check_same_thread=False)
        with closing(sqlite3.connect(self.database.engine.url.database)) as live:
            live.backup(copy)
        with copy:
            copy.execute("DELETE FROM leases")
        seen = (self.screen.shown, self.screen.sends, self.novelist.prompts, self.novelist.purposes)
        return copy, deepcopy(seen), chat.written

    def _restore(self, chat, copy, seen, written):
        with closing(sqlite3.connect(self.database.engine.url.database, timeout=30)) as live:
            copy.backup(live)
            with live:
                live.execute("UPDATE workspaces SET changed_at = ?", [time.time()])
        self.screen.shown, self.screen.sends, self.novelist.prompts, self.novelist.purposes = deepcopy(seen)
        chat.written = written
        chat.news()

    def next_tasks(self):
        with self.database.read() as tx:
            return [found.task_id for found in runnable(tx)]

    def work(self):
        while task_ids := self.next_tasks():
            self.runner.run(task_ids[0])

    def work_in_background(self):
        thread = threading.Thread(target=self.work)
        self._threads.append(thread)
        thread.start()
        return thread

    def _stop(self):
        self.next_tasks = list
        self.runner.stop()
        for thread in self._threads:
            thread.join()


@contextmanager
def open_room(database_url, capabilities=None, settings=lambda room: {}):
    with ExitStack() as stack:
        yield Room(stack, database_url, capabilities or _USUAL, settings)
