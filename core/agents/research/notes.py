"""The model's notes, and which of them code can find in a tool's output."""

import re
from collections.abc import Sequence

from pydantic import BaseModel

from core.llm.output_schema import OutputSchema
from core.memory.guidance.research_notes import Signal
from core.text.quotations import Source
from core.text.strings import shorten

MOST_NOTES = 6
_NOTE_CHARACTERS = {"zh": 150, "en": 400}
_LONGEST_SOURCE = 300
_ADDRESS = re.compile(r"https?://[!#-;=?-~]*[A-Za-z0-9/=_%#-]")


class Note(OutputSchema):
    text: str
    quote: str = ""
    source: str = ""


class ResearchNotes(OutputSchema):
    notes: list[Note] = []


class Lookup(BaseModel):
    """A call, and what came of it. One that failed has a `failure`, and its `text` is no source."""

    tool: str
    arguments: str
    text: str = ""
    failure: str = ""


def proven(notes: Sequence[Note], lookups: Sequence[Lookup], language: str) -> list[Signal]:
    """Return the notes whose quotation, source and addresses are all in one tool's output."""
    outputs = [(one, Source(one.text)) for one in lookups if not one.failure]
    signals, longest = {}, _NOTE_CHARACTERS[language]
    for note in notes:
        for lookup, output in outputs:
            if note.text and _is_named_in(lookup, note) and (found := output.locate(note.quote)):
                text, source = shorten(note.text, longest), shorten(note.source, _LONGEST_SOURCE)
                signals[text] = Signal(text, shorten(found.quotation, longest), source, lookup.tool)
                break
    return list(signals.values())[:MOST_NOTES]


def _is_named_in(lookup: Lookup, note: Note) -> bool:
    # A page seldom gives its own address. That it was fetched from there is as good.
    seen = f"{lookup.arguments}\n{lookup.text}"
    addresses = set(_ADDRESS.findall(f"{note.source} {note.text}"))
    is_seen = note.source in (seen if _ADDRESS.match(note.source) else lookup.text)
    return is_seen and addresses <= set(_ADDRESS.findall(seen))
