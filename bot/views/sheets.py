"""Status sheets: a person's card, what a chapter changed, and what is due."""

from itertools import groupby

from bot.cards import Block, Card, Item, Text
from bot.views.view import View
from core.book.chapters import number_of
from core.book.tables.audience import Audience
from core.book.tables.entries import ACCOUNTS, LATEST, Entity, Entry, Subkind
from core.book.tables.manuscript import Chapter, Version
from core.book.timeline import value_at
from core.memory.entities import other_names
from core.memory.filling import has_unfilled
from core.memory.sheets.lines import Line, Sheets, leading_people
from core.text.strings import shorten

_MOST_OF_A_PART, _MOST_OTHERS, _MOST_DUE = 12, 3, 5


def line_text(view: View, line: Line) -> str:
    value = shorten(line.value, view.glance)
    return view.say("about", about=line.name, text=value) if line.name else value


def sheet_card(view: View, person: Entity, chapter: Chapter | None, *, with_sources: bool = False) -> Card:
    """Show a person's sheet as a chapter ends, or now. `with_sources` adds each line's entry and quotation."""
    say, sheets = view.say, Sheets(view.book, chapter.closes if chapter else LATEST)
    blocks: list[Block] = []
    for part, grouped in groupby(sheets.sheet_of(person.id), key=lambda line: line.part):
        lines = list(grouped)
        blocks.append(say.heading(f"sheet.part.{part}"))
        if with_sources:
            blocks += [_sourced(view, sheets, line) for line in lines[:_MOST_OF_A_PART]]
        else:
            blocks.append(Text(text="\n".join(line_text(view, line) for line in lines[:_MOST_OF_A_PART])))
        blocks += (
            [say.note("sheet.more", count=len(rest), name=person.name)] if (rest := lines[_MOST_OF_A_PART:]) else []
        )
    aliases, clock = other_names(view.book, person, sheets.moment), value_at(view.book, Subkind.CLOCK, sheets.moment)
    when = f" ch{chapter.number}" if chapter else ""
    others = [one for one in leading_people(view.book, _MOST_OTHERS + 1) if one.id != person.id][:_MOST_OTHERS]
    # A reader cannot start a reading, and may not see what marks a chapter as filled.
    is_behind = view.book.audience == Audience.FULL and has_unfilled(view.book)
    return say.card(
        say("sheet.title_at" if chapter else "sheet.title", name=person.name, chapter=chapter and chapter.number),
        say.note("memory.aliases", names=say.listed(aliases)) if aliases else None,
        *blocks,
        say.text("sheet.unfilled") if is_behind else None,
        None if blocks or is_behind else say.text("sheet.empty", name=person.name),
        say.note("sheet.clock", time=clock.text) if clock else None,
        say.note("sheet.hint") if with_sources and blocks else None,
        buttons=(
            say.button("sheet_fill", "/learn", "primary") if is_behind else None,
            say.button("sheet_sources", f"/sheet sources {person.name}{when}") if blocks and not with_sources else None,
            *(say.button("sheet_of", f"/sheet {one.name}{when}", name=one.name) for one in others),
        ),
    )


def sources_of(view: View, sheets: Sheets, line: Line) -> list[str]:
    """List the entries behind a line, each with its chapter and quotation. A balance has one for each transaction."""
    is_sum = line.entry.subkind in ACCOUNTS
    entries, told = sheets.balance(line.entry).postings[-6:] if is_sum else (line.entry,), []
    # An entry that a writer has shown to readers may quote an older version, which they may not see.
    quotable = {version.id for version in view.book.get_many(Version, {one.version_id or 0 for one in entries})}
    for entry in entries:
        number = number_of(view.book, entry.chapter_id)
        parts = (entry.label, view.say("chapter", chapter=number) if number else "", entry.text if is_sum else "")
        quotation = shorten(entry.quotation, view.glance) if entry.version_id in quotable else ""
        told.append(" · ".join(filter(None, (*parts, quotation))))
    return told


def _sourced(view: View, sheets: Sheets, line: Line) -> Item:
    return Item(text=line_text(view, line), note="\n".join(sources_of(view, sheets, line)))


def change_items(view: View, chapter: Chapter, entries: list[Entry]) -> list[Item]:
    """Show each line that a chapter moved once, as old → new."""
    say, before, after = view.say, Sheets(view.book, chapter.opens), Sheets(view.book, chapter.closes)
    items = []
    for slot, entry in {entry.slot: entry for entry in entries}.items():
        former = value_at(view.book, slot, chapter.opens)
        was, now = (
            next(iter(sheets.worded([one] if one else [])), None) for sheets, one in ((before, former), (after, entry))
        )
        if not (line := now or was):
            continue
        name, old, new = line.name, was.value if was else "", now.value if now else say("sheet.settled")
        if entry.subkind == Subkind.KNOWLEDGE:
            name, old, new = "", former.text if former else "", entry.text
        owner = view.book.get(Entity, entry.entity_id).name if entry.entity_id else ""
        about = " · ".join(dict.fromkeys(filter(None, (owner, name))))
        value = " → ".join(shorten(one, view.glance) for one in dict.fromkeys((old, new)) if one)
        postings = [f"{one.label} {one.text}" for one in entries if one.slot == slot and one.subkind in ACCOUNTS]
        items.append(
            Item(
                text=f"{entry.label} {say('about', about=about, text=value)}",
                note=" · ".join(postings),
                buttons=(say.button("open_entry", f"/memory {entry.label}"),),
            )
        )
    return items


def deadline_items(view: View) -> list[Item]:
    items = []
    for line in Sheets(view.book, LATEST).deadlines()[:_MOST_DUE]:
        owner = view.book.get(Entity, line.person).name if line.person else ""
        text = " ".join(filter(None, (line.entry.label, owner, line_text(view, line))))
        items.append(Item(text=text, note=view.say("sheet.urgent" if line.is_urgent else "sheet.part.deadline")))
    return items
