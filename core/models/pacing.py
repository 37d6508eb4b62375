"""Reading many streams in gulps. Waking for a chunk costs more than parsing it, and interrupts every other thread."""

import selectors
import time
from selectors import EVENT_READ, EVENT_WRITE, SelectorKey
from typing import Any

_FEW_STREAMS = 8
_REST_PER_STREAM, _LONGEST_REST = 0.003, 0.25


class UnhurriedSelector(selectors.DefaultSelector):
    """With many calls open, an event loop rests between looks at its sockets, and finds several chunks in each.

    Meanwhile it still takes new calls and sends their requests.
    """

    open_calls = 0

    def __init__(self) -> None:
        super().__init__()
        self._pressing = selectors.DefaultSelector()
        self._rests_until = 0.0

    def register(self, fileobj: Any, events: int, data: Any = None) -> SelectorKey:
        key = super().register(fileobj, events, data)
        if len(self.get_map()) == 1:  # an event loop begins with the pipe by which other threads wake it
            self._pressing.register(key.fd, EVENT_READ)
            return key
        return self._watch_writing(key, key.events)

    def modify(self, fileobj: Any, events: int, data: Any = None) -> SelectorKey:
        return self._watch_writing(super().modify(fileobj, events, data), events)

    def unregister(self, fileobj: Any) -> SelectorKey:
        return self._watch_writing(super().unregister(fileobj), 0)

    def select(self, timeout: float | None = None) -> list[tuple[SelectorKey, int]]:
        if self.open_calls <= _FEW_STREAMS:
            return super().select(timeout)
        if (rest := self._rests_until - time.monotonic()) > 0:
            ready = self._pressing.select(rest if timeout is None else min(rest, timeout))
            return [(self.get_key(key.fd), events) for key, events in ready]
        self._rests_until = time.monotonic() + min(self.open_calls * _REST_PER_STREAM, _LONGEST_REST)
        return super().select(0)

    def close(self) -> None:
        self._pressing.close()
        super().close()

    def _watch_writing(self, key: SelectorKey, events: int) -> SelectorKey:
        if key.fd in self._pressing.get_map():
            self._pressing.unregister(key.fd)
        if events & EVENT_WRITE:
            self._pressing.register(key.fd, EVENT_WRITE)
        return key
