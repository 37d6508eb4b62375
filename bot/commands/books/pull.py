"""Bringing an online document's edits and comments back into the book.

It takes two rounds, since no call is made inside a transaction: the first checks the request and puts it back into
the inbox with the document's token, the channel fetches that, and the second merges it.
"""

import re
import secrets
from collections import Counter
from collections.abc import Iterator

from sqlalchemy import or_, select

from bot.actions import Call, Plan, mutation
from bot.cards import Block, Card, Item, Text
from bot.commands.command import Request
from bot.commands.revising.versions import choose
from bot.commands.team.document_comments import take_comments
from bot.commands.writing.half_written import own_version
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import Chapters, take_chapters
from bot.views.approval import approve_button
from bot.views.review import broken_rules
from bot.views.versions import chapter_name, diff_card, exact, handle, large_cut_card
from core.agents.revision.adopting import check_can_take_text
from core.book.chapters import current_version
from core.book.tables.documents import SharedDocument
from core.book.tables.manuscript import Chapter, Version, VersionStatus
from core.book.tables.workspaces import Chat
from core.tasks.messages.inbox import hand_in
from core.tasks.messages.tables import InboxStatus, Upload
from core.text.errors import UserError
from core.text.merge import Overlap, merge
from core.text.strings import shorten
from core.transfer.pastes import OwnText
from core.transfer.round_trip import Part, Snapshot, folded, heading_of, lines_of, restored, split

_NAMED = re.compile(r"d(\d{1,9})\b\s*", re.IGNORECASE)
_MOST_OVERLAPS = 3
_CHOSEN = (VersionStatus.CURRENT, VersionStatus.SUPERSEDED)


def parse(request: Request) -> Call:
    named = _NAMED.match(request.text)
    asked, rest = take_chapters(request.text[named.end() if named else 0 :])
    if rest or (asked and asked.version):
        raise Usage
    return pull(asked, int(named[1]) if named else None)


@mutation("document.pull")
def pull(ctx: ReadContext, asked: Chapters | None = None, number: int | None = None) -> Plan:
    """Bring back the edits and comments from the chapters' latest online document: by default, from the last made."""
    documents = _documents_meant(ctx, asked, number)
    if not documents:
        raise UserError("doc_none")
    if not ctx.incoming.document:
        return Plan(lambda ctx: _ask_for(ctx, documents, asked))
    content = ctx.tx.scalars(select(Upload.content).where(Upload.inbox_id == ctx.inbox_id)).one()
    snapshot = Snapshot.model_validate_json(content)
    if not snapshot.text.strip():
        raise UserError(f"doc_{snapshot.failure or 'emptied'}", scope=snapshot.scope)
    return Plan(lambda ctx: _bring_back(ctx, documents[0], asked, snapshot))


def _documents_meant(ctx: ReadContext, asked: Chapters | None, number: int | None) -> list[SharedDocument]:
    """Choose among this app's documents. One that was made in a private chat is brought back only from there."""
    ours = select(Chat.key).where(Chat.platform == ctx.chat.platform, Chat.app == ctx.chat.app)
    within_reach = SharedDocument.chat_key.in_(ours.where(or_(Chat.is_group, Chat.key == ctx.chat.key)))
    query = select(SharedDocument).where(within_reach).order_by(SharedDocument.id.desc())
    if number is not None or not asked:
        return ctx.book.all((query if number is None else query.where(SharedDocument.id == number)).limit(1))
    latest: dict[int, SharedDocument] = {}
    wanted = _chapters_asked(ctx, asked)
    for document in ctx.book.all(query):
        latest = {part["chapter"]: document for part in document.parts if part["chapter"] in wanted} | latest
    return sorted(set(latest.values()), key=lambda document: document.id)


def _chapters_asked(ctx: ReadContext, asked: Chapters | None) -> set[int]:
    query = select(Chapter.id)
    return set(ctx.book.all(query.where(Chapter.number.between(asked.first, asked.last)) if asked else query))


def _ask_for(ctx: WriteContext, documents: list[SharedDocument], asked: Chapters | None) -> None:
    again = ctx.incoming.model_dump(mode="json", exclude={"inference", "attachments", "mentions", "quoted_id", "run"})
    again |= {"kind": "click" if ctx.incoming.kind == "click" else "message", "workspace": ctx.book.id}
    for document in documents:
        text = f"/doc pull D{document.id}" + (f" {asked.first}-{asked.last}" if asked else "")
        key = f"pull:{secrets.token_hex(16)}"
        payload = again | {"text": text, "dedupe_key": key, "document": document.token}
        hand_in(ctx.tx, ctx.chat.key, key, payload, InboxStatus.RECEIVED)


