"""A week of schedules, swept by two processes at once, through restarts, an outage and a clock that moves."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from core.book.scope import Book
from core.book.tables.workspaces import Chat
from core.tasks import queue
from tests.product import CHECKOUT
from tests.servers import eventually

pytestmark = pytest.mark.long

ZONE = ZoneInfo("America/New_York")
HOUR = 3600


@pytest.fixture(scope="module")
def sweepers(tmp_path_factory):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("INKROOM_")}
    environment |= {"PYTHONPATH": str(CHECKOUT), "INKROOM_HOME": str(tmp_path_factory.mktemp("home"))}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": environment["INKROOM_HOME"]}
    with ExitStack() as stack:
        command = [sys.executable, "-m", "tests.bot.schedules.sweeper"]
        yield [stack.enter_context(subprocess.Popen(command, env=environment, **pipes)) for _ in range(2)]


class Week:
    def __init__(self, room, url, sweepers, start):
        self.room, self.url, self.sweepers, self.sweeps = room, url, sweepers, 0
        self.chat, self.started = room.book(), []
        self.now = self.moment(start)
        room.seconds_ahead = self.now - time.time()
        self.chat.say("/timezone 纽约")

    def moment(self, text):
        return datetime.fromisoformat(f"2030-{text}").replace(tzinfo=ZONE).timestamp()

    def run_until(self, text):
        while self.now < self.moment(text):
            small_hours = datetime.fromtimestamp(self.now, ZONE).hour < 4
            self.now += HOUR / 2 if small_hours or self.now % HOUR else HOUR
            self.settle()

    def jump_to(self, text):
        self.now = self.moment(text)
        self.settle()

    def settle(self):
        self.room.seconds_ahead = self.now - time.time()
        while self.sweep():
            pass

    def sweep(self):
        """Each process starts afresh now and then. The chapters that were asked for are noted, and not written."""
        for index, process in enumerate(self.sweepers):
            order = {"url": self.url, "now": self.now, "restart": self.sweeps % (17 + 6 * index) == 0}
            print(json.dumps(order), file=process.stdin, flush=True)
        assert [process.stdout.readline() for process in self.sweepers] == ["swept\n"] * 2
        self.sweeps += 1
        if self.room.gateway.is_hearing(self.chat.key):
            self.room.database._listeners["inbox"][0](self.chat.key)  # sooner than the inbox's own sweep
            eventually(lambda: not self.room.gateway.is_hearing(self.chat.key), what="the inbox is empty")
        with self.room.database.write() as tx:
            book = Book(tx, tx.get_one(Chat, self.chat.key).workspace_id)
            tasks = queue.unfinished_tasks(book)
            queue.cancel_all(tx, book, queue.unfinished_tasks(book))
        when = f"{datetime.fromtimestamp(self.now, ZONE):%d %H:%M}"
        self.started += [(task.arguments["instruction"], when) for task in tasks]
        return tasks

    def times_of(self, name):
        return [when for instruction, when in self.started if instruction == name]


def test_a_week_in_which_the_clocks_go_forward(any_room, database_url, sweepers):
    week = Week(any_room, database_url, sweepers, "03-06 12:00")  # a Wednesday; 02:30 does not exist on the 10th
    for order in (
        "每天凌晨2点半写一章，甲",
        "工作日早上6点写一章，乙",
        "明晚11点写一章，丙",
        "/schedule 0 23 * * * 写一章，丁",
    ):
        assert "定好了" in week.chat.say(order)
    week.run_until("03-07 23:00")
    week.jump_to("03-07 21:00")  # the clock is set back over runs that have been had
    week.run_until("03-10 12:00")
    week.jump_to("03-12 12:00")  # nothing ran for two days
    week.run_until("03-13 12:00")
    assert week.times_of("甲") == ["07 02:30", "08 02:30", "09 02:30", "10 03:00", "12 12:00", "13 02:30"]
    assert week.times_of("乙") == ["07 06:00", "08 06:00", "12 12:00", "13 06:00"]
    assert week.times_of("丙") == ["07 23:00"]
    assert week.times_of("丁") == ["06 23:00", "07 23:00", "08 23:00", "09 23:00", "12 12:00", "12 23:00"]


def test_a_week_in_which_the_clocks_go_back(any_room, database_url, sweepers):
    week = Week(any_room, database_url, sweepers, "10-30 12:00")  # 01:30 comes twice on 3 November
    for order in ("every night at 1:30 write a chapter, A", "/schedule 0 12 * * sat write one chapter, B"):
        assert "定好了" in week.chat.say(order)
    week.run_until("11-04 12:00")
    week.jump_to("12-25 09:00")  # the clock is wrong by weeks, which takes the next run of each early
    week.jump_to("11-04 12:00")  # and is put right
    week.run_until("11-07 12:00")
    nights = [f"{day} 01:30" for day in ("31", "01", "02", "03", "04")]
    assert week.times_of("A") == [*nights, "25 09:00", "06 01:30", "07 01:30"]
    assert week.times_of("B") == ["02 12:00", "25 09:00"]
