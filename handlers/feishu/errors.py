"""What each of Feishu's refusals means for delivery, and what the operator can do about it."""

from collections.abc import Mapping

from core.text import shorten
from handlers.channel import ChannelError, ChatGone, ContentRejected, SetupFault, TargetGone, TryLater

DEAD_TOKEN = {99991661, 99991663, 99991664, 99991665, 99991671, 20013}

CHECK_ADDRESS = "Set INKROOM_FEISHU__BASE_URL to https://open.feishu.cn, or to https://open.larksuite.com for Lark."
CHECK_CREDENTIALS = (
    "Check INKROOM_FEISHU__APP_ID and INKROOM_FEISHU__APP_SECRET against Credentials in the developer console, "
    "and that INKROOM_FEISHU__BASE_URL is the platform (Feishu or Lark) on which the app was made."
)
_ENABLE_APP = "The app is disabled. Have an administrator enable it, and publish a version."
_FIXES = {
    99991403: "This month's API calls are used up. They return on the 1st; a paid edition has no such limit.",
    99991401: "Add this server's address to the IP allow-list under Security Settings in the developer console.",
    99991662: _ENABLE_APP,
    99991673: _ENABLE_APP,
    230006: "Add the Bot capability in the developer console, and publish a new version.",
}
_NO_PERMISSION = {99991672, 230027}
_BUSY = {99991400, 230020, 230049}
_CHAT_GONE = {230002, 232009, 230013, 230029, 230053, 230018, 230035, 230034, 230038}
_TARGET_GONE = {230011, 230110, 231003, 230019, 230031, 230050, 230071}


class MissingScope(SetupFault):
    pass


class FileTooLarge(ContentRejected):
    pass


def error_for(status: int, code: int | None, message: str, headers: Mapping[str, str], scope: str) -> ChannelError:
    """`scope` is the permission that the refused call needs."""
    said = f"Feishu answered HTTP {status}" + (f", code {code} ({shorten(message, 200)})." if code else ".")
    # Before the rate limit, because a spent quota is HTTP 429 too.
    if code in _FIXES:
        return SetupFault(f"{said} {_FIXES[code]}")
    if code in _NO_PERMISSION:
        return MissingScope(
            f"{said} Grant {scope} under Permissions in the developer console, and publish a new version. "
            "An external group also needs external sharing switched on."
        )
    if code in _BUSY or status == 429 or status >= 500 or "card action is lock" in message:
        return TryLater(said, _seconds_to_wait(headers))
    if code in _CHAT_GONE:
        return ChatGone(said)
    if code in _TARGET_GONE:
        return TargetGone(said)
    if code == 234037:
        return FileTooLarge(said)
    if code is None:
        return SetupFault(f"{said} That is not its API. {CHECK_ADDRESS}")
    return ContentRejected(said)


def _seconds_to_wait(headers: Mapping[str, str]) -> float:
    reset = next((value for name, value in headers.items() if name.lower() == "x-ogw-ratelimit-reset"), "")
    return min(float(reset), 300) if reset.isdecimal() else 0
