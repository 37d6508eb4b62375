"""Importing a manuscript: its preview, and the choices before it is confirmed."""

import re

from bot.actions import Call, Plan, mutation, query
from bot.cards import Card, Link
from bot.commands.books import workspaces
from bot.commands.command import Request
from bot.commands.task_start import submitting
from bot.context import ReadContext, WriteContext
from bot.parsing import plain, take_page
from bot.views.transfer import files_card, left_out_card
from core.agents import approval
from core.book.chapters import MAX_CHAPTERS
from core.book.history import changeset_of_task
from core.book.scope import Book
from core.book.tables.workspaces import Role
from core.memory.undo import undoer_of
from core.tasks import queue
from core.tasks.messages.inbox import has_uploads
from core.tasks.tables import UNFINISHED, Task, TaskStatus
from core.text.errors import UserError
from core.transfer import importing, upload_links
from core.transfer.folder.restoring import is_blank
from core.transfer.limits import MAX_MEGABYTES
from core.transfer.projects.sorting import ALL
from core.transfer.summary import Role as FileRole
from core.transfer.tasks import (
    IMPORT,
    PREVIEW,
    SPLIT,
    ImportArguments,
    PreviewArguments,
    UploadArguments,
)

_CONFIRM = re.compile(r"(?:confirm|确认)\s*#?(\d{1,9})?\s*(?:(append|接在后面|追加)|(new|新书))?")
_RESPLIT = re.compile(r"(?:(lines|略去的行)|(keep|保留))\s*#?(\d{1,9})?")
# A heading may begin with a number, so here the preview's id needs its #.
_HEADING = re.compile(r"(?:heading\b|标题)[\s:]*(?:#(\d{1,9})(?:\s+|$))?")
_LONGEST_EXAMPLE = 120
_SORT = re.compile(
    r"(?:(?P<chapters>chapters\b|当正文)|(?P<notes>notes\b|当笔记)|(?P<left>leave\b|不要|不导入)|files\b|调整)"
    r"\s*(?:#(?P<preview>\d{1,9})(?:\s+|$))?"
)


def parse_import(request: Request) -> Call:
    words = plain(request.text)
    if found := _HEADING.match(words):
        return split_by_example(request.text[found.end() :].strip(), int(found[1]) if found[1] else None)
    if found := _SORT.match(words):
        preview_id, rest = int(found["preview"]) if found["preview"] else None, request.text[found.end() :].strip()
        roles: tuple[FileRole, ...] = ("chapters", "notes", "left")
        role = next((role for role in roles if found[role]), None)
        return sort_files(role, rest or ALL, preview_id) if role else show_files(preview_id, take_page(rest)[0])
    if found := _RESPLIT.fullmatch(words):
        return (left_out_lines if found[1] else keep_lines)(int(found[3]) if found[3] else None)
    found = _CONFIRM.fullmatch(words)
    if not found:
        return preview_import()
    return confirm_import(int(found[1]) if found[1] else None, append=bool(found[2]), as_new_book=bool(found[3]))


@mutation("import.preview")
def preview_import(ctx: ReadContext) -> Plan | Card:
    """Preview the attached manuscript, or say how to send one. The book is unchanged until a preview is confirmed."""
    if ctx.incoming.attachments:
        return submitting(PREVIEW, PreviewArguments(inbox=ctx.inbox_id))
    say, incoming, address = ctx.say, ctx.incoming, ctx.settings.public_url
    kinds = say.note("import.kinds", megabytes=MAX_MEGABYTES, chapters=MAX_CHAPTERS)
    if ctx.chat.is_group:
        return say.card(say("import.how"), say.text("import.in_group", book=ctx.book.id), kinds)
    if incoming.carries_files:
        return say.card(say("import.how"), say.text("import.send_it"), kinds)
    if not address:
        raise UserError("no_upload_address")
    message = incoming.model_copy(update={"kind": "message", "text": "/import", "workspace": ctx.book.id})

    def apply(ctx: WriteContext) -> Card:
        secret = upload_links.issue(ctx.tx, message.model_dump(), ctx.chat.language)
        link = Link(label=say("import.upload"), url=address.rstrip("/") + upload_links.PATH + secret)
        return say.card(say("import.how"), say.text("import.by_link", minutes=upload_links.MINUTES), link, kinds)

    return Plan(apply)


def _preview(ctx: ReadContext, task_id: int | None) -> Task:
    """Return the preview with this id, or else the sender's latest."""
    task = queue.latest_completed(ctx.book, PREVIEW, task_id, person_id=ctx.person.id)
    if task is None or queue.steps_of(ctx.book, task)[0].problem:
        raise UserError("no_preview")
    return task


@query("import.lines", Role.WRITER)
def left_out_lines(ctx: ReadContext, preview_id: int | None = None) -> Card:
    """Show the lines that a previewed manuscript would lose, such as page numbers and a table of contents."""
    preview = _preview(ctx, preview_id)
    return left_out_card(ctx.say, preview, queue.output_of(ctx.book, preview, SPLIT))


@mutation("import.keep_lines", proposable=False)
def keep_lines(ctx: ReadContext, preview_id: int | None = None) -> Plan:
    """Preview a manuscript again, with the lines that were left out kept as text."""
    if ctx.incoming.attachments:
        return submitting(PREVIEW, PreviewArguments(inbox=ctx.inbox_id, keep_lines=True))
    earlier = _upload_of(ctx, _preview(ctx, preview_id))
    return submitting(PREVIEW, _again(earlier, keep_lines=True))


