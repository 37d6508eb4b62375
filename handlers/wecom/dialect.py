"""How the app and the AI bot differ in what a message holds."""

from collections.abc import Callable
from dataclasses import dataclass

from handlers.wecom.text import escape, escape_markdown


@dataclass(frozen=True)
class Dialect:
    # The kind of message that carries text, how much of it, and how text is kept from being read as markup.
    msgtype: str
    message_bytes: int
    escape: Callable[[str], str]
    # The markup of a link, with `url` and `text`.
    link: str
    # What a button card shows of each.
    title_characters: int
    body_characters: int
    option_columns: int
    # A document of up to this length is read in the chat. A longer one is a preview and a file.
    inline_characters: int = 0


APP = Dialect(
    "text", 2048, escape, '<a href="{url}">{text}</a>', title_characters=36, body_characters=160, option_columns=32
)
# A stream's frame adds a line to the text, so some of the 20480 bytes are left free.
BOT = Dialect(
    "markdown",
    20_000,
    escape_markdown,
    "[{text}]({url})",
    title_characters=26,
    body_characters=112,
    option_columns=20,
    inline_characters=6000,
)
