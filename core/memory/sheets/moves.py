"""A move: an unsaved sheet entry with its place in the text. Every kind of line is made into one in the same way."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from core.book.details import Details
from core.book.tables.entries import Entity, Entry, Kind, Status, Subkind
from core.book.timeline import slot_of
from core.memory import ledger
from core.memory.sheets import reports
from core.memory.sheets.calendar import read_date
from core.memory.sheets.lines import Sheets
from core.memory.sheets.vocabulary import (
    reads_as,
    tells_of_the_past,
    without,
)
from core.text.quotations import Evidence, Source
from core.text.strings import paragraphs_of, sentences_of, shorten

# Returns the entity with a name. Given a kind, it may create one.
Lookup = Callable[[str, str], Entity | None]
_Dated = TypeVar("_Dated", reports.DebtReport, reports.DeadlineReport)

LONGEST_NAME = 40


@dataclass(frozen=True)
class Move:
    # Its paragraph is None if its quotation is not in the text.
    entry: Entry
    # The text shows a change, and does not merely state how things stand.
    changed: bool = True
    # Somebody uses a thing or a piece of knowledge, which changes no line.
    uses: bool = False
    # False for a memory, a dream, a lie or an intention.
    is_present: bool = True
    # Whose the thing is, if not its holder's.
    owner: Entity | None = None
    # The model's own name for the line.
    called: str = ""
    # A transaction that the model reported as a total.
    doubted: bool = False


def sole_sentence(text: str, telling: Callable[[str], bool]) -> Evidence | None:
    """Return the text's only sentence that passes a test, as evidence for a value whose quotation is not found."""
    places = [
        Evidence(sentence.strip(), index)
        for index, paragraph in enumerate(paragraphs_of(text))
        for sentence in sentences_of(paragraph)
        if telling(sentence)
    ]
    return places[0] if len(places) == 1 else None


class MoveMaker:
    """Makes the moves of one text, and keeps them, since a later one may move a line that an earlier one began."""

    def __init__(self, sheets: Sheets, text: str, names: Sequence[str]) -> None:
        self.sheets, self.scales, self.names = sheets, sheets.scales, names
        self.text, self.paragraphs, self.source = text, paragraphs_of(text), Source(text)
        self.current = cache(sheets.current)
        self._own = cache(lambda person: sheets.entries_of([person]))
        self._made: list[Entry] = []

    def locate(
        self, quote: str, telling: Callable[[str], bool] | None = None, who: Entity | None = None
    ) -> Evidence | None:
        """Find a quotation, or else the only sentence that has the value reported, if need be with `who`."""
        if (found := self.source.locate(quote, self.names)) or telling is None:
            return found
        found = sole_sentence(self.text, telling)
        if found or who is None:
            return found
        return sole_sentence(self.text, lambda sentence: who.name in sentence and telling(sentence))

    def move(
        self,
        reported: reports.Reported,
        found: Evidence | None,
        subkind: Subkind,
        text: str,
        sides: tuple[Entity | None, Entity | None],
        name: str,
        details: Details | None = None,
        *,
        is_present: bool = True,
        **flags: Any,
    ) -> Iterator[Move]:
        subject, other = sides
        if not self.scales.tracks(subkind, name or (subject.name if subject else "")):
            return
        entry = Entry(
            kind=Kind.WORLD if subkind == Subkind.SCALE else ledger.kind_for(subject),
            subkind=subkind,
            status=Status.ACTIVE,
            weight=2,
            entity_id=subject and subject.id,
            other_entity_id=other and other.id,
            attribute=shorten(name, LONGEST_NAME),
            text=shorten(text, ledger.MAX_STATEMENT),
            details=details.stored() if details else {},
            quotation=found.quotation if found else "",
            paragraph=found.paragraph if found else None,
        )
        entry.slot = slot_of(entry)
        self._made.append(entry)
        recalled = found is not None and tells_of_the_past(self.paragraphs[found.paragraph], found.quotation)
        is_present &= subkind == Subkind.SCALE or (reported.mode == "now" and not recalled)
        yield Move(entry, is_present=is_present, **flags)

    def all_lines(self, subkind: Subkind) -> list[Entry]:
        return [*self.current(subkind), *(one for one in self._made if one.subkind == subkind)]

    def lines(self, person: Entity, subkind: Subkind) -> list[Entry]:
        return [one for one in (*self._own(person.id), *self._made) if _is_of(one, person, subkind)]


def with_plain_date(one: _Dated) -> _Dated:
    """Keep only the date of a report's `due`. "As before" is none, and must not take the place of the date set."""
    if reads_as("unchanged", one.due) and not read_date(one.due):
        return one.model_copy(update={"due": "", "in_days": None})
    return one.model_copy(update={"due": without("around_a_date", one.due)})


def _is_of(entry: Entry, person: Entity, subkind: Subkind) -> bool:
    return entry.entity_id == person.id and entry.subkind == subkind
