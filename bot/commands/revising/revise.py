"""Asking for a passage to be revised, and for several versions to choose from."""

import re

from bot.actions import Call, Confirmation, Plan, mutation
from bot.commands.chapter_lookup import (
    ChapterReference,
    Place,
    chapter_meant,
    chapter_of_card,
)
from bot.commands.command import Request
from bot.commands.planning.plan import checked_instruction
from bot.commands.revising.places import PlaceName, find_place, split_place, stored
from bot.commands.revising.pointing import Pointer, passage_meant, take_pointer
from bot.commands.task_start import start
from bot.context import ReadContext, Usage
from bot.parsing import plain, rest_after
from bot.views.versions import chapter_name, handle
from core.agents.revision.adopting import check_can_take_text
from core.agents.revision.passages import times_in
from core.agents.revision.payloads import DrawingArguments, Edit, RevisionArguments, Selection
from core.agents.revision.takes import own_passage
from core.agents.revision.task import MOST_PARAGRAPHS, REVISION
from core.agents.revision.wishes import asks_to_delete
from core.agents.variants import DRAWING, MOST_DRAWN, USUAL_COUNT, ending_of
from core.book.chapters import check_editable, version_at_hand
from core.book.tables.manuscript import Chapter, VersionStatus
from core.book.tables.workspaces import Role
from core.memory.secrets import Censor, secrets_kept
from core.text.errors import UserError
from core.text.numbers import NUMBER, read_number
from core.text.spans import Span, deleted, joined_spans, paragraph_spans, stops_short, whole_sentences
from core.text.strings import paragraphs_of, shorten

_ENDING = re.compile(r"(?:的\s*)?(?:结尾|章末|收尾|endings?\b)")
_COUNT = re.compile(
    rf"(?:再?来|x)?\s*({NUMBER})\s*(?:[版稿个份]|versions?\b|takes?\b|(?=$|[\s,:;、。])(?!\s*(?:字|words)))"
)


def parse_revise(request: Request) -> Call:
    return revise(*split_place(request.text), request.quoted)


@mutation("chapter.revise", confirmation=Confirmation.OWN_WORDS)
def revise(ctx: ReadContext, place: PlaceName, instruction: str, quoted: str = "") -> Plan | Call:
    """Rework or delete the passage that is pointed at, or else the paragraphs that the instruction is about."""
    found = find_place(ctx, place, instruction)
    pointer, instruction = take_pointer(found.rest)
    if not instruction:
        raise Usage
    chapter, version, spans = passage_meant(ctx, found, quoted, pointer)
    check_editable(chapter)
    text, is_current = version.text, version.status == VersionStatus.CURRENT
    if not (spans or is_current) and own_passage(ctx.book, version):
        return draw_passage(PlaceName(ChapterReference(id=chapter.id), version.number), None, found.rest, 1)
    if spans and asks_to_delete(instruction):
        spans = joined_spans(text, spans)
        if any(start == end for start, end in spans):
            raise Usage
        if not deleted(text, spans[0]).strip():
            raise UserError("deletes_everything", chapter=chapter.number or 0)
    else:
        spans, instruction = _to_rework(chapter, text, spans, pointer, instruction)
    selections = [Selection(version=version.id, start=start, end=end) for start, end in spans]
    edit = Edit(chapter=chapter.id, findings=[], selections=selections, draft=None if is_current else version.id)
    asked = RevisionArguments(instruction=_checked(ctx, chapter, instruction), edits=[edit])
    return Plan(lambda ctx: start(ctx, REVISION, asked, chapter), [chapter])


def _to_rework(
    chapter: Chapter, text: str, spans: list[Span], pointer: Pointer | None, instruction: str
) -> tuple[list[Span], str]:
    """Widen quoted words to their sentences. The instruction then has to say which words were meant."""
    if not pointer or pointer.quotation:
        quoted, spans = spans, joined_spans(text, [whole_sentences(text, span) for span in spans])
        if pointer and (spans != quoted or not spans):
            instruction = f"“{pointer.quotation}” {instruction}"
    if sum(len(paragraphs_of(text[start:end])) for start, end in spans) > MOST_PARAGRAPHS:
        raise UserError("too_many_paragraphs", chapter=chapter.number or 0, limit=MOST_PARAGRAPHS)
    return spans, instruction


