"""Creating a platform's app by scanning a QR code: what the platforms' flows share."""

import threading
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

import requests

from config.settings import AccessSettings
from core.db.base import Json
from handlers.diagnostics.pasted_values import is_private
from handlers.diagnostics.verdicts import VERDICTS

CALL_SECONDS = 10.0


class ScanFailed(Exception):
    """The scan has ended with no app. `reason` is worded under `scan.failed`, and nothing here holds a secret."""

    def __init__(self, reason: str, code: str = "") -> None:
        super().__init__(reason)
        self.reason, self.code = reason, code

    def told(self, language: str) -> str:
        return say(language, f"failed.{self.reason}", code=self.code)


@dataclass(frozen=True)
class Registered:
    # By INKROOM_ name. An empty value removes the setting.
    settings: dict[str, str] = field(repr=False)
    # The id of whoever scanned, if the platform tells it.
    person: str = ""


class Registration(ABC):
    """A scan under way. Making one asks the platform for a code, and may raise `ScanFailed`."""

    # What the QR code holds, and a page to open instead.
    content: str
    link: str
    # How long the code lasts, and the wait between two polls.
    seconds: float
    interval: float

    @abstractmethod
    def poll(self) -> Registered | None:
        """Return the app, or None while nobody has confirmed it."""

    def wait(self, stop: threading.Event) -> Registered:
        """Poll until there is an app. A poll that gets no answer is repeated, since the app may exist by then."""
        deadline, ending = time.monotonic() + self.seconds, "expired"
        while time.monotonic() < deadline:
            try:
                if registered := self.poll():
                    return registered
                ending = "expired"
            except ScanFailed as failure:
                if failure.reason != "unreachable":
                    raise
                ending = failure.reason
            if stop.wait(self.interval):
                raise ScanFailed("cancelled")
        raise ScanFailed(ending)


def fetch(method: str, url: str, **options: Any) -> Json:
    """Return the JSON object that answers a request. A device flow sends its refusals with status 400."""
    with requests.Session() as session:
        session.trust_env = not is_private(url)
        try:
            response = session.request(method, url, timeout=CALL_SECONDS, allow_redirects=False, **options)
            answer = response.json()
        except (requests.RequestException, ValueError):
            raise ScanFailed("unreachable") from None  # its words quote the address, with the code in it
    if response.status_code >= 500 or not isinstance(answer, dict):
        raise ScanFailed("unreachable")
    return answer


def text_at(answer: Any, *path: str) -> str:
    """Return the string under those keys, or ""."""
    for key in path:
        answer = answer.get(key) if isinstance(answer, dict) else None
    return answer if isinstance(answer, str) else ""


def admitting(access: AccessSettings, person: str, chat: str) -> dict[str, str]:
    """Return the settings that let a person in. No list is begun, which would shut everybody else out."""
    name, listed, own = ("PEOPLE", access.people, person) if access.people else ("CHATS", access.chats, chat)
    return {f"INKROOM_ACCESS__{name}": ",".join([*listed, own])} if listed and own and own not in listed else {}


def say(language: str, key: str, **values: object) -> str:
    return VERDICTS.say(language, f"scan.{key}", **values)
