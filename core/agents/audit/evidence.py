"""Locating the passage that a finding contradicts. Only words that are in the book's current text are returned."""

from typing import NamedTuple

from core.agents.findings import Finding
from core.book.chapters import current_version
from core.book.scope import Book
from core.book.search.query import search
from core.book.tables.manuscript import Chapter, Version
from core.memory.entities import names_in
from core.memory.ledger import entry_cited
from core.text.quotations import Source

_PARAGRAPHS_SEARCHED = 8


class Passage(NamedTuple):
    version_id: int
    quotation: str


def contradicted_passage(book: Book, version: Version, finding: Finding) -> Passage | None:
    """Return the passage that the reviewer quoted against the finding, or else the source of the entry it cited."""
    return _quoted(book, version, finding) or _source_of_entry(book, finding)


def _quoted(book: Book, version: Version, finding: Finding) -> Passage | None:
    if not finding.against:
        return None
    moment, names = book.get(Chapter, version.chapter_id).opens, names_in(book, finding.against)
    hits = search(book, finding.against, top=_PARAGRAPHS_SEARCHED, moment=moment, entries=False)
    earlier = book.get_many(Version, {hit.chapter.current_version_id or 0 for hit in hits if hit.chapter})
    sources = [(one.id, Source(one.text)) for one in sorted(earlier, key=lambda one: one.id)]
    # Without the finding's own words, which a reviewer may repeat and which contradict nothing by themselves.
    sources.append((version.id, Source(version.text.replace(finding.quotation, "", 1))))
    exact = ((version_id, source.find(finding.against)) for version_id, source in sources)
    close = ((version_id, source.locate(finding.against, names)) for version_id, source in sources)
    found = (Passage(version_id, one.quotation) for way in (exact, close) for version_id, one in way if one)
    return next(found, None)


def _source_of_entry(book: Book, finding: Finding) -> Passage | None:
    entry = entry_cited(book, finding.memory)
    # The quotation of an entry that a person has corrected may say the opposite of the entry.
    if not (entry and entry.quotation and entry.chapter_id) or entry.overruled or entry.secret_until_id:
        return None
    version = current_version(book, book.get(Chapter, entry.chapter_id))
    found = version and Source(version.text).find(entry.quotation)
    return Passage(version.id, found.quotation) if version and found else None
