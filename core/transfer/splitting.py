"""Finding where a book's chapters begin."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from core.text.strings import letters_of
from core.transfer import limits
from core.transfer.headings import Heading, heading_in, opens_a_book
from core.transfer.lookalikes import Found, list_items, volumes_and_extras
from core.transfer.manuscript import Line, Notes, Splitting
from core.transfer.series import (
    SHORTEST_CHAPTER,
    after_a_name,
    before_a_label,
    by_counting,
    like_example,
    missed_headings,
)

_GUTENBERG_ENDS = re.compile(r"\W*end of (?:the |this )?project gutenberg", re.IGNORECASE)
_BYLINE = re.compile(r"by\b|作者", re.IGNORECASE)
_HASHED = re.compile(r"\s*([#＃]{1,6})\s*+([^#＃。]{1,60})")
_LONGEST_ENTRY = 160
# So few headings may be stray lines, in a book that is headed another way.
_STRAYS = 3
# Menus and notices that a site puts between a heading and its repeat.
_LONGEST_NAVIGATION = 300
_WORDED = ("chapter", "episode")


@dataclass
class Part:
    """A heading and the lines under it. What comes before the first has none."""

    heading: Heading | None
    lines: list[Line] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(len(line.text.strip()) for line in self.lines)

    @property
    def number(self) -> int | None:
        return self.heading.number if self.heading and self.heading.kind == "chapter" else None


@dataclass(frozen=True)
class Split:
    title: str
    parts: list[Part]
    # The chapters' numbers are the file's own.
    numbered: bool
    back_matter: list[Line]


@dataclass(frozen=True)
class _Omissions:
    notes: Notes
    keep_lines: bool

    def leave_out(self, text: str, part: Part) -> None:
        """List a line as left out, or if the person asked for that, keep it as text at the end of this part."""
        if self.keep_lines:
            part.lines.append(Line(text, 0, True))
        else:
            self.notes["contents"].append(text.strip())


def split(lines: list[Line], notes: Notes, asked: Splitting) -> Split:
    end = next((at for at, line in enumerate(lines) if at and _GUTENBERG_ENDS.match(line.text[:80])), len(lines))
    written, back_matter = lines[:end], lines[end:]
    lines = [line._replace(text="…") if line.prose else line for line in written]
    found = _candidates(lines)
    found = dict(sorted((found | after_a_name(lines, found) | before_a_label(lines, found)).items()))
    chapters, numbered = like_example(lines, asked.example) if asked.example else _chapters(lines, found)
    if len(chapters) < 2 and not numbered and not asked.example and (marked := _marked_by_hashes(written)):
        return split(marked + back_matter, notes, asked)
    if len(chapters) > limits.MAX_MEMBERS:
        raise limits.too_many_chapters()
    missed = missed_headings(lines, chapters) if numbered else {}
    for heading in chapters.values():
        heading.kind = "chapter"
    chapters = dict(sorted((chapters | {at: heading for at, (_, heading) in missed.items()}).items()))
    headings = _other_headings(lines, found, chapters) | chapters
    first = next((at for at, line in enumerate(lines) if line.text.strip()), 0)
    titled = (
        first in found and lines[first].level > 0 and found[first].kind in ("other", "bare") and first not in chapters
    )
    titled = titled and all(lines[first].level < lines[at].level for at in chapters if lines[at].level)
    parts, omissions = [Part(None)], _Omissions(notes, asked.keep_lines)
    listed = _listed_before(lines, found, chapters)
    for at in range(first + titled, len(lines)):
        if at in listed:
            omissions.leave_out(lines[at].text, parts[-1])
        elif at in missed:
            parts[-1].lines.append(lines[at]._replace(text=missed[at][0]))
            parts.append(Part(replace(headings[at], written=lines[at].text.removeprefix(missed[at][0]).strip())))
        elif at in headings:
            parts.append(Part(replace(headings[at], written=lines[at].text.strip())))
        else:
            parts[-1].lines.append(written[at])
    parts = _without_repeats(_without_contents(_with_titles(parts), omissions), omissions)
    return Split(found[first].text if titled else "", parts, numbered, back_matter)


def _marked_by_hashes(lines: list[Line]) -> list[Line]:
    """Return the lines with those such as ＃ 夜渡 marked as headings, or none if there are not several."""
    hashed = {at: one for at, line in enumerate(lines) if not line.level and (one := _HASHED.fullmatch(line.text))}
    marked = {at: Line(one[2].strip(), len(one[1]), True) for at, one in hashed.items()}
    return [marked.get(at, line) for at, line in enumerate(lines)] if len(marked) > 1 else []


def _candidates(lines: list[Line]) -> Found:
    found: Found = {}
    kinds: Counter[str] = Counter()
    for at, line in enumerate(lines):
        if heading := heading_in(line.text, marked=line.level > 0):
            found[at] = heading
            kinds[heading.kind] += 1
            # Lists are bare numbers too, and a long book has many.
            if kinds[heading.kind] > limits.MAX_MEMBERS * (3 if heading.kind == "bare" else 1):
                raise limits.too_many_chapters()
    return found


def _chapters(lines: list[Line], found: Found) -> tuple[Found, bool]:
    """Return the chapters' headings, all of one style, and whether they have numbers. 章 goes before 节 and lists."""
    chosen: Found = {}
    counted = _counted_chapters(lines, found)
    for way in _ways(lines, found, marked=len(counted)):
        if not chosen or (len(way) > 5 * len(chosen) and min(way) < min(chosen)):
            chosen = way
        if len(chosen) > _STRAYS:
            break
    if not chosen:
        return counted, False
    # A book in numbered parts may call one chapter 第二章 and the next 第三部.
    taken = {one.number for one in chosen.values()}
    return chosen | {at: one for at, one in _parts_of_volumes(found).items() if one.number not in taken}, True


