"""The commands that write and rewrite chapters."""

import re
from dataclasses import replace
from itertools import takewhile

from bot.actions import Call, Plan, mutation
from bot.cards import Card
from bot.commands.batches import confirm_if_dear, take_count
from bot.commands.books.workspaces import keep_idea
from bot.commands.chapter_lookup import ChapterReference, chapter_referred_to, take_reference, take_version
from bot.commands.command import Request
from bot.commands.planning.plan import (
    check_something_to_go_on,
    checked_instruction,
    end_interview,
    has_something_to_go_on,
)
from bot.commands.writing.chapter_tasks import queue_chapters, start_afresh, under_way, under_way_card
from bot.context import ReadContext, Refusal, Usage, WriteContext
from bot.parsing import Chapters, take_chapters
from bot.views.continuation import half_written_buttons
from bot.views.planning import ended_card
from bot.views.versions import exact
from core.agents.chapter import is_held
from core.agents.payloads import ChapterArguments
from core.book.chapters import (
    chapter_to_look_from,
    check_editable,
    current_version,
    find_chapter,
    first_inserted_gap,
    half_written,
    is_written,
    last_written_number,
    next_to_write,
)
from core.memory.guidance.genres import choose_template
from core.memory.outline import is_past_the_end
from core.tasks import queue
from core.tasks.tables import TaskStatus
from core.text.errors import UserError
from core.text.strings import language_of

MAX_BATCH = 50
# So that an instruction may begin with a chapter's number.
NEXT = re.compile(r"(?:next|下一章)(?:\s+|$)")
_HELD_TASK = re.compile(r"#\d+$")


def parse_write(request: Request) -> Call:
    count, text = take_count(request.text)
    the_next = NEXT.match(text)
    asked, instruction = (None, text[the_next.end() :]) if the_next else take_chapters(text)
    return write(asked, count, request.with_enclosed(instruction))


@mutation("chapters.write")
def write(
    ctx: ReadContext, chapters: Chapters | None = None, count: int | None = None, instruction: str = ""
) -> Plan | Card:
    """Write the next chapter, the next `count` chapters, or a range of them."""
    book, say, going = ctx.book, ctx.say, under_way(ctx)
    asked = _chapters_meant(ctx, chapters, count, checked_instruction(instruction))
    halves = {one.number: one for one in book.all(half_written()) if one.number}
    numbers = [n for n in range(asked.first, asked.last + 1) if n in going or n in halves or not is_written(book, n)]
    if not numbers:
        raise Refusal(_offer_to_rewrite(ctx, asked.first, instruction))
    passed = [one for number, one in halves.items() if number < asked.first and number not in going]
    if passed and numbers[0] not in halves:
        told = say.text("half.in_the_way", chapter=passed[0].number)
        raise Refusal(say.card("", told, buttons=half_written_buttons(ctx.view, passed[0]), tone="warning"))
    if not instruction:
        check_something_to_go_on(ctx)
    is_idea = not has_something_to_go_on(book)  # then the instruction is the book's idea
    planned = list(takewhile(lambda number: number in halves or not is_past_the_end(book, number), numbers))
    if not planned:
        raise Refusal(ended_card(ctx.view))
    confirm_if_dear(ctx, len(set(planned) - set(going)), f"/write {planned[0]}-{planned[-1]} {instruction}")
    is_repeat = all(n in going and ctx.listener in going[n].audience for n in numbers) and not (instruction or ctx.cap)
    if is_repeat and all(task.status != TaskStatus.WAITING for task in queue.unfinished_tasks(book)):
        return under_way_card(ctx, numbers[0])

    def apply(ctx: WriteContext) -> Card | None:
        if is_idea:
            book.workspace.language = language_of(instruction) or book.language
            keep_idea(ctx, instruction)
            choose_template(book, ctx.actor)
        end_interview(ctx)
        skipped = asked.last - asked.first + 1 - len(numbers)
        card = queue_chapters(ctx, planned, "" if is_idea else instruction, skipped)
        return card if planned == numbers else say.card("", say.text("write.stops_at_end", chapter=planned[-1]))

    return Plan(apply, [find_chapter(book, number) for number in planned])


