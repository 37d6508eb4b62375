"""The labelled lines of a plan. They are part of its text, so people read and edit all that a model is told."""

from config.forms import all_forms
from core.llm.prompts.render import LABELS

# A chapter's plan in scenes is longer than a statement may be.
MAX_PLAN = 3000


def label_of(locale: str, name: str) -> str:
    """Return the words that a line of this kind begins with."""
    return LABELS.say(locale, f"beats.{name}", text="\0", number="\0").partition("\0")[0]


def lines_of(language: str, plan: str, *names: str) -> list[str]:
    labels = tuple(label_of(form.locale(language), name) for name in names for form in all_forms().values())
    return [line for line in plan.split("\n") if line.startswith(labels)]


def without_lines(language: str, plan: str, *names: str) -> str:
    unwanted = lines_of(language, plan, *names)
    return "\n".join(line for line in plan.split("\n") if line not in unwanted)
