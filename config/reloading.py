"""Reloading the models and new platforms when any process saves them."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from config.files import BadSetting
from config.loading import TOML_NAME, load_settings
from config.settings import Settings

log = logging.getLogger(__name__)

_EVERY_SECONDS = 0.5


@contextmanager
def following_settings(settings: Settings, hide: Callable[[Settings], None]) -> Iterator[None]:
    """Reload while the block runs. `hide` gets new settings first, to keep their keys out of the log."""
    closing = threading.Event()

    def changed_at() -> int:
        try:
            return (settings.home / TOML_NAME).stat().st_mtime_ns
        except OSError:
            return 0

    def follow(seen: int) -> None:
        while not closing.wait(_EVERY_SECONDS):
            if seen == (seen := changed_at()):
                continue
            try:
                newer = load_settings()
            except BadSetting as fault:
                log.warning("The settings have changed and cannot be read, so they stay as they were. %s", fault)
                continue
            hide(newer)
            settings.take_platforms_from(newer)
            if not newer.model.rehearsal:  # a file emptied by mistake must not turn a night's run into stock sentences
                settings.take_models_from(newer)

    thread = threading.Thread(target=follow, args=[changed_at()], name="settings", daemon=True)
    thread.start()
    try:
        yield
    finally:
        closing.set()
        thread.join()
