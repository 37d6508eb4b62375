"""The AI bot's long connection. A frame that it acks is not always one that a person is shown."""

import asyncio
import base64
import hashlib
import json
import re
import secrets
import time
from collections import defaultdict, deque
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from urllib.parse import quote

from aiohttp import WSMsgType, web

from tests.servers import eventually
from tests.standins.serving import serving
from tests.standins.wecom import crypto
from tests.standins.wecom.bot_chat import BotChat
from tests.standins.wecom.bot_scan import BotScan
from tests.standins.wecom.display import BOT_CARD, ApiError, File, Message, bot_markdown, card_message, require
from tests.standins.wecom.screen import within_rate

MINUTE, HOUR = 60, 3600


@dataclass
class Fault:
    errcode: int = 0
    # Do what was asked, and never ack it.
    lose_ack: bool = False


@dataclass
class _Stream:
    message: Message
    began: float
    last_frame: float
    content: str = ""


class WecomBotStandIn:
    id = "aib-standIn0123456789"
    secret = "stand-in-bot-secret-Qw7"
    name = "Inkroom"

    def __init__(self, clock=time.time):
        # An evicted socket stays open and answers pings, but hears nothing.
        self.evicts_by_going_deaf = False
        # A frame for an expired stream is acked and not shown, instead of getting 846608.
        self.expires_streams_silently = False
        self.pushes_to_groups = True
        self.url_safe_keys = False
        # The command of every frame; (command, body) for each that got errcode 0; (reason, body) for those accepted
        # and not shown; (command, errcode) for every refusal.
        self.calls, self.accepted, self.dropped, self.refused = [], [], [], []
        self.subscriptions = 0
        self._clock, self._skipped = clock, 0
        self._socket, self._sockets = None, set()
        self._chats, self._requests, self._streams, self._cards = {}, {}, {}, set()
        self._uploads, self._upload_times, self._media, self._offered = {}, [], {}, {}
        self._faults = defaultdict(deque)
        self._exit = ExitStack()
        self.scan = BotScan(self)

    def __enter__(self):
        app = web.Application()
        app.add_routes([web.get("/", self._serve), web.get("/files/{name}", self._download)])
        app.add_routes(self.scan.routes())
        app.on_startup.append(self._note_loop)
        self._base_url = self._exit.enter_context(serving(app))
        self.url = self._base_url.replace("http", "ws")
        return self

    def __exit__(self, *_):
        self.drop()
        self._exit.close()

    def settings(self):
        return {"id": self.id, "secret": self.secret, "url": self.url}

    def env(self):
        return {f"INKROOM_WECOM_BOT__{name.upper()}": value for name, value in self.settings().items()}

    def member(self, userid):
        """Their single chat with the bot."""
        return self._chats.setdefault(userid, BotChat(self, userid, is_group=False))

    def group(self, user="lin"):
        chat = BotChat(self, user, is_group=True)
        return self._chats.setdefault(chat.id, chat)

    def now(self):
        return self._clock() + self._skipped

    def advance(self, seconds):
        self._skipped += seconds

    def fail(self, command, times=1, **fault):
        """Spoil the next frames of a command such as "aibot_send_msg", with the fields of `Fault`."""
        self._faults[command].extend([Fault(**fault)] * times)

    @property
    def faults_waiting(self):
        return sum(map(len, list(self._faults.values())))

    @property
    def open_sockets(self):
        return len(self._sockets)

    def wait_until_connected(self, seconds=30):
        """What people say while no socket is subscribed is lost."""
        eventually(lambda: self._socket is not None, seconds, "no socket is subscribed")

    def drop(self):
        """As when the network fails."""
        self._socket = None
        for socket in list(self._sockets):
            self._run(socket.close(code=1011))

    def forget_subscription(self):
        """The socket stays open, and what is sent on it gets 846609."""
        self._socket = None

    def evict(self):
        """As when another program subscribes."""
        self._run(self._evict())

    def send_raw(self, data):
        self._run(self._socket.send_str(data))

    def pass_on(self, request, body):
        request_id = secrets.token_urlsafe(12)
        self._requests[request_id] = request
        command = "aibot_msg_callback" if request.kind == "message" else "aibot_event_callback"
        if self._socket is not None:
            self.send_raw(json.dumps({"cmd": command, "headers": {"req_id": request_id}, "body": body}))
            request.heard = True

    def offer(self, file):
        """Its address and key. The key has both of the characters in which the two alphabets differ."""
        name, key = secrets.token_hex(8), b"\xfb\xef\xff" + secrets.token_bytes(29)
        self._offered[name] = file, key, self.now() + 5 * MINUTE
        encode = base64.urlsafe_b64encode if self.url_safe_keys else base64.b64encode
        return {"url": f"{self._base_url}/files/{name}", "aeskey": encode(key).decode().rstrip("=")}

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _note_loop(self, _):
        self._loop = asyncio.get_running_loop()

    async def _download(self, request):
        file, key, expiry = self._offered[request.match_info["name"]]
        if self.now() >= expiry:
            raise web.HTTPForbidden()
        disposition = f"attachment; filename*=UTF-8''{quote(file.name)}"
        return web.Response(body=crypto.encrypt_file(key, file.content), headers={"Content-Disposition": disposition})

    async def _serve(self, request):
        socket = web.WebSocketResponse(timeout=0.2)
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            async for message in socket:
                if message.type == WSMsgType.TEXT and (ack := await self._answer(socket, json.loads(message.data))):
                    with suppress(ConnectionError):
                        await socket.send_json(ack)
        finally:
            self._sockets.discard(socket)
            self._socket = None if self._socket is socket else self._socket
        return socket

    async def _answer(self, socket, frame):
        command, request_id, body = frame["cmd"], frame["headers"]["req_id"], frame.get("body", {})
        self.calls.append(command)
        fault = self._faults[command].popleft() if self._faults[command] else Fault()
        ack = {"headers": {"req_id": request_id}, "errcode": 0, "errmsg": "ok"}
        try:
            require(not fault.errcode, fault.errcode)
            if command == "aibot_subscribe":
                await self._subscribe(socket, body)
            elif command != "ping":
                require(socket is self._socket, 846609)
                if answer := getattr(self, command.removeprefix("aibot"))(self._requests.get(request_id), body):
                    ack["body"] = answer
                self.accepted.append((command, body))
        except ApiError as error:
            self.refused.append((command, error.code))
            ack |= {"errcode": error.code, "errmsg": error.wording}
        return None if fault.lose_ack else ack

    async def _subscribe(self, socket, body):
        require((body.get("bot_id"), body.get("secret")) == (self.id, self.secret), 853000)
        require(socket is not self._socket, 45009)
        await self._evict()
        self._socket = socket
        self.subscriptions += 1

    async def _evict(self):
        socket, self._socket = self._socket, None
        if socket is not None:
            body = {"msgid": secrets.token_hex(8), "msgtype": "event", "event": {"eventtype": "disconnected_event"}}
            with suppress(ConnectionError):
                await socket.send_json({"cmd": "aibot_event_callback", "headers": {"req_id": "evicted"}, "body": body})
            if not self.evicts_by_going_deaf:
                await socket.close()

    def _send_msg(self, _, body):
        chat = self._chats.get(body.get("chatid"))
        require(chat and chat.has_bot and body.get("chat_type") == (2 if chat.is_group else 1), 93006)
        require(self.pushes_to_groups or not chat.is_group, 600039)
        require(chat.has_written, 846607)
        self._show(chat, body)

    def _respond_msg(self, request, body):
        require(request and request.kind == "message", 846605)
        require(self.now() - request.at < 24 * HOUR, 846604)
        if body.get("msgtype") == "stream":
            self._stream(request, body["stream"])
        else:
            self._show(request.chat, body)
            request.answered.set()

    def _respond_welcome_msg(self, request, body):
        self._answer_event(request, "enter_chat")
        require(body.get("msgtype") == "text" and body["text"]["content"], 40008)
        request.chat.show(Message("text", body["text"]["content"]))
        request.answered.set()

    def _respond_update_msg(self, request, body):
        self._answer_event(request, "click")
        require(body.get("response_type") == "update_template_card", 40008)
        require(body["template_card"].get("task_id") == request.message.card["task_id"], 42014)
        updated = card_message(body["template_card"], BOT_CARD)
        for user in body.get("userids", []):
            request.chat.own_views[request.message, user] = updated
        if not body.get("userids"):
            vars(request.message).update(vars(updated))
        request.answered.set()

    def _answer_event(self, request, kind):
        require(request and request.kind == kind and not request.answered.is_set(), 846605)
        require(self.now() - request.at <= 5, 846604)

    def _show(self, chat, body):
        kind = body.get("msgtype")
        require(kind in ("markdown", "template_card", "file"), 40008)
        require(isinstance(content := body.get(kind), dict), 40058)
        if kind == "markdown":
            require(content.get("content", "").strip(), 44004)
            message = bot_markdown(content["content"])
        elif kind == "file":
            file, expiry = self._media.get(content.get("media_id"), (None, 0))
            require(self.now() < expiry, 40007)
            message = Message("file", file=file)
        else:
            task_id = content.get("task_id", "")
            require(re.fullmatch(r"[A-Za-z0-9_@-]{1,128}", task_id) and task_id not in self._cards, 42014)
            message = card_message(content, BOT_CARD)
        require(chat.within_rate(self.now()), 846607)
        self._cards |= {message.card["task_id"]} if message.card else set()
        chat.show(message)

    def _stream(self, request, frame):
        """Where reports differ, the harsher holds: every frame counts towards the rate, and two idle minutes kill."""
        chat, now, shown = request.chat, self.now(), bot_markdown(frame.get("content", ""))
        require(frame.get("id") and request.stream_id in ("", frame["id"]), 6000)
        require(chat.within_rate(now), 846607)
        if not request.stream_id:
            request.stream_id = frame["id"]
            self._streams[frame["id"]] = _Stream(Message("stream", finished=False), now, now)
            chat.show(self._streams[frame["id"]].message)
        stream = self._streams[frame["id"]]
        expired = now - stream.began >= 6 * MINUTE or now - stream.last_frame >= 2 * MINUTE
        require(not expired or self.expires_streams_silently, 846608)
        same = stream.content == frame.get("content")
        if reason := "expired" if expired else "finished" if stream.message.finished else "same" if same else "":
            self.dropped.append((reason, frame))
            return
        stream.content, stream.last_frame = frame.get("content"), now
        with chat.changed:
            vars(stream.message).update(vars(shown), kind="stream", finished=bool(frame.get("finish")))
            chat.changed.notify_all()
        if frame.get("finish"):
            request.answered.set()

    def _upload_media_init(self, _, body):
        require(within_rate(self._upload_times, self.now()), 846607)
        require(body.get("type") == "file" and body.get("filename"), 40005)
        require(5 < body["total_size"] <= 20_000_000 and 1 <= body["total_chunks"] <= 100, 40006)
        upload_id = secrets.token_hex(8)
        self._uploads[upload_id] = body, {}, self.now() + 30 * MINUTE
        return {"upload_id": upload_id}

    def _upload_media_chunk(self, _, body):
        described, chunks = self._upload(body)
        data = base64.b64decode(body["base64_data"], validate=True)
        require(0 <= body["chunk_index"] < described["total_chunks"] and len(data) <= 512 * 1024, 40058)
        chunks.setdefault(body["chunk_index"], data)

    def _upload_media_finish(self, _, body):
        described, chunks = self._upload(body)
        content = b"".join(chunk for _, chunk in sorted(chunks.items()))
        require((len(chunks), len(content)) == (described["total_chunks"], described["total_size"]), 40058)
        require(described.get("md5") in (None, hashlib.md5(content).hexdigest()), 40058)
        del self._uploads[body["upload_id"]]
        media_id = secrets.token_urlsafe(24)
        self._media[media_id] = File(described["filename"], content), self.now() + 72 * HOUR
        return {"type": "file", "media_id": media_id, "created_at": int(self.now())}

    def _upload(self, body):
        require(within_rate(self._upload_times, self.now()), 846607)
        described, chunks, expiry = self._uploads.get(body.get("upload_id"), (None, None, 0))
        require(self.now() < expiry, 40058)
        return described, chunks
