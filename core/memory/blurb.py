"""The blurb and its tags. They are for a site's readers, so no draft is shown them."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.book.changesets import Changes
from core.book.details import BlurbDetails
from core.book.scope import Book
from core.book.tables.entries import Kind, Origin, Subkind
from core.memory.ledger import add_entry
from core.memory.outline import part_of_plan
from core.text.decoding import tidy
from core.text.errors import UserError
from core.text.strings import paragraphs_of, storable

MAX_BLURB, _MOST_TAGS, _LONGEST_TAG = 3000, 20, 40


@dataclass(frozen=True)
class Blurb:
    """Paragraphs with no blank line between them, and tags that hold no comma, so that any format can carry it."""

    text: str
    tags: tuple[str, ...] = ()

    @classmethod
    def of(cls, text: str, tags: Sequence[str] = ()) -> "Blurb":
        words = (" ".join(word.split()).lstrip("#") for tag in tags for word in tidy(storable(tag)).split(","))
        kept = dict.fromkeys(word[:_LONGEST_TAG] for word in words if word)
        return cls("\n".join(paragraphs_of(tidy(storable(text)))), tuple(kept)[:_MOST_TAGS])


def blurb_of(book: Book) -> Blurb | None:
    entry = part_of_plan(book, Subkind.BLURB)
    return Blurb.of(entry.text, BlurbDetails.of(entry).tags) if entry else None


def set_blurb(changes: Changes, blurb: Blurb) -> None:
    """Set the blurb. The earlier one stays in its history."""
    if len(blurb.text) > MAX_BLURB:
        raise UserError("statement_too_long", length=len(blurb.text), limit=MAX_BLURB)
    if (standing := part_of_plan(changes.book, Subkind.BLURB)) and standing.pinned:
        raise UserError("plan_pinned", entry=standing.label)
    if blurb != blurb_of(changes.book):
        details = BlurbDetails(tags=list(blurb.tags)).stored()
        add_entry(changes, Kind.OUTLINE, blurb.text, Origin.PERSON, subkind=Subkind.BLURB, details=details)
