"""Finding a quotation in the text that it claims to quote, literally or with a model's small slips."""

import re
from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import yaml
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from core.text.numbers import read_number
from core.text.strings import HAN, has_chinese, letters_of, paragraphs_of

_ELISION = re.compile(r"…+|\.{3,}")
_SENTENCE_END = re.compile(r"…+|[。！？!?\n]|\.(?!\d)")
_CLAUSE_END = re.compile(rf"{_SENTENCE_END.pattern}|[，；：;:]|,(?!\d)")
_SENTENCE = re.compile(r"\w[^。！？!?.…\n“”「」\"]*")
_CLOSING = re.compile(r"[。！？!?.…]*[”’」』\"]?")
_TOKEN = re.compile(rf"[零〇一二两兩三四五六七八九十百千万萬]+|[{HAN}]|\d+(?:[.,]\d+)*|[^\W\d_{HAN}]+")
# Anything shorter turns up by chance, unless it is a whole sentence.
_LEAST_CHARACTERS, _LEAST_LATIN_LETTERS = 4, 8
# A quotation may differ from the text in one token of every five, up to a limit.
_TOKENS_PER_SLIP, _MOST_SLIPS = 5, 8

_WORDS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
_NEGATIONS, _NUMBER_WORDS, _OPENERS = (
    frozenset(_WORDS[name].split()) for name in ("negations", "number_words", "openers")
)
_CONTRASTS = [frozenset(group.split()) for group in _WORDS["contrasts"]]


@dataclass(frozen=True)
class Evidence:
    """A passage in the chapter's own wording, and the paragraph where it starts, from 0."""

    quotation: str
    paragraph: int


class _Token(NamedTuple):
    """A Chinese character, a word or a whole number. `key` is its folded spelling, or a number's digits."""

    key: str
    start: int
    end: int
    capitalised: bool


@lru_cache(maxsize=20_000)
def _letter(character: str) -> str:
    return letters_of(character)


@lru_cache(maxsize=20_000)
def _key(spelling: str) -> str:
    number = None if "." in spelling else read_number(spelling)
    return letters_of(spelling) if number is None else str(number)


def _tokens(text: str) -> list[_Token]:
    return [_Token(_key(found[0]), *found.span(), found[0][0].isupper()) for found in _TOKEN.finditer(text)]


def _is_long_enough(letters: str) -> bool:
    return len(letters) >= (_LEAST_CHARACTERS if has_chinese(letters) else _LEAST_LATIN_LETTERS)


