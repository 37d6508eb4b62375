"""Telling a mention of a name from a longer name or an ordinary word that is spelt with it.

No rule can be sure of every case, so this only doubts: it returns the longer phrase, for a person to decide on.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import yaml

from core.text.strings import HAN, fold, has_chinese

_LISTS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
_ZH = {name: frozenset(listed) - {" "} for name, listed in _LISTS["zh"].items()}
_EN = {name: frozenset(listed.split()) for name, listed in _LISTS["en"].items()}
_USUAL_FOLLOWERS = _ZH["acts"] | _ZH["followers"]
# jieba's tags for adverbs, prepositions, conjunctions, particles and pronouns.
_NO_PART_OF_A_NAME = ("d", "p", "c", "u", "y", "r")
# Names are in the dictionary too, most of them with a count of 3 or 4.
_LEAST_COUNT_OF_A_WORD = 20
_REACH = 3
_HAN_BEFORE, _HAN_AFTER = re.compile(f"[{HAN}]*\\Z"), re.compile(f"[{HAN}]{{0,{_REACH}}}")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"(?<![^\W\d_])([^\W\d_]+)([ '’-])\Z"), re.compile(r"([ '’-])([^\W_]+)")
_MID_SENTENCE = re.compile(r"[^\W_][,;]? \Z")


class Usage(NamedTuple):
    """What a whole book shows of a name."""

    # It is an ordinary word as well, as 高明 and Will are.
    is_a_word: bool = False
    # The characters that make a longer name of it somewhere.
    endings: str = ""


def usage_in(texts: Iterable[str], name: str) -> Usage:
    if not has_chinese(name):
        word = name.lower()
        lower = re.compile(rf"{re.escape(word)}\b(?<!\w{re.escape(word)})")
        return Usage(word != name and (word in _EN["words"] or any(map(lower.search, texts))))
    import rjieba

    closed = re.compile(f"{re.escape(name)}([{HAN}](?:[{''.join(_USUAL_FOLLOWERS)}]|(?![{HAN}])))")
    afters = {after for text in texts for after in closed.findall(text)}
    endings = {after[0] for after in afters if _longer_by(after, "")}
    plain = "".join(map(_simplified, name))
    is_listed = rjieba.has_word(plain) and rjieba.suggest_freq(plain) >= _LEAST_COUNT_OF_A_WORD
    return Usage(is_listed and len(name) == 2 and plain[0] not in _ZH["only_surnames"], "".join(sorted(endings)))


def doubt_about(text: str, start: int, end: int, usage: Usage) -> tuple[int, int] | None:
    """Return the span of the phrase in which this mention may be something else, or None if it is the name."""
    if not has_chinese(name := text[start:end]):
        left, right = _in_latin_letters(text[max(0, start - 30) : start], name, text[end : end + 30], usage)
    else:
        before, after = _HAN_BEFORE.search(text[max(0, start - _REACH) : start]), _HAN_AFTER.match(text, end)
        left, right = _in_chinese(before[0] if before else "", name, after[0] if after else "", usage)
    return (start - left, end + right) if left or right else None


@lru_cache(maxsize=50_000)
def _words(text: str) -> list[tuple[str, str]]:
    import rjieba  # it loads its dictionary, of 30 MB

    return rjieba.tag("".join(map(_simplified, text)), False)


@cache
def _simplified(character: str) -> str:
    return fold(character)[:1]


@lru_cache(maxsize=50_000)
def _in_chinese(before: str, name: str, after: str, usage: Usage) -> tuple[int, int]:
    """Return how many characters on each side belong to the doubtful phrase."""
    left, right = _joined_to(before, name, after), _longer_by(after, usage.endings)
    if left or right or not usage.is_a_word:
        return left, right
    last, first = _simplified(before[-1:]), _simplified(after[:1])
    if last in _ZH["qualifiers"]:
        return len(_words(before)[-1][0]), 0
    if first in _ZH["acts"] or last in _ZH["leaders"]:
        return 0, 0
    return (0, len(_words(after)[0][0])) if after else (len(_words(before)[-1][0]) if before else 0, 0)


def _joined_to(before: str, name: str, after: str) -> int:
    """Return how many characters before the name make a word with its start, as in 森林晚上, or are a surname."""
    if not before:
        return 0
    words = _words(before + name + after[:1])
    for (word, tag), end in zip(words, accumulate(len(word) for word, _ in words), strict=True):
        taken = len(before) - (end - len(word))
        if end == len(before):
            return int(word in _ZH["surnames"])
        if end > len(before):
            # The dictionary has places and people such as 和林 and 向林.
            return 0 if taken == 1 and word[0] in _USUAL_FOLLOWERS and tag.startswith(("nr", "ns")) else taken
    return 0


@lru_cache(maxsize=50_000)
def _longer_by(after: str, endings: str) -> int:
    """Return how many characters after the name may go with it: one that begins no word, or a word that may be none."""
    if not after:
        return 0
    (word, tag), *rest = _words(after)
    if word[0] in _USUAL_FOLLOWERS:
        return 0
    if word == "一":  # it ends names, and begins 一愣
        return int(len(after) == 1 or _simplified(after[1]) in _ZH["followers"] | _ZH["speech"])
    if len(word) == 1:
        acts = tag == "v" and any(one in _ZH["after_verbs"] for one, _ in rest[:1])
        return int(word in _ZH["endings"] or not (acts or tag in _NO_PART_OF_A_NAME))
    # Where there is a 林越秀, 林越秀眉 may be either. 然后 is a word, unless 后 begins the next.
    is_settled = tag == "c" and len(_words(after[1:])[0][0]) == 1
    return len(word) if after[0] in endings and not is_settled else 0


def _in_latin_letters(before: str, name: str, after: str, usage: Usage) -> tuple[int, int]:
    earlier, later = _WORD_BEFORE.search(before), _WORD_AFTER.match(after)
    last, first = earlier[1] if earlier else "", later[2] if later else ""
    left, right = len(earlier[0]) if earlier else 0, len(later[0]) if later else 0
    # Mary Ann, O'Neil, Will Scarlet, Ann-Marie, Don't.
    is_second = last[:1].isupper() and last.lower() not in _EN["leaders"]
    is_first = first == "t" or (first[:1].isupper() and first != "I" and first.lower() not in _EN["acts"])
    if is_second or is_first:
        return left * is_second, right * is_first
    if name.lower() in _EN["dates"] and (last.lower() in _EN["date_leaders"] or first[:1].isdigit()):
        return (0, right) if first[:1].isdigit() else (left, 0)
    if not usage.is_a_word:
        return 0, 0
    if last.lower() in _EN["articles"]:
        return left, 0
    # A capital tells nothing where a sentence begins, or among capitals.
    is_told_by_capital = _MID_SENTENCE.search(before) and not name.isupper()
    acts = first in ("", "s", "ll", "d") or first.lower() in _EN["acts"] or first.endswith("ed")
    return (0, 0) if is_told_by_capital or acts else (0, right)
