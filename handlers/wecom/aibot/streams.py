"""Progress as one message that changes. WeCom gives up on such a stream after six minutes, sometimes silently."""

import asyncio
import logging
import uuid
from dataclasses import dataclass, field

from core.db.database import Clock
from handlers.channel import TryLater
from handlers.wecom.aibot.connection import Connection
from handlers.wecom.errors import Refusal
from handlers.wecom.text import WORDING

# Counted from the person's message.
FINISH_BY_SECONDS = 300
# An idle stream may die within two minutes.
REFRESH_SECONDS = 20
_EXPIRES_SECONDS = 350
_RETRY_SECONDS = 5
# After this long with no frame accepted, the next may be acked and never shown.
_IDLE_SECONDS = 60
# WeCom shows it as its own sign of thinking.
THINKING = "<think></think>"

log = logging.getLogger(__name__)


@dataclass
class Stream:
    """One streamed message.

    Every frame replaces the whole text, so none is empty, and none repeats the one before it.
    """

    clock: Clock
    request_id: str
    asked_at: float
    live_key: str
    language: str
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    text: str = ""
    # Its text is the last. It only remains to get that frame through.
    ended: bool = False
    # Nothing more is sent on it.
    closed: bool = False
    _due: float = 0
    _accepted_at: float | None = None
    _lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def show(self, connection: Connection, text: str, *, ended: bool) -> bool:
        """Send the text. Return False if the person may not have been shown it."""
        async with self._lock:
            if self.closed or self._is_old():
                # Too late to count on. Its last frame may be lost, and a pushed message will not be.
                self.text = text if ended else self.text
                self.ended = ended
                await self._send(connection, finish=True)
                return False
            self.text, self.ended = text, ended
            return await self._send(connection, finish=ended)

    async def give_way(self, connection: Connection, answer: str) -> bool:
        """End a thinking stream with the answer, if it is text. Return False if the answer has still to be sent."""
        async with self._lock:
            is_idle = self._accepted_at is not None and self.clock() - self._accepted_at >= _IDLE_SECONDS
            self.ended = True
            if answer and not (is_idle or self._is_old()):
                self.text = answer
                if await self._send(connection, finish=True):
                    return True
            self.text = WORDING.say(self.language, "stream.below")
            await self._send(connection, finish=True)
            return False

    async def tend(self, connection: Connection, *, leaving: bool = False) -> None:
        if self._lock.locked() and not leaving:
            return
        async with self._lock:
            if leaving or self.clock() >= self._due:
                await self._send(connection, finish=leaving or self.ended or self._is_old())

    def _is_old(self) -> bool:
        return self.clock() - self.asked_at >= FINISH_BY_SECONDS

    async def _send(self, connection: Connection, *, finish: bool) -> bool:
        age = max(0, self.clock() - self.asked_at)
        self.closed |= age >= _EXPIRES_SECONDS
        if self.closed:
            return False
        minutes, seconds = divmod(int(age), 60)
        note = WORDING.say(
            self.language, "stream.goes_on" if finish else "stream.elapsed", minutes=minutes, seconds=seconds
        )
        noted = note if finish and self.text == THINKING else f"{self.text}\n\n{note}"
        frame = {"id": self.id, "finish": finish, "content": self.text if self.ended else noted}
        self._due = self.clock() + _RETRY_SECONDS
        try:
            await connection.ask("aibot_respond_msg", {"msgtype": "stream", "stream": frame}, self.request_id)
        except TryLater:
            return False
        except Refusal as refusal:
            log.info("A stream's frame was refused (error %s).", refusal.code)
            self.closed = not isinstance(refusal.explained(), TryLater)
            return False
        self.closed, self._accepted_at = finish, self.clock()
        self._due = min(self.clock() + REFRESH_SECONDS, self.asked_at + FINISH_BY_SECONDS)
        return True
