"""Rendering prompt templates, which come from here and from the forms. People's and models' text only fills them."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from config.forms import split_locale
from core.llm.interface import Message
from core.text.terms import rewording

_FOLDER = Path(__file__).parent
# An empty section leaves its blank line behind.
_BLANK_LINES = re.compile(r"\n{3,}(?=## )")
_A_NAME = re.compile(r"[a-z_./\d]+")


class _InTerms(Extension):
    """Rewords the text and the quoted sentences of a built-in template as it is compiled. A form's own are left."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        is_built_in = Path(stream.filename or "").is_relative_to(_FOLDER)
        reword = rewording(str(self.environment.globals["locale"]))
        for token in stream:
            is_wording = token.type == "data" or (token.type == "string" and not _A_NAME.fullmatch(token.value))
            yield token._replace(value=reword(token.value)) if is_built_in and is_wording else token


@cache
def _templates(locale: str) -> jinja2.Environment:
    """A form's own templates are found first. They reach the ones that they replace as `base/NAME.j2`."""
    language, form = split_locale(locale)
    own, base = jinja2.FileSystemLoader(form.folder / language), jinja2.FileSystemLoader([_FOLDER / language, _FOLDER])
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([own, base, jinja2.PrefixLoader({"base": base})]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=[_InTerms],
    )
    environment.globals["locale"] = locale
    return environment


def render(locale: str, name: str, /, **values: Any) -> str:
    return _BLANK_LINES.sub("\n\n", _templates(locale).get_template(f"{name}.j2").render(values)).strip()


def prompt(locale: str, name: str, /, **values: Any) -> tuple[Message, ...]:
    """Render the system and user messages. The first is the same for a whole book, so that prefix caches hit."""
    return (Message("system", render(locale, "system", **values)), Message("user", render(locale, name, **values)))
