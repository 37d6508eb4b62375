"""Reading a manuscript into memory, and analysing one. Both show their price before anything is spent."""

import re
from typing import Literal

from sqlalchemy import Select

from bot.actions import Call, Confirmation, Plan, mutation
from bot.cards import Card, Item
from bot.commands.books.source_books import editable_book_named
from bot.commands.command import Request
from bot.commands.task_start import submitting
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import Chapters, plain, rest_after, take_chapters
from bot.views import amounts
from bot.views.analysis import analysis_card, skill_from
from bot.views.progress import still_going_card
from core.agents.analysis.note_reading import quote_for_notes
from core.agents.analysis.task import ANALYSIS, STUDY
from core.agents.estimates import Work, price_of
from core.agents.extraction.bulk import Quote, ReadingArguments, quote, unread
from core.book.changesets import changing
from core.book.chapters import find_chapter, last_written_number
from core.book.scope import Book
from core.book.tables.entries import Subkind
from core.book.tables.manuscript import Chapter
from core.memory import notes
from core.memory.filling import has_unfilled
from core.memory.guidance.skills import install
from core.memory.outline import part_of_plan
from core.tasks import queue
from core.text.errors import UserError

# Enough to know who is where, and what is going on.
LATEST_CHAPTERS = 10
OPENING_CHAPTERS = 30
_GO = re.compile(r"go\b|开始")
_SAVE = re.compile(r"save\b|存[到进]?")
_ALL = ("all", "全部", "全书")

Purpose = Literal["learn", "analyse"]
_KINDS = {"learn": STUDY, "analyse": ANALYSIS}


def parse_learn(request: Request) -> Call:
    return _parse("learn", request.text)


def parse_analyse(request: Request) -> Call:
    saving = _SAVE.match(plain(request.text))
    return save(rest_after(request.text, saving.end())) if saving else _parse("analyse", request.text)


def _parse(purpose: Purpose, text: str) -> Call:
    confirmed = _GO.match(plain(text))
    asked, rest = take_chapters(rest_after(text, confirmed.end()) if confirmed else text)
    if plain(rest) not in ("", *_ALL):
        raise Usage
    return start(purpose, asked) if confirmed else offer(purpose, asked, whole=bool(rest))


@mutation("study.start")
def start(ctx: ReadContext, purpose: Purpose, asked: Chapters | None = None) -> Plan | Card:
    """Read chapters into memory, or analyse them: by default, the whole book."""
    if answer := _already_done_or_running(ctx, purpose):
        return answer
    has_chapters = last_written_number(ctx.book)
    first, end = _bounds(ctx.book, _span(ctx.book, purpose, asked)) if has_chapters else (None, None)
    for_sheets = purpose == "learn"
    count = quote(ctx.book, unread(first, end, for_sheets=for_sheets), 0, 0).chapters
    reading = ReadingArguments(
        first=first.id if first else None, last=end.id if end else None, count=count, for_sheets=for_sheets
    )
    return submitting(_KINDS[purpose], reading)


def _already_done_or_running(ctx: ReadContext, purpose: Purpose) -> Plan | Card | None:
    book, say = ctx.book, ctx.say
    has_unread_notes = purpose == "learn" and bool(notes.unlearnt(book))
    if not (last_written_number(book) or (purpose == "learn" and notes.has_notes(book))):
        raise UserError("nothing_to_study")
    if purpose == "learn" and not has_unread_notes and _has_read_the_chapters(book):
        return say.card("", say.text("study.all_read"), buttons=(ctx.view.write_next_button(),))
    going = next((task for task in queue.unfinished_tasks(book) if task.kind == _KINDS[purpose].name), None)
    if going is None:
        return None

    def follow(ctx: WriteContext) -> Card:
        queue.join_audience(going, ctx.listener)
        return still_going_card(ctx.view, going)

    return Plan(follow)


def _has_read_the_chapters(book: Book) -> bool:
    return not last_written_number(book) or bool(
        not book.first(unread(for_sheets=True)) and part_of_plan(book, Subkind.BRIEF)
    )


def _span(book: Book, purpose: Purpose, asked: Chapters | None) -> tuple[int, int]:
    last = last_written_number(book)
    if asked and not 1 <= asked.first <= min(asked.last, last):
        raise Usage
    if asked and asked.may_be_a_count:
        return (max(1, last - asked.first + 1), last) if purpose == "learn" else (1, asked.first)
    return (asked.first, min(asked.last, last)) if asked else (1, last)


