"""Forms of writing, such as the novel. Each is a folder here: `form.yaml`, and prompts of its own in `zh/` and `en/`.

Wording and prompts are looked up by locale: a language, and after "@" any form but the novel, as in `zh@drama`.
"""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, Field

NOVEL = "novel"
FOLDERS = [Path(__file__).parent]

T = TypeVar("T")
ByLanguage = Annotated[dict[str, T], Field(min_length=2)]
PlanningStep = Literal["brief", "world", "cast", "volumes", "outline"]


class Section(BaseModel):
    """A part of `form.yaml`. An unknown key is an error, so that a misspelt one is not ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Unit(Section):
    """What a work of this form is written in, one at a time."""

    name: str
    # In characters for Chinese, and in words for English.
    length: int = Field(gt=0)


class Form(Section):
    key: str
    folder: Path
    # What people call it. The first is shown.
    names: ByLanguage[list[str]]
    unit: ByLanguage[Unit]

    def locale(self, language: str) -> str:
        return language if self.key == NOVEL else f"{language}@{self.key}"


@cache
def all_forms() -> dict[str, Form]:
    paths = sorted(path for folder in FOLDERS for path in folder.glob("*/form.yaml"))
    return {
        path.parent.name: Form(key=path.parent.name, folder=path.parent, **yaml.safe_load(path.read_bytes()))
        for path in paths
    }


def form_named(key: str | None) -> Form:
    """Return that form, or the novel if there is none such, so that a book opens even when its form is gone."""
    return all_forms().get(key or NOVEL) or all_forms()[NOVEL]


def split_locale(locale: str) -> tuple[str, Form]:
    language, _, key = locale.partition("@")
    return language, form_named(key)