def _ways(lines: list[Line], found: Found, *, marked: int) -> Iterator[Found]:
    """Yield each style's chapters, the surest first. `marked` counts the marked headings that have no number."""
    for kind in _WORDED:
        yield _believed(lines, {at: one for at, one in found.items() if one.kind == kind})
    volumes = _volumes_as_chapters(lines, found)
    if any(one.kind == "bare" and lines[at].level for at, one in found.items()):
        yield _marked_numbers(lines, found)
    elif run := by_counting(lines, found):
        yield run if run[min(run)].kind == "bare" or (marked < 2 and len(run) > len(volumes)) else {}
    yield volumes if len(volumes) >= marked else {}


def _parts_of_volumes(found: Found) -> Found:
    """Return headings such as 第二部1 and 第二部2, in a book that has several which end in a part's number."""
    parts = {at: one for at, one in found.items() if one.kind != "bare" and one.title.isdecimal() and one.number}
    return {at: one for at, one in parts.items() if one.kind == "volume" and len(parts) > 1}


def _volumes_as_chapters(lines: list[Line], found: Found) -> Found:
    volumes = {at: one for at, one in found.items() if one.kind == "volume" and one.number and not one.doubtful}
    volumes = {at: one for at, one in volumes.items() if not lines[at].level}
    return {} if volumes.keys() <= list_items(lines, found) else volumes


def _believed(lines: list[Line], found: Found) -> Found:
    """Keep the headings that look like the book's others, and any doubtful one that has the number due."""
    likely = {at: one for at, one in found.items() if not one.doubtful}
    if sum(lines[at].level > 0 for at in likely) * 2 >= len(likely):
        likely = {at: one for at, one in likely.items() if lines[at].level}
    if sum(one.run_on for one in likely.values()) * 2 < len(likely):
        likely = {at: one for at, one in likely.items() if not one.run_on}
    units = Counter(one.unit for one in likely.values())
    likely = {at: one for at, one in likely.items() if units[one.unit] * 4 >= len(likely)}
    ahead = [likely[at].number for at in reversed(likely)]
    believed: Found = {}
    last: Heading | None = None
    first = next((at for at, line in enumerate(lines) if line.text.strip()), 0)
    for at, heading in found.items():
        if at in likely:
            ahead.pop()
        following = ahead[-1] if ahead else None
        due = at == first or heading.number == ((last.number or 0) + 1 if last else (following or 2) - 1)
        a_sentence = heading.run_on and heading.doubtful and (len(heading.title) > 15 or "。" in heading.title)
        if at in likely or (due and not a_sentence and heading.number != following) or _repeats(last, heading):
            believed[at] = last = heading
    return believed if likely or len(believed) > 1 or min(believed, default=first + 5) < first + 5 else {}


