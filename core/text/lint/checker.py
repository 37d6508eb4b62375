"""Finding debris and machine-sounding habits in a text.

Each rule adds its weight times its score. A text is machine-sounding when the sum reaches its language's `verdict` and
a weighted rule has a finding, so no single habit is enough. A long text is judged in passages, and is flagged when a
quarter of them are. Dialogue without quotation marks is read as narration.
"""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass

from core.text.lint.baseline import Baseline
from core.text.lint.catalogue import Rule, read, rules_for
from core.text.lint.page import Page, Range
from core.text.lint.violations import Violation, density, violation

# In characters. A longer text is judged passage by passage, so that good chapters do not dilute bad ones.
_PASSAGE = {"zh": 6000, "en": 18_000}
_SHARE_OF_PASSAGES = 0.25
# One habit, however heavy, is a manner. It takes several to sound like a machine.
_MOST_PRESSURE = 1.5
_ONLY_AT_THE_END = ("empty", "cut_off")


@dataclass(frozen=True)
class Report:
    machine_sounding: bool
    # Debris first, then the weightiest.
    findings: list[Violation]
    # The mean over passages; 1 is where a passage begins to sound like a machine.
    score: float
    passages: int
    flagged_passages: int

    @property
    def debris(self) -> list[Violation]:
        return [each for each in self.findings if each.debris]


def check(
    text: str, language: str | None = None, baseline: Baseline | None = None, allowed: Container[str] = ()
) -> Report:
    page = Page(text, language)
    rules = [rule for rule in rules_for(page.language) if rule.id not in allowed]
    faults: dict[Rule, list[Range]] = defaultdict(list)
    scores, flagged = [], 0
    for start, end in _passages(page):
        passage = page if end - start == len(text) else Page(text[start:end], page.language)
        score, explained = 0.0, False
        stray: dict[Rule, list[Range]] = {}
        for rule in rules:
            if end < len(text) and (rule.ending or rule.id in _ONLY_AT_THE_END):
                continue
            ranges = [(start + first, start + last) for first, last in rule.matches(passage)]
            pressure = _pressure(rule, len(ranges), passage, baseline)
            score += rule.weight * _evidence(pressure)
            if pressure >= 1:
                faults[rule] += ranges
                explained |= rule.weight > 0
            elif rule.stock and ranges:
                stray[rule] = ranges
        scores.append(score / read(page.language)["verdict"])
        if explained and scores[-1] >= 1:
            flagged += 1
            # One stock phrase proves nothing, but a repair that left it would be half done.
            for rule, ranges in stray.items():
                faults[rule] += ranges
    ranked = sorted(faults, key=lambda rule: (rule.group != "A", -rule.weight, -len(faults[rule])))
    return Report(
        machine_sounding=flagged >= len(scores) * _SHARE_OF_PASSAGES,
        findings=[violation(page, rule.id, rule.group, faults[rule]) for rule in ranked],
        score=round(sum(scores) / len(scores), 2),
        passages=len(scores),
        flagged_passages=flagged,
    )


def _pressure(rule: Rule, count: int, page: Page, baseline: Baseline | None) -> float:
    """Score a rule's matches: 1 when both count and density have just reached their thresholds."""
    if not rule.density:
        return min(count / rule.count, 1)
    allowed = baseline.allowance(rule, page.language) if baseline else rule.density
    return min(count / rule.count, density(count, page.length) / allowed)


def _evidence(pressure: float) -> float:
    """Weigh a score, so that a near finding counts for something and an odd use hardly does."""
    return pressure**2 if pressure < 1 else min(pressure, _MOST_PRESSURE)


def _passages(page: Page) -> Iterator[Range]:
    size, start = _PASSAGE[page.language], 0
    while len(page.text) - start > 2 * size:
        breaks = (page.all.find(mark, start + size, start + size * 3 // 2) for mark in "\n。.")
        end = next((found + 1 for found in breaks if found >= 0), start + size)
        yield start, end
        start = end
    yield start, len(page.text)
