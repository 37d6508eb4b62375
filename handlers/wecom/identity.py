"""How the app and its members are named."""

import re

from config.settings import WecomSettings

PLATFORM = "wecom"
# As a recipient, "@all" would mean the whole company, and "a|b" two people.
_ONE_MEMBER = re.compile(r"[^@|\s][^|\s]{0,127}")


def app_of(settings: WecomSettings) -> str:
    return f"{settings.corp_id}.{settings.agent_id}"


def is_one_member(userid: str) -> bool:
    return userid.isprintable() and _ONE_MEMBER.fullmatch(userid) is not None
