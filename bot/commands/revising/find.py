"""Finding a phrase in the manuscript, and replacing it throughout: a preview first, then one changeset."""

import re
import zlib

from bot.actions import Call, Confirmation, Plan, mutation, query
from bot.cards import Button, Card, Item, Text
from bot.commands.command import Request
from bot.commands.revising.recast import check_nothing_is_being_written, published_line, undo_buttons
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import plain, take_chapters, take_page
from bot.views.versions import chapter_names
from core.agents.revision.renaming import Replacer, Survey, rename, survey
from core.book.chapters import check_in_range
from core.book.occurrences import Occurrence, Span, count_by_chapter, occurrences
from core.book.read_ahead import read_ahead
from core.memory.entities import find_alias
from core.memory.undo import SUBSTITUTION
from core.text.errors import UserError
from core.text.strings import has_chinese, shorten

MAX_PHRASE = 200
_PAGE_SIZE, _MOST_SAMPLES, _MOST_SPARED = 15, 5, 6
_QUOTES = ("“”", "「」", '""', "『』", "‘’", "«»")
_QUOTED = "|".join(f"{opening}[^{closing}]*{closing}" for opening, closing in map(tuple, _QUOTES))
_ARROW = r"[=＝][>＞]|->|→|(?<=[\s”」\"』’»])(?:替?换成|替换为)|(?:替?换成|替换为)(?=.)"
_PAIR = re.compile(rf"(?P<old>(?>{_QUOTED}|.+?(?=\s*(?:{_ARROW}))))\s*(?:{_ARROW})\s*(?P<new>.*)")
_RANGE = re.compile(r"\s(?:in |在)?((?:chapters? |ch\.? ?)?\S+)$")
_CONFIRMED = re.compile(r"\s(?:确认|confirm) ([0-9a-f]{8})$")


def parse(request: Request) -> Call:
    if len(request.text) > MAX_PHRASE * 3 or "\n" in request.text:
        raise UserError("phrase_too_long", limit=MAX_PHRASE)
    confirmed = _CONFIRMED.search(request.text)
    page, text = (1, request.text[: confirmed.start()]) if confirmed else take_page(request.text)
    span, text = _take_span(text or request.text)
    if not (pair := _PAIR.fullmatch(text)):
        return find(_unquoted(text), span, page)
    old, new = _unquoted(pair["old"]), _unquoted(pair["new"])
    return replace(old, new, span, confirmed[1]) if confirmed else preview(old, new, span)


def _take_span(text: str) -> tuple[Span, str]:
    """Take 3-10, 第3章 or "in chapter 3" from the end. A bare number is part of the phrase, as in "Room 101"."""
    found = _RANGE.search(plain(text))
    chapters, rest = take_chapters(found[1]) if found else (None, "")
    if not found or not chapters or rest or re.search(rf"(?:{_ARROW})$", before := text[: found.start()].rstrip()):
        return None, text
    if chapters.first == chapters.last and not re.search("章|ch|-", found[1]) and not re.fullmatch(_QUOTED, before):
        return None, text
    first, last = sorted((chapters.first, chapters.last))
    check_in_range(last)
    return (first, last), before


def _unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text


def _quoted(phrase: str) -> str:
    """Put a phrase between marks that it does not hold, so that a button's command reads back as it."""
    marks = next((pair for pair in _QUOTES if pair[1] not in phrase), None)
    return f"{marks[0]}{phrase}{marks[1]}" if marks else phrase


def _command(span: Span, *phrases: str) -> str:
    return f"/find {' => '.join(map(_quoted, phrases))}" + (f" ch{span[0]}-{span[1]}" if span else "")


def _check(phrase: str, *others: str) -> None:
    if not phrase.strip():
        raise Usage
    if max(map(len, (phrase, *others))) > MAX_PHRASE:
        raise UserError("phrase_too_long", limit=MAX_PHRASE)


def _counts(ctx: ReadContext, phrase: str, span: Span) -> dict[int, int]:
    audience = ctx.book.audience
    key = f"find {audience} {span} {phrase}"
    return read_ahead(ctx.tx, ctx.book, key, lambda book: count_by_chapter(book.visible_to(audience), phrase, span))


def _scope(ctx: ReadContext, span: Span) -> str:
    if span is None:
        return ctx.say("find.whole_book")
    return ctx.say("find.one_chapter" if span[0] == span[1] else "find.chapters", first=span[0], last=span[1])


@query("find.show", reply="filtered")
def find(ctx: ReadContext, phrase: str, span: Span = None, page_number: int = 1) -> Card:
    """Count a phrase in the manuscript, and list every place in the book's order."""
    _check(phrase)
    say, counts = ctx.say, _counts(ctx, phrase, span)
    if not counts:
        by_meaning = say.button("find_in_memory", f"/memory {phrase}")
        return say.card("", say.text("find.none", phrase=phrase, scope=_scope(ctx, span)), buttons=(by_meaning,))
    total = sum(counts.values())
    page = ctx.view.page(range(total), page_number, _command(span, phrase), _PAGE_SIZE)
    places = occurrences(ctx.book, phrase, counts, page.items[0], page.items[-1] + 1)
    return say.card(
        say("find.title", phrase=shorten(phrase, 20)),
        say.text("find.total", scope=_scope(ctx, span), count=total, chapters=len(counts)),
        *(_place(ctx, one) for one in places),
        page.position,
        buttons=page.buttons,
    )


