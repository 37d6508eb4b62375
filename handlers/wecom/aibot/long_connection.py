"""Holding the bot's one socket. Of several gateways, the one with the lease does, and the others stand by."""

import asyncio
import concurrent.futures
import logging
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy.exc import SQLAlchemyError

from bot.operator_alerts import tell_operator
from config.settings import WecomBotSettings
from core.db.base import Json
from core.db.database import Database
from core.tasks import leases
from core.tasks.leases import Held, LeaseKeeper, LeaseLost
from handlers.channel import Inbox, SetupFault, TryLater
from handlers.wecom.aibot import answers
from handlers.wecom.aibot.connection import ACK_SECONDS, Connection, part, subscribed, word
from handlers.wecom.aibot.events import PLATFORM, Reader, click_in
from handlers.wecom.aibot.intake import InboundQueue
from handlers.wecom.aibot.sending import Recipient, Sender
from handlers.wecom.errors import WRONG_SECRET_PAUSE, Refusal
from handlers.wecom.text import WORDING

PING_SECONDS = 30
# The first and the longest wait before connecting again. It doubles until a connection has lasted twice the longest.
AFTER_A_DROP = (0.25, 30)
# Connecting evicts the other program in turn, so two installations with one Bot ID must back away from each other.
AFTER_AN_EVICTION = (60, 1800)
_TICK = 0.1
_STANDBY_SECONDS = 0.5
_SHUTDOWN_SECONDS = 2

log = logging.getLogger(__name__)


class _Backoff:
    def __init__(self, first: float, longest: float) -> None:
        self._first, self._longest, self._last = first, longest, 0.0

    def after(self, lasted: float) -> float:
        self._last = min(self._last * 2, self._longest) if self._last and lasted < self._longest * 2 else self._first
        return self._last


