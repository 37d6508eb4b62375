"""Reading and editing the workspace's files."""

import hashlib
import re

from bot.actions import Call, Confirmation, Plan, mutation, query
from bot.cards import Card, Document, Form, Item, Text
from bot.commands.command import Request
from bot.commands.memory.logs import period_item
from bot.commands.memory.targets import done
from bot.commands.settings.heartbeat import watch_from_here, with_standing
from bot.context import ReadContext, Refusal, Usage, WriteContext
from bot.locales import PHRASES
from bot.parsing import plain, rest_after, take_page, take_replacement
from bot.views.entries import statement
from core.book.tables.entries import SIGNALS, Kind
from core.book.tables.history import Changeset
from core.memory import listing
from core.memory.guidance import files
from core.memory.guidance.files import STANDARD, USER
from core.memory.guidance.personal import personal_note, write_personal_note
from core.memory.journal import daily_log
from core.memory.ledger import checked
from core.text.errors import UserError
from core.text.strings import length_of, letters_of

MEMORY, LOG = "MEMORY.md", "LOG.md"
_KNOWN = (*STANDARD, USER, MEMORY, LOG, SIGNALS)
_NAME = re.compile(r"[^\s,:;=@]+")
_NOTE_NAME = re.compile(r"\w[\w-]{0,39}\.md", re.IGNORECASE)
_SEEN = re.compile(r"@([0-9a-f]{6})\b")
_EMPTY = ("清空", "clear")
# The longest that every platform's text box takes.
_FORM_CHARACTERS = 1000
_MOST_OF_A_KIND = 300


def _key(name: str) -> str:
    return name.removesuffix(".md").lower()


def parse(request: Request) -> Call:
    page, unpaged = take_page(request.text)
    attached = request.enclosed.strip() not in ("", request.quoted.strip())
    if not (typed := _NAME.match(plain(request.text)) if unpaged else None):
        return upload(request.enclosed) if attached else show_all(page)
    name, rest = request.text[: typed.end()], rest_after(request.text, typed.end())
    personal = _standard_name(name) == USER
    if not (rest or request.enclosed):
        return show_personal() if personal else show(name)
    if seen := _SEEN.match(rest):
        rest = rest[seen.end() :].strip()
    whole = "" if plain(rest) in _EMPTY else take_replacement(rest)
    text = request.with_enclosed(rest if whole is None else whole)
    if not text and plain(rest) not in _EMPTY:
        raise Usage
    append, digest = whole is None and not (attached and not rest), seen[1] if seen else None
    return write_personal(text, append, digest) if personal else write(name, text, append, digest)


@query("files.show")
def show(ctx: ReadContext, name: str) -> Card:
    """Show one of the workspace's files."""
    return _shown(ctx, _name_meant(ctx, name))


@query("files.show_personal", scope="person", reply="public")
def show_personal(ctx: ReadContext) -> Card:
    """Show the sender's own USER.md."""
    return _shown(ctx, _name_meant(ctx, USER))


@mutation("files.upload")
def upload(ctx: ReadContext, text: str) -> Call:
    """Replace the file that has the attachment's name."""
    if not ctx.incoming.attachments:
        raise Usage
    return write(ctx.incoming.attachments[0].name, text, False)


@mutation("files.write")
def write(ctx: ReadContext, name: str, text: str, append: bool, digest: str | None = None) -> Plan | Call:
    """Add to a file or replace it. With the digest of the text that was seen, refuse if the file has changed."""
    if (name := _name_meant(ctx, name)) == USER:
        return write_personal(text, append, digest)
    if name in (MEMORY, LOG):
        raise UserError("read_only_file", name=name)
    _check_unchanged(ctx, name, digest, text)
    files.checked_size(text)

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("file", name=name) as changes:
            files.write_file(changes, name, text, append=append)
        if name == files.HEARTBEAT:
            watch_from_here(ctx)
        return _shown(ctx, name, changes.changeset, saved=True)

    return Plan(apply)


@mutation("files.write_personal", scope="person", reply="public")
def write_personal(ctx: ReadContext, text: str, append: bool, digest: str | None = None) -> Plan:
    """Add to the sender's own USER.md or replace it."""
    _check_unchanged(ctx, _name_meant(ctx, USER), digest, text)
    former = personal_note(ctx.tx, ctx.person.id)

    def apply(ctx: WriteContext) -> Card:
        write_personal_note(ctx.tx, ctx.person.id, f"{former}\n{text}" if append else text)
        card = _shown(ctx, USER, saved=True)
        back = ctx.say.button("undo", f"/file {USER} = {former}" if former else f"/file {USER} clear")
        return card.model_copy(update={"buttons": (back, *card.buttons)})

    return Plan(apply)


def parse_feedback(request: Request) -> Call:
    return feedback(request.text) if request.text else show(files.FEEDBACK)


@mutation("feedback.add", confirmation=Confirmation.OWN_WORDS)
def feedback(ctx: ReadContext, text: str) -> Plan:
    """Add a remark on the writing to the feedback file."""
    checked(text)

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("file", name=files.FEEDBACK) as changes:
            entry = files.add_feedback(changes, text)
        return done(ctx, changes, "feedback", entry, _over_budget(ctx, files.FEEDBACK))

    return Plan(apply)


