import pytest

from core.text.errors import UserError
from core.transfer.archive import Archive
from core.transfer.manuscript import Splitting
from core.transfer.projects.directory import files_under
from core.transfer.reading import read_manuscript
from tests.core.transfer.samples import prose, zipped

SHEET = "# 沈舟\n\n- 身份：摆渡人\n- 年龄：三十岁\n"
REPORT = "# 审查\n\n- 问题数：2\n- 节奏：偏慢\n"
KEY = "sk-" + "a1b2c3d4" * 4


def chapters(pattern, numbers=(1, 2, 3), mark="正"):
    return {pattern.format(n): f"{mark}{n}。\n\n" + "\n\n".join(prose(n)) for n in numbers}


def each(pattern, text=REPORT):
    return {pattern.format(n): text for n in (1, 2, 3)}


def brought(members, *choices):
    content = zipped({f"一个很长的文件夹名字-main/{path}": text for path, text in members.items()})
    return read_manuscript([("渡口.zip", content)], Splitting(choices=choices))


def openings(found):
    return [section.text.split("。")[0] for section in found.sections]


def note_names(found):
    return {note.name for note in found.author_notes}


@pytest.mark.parametrize(
    ("book", "notes", "left"),
    [
        (
            chapters("正文/第{:04}章-夜.md"),
            {"设定集/沈舟卡.md": SHEET, "大纲/总纲.md": SHEET, "人物关系.md": SHEET},
            each("审查报告/第{}章审查报告.md")
            | chapters("other/正文/第{}章.md", mark="别")
            | {".webnovel/state.json": "{}", "TODO.md": "检查。", "任务包/第4章-输入包.md": REPORT},
        ),
        (
            chapters("books/渡口/chapters/{:04}_夜.md"),
            {"books/渡口/story/roles/Old Tom.md": SHEET, "books/渡口/story/pending_hooks.md": SHEET},
            each("books/渡口/story/runtime/chapter-{:04}.plan.md")
            | each("books/渡口/story/snapshots/{}/current_state.md")
            | {"inkos.json": "{}"},
        ),
        (
            chapters("02小说/第{}章.md"),
            {"01角色/01沈舟.md": SHEET, "03卷纲/第1卷.md": SHEET, "05状态追踪/第3章.md": SHEET, "杂/想法.md": "雾。"},
            chapters("02小说_备份/第{}章.md", mark="旧") | chapters("剧本版/第{}集.md") | each("审阅笔记/第{}章.md"),
        ),
        (
            chapters("Novel/Part 1/ch{}.md", (1, 2)) | chapters("Novel/Part 2/ch{}.md", (3,)),
            {"People/Shen.md": SHEET, "Inbox/1 idea.md": SHEET, "Novel/Part 1/ch2 notes.md": SHEET},
            {".obsidian/app.json": "{}", "Templates/Character.md": SHEET, "Daily notes/2024-01-02.md": "Rain."},
        ),
        (
            chapters("第{}章 报告.txt", (1,)) | chapters("第{}章 密码.txt", (2, 3)),
            {"灵感.txt": "雾起了。", "第3章细纲.txt": SHEET},
            chapters("第{}章 密码 - 副本.txt", (2,), "旧") | each("第{}章-review.md") | {"CLAUDE.md": "检查。"},
        ),
        (chapters("正文/第{}章.md", (1, 2)) | chapters("存稿/第{}章.md", (3,)), {"随笔/01.md": "雾起了。"}, {}),
    ],
)
def test_a_folder_is_sorted_into_chapters_notes_and_the_rest(book, notes, left):
    found = brought(book | notes | left)
    assert (found.numbers, openings(found)) == ([1, 2, 3], ["正1", "正2", "正3"])
    assert {note.name: note.text for note in found.author_notes} == notes


def test_of_two_series_none_is_taken_until_a_person_chooses():
    members = chapters("甲/第{}章.md", mark="甲") | chapters("乙/第{}章.md", mark="乙") | {"人物/沈舟.md": SHEET}
    asked = brought(members)
    assert not asked.sections and {one.folder for one in asked.groups if one.role is None} == {"甲", "乙"}
    assert openings(brought(members, ("乙", "chapters"))) == ["乙1", "乙2", "乙3"]
    assert openings(brought(members, ("乙", "left"))) == ["甲1", "甲2", "甲3"]
    with pytest.raises(UserError, match="no_such_folder"):
        brought(members, ("丙", "chapters"))


def test_choosing_one_of_a_tools_books_leaves_the_others_notes():
    members = {"inkos.json": "{}"}
    for title in ("渡口", "风灯"):
        members |= chapters(f"books/{title}/chapters/{{}}.md", mark=title) | {f"books/{title}/story/bible.md": SHEET}
    found = brought(members, ("books/风灯/chapters", "chapters"))
    assert (found.title, openings(found)[0], note_names(found)) == ("风灯", "风灯1", {"books/风灯/story/bible.md"})


