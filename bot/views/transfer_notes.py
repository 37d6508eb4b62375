"""Totals and warnings of an import or an export, for a chat and the command line."""

from bot.cards import Text
from bot.locales import Translator
from core.db.base import Json
from core.transfer.summary import FileGroup, Summary

# Notes that need checking, and then notes that are only for the record.
WARNINGS = (
    *("no_headings", "gaps", "empty", "twice", "set_aside", "renumbered", "reordered", "differs", "damaged"),
    *("oversized", "skipped", "edited", "withdrawn", "notes", "unwritten", "rehearsed"),
    *("keys", "notes_replaced", "plans_replaced", "plans_cut", "blurb_left", "struck", "footnotes_left"),
)
_REMARKS = (
    "plans",
    "properties",
    "restarts",
    "joined",
    "same",
    "extras",
    "contents",
    "page_marks",
    "footnotes",
    "pictures",
    "links",
    "emphasis",
    "blurb",
)


def is_doubtful(report: Summary) -> bool:
    """Whether an import's notes suggest that headings were missed or mistaken."""
    return bool(report.notes.keys() & {"no_headings", "gaps", "oversized", "set_aside", "reordered"})


def is_sorted(report: Summary) -> bool:
    """Whether an import has more to it than one group of chapters."""
    return [group.role for group in report.groups] not in ([], ["chapters"])


def group_line(say: Translator, group: FileGroup) -> str:
    if group.folder:  # its end tells it from the others
        folder = group.folder if len(group.folder) <= 40 else f"…{group.folder[-39:]}"
        what = say("sorting.folder", folder=folder, count=group.count)
        what = what if group.count > 1 else f"{folder}/{group.first[0]}"
    else:
        names = say.listed(group.first)
        what = say("sorting.files", names=names, count=group.count) if group.count > len(group.first) else names
    return say("sorting.line", number=group.number, role=say(f"sorting.role.{group.role or 'open'}"), what=what)


def total(say: Translator, report: Summary, language: str) -> str:
    text = say("import.total", chapters=report.chapters, length=say(f"length.{language}", count=report.length))
    if report.author_notes:
        kept = say("notes.count", count=report.author_notes)
        return f"{text}\n{kept}" if report.length else kept
    rest = [say(f"folder.count.{part}", count=count) for part, count in (report.folder or {}).items() if count]
    return f"{text}\n{say.listed(rest)}" if rest else text


def told(say: Translator, notes: Json) -> list[Text]:
    def lines(kinds: tuple[str, ...]) -> str:
        found = [(kind, notes[kind]) for kind in kinds if kind in notes]
        return "\n".join(say(f"noted.{kind}", count=one["count"], list=_listed(say, one)) for kind, one in found)

    blocks = Text(text=lines(WARNINGS)), Text(text=lines(_REMARKS), style="note")
    return [block for block in blocks if block.text]


def _listed(say: Translator, listing: Json) -> str:
    names = [
        one if isinstance(one, str) else say("chapter", chapter="–".join(map(str, dict.fromkeys(one))))
        for one in listing["first"]
    ]
    return (
        say("noted.and_more", list=say.listed(names), count=listing["count"]) if listing["more"] else say.listed(names)
    )
