"""`inkroom chat`: the operator's messages, through the same inbox and outbox as any other chat's."""

import queue
import secrets
import sys
import threading
import time
from contextlib import closing, suppress

from sqlalchemy import String, cast, select

from bot.agent.task import understood_key
from bot.chats import open_in
from bot.inbound import InboundMessage
from core.book.tables.workspaces import Chat, Workspace
from core.tasks.leases import LeaseKeeper
from core.tasks.messages.tables import InboxItem, InboxStatus
from core.tasks.queue import is_capped
from core.tasks.tables import STOPPED, Task, TaskStatus
from handlers.cli.output import remark
from handlers.cli.startup import Installation, fail, installation
from handlers.cli.terminal import APP, DEFAULT_CHAT, PLATFORM, USER, TerminalChannel
from handlers.gateway import Gateway
from workers.inline import InlineRunner

_POLL_SECONDS = 0.1
_QUIT_COMMANDS = ("/quit", "/exit", "/退出")


def run_chat(workspace_name: str | None, message: str | None) -> bool:
    """Run the terminal chat. Return False if the one message was refused, or its work did not get done."""
    with installation() as opened:
        settings, database = opened.settings, opened.database
        if message is not None and not message.strip():
            fail(opened.say("empty_message"))
        blank = _open_chat(opened, workspace_name)
        with (
            closing(LeaseKeeper(database, settings.lease_seconds)) as keeper,
            Gateway(settings, database, keeper, [TerminalChannel()], only=(blank.chat_key, blank.thread)) as gateway,
            closing(InlineRunner(settings, database, keeper)) as runner,
        ):
            conversation = _Conversation(opened, gateway, runner, blank)
            try:
                if message is None:
                    conversation.converse()
                    return True
                accepted = conversation.tell(message)
                return conversation.wait_for_tasks() and accepted
            except KeyboardInterrupt:
                fail(opened.say("left_unfinished") if conversation.at_work() else "", 130)


def _open_chat(opened: Installation, workspace_name: str | None) -> InboundMessage:
    """Return a message template, whose thread keeps this process's replies apart from another terminal's."""
    workspace = None if workspace_name is None else opened.workspace(workspace_name)
    blank = InboundMessage(
        kind="message",
        platform=PLATFORM,
        app=APP,
        dedupe_key="",
        chat=f"{DEFAULT_CHAT}-{workspace.id}" if workspace else DEFAULT_CHAT,
        is_group=False,
        thread=secrets.token_hex(8),
        sender=USER,
        carries_files=False,
    )
    if workspace:
        with opened.database.write() as tx:
            open_in(tx, blank, tx.get_one(Workspace, workspace.id), opened.settings)
    return blank


class _Conversation:
    def __init__(self, opened: Installation, gateway: Gateway, runner: InlineRunner, blank: InboundMessage) -> None:
        self._opened = opened
        self._gateway = gateway
        self._runner = runner
        self._blank = blank
        # By id, since a retry from another chat replaces a task's audience.
        self._task_ids: set[int] = set()

    def tell(self, text: str) -> bool:
        incoming = InboundMessage.model_validate(
            self._blank.model_dump() | {"text": text, "dedupe_key": secrets.token_hex(16)}
        )
        status = self._gateway.handle(incoming)
        self._adopt_tasks()
        return status == InboxStatus.DONE

    def _adopt_tasks(self) -> bool:
        """Track the tasks that report to this thread. Return True if any is new."""
        known = len(self._task_ids)
        with self._opened.database.read() as tx:
            self._task_ids.update(
                tx.scalars(select(Task.id).where(cast(Task.audience, String).contains(self._blank.thread)))
            )
        return len(self._task_ids) > known

    def wait_for_tasks(self) -> bool:
        """Wait for the tasks that were started or joined, and for the last reply. True if none of them stopped."""
        # Plain words come back through the inbox once they are understood, and may start more.
        while (tasks := self.at_work()) or self._gateway.is_hearing(self._blank.chat_key) or self._adopt_tasks():
            self._runner.start_runnable({task.workspace_id for task in tasks})
            time.sleep(_POLL_SECONDS)
        while self._gateway.has_mail(self._blank.chat_key, self._blank.thread):
            time.sleep(_POLL_SECONDS / 4)
        with self._opened.database.read() as tx:
            understood = InboxItem.dedupe_key.in_(map(understood_key, self._task_ids))
            refused = tx.scalar(select(InboxItem.id).where(understood, InboxItem.status != InboxStatus.DONE))
        return not refused and not any(task.status in STOPPED or is_capped(task) for task in self._tasks())

    def converse(self) -> None:
        """Run the interactive loop.

        Lines are taken as they come, so /cancel can be typed while a chapter is written.
        """
        lines: queue.Queue[str | None] = queue.Queue()
        if sys.stdin.isatty():
            remark(self._opened.say("conversation"))
        threading.Thread(target=_read_lines, args=[lines], name="keyboard", daemon=True).start()
        while True:
            self._runner.start_runnable({task.workspace_id for task in self.at_work()} | self._current_workspace())
            with suppress(queue.Empty):
                line = lines.get(timeout=_POLL_SECONDS * 2)
                if line is None or line.lower() in _QUIT_COMMANDS:
                    break
                if line:
                    self.tell(line)
        self.wait_for_tasks()

    def at_work(self) -> list[Task]:
        """Return the active tasks, less those that wait for a person or follow one that does."""
        active = [task for task in self._tasks() if task.status in (TaskStatus.PENDING, TaskStatus.RUNNING)]
        # What a task follows may have been started by an earlier command.
        queued = select(Task).where(
            Task.workspace_id.in_({task.workspace_id for task in active}),
            Task.status.in_((TaskStatus.PENDING, TaskStatus.WAITING)),
        )
        held_up: set[int] = set()
        with self._opened.database.read() as tx:
            for task in tx.scalars(queued.order_by(Task.id)):
                if task.status == TaskStatus.WAITING or task.follows_id in held_up:
                    held_up.add(task.id)
        return [task for task in active if task.id not in held_up]

    def _tasks(self) -> list[Task]:
        with self._opened.database.read() as tx:
            return list(tx.scalars(select(Task).where(Task.id.in_(self._task_ids)).order_by(Task.id)))

    def _current_workspace(self) -> set[str]:
        with self._opened.database.read() as tx:
            chat = tx.get(Chat, self._blank.chat_key)
            return {chat.workspace_id} if chat and chat.workspace_id else set()


def _read_lines(lines: queue.Queue[str | None]) -> None:
    # A file of its own: a thread still blocked on sys.stdin would abort the interpreter's shutdown.
    with open(sys.stdin.fileno(), encoding=sys.stdin.encoding, errors="replace", closefd=False) as keyboard:
        for line in keyboard:
            lines.put(line.strip())
    lines.put(None)
