"""Asking for names, ways out, titles, blurbs or ideas, and keeping one."""

import re
from collections.abc import Sequence

from bot.actions import Call, Confirmation, Plan, mutation
from bot.cards import Card, Text
from bot.commands.books import workspaces
from bot.commands.command import Request
from bot.commands.planning import blurb
from bot.commands.planning.plan import checked_instruction
from bot.commands.task_start import start
from bot.context import ReadContext, WriteContext
from bot.locales import Translator
from bot.parsing import plain, rest_after
from core.agents.brainstorm.keeping import keep_in_plan, keep_name, retitle_chapter
from core.agents.brainstorm.screening import clash_of
from core.agents.brainstorm.task import BRAINSTORM, OFFER, BrainstormArguments, Offered, Subject, rounds_in
from core.book.changesets import Changes
from core.book.chapters import (
    chapter_at_hand,
    chapter_to_look_from,
    chapter_with_id,
    check_editable,
    find_chapter,
    is_written,
)
from core.memory.outline import beats_of
from core.memory.undo import BOOK_TITLE, CHAPTER_TITLE
from core.tasks import queue
from core.tasks.tables import Task
from core.text.errors import UserError
from core.text.numbers import NUMBER, read_number

_WORDS: dict[Subject, str] = {
    "names": r"names?\b|名字|起名|取名",
    "ways": r"ways?\b(?: out\b)?|出路",
    "titles": r"titles?\b|书名|标题|章名",
    "blurb": r"blurbs?\b|简介|文案",
    "ideas": r"ideas?\b|点子",
}
_SITES = {"番茄": "番茄|fanqie", "起点": "起点|qidian", "晋江": "晋江|jinjiang|jjwxc"}
_CHAPTER = re.compile(rf"第\s*({NUMBER})\s*章|\bch(?:apter|\.)?\s*(\d{{1,5}})|^(\d{{1,5}})(?:章|\s|$)")
_THIS_CHAPTER = re.compile("这一?章|本章|this chapter")
_FOLLOWS_UP = re.compile(rf"第{NUMBER}个|[再更太]|\b(?:first|second|third|fourth|fifth|sixth|more|less|too)\b")
_OF_THE_BOOK = re.compile(r"书|\bbook\b")
_CHOICE = re.compile(rf"(?:#(\d{{1,12}})\s+)?第?({NUMBER})个?")
_MORE = re.compile(r"(?:more|换一批)(?: #(\d{1,12}))?")
_KEEP = re.compile(rf"(?:keep|选)\s*{_CHOICE.pattern}")


def parse(request: Request) -> Call:
    folded = plain(request.text)
    if found := _MORE.fullmatch(folded):
        return more(int(found[1]) if found[1] else None)
    if found := _KEEP.fullmatch(folded):
        return keep(read_number(found[2]) or 0, int(found[1]) if found[1] else None)
    for subject, words in _WORDS.items():
        if found := re.match(words, folded):
            return suggest(subject, rest_after(request.text, found.end()))
    return suggest("ideas", request.text)


@mutation("brainstorm.suggest", confirmation=Confirmation.NONE)
def suggest(ctx: ReadContext, subject: Subject = "ideas", brief: str = "") -> Plan:
    """Have a model offer some choices. Nothing enters the book until one is kept."""
    folded = plain(checked_instruction(brief))
    last = next(map(BrainstormArguments.of, rounds_in(ctx.book, ctx.chat.key, subject)), BrainstormArguments())
    site = next((name for name, words in _SITES.items() if re.search(words, folded)), last.site)
    chapter = _chapter_to_title(ctx, folded, last) if subject == "titles" else None
    return _asking(BrainstormArguments(subject=subject, instruction=brief, chapter=chapter, site=site))


def _chapter_to_title(ctx: ReadContext, brief: str, last: BrainstormArguments) -> int | None:
    if found := _CHAPTER.search(brief):
        number = read_number(next(filter(None, found.groups()))) or 0
        chapter = find_chapter(ctx.book, number)
    elif _THIS_CHAPTER.search(brief):
        number, chapter = 1, chapter_at_hand(ctx.book)
    else:
        return last.chapter if _FOLLOWS_UP.search(brief) and not _OF_THE_BOOK.search(brief) else None
    if chapter is None:
        raise UserError("not_written", chapter=number)
    return chapter.id


def _asking(arguments: BrainstormArguments) -> Plan:
    def apply(ctx: WriteContext) -> Card:
        going = start(ctx, BRAINSTORM, arguments.model_copy(update={"chat": ctx.chat.key}))
        return going or ctx.say.card("", ctx.say.text("brainstorm.thinking"))

    return Plan(apply)


