"""Linking another chat to a book, or a person's identities to each other, by a one-time code."""

import hashlib

from bot import chats
from bot.cards import Card, Item, Text
from bot.parsing import plain, take_page, whole_number
from bot.turn import Turn, Usage
from bot.views.view import View
from bot.wording import Voice
from core.errors import Problem
from core.workspaces import directory, identities, link_codes, members
from core.workspaces.book import Book
from core.workspaces.tables import Chat, LinkCode, Person, Role, Workspace


def link(turn: Turn, arguments: str) -> Card:
    say = turn.say
    if not arguments:
        buttons = (say.button("link_me", "/link me"), say.button("link_book", "/link book"))
        return say.card(say("link.title"), say.text("link.about"), buttons=buttons)
    code = link_codes.claim(turn.tx, arguments, turn.person)
    issuer, home = turn.tx.get_one(Person, code.issuer_id), turn.tx.get_one(Chat, code.issuer_chat)
    if code.workspace_id is None and turn.chat.is_group:
        turn.tx.delete(code)  # the whole group has seen it
        return say.card("", say.text("link.not_in_group"), tone="warning")
    if code.workspace_id is None:
        identities.check_can_be_one(turn.tx, issuer, turn.person)
        # It looks just like an invitation to a book, and would give its issuer all of this person's.
        who = {"name": turn.view.name_of(issuer.id), "platform": turn.view.platform(home.platform)}
        return _question(say, code, say.text("link.is_it_you", **who))
    if chats.has_access(turn.tx, turn.chat, code.workspace_id):
        raise Problem("has_book_already")
    return _ask_its_issuer(turn, code)


def _ask_its_issuer(turn: Turn, code: LinkCode) -> Card:
    code.claimant_chat, home = turn.chat.key, turn.tx.get_one(Chat, code.issuer_chat)
    turn.tell(home, _confirmation(turn, code, Voice(home.language)))
    return turn.say.card("", turn.say.text("link.claimed", minutes=link_codes.MINUTES))


def _confirmation(turn: Turn, code: LinkCode, say: Voice) -> Card:
    view = View(turn.tx, turn.book, say)
    who = {
        "name": view.name_of(turn.person.id),
        "id": turn.incoming.sender,
        "platform": view.platform(turn.chat.platform),
    }
    if code.workspace_id:
        book = turn.tx.get_one(Workspace, code.workspace_id)
        role = say(f"role.{members.newcomers_role(book)}")
        told = say.text(
            "link.confirm_book", **who, chat=view.name_of_chat(turn.chat), book=say.title_of(book), role=role
        )
    else:
        told = say.text("link.confirm_me", **who)
    return _question(say, code, told)


def _question(say: Voice, code: LinkCode, told: Text) -> Card:
    buttons = (
        say.button("link_confirm", f"/link confirm {code.id}", "primary"),
        say.button("link_cancel", f"/link cancel {code.id}"),
    )
    return say.card(say("link.confirm_title"), told, buttons=buttons, tone="warning")


def link_me(turn: Turn, arguments: str) -> Card:
    return _issue(turn, None)


def link_book(turn: Turn, arguments: str) -> Card:
    return _issue(turn, turn.book.workspace)


def _issue(turn: Turn, book: Workspace | None) -> Card:
    private = directory.private_chat_of(turn.tx, turn.person, turn.chat) if turn.chat.is_group else turn.chat
    if private is None:
        raise Problem("no_private_chat")
    say, code = Voice(private.language), link_codes.issue(turn.tx, turn.person, private, book.id if book else None)
    card = say.card(
        say("link.code_title"),
        say.text("link.code_book", book=say.title_of(book)) if book else say.text("link.code_me"),
        Text(text=f"/link {code}"),
        say.note("link.code_note", minutes=link_codes.MINUTES),
    )
    if private is turn.chat:
        return card
    turn.tell(private, card)
    return turn.say.card("", turn.say.text("link.sent_privately"))


