"""Deleting the copies of purged books that lie outside the database: automatic backups and platforms' documents."""

import logging
import threading
from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import select

from bot.operator_alerts import tell_operator
from core.db.database import Database
from core.ops import purging
from core.ops.backup.file import BackupFault
from core.ops.backup.scrubbing import scrub
from core.ops.tables import PurgedBook
from core.tasks import leases
from handlers.channel import Channel, ChannelError, MakesDocuments, SetupFault, TryLater

log = logging.getLogger(__name__)

# For a purge in another process, and for trying again.
POLL_SECONDS = 60.0
_TELL_AGAIN_SECONDS = 24 * 3600


class PurgedCopies:
    def __init__(self, database: Database, backups: Path, channels: Sequence[Channel] = ()) -> None:
        self._database, self._backups = database, backups
        self._channels = [channel for channel in channels if isinstance(channel, MakesDocuments)]
        self._scrubbed: dict[Path, set[str]] = {}
        self._wake, self._closed = threading.Event(), False
        database.listen(purging.TOPIC, lambda _: self._wake.set())
        threading.Thread(target=self._watch, name="purged-copies", daemon=True).start()

    def add(self, channel: Channel) -> None:
        if isinstance(channel, MakesDocuments):
            self._channels.append(channel)

    def close(self) -> None:
        self._closed = True
        self._wake.set()

    def _watch(self) -> None:
        while not self._closed:
            try:
                self._delete()
            except Exception as error:
                log.warning("Could not delete a purged book's copies (%s); trying again", type(error).__name__)
            self._wake.wait(POLL_SECONDS)
            self._wake.clear()

    def _delete(self) -> None:
        with self._database.read() as tx:
            purged = set(tx.scalars(select(PurgedBook.id)))
        if not purged:
            return
        for channel in self._channels:
            try:
                channel.delete_purged_documents()
            except TryLater:
                continue
            except ChannelError as error:
                self._tell("operator.docs_not_purged", error.told if isinstance(error, SetupFault) else str(error))
        for path in sorted(self._backups.glob("before-*.inkroom")):
            if self._scrubbed.get(path) != purged:
                try:
                    scrub(path, purged)
                    self._scrubbed[path] = purged
                except (BackupFault, OSError):
                    self._tell("operator.backup_not_purged", str(path))

    def _tell(self, phrase: str, reason: object) -> None:
        with self._database.write() as tx:
            if leases.take(tx, f"told:{phrase}", _TELL_AGAIN_SECONDS):
                tell_operator(tx, phrase, reason=reason)
