"""Linking another chat to a book, or a person's identities to each other, by a one-time code."""

import hashlib
from collections.abc import Callable

from bot import chats
from bot.actions import Call, Plan, mutation, query
from bot.cards import Card, Item, Text
from bot.commands.command import Parser, Request
from bot.context import ReadContext, Usage, WriteContext
from bot.locales import Translator
from bot.parsing import plain, take_page, whole_number
from bot.views.view import View
from core.book import directory, link_codes, members
from core.book.scope import Book
from core.book.tables.audience import Audience
from core.book.tables.workspaces import Chat, LinkCode, Person, Role, Workspace
from core.ops import identity_merge
from core.text.errors import UserError


def parse_link(request: Request) -> Call:
    return claim(request.text) if request.text else explain()


@query("link.explain", Role.WRITER, scope="chat", reply="public")
def explain(ctx: ReadContext) -> Card:
    """Explain the two kinds of link."""
    say = ctx.say
    buttons = (say.button("link_me", "/link me"), say.button("link_book", "/link book"))
    return say.card(say("link.title"), say.text("link.about"), buttons=buttons)


@mutation("link.claim", scope="chat", reply="public")
def claim(ctx: ReadContext, code: str) -> Plan:
    """Use a one-time code in this chat. Its issuer must then confirm."""
    return Plan(lambda ctx: _claim(ctx, code))


def _claim(ctx: WriteContext, typed: str) -> Card:
    say, code = ctx.say, link_codes.claim(ctx.tx, typed, ctx.person)
    issuer, home = ctx.tx.get_one(Person, code.issuer_id), ctx.tx.get_one(Chat, code.issuer_chat)
    if code.workspace_id is None and ctx.chat.is_group:
        ctx.tx.delete(code)  # the whole group has seen it
        return say.card("", say.text("link.not_in_group"), tone="warning")
    if code.workspace_id is None:
        identity_merge.check_can_be_one(ctx.tx, issuer, ctx.person)
        # It looks just like an invitation to a book, and would give its issuer all of this person's.
        who = {"name": ctx.view.name_of(issuer.id), "platform": ctx.view.platform(home.platform)}
        return _question(say, code, say.text("link.is_it_you", **who))
    if chats.has_access(ctx.tx, ctx.chat, code.workspace_id):
        raise UserError("has_book_already")
    return _ask_its_issuer(ctx, code)


def _ask_its_issuer(ctx: WriteContext, code: LinkCode) -> Card:
    code.claimant_chat, home = ctx.chat.key, ctx.tx.get_one(Chat, code.issuer_chat)
    ctx.tell(home, _confirmation(ctx, code, Translator(home.language)))
    return ctx.say.card("", ctx.say.text("link.claimed", minutes=link_codes.MINUTES))


def _confirmation(ctx: ReadContext, code: LinkCode, say: Translator) -> Card:
    view = View(ctx.tx, ctx.book, say)
    who = {
        "name": view.name_of(ctx.person.id),
        "id": ctx.incoming.sender,
        "platform": view.platform(ctx.chat.platform),
    }
    if code.workspace_id:
        book = ctx.tx.get_one(Workspace, code.workspace_id)
        role = say(f"role.{members.newcomers_role(book)}")
        told = say.text(
            "link.confirm_book", **who, chat=view.name_of_chat(ctx.chat), book=say.title_of(book), role=role
        )
    else:
        told = say.text("link.confirm_me", **who)
    return _question(say, code, told)


def _question(say: Translator, code: LinkCode, told: Text) -> Card:
    buttons = (
        say.button("link_confirm", f"/link confirm {code.id}", "primary"),
        say.button("link_cancel", f"/link cancel {code.id}"),
    )
    return say.card(say("link.confirm_title"), told, buttons=buttons, tone="warning")


@mutation("link.invite_self", Role.READER, when_archived=True, reply="public")
def link_me(ctx: ReadContext) -> Plan:
    """Issue a code that joins the sender's account on another platform to this one."""
    return Plan(lambda ctx: _issue(ctx, None))


@mutation("link.invite_chat", Role.OWNER, when_archived=True, reply="public")
def link_book(ctx: ReadContext) -> Plan:
    """Issue a code that opens this book in another chat."""
    return Plan(lambda ctx: _issue(ctx, ctx.book.workspace))


def _issue(ctx: WriteContext, book: Workspace | None) -> Card:
    private = ctx.private_chat
    if private is None:
        raise UserError("no_private_chat")
    say, code = Translator(private.language), link_codes.issue(ctx.tx, ctx.person, private, book.id if book else None)
    card = say.card(
        say("link.code_title"),
        say.text("link.code_book", book=say.title_of(book)) if book else say.text("link.code_me"),
        Text(text=f"/link {code}"),
        say.note("link.code_note", minutes=link_codes.MINUTES),
    )
    if private is ctx.chat:
        return card
    ctx.tell(private, card)
    return ctx.say.card("", ctx.say.text("link.sent_privately"))


def _claimed(ctx: WriteContext, code_id: int | None) -> tuple[LinkCode, Person, Chat]:
    code = link_codes.take_claimed(ctx.tx, ctx.person, ctx.chat, code_id)
    return code, ctx.tx.get_one(Person, code.claimant_id), ctx.tx.get_one(Chat, code.claimant_chat)


