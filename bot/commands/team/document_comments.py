"""Taking an online document's open comments as ours."""

from rapidfuzz import fuzz, process

from bot.cards import Text
from bot.context import WriteContext
from core.agents.revision import comments
from core.agents.revision.task import MOST_PARAGRAPHS
from core.book.chapters import current_version
from core.book.directory import person_for
from core.book.tables.documents import SharedDocument
from core.book.tables.manuscript import Chapter, Version
from core.text.errors import UserError
from core.text.strings import paragraphs_of, shorten
from core.transfer.round_trip import Part, Remark, Thread, lines_of

_SAME_PARAGRAPH = 60


def take_comments(
    ctx: WriteContext, document: SharedDocument, parts: list[Part], threads: list[Thread], wanted: set[int]
) -> tuple[list[Chapter], list[Text]]:
    """Add what is new in each thread. Return each such comment's chapter, and notes on those that must wait."""
    book, taken = ctx.book, dict(document.threads)
    still_open = {one.number: one for one in book.all(comments.open_comments())}
    for resolved in taken.keys() - {thread.id for thread in threads}:
        if ours := still_open.get(taken[resolved]["number"]):
            ours.dropped = True
            del taken[resolved]  # so that it comes back if it is reopened
    chapters, left = [], 0
    for thread in threads:
        known = taken.get(thread.id, {"number": 0, "replies": []})
        fresh = [one for one in thread.remarks if one.id not in known["replies"]]
        part = _part_quoted(parts, thread.quote)
        if not fresh or not part.chapter or part.chapter not in wanted:
            continue
        chapter = book.get(Chapter, part.chapter)
        if not (version := current_version(book, chapter)):
            continue
        if comment := still_open.get(known["number"]):
            comment.text = _worded(ctx, thread.remarks)
        else:
            indexes, text = _paragraphs_quoted(version, part, thread.quote), _worded(ctx, fresh)
            if thread.quote and not indexes:
                text = shorten(f"“{shorten(thread.quote, 60)}” {text}", comments.LONGEST - 1)
            try:
                comment = comments.add_comment(book, version, indexes, text, _author(ctx, fresh[0]))
            except UserError:  # the chapter has all the open comments that it may
                left += 1
                continue
            comment.audience = document.audience
        taken[thread.id] = {"number": comment.number, "replies": [one.id for one in thread.remarks]}
        chapters.append(chapter)
    document.threads = taken
    return chapters, [ctx.say.note("pull.comments_left", count=left, limit=comments.MOST_OPEN)] if left else []


def _author(ctx: WriteContext, remark: Remark) -> int:
    return person_for(ctx.tx, ctx.incoming.platform, ctx.incoming.app, remark.user, remark.name).id


def _worded(ctx: WriteContext, remarks: list[Remark]) -> str:
    replies = [ctx.say("pull.reply", name=ctx.view.name_of(_author(ctx, one)), text=one.text) for one in remarks[1:]]
    return shorten(" / ".join([remarks[0].text, *replies]), comments.LONGEST - 1)


def _part_quoted(parts: list[Part], quote: str) -> Part:
    """Return the first chapter that has the quotation. A comment on the whole document goes to the first of all."""
    chapters, start = [part for part in parts if part.chapter], "".join(lines_of(quote)[:1])
    exact = next((part for part in chapters if start in part.shown or start in part.heading), None)
    return exact or max(chapters, key=lambda part: fuzz.partial_ratio(start, part.shown))


def _paragraphs_quoted(version: Version, part: Part, quote: str) -> list[int]:
    """Find the quoted paragraphs in the book's text, which may have moved on from the document's."""
    paragraphs, found = paragraphs_of(version.text), set[int]()
    for piece in lines_of(quote):
        there = next((line for line in lines_of(part.shown) if piece in line), piece)
        if best := process.extractOne(there, paragraphs, scorer=fuzz.ratio, score_cutoff=_SAME_PARAGRAPH):
            found.add(best[2])
    return sorted(found)[:MOST_PARAGRAPHS]
