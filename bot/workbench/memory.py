"""Views of memory: a filtered list as of any chapter, an entry's history, conflicts, Dream reports and changes."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Select, func, select

from bot.commands.memory.history import changeset_item
from bot.parsing import take_entry
from bot.views.entries import exact, history_of, marks_of, secret_notes, statement
from bot.views.task_results import dream_card
from bot.workbench.context import NotThere, ViewContext, ViewQuery
from core.agents.extraction.consolidation.task import DREAM
from core.book.chapters import chapter_to_look_from, last_written_number, number_of
from core.book.history import changes_to
from core.book.search.query import search
from core.book.tables.entries import LATEST, Entity, Entry, Kind, Origin, Status, Subkind
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Version
from core.book.tables.workspaces import Role
from core.book.timeline import entries_in_order, holds_at
from core.db.base import Json
from core.memory.entities import find_entity
from core.memory.ledger import find_entry, open_conflicts
from core.memory.undo import undoer_of
from core.tasks.tables import Task, TaskStatus

PAGE = 40
KINDS = (Kind.CHARACTER, Kind.WORLD, Kind.FACT, Kind.PLOT, Kind.THREAD, Kind.SUMMARY, Kind.PREFERENCE)
SHELVES = ("pinned", "forgotten", "archived")
_MOST_FOUND = 120


def described(context: ViewContext, found: list[Entry]) -> list[Json]:
    book, cited = context.book, {one.version_id for one in found if one.quotation and one.version_id}
    places = {version.id: (version.chapter_id, version.number) for version in book.get_many(Version, cited)}
    return [_described(context, one, places.get(one.version_id or 0)) for one in found]


def _described(context: ViewContext, entry: Entry, place: Sequence[int] | None) -> Json:
    evidence = None
    if place and entry.quotation:
        evidence = {"chapter": place[0], "version": place[1], "number": number_of(context.book, place[0])}
    return {
        "number": entry.number,
        "exact": exact(entry),
        "text": entry.text,
        "statement": statement(context.view, entry),
        "marks": marks_of(context.view, entry),
        "status": entry.status,
        "upcoming": entry.status == Status.ACTIVE and entry.starts > context.now,
        "pinned": entry.pinned,
        "secret": bool(entry.secret_until_id),
        "evidence": evidence and evidence | {"paragraph": entry.paragraph, "quotation": entry.quotation},
    }


def _conditions(asked: ViewQuery, moment: int) -> list[ColumnElement[bool]]:
    put_away = {
        "forgotten": (Status.FORGOTTEN,),
        "archived": (Status.ARCHIVED, Status.WITHDRAWN, Status.UNVERIFIED),
    }.get(asked.kind)
    # Beside today's facts stands what is dated to an unwritten chapter, which could be found nowhere else.
    holds = (
        holds_at(moment)
        if asked.chapter
        else (Entry.status == Status.ACTIVE) & (Entry.ends > moment) & (Entry.ends > Entry.starts)
    )
    conditions = [Entry.status.in_(put_away) if put_away else holds, Entry.subkind != Subkind.WEEK]
    conditions.append(Entry.kind == asked.kind if asked.kind in KINDS else Entry.kind != Kind.OUTLINE)
    conditions += [Entry.pinned.is_(True)] if asked.kind == "pinned" else []
    return conditions + (
        [(Entry.entity_id == asked.entity) | (Entry.other_entity_id == asked.entity)] if asked.entity else []
    )


def entries(context: ViewContext, asked: ViewQuery) -> Json:
    """List entries as of the chapter's end: the newest first or, for a search, the best."""
    book, query = context.book, asked.q.strip()
    moment = chapter_to_look_from(book, asked.chapter).closes if asked.chapter else context.now
    if query and (named := find_entity(book, query)) and not asked.entity:
        asked, query = asked.model_copy(update={"entity": named.id}), ""
    conditions = _conditions(asked, moment)
    if query:
        found = _found(context, query, moment, conditions, put_away=asked.kind in SHELVES[1:])
        total, page = len(found), found[asked.offset : asked.offset + PAGE]
    else:
        ids = book.all(select(Entry.id).where(*conditions).order_by(Entry.number.desc()))
        total, page = len(ids), entries_in_order(book, ids[asked.offset : asked.offset + PAGE])
    hits = search(book, asked.q, top=5, moment=moment, entries=False) if asked.q.strip() and not asked.offset else []
    subject = book.first(select(Entity.name).where(Entity.id == asked.entity)) or ""
    return {
        "entries": described(context, page),
        "total": total,
        "page": PAGE,
        "subject": subject,
        "passages": [
            {"chapter": hit.chapter.id, "number": hit.chapter.number, "paragraph": hit.paragraph, "quotation": hit.text}
            for hit in hits
            if hit.chapter
        ],
        "kinds": [[kind, context.say(f"kind.{kind}")] for kind in (*KINDS, *SHELVES)],
        "last": last_written_number(book),
        "reader_view": context.role == Role.READER,
    }


