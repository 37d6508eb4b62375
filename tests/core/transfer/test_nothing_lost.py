import io
import random
import textwrap
from collections import Counter

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from core.text.errors import UserError
from core.transfer.exporting import written_as
from core.transfer.manuscript import Manuscript, Section
from core.transfer.pastes import own_text
from tests.core.transfer.samples import book, notes, outline, prose, read, zipped

THREE = [(1, "夜渡"), (2, "风灯"), (3, "归人")]
HAN = "〇一二三四五六七八九"


def lines_of(section):
    return [line for line in section.text.split("\n") if line]


def word_file(*paragraphs):
    """A paragraph is its text, or its text and the XML of its properties."""
    document = docx.Document()
    for one in paragraphs:
        text, properties = (one, "") if isinstance(one, str) else one
        document.add_paragraph(text)._p.insert(0, parse_xml(f"<w:pPr {nsdecls('w')}>{properties}</w:pPr>"))
    document.save(file := io.BytesIO())
    return file.getvalue()


STYLED = '<w:pStyle w:val="Heading1"/>'
LABELS = ["第{n}章", "第{h}回", "Chapter {n}:", "{n}、", "第{h}炮", "渡口 第{n}章", "【第{h}章】", "chapter.00{n}"]
TITLES = ["", "夜渡", ".44口径", "-273度", "风灯（下）", "2", "雾" * 130]
STRAYS = [
    "1/3",
    "2/3",
    "3/3",
    "第 4 页",
    "- 7 -",
    "后记",
    "楔子",
    "番外 老赵",
    "2：0",
    "目录",
    "***",
    "",
    "",
    "上篇：引气",
]
STRAYS += ["第二卷 潮落", "第二回合", "【简介：铁剑】", "回目录", "第四回中既已说过，此处不再提。"]


def random_manuscript(draw):
    """Return its lines, each with whether it is a heading, and the labels that may become chapters' numbers."""
    label, count, lines, labels = draw.choice(LABELS), draw.randint(1, 7), [], ""
    numbers = [number if draw.random() < 0.85 else draw.randint(1, 9) for number in range(1, count + 1)]
    headings = [(label.format(n=n, h=HAN[n]), draw.choice(TITLES)) for n in numbers]
    if draw.random() < 0.3:
        lines += [("目录", False), *((f"{own} {title}", False) for own, title in headings)]
        labels += "".join(own for own, _ in headings)
    width = draw.choice([999, 999, 30])
    for own, title in headings:
        lines += [(f"{own} {title}", True)] * (copies := draw.choice([1, 1, 1, 2]))
        for paragraph in prose(draw.random(), draw.choice([0, 1, 4, 12])):
            lines += [(line, False) for line in textwrap.wrap(paragraph, width, initial_indent="　　")]
            lines += [(draw.choice(STRAYS), False)] if draw.random() < 0.25 else []
        labels += own * copies
    for page, at in enumerate(range(9, len(lines), 10) if draw.random() < 0.3 else (), 1):
        lines.insert(at, (f"Page {page}", False))
    # In so disordered a book, these may be taken for headings too.
    labels += "".join({"【简介：铁剑】": "【】", "第二卷 潮落": "第二卷"}.get(text, "") for text, _ in lines)
    return [*lines, ("天亮了。", False)], labels


