"""Who is at the page, worked out afresh from SQL for every request."""

import hashlib
from dataclasses import dataclass
from typing import Any

from bot import chats
from bot.allowlist import bar_to
from bot.inbound import InboundMessage
from bot.views.view import View
from bot.workbench.context import NotThere, ViewContext
from config.settings import Settings
from core.book import directory, members
from core.book.directory import OPERATOR, PAGE, WORKBENCH
from core.book.scope import Book
from core.book.tables.audience import Audience
from core.book.tables.workspaces import Chat, Identity, Person, Role, Workspace
from core.db.database import Transaction
from core.ops import web_sessions
from core.tasks.workbench_tables import PageKey


@dataclass(frozen=True)
class Visitor:
    who: web_sessions.Who = OPERATOR
    # The digest of their session. A script that sends the token has none.
    session: str = ""

    @property
    def is_operator(self) -> bool:
        return self.who == OPERATOR

    @property
    def place(self) -> dict[str, Any]:
        """The message fields that locate the visitor's private chat on the page."""
        if self.is_operator:
            return {"platform": OPERATOR[0], "app": OPERATOR[1], "chat": PAGE, "sender": OPERATOR[2]}
        sender = " ".join(self.who)
        address = hashlib.sha256(sender.encode()).hexdigest()[:20]
        return {"platform": WORKBENCH, "app": OPERATOR[1], "chat": address, "sender": sender}

    @property
    def chat_key(self) -> str:
        return "{platform}:{app}:{chat}".format_map(self.place)

    def says(self, key: str, **fields: Any) -> InboundMessage:
        # All the pages' chats and the terminal share their dedupe keys.
        return InboundMessage(**self.place, is_group=False, dedupe_key=f"{self.place['chat']}-{key}", **fields)

    def person(self, tx: Transaction) -> Person:
        """Return the visitor's `Person`. The operator has no row until their first message."""
        identity = tx.get(Identity, self.who)
        return tx.get_one(Person, identity.person_id) if identity else Person(id=0, name="", operator=self.is_operator)

    def language(self, tx: Transaction, settings: Settings) -> str:
        chat = tx.get(Chat, self.chat_key)
        return chat.language if chat else settings.language

    def view_context(self, tx: Transaction, settings: Settings, workspace_id: str) -> ViewContext:
        person, workspace = self.person(tx), tx.get(Workspace, workspace_id)
        role = members.role_of(tx, workspace_id, person) if workspace and not workspace.purged_at else None
        if role is None:
            raise NotThere
        book = Book(tx, workspace_id, locked=False).visible_to(
            Audience.READER if role == Role.READER else Audience.FULL
        )
        view = View.of(tx, book, self.language(tx, settings))
        return ViewContext(view, settings, person, role, self.chat_key)


def holder_of(tx: Transaction, settings: Settings, key: PageKey) -> Visitor | None:
    """Return a key's holder, or None once they are barred, or have lost the key's book and have no other."""
    who = (key.platform, key.app, key.user)
    if who == OPERATOR:
        return Visitor(OPERATOR, key.digest)
    visitor = Visitor(who, key.digest)
    person = visitor.person(tx)
    if person.operator:
        return Visitor(OPERATOR, key.digest)
    chat = Chat(platform=WORKBENCH, address=visitor.place["chat"], is_group=False, external=False)
    if bar_to(tx, settings.access, chat, person):
        return None
    has_a_book = members.role_of(tx, key.opened_for, person) or not all(
        map(chats.is_blank, directory.workspaces_of(tx, person))
    )
    return visitor if has_a_book else None


def let_in(tx: Transaction, settings: Settings, secret: str, token: str) -> str | None:
    """Uses the link up, opens its book in their chat on the page, and returns the secret of a new session."""
    link = web_sessions.use_link(tx, secret)
    visitor = holder_of(tx, settings, link) if link else None
    if not (link and visitor):
        return None
    opened = visitor.says("opened", kind="opened")
    chat, person = chats.chat_for(tx, opened, settings), chats.speaker(tx, opened)
    chat.person_id, chat.language = person.id, chat.language if chat.language_chosen else link.language
    workspace = tx.get(Workspace, link.opened_for)
    if workspace and not workspace.purged_at and members.role_of(tx, workspace.id, person):
        directory.bind(tx, chat, workspace, person)
    return web_sessions.start_session(tx, (link.platform, link.app, link.user), token, link.opened_for, link.language)
