"""Every route of the workbench, with who may use it."""

from dataclasses import dataclass
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.workbench import desk, manuscript, memory, places, story, tasks
from bot.workbench import settings as book_settings
from config.settings import Settings
from core.book.tables.workspaces import Role
from core.db.database import Database
from core.ops import web_sessions
from core.transfer import upload_links
from handlers.channel import Inbox
from handlers.web.access import Caller, Gate
from handlers.web.messages import Messages
from handlers.web.model_form import Connecting
from handlers.web.read_routes import BookView, Reading
from handlers.web.responses import BadRequest, error
from handlers.web.scan_form import Scanning
from handlers.web.signing_in import SigningIn
from handlers.web.upload_page import UploadPage

STATIC = Path(__file__).with_name("static")
# Not left to the system's table, which may call a script plain text.
_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_BOOK = "/api/books/{book:[A-Za-z0-9_-]+}"


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    # A role is the least that it takes in the book that the address names.
    needs: Caller | Role
    handler: Handler


TABLE = web.AppKey("table", list[Route])


def _table(settings: Settings, database: Database, inbox: Inbox, gate: Gate) -> list[Route]:
    reading, messages = Reading(settings, database), Messages(settings, database, inbox)
    signing_in, by_link = SigningIn(settings, database, gate), UploadPage(settings.language, database)
    model, scanning = Connecting(settings, database), Scanning(settings, database)
    files = [path for path in sorted(STATIC.rglob("*")) if path.suffix in _CONTENT_TYPES]

    def view(path: str, needs: Role, shown: BookView) -> Route:
        return Route("GET", f"{_BOOK}/{path}", needs, reading.of_a_book(shown, needs))

    return [
        Route("GET", web_sessions.PATH + "{token}", Caller.LINK_HOLDER, signing_in.show),
        Route("POST", web_sessions.PATH + "{token}", Caller.LINK_HOLDER, signing_in.enter),
        Route("GET", upload_links.PATH + "{token}", Caller.LINK_HOLDER, by_link.show),
        Route("POST", upload_links.PATH + "{token}", Caller.LINK_HOLDER, by_link.take),
        *(Route("GET", _address_of(path), Caller.SIGNED_IN, _serve(path)) for path in files),
        Route("GET", "/api/words", Caller.SIGNED_IN, reading.words),
        Route("GET", "/api/conversation", Caller.SIGNED_IN, reading.poll),
        Route("GET", "/api/books", Caller.SIGNED_IN, reading.list_books),
        Route("POST", "/api/sign-out", Caller.SIGNED_IN, signing_in.leave),
        # What these may do is for bot/permissions.py to say.
        Route("POST", "/api/messages", Caller.SIGNED_IN, messages.post),
        Route("POST", "/api/commands", Caller.SIGNED_IN, messages.command),
        Route("POST", "/api/files", Caller.SIGNED_IN, messages.upload),
        Route("GET", "/api/model", Caller.OPERATOR, model.show),
        Route("POST", "/api/model", Caller.OPERATOR, model.connect),
        Route("POST", "/api/model/disconnect", Caller.OPERATOR, model.disconnect),
        Route("GET", "/api/platforms", Caller.OPERATOR, scanning.show),
        Route("POST", "/api/platforms/scan", Caller.OPERATOR, scanning.begin),
        Route("GET", "/api/files/{key:[0-9a-f]+}", Role.READER, reading.download),
        view("chapters", Role.READER, manuscript.contents),
        view("chapters/{id}", Role.READER, manuscript.chapter),
        view("chapters/{id}/diff", Role.READER, manuscript.diff),
        view("chapters/{id}/takes", Role.WRITER, desk.takes),
        view("chapters/{id}/at-hand", Role.READER, desk.at_hand),
        view("places", Role.READER, places.places),
        view("memory", Role.READER, memory.entries),
        view("memory/{id}", Role.READER, memory.entry),
        view("conflicts", Role.READER, memory.conflicts),
        view("dreams", Role.READER, memory.dreams),
        view("changes", Role.READER, memory.changes),
        view("outline", Role.READER, story.outline),
        view("world", Role.READER, story.world),
        view("cast", Role.READER, story.cast),
        view("threads", Role.READER, story.threads),
        view("appearances", Role.READER, story.appearances),
        view("relations", Role.READER, story.relations),
        view("sheets", Role.READER, story.sheets),
        view("figures", Role.READER, story.figures),
        view("tasks", Role.READER, tasks.tasks),
        view("steps/{id}", Role.WRITER, tasks.step),
        view("files", Role.READER, book_settings.files),
        view("rules", Role.WRITER, book_settings.rules),
        view("style", Role.WRITER, book_settings.style),
        view("skills", Role.WRITER, book_settings.skills),
        view("members", Role.READER, book_settings.members),
        view("budget", Role.WRITER, book_settings.budget),
        view("schedules", Role.WRITER, book_settings.schedules),
    ]


def add_workbench(app: web.Application, settings: Settings, database: Database, inbox: Inbox, token: str) -> None:
    """Add the workbench's routes, and the guard that checks every route of the app outside `OPEN_PATHS`."""
    gate = Gate(settings, database, token)
    app[TABLE] = _table(settings, database, inbox, gate)
    named = {f"workbench{number}": route for number, route in enumerate(app[TABLE])}

    app.middlewares.append(gate.guard({name: route.needs for name, route in named.items()}))
    for name, route in named.items():
        app.add_routes([web.route(route.method, route.path, _in_words(route.handler, settings.language), name=name)])


def _in_words(handler: Handler, language: str) -> Handler:
    async def handle(request: web.Request) -> web.StreamResponse:
        try:
            return await handler(request)
        except BadRequest as bad:
            return error(language, bad.status, bad.reason)

    return handle


def _address_of(path: Path) -> str:
    return "/" if path.name == "index.html" else f"/static/{path.relative_to(STATIC).as_posix()}"


def _serve(path: Path) -> Handler:
    content = path.read_bytes()

    async def handle(_: web.Request) -> web.Response:
        return web.Response(body=content, content_type=_CONTENT_TYPES[path.suffix], charset="utf-8")

    return handle
