"""Sentences kept in files, in each language."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from config.forms import Form, split_locale
from core.text.terms import rewording

_NAMED_STEP = "named_step."


class Catalog:
    """Reads `zh.yaml` or `zh/*.yaml` under a folder. Nested keys join with dots; values fill `{placeholders}`.

    A form's sentences are these in its terms, and those under this catalog's `name` in its `wording.yaml`.
    """

    def __init__(self, folder: Path, name: str = "") -> None:
        self._folder, self._name = folder, name
        self.of = cache(self._load)

    def say(self, locale: str, key: str, /, **values: object) -> str:
        return self.of(locale)[key].format_map(values)

    @property
    def phrases(self) -> dict[str, dict[str, str]]:
        return {language: self.of(language) for language in ("zh", "en")}

    def _load(self, locale: str) -> dict[str, str]:
        language, form = split_locale(locale)
        if locale == language:
            paths = sorted([*self._folder.glob(f"{language}.yaml"), *self._folder.glob(f"{language}/*.yaml")])
            return {key: sentence for path in paths for key, sentence in _flatten(_read(path)).items()}
        reword, own = rewording(locale), form.folder / language / "wording.yaml"
        phrases = {key: one if key.startswith(form.verbatim) else reword(one) for key, one in self.of(language).items()}
        phrases |= _names_of_steps(phrases, form, language)
        return phrases | _flatten(_read(own).get(self._name, {}) if own.exists() else {})


def _names_of_steps(phrases: dict[str, str], form: Form, language: str) -> dict[str, str]:
    """Word each sentence that names a planning step, from the pattern for it under `named_step`."""
    patterns = {key.removeprefix(_NAMED_STEP): one for key, one in phrases.items() if key.startswith(_NAMED_STEP)}
    return {
        key.replace("STEP", step): pattern.replace("{step}", name)
        for step, names in form.planning.items()
        if (name := names.get(language))
        for key, pattern in patterns.items()
    }


def _read(path: Path) -> dict[str, Any]:
    # The base loader keeps "no" and "1.0" as they are written.
    return yaml.load(path.read_text(encoding="utf-8"), getattr(yaml, "CBaseLoader", yaml.BaseLoader)) or {}


def _flatten(tree: dict[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in tree.items():
        flat |= _flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat
