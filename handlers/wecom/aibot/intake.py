"""Storing the socket's events. WeCom never resends one, so each is stored at once, and until that succeeds."""

import asyncio
import itertools
import logging
from collections import deque

from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from bot.inbound import InboundMessage
from handlers.channel import Inbox

_TRANSIENT = (OperationalError, InterfaceError, PoolTimeout, OSError)
# For any other fault, which is likely the event's own and must not hold up the rest.
_MOST_ATTEMPTS = 3
_LONGEST_WAIT = 5

log = logging.getLogger(__name__)


class InboundQueue:
    def __init__(self) -> None:
        self._waiting: asyncio.Queue[InboundMessage] = asyncio.Queue()
        # Those that wait, and the one that is being stored.
        self.unstored: deque[InboundMessage] = deque()

    def add(self, incoming: InboundMessage) -> None:
        self.unstored.append(incoming)
        self._waiting.put_nowait(incoming)

    async def store(self, inbox: Inbox) -> None:
        """Store events in the order of arrival, until cancelled."""
        while True:
            await _store(inbox, await self._waiting.get())
            self.unstored.popleft()
            self._waiting.task_done()

    async def stored(self) -> None:
        await self._waiting.join()


async def _store(inbox: Inbox, incoming: InboundMessage) -> None:
    for attempt in itertools.count(1):
        try:
            await inbox.accept(incoming)
        except _TRANSIENT as error:
            log.warning("Could not store a message from WeCom (%s); trying again", type(error).__name__)
        except Exception:
            log.exception("Could not store a message from WeCom")
            if attempt >= _MOST_ATTEMPTS:
                return
        else:
            return
        await asyncio.sleep(min(0.1 * attempt**2, _LONGEST_WAIT))
