"""`inkroom serve` and `inkroom worker`."""

import asyncio
import logging
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from urllib.parse import quote

from pydantic import SecretStr
from redis import AuthenticationError, RedisError

from bot.task_kinds import KINDS
from config.files import BadSetting
from config.reloading import following_settings
from config.settings import Settings
from core.db.errors import end_stalled_writes
from core.ops.runtime import open_runtime
from core.tasks.leases import LeaseKeeper
from core.tasks.runner import Runner
from handlers.cli.output import show
from handlers.cli.startup import Installation, bad_setting, installation, listen
from workers.pool import WorkerPool
from workers.presence import WORKER, present_as_server
from workers.queues import Connect, connector

log = logging.getLogger(__name__)

# However short the lease, a write may work this many seconds between two statements.
_MIN_STALL_SECONDS = 6


def run_server() -> None:
    from handlers.gateway import Gateway
    from handlers.platforms import open_platforms
    from handlers.server import build_app, serve_until_signalled
    from handlers.web.access import access_token
    from workers.mirror import mirroring

    with installation() as opened, listen(opened.settings) as listener:
        settings, database = opened.settings, opened.database
        token = access_token(settings)
        opened.log.hide(SecretStr(token))
        if not settings.workers and not settings.redis_url:
            log.warning("INKROOM_WORKERS is 0 and INKROOM_REDIS_URL is not set, so no worker hears of this server.")

        def ready() -> None:
            address = f"{_base_address(settings, listener.getsockname()[1])}/?token={quote(token, safe='')}"
            show(opened.say("serving", address=address))
            show(_model_line(opened))

        with (
            mirroring(database, settings.git_mirror),
            _working(opened) as (keeper, pool),
            present_as_server(database, keeper),
        ):
            platforms = open_platforms(settings, database, keeper)
            with Gateway(settings, database, keeper, platforms.channels) as gateway:

                def connect_new() -> None:
                    for channel in platforms.open_new(settings, database, keeper):
                        gateway.add(channel)

                app = build_app(settings, database, gateway, token, platforms.connections, connect_new)

                def drain(hurry: threading.Event) -> None:
                    pool.drain(hurry)
                    gateway.drain(hurry)

                asyncio.run(serve_until_signalled(app, listener, ready=ready, drain=drain))


def run_workers() -> None:
    from handlers.outside_copies import OutsideCopies

    with installation() as opened:
        if not opened.settings.redis_url:
            raise BadSetting(opened.say("worker_needs_redis"))
        if not opened.settings.workers:
            raise BadSetting(opened.say("worker_has_no_slots"))
        with (
            _working(opened) as (keeper, pool),
            present_as_server(opened.database, keeper, WORKER),
            closing(OutsideCopies(opened.database, opened.settings.backups)),
            suppress(KeyboardInterrupt),
        ):
            terminated: list[int] = []
            usual = signal.signal(signal.SIGTERM, lambda number, _: terminated.append(number))
            show(opened.say("working", count=opened.settings.workers))
            show(_model_line(opened))
            while not terminated:
                time.sleep(0.1)
            signal.signal(signal.SIGTERM, usual)  # a second one cuts the drain short, as Ctrl-C does
            pool.drain(threading.Event())


@contextmanager
def _working(opened: Installation) -> Iterator[tuple[LeaseKeeper, WorkerPool]]:
    settings, database = opened.settings, opened.database
    connect = _connect_redis(settings)
    end_stalled_writes(database, max(2 * settings.lease_seconds, _MIN_STALL_SECONDS))
    with (
        closing(LeaseKeeper(database, settings.lease_seconds)) as keeper,
        following_settings(settings, opened.log.hide),
        open_runtime(settings, database) as runtime,
        WorkerPool(settings, Runner(runtime, keeper, KINDS), connect) as pool,
    ):
        yield keeper, pool


def _connect_redis(settings: Settings) -> Connect:
    connect = connector(settings.redis_url)
    try:
        with connect() as redis:
            redis.ping()
    except AuthenticationError:
        raise bad_setting(settings, "INKROOM_REDIS_URL", "queue.password") from None
    except (RedisError, ValueError, TypeError):
        raise bad_setting(settings, "INKROOM_REDIS_URL", "queue.unreachable") from None
    return connect


def _base_address(settings: Settings, port: int) -> str:
    if settings.public_url:
        return settings.public_url.rstrip("/")
    host = settings.host.strip("[]")
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _model_line(opened: Installation) -> str:
    model = opened.settings.model
    return opened.say("rehearsal") if model.rehearsal else opened.say("model", name=model.name)
