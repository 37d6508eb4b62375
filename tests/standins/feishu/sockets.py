"""Feishu's end of the long connection."""

import asyncio
import base64
import itertools
import json
import random
from concurrent.futures import Future

from aiohttp import WSMsgType, web

from tests.standins.feishu.events import DEADLINE_SECONDS
from tests.standins.feishu.frames import CONTROL, DATA, Frame
from tests.standins.feishu.messages import new_id
from tests.standins.feishu.refusal import Refusal

SERVICE = 33554678


class Sockets:
    def __init__(self, tenant):
        self.tenant = tenant
        self.most = 50
        self.forbidden = False
        self.ping_interval = 120
        # A longer event is split, and its last part sent first.
        self.part_bytes = 4096
        # How long an event waits for a connection. It stands for Feishu's redelivery.
        self.patience = 60
        # Connections that stay open and pass nothing, as behind a router that forgot them.
        self.deaf = set()
        self.open = {}
        self.connections = self.pings = 0
        # Each breach of the protocol. Any fails the test.
        self.complaints = []
        self._tickets = set()
        self._awaited = {}
        self._numbers = itertools.count(1)
        self._random = random.Random(0)

    async def bootstrap(self, request):
        body, tenant = await request.json(), self.tenant
        if not tenant.right_domain:
            raise Refusal(1000040351, "Incorrect domain name", 200)
        if body != {"AppID": tenant.app_id, "AppSecret": tenant.app_secret}:
            raise Refusal(1000040345, "app_id or app_secret is invalid", 200)
        self._tickets.add(ticket := new_id("ticket"))
        url = f"ws://{request.host}/ws/v2?device_id=7&service_id={SERVICE}&ticket={ticket}%2F"
        return {"data": {"URL": url, "ClientConfig": self._config()}}

    async def connect(self, request):
        ticket = request.raw_path.rpartition("ticket=")[2]
        if self.forbidden or not ticket.endswith("%2F") or ticket[:-3] not in self._tickets:
            return web.Response(status=403, headers={"handshake-status": "403", "handshake-msg": "forbidden"})
        self._tickets.remove(ticket[:-3])
        if len(self.open) >= self.most:
            refusal = {"handshake-status": "514", "handshake-msg": "auth failed", "handshake-autherrcode": "1000040350"}
            return web.Response(status=400, headers=refusal)
        socket = web.WebSocketResponse(autoping=False)
        await socket.prepare(request)
        self._loop = asyncio.get_running_loop()
        with self.tenant.changed:
            self.open[socket] = request.transport
            self.connections += 1
            self.tenant.changed.notify_all()
        try:
            async for message in socket:
                if socket not in self.deaf:
                    await self._receive(socket, message)
        finally:
            self.open.pop(socket, None)
        return socket

    def wait(self):
        """An open connection, or None if none comes."""
        with self.tenant.changed:
            sockets = self.tenant.changed.wait_for(lambda: list(self.open), self.patience)
        return self._random.choice(sockets) if sockets else None

    def drop(self):
        """Cuts every connection, with no goodbye."""
        while self.open:
            self._loop.call_soon_threadsafe(self.open.popitem()[1].abort)

    def send(self, data):
        """Any bytes at all."""
        socket = self.wait()
        asyncio.run_coroutine_threadsafe(socket.send_bytes(data), self._loop).result()

    def push(self, payload):
        """The ack's code, or 0 if none came in time, and the response that it carried."""
        if (socket := self.wait()) is None:
            return 0, {}
        is_click = payload["header"]["event_type"] == "card.action.trigger"
        body = json.dumps(payload, ensure_ascii=False).encode()
        parts = [body[at : at + self.part_bytes] for at in range(0, len(body), self.part_bytes)]
        kind = self.tenant.click_frame_type if is_click else "event"
        headers = {"type": kind, "message_id": new_id("frame"), "trace_id": new_id("trace"), "sum": str(len(parts))}
        frames = [
            Frame(next(self._numbers), 2**63 + seq, SERVICE, DATA, headers | {"seq": str(seq)}, part)
            for seq, part in reversed(list(enumerate(parts)))
        ]
        self._awaited[headers["message_id"]] = (frames[-1], ack := Future())
        try:
            for frame in frames:
                asyncio.run_coroutine_threadsafe(socket.send_bytes(frame.encoded()), self._loop).result()
            return ack.result(DEADLINE_SECONDS)
        except (TimeoutError, ConnectionError):
            return 0, {}

    async def _receive(self, socket, message):
        if message.type == WSMsgType.PING:
            await socket.pong(message.data)
        elif message.type != WSMsgType.ERROR:
            try:
                assert message.type == WSMsgType.BINARY, "frames are binary"
                frame = Frame.decoded(message.data)
                assert frame.service == SERVICE, "the service is the one in the URL"
                await self._ping(socket, frame) if frame.method == CONTROL else self._ack(frame)
            except (AssertionError, LookupError, ValueError) as breach:
                self.complaints.append(repr(breach))

    async def _ping(self, socket, frame):
        assert frame.headers == {"type": "ping"}, "the one control frame is a ping"
        self.pings += 1
        pong = Frame(0, 0, SERVICE, CONTROL, {"type": "pong"}, json.dumps(self._config()).encode())
        await socket.send_bytes(pong.encoded())

    def _ack(self, frame):
        sent, ack = self._awaited.pop(frame.headers["message_id"])
        assert frame.headers.pop("biz_rt").isdecimal(), "an ack says how long it took"
        assert (frame.seq_id, frame.log_id, frame.headers) == (sent.seq_id, sent.log_id, sent.headers), "not its frame"
        answer = json.loads(frame.payload)
        assert answer["code"] in (200, 500), "an ack's code is 200 or 500"
        reply = json.loads(base64.b64decode(answer["data"], validate=True)) if "data" in answer else {}
        ack.set_result((answer["code"], reply))

    def _config(self):
        return {
            "ReconnectCount": -1,
            "ReconnectInterval": 120,
            "ReconnectNonce": 30,
            "PingInterval": self.ping_interval,
        }