def _repeats(earlier: Heading | None, later: Heading | None) -> bool:
    if not (earlier and later and earlier.kind == later.kind and earlier.number == later.number):
        return False
    return earlier.volume == later.volume and letters_of(earlier.title) == letters_of(later.title)


def _marked_numbers(lines: list[Line], found: Found) -> Found:
    """Return the highest marked headings such as 1. or IV, unless most at their level have no number."""
    marked = {at: one for at, one in found.items() if one.kind == "bare" and lines[at].level}
    level = min(lines[at].level for at in marked)
    others = sum(one.kind == "other" and lines[at].level == level for at, one in found.items())
    return {at: one for at, one in marked.items() if lines[at].level == level} if len(marked) >= others else {}


def _counted_chapters(lines: list[Line], found: Found) -> Found:
    """Number the highest marked headings of which there are several, in a book without numbers."""
    marked = {at: one for at, one in found.items() if lines[at].level and one.kind in ("other", "bare")}
    levels = Counter(lines[at].level for at in marked)
    level = min((level for level, count in levels.items() if count > 1), default=max(levels, default=0))
    places = [at for at in marked if lines[at].level == level]
    return {at: Heading("chapter", marked[at].text, number, marked[at].text) for number, at in enumerate(places, 1)}


def _other_headings(lines: list[Line], found: Found, chapters: Found) -> Found:
    levels = Counter(lines[at].level for at in chapters)
    level = levels.most_common(1)[0][0] if levels else 0
    first, last = min(chapters, default=0), max(chapters, default=0)
    believed = volumes_and_extras(lines, found, chapters) | _parts_of_volumes(found).keys()
    others: Found = {}
    for at, heading in found.items():
        own = lines[at].level
        if at in chapters:
            continue
        # An author who styles the chapters' headings often adds a 番外 or a 后记 later, without the style.
        added = heading.kind == "extra" and not opens_a_book(heading.text) and (at > last or "番外" in heading.text)
        if at in believed and (own or not level or at < first or added):
            others[at] = heading
        elif 0 < own <= level and not (at < first and _BYLINE.match(heading.text)):
            others[at] = Heading("volume" if own < level else "other", heading.text, title=heading.text)
    return others


def _listed_before(lines: list[Line], found: Found, chapters: Found) -> set[int]:
    """A contents list whose entries are not written as the headings are: plain lines, where those are marked."""
    first = min(chapters, default=0)
    numbers = {heading.number for heading in chapters.values()}
    filled = [at for at in range(first) if lines[at].text.strip()]
    entries = {at for at in filled if at in found and found[at].kind == "chapter" and found[at].number in numbers}
    return {at for pair in pairwise(filled) if entries.issuperset(pair) for at in pair}


def _with_titles(parts: list[Part]) -> list[Part]:
    """Join chapter numbers to their titles, in a book that puts the title on the next line."""
    joined = parts[:1]
    for part in parts[1:]:
        last = joined[-1]
        untitled = last.heading and last.number is not None and not last.heading.title and not last.size
        if untitled and last.heading and part.heading and part.heading.kind == "other":
            last.heading.title, last.lines = part.heading.title, part.lines
            last.heading.written += f" {part.heading.title}"
        else:
            joined.append(part)
    chapters = [part for part in joined if part.number is not None and part.size]
    titles = [(part, at) for part in chapters if (at := _title_line(part)) is not None]
    if len(titles) >= max(2, len(chapters) * 0.7):
        for part, at in titles:
            assert part.heading
            part.heading.title = " ".join(part.lines.pop(at).text.split())
            part.heading.written += f" {part.heading.title}"
    return joined


