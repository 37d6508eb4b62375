"""Starting a book from a built-in template, or from parts of another. Either way it is a copy, with no link."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from importlib.resources import files as package_files

import yaml
from sqlalchemy import select

from config.forms import NOVEL
from core.book.changesets import Changes
from core.book.details import Details
from core.book.scope import Book
from core.book.tables.entries import LATEST, Entity, Entry, Kind, Origin, Subkind
from core.book.timeline import holds_at
from core.memory import entities
from core.memory.guidance import files
from core.memory.ledger import add_entry
from core.memory.secrets import GUARDED, Censor
from core.text.strings import sentences_of

PARTS = ("style", "world", "cast", "notes")
_MOST_COPIED = 500


@dataclass(frozen=True)
class Template:
    key: str
    name: str
    about: str
    files: dict[str, str]
    # The key of the form that it is for.
    form: str = NOVEL


@dataclass
class Copied:
    entries: int = 0
    # Those that name a character who is not coming along, or touch a secret.
    left_behind: int = 0


@cache
def built_in(language: str) -> list[Template]:
    paths = sorted((package_files("config") / "templates" / language).iterdir(), key=lambda path: path.name)
    return [Template(path.name.removesuffix(".yaml"), **yaml.safe_load(path.read_text("utf-8"))) for path in paths]


def apply_template(changes: Changes, template: Template) -> None:
    """Add a template's rules to the book's, and the files that the book lacks."""
    for name, text in template.files.items():
        if name == files.AGENTS or not files.read_file(changes.book, name):
            files.write_file(changes, name, text, append=True)


def copy_parts(changes: Changes, source: Book, parts: Collection[str]) -> Copied:
    """Copy entries as of the source's latest chapter. Their evidence stays with the source's text."""
    book, copied = changes.book, Copied()
    censor = Censor(source.all(select(Entry).where(Entry.secret_until_id > 0, Entry.status.in_(GUARDED))))
    chosen = [entry for part in PARTS if part in parts for entry in _entries_of(source, part)]
    names = entities.Names(source, "\n".join(entry.text for entry in chosen))

    def stays_behind(text: str) -> bool:
        named = (source.get(Entity, entity_id) for entity_id in names.in_text(text))
        return bool(censor.leak_in(text)) or ("cast" not in parts and any(one.kind == "person" for one in named))

    for entry in chosen:
        text = "".join(sentence for sentence in sentences_of(entry.text) if not stays_behind(sentence))
        whole = text == entry.text and entry not in censor.secrets
        copied.left_behind += not whole
        if entry.subkind == Subkind.FILE and files.file_entry(book, entry.attribute):
            continue
        if whole or (entry.subkind in (Subkind.FILE, Subkind.STYLE, Subkind.SKILL) and text.strip()):
            sides = {
                side: _same_entity(changes, source, getattr(entry, side), censor, parts)
                for side in ("entity_id", "other_entity_id")
            }
            fields = {name: getattr(entry, name) for name in ("subkind", "attribute", "pinned")}
            details = Details.of(entry).model_dump(exclude_unset=True, exclude={"line"})
            origin = Origin.PERSON if entry.vouched else Origin.IMPORT
            add_entry(changes, Kind(entry.kind), text, origin, details=details, **fields, **sides)
            copied.entries += 1
    return copied


def _entries_of(source: Book, part: str) -> list[Entry]:
    kinds = {"world": (Kind.WORLD, Kind.FACT), "cast": (Kind.CHARACTER,)}.get(part, (Kind.PREFERENCE,))
    query = select(Entry).where(
        Entry.kind.in_(kinds), Entry.subkind.not_in((Subkind.CLOCK, Subkind.WAIVER)), holds_at(LATEST)
    )
    entries = source.all(query.order_by(Entry.starts != 0, Entry.id.desc()).limit(_MOST_COPIED))

    def is_note(entry: Entry) -> bool:
        return entry.subkind == Subkind.FILE and entry.attribute not in (files.IDENTITY, files.SOUL)

    return sorted((entry for entry in entries if is_note(entry) == (part == "notes")), key=lambda entry: entry.id)


def _same_entity(
    changes: Changes, source: Book, entity_id: int | None, censor: Censor, parts: Collection[str]
) -> int | None:
    original = source.get(Entity, entity_id) if entity_id else None
    if original is None or (original.kind == "person" and "cast" not in parts):
        return None
    if known := entities.find_entity(changes.book, original.name):
        return known.id
    entity = entities.ensure_entity(changes.book, original.name, original.kind)
    for name in entities.other_names(source, original):
        if not censor.leak_in(name) and not entities.find_alias(changes.book, name):
            entities.add_alias(changes, entity, name, None)
    return entity.id
