"""Parsing commands as people type them. Only a command's own words are normalised: free text is kept as it is."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from core.text.numbers import NUMBER, read_number
from core.text.strings import fold, has_chinese
from core.text.units import as_chapters

ON = ("on", "开", "开启", "打开")
OFF = ("off", "none", "关", "关闭", "关掉", "取消", "不要")
SWITCH = dict.fromkeys(ON, True) | dict.fromkeys(OFF, False)

_SEPARATORS = " \t\r\n\u3000\xa0\u200b\ufeff,，:：、;；"
_BOUNDARY = r"(?=$|[\s,:;、。.!])"
# After a space, 回忆 and 章末 begin an instruction.
_ONE = rf"(?:(?:chapters?|ch\.?)\s*)?(第)?\s*({NUMBER})([章回]|\s+[章回](?![^\W到至v]))?"
_CHAPTERS = re.compile(rf"{_ONE}(?:\s*(?:-+|~|–|—+|〜|到|至|to)\s*{_ONE})?(?:\s*v(\d{{1,6}}))?")
_A_LENGTH = re.compile(r"\s*(?:字|words?\b|characters?\b)")
_ENTRY = re.compile(r"\[?(?:m|#)?\s*(\d{1,9})(?:\s*v(\d{1,9}))?\]?(?![a-z\d])")
_SINCE = re.compile(
    rf"(?:[从自]\s*第?\s*({NUMBER})\s*章\s*(?:起|开始)|第\s*({NUMBER})\s*章起|from\s+ch(?:apter|\.)?\s*(\d+)(?:\s+on\b)?)"
)
_PAGE = re.compile(rf"(?:^|\s)(?:p(?:age)?\s*(\d{{1,6}})|第\s*({NUMBER})\s*页)$")
_REPLACEMENT = re.compile(r"=|(?:换成|替换为?|replace(?: with)?)[ ]*(?::|\n|$)")
_LONG_RUN = re.compile(r"[\W\d零〇一二两兩三四五六七八九十百千万萬]{33,}")
_QUOTED_TITLE = re.compile(r"[《“「\"](.+?)[》”」\"]", re.DOTALL)


def plain(text: str) -> str:
    """Fold a text character by character, so that a match in the result is at the same place in the original.

    Any form's unit becomes the novel's. The middle of a long run of spaces, marks or digits is blanked out. It is no
    part of any command's own words, and a pattern with two optional gaps in a row would take minutes over it.
    """
    whole = as_chapters("".join(one if len(one := fold(character)) == 1 else character for character in text))
    return _LONG_RUN.sub(lambda run: run[0][:24] + "\ufffd" * (len(run[0]) - 32) + run[0][-8:], whole)


def rest_after(text: str, end: int) -> str:
    return text[end:].lstrip(_SEPARATORS).rstrip()


def split_command(text: str, names: Iterable[str]) -> tuple[str | None, str] | None:
    """Return a command's name and arguments, (None, the word typed) for an unknown name, or None for plain text."""
    text = text.lstrip(_SEPARATORS)
    if text[:1] not in ("/", "／"):
        return None
    text = text.lstrip("/／").lstrip(_SEPARATORS)
    head = plain(text[:40])
    for name in sorted((name for name in names if name[:1] == head[:1]), key=len, reverse=True):
        if found := re.match(r"\s+".join(map(re.escape, name.split())) + _ends(name), head):
            return name, rest_after(text, found.end())
    return None, (text.split() or [""])[0][:20]


def _ends(name: str) -> str:
    """Return the pattern that must follow a name. Chinese needs no space, but /写作风格 must not be taken for /写."""
    if not has_chinese(name):
        return r"(?![a-z])"
    return "" if len(name) > 1 else rf"(?=$|\W|[\d第]|{NUMBER}\s*(?:章|$|[-~到至]))"


def closest_name(typed: str, names: Iterable[str]) -> str | None:
    best = process.extractOne(
        plain(typed), list(names), scorer=DamerauLevenshtein.normalized_similarity, score_cutoff=0.5
    )
    return best[0] if best else None


