"""The sheets of a chapter's cast, and what is due, as items of a prompt."""

from collections import Counter
from collections.abc import Collection, Sequence

from core.book.details import Details, HoldingDetails
from core.book.tables.entries import ACCOUNTS, SHEET_LINES, SHEET_RULES, Entity, Entry, Subkind
from core.context import sources
from core.context.items import ContextItem, Section
from core.llm.prompts.labels import LABELS
from core.memory.identities import Identities, Identity
from core.memory.sheets.balances import Balance, balance_at
from core.memory.sheets.lines import Line, Sheets, ends_with_death, is_death
from core.memory.sheets.vocabulary import line_key

# Alone, one of these misleads: a transaction is no balance, and a deadline may have been met.
_ONLY_ON_SHEETS = (*ACCOUNTS, Subkind.DEADLINE, *SHEET_RULES)
_MOST_OF_A_PART = 10


class _SheetsApart(Sheets):
    """The sheets, with separate lines and sums for people whom a later chapter reveals to be one."""

    def __init__(self, identities: Identities) -> None:
        super().__init__(identities.book, identities.moment)
        self.identities = identities

    def entries_of(self, people: Collection[int]) -> list[Entry]:
        apart = [one for one in self.identities.current(people) if one.subkind in SHEET_LINES]
        return list(dict.fromkeys([*super().entries_of(people), *(one for one in apart if one.entity_id in people)]))

    def balance(self, entry: Entry) -> Balance:
        if self.identities.merged.isdisjoint((entry.entity_id, entry.other_entity_id)):
            return super().balance(entry)
        sides = self.identities.sides_of
        return balance_at(self.book, entry, self.moment, self.scales, lambda one: sides(one) == sides(entry))

    def whose(self, line: Line) -> tuple[Identity, str]:
        """Return the identity on whose sheet a line stands, and its name if that is yet to be revealed."""
        if line.person not in self.identities.merged:
            return (line.person, None), ""
        entry, side = line.entry, "entity_id" if line.entry.entity_id == line.person else "other_entity_id"
        if getattr(entry, side) != line.person:  # the owner of a lent thing
            entry = next(one for one in self.holders(entry) if HoldingDetails.of(one).state == "held")
        identity = self.identities.of(entry, side)
        return identity, Details.of(entry).known_as[side] if identity[1] else ""


def with_sheets(identities: Identities, cast: Sequence[Identity], items: list[ContextItem]) -> list[ContextItem]:
    """Add the sheets to a prompt's items, and drop the items that they repeat or outdate."""
    book, sheets = identities.book, _SheetsApart(identities)
    # An account that a search found brings its owner's sheet.
    found = [identities.of(one.entry) for one in items if one.entry and one.entry.subkind in ACCOUNTS]
    cast = [*cast, *found]
    entity_ids = list(dict.fromkeys(entity_id for entity_id, _ in cast if entity_id))
    due = sheets.deadlines()[: sources.DEADLINES.most]
    lines = [line for line in sheets.of(entity_ids) if line not in due]
    lines = _capped([line for line in lines if sheets.whose(line)[0] in cast or identities.of(line.entry) in cast])
    people = {line.person for line in (*due, *lines) if line.person}
    names: dict[int | None, str] = {one.id: one.name for one in book.get_many(Entity, people)}

    def item(line: Line, section: Section, source: sources.Source, index: int, group: int) -> ContextItem:
        about = " · ".join(filter(None, (sheets.whose(line)[1] or names.get(line.person), line.name)))
        text = LABELS.say(book.language, "sheet.line", label=line.entry.label, about=about, value=line.value)
        text += LABELS.say(book.language, "sheet.urgent") if line.is_urgent else ""
        return ContextItem(section, text, source.first + index * source.step, source.why, (group, index), line.entry)

    added = [item(line, Section.DEADLINES, sources.DEADLINES, index, 0) for index, line in enumerate(due)]
    places: Counter[int | None] = Counter()
    for line in lines:
        group = (line.person or 0) * (-1 if sheets.whose(line)[1] else 1)
        added.append(item(line, Section.SHEETS, sources.SHEETS, places[group], group))
        places[group] += 1
    added += [
        ContextItem(Section.SHEETS, f"- [{rule.label}] {rule.text}", sources.SHEETS.first, "always", (-1, at), rule)
        for at, rule in enumerate(sheets.scales.entries[-sources.SHEETS.most :])
    ]
    shown = {line.entry.id for line in (*due, *lines)}
    accounts = {
        (line.person, line_key(line.name)) for line in lines if line.part != Subkind.STANDING and not line.is_partial
    }
    dead = {line.person for line in lines if is_death(line.entry)}
    shown |= sheets.replaced([one.entry for one in items if one.entry])

    def is_outdone(entry: Entry) -> bool:
        if entry.subkind in _ONLY_ON_SHEETS or (entry.id in shown and not entry.pinned):
            return True
        if entry.pinned or not entry.attribute:
            return False
        is_ended = entry.entity_id in dead and ends_with_death(entry)
        return is_ended or (not entry.vouched and (entry.entity_id, line_key(entry.attribute)) in accounts)

    return [*(one for one in items if not (one.entry and is_outdone(one.entry))), *added]


def _capped(lines: list[Line]) -> list[Line]:
    """Keep each entry once, and the newest few of each part of a sheet."""
    counts: Counter[tuple[int | None, str]] = Counter()
    kept: dict[int, Line] = {}
    for line in lines:
        counts[line.person, line.part] += 1
        if counts[line.person, line.part] <= _MOST_OF_A_PART:
            kept.setdefault(line.entry.id, line)
    return list(kept.values())
