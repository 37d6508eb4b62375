"""Cards, the format of every reply. Every string in one is plain text, which each platform must escape."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from core.book.tables.audience import Audience
from core.transfer.round_trip import Part


class CardModel(BaseModel):
    model_config = ConfigDict(frozen=True)


class Button(CardModel):
    """A click sends `command` as if it had been typed, together with the card's `workspace`."""

    label: str
    command: str
    style: Literal["default", "primary", "danger"] = "default"


class Text(CardModel):
    type: Literal["text"] = "text"
    text: str
    style: Literal["body", "heading", "note", "quote"] = "body"


class Item(CardModel):
    """A row of a list. Its `text` already holds whatever id its buttons' commands need."""

    type: Literal["item"] = "item"
    text: str
    note: str = ""
    buttons: tuple[Button, ...] = ()


class Stage(CardModel):
    label: str
    state: Literal["pending", "running", "completed", "failed", "skipped"]


class Progress(CardModel):
    type: Literal["progress"] = "progress"
    stages: tuple[Stage, ...]


class Form(CardModel):
    """One text box. Submitting sends `command`, a space and what was typed. Without text boxes, show `hint`."""

    type: Literal["form"] = "form"
    label: str
    value: str = ""
    submit: str
    command: str
    hint: str
    # The card is nothing but this question, so a short message straight after it is the answer.
    awaited: bool = False


class Document(CardModel):
    """A long text that must arrive whole: inside the card where it fits, else as a file after a short preview."""

    type: Literal["document"] = "document"
    file_name: str
    text: str
    as_file: bool = False
    # As a document that the chat can open and annotate, on a platform that has such.
    online: bool = False
    # The lines of `text` that are headings there, each with its depth from 1.
    headings: dict[str, int] = {}
    # What it was made from, if its edits can be brought back.
    parts: tuple[Part, ...] = ()


class File(CardModel):
    """A file that is kept in SQL under `key`, since cards are stored and copied too often to carry one."""

    type: Literal["file"] = "file"
    name: str
    key: str


class Link(CardModel):
    """A button that opens an address of ours or the platform's. One inside a `Text` is escaped, and may not open."""

    type: Literal["link"] = "link"
    label: str
    url: str = Field(pattern=r"(?i)^https?://")


Block = Annotated[Text | Item | Progress | Form | Document | File | Link, Field(discriminator="type")]


class Card(CardModel):
    """With no title and only `Text` blocks it is a plain line, which a platform may send as an ordinary message."""

    language: str
    title: str = ""
    tone: Literal["info", "success", "warning", "error"] = "info"
    blocks: tuple[Block, ...] = ()
    buttons: tuple[Button, ...] = ()
    # The workspace that its buttons act on; empty when they work anywhere.
    workspace: str = ""
    # Who may see it. A card about a book that does not say is for writers alone.
    audience: Audience | None = None
    # It waits for a decision, so a plain "yes" presses its primary buttons and "the second" its second.
    asks: bool = False
    # It retells what an outside tool said, so the model that picks commands is not shown it.
    from_outside: bool = False

    @property
    def is_for_writers(self) -> bool:
        return self.audience == Audience.FULL or (self.audience is None and bool(self.workspace))

    @property
    def row_buttons(self) -> list[Button]:
        return [button for block in self.blocks if isinstance(block, Item) for button in block.buttons]

    def opening_with(self, *blocks: Block | None) -> "Card":
        return self.model_copy(update={"blocks": (*filter(None, blocks), *self.blocks)})

    def ending_with(self, *blocks: Block | None) -> "Card":
        return self.model_copy(update={"blocks": (*self.blocks, *filter(None, blocks))})

    def shown_to(self, audience: Audience) -> "Card":
        return self.model_copy(update={"audience": audience})
