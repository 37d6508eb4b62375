"""A script's format and running time, checked against its form's grammar."""

from collections.abc import Iterator

from core.agents.findings import Finding
from core.text.script import Script
from core.text.strings import shorten


def format_faults(script: Script, unit: int) -> Iterator[Finding]:
    """Yield each breach as a broken rule: it is repaired, and holds the unit up only if the text is no script."""
    for (first, *rest), fault, serious in script.breaches(unit):
        quotation = shorten(script.lines[first].text, 300)
        yield Finding(quotation, first, fault.problem, fault.fix, "", serious, "rule", True, tuple(rest))


def running_time_faults(script: Script, length: int) -> Iterator[Finding]:
    """Yield advice only. Drafting has tried to fit the length already, and no patch of one line would."""
    if script.lines and not script.runs_to(length):
        target, faults = script.seconds_for(length), script.grammar.faults
        fault = (faults.long if script.seconds > target else faults.short).filled(seconds=script.seconds, target=target)
        yield Finding("", len(script.lines) - 1, fault.problem, fault.fix, serious=False, kind="running_time")
