"""Starting a book from a built-in template, or from parts of one's own."""

import re

from bot.actions import Call, Plan, mutation, query
from bot.cards import Card, Form, Item
from bot.commands.books.workspaces import open_another
from bot.commands.command import Request
from bot.context import ReadContext, Refusal, WriteContext
from bot.locales import PHRASES
from bot.parsing import plain
from core.agents.planning.interview import is_undefined
from core.book import directory
from core.book.forms import set_form
from core.book.long_changes import whole
from core.book.members import readers_in, role_of
from core.book.scope import Book
from core.book.tables.workspaces import Role, Workspace
from core.memory.guidance.templates import PARTS, Template, apply_template, built_in, copy_parts
from core.text.errors import UserError

_NEGATION = re.compile(r"[别不]|\b(?:no|not|without|except|leave)\b")
# With no title among the words, the book meant is the chat's own.
_NO_TITLE = re.compile(
    r"(?:\W|文风|风格|规则|守则|设定|世界观?|人物|角色|笔记|沿用|[别不带要和都也但只用]"
    r"|style|rules|voice|world|setting|cast|characters|people|notes|and|but|not|the|keep|without)+"
)


def parse(request: Request) -> Call:
    if not request.text:
        return show()
    chosen = _built_in_named(plain(request.text))
    return use(chosen.key) if chosen else copy(request.text)


@query("template.list", Role.WRITER, scope="chat", reply="public")
def show(ctx: ReadContext) -> Card:
    """List the built-in templates."""
    say = ctx.say
    items = [
        Item(text=one.name, note=one.about, buttons=(say.button("use", f"/template {one.key}"),))
        for one in built_in(ctx.chat.language)
    ]
    return say.card(say("template.title"), *items, say.note("template.own_hint"))


@mutation("template.use", scope="chat", switches_book=True, reply="public")
def use(ctx: ReadContext, key: str) -> Plan:
    """Start a book from a built-in template."""

    def apply(ctx: WriteContext) -> Card:
        _ensure_unplanned(ctx, None)
        own = next(one for one in built_in(ctx.book.language) if one.key == key)
        with ctx.changing("template", name=own.name) as changes:
            set_form(ctx.book, own.form)
            apply_template(changes, own)
        return _started(ctx, ctx.say("template.applied", name=own.name))

    return Plan(apply)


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
        )
        raise Refusal(say.card("", say.text("template.which", parts=listed), form))
    if ctx.chat.is_group and readers_in(ctx.tx, source, ctx.chat):  # they would join the new book as writers
        raise UserError("copy_before_readers")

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
    templates = (one for language in PHRASES.phrases for one in built_in(language))
    return next(
        (one for one in templates if words == one.key or (len(words) > 1 and plain(one.name).startswith(words))), None
    )


def editable_book_named(ctx: ReadContext, words: str) -> Workspace | None:
    """Find a named book that the sender may edit. None is guessed, since a group must not learn of a private book."""
    known = [*directory.workspaces_of(ctx.tx, ctx.person), *directory.workspaces_of_chat(ctx.tx, ctx.chat)]
    named = [one for one in dict.fromkeys(known) if one.id in words or (one.title and plain(one.title) in words)]
    allowed = [one for one in named if (role_of(ctx.tx, one.id, ctx.person) or Role.READER).covers(Role.EDITOR)]
    return max(allowed, key=lambda one: (one.id in words, len(one.title), one.changed_at), default=None)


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
