"""A plan has many points. Searched as a whole, the wordiest takes every place, so its sentences take turns."""

from collections.abc import Sequence

import numpy as np

from core.search.terms import terms_of

# Of a sentence's best score. What falls below merely shares a name or a common word with it.
_NEAR_ENOUGH = 0.6


def by_turns(sentences: Sequence[str], texts: Sequence[str], *, given_order: bool = True) -> list[int]:
    """Indexes of the texts: each sentence's closest, then each one's second. Their given order may take a turn too."""
    if not sentences or not texts:
        return list(range(len(texts)))
    asked, offered = terms_of(sentences), terms_of(texts)
    terms, columns = np.unique(asked.hashes, return_inverse=True)
    wanted = np.zeros((len(sentences), len(terms)), np.float32)
    wanted[asked.texts, columns] = 1
    shared = np.isin(offered.hashes, terms)
    held = np.zeros((len(texts), len(terms)), np.float32)
    held[offered.texts[shared], np.searchsorted(terms, offered.hashes[shared])] = 1
    rarities = np.log((len(texts) + 1) / (held.sum(axis=0) + 0.5))
    brevity = 1 / (0.75 + 0.25 * offered.lengths / max(offered.lengths.mean(), 1))
    scores = np.einsum("st,dt->sd", wanted * rarities, held) * brevity

    places = np.argsort(np.argsort(-scores, axis=1, kind="stable"), axis=1)
    near = (scores > 0) & (scores >= _NEAR_ENOUGH * scores.max(axis=1, keepdims=True))
    turns = np.where(near, places, len(texts)).min(axis=0)
    turns = np.minimum(turns, np.arange(len(texts))) if given_order else turns
    return list(np.lexsort((-scores.max(axis=0), turns)).tolist())
