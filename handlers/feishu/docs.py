"""Making, sharing and deleting Feishu Docs. Each step is recorded, so that a retry makes no second Doc."""

import logging
import time
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import delete, select

from bot.cards import Document
from core.book.scope import Book
from core.book.tables.audience import Audience
from core.book.tables.documents import SharedDocument
from core.book.tables.workspaces import Workspace
from core.db.database import Database
from core.ops.tables import BookDocument, PurgedBook
from core.tasks.messages.tables import OnlineDocument
from core.text.strings import paragraphs_of, storable
from core.transfer.formats.markdown import escaped
from handlers.channel import ChannelError, TryLater
from handlers.feishu import markup
from handlers.feishu.api import Api
from handlers.feishu.content import Payload
from handlers.feishu.doc_sharing import Sharing, grant, rights_due
from handlers.feishu.errors import MissingScope, NoAnswer, Refused

log = logging.getLogger(__name__)

# Seconds before each attempt's poll, which costs a call. The chat's later replies wait meanwhile.
WAITS = (1.0, 2.0, 4.0, 8.0, 16.0)
# Longer than a reply is kept waiting.
_KEPT_SECONDS = 8 * 24 * 3600
_RUNNING = (1, 2)
_TRUNCATED = {"1000", "1001", "1002", "1003"}
# The Doc does not exist, or is deleted already.
_GONE = (1061003, 1061007)
# Feishu takes five deletions a second.
_DELETE_SECONDS = 0.2


class Doc(BaseModel):
    book_id: str = ""
    attempts: int = 0
    # The import was asked for. With no ticket, its answer was lost.
    asked: bool = False
    ticket: str = ""
    token: str = ""
    url: str = ""
    sharing: Sharing | None = None
    shared: bool = False
    # Its `SharedDocument`, if its edits can be brought back.
    number: int | None = None
    # Why a file goes instead: its name under `no_doc` in the wording.
    failure: Literal["", "scope", "failed", "truncated", "slow", "unshared"] = ""


class _Import(Payload):
    job_status: int
    job_error_msg: str = ""
    token: str = ""
    url: str = ""
    extra: tuple[str, ...] = ()


class Docs:
    def __init__(self, api: Api, app: str, database: Database) -> None:
        self._api, self._app, self._database = api, app, database

    def publish(self, document: Document, book_id: str, sharing: Sharing, key: str) -> Doc:
        """Return a Doc that is shared or has failed. Raises `TryLater` until then."""
        with self._database.read() as tx:
            row = tx.get(OnlineDocument, key)
        doc = Doc.model_validate(row.progress if row else {})
        if doc.shared or doc.failure:
            return doc
        doc.book_id, doc.attempts = book_id, doc.attempts + 1
        try:
            self._advance(doc, document, key)
            if not doc.failure:
                doc.sharing = doc.sharing or sharing
                self._share(doc, doc.sharing, document)
        except TryLater as error:
            if doc.attempts < len(WAITS):
                self._save(key, doc)
                raise TryLater(str(error), max(error.seconds, WAITS[doc.attempts])) from None
            doc.failure = "slow"
        except (ChannelError, ValueError) as error:
            log.warning("A Feishu Doc could not be %s. %s", "shared" if doc.url else "made", error)
            doc.failure = "scope" if isinstance(error, MissingScope) else "unshared" if doc.url else "failed"
        self._save(key, doc)
        return doc

    def delete_purged(self) -> None:
        """Delete the Docs of purged books. One that Feishu refuses does not hold up the others."""
        ours = select(BookDocument).where(BookDocument.app == self._app)
        with self._database.read() as tx:
            made = tx.scalars(ours.where(BookDocument.book_id.in_(select(PurgedBook.id)))).all()
        left: ChannelError | None = None
        for one in made:
            try:
                self._delete(one)
            except Refused as refusal:
                if refusal.code not in _GONE:
                    left = refusal
                    continue
            with self._database.write() as tx:
                tx.execute(delete(BookDocument).where(BookDocument.ticket == one.ticket))
        if left:
            raise left

    def _delete(self, made: BookDocument) -> None:
        token = made.token
        if not token:  # nobody waited for its import to finish
            job = _Import.model_validate(self._api.import_result(made.ticket))
            if job.job_status in _RUNNING:
                raise TryLater("Feishu is still importing a Doc.")
            token = job.token
        if token:
            self._api.delete_doc(token)
            time.sleep(_DELETE_SECONDS)

    def _advance(self, doc: Doc, document: Document, key: str) -> None:
        if not doc.ticket:
            self._start(doc, document, key)
        if not doc.url:
            job = _Import.model_validate(self._api.import_result(doc.ticket))
            if job.job_status in _RUNNING:
                raise TryLater("Feishu is still importing a Doc.")
            if job.job_status or not job.token or not job.url.startswith("https://"):
                raise ChannelError(f"Its import ended with status {job.job_status} ({job.job_error_msg}).")
            doc.token = job.token
            if _TRUNCATED.intersection(job.extra):
                doc.failure = "truncated"
                return
            doc.url = job.url

    def _share(self, doc: Doc, sharing: Sharing, document: Document) -> None:
        with self._database.read() as tx:
            due = rights_due(tx, doc.book_id, sharing.chat_key, sharing.member, sharing.audience)
        grant(self._api, doc.token, sharing, due)
        if document.parts:
            doc.number = self._remember(doc, document, sharing.chat_key, sharing.audience)
        doc.shared = True

    def _remember(self, doc: Doc, document: Document, chat_key: str, audience: Audience) -> int | None:
        with self._database.write() as tx:
            if tx.get(Workspace, doc.book_id) is None or (book := Book(tx, doc.book_id)).workspace.purged_at:
                return None
            if known := book.first(select(SharedDocument.id).where(SharedDocument.token == doc.token)):
                return known
            parts = [part.model_dump(mode="json") for part in document.parts]
            row = SharedDocument(token=doc.token, chat_key=chat_key, parts=parts, threads={})
            return book.visible_to(audience).add(row).id

    def _start(self, doc: Doc, document: Document, key: str) -> None:
        if doc.asked:
            raise ChannelError("The answer to its import was lost, and asking again might make two.")
        title = markup.file_name(document.file_name).rpartition(".")[0]
        file_token = self._api.upload_markdown(f"{title}.md", _markdown(document).encode())
        doc.asked = True
        self._save(key, doc)
        try:
            doc.ticket = self._api.start_import(title, file_token)
        except TryLater as error:
            doc.asked = isinstance(error, NoAnswer)
            raise
        self._save(key, doc)
        time.sleep(WAITS[0])

    def _save(self, key: str, doc: Doc) -> None:
        with self._database.write() as tx:
            tx.execute(delete(OnlineDocument).where(OnlineDocument.changed_at < tx.now() - _KEPT_SECONDS))
            tx.merge(OnlineDocument(key=key, progress=doc.model_dump(mode="json"), changed_at=tx.now()))
            if doc.ticket:
                made = tx.merge(BookDocument(ticket=doc.ticket, app=self._app, book_id=doc.book_id, token=doc.token))
                if doc.sharing and (doc.shared or doc.failure):  # from here on, `follow_roles` looks after it
                    made.sharing = doc.sharing.model_dump(mode="json")


def _markdown(document: Document) -> str:
    lines = paragraphs_of("\n".join(storable(document.text).splitlines()))
    return "\n\n".join(f"{'#' * document.headings.get(line, 0)} {escaped(line)}".lstrip() for line in lines) + "\n"
