"""Creating, listing, switching and renaming books."""

from bot.actions import Call, Plan, mutation, query
from bot.cards import Card, Item, Text
from bot.chat_history import TALK_KIND
from bot.chats import has_access, is_blank
from bot.commands.command import Request
from bot.context import ReadContext, Usage, WriteContext
from bot.parsing import plain, split_title, whole_number
from bot.views.templates import template_item
from core.agents.offline.sample import fill_with_sample
from core.agents.planning.interview import INTERVIEW, InterviewArguments
from core.book import directory, members
from core.book.chapters import last_written_number
from core.book.history import has_changesets
from core.book.scope import Book
from core.book.tables.entries import Kind, Origin, Subkind
from core.book.tables.workspaces import Role, Workspace
from core.memory.guidance.genres import choose_template
from core.memory.ledger import add_entry
from core.tasks.queue import has_tasks
from core.text.errors import UserError
from core.text.strings import language_of, shorten

MAX_IDEA = 3000


def parse_new(request: Request) -> Call:
    title, idea = split_title(request.text) if request.text else ("", "")
    return new(title, request.with_enclosed(idea))


@mutation("book.create", scope="chat", switches_book=True, reply="public")
def new(ctx: ReadContext, title: str, idea: str = "") -> Plan:
    """Start a book in this chat. With an idea, the interview begins."""
    title = directory.checked_title(title)
    if not title:
        raise Usage
    former = ctx.book.workspace
    is_same = former.title == title and ctx.role.covers(Role.WRITER)
    reused = _is_empty(ctx) and not former.archived_at and (is_same or not former.title)

    def apply(ctx: WriteContext) -> Card:
        if not reused:
            open_another(ctx)
        elif not former.title:
            members.hand_over(ctx.tx, former, ctx.person)
        ctx.book.workspace.title = title
        ctx.book.workspace.language = language_of(idea) or language_of(title) or ctx.chat.language
        if language_of(idea) and not ctx.chat.language_chosen:
            ctx.chat.language = ctx.book.language
        if idea:
            keep_idea(ctx, idea)
        chosen = choose_template(ctx.book, ctx.actor)
        if idea:
            ctx.submit(INTERVIEW, InterviewArguments(round=1))
        say = ctx.say
        return say.card(
            say("book.created", book=say.title_of(ctx.book.workspace)),
            Text(text=shorten(idea, 200), style="quote") if idea else None,
            template_item(ctx.view, chosen),
            say.text("book.next_with_idea" if idea else "book.next_without_idea"),
            None if reused or is_blank(former) else say.note("book.former_kept", book=say.title_of(former)),
            buttons=(
                None if idea else say.button("interview", "/interview", "primary"),
                say.button("write", "/write 1", chapter=1),
                None if ctx.book.workspace.last_changeset_number > bool(idea) else say.button("templates", "/template"),
            ),
            tone="success",
        )

    return Plan(apply)


def open_another(ctx: WriteContext) -> None:
    """Create a workspace, and bind the chat to it."""
    zone = ctx.book.workspace.time_zone
    workspace = directory.create_workspace(ctx.tx, ctx.person, language=ctx.chat.language, time_zone=zone)
    directory.bind(ctx.tx, ctx.chat, workspace, ctx.person)
    ctx.book = Book(ctx.tx, workspace.id)


@mutation("book.sample", scope="chat", switches_book=True, reply="public")
def sample(ctx: ReadContext) -> Plan:
    """Open the sender's own copy of the sample book."""
    say, known = ctx.say, next((one for one in _books_here(ctx) if one.options.get("sample")), None)

    former = ctx.book.workspace

    def apply(ctx: WriteContext) -> Card:
        if known:
            directory.bind(ctx.tx, ctx.chat, known, ctx.person)
            ctx.book = Book(ctx.tx, known.id, locked=False)
        else:
            open_another(ctx)
            fill_with_sample(ctx.book, ctx.actor)
        return say.card(
            say("sample.title", book=say.title_of(ctx.book.workspace)),
            say.text("sample.body"),
            None if is_blank(former) or former is known else say.note("book.former_kept", book=say.title_of(former)),
            buttons=(
                say.button("read", "/read 1", "primary", chapter=1),
                say.button("outline", "/outline"),
                say.button("cast", "/cast"),
                say.button("memory", "/memory"),
                say.button("threads", "/threads"),
            ),
        )

    return Plan(apply)


