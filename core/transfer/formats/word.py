"""Word's docx. It is read from its XML: python-docx passes over tracked insertions, and unpacks without a limit."""

import io
import posixpath
import re
from collections import Counter
from typing import Any, NamedTuple

from lxml import etree

from config.forms import form_named
from core.text.decoding import tidy
from core.text.strings import paragraphs_and_breaks
from core.transfer.archive import Archive
from core.transfer.formats.word_properties import describe
from core.transfer.formatting import note_formatting
from core.transfer.headings import heading_in
from core.transfer.manuscript import Line, Manuscript, Notes

_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted or moved away under tracked changes, a text box's second copy, and a character's pronunciation.
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}Fallback", "{*}rt")
_NOT_TEXT = {"commentReference": "notes", "pic": "pictures"}
_EMPHASIS, _STRUCK = ("i", "b", "u", "em"), ("strike", "dstrike")
# So many characters before a footnote's mark say where it stood.
_BEFORE_A_MARK = 40


class _Style(NamedTuple):
    name: str
    level: int
    counted_by: tuple[str, str]


def body_in(archive: Archive) -> str | None:
    """Return the path of a Word document's body, or None for any other archive. Word online names it document2.xml."""
    path = _related(archive, "", "officeDocument", "word/document.xml")
    # A workbook and a presentation have a main part too.
    return path if path and not path.startswith(("xl/", "ppt/", "visio/")) else None


def _related(archive: Archive, part: str, kind: str, usual: str) -> str | None:
    """Return the path of the member that a part, or with "" the package, names for this kind of relationship."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    links = archive.xml(listing).iter("{*}Relationship") if listing in archive.members else ()
    target = next((link.get("Target", "") for link in links if link.get("Type", "").endswith(f"/{kind}")), usual)
    path = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
    return path if path in archive.members else None


def read(archive: Archive, body: str, notes: Notes) -> list[Line]:
    document = archive.xml(body)
    unfinished = set(filter(_runs_into_the_next, document.iter("{*}p")))
    etree.strip_elements(document, *_UNSEEN, with_tail=False)
    for element in document.iter(*(f"{{*}}{name}" for name in _NOT_TEXT)):
        notes[_NOT_TEXT[etree.QName(element).localname]].append(archive.name)
    notes["footnotes"] += _footnotes(archive, body, document)
    # One with no relationship leads within the document, as those of a contents list do.
    notes["links"] += [archive.name for link in document.iter("{*}hyperlink") if _attribute(link, "id")]
    styles = _styles(archive, _related(archive, body, "styles", "styles.xml"))
    numbering = _Numbering(archive, _related(archive, body, "numbering", "numbering.xml"))
    lines: list[Line] = []
    paragraphs, carried = list(document.iter("{*}p")), ""
    joints = _speech_joints(paragraphs, {key: style.name for key, style in styles.items()})
    emphasised = struck = ""
    for paragraph in paragraphs:
        emphasised = (emphasised if carried else "") + _set_in(paragraph, _EMPHASIS)
        struck = (struck if carried else "") + _set_in(paragraph, _STRUCK)
        text, carried = carried + tidy("".join(map(_text_of, _runs_of(paragraph)))), ""
        if paragraph in joints:
            carried = text.strip() + joints[paragraph]
            continue
        if paragraph in unfinished and paragraph is not paragraphs[-1]:
            carried = text
            continue
        if not text.strip():
            lines += [Line("", 0, True)] if _is_a_blank_line(paragraph) else []
            continue
        own = paragraph.find("{*}pPr")
        _, level, counted_by = styles.get(_value(own, "pStyle"), _Style("", 0, ("", "")))
        level = _level(own) or level
        text = numbering.label(*(_counted_by(own) if _value(own, "numPr/{*}numId") else counted_by)) + text
        # A long paragraph in a heading's style is a slip of the mouse.
        if level and len(text) <= 200:
            lines.append(Line(text.replace("\n", " "), level, True))
        else:
            lines += [Line(line, 0, True) for line in text.strip("\n").split("\n")]
            note_formatting(notes, text, emphasised=bool(emphasised.strip()), struck=tidy(struck))
    return lines


def _set_in(paragraph: etree._Element, marks: tuple[str, ...]) -> str:
    """Return the text of the runs that have one of these properties switched on."""
    properties = ((run, one) for run in _runs_of(paragraph) for one in run.iterfind("{*}rPr/{*}*"))
    marked = (
        run
        for run, one in properties
        if etree.QName(one).localname in marks and _attribute(one, "val") not in ("0", "false", "off", "none")
    )
    return "".join(map(_text_of, dict.fromkeys(marked)))


def _footnotes(archive: Archive, body: str, document: etree._Element) -> list[int | str]:
    """Return each footnote and endnote, after the words that it was on."""
    texts: dict[tuple[str, str], str] = {}
    for kind in ("footnote", "endnote"):
        if path := _related(archive, body, f"{kind}s", f"{kind}s.xml"):
            part = archive.xml(path)
            etree.strip_elements(part, *_UNSEEN, with_tail=False)
            for note in part.iter(f"{{*}}{kind}"):
                words = " ".join("".join(map(_text_of, _runs_of(paragraph))) for paragraph in note.iter("{*}p"))
                texts[f"{kind}Reference", _attribute(note, "id")] = " ".join(tidy(words).split())
    found: list[int | str] = []
    before = ""
    for element in document.iter("{*}p", "{*}t", "{*}footnoteReference", "{*}endnoteReference") if texts else ():
        name = etree.QName(element).localname
        before = "" if name == "p" else (before + (element.text or ""))[-_BEFORE_A_MARK:]
        if text := texts.pop((name, _attribute(element, "id")), ""):
            found.append(f"“{tidy(before).strip()}” {text}")
    return found


def _speech_joints(paragraphs: list[etree._Element], names: dict[str, str]) -> dict[etree._Element, str]:
    """Return what joins a screenplay's speaker, and any manner, to the words below: "NAME (manner): words"."""
    joints: dict[etree._Element, str] = {}
    styled = [names.get(_value(one, "pPr/{*}pStyle")) for one in paragraphs] if "character" in names.values() else []
    for at in range(len(styled)):
        match styled[at : at + 3]:
            case ["character", "dialogue", *_]:
                joints[paragraphs[at]] = ": "
            case ["character", "parenthetical", "dialogue"]:
                joints |= {paragraphs[at]: " ", paragraphs[at + 1]: ": "}
    return joints


def _runs_into_the_next(paragraph: etree._Element) -> bool:
    """Whether a paragraph is a drop cap, or its mark was deleted or moved away under tracked changes."""
    if _attribute(paragraph.find("{*}pPr/{*}framePr"), "dropCap") in ("drop", "margin"):
        return True
    return any(paragraph.find(f"{{*}}pPr/{{*}}rPr/{{*}}{change}") is not None for change in ("del", "moveFrom"))


def _is_a_blank_line(paragraph: etree._Element) -> bool:
    """Whether a paragraph without text is the author's blank line, and not an empty cell, a picture or a page's end."""
    held = paragraph.iter("{*}drawing", "{*}pict", "{*}sectPr", "{*}br")
    in_a_cell = next(paragraph.iterancestors("{*}tc"), None) is not None
    return not in_a_cell and all(one.tag.endswith("}br") and not _attribute(one, "type") for one in held)


def _runs_of(element: etree._Element) -> list[etree._Element]:
    """Return a paragraph's runs, without those of a text box, whose paragraphs are read separately."""
    runs = []
    for child in element.iterchildren("{*}*"):
        runs += [child] if child.tag.endswith("}r") else _runs_of(child)
    return runs


def _text_of(run: etree._Element) -> str:
    pieces: list[str] = []
    for child in run.iterchildren("{*}*"):
        name = child.tag.rpartition("}")[2]
        if name == "ruby":
            pieces += map(_text_of, _runs_of(child))
        else:
            pieces.append(child.text or "" if name == "t" else _SIGNS.get(name, ""))
    return "".join(pieces)


def _attribute(element: etree._Element | None, name: str) -> str:
    items = element.items() if element is not None else []
    return next((str(value) for key, value in items if str(key).endswith(f"}}{name}")), "")


def _value(parent: etree._Element | None, path: str) -> str:
    return _attribute(parent.find(f"{{*}}{path}"), "val") if parent is not None else ""


def _level(properties: etree._Element | None) -> int:
    """Return the heading level, or 0. Level 1 is kept for the book's title."""
    outline = _value(properties, "outlineLvl")
    return int(outline) + 2 if re.fullmatch("[0-8]", outline) else 0


def _counted_by(properties: etree._Element | None) -> tuple[str, str]:
    return _value(properties, "numPr/{*}numId"), _value(properties, "numPr/{*}ilvl") or "0"


