"""Chapters, the story bible or the outline as one document: online where a platform has such, else a file."""

from collections.abc import Sequence

from bot.actions import Call, query
from bot.cards import Card, Document, Text
from bot.commands.command import Request
from bot.context import ReadContext, Usage
from bot.parsing import Chapters, plain, take_chapters
from bot.views.chapter import chapter_title
from bot.views.entries import statement
from core.agents.planning.outline_text import outline_text
from core.book.chapters import MAX_CHAPTERS, last_written_number
from core.book.tables.entries import Entity, Kind
from core.book.tables.workspaces import Role
from core.memory.outline import premise_of
from core.memory.secrets import unrevealed
from core.memory.story_bible import BIBLE_KINDS, bible_entries
from core.text.errors import UserError
from core.text.strings import file_stem
from core.transfer.exporting import Range, check_not_empty, manuscript_of
from core.transfer.manuscript import Manuscript
from core.transfer.round_trip import Part

MOST_CHAPTERS = 50
MOST_CHARACTERS = 500_000
MOST_ENTRIES = 3000

_BIBLE = ("设定", "设定集", "人物", "世界观", "bible", "story bible")
_OUTLINE = ("大纲", "outline")

# A heading's depth, the heading, and the text under it.
_Section = tuple[int, str, str]


def parse(request: Request) -> Call:
    if plain(request.text) in _BIBLE:
        return bible()
    if plain(request.text) in _OUTLINE:
        return outline()
    asked, rest = take_chapters(request.text)
    if rest:
        raise Usage
    return chapters(asked)


@query("document.outline", Role.WRITER)
def outline(ctx: ReadContext) -> Card:
    """Send the outline as a document."""
    name, text = ctx.say("doc.outline"), outline_text(ctx.book)
    return _card(ctx, name, [(1, name, text)] if text else [])


@query("document.chapters", Role.WRITER, reply="filtered")
def chapters(ctx: ReadContext, asked: Chapters | None = None) -> Card:
    """Send chapters as one document: by default, the latest."""
    if asked and (asked.version or not 1 <= asked.first <= min(asked.last, MAX_CHAPTERS)):
        raise Usage
    latest = last_written_number(ctx.book)
    first, last = (asked.first, min(asked.last, latest)) if asked else (latest, latest)
    too_long = UserError("doc_too_long", chapters=MOST_CHAPTERS, characters=MOST_CHARACTERS)
    if last - first >= MOST_CHAPTERS:
        raise too_long
    manuscript = manuscript_of(ctx.book, "txt", Range(first, last))
    check_not_empty(manuscript)
    if sum(len(section.text) for section in manuscript.sections) > MOST_CHARACTERS:
        raise too_long
    name = ctx.say("doc.chapters", first=first, last=last)
    if first == last:
        name = chapter_title(ctx.view, first, manuscript.sections[0].title)
    rehearsed = ctx.view.rehearsal_note() if manuscript.notes["rehearsed"] else None
    return _card(ctx, name, manuscript.outline(), rehearsed, parts=_parts(manuscript))


def _parts(manuscript: Manuscript) -> list[Part]:
    parts, sections = [], list(manuscript.sections)
    for _, heading, text in manuscript.outline():
        is_section = (heading, text) == (sections[0].heading(manuscript.locale), sections[0].text)
        chapter, version = (sections.pop(0).source if is_section else None) or (None, None)
        parts.append(Part(heading=heading, shown=text, chapter=chapter, version=version))
    return parts


@query("document.bible", Role.WRITER)
def bible(ctx: ReadContext) -> Card:
    """Send the story bible as a document. It has no secrets, since a document may be passed on."""
    book, say = ctx.book, ctx.say
    secrets = {entry.id for entry in unrevealed(book)}
    entries = bible_entries(book, secrets, MOST_ENTRIES + 1)
    entities = {one.id: one for one in book.get_many(Entity, {one.entity_id for one in entries if one.entity_id})}
    lines: dict[str, dict[str, list[str]]] = {kind: {"": []} for kind in BIBLE_KINDS}
    for entry in sorted(entries[:MOST_ENTRIES], key=lambda entry: entry.number):
        name = entities[entry.entity_id].name if entry.kind == Kind.CHARACTER and entry.entity_id else ""
        line = say("doc.entry", text=statement(ctx.view, entry), label=entry.label)
        lines[entry.kind].setdefault(name, []).append(line)
    brief = premise_of(book)
    sections = [(1, say("subkind.brief"), brief.text)] if brief and brief.id not in secrets else []
    for kind, by_name in lines.items():
        if any(by_name.values()):
            sections += [(1 + bool(name), name or say(f"kind.{kind}"), "\n".join(own)) for name, own in by_name.items()]
    return _card(
        ctx,
        say("doc.bible"),
        sections,
        say.note("doc.secrets", count=len(secrets)) if secrets else None,
        say.note("doc.cut", count=MOST_ENTRIES) if len(entries) > MOST_ENTRIES else None,
    )


def _card(
    ctx: ReadContext, name: str, sections: list[_Section], *notes: Text | None, parts: Sequence[Part] = ()
) -> Card:
    if not sections:
        raise UserError("doc_empty")
    say, title = ctx.say, f"{ctx.book.workspace.title} {name}".strip()
    document = Document(
        file_name=f"{file_stem(title)}.txt",
        text="\n\n".join(f"{heading}\n\n{text}".strip() for _, heading, text in sections),
        as_file=True,
        online=True,
        headings={heading: depth for depth, heading, _ in sections},
        parts=tuple(parts),
    )
    other = None if name == say("doc.bible") else say.button("doc_bible", "/doc bible")
    copy = None if parts else say.note("doc.copy")
    return say.card(title, document, copy, *notes, buttons=(ctx.view.write_next_button(), other))
