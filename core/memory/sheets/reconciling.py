"""Telling an account's real totals and transactions from other figures that a chapter gives about it."""

from collections import defaultdict
from collections.abc import Sequence

from core.book.details import AmountDetails
from core.book.tables.entries import ACCOUNTS, Entry, Subkind
from core.book.timeline import value_at
from core.memory.sheets.balances import Balance, opening_balance, sums_along
from core.memory.sheets.lines import Sheets


def stray_totals(sheets: Sheets, text: str, entries: Sequence[Entry]) -> list[Entry]:
    """Return the totals that are true of another moment of the chapter, or of the small coins alone.

    A total replaces the balance, so such a one would wipe out money that the story never spent.
    """
    stray = []
    for slot in dict.fromkeys(one.slot for one in entries if one.subkind == Subkind.AMOUNT):
        postings, balance = [one for one in entries if one.slot == slot], _brought_forward(sheets, slot)
        possible = [] if balance.vague else sums_along(balance, postings, sheets.scales)
        for entry in postings:
            stated = balance.after(entry, sheets.scales)
            differs = AmountDetails.of(entry).op == "total" and stated.sums != balance.sums
            if differs and (stated.sums in possible or _lacks_large_coins(sheets, text, entry, stated, balance)):
                stray.append(entry)
            else:
                balance = stated
    return stray


def running_totals(sheets: Sheets, entries: Sequence[Entry], doubted: Sequence[Entry]) -> list[Entry]:
    """Return the doubted transactions whose figure is just what the others leave in the account."""
    found = []
    for entry in doubted:
        others = [one for one in entries if one.slot == entry.slot and one not in doubted]
        balance = _brought_forward(sheets, entry.slot)
        total = Entry(subkind=entry.subkind, attribute=entry.attribute, details=entry.details | {"op": "total"})
        if balance.after(total, sheets.scales).sums in sums_along(balance, others, sheets.scales)[1:]:
            found.append(entry)
    return found


def _brought_forward(sheets: Sheets, slot: str) -> Balance:
    line = value_at(sheets.book, slot, sheets.moment)
    return sheets.balance(line) if line else opening_balance(Subkind.AMOUNT)


def _lacks_large_coins(sheets: Sheets, text: str, total: Entry, stated: Balance, balance: Balance) -> bool:
    gap, scales = sum(balance.sums.values()) - sum(stated.sums.values()), sheets.scales
    size = scales.in_smallest(AmountDetails.of(total).unit)[0]
    larger = [coin for coin in scales.sizes_named_in(text, total.attribute) if coin > size]
    return balance.is_exact and gap > 0 and any(gap % coin == 0 for coin in larger)


def told_alike(first: Sequence[Entry], second: Sequence[Entry]) -> list[Entry]:
    """Return the second reading's transactions that add up to the first's, as 10 and 48 do to a gain of 58."""
    ours, theirs = _turnover(first), _turnover(second)
    return [one for one in second if (key := _side_of(one)) in ours and ours[key] == theirs[key]]


def _side_of(entry: Entry) -> tuple[str, str] | None:
    is_change = entry.subkind in ACCOUNTS and AmountDetails.of(entry).op != "total"
    return (entry.slot, AmountDetails.of(entry).op) if is_change else None


def _turnover(entries: Sequence[Entry]) -> dict[tuple[str, str] | None, float]:
    sums: dict[tuple[str, str] | None, float] = defaultdict(float)
    for entry in filter(_side_of, entries):
        sums[_side_of(entry)] += AmountDetails.of(entry).amount
    return sums
