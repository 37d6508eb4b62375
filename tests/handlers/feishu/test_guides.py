"""What the guides give to paste is what the bot needs."""

import json
import re
from collections import Counter

import pytest

from bot.commands.table import BY_NAME
from bot.parsing import split_command
from handlers.feishu.events import incoming_of
from handlers.feishu.scopes import NEEDS, OPTIONAL
from tests.handlers.feishu.test_webhook import EXPECTED, event
from tests.product import CHECKOUT


@pytest.mark.parametrize("name", ["feishu.md", "feishu.zh.md"])
def test_scopes_events_and_menu_keys(name):
    guide = (CHECKOUT / "docs" / name).read_text(encoding="utf-8")
    scopes = json.loads(re.search(r"```json\n(.*?)```", guide, re.DOTALL)[1])["scopes"]["tenant"]
    assert scopes == [*(scope for need in NEEDS.values() for scope in need.scopes), *OPTIONAL]
    assert all(event(fixture)["header"]["event_type"] in guide for fixture in EXPECTED if EXPECTED[fixture])
    menu = re.findall(r"^\| ([^|`]+) \| [^|`]+ \| `([a-z_]+)` \|$", guide, re.MULTILINE)
    tops = Counter(top for top, _ in menu)
    assert len(menu) >= 5 and len(tops) <= 3 and max(tops.values()) <= 5
    for _, key in menu:
        tap = event("menu")
        tap["event"]["event_key"] = key
        assert split_command(incoming_of(tap).text, BY_NAME)[0], key
