import threading

from sqlalchemy import event

from core.night import pulses
from core.tasks import board, leases
from core.tasks.tables import Task, TaskStatus
from workers.night import NightShift


def hang(night):
    """A worker that keeps its lease and does nothing."""
    (task_id,) = night.room.next_tasks()
    with night.room.database.write() as tx:
        task = tx.get_one(Task, task_id)
        task.status = TaskStatus.RUNNING
        assert leases.take(tx, board.lease_name(task), 10**9)


def test_while_all_is_well_it_only_reads(night):
    chat = night.book()
    night.as_operator("/help")
    chat.say("每天晚上11点写一章")
    night.shift.sweep()
    statements, here = [], threading.get_ident()

    @event.listens_for(night.room.database.engine, "before_cursor_execute")
    def record(connection, cursor, statement, *_):
        statements.extend([statement.split()[0]] if threading.get_ident() == here else [])

    before = len(night.room.screen.sends), len(night.room.novelist.purposes)
    night.shift.sweep()
    assert statements == ["BEGIN", *["SELECT"] * 3]
    night.minutes_pass(120)
    assert set(statements) == {"BEGIN", "SELECT"}
    assert (len(night.room.screen.sends), len(night.room.novelist.purposes)) == before
    assert "自检正常" in night.as_operator("/pulse") and "只有管理员" in chat.say("/pulse")


def test_a_missed_schedule_is_made_up_once_and_the_operator_is_told_once(any_night):
    night, chat = any_night, any_night.book()
    night.as_operator("/help")
    chat.say("每天晚上11点写一章")
    assert "写好了 1 章" in night.at("10 12:00", chat)
    NightShift(night.room.settings, night.room.database).sweep()
    told = night.operator.news()
    assert len(told.cards) == 1 and "补跑一次" in told and night.drafts == 2
    assert "晚了 3660 分钟" in night.as_operator("/pulse")


def test_a_stalled_task_is_mended_once_and_then_stopped(any_night):
    night, chat = any_night, any_night.book()
    night.as_operator("/help")
    chat.say("/write", work=False)
    hang(night)
    night.minutes_pass(2)
    night.set_clock("09 15:00")
    night.minutes_pass(20)
    assert not night.operator.news().cards, "a jump of the clock is no stall"
    night.minutes_pass(14)
    assert "重新开始" in night.operator.news()
    hang(night)
    night.minutes_pass(34)
    assert "又卡住了" in night.operator.news()
    assert "第2章记下了" in chat.click(chat.news(), "重试")


def test_a_task_that_no_worker_takes_is_reported_once_and_kept(night):
    chat = night.book()
    night.as_operator("/help")
    chat.say("/write", work=False)
    night.minutes_pass(100)
    told = night.operator.news()
    assert len(told.cards) == 1 and "没有 worker" in told
    assert "第2章记下了" in night.at("07 18:00", chat)


def test_a_run_that_fails_to_start_is_tried_once_more(night, monkeypatch):
    chat = night.book()
    night.as_operator("/help")
    chat.say("下午4点写一章")
    monkeypatch.setattr("bot.night.starting.obey", lambda *_: 1 / 0)
    assert not night.at("07 16:00", chat).cards
    assert not night.at("07 16:02", chat).cards and "再试一次" in night.operator.news()
    assert "没能开始" in night.at("07 16:04", chat) and "不再试了" in night.operator.news()
    assert not night.at("07 18:00", chat).cards and not night.operator.news().cards


def test_the_log_rolls(database, monkeypatch):
    monkeypatch.setattr(pulses, "MOST_KEPT", 3)
    with database.write() as tx:
        assert [pulses.note(tx, key, "well") for key in "abccde"] == [True, True, True, False, True, True]
        assert [one.key for one in pulses.latest(tx)] == ["e", "d", "c"]
