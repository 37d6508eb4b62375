"""How people want the book written. Preferences are entries like any other, so they have history and undo."""

import re
from functools import cache
from pathlib import Path
from statistics import median_low

import yaml
from sqlalchemy import select

from config.forms import all_locales
from core.book.changesets import Changes
from core.book.forms import form_of
from core.book.scope import Book
from core.book.tables.entries import LATEST, Entry, Kind, Origin
from core.book.tables.manuscript import Chapter, Version
from core.book.timeline import MOMENT, holds_at
from core.memory.ledger import add_entry, checked
from core.text.numbers import NUMBER, read_number
from core.text.strings import fold
from core.text.terms import rewording
from core.text.units import as_chapters

_LENGTH_RANGE = (100, 20_000)
_LENGTH = re.compile(rf"({NUMBER})\s*(?:多|余|来|个)?\s*(?:字(?!母|体|号)|words?\b|characters?\b)")
_NAMED_TOPIC = re.compile(r"(\w[\w ]{0,15}?)\s*:\s*\S")
_NOT_TOPICS = {"记住", "注意", "规则", "要求", "禁止", "禁用", "不要", "rule", "note", "remember", "never", "avoid"}
_HOLDING = select(Entry).where(Entry.kind == Kind.PREFERENCE, Entry.subkind == "", holds_at(MOMENT)).order_by(Entry.id)
# Anything shorter is more likely a notice than a chapter.
_LEAST_OWN_CHAPTERS, _SHORTEST_OWN = 3, 500
_OWN_LENGTHS = (
    select(Version.length)
    .join(Chapter, Chapter.current_version_id == Version.id)
    .where(~Chapter.removed, ~Chapter.unfinished, Version.length.between(_SHORTEST_OWN, _LENGTH_RANGE[1]))
    .where(Version.origin.in_(("import", "person", "rename")))
    .order_by(Chapter.position.desc())
    .limit(9)
)


@cache
def _topics() -> list[dict[str, str]]:
    return list(yaml.safe_load(Path(__file__).with_name("preference_topics.yaml").read_text(encoding="utf-8")))


def topic_of(text: str, language: str) -> str:
    """Return a preference's topic, if any. Preferences on one topic exclude each other; the rest add up."""
    folded = fold(text)
    for topic in _topics():
        if re.search(topic["pattern"], as_chapters(folded)):
            return topic[language]
    named = _NAMED_TOPIC.match(folded)
    return named[1] if named and named[1] not in _NOT_TOPICS else ""


def _is_ours(topic: str) -> bool:
    return any(topic in (one["zh"], one["en"]) for one in _topics())


def _in_any_form(topic: str) -> set[str]:
    return {rewording(locale)(topic) for locale in all_locales()} if _is_ours(topic) else {topic}


def preferences_at(book: Book, moment: int) -> list[Entry]:
    """The rules that every agent keeps."""
    return book.all(_HOLDING, moment=moment)


def prefer(
    changes: Changes, text: str, since: Chapter | None, origin: Origin = Origin.PERSON
) -> tuple[Entry, Entry | None]:
    """Add a preference. Return it, and the one that it replaces."""
    topic = topic_of(checked(text), changes.book.language)
    current = preferences_at(changes.book, since.opens if since else LATEST)
    replaced = next((entry for entry in current if topic and entry.attribute in _in_any_form(topic)), None)
    topic = replaced.attribute if replaced else rewording(changes.book.locale)(topic) if _is_ours(topic) else topic
    chapter_id = since.id if since else replaced and replaced.chapter_id
    fields = {"attribute": topic, "chapter_id": chapter_id, "from_opening": True}
    return add_entry(changes, Kind.PREFERENCE, text, origin, **fields), replaced


def length_asked(text: str) -> int | None:
    """Return the 3000 in "三千字，结尾卡在开门", ignoring counts too small or large for a chapter."""
    lengths = (read_number(match[1]) for match in _LENGTH.finditer(fold(text)))
    return next((length for length in lengths if length and _LENGTH_RANGE[0] <= length <= _LENGTH_RANGE[1]), None)


def target_length(book: Book, moment: int, instruction: str) -> int:
    """Return the length that is asked for, or set by a rule, or else that of the author's own latest chapters."""
    topic = next(topic[book.language] for topic in _topics() if topic["en"] == "chapter length")
    current = [entry.text for entry in preferences_at(book, moment) if entry.attribute in _in_any_form(topic)]
    if asked := next(filter(None, map(length_asked, [instruction, *current])), None):
        return asked
    own = book.all(_OWN_LENGTHS)
    usual = form_of(book).unit[book.language].length
    return round(median_low(own), -2) if len(own) >= _LEAST_OWN_CHAPTERS else usual
