"""Whether two statements say the same, judged without a model. When in doubt they differ."""

import math
import re
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from core.text.numbers import ENGLISH_NUMBERS, read_number
from core.text.strings import HAN, fold

_NUMERALS = "零〇一二两三四五六七八九十百千万"
_TOKEN = re.compile(rf"[{_NUMERALS}]+|[{HAN}]|\d+(?:\.\d+)?|[^\W\d_{HAN}]+")
_ASCII_TOKEN = re.compile(r"[a-z]+|[0-9]+(?:\.[0-9]+)?")  # finds the same in half the time
_FILLER = frozenset([*"的了着是为在有已经现于个之", *"a an the is are was were has have had of now s be been".split()])  # noqa: SIM905
_NEGATION = frozenset([*"不没未无非别", "not", "no", "never", "t"])


def content_of(statement: str) -> list[str]:
    return list(_content(statement))


@lru_cache(maxsize=4096)
def _content(statement: str) -> tuple[str, ...]:
    tokens = (_ASCII_TOKEN if statement.isascii() else _TOKEN).findall(fold(statement))
    return tuple(map(_in_digits, filterfalse(_FILLER.__contains__, tokens)))


@lru_cache(maxsize=8192)
def _in_digits(token: str) -> str:
    """Spell a number in digits, as one token: 六 is 6, and is no part of 十六."""
    if token in ENGLISH_NUMBERS:
        return str(ENGLISH_NUMBERS.index(token))
    return str(read_number(token) or token) if token[0] in _NUMERALS else token


def same_statement(one: str, other: str) -> bool:
    return _content(one) == _content(other)


def says(statement: str, claim: str) -> bool:
    """Whether the statement holds every word of the claim, in order, and negates nothing more."""
    whole, part = _content(statement), _content(claim)
    remaining = iter(whole)
    same_sense = _NEGATION.intersection(whole) == _NEGATION.intersection(part)
    return bool(part) and same_sense and all(token in remaining for token in part)


def at_odds(one: str, other: str) -> bool:
    """Whether only one of the statements negates, or the two give different figures."""
    ours, theirs = words_of(one), words_of(other)
    figures = [{word for word in words if word[0].isdigit()} for words in (ours, theirs)]
    return bool(ours & _NEGATION) != bool(theirs & _NEGATION) or (all(figures) and figures[0] != figures[1])


def sides_with(claim: str, wording: str, against: str) -> bool:
    """Whether the claim has the words that set `wording` apart from `against`, as in 6 hours against 12."""
    words, ours, theirs = set(_content(claim)), set(_content(wording)), set(_content(against))
    if not ours - theirs:
        return bool(theirs - ours) and ours <= words and not (theirs - ours) & words
    shared_with_ours = len((ours - theirs) & words) / len(ours - theirs)
    shared_with_theirs = len((theirs - ours) & words) / max(1, len(theirs - ours))
    return shared_with_ours >= 0.6 and shared_with_ours > shared_with_theirs


def words_of(statement: str) -> frozenset[str]:
    return frozenset(_content(statement))


class Former(NamedTuple):
    """A wording that no longer holds, to be recognised in a sentence that may be about anything."""

    words: frozenset[str]
    # Those that set it apart from what holds now, and the other way round.
    own: frozenset[str]
    rival: frozenset[str]
    # How many of its words a sentence must have, its own among them.
    least: float

    def is_in(self, words: frozenset[str]) -> bool:
        if not self.own <= words or len(self.words & words) < self.least:
            return False
        return not (self.rival and self.rival <= words and not self.own)


@lru_cache(maxsize=4096)
def former_wording(wording: str, present: str, subject: str) -> Former:
    """Build the matcher for a superseded wording. `present` is empty when nothing has replaced it."""
    then, now = words_of(wording), words_of(present)
    words = then - words_of(subject)
    own, rival = words - now, now - then
    if not present or not own:
        return Former(words, frozenset(), rival, max(2, 0.8 * len(words)) if rival or not present else math.inf)
    # A place's name tells by itself. A lone 6 does not restate a six-hour cooldown.
    telling = sum(len(word) if word.isascii() else 2 for word in own if word.isalpha()) >= 4
    return Former(words, own, rival, 0 if telling else min(len(words), max(3, 0.5 * len(words))))
