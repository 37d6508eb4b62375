"""Finding a model's quotation in the chapter that it claims to quote."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from core.text import has_chinese, letters_of, paragraphs_of

_ELISION = re.compile(r"…+|\.{3,}")
_CLOSING = re.compile(r"[。！？!?.…]*[”’」』\"]?")
# Anything shorter turns up by chance.
_LEAST_CHARACTERS, _LEAST_LATIN_LETTERS = 4, 8


@dataclass(frozen=True)
class Evidence:
    """`quotation` is the chapter's own wording; `paragraph` is where it starts, from 0."""

    quotation: str
    paragraph: int


@lru_cache(maxsize=20_000)
def _letter(character: str) -> str:
    return letters_of(character)


class Source:
    """Models change punctuation, spacing, case and script when they quote. Every letter must still be there."""

    def __init__(self, text: str) -> None:
        paragraphs = paragraphs_of(text)
        self._text = "\n".join(paragraphs)
        spelt = list(map(_letter, self._text))
        self._letters = "".join(spelt)
        # How many letters there are up to and with each character.
        self._counts = list(accumulate(map(len, spelt)))

    def find(self, quotation: str) -> Evidence | None:
        """Where parts are left out with an ellipsis, all the rest must be there, and the longest part is given."""
        parts = ["".join(map(_letter, part)) for part in _ELISION.split(quotation)]
        if "".join(parts) in self._letters:
            parts = ["".join(parts)]
        longest = max(parts, key=len)
        if len(longest) < (_LEAST_CHARACTERS if has_chinese(longest) else _LEAST_LATIN_LETTERS):
            return None
        if not all(part in self._letters for part in parts):
            return None
        at = self._letters.find(longest)
        start, end = bisect_right(self._counts, at), bisect_right(self._counts, at + len(longest) - 1) + 1
        if closing := _CLOSING.match(self._text, end):
            end = closing.end()
        if start and self._text[start - 1] in "“「『‘":
            start -= 1
        return Evidence(self._text[start:end], self._text.count("\n", 0, start))
