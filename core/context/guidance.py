"""What the workspace's files add to a prompt. Each gives no more than its budget."""

from core.context.pieces import Piece, Section
from core.guidance import files
from core.memory.tables import Entry, Subkind
from core.text import length_of, sentences_of
from core.workspaces.book import Book

_RANK = 2
_SECTIONS = {files.IDENTITY: Section.IDENTITY, files.SOUL: Section.SOUL, files.THESIS: Section.THESIS}


def within(text: str, budget: int, language: str) -> str:
    """Its first sentences."""
    kept = []
    for sentence in sentences_of(text):
        budget -= length_of(sentence, language)
        if budget < 0:
            break
        kept.append(sentence)
    return "".join(kept).strip()


def guidance_for(book: Book, template: str) -> list[Piece]:
    language, pieces = book.language, []
    room = files.budget_of(files.FEEDBACK, language)

    def offer(section: Section, text: str, entry: Entry) -> None:
        pieces.append(Piece(section, text, _RANK, "always", (entry.id,), entry))

    for entry in reversed(files.guidance_of(book, Subkind.FILE, Subkind.AGENT_RULE, Subkind.FEEDBACK)):
        if entry.subkind == Subkind.FEEDBACK:
            room -= length_of(entry.text, language)
            if room >= 0:  # the oldest corrections give way
                offer(Section.FEEDBACK, f"- {entry.text}", entry)
        elif entry.subkind == Subkind.AGENT_RULE:
            if entry.details["agent"] == files.AGENT_OF.get(template):
                offer(Section.AGENT_RULES, f"- {entry.text}", entry)
        elif section := _SECTIONS.get(entry.attribute):
            offer(section, within(entry.text, files.budget_of(entry.attribute, language), language), entry)
    return [piece for piece in pieces if piece.text]