@pytest.mark.parametrize("keep_lines", [False, True])
@pytest.mark.parametrize(("kind", "rounds"), [("txt", 400), ("md", 150), ("html", 150), ("docx", 150)])
def test_every_character_is_in_the_book_or_listed_as_left_out(kind, rounds, keep_lines):
    for seed in range(rounds):
        lines, labels = random_manuscript(random.Random(f"{kind}{seed}"))
        heading, body = {
            "txt": ("{}\n", "{}\n"),
            "md": ("## {}\n", "{}\n"),
            "html": ("<h2>{}</h2>", "<p>{}</p>"),
            "docx": ('<p><pPr><outlineLvl w:val="0"/></pPr><r><t>{}</t></r></p>', "<p><r><t>{}</t></r></p>"),
        }[kind]
        content = "".join((heading if is_heading else body).format(text) for text, is_heading in lines)
        if kind == "docx":
            content = zipped({"word/document.xml": f'<document xmlns="w" xmlns:w="w">{content}</document>'})
        found = read(content, f"_.{kind}", keep_lines=keep_lines)
        kept = [found.title, *{one.volume for one in found.sections}, *(one.title + one.text for one in found.sections)]
        written = Counter("".join("".join(text.split()) for text, _ in lines))
        lost = written - Counter("".join([*kept, *found.left_out, labels]))
        assert not lost, (seed, lost)
        assert not (keep_lines and found.left_out), seed


@pytest.mark.parametrize("marks", [["1/3", "2/3", "3/3"], ["- 1 -", "- 2 -", "- 3 -"], ["第1页", "第2页", "第3页"]])
def test_a_count_inside_one_chapter_is_not_page_numbers(marks):
    second = [line for at, mark in enumerate(marks) for line in (mark, *prose(at + 5))]
    found = read(book("第一章 夜渡", paragraphs=12) + "\n".join(["第二章 风灯", *second, book("第三章 归人")]))
    assert (lines_of(found.sections[1]), notes(found)) == (second, {})


@pytest.mark.parametrize("width", [999, 30])
@pytest.mark.parametrize("mark", ["{}", "— {} —"])
def test_scenes_numbered_through_the_book_are_not_page_numbers(mark, width):
    text = ""
    for scene in range(24):
        text += f"第{scene // 8 + 1}章\n" * (scene % 8 == 0) + mark.format(scene + 1) + "\n"
        text += "".join(textwrap.fill(one, width, initial_indent="　　") + "\n" for one in prose(scene))
    found = read(text)
    assert [line for one in found.sections for line in lines_of(one) if len(line) < 7 and line[-1] != "。"] == [
        mark.format(scene) for scene in range(1, 25)
    ]


def test_only_the_numbers_that_count_the_pages_are_left_out_and_they_can_be_kept():
    lines = [line for one in prose(1, 30) for line in textwrap.wrap(one, 30, initial_indent="　　")]
    pages = ["\n".join(lines[start : start + 11]) + f"\n\n{n}\n\n" for n, start in enumerate(range(0, 55, 11), 1)]
    text = "第一章 夜渡\n" + "".join(pages) + "\n".join(lines[55:]) + "\n　　1987\n　　那年发了大水。"
    found = read(text)
    assert (found.left_out, found.sections[0].text.split("\n\n")) == (
        list("12345"),
        [*prose(1, 30), "1987", "那年发了大水。"],
    )
    kept = read(text, keep_lines=True)
    assert not kept.left_out and [one for one in kept.sections[0].text if one.isdigit()] == list("123451987")


@pytest.mark.parametrize("line", ["后记", "尾声", "前言", "跋", "Epilogue"])
def test_an_end_of_a_book_between_two_chapters_is_prose(line):
    second = [*prose(7), line, *prose(8)]
    found = read(book("第一章 夜渡") + "\n".join(["第二章 风灯", *second, book("第三章 归人", "后记")]))
    assert (outline(found), lines_of(found.sections[1])) == ([*THREE, (None, "后记")], second)


def test_a_volume_may_end_in_an_epilogue():
    found = read(book("第一章 夜渡", "尾声", "第二卷 潮落\n楔子", "第二章 风灯"))
    assert outline(found) == [(1, "夜渡"), (None, "尾声"), (None, "楔子"), (2, "风灯")]


def test_a_stray_volume_does_not_outweigh_styled_headings():
    paragraphs = [("夜渡", STYLED), "他翻开书。", "第二卷 潮落", "字迹是湿的。", ("风灯", STYLED), "灯亮了。"]
    assert outline(read(word_file(*paragraphs), "a.docx")) == THREE[:2]


