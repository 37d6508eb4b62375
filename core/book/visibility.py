"""Which rows a reader may see. That follows from where a row came from, never from the words in it."""

from functools import cache
from typing import Any, cast

from sqlalchemy import Column, ColumnElement, FromClause, Select, and_, false, func, or_, select, true, tuple_
from sqlalchemy.orm import Mapper, with_loader_criteria
from sqlalchemy.orm.util import LoaderCriteriaOption
from sqlalchemy.sql.visitors import replacement_traverse

from core.book.reader_wording import text_for_readers
from core.book.search.tables import IndexName, IndexRow
from core.book.tables.audience import Audience, ForAudience
from core.book.tables.entries import FOREVER, Alias, Entity, Entry, Origin, Status, Subkind
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Chapter, Version, VersionStatus
from core.book.tables.workspaces import Binding, Membership
from core.db.base import BookRow

# Changes to the manuscript itself, whose details are only numbers.
_PUBLIC_CHANGES = ("write", "revise", "patch", "use", "replace", "import", "publish", "unpublish", "approve")


def _copy(table: type[BookRow]) -> Any:
    """Return the columns of a fresh alias of a table. Being no ORM entity, it gets none of these conditions."""
    source: FromClause = table.__table__
    return source.alias().c


def _is_written(chapter_id: Any) -> ColumnElement[bool]:
    chapter = _copy(Chapter)
    return select(chapter.id).where(chapter.id == chapter_id, _in_manuscript(chapter)).exists()


def _in_manuscript(chapter: Any) -> ColumnElement[bool]:
    return and_(chapter.current_version_id.is_not(None), chapter.removed == false())


def _is_visible(entry: Any) -> ColumnElement[bool]:
    """An entry that quotes the manuscript as a model read it, or whose present wording a writer has made public."""
    version = _copy(Version)

    def is_named(entity_id: Any) -> ColumnElement[bool]:
        """The plan may give somebody a name that the chapter does not."""
        entity = _copy(Entity)
        named = select(entity.id).where(entity.id == entity_id, version.text.contains(entity.name))
        return or_(entity_id.is_(None), named.correlate_except(entity.id.table).exists())

    def may_unmask(entity_id: Any) -> ColumnElement[bool]:
        """Whether the entry may be filed under somebody only because a writer or the plan gave them another name."""
        entity, alias = _copy(Entity), _copy(Alias)
        is_plainly_theirs = and_(
            entry.quotation.contains(entity.name),
            ~entry.quotation.contains(alias.name),
            ~entry.text.contains(alias.name),
        )
        untold = select(alias.id).where(
            entity.id == entity_id,
            alias.entity_id == entity.id,
            alias.live == true(),
            or_(alias.by_person == true(), alias.chapter_id.is_(None)),
            ~entity.name.contains(alias.name),
            version.text.contains(alias.name),
            ~is_plainly_theirs,
        )
        return untold.correlate_except(entity.id.table, alias.id.table).exists()

    in_current_text = select(version.id).where(
        version.id == entry.version_id,
        version.status == VersionStatus.CURRENT,
        is_named(entry.entity_id),
        is_named(entry.other_entity_id),
        ~may_unmask(entry.entity_id),
        ~may_unmask(entry.other_entity_id),
        # The model names what somebody knows or does not know, and may know more of it than the chapter tells.
        or_(entry.subkind != Subkind.KNOWLEDGE, version.text.contains(entry.attribute)),
    )
    quotes = and_(
        entry.origin.in_((Origin.EXTRACTION, Origin.IMPORT)),
        entry.quotation != "",
        entry.contested == false(),
        in_current_text.exists(),
    )
    is_published = and_(entry.public_text == entry.text, entry.subkind.not_in((Subkind.VOLUME, Subkind.DIRECTION)))
    return and_(
        entry.status == Status.ACTIVE,
        entry.secret_until_id.is_(None),
        or_(entry.chapter_id.is_(None), _is_written(entry.chapter_id)),
        or_(quotes, is_published),
    )


def _is_known(workspace_id: Any, entity_id: Any) -> ColumnElement[bool]:
    """Whether a visible entry is about the entity."""

    def as_side(name: str) -> ColumnElement[bool]:
        entry = _copy(Entry)
        about = (entry.workspace_id == workspace_id, entry[name] == entity_id)
        return select(entry.id).where(*about, _is_visible(entry)).exists()

    return or_(as_side("entity_id"), as_side("other_entity_id"))


def _condition_for(table: type[BookRow]) -> ColumnElement[bool]:
    """A table that is not named here shows a reader nothing, so a new one cannot leak."""
    if issubclass(table, ForAudience):
        return table.audience == Audience.READER
    if issubclass(table, IndexRow):  # the entries' index would rank by statistics of hidden ones
        return table.shelf == IndexName.PARAGRAPHS
    entity, undoing = _copy(Entity), _copy(Changeset)
    is_main_name = select(entity.id).where(entity.id == Alias.entity_id, entity.name == Alias.name).exists()
    was_read = and_(~Alias.by_person, _is_written(Alias.chapter_id))
    conditions: dict[type[BookRow], ColumnElement[bool]] = {
        Membership: true(),
        Binding: true(),
        Chapter: _in_manuscript(Chapter),
        Version: Version.status == VersionStatus.CURRENT,
        Entry: _is_visible(Entry),
        Entity: _is_known(Entity.workspace_id, Entity.id),
        Alias: and_(or_(is_main_name, was_read), _is_known(Alias.workspace_id, Alias.entity_id)),
        Changeset: and_(
            Changeset.reason.in_(_PUBLIC_CHANGES),
            ~select(undoing.id).where(undoing.undoes_id == Changeset.id).exists(),
        ),
    }
    return conditions.get(table, false())


@cache
def _criteria(mappers: frozenset[Mapper[Any]]) -> list[LoaderCriteriaOption]:
    tables = sorted((one.class_ for one in mappers if issubclass(one.class_, BookRow)), key=lambda one: one.__name__)
    return [with_loader_criteria(table, _condition_for(table), include_aliases=True) for table in tables]


def _visible_end() -> ColumnElement[int]:
    """When an entry stops holding for a reader, who must not learn that a hidden one succeeds it."""
    later, own = _copy(Entry), Entry.__table__.c
    successors = select(func.min(later.starts)).where(
        later.workspace_id == own.workspace_id,
        later.slot == own.slot,
        tuple_(later.starts, later.id) > tuple_(own.starts, own.id),
        _is_visible(later),
    )
    return func.coalesce(successors.scalar_subquery(), FOREVER).label("ends")


def for_readers(statement: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    """Return a query that sees only what a reader may."""

    def replace(element: Any, **_: Any) -> Any:
        name = element.name if isinstance(element, Column) and element.table is Entry.__table__ else ""
        return _visible_end() if name == "ends" else text_for_readers() if name == "text" else None

    limited = cast("Select[*tuple[Any, ...]]", replacement_traverse(statement, {}, replace))
    return limited.options(*_criteria(BookRow.registry.mappers))
