"""Fetch rows by many whole-number keys, at the cost of one index probe each."""

import json
from collections.abc import Sequence
from typing import Any

from sqlalchemy import BigInteger, Row, Select, String, cast, func, literal, select, true
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.orm import InstrumentedAttribute

from core.workspaces.book import Book


def rows_with(
    book: Book, query: Select[*tuple[Any, ...]], column: InstrumentedAttribute[int], keys: Sequence[int]
) -> Sequence[Row[*tuple[Any, ...]]]:
    """The query's rows whose column is one of the keys, in no particular order.

    The keys travel as one parameter: preparing hundreds takes longer than the query does.
    """
    if not keys:
        return []
    packed = json.dumps(keys)
    if book.dialect == "sqlite":
        return book.run(query.where(column.in_(select(func.json_each(packed).table_valued("value"))))).all()
    # With IN, PostgreSQL walks the whole shelf while its statistics say that the book is small. OFFSET forbids that.
    array = cast(literal("{" + packed[1:-1] + "}", String), ARRAY(BigInteger))
    each = func.unnest(array).table_valued("value").render_derived()
    probe = query.where(column == each.c.value).offset(0).lateral()
    return book.run(select(probe).select_from(each).join(probe, true())).all()
