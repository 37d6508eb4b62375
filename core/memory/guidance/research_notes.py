"""SIGNALS.md: notes from outside the book, a section for each question, the latest last."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from core.book.changesets import Changes
from core.book.scope import Book
from core.book.tables.entries import SIGNALS, Origin, Subkind
from core.llm.prompts.labels import LABELS
from core.memory.guidance.files import MAX_FILE, guidance_of, read_file, write_whole
from core.memory.journal import local_time
from core.text.strings import paragraphs_of, shorten

_SECTION = re.compile(r"^(?=## \d{4}-\d\d-\d\d )", re.MULTILINE)


@dataclass(frozen=True)
class Signal:
    """A research note, each field one line. `source` is empty when the output named only the tool."""

    text: str
    quotation: str
    source: str
    tool: str


def origin_of(signal: Signal) -> str:
    return " · ".join(filter(None, (signal.source, signal.tool)))


def add_signals(changes: Changes, question: str, signals: Sequence[Signal]) -> int:
    """Add a section and return how many old ones made room. Those are filed away, since figures rest on them."""
    if not signals:
        return 0
    book = changes.book
    lines = [f"## {local_time(book, book.now()):%Y-%m-%d} {shorten(question, 100)}"]
    for one in signals:
        lines += [LABELS.say(book.language, "signal", text=one.text, source=origin_of(one)), f"  > {one.quotation}"]
    # What stands before the first section is a person's own.
    own, *earlier = (part.strip() for part in _SECTION.split(read_file(book, SIGNALS)))
    for dropped in range(len(earlier) + 1):
        text = "\n\n".join(filter(None, (own, *earlier[dropped:], "\n".join(lines))))
        if len(text) <= MAX_FILE:
            break
    write_whole(changes, SIGNALS, text, Origin.IMPORT)
    if dropped:
        _file_away(changes, "\n\n".join(earlier[:dropped]))
    return dropped


def _file_away(changes: Changes, sections: str) -> None:
    """Add sections to the first of SIGNALS-1.md, SIGNALS-2.md and so on that has room."""
    for number in count(1):
        name = f"SIGNALS-{number}.md"
        text = "\n\n".join(filter(None, (read_file(changes.book, name), sections)))
        if len(text) <= MAX_FILE or text == sections:
            write_whole(changes, name, text, Origin.IMPORT)
            return


def all_research(book: Book) -> str:
    return "\n".join(entry.text for entry in guidance_of(book, Subkind.FILE) if entry.is_research)


def notes_in(text: str) -> list[str]:
    """Return the notes, latest first, without quotations: a tool's own words reach no prompt about the book."""
    lines = (line for line in reversed(paragraphs_of(text)) if not line.startswith(("#", ">")))
    return [line.removeprefix("- ") for line in lines]
