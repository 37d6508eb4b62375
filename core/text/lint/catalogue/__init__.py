"""The checker's rules, read from the files beside this one.

A rule has `patterns`, `words` (patterns that match whole words) or a `measure` from `measures.py`. `layer` is the part
of the text that it searches, and `ending` limits it to the last lines. A finding needs both `count` and `density`,
except that debris needs one match. `weight` is the rule's part in the verdict. `stock` marks ready-made phrases, each
of which is reported in a passage that is machine-sounding anyway.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from core.text.lint.measures import MEASURES
from core.text.lint.page import Layer, Page, Range
from core.text.lint.violations import Group

_SHORTHAND = {
    "<clause>": r"[^，。！？；：,.!?;:\n]",
    "<sentence>": r"[^。！？.!?\n]",
    # Any letter beyond the Western alphabets: it compiles far faster than the ranges of Han.
    "<han>": r"[^\W\x00-\u052f]",
    "<their>": "(?:his|her|their|my|your|its)",
    "<they>": "(?:he|she|they|i|we|you|it)",
}
_ENDING = {"zh": 160, "en": 400}


@dataclass(frozen=True)
class Rule:
    id: str
    group: Group
    patterns: tuple[re.Pattern[str], ...]
    measure: str = ""
    layer: Layer = "story"
    ending: bool = False
    count: int = 1
    density: float = 0
    weight: float = 0
    stock: bool = False

    def matches(self, page: Page) -> list[Range]:
        """Find the rule's matches, in order and without overlaps."""
        if self.measure:
            return MEASURES[self.measure](page)
        view = page.layer(self.layer)
        since = max(len(page.story.rstrip()) - _ENDING[page.language], 0) if self.ending else 0
        ranges: list[Range] = []
        for start, end in sorted(each.span() for pattern in self.patterns for each in pattern.finditer(view, since)):
            if not ranges or start >= ranges[-1][1]:
                ranges.append((start, end))
        return ranges


@cache
def read(name: str) -> Any:
    text = Path(__file__).with_name(f"{name}.yaml").read_text(encoding="utf-8")
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def compiled(pattern: str) -> re.Pattern[str]:
    for short, long in _SHORTHAND.items():
        pattern = pattern.replace(short, long)
    return re.compile(pattern, re.MULTILINE)


@cache
def rules_for(language: str) -> tuple[Rule, ...]:
    return (*_rules_in("debris", "A"), *_rules_in(language, "B" if language == "zh" else "C"))


def _rules_in(name: str, group: Group) -> list[Rule]:
    rules = []
    for rule_id, given in read(name)["rules"].items():
        fields = {"group": group, **given}
        patterns = list(fields.pop("patterns", []))
        if words := fields.pop("words", None):
            patterns.append(r"\b(?:{})\b".format("|".join(words).replace(" ", " +")))
        rules.append(Rule(rule_id, patterns=tuple(map(compiled, patterns)), **fields))
    return rules
