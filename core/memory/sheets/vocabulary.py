"""The words by which code matches a model's wording to a sheet's lines."""

import re
from collections.abc import Iterable
from pathlib import Path

import yaml

from core.text.strings import fold, letters_of

_WORDS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))


def _by_name(groups: dict[str, str]) -> dict[str, str]:
    return {letters_of(name): group for group, names in groups.items() for name in names.split("|")}


_GROUPS, _PARTS = _by_name(_WORDS["synonyms"]), _by_name(_WORDS["parts"])
_LISTS = _by_name({name: _WORDS[name] for name in ("counters", "forms_of_address")})
STAGES: list[str] = _WORDS["stages"]


def line_key(name: str) -> str:
    """Return a key that all the names of one line share."""
    return _GROUPS.get(letters_of(name), letters_of(name))


def is_common_line(name: str) -> bool:
    return letters_of(name) in _GROUPS


def part_named(name: str) -> str | None:
    """Return the subkind that a word such as "inventory" stands for."""
    return _PARTS.get(letters_of(name))


def is_counter(unit: str) -> bool:
    return _LISTS.get(letters_of(unit)) == "counters"


def is_form_of_address(name: str) -> bool:
    return _LISTS.get(letters_of(name)) == "forms_of_address"


def reads_as(pattern: str, text: str) -> bool:
    return re.search(_WORDS[pattern], fold(text)) is not None


def without(pattern: str, text: str) -> str:
    return re.sub(_WORDS[pattern], "", text, flags=re.IGNORECASE).strip()


def group_named(name: str) -> str:
    """Return the bare noun of a name for several people, or nothing if it is not such a name."""
    bare = without("several", name)
    return bare if bare != name.strip() and len(bare) > 1 else ""


def tells_of_the_past(paragraph: str, quotation: str) -> bool:
    """Whether the paragraph has turned to a memory or a dream by the quotation's end, and has not come back."""
    before, found, _ = paragraph.partition(quotation) if quotation else ("", "", "")
    # What somebody said earlier in the paragraph does not move the narration.
    before, found = fold(re.sub(r'“[^”]*”|「[^」]*」|"[^"]*"', "", before)), fold(found)
    # A term is to be met awake, though the words that set it speak of a dream.
    told = without("dreamlike", before + (without("dream", found) if reads_as("term", found) else found))
    turns = list(re.finditer(f"{_WORDS['past']}|{_WORDS['dream']}", told))
    if not turns or (
        re.match(r"的?[^,。.]{0,6}的", told[turns[-1].end() :]) and told[: turns[-1].start()][-1:].isalnum()
    ):
        return False  # "he drew the sword of three years ago" happens now
    return not re.search(_WORDS["present"], told[turns[-1].end() :])


def sole_match(name: str, names: Iterable[str]) -> str | None:
    """Return the one name that is this one, or a longer or shorter form of it: "短剑" for "青木短剑"."""
    wanted, known = letters_of(name), {letters_of(one): one for one in names}
    alike = [one for one in known if min(len(one), len(wanted)) > 1 and (wanted in one or one in wanted)]
    return known.get(wanted) or (known[alike[0]] if len(alike) == 1 else None)
