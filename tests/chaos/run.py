"""One chaos run: writers at work, faults among them, time to recover, and the audits.

It needs Linux, PostgreSQL and Redis. On SQLite it drives one process, and on PostgreSQL two gateways and three workers.
Faults overlap: the seed fixes their order, and where each lands depends on timing.
"""

import random
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, field

from sqlalchemy import func, select

from core.db.database import Database
from core.tasks.messages.tables import InboxItem, OutboxItem
from core.tasks.tables import UNFINISHED, Step, Task
from tests.chaos import audit
from tests.chaos.faults import FAULTS, deal, unmet
from tests.chaos.people import WAYS, Writer
from tests.chaos.record import Record, gather, reminder
from tests.chaos.stage import PATIENCE, Stage
from tests.servers import eventually


@dataclass
class Result:
    # Faults that struck, and the work that went on among them.
    counts: dict[str, int]
    kinds: Counter
    # Empty if nothing was lost.
    breaches: list[str]
    record: Record = field(repr=False)
    log: str = field(repr=False)


def run_chaos(seed, faults, stores, *, kinds=None, ways=WAYS, pause=1.5, tell=lambda line: None):
    """The seed fixes the faults' order and Feishu's way in. Where each lands is left to the machine's timing."""
    began, chance = time.monotonic(), random.Random(seed)
    dealt = deal(kinds or FAULTS[stores], faults, chance)
    with Stage(stores, seed) as stage, closing(Database(stage.database_url)) as database:
        tell(f"{time.monotonic() - began:5.0f} s  the processes are up")
        stage.bot.wait_until_connected(PATIENCE)
        people = [Writer(stage, way, index, seed) for index, way in enumerate(ways)]
        try:
            for writer in people:
                writer.thread.start()
            eventually(lambda: all(one.has_begun.is_set() for one in people), PATIENCE, lambda: stage.log)
            for number, kind in enumerate(dealt):
                own = random.Random(f"{seed}.{number}")
                time.sleep(own.uniform(0.3, 1.7) * pause)
                # Or faults would pile up while the processes are down, and all strike one call.
                _wait(lambda: unmet(stage) < 4)
                tell(f"{time.monotonic() - began:5.0f} s  {kind}")
                FAULTS[stores][kind](stage, people, own)
            stage.await_mending()
            _wait(lambda: not unmet(stage))
            for writer in people:
                writer.enough.set()
            _wait(lambda: not any(one.thread.is_alive() for one in people) and _is_quiet(database))
        finally:
            for writer in people:
                writer.enough.set()
                writer.give_up.set()
        record = gather(stage, people, database)
        counts = {"faults": faults - unmet(stage)} | _counts(record, database)
        counts["seconds"] = round(time.monotonic() - began)
        return Result(counts, Counter(dealt), audit.breaches(record), record, stage.log)


def _wait(condition):
    """If it never comes, the audits say what is wrong."""
    with suppress(AssertionError):
        eventually(lambda: condition() or time.sleep(0.1), PATIENCE)


def _is_quiet(database):
    with database.snapshot() as tx:
        open_rows = (
            select(InboxItem.id).where(InboxItem.status.in_(["received", "ready"])),
            select(Task.id).where(Task.status.in_(UNFINISHED)),
            select(OutboxItem.id).where(OutboxItem.status == "pending", ~reminder(tx)),
        )
        return not any(tx.scalar(query.limit(1)) for query in open_rows)


def _counts(record, database):
    chats, bot = record.chats, [chat for chat in record.chats if chat.way == "wecom_bot"]
    with database.read() as tx:
        restarts = tx.scalar(select(func.sum(Step.attempts - 1)).where(Step.attempts > 1)) or 0
        used = tx.scalar(select(func.count(Step.id)).where(Step.status == "completed", Step.name.in_(_ASKING)))
    return {
        "messages acked": sum(one.acked for chat in chats for one in chat.said),
        "tasks": sum(len(chat.tasks) for chat in chats),
        "plain messages whose call failed": sum(chat.tasks.count(("talk", "failed")) for chat in chats),
        "chapters": sum(status == "current" for chat in chats for _, status, *_ in chat.versions),
        "messages shown": sum(len(chat.shown) for chat in chats),
        "steps started again": int(restarts),
        "model requests": len(record.asked),
        "answers paid for and not used": sum(bool(one.answer) for one in record.asked) - used,
        "asked again after a commit": len(audit.asked_after_commit(record)),
        "Feishu progress cards left behind": sum(
            text.startswith(("正在", "排队")) for chat in chats if chat.way == "feishu" for text in chat.shown
        ),
        "AI bot: said": sum(len(chat.said) for chat in bot),
        "AI bot: unheard": sum(len(chat.said) - sum(bool(text) for text, _ in chat.inbox) for chat in bot),
        "AI bot: results repeated": sum(max(0, times - 1) for chat in bot for times in audit.showings(chat).values()),
    }


# The steps that make one call each in these books.
_ASKING = ("brief", "world", "cast", "volumes", "outline", "plan", "draft", "review", "extract_memory", "understand")
