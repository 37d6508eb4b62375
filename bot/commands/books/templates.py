"""Starting a book from a built-in template, or from parts of one's own."""

import re

from bot.actions import Call, Plan, mutation, query
from bot.cards import Card, Form, Item
from bot.commands.books.adapting import adapt
from bot.commands.books.source_books import check_may_copy, editable_book_named
from bot.commands.books.workspaces import open_another
from bot.commands.command import Request
from bot.context import ReadContext, Refusal, WriteContext
from bot.locales import PHRASES
from bot.parsing import plain, take_chapters, take_page
from config.forms import NOVEL, all_forms
from core.agents.planning.interview import is_undefined
from core.book.forms import form_of
from core.book.long_changes import whole
from core.book.scope import Book
from core.book.tables.workspaces import Role, Workspace
from core.memory.guidance.templates import (
    GENERAL,
    PARTS,
    Template,
    apply_template,
    built_in,
    copy_parts,
    template_entry,
)
from core.text.numbers import NUMBER

_ADAPT = re.compile(
    r"(?P<name>.{2,30}?)\s*(?:改编自?|\badapt\b)\s*(?P<title>.{0,200}?)\s*"
    rf"(?P<range>(?:chapters?\s*)?第?{NUMBER}章?(?:\s*(?:-|~|到|至|to)\s*第?{NUMBER}章?)?)?"
)
_NEGATION = re.compile(r"[别不]|\b(?:no|not|without|except|leave)\b")
# With no title among the words, the book meant is the chat's own.
_NO_TITLE = re.compile(
    r"(?:\W|文风|风格|规则|守则|设定|世界观?|人物|角色|笔记|沿用|照旧|[别不带要和都也但只用]"
    r"|style|rules|voice|world|setting|cast|characters|people|notes|and|but|not|the|keep|without)+"
)
_SWITCH = re.compile(r"(?:switch\b(?: to\b)?|[换改][成为用]|切换到?)[\s:]*")
_MANNER = re.compile(r"的?(?:写法|模板|风格)$")


def parse(request: Request) -> Call:
    if (asked := _ADAPT.fullmatch(plain(request.text))) and (template := _built_in_named(asked["name"])):
        chapters, rest = take_chapters(asked["range"] or "")
        return adapt(template.key, None if rest else chapters, asked["title"].strip())
    page, text = take_page(request.text)
    words = plain(text)
    if switching := _SWITCH.match(words):
        wanted = _built_in_named(_MANNER.sub("", words[switching.end() :]))
        return switch(wanted.key) if wanted else show(page, switching=True)
    if not words:
        return show(page)
    chosen = _built_in_named(words)
    return use(chosen.key) if chosen else copy(request.text)


@query("template.list", Role.WRITER, scope="chat", reply="public")
def show(ctx: ReadContext, page_number: int = 1, switching: bool = False) -> Card:
    """List the built-in templates, to start a book from or to change this one's."""
    say, command = ctx.say, "/template switch" if switching else "/template"
    # The broad kinds first, then the genres.
    page = ctx.view.page(sorted(built_in(ctx.chat.language), key=lambda one: bool(one.extends)), page_number, command)
    items = [
        Item(text=one.name, note=one.about, buttons=(say.button("use", f"{command} {one.key}"),)) for one in page.items
    ]
    title, hint = ("switch_title", "switch_hint") if switching else ("title", "own_hint")
    return say.card(say(f"template.{title}"), *items, page.position, say.note(f"template.{hint}"), buttons=page.buttons)


@mutation("template.use", scope="chat", switches_book=True, reply="public")
def use(ctx: ReadContext, key: str) -> Plan:
    """Start a book from a built-in template."""

    def apply(ctx: WriteContext) -> Card:
        _ensure_unplanned(ctx, None)
        own = _in_books_language(ctx, key)
        with ctx.changing("template", name=own.name) as changes:
            apply_template(changes, own)
        return _started(ctx, ctx.say("template.applied", name=own.name))

    return Plan(apply)


