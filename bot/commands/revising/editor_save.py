"""Saving from the workbench's editor, merged with whatever others saved since the typing began."""

import re
from dataclasses import dataclass
from typing import cast

from bot.actions import Plan
from bot.cards import Card
from bot.commands.revising.impact import follow_up
from bot.commands.revising.places import stored
from bot.commands.revising.versions import choose
from bot.commands.writing.half_written import plan_finish, save_own_text, titled_version
from bot.context import ReadContext, WriteContext
from bot.views.versions import chapter_name, handle
from core.agents.extraction.extract import is_unread
from core.agents.revision.adopting import check_can_take_text, last_text_change
from core.agents.revision.payloads import ChangeArguments
from core.agents.revision.task import FOLLOW_UP
from core.book.chapters import current_version, version_at_hand, version_numbered
from core.book.details import title_of
from core.book.history import latest_changesets
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Chapter, Version
from core.book.tables.workspaces import Role
from core.memory.outline import beats_of
from core.tasks import queue
from core.text.cleanup import without_numbering
from core.text.errors import UserError
from core.text.merge import Overlap, Side, changed_one, merge
from core.transfer.pastes import own_text

_EDITED = re.compile(
    r"@v(?P<base>\d{1,6})(?:,(?P<mode>save|half|done))?(?P<new>,new)?"
    r"(?:,(?P<keep>mine|theirs|both)=(?P<seen>\d{1,6}))?(?![\w,])(?P<title>.{0,200})",
    re.DOTALL,
)


@dataclass(frozen=True)
class Edit:
    """What follows `/replace N` beside a file, as in `@v3,save,mine=4 A title`."""

    # The version that the typing began from, or 0 for none.
    base: int
    # "save" and "half" call no model. With no mode it is as any other /replace, and a missing title stays as it was.
    mode: str
    # The chapter must not have been written yet.
    is_new: bool
    # The side to keep where the text overlaps with version `seen`.
    keep: Side
    seen: int
    title: str


def read_edit(text: str) -> Edit | None:
    found = _EDITED.fullmatch(text)
    if found is None:
        return None
    keep, title = cast(Side, found["keep"] or "both"), " ".join(found["title"].split())
    return Edit(int(found["base"]), found["mode"] or "", bool(found["new"]), keep, int(found["seen"] or 0), title)


def plan_save(ctx: ReadContext, chapter: Chapter, edit: Edit, typed: str) -> Plan:
    book, current = ctx.book, current_version(ctx.book, chapter)
    check_can_take_text(book, chapter)
    base = version_numbered(book, chapter, edit.base) if edit.base else None
    mine = _title_and_text(ctx, chapter, edit, typed, base)
    (title, text), overlaps = _merged(base, mine, current, edit.keep) if current else (mine, [])
    is_asked = current and overlaps and edit.seen != current.number
    # Nobody is at an editor to be asked, or to say when the writing is done.
    is_unattended = not edit.mode or ctx.proposal or ctx.role == Role.READER
    if current and ((is_asked and is_unattended) or (edit.is_new and current.text != mine[1])):
        raise UserError("text_changed_since", name=chapter_name(ctx.view, chapter), version=current.number)

    def apply(ctx: WriteContext) -> Card | None:
        row = stored(ctx, chapter)
        own = titled_version(ctx, row, *mine)
        against = current.number if current else 0
        ctx.leave_result(
            chapter=row.id, version=own.number, against=against, overlaps=list(map(list, overlaps)) if is_asked else []
        )
        if is_asked:
            told = ctx.say.text("web.overlaps", name=chapter_name(ctx.view, row), mine=own.number, theirs=against)
            return ctx.say.card("", told, buttons=(ctx.say.button("versions", f"/versions {handle(row)}"),))
        version = titled_version(ctx, row, title, text)
        return choose(ctx, row, version, "replace") if is_unattended else _save(ctx, row, version, edit.mode)

    return Plan(apply, [chapter] if chapter.id else [])


def _title_and_text(
    ctx: ReadContext, chapter: Chapter, edit: Edit, typed: str, base: Version | None
) -> tuple[str, str]:
    """Leave out the chapter's number, typed in the title or as a first line, since it is shown anyway."""
    title, headed = without_numbering(edit.title) if chapter.number else edit.title, own_text(typed)
    if not edit.mode:
        former = base or version_at_hand(ctx.book, chapter)
        return title or (former.title if former else title_of(beats_of(ctx.book, chapter))), typed
    if chapter.number and headed.number == chapter.number and (not title or headed.title in ("", title)):
        return title or headed.title, headed.text
    return title, typed


def _merged(
    base: Version | None, mine: tuple[str, str], theirs: Version, keep: Side
) -> tuple[tuple[str, str], list[Overlap]]:
    titles = (base.title if base else "", mine[0], theirs.title)
    merged = merge(base.text if base else "", mine[1], theirs.text, keep)
    if not merged.text.strip():  # each removed what the other kept
        return (changed_one(*titles), theirs.text if keep == "theirs" else mine[1]), [Overlap(mine[1], theirs.text)]
    if len(set(titles)) < 3:
        return (changed_one(*titles), merged.text), merged.overlaps
    return (theirs.title if keep == "theirs" else mine[0], merged.text), [Overlap(*titles[1:]), *merged.overlaps]


def _save(ctx: WriteContext, chapter: Chapter, version: Version, mode: str) -> Card | None:
    """Put the version into the book. Memory reads it only when the author is done, and the chat hears only then."""
    is_half = mode == "half" or chapter.unfinished or not chapter.current_version_id
    save_own_text(ctx, chapter, version, unfinished=is_half, continues=_sitting(ctx, chapter))
    if mode == "done" and is_half:
        return plan_finish(chapter).apply(ctx)
    last = last_text_change(ctx.book, chapter)
    if mode == "done" and last and is_unread(ctx.book, chapter) and not _is_followed_up(ctx, last):
        follow_up(ctx, last)
    return None


def _sitting(ctx: WriteContext, chapter: Chapter) -> Changeset | None:
    """Return the change that this person's earlier saves made, if nothing has happened since.

    Going on with it lets one reading, and one look at later chapters, cover all the saves.
    """
    last = last_text_change(ctx.book, chapter)
    if not (last and is_unread(ctx.book, chapter) and last is ctx.book.first(latest_changesets())):
        return None
    is_theirs = (last.reason, last.person_id) == ("own_text", ctx.person.id)
    return last if is_theirs and not _is_followed_up(ctx, last) else None


def _is_followed_up(ctx: WriteContext, changeset: Changeset) -> bool:
    tasks = [task for task in queue.unfinished_tasks(ctx.book) if task.kind == FOLLOW_UP.name]
    return any(ChangeArguments.of(task).changeset == changeset.id for task in tasks)
