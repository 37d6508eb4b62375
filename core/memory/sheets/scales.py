"""A book's own rules for its sheets: ladders of ranks, conversions of units, and which lines it tracks."""

import re
from decimal import Decimal

from sqlalchemy import select

from core.book.details import TrackingDetails
from core.book.scope import Book
from core.book.tables.entries import Entry, Subkind
from core.book.timeline import MOMENT, holds_at
from core.memory.sheets.figures import FIGURE, figures_in, read_figure
from core.memory.sheets.vocabulary import STAGES, is_counter, line_key, part_named, reads_as
from core.text.strings import fold, letters_of

_RULES = (
    select(Entry)
    .where(Entry.subkind.in_((Subkind.SCALE, Subkind.TRACKING, Subkind.BRIEF)), holds_at(MOMENT))
    .order_by(Entry.id)
)
_CONVERSION = re.compile(rf"\s*({FIGURE})\s*(\D+?)\s*=\s*({FIGURE})\s*(\D+?)\s*")
_PART = re.compile(rf"({FIGURE})(.+?)(?:[,、]|又|\band\b|(?=(?:{FIGURE})\D)|$)")
_MOST_STEPS = 6


def steps_of(text: str) -> list[str]:
    steps = [step.strip() for step in re.split("[<→]", fold(text)) if step.strip()]
    return steps if len(steps) > 1 else []


def conversion_in(text: str) -> tuple[str, Decimal, str] | None:
    """Read "1两=1000文" as the larger unit, how many of the smaller it makes, and the smaller."""
    found = _CONVERSION.fullmatch(fold(text))
    if not (found and (left := read_figure(found[1])) and (right := read_figure(found[3]))):
        return None
    one, other = (unit[1:] if unit[1:] and is_counter(unit[0]) else unit for unit in (found[2], found[4]))
    return (one, right / left, other) if right >= left else (other, left / right, one)


def name_of_scale(text: str) -> str:
    """Return a conversion's larger unit or a ladder's lowest step, or nothing if the text is neither."""
    return conversion[0] if (conversion := conversion_in(text)) else next(iter(steps_of(text)), "")


def _unit_key(unit: str) -> str:
    return line_key(unit).removesuffix("s")


class Scales:
    def __init__(self, book: Book, moment: int) -> None:
        rules = book.all(_RULES, moment=moment)
        self.entries = [entry for entry in rules if entry.subkind != Subkind.BRIEF]
        self._ladders: list[list[str]] = []
        self._conversions: dict[str, tuple[Decimal, str]] = {}
        literary = any(entry.subkind == Subkind.BRIEF and reads_as("literary", entry.text) for entry in rules)
        self._tracked = dict.fromkeys((Subkind.HOLDING.value, Subkind.AMOUNT.value), not literary)
        for entry in self.entries:
            if entry.subkind == Subkind.TRACKING:
                self._tracked[part_named(entry.attribute) or line_key(entry.attribute)] = TrackingDetails.of(entry).on
            else:
                self.learn(entry.text)

    def learn(self, text: str) -> None:
        if conversion := conversion_in(text):
            self._conversions[_unit_key(conversion[0])] = conversion[1:]
        elif steps := steps_of(text):
            self._ladders.insert(0, steps)

    def tracks(self, subkind: str, name: str) -> bool:
        return self._tracked.get(line_key(name), self._tracked.get(subkind, True))

    def in_smallest(self, unit: str) -> tuple[Decimal, str]:
        """Return the smallest unit that this one converts to, and how many of those it makes."""
        factor, unit = Decimal(1), self._in_full(unit)
        for _ in range(_MOST_STEPS):  # conversions may go round in a circle
            if step := self._conversions.get(_unit_key(unit)):
                factor, unit = factor * step[0], step[1]
        return factor, unit

    def _in_full(self, unit: str) -> str:
        """Return the one coin whose name a single character stands for, as 铢 does for 玉铢."""
        coins = {*self._conversions, *(smaller for _, smaller in self._conversions.values())}
        named = [coin for coin in coins if unit in coin] if len(unit) == 1 and not is_counter(unit) else []
        return named[0] if len(named) == 1 else unit

    def measure(self, unit: str, account: str) -> tuple[Decimal, str]:
        """Return a unit's size, and a key shared by the units that add up with it. Plain counting has the key ""."""
        factor, smallest = self.in_smallest(unit)
        return factor, "" if is_counter(smallest) or _unit_key(smallest) == _unit_key(account) else _unit_key(smallest)

    def sizes_named_in(self, text: str, account: str) -> list[Decimal]:
        """Return the sizes of the account's larger units that a text names, perhaps as 中品 for 中品灵石."""
        folded, units = fold(text), [unit for unit in self._conversions if not self.measure(unit, account)[1]]
        named = [unit for unit in units if (unit.removesuffix(account) or unit) in folded]
        return [self.in_smallest(unit)[0] for unit in named]

    def mixed_sum(self, amount: str) -> tuple[Decimal, str] | None:
        """Read a sum in several units, such as "3两200文", as so many of the smallest, with that unit's name."""
        parts = [(read_figure(figure) or Decimal(0), unit) for figure, unit in _PART.findall(fold(amount))]
        sizes = [self._size_called(unit) for _, unit in parts]
        if len(set(sizes)) < 2:
            return None
        total = sum((figure * size for (figure, _), size in zip(parts, sizes, strict=True)), Decimal(0))
        unit = parts[sizes.index(min(sizes))][1].strip()
        return total / min(sizes), unit[0] if min(sizes) == 1 and is_counter(unit[:1]) else unit

    def larger_units(self, amount: str) -> list[str]:
        return [unit for _, unit in _PART.findall(fold(amount)) if self.in_smallest(unit)[0] != 1]

    def _size_called(self, unit: str) -> Decimal:
        said = _unit_key(unit[1:] if unit[1:] and is_counter(unit[0]) else unit)
        return self.in_smallest(next((one for one in self._conversions if said and one.startswith(said)), said))[0]

    def is_on_a_ladder(self, value: str) -> bool:
        return any(step in fold(value) for ladder in self._ladders for step in ladder)

    def compare(self, one: str, other: str) -> int | None:
        """Return -1, 0 or 1 as the first rank is below, at or above the second, or None if they share no ladder."""
        one, other = fold(one), fold(other)
        for ladder in self._ladders:
            ours, theirs = (
                max((step for step in ladder if step in value), key=len, default="") for value in (one, other)
            )
            if ours and theirs and ours != theirs:
                return 1 if ladder.index(ours) > ladder.index(theirs) else -1
            if ours and one == other:
                return 0
        (stem, place), (other_stem, other_place) = _within_rank(one), _within_rank(other)
        # Whether 九品 or 一品 is the higher differs by book, so only a ladder can say.
        if not stem or stem != other_stem or re.search("[品等流名号]", stem):
            return None
        return (place > other_place) - (place < other_place)


def _within_rank(value: str) -> tuple[str, Decimal]:
    """Split "炼气三层" into what the steps of its rank share, and its place among them."""
    for place, stage in enumerate(STAGES):
        if re.search(stage, value):
            return letters_of(re.sub(stage, "", value)), Decimal(place)
    figures = figures_in(value)
    if len(figures) != 1 or not re.search(r"[层级阶段重星转]|level|rank|tier|lv", value):
        return "", Decimal(0)
    return letters_of(re.sub(FIGURE, "", value).replace("第", "")), figures[0]
