"""The aiohttp app: the webhooks that are configured, the workbench, health and metrics."""

import asyncio
import logging
import signal
import socket
import threading
from collections.abc import AsyncIterator, Callable, Sequence

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST

from config.settings import Settings
from core.db.database import Database
from handlers.channel import MAX_REQUEST_BYTES, Inbox, SocketConnection
from handlers.health import Health
from handlers.metrics import Gauges
from handlers.platforms import webhook_platforms
from handlers.web.routes import add_workbench

log = logging.getLogger(__name__)

# Requests in flight get this long at shutdown. A platform redelivers what was not acked.
_GRACE_SECONDS = 1.0
_NEW_PLATFORM_SECONDS, _RETRY_SECONDS = 0.5, 30
HEALTH = web.AppKey("health", Health)


def build_app(
    settings: Settings,
    database: Database,
    inbox: Inbox,
    token: str,
    connections: Sequence[SocketConnection] = (),
    connect_new: Callable[[], None] = lambda: None,
) -> web.Application:
    """Build the app. `connect_new` is called now and then, and may append to `connections`."""
    health, gauges = Health(database, settings.redis_url, connections), Gauges(database)

    async def hold_connections(_: web.Application) -> AsyncIterator[None]:
        held = [asyncio.create_task(connection.hold(inbox)) for connection in connections]

        async def hold_new() -> None:
            while True:
                await asyncio.sleep(_NEW_PLATFORM_SECONDS)
                try:
                    connect_new()
                except Exception:
                    log.exception("Could not connect a platform that was just set up; trying again")
                    await asyncio.sleep(_RETRY_SECONDS)
                held.extend([asyncio.create_task(one.hold(inbox)) for one in connections[len(held) :]])

        watching = asyncio.create_task(hold_new())
        yield
        for task in (watching, *held):
            task.cancel()
        await asyncio.gather(watching, *held, return_exceptions=True)

    async def metrics(_: web.Request) -> web.Response:
        page = await asyncio.to_thread(gauges.page)
        return web.Response(body=page, headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application(client_max_size=MAX_REQUEST_BYTES)
    app[HEALTH] = health
    app.cleanup_ctx.append(hold_connections)
    app.add_routes(
        [web.get("/healthz", health.healthz), web.get("/readyz", health.readyz), web.get("/metrics", metrics)]
    )
    add_workbench(app, settings, database, inbox, token)
    for platform in webhook_platforms(settings):
        app.add_routes(platform.routes(settings, inbox))
    return app


async def serve_until_signalled(
    app: web.Application,
    listener: socket.socket,
    *,
    ready: Callable[[], None],
    drain: Callable[[threading.Event], None],
) -> None:
    """Serve until a signal, and on while `drain` runs. Ctrl-C or a second signal tells `drain` to hurry."""
    signalled, hurry = asyncio.Event(), threading.Event()

    def hear(number: int) -> None:
        if number == signal.SIGINT or signalled.is_set():
            hurry.set()
        signalled.set()

    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, hear, number)
    # No access log: the page's token and WeCom's signatures travel in query strings.
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=_GRACE_SECONDS)
    await runner.setup()
    try:
        await web.SockSite(runner, listener, backlog=1024).start()
        ready()
        await signalled.wait()
        app[HEALTH].draining = True
        await asyncio.to_thread(drain, hurry)
    finally:
        await runner.cleanup()
