"""Reading an edited online document back into chapters. It keeps no indents or blank lines, so they are restored."""

import re
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from core.text.diff import aligned
from core.text.errors import UserError
from core.text.strings import shorten
from core.transfer.pastes import OwnText, own_text

# A line, less the line ends and blank lines around it. It ends wherever `str.splitlines` would end it.
_ENDS = r"\n\r\v\f\x1c-\x1e\x85\u2028\u2029"
_LINE = re.compile(rf"(?<![^{_ENDS}])([^\S{_ENDS}]*\S[^{_ENDS}]*)")


class Part(BaseModel):
    """A heading of a document and the text under it, as of when it was made or last brought back."""

    heading: str
    shown: str
    # None for what is no chapter, such as a volume's heading.
    chapter: int | None = None
    # The version that the document was made from.
    version: int | None = None
    # Once brought back: `shown` as the book would hold it, which takes that version's place in a merge.
    base: str | None = None
    # A large cut that awaits a person's word: its version, and what this part becomes if that is chosen.
    held: "tuple[int, Part] | None" = None


class Remark(BaseModel):
    id: str
    user: str
    name: str = ""
    text: str


class Thread(BaseModel):
    id: str
    quote: str = ""
    # The one that it is in, if the document has the same words elsewhere and the platform says.
    paragraph: str = ""
    remarks: list[Remark]


class Snapshot(BaseModel):
    """What a platform had in a document."""

    text: str = ""
    # The open ones. None if they could not be read.
    threads: list[Thread] | None = None
    # Why the text, or else the comments, could not be read.
    failure: Literal["", "scope", "gone", "refused"] = ""
    scope: str = ""


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def folded(text: str) -> list[str]:
    """Return a text's lines in the form in which they are compared, since a document may change their spacing."""
    return [" ".join(line.split()) for line in lines_of(text)]


def heading_of(line: str) -> OwnText:
    return own_text(f"{line}\n…")


def split(parts: Sequence[Part], text: str) -> tuple[list[Part], list[str]]:
    """Return each part with its present heading and text, and the new lines that belong to no chapter."""
    lines, starts, after = lines_of(text), dict[int, int](), 0
    first = next(at for at, part in enumerate(parts) if part.chapter)
    for at, part in enumerate(parts):
        if (start := _find(part.heading, lines, after)) is not None:
            starts[at], after = start, start + 1
        elif part.chapter and sum(bool(one.chapter) for one in parts) > 1:
            raise UserError("doc_heading_missing", heading=shorten(part.heading, 40))
        elif at == first:  # the only chapter needs no heading
            starts[at] = after - 1
    ends = dict(zip(starts, [*list(starts.values())[1:], len(lines)], strict=True))
    found, stray = [], lines[: max(0, min(starts.values()))]
    for at, part in enumerate(parts):
        body = lines[starts[at] + 1 : max(0, ends[at])] if at in starts else []
        has_heading = at in starts and starts[at] >= 0 and list(starts.values()).count(starts[at]) == 1
        heading = lines[starts[at]] if has_heading else part.heading
        found.append(part.model_copy(update={"heading": heading, "shown": "\n".join(body), "held": None}))
        stray += [] if part.chapter else [line for line in body if folded(line)[0] not in folded(part.shown)]
    return found, stray


def _find(heading: str, lines: list[str], after: int) -> int | None:
    """Find a heading or, if it was retitled, the line with its chapter's number."""
    rest, wanted = range(after, len(lines)), heading.split()
    exact = next((at for at in rest if lines[at].split() == wanted), None)
    if exact is not None or (number := heading_of(heading).number) is None:
        return exact
    return next((at for at in rest if len(lines[at]) < 80 and heading_of(lines[at]).number == number), None)


def restored(base: str, shown: str, edited: str) -> str:
    """Return `base`, which a document showed as `shown`, with the document's edits. Other lines keep every byte."""
    *pieces, tail = _LINE.split(base)
    gaps, lines = pieces[::2], pieces[1::2]
    was, now, typed = folded(shown), folded(edited), lines_of(edited)
    if len(was) != len(lines):
        was = folded(base)
    # A paragraph that was only moved keeps its bytes too.
    unedited = dict(zip(was, lines, strict=False))
    indents = [line[: len(line) - len(line.lstrip())] for line in lines]
    usual_gap = max(gaps[1:], key=gaps[1:].count, default="\n")
    usual_indent = max(indents, key=indents.count, default="")
    result: list[str] = []
    for old, new in aligned(was, now):
        if new is None:
            continue
        gap = (gaps[old] if old else usual_gap) if result else "".join(gaps[:1])
        if old is None:
            result.append(gap + unedited.get(now[new], usual_indent + typed[new]))
        else:
            result.append(gap + (lines[old] if was[old] == now[new] else indents[old] + typed[new]))
    return "".join(result) + tail