def test_a_backup_that_is_chosen_takes_the_place_of_the_chapters():
    members = chapters("正文/第{}章.md") | chapters("备份/第{}章.md", mark="旧")
    assert openings(brought(members, ("备份", "chapters"))) == ["旧1", "旧2", "旧3"]


def test_a_book_in_one_file_is_found_among_its_notes():
    text = "".join(f"第{n}章 夜\n正{n}。\n" for n in (1, 2, 3))
    found = brought({"渡口.txt": text, "世界观.md": SHEET, "沈舟.md": "他三十岁。"})
    assert (found.numbers, note_names(found)) == ([1, 2, 3], {"世界观.md", "沈舟.md"})


def test_a_vaults_properties_are_listed_and_its_links_become_words():
    text = "---\ntags:\n  - draft\nstatus: done\n---\n[[沈舟]]到了[[青石渡|渡口]]。\n"
    found = brought({".obsidian/app.json": "{}", "Chapters/01.md": text, "Chapters/02.md": "雾起了。"})
    assert (found.sections[0].text, found.left_out) == ("沈舟到了渡口。", ["tags:", "- draft", "status: done"])


def test_dot_files_and_files_of_keys_are_never_opened(monkeypatch, tmp_path):
    secret = {".env": KEY, ".tool/第1章.md": KEY, "api_key.txt": KEY, "设定/密钥.md": KEY, "config.json": KEY}
    members = chapters("正文/第{}章.md") | secret | {"设定/杂记.md": f"模型用 {KEY}", "设定/沈舟.md": SHEET}
    opened, read = [], Archive.read
    monkeypatch.setattr(Archive, "read", lambda self, path: opened.append(path.partition("/")[2]) or read(self, path))
    found = brought(members)
    assert "设定/沈舟.md" in opened and not secret.keys() & opened
    assert KEY not in repr(found) and set(found.notes["keys"]) == {"api_key.txt", "设定/密钥.md", "设定/杂记.md"}

    for path, text in members.items():
        (tmp_path / "渡口" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "渡口" / path).write_text(text)
    (tmp_path / "渡口/设定/链接.md").symlink_to(tmp_path / "渡口/.env")
    files = files_under(tmp_path / "渡口")
    assert [path for path, content in files if KEY.encode() in content] == ["渡口/设定/杂记.md"]
    on_disk = read_manuscript(files)
    assert (on_disk.title, on_disk.sections, on_disk.author_notes) == ("渡口", found.sections, found.author_notes)
    with pytest.raises(UserError, match="file_of_keys"):
        read_manuscript([(".env", KEY.encode())])


LONGFORM = (
    "---\nlongform:\n  format: scenes\n  sceneFolder: /\n  scenes:\n    - Rain\n    - - Bell\n    - 'Low fog'\n---\n"
)


@pytest.mark.parametrize(
    ("name", "index"),
    [
        ("Novel/Index.md", LONGFORM),
        ("Novel/The Ferry.md", LONGFORM),
        ("Novel/目录.md", "1. [[Rain|雨]]\n2. [[Novel/Bell]]\n3. [[Low fog]]"),
        ("SUMMARY.md", "- [一](Novel/Rain.md)\n- [二](Novel/Bell.md)\n- [三](Novel/Low%20fog.md)"),
    ],
)
def test_files_without_numbers_are_in_the_order_of_their_index(name, index):
    scenes = {f"Novel/{stem}.md": chapters("", (n,))[""] for n, stem in enumerate(("Rain", "Bell", "Low fog"), 1)}
    found = brought(scenes | {name: index})
    assert (found.numbers, openings(found)) == ([1, 2, 3], ["正1", "正2", "正3"])


@pytest.mark.parametrize(
    "indexes",
    [
        {"正文/第二卷/index.md": "[[Rain]] [[Bell]] [[Fog]]", "正文/第一卷/index.md": "[[Wind]] [[Rain]]"},
        {"目录.md": "[[第一卷/Wind]] [[第一卷/Rain]] [[第二卷/Rain]] [[第二卷/Bell]] [[第二卷/Fog]]"},
    ],
)
def test_an_index_keeps_volumes_in_their_order_and_namesakes_apart(indexes):
    stems = ("第一卷/Wind", "第一卷/Rain", "第二卷/Rain", "第二卷/Bell", "第二卷/Fog")
    scenes = {f"正文/{stem}.md": chapters("", (n,))[""] for n, stem in enumerate(stems, 1)}
    assert openings(brought(scenes | indexes)) == [f"正{n}" for n in range(1, 6)]
