"""WeCom's error codes, as the kinds of failure that delivery acts on."""

import re

from handlers.channel import ChannelError, ChatGone, ContentRejected, SetupFault, TryLater

STALE_TOKEN = {40001, 40014, 42001}
TASK_ID_USED = 42014

_SECRET = "Check INKROOM_WECOM__SECRET against the app's page in the admin console, and that the app is switched on."
_CORP_ID = "Check INKROOM_WECOM__CORP_ID against My Company in the admin console."
_AGENT_ID = "Check that INKROOM_WECOM__AGENT_ID and INKROOM_WECOM__SECRET belong to the same app."
_FIXES = {
    40001: _SECRET,
    41004: _SECRET,
    40013: _CORP_ID,
    41002: _CORP_ID,
    40056: _AGENT_ID,
    301002: _AGENT_ID,
    41001: "The access token was lost on the way. Check INKROOM_WECOM__BASE_URL and any proxy behind it.",
    43012: "Save Inkroom's /wecom address on the app's Receive Messages page.",
    48002: "The app may not make this call. Use the Secret of a self-built app in INKROOM_WECOM__SECRET.",
    50003: "The app is disabled. Switch it on in the admin console.",
}
_SECONDS_TO_WAIT = {-1: 0, 45033: 2, 45009: 60, 40014: 60, 42001: 60}
_BAD_RECIPIENT = {40003, 81013, 82001}
_CALLER = re.compile(r"from ip: ?([0-9a-f.:]*[0-9a-f])", re.IGNORECASE)


class Refusal(Exception):
    """An answer with an error code. WeCom's own wording is dropped, since it can echo the request."""

    def __init__(self, code: int, wording: str) -> None:
        super().__init__(code)
        self.code = code
        self._caller = match[1] if (match := _CALLER.search(wording)) else "this server's public IP address"

    def explained(self) -> ChannelError:
        refused = f"WeCom refused the call (error {self.code})."
        if self.code == 60020:
            return SetupFault(
                f"{refused} Add {self._caller} to the app's trusted IPs (企业可信IP) in the admin console."
            )
        if self.code in _FIXES:
            return SetupFault(f"{refused} {_FIXES[self.code]}")
        if self.code in _SECONDS_TO_WAIT:
            return TryLater(f"{refused} This should pass by itself.", _SECONDS_TO_WAIT[self.code])
        if self.code in _BAD_RECIPIENT:
            return out_of_reach()
        return ContentRejected(refused)


def out_of_reach() -> ChatGone:
    return ChatGone("WeCom cannot reach this member. Check that they are licensed and in the app's visible range.")
