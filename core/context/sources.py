"""Where a prompt's items come from, and how they rank against each other."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Source:
    """A source of items. The nth ranks `first + n * step`, so that a long source cannot crowd out the rest."""

    why: str
    first: float
    step: float
    most: int


PINS = Source("pinned", 0, 0, 100_000)
RULES = Source("always", 1, 0, 100_000)
CLOCK = Source("always", 5, 0, 1)
ENDING = Source("always", 4, 3, 12)
RECENT_CHAPTERS = Source("recent", 6, 9, 5)
BOOK_SO_FAR = Source("always", 12, 0, 1)
GROUND_RULES = Source("always", 10, 1, 60)
NAMED = Source("named", 10, 1.2, 24)
SHEETS = Source("named", 7, 0.8, 30)
DEADLINES = Source("due", 6, 2, 8)
RELATIONS = Source("named", 15, 3, 20)
FOUND_ENTRIES = Source("found", 9, 0.6, 50)
DUE_THREADS = Source("due", 14, 3, 10)
LIVE_THREADS = Source("recent", 35, 6, 6)
STILL_ON_STAGE = Source("recent", 35, 4, 10)
ARCS = Source("recent", 32, 25, 2)
LEADS = Source("always", 40, 0, 24)
TURNING_POINTS = Source("recent", 45, 6, 5)
PASSAGES = Source("found", 28, 7, 8)
# The author's own words: the idea and the interview, notes that a search finds, the outline of the chapters being
# planned, and whatever other notes there is room for.
SAID = Source("always", 11, 2, 40)
NOTES = Source("found", 13, 6, 6)
PLANNED_NOTES = Source("due", 7, 1, 12)
OTHER_NOTES = Source("always", 30, 5, 12)
# The author's outline, for planning the whole book: its last plans, and a sample of the rest.
OUTLINE_END = Source("always", 3, 1, 3)
OWN_OUTLINE = Source("always", 12, 0.5, 40)
# For checking a text, where one old detail matters more than the run of the story.
TOUCHED_ON = Source("found", 8, 0.25, 120)
ECHOED = Source("found", 14, 2, 12)
# For extraction. A thread that is not shown cannot be closed, and is opened again under another name.
OPEN_THREADS = Source("found", 5, 0.75, 40)
# No search finds "cannot swim" from a sentence in which she does. Being cached, this much costs next to nothing.
LEADS_IN_FULL = Source("always", 40, 0, 96)
