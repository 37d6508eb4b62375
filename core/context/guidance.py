"""What the workspace's files add to a prompt. Each gives no more than its budget."""

from core.book.chapters import find_chapter, versions_of
from core.book.details import RuleDetails, SkillDetails, WaiverDetails
from core.book.scope import Book
from core.book.tables.entries import Entry, Subkind
from core.context.items import ContextItem, Section
from core.llm.prompts.render import LABELS
from core.memory.guidance import files
from core.memory.guidance.research_notes import notes_in
from core.memory.guidance.skills import skill_budget, skill_in
from core.text.strings import length_of, letters_of, sentences_of

_RANK = 2
# After the state of those whom the chapter names has begun to go in.
_OPTIONAL_RANK = 16
_SUBKINDS = (Subkind.FILE, Subkind.AGENT_RULE, Subkind.FEEDBACK, Subkind.STYLE, Subkind.SKILL, Subkind.WAIVER)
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

    def offer(section: Section, text: str, entry: Entry, rank: float = _RANK) -> None:
        items.append(ContextItem(section, text, rank, "always", (entry.id,), entry))

    for entry in reversed(files.guidance_of(book, *_SUBKINDS)):
        match entry.subkind:
            case Subkind.FEEDBACK if (room := room - length_of(entry.text, language)) >= 0:  # the oldest give way
                offer(Section.FEEDBACK, f"- {entry.text}", entry)
            case Subkind.AGENT_RULE if RuleDetails.of(entry).agent == agent:
                offer(Section.AGENT_RULES, f"- {entry.text}", entry)
            case Subkind.FILE if section := _SECTIONS.get(entry.attribute):
                offer(section, within(entry.text, files.budget_of(entry.attribute, language), language), entry)
            case Subkind.FILE if entry.is_research and agent in _PLANNERS:
                items += _signals(entry, language)
            case Subkind.STYLE if agent == "draft":
                offer(Section.STYLE, _without_excerpts_of(book, chapter, entry.text), entry)
            case Subkind.SKILL if SkillDetails.of(entry).enabled and skill_in(entry).applies(agent, chapter):
                body = within(entry.text, skill_budget(language), language)
                offer(Section.SKILLS, body + "\n", entry, _OPTIONAL_RANK)
            case Subkind.WAIVER if agent == "review" and not WaiverDetails.of(entry).kind.startswith("prose"):
                waivers += 1
                offer(Section.WAIVERS, f"- {entry.text}", entry, _OPTIONAL_RANK + waivers * 2)
    return [item for item in items if item.text]


def _signals(entry: Entry, language: str) -> list[ContextItem]:
    """Return the newest research notes that fit the file's budget."""
    room, items = files.budget_of(entry.attribute, language), []
    for index, note in enumerate(notes_in(entry.text)):
        if length_of(note, language) <= room:
            room -= length_of(note, language)
            items.append(ContextItem(Section.SIGNALS, f"- {note}", _OPTIONAL_RANK + index, "always", (-index,), entry))
    return items
