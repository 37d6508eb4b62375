"""Recognising text that speaks to the user: a refusal, a service notice, or a note about the writing."""

import re
from functools import cache
from pathlib import Path

import yaml

from core.text.lint.page import Page
from core.text.units import as_chapters

_ENOUGH, _MOST_OF_A_KIND = 3, 2
# Any long text shows a few signs by chance.
LONGEST_MESSAGE = {"zh": 400, "en": 200}


@cache
def _signs() -> dict[str, dict[str, re.Pattern[str]]]:
    groups = yaml.safe_load((Path(__file__).with_name("catalogue") / "messages.yaml").read_text(encoding="utf-8"))
    return {
        group: {name: re.compile(pattern, re.MULTILINE | re.IGNORECASE) for name, pattern in patterns.items()}
        for group, patterns in groups.items()
    }


def is_message(text: str, *, other_signs: int = 0, explains: bool = False) -> bool:
    """Whether the narration reads as a message. `other_signs` counts what the caller knows, such as a rule above it.

    A text that `explains` speaks to its reader of any subject, so it must also show a sign that no article does.
    """
    page = Page(text)
    if page.length > LONGEST_MESSAGE[page.language]:
        return False
    # A label such as 注： is laid out like a game panel, which narration leaves out.
    narration = page.narration if page.narration.strip() or page.speeches or "【" in text else page.all
    narration = as_chapters(narration)
    about = sum(min(len(set(sign.findall(narration))), _MOST_OF_A_KIND) for sign in _signs()["about"].values())
    manner = sum(bool(sign.search(narration)) for sign in _signs()["manner"].values()) + other_signs
    if explains and not _signs()["exposition"]["aside"].search(narration):
        return False
    return bool(about and manner) and about + manner >= _ENOUGH


def declines(text: str) -> bool:
    """Whether a message is a refusal, as against a notice."""
    return any(_signs()["manner"][name].search(Page(text).all) for name in ("apology", "inability"))


def names_a_language(prompt: str, language: str) -> bool:
    return _signs()["languages"][language].search(prompt) is not None
