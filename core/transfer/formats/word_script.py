"""A script as a docx, from its form's layout: a title page, the cast, and each unit on a new page."""

import io
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from lxml import etree

from config.forms.script import Grammar, Layout
from core.text.decoding import tidy
from core.text.script import Script
from core.transfer.formats.word_properties import describe
from core.transfer.manuscript import Manuscript


def write(manuscript: Manuscript, grammar: Grammar, layout: Layout) -> bytes:
    document = docx.Document()
    describe(document, manuscript)
    _set_page(document, layout)
    _set_styles(document, layout, manuscript.language)
    # Appending searches the whole body each time; inserting before a last paragraph does not.
    end, style_ids = document.add_paragraph(), {style.name: style.style_id for style in document.styles}

    def add(style: str, text: str) -> None:
        if text := tidy(text).strip():
            end.insert_paragraph_before(text)._p.style = style_ids[style]

    add("Title", manuscript.title)
    # At the foot of the title page, where an import does not take it for text.
    foot = document.sections[0].first_page_footer.paragraphs[0]
    foot.text, foot.style = layout.subtitle, document.styles["Subtitle"]
    add("Heading 1", layout.cast_heading if manuscript.cast else "")
    for name, told in manuscript.cast.items():
        add("Body Text", layout.cast_line.format(name=name, about=told) if told else name)
    under_a_heading = False
    for depth, heading, body in manuscript.outline():
        added = end.insert_paragraph_before(tidy(heading), f"Heading {depth}")
        added.paragraph_format.page_break_before, under_a_heading = not under_a_heading, not body
        for line in Script(body, grammar, manuscript.language).lines:
            for style, text in layout.paragraphs.get(line.name, [("Body Text", "{line}")]):
                add(style, text.format(line=line.text, **line.parts))
    document.element.body.remove(end._p)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _set_page(document: Any, layout: Layout) -> None:
    page = document.sections[0]
    page.page_width, page.page_height = map(Mm, layout.page)
    page.top_margin, page.right_margin, page.bottom_margin, page.left_margin = map(Mm, layout.margins)
    page.different_first_page_header_footer = True
    page._sectPr.find(qn("w:pgMar")).addnext(OxmlElement("w:pgNumType", {qn("w:start"): "0"}))
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))


def _set_styles(document: Any, layout: Layout, language: str) -> None:
    styles = document.styles
    for name, own in layout.styles.items():
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        # The template's theme fonts and rules would win over what is set here.
        etree.strip_elements(style.element, qn("w:rPr"), qn("w:pBdr"))
        style.quick_style = True
        font, lines = style.font, style.paragraph_format
        font.name, font.size, font.color.rgb = layout.font, Pt(own.size), RGBColor(0, 0, 0)
        font.bold, font.all_caps = own.bold, own.capitals
        style.element.rPr.rFonts.set(qn("w:eastAsia"), own.east_asian_font or layout.east_asian_font)
        if language == "zh":  # or △ and curly quotes are drawn in the Latin font
            style.element.rPr.rFonts.set(qn("w:hint"), "eastAsia")
        lines.alignment, lines.line_spacing = getattr(WD_ALIGN_PARAGRAPH, own.align.upper()), layout.line_spacing
        lines.left_indent, lines.right_indent, lines.first_line_indent = Mm(own.left), Mm(own.right), Mm(-own.hanging)
        lines.space_before, lines.space_after, lines.keep_with_next = Pt(own.before), Pt(own.after), own.keep_with_next
    styles["Heading 1"].paragraph_format.page_break_before = True
    for tag in styles.element.iter(qn("w:lang")):
        tag.set(qn("w:eastAsia"), "zh-CN")
