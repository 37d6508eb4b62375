"""Feishu's device flow, which creates an app or adds scopes to one.

`lark_oapi.register_app` does the same, but waits for ever on a silent server and gives up at one failed poll.
"""

import base64
import gzip
import json
from urllib.parse import parse_qsl, urlencode, urlsplit

from config.settings import Settings
from core.db.base import Json
from handlers.feishu.events import CALLBACKS, EVENTS
from handlers.feishu.scopes import NEEDS, OPTIONAL
from handlers.registration import Registered, Registration, ScanFailed, fetch, say, text_at

_GROUP = "INKROOM_FEISHU__"
_FEISHU = "https://open.feishu.cn"
# Each open platform's address, and that of its accounts. Any other address serves both.
_ACCOUNTS = {_FEISHU: "https://accounts.feishu.cn", "https://open.larksuite.com": "https://accounts.larksuite.com"}
_PLATFORMS = {accounts: platform for platform, accounts in _ACCOUNTS.items()}
_ENDINGS = {"access_denied": "denied", "expired_token": "expired"}
SLOW_DOWN_SECONDS = 5


def addons() -> Json:
    """Return what the app asks for. Without Feishu's template, it gets no scope that the bot does not use."""
    scopes = [*dict.fromkeys(scope for need in NEEDS.values() for scope in need.scopes), *OPTIONAL]
    return {
        "preset": False,
        "scopes": {"tenant": scopes},
        "events": {"items": {"tenant": list(EVENTS)}},
        "callbacks": {"items": list(CALLBACKS)},
    }


class FeishuRegistration(Registration):
    """With `app_id`, that app is given the scopes and events, and no other is created."""

    def __init__(self, settings: Settings, app_id: str = "") -> None:
        base = settings.feishu.base_url.rstrip("/") if settings.feishu else _FEISHU
        self._host = (settings.scan.feishu_url or _ACCOUNTS.get(base, base)).rstrip("/")
        self._lark = settings.scan.lark_url.rstrip("/")
        self._proxy = "" if base in _ACCOUNTS else base
        if "client_secret" not in (self._post(action="init").get("supported_auth_methods") or ()):
            raise ScanFailed("unsupported")
        begun = self._post(
            action="begin", archetype="PersonalAgent", auth_method="client_secret", request_user_info="open_id"
        )
        self._device_code, address = text_at(begun, "device_code"), text_at(begun, "verification_uri_complete")
        if not (self._device_code and address.startswith(("https://", "http://"))):
            raise ScanFailed("unsupported")
        self.interval, self.seconds = _seconds(begun, "interval", 5), _seconds(begun, "expires_in", 600)
        new = {"name": "Inkroom", "desc": say(settings.language, "description"), "createOnly": "true"}
        self.content = self.link = _with_options(address, {"clientID": app_id} if app_id else new)

    def poll(self) -> Registered | None:
        answer = self._post(action="poll", device_code=self._device_code)
        moved = text_at(answer, "user_info", "tenant_brand") == "lark" and self._host != self._lark
        if moved:
            self._host = self._lark
        if (app_id := text_at(answer, "client_id")) and (secret := text_at(answer, "client_secret")):
            base = self._proxy or _PLATFORMS.get(self._host, self._host)
            values = {"APP_ID": app_id, "APP_SECRET": secret, "TRANSPORT": "socket", "BASE_URL": base}
            person = text_at(answer, "user_info", "open_id")
            return Registered({_GROUP + name: value for name, value in values.items()}, person)
        if moved:
            return self.poll()
        error = text_at(answer, "error")
        if error == "slow_down":
            self.interval += SLOW_DOWN_SECONDS
        elif error not in ("", "authorization_pending"):
            raise ScanFailed(_ENDINGS.get(error, "refused"), error[:60])
        return None

    def _post(self, **form: str) -> Json:
        return fetch("POST", f"{self._host}/oauth/v1/app/registration", data=form)


def _seconds(answer: Json, key: str, usual: float) -> float:
    value = answer.get(key)
    return value if isinstance(value, int | float) and value > 0 else usual


def _with_options(address: str, options: dict[str, str]) -> str:
    packed = gzip.compress(json.dumps(addons(), separators=(",", ":")).encode(), mtime=0)
    parts = urlsplit(address)
    query = dict(parse_qsl(parts.query)) | {"from": "sdk", "tp": "sdk", "source": "python-sdk/inkroom"} | options
    query["addons"] = base64.urlsafe_b64encode(packed).decode().rstrip("=")
    return parts._replace(query=urlencode(query)).geturl()