def keep_idea(ctx: WriteContext, idea: str) -> None:
    if len(idea) > MAX_IDEA:
        raise UserError("idea_too_long", length=len(idea), limit=MAX_IDEA)
    with ctx.changing("idea") as changes:
        add_entry(changes, Kind.OUTLINE, idea, Origin.PERSON, subkind=Subkind.IDEA)


def _is_empty(ctx: ReadContext) -> bool:
    """Whether the book holds nothing but a template, and only one chat has it."""
    used = has_changesets(ctx.book, except_reason="template") or has_tasks(ctx.book, except_kind=TALK_KIND)
    return not used and directory.count_chats(ctx.tx, ctx.book.id) == 1


def _books_here(ctx: ReadContext) -> list[Workspace]:
    """Return the books that this chat may list. A group sees nobody's private books."""
    here = directory.workspaces_of_chat(ctx.tx, ctx.chat)
    theirs = [] if ctx.chat.is_group else directory.workspaces_of(ctx.tx, ctx.person)
    books = dict.fromkeys([*(one for one in here if has_access(ctx.tx, ctx.chat, one.id)), *theirs])
    worth_listing = [w for w in books if w.title or w.last_changeset_number or w.id == ctx.chat.workspace_id]
    return sorted(worth_listing, key=lambda workspace: (workspace.archived_at is not None, workspace.created_at))


@query("book.list", scope="chat", reply="public")
def show(ctx: ReadContext, page_number: int = 1) -> Card:
    """List the books that this chat can switch to."""
    say, books = ctx.say, _books_here(ctx)
    titles = [workspace.title for workspace in books]
    page = ctx.view.page(list(enumerate(books, 1)), page_number, "/books")
    items = []
    for number, workspace in page.items:
        current = workspace.id == ctx.chat.workspace_id
        chapters = last_written_number(Book(ctx.tx, workspace.id, locked=False))
        note = say("book.current" if current else "book.other", chapters=chapters)
        note = f"{note} · {workspace.id}" if titles.count(workspace.title) > 1 else note
        items.append(
            Item(
                text=f"{number}. {say.title_of(workspace)}",
                note=say("archive.mark", note=note) if workspace.archived_at else note,
                buttons=() if current else (say.button("switch", f"/switch {workspace.id}"),),
            )
        )
    return say.card(say("book.shelf"), *items, page.position, say.note("book.shelf_hint"), buttons=page.buttons)


def parse_switch(request: Request) -> Call:
    return switch(request.text) if request.text else show()


@mutation("book.switch", scope="chat", switches_book=True, reply="public")
def switch(ctx: ReadContext, name: str) -> Plan:
    """Switch this chat to a book, named by its title, its id or its number in the list."""
    listed = _books_here(ctx)
    owned = directory.workspaces_of(ctx.tx, ctx.person, Role.OWNER)
    if ctx.person.operator and not ctx.chat.is_group:  # any book, by the id that the workbench's list sends
        owned += [one for one in directory.all_workspaces(ctx.tx) if one.id == plain(name)]
    try:
        workspace = directory.pick_workspace(listed + owned, name)
    except UserError as problem:
        number = whole_number(name) or 0
        if problem.code != "no_such_book" or not 1 <= number <= len(listed):
            raise
        workspace = listed[number - 1]
    opened_to_group = ctx.chat.is_group and workspace not in directory.workspaces_of_chat(ctx.tx, ctx.chat)

    def apply(ctx: WriteContext) -> Card:
        directory.bind(ctx.tx, ctx.chat, workspace, ctx.person)
        ctx.book = Book(ctx.tx, workspace.id, locked=False)
        say = ctx.say
        return say.card(
            say("book.switched", book=say.title_of(workspace)),
            say.text("book.written", chapters=last_written_number(ctx.book)),
            say.note("book.opened_to_group") if opened_to_group else None,
            buttons=(ctx.view.write_next_button(), say.button("memory", "/memory")),
            tone="success",
        )

    return Plan(apply)


@mutation("book.rename", Role.EDITOR, reply="public")
def rename(ctx: ReadContext, title: str) -> Plan:
    """Change this book's title."""
    title = directory.checked_title(title.strip('《》"“”'))
    if not title:
        raise Usage
    say, workspace = ctx.say, ctx.book.workspace

    def apply(ctx: WriteContext) -> Card:
        former, workspace.title = say.title_of(workspace), title
        return say.card("", say.text("book.renamed", former=former, book=say.title_of(workspace)), tone="success")

    return Plan(apply)
