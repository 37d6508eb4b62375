import io
import struct
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from core.memory.blurb import Blurb
from core.text.decoding import decode_text
from core.text.errors import UserError
from core.transfer.formats import epub as epub_format
from core.transfer.formats import plain, word
from core.transfer.limits import MAX_BYTES
from core.transfer.manuscript import Manuscript, Section
from tests.core.transfer.samples import book, notes, outline, prose, read, zipped

SIMPLIFIED = book("第一章 夜渡", "第二章 风灯")
TRADITIONAL = "第一章 夜渡\n沈舟把風燈掛上船頭，霧從河面漫上來。\n「這一夜不該開船。」老趙說。\n"
ENGLISH = "Chapter 1\n“The passenger’s coins were wet,” he said—and left the café.\n"
TEXT = "\n".join(prose(1))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((SIMPLIFIED, name) for name in ("utf-8-sig", "gbk", "utf-16", "utf-16-le", "utf-32")),
        *((TRADITIONAL, name) for name in ("big5", "gbk", "utf-16-le")),
        *((ENGLISH, name) for name in ("cp1252", "utf-16-le", "gb18030")),
        ("沈舟怕水", "gbk"),
        ("他不會游泳", "big5"),
        (SIMPLIFIED + "𠮷\ue816", "gb18030"),
        ("x" * 50_001 + SIMPLIFIED, "gbk"),
    ],
    ids=lambda value: value[:9],
)
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_text_is_read_however_it_was_saved(text, encoding, line_end):
    assert decode_text("a.txt", text.replace("\n", line_end).encode(encoding)) == text


def test_a_file_cut_in_mid_character_is_refused():
    with pytest.raises(UserError, match="file_encoding"):
        read(SIMPLIFIED.strip().encode()[:-1])


def test_a_character_that_was_lost_before_saving_is_reported():
    assert notes(read(f"{SIMPLIFIED.strip()}\ufffd".encode())) == {"damaged": [2]}


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-32-be", "gb18030"])
def test_a_byte_order_mark_is_followed_and_dropped(encoding):
    assert decode_text("a.txt", f"\ufeff{SIMPLIFIED}".encode(encoding)) == SIMPLIFIED


def test_stray_control_characters_are_dropped():
    assert decode_text("a.txt", f"\x1b[32m{ENGLISH}\0{ENGLISH}\x1b[0m\x1a".encode()) == ENGLISH * 2


def locked_zip():
    content = bytearray(zipped({"1.txt": TEXT}))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    return bytes(content)


