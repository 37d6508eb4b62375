"""Which form a book has. It is among the workspace's options."""

from config.forms import NOVEL, Form, form_named
from core.book.details import TemplateDetails
from core.book.scope import Book
from core.book.tables.entries import LATEST, Subkind
from core.book.timeline import value_at


def form_of(book: Book) -> Form:
    return book.workspace.form


def set_form(book: Book, key: str) -> None:
    others = {name: value for name, value in book.workspace.options.items() if name != "form"}
    book.workspace.options = others if form_named(key).key == NOVEL else others | {"form": key}


def follow_template(book: Book) -> None:
    """Give the book its template's form, so that undoing the choice of one takes its form back too."""
    entry = value_at(book, Subkind.TEMPLATE, LATEST)
    set_form(book, TemplateDetails.of(entry).form if entry else NOVEL)