def test_extras_without_the_chapters_style_are_their_own_sections():
    paragraphs = [("第一章 夜渡", STYLED), "雾起了。", "后记", "他写下这两个字。", "番外一 少年", "那年他十岁。"]
    paragraphs += [("第二章 风灯", STYLED), "灯亮了。", "番外二 老赵", "老赵走了。", "后记", "写完了。"]
    titles = [one.title for one in read(word_file(*paragraphs[:2], *paragraphs[4:]), "a.docx").sections]
    assert titles == ["夜渡", "番外一 少年", "风灯", "番外二 老赵", "后记"]
    assert "后记" in read(word_file(*paragraphs), "a.docx").sections[0].text


@pytest.mark.parametrize(("heading", "score"), [("{}：{}", "2：0"), ("{}: {}", "2:1 领先"), ("{}-{}", "2-0")])
def test_a_score_is_no_heading(heading, score):
    first, *rest = (heading.format(*one) for one in THREE)
    found = read(book(first) + f"{score}\n球赛结束了。\n" + book(*rest))
    assert outline(found) == THREE and score in lines_of(found.sections[0])


def test_a_label_after_its_title_fills_a_gap_and_a_note_that_cites_a_chapter_stays_text():
    notes_ = "铃声（第1章）\n雾散了。\n船票（第5章）\n旧伤（第6章）\n"
    found = read(book("第1章 夜渡", "风灯（第2章）", "第3章 归人") + notes_)
    assert outline(found) == THREE and lines_of(found.sections[2])[-4:] == notes_.split()


@pytest.mark.parametrize("line", ["等级：{}", "＃"])
def test_a_panel_or_a_scene_break_heads_no_chapter(line):
    text = "\n".join([*prose(9), book(*(line.format(number) for number in (1, 2, 3)), paragraphs=12)])
    assert len(read(text).sections) == 1


def test_a_title_that_begins_like_a_score_is_found_by_its_number():
    assert outline(read(book("1：夜渡", "2：15岁那年", "3：归人")))[1] == (2, "15岁那年")


@pytest.mark.parametrize("title", [".44口径", ".NET往事", "-273度"])
def test_a_title_keeps_its_first_mark(title):
    assert outline(read(book(f"第1章 {title}", "第2章. 风灯"))) == [(1, title), (2, "风灯")]
    assert own_text(f"第1章 {title}\n雾起了。").title == title


@pytest.mark.parametrize(
    "pattern",
    [
        *(
            "chapter.00{n} {t}",
            "＃ 第{n}章 {t}",
            *("渡口：{n} {t}", "{t}（第{n}章）", "{t} (Chapter {n})", "＃ {t}", "＃＃{t}"),
            "渡口 第{n}章 {t}",
            "你好，渡口 第{n}章 {t}",
            "2046 夜{n} {t}",
            "《一九八四》第{h}章 {t}",
            "The Ferry - Chapter {n}: {t}",
        ),
        *("第{h}炮 {t}", "第{h}个故事：{t}", "渡口{h} {t}", "No.{n} {t}", "Night {e}: {t}", "【{n}】{t}", "其{h}·{t}"),
    ],
)
def test_a_books_own_pattern_is_found_by_its_counting(pattern):
    ways = zip(THREE, ["One", "Two", "Three"], strict=True)
    found = read(book(*(pattern.format(n=n, h=HAN[n], e=e, t=t) for (n, t), e in ways)))
    assert (outline(found), notes(found)) == (THREE, {})
    assert [lines_of(one) for one in found.sections] == [prose(at) for at in range(3)]


