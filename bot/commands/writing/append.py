"""Going on from the end of a chapter's text, or from the author's own."""

import re

from bot.actions import Call, Confirmation, Plan, mutation
from bot.cards import Card
from bot.commands.batches import take_count
from bot.commands.chapter_lookup import ChapterReference, chapter_meant, chapter_of_card, chapter_referred_to
from bot.commands.command import Request
from bot.commands.planning.plan import checked_instruction
from bot.commands.revising.places import split_place, stored
from bot.commands.task_start import start
from bot.commands.writing.chapter_tasks import under_way
from bot.commands.writing.half_written import own_version, save_own_text
from bot.commands.writing.write import NEXT, parse_write, write
from bot.context import ReadContext, WriteContext
from bot.parsing import Chapters, plain, rest_after, take_chapters
from bot.views.continuation import saved_card
from bot.views.versions import chapter_name, large_cut_card
from core.agents.continuation import CONTINUATION, ORIGIN, ContinuationArguments
from core.agents.payloads import ContextRecord
from core.agents.revision.adopting import check_can_take_text
from core.book.chapters import (
    chapter_to_look_from,
    check_editable,
    current_version,
    first_half_written,
    last_written_number,
)
from core.book.tables.manuscript import Chapter
from core.tasks import queue
from core.tasks.tables import Task
from core.text.errors import UserError
from core.text.seams import merged, overlaps
from core.transfer.pastes import MAX_CHAPTER_CHARACTERS, OwnText, own_text

# So that a direction may begin with a chapter's number.
_ONWARD = re.compile(r"(?:onward|往下)(?:\s+|$)")
_AGAIN = re.compile(r"(?:again|重来|换一个)(?=$|[\s,:])")


def parse_append(request: Request) -> Call:
    if onward := _ONWARD.match(request.text):
        return append(None, request.text[onward.end() :], request.prose, request.quoted)
    asked = take_chapters(request.text)[0]
    is_several = asked and (asked.first != asked.last or (asked.may_be_a_count and not request.prose))
    if is_several or take_count(request.text)[0] is not None or (NEXT.match(request.text) and not request.prose):
        return parse_write(Request(request.text, enclosed=request.prose))
    place, direction = split_place(NEXT.sub("", request.text, 1) if NEXT.match(request.text) else request.text)
    chapter = place.chapter and ChapterReference(place.chapter.number, place.chapter.id, place.version)
    if again := _AGAIN.match(plain(direction)):
        return try_again(chapter, rest_after(direction, again.end()))
    return append(chapter, direction, request.prose, request.quoted)


@mutation("chapters.append", confirmation=Confirmation.OWN_WORDS)
def append(
    ctx: ReadContext, chapter: ChapterReference | None = None, direction: str = "", text: str = "", quoted: str = ""
) -> Plan | Call:
    """Go on from the end of a chapter, after adding the author's text to it. With nothing to go on from, write it."""
    book, own = ctx.book, own_text(text) if text.strip() else None
    checked_instruction(direction)
    if own:
        own.check_is_one_chapter()
    chapter = chapter or (ChapterReference(own.number) if own and own.number else None)
    if chapter:
        row: Chapter | None = chapter_referred_to(ctx, chapter)
    else:
        row = _chapter_for(ctx, own) if own else chapter_of_card(ctx, quoted) or first_half_written(book)
    if row is None or not (own or (row.current_version_id and row.number not in under_way(ctx))):
        number = row.number if row else None
        return write(Chapters(number, number) if number else None, None, direction)
    check_can_take_text(book, row)
    current = current_version(book, row)
    whole = own and (merged(current.text, own.text) if current else own.text)
    if whole and len(whole) > MAX_CHAPTER_CHARACTERS:
        raise UserError("chapter_too_long", limit=MAX_CHAPTER_CHARACTERS)

    def apply(ctx: WriteContext) -> Card | None:
        target, card = stored(ctx, row), None
        if own and whole and not (current and current.text == whole):
            version = own_version(ctx, target, OwnText(whole, title=own.title))
            if question := large_cut_card(ctx.view, target, version, whole):  # they gave a stretch again, shortened
                return question
            changeset = save_own_text(ctx, target, version, unfinished=current is None or target.unfinished)
            card = saved_card(ctx.view, target, changeset, goes_on=True, heading=own.number)
        return start(ctx, CONTINUATION, ContinuationArguments(instruction=direction), target) or card

    return Plan(apply, [row] if row.id else [])


def _chapter_for(ctx: ReadContext, own: OwnText) -> Chapter:
    """Return the chapter for a text that names none: the last if they overlap, a half-written one, or the next."""
    book, number = ctx.book, last_written_number(ctx.book)
    last = chapter_to_look_from(book, number)
    if (version := current_version(book, last)) and overlaps(version.text, own.text):
        return last
    return first_half_written(book) or chapter_to_look_from(book, number + 1)


@mutation("chapters.append_again", confirmation=Confirmation.OWN_WORDS)
def try_again(ctx: ReadContext, chapter: ChapterReference | None = None, direction: str = "") -> Plan:
    """Write a chapter's last continuation again, with the same direction unless another is given."""
    book, row = ctx.book, chapter_meant(ctx, chapter_referred_to(ctx, chapter) if chapter else None)
    check_editable(row)
    current = current_version(book, row)
    is_last = current and current.origin == ORIGIN and (chapter and chapter.version) in (None, current.number)
    tasks = book.get_many(Task, [current.task_id or 0]) if current and is_last else []
    if not tasks:
        raise UserError("no_continuation", name=chapter_name(ctx.view, row))
    arguments = ContinuationArguments(
        instruction=checked_instruction(direction) or ContinuationArguments.of(tasks[0]).instruction,
        base=ContextRecord.of(queue.steps_of(book, tasks[0])[0]).base,
        replaces=row.current_version_id,
    )
    return Plan(lambda ctx: start(ctx, CONTINUATION, arguments, row), [row])
