"""Listing a chapter's versions, comparing two, and choosing one."""

from bot.actions import Call, Confirmation, Plan, mutation, query
from bot.cards import Card
from bot.commands.chapter_lookup import chapter_meant, take_version, version_meant
from bot.commands.command import Request
from bot.commands.revising.impact import follow_up
from bot.commands.revising.places import PlaceName, find_place, take_place_name
from bot.commands.writing.chapter_tasks import end_wait_for
from bot.context import ReadContext, Refusal, Usage, WriteContext
from bot.parsing import plain, take_page
from bot.views.review import broken_rules
from bot.views.versions import chapter_name, diff_card, exact, handle, large_cut_card, read_button, version_item
from core.agents.extraction.extract import is_unread
from core.agents.revision.adopting import adopt, check_can_take_text, former_version, last_text_change
from core.agents.revision.takes import own_passage, text_with
from core.book.chapters import add_candidate, current_version, versions_of
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Chapter, Version, VersionStatus
from core.tasks.tables import TaskStatus

_PREVIOUS = ("上一版", "上一稿", "前一版", "原来的", "原版", "previous", "last")
_CONFIRM, _PASSAGE, _CANCEL = {"confirm", "确认"}, {"passage", "这段"}, {"cancel", "取消"}


def parse_show(request: Request) -> Call:
    page, text = take_page(request.text)
    place, rest = take_place_name(text)
    if rest:
        raise Usage
    return show(place, page)


@query("versions.show", reply="filtered")
def show(ctx: ReadContext, place: PlaceName, page_number: int = 1) -> Card:
    """List a chapter's versions, the newest first."""
    say, view, chapter = ctx.say, ctx.view, chapter_meant(ctx, find_place(ctx, place).chapter)
    version_meant(ctx, chapter, None)
    page = view.page(versions_of(ctx.book, chapter)[::-1], page_number, f"/versions {handle(chapter)}", size=5)
    hint = say.note("versions.hint", place=chapter.number or handle(chapter), version=page.items[-1].number)
    return say.card(
        say("versions.title", name=chapter_name(view, chapter)),
        *(version_item(view, chapter, version) for version in page.items),
        page.position,
        say.note("versions.locked") if chapter.published else hint,
        buttons=page.buttons,
    )


def parse_diff(request: Request) -> Call:
    page, text = take_page(request.text)
    place, rest = take_place_name(text)
    second, rest = take_version(rest)
    if rest:
        raise Usage
    return diff(place, second, page)


@query("versions.diff", reply="filtered")
def diff(ctx: ReadContext, place: PlaceName, second: int | None = None, page: int = 1) -> Card:
    """Compare a version with a second one, or else with the current or the previous one."""
    chapter = chapter_meant(ctx, find_place(ctx, place).chapter)
    named = version_meant(ctx, chapter, place.version)
    current = current_version(ctx.book, chapter)
    if second is not None:
        return diff_card(ctx.view, chapter, named, version_meant(ctx, chapter, second), page)
    if current and current is not named:
        old, new = (named, current) if named.status == VersionStatus.SUPERSEDED else (current, named)
        return diff_card(ctx.view, chapter, old, new, page)
    before = _before(ctx, chapter, named)
    if before is None:
        return ctx.say.card("", ctx.say.text("versions.only_one", name=chapter_name(ctx.view, chapter)))
    return diff_card(ctx.view, chapter, before, named, page)


def _before(ctx: ReadContext, chapter: Chapter, version: Version) -> Version | None:
    former = former_version(ctx.book, chapter) if chapter.current_version_id else None
    others = [other for other in versions_of(ctx.book, chapter) if other is not version]
    return former or max(others, key=lambda other: (other.number < version.number, other.number), default=None)


def parse_use(request: Request) -> Call:
    place, rest = take_place_name(request.text, _PREVIOUS)
    words = set(plain(rest).split())
    if place.version is not None and words and words <= _CANCEL:
        return withdraw(place)
    if place.version is not None and words <= {*_CONFIRM, *_PASSAGE}:
        return use(place, bool(words & _PASSAGE), bool(words & _CONFIRM))
    if rest and (plain(rest) not in _PREVIOUS or place.version is not None):
        raise Usage
    return use(place) if rest else show(place)


