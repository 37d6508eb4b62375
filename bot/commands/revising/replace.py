"""Taking a person's own text for a chapter: from a file, a quoted message, or a paste in several parts."""

import re

from bot.actions import Call, Plan, mutation
from bot.cards import Card
from bot.commands.chapter_lookup import ChapterReference, chapter_of_card, chapter_referred_to, version_meant
from bot.commands.command import Request
from bot.commands.revising.editor_save import plan_save, read_edit
from bot.commands.revising.places import PlaceName, find_place, split_place, stored
from bot.commands.revising.versions import choose, plan_choice
from bot.commands.writing.half_written import own_version, save_own_text
from bot.context import ReadContext, Refusal, WriteContext
from bot.parsing import split_command
from bot.views.continuation import saved_card
from bot.views.versions import chapter_name, handle, large_cut_card
from core.agents.revision.adopting import check_can_take_text
from core.agents.revision.passages import chapter_resembling
from core.book.chapters import (
    chapter_at_hand,
    chapter_to_look_from,
    current_version,
    version_at_hand,
    versions_of,
)
from core.book.tables.manuscript import Chapter, Version
from core.book.tables.workspaces import Role
from core.memory.preferences import target_length
from core.text.errors import UserError
from core.text.strings import length_of, letters_of
from core.transfer.paste_tables import Paste
from core.transfer.pastes import LISTENS_SECONDS, OwnText, discard, joined_parts, open_paste, own_text

_DONE = {"完了", "好了", "发完了", "贴完了", "完毕", "没了", "就这些", "以这个为准", "done", "thatsall", "finished"}
CANCEL_WORDS = {"算了", "取消", "不换了", "不改了", "cancel", "nevermind"}
# A message with less than this share of the chapter's length is probably only its first part.
_LOOKS_WHOLE = 0.7
_UNFINISHED = re.compile(
    r"(?:未写?完|没写完|unfinished)(?: v(\d{1,6})$)?[^\S\n]*(?:\n-{3,}(?=\n)|(?=\n)|$)", re.IGNORECASE
)


def pasted(ctx: ReadContext) -> str | None:
    """Return the command that a plain message stands for, while its sender is pasting a chapter."""
    paste, text = open_paste(ctx.book, ctx.chat.key, ctx.person.id), ctx.incoming.text
    if paste is None or ctx.role == Role.READER or ctx.tx.now() - paste.updated_at > LISTENS_SECONDS:
        return None
    word = letters_of(text) if len(text) < 20 and text.strip()[:1] not in '“「"' else ""
    return "/replace done" if word in _DONE else "/replace cancel" if word in CANCEL_WORDS else "/replace more"


def is_marked_unfinished(text: str) -> bool:
    return _UNFINISHED.match(text) is not None


def parse_replace(request: Request) -> Call:
    return replace(*split_place(request.text, versions=False), request.quoted)  # a chapter may well begin 第一版


