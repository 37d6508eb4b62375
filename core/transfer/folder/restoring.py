"""Importing a folder into an empty book, as one resumable changeset over many short transactions."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from sqlalchemy import select

from core.book.changesets import Actor, Changes, changing
from core.book.chapters import add_chapter, chapter_numbered, last_written_number, versions_of
from core.book.forms import set_form
from core.book.scope import Book
from core.book.tables.entries import Alias, Entity, Entry, Kind, Status
from core.book.tables.history import Changeset
from core.book.tables.manuscript import SPACING, Chapter, Version, VersionStatus
from core.memory.entities import spelling_of
from core.memory.ledger import add_numbered, find_entry
from core.memory.promotion import revive_duplicates_of, withdraw_roll_ups
from core.memory.undo import undoer_of
from core.text.errors import UserError
from core.text.strings import length_of
from core.transfer.folder import layout, records, views
from core.transfer.folder.describing import SAME_IN_STATEMENT, SAME_IN_TEXT
from core.transfer.folder.records import Folder, Statement, position_of
from core.transfer.importing import REASON, Opener, write_batches
from core.transfer.manuscript import listed
from core.transfer.summary import Summary

# Among a workspace's options until the last of a folder is in.
IMPORTING = "importing"
# One transaction's worth, about a second. A chapter counts for more by its length, which is indexed.
_BATCH_ROWS, _CHARACTERS_AS_A_ROW = 200, 1000

_Work = Callable[[Changes], None]


def describe(book: Book, folder: Folder) -> Summary:
    """Summarise a folder for the import's preview and result."""
    current = {
        place: text
        for place, texts in folder.chapters.items()
        for text in texts
        if text.status == VersionStatus.CURRENT
    }
    active = [one for one in folder.statements.values() if one.status == Status.ACTIVE]
    shown = {path: view.text for path, view in views.views_of(folder).items()}
    shown |= {edit.path: edit.text for edit in folder.edited_views}
    notes: dict[str, list[int | str]] = {
        "edited": [*map(layout.chapter_path, folder.edited_chapters), *(edit.path for edit in folder.edited_views)],
        "withdrawn": [f"M{number}" for number in folder.withdrawn],
        "skipped": [*folder.skipped],
    }
    return Summary(
        title=folder.about.title,
        language=folder.about.language,
        chapters=sum(place.isdigit() for place in current),
        length=sum(length_of(text.text, folder.about.language) for text in current.values()),
        samples=[],
        folder={
            "versions": sum(map(len, folder.chapters.values())) - len(current),
            "entries": sum(one.kind != Kind.PREFERENCE for one in active),
            "files": sum(bool(text and layout.FILE.fullmatch(path)) for path, text in shown.items()),
            "skills": sum(bool(text and layout.SKILL.fullmatch(path)) for path, text in shown.items()),
        },
        blank=is_blank(book),
        last_written=last_written_number(book),
        notes=listed(notes),
    )


def is_blank(book: Book) -> bool:
    """Whether the book was never changed. Undone changes count, since entries keep their numbers."""
    return book.workspace.last_changeset_number == 0 and not any(
        book.first(select(table.id)) for table in (Version, Entity, Entry)
    )


def _begun(book: Book, folder: Folder) -> Changeset | None:
    """The changeset of this same import, whole or cut short."""
    query = select(Changeset).where(Changeset.reason == REASON).order_by(Changeset.number)
    return next((one for one in book.all(query) if one.details.get("folder") == folder.digest), None)


def can_take(book: Book, folder: Folder) -> bool:
    begun = _begun(book, folder)
    return not undoer_of(book, begun) if begun else is_blank(book)


def _check_can_take(book: Book, folder: Folder) -> None:
    if not can_take(book, folder):
        raise UserError("folder_needs_blank", title=book.workspace.title)


