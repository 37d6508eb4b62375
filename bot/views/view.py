"""Helpers for every card about a book: translation, names, times and paging."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from sqlalchemy import Select, func, select

from bot.cards import Button, Card, Text
from bot.locales import PHRASES, Translator
from core.book.chapters import next_to_write
from core.book.history import details_now
from core.book.scope import Book
from core.book.tables.entries import Entry
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Version
from core.book.tables.workspaces import Chat, Person
from core.db.database import Transaction
from core.memory.journal import local_time
from core.memory.undo import origin_of

T = TypeVar("T")

# About one screen of a phone.
PAGE_SIZE = 8


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    position: Text | None
    buttons: tuple[Button, ...]


@dataclass(frozen=True)
class View:
    tx: Transaction
    book: Book
    say: Translator

    @classmethod
    def of(cls, tx: Transaction, book: Book, language: str) -> "View":
        return cls(tx, book, Translator.about(book.workspace, language))

    @property
    def glance(self) -> int:
        """The most characters of a statement to show in a list."""
        return 80 if self.book.language == "zh" else 200

    def stamped(self, card: Card, chat: Chat) -> Card:
        """Tie the card's buttons to this book, and name the book if the chat has moved to another."""
        elsewhere = chat.workspace_id != self.book.id
        note = (self.say.note("book.not_current", book=self.say.title_of(self.book.workspace)),) if elsewhere else ()
        stamp = {"workspace": self.book.id, "audience": card.audience or self.book.audience}
        return card.model_copy(update=stamp | {"blocks": (*card.blocks, *note)})

    def name_of(self, person_id: int | None) -> str:
        person = self.tx.get(Person, person_id) if person_id else None
        if person is None:
            return "Inkroom"
        return person.name or self.say("person.operator" if person.operator else "person.unnamed", number=person.id)

    def name_of_chat(self, chat: Chat) -> str:
        if not chat.is_group:
            return self.say("chat.private", name=self.name_of(chat.person_id), platform=self.platform(chat.platform))
        return self.say(
            "chat.group" if chat.name else "chat.unnamed", name=chat.name, platform=self.platform(chat.platform)
        )

    def platform(self, name: str) -> str:
        return PHRASES.phrases[self.say.language].get(f"platform.{name}", name)

    def actor_of(self, changeset: Changeset) -> str:
        name = self.name_of(changeset.person_id)
        if changeset.proposer_id:
            return self.say("person.accepting", name=name, proposer=self.name_of(changeset.proposer_id))
        return self.say("person.on_behalf", name=name) if changeset.task_id and changeset.person_id else name

    def reason_of(self, changeset: Changeset) -> str:
        origin, takes_back = origin_of(self.book, changeset)
        told = self.say(f"reason.{origin.reason}", **details_now(self.book, origin))
        return told if origin is changeset else self.say("reason.undo" if takes_back else "reason.redo", change=told)

    def when(self, moment: float) -> str:
        then, now = local_time(self.book, moment), local_time(self.book, self.book.now())
        return f"{then:%m-%d %H:%M}" if then.year == now.year else f"{then:%Y-%m-%d}"

    def length(self, count: int) -> str:
        return self.say(f"length.{self.book.language}", count=count)

    def write_next_button(self) -> Button:
        """Return a button that names the next chapter, so that two people who tap it ask for the same one."""
        number = next_to_write(self.book)
        return self.say.button("write", f"/write {number}", "primary", chapter=number)

    def rehearsal_note(self) -> Text:
        return self.say.note("rehearsal")

    def note_if_stock(self, rows: Iterable[Entry | Version]) -> Text | None:
        """Return the rehearsal's label for a card that shows these rows, if it made any of them."""
        return self.rehearsal_note() if any(row.rehearsal for row in rows) else None

    def page(self, items: Sequence[T], number: int, command: str, size: int = PAGE_SIZE) -> Page[T]:
        number, position, buttons = self._paging(len(items), number, command, size)
        return Page(list(items[(number - 1) * size : number * size]), position, buttons)

    def page_of(self, query: Select[T], number: int, command: str) -> Page[T]:
        count = self.book.first(select(func.count()).select_from(query.order_by(None).subquery())) or 0
        number, position, buttons = self._paging(count, number, command, PAGE_SIZE)
        return Page(self.book.all(query.offset((number - 1) * PAGE_SIZE).limit(PAGE_SIZE)), position, buttons)

    def _paging(self, count: int, number: int, command: str, size: int) -> tuple[int, Text | None, tuple[Button, ...]]:
        pages = max(1, math.ceil(count / size))
        number = min(number, pages)
        back = (self.say.button("previous", f"{command} p{number - 1}"),) if number > 1 else ()
        on = (self.say.button("next", f"{command} p{number + 1}"),) if number < pages else ()
        return number, self.say.note("page", number=number, pages=pages, count=count) if pages > 1 else None, back + on