def _chapters_meant(ctx: ReadContext, asked: Chapters | None, count: int | None, instruction: str) -> Chapters:
    """Return the range that a request means. Raises `Refusal` to ask where that is unclear."""
    book, say = ctx.book, ctx.say
    going = under_way(ctx)
    last = last_written_number(book)
    free = max(last, *going, 0) + 1
    following = next_to_write(book)
    if count is not None:
        first = free if going else following
        asked = Chapters(first, first + count - 1)
    if asked is None:
        # While a chapter is being written, it is the one that "the next chapter" means.
        number = min((n for n, task in going.items() if not ChapterArguments.of(task).rewrites), default=following)
        if not going and (gap := first_inserted_gap(book, last)):
            both = tuple(
                say.button("write", f"/write {one} {instruction}".strip(), chapter=one) for one in (gap, number)
            )
            raise Refusal(say.card("", say.text("write.gap", chapter=gap), buttons=both, asks=True))
        asked = Chapters(number, number)
    if not 1 <= asked.first <= asked.last:
        raise Usage
    if asked.may_be_a_count and asked.first != free and asked.first <= 10:
        several = say.button(
            "write_count", f"/write {free}-{free + asked.first - 1} {instruction}".strip(), count=asked.first
        )
        one = say.button("write", f"/write {asked.first} {instruction}".strip(), chapter=asked.first)
        raise Refusal(
            say.card("", say.text("write.count_or_number", number=asked.first), buttons=(several, one), asks=True)
        )
    if asked.first > free:
        raise Refusal(_offer_to_catch_up(ctx, free, asked, instruction))
    if asked.last - asked.first >= MAX_BATCH:
        raise UserError("batch_too_large", limit=MAX_BATCH)
    return asked


def parse_rewrite(request: Request) -> Call:
    chapter, rest = take_reference(request.text)
    if chapter is None:
        raise Usage
    if chapter.version is None:
        version, rest = take_version(rest)
        chapter = replace(chapter, version=version)
    only_if_held = bool(_HELD_TASK.match(rest))
    return rewrite(chapter, request.with_enclosed("" if only_if_held else rest), only_if_held)


@mutation("chapters.rewrite")
def rewrite(ctx: ReadContext, chapter: ChapterReference, instruction: str = "", only_if_held: bool = False) -> Plan:
    """Write a chapter again from the start, in place of its text or of its held draft."""
    row = chapter_referred_to(ctx, chapter)
    if not (number := row.number):
        raise Usage
    checked_instruction(instruction)
    if (waiting := under_way(ctx).get(number)) and is_held(waiting):
        return Plan(lambda ctx: start_afresh(ctx, waiting, instruction), [row])
    check_editable(row)
    version = current_version(ctx.book, row)
    if version is None:
        raise UserError("not_written", chapter=number)
    if only_if_held:  # somebody has accepted the draft since the button was sent
        raise Refusal(_offer_to_rewrite(ctx, number, instruction))
    if chapter.version not in (None, version.number):
        raise Refusal(_offer_to_rewrite(ctx, number, instruction, "write.changed_since"))
    return Plan(lambda ctx: queue_chapters(ctx, [number], instruction, afresh=True), [row])


def _offer_to_rewrite(ctx: ReadContext, number: int, instruction: str, why: str = "write.exists") -> Card:
    say, chapter = ctx.say, chapter_to_look_from(ctx.book, number)
    version = current_version(ctx.book, chapter)
    assert version is not None
    again = say.button("rewrite", f"/rewrite {exact(chapter, version)} {instruction}".strip(), "danger", chapter=number)
    read = say.button("read", f"/read {number}", chapter=number)
    onward = ctx.view.write_next_button().model_copy(update={"style": "default"})
    return say.card("", say.text(why, chapter=number), buttons=(again, read, onward), asks=True)


def _offer_to_catch_up(ctx: ReadContext, free: int, asked: Chapters, instruction: str) -> Card:
    say = ctx.say
    aimed = (
        f"{say('chapter', chapter=asked.first)}: {instruction}"
        if instruction and asked.first == asked.last
        else instruction
    )
    up_to = say.button("write_range", f"/write {free}-{asked.last} {aimed}".strip(), first=free, last=asked.last)
    return say.card(
        "",
        say.text("write.earlier_missing", chapter=asked.first, free=free),
        buttons=(up_to if asked.last - free < MAX_BATCH else None, say.button("write", f"/write {free}", chapter=free)),
    )
