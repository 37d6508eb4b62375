"""Which form a book has. It is among the workspace's options."""

from config.forms import NOVEL, Form, form_named
from core.book.scope import Book


def form_of(book: Book) -> Form:
    return book.workspace.form


def set_form(book: Book, key: str) -> None:
    others = {name: value for name, value in book.workspace.options.items() if name != "form"}
    book.workspace.options = others if form_named(key).key == NOVEL else others | {"form": key}
