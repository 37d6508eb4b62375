"""From one inbox item to its replies, in the caller's transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import select

from bot import chats
from bot.cards import Card, Text
from bot.commands.replacing import pasted
from bot.commands.table import BY_NAME
from bot.incoming import Incoming
from bot.parsing import closest_name, split_command, take_chapters, take_page
from bot.talk import hearing, history
from bot.talk.awaited import awaited
from bot.talk.phrasings import phrased
from bot.turn import Refusal, Turn, Usage
from bot.views.guide import welcome_card
from bot.wording import Voice
from config.settings import Settings
from core.errors import Problem
from core.exchange.decoding import decode_text
from core.guidance.corrections import TIMES, repeated_correction
from core.messages.outbox import post_card
from core.messages.tables import InboxItem, InboxStatus, Upload
from core.storage.database import Transaction
from core.workspaces import directory
from core.workspaces.book import Book
from core.workspaces.tables import Chat, Person, Role

MAX_MESSAGE = 10_000


def converse(tx: Transaction, settings: Settings, item: InboxItem, hold: float = 0) -> InboxStatus:
    """`hold` keeps the replies back for that many seconds."""
    incoming = Incoming.model_validate(item.payload)
    if not incoming.addressed:
        return InboxStatus.DONE
    chat = chats.chat_for(tx, incoming, settings)
    if incoming.kind == "left":
        directory.leave(tx, chat)
        return InboxStatus.DONE

    if incoming.kind == "departed":
        return InboxStatus.DONE

    chat.left_at = None
    exchange = _Exchange(tx, settings, item, incoming, chat, chats.speaker(tx, incoming), hold)
    chat.person_id = None if chat.is_group else exchange.person.id
    if chat.workspace_id is None:
        chats.first_workspace(tx, chat, exchange.person, settings)
        return exchange.open()
    if incoming.kind == "joined":
        exchange.welcome()
    return exchange.go_on() if incoming.kind in ("message", "click") else InboxStatus.DONE


def apologise(tx: Transaction, settings: Settings, item: InboxItem) -> None:
    """For a message that is set aside because handling it keeps failing."""
    incoming = Incoming.model_validate(item.payload)
    say = Voice(chats.chat_for(tx, incoming, settings).language)
    card = say.card("", say.text("problem.internal_message", number=item.id), tone="error")
    post_card(tx, incoming.chat_key, incoming.thread, card.model_dump(mode="json"))


@dataclass
class _Exchange:
    tx: Transaction
    settings: Settings
    item: InboxItem
    incoming: Incoming
    chat: Chat
    person: Person
    hold: float

    def open(self) -> InboxStatus:
        """A chat's first contact. The welcome answers a greeting."""
        incoming = self.incoming
        typed = split_command(incoming.text, BY_NAME)
        if not (typed and BY_NAME.get(typed[0] or "") is BY_NAME["help"]):
            self.welcome()
        greets = (
            not (incoming.text or incoming.attachments or incoming.unreadable)
            or phrased(incoming.text, lambda _: False) == "/help"
        )
        return InboxStatus.DONE if greets else self.go_on()

    def welcome(self) -> None:
        self.reply(welcome_card(Voice(self.chat.language), self.settings, in_group=self.chat.is_group))

    def reply(self, card: Card, replaces: str = "") -> None:
        posted = post_card(self.tx, self.chat.key, self.incoming.thread, card.model_dump(mode="json"), replaces)
        posted.not_before = self.tx.now() + self.hold

    def go_on(self) -> InboxStatus:
        commands: list[str] = []
        question: Card | None = None
        with self._or_refusal() as refused:
            commands, question = self._meaning()
        for text in commands:
            with self._or_refusal() as its_refusal:
                self._obey(text)
            refused += its_refusal
        if question:
            self.reply(question)
        return InboxStatus.REFUSED if refused else InboxStatus.DONE

    @contextmanager
    def _or_refusal(self) -> Iterator[list[Card]]:
        """A refusal changes nothing. It is sent, and put into the list."""
        refusals: list[Card] = []
        try:
            with self.tx.begin_nested():
                yield refusals
        except Refusal as refusal:
            refusals.append(refusal.card)
        except Problem as problem:
            say = Voice(self.chat.language)
            refusals.append(say.card("", Text(text=say.problem(problem.code, problem.details)), tone="warning"))
        for card in refusals:
            self.reply(card)

    def _turn(self) -> tuple[Turn, Role]:
        # A button acts on the book of its card, even if the chat has since switched to another.
        workspace_id = self.incoming.workspace or self.chat.workspace_id or ""
        role = chats.role_here(self.tx, self.chat, workspace_id, self.person)
        book = Book(self.tx, workspace_id)
        return Turn(self.tx, self.settings, self.incoming, self.chat, self.person, book, self.item.id), role

    def _meaning(self) -> tuple[list[str], Card | None]:
        """The commands that the message comes to, and a card to follow their replies."""
        incoming = self.incoming
        if len(incoming.text) > MAX_MESSAGE:
            raise Problem("message_too_long", limit=MAX_MESSAGE)
        is_command = split_command(incoming.text, BY_NAME) is not None
        if incoming.unreadable and not (incoming.text and incoming.unreadable == "unsupported"):
            raise Problem(incoming.unreadable)
        turn, role = self._turn()
        if incoming.inference:
            commands, card = hearing.sort_out(turn, incoming.inference)
            return commands, card if card is None or hearing.changes_book(card) else turn.view.stamped(card, self.chat)
        if not is_command and (part := awaited(turn) or pasted(turn)):
            return [part], None
        line = history.record_said(turn.book, self.chat.key, self.person.id, incoming.text)
        if is_command:
            return [incoming.text], None
        if incoming.attachments:
            meant = phrased(incoming.text, lambda _: False) or ""
            return [meant if meant.startswith("/replace") else "/import"], None
        known = hearing.commands_without_a_model(turn, line.id) if incoming.text.strip() else ["/help"]
        if known is None:
            hearing.ask_a_model(turn, line.id, role)
        return known or [], turn.say.card("", turn.say.text("talk.declined")) if known == [] else None

    def _obey(self, text: str) -> None:
        turn, role = self._turn()
        say, (name, arguments) = turn.say, split_command(text, BY_NAME) or (None, "")
        if name is None:
            raise Refusal(_unknown_command(say, text, arguments))
        command = BY_NAME[name]
        if not role.covers(command.needs):
            raise Problem("not_allowed", needed=say(f"role.{command.needs}"), role=say(f"role.{role}"))
        # People reply to a message without meaning it as material, so only a typed command takes what is quoted.
        if command.takes_enclosures and text == self.incoming.text:
            quoted = self.incoming.quoted_text
            # A card of ours may hold the ending, which no draft must see.
            ours = command.instructs and history.is_ours(turn.book, self.chat.key, quoted)
            turn.enclosed = _enclosed(self.tx, self.item, "" if ours else quoted)
        try:
            card = command.run(turn, arguments)
        except Usage:
            raise Refusal(
                say.card("", say.text("usage", usage=say(f"command.{command.key}")), tone="warning")
            ) from None
        except Refusal as refusal:
            raise Refusal(turn.view.stamped(refusal.card, self.chat)) from None
        if card:
            in_place = self.incoming.kind == "click" and (turn.in_place or take_page(text)[1] != text)
            self.reply(turn.view.stamped(card, self.chat), self.incoming.message_id if in_place else "")
        if command.instructs and (often := repeated_correction(turn.book, take_chapters(arguments)[1])):
            adopt = say.button("as_rule", f"/rule {often}", "primary")
            proposal = say.card("", say.text("rule.proposed", text=often, count=TIMES), buttons=(adopt,), asks=True)
            self.reply(turn.view.stamped(proposal, self.chat))


