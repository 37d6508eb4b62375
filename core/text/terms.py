"""Rewording our own sentences in a form's terms, before any value is filled in. People's text never passes here."""

import re
from collections.abc import Callable
from functools import cache

from config.forms import NOVEL, form_named, split_locale

# A placeholder, a quoted key of JSON, an option or a part of a path or a name is no word of the sentence.
_NO_WORD = r'\{\w+[^{}\s]*\}|(?-i:"[a-z_]+")|[\w.]*_\w*|--\w+|\w+/[\d*]'


@cache
def rewording(locale: str) -> Callable[[str], str]:
    """Return a function that replaces each term in one pass, the longest first. The novel's table shields words."""
    language, form = split_locale(locale)
    if form.key == NOVEL or not form.terms.get(language):
        return str
    terms = {old.lower(): new for one in (form_named(NOVEL), form) for old, new in one.terms.get(language, {}).items()}
    listed = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    term = (
        rf"(?<![a-z])(?:(?P<article>an?) )?(?P<term>{listed})(?![a-z])" if language == "en" else f"(?P<term>{listed})"
    )
    pattern = re.compile(f"{_NO_WORD}|{term}", re.IGNORECASE | re.ASCII)

    def reworded(found: re.Match[str]) -> str:
        if not (old := found["term"]):
            return found[0]
        new = _in_case_of(old, terms[old.lower()])
        if article := found.groupdict().get("article"):
            return f"{article[0]}{'n' if new[0].lower() in 'aeiou' else ''} {new}"
        return new

    return lambda source: pattern.sub(reworded, source)


def _in_case_of(old: str, new: str) -> str:
    return new.upper() if old.isupper() else new[:1].upper() + new[1:] if old[0].isupper() else new
