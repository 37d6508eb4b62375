"""The Docs of a purged book, and a button from before a restore, through Feishu."""

import pytest

from core.ops.backup.epochs import begin_epoch
from handlers import outside_copies
from handlers.feishu import docs
from tests.handlers.feishu.room import feishu_room, new_book
from tests.servers import eventually
from tests.standins.feishu.drive import DOC_DELETE

pytestmark = pytest.mark.long


@pytest.fixture
def office(sqlite_url, monkeypatch):
    monkeypatch.setattr(docs, "WAITS", (0,) * len(docs.WAITS))
    monkeypatch.setattr(outside_copies, "POLL_SECONDS", 0.2)
    with feishu_room(sqlite_url) as room:
        yield room


def say(room, chat, *lines):
    for line in lines:
        chat.say(line)
        room.settle(chat)


def test_a_purge_deletes_the_books_docs_even_one_that_was_too_slow_and_no_others(office):
    drive, chat = office.feishu.drive, new_book(office, office.feishu.group(), 1)
    say(office, new_book(office, office.feishu.group(), 1), "/doc 1")
    others = set(drive.docs)
    with office.database.write() as tx:
        begin_epoch(tx)
    say(office, chat, "/doc 1", "/doc bible")
    drive.slow_polls = len(docs.WAITS) + 1
    say(office, chat, "/doc outline")
    assert len(drive.docs) == 4
    say(office, chat, "/archive", "/purge 渡口")
    eventually(lambda: set(drive.docs) == others)


def test_without_the_scope_the_operator_is_told_and_they_go_once_it_is_granted(office, caplog):
    drive, chat = office.feishu.drive, new_book(office, office.feishu.group(), 1)
    office.feishu.scopes.remove(DOC_DELETE)
    say(office, chat, "/doc 1", "/archive", "/purge 渡口")
    eventually(lambda: DOC_DELETE in caplog.text)
    assert drive.docs
    office.feishu.fail("lost_reply", on="delete_file")
    office.feishu.scopes.add(DOC_DELETE)
    eventually(lambda: ("delete_file", 1061007, "file has been delete") in office.feishu.refusals)
    assert not drive.docs


def test_a_button_carries_its_epoch_through_feishu(office):
    chat = new_book(office, office.feishu.group())
    say(office, chat, "/remember 河上没有桥")
    old = chat.messages[-1]
    with office.database.write() as tx:
        begin_epoch(tx)
    say(office, chat, "/remember 河上有雾")
    new = chat.messages[-1]
    chat.click(old, "撤销")
    chat.wait_for("恢复之前发的")
    chat.click(new, "撤销")
    chat.wait_for("已撤销")
