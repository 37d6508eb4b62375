"""Telling when a want is over: the model said so, its debt is settled, or its date has gone by."""

import re

from sqlalchemy import select

from core.book.details import AmountDetails
from core.book.scope import Book
from core.book.tables.entries import Entry, Status, Subkind
from core.book.timeline import holds_at
from core.memory.sheets.balances import balance_at
from core.memory.sheets.calendar import read_date, today_at
from core.memory.sheets.figures import figures_in
from core.memory.sheets.scales import Scales
from core.memory.sheets.vocabulary import reads_as

_MOST_DEBTS = 20


def is_over(book: Book, want: Entry, moment: int, scales: Scales) -> bool:
    """Whether a want no longer holds. One of several aims holds until all are over."""
    if want.pinned:
        return False
    aims = [aim for aim in re.split(r"[，；。;]|, ", want.text) if aim.strip()]
    return reads_as("fulfilled", want.text) or all(
        _is_settled(book, want, aim, moment, scales) or _is_out_of_date(book, want, aim, moment) for aim in aims
    )


def _is_settled(book: Book, want: Entry, aim: str, moment: int, scales: Scales) -> bool:
    """Whether the debts that an aim is about, told apart by their sum if it gives one, have been paid since."""
    repays = reads_as("repays", aim)
    if not (repays or reads_as("collects", aim)):
        return False
    side = Entry.entity_id if repays else Entry.other_entity_id
    query = select(Entry).where(Entry.subkind == Subkind.DEBT, side == want.entity_id, holds_at(moment))
    debts = book.all(query.order_by(Entry.starts.desc()).limit(_MOST_DEBTS))
    if figures := figures_in(aim):
        postings = book.all(select(Entry).where(Entry.slot.in_([one.slot for one in debts]), Entry.starts <= moment))
        named = {
            one.slot for one in postings if one.status == Status.ACTIVE and AmountDetails.of(one).amount in figures
        }
        debts = [one for one in debts if one.slot in named]
    is_since = any(one.starts > want.starts for one in debts)
    return is_since and all(balance_at(book, one, moment, scales).is_settled for one in debts)


def _is_out_of_date(book: Book, want: Entry, aim: str, moment: int) -> bool:
    date = read_date(aim)
    if not (date or reads_as("month_end", aim)):
        return False
    told = today_at(book, want.starts)
    if told.date is None:  # the cast's wants are older than the story's first date
        clocks = select(Entry.starts).where(Entry.slot == Subkind.CLOCK, Entry.status == Status.ACTIVE)
        first = book.first(clocks.where(Entry.starts.between(want.starts, moment)).order_by(Entry.starts))
        told = today_at(book, first) if first else told
    if told.date is None:
        return False
    days = told.date.days_until(date) if date else told.date.days_left_in_month
    # A date that was already past is no time limit: "find who set the fire of May 3".
    return 0 <= days < today_at(book, moment).day - told.day and (not date or reads_as("time_limit", aim))
