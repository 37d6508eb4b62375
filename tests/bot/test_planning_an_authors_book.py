"""Planning in a book that its author wrote: nothing is invented in silence, and their text is seen."""

import pytest

from core.agents.analysis.inferred_plan import main_cast
from core.book.changesets import Actor, changing
from core.book.tables.entries import Kind, Origin, Subkind
from core.memory.entities import ensure_entity
from core.memory.ledger import add_entry
from tests.bot.revising.shelf import opened
from tests.bot.test_exchange import imported


def test_planning_named_chapters_stores_only_those(room):
    chat = imported(room)
    room.novelist.script("outline", {"chapters": [{"number": n, "beats": f"第{n}次被压价"} for n in (6, 7)]})
    shown = chat.say("/大纲 6-7 到上海被人压价")
    assert "第7次被压价" in shown and "顺带" not in shown and "volumes" not in room.novelist.purposes


def test_volumes_invented_on_the_way_are_named(room):
    chat = imported(room)
    assert "顺带拟了：分卷和结局" in chat.say("/plan")
    assert "顺带" not in chat.say("/plan")


def test_a_half_written_chapter_is_planned_from_its_text_and_keeps_its_title(room):
    chat = imported(room)
    chat.say("/替换 4 未完\n第4章 夜航\n阿满到底还是跟来了，两只手裹得像粽子。")
    room.novelist.script("outline", {"chapters": [{"number": 4, "title": "别的名字", "beats": "船到芦墟"}]})
    chat.say("/写 4")
    assert "裹得像粽子" in room.novelist.prompts["outline"][-1]
    plan = chat.say("/大纲 4")
    assert "夜航" in plan and "别的名字" not in plan


def test_a_creditor_known_only_from_a_debt_is_not_among_the_main_cast(room):
    with opened(room, room.book(1)) as book, changing(book, Actor(), "idea") as changes:
        creditor = ensure_entity(book, "外头", "person")
        add_entry(changes, Kind.CHARACTER, "共欠440块", Origin.PLAN, subkind=Subkind.DEBT, entity_id=creditor.id)
        assert "沈舟" in main_cast(book) and "外头" not in main_cast(book)


@pytest.mark.parametrize("request_", ["/写", "/构思", "/定时 每天23点写一章"])
@pytest.mark.parametrize(
    "given",
    ["/梗概 换成：沈舟夜里摆渡，查一桩旧案。", "/存笔记 设定：渡船只在夜里开。", "/替换 1 未完\n沈舟把船撑离了岸。"],
)
def test_a_book_with_no_title_goes_on_from_whatever_its_author_gave(room, given, request_):
    chat = room.chat()
    assert "还不知道要写什么" in chat.say(request_)
    chat.say(given)
    assert "还不知道要写什么" not in chat.say(request_)
