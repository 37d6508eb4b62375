"""Sentences kept in files, in each language."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from config.forms import split_locale


class Catalog:
    """Reads `zh.yaml` or `zh/*.yaml` under a folder. Nested keys join with dots; values fill `{placeholders}`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._in = cache(self._load)

    def say(self, locale: str, key: str, /, **values: object) -> str:
        return self._in(locale)[key].format_map(values)

    @property
    def phrases(self) -> dict[str, dict[str, str]]:
        return {language: self._in(language) for language in ("zh", "en")}

    def _load(self, locale: str) -> dict[str, str]:
        language, _ = split_locale(locale)
        phrases: dict[str, str] = {}
        # The base loader keeps "no" and "1.0" as they are written.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        for path in sorted([*self._folder.glob(f"{language}.yaml"), *self._folder.glob(f"{language}/*.yaml")]):
            phrases |= _flatten(yaml.load(path.read_text(encoding="utf-8"), loader))
        return phrases


def _flatten(tree: dict[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in tree.items():
        flat |= _flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat
