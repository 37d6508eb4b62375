"""A text laid out for matching. Every view of it has the same length, so an offset in one holds in all."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import Literal

from core.text.numbers import NUMBER
from core.text.strings import Language, fold, has_chinese, language_of, length_of, paragraphs_of, sentences_of
from core.text.units import as_chapters

Range = tuple[int, int]
Layer = Literal["all", "story", "narration", "dialogue"]

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_HEADING = re.compile(
    rf"#{{1,6}}\s.*|[*\s]*(?:第\s*{NUMBER}\s*[章回卷节]|chapter\s+[\w-]+)(?:\.|[\s:：、.—*-][^。！？”]{{0,60}})?|[\W_]+"
)
_PANEL = re.compile(r"【[^【】\n]*】|^[^\S\n]*(?:\[[^\n]*\]|\w{1,8}[：:][^\n“「\"。！？，…]{1,30}) *$", re.MULTILINE)
# A quotation that is never closed ends with its paragraph.
_QUOTATION = re.compile(r"“[^”\n]*”?|「[^」\n]*」?|『[^』\n]*』?|\"[^\"”\n]*[\"”]?")
_SINGLE_QUOTATION = re.compile(r"[‘'](?<!\w.)(?=[A-Za-z])[^\n]{1,1000}?[,.!?—…][’'](?!\w)")
_SPOKEN = re.compile(r"[，。！？…—～,.!?~-]")
_ABBREVIATION = re.compile(r"\b(mrs?|ms|dr|st|prof|capt)\.")
_STOPS = "。．！？…”」』】）.!?\"'’)*]：:—～~"
_LABEL = 24
_WIDEST_WRAP = 100
_LONGEST_TERM = 12


def _is_heading(line: str) -> bool:
    return _HEADING.fullmatch(as_chapters(line[:_LABEL]) + line[_LABEL:]) is not None


class _Spellings(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        plain = fold(character) if has_chinese(character) else character.lower()
        self[code] = plain if len(plain) == 1 else character
        return self[code]


# OpenCC keeps the particle 著, because simplified Chinese has the character too.
_RESPELT = {"著": "着", "．": "。", "’": "'", "\r": " ", "\ufeff": " ", "\xa0": " "}
_SPELLINGS = _Spellings(str.maketrans(_RESPELT))


def plain(text: str) -> str:
    """Lower case and simplified. Unlike `fold`, it keeps each character in its place and leaves punctuation be."""
    if has_chinese(text) or len(lowered := text.lower()) != len(text):
        return text.translate(_SPELLINGS)
    for odd, usual in _RESPELT.items():  # several times faster than a table
        lowered = lowered.replace(odd, usual)
    return lowered


class Page:
    def __init__(self, text: str, language: str | None = None) -> None:
        self.text = text
        self.language: Language = "en" if (language or language_of(text)) == "en" else "zh"
        self.length = length_of(text, self.language)
        self._lines = [line.span() for line in _LINE.finditer(text)]
        self.all = _blanked(plain(text), _soft_breaks(text, self._lines), " ")

    def layer(self, name: Layer) -> str:
        """Return one layer's text. Other layers read as line breaks, which no pattern runs across."""
        view: str = getattr(self, name)
        return view

    def paragraph_at(self, offset: int) -> int:
        """Return the offset's index in `paragraphs_of(text)`."""
        return max(bisect_right(self._lines, offset, key=lambda line: line[0]) - 1, 0)

    def size(self, where: Range) -> int:
        return length_of(self.text[where[0] : where[1]], self.language)

    @cached_property
    def story(self) -> str:
        """The text without headings, scene breaks and game panels."""
        lines = _LINE.finditer(self.all)
        body = _blanked(self.all, [line.span() for line in lines if _is_heading(line[0])])
        return _blanked(body, [panel.span() for panel in _PANEL.finditer(body)])

    @cached_property
    def speeches(self) -> list[Range]:
        found = [each.span() for each in _QUOTATION.finditer(self.story) if self._is_spoken(each)]
        if self.language == "en":
            single = [each.span() for each in _SINGLE_QUOTATION.finditer(self.story)]
            return max(found, single, key=len)
        return found

    @cached_property
    def narration(self) -> str:
        return _blanked(self.story, self.speeches)

    @cached_property
    def dialogue(self) -> str:
        edges = [0, *(edge for speech in self.speeches for edge in speech), len(self.text)]
        return _blanked(self.story, zip(edges[::2], edges[1::2], strict=True))

    @cached_property
    def paragraphs(self) -> list[Range]:
        """The paragraphs as a reader sees them: hard-wrapped lines are one, and headings and panels are none."""
        lines = (line.span() for line in _LINE.finditer(self.all))
        return [(start, end) for start, end in lines if not self.story[start:end].isspace()]

    @cached_property
    def sentences(self) -> list[Range]:
        ranges = []
        for start, end in self.paragraphs:
            for piece in sentences_of(_ABBREVIATION.sub(r"\1 ", self.all[start:end])):
                ranges.append((start, start + len(piece.rstrip())))
                start += len(piece)
        return ranges

    def excerpt(self, start: int, end: int) -> str:
        """Return a range as it was written, with a line for each paragraph."""
        joint = "" if self.language == "zh" else " "
        lines = _LINE.finditer(self.all, start, end)
        return "\n".join(joint.join(paragraphs_of(self.text[line.start() : line.end()])) for line in lines)

    def is_narration(self, where: Range) -> bool:
        return "\n" not in self.narration[where[0] : where[1]]

    def _is_spoken(self, quotation: re.Match[str]) -> bool:
        """Whether a quotation is speech, and not a quoted term."""
        introduced = self.story[quotation.start() - 1 : quotation.start()] in ("", "：", ":", "\n")
        return introduced or len(quotation[0]) > _LONGEST_TERM or _SPOKEN.search(quotation[0]) is not None


def _soft_breaks(text: str, lines: list[Range]) -> list[Range]:
    """The line breaks inside paragraphs, when the text was wrapped to a fixed width."""
    if len(lines) < 6:
        return []
    width = sorted(end - start for start, end in lines)[len(lines) * 9 // 10]
    full = [(end, following) for (start, end), (following, _) in pairwise(lines) if end - start >= width * 0.8]
    unfinished = sum(text[end - 1] not in _STOPS for end, _ in full)
    if not 20 <= width <= _WIDEST_WRAP or unfinished * 4 < len(lines):
        return []
    return [(end, after) for end, after in full if text[end - 1] not in _STOPS or text.count("\n", end, after) == 1]


def _blanked(text: str, ranges: Iterable[Range], filler: str = "\n") -> str:
    pieces, done = [], 0
    for start, end in ranges:
        pieces += [text[done:start], filler * (end - start)]
        done = end
    return "".join([*pieces, text[done:]])
