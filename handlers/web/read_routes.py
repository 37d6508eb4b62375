"""The routes that only read."""

import asyncio
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, ValidationError

from bot.workbench.context import NotThere, Number, ViewContext, ViewQuery
from config.forms import all_locales, split_locale
from config.settings import Settings
from core.book.long_changes import long_change_of
from core.book.tables.workspaces import Role
from core.db.base import Json
from core.db.database import Database
from core.transfer.tables import ExportedFile
from handlers.web import conversation
from handlers.web.access import VISITOR
from handlers.web.locales import WORDS
from handlers.web.messages import tab_of
from handlers.web.responses import BadRequest, data
from handlers.web.visitors import Visitor

Q = TypeVar("Q", bound=BaseModel)
BookView = Callable[[ViewContext, ViewQuery], Json]


class Cursor(BaseModel):
    inbox: Number = 0
    sent: Number = 0


def _asked(request: web.Request, schema: type[Q]) -> Q:
    try:
        return schema.model_validate({**request.query, **request.match_info})
    except ValidationError:
        raise BadRequest(400, "malformed") from None


class Reading:
    def __init__(self, settings: Settings, database: Database) -> None:
        self._settings, self._database = settings, database

    async def words(self, _: web.Request) -> web.Response:
        """Each language's wording, and under a locale such as `zh@drama` what a form says otherwise."""
        own = {one: dict(WORDS.of(one).items() - WORDS.of(split_locale(one)[0]).items()) for one in all_locales()}
        return data(own | WORDS.phrases)

    async def poll(self, request: web.Request) -> web.Response:
        tab = tab_of(request)
        cursor, asker = _asked(request, Cursor), (self._database, self._settings, request[VISITOR])
        return data(
            await asyncio.to_thread(conversation.read, *asker, cursor.inbox, cursor.sent, tab.tab, tab.tab_book)
        )

    async def list_books(self, request: web.Request) -> web.Response:
        return data(await asyncio.to_thread(conversation.list_books, self._database, request[VISITOR]))

    def of_a_book(self, view: BookView, needs: Role) -> Handler:
        def read(visitor: Visitor, workspace_id: str, asked: ViewQuery) -> Json:
            with self._database.snapshot() as tx:
                try:
                    context = visitor.view_context(tx, self._settings, workspace_id)
                    if not context.role.covers(needs):
                        raise BadRequest(403, "role")
                    if long_change_of(context.view.book):
                        raise BadRequest(409, "long_change")
                    return view(context, asked)
                except NotThere:
                    raise BadRequest(404, "not_there") from None

        async def handle(request: web.Request) -> web.Response:
            asked = _asked(request, ViewQuery)
            return data(await asyncio.to_thread(read, request[VISITOR], request.match_info["book"], asked))

        return handle

    async def download(self, request: web.Request) -> web.Response:
        file = await asyncio.to_thread(self._exported, request[VISITOR], request.match_info["key"])
        disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        return web.Response(body=file.content, headers={"Content-Disposition": disposition})

    def _exported(self, visitor: Visitor, key: str) -> ExportedFile:
        with self._database.read() as tx:
            file = tx.get(ExportedFile, key)
            context = conversation.view_contexts(tx, self._settings, visitor)(file.workspace_id) if file else None
            # The whole folder, with its memory and its plan, is the only zip.
            if not (file and context) or (context.role == Role.READER and file.name.endswith(".zip")):
                raise BadRequest(404, "file_gone")
            return file
