"""The description that each platform's folder exports, for the server, the doctor and setup."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aiohttp.web import RouteDef

    from config.settings import Settings
    from core.db.database import Database
    from core.tasks.leases import LeaseKeeper
    from handlers.channel import Channel, Check, Inbox, SocketConnection
    from handlers.cli.setup.draft import Draft
    from handlers.registration import Registration


class Platform(ABC):
    """A chat platform. Each method imports what it needs, so that an SDK loads only if it is configured."""

    # Its group in `Settings`. The methods that take settings are called only when that group is set.
    field: str
    # What setup offers, each worded under `setup.platform`.
    choices: tuple[str, ...]
    # What setup offers for creating the bot by a scan, if the platform can.
    scan_choice = ""
    # The webhook answers without the access token, so it must check its own signature.
    webhook_path = ""
    # The vendor's own API hosts, which cannot reach a private address.
    cloud_hosts: tuple[str, ...] = ()

    @abstractmethod
    def open(
        self, settings: Settings, database: Database, keeper: LeaseKeeper
    ) -> tuple[Channel, SocketConnection | None]:
        """Return the channel, and the long connection if one is used."""

    def uses_webhook(self, settings: Settings) -> bool:
        return bool(self.webhook_path)

    def routes(self, settings: Settings, inbox: Inbox) -> list[RouteDef]:
        return []

    @abstractmethod
    def check(self, settings: Settings, language: str, in_use: Callable[[], bool]) -> list[Check]:
        """Try the settings. `in_use` says whether a server may be running with them."""

    def begin_scan(self, settings: Settings) -> Registration:
        """Ask for the code that creates a bot. Called only with a `scan_choice`, and perhaps with no group set."""
        raise NotImplementedError

    def greet(self, settings: Settings, person: str, text: str) -> str:
        """Send a text to the person who scanned, and return their private chat. Called only if the scan names them."""
        raise NotImplementedError

    @abstractmethod
    def current_choice(self, draft: Draft) -> str | None:
        """Return the choice that the present settings amount to, if any."""

    @abstractmethod
    def ask(self, draft: Draft, choice: str) -> None:
        """Ask setup's questions."""

    @abstractmethod
    def next_steps(self, draft: Draft, choice: str, url: str) -> list[str]:
        """Return what to do in the platform's console once the server runs. `url` is the webhook's."""