def _bring_back(ctx: WriteContext, document: SharedDocument, asked: Chapters | None, snapshot: Snapshot) -> Card:
    say, wanted = ctx.say, _chapters_asked(ctx, asked)
    parts = [_settled(ctx, Part.model_validate(one)) for one in document.parts]
    edited, stray = split(parts, snapshot.text)
    changed = [
        at
        for at, (was, now) in enumerate(zip(parts, edited, strict=True))
        if was.chapter in wanted and folded(f"{was.heading}\n{was.shown}") != folded(f"{now.heading}\n{now.shown}")
    ]
    blocks: list[Block] = []
    for at in changed:
        parts[at], shown = _take_edits(ctx, parts[at], edited[at], in_full=len(changed) == 1)
        blocks += shown
    document.parts = [part.model_dump(mode="json") for part in parts]
    blocks = blocks or [say.text("pull.no_edits")]
    if stray:
        blocks.append(say.text("pull.stray", count=len(stray), text=shorten(stray[0], 40)))
    if snapshot.threads is None:
        blocks.append(say.note(f"pull.comments_{'scope' if snapshot.scope else 'failed'}", scope=snapshot.scope))
    else:
        commented, notes = take_comments(ctx, document, edited, snapshot.threads, wanted)
        for chapter, count in Counter(commented).items():
            button = say.button("pulled_comments", f"/comments {handle(chapter)}")
            text = say("pull.comments", name=chapter_name(ctx.view, chapter), count=count)
            blocks.append(Item(text=text, buttons=(button,)))
        blocks += notes
    return say.card(say("pull.title"), *blocks)


def _settled(ctx: ReadContext, part: Part) -> Part:
    """Move a part on to its large cut, if that has been confirmed since."""
    return part.held[1] if part.held and ctx.book.get(Version, part.held[0]).status in _CHOSEN else part


def _take_edits(ctx: WriteContext, was: Part, now: Part, *, in_full: bool) -> tuple[Part, list[Block]]:
    """Merge one chapter's edits into the book. Return the part to merge from next time, and what to show."""
    book, say, view = ctx.book, ctx.say, ctx.view
    chapter = book.get(Chapter, was.chapter or 0)
    name, current = chapter_name(view, chapter), current_version(book, chapter)
    if chapter.removed or current is None:
        return was, [say.text("pull.removed", heading=was.heading)]
    if not lines_of(now.shown):
        return was, [say.text("pull.emptied", name=name)]
    try:
        check_can_take_text(book, chapter)
    except UserError as problem:
        return was, [say.text("pull.refused", name=name, why=say.problem(problem))]
    base = book.get(Version, was.version or 0).text if was.base is None else was.base
    now = now.model_copy(update={"base": (theirs := restored(base, was.shown, now.shown))})
    title = heading_of(now.heading).title if folded(now.heading) != folded(was.heading) else ""
    merged = merge(base, current.text, theirs, keep="mine")
    version = own_version(ctx, chapter, OwnText(merged.text, title=title or current.title))
    blocks: list[Block] = []
    if question := large_cut_card(view, chapter, version, merged.text):
        now = was.model_copy(update={"held": (version.id, now)})
        blocks += [Text(text=question.title, style="heading"), *question.blocks]
        blocks.append(Item(text=name, buttons=question.buttons))
    elif version is not current:
        undo, diff, *_ = choose(ctx, chapter, version, "replace").buttons
        text = say("pull.done" if current.text == base else "pull.merged", name=name, version=version.number)
        blocks.append(Item(text=text, buttons=tuple(filter(None, (undo, diff, approve_button(view, version))))))
        blocks += [*(diff_card(view, chapter, current, version, 1).blocks if in_full else ())]
        blocks += broken_rules(view, version)
    if merged.overlaps:
        other = OwnText(merge(base, current.text, theirs, keep="theirs").text, title=version.title)
        blocks += _overlaps(ctx, chapter, own_version(ctx, chapter, other), merged.overlaps, in_full=in_full)
    return now, blocks


def _overlaps(
    ctx: ReadContext, chapter: Chapter, other: Version, overlaps: list[Overlap], *, in_full: bool
) -> Iterator[Block]:
    say, place = ctx.say, exact(chapter, other)
    yield Item(
        text=say("pull.overlaps", name=chapter_name(ctx.view, chapter), count=len(overlaps), version=other.number),
        buttons=(say.button("use_document", f"/use {place}"), say.button("diff", f"/diff {place}")),
    )
    for overlap in overlaps[: _MOST_OVERLAPS if in_full else 1]:
        for side, text in zip(("in_book", "in_document"), overlap, strict=True):
            yield say.text(f"pull.{side}", text=shorten(text.strip(), 300) or say("pull.deleted"))