@dataclass(frozen=True)
class Chapters:
    first: int
    last: int
    version: int | None = None
    # "三章" with no 第 may mean three chapters.
    may_be_a_count: bool = False


def take_chapters(text: str) -> tuple[Chapters | None, str]:
    """Take 3, 第十二章, 1-3, 第一章到第三章 or 3v2 from the front. "3000字" and "一个雨夜" name no chapter."""
    head = plain(text[:60])
    found = _CHAPTERS.match(head)
    if not found:
        return None, text
    ordinal, first, unit, _, last, last_unit, version = found.groups()
    end = len(found[0].rstrip())
    numbers = [read_number(first), read_number(last or first)]
    closed = re.match(_BOUNDARY, head[end:]) or (last_unit if last else unit)
    if not closed or numbers[0] is None or numbers[1] is None or (not unit and _A_LENGTH.match(head[end:])):
        return None, text
    counted = bool(unit and not ordinal and not last)
    return Chapters(numbers[0], numbers[1], int(version) if version else None, counted), rest_after(text, end)


@dataclass(frozen=True)
class Reference:
    number: int
    revision: int | None


def take_entry(text: str) -> tuple[Reference | None, str]:
    """Take M12, m12, #12 or 12 from the front, or M12v3 for one revision."""
    found = _ENTRY.match(plain(text[:30]))
    if not found:
        return None, text
    return Reference(int(found[1]), int(found[2]) if found[2] else None), rest_after(text, found.end())


def take_since(text: str) -> tuple[int | None, str]:
    """Take 从第5章起 or "from chapter 5" from the front."""
    found = _SINCE.match(plain(text[:40]))
    number = read_number(next(filter(None, found.groups()))) if found else None
    return (number, rest_after(text, found.end())) if found and number is not None else (None, text)


def take_page(text: str) -> tuple[int, str]:
    """Take p2 or 第2页 from the end."""
    found = _PAGE.search(plain(text))
    return (max(1, read_number(found[1] or found[2]) or 1), text[: found.start()].strip()) if found else (1, text)


def take_replacement(text: str) -> str | None:
    """Return what follows a leading "换成：" or "=": a person's own replacement text."""
    found = _REPLACEMENT.match(plain(text[:20]))
    return text[found.end() :].strip() if found else None


def whole_number(text: str, prefix: str = "") -> int | None:
    return read_number(plain(text).strip().lstrip(f"#{prefix}"))


def split_title(text: str) -> tuple[str, str]:
    """Split a text into a title and an idea, at quotation marks, a colon or a new line."""
    if quoted := _QUOTED_TITLE.match(text):
        return quoted[1], rest_after(text, quoted.end())
    if has_chinese(text[:20]):
        first = re.split(r"[\s:：|｜，,]", text, maxsplit=1)[0]
        return first, rest_after(text, len(first)).lstrip("|｜ ")
    if marked := re.match(r"([^\n]{1,60}?)\s*(?:\n|[:|]|\s[-–—]\s)", text):
        return marked[1], rest_after(text, marked.end())
    words = text.split()
    size = _english_title_size(words)
    return " ".join(words[:size]), " ".join(words[size:])


def _english_title_size(words: list[str]) -> int:
    small = {"of", "the", "and", "a", "an", "in", "on", "at", "to"}
    if len(words) <= 3 or all(word[0].isupper() or word in small for word in words):
        return len(words)
    size = next(index for index, word in enumerate(words) if not word[0].isupper() and word not in small)
    while size and words[size - 1] in small:
        size -= 1
    # In "The Ferry A ferryman finds…", the last capital opens the sentence.
    if size > 1 and words[size - 1].lower() in {"a", "an", "the", "two", "when", "after", "in", "one"}:
        size -= 1
    return max(size, 2 if words[0].lower() in ("the", "a", "an") else 1)
