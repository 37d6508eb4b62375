"""Who may see the page. A tunnel makes every request look local, so where one comes from counts for nothing."""

import asyncio
import hmac
import logging
import os
import secrets
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from sqlalchemy.exc import OperationalError

from config.settings import Settings
from core.book.directory import OPERATOR
from core.book.tables.workspaces import Role
from core.db.database import Database
from core.ops import web_sessions
from handlers.platforms import WEBHOOK_PATHS
from handlers.web.responses import HEADERS, error, locked_page
from handlers.web.visitors import Visitor, holder_of

log = logging.getLogger(__name__)

OPEN_PATHS = frozenset({*WEBHOOK_PATHS, "/healthz", "/readyz"})
TOKEN_FILE = "access-token"
MIN_TOKEN_LENGTH = 16
# That of a token which Inkroom makes.
_UNGUESSABLE_LENGTH = 32
VISITOR = web.RequestKey("visitor", Visitor)


def access_token(settings: Settings) -> str:
    if settings.access_token:
        return settings.access_token.get_secret_value()
    path = settings.home / TOKEN_FILE
    if not path.exists():
        _make_token(path)
    token = path.read_text(encoding="utf-8", errors="ignore").strip()
    if len(token) >= MIN_TOKEN_LENGTH:
        return token
    log.warning("The token in %s had fewer than %d characters, so a new one replaces it.", path, MIN_TOKEN_LENGTH)
    path.unlink(missing_ok=True)
    return access_token(settings)


def _make_token(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent, encoding="utf-8") as private:
        private.write(secrets.token_urlsafe(24) + "\n")
        private.flush()
        # A link appears whole or not at all, and the first process to make it wins.
        with suppress(FileExistsError):
            os.link(private.name, path)


class Caller(Enum):
    """Who may use a route that is about no one book. For one that is, the table gives a `Role`."""

    LINK_HOLDER = auto()  # its address is its own key
    SIGNED_IN = auto()
    OPERATOR = auto()


class _Refused(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


class Gate:
    def __init__(self, settings: Settings, database: Database, token: str) -> None:
        self._settings, self._database, self.token = settings, database, token
        # Cookies ignore ports, so each installation on a host needs a name of its own, the same at all its gateways.
        self._cookie = f"inkroom_{web_sessions.digest(settings.public_url or str(settings.port))[:8]}"

    def guard(self, needs: Mapping[str | None, Caller | Role]) -> Middleware:
        """Return the access middleware. `needs` is by route name, and an unlisted route is the operator's."""

        @web.middleware
        async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
            needed = needs.get(request.match_info.route.name, Caller.OPERATOR)
            if request.path in OPEN_PATHS or needed is Caller.LINK_HOLDER:
                return await handler(request)
            reading = request.method in ("GET", "HEAD")
            by_link = request.query.get("token") if reading and request.path == "/" else None
            scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
            token = by_link or (bearer.strip() if scheme.lower() == "bearer" else "")
            try:
                visitor = request[VISITOR] = await asyncio.to_thread(self._visitor, request, token)
            except _Refused as refusal:
                return locked_page(refusal.status)
            if not (token or reading or from_the_page(request)):
                return error(self._settings.language, 403, "foreign")
            if needed is Caller.OPERATOR and not visitor.is_operator:
                return error(self._settings.language, 403, "operator_only")
            try:
                response = await handler(request)
            except web.HTTPException as answer:
                answer.headers.update(HEADERS)
                raise
            response.headers.update(HEADERS)
            if by_link:
                self.remember(request, response, await asyncio.to_thread(self._operators_session))
            return response

        return check

    def remember(self, request: web.Request, response: web.StreamResponse, secret: str) -> None:
        secure = request.secure or request.headers.get("X-Forwarded-Proto") == "https"
        seconds = web_sessions.SESSION_DAYS * 86400
        response.set_cookie(self._cookie, secret, max_age=seconds, httponly=True, samesite="Lax", secure=secure)

    def forget(self, response: web.StreamResponse) -> None:
        response.del_cookie(self._cookie)

    def count_failure(self, request: web.Request) -> bool:
        """Count a failed sign-in. Return False if there have been too many already."""
        with self._database.read() as tx:
            if web_sessions.is_shut_out(tx, request.remote or ""):
                return False
        with self._database.write() as tx:
            web_sessions.count_failure(tx, request.remote or "")
        return True

    def _visitor(self, request: web.Request, token: str) -> Visitor:
        if token:
            return self._by_token(request, token)
        if not (secret := request.cookies.get(self._cookie)):
            raise _Refused(401)
        with self._database.read() as tx:
            session = web_sessions.find_session(tx, secret, self.token)
            if visitor := holder_of(tx, self._settings, session) if session else None:
                return visitor
        if session:  # for good: getting their rights back does not revive it
            with self._database.write() as tx:
                web_sessions.end(tx, session.digest)
        raise _Refused(401)

    def _by_token(self, request: web.Request, token: str) -> Visitor:
        """Check the access token. A short one fails from a locked-out address even if right, or guessing could go on.

        A long one always works: behind a proxy all share one address, and a stranger must not lock the operator out.
        """
        if not _same(token, self.token):
            raise _Refused(401 if self.count_failure(request) else 429)
        if len(token) >= _UNGUESSABLE_LENGTH:
            return Visitor()
        # With the database away nothing can be counted, and /metrics is wanted more than ever.
        with suppress(OperationalError), self._database.read() as tx:
            if web_sessions.is_shut_out(tx, request.remote or ""):
                raise _Refused(429)
        return Visitor()

    def _operators_session(self) -> str:
        with self._database.write() as tx:
            return web_sessions.start_session(tx, OPERATOR, self.token)


def _same(offered: str, secret: str) -> bool:
    return hmac.compare_digest(offered.encode(errors="surrogatepass"), secret.encode(errors="surrogatepass"))


def from_the_page(request: web.Request) -> bool:
    """Whether a request is same-origin. Sec-Fetch-Site survives a proxy, but is sent only over HTTPS or loopback."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site == "same-origin"
    return request.headers.get("Origin") in (f"http://{request.host}", f"https://{request.host}")
