"""The chat page, its files and its data. `access.guard` must stand in front of these."""

import asyncio
import logging
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from bot.incoming import Incoming
from config.settings import Settings
from core.exchange import links
from core.exchange.tables import ExportedFile
from core.storage.database import Database
from core.text import storable
from handlers.channel import MAX_REQUEST_BYTES, Door
from handlers.uploads import BadUpload, File, files_in, put_with_files
from handlers.web import conversation
from handlers.web.access import BY_LINK
from handlers.web.upload_page import UploadPage
from handlers.web.words import WORDS

log = logging.getLogger(__name__)

STATIC = Path(__file__).with_name("static")
MAX_CHARACTERS = 50_000
# Not left to the system's table, which may call a script plain text.
_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{0,64}$")]
RowId = Annotated[int, Field(ge=0, lt=2**31)]


class Posted(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    # Made by the page, and the same when it tries again.
    id: Id = Field(min_length=1)
    kind: Literal["message", "click", "opened"] = "message"
    text: str = ""
    workspace: Id = ""
    message_id: Id = ""


class Cursor(BaseModel):
    inbox: RowId = 0
    sent: RowId = 0


def routes(settings: Settings, database: Database, door: Door) -> list[web.RouteDef]:
    api = _Api(settings.language, database, door)
    by_link = UploadPage(settings.language, database)
    files = [path for path in sorted(STATIC.iterdir()) if path.suffix in _CONTENT_TYPES]
    return [
        *(web.get("/" if path.name == "index.html" else f"/static/{path.name}", _serve(path)) for path in files),
        web.get("/api/words", api.words),
        web.get("/api/conversation", api.poll),
        web.post("/api/messages", api.post),
        web.post("/api/files", api.upload),
        web.get("/api/files/{key:[0-9a-f]+}", api.download),
        web.get(links.PATH + "{token}", by_link.show, name=BY_LINK[0]),
        web.post(links.PATH + "{token}", by_link.take, name=BY_LINK[1]),
    ]


def _serve(path: Path) -> Handler:
    content = path.read_bytes()

    async def handle(_: web.Request) -> web.Response:
        return web.Response(body=content, content_type=_CONTENT_TYPES[path.suffix], charset="utf-8")

    return handle


def _incoming(posted: Posted, text: str) -> Incoming:
    return Incoming(
        kind=posted.kind,
        platform=conversation.PLATFORM,
        app=conversation.APP,
        chat=conversation.CHAT,
        is_group=False,
        sender=conversation.SENDER,
        # The terminal shares this app, and so its dedupe keys.
        dedupe_key=f"{conversation.CHAT}-{posted.id}",
        text=text,
        workspace=posted.workspace,
        message_id=posted.message_id,
    )


class _Api:
    def __init__(self, language: str, database: Database, door: Door) -> None:
        self._language = language
        self._database = database
        self._door = door

    async def words(self, _: web.Request) -> web.Response:
        return web.json_response(WORDS.phrases)

    async def poll(self, request: web.Request) -> web.Response:
        try:
            cursor = Cursor.model_validate(dict(request.query))
        except ValidationError:
            return self._error(400, "malformed")
        return web.json_response(
            await asyncio.to_thread(conversation.read, self._database, cursor.inbox, cursor.sent, self._language)
        )

    async def post(self, request: web.Request) -> web.Response:
        try:
            posted = Posted.model_validate_json(await request.clone(client_max_size=MAX_REQUEST_BYTES).read())
        except web.HTTPRequestEntityTooLarge:
            return self._error(413, "too_long")
        except (ValidationError, web.RequestPayloadError):
            return self._error(400, "malformed")
        text = storable(posted.text).strip()
        if len(text) > MAX_CHARACTERS:
            return self._error(413, "too_long")
        if not text and posted.kind != "opened":
            return self._error(400, "blank")
        try:
            return web.json_response({"new": await self._door.accept(_incoming(posted, text))})
        except Exception:
            log.exception("A message from the chat page could not be stored.")
            return self._error(503, "not_stored")

    async def upload(self, request: web.Request) -> web.Response:
        try:
            incoming = _incoming(Posted(id=request.query.get("id", "")), "")
            files = await files_in(request)
        except ValidationError:
            return self._error(400, "malformed")
        except BadUpload as bad:
            return self._error(bad.status, bad.reason)
        try:
            return web.json_response({"new": await asyncio.to_thread(self._store, incoming, files)})
        except Exception:
            log.exception("A file from the chat page could not be stored.")
            return self._error(503, "not_stored")

    def _store(self, incoming: Incoming, files: list[File]) -> bool:
        with self._database.write() as tx:
            return put_with_files(tx, incoming, files)

    async def download(self, request: web.Request) -> web.Response:
        file = await asyncio.to_thread(self._exported, request.match_info["key"])
        if file is None:
            return self._error(404, "file_gone")
        disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        return web.Response(body=file.content, headers={"Content-Disposition": disposition})

    def _exported(self, key: str) -> ExportedFile | None:
        with self._database.read() as tx:
            return tx.get(ExportedFile, key)

    def _error(self, status: int, reason: str) -> web.Response:
        """The page words `error` in the chat's language; `message` is for scripts."""
        message = WORDS.say(self._language, f"error.{reason}")
        return web.json_response({"error": reason, "message": message}, status=status)
