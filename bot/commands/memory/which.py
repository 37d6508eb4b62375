"""Asking which entry is meant, when a correction or a secret names none."""

from bot.actions import query
from bot.cards import Card, Item
from bot.context import ReadContext
from bot.views.entries import entry_item, exact, statement
from core.book.search.query import search
from core.book.tables.entries import Entry
from core.memory import ledger
from core.memory.recall import STORY_KINDS
from core.text.similarity import content_of
from core.text.strings import shorten

_SEARCHED, _OFFERED = 12, 3


@query("memory.which_to_correct", reply="filtered")
def to_correct(ctx: ReadContext, text: str) -> Card:
    """List the entries that a new wording may be meant for."""
    offers = [(one, f"/memory edit {exact(one)} {text}") for one in _likely(ctx, ledger.checked(text))]
    return _asking(ctx, "edit", "correct_this", offers, text=shorten(text, ctx.view.glance))


@query("memory.which_to_hide")
def to_hide(ctx: ReadContext, subject: str, until: int) -> Card:
    """List the entries that may hold the truth about something that is to be kept secret."""
    offers = [(one, f"/secret {exact(one)} {until}") for one in _likely(ctx, ledger.checked(subject))]
    return _asking(ctx, "secret", "hide_this", offers, chapter=until)


def _likely(ctx: ReadContext, words: str) -> list[Entry]:
    found = [hit.entry for hit in search(ctx.book, words, top=_SEARCHED, paragraphs=False) if hit.entry]
    told = set(content_of(words))  # a shared "is" makes no likeness
    alike = [one for one in found if one.kind in STORY_KINDS and told & set(content_of(statement(ctx.view, one)))]
    return alike[:_OFFERED]


def _asking(ctx: ReadContext, key: str, label: str, offers: list[tuple[Entry, str]], **values: str | int) -> Card:
    say = ctx.say
    items: list[Item] = [
        entry_item(ctx.view, entry).model_copy(update={"buttons": (say.button(label, command),)})
        for entry, command in offers
    ]
    return say.card("", say.text(f"which.{key}" if items else f"which.{key}_none", **values), *items)