def _checked(ctx: ReadContext, chapter: Chapter, instruction: str) -> str:
    secret = Censor(secrets_kept(ctx.book, chapter)).leak_in(checked_instruction(instruction))
    # To a reader this would confirm a guess. Theirs becomes a proposal, and the editor who accepts it is told.
    if secret and ctx.role.covers(Role.WRITER):
        raise UserError("instruction_is_secret", entry=secret.label)
    return instruction


def parse_draw(request: Request) -> Call:
    return _draw_call(*split_place(request.text), request.quoted)


def _draw_call(place: PlaceName, text: str, quoted: str) -> Call:
    count, ending, pointer = None, False, None
    for _ in range(2):  # in either order
        if not (ending or pointer):
            pointer, text = take_pointer(text)
        if not (ending or pointer) and (found := _ENDING.match(plain(text[:20]))):
            ending, text = True, rest_after(text, found.end())
        if count is None and (found := _COUNT.match(plain(text[:20]))):
            count, text = read_number(found[1]), rest_after(text, found.end())
    count = USUAL_COUNT if count is None else count
    if pointer or ending or place.version is not None:
        return draw_passage(place, pointer, text, count, ending, quoted)
    return draw(place, text, count, quoted)


def _drawing(ctx: ReadContext, chapter: Chapter, instruction: str, count: int) -> DrawingArguments:
    if not 1 <= count <= MOST_DRAWN:
        raise UserError("too_many_drawn", limit=MOST_DRAWN)
    check_can_take_text(ctx.book, chapter)
    instruction = _checked(ctx, chapter, instruction)
    return DrawingArguments(instruction=instruction, replaces=chapter.current_version_id, count=count)


@mutation("chapter.draw")
def draw(
    ctx: ReadContext, place: PlaceName, instruction: str = "", count: int = USUAL_COUNT, quoted: str = ""
) -> Plan | Call:
    """Draft several versions of a chapter to choose from."""
    found = find_place(ctx, place, "" if count != USUAL_COUNT else instruction)
    if found.chapter and place == PlaceName():  # the instruction began with a title, and options may follow that
        return _draw_call(PlaceName(ChapterReference(id=found.chapter.id), found.version), found.rest, quoted)
    is_written = not found.chapter or (found.chapter.id and version_at_hand(ctx.book, found.chapter))
    if quoted and is_written and passage_meant(ctx, Place(found.chapter, None, ""), quoted)[2]:
        return draw_passage(place, None, instruction, count, quoted=quoted)
    chapter = chapter_meant(ctx, found.chapter or chapter_of_card(ctx, quoted))
    asked = _drawing(ctx, chapter, instruction, count)
    if chapter.number is None:
        raise UserError("unnumbered_not_drafted")
    return Plan(lambda ctx: start(ctx, DRAWING, asked, stored(ctx, chapter)), [chapter] if chapter.id else [])


@mutation("passage.draw", confirmation=Confirmation.OWN_WORDS)
def draw_passage(
    ctx: ReadContext,
    place: PlaceName,
    pointer: Pointer | None,
    instruction: str = "",
    count: int = USUAL_COUNT,
    ending: bool = False,
    quoted: str = "",
) -> Plan:
    """Draft several versions of one passage: the one pointed at, the ending, or the one that a take was drawn for."""
    chapter, version, spans = passage_meant(ctx, find_place(ctx, place), quoted, pointer)
    text, name = version.text, chapter_name(ctx.view, chapter)
    if pointer and not spans:
        problem = "passage_repeats" if times_in(text, pointer.quotation) else "passage_not_found"
        raise UserError(problem, name=name, passage=shorten(pointer.quotation, 20))
    spans, instruction = _to_rework(chapter, text, spans, pointer, instruction)
    if ending:  # everything from a quoted passage on
        paragraphs = paragraph_spans(text)
        first = next(start for start, end in paragraphs if end > spans[0][0]) if spans else None
        span = ending_of(text) if first is None else (first, paragraphs[-1][1])
        if span is None or span[0] == paragraphs[0][0]:
            raise UserError("no_ending_to_draw", chapter=chapter.number or 0)
    elif not (span := spans[0] if spans else own_passage(ctx.book, version)):
        raise UserError("which_passage", place=f"{chapter.number or handle(chapter)}v{version.number}")
    asked = _drawing(ctx, chapter, instruction, count)
    asked.selection, asked.ending = Selection(version=version.id, start=span[0], end=span[1]), ending
    asked.runs_on = bool(pointer and pointer.offsets) and span[0] == span[1] and stops_short(text, span[0])
    return Plan(lambda ctx: start(ctx, DRAWING, asked, chapter), [chapter])
