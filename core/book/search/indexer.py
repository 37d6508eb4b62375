"""Add documents to an index and remove them, with their postings, vectors and statistics.

Each write replaces a buffer row, so PostgreSQL relies on autovacuum. Document numbers are never reused, which allows a
book 16 million paragraphs in its life, rewrites included.
"""

from collections import defaultdict

import numpy as np
from sqlalchemy import delete, select

from core.book.scope import Book
from core.book.search import postings, vector_blocks
from core.book.search.tables import INDEX_NAME, Document, IndexName, SearchIndex
from core.book.search.terms import Array, terms_of
from core.db.list_parameter import among

_RUN = np.dtype([("first", "<i4"), ("tokens", "<i4")])
_OWNERS = {IndexName.PARAGRAPHS: Document.chapter_id, IndexName.ENTRIES: Document.entry_id}
_INDEXED = {
    name: select(owner, Document.number, Document.text).where(among(owner, "owners")) for name, owner in _OWNERS.items()
}
_INDEX = select(SearchIndex).where(SearchIndex.shelf == INDEX_NAME).execution_options(populate_existing=True)


def runs_of(index: SearchIndex) -> Array:
    """Each chapter's `first` document number and its length in `tokens`, in order of number. Entries have none."""
    return np.frombuffer(index.runs, _RUN)


def replace(book: Book, name: IndexName, texts: dict[int, list[str]]) -> None:
    """Replace the documents of each chapter or entry, given by its id. The texts must be storable."""
    of_chapters, owner = name == IndexName.PARAGRAPHS, _OWNERS[name]
    indexed: dict[int | None, dict[int, str]] = defaultdict(dict)
    for owner_id, number, text in sorted(book.execute(_INDEXED[name], owners=list(texts)).all()):
        indexed[owner_id][number] = text
    changed = {owner_id: own for owner_id, own in texts.items() if own != list(indexed[owner_id].values())}
    if not changed:
        return
    index = book.first(_INDEX, shelf=name.value) or book.add(
        SearchIndex(shelf=name, documents=0, tokens=0, next_number=0, buffer=b"", runs=b"")
    )

    old = {number: text for owner_id in changed for number, text in indexed[owner_id].items()}
    if old:
        book.execute(delete(Document).where(owner.in_(changed)).execution_options(synchronize_session=False))
        vector_blocks.remove(book, name, list(old))
    new = [(owner_id, place, text) for owner_id, own in changed.items() for place, text in enumerate(own)]
    numbers = range(index.next_number, index.next_number + len(new))
    book.add_many(
        Document,
        [
            {
                "shelf": name.value,
                "number": number,
                owner.key: owner_id,
                "paragraph": place if of_chapters else None,
                "text": text,
                "embedded_by": "",
            }
            for number, (owner_id, place, text) in zip(numbers, new, strict=True)
        ],
    )

    terms = terms_of([*old.values(), *(text for _, _, text in new)])
    postings.toggle(book, index, postings.pack(terms, [*old, *numbers]))
    old_lengths, new_lengths = np.split(terms.lengths, [len(old)])
    if of_chapters:
        firsts = np.flatnonzero([place == 0 for _, place, _ in new])
        added = np.empty(len(firsts), _RUN)
        added["first"], added["tokens"] = index.next_number + firsts, np.add.reduceat(new_lengths, firsts)
        runs = runs_of(index)
        index.runs = runs[~np.isin(runs["first"], list(old), assume_unique=True)].tobytes() + added.tobytes()
    index.next_number += len(new)
    index.documents += len(new) - len(old)
    index.tokens += int(new_lengths.sum() - old_lengths.sum())
    book.flush()