def _title_line(part: Part) -> int | None:
    filled = [at for at, line in enumerate(part.lines[:12]) if line.text.strip()]
    if len(filled) < 2 or not part.heading or part.heading.title:
        return None
    line = part.lines[filled[0]]
    text, alone = line.text.strip(), line.whole or filled[1] > filled[0] + 1
    if (heading := heading_in(text)) and heading.kind == "episode" and not heading.run_on:
        return None
    if max(text) < "\u2e80":
        short = alone and len(text) <= 70 and text[0].isupper() and (text[-1] not in '.,:;”"' or text.isupper())
    else:
        short = len(text) <= 24 and not re.search("[。，：！？…“”「」]", text)
    return filled[0] if short or line.level else None


def _without_contents(parts: list[Part], omissions: _Omissions) -> list[Part]:
    """Drop a contents list: a run of nearly empty headings that the book has in full elsewhere."""
    sizes = [part.size for part in parts]
    largest: Counter[object] = Counter()
    for part, size in zip(parts, sizes, strict=True):
        largest[_key(part)] = max(largest[_key(part)], size)
    last_place = {_key(part): at for at, part in enumerate(parts)}

    def slight(at: int) -> bool:
        if not 0 < at < len(parts):
            return False
        return not sizes[at] or (sizes[at] <= _LONGEST_ENTRY and largest[_key(parts[at])] >= SHORTEST_CHAPTER)

    kept, run = parts[:1], 0
    for at, part in enumerate(parts[1:], 1):
        assert part.heading
        following = next((later.number for later in parts[at + 1 : at + 5] if later.number is not None), None)
        if slight(at):
            # A volume's heading has nothing under it either.
            listed = (part.heading.kind == "volume" and last_place[_key(part)] > at) or largest[_key(part)] > sizes[at]
            listed = listed and (not sizes[at] or run > 0 or slight(at + 1))
            listed = listed or (run > 1 and part.number is not None)
        elif part.number is None:
            listed = run > 1 and last_place[_key(part)] > at
        else:  # the last entry has under it whatever stands between the list and the book
            goes_on = (parts[at - 1].number or 0) + 1 == part.number > 1
            listed = run > 0 and goes_on and following is not None and following < part.number
            listed = listed or (
                run > 1 and not parts[at - 1].number and following == part.number == 1 and _recurs(at, parts)
            )
        if listed:
            omissions.leave_out(part.heading.written, kept[-1])
            kept[-1].lines += part.lines
            if at + 1 < len(parts) and _key(parts[at + 1]) == _key(part) and (twin := parts[at + 1].heading):
                twin.title = twin.title or part.heading.title
        else:
            kept.append(part)
        run = run + 1 if listed and slight(at) else run if slight(at) else 0
    return kept


def _recurs(at: int, parts: list[Part]) -> bool:
    own, *later = (part.heading.title if part.heading else "" for part in parts[at:])
    return bool(own) and own in later


def _key(part: Part) -> object:
    return (
        part.number if part.number is not None else part.heading and letters_of(part.heading.text).rstrip("0123456789")
    )


def _without_repeats(parts: list[Part], omissions: _Omissions) -> list[Part]:
    """Drop the headings that a saved web page repeats in its title or after its menus."""
    kept = parts[:1]
    for part in parts[1:]:
        assert part.heading
        last = kept[-1]
        if part.number is not None and _repeats(last.heading, part.heading) and _is_one_chapter(last, part):
            omissions.leave_out(part.heading.written, last)
            last.lines += part.lines
            continue
        while last.lines and not last.lines[-1].text.strip():
            last.lines.pop()
        above = " ".join(last.lines[-1].text.split()) if last.lines else ""
        if len(above) < 100 and above.endswith(tuple(mark + part.heading.text for mark in ("--", "_", "> ", "| "))):
            omissions.leave_out(last.lines.pop().text, last)
        kept.append(part)
    return kept


def _is_one_chapter(first: Part, second: Part) -> bool:
    """Whether two parts with one heading are one chapter, and not two copies or drafts."""
    assert second.heading
    if second.heading.doubtful or second.heading.run_on:
        return first.size != second.size
    return first.size <= _LONGEST_NAVIGATION and first.size * 2 < second.size
