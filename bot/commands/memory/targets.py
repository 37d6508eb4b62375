"""What the commands on one entry share: finding it, refusing a revision that was not seen, and the reply."""

from collections.abc import Callable

from bot.actions import Call
from bot.cards import Button, Card, Text
from bot.commands.command import Parser, Request
from bot.context import ReadContext, Refusal, Usage
from bot.parsing import Reference, take_entry
from bot.views.entries import entry_card, exact, last_edit_of, statement
from core.book.changesets import Changes
from core.book.chapters import (
    written_from,
)
from core.book.tables.entries import Entry, Kind, Status, Subkind
from core.memory import ledger
from core.text.errors import UserError

# Within this long of somebody else's edit, one that names no revision was probably typed without seeing it.
_CROSSED_SECONDS = 300


def one_entry(action: Callable[[Reference], Call], *, allows_remark: bool = False) -> Parser:
    def parse(request: Request) -> Call:
        reference, rest = take_entry(request.text)
        if reference is None or (rest and not allows_remark):
            raise Usage
        return action(reference)

    return parse


def entry_named(ctx: ReadContext, number: int) -> Entry:
    entry = ledger.find_entry(ctx.book, number)
    if entry is None or entry.subkind == Subkind.WEEK:
        raise UserError("no_such_entry", entry=f"M{number}")
    return entry


def target_of(ctx: ReadContext, reference: Reference, *statuses: Status) -> Entry:
    entry = entry_named(ctx, reference.number)
    if entry.status not in (statuses or (Status.ACTIVE,)):
        card = entry_card(ctx.view, entry)
        why = ctx.say.text("entry.not_applicable", entry=entry.label, status=ctx.say(f"status.{entry.status}"))
        raise Refusal(card.model_copy(update={"blocks": (why, *card.blocks), "tone": "warning"}))
    return entry


def check_unchanged(ctx: ReadContext, entry: Entry, reference: Reference, command: str, text: str = "") -> None:
    """Refuse to overwrite a revision that the sender has not seen. A button on the refusal keeps what they typed."""
    say, edit = ctx.say, last_edit_of(ctx.book, entry)
    crossed = bool(
        text and edit and edit.person_id != ctx.person.id and ctx.tx.now() - edit.created_at < _CROSSED_SECONDS
    )
    if reference.revision == entry.revision or (reference.revision is None and not crossed):
        return
    raise Refusal(
        say.card(
            say("entry.stale_title", entry=entry.label),
            say.text("entry.stale_by", who=ctx.view.name_of(edit.person_id)) if edit else say.text("entry.stale"),
            Text(text=statement(ctx.view, entry), style="quote"),
            say.text("entry.yours_unsaved", text=text) if text else None,
            buttons=(
                say.button("go_ahead", f"/{command} {exact(entry)} {text}".strip(), "danger"),
                say.button("open", f"/memory {entry.label}"),
            ),
            tone="warning",
        )
    )


def check_latest(ctx: ReadContext, latest: Entry, reference: Reference, command: str, text: str = "") -> None:
    """Like `check_unchanged`, where a later entry may have taken the place of the revision that was seen."""
    if reference.revision is not None:
        seen = reference if reference.number == latest.number else Reference(latest.number, -1)
        check_unchanged(ctx, latest, seen, command, text)


def next_label(ctx: ReadContext) -> str:
    return f"M{ctx.book.workspace.last_entry_number + 1}"


def done(
    ctx: ReadContext, changes: Changes, key: str, entry: Entry, *more: Text | None, extra: Button | None = None
) -> Card:
    say = ctx.say
    told = entry.kind not in (Kind.OUTLINE, Kind.PREFERENCE) and written_from(ctx.book, entry.starts // 2)
    traceable = told and key in ("correct", "change", "forget")
    if changes.changeset is None:
        return unchanged_card(ctx, entry)
    return say.card(
        say(f"entry.done.{key}", entry=entry.label),
        Text(text=statement(ctx.view, entry)),
        *more,
        buttons=(
            say.undo_button(changes.changeset),
            extra,
            say.button("impact", f"/impact C{changes.changeset.number}") if traceable else None,
        ),
        tone="success",
    )


def unchanged_card(ctx: ReadContext, entry: Entry) -> Card:
    return ctx.say.card("", ctx.say.text("entry.unchanged", entry=entry.label))
