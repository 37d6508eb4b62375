"""The terminal as a `Channel`."""

import os
import threading
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from rich.console import Console
from rich.text import Text as Styled

from bot.cards import Block, Button, Card, Document, File, Form, Item, Link, Progress, Text
from bot.inbound import Capabilities, InboundMessage
from core.book.directory import OPERATOR
from core.db.base import Json
from handlers.channel import BYTES, STORED, Destination, Fetched
from handlers.cli.output import harmless, say

PLATFORM, _, USER = OPERATOR
# An app of its own, so that a server, which has the page, leaves these chats alone.
APP = "terminal"
DEFAULT_CHAT = "terminal"
DEFAULT_CHAT_KEY = f"{PLATFORM}:{APP}:{DEFAULT_CHAT}"

# Some text, and the Rich style that it gets on a terminal.
Line = tuple[str, str]

_TONES = {"info": "bold", "success": "bold green", "warning": "bold yellow", "error": "bold red"}
_TEXT_STYLES = {"body": "", "heading": "bold", "note": "dim", "quote": "italic"}
_MARKS = {"running": ("…", "dim"), "completed": ("✓", "green"), "failed": ("✗", "red"), "skipped": ("-", "dim")}


class _Screen(Console):
    def on_broken_pipe(self) -> None:
        """Discard further output once the reader has gone, as `head` does. The work goes on."""
        self.quiet = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.file.fileno())


class TerminalChannel:
    platform = PLATFORM
    app = APP
    capabilities = Capabilities(edits_cards=True)

    def __init__(self) -> None:
        self._screen = _Screen(soft_wrap=True)
        self._lock = threading.Lock()
        self._shown: dict[str, set[str]] = {}
        self._last_id: str | None = None

    def fetch(self, incoming: InboundMessage) -> Fetched:
        return Fetched(incoming)

    def render(self, card: Card) -> list[Json]:
        files = [block for block in card.blocks if isinstance(block, File)]
        return [
            {"lines": [[harmless(text), style] for text, style in _lines_of(card) if text]},
            *({STORED: file.key, "name": file.name, "language": card.language} for file in files),
        ]

    def render_plain(self, card: Card) -> list[Json]:
        return self.render(card)

    def send(self, to: Destination, part: Json, key: str) -> str:
        self.edit(key, {"lines": [[harmless(_saved(part)), "bold"]]} if STORED in part else part)
        return key

    def edit(self, message_id: str, part: Json) -> None:
        """Print only the card's new lines, since printed ones cannot be replaced."""
        with self._lock:
            shown = self._shown.get(message_id, set())
            self._shown[message_id] = {text for text, _ in part["lines"]}
            for text, style in part["lines"]:
                if text not in shown:
                    if self._last_id not in (None, message_id):
                        self._screen.print()
                    self._last_id = message_id
                    self._screen.print(Styled(text, style))


def _saved(part: Json) -> str:
    """Save a file in the current folder, never overwriting one, and return the line to print."""
    name = Path(Path(part["name"]).name)
    paths = (name.with_stem(f"{name.stem} ({copy})") if copy > 1 else name for copy in count(1))
    try:
        path = next(path for path in paths if not os.path.lexists(path)).absolute()
        with path.open("xb") as file:
            file.write(part[BYTES])
    except OSError as error:
        return say(part["language"], "cannot_save", path=name, reason=error.strerror)
    return say(part["language"], "saved", path=path)


def _lines_of(card: Card) -> Iterator[Line]:
    yield card.title, _TONES[card.tone]
    for block in card.blocks:
        yield from _lines_of_block(block)
    yield from (_typed(button, "  ") for button in card.buttons)


def _lines_of_block(block: Block) -> Iterator[Line]:
    match block:
        case Text():
            yield f"> {block.text}" if block.style == "quote" else block.text, _TEXT_STYLES[block.style]
        case Item():
            yield f"• {block.text}", ""
            yield block.note and f"  {block.note}", "dim"
            yield "".join(_typed(button, "    ")[0] for button in block.buttons), "cyan"
        case Progress():
            for stage in block.stages:
                if stage.state in _MARKS:
                    mark, style = _MARKS[stage.state]
                    yield f"  {mark} {stage.label}", style
        case Form():
            yield block.hint, "cyan"
        case Link():
            yield f"{block.label}: {block.url}", "cyan"
        case Document():
            yield f"\n{block.text}\n", ""


def _typed(button: Button, indent: str) -> Line:
    return f"{indent}{button.label}: {button.command}", "cyan"
