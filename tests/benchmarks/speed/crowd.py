"""How soon commands and card clicks are answered while one process writes 20 chapters.

The model streams each chapter's answers for 30 seconds, while ten other chats send five commands a second. A command is
timed from when it was due, so a stall counts against every command that it holds up.
"""

import itertools
import json
import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.speed.rig import against, feishu_and_server, percentile, rows
from tests.servers import eventually
from tests.standins.feishu.events import DEADLINE_SECONDS
from tests.standins.model import ModelStandIn, Say
from tests.standins.novelist import Novelist, purpose_of

SECONDS = {"draft": 18, "review": 4, "extract": 8}
CHARACTERS_A_CHUNK = 8
COMMANDS = ("/tasks", "/memory", "/outline", "/status", "/cost")
COMMANDS_A_SECOND = 5


class PacedNovelist(Novelist):
    """At a `pace` of 1, a chapter's three answers stream for 30 seconds in all."""

    pace = 0

    def __call__(self, request):
        answer = super().__call__(request)
        if not self.pace:
            return answer
        text = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)
        return Say(text, piece=CHARACTERS_A_CHUNK, lasts=self.pace * SECONDS[purpose_of(request)])


def start_books(feishu, server, count):
    """Each with its plan and its first chapter."""
    chats = [feishu.private(f"w{number}") for number in range(count)]
    for chat in chats:
        chat.say("/new 渡口 一个摆渡人发现每位乘客都已死去")
        chat.say("/write")
    for chat in chats:
        chat.wait_for("第1章记下了", 600)
    eventually(lambda: not rows(server, "SELECT 1 FROM outbox WHERE status = 'pending'"), 120)
    return chats


def write_next(chats, number):
    """Ask for the next chapter in every chat at once, and wait until all are written."""
    with ThreadPoolExecutor(16) as senders:
        list(senders.map(lambda chat: chat.say("/write"), chats))
    for chat in chats:
        chat.wait_for(f"第{number}章记下了", 600)


def reply_times(chats, goes_on):
    """From when each command is due until its reply has reached the platform.

    The chats take turns by the clock, so a stall counts against every command that it holds up.
    """
    began = time.time()

    def times_of(place):
        chat, taken = chats[place], []
        for number in itertools.count(place, len(chats)):
            due = began + number / COMMANDS_A_SECOND
            time.sleep(max(0, due - time.time()))
            if not goes_on():
                break
            asked = chat.say(COMMANDS[len(taken) % len(COMMANDS)])
            taken.append(chat.wait_for("", 60, after=asked).created - due)
        return taken

    with ThreadPoolExecutor(len(chats)) as people:
        return [seconds for taken in people.map(times_of, range(len(chats))) for seconds in taken]


def click_times(chat, card, goes_on):
    """Time a click on the card's first button every second. One that misses Feishu's deadline counts as infinite."""
    taken = []
    while goes_on():
        began = time.perf_counter()
        try:
            chat.click(card, card.buttons[0])
            taken.append(time.perf_counter() - began)
        except AssertionError:
            taken.append(float("inf"))
        time.sleep(1)
    return taken


def measure(folder, books=20, pace=1):
    novelist = PacedNovelist()
    with (
        ModelStandIn(novelist) as model,
        feishu_and_server(folder, model.env() | {"INKROOM_WORKERS": books}) as (feishu, server),
        ThreadPoolExecutor(2) as background,
    ):
        clicker, *chats = start_books(feishu, server, 1 + books + books // 2)
        novelist.pace = pace
        writing = background.submit(write_next, chats[:books], 2)
        clicking = background.submit(click_times, clicker, clicker.wait_for("第1章记下了"), lambda: not writing.done())
        replies = reply_times(chats[books:], lambda: not writing.done())
        writing.result()
        clicks = clicking.result()
        assert "OperationalError" not in server.log, server.log
    p95 = percentile(replies, 95)
    figure = f"{len(replies)} replies with {books} chapters in flight: p95 {p95:.2f} s, worst {max(replies):.2f} s"
    yield against(figure, "p95 under 0.5 s", p95 < 0.5)
    figure = f"{len(clicks)} clicks: worst {max(clicks):.2f} s"
    yield against(figure, f"under {DEADLINE_SECONDS} s", max(clicks) < DEADLINE_SECONDS)