@pytest.mark.parametrize(
    "headings",
    [("第一炮", "第二炮", "第三炮"), ("沈舟一", "周嫂一", "沈舟二", "周嫂二"), ("渡口：1", "渡口：2", "渡口：3")],
)
def test_a_counter_is_the_title_where_there_is_no_other(headings):
    assert outline(read(book(*headings))) == list(enumerate(headings, 1))


@pytest.mark.parametrize("pattern", ["第{}炮 题{}", "第{}炮题{}"])
@pytest.mark.parametrize(
    ("numbers", "noted"),
    [("一二三四五一二三", "restarts"), ("一二三三五六七八", "renumbered"), ("一二三四五六七八", None)],
)
def test_a_books_own_counter_may_have_contents_restarts_and_slips(pattern, numbers, noted):
    headings = [pattern.format(number, title) for number, title in zip(numbers, "甲乙丙丁戊己庚辛", strict=True)]
    contents = "" if noted else "\n".join([*headings, ""])
    found = read(contents + book(*headings, paragraphs=12))
    assert [lines_of(one) for one in found.sections] == [prose(at, 12) for at in range(8)]
    assert (found.numbers, list(notes(found))) == (list(range(1, 9)), [noted or "contents"])


def test_a_name_before_only_some_headings_and_before_extras():
    found = read(book("第1章 夜渡", "渡口 第2章 风灯", "渡口 第3章 归人", "渡口 后记"))
    assert outline(found) == [*THREE, (None, "后记")]


@pytest.mark.parametrize("line", ["第{h}天", "下一章 第{n}章 夜渡", "等级：{n}", "实验记录{n}"])
def test_what_counts_inside_chapters_does_not_split_them(line):
    counted = "".join(book(line.format(n=n, h=HAN[n])) for n in (1, 2, 3))
    assert outline(read(book("第一章 夜渡") + counted + book("第二章 风灯", "第三章 归人"))) == THREE


@pytest.mark.parametrize("line", ["第{h}天", "等级：{n}", "实验记录{n}"])
def test_a_count_in_a_corner_of_a_text_without_headings_does_not_split_it(line):
    counted = "".join(book(line.format(n=n, h=HAN[n])) for n in (1, 2, 3))
    assert read("\n".join(prose(9, 40)) + "\n" + counted).numbers == [1]
    assert read(counted + "\n".join(prose(9, 80))).numbers == [1]


@pytest.mark.parametrize("pattern", ["第{h}章 {t}", "{h}、{t}", "第{h}炮 {t}"])
@pytest.mark.parametrize("glued", [(3,), (2, 3), (6,)])
def test_a_heading_at_the_end_of_a_paragraph_is_found_by_the_count(pattern, glued):
    text = ""
    for n in range(1, 7):
        text += "\n" * (n not in glued) + "\n".join([pattern.format(h=HAN[n], t="夜渡"), *prose(n)])
    found = read(text)
    assert [(one.number, one.title, lines_of(one)) for one in found.sections] == [
        (n, "夜渡", prose(n)) for n in range(1, 7)
    ]


@pytest.mark.parametrize(
    ("headings", "title"),
    [
        (("第一章1", "第一章2", "第二部1", "第二部2"), ""),
        (("第一章 1", "第一章 2", "第二章 1", "第二章 2"), ""),
        (("第1章 雾（1）", "第1章 雾（2）", "第2章 雾（上）", "第2章 雾（下）"), "雾"),
    ],
)
def test_numbered_parts_are_scenes_of_one_chapter(headings, title):
    found = read(book(*headings))
    assert (outline(found), found.left_out) == ([(1, title), (2, title)], [headings[1], headings[3]])
    assert found.sections[1].text == "\n\n".join(prose(2)) + "\n\n\n" + "\n\n".join(prose(3))


