"""Taking an online document's open comments as ours."""

import re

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
    chapters, left, notes = [], 0, []
    for thread in threads:
        known = taken.get(thread.id, {"number": 0, "replies": []})
        fresh = [one for one in thread.remarks if one.id not in known["replies"]]
        places = _places_marked(parts, thread)
        part, lines = places[0]
        if not fresh or not wanted.intersection(one.chapter for one, _ in places):
            continue
        if places[1:] and known["number"] not in still_open:
            notes.append(ctx.say.note("pull.comment_unplaced", quote=shorten(thread.quote, 20), count=len(places)))
            continue
        chapter = book.get(Chapter, part.chapter or 0)
        if not (version := current_version(book, chapter)):
            continue
        if comment := still_open.get(known["number"]):
            comment.text = _worded(ctx, thread.remarks)
        else:
            indexes, text = _paragraphs_like(version, lines), _worded(ctx, fresh)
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
    notes += [ctx.say.note("pull.comments_left", count=left, limit=comments.MOST_OPEN)] if left else []
    return chapters, notes


def _author(ctx: WriteContext, remark: Remark) -> int:
    return person_for(ctx.tx, ctx.incoming.platform, ctx.incoming.app, remark.user, remark.name).id


def _worded(ctx: WriteContext, remarks: list[Remark]) -> str:
    replies = [ctx.say("pull.reply", name=ctx.view.name_of(_author(ctx, one)), text=one.text) for one in remarks[1:]]
    return shorten(" / ".join([remarks[0].text, *replies]), comments.LONGEST - 1)


def _places_marked(parts: list[Part], thread: Thread) -> list[tuple[Part, list[str]]]:
    """Return each chapter and lines that a comment may be on. One on the whole document goes to the first chapter."""
    chapters, pieces = [part for part in parts if part.chapter], lines_of(thread.quote)
    if not pieces:
        return [(chapters[0], [])]
    covering = re.compile("^.*{}.*$".format(re.escape("\n".join(pieces))), re.MULTILINE)
    places = [
        (part, lines_of(found))
        for part in chapters
        for found in covering.findall("\n".join([part.heading, *lines_of(part.shown)]))
    ]
    exact = [(part, lines) for part, lines in places if lines[0] in lines_of(thread.paragraph)]
    return exact or places or [(max(chapters, key=lambda part: fuzz.partial_ratio(pieces[0], part.shown)), pieces)]


def _paragraphs_like(version: Version, lines: list[str]) -> list[int]:
    """Find a document's lines in the book's text, which may have moved on."""
    paragraphs = paragraphs_of(version.text)
    found = (process.extractOne(line, paragraphs, scorer=fuzz.ratio, score_cutoff=_SAME_PARAGRAPH) for line in lines)
    return sorted({best[2] for best in found if best})[:MOST_PARAGRAPHS]
