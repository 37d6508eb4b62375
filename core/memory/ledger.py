"""Adding entries, and what a person can do to one."""

import re
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Select, select

from core.book.changesets import Changes
from core.book.details import Details
from core.book.scope import Book
from core.book.tables.entries import BEGINNING, SHEET_LINES, Entity, Entry, Kind, Origin, Status, Subkind
from core.book.tables.manuscript import Chapter
from core.db.base import Json
from core.memory.entities import named_in
from core.memory.identities import Identities
from core.memory.plan_lines import MAX_PLAN
from core.memory.secrets import likely_giveaways
from core.memory.sheets.corrections import value_fields
from core.text.errors import UserError

MAX_STATEMENT = 1000

# A change to any of these makes an entry somebody else's work, which undoing its creation must leave alone.
_GUARDED = ("text", "pinned", "version_id", "secret_until_id", "chapter_id")


def add_entry(changes: Changes, kind: Kind, text: str, origin: Origin, **fields: Any) -> Entry:
    entry = numbered_entry(changes, kind, text, origin, **fields)
    return changes.create(entry, absent={"status": Status.UNDONE}, guarded=_GUARDED)


def numbered_entry(changes: Changes, kind: Kind, text: str, origin: Origin, *, number: int = 0, **fields: Any) -> Entry:
    """Build an unsaved entry for `add_numbered`, by default with the next number."""
    book = changes.book
    if not number:
        book.workspace.last_entry_number = number = book.workspace.last_entry_number + 1
    return Entry(
        number=number,
        kind=kind,
        text=text.strip(),
        origin=origin,
        author_id=changes.actor.person_id if origin == Origin.PERSON else None,
        rehearsal=changes.actor.rehearsal and fields.get("subkind") != Subkind.FILE,
        created_at=book.now(),
        **fields,
    )


def add_numbered(changes: Changes, entries: Sequence[Entry]) -> None:
    """Add entries that already have numbers, in a few statements."""
    changes.create_many(entries, absent={"status": Status.UNDONE}, guarded=_GUARDED)


def find_entry(book: Book, number: int) -> Entry | None:
    return book.first(select(Entry).where(Entry.number == number))


def numbers_cited(citation: str) -> list[int]:
    """Return the entry numbers in a model's citation: M3, [M3], m 3 or "M3, M17"."""
    return [int(number) for number in re.findall(r"(?<!\d)\d{1,9}(?!\d)", citation)]


def entry_cited(book: Book, citation: str) -> Entry | None:
    """Return the entry that a citation names first."""
    return next((find_entry(book, number) for number in numbers_cited(citation)), None)


def kind_for(entity: Entity | None) -> Kind:
    if entity is None or entity.kind == "thing":
        return Kind.FACT
    return Kind.CHARACTER if entity.kind == "person" else Kind.WORLD


def remember(changes: Changes, text: str, since: Chapter | None) -> Entry:
    """Add a person's statement, filed under the first entity that it names."""
    named = named_in(changes.book, checked(text))
    entity = changes.book.get(Entity, named[0]) if named else None
    entry = numbered_entry(
        changes,
        kind_for(entity),
        text,
        Origin.PERSON,
        entity_id=entity and entity.id,
        other_entity_id=named[1] if len(named) > 1 else None,
        chapter_id=since and since.id,
        from_opening=True,
    )
    Identities(changes.book, since.opens if since else BEGINNING).mark(entry, [text])
    return changes.create(entry, absent={"status": Status.UNDONE}, guarded=_GUARDED)


def correct(changes: Changes, entry: Entry, text: str) -> None:
    """Reword an entry for all the chapters that it covers."""
    if checked(text, limit_of(entry)) != entry.text:
        overruled = [wording for wording in (*entry.overruled, entry.text) if wording != text]
        value = value_fields(changes.book, entry, text, entry.starts)
        giveaways = _giveaways(changes.book, entry, text)
        changes.update(entry, text=text, overruled=overruled, giveaways=giveaways, rehearsal=False, **value)


def check_can_change(entry: Entry, chapter: Chapter) -> None:
    if entry.kind in (Kind.OUTLINE, Kind.SUMMARY, Kind.NOTE):
        raise UserError("timeless_entry", entry=entry.label)
    if chapter.opens <= entry.starts:
        raise UserError("change_too_early", entry=entry.label, chapter=chapter.number or 0)


