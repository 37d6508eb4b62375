"""The story's calendar: reading dates, and counting the days between them.

Months have 30 days unless dates are solar, and there are no leap years. Birthdays are not known, so an age can be a
year low.
"""

import re
from typing import NamedTuple

from core.book.details import ClockDetails, DueDetails
from core.book.scope import Book
from core.book.tables.entries import Entry, Subkind
from core.book.timeline import value_at
from core.text.numbers import read_numeral
from core.text.strings import fold

_N = r"(?:\d{1,2}|[一二三四五六七八九十廿卅]{1,3})"
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_NAMED_MONTHS = {"正": 1, "冬": 11, "腊": 12} | {name: number for number, name in enumerate(_MONTHS, 1)}
_DATES = (
    rf"(?P<month>{_N}|[正冬腊])月初?(?P<day>{_N})(?P<solar>[日号])?",
    r"初(?P<day>[一二三四五六七八九十])",
    rf"(?<![第\d])(?P<day>{_N})(?P<solar>号)",
    rf"(?P<month>(?P<solar>{'|'.join(_MONTHS)})) (?:the )?(?P<day>\d{{1,2}})(?!\d)",
    rf"(?P<day>\d{{1,2}})(?:st|nd|rd|th)? (?:of )?(?P<month>(?P<solar>{'|'.join(_MONTHS)}))",
)
_SOLAR_LENGTHS, _LUNAR_LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31), (30,) * 12
# A date up to this many days behind has gone by. One further behind is next year's, or next month's if it has no month.
_BEHIND_IN_A_YEAR, _BEHIND_IN_A_MONTH = 30, 5
# A count of days this far short of whole years still means those years.
_NEARLY_A_YEAR = 60


class Date(NamedTuple):
    # 0 when the story has not said.
    month: int
    day: int
    solar: bool

    def days_until(self, other: "Date") -> int:
        lengths = _SOLAR_LENGTHS if self.solar or other.solar else _LUNAR_LENGTHS
        if not (self.month and other.month):
            return (other.day - self.day + _BEHIND_IN_A_MONTH) % lengths[self.month - 1] - _BEHIND_IN_A_MONTH
        apart = sum(lengths[: other.month - 1]) + other.day - sum(lengths[: self.month - 1]) - self.day
        return (apart + _BEHIND_IN_A_YEAR) % sum(lengths) - _BEHIND_IN_A_YEAR

    @property
    def days_left_in_month(self) -> int:
        return (_SOLAR_LENGTHS if self.solar else _LUNAR_LENGTHS)[self.month - 1] - self.day

    def after(self, days: int) -> "Date":
        lengths = _SOLAR_LENGTHS if self.solar else _LUNAR_LENGTHS
        month, day = self.month, self.day + days % sum(lengths)
        while day > lengths[month - 1]:
            day, month = day - lengths[month - 1], month and month % 12 + 1
        return Date(month, day, self.solar)


class Today(NamedTuple):
    """A day of the story: its count from the first, and its date if the story gives dates."""

    day: int = 0
    date: Date | None = None

    @property
    def year_length(self) -> int:
        return sum(_SOLAR_LENGTHS if self.date and self.date.solar else _LUNAR_LENGTHS)

    def later(self, text: str, days_passed: int | None) -> "Today":
        """Return the day that a chapter ends on. Dates outrank the model's count of days, but say nothing of years."""
        stated, passed = read_date(text), max(days_passed or 0, 0)
        if self.date and stated:
            apart = self.date.days_until(stated)
            passed = apart + max(passed - apart + _NEARLY_A_YEAR, 0) // self.year_length * self.year_length
        counted = self.date.after(passed) if self.date and passed >= 0 else None
        return Today(self.day + passed, stated if stated and (stated.month or not counted) else counted)

    def day_of(self, due: str, in_days: int | None) -> int | None:
        stated = read_date(due)
        ahead = self.date.days_until(stated) if self.date and stated else in_days
        return None if ahead is None else self.day + ahead

    def days_left(self, entry: Entry) -> int | None:
        details = DueDetails.of(entry)
        day = self.day_of(details.when, None) if details.day is None else details.day
        return None if day is None else day - self.day


def read_date(text: str) -> Date | None:
    for pattern in _DATES:
        if found := re.search(pattern, fold(text)):
            parts = found.groupdict()
            named = parts.get("month") or "0"
            month, day = _NAMED_MONTHS.get(named) or read_numeral(named), read_numeral(parts["day"])
            if month <= 12 and 1 <= day <= 31:
                return Date(month, day, bool(parts.get("solar")))
    return None


def today_at(book: Book, moment: int) -> Today:
    clock = value_at(book, Subkind.CLOCK, moment)
    if clock is None:
        return Today()
    details = ClockDetails.of(clock)
    # A person may have corrected the text, and an older book has nothing else.
    return Today(details.day, Date(*details.date) if details.date else None).later(clock.text, 0)
