"""Starting a book from a built-in template, or from parts of another. Either way it is a copy, with no link."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files as package_files
from zlib import crc32

import yaml
from sqlalchemy import select

from config.forms import NOVEL, Form, all_forms
from core.book.changesets import Changes
from core.book.chapters import last_written_number
from core.book.details import AnswerDetails, Details, SkillDetails, TemplateDetails
from core.book.forms import form_of
from core.book.scope import Book
from core.book.tables.entries import LATEST, Entity, Entry, Kind, Origin, Status, Subkind
from core.book.timeline import holds_at, value_at
from core.memory import entities
from core.memory.guidance import files, skills
from core.memory.identities import Identities
from core.memory.ledger import add_entry
from core.memory.outline import part_of_plan, parts_of_plan
from core.memory.preferences import preferences_at, topic_of
from core.memory.secrets import GUARDED, Censor
from core.text.strings import sentences_of

PARTS = ("style", "world", "cast", "notes")
GENERAL = "general"
_MOST_COPIED = 500


@dataclass(frozen=True)
class Template:
    key: str
    name: str
    about: str
    files: dict[str, str]
    # The key of the form that it is for.
    form: str = NOVEL
    # The key of a template whose rules and skills come before its own.
    extends: str = ""
    # Folders in the library of skills.
    skills: Sequence[str] = ()
    # What authors call this kind of book, and subjects that give it away. Both are folded.
    called: Sequence[str] = ()
    cues: Sequence[str] = ()
    # Of two that an author names, the higher is chosen. One with 0 gives way to any other sign.
    priority: int = 1


@dataclass
class Copied:
    entries: int = 0
    # Those that name a character who is not coming along, or touch a secret.
    left_behind: int = 0
    # Those of which something came.
    parts: set[str] = field(default_factory=set)


@cache
def built_in(language: str) -> list[Template]:
    paths = sorted((package_files("config") / "templates" / language).iterdir(), key=lambda path: path.name)
    fields = {path.name.removesuffix(".yaml"): yaml.safe_load(path.read_text("utf-8")) for path in paths}
    read = {key: Template(key, **one) for key, one in fields.items()}
    read |= {key: _bare(form, language) for key, form in all_forms().items() if key not in (NOVEL, *read)}
    return [_extended(read[one.extends], one) if one.extends else one for one in read.values()]


def _bare(form: Form, language: str) -> Template:
    """Return a template that only chooses a form."""
    return Template(form.key, form.names[language][0], "", {}, form.key)


def _extended(base: Template, own: Template) -> Template:
    rules = "\n".join(one.files.get(files.AGENTS, "") for one in (base, own))
    return replace(own, files=base.files | own.files | {files.AGENTS: rules}, skills=(*base.skills, *own.skills))


def template_named(language: str, key: str) -> Template | None:
    return next((one for one in built_in(language) if one.key == key), None)


def template_entry(book: Book) -> Entry | None:
    """Return the entry that names the book's template. Its origin says whether a person chose it."""
    return value_at(book, Subkind.TEMPLATE, LATEST)


def template_of(book: Book) -> Template | None:
    entry = template_entry(book)
    return template_named(book.language, TemplateDetails.of(entry).key) if entry else None


def authors_words(book: Book) -> str:
    """Return the idea, the interview's answers without their questions, and a brief of the author's own."""
    idea, brief = part_of_plan(book, Subkind.IDEA), part_of_plan(book, Subkind.BRIEF)
    answers = [AnswerDetails.of(one).answer for one in parts_of_plan(book, Subkind.ANSWER)]
    own_brief = brief.text if brief and brief.origin == Origin.PERSON else ""
    return "\n".join([idea.text if idea else "", *answers, own_brief])


def laid_by_template(book: Book) -> list[Entry]:
    """Return the guidance that came from a template, less what anyone has since reworded, pinned or switched off."""
    query = select(Entry).where(Entry.kind == Kind.PREFERENCE, Entry.status == Status.ACTIVE, ~Entry.pinned)
    return [
        entry
        for entry in book.all(query)
        if Details.of(entry).as_laid == crc32(entry.text.encode())
        and (entry.subkind != Subkind.SKILL or SkillDetails.of(entry).enabled)
    ]