def _standard_name(typed: str) -> str | None:
    for name in _KNOWN:
        called = (PHRASES.say(language, f"file.called.{_key(name)}") for language in PHRASES.phrases)
        if letters_of(_key(plain(typed))) in (letters_of(_key(name)), *called):
            return name
    return None


def _name_meant(ctx: ReadContext, typed: str) -> str:
    if standard := _standard_name(typed):
        if standard == USER and ctx.chat.is_group:
            raise UserError("private_file", name=USER)
        return standard
    stem = letters_of(_key(plain(typed)))
    for name in files.note_names(ctx.book):
        if stem == letters_of(_key(name.lower())):
            return name
    if not _NOTE_NAME.fullmatch(typed):
        raise UserError("no_such_file", name=typed[:40])
    return f"{typed[:-3]}.md"


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:6]


def _text_of(ctx: ReadContext, name: str) -> str:
    if name == USER:
        return personal_note(ctx.tx, ctx.person.id)
    if name == LOG:
        items = (period_item(ctx, period) for period in daily_log(ctx.book))
        return "\n\n".join(f"## {item.text}\n{item.note}" for item in items)
    return _memory_text(ctx) if name == MEMORY else files.read_file(ctx.book, name)


def _memory_text(ctx: ReadContext) -> str:
    sections = []
    for kind in (Kind.CHARACTER, Kind.WORLD, Kind.FACT, Kind.THREAD, Kind.PLOT, Kind.SUMMARY):
        entries = ctx.book.all(listing.CATEGORIES[kind].limit(_MOST_OF_A_KIND + 1))
        lines = [f"- {entry.label} {statement(ctx.view, entry)}" for entry in reversed(entries[:_MOST_OF_A_KIND])]
        more = [ctx.say("file.only_latest", count=_MOST_OF_A_KIND)] if entries[_MOST_OF_A_KIND:] else []
        sections += ["\n".join([f"## {ctx.say(f'kind.{kind}')}", *more, *lines])] if lines else []
    return "\n\n".join(sections)


def _size(ctx: ReadContext, name: str, text: str) -> str:
    language = ctx.book.language
    return f"{length_of(text, language)}/{ctx.view.length(files.budget_of(name, language))}"


def _over_budget(ctx: ReadContext, name: str) -> Text | None:
    language, text = ctx.book.language, _text_of(ctx, name)
    if name in (MEMORY, LOG) or length_of(text, language) <= files.budget_of(name, language):
        return None
    effect = _key(name) if name in (files.AGENTS, files.FEEDBACK, SIGNALS) else "whole" if name in _KNOWN else "note"
    return ctx.say.text(f"file.over.{effect}", name=name, size=_size(ctx, name, text))


def _about(ctx: ReadContext, name: str) -> str:
    return ctx.say(f"file.about.{_key(name)}" if name in _KNOWN else "file.about.note")


@query("files.list")
def show_all(ctx: ReadContext, page_number: int = 1) -> Card:
    """List the workspace's files, with their sizes."""
    say, own = ctx.say, () if ctx.chat.is_group else (USER,)
    page = ctx.view.page([*STANDARD, *own, MEMORY, LOG, *files.note_names(ctx.book)], page_number, "/file", size=10)
    items = []
    for name in page.items:
        size = "" if name in (MEMORY, LOG) else _size(ctx, name, _text_of(ctx, name))
        marks = (_about(ctx, name), size, say("file.over.mark") if size and _over_budget(ctx, name) else "")
        items.append(
            Item(text=name, note=" · ".join(filter(None, marks)), buttons=(say.button("open", f"/file {name}"),))
        )
    return say.card(say("file.title"), *items, page.position, say.note("file.hint"), buttons=page.buttons)


def _shown(ctx: ReadContext, name: str, undo: Changeset | None = None, *, saved: bool = False) -> Card:
    say, text, editable = ctx.say, _text_of(ctx, name), name not in (MEMORY, LOG)
    hint = say("file.edit_hint", name=name)
    form = Form(
        label=say("file.form_label"),
        value=text,
        submit=say("button.save_file"),
        command=f"/file {name} @{digest_of(text)} =",
        hint=hint,
    )
    card = say.card(
        say("file.saved", name=name) if saved else name,
        Text(text=_about(ctx, name), style="note"),
        Document(file_name=name, text=text) if text else say.text("file.empty"),
        _over_budget(ctx, name),
        None if not editable or saved else form if len(text) <= _FORM_CHARACTERS else Text(text=hint, style="note"),
        buttons=(say.undo_button(undo), say.button("files", "/file")),
        tone="success" if saved else "info",
    )
    return with_standing(ctx, card) if name == files.HEARTBEAT else card


def _check_unchanged(ctx: ReadContext, name: str, digest: str | None, typed: str) -> None:
    say, now = ctx.say, _text_of(ctx, name)
    if digest not in (None, digest_of(now)):
        current = Document(file_name=name, text=now) if now else say.text("file.empty")
        save = say.button("go_ahead", f"/file {name} @{digest_of(now)} = {typed}", "danger")
        title, unsaved = say("entry.stale_title", entry=name), say.text("entry.yours_unsaved", text=typed)
        raise Refusal(say.card(title, current, unsaved, buttons=(save,), tone="warning"))
