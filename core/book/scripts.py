"""A book's texts as scripts, if its form has a grammar for them."""

from config.forms.script import Grammar
from core.book.forms import form_of
from core.book.scope import Book
from core.text.script import Script


def grammar_of(book: Book) -> Grammar | None:
    return form_of(book).script.get(book.language)


def script_of(book: Book, text: str) -> Script | None:
    grammar = grammar_of(book)
    return Script(text, grammar, book.language) if grammar else None


def renumbered(book: Book, text: str, unit: int | None, kept: int = 0) -> str:
    """Return a script with its scenes numbered in order, but for its first `kept` lines. Prose is left as it is."""
    script = script_of(book, text)
    return script.renumbered(unit, kept) if script and unit else text