def round_named(ctx: ReadContext, task_id: int | None) -> Task:
    tasks = [queue.latest_completed(ctx.book, BRAINSTORM, task_id)] if task_id else rounds_in(ctx.book, ctx.chat.key)
    if not tasks or tasks[0] is None:
        raise UserError("no_such_choice")
    return tasks[0]


@mutation("brainstorm.more", confirmation=Confirmation.NONE)
def more(ctx: ReadContext, task_id: int | None = None) -> Plan:
    """Ask again as a brainstorm did, by default this chat's latest, for choices that have not been offered."""
    return _asking(BrainstormArguments.of(round_named(ctx, task_id)))


@mutation("brainstorm.keep", confirmation=Confirmation.CHOICE, higher_role=workspaces.rename.role)
def keep(ctx: ReadContext, place: int, task_id: int | None = None) -> Plan | Call:
    """Keep one of a brainstorm's choices, by its place from 1."""
    task = round_named(ctx, task_id)
    asked, offered = BrainstormArguments.of(task), queue.output_of(ctx.book, task, OFFER)
    if not 1 <= place <= len(offered.choices):
        raise UserError("no_such_choice")
    choice = offered.choices[place - 1]
    if asked.subject == "blurb":
        return blurb.replace(choice.text, choice.tags)
    if asked.subject == "names":
        return _keep_name(ctx, choice.text, asked, offered)
    if asked.subject == "titles":
        return _keep_chapter_title(ctx, choice.text, asked.chapter) if asked.chapter else _keep_title(choice.text)
    return _keep_in_plan(ctx, choice.text, choice.tags, offered.next_chapter, is_a_way=asked.subject == "ways")


def _kept(ctx: WriteContext, changes: Changes, title: str, text: str = "") -> Card:
    undo = ctx.say.undo_button(changes.changeset)
    return ctx.say.card(title if text else "", Text(text=text or title), buttons=(undo,), tone="success")


def _keep_name(ctx: ReadContext, name: str, asked: BrainstormArguments, offered: Offered) -> Plan:
    if other := clash_of(ctx.book, name, asked.instruction):
        raise UserError("name_clashes", name=name, other=other)
    write = Translator.about(ctx.book.workspace, ctx.book.language)
    statement = write("about", about=name, text=offered.purpose or write("brainstorm.unplaced"))

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("keep_name", name=name) as changes:
            entry = keep_name(changes, name, offered.kind, statement)
        return _kept(ctx, changes, ctx.say("brainstorm.kept_name", name=name), f"{entry.label} {entry.text}")

    return Plan(apply)


def _keep_title(title: str) -> Plan:
    def apply(ctx: WriteContext) -> Card:
        say, workspace = ctx.say, ctx.book.workspace
        former = say.title_of(workspace)
        with ctx.changing(BOOK_TITLE, old=workspace.title, new=title) as changes:
            changes.retitle(title)
        return _kept(ctx, changes, say("book.renamed", former=former, book=say.title_of(workspace)))

    return Plan(apply, role=workspaces.rename.role)


def _keep_chapter_title(ctx: ReadContext, title: str, chapter_id: int) -> Plan:
    if (chapter := chapter_with_id(ctx.book, chapter_id)) is None:
        raise UserError("chapter_removed")
    check_editable(chapter)
    _check_is_idle(ctx, chapter_id)

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing(CHAPTER_TITLE, chapter=chapter.number or 0, title=title) as changes:
            retitle_chapter(changes, chapter, title)
        return _kept(ctx, changes, ctx.say("brainstorm.kept_title", chapter=chapter.number or 0, title=title))

    return Plan(apply, [chapter])


def _check_is_idle(ctx: ReadContext, chapter_id: int) -> None:
    for task in queue.unfinished_tasks(ctx.book):
        if task.started_at and task.chapter_id and task.chapter_id == chapter_id:
            raise UserError("chapter_busy", task=task.id)


def _keep_in_plan(ctx: ReadContext, text: str, threads: Sequence[str], number: int, *, is_a_way: bool) -> Plan:
    if is_written(ctx.book, number):
        raise UserError("choices_outdated", chapter=number)
    chapter, write = chapter_to_look_from(ctx.book, number), Translator.about(ctx.book.workspace, ctx.book.language)
    _check_is_idle(ctx, chapter.id)
    line = f"{text} {write('direction.threads', names=write.listed(list(threads)))}" if threads else text

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("keep_in_plan", number=number) as changes:
            beats = keep_in_plan(changes, number, line, is_a_way=is_a_way)
        return _kept(ctx, changes, ctx.say("brainstorm.kept_in_plan", chapter=number), beats.text)

    return Plan(apply, [beats_of(ctx.book, chapter)])
