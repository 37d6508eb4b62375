"""Stripping titles and wrappers from a model's prose, and joining its pieces."""

import re

from core.text.numbers import NUMBER
from core.text.strings import letters_of, paragraphs_of, shorten
from core.text.units import as_chapters

_NUMBERING = re.compile(
    rf"^[#＃*\s]*(?:第\s*{NUMBER}\s*[章回卷]|(?:chapter|volume|(?:ch|vol)(?=\s+\d))\s+\w+(?=\s*(?:[:.：—*-]|$)))"
    r"(?:(?!(?<=\s)(?:\.[a-z\d]|-\d))[\s:：.、—*-])*",  # the point of .44 belongs to the title
    re.IGNORECASE,
)
_WRAPPING = re.compile(
    r"```\w*|[（(【\[]?(?:本章完|未完待续|全文完|the end|end of ch(?:apter)?\b\s*\w*)[）)】\]]?", re.IGNORECASE
)
_PREAMBLE = re.compile(
    r"(?:好的|当然|以下是|下面是|sure|certainly|here is|here's).{0,60}(?:章|正文|续写|chapter).{0,40}[:：]",
    re.IGNORECASE,
)

# One "#" makes the text's own title, which `unwrapped` removes.
_SUBHEADING = re.compile(r"^[ \t]*#{2,6} +|\*\*([^*\n]+)\*\*", re.MULTILINE)


def with_plain_subheadings(text: str) -> str:
    """Drop Markdown's marks from subheadings and bold words, and keep the words."""
    return _SUBHEADING.sub(r"\1", text)


def bare_title(title: str) -> str:
    return shorten(title[_end_of_numbering(title) :].strip('#*《》"“” '), 60)


def without_numbering(title: str) -> str:
    """Drop a leading 第3章 from a title that a person typed. 第三回合 and 第一卷的终结 are all title."""
    end = _end_of_numbering(title)
    is_a_word = "卷" in title[:end] or (title[:end].endswith("回") and title[end:])
    return title if is_a_word else title[end:]


def _end_of_numbering(line: str) -> int:
    """A title may run on from 第3章, but 第一篇日记 is all title."""
    found = _NUMBERING.match(as_chapters(line))
    runs_on = found and found[0][-1] != line[found.end() - 1] and line[found.end() :][:1].isalpha()
    return found.end() if found and not runs_on else 0


def unwrapped(text: str, title: str = "") -> str:
    """Strip greetings, headings and code fences, and put one blank line between paragraphs."""
    paragraphs = [paragraph for paragraph in paragraphs_of(text) if not _WRAPPING.fullmatch(as_chapters(paragraph))]
    while paragraphs and _is_heading(paragraphs[0], title):
        del paragraphs[0]
    return "\n\n".join(paragraphs)


def _is_heading(line: str, title: str) -> bool:
    if _PREAMBLE.fullmatch(as_chapters(line)):
        return True
    repeats_title = bool(title) and letters_of(line) == letters_of(title)
    looks_like_one = line.startswith("#") or (_end_of_numbering(line) and line[-1] not in "。！？”")
    return len(line) < 80 and bool(repeats_title or looks_like_one)


def joined(text: str, more: str, *, mid_sentence: bool) -> str:
    """Append `more` to `text`, without whatever it repeats."""
    known = set(paragraphs_of(text))
    fresh = paragraphs_of(more)
    while fresh and fresh[0] in known:
        del fresh[0]
    more = "\n\n".join(fresh)
    if not more:
        return text
    overlap = next((size for size in range(min(len(text), len(more), 2000), 3, -1) if text.endswith(more[:size])), 0)
    if overlap:
        return text + more[overlap:]
    if not mid_sentence or text[-1] in "。！？”.!?":
        return f"{text}\n\n{more}"
    return text + (" " if text[-1].isascii() and more[0].isalnum() else "") + more
