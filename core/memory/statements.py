"""Whether two statements say the same, judged without a model. When in doubt they differ."""

import re
from functools import lru_cache

from core.numbers import read_number
from core.text import HAN, fold

_NUMERALS = "零〇一二两三四五六七八九十百千万"
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_TOKEN = re.compile(rf"[{_NUMERALS}]+|[{HAN}]|\d+(?:\.\d+)?|[^\W\d_{HAN}]+")
_FILLER = frozenset([*"的了着是为在有已经现于个之", *"a an the is are was were has have had of now s be been".split()])  # noqa: SIM905
_NEGATION = frozenset([*"不没未无非别", "not", "no", "never", "t"])


def content_of(statement: str) -> list[str]:
    return list(_content(statement))


@lru_cache(maxsize=4096)
def _content(statement: str) -> tuple[str, ...]:
    return tuple(_in_digits(token) for token in _TOKEN.findall(fold(statement)) if token not in _FILLER)


@lru_cache(maxsize=8192)
def _in_digits(token: str) -> str:
    """A number is one word however it is written: 六 is 6, and is no part of 十六."""
    if token in _NUMBER_WORDS:
        return str(_NUMBER_WORDS.index(token))
    return str(read_number(token) or token) if token[0] in _NUMERALS else token


def same_statement(one: str, other: str) -> bool:
    return _content(one) == _content(other)


def says(statement: str, claim: str) -> bool:
    """The statement holds every word of the claim, in order, and negates nothing more."""
    whole, part = _content(statement), _content(claim)
    remaining = iter(whole)
    same_sense = _NEGATION.intersection(whole) == _NEGATION.intersection(part)
    return bool(part) and same_sense and all(token in remaining for token in part)


def sides_with(claim: str, wording: str, against: str) -> bool:
    """Of two wordings that differ, as in 6 hours against 12, the claim has what sets the first apart."""
    words, ours, theirs = set(_content(claim)), set(_content(wording)), set(_content(against))
    if not ours - theirs:
        return bool(theirs - ours) and ours <= words and not (theirs - ours) & words
    shared_with_ours = len((ours - theirs) & words) / len(ours - theirs)
    shared_with_theirs = len((theirs - ours) & words) / max(1, len(theirs - ours))
    return shared_with_ours >= 0.6 and shared_with_ours > shared_with_theirs


def restates(sentence: str, wording: str, against: str, subject: str) -> bool:
    """Like `sides_with`, for a sentence that may be about anything: a lone 6 does not restate a 6-hour cooldown."""
    words, ours = set(_content(sentence)), set(_content(wording)) - set(_content(subject))
    shared = len(ours & words)
    if not against:
        return shared >= max(1, 0.8 * len(ours))
    return shared >= min(3, 0.6 * len(ours)) and sides_with(sentence, wording, against)
