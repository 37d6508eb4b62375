"""Something wrong with a passage, whoever found it: a model, a rule or a person."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    quotation: str
    # From 0, as `paragraphs_of` counts.
    paragraph: int
    problem: str
    fix: str = ""
    # The id of the entry that it breaks.
    memory: str = ""
    serious: bool = True
