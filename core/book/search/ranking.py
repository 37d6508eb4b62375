"""Choose a query's best documents at a bounded cost, by their terms and, given a vector, by similarity.

Vectors are all scanned, so the cost of hybrid search does grow with the book.
"""

from dataclasses import dataclass

import numpy as np
from sqlalchemy import select

from core.book.scope import Book
from core.book.search import vector_blocks
from core.book.search.keyed import Keyed
from core.book.search.postings import Lookup
from core.book.search.scope import Scope, highest
from core.book.search.scoring import Scorer
from core.book.search.tables import INDEX_NAME, Document, SearchIndex
from core.book.search.terms import Array
from core.book.search.vectors import QueryVector
from core.book.search.weights import WeightedQuery, weigh
from core.db.list_parameter import among

# Postings read per index, rarest terms first. The other terms are scored on the leading candidates' own text.
BUDGET = 40_000
_SPARE_CANDIDATES = 40
_SEMANTIC_SHARE = 0.3  # of the best score by terms

_NON_EMPTY = (among(SearchIndex.shelf, "names"), SearchIndex.documents > 0)
_INDEXES = select(SearchIndex).where(*_NON_EMPTY).order_by(SearchIndex.shelf).execution_options(populate_existing=True)
_INDEX_STATES = select(SearchIndex.shelf, SearchIndex.next_number, SearchIndex.documents).where(*_NON_EMPTY)
_TEXTS = select(Document.number, Document.text, Document.chapter_id, Document.paragraph, Document.entry_id)
_DOCUMENTS = Keyed(_TEXTS.where(Document.shelf == INDEX_NAME), Document.number)


@dataclass
class Candidate:
    index_name: str
    number: int
    text: str
    chapter_id: int | None
    paragraph: int | None
    entry_id: int | None
    score: float = 0
    # How far its similarity stands out on its index, in standard deviations, if the document has a vector.
    semantic: float | None = None


def rank(book: Book, query: str, scopes: list[Scope], top: int, vector: QueryVector | None) -> list[Candidate]:
    weighted = weigh(query)
    if not len(weighted.hashes):
        return []
    by_name = {scope.index_name: scope for scope in scopes}
    # On PostgreSQL a write can commit between two of these reads, and hide the postings that it moved.
    for _ in range(3):
        indexes = non_empty(book, list(by_name))
        candidates = _candidates(book, weighted, indexes, by_name, top + _SPARE_CANDIDATES, vector)
        states = book.execute(_INDEX_STATES, names=list(by_name))
        if set(map(tuple, states)) == {(index.shelf, index.next_number, index.documents) for index in indexes}:
            break
    _add_semantic(candidates)
    candidates.sort(key=lambda one: (-one.score, one.index_name, -one.number))
    return [one for one in candidates[:top] if one.score > 0]


def non_empty(book: Book, names: list[str]) -> list[SearchIndex]:
    return book.all(_INDEXES, names=names)


def rarities_of(frequencies: Array | int, documents: int) -> Array:
    rarities: Array = np.log((documents + 1) / (np.minimum(frequencies, documents) + 0.5))
    return rarities


def _candidates(
    book: Book,
    query: WeightedQuery,
    indexes: list[SearchIndex],
    scopes: dict[str, Scope],
    count: int,
    vector: QueryVector | None,
) -> list[Candidate]:
    lookups = [Lookup(book, index, query.hashes) for index in indexes]
    # Counted over all the indexes searched, so that their scores can be compared.
    documents = sum(index.documents for index in indexes)
    rarities = rarities_of(sum(lookup.frequencies for lookup in lookups), documents)

    candidates = []
    for index, lookup in zip(indexes, lookups, strict=True):
        scope, scorer = scopes[index.shelf], Scorer(index, query, rarities)
        numbers, scores, unread = _best_by_terms(query, lookup, scorer, scope, count)
        semantic_scores = _semantic_scores(book, index, vector) if vector else None
        if semantic_scores is not None:
            numbers += scope.best(semantic_scores, count) or highest(semantic_scores, count, scope.numbers)
        found = load(book, index.shelf, sorted(set(numbers)))
        rest = scorer.scores_of_texts([one.text for one in found], unread) if unread.any() else np.zeros(len(found))
        for one, more in zip(found, rest, strict=True):
            one.score = float(scores[one.number] + more)
            if semantic_scores is not None and not np.isnan(semantic_scores[one.number]):
                one.semantic = max(float(semantic_scores[one.number]), 0)
        candidates += found
    return candidates


def _best_by_terms(
    query: WeightedQuery, lookup: Lookup, scorer: Scorer, scope: Scope, count: int
) -> tuple[list[int], Array, Array]:
    """The best numbers in scope, every number's score, and which terms those scores leave out."""
    spent_before = lookup.spent_before(query.weights)
    budget, within = BUDGET, None
    while True:
        read = spent_before < budget
        scores = scorer.scores(lookup.read(read, within), int(read.sum()))
        best = scope.best(scores, count) if within is None else highest(scores, count, within)
        if best is not None and (len(best) == count or read.all()):
            return best, scores, ~read
        # Most matches are out of scope, as early in a long book: look only at what is in it, and at more terms.
        budget, within = budget * 4, scope.numbers


def _semantic_scores(book: Book, index: SearchIndex, vector: QueryVector) -> Array | None:
    cosines = vector_blocks.similarities(book, index.shelf, index.next_number, vector.embedder, vector.values)
    known = cosines[~np.isnan(cosines)]
    if not len(known):
        return None
    if len(known) == 1:
        return cosines  # it has no others to stand out from
    # Models differ in their range of cosines. The first deviation is noise, though a small index has no more to give.
    semantic_scores: Array = (cosines - known.mean()) / max(known.std(), 1e-3) - min(1, len(known) / 50)
    return semantic_scores


def _add_semantic(candidates: list[Candidate]) -> None:
    closest = max((one.semantic or 0 for one in candidates), default=0)
    if not closest:
        return
    best = max(one.score for one in candidates) or 1
    for one in candidates:
        # A document that still waits for its vector is taken to be as close as its terms say.
        one.score += _SEMANTIC_SHARE * (one.score if one.semantic is None else best * one.semantic / closest)


def load(book: Book, index_name: str, numbers: list[int]) -> list[Candidate]:
    return [Candidate(index_name, *row) for row in _DOCUMENTS.rows(book, numbers, shelf=index_name)]
