"""Changing memory: add, correct, pin and forget."""

from collections.abc import Callable

from bot.actions import Call, Confirmation, Plan, mutation, query
from bot.cards import Card
from bot.commands.command import Parser, Request
from bot.commands.memory import which
from bot.commands.memory.targets import check_unchanged, done, next_label, target_of, unchanged_card
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import Reference, take_chapters, take_entry, take_since
from bot.views.entries import entry_card, exact, secret_notes
from core.book.chapters import (
    chapter_numbered,
    chapter_to_look_from,
    check_in_range,
    last_written_number,
)
from core.book.tables.entries import LATEST, Entry, Kind, Status
from core.book.timeline import predecessor_of
from core.memory import ledger
from core.memory.recall import STORY_KINDS
from core.memory.sheets.corrections import value_fields
from core.text.errors import UserError

# What the hints show where the new wording goes. People send them as they stand.
_PLACEHOLDERS = ("新内容", "TEXT")


def text_and_since(action: Callable[[str, int | None], Call]) -> Parser:
    def parse(request: Request) -> Call:
        number, text = take_since(request.text)
        if not (text := request.with_enclosed(text)):
            raise Usage
        return action(text, number)

    return parse


@mutation("memory.remember", confirmation=Confirmation.OWN_WORDS)
def remember(ctx: ReadContext, text: str, since: int | None = None) -> Plan:
    """Store a fact of the story, which holds throughout or from a chapter on."""
    ledger.checked(text)
    if since is not None:
        check_in_range(since)

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("remember", entry=next_label(ctx)) as changes:
            entry = ledger.remember(changes, text, None if since is None else chapter_numbered(ctx.book, since))
        holds = ctx.say.note("entry.holds_from", chapter=since) if since else None
        return done(ctx, changes, "remember", entry, holds, extra=ctx.say.button("pin", f"/pin {exact(entry)}"))

    return Plan(apply)


def parse_edit(request: Request) -> Call:
    reference, rest = take_entry(request.text)
    if not request.text:
        raise Usage
    if reference is None:
        return which.to_correct(request.text)
    number, text = take_since(rest)
    return edit(reference, text, number) if text else show_for_editing(reference)


@query("memory.edit_form", reply="filtered")
def show_for_editing(ctx: ReadContext, reference: Reference) -> Card:
    """Show an entry, if it can be edited."""
    return entry_card(ctx.view, target_of(ctx, reference))


@mutation("memory.edit", confirmation=Confirmation.OWN_WORDS)
def edit(ctx: ReadContext, reference: Reference, text: str, since: int | None = None) -> Plan | Card:
    """Reword an entry for all of its chapters, or from one chapter on."""
    say, entry = ctx.say, target_of(ctx, reference)
    if ledger.checked(text, ledger.limit_of(entry)) in _PLACEHOLDERS:
        raise UserError("placeholder", entry=entry.label, word=text)
    if since is not None:
        return _change_from(ctx, entry, reference, text, since)
    check_unchanged(ctx, entry, reference, "memory edit", text)
    former, following = entry.text, last_written_number(ctx.book) + 1

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("correct", entry=entry.label) as changes:
            ledger.correct(changes, entry, text)
        notes, button = [say.note("entry.was", text=former), *secret_notes(ctx.view, entry)], None
        # "Always so, or from some chapter on?" is asked afterwards: the common answer then costs no second step.
        if entry.kind in STORY_KINDS and following > 1 and entry.ends > LATEST and not entry.from_opening:
            notes.append(say.note("entry.always_or_since", entry=entry.label, chapter=following))
            button = say.button("since", f"/memory since {exact(entry)} {following}", chapter=following)
        return done(ctx, changes, "correct", entry, *notes, extra=button)

    return unchanged_card(ctx, entry) if text == former else Plan(apply, [entry])


def parse_since(request: Request) -> Call:
    reference, rest = take_entry(request.text)
    if reference is None or (chapters := take_chapters(rest)[0]) is None:
        raise Usage
    return date_correction(reference, chapters.first)


@mutation("memory.since")
def date_correction(ctx: ReadContext, reference: Reference, chapter: int) -> Plan:
    """Turn an entry's last correction into a change in the story, from a chapter on."""
    entry = target_of(ctx, reference)
    if not entry.overruled or entry.kind in (Kind.OUTLINE, Kind.SUMMARY, Kind.NOTE):
        raise UserError("never_corrected", entry=entry.label)
    return _change_from(ctx, entry, reference, entry.text, chapter, reverts=True)


def _change_from(
    ctx: ReadContext, entry: Entry, reference: Reference, text: str, number: int, *, reverts: bool = False
) -> Plan:
    check_unchanged(ctx, entry, reference, "memory edit", ctx.say("entry.since_text", chapter=number, text=text))
    check_in_range(number)
    ledger.check_can_change(entry, chapter_to_look_from(ctx.book, number))

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("change", entry=entry.label, chapter=number) as changes:
            successor = ledger.change_from(changes, entry, text, chapter_numbered(ctx.book, number))
            if reverts:
                value = value_fields(ctx.book, entry, entry.overruled[-1], entry.starts)
                changes.update(entry, text=entry.overruled[-1], overruled=entry.overruled[:-1], **value)
        before = ctx.say.note("entry.until_then", chapter=number, entry=entry.label, text=entry.text)
        return done(ctx, changes, "change", successor, before)

    return Plan(apply, [entry])


@mutation("memory.pin")
def pin(ctx: ReadContext, reference: Reference) -> Plan | Card:
    """Pin an entry, so that only a person can change it."""
    return _set_pin(ctx, reference, "pin")


@mutation("memory.unpin")
def unpin(ctx: ReadContext, reference: Reference) -> Plan | Card:
    """Unpin an entry."""
    return _set_pin(ctx, reference, "unpin")


def _set_pin(ctx: ReadContext, reference: Reference, command: str) -> Plan | Card:
    entry, pinned = target_of(ctx, reference), command == "pin"
    if entry.pinned == pinned:  # a second tap on the same button is no conflict
        return unchanged_card(ctx, entry)
    check_unchanged(ctx, entry, reference, command)

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing(command, entry=entry.label) as changes:
            changes.update(entry, pinned=pinned)
        meaning = ctx.say.note("entry.pin_ended" if entry.ends <= LATEST else "entry.pin_means") if pinned else None
        return done(ctx, changes, command, entry, meaning)

    return Plan(apply, [entry])


@mutation("memory.forget")
def forget(ctx: ReadContext, reference: Reference) -> Plan:
    """Forget an entry. The one that it succeeded holds again."""
    entry = target_of(ctx, reference, Status.ACTIVE, Status.HELD, Status.ARCHIVED)
    check_unchanged(ctx, entry, reference, "forget")
    back = predecessor_of(ctx.book, entry) if entry.status == Status.ACTIVE else None
    note = ctx.say.note("entry.back", entry=back.label, text=back.text) if back else None

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("forget", entry=entry.label) as changes:
            ledger.forget(changes, entry)
        return done(ctx, changes, "forget", entry, note)

    return Plan(apply, [entry])


@mutation("memory.restore")
def restore(ctx: ReadContext, reference: Reference) -> Plan:
    """Bring back an entry that is no longer in use."""
    unused = (Status.FORGOTTEN, Status.WITHDRAWN, Status.ARCHIVED, Status.UNDONE, Status.UNVERIFIED)
    entry = target_of(ctx, reference, *unused)
    check_unchanged(ctx, entry, reference, "restore")

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("restore", entry=entry.label) as changes:
            ledger.restore(changes, entry)
        return done(ctx, changes, "restore", entry)

    return Plan(apply, [entry])
