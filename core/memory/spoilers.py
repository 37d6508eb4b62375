"""The sentences of plans, notes and settings that a model found to give away a secret or a twist, in whatever words.

The verdicts are derived, so they are kept among the workspace's options, in no changeset. If lost, they are redone.
"""

import re
from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from core.book.scope import Book
from core.book.tables.entries import Entry, Kind, Subkind
from core.memory.notes import checksum
from core.text.strings import letters_of, sentences_of

_OPTION = "spoilers"
_MOST_REMEMBERED = 1000
# In place of a secret's id, for what the author tells of later events without making it a secret.
TWIST = 0


class _Verdicts(BaseModel):
    # Checksums of the texts that were read, each with the secrets that it was read against, oldest first.
    read: list[int] = []
    # The id of the secret that each sentence tells.
    told: dict[str, int] = {}


def _parts(text: str) -> list[str]:
    return [part for sentence in sentences_of(text) for part in re.split(r"(?<=[；;])", sentence)]


def statements_in(text: str) -> list[str]:
    return [part.strip() for part in _parts(text) if letters_of(part)]


def may_tell_a_twist(entry: Entry) -> bool:
    """Whether an entry is the author's free words, which were not written with a drafter in mind."""
    return entry.kind == Kind.NOTE or entry.subkind in (Subkind.IDEA, Subkind.ANSWER)


class Spoilers:
    """The verdicts, as they apply while these secrets are kept."""

    def __init__(self, book: Book, secrets: Sequence[Entry]) -> None:
        self._book, self._secrets = book, {secret.id: secret for secret in secrets}
        self._verdicts = _Verdicts.model_validate(book.workspace.options.get(_OPTION, {}))

    def _checksum(self, entry: Entry) -> int:
        return checksum("\n".join([*(one.text for one in self._secrets.values()), entry.text]))

    def has_read(self, entry: Entry) -> bool:
        return self._checksum(entry) in self._verdicts.read

    def secret_in(self, text: str) -> Entry | None:
        told = (self._verdicts.told.get(one, TWIST) for one in statements_in(text))
        return next((self._secrets[one] for one in told if one in self._secrets), None)

    def in_text(self, text: str, *, twists: bool = False) -> list[str]:
        """Return the statements of a text that must be withheld."""
        told, wanted = self._verdicts.told, {*self._secrets, *([TWIST] if twists else [])}
        return [one for one in statements_in(text) if told.get(one) in wanted] if told and wanted else []

    def record(self, entries: Sequence[Entry], found: Mapping[str, int]) -> None:
        """Keep the verdicts on these entries. An earlier one stands unless its secret has now been read again."""
        judged = {one for entry in entries for one in statements_in(entry.text)}
        earlier = self._verdicts.told.items()
        told = {one: secret for one, secret in earlier if not (one in judged and secret in self._secrets)}
        read = [*self._verdicts.read, *map(self._checksum, entries)][-_MOST_REMEMBERED:]
        self._verdicts = _Verdicts(read=read, told=told | dict(found))
        self._book.workspace.options = self._book.workspace.options | {_OPTION: self._verdicts.model_dump()}


def without(text: str, statements: Sequence[str]) -> str:
    for one in sorted(statements, key=len, reverse=True):
        text = text.replace(one, "")
    return text


def record_twists(book: Book, entries: Sequence[Entry], quotations: Sequence[str]) -> None:
    """Keep the twists that a model copied from these entries. If one cannot be found, they still count as unread."""
    statements = [one for entry in entries for one in statements_in(entry.text)]
    found = [
        [one for one in statements if letters in letters_of(one) or letters_of(one) in letters]
        for letters in filter(None, map(letters_of, quotations))
    ]
    Spoilers(book, ()).record(entries if all(found) else (), {one: TWIST for some in found for one in some})
