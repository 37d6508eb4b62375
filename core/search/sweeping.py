"""Search for each stretch of a long text, in one reading of the index."""

from collections.abc import Sequence

import numpy as np

from core.search.postings import Lookup, spans_of
from core.search.ranking import BUDGET, Candidate, load, rarities_of, stocked
from core.search.scope import Scope, highest
from core.search.scoring import Scorer
from core.search.terms import Array
from core.search.weights import WeightedQuery, weigh_each
from core.workspaces.book import Book

# Places kept for each one wanted, since most of a long book's entries have been superseded.
_SPARE = 12


def sweep(book: Book, stretches: Sequence[str], scope: Scope, top: int) -> list[Candidate]:
    """About `top` documents for each stretch, unranked. Only the rarest terms count, so the caller ranks them."""
    hashes, weights = weigh_each(stretches)
    shelves = stocked(book, [scope.shelf])
    if not (len(hashes) and shelves):
        return []
    [shelf] = shelves
    lookup = Lookup(book, shelf, hashes)
    query = WeightedQuery(hashes, np.ones(len(hashes)), len(hashes))
    scorer = Scorer(shelf, query, rarities_of(lookup.frequencies, shelf.documents))
    affordable = lookup.spent_before(query.weights) < BUDGET

    matches = lookup.read(affordable)
    gains, edges = scorer.gains(matches), np.searchsorted(matches.terms, np.arange(len(hashes) + 1))

    def standings(counted: Array | bool) -> Array:
        """By a document's best place in any stretch."""
        best, worth = np.zeros(shelf.next_number), gains * counted
        for own in weights:
            places = spans_of(edges[:-1][own > 0], edges[1:][own > 0])
            leading = highest(np.bincount(matches.numbers[places], worth[places]), top * _SPARE)
            best[leading] = np.maximum(best[leading], 1 / np.arange(1, len(leading) + 1))
        return best

    count, anywhere = top * len(stretches), standings(True)
    numbers = scope.best(anywhere, count) or []
    # Most are out of scope: early in a long book, or where one wording has been superseded hundreds of times.
    if len(numbers) < count // 2 < np.count_nonzero(anywhere):
        in_scope = scope.those_of(np.flatnonzero(np.bincount(matches.numbers)).tolist())
        numbers = highest(standings(np.isin(matches.numbers, in_scope)), count)
    return load(book, shelf.shelf, sorted(numbers))
