"""Comparing two texts paragraph by paragraph."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from rapidfuzz.distance import Indel

from core.text.strings import paragraphs_of, sentences_of

# A paragraph's index in the old text and in the new, or None where it is missing.
Pair = tuple[int | None, int | None]

_WORD = re.compile(r"[A-Za-z0-9']+|\w")
# Unrelated paragraphs of one book share about a fifth of their words, in order.
_LEAST_ALIKE = 0.35
# Each old paragraph of a changed stretch is compared with each new one.
_MOST_COMPARISONS = 250_000


@dataclass(frozen=True)
class Difference:
    """One paragraph. `was` is empty if it is new, and `now` if it is gone."""

    was: str
    now: str
    # From 0, in the old text and in the new.
    was_at: int
    now_at: int

    def narrowed(self) -> tuple[str, str]:
        """Return both sides without the unchanged sentences at either end."""
        was, now = sentences_of(self.was), sentences_of(self.now)
        marks = ["", ""]
        for end in (0, -1):
            while len(was) > 1 and len(now) > 1 and was[end] == now[end]:
                del was[end], now[end]
                marks[end] = "…"
        return "".join(was).strip().join(marks), "".join(now).strip().join(marks)


def differences(old: str, new: str) -> list[Difference]:
    was, now = paragraphs_of(old), paragraphs_of(new)
    found, was_at, now_at = [], 0, 0
    for before, after in aligned(was, now):
        gone, come = "" if before is None else was[before], "" if after is None else now[after]
        if gone != come:
            found.append(Difference(gone, come, was_at, now_at))
        was_at, now_at = was_at + bool(gone), now_at + bool(come)
    return found


def aligned(was: list[str], now: list[str]) -> list[Pair]:
    """Pair the paragraphs of two texts in order: the equal ones, then the most alike, then the rest by their place."""
    pairs: list[Pair] = []
    for tag, was_at, was_to, now_at, now_to in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        alike = _most_alike(was[was_at:was_to], now[now_at:now_to]) if tag == "replace" else []
        for before, after in [(was_at + one, now_at + other) for one, other in alike]:
            pairs += [*zip_longest(range(was_at, before), range(now_at, after)), (before, after)]
            was_at, now_at = before + 1, after + 1
        pairs += zip_longest(range(was_at, was_to), range(now_at, now_to))
    return pairs


def _most_alike(was: list[str], now: list[str]) -> list[tuple[int, int]]:
    """Return the pairs, in order on both sides, whose similarities have the greatest sum."""
    if len(was) * len(now) > _MOST_COMPARISONS:
        return []
    old, new = ([_WORD.findall(one) or [one] for one in side] for side in (was, now))
    # The best sum for what is left from each two places on.
    best = [[0.0] * (len(new) + 1) for _ in range(len(old) + 1)]
    for i in reversed(range(len(old))):
        for j in reversed(range(len(new))):
            score = Indel.normalized_similarity(old[i], new[j], score_cutoff=_LEAST_ALIKE)
            best[i][j] = max(best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + score)
    pairs, i, j = [], 0, 0
    while best[i][j]:
        if best[i][j] == best[i + 1][j]:
            i += 1
        elif best[i][j] == best[i][j + 1]:
            j += 1
        else:
            pairs.append((i, j))
            i, j = i + 1, j + 1
    return pairs
