"""The book, or a range of it, as a file."""

import re
from dataclasses import dataclass, replace
from importlib import import_module

from sqlalchemy import select

from core.errors import Problem
from core.exchange.manuscript import Manuscript, Section
from core.exchange.wording import WORDS
from core.manuscript.tables import SPACING, Chapter, Version
from core.text import file_stem
from core.workspaces.book import Book

# By suffix, the module in `formats` that writes it. They are loaded when they are needed.
FORMATS = {"txt": "plain", "md": "markdown", "docx": "word", "epub": "epub", "jsonl": "jsonl"}
# The whole workspace, which `folder` writes.
FOLDER = "folder"

_BY_A_MODEL = ("draft", "repair")
_MARKDOWN_MARKS = re.compile(r"^#{1,6} +|(?<!\*)\*\*([^*\n]+)\*\*(?!\*)", re.MULTILINE)


@dataclass(frozen=True)
class Range:
    first: int
    last: int


def manuscript_of(book: Book, kind: str, asked: Range | None = None) -> Manuscript:
    """Current texts only. A range takes in the unnumbered sections that stand between its chapters."""
    query = select(Chapter.number, Chapter.volume, Version.title, Version.text, Version.origin, Version.rehearsal)
    query = query.join(Version, Version.id == Chapter.current_version_id).where(Chapter.removed.is_(False))
    if asked:
        query = query.where(Chapter.position.between(asked.first * SPACING, asked.last * SPACING))
    manuscript = Manuscript(book.workspace.title.strip() or WORDS.say(book.language, "untitled"), book.language)
    for number, volume, title, text, origin, rehearsal in book.run(query.order_by(Chapter.position)):
        # A model may slip into Markdown, which a publishing site would print. A person's marks are their own.
        clean = _MARKDOWN_MARKS.sub(r"\1", text) if origin in _BY_A_MODEL and kind != "jsonl" else text
        manuscript.sections.append(Section(number, title, clean, volume))
        manuscript.notes["rehearsed"] += [number] if rehearsal else []
    if asked and (numbers := set(manuscript.numbers)):
        manuscript.notes["unwritten"] += [n for n in range(asked.first, asked.last + 1) if n not in numbers]
    return manuscript


def check_not_empty(manuscript: Manuscript) -> None:
    if not manuscript.sections:
        raise Problem("nothing_to_export")


def written_as(kind: str, manuscript: Manuscript) -> bytes:
    content: bytes = import_module(f"core.exchange.formats.{FORMATS[kind]}").write(manuscript)
    return content


def files_of(kind: str, manuscript: Manuscript, *, whole: bool, max_bytes: int) -> list[tuple[str, bytes]]:
    """One file, or as many as it takes for each to be small enough."""
    content, sections = written_as(kind, manuscript), manuscript.sections
    if len(content) <= max_bytes or len(sections) < 2:
        return [(file_name(kind, manuscript, whole=whole), content)]
    halves = sections[: len(sections) // 2], sections[len(sections) // 2 :]
    parts = [replace(manuscript, sections=half) for half in halves]
    return [file for part in parts for file in files_of(kind, part, whole=False, max_bytes=max_bytes)]


def file_name(kind: str, manuscript: Manuscript, *, whole: bool) -> str:
    numbers, language = manuscript.numbers, manuscript.language
    span = "-".join(map(str, dict.fromkeys(numbers[:1] + numbers[-1:])))
    stem = file_stem(manuscript.title[:40]) or WORDS.say(language, "untitled")
    return f"{stem}.{kind}" if whole or not span else f"{stem} {WORDS.say(language, 'chapter', number=span)}.{kind}"
