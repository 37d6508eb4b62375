"""The longest that one message or one line of a file can keep us busy: `python -m tests.benchmarks.parsers`.

Every command is sent with a space, a mark or a digit repeated to the limit. A pattern that backtracks shows at the top.
"""

import signal
import tempfile
import time
from contextlib import closing, suppress
from functools import partial

from bot.commands.table import COMMANDS
from bot.material import MAX_MESSAGE
from core.db.database import Database
from core.ops.migrate import migrate
from core.text.errors import UserError
from core.transfer.reading import read_manuscript
from tests.fuzz.test_commands import tried
from tests.room import open_room

GIVE_UP_SECONDS = 2
RUNS = (" ", "\n", ",", "1", "*", "《", " " * 31 + "a")
OPENINGS = [
    *("", "导出", "今晚写第1章 ", "/write 最多", "/import 确认", "/replace 1 第1章\n", "/skill add ---\n"),
    *(f"/{name} 换成：{start}" for name in ("brief", "world", "cast", "outline") for start in ("", "沈舟", "1")),
    *(f"/{command.name} {start}" for command in COMMANDS for start in ("1", "沈舟") if command.name != "sample"),
]


def give_up(*_):
    raise TimeoutError


def seconds(work):
    began = time.process_time()
    signal.setitimer(signal.ITIMER_VIRTUAL, GIVE_UP_SECONDS)
    with suppress(TimeoutError, UserError):
        work()
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return time.process_time() - began


def main():
    signal.signal(signal.SIGVTALRM, give_up)
    took = {}
    with tempfile.TemporaryDirectory() as folder:
        with closing(Database(url := f"sqlite:///{folder}/inkroom.db")) as database:
            migrate(database)
        with open_room(url) as room:
            room.book(1)
            tried(room, "/sample")  # it takes no arguments, and loads most of what any command needs
            for run in RUNS:
                filling = run * ((MAX_MESSAGE - 50) // len(run)) + "x 雾"
                for opening in OPENINGS:
                    took[opening, run] = seconds(partial(tried, room, opening + filling))
                for name in ("a.txt", "a.md", "a.html"):
                    took[name, run] = seconds(partial(read_manuscript, [(name, f"第1章\n雾{filling * 3}".encode())]))
    print(f"{len(took)} inputs. The slowest, in processor time:")
    for opening, run in sorted(took, key=took.get, reverse=True)[:12]:
        print(f"{took[opening, run] * 1000:6.0f} ms  {opening!r} + {run[-2:]!r}…")


if __name__ == "__main__":
    main()
