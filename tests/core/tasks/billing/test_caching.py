from os.path import commonprefix

import pytest
from sqlalchemy import select, update

from config import providers
from core.book.changesets import Actor, changing
from core.book.scope import Book
from core.book.tables.entries import Entry, Origin, Status
from core.memory.ledger import find_entry
from tests.core.agents.review.test_review import DRAFT, LIE, finding
from tests.room import open_room
from tests.standins.novelist import LANTERN, chapter_text, filler, purpose_of

pytestmark = pytest.mark.long


def last(room, purpose):
    return [request["messages"] for request in room.model.requests if purpose_of(request) == purpose][-1]


def test_extraction_begins_with_the_whole_review_and_not_its_findings(room):
    chat = room.book(1)
    remark = {"kind": "pace", "quote": "又是一夜，第2位客人到了。", "problem": "太快", "fix": "让客人先摔一跤"}
    room.novelist.script("review", {"findings": [remark]})
    chat.say("/write")
    review, extraction = last(room, "review"), last(room, "extract")
    assert extraction[: len(review)] == review and "摔一跤" not in str(extraction)


def test_extraction_stands_alone_after_a_repair(room):
    chat = room.book(1)
    room.novelist.script("draft", DRAFT)
    room.novelist.script("review", {"findings": [finding(chat)]})
    room.novelist.script("repair", {"patches": [{"paragraph": 2, "text": LIE.replace("鲸", "桐")}]})
    assert "第2章记下了" in chat.say("/write")
    assert "鲸油" in "".join(room.novelist.prompts["review"]) and "鲸油" not in str(last(room, "extract"))


@pytest.mark.parametrize(("provider", "shares"), [("generic", True), ("deepseek", False)])
def test_extraction_shares_the_review_only_as_far_as_its_secrets(sqlite_url, monkeypatch, provider, shares):
    # The stand-in tells a request's purpose by the name of its schema.
    monkeypatch.setitem(providers._tables()["deepseek"], "formats", ["json_schema"])
    with open_room(sqlite_url, settings=lambda room: {"model": room.model.settings(provider=provider)}) as room:
        chat = room.chat()
        chat.say("/new 渡口 摆渡人")
        chat.say("/write")
        chat.say("/secret 9 林晚其实是河神")
        assert "第2章记下了" in chat.say("/write 别提河神")
        review, extraction = str(last(room, "review")), str(last(room, "extract"))
    assert "林晚其实是河神" in review and "河神" not in extraction
    assert "第2位客人到了" in extraction
    assert ("第2位客人到了" in commonprefix([review, extraction])) == shares  # noqa: RUF071


def test_one_chapters_prompt_begins_as_the_last_ones_did_down_to_the_story_so_far(room):
    room.book(4)
    shared = commonprefix(room.novelist.prompts["draft"][-2:])  # noqa: RUF071
    assert "渡船只在夜里开" in shared and "送走了第2位客人" in shared


@pytest.mark.parametrize("forgotten", [False, True])
def test_extraction_is_shown_what_the_review_found_unless_memory_has_changed_since(room, forgotten):
    chat = room.book(1)
    label = chat.say("/remember 从第1章起 铜铃一响就要涨潮").entry("")
    with room.database.write() as tx:  # as if read from the chapter, so that only a search brings it
        tx.execute(update(Entry).where(Entry.text.contains("铜铃")).values(origin=Origin.EXTRACTION))
    room.novelist.script("draft", f"{DRAFT}\n铜铃响了，要涨潮了。")
    room.novelist.script("review", {"findings": [finding(chat)]})

    def repair(_):
        if forgotten:
            with room.database.write() as tx:
                book = Book(tx, tx.scalar(select(Entry.workspace_id)))
                with changing(book, Actor(), "edit") as changes:
                    changes.update(find_entry(book, int(label[1:])), status=Status.FORGOTTEN)
        return {"patches": [{"paragraph": 2, "text": LIE.replace("鲸", "桐")}]}

    room.novelist._repair = repair
    assert "第2章记下了" in chat.say("/write")
    assert ("铜铃一响" in str(last(room, "extract"))) != forgotten


def test_a_genres_craft_does_not_cost_extraction_the_reviews_cache(room):
    chat = room.chat()
    for words in ("/new 渡口 都市悬疑连载，摆渡人发现每位乘客都已死去", "/rule 每章300字", "/write"):
        chat.say(words)
    review = last(room, "review")
    assert "作者启用的技法" in str(review) and last(room, "extract")[: len(review)] == review


def test_extraction_sees_the_open_threads_however_much_else_is_known(sqlite_url):
    with open_room(sqlite_url, settings=lambda room: {"context_tokens": 5000}) as room:
        chat = room.book(1)
        for at in range(20):
            chat.say(f"/remember 沈舟的风灯和桐油{filler(120, at)[0]}")
        chat.say(f"/replace 2\n{chapter_text(2, LANTERN, length=300)}")
        assert "无日期的船票" in room.novelist.prompts["extract"][-1].partition("## 伏笔")[2]
