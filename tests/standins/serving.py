"""Run an aiohttp application on loopback in a thread, so that ordinary blocking tests can talk to it."""

import asyncio
import threading
from contextlib import contextmanager

from aiohttp import web


@contextmanager
def serving(app, port=0):
    """Yields the base URL."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    runner = web.AppRunner(app, shutdown_timeout=0.1, handler_cancellation=True, access_log=None)

    def run(coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, loop).result()

    run(runner.setup())
    run(web.TCPSite(runner, "127.0.0.1", port).start())
    try:
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        run(runner.cleanup())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
