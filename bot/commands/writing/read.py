"""Reading a chapter, and the context that it was written from."""

import re

from bot.actions import Call, query
from bot.cards import Card, Document, Item, Text
from bot.chats import is_blank
from bot.commands.command import Request
from bot.commands.writing.contents import read_by_title
from bot.context import ReadContext, Refusal, Usage
from bot.parsing import Chapters, plain, take_chapters, take_page
from bot.views.approval import approval_note, approve_button
from bot.views.chapter import chapter_title, document_of
from bot.views.continuation import half_written_buttons
from bot.views.entries import entry_item
from bot.views.help import linking_note
from core.agents.payloads import ContextRecord
from core.agents.revision.comments import open_on
from core.book import chapters
from core.book.directory import workspaces_of
from core.book.scope import Book
from core.book.tables.entries import Entry
from core.book.tables.manuscript import Chapter, Version, VersionStatus
from core.db.base import Json
from core.tasks import queue
from core.tasks.tables import Task
from core.text.errors import UserError

_MOST_WANTED: list[str] = [
    VersionStatus.CURRENT,
    VersionStatus.CANDIDATE,
    VersionStatus.SUPERSEDED,
    VersionStatus.REJECTED,
]
_AS_FILE = re.compile(r"(?:^|\s+)(?:file|txt|文件)$")
_LEFT_OUT = ("out", "left out", "未用", "没用上")


def find_version(ctx: ReadContext, asked: Chapters | None) -> tuple[int, Version]:
    """Return a chapter's number and the version to show. With none asked for, it is the last written chapter."""
    book = ctx.book
    if asked and asked.first != asked.last:
        raise Usage
    number = asked.first if asked else max(1, chapters.last_written_number(book))
    chapter = chapters.find_chapter(book, number)
    versions = chapters.versions_of(book, chapter) if chapter else []
    if not (chapter and versions):
        raise Refusal(_not_here(ctx, number))
    if asked and asked.version is not None:
        return number, chapters.version_numbered(book, chapter, asked.version)
    return number, min(reversed(versions), key=lambda version: _MOST_WANTED.index(version.status))


def _not_here(ctx: ReadContext, number: int) -> Card:
    """Say that a chapter is unwritten. In a private chat, offer another of the sender's books that has it."""
    say = ctx.say
    if is_blank(ctx.book.workspace):
        elsewhere = linking_note(say, ctx.settings, in_group=ctx.chat.is_group)
        return say.card("", say.text("book.none_here"), elsewhere, buttons=(say.button("help", "/help"),))
    theirs = [] if ctx.chat.is_group else workspaces_of(ctx.tx, ctx.person)
    other = next((one for one in theirs if chapters.is_written(Book(ctx.tx, one.id, locked=False), number)), None)
    if other is None:
        unwritten = say.text("problem.not_written", chapter=number)
        return say.card("", unwritten, buttons=(ctx.view.write_next_button(),), tone="warning")
    told = say.text(
        "book.is_in_other", book=say.title_of(ctx.book.workspace), other=say.title_of(other), chapter=number
    )
    return say.card("", told, buttons=(say.button("switch", f"/switch {other.id}", "primary"),), asks=True)


def parse_read(request: Request) -> Call:
    asked, rest = take_chapters(request.text)
    if not rest or _AS_FILE.fullmatch(plain(rest)):
        return read(asked, bool(rest))
    if asked:
        raise Usage
    page_number, title = take_page(rest)
    as_file = _AS_FILE.search(plain(title), 1)
    return read_by_title(title[: as_file.start()] if as_file else title, bool(as_file), page_number)


