"""The operator's page for connecting a chat platform by a scan."""

import asyncio
import logging
import threading
from dataclasses import dataclass, field
from typing import Literal

import segno
from aiohttp import web
from pydantic import BaseModel, ConfigDict

from config.files import BadSetting
from config.loading import TOML_NAME, load_settings
from config.saving import SettingsFile
from config.settings import Settings
from core.db.base import Json
from core.db.database import Database
from handlers.platforms import PLATFORMS, SCANNED
from handlers.registration import Registration, ScanFailed, say
from handlers.web.access import VISITOR
from handlers.web.messages import body_of
from handlers.web.responses import data
from handlers.web.visitors import Visitor
from handlers.welcoming import welcome

log = logging.getLogger(__name__)


class Wanted(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, hide_input_in_errors=True)

    platform: Literal["feishu", "wecom_bot"]


@dataclass
class _Scan:
    shown: Json
    stop: threading.Event = field(default_factory=threading.Event)


class Scanning:
    """Holds one scan at a time. It goes on when the page is closed, since the page may be on the phone that scans."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self._settings, self._database = settings, database
        self._file = SettingsFile(settings.home / TOML_NAME)
        self._scan = _Scan({})
        self._one_at_a_time = threading.Lock()

    async def show(self, _: web.Request) -> web.Response:
        platforms = [{"id": name, "connected": bool(getattr(self._settings, name))} for name in SCANNED]
        return data({"platforms": platforms, "scan": self._scan.shown})

    async def begin(self, request: web.Request) -> web.Response:
        wanted = await body_of(request, Wanted)
        await asyncio.to_thread(self._begin, request[VISITOR], wanted.platform)
        return await self.show(request)

    def _begin(self, visitor: Visitor, platform: str) -> None:
        with self._database.read() as tx:
            language = visitor.language(tx, self._settings)
        with self._one_at_a_time:
            self._scan.stop.set()
            try:
                if getattr(load_settings(), platform) or getattr(self._settings, platform):
                    raise ScanFailed("connected")
                self._file.save({})  # an app whose secret cannot be saved should not be created
                registration = PLATFORMS[platform].begin_scan(self._settings)
            except (ScanFailed, BadSetting) as fault:
                self._scan = _Scan(_failed(fault, language))
                return
            image = segno.make_qr(registration.content, error="L").svg_data_uri(scale=4, light="white")
            how = say(language, f"how.{platform}")
            self._scan = _Scan({"outcome": "waiting", "message": how, "image": image, "link": registration.link})
            arguments = (self._scan, registration, platform, language)
            threading.Thread(target=self._finish, args=arguments, name="scan", daemon=True).start()

    def _finish(self, scan: _Scan, registration: Registration, platform: str, language: str) -> None:
        try:
            registered = registration.wait(scan.stop)
            self._file.save({name: value or None for name, value in registered.settings.items()})
            told = [say(language, "created"), *welcome(PLATFORMS[platform], registered, self._file, language)]
            scan.shown = {"outcome": "ok", "message": "\n".join(told)}
        except (ScanFailed, BadSetting) as fault:
            scan.shown = _failed(fault, language)
        except Exception as error:  # its words may quote a secret
            log.error("A scan failed with %s", type(error).__name__)
            scan.shown = _failed(ScanFailed("refused", type(error).__name__), language)


def _failed(fault: ScanFailed | BadSetting, language: str) -> Json:
    return {"outcome": "failed", "message": fault.told(language) if isinstance(fault, ScanFailed) else str(fault)}
