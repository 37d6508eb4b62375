"""In an adaptation, the text that the units at hand are made from."""

from core.book.forms import form_of
from core.book.scope import Book
from core.context.items import ContextItem, Section
from core.llm.prompts.labels import LABELS
from core.memory.adaptation import sources_between
from core.text.strings import estimate_tokens

_RANK = 6


def source_texts(book: Book, first: int, count: int = 1) -> tuple[list[ContextItem], int]:
    """Return the items and their tokens, which come on top of the budget for memory."""
    sources = sources_between(book, first, first + count - 1) if form_of(book).adaptation else []
    items = [
        ContextItem(Section.SOURCE, text, _RANK + index / 100, "always", (index,), entry)
        for index, (number, entry) in enumerate(sources)
        for text in [LABELS.say(book.locale, "passage", chapter=number, text=entry.text)]
    ]
    return items, sum(estimate_tokens(item.text) for item in items)