def _unknown_command(say: Voice, text: str, typed: str) -> Card:
    help_button, guess = say.button("help", "/help"), closest_name(typed, BY_NAME)
    if guess is None:
        return say.card("", say.text("unknown_command", typed=typed), buttons=(help_button,), tone="warning")
    button = say.button("run", f"/{guess}{text.split(typed, 1)[1]}".strip(), "primary", name=guess)
    question = say.text("did_you_mean", typed=typed, name=guess)
    return say.card("", question, buttons=(button, help_button), tone="warning", asks=True)


def _enclosed(tx: Transaction, item: InboxItem, quoted: str) -> str:
    """It is only ever a command's text, never a command."""
    texts = [quoted]
    for upload in tx.scalars(select(Upload).where(Upload.inbox_id == item.id).order_by(Upload.id)):
        if len(upload.content) > MAX_MESSAGE * 4:
            raise Problem("message_too_long", limit=MAX_MESSAGE)
        if not upload.name.lower().endswith((".txt", ".md")):
            raise Problem("file_not_text", name=upload.name)
        texts.append(decode_text(upload.name, upload.content))
    enclosed = "\n".join(filter(None, texts)).strip()
    if len(enclosed) > MAX_MESSAGE:
        raise Problem("message_too_long", limit=MAX_MESSAGE)
    return enclosed