@pytest.mark.parametrize(
    ("headings", "example", "titles"),
    [
        (("◆ 夜渡", "◆ 风灯", "◆ 归人？"), "◆ 风灯", ["◆ 夜渡", "◆ 风灯", "◆ 归人？"]),
        (("夜渡", "风灯", "归人"), "夜渡", ["夜渡", "风灯", "归人"]),
        (("第一夜渡河", "第二夜点灯", "第三夜归来了"), "第二夜点灯", ["渡河", "点灯", "归来了"]),
        (("第一章\n第一节 夜渡", "第二节 风灯", "第二章\n第三节 归人"), "第1节", ["夜渡", "风灯", "归人"]),
    ],
)
def test_one_heading_as_an_example_splits_the_book(headings, example, titles):
    text = book(*headings).replace("。\n", "。\n他没有回头\n", 1)
    assert [one.title for one in read(text).sections] != titles
    assert [one.title for one in read(text, example=example).sections if one.number] == titles


def test_an_example_that_the_file_lacks_is_refused():
    with pytest.raises(UserError, match="no_such_heading"):
        read(book("第一章", "第二章"), example="第一炮")


def test_a_chapter_far_longer_than_the_rest_is_reported():
    assert notes(read(book("第一章", "第二章") + book("第三章", paragraphs=600)))["oversized"] == [3]


SCENES = "雾起了。\n\n船来了。\n\n\n天亮了。\n\n他走了。"


@pytest.mark.parametrize(("between", "at_the_break"), [("\n", "\n\n"), ("\n\n", "\n\n\n\n"), ("\n", "\n　\n \n")])
def test_blank_lines_between_scenes_are_kept(between, at_the_break):
    text = "第一章\n\n" + SCENES.replace("\n\n\n", "|").replace("\n\n", between).replace("|", at_the_break)
    assert read(text).sections[0].text == SCENES
    assert read(word_file(*text.split("\n")), "a.docx").sections[0].text == SCENES


@pytest.mark.parametrize("kind", ["txt", "md", "docx", "epub"])
@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("text", [SCENES, "雾起了。\n船来了。\n\n天亮了。\n他走了。"])
def test_a_scene_break_survives_an_export(kind, language, text):
    content = written_as(kind, Manuscript("渡口", language, [Section(1, "夜渡", text)]))
    assert read(content, f"a.{kind}").sections[0].text == SCENES


@pytest.mark.parametrize(
    "properties",
    [
        '<w:rPr><w:del w:id="1" w:author="林"/></w:rPr>',
        '<w:rPr><w:moveFrom w:id="1" w:author="林"/></w:rPr>',
        '<w:framePr w:dropCap="margin"/>',
    ],
)
def test_word_paragraphs_that_read_as_one_are_joined(properties):
    content = word_file("第1章", ("雾", properties), ("", properties), "起了。", ("船来了。", properties))
    assert read(content, "a.docx").sections[0].text == "雾起了。\n\n船来了。"


def test_a_word_body_and_its_styles_are_found_by_their_relationships():
    def links(kind, target):
        return f'<Relationships><Relationship Type="x/{kind}" Target="{target}"/></Relationships>'

    chapter = '<p><pPr><pStyle w:val="1"/></pPr><r><t>{}</t></r></p><p><r><t>{}。</t></r></p>'
    members = {
        "[Content_Types].xml": "",
        "_rels/.rels": links("officeDocument", "/word/main.xml"),
        "word/_rels/main.xml.rels": links("styles", "styles2.xml"),
        "word/styles2.xml": '<s xmlns="w" xmlns:w="w"><style w:styleId="1"><name w:val="heading 1"/></style></s>',
        "word/main.xml": f'<d xmlns="w" xmlns:w="w">{chapter.format("夜渡", "雾")}{chapter.format("风灯", "灯")}</d>',
    }
    assert outline(read(zipped(members), "a.docx")) == THREE[:2]
    with pytest.raises(UserError, match="file_unsupported"):
        read(zipped(members | {"_rels/.rels": links("officeDocument", "xl/b.xml"), "xl/b.xml": "<b/>"}), "a.xlsx")
