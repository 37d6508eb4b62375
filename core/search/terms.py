"""Text as terms: each Chinese character or word stem, and each pair of neighbours, as a 32-bit hash."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.text import HAN, fold, has_chinese

Array = NDArray[Any]

BREAK = 0
_WORD_BIT = 1 << 31  # sets a word's token apart from a character's, which is its code point
_PIECE = re.compile(rf"([{HAN}]+)|([^\W_{HAN}]+(?:'[a-z]+)?)|[^\s-]")
_WORD_OR_MARK = re.compile(r"([^\W_]+(?:'[a-z]+)?)|[^\s-]")


@dataclass(frozen=True)
class Terms:
    """Every occurrence of a term in some texts."""

    hashes: Array
    # The index of the text that each is in, and the tokens that it is made of (the same one twice, if not a pair).
    texts: Array
    first: Array
    last: Array
    is_pair: Array
    # Tokens per text.
    lengths: Array


def tokens_of(text: str) -> list[int]:
    """Punctuation gives a BREAK, so that no pair reaches across it."""
    folded = fold(text).replace("’", "'")
    if not has_chinese(folded):
        return list(map(_word_token, _WORD_OR_MARK.findall(folded)))  # the same, at twice the speed
    tokens: list[int] = []
    for characters, word in _PIECE.findall(folded):
        if characters:
            tokens.extend(map(ord, characters))
        else:
            tokens.append(_word_token(word))
    return tokens


def terms_of(texts: Sequence[str]) -> Terms:
    each = [[*tokens_of(text), BREAK] for text in texts]
    tokens = np.fromiter(chain.from_iterable(each), np.uint64)
    owners = np.repeat(np.arange(len(texts)), [len(one) for one in each])
    singles = np.flatnonzero(tokens)
    pairs = singles[tokens[singles + 1] != BREAK]
    starts = np.concatenate([singles, pairs])
    is_pair = np.arange(len(starts)) >= len(singles)
    first, last = tokens[starts], tokens[starts + is_pair]
    return Terms(
        hashes=_scramble(first << 32 | last * is_pair),
        texts=owners[starts],
        first=first,
        last=last,
        is_pair=is_pair,
        lengths=np.bincount(owners[singles], minlength=len(texts)),
    )


@lru_cache(maxsize=20_000)
def _word_token(word: str) -> int:
    import Stemmer

    if not word:
        return BREAK
    # A stemmer may not be shared between threads, and takes a microsecond to make.
    return zlib.crc32(Stemmer.Stemmer("english", 0).stemWord(word).encode()) | _WORD_BIT


def _scramble(keys: Array) -> Array:
    """The upper half of SplitMix64's finaliser. It is stored, so it must never change."""
    keys = (keys ^ keys >> 30) * 0xBF58476D1CE4E5B9
    keys = (keys ^ keys >> 27) * 0x94D049BB133111EB
    hashes: Array = keys >> 32
    return hashes
