"""The list of chat platforms, and opening those that are configured."""

from dataclasses import dataclass, field

from config.settings import Settings
from core.book.directory import WORKBENCH
from core.db.database import Database
from core.tasks.leases import LeaseKeeper
from handlers.channel import Channel, SocketConnection
from handlers.description import Platform
from handlers.feishu.description import Feishu
from handlers.web.channel import WebChannel
from handlers.wecom.aibot.description import WecomBot
from handlers.wecom.description import WecomApp

# By settings group, in the order of setup's menu.
PLATFORMS: dict[str, Platform] = {one.field: one for one in (Feishu(), WecomBot(), WecomApp())}
SCANNED = tuple(name for name, one in PLATFORMS.items() if one.scan_choice)
WEBHOOK_PATHS = tuple(one.webhook_path for one in PLATFORMS.values() if one.webhook_path)


@dataclass
class Platforms:
    channels: list[Channel]
    connections: list[SocketConnection] = field(default_factory=list)
    _opened: set[str] = field(default_factory=set)

    def open_new(self, settings: Settings, database: Database, keeper: LeaseKeeper) -> list[Channel]:
        """Open the configured platforms that are not open yet, and return their channels."""
        before = len(self.channels)
        for platform in _configured(settings):
            if platform.field not in self._opened:
                self._opened.add(platform.field)
                channel, connection = platform.open(settings, database, keeper)
                self.channels.append(channel)
                if connection:
                    self.connections.append(connection)
        return self.channels[before:]


def open_platforms(settings: Settings, database: Database, keeper: LeaseKeeper) -> Platforms:
    opened = Platforms([WebChannel(), WebChannel(WORKBENCH)])
    opened.open_new(settings, database, keeper)
    return opened


def webhook_platforms(settings: Settings) -> list[Platform]:
    return [one for one in _configured(settings) if one.uses_webhook(settings)]


def _configured(settings: Settings) -> list[Platform]:
    return [one for one in PLATFORMS.values() if getattr(settings, one.field)]