@mutation("import.split_by_example", proposable=False)
def split_by_example(ctx: ReadContext, example: str = "", preview_id: int | None = None) -> Plan | Card:
    """Preview a manuscript again, split at the lines that are written like one example of a chapter heading."""
    if "\n" in example or len(example) > _LONGEST_EXAMPLE:
        raise UserError("example_too_long", limit=_LONGEST_EXAMPLE)
    if ctx.incoming.attachments:
        return submitting(PREVIEW, PreviewArguments(inbox=ctx.inbox_id, example=example))
    # One that failed will do, since an example may be what it lacked.
    preview = queue.latest_completed(ctx.book, PREVIEW, preview_id, person_id=ctx.person.id)
    if preview is None:
        raise UserError("no_preview")
    earlier = _upload_of(ctx, preview)
    if not example:
        return ctx.say.card(ctx.say("import.example_title"), ctx.say.text("import.example_how", id=preview.id))
    return submitting(PREVIEW, _again(earlier, example=example))


@query("import.files", Role.WRITER)
def show_files(ctx: ReadContext, preview_id: int | None = None, page_number: int = 1) -> Card:
    """Show which files of a previewed folder are taken as chapters and as notes, with buttons to change that."""
    preview = _preview(ctx, preview_id)
    return files_card(ctx.view, preview, queue.output_of(ctx.book, preview, SPLIT), page_number)


@mutation("import.sort_files", proposable=False)
def sort_files(ctx: ReadContext, role: FileRole, name: str = ALL, preview_id: int | None = None) -> Plan:
    """Preview files again, with a group, a folder or a file taken as chapters, as notes or not at all."""
    if ctx.incoming.attachments:
        return submitting(PREVIEW, PreviewArguments(inbox=ctx.inbox_id, choices=[(name, role)]))
    preview = queue.latest_completed(ctx.book, PREVIEW, preview_id, person_id=ctx.person.id)
    if preview is None or (preview_id is None and name == ALL and _was_taken_up(ctx, preview)):
        raise UserError("nothing_to_sort" if name == ALL else "no_preview")
    earlier, problem = _upload_of(ctx, preview), queue.steps_of(ctx.book, preview)[0].problem
    mistyped = problem and problem["code"] == "no_such_folder"
    choices = earlier.choices[:-1] if mistyped else earlier.choices
    return submitting(PREVIEW, _again(earlier, choices=[*choices, (name, role)]))


def _again(earlier: PreviewArguments, **changed: object) -> PreviewArguments:
    return PreviewArguments.model_validate(earlier.model_dump(include=set(UploadArguments.model_fields)) | changed)


def _upload_of(ctx: ReadContext, preview: Task) -> PreviewArguments:
    previewed = PreviewArguments.of(preview)
    if not has_uploads(ctx.tx, previewed.inbox):
        raise UserError("upload_gone")
    return previewed


@mutation("import.confirm")
def confirm_import(
    ctx: ReadContext, preview_id: int | None = None, append: bool = False, as_new_book: bool = False
) -> Plan | Call:
    """Import a previewed manuscript into this book, after its last chapter, or as a new book."""
    if ctx.incoming.attachments:  # a file is previewed first, whatever words come with it
        return preview_import()
    preview = _preview(ctx, preview_id)
    say, report = ctx.say, queue.output_of(ctx.book, preview, SPLIT)
    if _was_taken_up(ctx, preview):
        raise UserError("already_imported", title=report.title)
    if report.is_undecided:
        raise UserError("which_series")
    if report.groups and all(group.role == "left" for group in report.groups):
        raise UserError("nothing_chosen")
    previewed, former = _upload_of(ctx, preview), ctx.book.workspace
    asked = ImportArguments(**previewed.model_dump(include=set(UploadArguments.model_fields)), append=append)

    def apply(ctx: WriteContext) -> Card:
        if as_new_book or (report.folder is not None and not _can_take_folder(ctx)):
            workspaces.open_another(ctx)
        busy = _is_busy(ctx.book)
        task = ctx.submit(IMPORT, asked)
        previewed.taken_up = ctx.book.id, task.id
        previewed.merge_into(preview)
        return say.card(
            "",
            say.text("import.queued" if busy else "import.started"),
            say.note("book.former_kept", book=say.title_of(former)) if former is not ctx.book.workspace else None,
        )

    return Plan(apply)


def _can_take_folder(ctx: ReadContext) -> bool:
    # A folder may mark its chapters as published, which would get round their approval.
    may_publish = ctx.role.covers(Role.EDITOR) or not approval.is_required(ctx.book)
    return may_publish and is_blank(ctx.book) and not _is_busy(ctx.book)


def _is_busy(book: Book) -> bool:
    return bool(queue.unfinished_book_work(book))


def _was_taken_up(ctx: ReadContext, preview: Task) -> bool:
    """Whether a preview has been imported, so that two taps make one import. A failed or undone one does not count."""
    if not (taken_up := PreviewArguments.of(preview).taken_up):
        return False
    workspace_id, task_id = taken_up
    book = Book(ctx.tx, workspace_id, locked=False)
    status, changeset = book.get(Task, task_id).status, changeset_of_task(book, task_id, importing.REASON)
    return status in UNFINISHED or bool(status == TaskStatus.COMPLETED and changeset and not undoer_of(book, changeset))
