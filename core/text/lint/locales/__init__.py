"""What this package says, to a writer and to the model that repairs."""

from collections.abc import Iterable
from pathlib import Path

from core.text.catalog import Catalog

WORDING = Catalog(Path(__file__).parent, "checker")


def quoted(language: str, phrases: Iterable[str]) -> str:
    return WORDING.say(language, "comma").join(WORDING.say(language, "quoted", text=phrase) for phrase in phrases)
