"""Choosing a new book's template from what its author has said, by the words that the templates list."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml
from sqlalchemy import select

from config.forms import NOVEL
from core.book.changesets import Actor, changing
from core.book.chapters import last_written_number
from core.book.forms import form_of
from core.book.scope import Book
from core.book.tables.entries import Entry, Kind, Origin, Status, Subkind
from core.memory.guidance.templates import (
    Template,
    apply_template,
    authors_words,
    built_in,
    laid_by_template,
    template_entry,
    template_of,
)
from core.text.strings import fold

# How much a word counts: a subject that comes up, a model's name for the genre, and the author's own.
_CUE, _INFERRED, _NAMED = 1, 2, 3
_DENIED = 0
_REFUSED = select(Entry.id).where(
    Entry.kind == Kind.PREFERENCE,
    Entry.subkind == Subkind.TEMPLATE,
    Entry.status.in_((Status.UNDONE, Status.FORGOTTEN)),
)


class _Sign(NamedTuple):
    template: Template
    weight: int


def choose_template(book: Book, actor: Actor, genre: str = "") -> Template | None:
    """Apply the template that suits an unwritten book, unless people have settled that. Return it if it is new."""
    entry = template_entry(book)
    settled = entry.origin == Origin.PERSON if entry else laid_by_template(book) or form_of(book).key != NOVEL
    if settled or last_written_number(book) or book.first(_REFUSED):
        return None
    chosen = template_for(book.language, authors_words(book), book.workspace.title, genre)
    if chosen is None or chosen is template_of(book):
        return None
    with changing(book, actor, "template", name=chosen.name) as changes:
        apply_template(changes, chosen, Origin.PLAN)
    return chosen


def template_for(language: str, said: str, title: str = "", genre: str = "") -> Template | None:
    """Return the template with the strongest sign. Of equals the last wins: 都市修仙 is a kind of 修仙."""
    signs: list[_Sign] = []
    for sign in (*_signs(language, genre, _INFERRED), *_signs(language, title, _CUE), *_signs(language, said, _NAMED)):
        if sign.weight == _DENIED:
            signs = [one for one in signs if one.template is not sign.template]
        elif sign.template.form == NOVEL or sign.weight == _NAMED:
            signs.append(sign)
    ranked = sorted(signs, key=lambda one: (one.template.priority > 0, one.weight, one.template.priority))
    return ranked[-1].template if ranked else None


def _signs(language: str, text: str, weight: int) -> Iterator[_Sign]:
    (words, owners), grammar = _vocabulary(language), _grammar()
    for clause in grammar["clause"].split(fold(text)):
        for found in words.finditer(clause):
            before, after = (words.sub("@", part) for part in (clause[: found.start()].lstrip(), clause[found.end() :]))
            template = owners[found[0]]
            is_name = found[0] in template.called
            is_led_in = grammar["lead_in"].search(before) or grammar["kind"].search(after)
            is_label = is_led_in and grammar["follows"].search(after)
            if grammar["denied"].search(before):
                yield from [_Sign(template, _DENIED)] if is_name else []
            elif grammar["trade"].search(after):
                continue
            elif is_name and (weight == _INFERRED or (is_label and not grammar["mentioned"].search(before))):
                yield _Sign(template, weight)
            elif found[0] in template.cues:
                yield _Sign(template, _CUE)


@cache
def _vocabulary(language: str) -> tuple[re.Pattern[str], dict[str, Template]]:
    owners = {word: one for one in built_in(language) for word in (*one.cues, *one.called)}
    longest_first = "|".join(map(re.escape, sorted(owners, key=len, reverse=True)))
    return re.compile(rf"(?<![a-z])(?:{longest_first})(?![a-z])"), owners


@cache
def _grammar() -> dict[str, re.Pattern[str]]:
    patterns = yaml.safe_load(Path(__file__).with_name("genre_words.yaml").read_text(encoding="utf-8"))
    return {name: re.compile(pattern) for name, pattern in patterns.items()}
