"""Creating an AI bot by a scan, as WeCom's own command-line tool does. WeCom publishes no page on it."""

import sys
from urllib.parse import urlencode

from config.settings import ScanSettings
from handlers.registration import Registered, Registration, ScanFailed, fetch, text_at

_GROUP = "INKROOM_WECOM_BOT__"
_SOURCE = "inkroom"
_SYSTEMS = {"darwin": 1, "win32": 2, "linux": 3}


class BotRegistration(Registration):
    seconds, interval = 300, 3

    def __init__(self, settings: ScanSettings) -> None:
        host = settings.wecom_url.rstrip("/")
        self._url = f"{host}/ai/qc"
        # Any address but WeCom's own serves the long connection too.
        self._socket = "" if host == ScanSettings().wecom_url else host.replace("http", "ws", 1)
        made = fetch("GET", f"{self._url}/generate", params={"source": _SOURCE, "plat": _SYSTEMS.get(sys.platform, 0)})
        # Whoever knows the code can collect the bot's secret.
        self._code, self.content = text_at(made, "data", "scode"), text_at(made, "data", "auth_url")
        if not (self._code and self.content):
            raise ScanFailed("unsupported")
        self.link = f"{self._url}/gen?{urlencode({'source': _SOURCE, 'scode': self._code})}"

    def poll(self) -> Registered | None:
        answer = fetch("GET", f"{self._url}/query_result", params={"scode": self._code})
        if text_at(answer, "data", "status") != "success":
            return None
        bot, secret = (text_at(answer, "data", "bot_info", key) for key in ("botid", "secret"))
        if not (bot and secret):
            raise ScanFailed("unsupported")
        return Registered({f"{_GROUP}ID": bot, f"{_GROUP}SECRET": secret, f"{_GROUP}URL": self._socket})
