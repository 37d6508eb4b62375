"""A slash command: its names, and a parser from its text to a call."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.actions import Action, Call
from bot.context import Usage
from bot.parsing import take_page, whole_number

# In a button's command, what follows this is the message that the sender quoted, since a tap quotes nothing.
QUOTE_MARK = "\n⤷"


@dataclass(frozen=True)
class Request:
    """What a parser is given. It sees nothing of the book."""

    # What follows the command's name, less any cap.
    text: str
    # The message that the sender replied to.
    quoted: str = ""
    # For a command that `takes_enclosures`: the quoted message and any text file that came with it.
    enclosed: str = ""
    # For a command that `takes_prose`: the author's own text, exactly as it was pasted, attached or quoted.
    prose: str = ""

    def with_enclosed(self, text: str) -> str:
        return "\n".join(filter(None, (text, self.enclosed)))


Parser = Callable[[Request], Call]


@dataclass(frozen=True)
class Command:
    name: str
    other_names: tuple[str, ...]
    # The action that its help describes. The manual gives that one's role.
    action: Action[...]
    # Raises `Usage`. With none, the command takes no arguments.
    parse: Parser | None = None
    # A sum of money or tokens in its text is a cap.
    takes_cap: bool = False
    # Its text is an idea or a question, which is kept whole. A clause in it that reads as a cap holds all the same.
    heeds_cap: bool = False
    takes_enclosures: bool = False
    takes_prose: bool = False
    # Its action reads the files that came with the message, which no parser sees.
    takes_uploads: bool = False
    # Its text says how a chapter should be written, and may be worth making a rule of.
    instructs: bool = False
    # Whoever opens a chat with it needs no welcome.
    skips_welcome: bool = False
    # False for one that only buttons send, which a chat's help leaves out.
    listed: bool = True

    @property
    def key(self) -> str:
        return self.name.replace(" ", "_")

    def call_for(self, request: Request) -> Call:
        return self.parse(request) if self.parse else self.action()


def paged(action: Callable[[int], Call]) -> Parser:
    """Make a parser for a list, whose only argument is a page."""
    return lambda request: action(take_page(request.text)[0])


def without_text(action: Callable[[], Call]) -> Parser:
    """Make a parser that refuses any text, for an action that would otherwise ignore an instruction."""

    def parse(request: Request) -> Call:
        if request.text:
            raise Usage
        return action()

    return parse


def with_text(action: Callable[[str], Call]) -> Parser:
    """Make a parser for an action whose only argument is free text, such as a name or a question."""
    return lambda request: action(request.text)


def with_number(action: Callable[[int | None], Call]) -> Parser:
    """Make a parser for an action whose only argument is an optional number, such as a task's."""

    def parse(request: Request) -> Call:
        number = whole_number(request.text)
        if request.text and number is None:
            raise Usage
        return action(number)

    return parse
