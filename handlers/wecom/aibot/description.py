"""WeCom's AI bot as a `Platform`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from handlers.description import Platform
from handlers.diagnostics.pasted_values import tidy_address

if TYPE_CHECKING:
    from config.settings import Settings
    from core.db.database import Database
    from core.tasks.leases import LeaseKeeper
    from handlers.channel import Channel, Check, SocketConnection
    from handlers.cli.setup.draft import Draft
    from handlers.registration import Registration

_GROUP = "INKROOM_WECOM_BOT__"


class WecomBot(Platform):
    field = "wecom_bot"
    choices = ("wecom-bot",)
    scan_choice = "wecom-scan"

    def open(
        self, settings: Settings, database: Database, keeper: LeaseKeeper
    ) -> tuple[Channel, SocketConnection | None]:
        from handlers.wecom.aibot.channel import BotChannel
        from handlers.wecom.aibot.long_connection import BotConnection

        assert settings.wecom_bot
        connection = BotConnection(settings.wecom_bot, settings.language, database, keeper)
        return BotChannel(connection), connection

    def check(self, settings: Settings, language: str, in_use: Callable[[], bool]) -> list[Check]:
        from handlers.wecom.diagnostics import check_bot

        assert settings.wecom_bot
        return check_bot(settings.wecom_bot, language, in_use=in_use())

    def begin_scan(self, settings: Settings) -> Registration:
        from handlers.wecom.aibot.registration import BotRegistration

        return BotRegistration(settings.scan)

    def current_choice(self, draft: Draft) -> str | None:
        return "wecom-bot" if draft.current(f"{_GROUP}ID") else None

    def ask(self, draft: Draft, choice: str) -> None:
        draft.asker.tell("where.wecom_bot")
        draft.ask(f"{_GROUP}ID")
        draft.ask(f"{_GROUP}SECRET")
        draft.ask(f"{_GROUP}URL", draft.default(f"{_GROUP}URL"), normalise=lambda typed: tidy_address(typed, "ws"))

    def next_steps(self, draft: Draft, choice: str, url: str) -> list[str]:
        return [draft.asker.say("next.wecom_bot")]
