"""Looking after the copies of books that lie outside the database: automatic backups and platforms' documents.

A purged book's are deleted, and a document's rights follow the roles in its book.
"""

import logging
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from sqlalchemy import select

from bot.operator_alerts import tell_operator
from core.book import members
from core.db.database import Database
from core.ops import purging
from core.ops.backup.file import BackupFault
from core.ops.backup.scrubbing import scrub
from core.ops.tables import PurgedBook
from core.tasks import leases
from handlers.channel import Channel, ChannelError, MakesDocuments, SetupFault, TryLater

log = logging.getLogger(__name__)

# For a change in another process, and for trying again.
POLL_SECONDS = 60.0
_TELL_AGAIN_SECONDS = 24 * 3600


class OutsideCopies:
    def __init__(self, database: Database, backups: Path, channels: Sequence[Channel] = ()) -> None:
        self._database, self._backups = database, backups
        self._channels = [channel for channel in channels if isinstance(channel, MakesDocuments)]
        self._scrubbed: dict[Path, set[str]] = {}
        self._wake, self._closed = threading.Event(), False
        for topic in (purging.TOPIC, members.TOPIC):
            database.listen(topic, lambda _: self._wake.set())
        threading.Thread(target=self._watch, name="outside-copies", daemon=True).start()

    def add(self, channel: Channel) -> None:
        if isinstance(channel, MakesDocuments):
            self._channels.append(channel)

    def close(self) -> None:
        self._closed = True
        self._wake.set()

    def _watch(self) -> None:
        while not self._closed:
            for job in (self._update_rights, self._delete):
                try:
                    job()
                except Exception as error:
                    log.warning("Could not look after a book's copies (%s); trying again", type(error).__name__)
            self._wake.wait(POLL_SECONDS)
            self._wake.clear()

    def _update_rights(self) -> None:
        for channel in self._channels:
            self._attempt(channel.update_document_rights, "operator.docs_not_unshared")

    def _delete(self) -> None:
        with self._database.read() as tx:
            purged = set(tx.scalars(select(PurgedBook.id)))
        if not purged:
            return
        for channel in self._channels:
            self._attempt(channel.delete_purged_documents, "operator.docs_not_purged")
        for path in sorted(self._backups.glob("before-*.inkroom")):
            if self._scrubbed.get(path) != purged:
                try:
                    scrub(path, purged)
                    self._scrubbed[path] = purged
                except (BackupFault, OSError):
                    self._tell("operator.backup_not_purged", str(path))

    def _attempt(self, call: Callable[[], None], phrase: str) -> None:
        try:
            call()
        except TryLater:
            pass
        except ChannelError as error:
            self._tell(phrase, error.told if isinstance(error, SetupFault) else str(error))

    def _tell(self, phrase: str, reason: object) -> None:
        with self._database.write() as tx:
            if leases.take(tx, f"told:{phrase}", _TELL_AGAIN_SECONDS):
                tell_operator(tx, phrase, reason=reason)
