"""Commenting on a chapter, and having its comments worked in."""

import re

from bot.actions import Call, Confirmation, Plan, mutation, query
from bot.cards import Card, Item, Text
from bot.commands.chapter_lookup import chapter_meant, take_place, version_meant
from bot.commands.command import Request
from bot.commands.revising.pointing import passage_meant
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import plain, take_page, whole_number
from bot.views.versions import chapter_name, chapter_names, handle
from core.agents.revision import comments
from core.agents.revision.payloads import RevisionArguments
from core.agents.revision.task import MOST_PARAGRAPHS, REVISION
from core.book.chapters import check_editable
from core.book.tables.manuscript import Chapter
from core.book.tables.team import Comment
from core.book.tables.workspaces import Role
from core.text.errors import UserError
from core.text.spans import paragraph_spans
from core.text.strings import shorten

_UP_TO = re.compile(r"(?<![a-z])n(\d{1,9})$")


def parse_add(request: Request) -> Call:
    return add(request.text, request.quoted) if request.text else show()


@mutation("comments.add", Role.READER, confirmation=Confirmation.OWN_WORDS, reply="filtered")
def add(ctx: ReadContext, text: str, quoted: str = "") -> Plan | Call:
    """Comment on a chapter or a quoted passage. The text may begin with the chapter's number or title."""
    say, place = ctx.say, take_place(ctx, text)
    if not place.rest:
        return show(text)
    chapter, version, spans = passage_meant(ctx, place, quoted)
    paragraphs = enumerate(paragraph_spans(version.text))
    indexes = [at for at, (first, last) in paragraphs if any(start < last and first < end for start, end in spans)]

    def apply(ctx: WriteContext) -> Card:
        made = comments.add_comment(ctx.book, version, indexes[:MOST_PARAGRAPHS], place.rest, ctx.person.id)
        count = len(comments.open_on(ctx.book, chapter))
        return say.card(
            "",
            say.text("comment.added", number=made.number, name=chapter_name(ctx.view, chapter)),
            Text(text=shorten(made.passages[0]["quotation"], 60), style="quote") if made.passages else None,
            buttons=(
                say.button("comments", f"/comments {handle(chapter)}", count=count),
                say.button("drop_comment", f"/comments drop N{made.number}"),
            ),
            tone="success",
        )

    return Plan(apply, [chapter])


def parse_show(request: Request) -> Call:
    page, chapter = take_page(request.text)
    return show(chapter, page)


@query("comments.show", reply="filtered")
def show(ctx: ReadContext, chapter_named: str = "", page_number: int = 1) -> Card:
    """List a chapter's open comments: by default, those of the chapter last commented on."""
    say, view, place = ctx.say, ctx.view, take_place(ctx, chapter_named)
    if place.rest:
        raise Usage
    everywhere = ctx.book.all(comments.open_comments())
    chapter = place.chapter or (ctx.book.get(Chapter, everywhere[-1].chapter_id) if everywhere else None)
    here = [one for one in everywhere if chapter and one.chapter_id == chapter.id]
    if not (chapter and here):
        return say.card("", say.text("comment.none"), say.note("command.comment"))
    page = view.page(here, page_number, f"/comments {handle(chapter)}")
    others = [
        ctx.book.get(Chapter, one) for one in dict.fromkeys(one.chapter_id for one in everywhere) if one != chapter.id
    ]
    # It names the last comment, so that none is worked in that came after this list.
    apply = say.button(
        "apply_comments", f"/comments apply {handle(chapter)} N{here[-1].number}", "primary", count=len(here)
    )
    return say.card(
        say("comment.title", name=chapter_name(view, chapter)),
        *(_item(ctx, one) for one in page.items),
        page.position,
        say.note("comment.elsewhere", names=chapter_names(view, others)) if others else None,
        say.note("comment.hint", number=page.items[0].number),
        buttons=(apply, *page.buttons),
    )


def _item(ctx: ReadContext, one: Comment) -> Item:
    about = [f"“{shorten(passage['quotation'], 24)}”" for passage in one.passages[:1]]
    return Item(
        text=f"N{one.number} {shorten(one.text, 300)}", note=" · ".join([ctx.view.name_of(one.person_id), *about])
    )


def parse_revise(request: Request) -> Call:
    up_to = _UP_TO.search(plain(request.text))
    return revise(request.text[: up_to.start()].strip(), int(up_to[1])) if up_to else revise(request.text)


@mutation("comments.apply")
def revise(ctx: ReadContext, chapter_named: str = "", up_to: int | None = None) -> Plan:
    """Revise a chapter by its open comments, or by those up to a number."""
    book, say, place = ctx.book, ctx.say, take_place(ctx, chapter_named)
    if place.rest:
        raise Usage
    latest = next(reversed(book.all(comments.open_comments())), None)
    chapter = chapter_meant(ctx, place.chapter or (book.get(Chapter, latest.chapter_id) if latest else None))
    check_editable(chapter)
    waiting = [one for one in comments.open_on(book, chapter) if up_to is None or one.number <= up_to]
    if not waiting:
        raise UserError("no_comments")
    version = version_meant(ctx, chapter, None)
    taken = comments.one_revisions_worth(waiting)

    def apply(ctx: WriteContext) -> Card:
        task = ctx.submit(REVISION, RevisionArguments(edits=[comments.as_edit(version, taken)]), chapter.id)
        for one in taken:
            one.task_id = task.id
        left = say.note("comment.left", count=len(waiting) - len(taken)) if len(taken) < len(waiting) else None
        return say.card("", say.text("comment.applying", count=len(taken), name=chapter_name(ctx.view, chapter)), left)

    return Plan(apply, [chapter])


def parse_drop(request: Request) -> Call:
    if (number := whole_number(request.text, prefix="n")) is None:
        raise Usage
    return drop(number)


@mutation("comments.drop", Role.READER, higher_role=Role.WRITER, proposable=False, reply="filtered")
def drop(ctx: ReadContext, number: int) -> Plan:
    """Withdraw a comment. Somebody else's takes a writer."""
    found = next((one for one in ctx.book.all(comments.open_comments()) if one.number == number), None)
    if found is None:
        raise UserError("no_such_comment", number=number)

    def apply(ctx: WriteContext) -> Card:
        found.dropped = True
        return ctx.say.card("", ctx.say.text("comment.dropped", number=number), Text(text=found.text, style="quote"))

    return Plan(apply, role=None if found.person_id == ctx.person.id else Role.WRITER)
