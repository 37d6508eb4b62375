"""The interfaces and errors through which the gateway talks to a platform."""

from dataclasses import dataclass
from typing import Literal, Protocol, runtime_checkable

from bot.cards import Card
from bot.inbound import Capabilities, InboundMessage
from core.db.base import Json
from core.transfer.limits import MAX_BYTES

MAX_REQUEST_BYTES = 512 * 1024
# On a long connection. A larger frame closes it, and it is opened again.
MAX_FRAME_BYTES = 4 * 1024 * 1024
# The last redelivery comes after about 7 hours. An older event is refused, since its dedupe key may have been pruned.
MAX_AGE_SECONDS = 12 * 3600
MAX_FILE_BYTES = MAX_BYTES
# A rendered part names a `File` block's key under STORED. When it is sent, it has that file's content under BYTES.
STORED, BYTES = "stored", "bytes"
# With `capabilities.streams`, a progress part has its live key under LIVE, and under ENDED whether it is the last.
LIVE, ENDED = "live", "ended"


class Inbox(Protocol):
    """The inbox, as a webhook sees it. When a call fails, the event must not be acked."""

    async def accept(self, incoming: InboundMessage) -> bool:
        """Commit the event, and return False for a duplicate."""

    async def answer(self, incoming: InboundMessage, seconds: float) -> str:
        """Accept a click and wait that long for the bot. Returns a few words for a toast, in the chat's language.

        The replies themselves are held back for a moment, so that the platform's response goes out first.
        """


class SocketConnection(Protocol):
    """A connection that the server keeps open to a platform, in place of a webhook."""

    async def hold(self, inbox: Inbox) -> None:
        """Connect, and connect again whenever it drops, until cancelled."""

    def fault(self) -> str:
        """Return why nothing can arrive just now, or "" while all is well, for the health check."""


@dataclass(frozen=True)
class Check:
    """One thing that `inkroom doctor` and `inkroom setup` tried, in the operator's language."""

    subject: str
    # "warning": it works, or could not be tried, and there is something to know.
    outcome: Literal["ok", "warning", "failed"]
    # What was found and, unless all is well, the step that fixes it. It holds no secret.
    message: str


@dataclass(frozen=True)
class Destination:
    chat: str
    thread: str


@dataclass(frozen=True)
class Fetched:
    incoming: InboundMessage
    # The name and content of each attachment.
    files: tuple[tuple[str, bytes], ...] = ()


class ChannelError(Exception):
    """A failed platform call. The text is logged for the operator, so it holds no secret."""


class TryLater(ChannelError):
    """A timeout, a rate limit or a server error. The same call is made again, with the same key."""

    def __init__(self, reason: str, seconds: float = 0) -> None:
        super().__init__(reason)
        self.seconds = seconds


class SetupFault(ChannelError):
    """A fault that only the operator can fix, as its text says. The message is kept and retried slowly."""

    def told(self, language: str) -> str:
        """Word the fault for the operator's chat. The exception's own text is English, for the log."""
        return str(self)


class ContentRejected(ChannelError):
    """This content will never be accepted. The card is sent again through `render_plain`."""


class TargetGone(ChannelError):
    """The message to edit, or the topic to answer in, is gone. A new message goes to the chat instead."""


class ChatGone(ChannelError):
    """Nothing can be sent to this chat."""


class Channel(Protocol):
    """A platform's sending side. Its methods block, are called from many threads, and raise only `ChannelError`."""

    platform: str
    app: str

    @property
    def capabilities(self) -> Capabilities:
        """What the platform can do now. This never blocks, since it is read inside transactions."""

    def fetch(self, incoming: InboundMessage) -> Fetched:
        """After the ack: settle `addressed`, and get the quoted message and the files. No call if none is needed."""

    def render(self, card: Card) -> list[Json]:
        """The platform messages that show this card, in order. Pure; the result is stored until it is sent."""

    def render_plain(self, card: Card) -> list[Json]:
        """Render the card as text and files alone, with each button as its typed command."""

    def send(self, to: Destination, part: Json, key: str) -> str:
        """Send one rendered part and return its message id. `key` is 32 hex digits, the same on each retry."""

    def edit(self, message_id: str, part: Json) -> None:
        """Replace a card. Called only if `capabilities.edits_cards`, and only for a card that rendered as one part."""


@runtime_checkable
class Acknowledges(Protocol):
    """A channel that can show that a message was heard, as `capabilities.sign` says."""

    def acknowledge(self, incoming: InboundMessage) -> None:
        """Begin to show the sign. This neither blocks nor raises, and a sign that fails is not tried again."""


@runtime_checkable
class KnowsGroups(Protocol):
    """A channel that can ask its platform whether a group has people from another company."""

    def is_external(self, chat: str, since: float) -> bool:
        """Answer from what the platform said lately and after `since`. Raises `ChannelError` if it will not say."""


@runtime_checkable
class ConnectionBound(Protocol):
    """A channel that sends over a long connection, which only one gateway holds."""

    def is_connected(self) -> bool:
        """Whether this gateway holds the connection. If not, this gateway leaves the channel's outbox alone."""


@runtime_checkable
class MakesDocuments(Protocol):
    """A channel that puts a book's text into documents which the platform keeps."""

    def delete_purged_documents(self) -> None:
        """Delete the documents that were made from books since purged. Raises `ChannelError` if any is left."""

    def update_document_rights(self) -> None:
        """Have each document's rights follow its book's roles. Raises `ChannelError` if any does not."""

    def answer_comment(self, token: str, comment: str, version: int, language: str) -> None:
        """Reply that a document's comment was worked into this version, and resolve it. It may be called again."""
