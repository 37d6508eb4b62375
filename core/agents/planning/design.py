"""The world and the cast as the story opens: typed memory that is read and replaced as one document."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from sqlalchemy import select

from core.agents.planning.payloads import PlanChanges
from core.book.changesets import Changes
from core.book.scope import Book
from core.book.tables.entries import BEGINNING, Entry, Kind, Origin, Status
from core.book.timeline import holds_at, slot_of, value_at
from core.llm.prompts.labels import LABELS
from core.memory import entities, ledger
from core.memory.recall import Labels
from core.text.strings import letters_of, shorten

PARTS = {"world": (Kind.WORLD, Kind.FACT), "cast": (Kind.CHARACTER,)}


@dataclass(frozen=True)
class Line:
    text: str
    attribute: str = ""
    subject: str = ""
    other: str = ""


@dataclass
class Design:
    lines: list[Line] = field(default_factory=list)
    # Each person's other names, by main name.
    people: dict[str, list[str]] = field(default_factory=dict)


class DesignSource(Enum):
    """Whose design it is, which decides what it may do to the one in the book."""

    FIRST_DRAFT = auto()  # only adds
    REVISION = auto()  # the model's, on a person's instruction: it may reword what a person wrote, never drop it
    PERSON = auto()


def entries_of(book: Book, part: str) -> list[Entry]:
    """Return the entries of the world or the cast. Secrets are left out, so that replacing it leaves them alone."""
    query = select(Entry).where(Entry.kind.in_(PARTS[part]), Entry.subkind == "", holds_at(BEGINNING))
    return book.all(query.where(Entry.secret_until_id.is_(None)).order_by(Entry.id))


def design_of(book: Book, part: str, entries: list[Entry]) -> Design:
    labels, design = Labels(book, entries), Design()
    for entry in entries:
        other = labels.other(entry) if entry.attribute else ""
        design.lines.append(Line(entry.text, entry.attribute, labels.subject(entry), other))
        if part == "cast" and (entity := entities.find_entity(book, labels.subject(entry))):
            design.people[entity.name] = entities.other_names(book, entity, BEGINNING)
    return design


def lay_down(
    changes: Changes, part: str, design: Design, author: DesignSource, seen: Mapping[int, int] | None = None
) -> PlanChanges:
    """Write a design into the book, and return what that changed.

    A pin always stays, as does an entry that is no longer at the revision in `seen`. Rehearsal changes only stock.
    """
    book, origin = changes.book, Origin.PERSON if author is DesignSource.PERSON else Origin.PLAN
    _name_people(changes, design, author)
    standing = {_key(entry): entry for entry in entries_of(book, part)}
    done = PlanChanges(added=[], changed=[], removed=[], kept=[])

    def is_guarded(entry: Entry) -> bool:
        if changes.actor.rehearsal and not entry.rehearsal:
            return True
        return entry.pinned or (seen is not None and seen.get(entry.id) != entry.revision)

    drafts = _drafts(book, part, design, author)
    for key, draft in drafts.items():
        entry = standing.get(key)
        if entry is None and not (draft.attribute and value_at(book, slot_of(draft), BEGINNING)):
            fields = {name: getattr(draft, name) for name in ("attribute", "entity_id", "other_entity_id")}
            done.added.append(ledger.add_entry(changes, Kind(draft.kind), draft.text, origin, **fields).id)
        elif entry and author is not DesignSource.FIRST_DRAFT and entry.text.split() != draft.text.split():
            (done.kept if is_guarded(entry) else done.changed).append(entry.id)
            if not is_guarded(entry) and author is DesignSource.PERSON:
                ledger.correct(changes, entry, draft.text)
            elif not is_guarded(entry):
                changes.update(entry, text=draft.text, rehearsal=changes.actor.rehearsal)
    for entry in [
        entry for key, entry in standing.items() if key not in drafts and author is not DesignSource.FIRST_DRAFT
    ]:
        stays = is_guarded(entry) or (entry.vouched and author is DesignSource.REVISION)
        (done.kept if stays else done.removed).append(entry.id)
        if not stays:
            changes.update(entry, status=Status.ARCHIVED)
    return done


def _key(entry: Entry) -> str:
    return slot_of(entry) if letters_of(entry.attribute) else letters_of(entry.text)


def _name_people(changes: Changes, design: Design, author: DesignSource) -> None:
    book = changes.book
    for entity, names in [
        (entities.ensure_entity(book, name, "person"), names) for name, names in design.people.items()
    ]:
        for name in names:
            if len(name) > 1 and entities.is_a_name(name) and not entities.find_alias(book, name):
                entities.add_alias(changes, entity, name, None, by_person=author is DesignSource.PERSON)
        wanted = {entities.folded_name(name) for name in (entity.name, *names)}
        for alias in (
            entities.aliases_of(book, [entity.id], BEGINNING) if author is DesignSource.PERSON and names else ()
        ):
            if alias.folded not in wanted:
                changes.update(alias, live=False)


def _drafts(book: Book, part: str, design: Design, author: DesignSource) -> dict[str, Entry]:
    """Turn a design's lines into unsaved entries, by key."""
    drafts: dict[str, Entry] = {}
    for line in filter(lambda line: line.text, design.lines):
        subject, other = (entities.find_entity(book, name) for name in (line.subject, line.other))
        text = ledger.checked(line.text) if author is DesignSource.PERSON else line.text[: ledger.MAX_STATEMENT]
        draft = Entry(kind=PARTS[part][0], text=text, attribute=shorten(line.attribute, 40), subkind="")
        draft.entity_id = subject.id if subject else None
        draft.other_entity_id = other.id if other and other is not subject else None
        # Two lines under one heading would succeed each other.
        if draft.attribute and (_key(draft) in drafts or (line.other and not draft.other_entity_id)):
            about = " ".join(filter(None, (line.attribute, line.other)))
            draft.text, draft.attribute, draft.other_entity_id = (
                LABELS.say(book.language, "about", about=about) + text,
                "",
                None,
            )
        drafts.setdefault(_key(draft), draft)
    return drafts
