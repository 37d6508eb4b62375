"""What an exported docx carries among its properties: the book's title, form, blurb and tags."""

from datetime import UTC, datetime
from typing import Any

from core.memory.blurb import Blurb
from core.text.decoding import tidy
from core.transfer.archive import Archive
from core.transfer.manuscript import About, Manuscript

_PART, _CATEGORY = "docProps/core.xml", "Inkroom manuscript"


def describe(document: Any, manuscript: Manuscript) -> None:
    about, blurb = document.core_properties, manuscript.blurb or Blurb("")
    about.title, about.author, about.comments, about.keywords = tidy(manuscript.title), "", "", ""
    about.category = f"{_CATEGORY}: {manuscript.form}"
    # python-docx's setters stop at 255 characters, which the format does not.
    about._element.find("{*}description").text = blurb.text
    about._element.find("{*}keywords").text = ", ".join(blurb.tags)
    about.created = about.modified = datetime.now(UTC)


def about_in(archive: Archive) -> About:
    """Return what `describe` wrote. Other documents' comments are no blurb."""
    if _PART not in archive.members or _CATEGORY.encode() not in archive.read(_PART):
        return About()
    about = archive.xml(_PART)
    text = about.findtext("{*}description")
    blurb = Blurb.of(text, [about.findtext("{*}keywords") or ""]) if text else None
    return About(blurb, (about.findtext("{*}category") or "").partition(": ")[2])
