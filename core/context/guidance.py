"""What the workspace's files add to a prompt. Each gives no more than its budget."""

from sqlalchemy import select

from config.forms import NOVEL
from core.book.chapters import find_chapter, versions_of
from core.book.details import RuleDetails, SkillDetails, WaiverDetails
from core.book.forms import form_of
from core.book.scope import Book
from core.book.tables.entries import SIGNALS, Entry, Subkind
from core.book.tables.manuscript import Chapter, Version
from core.context.items import ContextItem, Section
from core.llm.prompts.labels import LABELS
from core.memory.guidance import files
from core.memory.guidance.research_notes import notes_in
from core.memory.guidance.skills import skill_budget, skill_in
from core.memory.guidance.templates import GENERAL, template_named
from core.text.strings import length_of, letters_of, sentences_of

_RANK = 2
# After the state of those whom the chapter names has begun to go in.
_OPTIONAL_RANK = 16
_SUBKINDS = (
    Subkind.FILE,
    Subkind.AGENT_RULE,
    Subkind.FEEDBACK,
    Subkind.STYLE,
    Subkind.SKILL,
    Subkind.WAIVER,
    Subkind.TEMPLATE,
)
_IMPORTED_OPENING = (
    select(Version.id)
    .join(Chapter, Chapter.id == Version.chapter_id)
    .where(Chapter.number == 1, Version.origin == "import")
)
_PLANNERS = ("world", "cast", "outline")
_SECTIONS = {files.IDENTITY: Section.IDENTITY, files.SOUL: Section.SOUL, files.THESIS: Section.THESIS}


def within(text: str, budget: int, language: str) -> str:
    """Return a text's first sentences, up to a budget."""
    kept = []
    for sentence in sentences_of(text):
        budget -= length_of(sentence, language)
        if budget < 0:
            break
        kept.append(sentence)
    return "".join(kept).strip()


def _without_excerpts_of(book: Book, number: int, style: str) -> str:
    """Drop a style's excerpts from the chapter being worked on, or the model is told to imitate what it must change."""
    chapter, mark = find_chapter(book, number), LABELS.say(book.language, "excerpt", text="")
    texts = [letters_of(version.text) for version in versions_of(book, chapter)] if chapter else []

    def is_own(line: str) -> bool:
        return line.startswith(mark) and any(letters_of(line[len(mark) :]) in text for text in texts)

    return "\n".join(line for line in style.split("\n") if not is_own(line))


def guidance_for(book: Book, template: str, chapter: int) -> list[ContextItem]:
    language, agent, items = book.language, files.AGENT_OF.get(template), list[ContextItem]()
    room, waivers = files.budget_of(files.FEEDBACK, language), 0
    # Where figures must have a source, those who write and check them see the research too.
    researched = (*_PLANNERS, "draft", "review") if form_of(book).traces_figures else _PLANNERS

    def offer(section: Section, text: str, entry: Entry, rank: float = _RANK) -> None:
        items.append(ContextItem(section, text, rank, "always", (entry.id,), entry))

    entries = files.guidance_of(book, *_SUBKINDS)
    for entry in reversed(entries):
        match entry.subkind:
            case Subkind.FEEDBACK if (room := room - length_of(entry.text, language)) >= 0:  # the oldest give way
                offer(Section.FEEDBACK, f"- {entry.text}", entry)
            case Subkind.AGENT_RULE if RuleDetails.of(entry).agent == agent:
                offer(Section.AGENT_RULES, f"- {entry.text}", entry)
            case Subkind.FILE if section := _SECTIONS.get(entry.attribute):
                offer(section, within(entry.text, files.budget_of(entry.attribute, language), language), entry)
            case Subkind.FILE if entry.attribute.lower() == SIGNALS.lower() and agent in researched:
                items += _signals(entry, language)
            case Subkind.STYLE if agent == "draft":
                offer(Section.STYLE, _without_excerpts_of(book, chapter, entry.text), entry)
            case Subkind.SKILL if SkillDetails.of(entry).enabled and skill_in(entry).applies(agent, chapter):
                body = within(entry.text, skill_budget(language), language)
                offer(Section.SKILLS, body + "\n", entry, _OPTIONAL_RANK)
            case Subkind.WAIVER if agent == "review" and not WaiverDetails.of(entry).kind.startswith("prose"):
                waivers += 1
                offer(Section.WAIVERS, f"- {entry.text}", entry, _OPTIONAL_RANK + waivers * 2)
    return [item for item in (*items, *_general_rules(book, agent, entries)) if item.text]


def _general_rules(book: Book, agent: str | None, entries: list[Entry]) -> list[ContextItem]:
    """Return the general template's rules, for a novel that was begun here and has no template or manner of its own."""
    general = template_named(book.language, GENERAL)
    rules = files.rules_for(agent, general.files[files.AGENTS]) if general else []
    has_manner = any(one.subkind in (Subkind.TEMPLATE, Subkind.STYLE) or one.attribute == files.SOUL for one in entries)
    if not rules or has_manner or form_of(book).key != NOVEL or book.first(_IMPORTED_OPENING) is not None:
        return []
    return [ContextItem(Section.AGENT_RULES, f"- {rule}", _OPTIONAL_RANK, "always", (0,)) for rule in rules]


def _signals(entry: Entry, language: str) -> list[ContextItem]:
    """Return the newest research notes that fit the file's budget."""
    room, items = files.budget_of(entry.attribute, language), []
    for index, note in enumerate(notes_in(entry.text)):
        if length_of(note, language) <= room:
            room -= length_of(note, language)
            items.append(ContextItem(Section.SIGNALS, f"- {note}", _OPTIONAL_RANK + index, "always", (-index,), entry))
    return items
