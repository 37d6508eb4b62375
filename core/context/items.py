"""Context items, the units that a prompt takes or leaves: an entry, a paragraph or a line of aliases."""

from enum import StrEnum
from typing import NamedTuple

from core.book.details import title_of
from core.book.tables.entries import Entry, Kind, Subkind
from core.llm.prompts.labels import LABELS
from core.memory.recall import Labels


class Section(StrEnum):
    IDENTITY = "identity"
    SOUL = "soul"
    THESIS = "thesis"
    FEEDBACK = "feedback"
    AGENT_RULES = "agent_rules"
    STYLE = "style"
    SKILLS = "skills"
    WAIVERS = "waivers"
    SIGNALS = "signals"
    NOTES = "notes"
    SOURCE = "source"
    HABITS = "habits"
    VOICES = "voices"
    BRIEF = "brief"
    PREFERENCES = "preferences"
    PINS = "pins"
    RULES = "rules"
    LEADS = "leads"
    STORY = "story"
    EARLIER = "earlier"
    CHARACTERS = "characters"
    SHEETS = "sheets"
    DEADLINES = "deadlines"
    WORLD = "world"
    PLOT = "plot"
    THREADS = "threads"
    PASSAGES = "passages"
    CLOCK = "clock"
    HINTS = "hints"
    REVEALS = "reveals"
    ENDING = "ending"


class ContextItem(NamedTuple):
    section: Section
    text: str
    # Lower goes in first.
    rank: float
    # Why it was a candidate, for the manifest: "pinned", "always", "named", "due", "recent" or "found".
    why: str
    # Its place within the section.
    order: tuple[int, ...]
    entry: Entry | None = None
    # The chapter's id and the paragraph, for a passage of the manuscript.
    passage: tuple[int, int] | None = None

    def with_text(self, text: str) -> "ContextItem":
        """Return a copy with another text."""
        return ContextItem(self.section, text, self.rank, self.why, self.order, self.entry, self.passage)


_SECTION_OF_SUBKIND: dict[str, Section] = {Subkind.CLOCK: Section.CLOCK, Subkind.PAID: Section.PLOT}
_SECTION_OF_KIND: dict[str, Section] = {
    Kind.CHARACTER: Section.CHARACTERS,
    Kind.PLOT: Section.PLOT,
    Kind.THREAD: Section.THREADS,
    Kind.SUMMARY: Section.EARLIER,
    Kind.OUTLINE: Section.BRIEF,
    Kind.NOTE: Section.NOTES,
    Kind.PREFERENCE: Section.PREFERENCES,
}


def section_of(entry: Entry) -> Section:
    return _SECTION_OF_SUBKIND.get(entry.subkind) or _SECTION_OF_KIND.get(entry.kind) or Section.WORLD


def entry_line(locale: str, entry: Entry, labels: Labels, text: str | None = None) -> str:
    """Word an entry for a prompt, with `text` in place of its own if given."""
    subject = labels.subject(entry) if entry.kind != Kind.PLOT else ""
    if entry.other_entity_id and entry.attribute:
        subject = LABELS.say(locale, "relation", subject=subject, other=labels.other(entry))
    about = " · ".join(filter(None, (subject, entry.attribute)))
    about = LABELS.say(locale, "note", title=title_of(entry)) if entry.kind == Kind.NOTE else about
    chapter = labels.chapter(entry)
    if entry.overruled and entry.kind != Kind.OUTLINE:
        text = LABELS.say(locale, "corrected", text=text or entry.text)
    when = "when_to" if entry.subkind in (Subkind.ARC, Subkind.BOOK) else "when"
    return LABELS.say(
        locale,
        "entry",
        label=entry.label,
        about=about and LABELS.say(locale, "about", about=about),
        text=text or entry.text,
        when=LABELS.say(locale, when, chapter=chapter) if chapter else "",
    )
