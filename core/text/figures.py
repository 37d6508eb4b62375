"""The figures that a text states, by value: 1.2万 is 一万二 is 12,000, and 三成 is 30%."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import yaml

from core.text.numbers import ENGLISH_NUMBERS, read_number, read_numeral

WORDS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
SHARE, DATE, COUNT = "share", "date", "count"

_MOST_LISTED, _ROUGHLY = 10, 0.1
# One character for one, so that places in the text hold.
_NARROW = str.maketrans("０１２３４５６７８９％．兩萬億", "0123456789%.两万亿")
_DIGIT = "[零〇一二三四五六七八九]"
_HAN = (
    "[一二两三四五六七八九十零](?:[零一二两三四五六七八九十百千万亿]|[多余](?=[万亿])){0,18}"
    f"(?:点{_DIGIT}{{1,6}}(?![十点]))?"
)
_ARABIC = r"(?<![\d.])(?:\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,18}(?!\d))(?:\.\d{1,9})?"
_TENS = "(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)"
_ONES = f"(?:{'|'.join(reversed(ENGLISH_NUMBERS[1:]))})"
_BELOW_100 = rf"(?:{_TENS}(?:-{_ONES})?|{_ONES})"
_SPELT = rf"\b{_BELOW_100}(?: hundred(?: (?:and )?{_BELOW_100})?)?\b"
_NUMBER = f"(?:{_ARABIC}|{_HAN}|{_SPELT})"
_UNITS = "|".join(f"(?P<{name}>{pattern})" for name, pattern in WORDS["units"].items())
_MONTH = f"(?-i:{'|'.join(WORDS['months'])})"
_SMALL = r"\d{1,2}|[一二三四五六七八九十]{1,3}"
_YEAR = r"(?<![\d.])(?:1[5-9]|20)\d\d"

_NOT_FIGURES = re.compile("|".join(WORDS["not_figures"]), re.MULTILINE)
_DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<y>{_YEAR})[-/.](?P<m>\d\d?)[-/.](?P<d>\d\d?)(?!\d)",
        rf"(?P<y>{_YEAR}|[一二]{_DIGIT}{{3}}) ?年(?: ?(?P<m>{_SMALL}) ?月(?: ?(?P<d>{_SMALL}) ?[日号])?)?",
        rf"(?<!\d)(?P<m>{_SMALL}) ?月 ?(?P<d>{_SMALL}) ?[日号]",
        rf"\b(?P<d>\d\d?)(?:st|nd|rd|th)? (?:of )?(?P<m>{_MONTH})\b(?:,? (?P<y>{_YEAR}))?",
        rf"\b(?P<m>{_MONTH})(?= \d)(?: (?P<d>\d\d?)(?:st|nd|rd|th)?\b)?(?:,? (?P<y>{_YEAR}))?",
    )
]
_AMOUNT = re.compile(
    rf"(?:(?P<whole>百|千|万|{_HAN})分之|(?P<currency>[{''.join(WORDS['currencies'])}]) ?)?"
    rf"(?:(?P<low>{_ARABIC}|{_HAN})(?: ?[-–—~～到至] ?| to ))?(?P<number>{_NUMBER})[多余]?"
    rf"(?: ?(?P<scale>{'|'.join(WORDS['scales'])})(?![a-z克米]))?[多余]?"
    rf"(?:[ -]?(?:(?P<percent>%|per ?cent)|(?P<tenths>成(?![本为员立长功熟年绩果就分])"
    r"(?P<odd>[一二三四五六七八九](?![个年]))?)"
    rf"|{_UNITS}|(?P<count>{WORDS['counters']}))(?:(?<![a-z])|(?![a-z])))?",
    re.IGNORECASE,
)
_ROUGH_BEFORE, _ROUGH_AFTER = (re.compile(WORDS[name], re.IGNORECASE) for name in ("rough_before", "rough_after"))


@dataclass(frozen=True)
class Figure:
    text: str
    start: int
    end: int
    # A share is a fraction of one, and a date its year.
    value: float
    unit: str = ""
    # Year, month and day, each 0 if it is not given.
    date: tuple[int, ...] = ()
    rough: bool = False

    def agrees_with(self, source: "Figure") -> bool:
        """Whether the source states this figure. A date may say less than its source, and no more."""
        if self.date and source.date:
            return all(ours in (0, theirs) for ours, theirs in zip(self.date, source.date, strict=True))
        units = {self.unit, source.unit}
        if any(self.date[1:]) or (len(units) > 1 and (SHARE in units or "" not in units)):
            return False
        return math.isclose(self.value, source.value, rel_tol=_ROUGHLY if self.rough and DATE not in units else 1e-9)


@lru_cache(maxsize=4096)
def figures_in(text: str) -> tuple[Figure, ...]:
    """Find amounts, shares and dates, in order. Ordinals, idioms and small counts ("three reasons") are none."""
    rest, found = text.translate(_NARROW), list[Figure]()

    def date(match: re.Match[str]) -> str:
        parts = tuple(_part_of_date(match.groupdict().get(name)) for name in "ymd")
        if not (parts[0] or parts[2]):
            return match[0]
        found.append(Figure(text[slice(*match.span())], *match.span(), parts[0], DATE, parts))
        return _blank(match)

    rest = _NOT_FIGURES.sub(_blank, _DATES[4].sub(date, _DATES[3].sub(date, rest)))
    for pattern in _DATES[:3]:
        rest = pattern.sub(date, rest)
    found += [figure for match in _AMOUNT.finditer(rest) for figure in _amounts(match, text)]
    return tuple(sorted(found, key=lambda figure: figure.start))


def _blank(match: re.Match[str]) -> str:
    return "\0" * len(match[0])


def _part_of_date(part: str | None) -> int:
    return WORDS["months"].index(part) + 1 if part in WORDS["months"] else read_numeral(part or "0")


def _amounts(match: re.Match[str], text: str) -> list[Figure]:
    """Return the figure that a match states, or the two ends of its range."""
    unit = next((name for name in (*WORDS["units"], COUNT) if match[name]), "")
    unit, factor = WORDS["currencies"].get(match["currency"], unit), 10.0 ** WORDS["scales"].get(_scale(match), 0)
    if match["whole"] or match["percent"] or match["tenths"]:
        whole = {"百": 100, "千": 1000, "万": 10_000}.get(match["whole"]) or _value(match["whole"] or "0")
        unit, factor = SHARE, 1 / (whole or (10 if match["tenths"] else 100))
    start, end = match.span()
    hedged = re.search("[多余]", match[0]) or _ROUGH_BEFORE.search(text[max(start - 12, 0) : start])
    rough = bool(hedged or _ROUGH_AFTER.match(text[end : end + 8]))
    figures = []
    for numeral in filter(None, (match["low"], match["number"])):
        if (value := _value(numeral)) is None:
            continue
        value = (value + (_value(match["odd"] or "0") or 0) / 10) * factor
        if _states_something(numeral, value, unit):
            figures.append(Figure(text[start:end], start, end, value, unit, rough=rough))
    return figures


def _scale(match: re.Match[str]) -> str:
    return (match["scale"] or "").lower()


def _states_something(numeral: str, value: float, unit: str) -> bool:
    in_digits = numeral[0].isdigit()
    if unit in WORDS["loose"]:
        return in_digits or value > 2
    if unit in ("", COUNT):
        least = _MOST_LISTED if in_digits or unit or numeral.isascii() else 99
        return value > least or (value % 1 > 0 and in_digits)
    return True


def _value(numeral: str) -> float | None:
    """Return None for what only looks like a number, or is vague: 一一, 三五."""
    if numeral[0].isdigit():
        return float(numeral.replace(",", ""))
    if numeral.isascii():
        return read_numeral(numeral)
    whole, _, decimals = re.sub("[多余]", "", numeral).partition("点")
    if decimals:
        return (_value(whole) or 0) + float("0." + "".join(str(read_numeral(digit)) for digit in decimals))
    for mark, size in (("亿", 10**8), ("万", 10**4)):
        high, marked, low = whole.partition(mark)
        if marked:
            above, below = _value(high) if high else None, _value(low) if low else 0
            # 一万二 is twelve thousand, and 一亿二 a hundred and twenty million.
            return above and above * size + (below or 0) * (size // 10 if len(low) == 1 and low != "十" else 1)
    return None if re.fullmatch(rf"{_DIGIT}{{2,}}", whole.lstrip("零")) else read_number(whole)
