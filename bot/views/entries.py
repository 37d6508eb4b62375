"""Memory entries: as a row of a list, in full with their evidence, and in conflict."""

from bot.cards import Block, Card, Form, Item, Text
from bot.views.view import View
from core.book.chapters import number_of
from core.book.details import Details, title_of
from core.book.history import changes_to
from core.book.scope import Book
from core.book.tables.entries import (
    ACCOUNTS,
    LATEST,
    SHEET_LINES,
    SHEET_RULES,
    Entity,
    Entry,
    Kind,
    Origin,
    Status,
    Subkind,
)
from core.book.tables.history import Changeset
from core.book.tables.manuscript import SPACING, Version
from core.book.timeline import end_of, entries_in_order, succession
from core.memory.ledger import rival_of
from core.memory.notes import source_of
from core.text.strings import shorten

_MOST_HISTORY, _MOST_UNVERIFIED = 5, 5


def exact(entry: Entry) -> str:
    """Return a reference to the entry's current revision, for a button that must not act on a later one."""
    return f"{entry.label}v{entry.revision}"


def statement(view: View, entry: Entry) -> str:
    book, say = view.book, view.say
    names = [book.get(Entity, side).name for side in (entry.entity_id, entry.other_entity_id) if side]
    if entry.subkind in (*SHEET_LINES, *SHEET_RULES):
        sides = "→".join(names if entry.subkind == Subkind.DEBT else names[:1])
        about = " · ".join(filter(None, (sides, "" if entry.attribute in entry.text else entry.attribute)))
    elif entry.kind in (Kind.OUTLINE, Kind.SUMMARY) or (entry.kind == Kind.FACT and entry.subkind):
        about = say(f"subkind.{entry.subkind}", chapter=number_of(book, entry.chapter_id), title=title_of(entry))
    elif entry.kind == Kind.NOTE:
        about = title_of(entry)
    elif entry.subkind == Subkind.FILE:
        about = entry.attribute
    elif entry.subkind in (Subkind.STYLE, Subkind.SKILL, Subkind.TEMPLATE, Subkind.WAIVER):
        about = say(f"subkind.{entry.subkind}")
    elif entry.kind == Kind.PREFERENCE or (names and all(name in entry.text for name in names)):
        about = ""  # it speaks for itself
    else:
        about = " · ".join(filter(None, ("→".join(names), entry.attribute))) if entry.attribute else ""
    return say("about", about=about.strip(), text=entry.text) if about else entry.text


