"""A lead's sheet after 5,000 chapters: thousands of transactions, and hundreds of things, secrets and deadlines."""

from contextlib import closing

import pytest
from sqlalchemy import event

from core.book.chapters import chapter_numbered
from core.book.tables.entries import Entry, Kind, Origin
from core.context.chapter_prompts import Limits
from core.db.database import Database
from core.memory import entities, ledger
from tests.core.memory.desk import Desk

pytestmark = pytest.mark.long

LIMITS = Limits(window=128_000, context_tokens=6000)


def serial(database, last):
    """Chapter 1 sets a rank, a purse, a sword, a debt and a vow. Every tenth chapter piles more on."""
    desk = Desk(database, f"book{last}")
    with desk.editing() as changes:
        book, lines = changes.book, []
        lead, lender, shop = (entities.ensure_entity(book, name, "person").id for name in ("林越", "陈默", "掌柜"))

        def add(number, subkind, name, text, details, subject=lead, other=None):
            place = {"chapter_id": chapter_numbered(book, number).id, "number": len(lines) + 1}
            about = {"entity_id": subject, "other_entity_id": other, "subkind": subkind, "attribute": name}
            lines.append(
                ledger.numbered_entry(
                    changes, Kind.CHARACTER, text, Origin.EXTRACTION, details=details, **place, **about
                )
            )

        def hold(number, name):
            thing = entities.ensure_entity(book, name, "thing").id
            add(number, "holding", "", "在林越手里", {"state": "held"}, thing, lead)

        add(1, "standing", "修为", "凝气一层", {})
        add(1, "amount", "灵石", "共7块", {"op": "total", "amount": 7, "unit": "块"})
        add(1, "debt", "银子", "欠9两", {"op": "gain", "amount": 9, "unit": "两", "day": 2}, other=lender)
        add(1, "deadline", "问剑之约", "三天后", {"day": 3})
        add(1, "knowledge", "身世", "不知道", {"knows": False})
        hold(1, "青钢剑")
        for number in range(10, last + 1, 10):
            for _ in range(4):
                add(number, "amount", "灵石", "+1块", {"op": "gain", "amount": 1, "unit": "块"})
            add(number, "debt", "酒钱", "已清", {"op": "total", "amount": 0}, other=shop)
            add(number, "deadline", f"差事{number}", "已了结", {"day": 1, "done": True})
            add(number, "knowledge", f"秘闻{number}", "知道", {"knows": True})
            hold(number, f"法宝{number}号")
        book.workspace.last_entry_number = len(lines)
        ledger.add_numbered(changes, lines)
    return desk


def prompt_and_cost(desk, number):
    """The cost is how many entries were loaded."""
    loaded = []

    def count(entry, _):
        loaded.append(entry.id)

    event.listen(Entry, "load", count)
    try:
        return desk.prompt(number, "林越拔出青钢剑", LIMITS), len(loaded)
    finally:
        event.remove(Entry, "load", count)


def test_the_sheet_keeps_its_size_and_its_oldest_open_lines(sqlite_url):
    with closing(Database(sqlite_url)) as database:
        (short, _), (long, cost) = (prompt_and_cost(serial(database, last), last + 1) for last in (200, 5000))
    shown = "\n".join(message.content for message in long.messages)
    assert long.manifest["tokens"] <= min(long.manifest["budget"], short.manifest["tokens"] * 1.15)
    lines = (
        "灵石：2007块",
        "修为：凝气一层",
        "欠陈默的银子：9两",
        "问剑之约",
        "青钢剑：在林越手里",
        "法宝5000号",
        "秘闻5000",
        "还不知道：身世",
    )
    assert [line for line in lines if line not in shown] == []
    assert cost < 2000 + 2000  # each transaction once, and a bounded rest