def _claimed(turn: Turn, arguments: str) -> tuple[LinkCode, Person, Chat]:
    code = link_codes.take_claimed(turn.tx, turn.person, turn.chat, whole_number(arguments))
    return code, turn.tx.get_one(Person, code.claimant_id), turn.tx.get_one(Chat, code.claimant_chat)


def _used_here(turn: Turn, arguments: str) -> LinkCode | None:
    return None if turn.chat.is_group else link_codes.awaiting_claimant(turn.tx, turn.person, whole_number(arguments))


def confirm(turn: Turn, arguments: str) -> Card:
    if used := _used_here(turn, arguments):
        return _ask_its_issuer(turn, used)
    (code, claimant, there), tx = _claimed(turn, arguments), turn.tx
    say, theirs = turn.say, Voice(there.language)
    if code.workspace_id is None:
        turn.person = identities.unite(tx, turn.person, claimant)
        found = chats.open_their_latest(tx, there, turn.person)
        opened = theirs.note("book.found", book=theirs.title_of(found)) if found else None
        shelf = (theirs.button("books", "/books"),)
        turn.tell(there, theirs.card("", theirs.text("link.united"), opened, buttons=shelf, tone="success"))
        return say.card("", say.text("link.united"), buttons=(say.button("books", "/books"),), tone="success")
    book = Book(tx, code.workspace_id, locked=False)
    if members.role_of(tx, book.id, turn.person) != Role.OWNER:
        raise Problem("no_such_book", name=book.id)
    directory.bind(tx, there, book.workspace, turn.person)
    role = members.admit(tx, book.workspace, claimant, there)
    joined = theirs.text("link.joined", book=theirs.title_of(book.workspace), role=theirs(f"role.{role}"))
    contents = (theirs.button("contents", "/contents"), theirs.button("members", "/members"))
    turn.tell(there, View(tx, book, theirs).stamped(theirs.card("", joined, buttons=contents, tone="success"), there))
    linked = say.text("link.linked", book=say.title_of(book.workspace), chat=turn.view.name_of_chat(there))
    return say.card("", linked, tone="success")


def cancel(turn: Turn, arguments: str) -> Card:
    if used := _used_here(turn, arguments):
        turn.tx.delete(used)
    else:
        there = _claimed(turn, arguments)[2]
        theirs = Voice(there.language)
        turn.tell(there, theirs.card("", theirs.text("link.refused"), tone="warning"))
    return turn.say.card("", turn.say.text("link.cancelled"))


def unlink(turn: Turn, arguments: str) -> Card:
    """A group is shown only itself, since who reads the book in private is not its business."""
    say, view, tx = turn.say, turn.view, turn.tx
    others = [chat for chat in directory.chats_of(tx, turn.book.id) if chat.person_id != turn.person.id]
    listed = {_handle(turn, chat): chat for chat in ([turn.chat] if turn.chat.is_group else others)}
    number, rest = take_page(arguments)
    if rest:
        chat = listed.get(plain(rest))
        if chat is None:
            raise Usage
        directory.unbind(tx, chat, turn.book.id)
        told = say.text("link.closed", book=say.title_of(turn.book.workspace), chat=view.name_of_chat(chat))
        return say.card("", told, tone="success")
    page = view.page(list(listed.items()), number, "/unlink")
    items = [
        Item(text=view.name_of_chat(chat), buttons=(say.button("unlink", f"/unlink {handle}", "danger"),))
        for handle, chat in page.items
    ]
    return say.card(
        say("link.chats"), *items, page.position if items else say.text("link.no_chats"), buttons=page.buttons
    )


def _handle(turn: Turn, chat: Chat) -> str:
    return hashlib.sha256(f"{turn.book.id}:{chat.key}".encode()).hexdigest()[:6]


def unlink_me(turn: Turn, arguments: str) -> Card:
    if turn.chat.is_group:
        raise Problem("only_in_private")
    identities.detach(turn.tx, turn.person, turn.chat)
    return turn.say.card("", turn.say.text("link.detached"), tone="success")