def _used_here(ctx: WriteContext, code_id: int | None) -> LinkCode | None:
    return None if ctx.chat.is_group else link_codes.awaiting_claimant(ctx.tx, ctx.person, code_id)


def with_code_id(action: Callable[[int | None], Call]) -> Parser:
    return lambda request: action(whole_number(request.text))


@mutation("link.confirm", Role.READER, when_archived=True, reply="public")
def confirm(ctx: ReadContext, code_id: int | None = None) -> Plan:
    """Agree to a link whose code has been used."""
    return Plan(lambda ctx: _confirm(ctx, code_id))


def _confirm(ctx: WriteContext, code_id: int | None) -> Card:
    if used := _used_here(ctx, code_id):
        return _ask_its_issuer(ctx, used)
    (code, claimant, there), tx = _claimed(ctx, code_id), ctx.tx
    say, theirs = ctx.say, Translator.about(ctx.book.workspace, there.language)
    if code.workspace_id is None:
        ctx.person = identity_merge.unite(tx, ctx.person, claimant)
        found = chats.open_their_latest(tx, there, ctx.person)
        opened = theirs.note("book.found", book=theirs.title_of(found)) if found else None
        books = (theirs.button("books", "/books"),)
        ctx.tell(there, theirs.card("", theirs.text("link.united"), opened, buttons=books, tone="success"))
        return say.card("", say.text("link.united"), buttons=(say.button("books", "/books"),), tone="success")
    book = Book(tx, code.workspace_id, locked=False)
    if members.role_of(tx, book.id, ctx.person) != Role.OWNER:
        raise UserError("no_such_book", name=book.id)
    directory.bind(tx, there, book.workspace, ctx.person)
    role = members.admit(tx, book.workspace, claimant, there)
    joined = theirs.text("link.joined", book=theirs.title_of(book.workspace), role=theirs(f"role.{role}"))
    contents = (theirs.button("contents", "/contents"), theirs.button("members", "/members"))
    ctx.tell(
        there,
        View(tx, book.visible_to(Audience.READER), theirs).stamped(
            theirs.card("", joined, buttons=contents, tone="success"), there
        ),
    )
    linked = say.text("link.linked", book=say.title_of(book.workspace), chat=ctx.view.name_of_chat(there))
    return say.card("", linked, tone="success")


@mutation("link.cancel", Role.READER, when_archived=True, reply="public")
def cancel(ctx: ReadContext, code_id: int | None = None) -> Plan:
    """Refuse a link whose code has been used."""

    def apply(ctx: WriteContext) -> Card:
        if used := _used_here(ctx, code_id):
            ctx.tx.delete(used)
        else:
            there = _claimed(ctx, code_id)[2]
            theirs = Translator(there.language)
            ctx.tell(there, theirs.card("", theirs.text("link.refused"), tone="warning"))
        return ctx.say.card("", ctx.say.text("link.cancelled"))

    return Plan(apply)


def parse_unlink(request: Request) -> Call:
    page, handle = take_page(request.text)
    return unlink(plain(handle)) if handle else linked_chats(page)


@query("link.chats", Role.OWNER, reply="public")
def linked_chats(ctx: ReadContext, page_number: int = 1) -> Card:
    """List the chats from which this book can be unlinked."""
    say, view = ctx.say, ctx.view
    page = view.page(list(_chats_by_handle(ctx).items()), page_number, "/unlink")
    items = [
        Item(text=view.name_of_chat(chat), buttons=(say.button("unlink", f"/unlink {handle}", "danger"),))
        for handle, chat in page.items
    ]
    return say.card(
        say("link.chats"), *items, page.position if items else say.text("link.no_chats"), buttons=page.buttons
    )


@mutation("link.remove_chat", Role.OWNER, when_archived=True, reply="public")
def unlink(ctx: ReadContext, handle: str) -> Plan:
    """Close this book to a chat, named by its handle in the list."""
    say, chat = ctx.say, _chats_by_handle(ctx).get(handle)
    if chat is None:
        raise Usage

    def apply(ctx: WriteContext) -> Card:
        directory.unbind(ctx.tx, chat, ctx.book.id)
        told = say.text("link.closed", book=say.title_of(ctx.book.workspace), chat=ctx.view.name_of_chat(chat))
        return say.card("", told, tone="success")

    return Plan(apply)


def _chats_by_handle(ctx: ReadContext) -> dict[str, Chat]:
    """Return the book's other chats. A group gets only itself, since it must not learn who reads in private."""
    others = [chat for chat in directory.chats_of(ctx.tx, ctx.book.id) if chat.person_id != ctx.person.id]
    listed = [ctx.chat] if ctx.chat.is_group else others
    return {hashlib.sha256(f"{ctx.book.id}:{chat.key}".encode()).hexdigest()[:6]: chat for chat in listed}


@mutation("link.remove_self", Role.READER, when_archived=True, reply="public")
def unlink_me(ctx: ReadContext) -> Plan:
    """Separate this chat's account from the sender's other accounts."""
    if ctx.chat.is_group:
        raise UserError("only_in_private")

    def apply(ctx: WriteContext) -> Card:
        identity_merge.detach(ctx.tx, ctx.person, ctx.chat)
        return ctx.say.card("", ctx.say.text("link.detached"), tone="success")

    return Plan(apply)