class BotConnection:
    def __init__(
        self,
        settings: WecomBotSettings,
        language: str,
        database: Database,
        keeper: LeaseKeeper,
        ack_seconds: float = ACK_SECONDS,
    ) -> None:
        self.bot_id, self.database = settings.id, database
        self._settings, self._language, self._keeper, self._ack_seconds = settings, language, keeper, ack_seconds
        self._lease_name = f"line:{PLATFORM}:{settings.id}"
        self._reader, self._inbound, self._sender = (
            Reader(settings.id, settings.name),
            InboundQueue(),
            Sender(database.now),
        )
        self._connection: Connection | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._answering: set[asyncio.Task[None]] = set()
        self._fault = ""

    def fault(self) -> str:
        return f"WeCom's AI bot is not connected: {self._fault}" if self._fault else ""

    def is_connected(self) -> bool:
        connection = self._connection
        return connection is not None and not connection.ended

    def send(self, to: Recipient, message: Json, key: str) -> None:
        """Send a message, from any thread but the loop's. Raises `Refusal` or `TryLater`."""
        connection, loop = self._connection, self._loop
        if connection and loop:
            with suppress(RuntimeError, concurrent.futures.CancelledError):  # the server is stopping
                sending = asyncio.run_coroutine_threadsafe(self._sender.send(connection, to, message, key), loop)
                while not loop.is_closed():
                    if concurrent.futures.wait([sending], _STANDBY_SECONDS).done:
                        return sending.result()
        raise TryLater("The long connection to WeCom is down.")

    def think(self, to: Recipient, message_id: str) -> None:
        """Begin to answer a message with a thinking stream, from any thread. Does not wait."""
        if self._loop:
            with suppress(RuntimeError):  # the server is stopping
                self._loop.call_soon_threadsafe(self._think, to, message_id)

    def _think(self, to: Recipient, message_id: str) -> None:
        if (connection := self._connection) and (stream := self._sender.think(to, message_id)):
            task = asyncio.create_task(stream.tend(connection))
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)

    async def hold(self, inbox: Inbox) -> None:
        self._loop = asyncio.get_running_loop()
        storing = asyncio.create_task(self._inbound.store(inbox))
        try:
            while True:
                try:
                    await self._hold_lease()
                except SQLAlchemyError as error:
                    log.warning("Could not take the lease on WeCom's socket (%s)", type(error).__name__)
                except Exception:
                    log.exception("WeCom's socket stopped on a fault; trying again")
                    await asyncio.sleep(AFTER_A_DROP[1])
                await asyncio.sleep(_STANDBY_SECONDS)
        finally:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._inbound.stored(), _SHUTDOWN_SECONDS)
            for task in (storing, *self._answering):
                task.cancel()

    async def _hold_lease(self) -> None:
        held = await asyncio.to_thread(self._take_lease)
        if held is None:
            self._fault = ""
            return
        self._fault = "it is connecting"
        try:
            with self._keeper.keeping(held):
                await self._stay_connected(held)
        finally:
            await asyncio.to_thread(self._release, held)

    def _take_lease(self) -> Held | None:
        with self.database.read() as tx:
            if self._lease_name in leases.live_leases(tx):
                return None
        with self.database.write() as tx:
            return leases.take(tx, self._lease_name, self._keeper.seconds)

    def _still_holds(self, held: Held) -> bool:
        try:
            with self.database.write() as tx:
                leases.fence(tx, held)
        except LeaseLost:
            return False
        except SQLAlchemyError:
            pass  # nobody else can take it meanwhile, and what arrives waits in memory
        return True

    def _release(self, held: Held) -> None:
        with suppress(SQLAlchemyError), self.database.write() as tx:
            leases.release(tx, held)

    async def _stay_connected(self, held: Held) -> None:
        now, drops, evictions = self.database.now, _Backoff(*AFTER_A_DROP), _Backoff(*AFTER_AN_EVICTION)
        # Subscribing would evict a successor, so the keeper's last check of the lease is not enough.
        while await asyncio.to_thread(self._still_holds, held):
            began = now()
            try:
                connection = await self._connect(held)
            except (Refusal, TryLater) as failure:
                error = failure.explained() if isinstance(failure, Refusal) else failure
                self._fault, pause = str(error), max(drops.after(0), getattr(error, "seconds", 0))
                if isinstance(error, SetupFault):
                    pause = WRONG_SECRET_PAUSE
                    await self._tell_operator("operator.setup_fault", reason=error.told)
            else:
                self._fault = connection.ended
                pause = (evictions if connection.evicted else drops).after(now() - began)
                if not await asyncio.to_thread(self._still_holds, held):
                    return
                if connection.evicted and pause == AFTER_AN_EVICTION[0]:
                    await self._tell_operator("operator.evicted")
            log.warning("%s. Next try in %.0f s.", self.fault().rstrip("."), pause)
            until = now() + pause
            while now() < until and not held.lost.is_set():
                await asyncio.sleep(_TICK)

    async def _connect(self, held: Held) -> Connection:
        """Connect, and return the connection once it has ended."""
        self._sender.reconnected()
        opened: asyncio.Future[Connection] = asyncio.get_running_loop().create_future()
        async with subscribed(
            self._settings, lambda frame: self._on_frame(opened, frame), self._ack_seconds
        ) as connection:
            opened.set_result(connection)
            self._connection, self._fault = connection, ""
            loops = [asyncio.create_task(loop(connection)) for loop in (self._ping, self._tend_streams)]
            try:
                while not (connection.ended or held.lost.is_set()):
                    await asyncio.sleep(_TICK)
            except asyncio.CancelledError:
                await self._own_up(connection)
                raise
            finally:
                self._connection = None
                for loop in loops:
                    loop.cancel()
                if not connection.ended:  # whoever comes next knows nothing of these streams
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._sender.tend_streams(connection, leaving=True), _SHUTDOWN_SECONDS)
                connection.end("another gateway has taken over")
        return connection

    async def _own_up(self, connection: Connection) -> None:
        """Before stopping, tell each chat whose messages could not be stored. WeCom will not send them again."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._inbound.stored(), _SHUTDOWN_SECONDS)
        chats = {Recipient(one.chat, bool(one.is_group), self._language) for one in self._inbound.unstored}
        told = {"msgtype": "markdown", "markdown": {"content": WORDING.say(self._language, "not_stored")}}
        sending = asyncio.gather(*(self._sender.send(connection, to, told, "") for to in chats), return_exceptions=True)
        with suppress(TimeoutError):
            await asyncio.wait_for(sending, _SHUTDOWN_SECONDS)

    async def _ping(self, connection: Connection) -> None:
        last, missed = self.database.now(), 0
        while missed < 2:
            await asyncio.sleep(_TICK)
            if missed or abs(self.database.now() - last) >= PING_SECONDS:
                last = self.database.now()
                try:
                    await connection.ask("ping")
                    missed = 0
                except (Refusal, TryLater):
                    missed += 1
        connection.end("two pings went unanswered")

    async def _tend_streams(self, connection: Connection) -> None:
        while True:
            await self._sender.tend_streams(connection)
            await asyncio.sleep(_TICK)

    def _on_frame(self, opened: asyncio.Future[Connection], frame: Json) -> None:
        body, request_id = part(frame, "body"), word(frame, "headers", "req_id")
        if (incoming := self._reader.read(body)) is None:
            return
        if incoming.kind == "opened":
            self._answer(opened, "aibot_respond_welcome_msg", request_id, answers.greeting, incoming)
            return
        self._inbound.add(incoming)
        if incoming.kind == "click":
            click = click_in(part(body, "event"))
            self._answer(opened, "aibot_respond_update_msg", request_id, answers.card_after, incoming, click)
        else:
            self._sender.note_request(incoming.chat, request_id, incoming.message_id)

    def _answer(
        self,
        opened: asyncio.Future[Connection],
        command: str,
        request_id: str,
        compose: Callable[..., Json | None],
        *given: object,
    ) -> None:
        async def answer() -> None:
            try:
                if body := await asyncio.to_thread(compose, self.database, *given, self._language):
                    await (await opened).ask(command, body, request_id)
            except (Refusal, TryLater, SQLAlchemyError) as error:
                log.warning("Could not answer an event in time (%s: %r).", command, error)

        task = asyncio.create_task(answer())
        self._answering.add(task)
        task.add_done_callback(self._answering.discard)

    async def _tell_operator(self, phrase: str, **values: object) -> None:
        def tell() -> None:
            with suppress(SQLAlchemyError), self.database.write() as tx:
                tell_operator(tx, phrase, **values)

        await asyncio.to_thread(tell)
