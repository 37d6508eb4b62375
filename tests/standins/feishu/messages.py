import uuid
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tests.standins.feishu.cards import View


def new_id(prefix):
    return f"{prefix}_{uuid.uuid4().hex}"


class File(NamedTuple):
    name: str
    content: bytes


@dataclass(eq=False, repr=False)
class Message:
    """A message in a chat, the bot's or a person's. It follows later edits."""

    chat: Any
    sender: str
    msg_type: str
    content: dict
    view: View
    created: float
    id: str = field(default_factory=lambda: new_id("om"))
    # The topic's id; empty outside topics.
    thread: str = ""
    file: File | None = None
    mentions: list = field(default_factory=list)
    # The text that each edit replaced, oldest first.
    earlier: list = field(default_factory=list)
    reactions: list = field(default_factory=list)
    # What a merged forward holds.
    children: list = field(default_factory=list)
    recalled: bool = False
    clicks_in_flight: int = 0
    # For a person's message, its event; None if Feishu would not tell the bot of it.
    delivery: Any = None

    @property
    def text(self):
        return "\n".join(self.view.lines)

    @property
    def title(self):
        return self.view.title

    @property
    def buttons(self):
        return [label for label, _, _ in self.view.controls]

    @property
    def layout(self):
        """The text with each button where it stands."""
        rows = [[line] for line in ["", *self.view.lines]]
        for place, label in zip(self.view.places, self.buttons, strict=True):
            rows[place].append(f"[{label}]")
        return "\n".join(filter(None, (part for line, *labels in rows for part in (line, " ".join(labels)))))

    @property
    def live_markup(self):
        return self.view.live_markup

    @property
    def edits(self):
        return len(self.earlier)

    @property
    def status(self):
        return self.delivery and self.delivery.status

    def redeliver(self, new_event_id=False):
        return self.delivery.redeliver(new_event_id)

    def __repr__(self):
        return f"<{self.msg_type} {self.text[:300]!r} {self.buttons}>"
