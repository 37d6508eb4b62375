"""Three-way merging of two edits of one text, paragraph by paragraph."""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from core.text.diff import aligned

Side = Literal["mine", "theirs", "both"]


class Overlap(NamedTuple):
    """A passage that both changed, as each has it. It is empty for one who removed it."""

    mine: str
    theirs: str


@dataclass(frozen=True)
class Merged:
    text: str
    overlaps: list[Overlap]


class _Paragraph(NamedTuple):
    # The line ends and blank lines before it.
    gap: str
    line: str


class _Place(NamedTuple):
    """A paragraph of the base, or the room between two, with what each text has there."""

    base: list[_Paragraph]
    mine: list[_Paragraph]
    theirs: list[_Paragraph]

    @property
    def clashes(self) -> bool:
        return len({tuple(one.line for one in side) for side in self}) == 3

    def merged(self) -> list[_Paragraph]:
        if all(len(side) == 1 for side in self):
            return [_Paragraph(*map(changed_one, self.base[0], self.mine[0], self.theirs[0]))]
        return self.theirs if [one.line for one in self.mine] == [one.line for one in self.base] else self.mine


def changed_one(base: str, mine: str, theirs: str) -> str:
    """Return whichever differs from the base, and mine if both do."""
    return theirs if mine == base else mine


def merge(base: str, mine: str, theirs: str, keep: Side = "both") -> Merged:
    """Apply both edits of `base`. Where they overlap, the text has the side to `keep`, or mine and then theirs."""
    if base in (mine, theirs) or mine == theirs:
        return Merged(changed_one(base, mine, theirs), [])
    texts = (base, mine, theirs)
    original, *edits = map(_paragraphs, texts)
    places = map(_Place, *(_laid_over(original, one) for one in (original, *edits)))
    result, overlaps = list[_Paragraph](), list[Overlap]()
    # What came or went beside an overlap belongs to it: it may be the other half of a split or a join.
    for _, group in groupby(places, lambda place: place.clashes or not all(place)):
        run = list(group)
        if not any(place.clashes for place in run):
            result += [one for place in run for one in place.merged()]
            continue
        my, their = [one for place in run for one in place.mine], [one for place in run for one in place.theirs]
        overlaps.append(Overlap(_joined(my, "\n").lstrip("\n"), _joined(their, "\n").lstrip("\n")))
        besides = [one for one in their if one.line not in {own.line for own in my}]
        result += {"mine": my, "theirs": their, "both": my + besides}[keep]
    usual = "\n\n" if "\n\n" in mine.strip() else "\n"
    return Merged(_joined(result, usual) + changed_one(*map(_tail, texts)), overlaps)


def _paragraphs(text: str) -> list[_Paragraph]:
    found, gap = [], ""
    for line in text.split("\n"):
        if line.strip():
            found.append(_Paragraph(gap, line))
        gap = "\n" if line.strip() else f"{gap}{line}\n"
    return found


def _tail(text: str) -> str:
    return "".join(text[len(text.rstrip()) :].partition("\n")[1:])


def _laid_over(base: list[_Paragraph], edit: list[_Paragraph]) -> list[list[_Paragraph]]:
    """Return what an edit put before the first paragraph, what it made of that one, what it put after, and so on."""
    places: list[list[_Paragraph]] = [[]]
    for was, now in aligned([one.line.strip() for one in base], [one.line.strip() for one in edit]):
        there = [] if now is None else [edit[now]]
        if was is None:
            places[-1] += there
        else:
            places += [there, []]
    return places


def _joined(paragraphs: list[_Paragraph], usual_gap: str) -> str:
    return "".join((gap or usual_gap if at else "") + line for at, (gap, line) in enumerate(paragraphs))