def _styles(archive: Archive, path: str | None) -> dict[str, _Style]:
    """Return the styles by id. A Chinese Word's ids are bare numbers, so names tell."""
    styles = {}
    for style in archive.xml(path).iter("{*}style") if path else ():
        name, properties = _value(style, "name").lower(), style.find("{*}pPr")
        heading = re.fullmatch(r"(?:heading|标题) ?([1-9])", name)
        level = 1 if name == "title" else int(heading[1]) + 1 if heading else _level(properties)
        styles[_attribute(style, "styleId")] = _Style(name, level, _counted_by(properties))
    return styles


class _Numbering:
    """Word's automatic numbering, with which 第3章 is nowhere in the text."""

    def __init__(self, archive: Archive, path: str | None) -> None:
        self._formats: dict[tuple[str, str], tuple[str, int]] = {}
        self._counts: Counter[tuple[str, str]] = Counter()
        if not path:
            return
        root = archive.xml(path)
        lists = {_attribute(one, "abstractNumId"): one.findall("{*}lvl")[:9] for one in root.iter("{*}abstractNum")}
        for use in root.iter("{*}num"):
            for level in lists.get(_value(use, "abstractNumId"), []):
                pattern, start = _value(level, "lvlText"), _value(level, "start")[:6]
                heading = heading_in(re.sub(r"%\d", "1", pattern))
                if heading and heading.kind in ("chapter", "volume"):
                    key = _attribute(use, "numId"), _attribute(level, "ilvl")
                    self._formats[key] = pattern, int(start) if start.isdecimal() else 1

    def label(self, list_id: str, level: str) -> str:
        if (list_id, level) not in self._formats:
            return ""
        pattern, start = self._formats[list_id, level]
        self._counts[list_id, level] += 1
        return re.sub(r"%\d", str(start + self._counts[list_id, level] - 1), pattern) + " "


def write(manuscript: Manuscript) -> bytes:
    import docx

    from core.transfer.formats import word_script

    form, language = form_named(manuscript.form), manuscript.language
    if form.script and form.layout:
        return word_script.write(manuscript, form.script[language], form.layout[language])
    document = docx.Document()
    _lay_out(document, manuscript)
    # Appending searches the whole body each time; inserting before a last paragraph does not.
    end = document.add_paragraph()
    end.insert_paragraph_before(tidy(manuscript.title), "Title")
    headings = {depth: document.styles[f"Heading {depth}"] for depth in (1, 2)}
    body = document.styles["Body Text"].style_id
    under_a_heading = True
    for depth, heading, text in manuscript.outline():
        added = end.insert_paragraph_before(tidy(heading), headings[depth])
        added.paragraph_format.page_break_before = not under_a_heading
        for paragraph in paragraphs_and_breaks(tidy(text)):
            end.insert_paragraph_before(paragraph)._p.style = body
        under_a_heading = not text
    document.element.body.remove(end._p)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _lay_out(document: Any, manuscript: Manuscript) -> None:
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn
    from docx.shared import Mm, Pt, RGBColor

    chinese = manuscript.language == "zh"
    describe(document, manuscript)
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    for name, size in (("Body Text", 12), ("Title", 24), ("Heading 1", 16), ("Heading 2", 15)):
        style, is_body = document.styles[name], name == "Body Text"
        # The template's theme fonts and rules would win over what is set here.
        etree.strip_elements(style.element, qn("w:rFonts"), qn("w:pBdr"))
        style.font.name, style.font.size, style.font.color.rgb = "Times New Roman", Pt(size), RGBColor(0, 0, 0)
        style.element.rPr.rFonts.set(qn("w:eastAsia"), "宋体" if is_body else "黑体")
        layout = style.paragraph_format
        if is_body:
            layout.first_line_indent, layout.line_spacing, layout.space_after = Pt(2 * size), 1.5, Pt(0)
            layout.alignment = WD_ALIGN_PARAGRAPH.JUSTIFY if chinese else WD_ALIGN_PARAGRAPH.LEFT
        else:
            layout.alignment, layout.space_before, layout.space_after = WD_ALIGN_PARAGRAPH.CENTER, Pt(24), Pt(18)
    for language in document.styles.element.iter(qn("w:lang")):
        language.set(qn("w:eastAsia"), "zh-CN")
    if chinese:  # or curly quotes are drawn narrow, in the Latin font
        document.styles["Body Text"].element.rPr.rFonts.set(qn("w:hint"), "eastAsia")
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
