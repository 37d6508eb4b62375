"""Scores, the marks that they must reach, and the roles that rest on them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

# The share of its checks that each score needs. A good model slips now and then, so few need all.
PASS_MARKS = {
    "facts": 3 / 4,
    "sheets": 3 / 4,
    "errors": 3 / 4,
    "decoys": 3 / 4,
    "alarms": 2 / 3,
    "tools": 3 / 4,
    "plan": 1,
    "prose": 1,
    "length": 1,
    "format": 1 / 2,
}
NEEDED_FOR = {
    "planning": ("plan", "format"),
    "drafting": ("prose", "length"),
    "review": ("errors", "decoys", "alarms", "format"),
    "extraction": ("facts", "sheets", "format"),
    "conversation": ("tools",),
}


@dataclass(frozen=True)
class Score:
    name: str
    total: int
    # The checks that failed, in words.
    missed: tuple[str, ...]

    @classmethod
    def of(cls, name: str, checks: Iterable[tuple[str, object]]) -> "Score":
        """Score checks, each a description and whether it held."""
        made = list(checks)
        return cls(name, len(made), tuple(words for words, held in made if not held))

    @property
    def passed(self) -> int:
        return self.total - len(self.missed)

    @property
    def needed(self) -> int:
        return math.ceil(self.total * PASS_MARKS[self.name])

    @property
    def ok(self) -> bool:
        return self.passed >= self.needed


def roles_earned(scores: Iterable[Score]) -> list[str]:
    reached = {score.name for score in scores if score.ok}
    return [role for role, names in NEEDED_FOR.items() if reached.issuperset(names)]
