"""Exporting the book, or a range of it, as a file."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from importlib import import_module

from rapidfuzz import fuzz
from sqlalchemy import select

from core.book.forms import form_of
from core.book.scope import Book
from core.book.scripts import renumbered, script_of
from core.book.tables.entries import BEGINNING, Entry, Subkind
from core.book.tables.manuscript import SPACING, Chapter, Version
from core.book.timeline import holds_at
from core.llm.prompts.labels import LABELS
from core.memory.blurb import blurb_of
from core.memory.entities import find_entity
from core.memory.outline import stretches_of
from core.memory.secrets import Censor, unrevealed
from core.text.errors import UserError
from core.text.strings import file_stem
from core.transfer.locales import WORDS
from core.transfer.manuscript import Manuscript, Section
from core.transfer.source_list import source_list

# By suffix, the module in `formats` that writes it. They are loaded when they are needed.
FORMATS = {"txt": "plain", "md": "markdown", "docx": "word", "epub": "epub", "jsonl": "jsonl"}
# The whole workspace, which `folder` writes.
FOLDER = "folder"

_BY_A_PERSON = ("person", "import")
_MARKDOWN_MARKS = re.compile(r"^#{1,6} +|(?<!\*)\*\*([^*\n]+)\*\*(?!\*)", re.MULTILINE)


@dataclass(frozen=True)
class Range:
    first: int
    last: int


def manuscript_of(book: Book, kind: str, asked: Range | None = None) -> Manuscript:
    """Collect the current texts. A range includes the unnumbered sections between its chapters."""
    query = select(Chapter.number, Chapter.volume, Chapter.unfinished, Version)
    query = query.join(Version, Version.id == Chapter.current_version_id).where(Chapter.removed.is_(False))
    if asked:
        query = query.where(Chapter.position.between(asked.first * SPACING, asked.last * SPACING))
    manuscript = Manuscript(book.workspace.title.strip() or WORDS.say(book.language, "untitled"), book.language)
    manuscript.form = form_of(book).key
    manuscript.blurb = None if asked else blurb_of(book)
    planned = _planned_volumes(book)
    for number, volume, unfinished, version in book.execute(query.order_by(Chapter.position)):
        text = version.text if kind == "jsonl" else renumbered(book, _without_markdown(book, version), number)
        manuscript.sections.append(Section(number, version.title, text, volume or planned.get(number, ""), unfinished))
        manuscript.sections[-1].source = (version.chapter_id, version.id)
        manuscript.notes["rehearsed"] += [number] if version.rehearsal else []
    if numbers := set(manuscript.numbers):
        span = asked or Range(1, max(numbers))
        manuscript.notes["unwritten"] += [n for n in range(span.first, span.last + 1) if n not in numbers]
    if form_of(book).traces_figures and manuscript.sections and kind != "jsonl":
        manuscript.sections.append(source_list(book, manuscript.sections))
    manuscript.cast = _speaking_cast(book, manuscript)
    return manuscript


def _speaking_cast(book: Book, manuscript: Manuscript) -> dict[str, str]:
    """Return a script's speakers, those with most lines first, each with what the cast says of them at the start."""
    scripts = filter(None, (script_of(book, section.text) for section in manuscript.sections))
    spoken = Counter(line.parts["name"] for script in scripts for line in script.lines if line.role == "speech")
    if not spoken:
        return {}
    query = select(Entry).where(Entry.attribute == LABELS.say(book.language, "cast.identity"), holds_at(BEGINNING))
    censor = Censor(unrevealed(book))
    told = {entry.entity_id: censor.without_leaks(entry.text) for entry in book.all(query)}
    people = {name: find_entity(book, name) for name, _ in spoken.most_common()}
    return {name: told.get(person.id, "") if person else "" for name, person in people.items()}


def _without_markdown(book: Book, version: Version) -> str:
    """Strip a model's stray Markdown, which a publishing site would print. A person's marks stay."""
    clean = _MARKDOWN_MARKS.sub(r"\1", version.text)
    return version.text if clean == version.text or _first_origin(book, version) in _BY_A_PERSON else clean


def _first_origin(book: Book, version: Version) -> str:
    """Return a version's origin; for a renamed copy, that of the most similar earlier version."""
    if version.origin != "rename":
        return version.origin
    earlier = select(Version).where(Version.chapter_id == version.chapter_id, Version.number < version.number)
    sources = book.all(earlier.where(Version.origin != "rename").order_by(Version.number.desc()))
    return max(sources, key=lambda source: fuzz.ratio(source.text, version.text), default=version).origin


def _planned_volumes(book: Book) -> dict[int, str]:
    """The heading of each chapter's volume in the plan, counted on from any that were imported."""
    stretches = stretches_of(book, Subkind.VOLUME)
    if not stretches:
        return {}
    imported = select(Chapter.volume).where(Chapter.volume != "", Chapter.removed.is_(False))
    before = len(book.all(imported.where(Chapter.number < stretches[0].first).distinct()))
    return {
        number: heading
        for count, one in enumerate(stretches, before + 1)
        for heading in [WORDS.say(book.locale, "volume", number=count, title=one.title).rstrip(": ")]
        for number in range(one.first, one.last + 1)
    }


def check_not_empty(manuscript: Manuscript) -> None:
    if not manuscript.sections:
        raise UserError("nothing_to_export")


def written_as(kind: str, manuscript: Manuscript) -> bytes:
    content: bytes = import_module(f"core.transfer.formats.{FORMATS[kind]}").write(manuscript)
    return content


def files_of(kind: str, manuscript: Manuscript, *, whole: bool, max_bytes: int) -> list[tuple[str, bytes]]:
    """One file, or as many as it takes for each to be small enough."""
    content, sections = written_as(kind, manuscript), manuscript.sections
    if len(content) <= max_bytes or len(sections) < 2:
        return [(file_name(kind, manuscript, whole=whole), content)]
    halves = sections[: len(sections) // 2], sections[len(sections) // 2 :]
    parts = [replace(manuscript, sections=halves[0]), replace(manuscript, sections=halves[1], blurb=None)]
    return [file for part in parts for file in files_of(kind, part, whole=False, max_bytes=max_bytes)]


def file_name(kind: str, manuscript: Manuscript, *, whole: bool) -> str:
    numbers, locale = manuscript.numbers, manuscript.locale
    span = "-".join(map(str, dict.fromkeys(numbers[:1] + numbers[-1:])))
    stem = file_stem(manuscript.title[:40]) or WORDS.say(locale, "untitled")
    return f"{stem}.{kind}" if whole or not span else f"{stem} {WORDS.say(locale, 'chapter', number=span)}.{kind}"