def _span(view: View, entry: Entry) -> str:
    first, ends = number_of(view.book, entry.chapter_id), end_of(view.book, entry)
    if entry.subkind in ACCOUNTS and first:  # a later transaction does not end an earlier one
        return view.say("chapter", chapter=first)
    if entry.status == Status.ACTIVE and ends <= LATEST:
        if ends == entry.starts:
            return view.say("span.replaced")
        return view.say("span.between", first=first or 1, last=ends // (2 * SPACING))
    if entry.kind in (Kind.OUTLINE, Kind.SUMMARY) or not first:
        return ""
    return view.say("chapter" if entry.kind == Kind.PLOT else "span.since", chapter=first)


def marks_of(view: View, entry: Entry) -> list[str]:
    say = view.say
    marks = [
        "" if Details.of(entry).point else say(f"kind.{entry.kind}"),  # a point's statement names its kind
        say(f"subkind.{entry.subkind}") if entry.kind == Kind.THREAD else "",
        _span(view, entry),
        say("mark.turning_point") if entry.kind == Kind.PLOT and entry.weight == 3 else "",
        say("stock.mark") if entry.rehearsal else "",
        say("kind.pinned") if entry.pinned else "",
        say("mark.public") if entry.public_text == entry.text else "",
        say("mark.corrected") if entry.overruled else "",
        say("mark.secret", chapter=number_of(view.book, entry.secret_until_id)) if entry.secret_until_id else "",
        say(f"status.{entry.status}") if entry.status != Status.ACTIVE else "",
    ]
    return [mark for mark in marks if mark]


def entry_item(view: View, entry: Entry, *, remark: str = "", limit: int = 0) -> Item:
    return Item(
        text=f"{entry.label} {shorten(statement(view, entry), max(limit, view.glance))}",
        note=" · ".join(filter(None, (remark, *marks_of(view, entry)))),
        buttons=(view.say.button("open_entry", f"/memory {entry.label}"),),
    )


def unverified_items(view: View, entry_ids: list[int]) -> list[Block]:
    """List claims whose quotation was not found, each with a button to keep it."""
    say = view.say
    entries = [entry for entry in entries_in_order(view.book, entry_ids) if entry.status == Status.UNVERIFIED]
    items = [
        Item(
            text=f"{entry.label} {shorten(statement(view, entry), view.glance)}",
            buttons=(say.button("keep_claim", f"/restore {exact(entry)}"),),
        )
        for entry in entries[:_MOST_UNVERIFIED]
    ]
    more = [say.note("remembered.more_unverified")] if entries[len(items) :] else []
    return [say.text("remembered.unverified", count=len(entries)), *items, *more] if entries else []


def last_edit_of(book: Book, entry: Entry) -> Changeset | None:
    """Find the last time that a person reworded the entry."""
    edits = [
        changeset
        for changeset, change in changes_to(book, entry)
        if change.before.get("text") != change.after.get("text")
    ]
    return edits[-1] if edits else None


def secret_notes(view: View, entry: Entry) -> list[Text]:
    say = view.say
    if not entry.secret_until_id:
        return []
    notes = [say.note("secret.until", chapter=number_of(view.book, entry.secret_until_id))]
    notes.append(
        say.note("secret.giveaways", words=say.listed(entry.giveaways))
        if entry.giveaways
        else say.note("secret.no_giveaways")
    )
    notes += [say.note("secret.known_to", names=say.listed(entry.known_to))] if entry.known_to else []
    return notes + ([say.note("secret.allowed_hint", hint=entry.hint)] if entry.hint else [])


def evidence_of(view: View, entry: Entry) -> Text | None:
    """Quote an entry's source, unless that is a note or an older version that this book's audience may not see."""
    if part := source_of(view.book, entry):
        source = {"entry": part.label, "title": title_of(part)}
        return Text(text=view.say("notes.quoted", quotation=shorten(entry.quotation, 400), **source), style="quote")
    versions = view.book.get_many(Version, [entry.version_id]) if entry.quotation and entry.version_id else []
    if not versions:
        return None
    [version] = versions
    place = {"chapter": number_of(view.book, version.chapter_id), "version": version.number}
    return Text(text=view.say("entry.evidence", quotation=shorten(entry.quotation, 400), **place), style="quote")


def entry_card(view: View, entry: Entry) -> Card:
    say, active = view.say, entry.status == Status.ACTIVE
    who = view.name_of(entry.author_id) if entry.origin == Origin.PERSON else ""
    origin = say(f"origin.{entry.origin}", who=who, when=view.when(entry.created_at))
    form = Form(
        label=say("entry.form_label"),
        value=entry.text,
        submit=say("button.save"),
        command=f"/memory edit {exact(entry)}",
        hint=say("entry.form_hint", entry=exact(entry)),
    )
    pin = "unpin" if entry.pinned else "pin"
    if rival_of(view.book, entry) and entry.status in (Status.ACTIVE, Status.HELD):
        buttons = (
            say.button("accept", f"/accept {exact(entry)}"),
            say.button("forget", f"/forget {exact(entry)}", "danger"),
        )
    elif active:
        buttons = (say.button(pin, f"/{pin} {exact(entry)}"), say.button("forget", f"/forget {exact(entry)}", "danger"))
    else:
        buttons = (say.button("restore", f"/restore {exact(entry)}"), say.button("memory", "/memory"))
    chapter, told, evidence = number_of(view.book, entry.chapter_id), statement(view, entry), evidence_of(view, entry)
    return say.card(
        say("entry.title", entry=entry.label),
        None if evidence and told == entry.quotation else Text(text=told),
        evidence,
        Text(text=" · ".join([*marks_of(view, entry), origin]), style="note"),
        *secret_notes(view, entry),
        *history_of(view, entry),
        form if active else None,
        buttons=(*buttons, say.button("read", f"/read {chapter}", chapter=chapter) if entry.version_id else None),
    )


def history_of(view: View, entry: Entry) -> list[Block]:
    say, blocks = view.say, list[Block]()
    line = succession(view.book, entry.slot, _MOST_HISTORY)
    if len(line) > 1:
        values = [
            f"{other.label} {_span(view, other) or say('span.beginning')} · {shorten(other.text, view.glance)}"
            for other in line
        ]
        blocks += [say.heading("entry.in_the_story"), Text(text="\n".join(values), style="note")]
    lines = []
    for changeset, change in changes_to(view.book, entry)[1:][-_MOST_HISTORY:]:
        who = f"{view.when(changeset.created_at)} {view.actor_of(changeset)}"
        told = f"C{changeset.number} {who} · {view.reason_of(changeset)}"
        was = say("entry.was", text=shorten(change.before["text"], view.glance)) if "text" in change.before else ""
        lines.append(" · ".join(filter(None, (told, was))))
    return blocks + ([say.heading("entry.edits"), Text(text="\n".join(lines), style="note")] if lines else [])


def conflicts_card(view: View, entries: list[Entry]) -> Card:
    """Show one conflict at a time, so that its two buttons need no explaining."""
    say, entry = view.say, entries[0]
    rival = view.book.get(Entry, entry.clashes_with_id or 0)
    standing = "pinned" if rival.pinned else "vouched" if rival.vouched else "recorded"
    is_forgotten = rival.status == Status.FORGOTTEN
    standing, claim = ("forgotten", "echo") if is_forgotten else (standing, "claim")
    keep, take = ("keep_forgotten", "take_anyway") if is_forgotten else ("keep", "take")
    chapter = number_of(view.book, entry.chapter_id)
    return say.card(
        say("conflict.title"),
        say.text(f"conflict.{standing}", entry=rival.label, text=shorten(statement(view, rival), 300)),
        say.text(f"conflict.{claim}", entry=entry.label, chapter=chapter, text=shorten(entry.text, 300)),
        say.note("conflict.quotation", quotation=shorten(entry.quotation, 200)) if entry.quotation else None,
        say.note("conflict.more", count=len(entries) - 1) if entries[1:] else None,
        buttons=(say.button(keep, f"/decline {exact(entry)}"), say.button(take, f"/accept {exact(entry)}")),
        tone="warning",
    )