@query("chapters.read", reply="filtered")
def read(ctx: ReadContext, chapter: Chapters | None = None, as_file: bool = False) -> Card:
    """Show a chapter's text."""
    number, version = find_version(ctx, chapter)
    say, view = ctx.say, ctx.view
    following = chapters.is_written(ctx.book, number + 1)
    row = ctx.book.get(Chapter, version.chapter_id)
    comments, is_half = len(open_on(ctx.book, row)), row.unfinished and row.current_version_id == version.id
    onward = say.button("read", f"/read {number + 1}", chapter=number + 1) if following else None
    document: Document = document_of(view, number, version, as_file=as_file)
    return say.card(
        chapter_title(view, number, version.title),
        say.note(f"read.{version.status}", length=view.length(version.length), version=version.number),
        document,
        say.note("half.note") if is_half else None,
        approval_note(view, version),
        view.rehearsal_note() if version.rehearsal else None,
        buttons=(
            approve_button(view, version),
            say.button("comments", f"/comments {number}", count=comments) if comments else None,
            *((*half_written_buttons(view, row), onward) if is_half else (onward or view.write_next_button(),)),
            say.button("chapter_memory", f"/memory {say('chapter', chapter=number)}"),
            say.button("why", f"/why {number}v{version.number}"),
        ),
    )


def parse_why(request: Request) -> Call:
    page_number, rest = take_page(request.text)
    asked, rest = take_chapters(rest)
    return why(asked, plain(rest) in _LEFT_OUT, page_number)


@query("chapters.why")
def why(ctx: ReadContext, chapter: Chapters | None = None, left_out: bool = False, page_number: int = 1) -> Card:
    """List the memory that a chapter was written from, or the memory that was left out."""
    book, say, view = ctx.book, ctx.say, ctx.view
    if chapter is None and (at_hand := chapters.chapter_at_hand(book)) and at_hand.number:
        chapter = Chapters(at_hand.number, at_hand.number)
    number, version = find_version(ctx, chapter)
    context = _context_of(book, version)
    if not context:
        raise UserError("no_manifest", chapter=number)
    manifest = context.manifest
    plan = [{"entry": manifest.beats, "why": "plan"}] if manifest.beats else []
    # What is in every prompt says least about this chapter.
    used = plan + sorted(_listable(manifest.used), key=lambda record: record["why"] == "always")
    unused = _listable(manifest.left_out)
    ending = sum(record["section"] == "ending" for record in manifest.used)
    this, other = f"/why {number}v{version.number}", f"/why {number}v{version.number} {say('why.argument')}"
    page = view.page(unused if left_out else used, page_number, other if left_out else this)
    instruction = context.assignment["instruction"]
    return say.card(
        say("why.title_left_out" if left_out else "why.title", chapter=number),
        say.text("why.sum", used=len(used), left_out=len(unused), tokens=manifest.tokens, budget=manifest.budget),
        say.note("report.struck", entry=context.struck_for) if context.struck_for else None,
        Text(text=instruction, style="quote") if instruction and not left_out else None,
        say.note("why.ending", count=ending) if ending and not left_out else None,
        *(_manifest_item(ctx, record) for record in page.items),
        page.position,
        buttons=(*page.buttons, say.button("used", this) if left_out else say.button("left_out", other)),
    )


def _context_of(book: Book, version: Version) -> ContextRecord | None:
    """Return what a version was written from. A revision or a renaming rests on the draft before it."""
    earlier = chapters.versions_of(book, book.get(Chapter, version.chapter_id))
    lineage = [one for one in earlier if one.number < version.number and one.status == VersionStatus.SUPERSEDED]
    for one in (version, *reversed(lineage)):
        steps = queue.steps_of(book, book.get(Task, one.task_id)) if one.task_id else []
        if step := next((step for step in steps if step.name == "load_context" and step.output), None):
            return ContextRecord.of(step)
        if one.origin in ("person", "import"):
            break
    return None


def _listable(records: list[Json]) -> list[Json]:
    return [one for one in records if "entry" in one or ("chapter" in one and one["section"] != "ending")]


def _manifest_item(ctx: ReadContext, record: Json) -> Item:
    book, say = ctx.book, ctx.say
    reason = say(f"why.reason.{record['why']}")
    if "entry" not in record:
        chapter = chapters.number_of(book, record["chapter"])
        return Item(text=say("why.passage", chapter=chapter, paragraph=record["paragraph"] + 1), note=reason)
    entry = book.get(Entry, record["entry"])
    changed = record.get("revision", entry.revision) != entry.revision
    return entry_item(ctx.view, entry, remark=say("why.changed", reason=reason) if changed else reason)
