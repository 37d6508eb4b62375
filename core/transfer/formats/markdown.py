"""Markdown, read line by line: unlike CommonMark, novelists indent paragraphs and part them by one line end."""

import json
import re
from functools import cache
from typing import Any

from config.forms import NOVEL
from core.memory.blurb import Blurb
from core.text.strings import json_line, paragraphs_and_breaks
from core.transfer import limits
from core.transfer.formatting import note_formatting
from core.transfer.headings import kind_of
from core.transfer.manuscript import About, Line, Manuscript, Notes

_HEADING = re.compile(r" {0,3}(#{1,6})(?:\s+|(?=第))(.*)")
_UNDERLINE = re.compile(r" {0,3}(?:={3,}|-{3,})\s*")
_METADATA = re.compile(r"---\n((?:[\w-]+:.*\n(?:[ -].*\n)*)+)---\n")
_STRING = r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-f]{4})*+"'
_ABOUT = re.compile(
    rf"---\n(?=blurb|inkroom)(?:blurb: ({_STRING})\ntags: (\[(?:{_STRING}(?:, {_STRING})*+)?\])\n)?"
    r"(?:inkroom-form: ([\w-]+)\n)?---\n+"
)
_MARKUP = re.compile(r"[*_\\`&\[]")
# CommonMark does not close emphasis between Chinese punctuation and a character.
_STRONG = re.compile(r"(?<![\\*])\*\*(?=[“「《【])([^*\\]+)\*\*")
_SPECIAL = re.compile(r"[\\*_`&\[\]<>#~|]|^[-+=]|(?<=\d)[.)](?= |$)")
_LONGEST_WITH_MARKUP = 20_000
WEB_LINK = re.compile(r"(?<!\\)\]\(\s*<?https?:")


def read(text: str, notes: Notes) -> list[Line]:
    limits.check_lines(text.count("\n"))
    lines: list[Line] = []
    if metadata := _METADATA.match(text):
        text = text[metadata.end() :]
        lines += [Line(one.strip(), 0, True) for one in metadata[1].splitlines()]
    written = text.split("\n")
    numbered = "---" in text and "chapter" in map(kind_of, written)
    for at, line in enumerate(written):
        ends = at + 1 == len(written) or not written[at + 1].strip() or line.endswith("  ")
        if heading := _HEADING.match(line):
            lines.append(Line(_unmarked(re.sub(r" #+$", "", heading[2].rstrip())), len(heading[1]), True))
        elif _UNDERLINE.fullmatch(line) and _may_be_underlined(written, at, numbered=numbered):
            lines[-1] = Line(lines[-1].text, 1 if "=" in line else 2, True)
        else:
            lines.append(Line(plain := _unmarked(re.sub(r"^(?:> ?)+", "", line)), 0, ends))
            note_formatting(notes, plain, emphasised=any(line.count(mark) > plain.count(mark) for mark in "*_"))
    return lines


def _may_be_underlined(written: list[str], at: int, *, numbered: bool) -> bool:
    """Whether a rule marks a heading. Under a sentence, or plain words in a numbered book, it is a scene break."""
    above = written[at - 1].strip() if at else ""
    alone = at < 2 or not written[at - 2].strip()
    if not (alone and 0 < len(above) <= 80) or above[-1] in '。！？…”」』，；：—.!?,;:"' or above[0] in "#>":
        return False
    return not numbered or at == 1 or "=" in written[at] or bool(kind_of(_unmarked(above)))


def _unmarked(line: str) -> str:
    if not _MARKUP.search(line) or not line.strip("*_ ") or len(line) > _LONGEST_WITH_MARKUP:
        return line
    tokens = _inline_parser().parseInline(_STRONG.sub(r"\1", line))[0].children or []
    return "".join(token.content for token in tokens)


@cache
def _inline_parser() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["emphasis", "escape", "entity", "backticks", "link"])


def take_about(text: str) -> tuple[About, str]:
    """Take the front matter that `write` makes."""
    if not (found := _ABOUT.match(text)):
        return About(), text
    blurb = Blurb.of(json.loads(found[1]), json.loads(found[2])) if found[1] else None
    return About(blurb, found[3] or ""), text[found.end() :]


def write(manuscript: Manuscript) -> bytes:
    blurb = manuscript.blurb
    front = [f"blurb: {json_line(blurb.text)}", f"tags: {json_line(blurb.tags)}"] if blurb else []
    front += [f"inkroom-form: {manuscript.form}"] if manuscript.form != NOVEL else []
    blocks = ["\n".join(["---", *front, "---"])] if front else []
    blocks.append(f"# {escaped(manuscript.title)}")
    for depth, heading, text in manuscript.outline():
        blocks += [f"{'#' * (depth + 1)} {escaped(heading)}", *map(escaped, paragraphs_and_breaks(text))]
    return ("\n\n".join(blocks) + "\n").encode()


def escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
