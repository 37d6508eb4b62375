"""Something wrong with a passage, whoever found it: a model, a rule or a person."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace

from core.storage.base import Json


@dataclass(frozen=True)
class Finding:
    quotation: str
    # From 0, as `paragraphs_of` counts.
    paragraph: int
    problem: str
    fix: str = ""
    # The id of the entry that it breaks.
    memory: str = ""
    # A reader would call it an error: it is repaired, and the chapter waits if that fails.
    serious: bool = True
    # What the reviewer calls it, or the rule that found it.
    kind: str = ""
    # It is worth a repair, but never holds a chapter up.
    mend: bool = False
    # More paragraphs with the same fault.
    also_in: tuple[int, ...] = ()


def stored(findings: Iterable[Finding]) -> list[Json]:
    return [asdict(finding) for finding in findings]


def restored(findings: Iterable[Json]) -> list[Finding]:
    return [replace(Finding(**finding), also_in=tuple(finding["also_in"])) for finding in findings]
