"""Feishu and Lark as a `Platform`."""

from __future__ import annotations

import threading
import uuid
from collections.abc import Callable
from typing import TYPE_CHECKING

from handlers.description import Platform
from handlers.diagnostics.pasted_values import tidy_api_address

if TYPE_CHECKING:
    from aiohttp.web import RouteDef

    from config.settings import Settings
    from core.db.database import Database
    from core.tasks.leases import LeaseKeeper
    from handlers.channel import Channel, Check, Inbox, SocketConnection
    from handlers.cli.setup.draft import Draft
    from handlers.registration import Registration

_GROUP = "INKROOM_FEISHU__"
_LARK_URL = "https://open.larksuite.com"


class Feishu(Platform):
    field = "feishu"
    choices = ("feishu", "feishu-webhook", "lark", "lark-webhook")
    scan_choice = "feishu-scan"
    webhook_path = "/feishu"
    cloud_hosts = ("open.feishu.cn", "open.larksuite.com")

    def open(
        self, settings: Settings, database: Database, keeper: LeaseKeeper
    ) -> tuple[Channel, SocketConnection | None]:
        from handlers.feishu.channel import FeishuChannel
        from handlers.feishu.long_connection import FeishuConnection

        assert settings.feishu
        channel = FeishuChannel(settings.feishu, database)
        threading.Thread(target=channel.warm_up, name="warm-up", daemon=True).start()
        return channel, None if self.uses_webhook(settings) else FeishuConnection(settings.feishu)

    def uses_webhook(self, settings: Settings) -> bool:
        return bool(settings.feishu and settings.feishu.transport == "webhook")

    def routes(self, settings: Settings, inbox: Inbox) -> list[RouteDef]:
        from handlers.feishu.webhook import routes

        assert settings.feishu
        return routes(settings.feishu, inbox)

    def check(self, settings: Settings, language: str, in_use: Callable[[], bool]) -> list[Check]:
        from handlers.feishu.diagnostics import check

        assert settings.feishu
        return check(settings.feishu, language)

    def begin_scan(self, settings: Settings) -> Registration:
        from handlers.feishu.registration import FeishuRegistration

        return FeishuRegistration(settings)

    def greet(self, settings: Settings, person: str, text: str) -> str:
        from handlers.feishu.api import Api

        assert settings.feishu
        return Api(settings.feishu).chat_with(person, text, uuid.uuid4().hex)

    def current_choice(self, draft: Draft) -> str | None:
        if not draft.current(f"{_GROUP}APP_ID"):
            return None
        brand = "lark" if draft.current(f"{_GROUP}BASE_URL").rstrip("/") == _LARK_URL else "feishu"
        return brand if draft.current(f"{_GROUP}TRANSPORT").lower() == "socket" else f"{brand}-webhook"

    def ask(self, draft: Draft, choice: str) -> None:
        name, webhook = f"{_GROUP}BASE_URL", choice.endswith("webhook")
        address = _LARK_URL if choice.startswith("lark") else draft.default(name)
        # On another try, the address just typed stands. So does a proxy's or a private deployment's.
        if not draft.retrying and draft.current(name).rstrip("/") in (_LARK_URL, draft.default(name)):
            draft.forget(name)
        draft.asker.tell("where.feishu", console=f"{address}/app")
        draft.ask(f"{_GROUP}APP_ID")
        draft.ask(f"{_GROUP}APP_SECRET")
        draft.answers[f"{_GROUP}TRANSPORT"] = "webhook" if webhook else "socket"
        if webhook:
            draft.ask(f"{_GROUP}VERIFICATION_TOKEN")
            draft.ask_or_generate(f"{_GROUP}ENCRYPT_KEY", 32)
            draft.ask_public_url()
        draft.ask(name, address, normalise=tidy_api_address)

    def next_steps(self, draft: Draft, choice: str, url: str) -> list[str]:
        say = draft.asker.say
        steps, how = [say("next.feishu_scopes")], say("next.by_socket")
        if choice.endswith("webhook"):
            steps += [say("next.feishu_key", encrypt_key=draft.to_paste(f"{_GROUP}ENCRYPT_KEY"))]
            how = say("next.by_webhook", url=url)
        return steps + [say(f"next.feishu_{step}", how=how) for step in ("events", "callbacks", "publish")]
