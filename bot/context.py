"""The contexts that actions run in: one for reading, and one that can also change the book."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any

from bot.cards import Card
from bot.inbound import InboundMessage
from bot.locales import Translator
from bot.rate_limit import check_queue
from bot.views.view import View
from bot.visibility import audience_of
from config.settings import Settings
from core.book.changesets import Actor, Changes, changing, changing_in_batches
from core.book.directory import private_chat_of
from core.book.long_changes import mark_long_change
from core.book.scope import Book
from core.book.tables.audience import Audience
from core.book.tables.team import Proposal
from core.book.tables.workspaces import Chat, Person, Role
from core.db.base import Json
from core.db.database import Transaction
from core.tasks import queue
from core.tasks.billing.amounts import Amount
from core.tasks.events import AWAY, Event, tell
from core.tasks.kinds import A, TaskKind
from core.tasks.messages.inbox import hand_in
from core.tasks.messages.outbox import UNPROMPTED, post_card
from core.tasks.messages.tables import InboxItem
from core.tasks.tables import Task
from core.transfer.pastes import uploaded_text


class Usage(Exception):
    """The arguments make no sense. The person is shown how the command is typed."""


class Refusal(Exception):
    """Like a `UserError`, with a card of its own: nothing is changed."""

    def __init__(self, card: Card) -> None:
        self.card = card


@dataclass
class ReadContext:
    """One person's message in one chat, with the book that it is about."""

    tx: Transaction
    settings: Settings
    incoming: InboundMessage
    chat: Chat
    person: Person
    book: Book
    role: Role
    # What its uploads are kept under.
    inbox_id: int
    kinds: Mapping[str, TaskKind[Any]]
    # The reply takes the place of the card that was clicked.
    in_place: bool = False
    # The accepted proposal that is being carried out, with the rights and in the name of the editor.
    proposal: Proposal | None = None
    # The request's own cap, and whether the sender has said that its other sums are part of the story.
    cap: Amount = field(default_factory=Amount)
    sums_settled: bool = False
    # What the text that was taken from the message's file has lost. The reply names it.
    dropped: Json = field(default_factory=dict)

    @property
    def say(self) -> Translator:
        return Translator.about(self.book.workspace, self.chat.language)

    @property
    def view(self) -> View:
        return View(self.tx, self.book, self.say)

    @property
    def audience(self) -> Audience:
        """Who sees the reply."""
        return Audience.READER if self.role == Role.READER else audience_of(self.tx, self.chat, self.book.workspace)

    @property
    def visible_book(self) -> Book:
        return self.book.visible_to(self.audience)

    @property
    def private_chat(self) -> Chat | None:
        """Where the sender can be told something that a group must not see."""
        return private_chat_of(self.tx, self.person, self.chat) if self.chat.is_group else self.chat

    @property
    def proposer_id(self) -> int | None:
        return self.proposal.person_id if self.proposal else None

    @property
    def listener(self) -> Json:
        here: Json = {"chat": self.chat.key, "thread": self.incoming.thread}
        return here | {AWAY: True} if self.incoming.kind == "due" else here

    def text_of_file(self) -> str:
        """Return the text of the one file that came with the message, or "" if none did."""
        read = uploaded_text(self.tx, self.inbox_id)
        self.dropped = read.dropped
        return read.text


@dataclass
class WriteContext(ReadContext):
    """The context of a plan that has been authorized."""

    # A proposal that this message accepts, whose command is to run next.
    accepted: Proposal | None = None
    # Tasks whose progress card is to follow the reply.
    receipts: list[Task] = field(default_factory=list)
    # It has started a task that shows nothing until it is done.
    works_silently: bool = False
    # The tasks that are under the request's cap by now.
    capped: list[Task] = field(default_factory=list)

    @property
    def actor(self) -> Actor:
        return Actor(self.person.id, proposer_id=self.proposer_id)

    def changing(self, reason: str, **details: str | int) -> AbstractContextManager[Changes]:
        return changing(self.book, self.actor, reason, continues=None, **details)

    def changing_in_batches(self, reason: str, **details: str | int) -> AbstractContextManager[Changes]:
        """Begin a change that may be long. Its reply must go through `when_done`."""
        return changing_in_batches(self.book, self.actor, reason, **details)

    def when_done(self, changes: Changes, card: Card | None) -> Card:
        """Return a change's card, or keep it until the change is done. A long undo has none yet."""
        if card and not changes.queued:
            return card
        place = self.incoming.model_dump(include={"platform", "app", "chat", "thread"})
        key = f"resume:{self.book.id}:{self.inbox_id}:{self.book.workspace.revision}"
        asked = InboundMessage(kind="resume", dedupe_key=key, workspace=self.book.id, **place).model_dump(mode="json")
        mark_long_change(self.book, asked=asked, role=self.role, card=card and card.model_dump(mode="json"))
        hand_in(self.tx, self.chat.key, key, asked)
        return self.say.card("", self.say.text("long_change"))

    def submit(self, kind: TaskKind[A], arguments: A, chapter_id: int | None = None) -> Task:
        check_queue(self.tx, self.settings.limits, self.person)
        asker: Json = {"person_id": self.person.id, "audience": [self.listener]}
        task = queue.submit(self.tx, self.book, kind, arguments, chapter_id=chapter_id, **asker)
        if kind.shows_progress:
            self.receipts.append(task)
        else:
            self.works_silently = True
        return task

    def leave_result(self, **result: object) -> None:
        """Keep figures with the message for the page, which gets the same ones if it has to ask again."""
        if item := self.tx.get(InboxItem, self.inbox_id):
            item.payload = item.payload | {"result": result}

    def send_receipts(self) -> None:
        for task in self.receipts:
            tell(self.tx, task, Event.PROGRESS)

    def tell(self, other: Chat, card: Card, thread: str = "") -> None:
        post_card(self.tx, other.key, thread, card.model_dump(mode="json"), mark=UNPROMPTED)
