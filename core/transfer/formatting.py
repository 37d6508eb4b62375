"""Noting the formatting that an import drops, since a chapter is plain text."""

from core.text.strings import shorten
from core.transfer.headings import kind_of
from core.transfer.manuscript import Notes

_SHOWN = 20


def note_formatting(notes: Notes, paragraph: str, *, emphasised: bool, struck: str = "") -> None:
    """Note what a paragraph loses. A heading that was made by putting it in bold loses nothing."""
    if emphasised and not kind_of(paragraph):
        notes["emphasis"].append(shorten(paragraph.strip(), _SHOWN))
    if struck.strip():
        notes["struck"].append(shorten(struck.strip(), _SHOWN))
