"""Undo is one more changeset. It reverts what nobody has touched since, and lists the rest."""

from collections.abc import Iterable, Mapping

from sqlalchemy import select

from core.book.changesets import ROWS_IN_A_TEXT, TABLES, Changes, Versioned, batched
from core.book.history import chapter_changes
from core.book.scope import Book
from core.book.tables.entries import Alias, Entry, Origin, Status
from core.book.tables.history import Change, Changeset
from core.book.tables.manuscript import Chapter
from core.db.base import Json
from core.memory.chapter_order import Workload, relocate
from core.memory.numbers_in_text import follow_shift
from core.memory.promotion import rest_on_current_text, revive_duplicates_of, withdraw_roll_ups
from core.memory.renumbering import retime_from
from core.memory.summaries import roll_ups_over
from core.text.chapter_numbers import Shift
from core.text.errors import UserError

# Reasons of the changesets that give other chapters new numbers.
RENUMBERINGS = ("insert", "move", "remove")
# These change a text and its memory alike, so no summary goes out of date.
REWORDINGS = RENAMING, SUBSTITUTION, CHAPTER_TITLE = "recast", "substitute", "chapter_title"
BOOK_TITLE = "book_title"
_PLACE = ("number", "position", "removed")


def changeset_numbered(book: Book, number: int) -> Changeset:
    changeset = book.first(select(Changeset).where(Changeset.number == number))
    if changeset is None:
        raise UserError("no_such_change", number=number)
    return changeset


def undoer_of(book: Book, changeset: Changeset) -> Changeset | None:
    """Return the undo that is in force on this changeset; an undo that was itself undone is not."""
    latest = book.first(select(Changeset).where(Changeset.undoes_id == changeset.id).order_by(Changeset.id.desc()))
    return latest if latest and not undoer_of(book, latest) else None


def last_change_by(book: Book, person_id: int, before: Changeset | None = None) -> Changeset | None:
    """Return what a bare "undo" means: repeated, it walks back through that person's changes."""
    query = select(Changeset).where(Changeset.person_id == person_id)
    query = (query.where(Changeset.id < before.id) if before else query).order_by(Changeset.id.desc()).limit(200)
    done = (changeset for changeset in book.all(query) if not origin_of(book, changeset)[1])
    return next((changeset for changeset in done if not undoer_of(book, changeset)), None)


def origin_of(book: Book, changeset: Changeset) -> tuple[Changeset, bool]:
    """Return the change behind a chain of undos, and whether this one takes it back rather than makes or remakes it."""
    takes_back = False
    while changeset.undoes_id:
        changeset, takes_back = book.get(Changeset, changeset.undoes_id), not takes_back
    return changeset, takes_back


def check_not_undone(book: Book, changeset: Changeset) -> None:
    if undoer := undoer_of(book, changeset):
        raise UserError("already_undone", number=changeset.number, by=undoer.number)


def take_back(changes: Changes, changeset: Changeset, workload: Workload) -> None:
    """Queue an undo. The rows that it has "reverted" and "kept" are listed in `changes.state`, for `rows_named`."""
    book = changes.book
    check_not_undone(book, changeset)
    reason, of_chapters = origin_of(book, changeset)[0].reason, chapter_changes(book, changeset)
    retold = reason not in REWORDINGS
    changes.state |= {"undoes": changeset.id, "retold": retold, "unmoved": [], "reverted": {}, "kept": {}}
    if reason == BOOK_TITLE:
        _restore_title(changes, changeset)
    shift = None
    if reason in RENUMBERINGS:
        _check_is_last_renumbering(book, changeset)
        shift = _put_back(changes, of_chapters, workload)
    # Chapters first: whether an entry may return depends on which text is current.
    changes.queue(_revert_texts, (one.id for one in of_chapters if "current_version_id" in one.before))
    changes.queue(_revert_rows, (one.id for one in of_chapters if "current_version_id" not in one.before))
    others = select(Change.id).where(Change.changeset_id == changeset.id, Change.table_name != Chapter.__tablename__)
    changes.queue(_revert_rows, sorted(book.all(others)))
    if shift:  # for what has been written or reworded since
        follow_shift(changes, shift)


def _restore_title(changes: Changes, changeset: Changeset) -> None:
    origin, takes_back = origin_of(changes.book, changeset)
    before, after = (origin.details[name] for name in (("new", "old") if takes_back else ("old", "new")))
    if changes.book.workspace.title == after:
        changes.retitle(before)


def rows_named(book: Book, ids_by_table: Mapping[str, Iterable[int]]) -> list[Versioned]:
    rows: list[Versioned] = []
    for table, ids in ids_by_table.items():
        rows += sorted(book.get_many(TABLES[table], list(ids)), key=lambda row: row.id)
    return rows


