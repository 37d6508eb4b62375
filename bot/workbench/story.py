"""Views of the outline and of the figures behind each chart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from sqlalchemy import func, select

from bot.views.entries import exact
from bot.views.sheets import sources_of
from bot.workbench.context import ViewContext, ViewQuery
from bot.workbench.memory import described
from core.agents.planning.design import entries_of
from core.book.chapters import chapter_to_look_from, last_written_number
from core.book.details import ThreadDetails, title_of
from core.book.tables.entries import LATEST, SHEET_LINES, Alias, Entity, Entry, Kind, Origin, Status, Subkind
from core.book.tables.manuscript import SPACING, Chapter, Version
from core.book.tables.workspaces import Role
from core.book.timeline import holds_at
from core.db.base import Json
from core.memory.outline import part_of_plan, planned_between, stretches_of
from core.memory.plan_lines import labelled_lines
from core.memory.sheets.lines import Sheets, leading_people
from core.tasks.billing.spending import spent_by
from core.tasks.tables import Task
from core.text.strings import has_chinese

OUTLINE_PAGE, THREADS_PAGE = 30, 30
_MOST_PEOPLE, _MOST_COLUMNS = 20, 100
_MOST_RELATED, _MOST_RELATIONS, _MOST_SHEETS = 12, 80, 200
# Moments of story time.
_A_CHAPTER = 2 * SPACING


def outline(context: ViewContext, asked: ViewQuery) -> Json:
    """Return the outline from `chapter`, or around the last chapter written."""
    book, last = context.book, last_written_number(context.book)
    first = asked.chapter or last // OUTLINE_PAGE * OUTLINE_PAGE + 1
    is_beats = (Entry.kind == Kind.OUTLINE, Entry.subkind == Subkind.BEATS, Entry.status == Status.ACTIVE)
    planned = (book.first(select(func.max(Entry.starts)).where(*is_beats)) or 0) // _A_CHAPTER
    first = min(first, max(0, planned - 1) // OUTLINE_PAGE * OUTLINE_PAGE + 1) if not asked.chapter else first

    def part(entry: Entry) -> Json:
        return {"entry": entry.number, "exact": exact(entry), "title": title_of(entry), "text": entry.text}

    parts = {name: part_of_plan(book, name) for name in (Subkind.IDEA, Subkind.BRIEF, Subkind.ENDING)}
    return {
        "parts": {name: part(entry) for name, entry in parts.items() if entry},
        "volumes": [
            {"number": number, "first": one.first, "last": one.last} | part(one.entry)
            for number, one in enumerate(stretches_of(book, Subkind.VOLUME), 1)
        ],
        "chapters": [
            {"number": number, "id": entry.chapter_id if number <= last else None, **part(entry)}
            | {"lines": [line._asdict() for line in labelled_lines(book.locale, entry.text)]}
            for number, entry in planned_between(book, first, first + OUTLINE_PAGE - 1).items()
        ],
        "offset": first - 1,
        "page": OUTLINE_PAGE,
        "total": planned,
        "last": last,
        "reader_view": context.role == Role.READER,
    }


def _design(context: ViewContext, part: str) -> Json:
    book, groups = context.book, defaultdict(list)
    entries = entries_of(book, part)
    subjects = {one.entity_id for one in entries if one.entity_id and part == "cast"}
    names: dict[int | None, str] = {one.id: one.name for one in book.get_many(Entity, subjects)}
    for entry, shown in zip(entries, described(context, entries), strict=True):
        name = names.get(entry.entity_id, "")
        groups[name].append(shown | {"statement": shown["statement"].removeprefix(f"{name} · ")})
    return {
        "groups": [{"name": name, "entries": lines} for name, lines in groups.items()],
        "reader_view": context.role == Role.READER,
    }


def world(context: ViewContext, _: ViewQuery) -> Json:
    """Return the world as the story opens."""
    return _design(context, "world")


def cast(context: ViewContext, _: ViewQuery) -> Json:
    """Return the cast as the story opens, person by person."""
    return _design(context, "cast")


def threads(context: ViewContext, asked: ViewQuery) -> Json:
    """List plot threads: open ones first, then by their latest change."""
    book = context.book
    latest = select(Entry.slot).where(Entry.kind == Kind.THREAD, holds_at(LATEST))
    slots = book.all(latest.order_by(Entry.subkind != Subkind.OPEN, Entry.starts.desc(), Entry.id))
    page = slots[asked.offset : asked.offset + THREADS_PAGE]
    lines = defaultdict(list)
    for entry in book.all(select(Entry).where(Entry.slot.in_(page), Entry.status == Status.ACTIVE)):
        lines[entry.slot].append(entry)
    last = last_written_number(book)
    found = [
        _thread(context, sorted(lines[slot], key=lambda one: (one.starts, one.id)), last)
        for slot in page
        if lines[slot]
    ]
    return {"threads": found, "total": len(slots), "page": THREADS_PAGE, "last": last}


def _thread(context: ViewContext, line: list[Entry], last: int) -> Json:
    # A person's steering holds from the next chapter's opening, and is no move in the story.
    so_far = [one for one in line if one.starts <= context.now + 1] or line[:1]
    now, details = so_far[-1], ThreadDetails.of(so_far[-1])
    told = [one for one in so_far[1:] if "moved_in" not in one.details and one.starts <= context.now]
    moves = [max(1, one.starts // _A_CHAPTER) for one in (so_far[0], *told)]
    if now.subkind == Subkind.PAID and "moved_in" in now.details:
        moves.append(max(moves[-1], now.starts // _A_CHAPTER - 1))
    due, snoozed = (
        context.book.first(select(Chapter.number).where(Chapter.id == one))
        if one and now.subkind == Subkind.OPEN
        else None
        for one in (details.due, details.snoozed)
    )
    return {
        "name": now.attribute or now.text,
        "text": now.text,
        "entry": now.number,
        "exact": exact(now),
        "state": now.subkind or Subkind.OPEN,
        "moves": moves,
        "due": due,
        "snoozed": snoozed if snoozed and snoozed > last else None,
    }


def _people(context: ViewContext) -> dict[int, str]:
    return {
        row.id: row.name for row in context.book.execute(select(Entity.id, Entity.name).where(Entity.kind == "person"))
    }


def _named_by_chapter(context: ViewContext, people: dict[int, str]) -> Iterator[tuple[int, int]]:
    """Yield each entity with each chapter whose text names it. The longest name wins: 沈默然 is not 沈默."""
    book = context.book
    aliases = [row for row in book.execute(select(Alias.name, Alias.entity_id).where(Alias.live)) if len(row.name) > 1]
    owners = {form: entity for name, entity in aliases for form in (name, name[0].upper() + name[1:])}
    personal = [name for name, entity in owners.items() if entity in people]
    if not personal:
        return
    # The search slows with each name, and a place's or a thing's matters only if it holds a person's.
    holds_one = re.compile("|".join(map(re.escape, personal))).search
    # Each choice begins with a letter, so that the search can skip. Ann is not found in Anna.
    choices = (
        re.escape(name) + ("" if has_chinese(name) else rf"(?<![A-Za-z].{{{len(name)}}})(?![A-Za-z])")
        for name in sorted(filter(holds_one, owners), key=len, reverse=True)
    )
    pattern = re.compile("|".join(choices))
    texts = select(Chapter.number, Version.text).join(Version, Version.id == Chapter.current_version_id)
    for number, text in book.execute(texts.where(~Chapter.removed, Chapter.number > 0)):
        yield from ((owners[name], number) for name in set(pattern.findall(text)))


def appearances(context: ViewContext, _: ViewQuery) -> Json:
    """List the chapters that name each person, or that memory has them in.

    In a long book, several chapters share a column.
    """
    book, names, last = context.book, _people(context), last_written_number(context.book)
    span = max(1, -(-last // _MOST_COLUMNS))
    told = select(Entry.entity_id, Entry.starts).where(Entry.entity_id > 0, Entry.status == Status.ACTIVE)
    told = told.where(Entry.origin.in_((Origin.EXTRACTION, Origin.IMPORT)))
    seen: dict[int, set[int]] = defaultdict(set)
    recorded = [(entity_id, starts // _A_CHAPTER) for entity_id, starts in book.execute(told.distinct())]
    for entity_id, number in (*recorded, *_named_by_chapter(context, names)):
        if entity_id in names and 1 <= number <= last:
            seen[entity_id].add(number)
    most = sorted(seen, key=lambda one: (-len(seen[one]), one))[:_MOST_PEOPLE]
    people = [
        {
            "id": one,
            "name": names[one],
            "count": len(seen[one]),
            "last": max(seen[one]),
            "columns": sorted(Counter((number - 1) // span for number in seen[one]).items()),
        }
        for one in most
    ]
    return {"people": people, "span": span, "last": last, "total": len(seen)}


def relations(context: ViewContext, _: ViewQuery) -> Json:
    """Return the current relations among the people who have the most."""
    book = context.book
    standing = select(Entry.id, Entry.entity_id, Entry.other_entity_id).where(
        Entry.other_entity_id > 0, Entry.subkind.not_in(SHEET_LINES), holds_at(context.now)
    )
    pairs = [row for row in book.execute(standing) if row.entity_id not in (None, row.other_entity_id)]
    degrees = Counter(side for row in pairs for side in row[1:])
    # Whole pairs are taken, or the best connected might have nothing to do with each other.
    chosen, ids = set[int](), list[int]()
    for row in sorted(pairs, key=lambda row: (-degrees[row[1]] - degrees[row[2]], -row.id)):
        if len(chosen | set(row[1:])) <= _MOST_RELATED and len(ids) < _MOST_RELATIONS:
            chosen |= set(row[1:])
            ids.append(row.id)
    names: dict[int | None, str] = {entity.id: entity.name for entity in book.get_many(Entity, chosen)}
    links: list[Json] = [
        {"from": one.entity_id, "to": one.other_entity_id, "text": one.text, "entry": one.number}
        for one in sorted(book.get_many(Entry, ids), key=lambda one: one.number)
    ]
    linked = dict.fromkeys(link[side] for link in links for side in ("from", "to"))
    return {
        "people": [{"id": one, "name": names[one]} for one in linked],
        "links": links,
        "more": len(ids) < len(pairs),
    }


def sheets(context: ViewContext, asked: ViewQuery) -> Json:
    """Return one person's sheet at the end of `chapter`, or now, and the people to choose from."""
    book, last = context.book, last_written_number(context.book)
    people, number = leading_people(book, _MOST_SHEETS), min(asked.chapter, last)
    person = next((one for one in people if one.id == asked.entity), people[0] if people else None)
    state = Sheets(book, chapter_to_look_from(book, number).closes if number else context.now)
    lines = [
        {
            "part": context.say(f"sheet.part.{line.part}"),
            "name": line.name,
            "value": line.value,
            "urgent": context.say("sheet.urgent") if line.is_urgent else "",
            "entry": line.entry.number,
            "sources": sources_of(context.view, state, line),
        }
        for line in (state.sheet_of(person.id) if person else ())
    ]
    return {
        "people": [{"id": one.id, "name": one.name} for one in people],
        "person": person and person.id,
        "lines": lines,
        "chapter": number or last,
        "last": last,
    }


def figures(context: ViewContext, _: ViewQuery) -> Json:
    """Return each chapter's number and length, and the money and tokens of every task on it."""
    book = context.book
    costs = dict(spent_by(book, Task.chapter_id))
    written = select(Chapter.id, Chapter.number, Version.length).join(Version, Version.id == Chapter.current_version_id)
    rows = book.execute(written.where(~Chapter.removed, Chapter.number.is_not(None)).order_by(Chapter.position))
    return {
        "chapters": [
            [number, length, *((round(costs[one].known, 6), costs[one].tokens) if one in costs else (0, 0))]
            for one, number, length in rows
        ],
        "priced": all(share.money is not None for share in costs.values()),
        "currency": context.settings.money.currency,
    }
