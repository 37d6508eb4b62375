"""Reading any form's unit as the novel's, so that one pattern serves 第3章, 第3集 and "episode 3"."""

import re
from functools import cache

from config.forms import Unit, all_forms
from core.text.numbers import HAN_NUMERAL

# Elsewhere the character is part of another word, as in 收集 and 开篇.
_COUNTED = rf"(?:(?<=[\d这本每单整几删插少]|{HAN_NUMERAL})|(?<=\d )|(?<![^\s,，:：的])(?=.[末名]))"
_BEFORE = r"\d|\b(?:an?|one|two|three|four|five|six|seven|eight|nine|ten|this|next|last|latest|each|every|per|more)"


def as_chapters(text: str) -> str:
    """Return a text to match against, with the novel's words for units and groups. Nothing changes its place."""
    return _pattern(tuple(unit for form in all_forms().values() for unit in form.unit.values())).sub(_chapter, text)


def original_groups(found: re.Match[str], text: str) -> dict[int | str, str]:
    """Return a match's groups as they stand in the text that `as_chapters` was given."""
    names: list[int | str] = [*range(found.re.groups + 1), *found.re.groupindex]
    return {name: text[slice(*found.span(name))] for name in names}


@cache
def _pattern(units: tuple[Unit, ...]) -> re.Pattern[str]:
    chinese = "|".join(
        re.escape(one.name) + (f"(?![{re.escape(one.not_before)}])" if one.not_before else "")
        for one in units
        if not one.name.isascii()
    )
    groups = "|".join(one.group for one in units)
    words = "|".join(re.escape(word) for one in units if one.name.isascii() for word in (one.name, *one.also))
    return re.compile(
        rf"{_COUNTED}(?:{chinese})|(?<![a-z])(?P<numbered>(?:{words})s?)(?= ?\d)"
        rf"|(?P<before>(?:{_BEFORE}) )(?P<counted>(?:{words})s?)(?![a-z])"
        rf"|(?:(?<=[\d加])|(?<=加一)|(?<=第{HAN_NUMERAL})(?=.(?:\W|$))|^(?=[a-z]+ \d))(?P<group>{groups})(?![a-z])",
        re.IGNORECASE,
    )


def _chapter(found: re.Match[str]) -> str:
    if group := found["group"]:
        return "卷" if not group.isascii() else ("volume" if len(group) > 5 else "vol").ljust(len(group))[: len(group)]
    if not (word := found["numbered"] or found["counted"]):
        return "章"
    wanted = "chapters" if word[-1] in "sS" else "chapter"
    fitting = next(one for one in (wanted, "chapter", "ch") if len(one) <= len(word))
    return (found["before"] or "") + fitting.ljust(len(word))
