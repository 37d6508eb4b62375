"""Saving a chapter as half written, and finishing it."""

from bot.actions import Plan
from bot.cards import Card
from bot.commands.task_start import start
from bot.commands.writing.chapter_tasks import end_wait_for
from bot.context import WriteContext
from bot.views.versions import chapter_name
from core.agents.continuation import FINISHING, ORIGIN
from core.agents.review.task import REVIEW, ReviewArguments
from core.agents.revision.adopting import adopt
from core.agents.revision.payloads import ChangeArguments
from core.book.changesets import changing
from core.book.chapters import add_candidate, version_at_hand, versions_of
from core.book.details import title_of
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Chapter, Version, VersionStatus
from core.memory.outline import beats_of
from core.tasks.tables import TaskStatus
from core.transfer.pastes import OwnText


def own_version(ctx: WriteContext, chapter: Chapter, own: OwnText) -> Version:
    """Store an author's text as a version of the chapter, unless it is one already. It is not yet in the book."""
    book = ctx.book
    at_hand = version_at_hand(book, chapter)
    title = own.title or (at_hand.title if at_hand else title_of(beats_of(book, chapter)))
    return titled_version(ctx, chapter, title, own.text)


def titled_version(ctx: WriteContext, chapter: Chapter, title: str, text: str) -> Version:
    """The same as `own_version`, with exactly this title, even none."""
    book = ctx.book
    same = [one for one in versions_of(book, chapter) if (one.title, one.text) == (title, text)]
    if same:
        return next((one for one in same if one.id == chapter.current_version_id), same[-1])
    return add_candidate(book, chapter, title=title, text=text, origin="person", author_id=ctx.person.id)


def save_own_text(
    ctx: WriteContext, chapter: Chapter, version: Version, *, unfinished: bool, continues: Changeset | None = None
) -> Changeset | None:
    """Make an author's version the chapter's, as a change of its own unless it `continues` one."""
    book = ctx.book
    with changing(book, ctx.actor, "own_text", continues=continues, chapter=chapter.number or 0) as changes:
        adopt(changes, chapter, version)
        changes.update(chapter, unfinished=unfinished)
    end_wait_for(ctx, chapter, TaskStatus.CANCELLED)  # the author has taken the chapter over
    return changes.changeset


def plan_finish(chapter: Chapter) -> Plan:
    """Call a half-written chapter finished. Reading it into memory follows, in the same changeset.

    So does a review if the model wrote part of it, since nothing has checked that part. A review changes no text.
    """

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("finish", chapter=chapter.number or 0) as changes:
            changes.update(chapter, unfinished=False)
        assert changes.changeset is not None
        start(ctx, FINISHING, ChangeArguments(changeset=changes.changeset.id), chapter)
        kept = (VersionStatus.CURRENT, VersionStatus.SUPERSEDED)
        shared = any(one.origin == ORIGIN and one.status in kept for one in versions_of(ctx.book, chapter))
        if shared and chapter.current_version_id:
            start(ctx, REVIEW, ReviewArguments(version=chapter.current_version_id))
        say = ctx.say
        return say.card(
            "",
            say.text("half.finished_reviewing" if shared else "half.finished", name=chapter_name(ctx.view, chapter)),
            buttons=(
                ctx.view.write_next_button(),
                say.button("review_it", f"/review {chapter.number}") if chapter.number and not shared else None,
                say.undo_button(changes.changeset),
            ),
            tone="success",
        )

    return Plan(apply, [chapter])