def store(write: Opener, actor: Actor, folder: Folder) -> int | None:
    """Import a folder. Return the changeset's number, or None if it was imported already."""
    with write() as book:
        _check_can_take(book, folder)
        if _begun(book, folder) and IMPORTING not in book.workspace.options:
            return None
        restorer = _Restorer(book, folder)
    changeset: Changeset | None = None

    def put(book: Book, batch: list[_Work]) -> Changeset | None:
        nonlocal changeset
        if earlier := _begun(book, folder):
            _check_can_take(book, folder)  # a person may have undone it meanwhile
        details = {"title": book.workspace.title, "folder": folder.digest}
        with changing(book, actor, REASON, continues=earlier, **details) as changes:
            for work in batch:
                work(changes)
        changeset = changes.changeset
        book.workspace.untidied_changes = 0  # or it would start a paid Dream
        return changeset

    write_batches(write, actor, _batches(restorer.work()), put)
    return changeset.number if changeset else None


def _batches(works: Iterator[tuple[int, _Work]]) -> Iterator[list[_Work]]:
    batch: list[_Work] = []
    load = 0
    for rows, work in works:
        if batch and load + rows > _BATCH_ROWS:
            yield batch
            batch, load = [], 0
        batch.append(work)
        load += rows
    if batch:
        yield batch


