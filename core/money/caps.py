"""Caps on a run, a day and a book."""

from core.money.amounts import Amount
from core.tasks.tables import Batch
from core.workspaces.book import Book


def cap_of_batch(book: Book, batch_id: int | None) -> Amount:
    batch = book.get(Batch, batch_id) if batch_id else None
    return Amount(batch.money_cap, batch.token_cap) if batch else Amount()