def _dated_after(moment: int) -> Select[int]:
    return select(Entry.id).where(Entry.kind.in_(KINDS), Entry.starts > moment, Entry.status == Status.ACTIVE)


def _found(
    context: ViewContext, query: str, moment: int, conditions: list[ColumnElement[bool]], *, put_away: bool
) -> list[Entry]:
    book, (reference, rest) = context.book, take_entry(query)
    if reference and not rest and query[:1] in "Mm#":
        found = book.all(select(Entry).where(Entry.number == reference.number, Entry.subkind != Subkind.WEEK))
    elif put_away:  # these are in no index
        holding = select(Entry).where(*conditions, Entry.text.icontains(query, autoescape=True))
        found = book.all(holding.order_by(Entry.number.desc()).limit(_MOST_FOUND))
    else:
        is_dated_ahead = moment == context.now and book.first(_dated_after(moment)) is not None
        moments = (moment, LATEST) if is_dated_ahead else (moment,)
        hits = [hit for at in moments for hit in search(book, query, top=_MOST_FOUND, moment=at, paragraphs=False)]
        best = list(dict.fromkeys(hit.entry for hit in hits if hit.entry))
        fitting = set(book.all(select(Entry.id).where(Entry.id.in_([one.id for one in best]), *conditions)))
        found = [one for one in best if one.id in fitting]
    return found


def entry(context: ViewContext, asked: ViewQuery) -> Json:
    view, found = context.view, find_entry(context.book, asked.id)
    if found is None or found.subkind == Subkind.WEEK:
        raise NotThere
    who = view.name_of(found.author_id) if found.origin == Origin.PERSON else ""
    origin = context.say.note(f"origin.{found.origin}", who=who, when=view.when(found.created_at))
    # Only a change to this entry by a person. Undoing the one that made it could take a whole chapter out.
    edits = [one for one, _ in changes_to(context.book, found) if one.details.get("entry") == found.label]
    undoable = next((one for one in reversed(edits) if not (one.undoes_id or undoer_of(context.book, one))), None)
    return {
        "exact": exact(found),
        "text": found.text,
        "card": context.card(context.say.card("", origin, *secret_notes(view, found), *history_of(view, found))),
        "undo": undoable and {"number": undoable.number, "reason": view.reason_of(undoable)},
    }


def conflicts(context: ViewContext, asked: ViewQuery) -> Json:
    found = open_conflicts(context.book)
    page = found[asked.offset : asked.offset + PAGE]
    pairs = [described(context, [one, context.book.get(Entry, one.clashes_with_id or 0)]) for one in page]
    return {
        "conflicts": [{"claim": pair[0], "standing": pair[1]} for pair in pairs],
        "total": len(found),
        "page": PAGE,
    }


def dreams(context: ViewContext, _: ViewQuery) -> Json:
    done = select(Task).where(Task.kind == DREAM.name, Task.status == TaskStatus.COMPLETED)
    tasks = context.book.all(done.order_by(Task.id.desc()).limit(20))
    return {
        "reports": [
            {
                "when": context.view.when(task.ended_at or task.created_at),
                "card": context.card(dream_card(context.view, task)),
            }
            for task in tasks
        ]
    }


def changes(context: ViewContext, asked: ViewQuery) -> Json:
    book = context.book
    page = book.all(select(Changeset).order_by(Changeset.number.desc()).offset(asked.offset).limit(PAGE))
    return {
        "card": context.card(context.say.card("", *(changeset_item(context.view, one) for one in page))),
        "total": book.first(select(func.count(Changeset.id))),
        "page": PAGE,
    }