def epub(pages, extra=None):
    items = "".join(
        f'<item id="p{at}" href="{name}" media-type="application/xhtml+xml"/>' for at, name in enumerate(pages)
    )
    spine = "".join(f'<itemref idref="p{at}"/>' for at in range(len(pages)))
    package = f'<package><manifest>{items}<item href="toc.ncx"/></manifest><spine>{spine}</spine></package>'
    container = '<container><rootfile full-path="o/p.opf"/></container>'
    pages = {f"o/{name}": f"<html><head><title/></head><body>{body}</body></html>" for name, body in pages.items()}
    return zipped({"META-INF/container.xml": container, "o/p.opf": package, **pages, **(extra or {})})


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("a.txt", b"%PDF-1.7", "file_unsupported"),
        ("a.doc", b"{\\rtf1", "file_unsupported"),
        ("a.doc", b"\xd0\xcf\x11\xe0" + bytes(99), "file_old_word"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "file_locked"),
        ("a.zip", locked_zip(), "file_locked"),
        ("a.epub", epub({"a": "x"}, {"META-INF/encryption.xml": '<e><c URI="o/a"/></e>'}), "file_locked"),
        ("a.docx", zipped({"word/document.xml": TEXT})[:-30], "file_broken"),
        ("a.docx", zipped({"word/document.xml": "<w"}), "file_broken"),
        ("a.xlsx", zipped({"[Content_Types].xml": ""}), "file_unsupported"),
        ("a.zip", zipped({"a.pdf": "%PDF", "b.zip": ""}), "archive_without_text"),
        ("a.zip", zipped({"1.txt": TEXT}, zipfile.ZIP_BZIP2), "file_packing"),
        ("a.txt", b"fog " * 500_001, "file_unsplit"),
        ("a.txt", b" \r\n", "file_empty"),
        ("a.txt", bytes(range(256)) * 9, "file_encoding"),
        ("a.txt", ENGLISH.encode("mac-roman") * 9, "file_garbled"),
        ("a.txt", SIMPLIFIED.encode("utf-16-be"), "file_encoding"),
        ("a.txt", "Глава первая. Туман поднимался от реки, и паромщик молчал.".encode("cp1251") * 9, "file_encoding"),
        ("a.txt", SIMPLIFIED.encode() * 30 + SIMPLIFIED.encode("gbk"), "file_encoding"),
        ("a.txt", SIMPLIFIED.encode().decode("cp1252", "ignore").encode(), "file_garbled"),
        ("a.jsonl", b'{"number": 1, "text": "x"}\n{"number": "two"}', "file_bad_line"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_by_its_cause(name, content, code):
    with pytest.raises(UserError, match=code) as refusal:
        read(content, name)
    assert refusal.value.details["name"] == name


def test_bombs_are_refused_even_when_they_lie_or_nest():
    half = zipped({"word/document.xml": b"<a>" + (b"<b>" + b" " * 2**20 + b"</b>") * 26 + b"</a>"})
    with pytest.raises(UserError, match="manuscript_too_large"):
        read(zipped({"1.docx": half, "2.docx": half}), "a.zip")
    bomb = bytearray(zipped({"1.txt": b" " * (MAX_BYTES + 1)}))
    with pytest.raises(UserError, match="manuscript_too_large"):
        read(bytes(bomb), "a.zip")
    struct.pack_into("<I", bomb, bomb.index(b"PK\x01\x02") + 24, 100)
    with pytest.raises(UserError, match="file_broken"):
        read(bytes(bomb), "a.zip")


def test_paths_and_entities_reach_nothing_outside(tmp_path):
    (tmp_path / "secret.txt").write_text("a secret")
    for folder in ("../..", tmp_path):
        assert read(zipped({f"{folder}/1.txt": TEXT, f"{folder}/2.txt": "雾。"}), "a.zip").numbers == [1, 2]
    entity = (
        f'<!DOCTYPE d [<!ENTITY e SYSTEM "file://{tmp_path}/secret.txt">]><d xmlns="w"><p><r><t>雾。&e;</t></r></p></d>'
    )
    assert read(zipped({"word/document.xml": entity}), "a.docx").sections[0].text == "雾。"
    assert [path.name for path in tmp_path.iterdir()] == ["secret.txt"]


@pytest.mark.parametrize(
    "names",
    [
        ("1.txt", "2.TXT", "10.txt"),
        ("第一章 夜渡.txt", "第二章.txt", "第十章 归人.md"),
        ("渡口/001-夜渡.txt", "渡口/002风灯.txt", "渡口/010 归人.txt"),
        ("chapter_1.txt", "Chapter 2.txt", "ch10.txt"),
        ("渡口_1.txt", "渡口第2章.txt", "渡口_10.txt"),
    ],
)
def test_a_zip_is_read_in_the_order_of_its_numbers(names):
    members = {name: "\n".join(prose(at)).encode("gbk" if at else "utf-16") for at, name in enumerate(names)}
    litter = {"__MACOSX/._1.txt": b"\0\5", "封面.jpg": "", "后记.txt": "完了。", "楔子.txt": "雾起了。"}
    found = read(zipped(dict(sorted((members | litter).items()))), "a.zip")
    assert [section.number for section in found.sections] == [None, 1, 2, 10, None]
    assert [section.text.split("\n\n") for section in found.sections[1:4]] == [prose(at) for at in range(3)]
    assert notes(found) == {"skipped": ["封面.jpg"]}


def test_a_zip_from_windows_with_volumes_and_headings_inside():
    names = {"A" * 13: "第一卷/01.txt", "B" * 13: "第一卷/02.txt", "C" * 13: "第二卷/01.txt"}
    texts = ["第一章 夜渡\n雾起了。", "第二章 风灯\n船来了。", "第一章 归人\n天亮了。"]
    content = zipped(dict(zip(names, texts, strict=True)))
    for stand_in, name in names.items():
        content = content.replace(stand_in.encode(), name.encode("gbk"))
    found = read(content, "a.zip")
    assert (outline(found), found.sections[2].volume) == ([(1, "夜渡"), (2, "风灯"), (3, "归人")], "第二卷")


def test_markdown_loses_its_marks_and_no_words():
    found = read(
        "# 渡口\n\n## 夜渡\n\n他说**“开船”**就*走*了。\n\n***\n\n### 其一\n> 雾\\*起\n\n风灯\n---\n    灯灭了。\n---\n",
        "a.MD",
    )
    assert (found.title, outline(found), found.numbered) == ("渡口", [(1, "夜渡"), (2, "风灯")], False)
    assert [one.text.split() for one in found.sections] == [
        ["他说“开船”就走了。", "***", "其一", "雾*起"],
        ["灯灭了。", "---"],
    ]


def test_word_with_its_own_numbering_tracked_changes_and_a_table():
    document, w = docx.Document(), nsdecls("w")
    level = '<w:lvl w:ilvl="0"><w:start w:val="7"/><w:lvlText w:val="第%1章"/></w:lvl>'
    for xml in (
        f'<w:abstractNum {w} w:abstractNumId="90">{level}</w:abstractNum>',
        f'<w:num {w} w:numId="90"><w:abstractNumId w:val="90"/></w:num>',
    ):
        document.part.numbering_part.element.append(parse_xml(xml))
    for title in ("夜渡", "风灯"):
        document.add_paragraph(title)._p.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = 90
        paragraph = document.add_paragraph(f"{title}之夜，\n灯烧")._p
        paragraph.append(parse_xml(f"<w:del {w}><w:r><w:delText>桐油</w:delText></w:r></w:del>"))
        paragraph.append(parse_xml(f"<w:ins {w}><w:r><w:t>鲸油。</w:t><w:commentReference/></w:r></w:ins>"))
    document.add_table(1, 1).cell(0, 0).text = "船资三文。"
    document.save(file := io.BytesIO())
    found = read(file.getvalue(), "misnamed.txt")
    assert (outline(found), list(notes(found))) == ([(7, "夜渡"), (8, "风灯")], ["notes"])
    assert found.sections[1].text.split() == ["风灯之夜，", "灯烧鲸油。", "船资三文。"]


def test_an_epub_is_split_by_headings_and_not_by_files():
    first = "<p>第1章</p><p>第2章</p><h2>第1章<br/>夜渡</h2><p>雾<b>起</b>\n了。</p>"
    first += "<h2>第2章</h2><h3>风灯</h3><p>灯亮了。</p>"
    found = read(epub({"a": first, "b": "<div>又灭<ruby>了<rt>le</rt></ruby>。<br/>天亮了。</div>"}), "a.epub")
    assert [(one.number, one.text.split()[-1]) for one in found.sections] == [(1, "雾起了。"), (2, "天亮了。")]
    assert (found.sections[0].title, "又灭了。" in found.sections[1].text) == ("夜渡", True)


def test_an_epub_without_headings_is_split_by_its_contents():
    points = "".join(f'<navPoint><navLabel>{t}</navLabel><content src="{n}"/></navPoint>' for n, t in ("a雾", "b灯"))
    found = read(
        epub({"a": "<p>起了。</p>", "b": "<p>灯</p><p>亮了。</p>"}, {"o/toc.ncx": f"<ncx>{points}</ncx>"}), "a.epub"
    )
    assert [(one.number, one.title, one.text) for one in found.sections] == [(1, "雾", "起了。"), (2, "灯", "亮了。")]


def contents(*entries):
    points = "".join(f'<navPoint><navLabel>{t}</navLabel><content src="{n}"/></navPoint>' for n, t in entries)
    return {"o/toc.ncx": f"<ncx>{points}</ncx>"}


def test_an_epubs_contents_may_point_into_its_files():
    pages = {"a": '<div id="top"><p>起了。</p><p id="二">灯</p><p>亮了。</p></div>', "b": "<p>到了。</p>"}
    found = read(epub(pages, contents(("a#top", "雾"), ("a#%E4%BA%8C", "灯"), ("b#gone", "岸"))), "a.epub")
    assert [(one.title, one.text) for one in found.sections] == [("雾", "起了。"), ("灯", "亮了。"), ("岸", "到了。")]


def test_scenes_in_an_epubs_contents_do_not_cut_its_chapters():
    pages = {"a": '<h1 id="c">第1章</h1><p>起了。</p><p id="s">亮了。</p>'}
    found = read(epub(pages, contents(("a#c", "第1章"), ("a#s", "灯"))), "a.epub")
    assert [(one.number, one.text.split()) for one in found.sections] == [(1, ["起了。", "亮了。"])]


@pytest.mark.parametrize(
    ("first", "second", "line"), [("第1章", "第2章", "他说："), ("第1章", "第2章", "三天后"), ("雾", "灯", "他说：")]
)
def test_a_line_above_a_scene_break_is_no_heading(first, second, line):
    found = read(f"## {first}\n\n雾起了。\n\n{line}\n---\n开船。\n\n## {second}\n\n灯亮了。", "a.md")
    assert [one.text.split() for one in found.sections] == [["雾起了。", line, "---", "开船。"], ["灯亮了。"]]


@pytest.mark.parametrize(
    ("name", "heading"), [("第{}章.txt", "第{}章 题\n"), ("第{}章.txt", ""), ("0{}.txt", "第{}章 题\n")]
)
def test_the_parts_of_a_chapter_stay_in_its_file(name, heading):
    texts = {n: f"第一节 甲\n雾{n}。\n第二节 乙\n灯{n}。" for n in (1, 2, 3)}
    members = {name.format(n): heading.format(n) + text for n, text in texts.items()}
    found = read(zipped(members), "a.zip")
    assert {one.number: one.text.replace("\n\n", "\n") for one in found.sections} == texts
    assert read(members[name.format(3)], name.format(3)).numbers == [3]


@pytest.mark.parametrize("unit", "章回节")
def test_files_may_hold_several_chapters_or_go_by_their_names(unit):
    second = f"第二卷 潮\n第3{unit}归人\n【简介：铁剑】\n他到了。\n番外\n老赵走了。\n第4{unit}天亮\n天亮了。"
    members = {"1-2.txt": book(f"第1{unit} 夜渡", f"第2{unit} 风灯"), "3-4.txt": second, "5.txt": "潮退了。"}
    found = read(zipped(members), "a.zip")
    assert [one.number for one in found.sections] == [1, 2, 3, None, 4, 5]
    assert (found.sections[2].volume, found.sections[2].text.split()) == ("第二卷 潮", ["【简介：铁剑】", "他到了。"])


@pytest.mark.parametrize("name", ["第{}章.txt", "{}.txt"])
@pytest.mark.parametrize("line", ["第一回见到他是在渡口", "第二回见到他是在渡口", "【简介：一把生锈的铁剑】"])
def test_a_files_first_sentence_is_not_its_heading(name, line):
    found = read(zipped({name.format(1): TEXT, name.format(2): f"{line}\n雾起了。"}), "a.zip")
    assert (outline(found), found.sections[1].text.split()) == ([(1, ""), (2, "")], [line, "雾起了。"])


@pytest.mark.parametrize(
    "name",
    ["大纲.txt", "渡口细纲v2.txt", "00 人物设定.txt", "目录.txt", "README.md", "细纲/第3章.txt", "第3章细纲.txt"],
)
def test_an_outline_beside_the_chapters_is_passed_over_and_reported(name):
    members = {"第1章.txt": TEXT, "第2章 完美设定.txt": "雾起了。", name: book("第1章 遇", "第2章 别", "第3章 逢")}
    found = read(zipped({f"设定/{path}": text for path, text in members.items()}), "a.zip")
    assert (outline(found), notes(found)) == ([(1, ""), (2, "完美设定")], {})
    assert [group.role for group in found.groups] == ["chapters", "left" if name[:2] in ("目录", "RE") else "notes"]


def test_a_volumes_folder_is_read_whatever_its_title():
    found = read(zipped({"第一卷 末日设定/1.txt": TEXT, "第二卷风起云涌/1.txt": "雾起了。"}), "a.zip")
    assert [(one.number, one.volume) for one in found.sections] == [(1, "第一卷 末日设定"), (2, "第二卷风起云涌")]


@pytest.mark.parametrize(
    ("form", "name", "writer"), [("novel", "a.epub", epub_format), ("drama", "a.docx", word), ("drama", "a.txt", plain)]
)
def test_an_export_keeps_its_blurb_and_a_paragraph_that_reads_as_the_next_chapter(form, name, writer):
    sections = [Section(number, "夜渡", f"雾起了{number}次。") for number in (1, 2, 3)]
    sections[2].text += "\n\n第4章 风灯\n\n灯灭了。"
    found = read(writer.write(Manuscript("渡口", "zh", sections, blurb=Blurb("摆渡", ("悬疑",)), form=form)), name)
    assert (found.sections, found.blurb) == (sections, Blurb("摆渡", ("悬疑",)))
