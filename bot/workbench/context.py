"""The context and query of a workbench view: the book, the person, and what they may see."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import BaseModel, Field

from bot.cards import Card
from bot.inbound import Storable
from bot.locales import Translator
from bot.views.view import View
from config.settings import Settings
from core.book.chapters import chapter_to_look_from, last_written_number
from core.book.scope import Book
from core.book.tables.workspaces import Person, Role
from core.db.base import Json

Number = Annotated[int, Field(ge=0, lt=2**31)]


class ViewQuery(BaseModel):
    """A view's path and query parameters. 0 and the empty string mean no choice."""

    id: Number = 0
    version: Number = 0
    against: Number = 0
    chapter: Number = 0
    entity: Number = 0
    task: Number = 0
    offset: Number = 0
    kind: Annotated[Storable, Field(max_length=20)] = ""
    q: Annotated[Storable, Field(max_length=200)] = ""


class NotThere(Exception):
    """The item does not exist or is hidden from this person, who is not told which."""


@dataclass(frozen=True)
class ViewContext:
    view: View
    settings: Settings
    person: Person
    role: Role
    chat_key: str

    @property
    def book(self) -> Book:
        return self.view.book

    @cached_property
    def now(self) -> int:
        """The last moment of story time before the next chapter opens. What is dated later has not happened yet."""
        return chapter_to_look_from(self.book, last_written_number(self.book) + 1).opens - 1

    @property
    def say(self) -> Translator:
        return self.view.say

    def card(self, card: Card) -> Json:
        return card.model_copy(update={"workspace": self.book.id}).model_dump(mode="json")