@mutation("chapter.replace")
def replace(ctx: ReadContext, place: PlaceName, text: str = "", quoted: str = "") -> Plan | Card:
    """Replace a chapter with a person's own text, or start collecting that text if it looks like a first part."""
    book, file = ctx.book, ctx.text_of_file()
    found = find_place(ctx, place, text, versions=False)
    if file and found.chapter and (edit := read_edit(found.rest)):
        return plan_save(ctx, found.chapter, edit, file)
    if found.chapter and (marked := _UNFINISHED.match(found.rest)):
        half = file or _as_typed(ctx, found.rest[marked.end() :].lstrip()) or quoted
        return _save_half(ctx, found.chapter, half, int(marked[1]) if marked[1] else None)
    # Beside a file or a quotation, what is typed is a remark such as "use this one".
    is_remark = letters_of(found.rest) in _DONE and len(found.rest) < 20
    text = file or quoted or ("" if is_remark else _as_typed(ctx, found.rest))
    if not (found.chapter or text):
        raise UserError("replace_which")
    heading = own_text(text).number
    named = found.chapter or (chapter_referred_to(ctx, ChapterReference(heading)) if heading else None)
    named = named or chapter_of_card(ctx, quoted) or chapter_resembling(book, text)
    chapter = named or chapter_at_hand(book) or chapter_to_look_from(book, 1)
    if named:
        check_can_take_text(book, chapter)
    if not file and (ours := _version_on_card(ctx, chapter, quoted)):
        return plan_choice(ctx, chapter, ours)
    at_hand = version_at_hand(book, chapter)
    usual = at_hand.length if at_hand else target_length(book, chapter.opens, "")
    if named and (file or length_of(text, book.language) >= usual * _LOOKS_WHOLE):
        return _save(ctx, chapter, own_text(text))
    if ctx.role == Role.READER or ctx.proposer_id:  # the rest would be awaited from whoever accepts it
        raise UserError("proposal_needs_whole_text", chapter=chapter.number or handle(chapter))
    if (earlier := open_paste(book, ctx.chat.key, ctx.person.id)) and earlier.parts:
        raise Refusal(_collected(ctx, earlier, "paste.unfinished"))

    def apply(ctx: WriteContext) -> Card:
        if earlier:
            discard(book, earlier)
        keys = {"chat_key": ctx.chat.key, "person_id": ctx.person.id, "chapter_id": stored(ctx, chapter).id}
        state = {"replaces_id": chapter.current_version_id, "updated_at": ctx.tx.now()}
        paste = book.add(Paste(**keys, **state, parts=[text] if text else []))
        return _collected(ctx, paste, "paste.which" if not named else "paste.got" if text else "paste.ready")

    return Plan(apply)


def _save_half(ctx: ReadContext, chapter: Chapter, text: str, number: int | None) -> Plan:
    """Save a text, or the version with this number, as a half-written chapter. With neither, the present text."""
    check_can_take_text(ctx.book, chapter)
    named = version_meant(ctx, chapter, number) if number else current_version(ctx.book, chapter)
    if text.strip() and not number and not _version_on_card(ctx, chapter, text):
        own = own_text(text)
    elif named:
        own = OwnText(named.text, title=named.title)
    else:
        raise UserError("not_written", chapter=chapter.number or 0)
    own.check_is_one_chapter()

    def apply(ctx: WriteContext) -> Card:
        row = stored(ctx, chapter)
        version = own_version(ctx, row, own)
        confirm = f"/replace {handle(row)} unfinished v{version.number}"
        if not number and (question := large_cut_card(ctx.view, row, version, own.text, confirm)):
            return question
        changeset = save_own_text(ctx, row, version, unfinished=True)
        return saved_card(ctx.view, row, changeset, goes_on=False, heading=own.number)

    return Plan(apply, [chapter] if chapter.id else [])


def _as_typed(ctx: ReadContext, text: str) -> str:
    """Return the text with the indent of its first line, which the parser takes for spacing."""
    before = ctx.incoming.text[: max(0, ctx.incoming.text.rfind(text))]
    indent = before[len(before.rstrip(" \u3000\t")) :]
    return indent + text if text and (before.endswith(f"\n{indent}") or "\u3000\u3000" in indent) else text


def _version_on_card(ctx: ReadContext, chapter: Chapter, quoted: str) -> Version | None:
    """Return the version that a quoted card shows. The card's own text has notes in it, and may be only a preview."""
    lines = quoted.strip().split("\n")[:3]
    if chapter_of_card(ctx, quoted) is not chapter:
        return None
    for version in reversed(versions_of(ctx.book, chapter)):
        noted = any(line.startswith(f"{ctx.view.length(version.length)} · ") for line in lines)
        if noted and letters_of(version.text[:60]) in letters_of(quoted):
            return version
    return None


def _paste(ctx: ReadContext) -> Paste:
    paste = open_paste(ctx.book, ctx.chat.key, ctx.person.id)
    if paste is None:
        raise UserError("no_paste")
    return paste


def parse_more(request: Request) -> Call:
    return more(request.text, request.quoted)