@mutation("study.offer", confirmation=Confirmation.NONE)
def offer(ctx: ReadContext, purpose: Purpose, asked: Chapters | None = None, whole: bool = False) -> Plan | Card:
    """Show the price of reading or analysing chapters, or the latest analysis. A task under way is followed."""
    book, say, last = ctx.book, ctx.say, last_written_number(ctx.book)
    if purpose == "analyse" and not (asked or whole) and (done := queue.latest_completed(book, ANALYSIS)):
        return analysis_card(ctx.view, done)
    if answer := _already_done_or_running(ctx, purpose):
        return answer
    of_notes = quote_for_notes(book) if purpose == "learn" else Quote(0, 0, 0, 0)
    if of_notes.calls and _has_read_the_chapters(book):
        return _offer_for_notes(ctx, of_notes)
    span, calls_after = _span(book, purpose, asked), 2 if purpose == "learn" else 1
    part = (max(1, last - LATEST_CHAPTERS + 1), last) if purpose == "learn" else (1, min(OPENING_CHAPTERS, last))
    # Sums need every chapter, so the latest alone are not offered to a book that lacks only its sheets.
    only_sheets = purpose == "learn" and has_unfilled(book) and not book.first(unread())
    spans = [span] if asked or whole or only_sheets else list(dict.fromkeys([part, span]))
    spans = [one for one in spans if book.first(_unread_in(book, one, purpose))] or spans[-1:]
    quotes = [quote(book, _unread_in(book, one, purpose), ctx.settings.context_tokens, calls_after) for one in spans]
    items = [
        Item(
            text=say("study.span", first=first, last=end, count=price.chapters),
            note=_price(ctx, price, of_notes),
        )
        for (first, end), price in zip(spans, quotes, strict=True)
    ]
    return say.card(
        say(f"study.offer.{purpose}"),
        None if only_sheets else say.text(f"study.why.{purpose}"),
        say.text("study.why.sheets") if purpose == "learn" and has_unfilled(book) else None,
        *items,
        say.note("notes.read_too") if of_notes.calls else None,
        say.note("rehearsal_brief") if ctx.settings.model.rehearsal else say.note("study.resumable"),
        buttons=tuple(
            say.button(
                "study",
                f"/{purpose} go {first}-{end}",
                "primary" if len(spans) == 1 else "default",
                first=first,
                last=end,
            )
            for first, end in spans
        ),
        asks=True,
    )


def _offer_for_notes(ctx: ReadContext, of_notes: Quote) -> Card:
    say = ctx.say
    # Whatever the book lacks of a brief, a world, a cast and a style is inferred from its chapters as well.
    rest = quote(ctx.book, unread(), ctx.settings.context_tokens, 2 if last_written_number(ctx.book) else 0)
    return say.card(
        say("study.offer.learn"),
        say.text("notes.why"),
        Item(text=say("notes.unread"), note=_price(ctx, rest, of_notes)),
        say.note("rehearsal_brief") if ctx.settings.model.rehearsal else say.note("study.resumable"),
        buttons=(say.button("study_notes", "/learn go", "primary"),),
        asks=True,
    )


def _price(ctx: ReadContext, of: Quote, of_notes: Quote) -> str:
    say, settings = ctx.say, ctx.settings
    # The last calls, which sum the book up, go to the planning model.
    last = 1 - of.chapters / max(of.calls, 1)
    shares = (("read_chapters", of, 1 - last), ("portray", of, last), ("read_notes", of_notes, 1))
    works = (Work(step, one.input_tokens * n, 0, one.output_tokens * n) for step, one, n in shares if one.calls)
    cost = amounts.quote_in_words(say, price_of(ctx.book, settings, works), settings.money.currency)
    return say("study.price", cost=cost, calls=of.calls + of_notes.calls)


def _bounds(book: Book, span: tuple[int, int]) -> tuple[Chapter | None, Chapter | None]:
    """Return a span's first and last existing chapters. None at a book's end takes in its prologue or epilogue."""
    present = (find_chapter(book, number) for number in range(span[0], span[1] + 1))
    first = next(filter(None, present), None)
    last = next(filter(None, (find_chapter(book, number) for number in range(span[1], span[0] - 1, -1))), None)
    if first is None:
        raise UserError("not_written", chapter=span[0])
    return first if span[0] > 1 else None, last if span[1] < last_written_number(book) else None


def _unread_in(book: Book, span: tuple[int, int], purpose: Purpose) -> Select[Chapter]:
    return unread(*_bounds(book, span), for_sheets=purpose == "learn")


@mutation("study.save_as_skill")
def save(ctx: ReadContext, name: str) -> Plan:
    """Save the latest analysis as a skill in the named book."""
    say, task = ctx.say, queue.latest_completed(ctx.book, ANALYSIS)
    skill = task and skill_from(ctx.view, task)
    if not skill:
        raise UserError("no_analysis")
    if not name:
        raise Usage
    target = editable_book_named(ctx, plain(name))
    if target is None:
        raise UserError("no_such_book", name=name[:60])

    def apply(ctx: WriteContext) -> Card:
        with changing(Book(ctx.tx, target.id), ctx.actor, "skill", name=skill.name) as changes:
            install(changes, skill)
        told = say.text("analysis.saved", name=skill.name, book=say.title_of(target))
        return say.card("", told, buttons=(say.button("switch", f"/switch {target.id}"),), tone="success")

    return Plan(apply)