class _Restorer:
    """The steps of an import. Each first checks what an earlier attempt stored."""

    def __init__(self, book: Book, folder: Folder) -> None:
        self._folder, about, workspace = folder, folder.about, book.workspace
        workspace.title = workspace.title or about.title
        workspace.language, workspace.time_zone = about.language, about.time_zone
        # From now, so that what people add meanwhile takes none of these numbers.
        workspace.last_entry_number = max(workspace.last_entry_number, about.last_entry, *folder.statements, 0)
        options = {"dreamt_to_entry": about.tidied_to, "planned": about.planned, IMPORTING: True}
        workspace.options = workspace.options | options
        set_form(book, about.form)
        self._chapter_ids: dict[str, int] = {}
        self._version_ids: dict[tuple[str, int] | None, int] = {}
        self._entity_ids: dict[str | None, int] = {}
        self._stored_numbers = set(book.all(select(Entry.number)))
        self._stored_entities: dict[str, list[int]] = defaultdict(list)
        for name, entity_id in book.execute(select(Entity.name, Entity.id).order_by(Entity.id)):
            self._stored_entities[name].append(entity_id)

    def work(self) -> Iterator[tuple[int, _Work]]:
        """Yield each step with its cost in rows."""
        folder = self._folder
        for place, texts in folder.chapters.items():
            yield 1 + len(texts) + len(texts[-1].text) // _CHARACTERS_AS_A_ROW, partial(self._put_chapter, place)
        for heading, subject in folder.subjects.items():
            yield 1 + len(subject.names), partial(self._put_subject, heading)
        numbers = [number for number in folder.statements if number not in self._stored_numbers]
        for at in range(0, len(numbers), _BATCH_ROWS):
            yield _BATCH_ROWS, partial(self._put_entries, numbers[at : at + _BATCH_ROWS])
        for number, one in folder.statements.items():
            if one.clashes_with or one.details.keys() & records.ENTRY_DETAILS:
                yield 2, partial(self._link, number, one)
        for place in folder.edited_chapters:
            yield 3, partial(self._outdate, place)
        yield 0, self._finish

    def _chapter(self, book: Book, place: str) -> Chapter:
        position = position_of(place)
        if position % SPACING == 0:
            return chapter_numbered(book, position // SPACING)
        there = select(Chapter).where(Chapter.position == position, Chapter.removed.is_(False))
        return book.first(there) or add_chapter(book, None, position)

    def _chapter_id(self, book: Book, place: str | None) -> int | None:
        if place and place not in self._chapter_ids:
            self._chapter_ids[place] = self._chapter(book, place).id
        return self._chapter_ids[place] if place else None

    def _put_chapter(self, place: str, changes: Changes) -> None:
        book = changes.book
        chapter = self._chapter(book, place)
        self._chapter_ids[place] = chapter.id
        if stored := versions_of(book, chapter):
            self._version_ids |= {(place, version.number): version.id for version in stored}
            return
        for text in self._folder.chapters[place]:
            version = Version(
                chapter_id=chapter.id,
                number=text.version,
                status=text.status,
                length=length_of(text.text, book.language),
                created_at=text.created.timestamp() if text.created else book.now(),
                **{name: getattr(text, name) for name in SAME_IN_TEXT},
            )
            self._version_ids[place, text.version] = book.add(version).id
            if text.remembered:
                changes.update(chapter, remembered_version_id=version.id)
            if text.status == VersionStatus.CURRENT:
                changes.update(chapter, current_version_id=version.id, unfinished=text.unfinished)
            changes.update(chapter, volume=text.volume or chapter.volume, published=text.published or chapter.published)

    def _put_subject(self, heading: str, changes: Changes) -> None:
        book, subject = changes.book, self._folder.subjects[heading]
        name = subject.name or heading
        if self._stored_entities[name]:
            self._entity_ids[heading] = self._stored_entities[name].pop(0)
            return
        entity = book.add(Entity(name=name, kind=subject.kind))
        self._entity_ids[heading] = entity.id
        for one in subject.names:
            since = self._chapter_id(book, one.since)
            alias = Alias(entity_id=entity.id, chapter_id=since, by_person=one.by_person, **spelling_of(one.name))
            changes.create(alias, absent={"live": False}, guarded=("entity_id", "by_person"))

    def _put_entries(self, numbers: list[int], changes: Changes) -> None:
        book = changes.book
        entries = [self._entry(book, number) for number in numbers]
        # A session forgets a row that nobody holds, and would fetch these again for each entry.
        _held = (
            book.get_many(Chapter, {one.chapter_id or 0 for one in entries}),
            book.get_many(Entity, {side or 0 for one in entries for side in (one.entity_id, one.other_entity_id)}),
        )
        add_numbered(changes, entries)
        changes.settle()

    def _entry(self, book: Book, number: int) -> Entry:
        one = self._folder.statements[number]
        details = one.details
        places = {name: self._chapter_id(book, details[name]) for name in records.CHAPTER_DETAILS if name in details}
        return Entry(
            number=number,
            entity_id=self._entity_ids.get(one.about),
            other_entity_id=self._entity_ids.get(one.other),
            chapter_id=self._chapter_id(book, one.chapter),
            version_id=self._version_ids.get(one.source),
            secret_until_id=self._chapter_id(book, one.secret_until),
            details=details | places | dict.fromkeys(details.keys() & records.ENTRY_DETAILS),
            created_at=one.created.timestamp() if one.created else book.now(),
            **{name: getattr(one, name) for name in SAME_IN_STATEMENT},
        )

    def _link(self, number: int, one: Statement, changes: Changes) -> None:
        """Set an entry's references, once all entries are in, since it may name a later one."""

        def id_of(other: int | None) -> int | None:
            return changes.book.first(select(Entry.id).where(Entry.number == other)) if other else None

        if entry := find_entry(changes.book, number):
            cited = {name: id_of(one.details[name]) for name in one.details.keys() & records.ENTRY_DETAILS}
            changes.update(entry, clashes_with_id=id_of(one.clashes_with), details=entry.details | cited)

    def _outdate(self, place: str, changes: Changes) -> None:
        withdraw_roll_ups(changes, self._chapter(changes.book, place))

    def _finish(self, changes: Changes) -> None:
        book, workspace = changes.book, changes.book.workspace
        changes.settle()
        revive_duplicates_of(changes, list(filter(None, (find_entry(book, one) for one in self._folder.withdrawn))))
        for edit in self._folder.edited_views:
            views.apply(changes, edit)
        workspace.options = {name: value for name, value in workspace.options.items() if name != IMPORTING}
