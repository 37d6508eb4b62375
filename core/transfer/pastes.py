"""A person's own text: putting its parts together, and telling its heading from its prose."""

import re
from dataclasses import dataclass, replace

from sqlalchemy import delete, select

from core.book.scope import Book
from core.db.base import Json
from core.db.database import Transaction
from core.tasks.messages.tables import Upload
from core.text.cleanup import bare_title
from core.text.decoding import decode_text
from core.text.errors import UserError
from core.text.numbers import NUMBER, read_number
from core.text.strings import paragraphs_of, shorten
from core.text.units import as_chapters
from core.transfer.formats.unsupported import refuse_unsupported
from core.transfer.manuscript import LEFT_OUT, NOT_PLAIN_TEXT, Splitting, listed
from core.transfer.paste_tables import Paste
from core.transfer.projects.sorting import ALL
from core.transfer.reading import read_manuscript

MAX_CHAPTER_CHARACTERS = 100_000
# Bytes, pictures included.
_LARGEST_DOCUMENT = 2_000_000
# After this long, what a person says is talk again. What was collected is kept.
LISTENS_SECONDS = 30 * 60
# A part this long that stops inside a sentence was cut by the platform, not by the writer.
_LONG_PART = 500
_ENDS_A_LINE = re.compile(r"[。！？…”’」』）】》—～~.!?\"')\]*\n]\Z")
_HEADING = re.compile(
    rf"[#＃*\s]*+(?:第\s*({NUMBER})\s*[章回]|ch(?:apter)?\s+(\d+))"
    r"(?:[ \t\u3000:：.、*—-][^\n。]{0,60})?\n(?:[^\S\n]*\n)*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class OwnText:
    text: str
    # From its heading, if it has one.
    number: int | None = None
    title: str = ""
    # Further headings, which mean that it is several chapters.
    others: tuple[str, ...] = ()

    def check_is_one_chapter(self) -> None:
        if self.others:
            raise UserError("several_chapters", heading=shorten(self.others[0], 30))


@dataclass(frozen=True)
class FileText:
    text: str
    # What the file has and the text has not, listed as an import's notes are.
    dropped: Json


def own_text(text: str) -> OwnText:
    """Split off a first line such as "第3章 夜渡" as the title. Every other byte is the text."""
    heading = _HEADING.match(as_chapters(text))
    if heading is None or not text[heading.end() :].strip():
        return OwnText(text)
    body, number = text[heading.end() :], read_number(heading[1] or heading[2])
    later = ((line, _HEADING.match(as_chapters(f"{line}\n"))) for line in paragraphs_of(body))
    others = [line for line, found in later if found and read_number(found[1] or found[2]) == (number or 0) + 1]
    return OwnText(body, number, bare_title(text[: heading.end()].strip()), tuple(others))


def text_in_file(name: str, content: bytes) -> FileText:
    """Return a chapter's text: a text file as it is, and any other kind as an import would read it."""
    is_text = name.lower().endswith((".txt", ".md"))
    if len(content) > (MAX_CHAPTER_CHARACTERS * 4 if is_text else _LARGEST_DOCUMENT):
        raise UserError("chapter_too_long", limit=MAX_CHAPTER_CHARACTERS)
    if is_text:
        refuse_unsupported(name, content)
        return FileText(decode_text(name, content), {})
    manuscript = read_manuscript([(name, content)], Splitting(choices=[(ALL, "chapters")]))
    first, *others = manuscript.sections
    if others:
        raise UserError("several_chapters", heading=shorten(others[0].heading(manuscript.language), 30))
    heading = f"{first.heading(manuscript.language)}\n" if manuscript.numbered and first.number else ""
    dropped = {kind: manuscript.notes[kind] for kind in (*NOT_PLAIN_TEXT, *LEFT_OUT)}
    return FileText(heading + first.text, listed(dropped | {"footnotes_left": manuscript.notes["footnotes"]}))


def uploaded_text(tx: Transaction, inbox_id: int) -> FileText:
    """Return the text of the one file that came with a message, which is empty if none did."""
    uploads = list(tx.scalars(select(Upload).where(Upload.inbox_id == inbox_id)))
    if not uploads:
        return FileText("", {})
    if len(uploads) > 1:
        raise UserError("one_file_only")
    read = text_in_file(uploads[0].name, uploads[0].content)
    if not read.text.strip():
        raise UserError("own_text_empty")
    return replace(read, text=joined_parts([read.text]))


def joined_parts(parts: list[str]) -> str:
    gap = "\n\n" if any("\n\n" in part.strip() for part in parts) else "\n"
    text = ""
    for earlier, part in zip(["", *parts], parts, strict=False):
        if earlier and not earlier.endswith("\n") and not part.startswith("\n"):
            cut = len(earlier) >= _LONG_PART and not _ENDS_A_LINE.search(earlier.rstrip(" "))
            spaced = earlier[-1].isascii() and earlier[-1] != " " and part[0].isascii() and part[0].isalnum()
            text += (" " if spaced else "") if cut else gap
        text += part
    if len(text) > MAX_CHAPTER_CHARACTERS:
        raise UserError("chapter_too_long", limit=MAX_CHAPTER_CHARACTERS)
    return text


def open_paste(book: Book, chat_key: str, person_id: int) -> Paste | None:
    return book.first(select(Paste).where(Paste.chat_key == chat_key, Paste.person_id == person_id))


def discard(book: Book, paste: Paste) -> None:
    book.execute(delete(Paste).where(Paste.chat_key == paste.chat_key, Paste.person_id == paste.person_id))
