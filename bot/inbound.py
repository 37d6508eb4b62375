"""What a platform hands to the bot, and what the bot may know of a platform."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

from core.book.tables.audience import Audience
from core.text.strings import storable

# In a card as a platform gets it, this parts the workspace from the epoch, so that every click brings both back.
EPOCH_MARK = "~"

Storable = Annotated[str, BeforeValidator(lambda value: storable(value) if isinstance(value, str) else value)]
LinkProblem = Literal[
    "link_unshared",
    "link_not_theirs",
    "link_scope",
    "link_gone",
    "link_not_doc",
    "link_empty",
    "link_too_large",
    "link_too_many",
    "link_failed",
]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Mention(Record):
    user: Storable
    name: Storable


class Attachment(Record):
    name: Storable
    # Whatever the channel needs to download it.
    source: dict[str, str] = {}
    # The length of a recording.
    seconds: float = 0


class Quotation(Record):
    chapter: int
    # From 1.
    paragraph: int
    text: str


class Inference(Record):
    """What a model made of a person's plain words."""

    commands: tuple[Storable, ...] = ()
    sure: bool = True
    reply: Storable = ""
    rehearsal: bool = False
    # Whose view of the book the model was given.
    audience: Audience = Audience.FULL
    # The passages that the reply rests on, and how many more it cited that are not in the book.
    quotations: tuple[Quotation, ...] = ()
    misquoted: int = 0
    # Commands that the reply suggests.
    offers: tuple[Storable, ...] = ()
    # The inbox item that the message's files are kept under.
    uploads: int | None = None

    def followed_by(self, other: "Inference") -> "Inference":
        """Join what two tool calls of one round decided."""
        return Inference(
            commands=self.commands + other.commands,
            sure=self.sure and other.sure,
            reply=f"{self.reply}\n{other.reply}".strip(),
            quotations=self.quotations + other.quotations,
            misquoted=self.misquoted + other.misquoted,
            offers=self.offers + other.offers,
        )


class InboundMessage(Record):
    # "joined" and "left": the bot was added to or removed from a group. "opened": a person opened the private chat.
    # "departed": the people in `mentions` are no longer in the group. "due": a schedule's `run` is to begin.
    # "resume": a long change is to go on. "changed": a group's settings changed, or the people in `mentions` joined it.
    kind: Literal["message", "click", "joined", "left", "opened", "departed", "changed", "due", "resume"]
    platform: str
    app: str
    # Unique within the app, and the same on every redelivery.
    dedupe_key: Storable
    # What the channel sends to.
    chat: Storable
    # None when the event does not say, as with a click.
    is_group: bool | None = None
    # A group with people from another company in it. None when the event does not say.
    external: bool | None = None
    # It may be such a group: the platform was asked, and would not say.
    maybe_external: bool = False
    chat_name: Storable = ""
    # What the channel needs to answer in the same topic; empty outside topics.
    thread: Storable = ""
    sender: Storable = ""
    sender_name: Storable = ""
    # The sender is not known to be of the app's own company. Only a Feishu message says.
    from_outside: bool = False
    # False for talk among the people in a group.
    addressed: bool = True
    # Without the mention of the bot; other people appear as "@name". For a click, the button's command.
    text: Storable = ""
    mentions: tuple[Mention, ...] = ()
    # For a click, the card's own message.
    message_id: Storable = ""
    # For a click, the card's `workspace`.
    workspace: Storable = ""
    # For a click, the epoch in which the card was sent.
    epoch: Storable = ""
    # From the page: the browser tab that sent it, and the book that was open there.
    tab: Storable = ""
    tab_book: Storable = ""
    quoted_id: Storable = ""
    quoted_text: Storable = ""
    # `quoted_text` is a merged forward: the message itself, or one that it goes on from.
    forwarded: bool = False
    # A voice message. `text` is its transcript; until there is one, the recording is its attachment.
    spoken: bool = False
    # Where the bot's mention ended was a guess, so `text` may have lost its first words.
    name_guessed: bool = False
    attachments: tuple[Attachment, ...] = ()
    # False where a person has no way to send the bot a file.
    carries_files: bool = True
    # Why part of the message could not be had. "unsupported" is a picture, a video or the like.
    unreadable: (
        LinkProblem
        | Literal["", "unsupported", "quote_forbidden", "quote_failed", "file_too_large", "file_failed"]
        | Literal["forward_failed", "voice_not_set_up"]
    ) = ""
    # What the operator has to grant, for "link_scope".
    missing_scope: str = ""
    # Set when the message comes through the inbox a second time, now understood.
    inference: Inference | None = None
    run: int | None = None
    # Set when a request to bring back an online document comes through again: the token of the one to fetch.
    document: str = ""

    @model_validator(mode="before")
    @classmethod
    def _split_off_epoch(cls, fields: object) -> object:
        if isinstance(fields, dict) and isinstance(sent := fields.get("workspace"), str) and EPOCH_MARK in sent:
            workspace, _, epoch = sent.partition(EPOCH_MARK)
            return fields | {"workspace": workspace, "epoch": epoch}
        return fields

    @model_validator(mode="before")
    @classmethod
    def _speech_is_no_command(cls, fields: object) -> object:
        if isinstance(fields, dict) and fields.get("spoken") and isinstance(text := fields.get("text"), str):
            return fields | {"text": re.sub(r"^[\W_]*[/／]", "", text).strip()}
        return fields

    @property
    def chat_key(self) -> str:
        return f"{self.platform}:{self.app}:{self.chat}"


@dataclass(frozen=True)
class Capabilities:
    edits_cards: bool
    # Each call counts against a quota, so progress shows stages and not every step.
    metered: bool = False
    # It cannot ask the platform for a card that it sent, and reads it from `SentMessage`.
    reads_from_store: bool = False
    text_boxes: bool = True
    # Who is shown cards. "some": nothing tells which readers are not, so each chat is told how to ask for text.
    cards_reach: Literal["all", "some", "none"] = "all"
    # It can show progress as a text that changes for a while, and so is told when that progress has ended.
    streams: bool = False
    # How it shows at once that a slow request was heard. A channel with a sign is `Acknowledges`.
    sign: Literal["", "reaction", "stream"] = ""
    # The least seconds between two updates on one task's progress.
    progress_gap: float = 0
    # At most so many messages in so many seconds, in one chat.
    rates: tuple[tuple[int, float], ...] = ()
