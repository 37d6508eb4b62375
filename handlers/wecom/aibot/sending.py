"""Choosing how a part goes: in a stream, as the reply to a message, or pushed. It all runs on the socket's loop."""

import asyncio
from collections import defaultdict, deque
from dataclasses import dataclass, field

from core.db.base import Json
from core.db.database import Clock
from handlers.channel import ENDED, LIVE, TryLater
from handlers.wecom.aibot.connection import Connection
from handlers.wecom.aibot.streams import THINKING, Stream
from handlers.wecom.aibot.uploads import Uploads
from handlers.wecom.errors import NO_PUSH_TO_GROUPS, REQUEST_GONE, TASK_ID_USED, Refusal
from handlers.wecom.render import content_of, with_task_id

# Later than this after a message, what goes to its chat is no longer a reply to it.
_REPLY_SECONDS = 120
# In one chat, since their refreshes count against its rate limit.
_MOST_THINKING = 2


@dataclass
class _Request:
    id: str
    at: float
    message_id: str
    streamed: bool = False


@dataclass
class _Chat:
    # WeCom allows a person only three unfinished exchanges, so each message gets a reply of its own.
    unanswered: deque[_Request] = field(default_factory=lambda: deque(maxlen=20))
    latest: _Request | None = None


@dataclass(frozen=True)
class Recipient:
    chat: str
    is_group: bool
    language: str


class Sender:
    """Sends parts over the socket. Its state is only a shortcut: without it, everything is pushed."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._chats: defaultdict[str, _Chat] = defaultdict(_Chat)
        # One to a chat, so that its refreshes fit in what the rate limit leaves.
        self._streams: dict[str, Stream] = {}
        # Streams that show only that a message was heard, oldest first.
        self._thinking: list[tuple[str, Stream]] = []
        self._uploads = Uploads(clock)

    def note_request(self, chat: str, request_id: str, message_id: str) -> None:
        state = self._chats[chat]
        if request_id and not (state.latest and state.latest.id == request_id):
            state.latest = _Request(request_id, self._clock(), message_id)
            state.unanswered.append(state.latest)

    def think(self, to: Recipient, message_id: str) -> Stream | None:
        """Open a thinking stream on a message, unless its answer has come first."""
        waiting = self._chats[to.chat].unanswered
        request = next((one for one in waiting if one.message_id == message_id), None)
        if not (request and self._is_fresh(request)) or len(self._thinking_in(to.chat)) >= _MOST_THINKING:
            return None
        waiting.remove(request)
        request.streamed = True
        stream = Stream(self._clock, request.id, request.at, "", to.language, text=THINKING)
        self._thinking.append((to.chat, stream))
        return stream

    def _thinking_in(self, chat: str) -> list[Stream]:
        return [one for its, one in self._thinking if its == chat and not (one.closed or one.ended or one.live_key)]

    def _to_replace(self, chat: str) -> Stream | None:
        """Return the thinking stream that the next part takes over. A later message's quick reply leaves it be."""
        oldest = next(iter(self._thinking_in(chat)), None)
        later = (one for one in self._chats[chat].unanswered if oldest and one.at >= oldest.asked_at)
        return None if any(map(self._is_fresh, later)) else oldest

    def reconnected(self) -> None:
        """Forget the open requests, since nothing promises that one outlives its socket."""
        for state in self._chats.values():
            state.unanswered.clear()
            if state.latest:
                state.latest.streamed = True

    async def tend_streams(self, connection: Connection, *, leaving: bool = False) -> None:
        self._streams = {chat: stream for chat, stream in self._streams.items() if not stream.closed}
        self._thinking = [(chat, one) for chat, one in self._thinking if not (one.closed or one.live_key)]
        streams = [*self._streams.values(), *(stream for _, stream in self._thinking)]
        await asyncio.gather(*(stream.tend(connection, leaving=leaving) for stream in streams))

    async def send(self, connection: Connection, to: Recipient, part: Json, key: str) -> None:
        # The end of progress is not worth a message of its own, since the result follows.
        if LIVE in part and (await self._stream(connection, to, part) or part[ENDED]):
            return
        text = part["markdown"]["content"] if part["msgtype"] == "markdown" else ""
        if (thinking := self._to_replace(to.chat)) and await thinking.give_way(connection, text):
            return
        try:
            await self._deliver(connection, to, await self._message(connection, part, key))
        except Refusal as refusal:
            if not (part["msgtype"] == "template_card" and refusal.code == TASK_ID_USED):
                raise

    async def _stream(self, connection: Connection, to: Recipient, part: Json) -> bool:
        if part["msgtype"] != "markdown":
            return False
        stream = self._streams.get(to.chat)
        may_open = (stream is None or stream.closed) and not part[ENDED]
        if may_open and (thinking := self._to_replace(to.chat)):
            thinking.live_key = part[LIVE]
            stream = self._streams[to.chat] = thinking
        elif may_open:
            request = self._unanswered(to.chat) or self._chats[to.chat].latest
            if request and not request.streamed and self._is_fresh(request):
                request.streamed = True
                stream = self._streams[to.chat] = Stream(self._clock, request.id, request.at, part[LIVE], to.language)
        if stream is None or stream.live_key != part[LIVE]:
            return False
        return await stream.show(connection, part["markdown"]["content"], ended=part[ENDED])

    async def _message(self, connection: Connection, part: Json, key: str) -> Json:
        if part["msgtype"] == "file":
            media_id = await self._uploads.media_id(connection, key, part["name"], content_of(part))
            return {"msgtype": "file", "file": {"media_id": media_id}}
        if part["msgtype"] == "template_card":
            return with_task_id(part, key)
        return {"msgtype": "markdown", "markdown": part["markdown"]}

    async def _deliver(self, connection: Connection, to: Recipient, message: Json) -> None:
        if request := self._unanswered(to.chat):
            try:
                await connection.ask("aibot_respond_msg", message, request.id)
            except Refusal as refusal:
                if isinstance(refusal.explained(), TryLater):
                    raise
            else:
                return
        try:
            await connection.ask("aibot_send_msg", {"chatid": to.chat, "chat_type": 2 if to.is_group else 1, **message})
        except Refusal as refusal:
            if refusal.code != NO_PUSH_TO_GROUPS or (latest := self._chats[to.chat].latest) is None:
                raise
            try:
                await connection.ask("aibot_respond_msg", message, latest.id)
            except Refusal as second:
                # A request too old to answer is no fault of the message, which waits until somebody writes.
                raise (refusal if second.code in REQUEST_GONE else second) from None

    def _unanswered(self, chat: str) -> _Request | None:
        waiting = self._chats[chat].unanswered
        while waiting:
            if self._is_fresh(request := waiting.popleft()):
                return request
        return None

    def _is_fresh(self, request: _Request) -> bool:
        return self._clock() - request.at < _REPLY_SECONDS
