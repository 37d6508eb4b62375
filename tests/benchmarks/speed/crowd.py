"""A hundred workspaces writing at once in one process, and commands answered meanwhile."""

import itertools
import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.speed.rig import feishu_and_server, peak_megabytes, percentile, rows
from tests.servers import eventually
from tests.standins.model import ModelStandIn, Say
from tests.standins.novelist import Novelist, purpose_of

BOOKS = 100
SECONDS = {"draft": 18, "review": 4, "extract": 8}
CHARACTERS_A_CHUNK = 8
COMMANDS = ("/tasks", "/memory", "/outline", "/status", "/cost")
COMMANDS_A_SECOND = 5


class PacedNovelist(Novelist):
    """While `paced`, a chapter's three answers stream for 30 seconds in all."""

    paced = False

    def __call__(self, request):
        answer = super().__call__(request)
        if not self.paced:
            return answer
        text = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)
        return Say(text, piece=CHARACTERS_A_CHUNK, lasts=SECONDS[purpose_of(request)])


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
    """Seconds from the first request until the last chapter's memories are shown."""
    began = time.time()
    with ThreadPoolExecutor(16) as senders:
        list(senders.map(lambda chat: chat.say("/write"), chats))
    return max(chat.wait_for(f"第{number}章记下了", 600).created for chat in chats) - began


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
            if not goes_on(number):
                break
            asked = chat.say(COMMANDS[len(taken) % len(COMMANDS)])
            taken.append(chat.wait_for("", 60, after=asked).created - due)
        return taken

    with ThreadPoolExecutor(len(chats)) as people:
        return [seconds for taken in people.map(times_of, range(len(chats))) for seconds in taken]


def measure(folder):
    novelist = PacedNovelist()
    with (
        ModelStandIn(novelist) as model,
        feishu_and_server(folder, model.env() | {"INKROOM_WORKERS": BOOKS}) as (feishu, server),
        ThreadPoolExecutor(1) as background,
    ):
        chats = start_books(feishu, server, BOOKS + 11)
        writers, onlookers, [loner] = chats[:BOOKS], chats[BOOKS:-1], chats[-1:]
        novelist.paced = True
        alone = background.submit(write_next, [loner], 2)
        quiet = reply_times(onlookers, lambda count: count < 50)
        alone.result()
        together = write_next(writers, 2)
        again = background.submit(write_next, writers, 3)
        busy = reply_times(onlookers, lambda _: not again.done())
        again.result()
        memory = peak_megabytes(server)
    for label, taken in (("one chapter", quiet), (f"{BOOKS} chapters", busy)):
        yield (
            f"command to reply with {label} in flight: median {statistics.median(taken) * 1000:.0f} ms,"
            f" p95 {percentile(taken, 95) * 1000:.0f} ms, worst {max(taken) * 1000:.0f} ms, of {len(taken)}"
        )
    yield f"one chapter alone {alone.result():.1f} s, {BOOKS} at once {together:.1f} s"
    yield f"{together / alone.result():.2f} times as long, target 1.25; at most {memory:.0f} MB, target 500"
