"""Adding up an account: its last stated total, and every transaction since.

A vague amount makes the balance approximate until the next stated total. With no total at all, it is the net change.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal

from sqlalchemy import bindparam, func, select

from core.book.details import AmountDetails
from core.book.scope import Book
from core.book.tables.entries import Entry, Status, Subkind
from core.book.timeline import MOMENT
from core.llm.prompts.labels import LABELS
from core.memory.sheets.figures import written
from core.memory.sheets.scales import Scales
from core.memory.sheets.vocabulary import is_counter

_IN_ACCOUNT = (Entry.slot == bindparam("slot"), Entry.status == Status.ACTIVE, Entry.starts <= MOMENT)
_LAST_TOTAL = (
    select(Entry.starts)
    .where(*_IN_ACCOUNT, Entry.details["op"].as_string() == "total")
    .order_by(Entry.starts.desc())
    .limit(1)
    .correlate(None)
    .scalar_subquery()
)
_POSTINGS = select(Entry).where(*_IN_ACCOUNT)
_SINCE_LAST_TOTAL = _POSTINGS.where(Entry.starts >= func.coalesce(_LAST_TOTAL, 0))


@dataclass(frozen=True)
class Balance:
    # By `Scales.measure`'s key: units that the book gives no conversion for are summed apart.
    sums: dict[str, Decimal] = field(default_factory=dict)
    # The units in use for each key, by size.
    units: dict[str, dict[Decimal, str]] = field(default_factory=dict)
    # False while the story has not said how much there was to begin with.
    anchored: bool = False
    vague: bool = False
    # The entries that make it up.
    postings: tuple[Entry, ...] = ()
    # The entry that set a debt's date.
    dated: Entry | None = None

    @property
    def is_exact(self) -> bool:
        return self.anchored and not self.vague

    @property
    def is_settled(self) -> bool:
        return self.is_exact and all(value <= 0 for value in self.sums.values())

    def after(self, entry: Entry, scales: Scales) -> "Balance":
        details = AmountDetails.of(entry)
        size, key = scales.measure(details.unit, entry.attribute)
        if len(self.sums) == 1 and not (details.unit and ((key and "" not in self.sums) or key in self.sums)):
            key = next(iter(self.sums))  # a bare figure is in the account's own unit
        figure, is_total = Decimal(str(details.amount)) * size, details.op == "total"
        sums = {} if is_total else dict(self.sums)
        sums[key] = sums.get(key, Decimal(0)) + (-figure if details.op == "spend" else figure)
        named = {scales.in_smallest(unit)[0]: unit for unit in (*details.larger, details.unit) if unit}
        units = self.units | {key: self.units.get(key, {}) | named}
        balance = Balance(
            sums,
            units,
            self.anchored or is_total,
            details.vague or (self.vague and not is_total),
            (entry,) if is_total else (*self.postings, entry),
            entry if details.when or details.day is not None else self.dated,
        )
        if entry.subkind == Subkind.DEBT and balance.is_settled:
            return replace(balance, sums={key: Decimal(0)}, dated=None)
        return balance

    def worded(self, language: str) -> str:
        space = LABELS.say(language, "sheet.space")
        text = " + ".join(_in_units(value, self.units.get(key, {}), space) for key, value in self.sums.items()) or "0"
        if self.vague and not any(self.sums.values()):
            return LABELS.say(language, "sheet.untold")
        if not self.anchored:
            is_outlay = all(value < 0 for value in self.sums.values())
            return LABELS.say(
                language,
                "sheet.outlay" if is_outlay else "sheet.net",
                amount=text.replace("-", "") if is_outlay else text,
            )
        return LABELS.say(language, "sheet.about", amount=text) if self.vague else text


def _in_units(value: Decimal, units: dict[Decimal, str], space: str) -> str:
    """Write a sum in the units that its account has used, the largest first: 3两200文, but 309块."""
    *larger, smallest = sorted(units, reverse=True) or [Decimal(1)]
    parts, rest = [], abs(value)
    for size in () if is_counter(units.get(smallest, "")) else larger:
        count, rest = divmod(rest, size)
        parts += [f"{written(count)}{space}{units[size]}"] if count else []
    if rest or not parts:
        parts.append(f"{written(rest / smallest)}{space}{units.get(smallest, '')}".strip())
    return ("-" if value < 0 else "") + space.join(parts)


def opening_balance(subkind: str) -> Balance:
    """Nobody owes anything until the story says so, while a purse may have held any sum."""
    return Balance(anchored=subkind == Subkind.DEBT)


def added_up(balance: Balance, entries: Iterable[Entry], scales: Scales) -> Balance:
    for entry in entries:
        balance = balance.after(entry, scales)
    return balance


def sums_along(opening: Balance, postings: Iterable[Entry], scales: Scales) -> list[dict[str, Decimal]]:
    """Return the sums before and after each transaction. A total may be told a little before or after its moment."""
    changes = [entry for entry in postings if AmountDetails.of(entry).op != "total"]
    return [added_up(opening, changes[:count], scales).sums for count in range(len(changes) + 1)]


def balance_at(
    book: Book, line: Entry, moment: int, scales: Scales, only: Callable[[Entry], bool] | None = None
) -> Balance:
    """Return the balance of the account that an entry belongs to, or of `only` some of its entries."""
    # A debt's date may have been set before its last stated total.
    query = _POSTINGS if only or line.subkind == Subkind.DEBT else _SINCE_LAST_TOTAL
    postings = list(filter(only, book.all(query, slot=line.slot, moment=moment)))
    postings.sort(key=lambda entry: (entry.starts, entry.paragraph or 0, entry.id))
    return added_up(opening_balance(line.subkind), postings, scales)


def posting_text(language: str, subkind: str, details: AmountDetails, why: str = "") -> str:
    amount = f"{written(Decimal(str(details.amount)))}{LABELS.say(language, 'sheet.space')}{details.unit}".strip()
    if details.vague:
        amount = LABELS.say(language, "sheet.about", amount=amount) if details.amount else "?"
    text = LABELS.say(language, f"sheet.{subkind}.{details.op}", amount=amount)
    text = LABELS.say(language, "sheet.due", text=text, when=details.when) if details.when else text
    return LABELS.say(language, "sheet.aside", text=text, aside=why) if why else text
