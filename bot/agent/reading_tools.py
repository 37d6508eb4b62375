"""The agent's tools that only read. Each sees the book as the sender's audience does."""

from bot.agent.dry_runs import run_query
from bot.cards import Card, Document, File, Form, Item, Text
from bot.commands.chapter_lookup import ChapterReference, chapter_referred_to, version_meant
from bot.context import ReadContext
from core.book.search.query import search as search_book
from core.context.items import entry_line
from core.llm.output_schema import OutputSchema
from core.memory.recall import Labels
from core.text.strings import paragraphs_of, shorten

_ENTRIES, _PASSAGES, _PASSAGE_LENGTH = 12, 8, 400


class ReadChapter(OutputSchema):
    chapter: int
    version: int | None = None
    from_paragraph: int = 1


def read_chapter(ctx: ReadContext, asked: ReadChapter) -> str:
    chapter = chapter_referred_to(ctx, ChapterReference(asked.chapter))
    version = version_meant(ctx, chapter, asked.version or None)
    paragraphs = [f"¶{number} {text}" for number, text in enumerate(paragraphs_of(version.text), 1)]
    about = {"title": version.title, "version": version.number, "length": version.length, "count": len(paragraphs)}
    heading = ctx.say("talk.chapter", chapter=asked.chapter, **about)
    return "\n".join([heading, *paragraphs[max(asked.from_paragraph - 1, 0) :]])


class Search(OutputSchema):
    query: str


def search(ctx: ReadContext, asked: Search) -> str:
    book, say = ctx.book, ctx.say
    entries = [hit.entry for hit in search_book(book, asked.query, top=_ENTRIES, paragraphs=False) if hit.entry]
    labels = Labels(book, entries)
    lines = [
        entry_line(book.locale, entry, labels) + (say("talk.only_planned") if entry.is_plan else "")
        for entry in entries
    ]
    for hit in search_book(book, asked.query, top=_PASSAGES, entries=False):
        if hit.chapter and hit.paragraph is not None:
            place = f"{say('chapter', chapter=hit.chapter.number or 0)} ¶{hit.paragraph + 1}"
            lines.append(f"- {place} {shorten(hit.text, _PASSAGE_LENGTH)}")
    return "\n".join(lines) or say("talk.nothing_found")


class Look(OutputSchema):
    command: str


def look(ctx: ReadContext, asked: Look) -> str:
    card = run_query(ctx, "/" + asked.command.lstrip("/／"))
    return as_text(card) if card and not card.from_outside else ctx.say("talk.nothing_found")


def as_text(card: Card) -> str:
    lines = [card.title]
    for block in card.blocks:
        match block:
            case Text() | Document():
                lines.append(block.text)
            case Item():
                lines.append(f"- {block.text} {block.note}".rstrip())
            case Form():
                lines.append(block.hint)
            case File():
                lines.append(block.name)
    lines += [f"[{button.label} → {shorten(button.command, 60)}]" for button in card.buttons]
    return "\n".join(filter(None, lines))
