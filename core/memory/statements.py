"""Whether two statements say the same, judged without a model. When in doubt they differ."""

import re

from core.text import HAN, fold

_TOKEN = re.compile(rf"[{HAN}]|\d+(?:\.\d+)?|[^\W\d_{HAN}]+")
_FILLER = frozenset([*"的了着是为在有已经现于个之", *"a an the is are was were has have had of now s be been".split()])  # noqa: SIM905
_NEGATION = frozenset([*"不没未无非别", "not", "no", "never", "t"])


def content_of(statement: str) -> list[str]:
    return [token for token in _TOKEN.findall(fold(statement)) if token not in _FILLER]


def same_statement(one: str, other: str) -> bool:
    return content_of(one) == content_of(other)


def says(statement: str, claim: str) -> bool:
    """The statement holds every word of the claim, in order, and negates nothing more."""
    whole, part = content_of(statement), content_of(claim)
    remaining = iter(whole)
    same_sense = _NEGATION.intersection(whole) == _NEGATION.intersection(part)
    return bool(part) and same_sense and all(token in remaining for token in part)


def sides_with(claim: str, wording: str, against: str) -> bool:
    """Of two wordings that differ, as in 6 hours against 12, the claim has what sets the first apart."""
    words, ours, theirs = set(content_of(claim)), set(content_of(wording)), set(content_of(against))
    if not ours - theirs:
        return bool(theirs - ours) and ours <= words and not (theirs - ours) & words
    shared_with_ours = len((ours - theirs) & words) / len(ours - theirs)
    shared_with_theirs = len((theirs - ours) & words) / max(1, len(theirs - ours))
    return shared_with_ours >= 0.6 and shared_with_ours > shared_with_theirs
