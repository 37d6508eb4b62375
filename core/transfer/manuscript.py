"""A book outside any workspace."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from config.forms import NOVEL, form_named
from core.db.base import Json
from core.memory.blurb import Blurb
from core.memory.note_text import Note
from core.text.strings import shorten
from core.transfer.locales import WORDS
from core.transfer.summary import FileGroup, Role

_MOST_LISTED = 6


class Line(NamedTuple):
    # With its indent, which tells where a paragraph begins.
    text: str
    # Above 0 if the file itself marks it as a heading. The lower, the more it spans.
    level: int = 0
    # The file says that a paragraph ends here, so this is no hard-wrapped line.
    whole: bool = False
    # The file shows that this is no heading, however it reads.
    prose: bool = False


class About(NamedTuple):
    """What an export says of its book, besides the text."""

    blurb: Blurb | None = None
    form: str = ""


# Where a page number stood. The blank lines around it are no scene break.
PAGE_END = Line("\f")
# The kinds of notes that list lines of the file which are not in the book.
LEFT_OUT = ("page_marks", "contents", "empty", "properties")
# The kinds that list what plain text has no place for. "notes" are a document's comments.
NOT_PLAIN_TEXT = ("emphasis", "struck", "links", "pictures", "notes")


@dataclass(frozen=True)
class Splitting:
    """What a person has said about how to split a file."""

    # One chapter heading, as the file has it.
    example: str = ""
    # Lines that would be left out stay in the text.
    keep_lines: bool = False
    # Groups, folders or files, and how each is to be taken. A later choice overrides an earlier one.
    choices: Sequence[tuple[str, Role]] = ()


@dataclass
class Section:
    """A chapter, or with no number a prologue, a side story or the like."""

    number: int | None
    title: str
    text: str
    volume: str = ""
    unfinished: bool = False
    # The ids of the chapter and the version that it was exported from.
    source: tuple[int, int] | None = field(default=None, compare=False)

    def heading(self, locale: str) -> str:
        title = " ".join(self.title.split())
        if self.number is None:
            return title or WORDS.say(locale, "untitled")
        return WORDS.say(locale, "chapter_titled" if title else "chapter", number=self.number, title=title)


# What a person should know of how a file was read: chapter numbers, names or lines, by kind.
Notes = defaultdict[str, list[int | str]]


@dataclass
class Manuscript:
    title: str = ""
    language: str = "zh"
    sections: list[Section] = field(default_factory=list)
    # False when the file gave no numbers, and its chapters were only counted.
    numbered: bool = True
    notes: Notes = field(default_factory=lambda: defaultdict(list))
    # What came with the chapters, and how the files were sorted.
    author_notes: list[Note] = field(default_factory=list)
    groups: list[FileGroup] = field(default_factory=list)
    blurb: Blurb | None = None
    # The key of its form.
    form: str = NOVEL
    # For a script's front pages: who each person is, by name.
    cast: dict[str, str] = field(default_factory=dict)

    @property
    def locale(self) -> str:
        return form_named(self.form).locale(self.language)

    @property
    def numbers(self) -> list[int]:
        return [section.number for section in self.sections if section.number is not None]

    @property
    def left_out(self) -> list[str]:
        return [str(line) for kind in LEFT_OUT for line in self.notes.get(kind, ())]

    def outline(self) -> list[tuple[int, str, str]]:
        """Return the depth (1 or 2), heading and text of each volume and section."""
        rows: list[tuple[int, str, str]] = []
        volume = ""
        for section in self.sections:
            heading = section.heading(self.locale)
            opens_volume = section.volume not in ("", volume)
            volume = section.volume or volume
            if opens_volume and heading == volume:
                rows.append((1, volume, section.text))
                continue
            rows += [(1, volume, "")] if opens_volume else []
            rows.append((2 if volume else 1, heading, section.text))
        return rows


def listed(notes: Mapping[str, list[int | str]]) -> Json:
    """Summarise notes: each kind's count and first few, with consecutive numbers as [first, last]."""
    return {kind: _listing(items) for kind, items in notes.items() if items}


def _listing(items: list[int | str]) -> Json:
    runs: list[list[int] | str] = []
    for item in dict.fromkeys(items):
        if isinstance(item, str):
            runs.append(shorten(item, 30))
        elif runs and isinstance(last := runs[-1], list) and last[1] + 1 == item:
            last[1] = item
        else:
            runs.append([item, item])
    return {"count": len(items), "first": runs[:_MOST_LISTED], "more": len(runs) > _MOST_LISTED}
