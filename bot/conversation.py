"""From one inbox item to its replies, in the caller's transaction."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot import chat_history, chats, long_buttons
from bot.agent import forwards, intent, mishearing, vetting, voice
from bot.agent.awaited_input import awaited
from bot.agent.phrasings import phrased
from bot.allowlist import bar_to, turned_away
from bot.cards import Card
from bot.command_text import takes_material
from bot.commands.revising.replace import pasted
from bot.commands.table import BY_NAME
from bot.context import Refusal, WriteContext
from bot.dispatch import dispatch
from bot.doc_links import take_links
from bot.inbound import InboundMessage
from bot.locales import Translator
from bot.long_changes import waits_for_long_change
from bot.material import MAX_MESSAGE
from bot.parsing import split_command
from bot.rate_limit import flood_notice, is_flooding
from bot.scheduled_run import begin
from bot.tabs import turn_to_tab
from bot.task_kinds import KINDS
from bot.views.help import welcome_card
from config.settings import Settings
from core.book import directory, members
from core.book.scope import Book
from core.book.tables.audience import Audience
from core.book.tables.workspaces import Chat, Person, Role, Workspace
from core.db.database import Transaction
from core.tasks.messages.outbox import NOTICE, post_card
from core.tasks.messages.tables import InboxItem, InboxStatus
from core.text.errors import UserError
from core.text.log_context import about

log = logging.getLogger(__name__)

# Marks, in an inbox item's payload, a message that started work and has had no reply.
UNANSWERED = "unanswered"


def converse(tx: Transaction, settings: Settings, item: InboxItem, hold: float = 0) -> InboxStatus:
    """Handle one inbox item and queue its replies, held back for `hold` seconds."""
    incoming = InboundMessage.model_validate(item.payload)
    if not incoming.addressed:
        return InboxStatus.DONE
    chat = chats.chat_for(tx, incoming, settings)
    if incoming.kind == "left":
        directory.leave(tx, chat)
        return InboxStatus.DONE

    if incoming.kind == "departed":
        chats.departed(tx, chat, incoming)
        return InboxStatus.DONE

    if incoming.kind == "changed":
        chats.arrived(tx, chat, incoming)
        return InboxStatus.DONE

    turn_to_tab(tx, chat, incoming)
    book_id = _book_id(incoming, chat)
    if chats.has_access(tx, chat, book_id) and waits_for_long_change(tx, settings, item, Book(tx, book_id)):
        return InboxStatus.READY

    if incoming.kind == "resume":
        return InboxStatus.DONE

    if incoming.kind == "due":
        return begin(tx, settings, chat, incoming, item.id)

    if chat.left_at and (incoming.kind == "click" or incoming.inference):
        return InboxStatus.REFUSED  # neither shows that the bot is back in the group

    chat.left_at = None
    exchange = _Exchange(tx, settings, item, incoming, chat, chats.speaker(tx, incoming), hold)
    chat.person_id = None if chat.is_group else exchange.person.id
    if bar := bar_to(tx, settings.access, chat, exchange.person, maybe_external=incoming.maybe_external):
        if incoming.kind != "opened" and (card := turned_away(tx, chat, bar, incoming.sender)):
            exchange.reply(card, mark=NOTICE)
        return InboxStatus.REFUSED
    is_theirs = incoming.kind in ("message", "click") and not incoming.inference
    if is_theirs and is_flooding(tx, settings.limits, chat, exchange.person, item.received_at):
        if card := flood_notice(tx, chat, exchange.person, incoming):
            log.warning("Person %s is sending too fast, and is ignored for a minute", exchange.person.id)
            exchange.reply(card)
        status = InboxStatus.REFUSED
    else:
        with about(workspace=_book_id(incoming, chat)):
            status = _answer(exchange)
            log.info("Message %s: %s", item.id, status)
    if chat.is_group and is_theirs and incoming.kind == "message":
        members.note_presence(tx, chat, exchange.person)
    if is_theirs and incoming.kind == "message" and exchange.is_unanswered():
        item.payload = item.payload | {UNANSWERED: True}
    # So that a purge finds what was said about its book.
    item.payload = item.payload | {"workspace": _book_id(incoming, chat)}
    return status


def _book_id(incoming: InboundMessage, chat: Chat) -> str:
    """A button acts on the book of its card, even if the chat has since switched to another."""
    return incoming.workspace or chat.workspace_id or ""


def _answer(exchange: "_Exchange") -> InboxStatus:
    tx, chat, incoming = exchange.tx, exchange.chat, exchange.incoming
    if chat.workspace_id and not chats.has_access(tx, chat, chat.workspace_id):
        say, lost = Translator(chat.language), tx.get_one(Workspace, chat.workspace_id)
        directory.unbind(tx, chat, lost.id)
        chats.first_workspace(tx, chat, exchange.person, exchange.settings)
        why = "lapsed" if members.is_member(tx, lost.id, exchange.person) else "lost"
        told = say.text(f"book.{why}", book=say.title_of(lost), hours=members.ELSEWHERE_HOURS)
        exchange.reply(say.card("", told, buttons=(say.button("books", "/books"),), tone="warning"))
        return InboxStatus.REFUSED
    if chat.workspace_id is None:
        chats.first_workspace(tx, chat, exchange.person, exchange.settings)
        return exchange.open()
    if incoming.kind == "joined":
        exchange.welcome()
    return exchange.go_on() if incoming.kind in ("message", "click") else InboxStatus.DONE


def apologise(tx: Transaction, settings: Settings, item: InboxItem) -> None:
    """Tell the sender that their message was set aside because handling it keeps failing."""
    incoming = InboundMessage.model_validate(item.payload)
    if incoming.kind == "due":
        return  # nobody is waiting for a reply, and the heartbeat will try it again
    say = Translator(chats.chat_for(tx, incoming, settings).language)
    card = say.card("", say.text("problem.internal_message", number=item.id), tone="error")
    post_card(tx, incoming.chat_key, incoming.thread, card.model_dump(mode="json"), mark=NOTICE)


@dataclass
class _Exchange:
    tx: Transaction
    settings: Settings
    item: InboxItem
    incoming: InboundMessage
    chat: Chat
    person: Person
    hold: float
    replied: bool = False
    contexts: list[WriteContext] = field(default_factory=list)

    def is_unanswered(self) -> bool:
        """Whether work has begun, and neither a reply nor a progress card says so."""
        shown = self.replied or any(ctx.receipts for ctx in self.contexts)
        return not shown and any(ctx.works_silently for ctx in self.contexts)

    def open(self) -> InboxStatus:
        """Handle a chat's first message. The welcome answers a greeting."""
        incoming = self.incoming
        meant = phrased(incoming.text, lambda _: False)
        brings = incoming.attachments or incoming.unreadable or incoming.forwarded
        greets = not (incoming.text or brings) or meant == "/help"
        name, _ = split_command(meant or incoming.text, BY_NAME) or (None, "")
        if greets or not (name and BY_NAME[name].skips_welcome):
            self.welcome()
        return InboxStatus.DONE if greets else self.go_on()

    def welcome(self) -> None:
        self.reply(welcome_card(self._say(), self.settings, in_group=self.chat.is_group))

    def reply(self, card: Card, replaces: str = "", for_readers: Card | None = None, mark: str = "") -> None:
        stored = card.model_dump(mode="json")
        posted = post_card(self.tx, self.chat.key, self.incoming.thread, stored, replaces, mark=mark)
        if for_readers:
            posted.payload = posted.payload | {"for_readers": for_readers.model_dump(mode="json")}
        posted.not_before = self.tx.now() + self.hold
        self.replied = True

    def go_on(self) -> InboxStatus:
        commands: list[str] = []
        question: Card | None = None
        if self.incoming.spoken and self.incoming.text and not self.incoming.inference:
            self._reply_loosely(voice.heard_card(self._say(), self.incoming.text))
        with self._or_refusal() as refused:
            commands, question = self._meaning()
        for text in commands:
            with self._or_refusal() as its_refusal:
                ctx = self._context()
                # The command is settled. A message that it hands in again, such as "/import", is taken as typed.
                ctx.incoming = ctx.incoming.model_copy(update={"spoken": False, "name_guessed": False})
                if text == "/import" and (inference := self.incoming.inference) and inference.uploads:
                    ctx.inbox_id = inference.uploads
                for reply in dispatch(ctx, text):
                    self.reply(reply.card, reply.replaces, reply.for_readers)
                ctx.send_receipts()
            refused += its_refusal
        if question:
            self.reply(question)
        return InboxStatus.REFUSED if refused else InboxStatus.DONE

    @contextmanager
    def _or_refusal(self) -> Iterator[list[Card]]:
        """Run a block in a savepoint. A refusal rolls it back, is sent, and is added to the yielded list."""
        refusals: list[Card] = []
        try:
            with self.tx.begin_nested():
                yield refusals
        except Refusal as refusal:
            refusals.append(refusal.card)
        except UserError as problem:
            refusals.append(self._say().problem_card(problem))
        for card in refusals:
            self._reply_loosely(card)

    def _reply_loosely(self, card: Card) -> None:
        """Reply with a card that may name no book. It is given this one, so that it is purged with it."""
        book_id = _book_id(self.incoming, self.chat)
        is_loose = not card.workspace and not card.buttons and chats.has_access(self.tx, self.chat, book_id)
        self.reply(card.model_copy(update={"workspace": book_id, "audience": Audience.READER}) if is_loose else card)

    def _say(self) -> Translator:
        book_id = _book_id(self.incoming, self.chat)
        workspace = self.tx.get(Workspace, book_id) if chats.has_access(self.tx, self.chat, book_id) else None
        return Translator.about(workspace, self.chat.language)

    def _context(self) -> WriteContext:
        book, role = chats.enter(self.tx, self.chat, _book_id(self.incoming, self.chat), self.person, self.incoming)
        ctx = WriteContext(
            self.tx, self.settings, self.incoming, self.chat, self.person, book, role, self.item.id, KINDS
        )
        self.contexts.append(ctx)
        return ctx

    def _meaning(self) -> tuple[list[str], Card | None]:
        """Return the commands that the message stands for, and a card to follow their replies."""
        incoming = self.incoming
        if len(incoming.text) > MAX_MESSAGE:
            raise UserError("message_too_long", limit=MAX_MESSAGE)
        is_command = split_command(incoming.text, BY_NAME) is not None
        if incoming.unreadable:
            is_beside_words = incoming.text and incoming.unreadable == "unsupported"
            is_link = incoming.unreadable.startswith("link_")
            if is_link or (not is_beside_words and (not is_command or takes_material(incoming.text))):
                raise UserError(incoming.unreadable, scope=incoming.missing_scope)
        if take_links(incoming)[0]:  # a channel that can read them has made files of them
            raise UserError("link_elsewhere")
        ctx = self._context()
        ctx.book = ctx.visible_book if ctx.role == Role.READER else ctx.book
        if incoming.inference:
            commands, card = vetting.sort_out(ctx, incoming.inference)
            card = card and card.shown_to(incoming.inference.audience)
            return commands, card if card is None or vetting.changes_book(card) else ctx.view.stamped(card, self.chat)
        if incoming.spoken and not incoming.text:
            voice.have_transcribed(ctx)
            return [], None
        if incoming.forwarded and not incoming.text:
            self._reply_loosely(forwards.asking_card(ctx))
            return [], None
        if not is_command and (part := awaited(ctx) or pasted(ctx)):
            return mishearing.confirming(ctx, [part]) if incoming.spoken else ([part], None)
        line = chat_history.record_said(ctx.visible_book, self.chat.key, self.person.id, incoming.text)
        if is_command:
            return mishearing.confirming(ctx, [long_buttons.in_full(ctx.book, self.chat.key, incoming.text)])
        if incoming.attachments:
            meant = phrased(incoming.text, lambda _: False) or ""
            if meant.startswith(("/replace", "/notes add", "/append")):
                return mishearing.confirming(ctx, [meant])
            if meant or not (file := intent.file_to_discuss(ctx)):
                return ["/import"], None
            intent.ask_a_model(ctx, line.id, file)
            return [], None
        ctx.incoming = forwards.with_kept_forward(ctx)
        known = intent.commands_without_a_model(ctx, line.id) if incoming.text.strip() else ["/help"]
        if known is None:
            intent.ask_a_model(ctx, line.id)
        elif known:
            return mishearing.confirming(ctx, known)
        return [], ctx.say.card("", ctx.say.text("talk.declined")) if known == [] else None