@mutation("template.switch")
def switch(ctx: ReadContext, key: str) -> Plan:
    """Give this book another template, in place of the one that it has."""
    say, own = ctx.say, _in_books_language(ctx, key)
    if own.form != form_of(ctx.book).key and not is_undefined(ctx.book):
        start = say.button("new_from_template", f"/template {key}")
        raise Refusal(say.card("", say.text("template.other_form", name=own.name), buttons=(start,), tone="warning"))

    def apply(ctx: WriteContext) -> Card:
        with ctx.changing("template", name=own.name) as changes:
            apply_template(changes, own)
        undo = say.undo_button(changes.changeset)
        return say.card(
            say("template.applied", name=own.name),
            say.text("template.switched"),
            buttons=(say.button("files", "/file"), say.button("skills", "/skill"), undo),
            tone="success",
        )

    return Plan(apply, [template_entry(ctx.book)])


def _in_books_language(ctx: ReadContext, key: str) -> Template:
    return next(one for one in built_in(ctx.book.language) if one.key == key)


@mutation("template.copy", scope="chat", switches_book=True)
def copy(ctx: ReadContext, description: str) -> Plan:
    """Start a book from parts of another. The description names that book and the parts, in any order."""
    say, words = ctx.say, plain(description)
    source = editable_book_named(ctx, words)
    if source is None and not is_undefined(ctx.book) and _NO_TITLE.fullmatch(words):
        source = editable_book_named(ctx, ctx.book.id)
    parts = _parts_in(words.replace(plain(source.title), ",") if source else words)
    listed = say.listed([say(f"template.part.{part}").split("|")[0] for part in parts])
    if source is None:
        form = Form(
            label=say("template.which_label"),
            submit=say("button.use"),
            command=f"/template {listed},",
            hint=say("template.which_hint", parts=listed),
            awaited=True,
        )
        raise Refusal(say.card("", say.text("template.which", parts=listed), form))
    check_may_copy(ctx, source)

    def apply(ctx: WriteContext) -> Card:
        _ensure_unplanned(ctx, source)
        if not ctx.book.workspace.title:
            ctx.book.workspace.language = source.language
        with ctx.changing("template", name=source.title) as changes:
            copied = copy_parts(changes, whole(Book(ctx.tx, source.id, locked=False)), parts)
        told = say("template.copied", book=say.title_of(source), parts=listed, count=copied.entries)
        return _started(ctx, told, copied.left_behind)

    return Plan(apply)


def _built_in_named(words: str) -> Template | None:
    templates = [one for language in PHRASES.phrases for one in built_in(language)]
    forms = {plain(name): key for key, one in all_forms().items() for names in one.names.values() for name in names}
    key = GENERAL if forms.get(words) == NOVEL else forms.get(words, words)
    exact = (one for one in templates if one.key == key or words in one.called)
    begun = (one for one in templates if len(words) > 1 and plain(one.name).startswith(words))
    return next(exact, None) or next(begun, None)


def _parts_in(words: str) -> list[str]:
    """Return the parts asked for: "文风沿用，人物别带" wants the style and not the cast."""
    wanted = []
    for clause in re.split(r"[,;。]|\bbut\b|但", words):
        for part in PARTS:
            names = [
                name
                for language in PHRASES.phrases
                for name in PHRASES.say(language, f"template.part.{part}").split("|")
            ]
            if any(name in clause for name in names) and not _NEGATION.search(clause):
                wanted.append(part)
    return [part for part in PARTS if part in wanted] or ["style"]


def _ensure_unplanned(ctx: WriteContext, source: Workspace | None) -> None:
    ours = ctx.role.covers(Role.WRITER) and not ctx.book.workspace.archived_at
    if not (ours and is_undefined(ctx.book)) or ctx.book.workspace is source:
        open_another(ctx)


def _started(ctx: WriteContext, told: str, left_behind: int = 0) -> Card:
    say, titled = ctx.say, bool(ctx.book.workspace.title)
    return say.card(
        told,
        say.note("template.left_behind", count=left_behind) if left_behind else None,
        say.text("template.next_titled" if titled else "template.next"),
        buttons=(say.button("interview", "/interview", "primary") if titled else None, say.button("files", "/file")),
        tone="success",
    )
