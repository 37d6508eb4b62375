import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from sqlalchemy import inspect, select

from core.book.search.query import search
from core.book.tables.entries import Alias, Entity, Entry
from core.book.tables.manuscript import Chapter, Version
from core.memory.ledger import remember
from core.text.errors import UserError
from core.transfer.folder import describing, restoring
from core.transfer.folder.markup import Block, as_blocks, blocks_of, front_matter_of, with_front_matter
from tests.core.memory.desk import undo
from tests.core.transfer.folder.shelf import Shelved, full_book

MARKUP = ["---", "## M3", "> ", "- pinned: true", "\\", "\n", "\r\n", ": ", " #", '"', "[", "no"]
TEXTS = st.lists(st.sampled_from([*MARKUP, *" \t　\x1b\x85\u2028\ufeff&*'渡😀"])).map("".join)


@given(TEXTS, TEXTS, TEXTS)
@example("\n\n- a: b\n", "\n", "")
def test_any_text_survives_both_shapes_of_file(text, quotation, value):
    block = Block(value, text, quotation, {"hint": value, "giveaways": [value]}, line=3)
    assert list(blocks_of("a.md", as_blocks("t", [block]))) == [block]
    assert front_matter_of("a.md", with_front_matter({"title": value}, text)) == ({"title": value}, text)


def timeline(shelved):
    with shelved.open() as book:
        columns = Entry.number, Entry.status, Entry.starts, Entry.ends, Entry.succeeds, Entry.contested
        return book.execute(select(*columns).order_by(Entry.number)).all()


def test_a_book_comes_back_whole_from_an_import_that_was_cut_short(database, monkeypatch):
    source = full_book(database)
    files, copy = source.files(), Shelved(database)
    monkeypatch.setattr(restoring, "_BATCH_ROWS", 25)

    def breathe(_, left=iter(range(3))):  # noqa: B008
        if next(left, None) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr("time.sleep", breathe)
    with pytest.raises(KeyboardInterrupt):
        copy.take(files)
    assert copy.files() != files

    assert copy.take(files).files() == files
    assert timeline(copy) == timeline(source)
    assert copy.prompt() == source.prompt() and copy.prompt(2) == source.prompt(2)
    assert "三招之内见分晓" in "".join(copy.prompt()) and "亲兄弟" not in "".join(copy.prompt())
    assert not any(".." in path or "地图" in path for path in files)
    with copy.open() as book:
        assert search(book, "很久以前", top=1)[0].text == "很久以前。"
        assert book.workspace.last_changeset_number == 1 and book.workspace.untidied_changes == 0
        undo(book, 1)
    left = copy.files()
    assert [path for path in left if re.fullmatch(r"chapters/[\d+]+\.md|(files|skills)/.*", path)] == [
        "chapters/0001.md"  # it is published
    ]


def test_a_book_with_anything_in_it_is_left_alone(database):
    source, used = Shelved(database), Shelved(database)
    for shelved, text in ((source, "河在城东。"), (used, "河在城西。")):
        with shelved.changing() as changes:
            remember(changes, text, None)
    before = used.files()
    with pytest.raises(UserError, match="folder_needs_blank"):
        used.take(source.files())
    assert used.files() == before


def test_every_column_travels_or_is_known_to_stay():
    """A new column fails this until the folder carries it."""
    known = {
        Chapter: "position number volume current_version_id remembered_version_id published unfinished removed "
        "approved_version_id",
        Version: "chapter_id number status length author_id task_id created_at " + " ".join(describing.SAME_IN_TEXT),
        Entity: "name kind",
        Alias: "entity_id name folded head chapter_id by_person live",
        Entry: "number entity_id other_entity_id details chapter_id version_id author_id created_at clashes_with_id "
        "secret_until_id slot starts ends succeeds contested " + " ".join(describing.SAME_IN_STATEMENT),
    }
    for table, names in known.items():
        assert set(inspect(table).column_attrs.keys()) - {"id", "workspace_id", "revision"} == set(names.split())
