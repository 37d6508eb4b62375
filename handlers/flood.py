"""Telling a flood of events from ordinary traffic. In a flood, throughput matters more than one event's delay."""

import time
from collections import deque

_EVENTS, _SECONDS = 20, 0.25


class FloodGauge:
    def __init__(self) -> None:
        self._latest: deque[float] = deque([-_SECONDS] * _EVENTS, _EVENTS)

    def note(self) -> bool:
        """Counts an event, and says whether it is part of a flood."""
        self._latest.append(now := time.monotonic())
        return now - self._latest[0] < _SECONDS
