"""The agent's tools that end its turn. They change nothing: each returns commands or a reply for the inbox."""

from dataclasses import dataclass
from typing import Annotated, Literal

from bot.agent.dry_runs import check_resolves, check_syntax
from bot.agent.references import AuthorsWords
from bot.commands.chapter_lookup import ChapterReference, Place, chapter_referred_to
from bot.commands.revising.pointing import passage_meant
from bot.context import ReadContext
from bot.inbound import Inference, Quotation
from bot.prose import RULE
from core.agents.brainstorm.counting import count_wished
from core.book.chapters import version_at_hand
from core.llm.output_schema import OutputSchema, lenient
from core.text.errors import UserError
from core.text.quotations import Source

MOST_COMMANDS, _MOST_QUOTATIONS = 3, 4


@dataclass(kw_only=True)
class ToolContext(ReadContext):
    words: AuthorsWords


def _commands(ctx: ToolContext, written: list[str]) -> tuple[str, ...]:
    if len(written) > MOST_COMMANDS:
        raise UserError("too_many_commands", limit=MOST_COMMANDS)
    commands = tuple(ctx.words.put_into("/" + text.lstrip("/／")) for text in written if text)
    for command in commands:
        check_syntax(ctx, command)
    return commands


class Run(OutputSchema):
    commands: list[str]
    reply: str = ""
    sure: Annotated[bool, lenient(False)] = True


def run(ctx: ToolContext, asked: Run) -> Inference:
    return Inference(commands=_commands(ctx, asked.commands), reply=asked.reply, sure=asked.sure)


class EditPassage(OutputSchema):
    chapter: int | None = None
    version: int | None = None
    first: int | None = None
    last: int | None = None
    sentence: str = ""
    insert_after: int | None = None
    takes: int = 0
    instruction: str = ""


def edit_passage(ctx: ToolContext, asked: EditPassage) -> Inference:
    is_quoting = ctx.incoming.quoted_text and not ctx.incoming.forwarded
    if is_quoting and not (asked.version or asked.first or asked.sentence):
        chapter, version, spans = passage_meant(ctx, Place(None, None, ""), ctx.incoming.quoted_text)
        if spans and chapter.number:
            asked.chapter, asked.version = chapter.number, version.number
    place = f"{asked.chapter}v{asked.version}" if asked.chapter and asked.version else str(asked.chapter or "")
    if asked.insert_after is not None and not asked.first:
        passage = f"¶{asked.insert_after}+"
    elif asked.sentence:
        passage = f"“{asked.sentence}”"
    else:
        passage = f"¶{asked.first}-{max(asked.first, asked.last or 0)}" if asked.first else ""
    if asked.takes and not (passage or asked.version or is_quoting):  # or the whole chapter is drawn
        raise UserError("passage_not_named")
    name, takes = ("/draw", ctx.say("talk.takes", count=asked.takes)) if asked.takes else ("/revise", "")
    instruction = ctx.words.put_into(asked.instruction or "{message}")
    command = " ".join(filter(None, (name, place, passage, takes, instruction)))
    check_resolves(ctx, command)
    return Inference(commands=(command,))


class ContinueChapter(OutputSchema):
    chapter: int | None = None
    length: int | None = None
    direction: str = ""
    authors_text: str = ""


def continue_chapter(ctx: ToolContext, asked: ContinueChapter) -> Inference:
    words = ctx.words
    length = ctx.say("talk.length", length=asked.length) if asked.length else ""
    direction = " ".join(words.put_into(asked.direction).split())
    command = " ".join(filter(None, ("/append", str(asked.chapter or "onward"), length, direction)))
    if asked.authors_text:
        command += RULE + words.referred_to(asked.authors_text)
    return Inference(commands=(command,))


class Brainstorm(OutputSchema):
    kind: Annotated[Literal["names", "ways", "titles", "blurb", "ideas"], lenient("ideas")]
    brief: str = ""
    count: int | None = None


def brainstorm(ctx: ToolContext, asked: Brainstorm) -> Inference:
    brief = ctx.words.put_into(asked.brief or "{message}")
    if asked.count and asked.count != count_wished(brief):
        brief = ctx.say("talk.count", brief=brief, count=asked.count)
    return Inference(commands=(f"/brainstorm {asked.kind} {brief}",))


class Cited(OutputSchema):
    chapter: int
    text: str


class Answer(OutputSchema):
    text: str
    quotations: list[Cited] = []
    offers: list[str] = []


def answer(ctx: ToolContext, asked: Answer) -> Inference:
    """Reply with the quotations that are in the book, in the book's own wording, and count the rest."""
    found = [_located(ctx, one) for one in asked.quotations[:_MOST_QUOTATIONS]]
    return Inference(
        reply=asked.text,
        quotations=tuple(filter(None, found)),
        misquoted=found.count(None),
        offers=_commands(ctx, asked.offers),
    )


def _located(ctx: ToolContext, cited: Cited) -> Quotation | None:
    chapter = chapter_referred_to(ctx, ChapterReference(cited.chapter))
    version = version_at_hand(ctx.book, chapter) if chapter.id else None
    evidence = Source(version.text).locate(cited.text) if version else None
    if evidence is None:
        return None
    return Quotation(chapter=cited.chapter, paragraph=evidence.paragraph + 1, text=evidence.quotation)
