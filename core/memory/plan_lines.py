"""The labelled lines of a plan. They are part of its text, so people read and edit all that a model is told."""

import re
from typing import NamedTuple

from config.forms import all_forms
from core.llm.prompts.labels import LABELS

# A chapter's plan in scenes is longer than a statement may be.
MAX_PLAN = 3000
_KINDS = ("scene", "key_scene", "pays", "builds", "cast", "threads", "hook", "leave_ready", "goal")


class PlanLine(NamedTuple):
    kind: str
    label: str
    text: str


def label_of(locale: str, name: str) -> str:
    """Return the words that a line of this kind begins with."""
    return LABELS.say(locale, f"beats.{name}", text="\0", number="\0").partition("\0")[0]


def lines_of(language: str, plan: str, *names: str) -> list[str]:
    labels = tuple(label_of(form.locale(language), name) for name in names for form in all_forms().values())
    return [line for line in plan.split("\n") if line.startswith(labels)]


def labelled_lines(locale: str, plan: str) -> list[PlanLine]:
    """Take a plan apart for showing. A scene's obstacle and turn get lines of their own, and other text stays whole."""
    starts = {kind: re.escape(LABELS.say(locale, f"beats.{kind}", text="", number="\0")) for kind in _KINDS}
    labelled = re.compile("|".join(f"(?P<{kind}>{start})" for kind, start in starts.items()).replace("\0", r"\d+"))
    parts = "|".join(re.escape(LABELS.say(locale, f"scene.{name}", text="")) for name in ("obstacle", "turn"))
    breaks = re.compile(f"{re.escape(LABELS.say(locale, 'scene.separator'))}(?={parts})")
    return [
        PlanLine(found.lastgroup or "", found[0].rstrip(":： "), breaks.sub("\n", line[found.end() :]))
        if (found := labelled.match(line))
        else PlanLine("", "", line)
        for line in plan.split("\n")
        if line.strip()
    ]


def without_lines(language: str, plan: str, *names: str) -> str:
    unwanted = lines_of(language, plan, *names)
    return "\n".join(line for line in plan.split("\n") if line not in unwanted)