def apply_template(changes: Changes, template: Template, origin: Origin = Origin.PERSON) -> None:
    """Put a template's rules, files and skills in place of the last one's. What the author has set stays.

    A book with chapters also keeps their length.
    """
    book, language = changes.book, changes.book.language
    is_written = bool(last_written_number(book))
    former = [one for one in laid_by_template(book) if not (is_written and one.attribute and not one.subkind)]
    _take_away(changes, [*former, *filter(None, [template_entry(book)])])
    details = TemplateDetails(key=template.key, form=template.form).stored()
    named = add_entry(changes, Kind.PREFERENCE, template.name, origin, subkind=Subkind.TEMPLATE, details=details)
    taken = {topic for one in preferences_at(book, LATEST) for topic in (one.attribute, topic_of(one.text, language))}
    taken |= {topic_of(sentence, language) for sentence in sentences_of(authors_words(book))}

    def is_open(rule: str) -> bool:
        topic = topic_of(rule, language)
        return not (topic and (is_written or topic in taken))

    for name, text in template.files.items():
        if name == files.AGENTS:
            files.write_file(changes, name, "\n".join(filter(is_open, text.splitlines())), append=True)
        elif not files.read_file(book, name):
            files.write_file(changes, name, text)
    room = max(0, skills.MAX_SKILLS - len(files.guidance_of(book, Subkind.SKILL)))
    for skill in [skills.built_in_skill(language, key) for key in template.skills][:room]:
        if not skills.installed(book, skill.name):
            skills.install(changes, skill)
    for entry in book.all(select(Entry).where(Entry.number > named.number)):
        changes.update(entry, details=(entry.details or {}) | {"as_laid": crc32(entry.text.encode())})


def _take_away(changes: Changes, entries: list[Entry]) -> None:
    changes.update_many({entry: {"status": Status.ARCHIVED} for entry in entries})
    changes.settle()


def copy_parts(changes: Changes, source: Book, parts: Collection[str], moment: int = LATEST) -> Copied:
    """Copy entries as of a moment in the source's story. Their evidence stays with the source's text."""
    book, copied = changes.book, Copied()
    if "style" in parts and (given := template_entry(book)) and given.origin != Origin.PERSON:
        _take_away(changes, [*laid_by_template(book), *([given] if form_of(book).key == NOVEL else [])])
    if "style" in parts and form_of(source).key not in (NOVEL, form_of(book).key):  # its rules are for its form
        apply_template(changes, _bare(form_of(source), book.language))
    censor = Censor(source.all(select(Entry).where(Entry.secret_until_id > 0, Entry.status.in_(GUARDED))))
    chosen = {entry: part for part in PARTS if part in parts for entry in _entries_of(source, part, moment)}
    identities = Identities(source, moment)
    names = entities.Names(source, "\n".join(entry.text for entry in chosen))

    def stays_behind(text: str) -> bool:
        named = (source.get(Entity, entity_id) for entity_id in names.in_text(text))
        tells = bool(censor.leak_in(text) or identities.named_in(text))
        return tells or ("cast" not in parts and any(one.kind == "person" for one in named))

    for entry, part in chosen.items():
        text = "".join(sentence for sentence in sentences_of(entry.text) if not stays_behind(sentence))
        whole = text == entry.text and entry not in censor.secrets and not identities.is_unrevealed(entry)
        copied.left_behind += not whole
        if entry.subkind == Subkind.FILE and files.file_entry(book, entry.attribute):
            continue
        if whole or (entry.subkind in (Subkind.FILE, Subkind.STYLE, Subkind.SKILL) and text.strip()):
            sides = {
                side: _same_entity(changes, source, getattr(entry, side), censor, parts, moment)
                for side in ("entity_id", "other_entity_id")
            }
            fields = {name: getattr(entry, name) for name in ("subkind", "attribute", "pinned")}
            details = Details.of(entry).model_dump(exclude_unset=True, exclude={"line"})
            origin = Origin.PERSON if entry.vouched else Origin.IMPORT
            add_entry(changes, Kind(entry.kind), text, origin, details=details, **fields, **sides)
            copied.entries += 1
            copied.parts.add(part)
    return copied


def _entries_of(source: Book, part: str, moment: int) -> list[Entry]:
    kinds = {"world": (Kind.WORLD, Kind.FACT), "cast": (Kind.CHARACTER,)}.get(part, (Kind.PREFERENCE,))
    query = select(Entry).where(
        Entry.kind.in_(kinds), Entry.subkind.not_in((Subkind.CLOCK, Subkind.WAIVER, Subkind.TEMPLATE)), holds_at(moment)
    )
    entries = source.all(query.order_by(Entry.starts != 0, Entry.id.desc()).limit(_MOST_COPIED))

    def is_note(entry: Entry) -> bool:
        return entry.subkind == Subkind.FILE and entry.attribute not in (files.IDENTITY, files.SOUL)

    return sorted((entry for entry in entries if is_note(entry) == (part == "notes")), key=lambda entry: entry.id)


def _same_entity(
    changes: Changes, source: Book, entity_id: int | None, censor: Censor, parts: Collection[str], moment: int
) -> int | None:
    original = source.get(Entity, entity_id) if entity_id else None
    if original is None or (original.kind == "person" and "cast" not in parts):
        return None
    if known := entities.find_entity(changes.book, original.name):
        return known.id
    entity = entities.ensure_entity(changes.book, original.name, original.kind)
    for name in entities.other_names(source, original, moment):
        if not censor.leak_in(name) and not entities.find_alias(changes.book, name):
            entities.add_alias(changes, entity, name, None)
    return entity.id
