"""Rewriting the chapter numbers that a sentence names, when one chapter comes, goes or moves."""

import re
from functools import cache
from typing import NamedTuple

from config.forms import Unit
from core.text.numbers import HAN_NUMERAL, NUMERAL_WORD, read_numeral

_HAN = rf"\d{{1,5}}|{HAN_NUMERAL}{{1,8}}"
_LATIN = rf"\d{{1,5}}(?!\d|[.,]\d)|(?:{NUMERAL_WORD})(?:-(?:{NUMERAL_WORD}))?\b"
_NUMBER = re.compile(rf"\d+|{HAN_NUMERAL}+(?<!O)|\b(?:{NUMERAL_WORD})(?:-(?:{NUMERAL_WORD}))?\b", re.IGNORECASE)
_TO = r"[-–—~～]+|至|到|\b(?:to|through)\b"
_REMOVED = {"zh": "（已删）", "en": " (removed)"}
# A chapter of some other work: the novel that is adapted, or a book within the story.
_ANOTHERS_BEFORE = re.compile(r"(?:》|原著|原作|[经法典谱律]|\bsource)[的中里]?\s*$", re.IGNORECASE)
_ANOTHERS_AFTER = re.compile(r" of (?!(?:the|this|my|our) (?:book|story|series)\b)", re.IGNORECASE)


class Shift(NamedTuple):
    """A chapter's number before and after. It has none while it is out of the book."""

    former: int | None
    number: int | None

    def of(self, number: int) -> int:
        """Return any chapter's new number. A removed one keeps its own."""
        if number == self.former:
            return self.number or number
        number -= bool(self.former and number > self.former)
        return number + bool(self.number and number >= self.number)

    def of_span(self, first: int, last: int) -> tuple[int, int]:
        """A span keeps its other chapters when one leaves it."""
        if first >= last:
            return self.of(first), self.of(last)
        if all(place and first <= place <= last for place in self):
            return first, last
        return self.of(first + (first == self.former)), self.of(last - (last == self.former))


@cache
def _references(units: tuple[Unit, ...]) -> re.Pattern[str]:
    patterns = []
    for unit in units:
        if unit.name.isascii():
            name = "|".join((unit.name, *unit.also, *(["ch"] if unit.name == "chapter" else [])))
            # After the singular, "chapter 3, two men" and "chapter 3 and one more" name one chapter.
            span = rf"(?:{_LATIN})(?: ?(?:{_TO}) ?(?:(?:{name})\.? ?)?\d{{1,5}})?"
            patterns.append(rf"\b(?:{name})s {span}(?:(?:, ?|,? (?:and|or|to) )(?:{span}))*|\b(?:{name})\.? ?{span}")
        else:
            more = rf"(?:{unit.name}?\s*(?:{_TO}|[、和与及/])\s*第?\s*(?:{_HAN})\s*)*"
            other_word = f"(?![{unit.not_before}])" if unit.not_before else ""
            patterns.append(rf"第\s*(?:{_HAN})\s*{more}{unit.name}{other_word}")
    return re.compile("|".join(patterns), re.IGNORECASE)


def renumbered(text: str, shift: Shift, units: tuple[Unit, ...]) -> str:
    """Return a text with its references to these units shifted. One to a removed chapter is marked as such."""

    def shifted(found: re.Match[str]) -> str:
        before, after = text[max(0, found.start() - 10) : found.start()], text[found.end() :]
        if _ANOTHERS_BEFORE.search(before) or _ANOTHERS_AFTER.match(after) or after.startswith((*_REMOVED.values(),)):
            return found[0]
        return _reference(found[0], shift)

    return _references(units).sub(shifted, text)


def _reference(text: str, shift: Shift) -> str:
    places = list(_NUMBER.finditer(text))
    was = [read_numeral(one[0]) for one in places]
    now: list[int | None] = [None if (one, None) == shift else shift.of(one) for one in was]
    for at in range(len(places) - 1):
        if re.search(_TO, text[places[at].end() : places[at + 1].start()]):
            now[at : at + 2] = shift.of_span(was[at], was[at + 1])
    if not any(now):
        return text + _REMOVED["zh" if text.startswith("第") else "en"]
    for at in reversed(range(len(places))):
        start, end = places[at].span()
        if (number := now[at]) is None:  # it leaves the list, with the word that joined it
            start, end = (places[at - 1].end(), end) if at else (start, places[1].start())
            text = text[:start] + text[end:]
        elif number != was[at]:
            text = text[:start] + _written_like(places[at][0], number) + text[end:]
    return text


def _written_like(numeral: str, number: int) -> str:
    if numeral.isascii() or numeral.isdecimal():
        return str(number).zfill(len(numeral) if numeral[0] == "0" else 0)
    import cn2an

    return str(cn2an.an2cn(number))
