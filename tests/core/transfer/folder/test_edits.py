"""What people do to an exported folder."""

import shutil
from contextlib import closing

import pytest
from sqlalchemy import select

from bot.locales import Translator
from core.book.chapters import find_chapter
from core.book.tables.entries import Entry, Status
from core.db.database import Database
from core.memory.guidance import files as guidance
from core.text.errors import UserError
from core.transfer.folder import packing
from core.transfer.folder.reading import read_folder
from tests.core.transfer.folder.shelf import Shelved, full_book

SKILL = "---\nname: 对白\ndescription: 短\n---\n对白不过三句。"


@pytest.fixture(scope="module")
def files(migrated_sqlite, tmp_path_factory):
    path = shutil.copy(migrated_sqlite, tmp_path_factory.mktemp("source"))
    with closing(Database(f"sqlite:///{path}")) as database:
        return full_book(database).files()


def edited(files, *edits):
    """Each edit is a path, what to replace (None for the whole file) and its replacement (None to delete)."""
    files = dict(files)
    for path, old, new in edits:
        if new is None:
            del files[path]
        else:
            assert old is None or old in files[path].decode()
            files[path] = (new if old is None else files[path].decode().replace(old, new, 1)).encode()
    return files


def test_edits_are_honoured(files, sqlite_url):
    quoted = next(one for one in read_folder(files).statements.values() if one.chapter == "2" and one.quotation)
    changed = edited(
        files,
        ("chapters/0002.md", quoted.quotation, "（删）"),
        ("chapters/0002+1.md", None, "一篇没有头信息的番外。\n"),
        ("memory/facts.md", "两人是亲兄弟。", "两人是表兄弟。"),
        ("memory/facts.md", "\n## ", "\n## M900\n船是借来的。\n- pinned：true\n\n## "),
        ("files/AGENTS.md", "不写梦境", "不写回忆"),
        ("files/SOUL.md", None, None),
        ("files/THESIS.md", None, "人终要过河。"),
        ("files/年表.md", None, "元年，发大水。"),
        ("skills/slow-burn/SKILL.md", "慢慢来", "一点一点来"),
        ("skills/new/SKILL.md", None, SKILL),
    )
    folder = read_folder(changed)
    assert folder.edited_chapters == ["2", "2+1"] and folder.withdrawn
    with closing(Database(sqlite_url)) as database:
        copy = Shelved(database).take(changed)
        prompt, again = "".join(copy.prompt()), copy.files()
        assert all(words in prompt for words in ("船是借来的", "不写回忆", "人终要过河", "一点一点来", "对白不过三句"))
        assert not any(words in prompt for words in ("不写梦境", "冷静，克制", "慢慢来"))
        assert "表兄弟" in again["memory/facts.md"].decode() and "（删）" in again["chapters/0002.md"].decode()
        with copy.open() as book:
            assert guidance.read_file(book, "年表.md") == "元年，发大水。"
            assert book.first(select(Entry.status).where(Entry.text == quoted.text)) == Status.WITHDRAWN
            assert find_chapter(book, 2).remembered_version_id is None
    assert not read_folder(again).edited_views and not read_folder(again).edited_chapters


def test_an_earlier_version_can_be_renamed_into_place(files):
    current, other = "chapters/0001.md", "chapters/0001.v2.md"
    swapped = edited(files, (other, None, None)) | {current: files[other], "chapters/0001.v1.md": files[current]}
    folder = read_folder(swapped)
    assert [one.status for one in folder.chapters["1"]] == ["superseded", "current"]
    assert folder.edited_chapters == ["1"] and folder.withdrawn


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16", "utf-16-le"])
def test_a_file_that_is_no_longer_utf8_is_refused_by_name(files, encoding):
    with pytest.raises(UserError, match="file_encoding") as refusal:
        read_folder(files | {"book.md": files["book.md"].decode().encode(encoding)})
    assert refusal.value.details["name"] == "book.md"


@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-8", "\r")])
def test_a_folder_saved_and_zipped_again_on_another_system_is_the_same(files, encoding, end):
    saved = {f"渡口/{path}": text.decode().replace("\n", end).encode(encoding) for path, text in files.items()}
    litter = {"__MACOSX/渡口/._book.md": b"\0", "渡口/.DS_Store": b"\0", "渡口/封面.png": b"\x89PNG"}
    folder = packing.folder_among([("a.zip", packing.zipped(saved | litter))])
    assert folder.skipped == ["封面.png"]
    folder.skipped = []
    assert folder == read_folder(files)


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ([("book.md", "inkroom: 1", "inkroom: 2\nnew_field: 1")], "newer Inkroom"),
        ([("book.md", None, None)], "has no book.md"),
        ([("book.md", "Asia/Shanghai", "../../x")], "In book.md, time_zone cannot be"),
        ([("book.md", "\n---\n", "\n---\nmy notes")], "of book.md: my notes"),
        ([("chapters/0002.md", "title: ", "title: [")], "of chapters/0002.md: title: ["),
        ([("chapters/0002.md", "title:", "titel:")], "chapters/0002.md has a field that I do not know: titel"),
        ([("chapters/0002.md", None, None)], "refers to chapters/0002.md"),
        ([("chapters/2.md", None, "又一个第二章")], "in chapters/2.md repeats"),
        ([("chapters/第四章.md", None, "正文")], "cannot place chapters/第四章.md"),
        ([("chapters/0000.md", None, "正文")], "cannot place chapters/0000.md"),
        ([("memory/facts.md", "\n## ", "\n## 新设定\n船\n## ")], "“新设定” on line 3 of memory/facts.md"),
        ([("memory/facts.md", "\n## ", "\n## M1\n船\n## ")], "“M1” in memory/"),
        ([("memory/facts.md", "secret_until: 40", "secret_until: 结局")], "secret_until cannot be 结局"),
        ([("memory/facts.md", "- hint: ", "hint: ")], "of memory/facts.md: hint:"),
        ([("memory/facts.md", "- hint: ", "- about: ")], "refers to memory/names.md 两人眉眼相似"),
        ([("memory/preferences.md", '"enabled": true', '"on": true')], "lacks its enabled"),
        ([("skills/slow-burn/SKILL.md", None, "没有头信息")], "skills/slow-burn/SKILL.md: "),
        ([("files/USER.md", None, "我")], "files/USER.md: A note cannot"),
        ([("files/地图.md", None, "另一张")], "“地图.md” in files/地图.md repeats"),
        ([("files/SOUL.md", "冷静", "热烈"), ("memory/preferences.md", "冷静", "温和")], "were both edited"),
    ],
)
def test_a_bad_edit_is_refused_with_its_file_and_its_cause(files, edits, said):
    with pytest.raises(UserError) as refused:
        packing.folder_among([("a.zip", packing.zipped(edited(files, *edits)))])
    assert said in Translator("en").problem(refused.value)


def test_a_link_in_a_directory_is_not_followed(files, tmp_path):
    packing.write_into(tmp_path / "book", files)
    (tmp_path / "private.md").write_text("private")
    (tmp_path / "book/files/linked.md").symlink_to(tmp_path / "private.md")
    with pytest.raises(UserError, match="folder_link"):
        packing.folder_at(tmp_path / "book")