class Source:
    """A text to look quotations up in. Punctuation, spacing, case and script never count."""

    def __init__(self, text: str) -> None:
        self._text = "\n".join(paragraphs_of(text))
        spelt = list(map(_letter, self._text))
        self._letters = "".join(spelt)
        # How many letters there are up to and with each character.
        self._counts = list(accumulate(map(len, spelt)))

    def find(self, quotation: str) -> Evidence | None:
        """Return the passage that has every letter of the quotation. Of parts joined by an ellipsis, the longest."""
        parts = ["".join(map(_letter, part)) for part in _ELISION.split(quotation)]
        if "".join(parts) in self._letters:
            parts = ["".join(parts)]
        longest = max(parts, key=len)
        if not _is_long_enough(longest):
            return self._sentence(quotation)
        if not all(part in self._letters for part in parts):
            return None
        at = self._letters.find(longest)
        return self._evidence(bisect_right(self._counts, at), bisect_right(self._counts, at + len(longest) - 1) + 1)

    def locate(self, quotation: str, names: Collection[str] = ()) -> Evidence | None:
        """Return the passage that a model meant, though it added, dropped or changed a few words.

        A passage that differs in a number, a negation or a name is another statement, and is never returned. `names`
        are the book's own; others are recognised by their surname or their capital letter.
        """
        named = [[token.key for token in _tokens(name)] for name in names]
        if not _is_long_enough(letters_of(quotation)):
            return self._sentence(quotation)
        if whole := self._nearest(quotation, named):
            return whole
        # Models also stitch sentences or clauses together, leaving out what stands between them.
        for separator in (_ELISION, _SENTENCE_END, _CLAUSE_END):
            parts = sorted(filter(letters_of, separator.split(quotation)), key=len, reverse=True)
            if len(parts) > 1 and (longest := self._nearest(parts[0], named)):
                around = Source(self._text.split("\n")[longest.paragraph]) if separator is _CLAUSE_END else self
                if all(around._has(part, named) for part in parts[1:]):
                    return longest
        return None

    @cached_property
    def _tokenised(self) -> tuple[list[_Token], list[str]]:
        tokens = _tokens(self._text)
        return tokens, [token.key for token in tokens]

    def _sentence(self, quotation: str) -> Evidence | None:
        """Return the only sentence that is the quotation and no more, as a chapter's last line often is."""
        letters = letters_of(quotation)
        found = [one for one in _SENTENCE.finditer(self._text) if letters_of(one[0]) == letters]
        return self._evidence(*found[0].span()) if len(found) == 1 and len(letters) > 1 else None

    def _has(self, part: str, named: list[list[str]]) -> bool:
        letters = letters_of(part)
        return self._nearest(part, named) is not None if _is_long_enough(letters) else letters in self._letters

    def _nearest(self, quotation: str, named: list[list[str]]) -> Evidence | None:
        quoted, (tokens, keys) = _tokens(quotation), self._tokenised
        if not (quoted and tokens and _is_long_enough(letters_of(quotation))):
            return None
        wanted, allowed = [token.key for token in quoted], min(len(quoted) // _TOKENS_PER_SLIP, _MOST_SLIPS)
        rough = fuzz.partial_ratio_alignment(wanted, keys)
        assert rough is not None
        slips, _, first, last = min(
            (Levenshtein.distance(wanted, keys[first:last]), abs(last - first - len(wanted)), first, last)
            for first in range(max(0, rough.dest_start - allowed), rough.dest_start + allowed + 1)
            for last in range(max(first + 1, rough.dest_end - allowed), rough.dest_end + allowed + 1)
            if last <= len(keys)
        )
        cuts_off_a_negation = first and keys[first - 1] in _NEGATIONS and tokens[first - 1].end == tokens[first].start
        if slips > allowed or cuts_off_a_negation or _changes_the_sense(quoted, tokens[first:last], named):
            return None
        return self._evidence(tokens[first].start, tokens[last - 1].end)

    def _evidence(self, start: int, end: int) -> Evidence:
        if closing := _CLOSING.match(self._text, end):
            end = closing.end()
        if start and self._text[start - 1] in "“「『‘":
            start -= 1
        return Evidence(self._text[start:end], self._text.count("\n", 0, start))


def _changes_the_sense(quoted: Sequence[_Token], found: Sequence[_Token], named: list[list[str]]) -> bool:
    ours, theirs = ([token.key for token in tokens] for tokens in (quoted, found))
    for change in Levenshtein.opcodes(ours, theirs):
        if change.tag == "equal":
            continue
        sides = ((quoted, change.src_start, change.src_end), (found, change.dest_start, change.dest_end))
        said, written = ({token.key for token in tokens[start:end]} for tokens, start, end in sides)
        # A lone 一 comes and goes like an article, as in 看了一眼 and 看了眼.
        changed = said ^ written if said and written else (said | written) - {"1"}
        if any(key[0].isdigit() or key in _NUMBER_WORDS or key in _NEGATIONS for key in changed):
            return True
        if any(group & said and group & written for group in _CONTRASTS):
            return True
        if any(_touches_a_name(*side, named, replaced=change.tag == "replace") for side in sides):
            return True
    return False


def _touches_a_name(tokens: Sequence[_Token], start: int, end: int, named: list[list[str]], *, replaced: bool) -> bool:
    """Whether the tokens from `start` to `end` overlap a known name, or what may be an unknown one."""
    keys, changed = [token.key for token in tokens], tokens[start:end]
    if not changed:
        return False
    if any(keys[at : at + len(name)] == name for name in named for at in range(max(0, start - len(name) + 1), end)):
        return True
    if any(token.capitalised and token.key not in _OPENERS for token in changed):
        return True
    if replaced and len(changed) > 1 and has_chinese(changed[0].key):
        return True
    return any(key in _WORDS["name_starts"] for key in keys[max(0, start - 1) if replaced else start : end])
