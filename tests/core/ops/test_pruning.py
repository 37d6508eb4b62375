import threading
import time

import pytest
from sqlalchemy import LargeBinary, cast, event, func, select, update

from bot.inbound import Attachment
from core.book.tables.workspaces import Chat
from core.ops.retention import records, sweep
from core.ops.retention.records import DAY, spent_records
from core.ops.schema import metadata
from core.tasks import leases
from core.tasks.messages.outbox import post_card
from core.tasks.messages.tables import InboxItem, OutboxItem, SentMessage, Upload
from core.tasks.tables import Lease, ModelCall
from tests.bot.team.conftest import mention
from tests.servers import eventually
from tests.standins.model import Error
from workers import retention

pytestmark = pytest.mark.long

# Why each table that is not pruned need not be.
THE_BOOK = """workspaces memberships bindings chapters versions entities aliases entries changesets changes comments
    proposals pastes caps schedules watches search_shelves search_documents search_buckets search_lists
    search_vectors people identities personal_notes chats chapter_audits audit_findings shared_documents"""
THE_BILL = "tasks steps model_calls charges batches day_totals monthly_calls"
KEPT_SHORT_BY_ITS_WRITER = "chat_lines pulses"
FOR_PURGE_AND_RESTORE = "book_documents purged_books restores"


def prune(room, days_later=0):
    room.seconds_ahead += days_later * DAY
    return sum(sweep.prune(room.database, 30))


def count(room, table):
    with room.database.read() as tx:
        return tx.scalar(select(func.count()).select_from(table))


def stored_bytes(room):
    with room.database.read() as tx:
        sizes = (func.sum(func.length(cast(one, LargeBinary))) for table in metadata.sorted_tables for one in table.c)
        return sum(tx.scalar(select(size)) or 0 for size in sizes)


def send(chat, text, words="", user="lin"):
    return chat.say(words, user, attachments=[Attachment(name="稿.txt", source={"hex": text.encode().hex()})])


def test_every_table_is_pruned_or_known_not_to_need_it():
    pruned = {spent.key.class_.__tablename__ for spent in spent_records(0, 0)}
    assert set(metadata.tables) - pruned == set(
        f"{THE_BOOK} {THE_BILL} {KEPT_SHORT_BY_ITS_WRITER} {FOR_PURGE_AND_RESTORE}".split()
    )


def test_storage_follows_the_book_and_not_the_months(room, monkeypatch):
    monkeypatch.setattr(records, "LATEST_KEPT", 5)
    monkeypatch.setattr("bot.chat_history.MOST_LINES", 10)
    chat, busy, pruned = room.book(2), [], []
    for _ in range(3):
        for line in ("/read 1", "/read 2", "/memory", "/outline", "/export docx"):
            chat.say(line)
        send(chat, "第一章 雨\n" + "下雨了。" * 2000)
        busy.append(stored_bytes(room))
        prune(room, 31)
        pruned.append(stored_bytes(room))
    a_month, left_of_it = busy[2] - pruned[1], pruned[2] - pruned[1]
    # What is left is the month's two tasks, and its lines of chat while there is room for them.
    assert left_of_it < a_month / 20
    chat.say("/write")
    prune(room, 31)
    assert stored_bytes(room) - pruned[2] > 2 * left_of_it


def test_what_people_can_look_up_reads_the_same_afterwards(room):
    chat = room.book(1)
    chat.say("/draw 2")
    chat.say("/help", dedupe_key="once")
    assert prune(room, 29) == 0
    assert not chat.say("/help", dedupe_key="once").cards
    room.seconds_ahead += 2 * DAY
    asked = ("/why 1", "/cost", "/tasks", "/read 1", "/versions 2", "/history", "/status")
    before = [chat.say(line).text for line in asked]
    calls = count(room, ModelCall)

    assert prune(room) > 0
    with room.database.read() as tx:
        assert tx.execute(select(ModelCall.prompt.is_(None), ModelCall.answer)).all() == [(True, "")] * calls
        for made_at in (InboxItem.received_at, OutboxItem.created_at):
            assert tx.scalar(select(func.min(made_at))) > tx.now() - DAY
    assert prune(room) == 0
    assert [chat.say(line).text for line in asked] == before
    assert "第2章" in chat.say("/use 2v1") and "第3章" in chat.say("/write")


def test_a_retry_pays_for_nothing_twice_and_an_overtaken_task_lets_go(room):
    chat = room.book(1)
    room.novelist.script("extract", *[Error(401, "no")] * 3)
    stopped = chat.say("/write")
    prune(room, 31)
    room.novelist.scripted.clear()
    room.novelist.purposes.clear()
    assert "第2章" in chat.say(next(one.command for one, _ in stopped.buttons if one.command.startswith("/retry")))
    assert room.novelist.purposes == ["extract"]

    room.novelist.script("draft", Error(401, "no"))
    chat.say("/write 3 写冷一点")
    chat.say("/write 3 写热一点")
    prune(room, 31)
    with room.database.read() as tx:
        assert tx.scalars(select(ModelCall.id).where(ModelCall.prompt.is_not(None))).all() == []


