"""Recognising what an earlier reading of a chapter recorded, when the chapter is read again after an edit.

A model names and words a thing afresh each time, so every edit would otherwise add a twin of most entries.
"""

from collections.abc import Collection

from core.book.details import DueDetails
from core.book.tables.entries import ACCOUNTS, SHEET_LINES, Entry, Kind, Subkind
from core.text.similarity import at_odds, words_of

# The share of the shorter statement's words that the other must have.
_ALIKE = 0.7


def retells(draft: Entry, earlier: Entry, names: Collection[str]) -> bool:
    """Whether a claim is an entry of the same chapter's earlier reading, in other words or under another name."""
    if draft.subkind != earlier.subkind or draft.subkind in ACCOUNTS or Kind.THREAD in (draft.kind, earlier.kind):
        return False
    # A new value for a line is no retelling, however like the old one it reads.
    if (draft.attribute or draft.subkind) and draft.slot == earlier.slot:
        return False
    if draft.subkind in SHEET_LINES:
        if (draft.entity_id, draft.other_entity_id) != (earlier.entity_id, earlier.other_entity_id):
            return False
        if draft.subkind == Subkind.DEADLINE:
            day, shared = DueDetails.of(draft).day, words_of(draft.attribute) & words_of(earlier.attribute)
            # One day may hold two errands to do with one person.
            shared = shared.difference(*(words_of(name) for name in names if name in draft.attribute))
            return day is not None and day == DueDetails.of(earlier).day and len(shared) > 1
    # An event and the state that it leaves may be worded alike, and only the state ends an older one.
    if bool(draft.attribute) != bool(earlier.attribute) or draft.paragraph != earlier.paragraph:
        return False
    # The same words about somebody else are another fact.
    if draft.entity_id != earlier.entity_id and any(name in draft.text and name not in earlier.text for name in names):
        return False
    ours, theirs = words_of(draft.text), words_of(earlier.text)
    adds_much = len(ours) > 2 * len(theirs)
    return (
        len(ours & theirs) >= _ALIKE * min(len(ours), len(theirs))
        and not adds_much
        and not at_odds(draft.text, earlier.text)
    )
