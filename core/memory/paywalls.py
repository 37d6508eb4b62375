"""The units that end at a paywall: those that the author names, or else the form's usual ones."""

import re

from config.forms.script import Paywall
from core.book.forms import form_of
from core.book.scope import Book
from core.book.tables.entries import LATEST, Subkind
from core.memory.outline import parts_of_plan, planned_end
from core.memory.preferences import preferences_at
from core.text.numbers import NUMBER, read_number
from core.text.strings import fold


def paywalls_of(book: Book) -> list[int]:
    """Return their numbers. The author's latest word counts, and nothing is sold after the last unit."""
    paywall = form_of(book).paywall.get(book.language)
    if not paywall:
        return []
    said = [*parts_of_plan(book, Subkind.IDEA), *parts_of_plan(book, Subkind.ANSWER), *preferences_at(book, LATEST)]
    named = (_named_in(entry.text, paywall) for entry in sorted(said, key=lambda entry: -entry.id))
    end = planned_end(book)
    return [number for number in next((one for one in named if one is not None), paywall.after) if number != end]


def _named_in(text: str, paywall: Paywall) -> list[int] | None:
    for sentence in re.split(r"[。;\n]|\. ", fold(text)):
        if paywall.none.search(sentence):
            return []
        if word := paywall.word.search(sentence):
            nearest = min(paywall.units.finditer(sentence), key=lambda one: _gap(one, word), default=None)
            if nearest:
                return sorted(filter(None, (read_number(one[0]) for one in re.finditer(NUMBER, nearest[1]))))
    return None


def _gap(one: re.Match[str], other: re.Match[str]) -> int:
    return max(one.start() - other.end(), other.start() - one.end())


def with_paywall(book: Book, number: int, plan: str) -> str:
    """Return a unit's plan with the form's note if it ends at a paywall, and without it if not."""
    paywall = form_of(book).paywall.get(book.language)
    if not paywall:
        return plan
    plan = plan.replace(paywall.note, "").strip()
    return f"{plan}\n{paywall.note}" if number in paywalls_of(book) else plan
