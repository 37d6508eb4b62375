"""What code holds against a choice: a name that clashes with the book's, and a blurb that tells the ending."""

from collections.abc import Iterable

from rapidfuzz.distance import JaroWinkler, Levenshtein

from core.book.scope import Book
from core.memory.entities import cast_names, find_alias, occurrences
from core.text.strings import fold, has_chinese, letters_of

_ALIKE = 0.88
# Letters in a row that two texts do not share by chance.
_RUN = {"zh": 7, "en": 24}


def clash_of(book: Book, name: str, brief: str, cast: Iterable[str] | None = None) -> str | None:
    """Return the name in the book that a reader would take this one for."""
    if alias := find_alias(book, name):
        return alias.name
    known = cast_names(book) if cast is None else cast
    return next((other for other in known if _is_confusable(fold(name), fold(other), fold(brief))), None)


def _is_confusable(name: str, other: str, brief: str) -> bool:
    short, long = sorted((name, other), key=len)
    if len(short) > 1 and occurrences(short, long):
        return True
    if not (has_chinese(name) and has_chinese(other)):
        # Relatives share a surname, so it is the first names that must differ.
        return JaroWinkler.similarity(name.split()[0], other.split()[0]) >= _ALIKE or (
            len(short) > 4 and Levenshtein.distance(name, other) <= 1
        )
    if len(short) < 2 or Levenshtein.distance(name, other) > 1:
        return sorted(name) == sorted(other)
    # Brothers and sisters differ in the last character alone, and are asked for by their surname.
    return name[:-1] != other[:-1] or name[0] not in brief


def retells(text: str, ending: str, premise: str, language: str) -> bool:
    """Return whether a text has a run of the ending's words that the premise does not."""
    told, hidden, known, size = letters_of(text), letters_of(ending), letters_of(premise), _RUN[language]
    runs = (hidden[at : at + size] for at in range(len(hidden) - size + 1))
    return any(run in told and run not in known for run in runs)
