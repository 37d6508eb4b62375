"""Matching reported amounts and debts to the accounts that they move."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Literal

from core.book.details import AmountDetails
from core.book.tables.entries import Entity, Entry, Subkind
from core.memory.sheets import reports
from core.memory.sheets.balances import posting_text
from core.memory.sheets.calendar import Today
from core.memory.sheets.figures import figures_in, read_figure
from core.memory.sheets.moves import LONGEST_NAME, Lookup, Move, MoveMaker, with_plain_date
from core.memory.sheets.vocabulary import group_named, line_key, reads_as
from core.text.quotations import Evidence
from core.text.strings import letters_of, shorten

Op = Literal["gain", "spend", "total"]

_DEBT_OPS: dict[str, Op] = {"borrow": "gain", "repay": "spend", "total": "total", "reschedule": "gain"}


class AccountMatcher:
    def __init__(self, maker: MoveMaker, lookup: Lookup, today: Today) -> None:
        self.sheets, self.scales, self.language = maker.sheets, maker.scales, maker.sheets.language
        self._maker, self.lookup, self.today = maker, lookup, today

    def moves(self, report: reports.SheetReport) -> Iterator[Move]:
        for amount in self._totals_joined(report.amounts):
            yield from self._amount(amount)
        for debt in report.debts:
            yield from self._debt(debt)

    def _account_name(self, name: str, lines: list[Entry]) -> str:
        smallest = self.scales.in_smallest(name)[1]
        same = (
            line.attribute for one in (name, smallest) for line in lines if line_key(line.attribute) == line_key(one)
        )
        return next(same, smallest)

    def _posting(
        self, one: reports.AmountReport | reports.DebtReport, op: Op
    ) -> tuple[Evidence | None, AmountDetails | None]:
        """Locate an amount. A figure that the text does not give is the model's arithmetic, and is not trusted."""
        figure = read_figure(one.amount)
        found = self._maker.locate(one.quote, lambda sentence: figure in figures_in(sentence, one.unit or one.name))
        near = self._maker.paragraphs[max(0, found.paragraph - 1) : found.paragraph + 2] if found else []
        stated = figure == 0 or figure in figures_in("\n".join(near) if op == "total" and found else self._maker.text)
        unit = one.name if self.scales.in_smallest(one.name)[0] != 1 else one.unit
        mixed = self.scales.mixed_sum(one.amount)
        figure, unit = mixed or (figure, unit)
        stated &= bool(mixed) or len(figures_in(one.amount)) < 2  # coins that the book has given no rate for
        stated = stated or (op != "total" and figure is not None and self._is_owed(one.who, figure, unit))
        if op == "total" and not stated:
            return found, None
        vague = not stated or reads_as("vague", one.amount)
        details = AmountDetails(op=op, amount=float(figure or 0), unit=shorten(unit, 20), vague=vague)
        if mixed:
            details.larger = self.scales.larger_units(one.amount)
        return found, details

    def _is_owed(self, who: str, figure: Decimal, unit: str) -> bool:
        """Whether a sum is just what the person owes or is owed. A chapter that pays a debt need not name the sum."""
        person = self.lookup(who, "")
        for debt in self._maker.current(Subkind.DEBT):
            if person and person.id in (debt.entity_id, debt.other_entity_id):
                balance, (size, _) = self.sheets.balance(debt), self.scales.measure(unit, debt.attribute)
                if balance.is_exact and list(balance.sums.values()) == [figure * size]:
                    return True
        return False

    def _totals_joined(self, amounts: list[reports.AmountReport]) -> list[reports.AmountReport]:
        """Make one total of a purse that a sentence gives, and the model reports, coin by coin."""
        joined: list[reports.AmountReport] = []
        for one in amounts:
            last = joined[-1] if joined else None
            if last and last.op == one.op == "total" and (last.who, last.quote) == (one.who, one.quote):
                names = [self.scales.in_smallest(part.name) for part in (last, one)]
                both = ",".join(
                    f"{part.amount}{part.name if size != 1 else part.unit or part.name}"
                    for part, (size, _) in zip((last, one), names, strict=True)
                )
                if line_key(names[0][1]) == line_key(names[1][1]) and self.scales.mixed_sum(both):
                    joined[-1] = last.model_copy(update={"amount": both})
                    continue
            joined.append(one)
        return joined

    def _amount(self, one: reports.AmountReport) -> Iterator[Move]:
        if not (letters_of(one.name) and (person := self.lookup(one.who, "person"))):
            return
        shown: list[Op] = [op for op in ("gain", "spend") if reads_as(op, one.why)]
        op = one.op
        # "Got 28" is no balance of 28.
        if len(shown) == 1 and (not op or (op == "total" and not reads_as("total", f"{one.quote} {one.why}"))):
            op = shown[0]
        found, details = self._posting(one, op) if op else (None, None)
        if details:
            details.vague |= one.vague
            name = self._account_name(one.name, self._maker.lines(person, Subkind.AMOUNT))
            text = posting_text(self.language, Subkind.AMOUNT, details, shorten(one.why, LONGEST_NAME))
            doubted = one.op == "total" and op != "total"
            yield from self._maker.move(
                one, found, Subkind.AMOUNT, text, (person, None), name, details, doubted=doubted
            )

    def _creditor(self, name: str) -> Entity | None:
        """Find a creditor. A model words an unnamed group as it likes, so "镖局众伙计" is the text's "伙计"."""
        group = group_named(name)
        return self.lookup(name, "") or (self.lookup(group, "group") if group else None) or self.lookup(name, "person")

    def _debt(self, one: reports.DebtReport) -> Iterator[Move]:
        if not (one.op and (person := self.lookup(one.who, "person"))):
            return
        one = with_plain_date(one)
        debts, creditor = self._maker.lines(person, Subkind.DEBT), self._creditor(one.to)
        if creditor is None:  # "he still owed sixty" can only be told apart while there is one creditor
            owed = {line.other_entity_id for line in debts if line.id and not self.sheets.balance(line).is_settled}
            if len(owed) != 1 or one.op == "borrow":
                return
            creditor = self.sheets.book.get(Entity, owed.pop() or 0)
        debts = [line for line in debts if line.other_entity_id == creditor.id]
        name = self._account_name(one.name, debts)
        if debts and one.op != "borrow" and all(line.attribute != name for line in debts):
            name = debts[0].attribute
        found, details = self._posting(one, _DEBT_OPS[one.op])
        if one.op == "repay" and read_figure(one.amount) is None and not reads_as("vague", one.amount):
            details = AmountDetails(op="total", amount=0)  # paid off
        elif one.op == "total" and not debts and read_figure(one.amount) is None:
            details = AmountDetails(op="total", amount=0, vague=True)  # owed, though the text gives no sum
        elif one.op == "reschedule" or details is None:
            details = AmountDetails(op="gain", amount=0) if one.due or one.in_days is not None else None
        if details is None:
            return
        if one.op != "repay" and (one.due or one.in_days is not None):
            details.when, details.day = shorten(one.due, LONGEST_NAME), self.today.day_of(one.due, one.in_days)
        text, name = posting_text(self.language, Subkind.DEBT, details), name or one.unit
        yield from self._maker.move(
            one, found, Subkind.DEBT, text, (person, creditor), name, details, changed=one.op != "total"
        )