def test_files_stay_for_an_open_proposal_and_the_latest_preview(any_room):
    room, group = any_room, any_room.chat("group", is_group=True)
    group.say("/new 渡口")
    group.say("/role @zhou 读者", mentions=mention("zhou"))
    send(group, "河水是黑的", "/remember", "zhou")
    group.say("/role @zhou 作者", mentions=mention("zhou"))
    older, latest = send(group, "第一章 雨\n下雨了。"), send(group, "第一章 晴\n天晴了。")
    prune(room, 400)
    assert count(room, Upload) == 2
    assert "文件已经清理了" in group.click(older, "确认导入")
    group.click(latest, "确认导入")
    assert "天晴了" in group.say("/read 1")
    assert "河水是黑的" in group.say("/proposal accept P1")
    prune(room, 31)
    assert count(room, Upload) == 0


def test_a_waiting_task_keeps_its_progress_card_and_waiting_mail_stays(any_room, monkeypatch):
    monkeypatch.setattr(records, "LATEST_KEPT", 1)
    room, chat = any_room, any_room.chat()
    chat.say("/new 渡口 一个摆渡人")
    chat.say("/write", work=False)
    [progress] = [key for key, card in room.screen.shown.items() if "stages" in str(card)][-1:]
    chat.say("/help", work=False)
    with room.database.write() as tx:
        tx.execute(update(OutboxItem).where(OutboxItem.id == 1).values(status="pending", not_before=1e12))
        tx.add(InboxItem(dedupe_key="unheard", chat_key="elsewhere", payload={}, received_at=0))
        leases.take(tx, "spent", 1), leases.take(tx, "held", 99 * DAY)
    prune(room, 31)
    with room.database.read() as tx:
        assert tx.scalars(select(SentMessage.message_id).order_by(SentMessage.id)).all()[:-1] == [progress]
        assert tx.scalars(select(OutboxItem.id)).all() == [1]
        assert tx.scalars(select(InboxItem.dedupe_key)).all() == ["unheard"]
        assert tx.scalars(select(Lease.name).where(Lease.name.in_(("spent", "held")))).all() == ["held"]


def test_a_cancelled_import_can_still_be_retried(room):
    chat = room.chat()
    chat.say("/new 渡口")
    chat.click(send(chat, "第一章 雨\n下雨了。"), "确认导入", work=False)
    cancelled = chat.say("/cancel")
    prune(room, 400)
    chat.say(cancelled.buttons[0][0].command)
    assert "下雨了" in chat.say("/read 1")


def test_each_page_keeps_its_last_lines_and_a_closed_terminal_keeps_no_mail(database, monkeypatch):
    monkeypatch.setattr(records, "LATEST_KEPT", 2)
    keys = ["local:local:web", "workbench:local:lin", "workbench:local:wu", "local:cli:terminal", "feishu:a:oc"]
    with database.write() as tx:
        for key in keys:
            where = dict(zip(("platform", "app", "address"), key.split(":"), strict=True))
            tx.add(Chat(key=key, **where, is_group=False, language="zh", created_at=0))
            tx.flush()
            post_card(tx, key, "", {}).created_at = 0
            old = {"chat_key": key, "payload": {}, "status": "done", "received_at": 0}
            tx.add_all(InboxItem(dedupe_key=f"{key} {line}", **old) for line in "abc")
    list(sweep.prune(database, 30))
    with database.read() as tx:
        assert set(tx.scalars(select(InboxItem.dedupe_key))) == {f"{key} {line}" for key in keys[:3] for line in "bc"}
        assert set(tx.scalars(select(OutboxItem.chat_key))) == set(keys) - {"local:cli:terminal"}


def flood_the_inbox(database):
    with database.write() as tx:
        old = {"chat_key": "c", "payload": {}, "status": "done", "received_at": time.time() - 31 * DAY}
        tx.execute(InboxItem.__table__.insert(), [old | {"dedupe_key": str(key)} for key in range(900)])


def test_it_goes_in_short_transactions_and_two_passes_may_overlap(database, monkeypatch):
    monkeypatch.setattr(sweep, "_MOST_FOUND", 500)
    flood_the_inbox(database)
    slow = sweep.prune(database, 30)
    assert next(slow) == 200
    assert list(sweep.prune(database, 30)) == [200, 200, 100, 200]
    assert list(slow) == [200, 100]
    with database.read() as tx:
        assert tx.scalar(select(func.count(InboxItem.id))) == 0


def test_a_batch_costs_the_same_however_much_else_is_old(room):
    flood_the_inbox(room.database)
    steps, costs = [], []

    @event.listens_for(room.database.engine, "before_cursor_execute")
    def count_steps(_, cursor, statement, *__):
        counting = statement.startswith("DELETE FROM inbox")
        cursor.connection.set_progress_handler((lambda: steps.append(1)) if counting else None, 100)

    for _ in sweep.prune(room.database, 30):
        costs.append(len(steps) - sum(costs))
    assert 0 < costs[0] < 1.2 * costs[3]


def test_of_several_processes_one_prunes(database, monkeypatch, caplog):
    monkeypatch.setattr(retention, "_FIRST_SECONDS", 0)
    caplog.set_level("INFO", "workers")
    flood_the_inbox(database)
    closing = threading.Event()
    threads = [threading.Thread(target=retention.keep_pruning, args=[database, 30, closing]) for _ in range(3)]
    try:
        for thread in threads:
            thread.start()
        eventually(lambda: caplog.messages)
    finally:
        closing.set()
        for thread in threads:
            thread.join()
    assert caplog.messages == ["Pruned 900 old records"]
