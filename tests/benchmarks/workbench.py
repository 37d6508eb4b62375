"""How long each view's data takes over HTTP, in a long book: python -m tests.benchmarks.workbench FOLDER

The book is built in FOLDER, and found there by the next run.
"""

import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from sqlalchemy import func, select

from core.book.chapters import add_candidate, chapter_numbered
from core.book.scope import Book
from core.book.tables.entries import Entry
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Chapter, Version
from core.book.tables.workspaces import Identity, Membership, Person, Role
from core.db.database import Database
from core.memory.secrets import unrevealed
from core.ops import web_sessions
from core.ops.migrate import migrate
from core.tasks.billing.tables import Charge
from core.tasks.tables import Step, Task
from tests.benchmarks.memory_story import Story
from tests.benchmarks.memory_writer import Writer
from tests.handlers.web.bench import Client
from tests.product import Server

CHAPTERS, ENTRIES, ROUNDS, LIMIT_MS = 1000, 20_000, 7, 200
ROLES = (Role.OWNER, Role.READER)
STEPS = ("load_context", "draft", "save", "review", "repair", "extract_memory", "report")


def build(path):
    story = Story("zh", CHAPTERS)
    for script in story.scripts:
        # The story's own entries are too few.
        more = [
            {"subject": story.hero, "text": sentence, "quote": sentence}
            for sentence in list(dict.fromkeys(script.text.split("。")))[1:4]
        ]
        script.extraction["events"] += more
    partial = path.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    with closing(Database(f"sqlite:///{partial}")) as database:
        migrate(database)
        Writer(database, "book", story).load_in_bulk(CHAPTERS)
        with database.write() as tx:
            book = Book(tx, "book")
            book.workspace.title = "长河"
            for version in book.all(select(Version)):
                version.length = len(version.text)
            edited = story.scripts[499].text.replace("，", "；", 40)
            add_candidate(book, chapter_numbered(book, 500), title="", text=edited, origin="draft")
            add_history(book)
            for role in ROLES:
                tx.add(person := Person(name=role, created_at=0))
                tx.flush()
                tx.add(Identity(platform="test", app="app", user=role, person_id=person.id))
                tx.add(Membership(workspace_id="book", person_id=person.id, role=role, created_at=0))
    partial.rename(path)


def add_history(book):
    """For each chapter, what writing it would have left: a task, its steps, three charges and a changeset."""
    now, chapters = time.time(), book.all(select(Chapter.id).where(Chapter.current_version_id > 0))
    task = {"kind": "chapter", "lane": "book", "status": "completed", "arguments": {"replaces": None}, "audience": []}
    book.add_many(Task, [task | {"chapter_id": one, "created_at": now} for one in chapters])
    tasks = book.all(select(Task.id))
    step = {"status": "completed", "attempts": 1, "started_at": now, "ended_at": now + 9}
    book.add_many(
        Step, [step | {"task_id": one, "position": at, "name": name} for one in tasks for at, name in enumerate(STEPS)]
    )
    charge = {"account": "", "model": "writer", "input_tokens": 9000, "cached_tokens": 4000, "output_tokens": 2000}
    charge |= {"estimated": False, "priced": True, "money": 0.03, "created_at": now}
    book.add_many(Charge, [charge | {"task_id": one, "step": name} for one in tasks for name in STEPS[1::2]])
    first, written = book.workspace.last_changeset_number, {"reason": "write", "created_at": now}
    book.add_many(Changeset, [written | {"number": first + one, "details": {"chapter": one}} for one in tasks])
    book.workspace.last_changeset_number += len(tasks)


def prepare(path):
    """The addresses to time, and a link for each role."""
    with closing(Database(f"sqlite:///{path}")) as database:
        migrate(database)  # an earlier release may have built it
        with database.write() as tx:
            book = Book(tx, "book")
            links = {role: web_sessions.issue_link(tx, ("test", "app", role), "book", "zh") for role in ROLES}
            chapter, entries = chapter_numbered(book, 500).id, book.first(select(func.count(Entry.id)))
            busiest = select(Entry.entity_id).where(Entry.entity_id > 0).group_by(Entry.entity_id)
            hero = book.first(busiest.order_by(func.count().desc()))
            secrets = len(unrevealed(book))
    assert entries >= ENTRIES, entries
    print(f"{CHAPTERS} chapters, {entries} entries, {secrets} secrets still kept")
    views = [
        *("chapters", f"chapters/{chapter}", f"chapters/{chapter}/diff?against=1&version=2"),
        *("memory", "memory?offset=15000", "memory?chapter=500", "memory?kind=character", f"memory?entity={hero}"),
        *("memory?q=他的兵器在哪里", "memory?q=他的兵器在哪里&chapter=500", "memory?q=兵器&kind=forgotten", "memory/9"),
        *("conflicts", "dreams", "changes", "outline", "threads", "appearances", "relations", "figures"),
        *("tasks", "steps/2", "files", "rules", "style", "skills", "members", "budget", "schedules"),
    ]
    return ["/api/conversation", "/api/books", *(f"/api/books/book/{view}" for view in views)], links


def main(folder):
    path = Path(folder).resolve() / "book.db"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        build(path)
    (addresses, links), times = prepare(path), defaultdict(list)
    env = {"INKROOM_DATABASE_URL": f"sqlite:///{path}"}
    with tempfile.TemporaryDirectory() as home, Server(env, home).only_with(env) as server:
        clients = {role: Client(server.url) for role in ROLES}
        for role, client in clients.items():
            client.post(web_sessions.PATH + links[role]).raise_for_status()
        for _ in range(ROUNDS):
            for address in addresses:
                for role in ROLES[:1] if "/steps/" in address else ROLES:
                    began = time.perf_counter()
                    clients[role].get(address).raise_for_status()
                    times[address, role].append((time.perf_counter() - began) * 1000)
    print(f"ms, as median and worst of {ROUNDS}, for an owner and a reader; load {os.getloadavg()[0]:.1f}")
    for address in addresses:
        taken = filter(None, (times.get((address, role)) for role in ROLES))
        print(*(f"{statistics.median(one):4.0f} {max(one):4.0f} |" for one in taken), address)
    slow = [case for case, taken in times.items() if statistics.median(taken) >= LIMIT_MS]
    return f"Over {LIMIT_MS} ms: {slow}" if slow else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
