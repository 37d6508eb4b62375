"""A neutral card written out as plain text, to be read on a phone."""

from collections import Counter
from collections.abc import Iterable

from rich.cells import cell_len

from bot.cards import Block, Button, Card, Document, File, Form, Item, Link, Progress, Text
from handlers.wecom.text import WORDING, clip

PREVIEW_COLUMNS = 200
_STAGE_MARKS = {"pending": "", "running": " …", "completed": " ✓", "failed": " ✗", "skipped": " –"}
_TONE_MARKS = {"warning": "⚠ ", "error": "✗ "}


def needs_file(document: Document) -> bool:
    return document.as_file or len(document.text) > PREVIEW_COLUMNS or cell_len(document.text) > PREVIEW_COLUMNS


def headline(card: Card) -> str:
    return _TONE_MARKS.get(card.tone, "") + card.title if card.title.strip() else ""


def compact_body(card: Card) -> str:
    """The blocks alone, for the inside of a template card."""
    return "\n".join(filter(None, (_written(block, card) for block in card.blocks)))


def whole_text(card: Card, *, every_command: bool) -> str:
    """Write a card out with buttons as typed commands. Unless `every_command`, rows that share one get one example."""
    body, previous = "", None
    for block in card.blocks:
        text = _written(block, card)
        if every_command and isinstance(block, Item):
            text = "\n".join([text, *(f"  {line}" for line in _commands(block.buttons, card.language))])
        if text:
            body += _gap(previous, block) + text
            previous = block
    title = WORDING.say(card.language, "title", title=headline(card)) if headline(card) else ""
    commands = [*([] if every_command else _examples(card)), *_commands(card.buttons, card.language)]
    top = "\n".join(filter(None, [title, body]))
    return ("\n" if isinstance(previous, Progress) else "\n\n").join(filter(None, [top, "\n".join(commands)]))


def _written(block: Block, card: Card) -> str:
    match block:
        case Text(style="heading"):
            return f"■ {block.text}"
        case Text(style="quote"):
            return "\n".join(f"│ {line}" for line in block.text.splitlines())
        case Text():
            return block.text
        case Item():
            return f"· {block.text}\n  {block.note}" if block.note else f"· {block.text}"
        case Progress():
            return " › ".join(stage.label + _STAGE_MARKS[stage.state] for stage in block.stages)
        case Form():
            # What the box would have held is shown too, unless the card says it already.
            said = [block.hint, *(other.text for other in card.blocks if isinstance(other, Text | Item))]
            return block.hint if any(block.value in text for text in said) else f"{block.value}\n{block.hint}"
        case Document() if needs_file(block):
            preview = clip(block.text.lstrip()[: PREVIEW_COLUMNS * 10], PREVIEW_COLUMNS)
            return f"{preview}\n{WORDING.say(card.language, 'full_text')}".lstrip()
        case Document():
            return block.text
        case Link():
            return f"{block.label}\n{block.url}"
        case File():
            return ""


def _gap(previous: Block | None, block: Block) -> str:
    if previous is None:
        return ""
    close = (
        (isinstance(previous, Item) and isinstance(block, Item))
        or (isinstance(previous, Text) and previous.style == "heading")
        or isinstance(previous, Progress)
        or isinstance(block, Progress)
    )
    return "\n" if close else "\n\n"


def _commands(buttons: Iterable[Button], language: str, phrase: str = "command") -> list[str]:
    return [WORDING.say(language, phrase, label=button.label, command=button.command) for button in buttons]


def _examples(card: Card) -> list[str]:
    buttons = card.row_buttons
    first = {button.label: button for button in reversed(buttons)}
    return [
        line
        for label, uses in Counter(button.label for button in buttons).items()
        for line in _commands([first[label]], card.language, "example" if uses > 1 else "command")
    ]
