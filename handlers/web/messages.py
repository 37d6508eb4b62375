"""What the page says to the bot. Every change that it makes to a book is one of these, and goes through the inbox."""

import asyncio
import logging
import time
from typing import Annotated, Literal, TypeVar

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError
from sqlalchemy import select

from bot.inbound import InboundMessage
from config.settings import Settings
from core.book.tables.team import Proposal
from core.db.base import Json
from core.db.database import Database
from core.tasks.messages import inbox, outbox
from core.tasks.messages.tables import InboxItem, OutboxItem, OutboxStatus
from core.text.decoding import TYPED
from core.text.strings import storable
from handlers.channel import MAX_REQUEST_BYTES, Inbox
from handlers.inbox.processor import OPEN
from handlers.inbox.uploads import BadUpload, File, files_in, put_with_files
from handlers.inbox.writer import dedupe_key
from handlers.web.access import VISITOR
from handlers.web.conversation import as_now_allowed, view_contexts
from handlers.web.responses import BadRequest, data
from handlers.web.visitors import Visitor

log = logging.getLogger(__name__)

MAX_CHARACTERS = 50_000
_WAIT_SECONDS = 10

Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{0,64}$")]
B = TypeVar("B", bound=BaseModel)


class Posted(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    # Made by the page, and the same when it tries again.
    id: Id = Field(min_length=1)
    kind: Literal["message", "click", "opened"] = "message"
    text: str = ""
    workspace: Id = ""
    message_id: Id = ""


class Tab(BaseModel):
    """The browser tab that a request comes from, and the book that is open there."""

    tab: Id = ""
    tab_book: Id = ""


def tab_of(request: web.Request) -> Tab:
    try:
        return Tab(tab=request.headers.get("Inkroom-Tab", ""), tab_book=request.headers.get("Inkroom-Book", ""))
    except ValidationError:
        raise BadRequest(400, "malformed") from None


class Commanded(Posted):
    kind: Literal["click"] = "click"
    # A text that comes with the command as an attachment would, such as a chapter.
    file: str | None = None


async def body_of(request: web.Request, schema: type[B]) -> B:
    try:
        return schema.model_validate_json(await request.clone(client_max_size=MAX_REQUEST_BYTES).read())
    except web.HTTPRequestEntityTooLarge:
        raise BadRequest(413, "too_long") from None
    except (ValidationError, web.RequestPayloadError):
        raise BadRequest(400, "malformed") from None


class Messages:
    def __init__(self, settings: Settings, database: Database, inbox: Inbox) -> None:
        self._settings, self._database, self._inbox = settings, database, inbox

    async def post(self, request: web.Request) -> web.Response:
        incoming = self._incoming(request, await body_of(request, Posted))
        return data({"new": await self._store(incoming, [])})

    async def command(self, request: web.Request) -> web.Response:
        """Run a command and wait. The outcome is done, proposed, refused, failed or, if the wait runs out, open."""
        posted = await body_of(request, Commanded)
        incoming = self._incoming(request, posted)
        await self._store(incoming, [] if posted.file is None else [(TYPED, storable(posted.file).encode("utf-8-sig"))])
        deadline = time.monotonic() + _WAIT_SECONDS
        while not (outcome := await asyncio.to_thread(self._outcome, request[VISITOR], incoming)):
            if time.monotonic() > deadline:
                return data({"outcome": "open", "cards": []})
            await asyncio.sleep(0.03)
        return data(outcome)

    async def upload(self, request: web.Request) -> web.Response:
        try:
            posted = Posted(id=request.query.get("id", ""))
            files = await files_in(request)
        except ValidationError:
            raise BadRequest(400, "malformed") from None
        except BadUpload as bad:
            raise BadRequest(bad.status, bad.reason) from None
        incoming = request[VISITOR].says(posted.id, kind="message", **tab_of(request).model_dump())
        return data({"new": await self._store(incoming, files)})

    def _incoming(self, request: web.Request, posted: Posted) -> InboundMessage:
        text, visitor = storable(posted.text).strip(), request[VISITOR]
        if len(text) > MAX_CHARACTERS:
            raise BadRequest(413, "too_long")
        if not text and posted.kind != "opened":
            raise BadRequest(400, "blank")
        return visitor.says(
            posted.id,
            kind=posted.kind,
            text=text,
            workspace=posted.workspace,
            message_id=posted.message_id,
            **tab_of(request).model_dump(),
        )

    async def _store(self, incoming: InboundMessage, files: list[File]) -> bool:
        try:
            return await (asyncio.to_thread(self._put, incoming, files) if files else self._inbox.accept(incoming))
        except Exception:
            log.exception("A message from the workbench could not be stored.")
            raise BadRequest(503, "not_stored") from None

    def _put(self, incoming: InboundMessage, files: list[File]) -> bool:
        with self._database.write() as tx:
            tx.announce(inbox.TOPIC, incoming.chat_key)
            return put_with_files(tx, incoming, files)

    def _outcome(self, visitor: Visitor, incoming: InboundMessage) -> Json | None:
        with self._database.read() as tx:
            item = tx.scalars(select(InboxItem).where(InboxItem.dedupe_key == dedupe_key(incoming))).one()
            if item.status in OPEN:
                return None
            proposals = select(Proposal.id).where(Proposal.workspace_id == item.payload.get("workspace"))
            is_proposed = tx.scalar(proposals.where(Proposal.inbox_id == item.id))
            # Naming every status lets the query use the outbox's index.
            replies = select(OutboxItem.payload).where(
                OutboxItem.status.in_(list(OutboxStatus)),
                OutboxItem.chat_key == item.chat_key,
                OutboxItem.kind == outbox.CARD,
                OutboxItem.created_at >= item.received_at,
            )
            view_context = view_contexts(tx, self._settings, visitor)
            cards = [
                as_now_allowed(one["card"], view_context)
                for one in tx.scalars(replies.order_by(OutboxItem.id).limit(5))
            ]
            result = {"result": item.payload["result"]} if "result" in item.payload and not is_proposed else {}
            return {"outcome": "proposed" if is_proposed else item.status, "cards": list(filter(None, cards))} | result