@mutation("versions.use", confirmation=Confirmation.CHOICE)
def use(ctx: ReadContext, place: PlaceName, passage: bool = False, confirmed: bool = False) -> Plan | Card:
    """Put a version of a chapter into the book. With no version named, go back to the previous one.

    Of a take only its passage goes in. One that has been in the book comes back whole, unless `passage` is set.
    """
    chapter = chapter_meant(ctx, find_place(ctx, place).chapter)
    version = version_meant(ctx, chapter, place.version)
    # Just after a draw, "the last one" is what the drafts were drawn to replace.
    just_drawn = chapter.current_version_id and versions_of(ctx.book, chapter)[-1].status == VersionStatus.CANDIDATE
    if place.version is None and not just_drawn:
        before = _before(ctx, chapter, version)
        if before is None:
            raise Refusal(ctx.say.card("", ctx.say.text("versions.only_one", name=chapter_name(ctx.view, chapter))))
        version = before
    whole = place.version is None or (version.status == VersionStatus.SUPERSEDED and not passage)
    return plan_choice(ctx, chapter, version, whole=whole, confirmed=confirmed)


@mutation("versions.withdraw", confirmation=Confirmation.CHOICE, proposable=False)
def withdraw(ctx: ReadContext, place: PlaceName) -> Plan | Card:
    """Turn down a version that waits to go into the book. It stays among the chapter's versions."""
    chapter = chapter_meant(ctx, find_place(ctx, place).chapter)
    version, name = version_meant(ctx, chapter, place.version), chapter_name(ctx.view, chapter)
    if version.id == chapter.current_version_id:
        return _already_current(ctx, chapter, version, "use.already")

    def apply(ctx: WriteContext) -> Card:
        if version.status == VersionStatus.CANDIDATE:
            version.status = VersionStatus.REJECTED
        return ctx.say.card("", ctx.say.text("use.withdrawn", name=name, version=version.number))

    return Plan(apply, [chapter])


def plan_choice(
    ctx: ReadContext, chapter: Chapter, version: Version, *, whole: bool = True, confirmed: bool = False
) -> Plan | Card:
    current = current_version(ctx.book, chapter)
    text = text_with(ctx.book, current, version) if current and current is not version and not whole else version.text
    if current and text == current.text != version.text:
        version = current
    if current is not version:
        check_can_take_text(ctx.book, chapter)
    elif not is_unread(ctx.book, chapter):
        return _already_current(ctx, chapter, version, "use.already")
    confirm = "" if whole else f"/use {exact(chapter, version)} passage confirm"
    if not confirmed and (question := large_cut_card(ctx.view, chapter, version, text, confirm)):
        return question

    def apply(ctx: WriteContext) -> Card:
        is_retitled = current and not whole and current.title != version.title and own_passage(ctx.book, version)
        if current is None or (text == version.text and not is_retitled):
            return choose(ctx, chapter, version, "use")
        rehearsal = version.rehearsal or current.rehearsal
        merged = add_candidate(ctx.book, chapter, title=current.title, text=text, origin="passage", rehearsal=rehearsal)
        card, note = choose(ctx, chapter, merged, "use"), ctx.say.text("use.merged", version=version.number)
        return card.opening_with(note)

    return Plan(apply, [chapter])


def _already_current(ctx: ReadContext, chapter: Chapter, version: Version, key: str) -> Card:
    told = ctx.say.text(key, name=chapter_name(ctx.view, chapter), version=version.number)
    return ctx.say.card("", told, buttons=(ctx.say.button("versions", f"/versions {handle(chapter)}"),))


def choose(ctx: WriteContext, chapter: Chapter, version: Version, reason: str) -> Card:
    """Put a version into the book at once. Reading it into memory follows, in the same changeset."""
    say, view, former = ctx.say, ctx.view, current_version(ctx.book, chapter)
    name = chapter_name(view, chapter)
    if former is version:
        unread = is_unread(ctx.book, chapter)
        if unread:
            follow_up(ctx, _last_change(ctx, chapter))
        return _already_current(ctx, chapter, version, "use.rereading" if unread else "use.already")
    with ctx.changing(reason, chapter=chapter.number or 0, version=version.number) as changes:
        adopt(changes, chapter, version)
    assert changes.changeset is not None
    end_wait_for(ctx, chapter, TaskStatus.COMPLETED)  # this is what it waited for
    follow_up(ctx, changes.changeset)
    return say.card(
        say(f"use.done_{reason}", name=name, version=version.number),
        say.text("use.length", length=view.length(version.length)),
        say.note("use.former_kept", version=former.number, length=view.length(former.length)) if former else None,
        *broken_rules(view, version),
        say.note("half.note" if chapter.unfinished else "use.next"),
        buttons=(
            say.undo_button(changes.changeset),
            say.button("diff", f"/diff {exact(chapter, former)} v{version.number}") if former else None,
            read_button(view, chapter, version),
            say.button("finished", f"/keep {handle(chapter)}") if chapter.unfinished else None,
        ),
        tone="success",
    )


def _last_change(ctx: ReadContext, chapter: Chapter) -> Changeset:
    changeset = last_text_change(ctx.book, chapter)
    assert changeset is not None
    return changeset
