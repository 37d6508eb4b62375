"""Commenting on a chapter, and having its comments worked in."""

import re

from bot.cards import Card, Item, Text
from bot.commands.places import chapter_meant, take_place, version_meant
from bot.commands.revising import passage_meant
from bot.parsing import plain, take_page, whole_number
from bot.turn import Turn, Usage
from bot.views.versions import chapter_name, chapter_names, handle
from core.desk import comments
from core.desk.tables import Comment
from core.errors import Problem
from core.manuscript.chapters import check_editable
from core.manuscript.tables import Chapter, VersionStatus
from core.revising.revision_task import MOST_PARAGRAPHS, REVISION
from core.text import shorten
from core.workspaces.tables import Role

_UP_TO = re.compile(r"n(\d{1,9})")


def comment(turn: Turn, arguments: str) -> Card:
    say, place = turn.say, take_place(turn, arguments)
    if not place.rest:
        return show(turn, arguments)
    chapter, version, indexes = passage_meant(turn, place)
    made = comments.add_comment(turn.book, version, indexes[:MOST_PARAGRAPHS], place.rest, turn.person.id)
    count = len(comments.open_on(turn.book, chapter))
    return say.card(
        "",
        say.text("comment.added", number=made.number, name=chapter_name(turn.view, chapter)),
        Text(text=shorten(made.passages[0]["quotation"], 60), style="quote") if made.passages else None,
        buttons=(
            say.button("comments", f"/comments {handle(chapter)}", count=count),
            say.button("drop_comment", f"/comments drop N{made.number}"),
        ),
        tone="success",
    )


def show(turn: Turn, arguments: str) -> Card:
    say, view, (number, arguments) = turn.say, turn.view, take_page(arguments)
    place = take_place(turn, arguments)
    if place.rest:
        raise Usage
    everywhere = turn.book.all(comments.open_comments())
    chapter = place.chapter or (turn.book.get(Chapter, everywhere[-1].chapter_id) if everywhere else None)
    here = [one for one in everywhere if chapter and one.chapter_id == chapter.id]
    if not (chapter and here):
        return say.card("", say.text("comment.none"), say.note("command.comment"))
    page = view.page(here, number, f"/comments {handle(chapter)}")
    others = [
        turn.book.get(Chapter, one) for one in dict.fromkeys(one.chapter_id for one in everywhere) if one != chapter.id
    ]
    # It names the last comment, so that none is worked in that came after this list.
    apply = say.button(
        "apply_comments", f"/comments apply {handle(chapter)} N{here[-1].number}", "primary", count=len(here)
    )
    return say.card(
        say("comment.title", name=chapter_name(view, chapter)),
        *(_item(turn, one) for one in page.items),
        page.position,
        say.note("comment.elsewhere", names=chapter_names(view, others)) if others else None,
        say.note("comment.hint", number=page.items[0].number),
        buttons=(apply, *page.buttons),
    )


def _item(turn: Turn, one: Comment) -> Item:
    about = [f"“{shorten(passage['quotation'], 24)}”" for passage in one.passages[:1]]
    return Item(
        text=f"N{one.number} {shorten(one.text, 300)}", note=" · ".join([turn.view.name_of(one.person_id), *about])
    )


def apply(turn: Turn, arguments: str) -> Card:
    book, say, place = turn.book, turn.say, take_place(turn, arguments)
    up_to = _UP_TO.fullmatch(plain(place.rest))
    if place.rest and not up_to:
        raise Usage
    latest = book.first(comments.open_comments().order_by(None).order_by(Comment.number.desc()))
    chapter = chapter_meant(turn, place.chapter or (book.get(Chapter, latest.chapter_id) if latest else None))
    check_editable(chapter)
    waiting = [one for one in comments.open_on(book, chapter) if not up_to or one.number <= int(up_to[1])]
    if not waiting:
        raise Problem("no_comments")
    version = version_meant(turn, chapter, None)
    taken = comments.one_revisions_worth(waiting)
    draft = {} if version.status == VersionStatus.CURRENT else {"draft": version.id}
    task = turn.submit(REVISION, chapter.id, instruction="", edits=[comments.as_edit(version, taken) | draft])
    for one in taken:
        one.task_id = task.id
    left = say.note("comment.left", count=len(waiting) - len(taken)) if len(taken) < len(waiting) else None
    return say.card("", say.text("comment.applying", count=len(taken), name=chapter_name(turn.view, chapter)), left)


def drop(turn: Turn, arguments: str) -> Card:
    number = whole_number(arguments, prefix="n")
    if number is None:
        raise Usage
    found = turn.book.first(comments.open_comments().where(Comment.number == number))
    if found is None:
        raise Problem("no_such_comment", number=number)
    if found.person_id != turn.person.id and not turn.role.covers(Role.WRITER):
        raise Problem("not_allowed", needed=turn.say("role.writer"), role=turn.say(f"role.{turn.role}"))
    found.dropped = True
    return turn.say.card("", turn.say.text("comment.dropped", number=number), Text(text=found.text, style="quote"))
