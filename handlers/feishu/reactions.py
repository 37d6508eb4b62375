"""The reaction that shows a slow request was heard. It stays, since taking it off would cost a second call."""

import logging
import threading

from core.db.database import Clock
from handlers.channel import ChannelError
from handlers.feishu.api import Api
from handlers.feishu.errors import MissingScope

log = logging.getLogger(__name__)

# Unlike Typing, it is still true once the answer has come.
_EMOJI = "OnIt"
_MOST_AT_ONCE = 8
_SCOPE_PAUSE_SECONDS = 600


class Reactions:
    def __init__(self, api: Api, clock: Clock) -> None:
        self._api, self._clock = api, clock
        self._places = threading.Semaphore(_MOST_AT_ONCE)
        self._paused_until = 0.0

    def add(self, message_id: str) -> None:
        """React in the background, or not at all while Feishu is slow. Nothing waits for it, not even a shutdown."""
        if message_id and self._clock() >= self._paused_until and self._places.acquire(blocking=False):
            threading.Thread(target=self._react, args=[message_id], name="reaction", daemon=True).start()

    def _react(self, message_id: str) -> None:
        try:
            self._api.react(message_id, _EMOJI)
        except ChannelError as error:
            log.debug("A message got no reaction. %s", error)
            if isinstance(error, MissingScope):
                self._paused_until = self._clock() + _SCOPE_PAUSE_SECONDS
        finally:
            self._places.release()
