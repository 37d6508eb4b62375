"""Keeping, listing, showing and removing the author's notes."""

import re
from itertools import count
from pathlib import PurePosixPath

from bot.actions import Call, Confirmation, Plan, mutation, query
from bot.cards import Card, Document, Item
from bot.commands.books import transfer
from bot.commands.command import Request
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import plain, take_page
from bot.views.transfer_notes import told
from core.book.tables.entries import Entry
from core.book.tables.workspaces import Role
from core.memory import notes
from core.memory.note_text import Note
from core.text.errors import UserError
from core.text.strings import file_stem, length_of, shorten
from core.transfer.importing import notes_on_plans
from core.transfer.manuscript import listed
from core.transfer.projects.names import holds_a_key
from core.transfer.projects.sorting import ALL

# A name ends at a colon or with its line.
_NAMED = re.compile(r"([^\n:：，。]{0,40}?)[ \t]*(?:[:：]|\n|$)\n?")


def parse(request: Request) -> Call:
    page, name = take_page(request.text)
    return show(name) if name else show_all(page)


def parse_add(request: Request) -> Call:
    named = _NAMED.match(request.text)
    name, text = (named[1], request.text[named.end() :]) if named else ("", request.text)
    return add(name, text if text.strip() else request.quoted)


@mutation("notes.add", confirmation=Confirmation.OWN_WORDS)
def add(ctx: ReadContext, name: str, text: str = "") -> Plan | Call:
    """Keep a text as a note, word for word. With no text, the file that was sent is previewed as notes."""
    say = ctx.say
    if ctx.incoming.attachments or not text.strip():
        return transfer.sort_files("notes", ALL)
    if holds_a_key(text):
        raise UserError("note_has_key")
    kept, name = notes.notes_of(ctx.book), name.strip() or say("notes.unnamed")
    if any(notes.text_of(parts) == text.rstrip() for parts in kept.values()):
        raise UserError("note_kept_already")
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    note = Note(next(one for one in names if one not in kept), text)
    plans = notes.plans_in(ctx.book, [note])
    noted = listed(notes_on_plans(ctx.book, plans))

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("note", name=note.name) as changes:
            notes.keep(changes, note)
            notes.set_plans(changes, plans)
        return say.card(
            say("notes.kept", name=note.name),
            *told(say, noted),
            say.text("notes.next"),
            buttons=(
                say.button("learn", "/learn", "primary"),
                say.undo_button(changes.changeset),
            ),
            tone="success",
        )

    return Plan(apply)


def _named(ctx: ReadContext, name: str) -> tuple[str, list[Entry]]:
    """Find a note by its name, by its file's name alone, or by the number of one of its parts."""
    kept, wanted = notes.notes_of(ctx.book), plain(name)
    found = [one for one, parts in kept.items() if wanted in (plain(one), *(part.label.lower() for part in parts))]
    found = found or [one for one in kept if wanted in map(plain, (PurePosixPath(one).name, PurePosixPath(one).stem))]
    if len(found) != 1:
        raise UserError("no_such_note", name=shorten(name, 40))
    return found[0], kept[found[0]]


@query("notes.list", Role.WRITER)
def show_all(ctx: ReadContext, page_number: int = 1) -> Card:
    """List the author's notes."""
    say, language, kept = ctx.say, ctx.book.language, notes.notes_of(ctx.book)
    page = ctx.view.page(list(kept.items()), page_number, "/notes")
    items = [
        Item(
            text=name,
            note=say(f"length.{language}", count=length_of(notes.text_of(parts), language)),
            buttons=(say.button("open_entry", f"/notes {parts[0].label}"),),
        )
        for name, parts in page.items
    ]
    learn = say.button("learn", "/learn") if notes.unlearnt(ctx.book) else None
    return say.card(say("notes.title"), *items, page.position, say.note("notes.how"), buttons=(*page.buttons, learn))


@query("notes.show", Role.WRITER)
def show(ctx: ReadContext, name: str) -> Card:
    """Show one note as it was written."""
    name, parts = _named(ctx, name)
    document = Document(file_name=f"{file_stem(PurePosixPath(name).stem)}.txt", text=notes.text_of(parts))
    remove_it = ctx.say.button("remove_note", f"/notes remove {parts[0].label}", "danger")
    return ctx.say.card(shorten(name, 40), document, buttons=(remove_it,))


@mutation("notes.remove")
def remove(ctx: ReadContext, name: str) -> Plan:
    """Remove a note, with what was learnt from it."""
    if not name:
        raise Usage
    say, (name, parts) = ctx.say, _named(ctx, name)

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("remove_note", name=name) as changes:
            notes.archive(changes, parts)
        undo = say.undo_button(changes.changeset)
        return say.card("", say.text("notes.removed", name=name), buttons=(undo,), tone="success")

    return Plan(apply, targets=parts)
