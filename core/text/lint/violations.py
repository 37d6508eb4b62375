"""What every check in this package reports."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from config.forms import all_locales
from core.text.lint.locales import WORDING, quoted
from core.text.lint.page import Page, Range
from core.text.strings import shorten

# Debris, Chinese habits, English habits, across the book, and the writer's own rules.
Group = Literal["A", "B", "C", "D", "rule"]

_EXAMPLES = 3


@dataclass(frozen=True)
class Span:
    """`text` is `[start:end]` of what was checked. `paragraph` indexes its `paragraphs_of`, from 0."""

    start: int
    end: int
    paragraph: int
    text: str


@dataclass(frozen=True)
class Violation:
    rule: str
    group: Group
    spans: tuple[Span, ...]
    count: int
    # Per 1,000 characters of Chinese or words of English.
    density: float
    debris: bool
    # By locale.
    problem: Mapping[str, str]
    fix: Mapping[str, str]


def violation(
    page: Page,
    rule: str,
    group: Group,
    ranges: Sequence[Range],
    values: Callable[[str], Mapping[str, object]] = lambda language: {},
) -> Violation:
    """Build a violation. `rule.<id>.problem` and `.fix` are filled with the count, examples and `values`."""
    spans = tuple(Span(start, end, page.paragraph_at(start), page.text[start:end]) for start, end in ranges)
    longest = 24 if page.language == "zh" else 60
    examples = list(dict.fromkeys(shorten(span.text, longest).strip("“”「」") for span in spans))[:_EXAMPLES]

    def worded(part: str) -> dict[str, str]:
        key = f"rule.{rule}.{part}"
        return {
            code: WORDING.say(code, key, count=len(spans), examples=quoted(code, examples), **values(code))
            for code in all_locales()
        }

    count = max(len(spans), 1)
    return Violation(
        rule, group, spans, count, round(density(count, page.length), 2), group == "A", worded("problem"), worded("fix")
    )


def density(count: int, length: int) -> float:
    return count * 1000 / max(length, 1)
