"""Which chats a process serves, and through which channel."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, SQLColumnExpression, false, or_

from handlers.channel import Channel


class ChannelRegistry:
    """Maps chats to channels: all their chats, or with `only`, one thread of one chat."""

    def __init__(self, channels: Sequence[Channel], only: tuple[str, str] | None) -> None:
        self._channels = {_prefix(channel): channel for channel in channels}
        self.chat_key = only[0] if only else None
        self.thread = only[1] if only else None

    def add(self, channel: Channel) -> None:
        # A new dictionary, since other threads are reading this one.
        self._channels = self._channels | {_prefix(channel): channel}

    def channel_for(self, chat_key: str) -> Channel | None:
        if self.chat_key not in (None, chat_key):
            return None
        return next((channel for prefix, channel in self._channels.items() if chat_key.startswith(prefix)), None)

    def covers(self, chat_key: SQLColumnExpression[str]) -> ColumnElement[bool]:
        if self.chat_key:
            return chat_key == self.chat_key
        return or_(false(), *(chat_key.startswith(prefix, autoescape=True) for prefix in self._channels))


def _prefix(channel: Channel) -> str:
    return f"{channel.platform}:{channel.app}:"
