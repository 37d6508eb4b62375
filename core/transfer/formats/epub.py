"""EPUB 2 and 3 in, EPUB 3 out. A file of the spine is not a chapter: only headings say where those begin."""

import io
import posixpath
import re
import uuid
import zipfile
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from core.memory.blurb import Blurb
from core.text.decoding import decode_text, tidy
from core.text.errors import UserError
from core.text.strings import paragraphs_and_breaks
from core.transfer import limits
from core.transfer.archive import Archive
from core.transfer.formatting import note_formatting
from core.transfer.headings import kind_of
from core.transfer.locales import WORDS
from core.transfer.manuscript import About, Line, Manuscript, Notes

CONTAINER = "META-INF/container.xml"

_BLOCKS = {"p", "div", "br", "li", "tr", "blockquote", "section", "pre", "hr", "dd", "dt", "body", "figcaption"}
_HEADINGS = {f"h{level}": level + 1 for level in range(1, 7)}
_EMPHASIS, _STRUCK = ("em", "i", "strong", "b", "u"), ("s", "strike", "del")
_TYPE = "{http://www.idpf.org/2007/ops}type"
_UNSEEN = ("head", "script", "style", "rt", "rp", "nav")


def read(archive: Archive, notes: Notes) -> tuple[str, list[Line]]:
    """Return an EPUB's title and lines."""
    path = next((one.get("full-path", "") for one in archive.xml(CONTAINER).iter("{*}rootfile")), "")
    package = archive.xml(path)
    items = {item.get("id"): item for item in package.iter("{*}item")}
    spine = [items[one.get("idref")] for one in package.iter("{*}itemref") if one.get("idref") in items]
    pages = [_resolved(path, one.get("href", "")) for one in spine if "html" in one.get("media-type", "html")]
    if "META-INF/encryption.xml" in archive.members:
        locked = {unquote(one.get("URI", "")) for one in archive.xml("META-INF/encryption.xml").iter("{*}*")}
        if locked.intersection(pages):
            raise UserError("file_locked", name=archive.name)
    labels = _labels(archive, path, list(items.values()))
    lines: list[Line] = []
    for page in dict.fromkeys(pages):
        if page not in archive.members:
            notes["skipped"].append(page)
            continue
        own, anchors = _lines_and_anchors(decode_text(archive.name, archive.read(page)), archive.name, notes)
        lines += _labelled(own, anchors, labels.get(page, {}))
    if _is_ours(archive):  # every heading is marked
        lines = [line._replace(prose=True) if not line.level and kind_of(line.text) else line for line in lines]
    return " ".join((package.findtext(".//{*}title") or "").split()), lines


def _is_ours(archive: Archive) -> bool:
    return {"EPUB/package.opf", "EPUB/s00001.xhtml"} <= archive.members.keys()


def about_in(archive: Archive) -> About:
    """Return what `write` said of the book. Another EPUB's description may be HTML, or about the file."""
    if not _is_ours(archive):
        return About()
    package = archive.xml("EPUB/package.opf")
    text = package.findtext(".//{*}description")
    blurb = Blurb.of(text, [one.text or "" for one in package.iter("{*}subject")]) if text else None
    return About(blurb, package.findtext(".//{*}type") or "")


def _resolved(beside: str, href: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(beside), unquote(href)))


def _labelled(lines: list[Line], anchors: dict[str, int], labels: dict[str, str]) -> list[Line]:
    """A page with the contents' entries as its headings, where its own are pictures or styled paragraphs."""
    places: dict[int, str] = {}
    for fragment, label in labels.items():
        at = anchors.get(fragment, 0)
        places[at] = label if at not in places or kind_of(places[at]) == "volume" else places[at]
    # In a page that has headings, entries further down are its scenes.
    headed = any(line.level or kind_of(line.text) == "chapter" for line in lines)
    labelled: list[Line] = []
    for at, line in enumerate(lines):
        if at in places and not (headed if at else any(one.level or kind_of(one.text) for one in lines[:3])):
            labelled.append(Line(places[at], 2, True))
            if line.text.split() == places[at].split():
                continue
        labelled.append(line)
    return labelled


def _labels(archive: Archive, package_path: str, items: list[etree._Element]) -> dict[str, dict[str, str]]:
    """What the table of contents calls each place, by file and fragment."""
    labels: dict[str, dict[str, str]] = {}
    for item in items:
        path = _resolved(package_path, item.get("href", ""))
        if path in archive.members and (path.endswith(".ncx") or "nav" in item.get("properties", "").split()):
            try:
                contents = archive.xml(path)
            except UserError:
                continue  # the book can be read without it
            for entry in contents.iter("{*}navPoint", "{*}a"):
                target, label = entry.find("{*}content"), entry.find("{*}navLabel")
                href = entry.get("href", "") if target is None else target.get("src", "")
                words = "".join(map(str, (entry if label is None else label).itertext())).strip()
                page, _, fragment = href.partition("#")
                if words and _is_in_contents(entry):
                    labels.setdefault(_resolved(path, page), {}).setdefault(unquote(fragment), words)
    return labels


