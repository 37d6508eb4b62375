"""What follows from a change and is not itself part of it: story time, version statuses and the search index."""

from collections.abc import Mapping
from typing import Any

from core.manuscript.tables import Chapter, Version, VersionStatus
from core.memory.outline import beats_of
from core.memory.tables import Entity, Entry, Status, Subkind
from core.memory.timeline import retime
from core.search.index import index_chapter, index_entries
from core.storage.base import Json
from core.text import paragraphs_of
from core.workspaces.book import Book

_SEARCHED_FIELDS = {"status", "text", "attribute", "entity_id", "other_entity_id"}


def refresh(book: Book, changed: Mapping[Any, Json]) -> None:
    """`changed` gives, for each row, the earlier values of the fields that changed."""
    reworded = [row for row, before in changed.items() if isinstance(row, Entry) and _SEARCHED_FIELDS & before.keys()]
    for row, before in changed.items():
        if isinstance(row, Chapter) and "current_version_id" in before:
            _swap_current_version(book, row, before["current_version_id"])
            reworded += filter(None, [beats_of(book, row)])
    entries = [row for row in changed if isinstance(row, Entry)]
    retime(book, entries)
    if reworded:
        index_entries(book, [(entry, _searchable(book, entry)) for entry in reworded])
    book.workspace.untidied_changes += len(entries)


def _swap_current_version(book: Book, chapter: Chapter, former_id: int | None) -> None:
    if former_id:
        book.get(Version, former_id).status = VersionStatus.SUPERSEDED
    paragraphs: list[str] = []
    if chapter.current_version_id:
        current = book.get(Version, chapter.current_version_id)
        current.status = VersionStatus.CURRENT
        paragraphs = paragraphs_of(current.text)
    index_chapter(book, chapter, paragraphs)


def _searchable(book: Book, entry: Entry) -> str:
    if entry.status != Status.ACTIVE or entry.subkind == Subkind.WEEK:
        return ""
    # Plans resemble each other more than they resemble facts, so those already carried out would crowd every search.
    if entry.subkind == Subkind.BEATS and entry.chapter_id and book.get(Chapter, entry.chapter_id).current_version_id:
        return ""
    names = [book.get(Entity, entity_id).name for entity_id in (entry.entity_id, entry.other_entity_id) if entity_id]
    labels = [label for label in (*names, entry.attribute, entry.details.get("title", "")) if label not in entry.text]
    return " ".join([*labels, entry.text])