def _revert(changes: Changes, ids: list[int]) -> None:
    book, state = changes.book, changes.state
    recorded = sorted(book.get_many(Change, ids), key=lambda change: change.id)
    named = {table: [one.row_id for one in recorded if one.table_name == table] for table in TABLES}
    rows = {(row.__tablename__, row.id): row for row in rows_named(book, named)}
    places = {row.chapter_id for row in rows.values() if isinstance(row, Entry)}
    places |= {change.before.get("chapter_id") for change in recorded}
    chapters = {chapter.id: chapter for chapter in book.get_many(Chapter, list(filter(None, places)))}
    changes.load(rows.values())
    swapped, gone, unmoved = list[int](), list[int](), set(state["unmoved"])
    for change in recorded:
        row = rows[change.table_name, change.row_id]
        before = {name: value for name, value in change.before.items() if not _is_place(row, name)}
        # What was read from a text stays for as long as the text does.
        stays = isinstance(row, Entry | Alias) and row.chapter_id in unmoved
        reverts = not stays and _can_revert(chapters, row, change)
        if not before or (not reverts and changes.has_changed(row)):
            continue  # putting the chapter back has dealt with it
        if reverts:
            changes.update(row, **before)
        state["reverted" if reverts else "kept"].setdefault(change.table_name, []).append(row.id)
        if isinstance(row, Chapter) and "current_version_id" in change.before:
            (swapped if reverts else state["unmoved"]).append(row.id)
        if reverts and isinstance(row, Entry) and row.status in (Status.UNDONE, Status.WITHDRAWN):
            gone.append(row.id)
    changes.queue(_follow_texts, swapped)
    changes.queue(_revive_duplicates, gone)


_revert_texts, _revert_rows = batched("undo.texts", ROWS_IN_A_TEXT)(_revert), batched("undo.rows")(_revert)


@batched("undo.follow_texts", 10)
def _follow_texts(changes: Changes, ids: list[int]) -> None:
    """Withdraw what later changesets read from texts that are now gone."""
    book, returned = changes.book, set(changes.state["reverted"].get(Entry.__tablename__, ()))
    entries = book.all(select(Entry).where(Entry.chapter_id.in_(ids)))
    spared = {one for one in entries if one.vouched or one.pinned or one.id in returned}
    for chapter in sorted(book.get_many(Chapter, ids), key=lambda chapter: chapter.id):
        if changes.state["retold"]:
            withdraw_roll_ups(changes, chapter, {one for one in roll_ups_over(book, chapter) if one.id in returned})
        rest_on_current_text(changes, chapter, spared)


@batched("undo.revive_duplicates")
def _revive_duplicates(changes: Changes, ids: list[int]) -> None:
    revive_duplicates_of(changes, changes.book.get_many(Entry, ids))


def _is_place(row: Versioned, name: str) -> bool:
    return isinstance(row, Chapter) and name in _PLACE


def _is_as(row: Versioned, values: Json) -> bool:
    return all(getattr(row, name) == value for name, value in values.items() if not _is_place(row, name))


def _check_is_last_renumbering(book: Book, changeset: Changeset) -> None:
    """Refuse while a later renumbering stands, since the recorded numbers mean other chapters until then."""
    later = select(Changeset).where(Changeset.id > changeset.id, Changeset.reason.in_((*RENUMBERINGS, "undo")))
    standing: list[tuple[Changeset, Changeset, bool]] = []
    for one in book.all(later.order_by(Changeset.id)):
        origin, takes_back = origin_of(book, one)
        if standing and standing[-1][1:] == (origin, not takes_back):
            standing.pop()
        elif origin.reason in RENUMBERINGS:
            standing.append((one, origin, takes_back))
    if standing:
        raise UserError("renumbered_since", number=changeset.number, later=standing[-1][0].number)


def _put_back(changes: Changes, recorded: list[Change], workload: Workload) -> Shift | None:
    """Undo a renumbering by a move the other way, which also renumbers the chapters that have been added since."""
    book, shift = changes.book, None
    moved = [(book.get(Chapter, one.row_id), one) for one in recorded if one.before.keys() & _PLACE]
    side_stories = [(chapter, change) for chapter, change in moved if chapter.number is None]
    for chapter, _ in side_stories:
        changes.keep(chapter, position=chapter.position)
    for chapter, change in moved:
        leaves = change.before.get("removed")
        if leaves and (chapter.published or chapter.current_version_id != change.after.get("current_version_id")):
            raise UserError("written_since", chapter=chapter.number or 0)
        if chapter.number is not None:
            shift = relocate(changes, chapter, None if leaves else change.before["number"], workload)
    for chapter, change in side_stories:
        changes.update(chapter, **{name: change.before[name] for name in change.before.keys() & _PLACE})
    if side_stories:
        retime_from(changes, 0)
    return shift


def _can_revert(chapters: Mapping[int, Chapter], row: Versioned, change: Change) -> bool:
    if not _is_as(row, change.after):
        return False
    if isinstance(row, Chapter):
        if row.removed and (change.before.get("current_version_id") or change.before.get("published")):
            return False
        return not row.published or "current_version_id" not in change.before
    if isinstance(row, Entry) and _would_stand_in_a_removed_chapter(chapters, row, change.before):
        return False
    if isinstance(row, Entry) and change.before.get("status") in (Status.ACTIVE, Status.HELD, Status.ARCHIVED):
        return _still_has_its_text(chapters, row, change)
    return True


def _would_stand_in_a_removed_chapter(chapters: Mapping[int, Chapter], entry: Entry, before: Json) -> bool:
    chapter_id = before.get("chapter_id", entry.chapter_id)
    stands = before.get("status", entry.status) in (Status.ACTIVE, Status.HELD)
    return bool(stands and chapter_id and chapters[chapter_id].removed)


def _still_has_its_text(chapters: Mapping[int, Chapter], entry: Entry, change: Change) -> bool:
    version_id = change.before.get("version_id", entry.version_id)
    if version_id is None or entry.chapter_id is None or entry.origin != Origin.EXTRACTION:
        return True
    return entry.vouched or entry.pinned or chapters[entry.chapter_id].current_version_id == version_id
