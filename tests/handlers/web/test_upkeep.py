"""What the workbench keeps in SQL, under pruning, a restore and a purge."""

from sqlalchemy import func, select

from core.book.tables.workspaces import Chat
from core.ops import web_sessions
from core.ops.backup.restoring import restore
from core.ops.backup.saving import back_up
from core.ops.purging import erase_some
from core.ops.retention.records import DAY
from core.ops.retention.sweep import prune
from core.tasks import live_draft
from core.tasks.tables import Task, TaskStatus
from core.tasks.workbench_tables import FailedSignIns, LiveDraft, PageKey

WHO = ("test", "app", "lin")


def watched_draft(room):
    chat = room.book()
    chat.say("/write", work=False)
    with room.database.write() as tx:
        task = tx.scalar(select(Task).order_by(Task.id.desc()))
        task.status = TaskStatus.RUNNING
        live_draft.watch(tx, tx.get_one(Chat, chat.key).workspace_id, task.id)
    return chat


def test_pruning_takes_what_has_run_out(any_room):
    room, chat = any_room, watched_draft(any_room)
    with room.database.write() as tx:
        (
            web_sessions.issue_link(tx, WHO, "", "zh"),
            web_sessions.start_session(tx, WHO, ""),
            web_sessions.count_failure(tx, "127.0.0.1"),
        )

    def left_after(days):
        room.seconds_ahead += days * DAY
        list(prune(room.database, 30))
        with room.database.read() as tx:
            return [tx.scalar(select(func.count()).select_from(one)) for one in (PageKey, FailedSignIns, LiveDraft)]

    assert left_after(0) == [2, 1, 1]
    chat.say("/cancel", work=False)
    assert left_after(1) == [1, 0, 0]
    assert left_after(web_sessions.SESSION_DAYS) == [0, 0, 0]


def test_a_restore_does_not_bring_back_a_session_that_was_ended(database, tmp_path):
    with database.write() as tx:
        secret = web_sessions.start_session(tx, WHO, "")
    back_up(database, tmp_path / "backup")
    restore(database, tmp_path / "backup", tmp_path / "kept", lambda tx: False)
    with database.read() as tx:
        assert web_sessions.find_session(tx, secret, "") is None


def test_a_purge_takes_the_live_draft(room):
    chat = watched_draft(room)
    for line in ("/cancel", "/archive", "/purge 渡口"):
        chat.say(line, work=False)
    while erase_some(room.database):
        pass
    with room.database.read() as tx:
        assert tx.scalars(select(LiveDraft)).all() == []