def _place(ctx: ReadContext, place: Occurrence) -> Item:
    match, line = place.match, place.match.string
    reach = 18 if has_chinese(line) else 45
    start, end = max(0, match.start() - reach), match.end() + reach
    words = f"{line[start : match.start()]}【{match[0]}】{line[match.end() : end]}"
    name = chapter_names(ctx.view, [place.chapter])
    where = ctx.say("find.paragraph" if place.paragraph else "find.in_title", name=name, number=place.paragraph)
    is_draft = place.version.id != place.chapter.current_version_id
    return Item(
        text="…" * (start > 0) + words + "…" * (end < len(line)),
        note=ctx.say("find.in_draft", where=where) if is_draft else where,
    )


def offer_every_place(ctx: ReadContext, phrase: str) -> tuple[Text | None, Button | None]:
    """Return what a ranked search adds to its few passages: the phrase's total, and the way to all its places."""
    phrase = _unquoted(phrase)
    total = sum(_counts(ctx, phrase, None).values()) if 0 < len(phrase.strip()) <= MAX_PHRASE else 0
    if not total:
        return None, None
    told = ctx.say.note("find.more", phrase=shorten(phrase, 20), count=total)
    return told, ctx.say.button("find_all", _command(None, phrase), count=total)


@query("find.preview")
def preview(ctx: ReadContext, old: str, new: str, span: Span = None) -> Card:
    """Show what replacing a phrase throughout would change. An empty `new` deletes it."""
    return _preview(ctx, *_survey(ctx, old, new, span), stale=False)


@mutation("find.replace", confirmation=Confirmation.CHOICE)
def replace(ctx: ReadContext, old: str, new: str, span: Span, previewed: str) -> Plan | Card:
    """Replace a phrase throughout, if the book is still as it was `previewed`."""
    replacer, found = _survey(ctx, old, new, span)
    stale = previewed != _fingerprint(ctx, found)
    if stale or not found.chapters:
        return _preview(ctx, replacer, found, stale=stale)

    def apply(ctx: WriteContext) -> Card:
        check_nothing_is_being_written(ctx, "replacing_under_a_draft")
        with ctx.changing_in_batches(SUBSTITUTION, old=shorten(old, 30), new=shorten(new, 30)) as changes:
            rename(changes, replacer, found)
        unapproved, buttons = undo_buttons(ctx, changes, found)
        title = ctx.say("find.replaced" if new else "find.deleted", old=shorten(old, 20), new=shorten(new, 20))
        card = ctx.say.card(title, *_totals(ctx, replacer, found), unapproved, buttons=buttons, tone="success")
        return ctx.when_done(changes, card)

    return Plan(apply)


def _survey(ctx: ReadContext, old: str, new: str, span: Span) -> tuple[Replacer, Survey]:
    _check(old, new)
    if old == new:
        raise UserError("same_phrase")
    asked = (old, new, span)
    found = read_ahead(ctx.tx, ctx.book, f"replace {asked}", lambda book: survey(book, Replacer(book, *asked)))
    if found.emptied:
        raise UserError("replacing_empties")
    return Replacer(ctx.book, *asked), found


def _fingerprint(ctx: ReadContext, found: Survey) -> str:
    """Drafts come and go with no changeset, so the versions count too."""
    return f"{zlib.crc32(repr((ctx.book.workspace.last_changeset_number, found.versions)).encode()):08x}"


def _totals(ctx: ReadContext, replacer: Replacer, found: Survey) -> list[Text | None]:
    say, entries = ctx.say, found.standing.total()
    count, scope = sum(found.chapters.values()), _scope(ctx, replacer.span)
    return [
        say.text("find.total", scope=scope, count=count, chapters=len(found.chapters)) if count else None,
        say.text("find.entries", count=entries) if count and entries else None,
        published_line(ctx, found),
    ]


def _preview(ctx: ReadContext, replacer: Replacer, found: Survey, *, stale: bool) -> Card:
    say, old, new = ctx.say, replacer.old, replacer.new
    if not (found.chapters or found.published or found.spared):
        return say.card("", say.text("find.none", phrase=old, scope=_scope(ctx, replacer.span)))
    samples = [
        Text(text=say("find.sample", before=sample, after=replacer.renamed(sample)), style="quote")
        for sample in found.commonest_samples(_MOST_SAMPLES)
    ]
    spared = [say("recast.times", word=word, count=count) for word, count in found.spared.most_common(_MOST_SPARED)]
    is_a_name = bool(new and find_alias(ctx.book, old))
    confirm = f"{_command(replacer.span, old, new)} confirm {_fingerprint(ctx, found)}"
    return say.card(
        say("find.preview" if new else "find.preview_deletion", old=shorten(old, 20), new=shorten(new, 20)),
        say.text("recast.stale") if stale else None,
        *_totals(ctx, replacer, found),
        *samples,
        say.text("recast.spared", words=say.listed(spared)) if spared else None,
        say.text("find.is_a_name", name=old) if is_a_name else None,
        say.note("find.hint") if found.chapters else None,
        buttons=(
            say.button("recast_instead", f"/recast {old}, {new}", "primary") if is_a_name else None,
            say.button("replace_all" if new else "delete_all", confirm, "danger") if found.chapters else None,
            say.button("find_places", _command(replacer.span, old)),
        ),
    )
