"""How an entry is worded for a reader: in the chapter's own words.

The model that reads a chapter also sees the cast, the plan and the notes, so its wording may tell what the chapter
does not, as in "the masked man, her father". No check of the words could rule that out.
"""

from functools import cache
from pathlib import Path

import yaml
from sqlalchemy import ColumnElement, case, inspect

from core.book.details import DueDetails
from core.book.tables.entries import Entry, Subkind
from core.text.strings import letters_of

# Code words these, from names and topics that a reader's query has found in the chapter.
_BY_CODE = (Subkind.HOLDING, Subkind.KNOWLEDGE)


@cache
def _plain_labels() -> set[str]:
    lists = yaml.safe_load(Path(__file__).with_name("plain_labels.yaml").read_text(encoding="utf-8"))
    return {letters_of(word) for words in lists.values() for word in words.split("|")}


def text_for_readers() -> ColumnElement[str]:
    """What a reader's search looks in, since a hit on a hidden word would tell it too."""
    own = Entry.__table__.c
    return case((own.public_text == own.text, own.text), else_=own.quotation).label("text")


def worded_for_readers(entry: Entry) -> Entry:
    """Return the entry, or a copy in no session that has its quotation in place of the model's words."""
    if entry.public_text == entry.text or entry.subkind in _BY_CODE:
        return entry
    quoted = letters_of(entry.quotation)

    def is_told(words: str) -> bool:
        return letters_of(words) in quoted or letters_of(words) in _plain_labels()

    values = {column.key: getattr(entry, column.key) for column in inspect(Entry).column_attrs}
    is_dated = entry.subkind in (Subkind.DEADLINE, Subkind.DEBT)
    if is_dated and not is_told(DueDetails.of(entry).when):
        values["details"] = entry.details | {"when": ""}
    is_conversion = entry.subkind == Subkind.SCALE and "=" in entry.text
    if not (is_told(entry.text) or is_conversion):
        values["text"] = entry.quotation
    if not is_told(entry.attribute):
        values["attribute"] = ""
    return Entry(**values)
