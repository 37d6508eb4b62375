"""Renaming a character: a preview first, then one changeset."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from bot.actions import Call, Plan, mutation, query
from bot.cards import Button, Card, Item, Text
from bot.commands.command import Request
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import plain, take_page
from bot.views.versions import chapter_name, chapter_names
from core.agents import approval
from core.agents.revision.renaming import EVERY_DOUBT, Renamer, Survey, chapters_naming, rename, survey
from core.book.changesets import Changes
from core.book.read_ahead import read_ahead
from core.book.tables.entries import Kind
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Chapter
from core.memory.entities import find_alias
from core.memory.undo import RENAMING
from core.tasks import queue
from core.tasks.tables import QueueName
from core.text.errors import UserError
from core.text.strings import has_chinese

_BETWEEN = re.compile(r"(?:(?<!\s)\s++)?(?:改名[为叫成]?|改[为叫成]|换成|[=＝,，、|→]|->|\bto\b)\s*")
_EXCEPTIONS = re.compile(r"(?<![\s,，;；])[\s,，;；]++(除了|except\b|连同|including\b)[\s:：]*")
# The number is how many places the preview showed.
_CONFIRMED = re.compile(r"[\s,;]+(?:确认|confirm)\s*(\d{1,9})?$")
_MOST_SAMPLES, _MOST_SPARED, _HELD_A_PAGE = 3, 6, 5


def parse(request: Request) -> Call:
    page, text = take_page(request.text)
    confirmed = _CONFIRMED.search(plain(text))
    names, *lists = _EXCEPTIONS.split(text[: confirmed.start()] if confirmed else text)
    spared, included = list[str](), list[str]()
    for word, listed in zip(lists[::2], lists[1::2], strict=True):
        words = re.split(r"[\s,，、]+" if has_chinese(listed) else r"\s*,\s*", listed.strip())
        (spared if word in ("除了", "except") else included).extend(filter(None, words))
    included = [EVERY_DOUBT if word == "全部" else word for word in included]
    parts = [part.strip(' "“”「」') for part in _BETWEEN.split(names.strip())]
    old, new = parts if len(parts) == 2 and all(parts) else (names, "")
    if not confirmed:
        return preview(old, new, spared, included, page)
    return recast(old, new, spared, included, int(confirmed[1]) if confirmed[1] else None)


@query("recast.preview")
def preview(
    ctx: ReadContext, old: str, new: str, spared: Sequence[str] = (), included: Sequence[str] = (), page: int = 1
) -> Card:
    """Show what renaming a character would change. `spared` are longer words that hold the name and stay."""
    return _preview(ctx, *_survey(ctx, old, new, spared, included), stale=False, number=page)


@mutation("recast.apply")
def recast(
    ctx: ReadContext,
    old: str,
    new: str,
    spared: Sequence[str] = (),
    included: Sequence[str] = (),
    previewed: int | None = None,
) -> Plan | Card:
    """Rename a character everywhere, if that still changes as many places as were `previewed`."""
    renamer, found = _survey(ctx, old, new, spared, included)
    stale = previewed not in (None, found.size)
    if stale or not found.size:
        return _preview(ctx, renamer, found, stale=stale)

    def apply(ctx: WriteContext) -> Card:
        say = ctx.say
        check_nothing_is_being_written(ctx)
        with ctx.changing_in_batches(RENAMING, old=renamer.old, new=renamer.new) as changes:
            rename(changes, renamer, found)
        unapproved, buttons = undo_buttons(ctx, changes, found)
        again = _command(renamer, renamer.spared, ())
        card = say.card(
            say("recast.done", old=renamer.old, new=renamer.new),
            *_counts(ctx, found),
            say.text("recast.left", count=found.held.total(), words=_listed(ctx, found.held)) if found.held else None,
            say.note("recast.alias_kept", old=renamer.old) if found.published and renamer.entity else None,
            unapproved,
            buttons=(say.button("recast_held", again) if found.held else None, *buttons),
            tone="success",
        )
        return ctx.when_done(changes, card)

    return Plan(apply)


def undo_buttons(ctx: WriteContext, changes: Changes, found: Survey) -> tuple[Text | None, tuple[Button | None, ...]]:
    """Return the buttons under a change to many chapters, after a note if they now await approval."""
    say, made = ctx.say, f"C{changes.changeset.number}" if changes.changeset else ""
    unapproved = made and found.chapters and approval.is_required(ctx.book)
    label = "renaming" if changes.reason == RENAMING else "replacement"
    return say.note("approval.renamed") if unapproved else None, (
        say.button(f"approve_{label}", f"/approve {made}", "primary") if unapproved else None,
        say.undo_button(changes.changeset),
    )


def check_nothing_is_being_written(ctx: ReadContext, problem: str = "renaming_under_a_draft") -> None:
    """Refuse to change a name while a task holds a draft or a plan that would bring the other name in."""
    for task in queue.unfinished_tasks(ctx.book):
        writes = task.chapter_id or task.lane in (QueueName.BOOK, QueueName.IDLE)
        # One that waits for an approval has written nothing, and the approval may be waiting for this change.
        if writes and task.started_at and not approval.is_waiting(task):
            raise UserError(problem, task=task.id)


def _survey(
    ctx: ReadContext, old: str, new: str, spared: Sequence[str], included: Sequence[str]
) -> tuple[Renamer, Survey]:
    renamer = Renamer(ctx.book, *((old, new) if new else _two_names(ctx, old)), spared, included)
    asked = (renamer.old, renamer.new, spared, included)
    found = read_ahead(ctx.tx, ctx.book, f"recast {asked}", lambda book: survey(book, Renamer(book, *asked)))
    renamer.usage = found.usage
    if not (found.size or found.published or found.spared or found.held):
        raise UserError("name_not_found", name=renamer.old)
    return renamer, found


def _two_names(ctx: ReadContext, text: str) -> tuple[str, str]:
    """Split two names that only spaces divide. Names may hold spaces, so the first must then be a known one."""
    words = [word.strip('"“”「」') for word in text.split()]
    splits = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(min(len(words), 6) - 1, 0, -1)]
    pair = splits[0] if len(words) == 2 else next((pair for pair in splits if find_alias(ctx.book, pair[0])), None)
    if pair is None:
        raise Usage
    return pair


def _counts(ctx: ReadContext, found: Survey) -> list[Text | None]:
    say, plans = ctx.say, found.standing[Kind.OUTLINE]
    in_text = sum(found.chapters.values())
    numbers = {
        "chapters": len(found.chapters),
        "entries": found.standing.total() - plans,
        "aliases": len(found.aliases),
    }
    return [say.text("recast.counts", mentions=in_text, plans=plans, **numbers), published_line(ctx, found)]


def published_line(ctx: ReadContext, found: Survey) -> Text | None:
    chapters = sorted(ctx.book.get_many(Chapter, found.published), key=lambda chapter: chapter.position)
    names = chapter_names(ctx.view, chapters)
    return ctx.say.text("recast.published", mentions=sum(found.published.values()), names=names) if chapters else None


def _listed(ctx: ReadContext, words: Counter[str]) -> str:
    named = [ctx.say("recast.times", word=word, count=count) for word, count in words.most_common(_MOST_SPARED)]
    return ctx.say.listed(named) + "…" * (len(words) > len(named))


def _command(renamer: Renamer, spared: Iterable[str], included: Iterable[str]) -> str:
    lists = {"except": dict.fromkeys(spared), "including": dict.fromkeys(included)}
    exceptions = "".join(f" {word} {', '.join(words)}" for word, words in lists.items() if words)
    return f"/recast {renamer.old}, {renamer.new}{exceptions}"


def _held_item(ctx: ReadContext, renamer: Renamer, found: Survey, word: str) -> Item:
    say, (chapter_id, context) = ctx.say, found.held_at[word]
    place = chapter_name(ctx.view, ctx.book.get(Chapter, chapter_id)) if chapter_id else say("recast.in_memory")
    return Item(
        text=say("recast.times", word=word, count=found.held[word]),
        note=say("recast.held_at", place=place, context=context),
        buttons=(
            say.button("recast_include", _command(renamer, renamer.spared, [*renamer.included, word])),
            say.button("recast_spare", _command(renamer, [*renamer.spared, word], renamer.included)),
        ),
    )


def _preview(ctx: ReadContext, renamer: Renamer, found: Survey, *, stale: bool, number: int = 1) -> Card:
    say, old, asked = ctx.say, renamer.old, _command(renamer, renamer.spared, renamer.included)
    samples = found.commonest_samples(_MOST_SAMPLES)
    page = ctx.view.page(renamer.likeliest_others_first(found.held), number, asked, size=_HELD_A_PAGE)
    return say.card(
        say("recast.preview", old=old, new=renamer.new),
        say.text("recast.stale") if stale else None,
        *_counts(ctx, found),
        Text(text="\n".join(f"…{renamer.renamed(sample)}…" for sample in samples), style="quote") if samples else None,
        say.text("recast.spared", words=_listed(ctx, found.spared)) if found.spared else None,
        say.text("recast.other_names", names=say.listed(found.other_names[:10])) if found.other_names else None,
        say.text("recast.held", count=found.held.total(), old=old) if found.held else None,
        *(_held_item(ctx, renamer, found, word) for word in page.items),
        page.position,
        say.note("recast.hint"),
        buttons=(
            say.button("recast", f"{asked} confirm {found.size}", "danger") if found.size else None,
            say.button("recast_all", _command(renamer, renamer.spared, [*renamer.included, EVERY_DOUBT]))
            if found.held
            else None,
            *page.buttons,
            say.button("find_places", f"/find “{old}”") if found.chapters or found.published or found.held else None,
        ),
    )


def left_over_by_undo(ctx: ReadContext, origin: Changeset, *, takes_back: bool) -> tuple[Text | None, Button | None]:
    """Name the chapters that keep the other name after a renaming is undone or redone, as they changed meanwhile."""
    old, new = origin.details["old"], origin.details["new"]
    stray, name = (new, old) if takes_back else (old, new)
    try:
        chapters = chapters_naming(ctx.book, Renamer(ctx.book, stray, name, [], []))
    except UserError:
        return None, None
    if not chapters:
        return None, None
    phrase, label = ("left_over", "recast_back") if takes_back else ("left_over_redone", "recast_too")
    told = ctx.say.text(f"recast.{phrase}", names=chapter_names(ctx.view, chapters), new=new, old=old)
    editable = any(not one.published for one in chapters)
    return told, ctx.say.button(label, f"/recast {stray}, {name}") if editable else None
