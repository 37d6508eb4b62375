"""Keeping something out of the prose until its chapter."""

import re

from bot.actions import Call, Confirmation, Plan, mutation, query
from bot.cards import Card
from bot.commands.command import Request
from bot.commands.memory import which
from bot.commands.memory.targets import check_unchanged, done, next_label, target_of
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import Reference, plain, take_chapters, take_entry, take_page
from bot.views.entries import entry_item, secret_notes
from core.book.chapters import chapter_numbered, check_in_range
from core.book.tables.audience import Audience
from core.db.base import Json
from core.memory import ledger, listing
from core.memory.secrets import GUARDED, likely_giveaways
from core.text.errors import UserError

_FIELDS = {"giveaways": "关键词|words", "known_to": "知情者|知情|known to|known", "hint": "暗示|hint"}
_FIELD = re.compile(
    r"(?:^|[;,。.\s|])\s*(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _FIELDS.items()) + r")\s*:"
)
_ABOUT = re.compile(r"(?:关于[\s:]|about:)\s*(?=\S)")
_OFF = ("off", "取消", "公开")
_TO_READERS = {"show": True, "给读者看": True, "hide": False, "不给读者看": False}


def parse(request: Request) -> Call:
    page, rest = take_page(request.text)
    if not rest:
        return show(page)
    reference, text = take_entry(request.text) if re.match(r"m\s*\d", plain(rest)) else (None, request.text)
    if reference and plain(text) in _OFF:
        return disclose(reference)
    if reference and plain(text) in _TO_READERS:
        return show_to_readers(reference, _TO_READERS[plain(text)])
    until, text = take_chapters(text)
    text, fields = _take_fields(text)
    text = re.sub(r"^(?:之?前)[\s，,：:]*", "", text) if until and "章" in plain(request.text[:20]) else text
    if bool(reference) == bool(text):
        raise Usage
    if until and (about := _ABOUT.match(plain(text))):
        return which.to_hide(text[about.end() :], until.first)
    return keep(reference or text, until.first if until else None, **fields)


@mutation("secrets.keep", confirmation=Confirmation.OWN_WORDS)
def keep(
    ctx: ReadContext,
    secret: Reference | str,
    until: int | None = None,
    giveaways: list[str] | None = None,
    known_to: list[str] | None = None,
    hint: str | None = None,
) -> Plan:
    """Keep an entry or a new statement out of the prose until a chapter, or change how a secret is kept."""
    given = {"giveaways": giveaways, "known_to": known_to, "hint": hint}
    fields: Json = {name: value for name, value in given.items() if value is not None}
    if isinstance(secret, str):
        entry, text = None, ledger.checked(secret)
    else:
        entry = target_of(ctx, secret, *GUARDED)
        check_unchanged(ctx, entry, secret, "secret", _as_typed(ctx, until, fields))
        text = entry.text
    if until is not None:
        check_in_range(until)
    elif not (entry and entry.secret_until_id):
        raise Usage
    fields.setdefault("giveaways", (entry and entry.giveaways) or likely_giveaways(ctx.book, text))
    if leaked := next((word for word in fields["giveaways"] if plain(word) in plain(hint or "")), None):
        raise UserError("hint_tells", word=leaked)

    def apply(ctx: WriteContext) -> Card:
        if until is not None:
            fields["secret_until_id"] = chapter_numbered(ctx.book, until).id
        with ctx.changing("secret", entry=entry.label if entry else next_label(ctx)) as changes:
            kept = entry or ledger.remember(changes, text, None)
            changes.update(kept, **fields)
        usage = ctx.say.note("secret.hint", entry=kept.label)
        return done(ctx, changes, "secret", kept, *secret_notes(ctx.view, kept), usage)

    return Plan(apply, [entry])


@mutation("secrets.disclose", confirmation=Confirmation.OWN_WORDS)
def disclose(ctx: ReadContext, reference: Reference) -> Plan:
    """Stop keeping an entry secret."""
    entry = target_of(ctx, reference, *GUARDED)
    check_unchanged(ctx, entry, reference, "secret", "公开" if ctx.chat.language == "zh" else "off")

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("disclose", entry=entry.label) as changes:
            changes.update(entry, secret_until_id=None)
        return done(ctx, changes, "disclose", entry)

    return Plan(apply, [entry])


@mutation("secrets.show_to_readers")
def show_to_readers(ctx: ReadContext, reference: Reference, shown: bool = True) -> Plan:
    """Let readers see an entry as it is now worded, or take that back."""
    entry = target_of(ctx, reference)
    check_unchanged(ctx, entry, reference, "secret", "show" if shown else "hide")
    reason = "show_to_readers" if shown else "hide_from_readers"

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing(reason, entry=entry.label) as changes:
            changes.update(entry, public_text=entry.text if shown else None)
        if shown != bool(ledger.find_entry(ctx.book.visible_to(Audience.READER), entry.number)):
            raise UserError("cannot_show" if shown else "cannot_hide", entry=entry.label)
        return done(ctx, changes, reason, entry)

    return Plan(apply, [entry])


def _as_typed(ctx: ReadContext, until: int | None, fields: Json) -> str:
    """Return the arguments that `parse` would read these values from."""
    parts = [] if until is None else [ctx.say("chapter", chapter=until)]
    for name, value in fields.items():
        label = _FIELDS[name].split("|")[0 if ctx.chat.language == "zh" else -1]
        parts.append(f"{label}: {value if name == 'hint' else ', '.join(value)}")
    return "; ".join(parts)


def _take_fields(text: str) -> tuple[str, Json]:
    marks = list(_FIELD.finditer(plain(text)))
    fields: Json = {}
    for mark, end in zip(marks, [*(later.start() for later in marks[1:]), len(text)], strict=False):
        value = ledger.checked(text[mark.end() : end].strip(" ;；|"))
        listed = [word.strip() for word in re.split(r"[、,，;；]", value) if word.strip()]
        fields[mark.lastgroup or ""] = value if mark.lastgroup == "hint" else listed
    return (text[: marks[0].start()] if marks else text).strip(" ;；|"), fields


@query("secrets.show")
def show(ctx: ReadContext, page_number: int = 1) -> Card:
    """List the secrets."""
    say, page = ctx.say, ctx.view.page_of(listing.SECRETS, page_number, "/secret")
    items = [entry_item(ctx.view, entry) for entry in page.items]
    hint = say.note("secret.hint", entry=page.items[0].label) if items else say.note("command.secret")
    return say.card(say("secret.title"), *items, page.position, hint, buttons=page.buttons)
