"""Text as terms: each Chinese character or word stem, and each pair of neighbours, as a 32-bit hash."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.text import HAN, fold

Array = NDArray[Any]

BREAK = 0
_WORD_BIT = 1 << 31  # sets a word's token apart from a character's, which is its code point
_WORD = re.compile(rf"([^{HAN}\W_]+(?:'[a-z]+)?)")
# Once the words are out of a text, a letter is free to mark their places.
_A_WORD = "w"
_MARK = re.compile(f"[^{HAN}{_A_WORD}]")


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


def tokens_of(texts: Sequence[str]) -> tuple[Array, Array]:
    """The tokens of them all, and how many each has. Punctuation and a text's end are a BREAK, which no pair spans."""
    words: list[str] = []
    skeletons = []
    for text in texts:
        pieces = _WORD.split(fold(text).replace("’", "'"))
        words += pieces[1::2]
        skeletons.append("".join(_A_WORD.join(pieces[::2]).replace("-", "").split()) + ".")
    skeleton = _MARK.sub(chr(BREAK), "".join(skeletons))
    tokens = np.frombuffer(skeleton.encode("utf-32-le"), "<u4").astype(np.uint64)
    tokens[tokens == ord(_A_WORD)] = np.fromiter(map(_word_token, words), np.uint64, len(words))
    return tokens, np.fromiter(map(len, skeletons), int, len(skeletons))


def terms_of(texts: Sequence[str]) -> Terms:
    tokens, counts = tokens_of(texts)
    owners = np.repeat(np.arange(len(texts)), counts)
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

    # A stemmer may not be shared between threads, and takes a microsecond to make.
    return zlib.crc32(Stemmer.Stemmer("english", 0).stemWord(word).encode()) | _WORD_BIT


def _scramble(keys: Array) -> Array:
    """The upper half of SplitMix64's finaliser, in place. It is stored, so it must never change."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        keys ^= keys >> shift
        keys *= factor
    keys >>= 32
    return keys
