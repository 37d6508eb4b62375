"""Reading a sheet line's typed value from a person's new wording, so that a correction changes the sums too."""

import re

from core.book.details import AmountDetails, DueDetails, HoldingDetails, KnowledgeDetails
from core.book.scope import Book
from core.book.tables.entries import ACCOUNTS, Entity, Entry, Subkind
from core.db.base import Json
from core.memory.entities import Names, named_in
from core.memory.sheets.calendar import read_date, today_at
from core.memory.sheets.figures import FIGURE, read_figure, written
from core.memory.sheets.lines import WITH_ANOTHER
from core.memory.sheets.scales import Scales
from core.memory.sheets.vocabulary import reads_as
from core.text.errors import UserError
from core.text.strings import fold

_STATES = {
    "kept": r"保管|代管|寄[存放]|扣[下押]|keeping|seized",
    "pawned": r"押|当[给在]|pawn",
    "lent": r"借|lent|loan|borrow",
    "spent": r"用[掉完光]|吃[掉了]|used up|spent",
    "destroyed": r"毁|碎|烧|destroy",
    "lost": r"丢|遗失|不在|lost|gone",
}
_DATE_CLAUSE = re.compile(r"[^,(]*(?:到期|之?前还)[^,)]*|\bdue [^,()]*")


def value_fields(book: Book, entry: Entry, text: str, moment: int, *, as_total: bool = False) -> Json:
    """Return the fields that must change with an entry's text. Other entries than sheet lines have none."""
    folded = fold(text)
    if entry.subkind in ACCOUNTS:
        return {"details": _amount(book, entry, text, moment, as_total).stored()}
    if entry.subkind == Subkind.HOLDING:
        return _holding(book, entry, folded)
    if entry.subkind == Subkind.KNOWLEDGE:
        knowledge = KnowledgeDetails.of(entry)
        knowledge.knows = not re.search(r"[不未没]\w?(?:知|晓|听)|\bnot\b|n't|unaware", folded)
        return {"details": knowledge.stored()}
    if entry.subkind == Subkind.DEADLINE:
        due = DueDetails.of(entry)
        due.done = re.search(r"已|了结|取消|\b(?:done|met|over)\b", folded) is not None
        due.when, due.day = text, today_at(book, moment).day_of(text, None)
        return {"details": due.stored()}
    return {}


def _amount(book: Book, entry: Entry, text: str, moment: int, as_total: bool) -> AmountDetails:
    details, said = AmountDetails.of(entry), Names(book, text).without_people(text)  # 张三 is no figure
    if (clause := _DATE_CLAUSE.search(said)) and entry.subkind == Subkind.DEBT and read_date(clause[0]):
        details.when = re.sub(r"到期|^due ", "", clause[0]).strip()
        details.day, said = today_at(book, moment).day_of(details.when, None), said.replace(clause[0], "")
    said = said.partition("(")[0].replace("一共", "共")
    figure, details.unit = Scales(book, moment).mixed_sum(said) or (read_figure(said), details.unit)
    if figure is None:
        raise UserError("sheet_needs_figure", entry=entry.label)
    if signed := re.search(rf"([+−-])\s*(?:约|about )?(?:{FIGURE})", said):
        details.op = "gain" if signed[1] == "+" else "spend"
    elif as_total or reads_as("total", said):
        details.op = "total"
    elif reads_as("gain", said) != reads_as("spend", said) and entry.subkind == Subkind.AMOUNT:
        details.op = "gain" if reads_as("gain", said) else "spend"
    elif details.op != "total":  # a sheet shows the balance under the id of its last transaction
        sign = "+" if details.op == "gain" else "-"
        raise UserError("sheet_which_figure", entry=entry.label, was=entry.text, sign=sign, figure=written(figure))
    details.amount, details.vague = float(figure), reads_as("vague", said)
    return details


def _holding(book: Book, entry: Entry, folded: str) -> Json:
    named = [book.get(Entity, one) for one in named_in(book, folded) if one != entry.entity_id]
    people = [one for one in named if one.kind == "person"] or named
    state = next((state for state, words in _STATES.items() if re.search(words, folded)), "held")
    is_held = state in ("held", *WITH_ANOTHER)
    if is_held and not people:
        raise UserError("sheet_needs_holder", entry=entry.label)
    details = HoldingDetails.model_validate(entry.details | {"state": state})
    return {"details": details.stored(), "other_entity_id": people[-1].id if is_held else None}
