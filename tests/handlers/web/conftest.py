import asyncio
import uuid

import pytest
import requests
from aiohttp import web
from playwright.sync_api import expect, sync_playwright
from sqlalchemy import select

from config.settings import Settings
from core.messages.tables import InboxItem, SentMessage
from core.storage.database import Database
from core.workspaces.tables import Chat
from handlers.web.access import guard
from handlers.web.conversation import CHAT_KEY
from handlers.web.routes import routes
from tests.servers import program
from tests.standins.serving import serving

TOKEN = "a-token-for-these-tests"
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
QUIET += ["--disable-background-networking", "--disable-component-update"]


class Site:
    """The real routes and guard with no bot behind them, so that a test decides which cards appear."""

    def __init__(self, database):
        self.database = database
        self.broken = False
        self.url = ""
        self.token = TOKEN
        self.routes = routes(Settings(), database, self)

    async def accept(self, incoming):
        if self.broken:
            raise OSError("the disk is full")
        return await asyncio.to_thread(self.store, incoming)

    def store(self, incoming):
        with self.database.write() as tx:
            row = {"dedupe_key": incoming.dedupe_key, "chat_key": incoming.chat_key, "received_at": tx.now()}
            insert = tx.upsert(InboxItem).values(payload=incoming.model_dump(mode="json"), **row)
            return tx.scalar(insert.on_conflict_do_nothing().returning(InboxItem.id)) is not None

    def received(self, *kinds):
        with self.database.read() as tx:
            payloads = tx.scalars(select(InboxItem.payload).order_by(InboxItem.id))
            return [payload for payload in payloads if not kinds or payload["kind"] in kinds]

    def show(self, card, message_id=None, chat_key=CHAT_KEY):
        message_id = message_id or uuid.uuid4().hex
        with self.database.write() as tx:
            chat = {"platform": "local", "app": "local", "address": chat_key.split(":")[-1], "is_group": False}
            tx.merge(Chat(key=chat_key, language=card.language, created_at=0, **chat))
            tx.flush()
            tx.add(SentMessage(chat_key=chat_key, message_id=message_id, card=card.model_dump(), sent_at=tx.now()))
        return message_id

    def call(self, method, path, **options):
        return requests.request(method, self.url + path, headers={"Authorization": f"Bearer {TOKEN}"}, **options)


@pytest.fixture
def database(sqlite_url):
    database = Database(sqlite_url)
    yield database
    database.close()


@pytest.fixture
def site(database):
    async def reached(_):
        return web.Response(text="reached")

    site = Site(database)
    app = web.Application(middlewares=[guard(TOKEN)])
    app.add_routes(site.routes)
    app.add_routes(web.route("*", path, reached) for path in ("/feishu", "/wecom", "/healthz", "/metrics"))
    with serving(app) as site.url:
        yield site


# Playwright keeps an event loop running in this thread, which must be gone before other tests start their own.
@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def errors():
    """What the console complained of. A test that expects a complaint takes it out."""
    return []


@pytest.fixture
def page(browser, errors):
    with browser.new_context() as context:
        page = context.new_page()
        page.on("console", lambda message: errors.append(message.text) if message.type == "error" else None)
        page.on("pageerror", lambda error: errors.append(str(error)))
        yield page
        page.goto("about:blank")
    assert errors == []