def _is_in_contents(entry: etree._Element) -> bool:
    """The same file may list the pages of a printed edition, landmarks or pictures."""
    return all("toc" in nav.get(_TYPE, "toc").split() for nav in entry.iterancestors("{*}nav"))


def read_html(text: str, name: str, notes: Notes) -> list[Line]:
    return _lines_and_anchors(text, name, notes)[0]


def _lines_and_anchors(text: str, name: str, notes: Notes) -> tuple[list[Line], dict[str, int]]:
    """Return an HTML page's lines, and the line of each id."""
    limits.check_lines(text.count("<") // 2)
    # To an HTML parser, XHTML's <title/> would swallow the rest of the page.
    text = re.sub(r"<(?:title|script|style)\b[^<>]*/>", "", text)
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    root = etree.fromstring(text.encode() or b" ", parser)
    # At its limit the parser drops the rest of the page, and raises nothing.
    if "Excessive depth" in str(parser.error_log.filter_from_fatals()):
        raise UserError("file_too_deep", name=name)
    if root is None:
        return [], {}
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    etree.strip_tags(root, etree.Comment, etree.ProcessingInstruction)
    lines: list[Line] = []
    anchors: dict[str, int] = {}
    pieces: list[str] = []
    marked: list[etree._Element] = []
    level = preformatted = 0

    def end_line() -> None:
        text = tidy("".join(pieces))
        pieces.clear()
        if marked and text.strip() and not level:
            struck = "".join(one.text or "" for one in marked if one.tag in _STRUCK)
            note_formatting(notes, text, emphasised=any(one.tag in _EMPHASIS for one in marked), struck=tidy(struck))
        marked.clear()
        if preformatted:
            lines.extend(map(Line, text.split("\n")))
        elif text.strip():
            text = re.sub(r"(?<=[\u2e80-\uffef])\n[ \t]*(?=[\u2e80-\uffef])", "", text)
            lines.append(Line(" ".join(map(str.strip, text.strip().split("\n"))), level, True))

    for event, element in etree.iterwalk(root, events=("start", "end")):
        starts = event == "start"
        if element.tag in _HEADINGS:
            end_line()
            level = _HEADINGS[element.tag] if starts else 0
        elif (element.tag in _BLOCKS and level) or element.tag in ("td", "th"):
            pieces.append(" ")
        elif element.tag in _BLOCKS:
            blank = starts and _is_a_blank_line(element, "".join(pieces))
            end_line()
            lines += [Line("", 0, True)] if blank and lines else []
            preformatted += (element.tag == "pre") * (1 if starts else -1)
        elif element.tag in (*_EMPHASIS, *_STRUCK) and starts:
            marked.append(element)
        elif element.tag == "img" and starts:
            notes["pictures"].append(name)
        elif element.tag == "a" and starts and element.get("href", "").startswith("http"):
            notes["links"].append(name)
        if starts and (anchor := element.get("id") or element.get("name")):
            anchors.setdefault(anchor, len(lines))
        pieces.append((element.text if starts else element.tail) or "")
    end_line()
    return lines, anchors


def _is_a_blank_line(element: etree._Element, text_before: str) -> bool:
    if element.tag == "p":
        return not len(element) and not (element.text or "").strip()
    return element.tag == "hr" or (element.tag == "br" and not text_before.strip())


def write(manuscript: Manuscript) -> bytes:
    from jinja2 import Environment, FileSystemLoader

    loader = FileSystemLoader(Path(__file__).with_name("epub_parts"))
    templates = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    pages = [
        {
            "id": f"s{place:05}",
            "depth": depth,
            "heading": tidy(heading),
            "paragraphs": paragraphs_and_breaks(tidy(text)),
        }
        for place, (depth, heading, text) in enumerate(manuscript.outline(), 1)
    ]
    book = {
        "title": tidy(manuscript.title),
        "language": manuscript.language,
        "identifier": uuid.uuid4().urn,
        "modified": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        "contents": WORDS.say(manuscript.language, "contents"),
        "pages": pages,
        "blurb": manuscript.blurb,
        "form": manuscript.form,
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as epub:
        epub.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        epub.writestr(CONTAINER, templates.get_template("container.xml").render())
        for name in ("package.opf", "nav.xhtml", "style.css"):
            epub.writestr(f"EPUB/{name}", templates.get_template(name).render(book))
        for page in pages:
            epub.writestr(f"EPUB/{page['id']}.xhtml", templates.get_template("page.xhtml").render(book | page))
    return file.getvalue()
