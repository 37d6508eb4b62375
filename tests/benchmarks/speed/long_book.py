"""The longest that another chat waits for an ack during each large operation on a 3,000-chapter book.

The lead is in every chapter, and each has a summary and seven facts. Until an operation's background work ends, other
chats send a message 50 ms after each ack.
"""

import itertools
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from sqlalchemy import select

from core.book.changesets import Actor, changing
from core.book.chapters import written
from core.book.scope import Book
from core.book.tables.entries import Kind, Origin, Subkind
from core.book.tables.manuscript import Chapter
from core.db.database import Database
from core.memory.entities import ensure_entity
from core.memory.ledger import add_numbered, numbered_entry
from tests.benchmarks.speed.events import flood, request_for
from tests.benchmarks.speed.rig import against, feishu_and_server, rows
from tests.servers import eventually

LEAD, NEW_NAME = "沈默", "沈砚"
PARAGRAPHS, CLAUSES, WORDS = 50, 6, 5
PATIENCE_SECONDS, PROBE_SECONDS = 1800, 0.05
_BUSY = """SELECT 1 FROM tasks WHERE status IN ('queued', 'running')
    UNION ALL SELECT 1 FROM inbox WHERE status = 'ready'
    UNION ALL SELECT 1 FROM workspaces WHERE purged_at > 0"""


def manuscript(chapters):
    """Return chapters of about 3,300 characters, of made-up words at Zipf frequencies. Each names the lead."""
    chance = random.Random(1)
    characters = [chr(code) for code in range(0x5200, 0x6000)]
    words = ["".join(chance.choices(characters, k=2)) for _ in range(20_000)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def paragraph(place):
        clauses = ("".join(chance.choices(words, cum_weights=weights, k=WORDS)) for _ in range(CLAUSES))
        return f"{'' if place % 3 else f'{LEAD}说，'}{'，'.join(clauses)}。"

    return "\n\n".join(
        "\n".join([f"第{number}章 夜渡", *map(paragraph, range(PARAGRAPHS))]) for number in range(1, chapters + 1)
    )


def remember(database):
    """Give each chapter a summary and seven facts, two of them about the lead, as reading it would."""
    with database.read() as tx:
        workspace_id = tx.scalar(select(Chapter.workspace_id))
        ids = Book(tx, workspace_id).all(written().with_only_columns(Chapter.id))
    for start in range(0, len(ids), 100):
        with database.write() as tx, changing(book := Book(tx, workspace_id), Actor(), "idea") as changes:
            cast = [ensure_entity(book, name, "person") for name in (LEAD, *(f"船客{at}号" for at in range(40)))]
            entries = []
            for chapter in book.get_many(Chapter, ids[start : start + 100]):
                read = {"chapter_id": chapter.id, "version_id": chapter.current_version_id, "quotation": f"{LEAD}说"}
                told = f"{LEAD}在第{chapter.number}夜渡河，遇见了一位故人。"
                entries.append(
                    numbered_entry(changes, Kind.SUMMARY, told, Origin.EXTRACTION, subkind=Subkind.CHAPTER, **read)
                )
                for at in range(7):
                    who = cast[0 if at < 2 else 1 + (chapter.id + at) % 40]
                    about = {"entity_id": who.id, "attribute": ("所在", "伤势", "随身之物")[at % 3]}
                    fact = f"{who.name}到了第{chapter.number}座渡口"
                    entries.append(numbered_entry(changes, Kind.CHARACTER, fact, Origin.EXTRACTION, **about, **read))
            add_numbered(changes, entries)
            book.flush()
            changes.settle()
            book.workspace.untidied_changes = 0  # or a Dream would begin


def operations(chat, text):
    """Return each operation by name, in the order in which they must run."""

    def shown(words, after):
        return chat.wait_for(words, PATIENCE_SECONDS, after=after)

    def ask(command, words):
        return shown(words, chat.say(command))

    def confirm(asked, preview, button, words):
        chat.click(shown(preview, asked), button)
        shown(words, asked)

    def purge():
        ask("/archive", "归档")
        ask("/purge 渡口", "已彻底删除")

    return {
        "import": lambda: confirm(chat.send_file("渡口.txt", text), "确认后", "确认导入", "已导入"),
        "rename of the lead": lambda: confirm(
            chat.say(f"/recast {LEAD} {NEW_NAME}"), "还没有改动", "确认改名", "已改名为"
        ),
        "undo of the rename": lambda: ask("/undo", "已撤销"),
        "publishing": lambda: ask("/publish 1-3000", "已发布"),
        "undo of the publishing": lambda: ask("/undo", "已撤销"),
        "export": lambda: ask("/export txt", "已导出"),
        "renumbering": lambda: ask("/insert 1", "顺延"),
        "purge": purge,
    }


def ack_waits(feishu, server, done):
    """Send one message after another until `done`, and return each one's wait. No sender reaches the rate limit."""
    waits = []
    for chat in itertools.cycle([feishu.private(f"other{number}") for number in range(200)]):
        waits += flood(int(server.env["INKROOM_PORT"]), [request_for(feishu, chat, "/tasks")], connections=1).waits
        if done.wait(PROBE_SECONDS):
            break
    return waits


def measure(folder, chapters=3000):
    with feishu_and_server(folder) as (feishu, server), ThreadPoolExecutor(1) as background:
        for name, operation in operations(feishu.private("author"), manuscript(chapters)).items():
            done = threading.Event()
            probing = background.submit(ack_waits, feishu, server, done)
            try:
                operation()
                eventually(lambda: not rows(server, _BUSY), PATIENCE_SECONDS)
            finally:
                done.set()
            if name == "import":
                with closing(Database(f"sqlite:///{server.home / 'inkroom.db'}")) as database:
                    remember(database)
            if error := probing.exception():
                yield against(f"{name}: an event was refused ({error})", "under 1 s", False)
            else:
                waits = probing.result()
                yield against(f"{name}: longest of {len(waits)} acks {max(waits):.2f} s", "under 1 s", max(waits) < 1)
