"""`inkroom serve` between stand-ins for Feishu, WeCom and a model, and the people who talk to it."""

import re
import sqlite3
import sys
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from zoneinfo import ZoneInfo

from tests.e2e.week.clock import Clock
from tests.e2e.week.story import Ghostwriter
from tests.product import Server
from tests.servers import eventually
from tests.standins.feishu import FeishuStandIn
from tests.standins.model import ModelStandIn
from tests.standins.novelist import running
from tests.standins.wecom import WecomStandIn

AUTHOR, EDITOR, ASSISTANT = "author", "editor", "assistant"
# Yuan for a million tokens.
INPUT_PRICE, OUTPUT_PRICE = 4.5, 13.5
_DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_UNDER_WAY = """
    SELECT 1 FROM inbox WHERE status IN ('received', 'ready')
    UNION ALL SELECT 1 FROM outbox WHERE status = 'pending' AND not_before < :now + 60
    UNION ALL SELECT 1 FROM schedules WHERE status = 'active' AND due_at <= :now
    UNION ALL SELECT 1 FROM schedule_runs WHERE status IN ('due', 'called')
    UNION ALL SELECT 1 FROM tasks LEFT JOIN tasks AS ahead ON ahead.id = tasks.follows_id WHERE :work AND (
        tasks.status = 'running'
        OR tasks.status = 'pending' AND coalesce(ahead.status, '') NOT IN ('pending', 'waiting'))
"""


class Seen:
    """The messages that arrived or changed. `new` are those that arrived, and so made a phone buzz."""

    def __init__(self, messages, new):
        self.messages, self.new = messages, new
        self.files = {one.file.name: one.file.content.decode("utf-8-sig") for one in messages if one.file}
        self.text = "\n".join(one.text for one in messages)
        self.buttons = [label for one in messages for label in one.buttons]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"{self.text[:2000]}\n{self.buttons}"

    def shows(self, *wanted):
        assert not [words for words in wanted if words not in self.text], self
        return self

    def lacks(self, *unwanted):
        assert self.text and not [words for words in unwanted if words in self.text], self
        return self

    def entry(self, words):
        """The id on the line that shows this."""
        return re.search(rf"(M\d+)\b[^\n]*{re.escape(words)}", self.text)[1]


class Chat:
    def __init__(self, runtime, chat):
        self.runtime, self.chat, self._seen = runtime, chat, {}

    def say(self, words, command=None, *, by=AUTHOR, understood=None, work=True, **how):
        """The words, or in a week of commands the command.

        `understood` is what the model is to make of the words. It can use only the entries that its prompt shows.
        """

        def understand(prompt):
            assert all(f"[{entry}]" in prompt for entry in re.findall(r"\bM\d+", " ".join(understood))), prompt
            return running(*understood)

        text = command if command and self.runtime.by_commands else words
        if understood and text is words:
            self.runtime.model.script("talk", understand)
        how |= {"user": by} if hasattr(self.chat, "people") else {}
        return self._does(f"{by}: {text}", lambda: self.chat.say(text, **how), work)

    def tap(self, seen, label, *, by=AUTHOR, nth=0, work=True):
        assert label in seen.buttons, seen
        message = next(one for one in reversed(seen.messages) if label in one.buttons)
        return self._does(f"{by} taps [{label}]", lambda: self.chat.click(message, label, by, nth), work)

    def fill_in(self, seen, text):
        return self._does(f"{AUTHOR} fills in {text}", lambda: self.chat.submit(seen.messages[-1], text), True)

    def _does(self, told, act, work):
        print(f"\n>>> {told}")
        self.runtime.clock.advance(20)  # people are slower than tests, and so stay within the rate limits
        act()
        return self.news(work)

    def news(self, work=True):
        self.runtime.settle(work)
        fresh = [one for one in self.chat.messages if self._seen.get(one) != one.text]
        seen = Seen(fresh, [one for one in fresh if one not in self._seen])
        self._seen |= {one: one.text for one in fresh}
        for one in fresh:
            laid_out = one.layout if hasattr(one, "layout") else f"{one.text} {one.buttons or ''}".strip()
            print("---" if one in seen.new else "--- (edited)", laid_out or one.file.name)
        return seen


class Studio:
    """It prints what is said and shown, so `pytest -s` gives the week's transcript."""

    def __init__(self, stack, home, by_commands):
        self.by_commands, self.model, self.clock = by_commands, Ghostwriter(), Clock(home)
        self._set_clock("Mon 09:00")
        self.feishu = stack.enter_context(FeishuStandIn(self.clock))
        self.wecom = stack.enter_context(WecomStandIn(self.clock))
        self.provider = provider = stack.enter_context(ModelStandIn(self.model))
        # A lease must outlast a jump of the clock, which its keeper cannot see coming.
        env = {"INKROOM_MODEL__PRICE": f"{INPUT_PRICE},{OUTPUT_PRICE},0.15", "INKROOM_LEASE_SECONDS": 1_000_000}
        self.server = Server(self.feishu.env() | self.wecom.env() | provider.env() | env, home)
        self.server.command = [sys.executable, "-m", "tests.e2e.week.clock"]
        self.feishu.bot_url = self.wecom.bot_url = stack.enter_context(self.server).url
        self._database = stack.enter_context(closing(sqlite3.connect(home / "inkroom.db")))
        self.chats = []
        self.group, self.private = self.open(self.feishu.group(AUTHOR)), self.open(self.feishu.private(AUTHOR))
        # Cards that somebody comes back to in a later row.
        self.kept = {}

    def open(self, chat):
        self.chats.append(Chat(self, chat))
        return self.chats[-1]

    def it_is(self, moment):
        print(f"\n=== {moment}")
        self._set_clock(moment)
        self.settle()

    def _set_clock(self, moment):
        day, time = moment.split()
        wanted = datetime.fromisoformat(f"2030-01-{7 + _DAYS.index(day):02} {time}")
        self.clock.advance(wanted.replace(tzinfo=ZoneInfo("Asia/Shanghai")).timestamp() - self.clock())

    def settle(self, work=True):
        """The database only says when to look. What is asserted is what people are shown."""

        def under_way():
            self.clock.advance(1)
            return self._database.execute(_UNDER_WAY, {"now": self.clock(), "work": work}).fetchone()

        eventually(lambda: not under_way(), 90, "the server has come to rest")


@contextmanager
def open_studio(home, *, by_commands):
    with ExitStack() as stack:
        yield Studio(stack, home, by_commands)
