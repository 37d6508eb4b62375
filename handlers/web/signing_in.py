"""The page behind a link from /web. Opening it changes nothing, since chat apps open links to preview them."""

import asyncio
from html import escape

from aiohttp import web

from config.settings import Settings
from core.db.database import Database
from core.ops import web_sessions
from handlers.web.access import VISITOR, Gate, from_the_page
from handlers.web.locales import WORDS
from handlers.web.responses import HEADERS, bare_page, data, error, locked_page
from handlers.web.visitors import Visitor, holder_of, let_in


class SigningIn:
    def __init__(self, settings: Settings, database: Database, gate: Gate) -> None:
        self._settings, self._database, self._gate = settings, database, gate

    async def show(self, request: web.Request) -> web.Response:
        language = await asyncio.to_thread(self._language_of, request.match_info["token"])
        if language is None:
            return self._gone()
        title, text, button = (escape(WORDS.say(language, f"enter.{key}")) for key in ("title", "text", "button"))
        form = f'<form method="post"><button autofocus>{button}</button></form>'
        return bare_page(f'<main lang="{language}"><h1>{title}</h1><p>{text}</p>{form}</main>', 200)

    async def enter(self, request: web.Request) -> web.Response:
        """Sign in by a link.

        A good one always works: it cannot be guessed, and a stranger must not lock members out.
        """
        if not from_the_page(request):
            return error(self._settings.language, 403, "foreign")
        secret = await asyncio.to_thread(self._let_in, request.match_info["token"])
        if secret is None:
            return self._gone() if await asyncio.to_thread(self._gate.count_failure, request) else locked_page(429)
        response = web.Response(status=303, headers=HEADERS | {"Location": "../"})
        self._gate.remember(request, response, secret)
        return response

    async def leave(self, request: web.Request) -> web.Response:
        await asyncio.to_thread(self._end, request[VISITOR])
        response = data({})
        self._gate.forget(response)
        return response

    def _language_of(self, secret: str) -> str | None:
        with self._database.read() as tx:
            link = web_sessions.find_link(tx, secret)
            return link.language if link and holder_of(tx, self._settings, link) else None

    def _let_in(self, secret: str) -> str | None:
        if self._language_of(secret) is None:  # so that a made-up link never takes the write lock
            return None
        with self._database.write() as tx:
            return let_in(tx, self._settings, secret, self._gate.token)

    def _end(self, visitor: Visitor) -> None:
        with self._database.write() as tx:
            web_sessions.end(tx, visitor.session)

    def _gone(self) -> web.Response:
        language = self._settings.language
        title, text, back = (escape(WORDS.say(language, f"enter.{key}")) for key in ("gone_title", "gone", "back"))
        return bare_page(
            f'<main lang="{language}"><h1>{title}</h1><p>{text}</p><p><a href="../">{back}</a></p></main>', 410
        )
