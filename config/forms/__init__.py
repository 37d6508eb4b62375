"""Forms of writing. Each is a folder here: `form.yaml`, and any prompts and wording in `zh/` and `en/`.

Wording and prompts are looked up by locale: a language, and after "@" any form but the novel, as in `zh@drama`.
"""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, TypeVar, get_args

import yaml
from pydantic import Field, field_validator

from config.forms.script import Adaptation, Grammar, Layout, Paywall
from config.forms.section import Section

NOVEL = "novel"
FOLDERS = [Path(__file__).parent]

T = TypeVar("T")
ByLanguage = Annotated[dict[str, T], Field(min_length=2)]
PlanningStep = Literal["brief", "world", "cast", "volumes", "outline"]


class Unit(Section):
    """What a work of this form is written in, one at a time."""

    name: str
    # In characters for Chinese, and in words for English.
    length: int = Field(gt=0)
    # What a run of them is called, as a novel's is a volume.
    group: str
    # English: other ways to type it before a number.
    also: tuple[str, ...] = ()
    # Chinese: characters with which it makes another word, as 集 does with 中.
    not_before: str = ""

    @field_validator("name", "group")
    @classmethod
    def _is_a_measure_word(cls, name: str) -> str:
        if not re.fullmatch(r"[\u4e00-\u9fff]|[a-z]{2,}", name):
            raise ValueError("a unit is one Chinese character, or one English word in lower case")
        return name


class PointKind(Section):
    """A kind of thing that is remembered, in a form that tells no story."""

    name: ByLanguage[str]
    # What a later unit may not change without a conflict.
    fixed: Literal["figures", "wording"] | None = None


class Exposition(Section):
    """The text explains: it may speak to the reader, and have subheadings and lists."""

    # The prose checker's rules that do not apply.
    allows: frozenset[str] = frozenset()


class Form(Section):
    key: str
    folder: Path
    # What people call it. The first is shown.
    names: ByLanguage[list[str]]
    unit: ByLanguage[Unit]
    # Each figure must trace to the author or to research, and an export lists the sources.
    traces_figures: bool = False
    # With any, memory holds these in place of people, events, sheets and the clock. The first is the default.
    points: dict[str, PointKind] = {}
    exposition: Exposition | None = None
    # For a form that is a script, each optional: its lines, its pages in Word, where the audience pays,
    # and how a novel is adapted to it.
    script: ByLanguage[Grammar] = {}
    layout: ByLanguage[Layout] = {}
    paywall: ByLanguage[Paywall] = {}
    adaptation: ByLanguage[Adaptation] = {}
    # The steps that run, each with what it is called if that differs from the novel.
    planning: dict[PlanningStep, dict[str, str]] = {step: {} for step in get_args(PlanningStep)}
    # By language, each word of the novel's and the one that stands for it.
    terms: dict[str, dict[str, str]] = {}
    # Sentences whose keys begin so keep the novel's words, since they do speak of a novel.
    verbatim: tuple[str, ...] = ()

    @field_validator("planning")
    @classmethod
    def _has_what_drafting_needs(cls, steps: dict[PlanningStep, dict[str, str]]) -> dict[PlanningStep, dict[str, str]]:
        if not {"brief", "outline"} <= steps.keys():
            raise ValueError("every form has a brief and an outline")
        return steps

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


def all_locales() -> list[str]:
    return [form.locale(language) for form in all_forms().values() for language in ("zh", "en")]


def split_locale(locale: str) -> tuple[str, Form]:
    language, _, key = locale.partition("@")
    return language, form_named(key)