@mutation("paste.add", proposable=False)
def more(ctx: ReadContext, text: str = "", quoted: str = "") -> Plan | Card:
    """Add a part to the chapter that the sender is pasting."""
    paste, file = _paste(ctx), ctx.text_of_file()
    is_plain = split_command(ctx.incoming.text, ()) is None
    part = file or (ctx.incoming.text if is_plain else _as_typed(ctx, text)) or quoted
    if not part.strip():
        return _collected(ctx, paste, "paste.got" if paste.parts else "paste.ready")
    if file and not paste.parts:
        return _finish(ctx, paste, file, None)
    repeated = paste.parts[-1:] == [part] and len(part) > 50

    def apply(ctx: WriteContext) -> Card:
        paste.parts, paste.updated_at = paste.parts + ([] if repeated else [part]), ctx.tx.now()
        return _collected(ctx, paste, "paste.repeated" if repeated else "paste.got")

    return Plan(apply)


def _collected(ctx: ReadContext, paste: Paste, key: str) -> Card:
    say, view, text = ctx.say, ctx.view, joined_parts(paste.parts)
    key = "paste.ready_without_files" if key == "paste.ready" and not ctx.incoming.carries_files else key
    name = chapter_name(view, ctx.book.get(Chapter, paste.chapter_id))
    length = view.length(length_of(text, ctx.book.language))
    return say.card(
        "",
        say.text(key, name=name, count=len(paste.parts), length=length, end=" ".join(text.split())[-15:]),
        say.note("paste.in_group") if ctx.chat.is_group and len(paste.parts) < 2 else None,
        buttons=(
            say.button("paste_done", "/replace done", "primary") if paste.parts else None,
            say.button("paste_cancel", "/replace cancel"),
        ),
    )


def parse_done(request: Request) -> Call:
    return done(*split_place(request.text))


@mutation("paste.finish", proposable=False)
def done(ctx: ReadContext, place: PlaceName, remark: str = "") -> Plan:
    """Save what the sender has pasted, as its chapter or as another."""
    paste, named = _paste(ctx), find_place(ctx, place, remark).chapter
    if not paste.parts:
        raise Refusal(_collected(ctx, paste, "paste.ready"))
    return _finish(ctx, paste, joined_parts(paste.parts), named)


def _finish(ctx: ReadContext, paste: Paste, text: str, named: Chapter | None) -> Plan:
    say, chapter = ctx.say, named or ctx.book.get(Chapter, paste.chapter_id)
    if not named and chapter.current_version_id != paste.replaces_id:
        buttons = (
            say.button("go_ahead", f"/replace done {handle(chapter)}", "danger"),
            say.button("versions", f"/versions {handle(chapter)}"),
        )
        changed = say.text("paste.changed", name=chapter_name(ctx.view, chapter))
        raise Refusal(say.card("", changed, buttons=buttons, tone="warning"))
    return _save(ctx, chapter, own_text(text), ends_paste=True)


@mutation("paste.cancel", proposable=False)
def cancel(ctx: ReadContext) -> Plan:
    """Discard what the sender has pasted."""
    paste = _paste(ctx)

    def apply(ctx: WriteContext) -> Card:
        discard(ctx.book, paste)
        return ctx.say.card("", ctx.say.text("paste.dropped"))

    return Plan(apply)


def _save(ctx: ReadContext, chapter: Chapter, own: OwnText, *, ends_paste: bool = False) -> Plan:
    own.check_is_one_chapter()
    check_can_take_text(ctx.book, chapter)
    return Plan(lambda ctx: _adopt(ctx, stored(ctx, chapter), own, ends_paste), [chapter] if chapter.id else [])


def _adopt(ctx: WriteContext, chapter: Chapter, own: OwnText, ends_paste: bool) -> Card:
    """Store the text, and put it into the book unless it is a large cut.

    A proposal has been confirmed by whoever accepted it.
    """
    book, version = ctx.book, own_version(ctx, chapter, own)
    question = None if ctx.proposal else large_cut_card(ctx.view, chapter, version, own.text)
    card = question or choose(ctx, chapter, version, "replace")
    if (waiting := open_paste(book, ctx.chat.key, ctx.person.id)) and (ends_paste or not waiting.parts):
        discard(book, waiting)
    if own.number in (None, chapter.number):
        return card
    warning = ctx.say.text("paste.other_heading", chapter=own.number, name=chapter_name(ctx.view, chapter))
    return card.model_copy(update={"blocks": (warning, *card.blocks), "tone": "warning"})
