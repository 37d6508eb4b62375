"""Importing into a book that has chapters, and what an export takes from one."""

from contextlib import contextmanager

import pytest

from core.book.changesets import Actor
from core.book.chapters import add_candidate, chapter_numbered
from core.book.scope import Book
from core.book.tables.entries import Origin, Subkind
from core.memory.outline import add_stretch
from core.memory.promotion import make_current
from core.transfer import importing
from core.transfer.exporting import Range, manuscript_of
from tests.core.transfer.samples import notes, outline, read

TITLED = "# 夜渡\n甲走到河边。\n# 雾\n乙上了船。\n# 归\n丙到了对岸。\n"
NUMBERED = "# 楔子\n从前有条河。\n# 第1章 夜渡\n甲走到河边。\n# 后记\n写完了。\n"


def bring_in(desk, text, append=False):
    @contextmanager
    def write():
        with desk.database.write() as tx:
            yield Book(tx, desk.id)

    manuscript = read(text, "a.md")
    with desk.reading() as book:
        placed = importing.place(book, manuscript, append=append)
    importing.store(write, Actor(), manuscript, placed, alone=True)
    return [(one.section.number, one.fate) for one in placed]


def exported(desk, asked=None):
    with desk.reading() as book:
        return manuscript_of(book, "txt", asked)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TITLED.replace("甲走", "甲跑"), [(1, "differs"), (2, "same"), (3, "same")]),
        (TITLED.replace("。", "！") + "# 潮\n潮退了。", [(1, "differs"), (2, "differs"), (3, "differs"), (4, "new")]),
        (TITLED.replace("夜渡\n甲走", "夜航\n甲跑"), [(1, "differs"), (2, "same"), (3, "same")]),
        (TITLED.replace("# 雾", "# 灯\n灯亮了。\n# 雾"), [(1, "same"), (None, "new"), (2, "same"), (3, "same")]),
        ("# 灯\n灯亮了。\n" + TITLED, [(None, "new"), (1, "same"), (2, "same"), (3, "same")]),
        (TITLED.replace("# 雾\n乙上了船。\n", ""), [(1, "same"), (3, "same")]),
        ("# 潮\n潮退了。\n# 雾\n又起雾了。\n# 岛\n岛上没人。", [(4, "new"), (5, "new"), (6, "new")]),
    ],
)
def test_an_edited_manuscript_without_numbers_finds_its_chapters(lone_desk, text, expected):
    bring_in(lone_desk, TITLED)
    assert bring_in(lone_desk, text) == expected
    assert len(exported(lone_desk).sections) == 3 + sum(fate == "new" for _, fate in expected)


def test_an_edited_extra_is_another_version_of_itself(lone_desk):
    bring_in(lone_desk, NUMBERED)
    edited = NUMBERED.replace("有条河", "有一条河").replace("# 后记\n写完了", "# 第2章\n乙上了船。\n# 后记\n真写完了")
    assert bring_in(lone_desk, edited) == [(None, "differs"), (1, "same"), (2, "new"), (None, "differs")]
    assert [one.text for one in exported(lone_desk).sections if not one.number] == ["从前有条河。", "写完了。"]


def test_what_is_appended_is_new_whatever_its_titles(lone_desk):
    bring_in(lone_desk, NUMBERED)
    assert bring_in(lone_desk, NUMBERED.replace("。", "！"), append=True) == [(None, "new"), (2, "new"), (None, "new")]


def test_only_a_persons_markdown_is_exported(lone_desk):
    histories = [["revision"], ["draw"], ["ending"], ["draft", "rename"]]
    histories += [["person"], ["import", "rename", "rename"], ["person", "draw", "rename"]]
    with lone_desk.editing() as changes:
        for number, origins in enumerate(histories, 1):
            chapter = chapter_numbered(changes.book, number)
            for at, origin in enumerate(origins):
                text = "**雾**散了，天亮了。" if at and origin == "draw" else f"**沈{'舟砚默'[at]}**上了船。"
                version = add_candidate(changes.book, chapter, title="", text=text, origin=origin)
            make_current(changes, chapter, version)
    assert ["**" in one.text for one in exported(lone_desk).sections] == [False] * 4 + [True] * 3


def test_planned_volumes_follow_imported_ones_and_a_gap_is_reported(desk):
    bring_in(desk, "# 第一卷 雾起\n## 第1章\n甲走到河边。")
    with desk.editing() as changes:
        for title, span in (("潮落", range(2, 4)), ("归岸", range(4, 9))):
            add_stretch(changes, Subkind.VOLUME, title, "渡河。", span, Origin.PLAN)
    for number in (2, 4):
        desk.write(number, text="船开了。", read=False)
    whole = exported(desk)
    assert [one.volume for one in whole.sections] == ["第一卷 雾起", "第2卷 潮落", "第3卷 归岸"]
    assert (outline(whole), notes(whole)) == ([(1, ""), (2, ""), (4, "")], {"unwritten": [3]})
    assert exported(desk, Range(4, 4)).sections[0].volume == "第3卷 归岸"
