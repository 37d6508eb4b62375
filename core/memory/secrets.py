"""Secrets, and keeping them out of a prompt."""

import re
from collections.abc import Sequence

from sqlalchemy import bindparam, func, select

from core.book.chapters import chapter_to_look_from, last_written_number
from core.book.scope import Book
from core.book.tables.entries import Entry, Status
from core.book.tables.manuscript import Chapter, Version
from core.memory.entities import aliases_of, named_in, occurrences
from core.text.strings import HAN, fold, sentences_of

MASK = "■"
# A rewrite may withdraw the entry, and the same fact be read again from the new text. It is a secret still.
GUARDED = (Status.ACTIVE, Status.WITHDRAWN)
# In so many chapters, a word gives nothing away.
_FAMILIAR = 3

_GLUE = re.compile(
    r"当年|当时|当初|以前|从前|后来|曾经|自己|一切|所有|事情|早已|早就|"
    r"其实|原来|真正|真实|身份|秘密|就是|正是|才是|已经|一直|一个|一名|[是的了被]"
    r"|\b(?:is|was|are|were|the|an?|of|to|in|and|has|had|who|that|really|actually|secretly|his|her|their)\b|['’]s\b"
    rf"|[^\w\s{HAN}-]"
)
_TO_COME = select(Chapter.id).where(Chapter.position > bindparam("position")).correlate(None)
_KEPT = (
    select(Entry)
    .join(Chapter, Chapter.id == Entry.secret_until_id)
    .where(Entry.secret_until_id.in_(_TO_COME), Entry.status.in_(GUARDED))
    .order_by(Chapter.position, Entry.id)
)
_REVEALED = (
    select(Entry)
    .where(Entry.secret_until_id == bindparam("chapter"), Entry.status == Status.ACTIVE)
    .where(Entry.starts <= bindparam("closes"), Entry.ends > bindparam("opens"))
)


def secrets_kept(book: Book, chapter: Chapter) -> list[Entry]:
    """Return the entries that are still secret in this chapter."""
    return book.all(_KEPT, position=chapter.position)


def unrevealed(book: Book) -> list[Entry]:
    """Return the secrets whose revealing chapter has not been written."""
    return secrets_kept(book, chapter_to_look_from(book, last_written_number(book)))


def secrets_revealed_in(book: Book, chapter: Chapter) -> list[Entry]:
    if chapter.id is None:
        return []
    return book.all(_REVEALED, chapter=chapter.id, opens=chapter.opens, closes=chapter.closes)


def likely_giveaways(book: Book, statement: str) -> list[str]:
    """Guess a secret's giveaways: its words less names and function words. People can correct the guess."""
    text, named = fold(statement), named_in(book, statement)
    for name in sorted((alias.folded for alias in aliases_of(book, named)), key=len, reverse=True):
        for span in reversed(occurrences(name, text)):
            text = f"{text[: span.start]}|{text[span.stop :]}"
    words = [part.strip() for part in _GLUE.split(text)]
    told = {word: _chapters_with(book, word) for word in words if len(word) >= (4 if word.isascii() else 2)}
    if not named and len(told) > 1:
        told.pop(words[0], None)  # its subject, whom memory does not know yet
    # What readers already meet everywhere, such as a name that memory lacks, would hold up every chapter.
    return [word for word in told if told[word] < _FAMILIAR or told[word] == min(told.values())]


def _chapters_with(book: Book, word: str) -> int:
    chapters = select(func.count(Chapter.id)).join(Version, Version.id == Chapter.current_version_id)
    return book.first(chapters.where(~Chapter.removed, Version.text.icontains(word, autoescape=True))) or 0


class Censor:
    def __init__(self, secrets: Sequence[Entry], chapter: Chapter | None = None) -> None:
        """Given the `chapter` being written, a prompt also loses the identities that later chapters reveal."""
        self.secrets, self.chapter = secrets, chapter
        self._words: dict[str, Entry] = {}
        for secret in secrets:
            for wording in (*secret.giveaways, secret.text, secret.quotation):
                if word := " ".join(fold(wording).split()).strip('。.!！"“”'):
                    self._words.setdefault(word, secret)

    def leak_in(self, text: str) -> Entry | None:
        folded = " ".join(fold(text).split()) if self._words else ""
        suspects = filter(folded.__contains__, self._words)
        return next((self._words[word] for word in suspects if _said(word, folded)), None)

    def without_leaks(self, text: str, replacement: str = "") -> str:
        """Remove whole sentences that leak, since blanking only the word would still tell."""
        if not self.leak_in(text):
            return text
        kept = "".join(self._strike(sentence, replacement) for sentence in sentences_of(text))
        if self.leak_in(kept):  # the words span two sentences
            kept = "".join(self._strike(line, replacement) for line in kept.splitlines(keepends=True))
        return replacement if self.leak_in(kept) else kept

    def without_leaking_beats(self, plan: str) -> str:
        """Remove only the beats that leak, since a plan is often one sentence parted by semicolons."""
        return self.without_leaks("".join(map(self.without_leaks, re.split(r"(?<=[；;])", plan))))

    def _strike(self, part: str, replacement: str) -> str:
        return replacement + part[len(part.rstrip()) :] if self.leak_in(part) else part


def _said(word: str, folded: str) -> bool:
    """Return whether a text has the word, also with a plain ending: "poisoned" gives "poison" away."""
    return any(occurrences(word + ending, folded) for ending in ("", "s", "es", "d", "ed", "ing"))