def change_from(changes: Changes, entry: Entry, text: str, chapter: Chapter) -> Entry:
    """Add an entry's successor: the old value holds until this chapter opens, and the new one from then."""
    check_can_change(entry, chapter)
    return add_entry(
        changes,
        Kind(entry.kind),
        checked(text),
        Origin.PERSON,
        chapter_id=chapter.id,
        from_opening=True,
        weight=entry.weight,
        subkind=entry.subkind,
        **guards_of(entry) | {"giveaways": _giveaways(changes.book, entry, text)},
        **same_slot_as(entry) | value_fields(changes.book, entry, text, chapter.opens, as_total=True),
    )


def _giveaways(book: Book, entry: Entry, text: str) -> list[str]:
    """Return an entry's giveaway words, with those of its new wording if it is secret."""
    return list(dict.fromkeys([*entry.giveaways, *(likely_giveaways(book, text) if entry.secret_until_id else ())]))


def guards_of(entry: Entry) -> Json:
    """Return an entry's pin and secrecy fields, which pass to a successor."""
    return {name: getattr(entry, name) for name in ("pinned", "secret_until_id", "giveaways", "known_to", "hint")}


def same_slot_as(entry: Entry) -> Json:
    """The fields that make another entry this one's successor."""
    details = Details.of(entry)
    if not entry.attribute:
        details.line = details.line or entry.number
    return {
        "entity_id": entry.entity_id,
        "other_entity_id": entry.other_entity_id,
        "attribute": entry.attribute,
        "details": details.stored(),
    }


def forget(changes: Changes, entry: Entry) -> None:
    changes.update(entry, status=Status.FORGOTTEN, clashes_with_id=None)


def restore(changes: Changes, entry: Entry) -> None:
    """Reactivate an entry as a person's statement, whether or not its quotation is still in the book."""
    changes.update(entry, status=Status.ACTIVE, origin=Origin.PERSON, author_id=changes.actor.person_id)


def rival_of(book: Book, entry: Entry) -> Entry | None:
    """Return the entry that this one contradicts. A reader is not told that it contradicts a hidden one."""
    return book.first(select(Entry).where(Entry.id == entry.clashes_with_id)) if entry.clashes_with_id else None


def open_conflicts(book: Book) -> list[Entry]:
    query = select(Entry).where(Entry.clashes_with_id > 0, Entry.status.in_((Status.HELD, Status.ACTIVE)))
    claims = book.all(query)
    rivals = {rival.id for rival in book.get_many(Entry, {claim.clashes_with_id or 0 for claim in claims})}
    return sorted((claim for claim in claims if claim.clashes_with_id in rivals), key=lambda entry: entry.id)


def unverified() -> Select[Entry]:
    """Select the claims about the current manuscript whose quotation was not found."""
    current = select(Chapter.current_version_id)
    return select(Entry).where(Entry.status == Status.UNVERIFIED, Entry.version_id.in_(current))


def side_with_newcomer(changes: Changes, entry: Entry) -> None:
    """Settle a conflict for the newer claim: it succeeds what it clashed with, and takes over its pin."""
    if entry.clashes_with_id is None or entry.status not in (Status.HELD, Status.ACTIVE):
        raise UserError("no_conflict", entry=entry.label)
    rival = changes.book.get(Entry, entry.clashes_with_id)
    if rival.status == Status.FORGOTTEN:  # there is nothing to succeed
        changes.update(entry, status=Status.ACTIVE, clashes_with_id=None)
        return
    # A sheet line has its slot already, and must keep its own value.
    slot = {} if entry.subkind in SHEET_LINES and entry.slot == rival.slot else same_slot_as(rival)
    changes.update(entry, status=Status.ACTIVE, clashes_with_id=None, pinned=rival.pinned, **slot)
    if (entry.starts, entry.id) < (rival.starts, rival.id):
        forget(changes, rival)  # a Dream flags the earlier of two when the later is a person's


def limit_of(entry: Entry) -> int:
    """Return how long a person may make an entry. A part of the plan may be longer than a statement."""
    return max(MAX_PLAN if entry.kind == Kind.OUTLINE else MAX_STATEMENT, len(entry.text))


def checked(text: str, limit: int = MAX_STATEMENT) -> str:
    if len(text) > limit:
        raise UserError("statement_too_long", length=len(text), limit=limit)
    return text
