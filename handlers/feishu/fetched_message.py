"""A message as Feishu's API returns it, which is shaped differently from one in an event."""

from handlers.feishu.content import Payload


class _Mention(Payload):
    key: str
    id: str = ""
    name: str = ""


class _Body(Payload):
    content: str = ""


class FetchedMessage(Payload):
    message_id: str
    msg_type: str
    deleted: bool = False
    body: _Body = _Body()
    mentions: tuple[_Mention, ...] = ()
