"""Finding headings by the pattern that a book repeats and counts up, whatever its words are."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median

from core.text.errors import UserError
from core.text.strings import has_chinese, shorten
from core.transfer.headings import Heading, counters_in, heading_in, split_at_label
from core.transfer.lookalikes import Found
from core.transfer.manuscript import Line
from core.transfer.unwrapping import wrapping_of

SHORTEST_CHAPTER = 500
_LONGEST_HEADING = 80
# Past headings that are missing, or that stand at the end of a paragraph.
_LONGEST_STEP = 6
_FEWEST_TO_TRUST = 4
_SENTENCE_END = re.compile(r"[。！？…”」』）]+\s*|[.!?][\"”’]?\s+")
_SYMBOLS = re.compile(r"(\W*).*?(\W*)")
_LABEL_LAST = re.compile(
    r"(?P<title>[^。；：“]{1,40}?) ?[（(【\[](?P<label>第 ?\w{1,12} ?[章回节话集]|chapter [\w-]{1,20})[）)】\]]",
    re.IGNORECASE,
)
_NAME_AND_COLON = re.compile(r"(\w+) ?[:：] ?#")
_NUMBERED = ("chapter", "episode", "bare")


def counting_run(numbers: dict[int, int], restarts: list[int], *, step: int = 3) -> list[int]:
    """Return the places of the longest run that goes up by at most `step`. After a restart it may begin anew."""
    runs: dict[int, tuple[int, int]] = {}  # by last number: the length, and the last place
    before: dict[int, int | None] = {}
    longest: tuple[int, int] | None = None
    finished = None
    for at in sorted({*numbers, *restarts}):
        if (number := numbers.get(at)) is None:
            finished = longest
            continue
        options = [runs.get(number - 1 - skipped) for skipped in range(step)] + [finished if number == 1 else None]
        length, before[at] = max(filter(None, options), default=(0, None))
        if length >= runs.get(number, (0, 0))[0]:
            runs[number] = (length + 1, at)
            longest = max(longest or (0, 0), runs[number])
    run, place = [], longest[1] if longest else None
    while place is not None:
        run.append(place)
        place = before[place]
    return run[::-1]


def after_a_name(lines: list[Line], found: Found) -> Found:
    """Return the headings that follow a repeated prefix, as in 夜航船 第3章.

    A site's 下一章：第3章 repeats too, but there the book has the same numbers without it.
    """
    numbers: dict[str, dict[int, int]] = defaultdict(dict)
    for at, line in enumerate(lines):
        if len(line.text) < _LONGEST_HEADING * 2 and (at not in found or found[at].kind in ("other", "bare")):
            name, rest = split_at_label(line.text)
            if name and (heading := heading_in(rest)) and heading.number and not heading.doubtful:
                numbers[name][at] = heading.number
    plain = {one.number for one in found.values() if one.kind in ("chapter", "episode") and not one.doubtful}
    names = tuple(
        name
        for name, own in numbers.items()
        if len(counting_run(own, [])) > 1 and len(set(own.values()) - plain) * 2 > len(set(own.values()))
    )
    named: Found = {}
    for at, line in enumerate(lines if names else ()):
        if (text := " ".join(line.text.split())).startswith(names):
            rest = text[max(len(name) for name in names if text.startswith(name)) :]
            if (heading := heading_in(rest, marked=line.level > 0)) and heading.kind not in ("bare", "other"):
                named[at] = heading
    return named


def before_a_label(lines: list[Line], found: Found) -> Found:
    """Return the headings written as 夜渡（第3章）, but not a list of notes that cite chapters."""
    plain = {one.number for one in found.values() if one.kind in ("chapter", "episode") and not one.doubtful}
    filled = [at for at, line in enumerate(lines) if line.text.strip()]
    matches = {at: one for at in filled if (one := _LABEL_LAST.fullmatch(lines[at].text.strip()))}
    listed = {at for pair in pairwise(filled) if pair[0] in matches and pair[1] in matches for at in pair}
    labelled = {
        at: replace(heading, text=one[0], title=one["title"])
        for at, one in matches.items()
        if at not in listed and (heading := heading_in(one["label"])) and heading.number not in plain
    }
    numbers = {at: one.number or 0 for at, one in labelled.items() if one.kind in ("chapter", "episode")}
    counts = len(counting_run(numbers, [])) > 1
    return {at: labelled[at] for at, number in numbers.items() if counts or {number - 1, number + 1} <= plain}


def by_counting(lines: list[Line], found: Found) -> Found:
    """Find chapters headed 1., IV, 第三炮 or 渡口三. They count up with text between them, unlike a list's items."""
    patterns: dict[str, Found] = defaultdict(dict)
    filled = [at for at, line in enumerate(lines) if line.text.strip()]
    opening = [lines[at].text.strip().lower() for at in filled[:2]]
    for at in filled:
        known = found.get(at)
        if known is None or known.kind == "bare":
            counters = list(counters_in(lines[at].text))
            # A bare number is its line's first counter, but may be part of a name, as in 2046 夜三.
            for heading in [known, *(one for one in counters if one.number != known.number)] if known else counters:
                if (not heading.doubtful or _is_named_by(heading, opening)) and (
                    not heading.run_on or "第" in heading.unit
                ):
                    patterns[heading.unit][at] = heading
    next_filled, volumes = dict(pairwise(filled)), [at for at, one in found.items() if one.kind == "volume"]
    most_used = sorted(patterns.values(), key=len, reverse=True)[:30]
    most_used = [_alike_in_spacing(alike) for alike in most_used]
    runs = [run for alike in most_used if len(run := _run_among(alike, next_filled, volumes)) > 1]
    candidates = [_interleaved(runs)]
    for run in runs:
        first = run[min(run)]
        # Lists have bare numbers too. A book's own words are its headings' alone, in its contents and when they slip.
        whole = next(alike for alike in most_used if alike.get(min(run)) is first) if first.kind != "bare" else run
        candidates.append(whole if len(run) > _FEWEST_TO_TRUST else run if not first.run_on else {})
    best = max((run for run in candidates if run and _divides_the_book(lines, run, filled)), key=len, default={})
    return _titled(best)


def _is_named_by(heading: Heading, opening: list[str]) -> bool:
    """Whether a line such as 渡口：2 repeats the book's title or its first line, unlike a panel's 等级：2."""
    name = _NAME_AND_COLON.fullmatch(heading.unit)
    if not name or heading.title.endswith(tuple('.,”"」')) or all(re.search(r"[:：] ?\d", line) for line in opening):
        return False
    return any(re.match(rf"《?{re.escape(name[1])}》?(?:$| ?[:：])", line) for line in opening)


def _alike_in_spacing(alike: Found) -> Found:
    """Drop the lines whose title runs on from the number, unless most do."""
    spaced = {at: one for at, one in alike.items() if not one.run_on}
    return spaced if len(spaced) * 2 >= len(alike) else alike


def _run_among(alike: Found, next_filled: dict[int, int], volumes: list[int]) -> Found:
    pairs = [(at, after) for at in alike if (after := next_filled.get(at, -1)) in alike]
    listed = {place for at, after in pairs if alike[at].text != alike[after].text for place in (at, after)}
    # 2-0 is a score, unless most headings are written so.
    scores = {at for at, one in alike.items() if one.title.isdecimal() and len(one.title) < 4}
    unwanted = listed | (scores if len(scores) * 2 <= len(alike) else set())
    numbers = {at: one.number for at, one in alike.items() if at not in unwanted and one.number is not None}
    return {at: alike[at] for at in counting_run(numbers, volumes, step=_LONGEST_STEP)}


def _interleaved(runs: list[Found]) -> Found:
    """Merge series such as 沈舟一, 周嫂一, 沈舟二, in which each narrator or story counts for itself."""
    named = [run for run in runs if re.fullmatch(r"[^\W第]+ ?#", (first := run[min(run)]).unit) and first.number == 1]
    merged = {at: one for run in named for at, one in run.items()} if len(named) > 1 else {}
    return {
        at: replace(merged[at], number=number, title=merged[at].text, unit="")
        for number, at in enumerate(sorted(merged), 1)
    }


def _divides_the_book(lines: list[Line], run: Found, filled: list[int]) -> bool:
    edges = [-1, *run, len(lines)]
    before, *sizes = (sum(len(line.text.strip()) for line in lines[at + 1 : end]) for at, end in pairwise(edges))
    opens, usual = edges[1] in filled[:3], median([size for size in sizes if size] or [0])
    if run[edges[1]].kind == "bare":
        return opens or usual >= SHORTEST_CHAPTER
    # Any words may count up by chance, so these must reach from the book's beginning to its end.
    reaches = sizes[-1] <= max(usual * 10, sum(sizes) // 5) and before <= max(usual * 2, sum(sizes) // 10)
    return reaches and (len(run) > 2 or edges[1] == filled[0]) and (opens or usual >= SHORTEST_CHAPTER)


def _titled(run: Found) -> Found:
    """Keep a counter such as 第三炮 as the title, where the book has no others."""
    if any(one.title or one.kind == "bare" or not has_chinese(one.unit) for one in run.values()):
        return run
    return {at: replace(one, title=one.text) for at, one in run.items()}


def _readings(text: str) -> list[Heading]:
    known = heading_in(text)
    return [*([known] if known and known.kind in _NUMBERED else []), *counters_in(text)]


def like_example(lines: list[Line], example: str) -> tuple[Found, bool]:
    """Return the headings that are written like a person's example, and whether they have numbers of their own."""
    example = " ".join(example.split())
    patterns: dict[str, Found] = {one.unit: {} for one in _readings(example)}
    for at, line in enumerate(lines if patterns else ()):
        for heading in _readings(line.text):
            if heading.unit in patterns and not (heading.doubtful and (heading.run_on or heading.kind == "bare")):
                patterns[heading.unit].setdefault(at, heading)
    alike = max(patterns.values(), key=lambda one: len({heading.number for heading in one.values()}), default={})
    if len(alike) > 1:
        alike = _alike_in_spacing(alike)
        run = counting_run({at: one.number or 0 for at, one in alike.items()}, [], step=_LONGEST_STEP * 3)
        # A few that do not count on are lists. Many are volumes that begin anew, or a table of contents.
        if alike[min(alike)].kind == "bare" and len(run) * 3 > len(alike) * 2:
            alike = {at: alike[at] for at in run}
        return _titled(alike), True
    places = _laid_out_like(lines, example)
    if not places:
        raise UserError("no_such_heading", heading=shorten(example, 40))
    titles = [" ".join(lines[at].text.split()) for at in places]
    return {at: Heading("chapter", titles[count], count + 1, titles[count]) for count, at in enumerate(places)}, False


def _laid_out_like(lines: list[Line], example: str) -> list[int]:
    """Return the short lines with the example's symbols around them, or if it has none, with its indent and spacing."""

    def layout(at: int) -> tuple[object, ...]:
        text = lines[at].text
        symbols = _SYMBOLS.fullmatch(text.strip())
        assert symbols
        if opening := symbols[1].strip():
            return opening, symbols[2].strip()[-1:] if opening[-1] in "【[〖《<（(「“" else ""
        return lines[at].level, len(text) - len(text.lstrip()), symbols[2].strip("？！?!）)")

    def spaced(at: int) -> int:
        above = [line.text.strip() for line in lines[max(0, at - 3) : at]][::-1]
        return next((count for count, text in enumerate(above) if text), 3)

    own = next((at for at, line in enumerate(lines) if " ".join(line.text.split()) == example), None)
    if own is None:
        return []
    longest = min(_LONGEST_HEADING, max(len(example) * 2, 20 if has_chinese(example) else 50))
    wanted = layout(own)
    alike = [at for at, line in enumerate(lines) if 0 < len(line.text.strip()) <= longest and layout(at) == wanted]
    # The first line has nothing above it to go by, so then the others' usual spacing decides.
    spacings = Counter(spaced(at) for at in alike if at != own).most_common(1)
    least = spaced(own) if any(line.text.strip() for line in lines[:own]) or not spacings else spacings[0][0]
    return sorted({own, *(at for at in alike if spaced(at) >= least or len(wanted) == 2)})


def missed_headings(lines: list[Line], chapters: Found) -> dict[int, tuple[str, Heading]]:
    """Find the headings that the count lacks, such as one at a paragraph's end. Each comes with the text before it."""
    places, uses = sorted(chapters), Counter(one.number for one in chapters.values())
    missed: dict[int, tuple[str, Heading]] = {}
    wrapped = bool(places) and wrapping_of(lines) is not None
    for start, end in pairwise([-1, *places, len(lines)] if places else []):
        last, following = chapters.get(start), chapters.get(end)
        model = last or chapters[end]
        due = (model.number or 0) + (1 if last else -1)
        for at in range(start + 1, end - 1):
            if due < 1 or uses[due] >= uses[model.number] or (following and due == following.number):
                break
            below = lines[at + 1].text
            if wrapped and below[:1].strip():
                continue  # the sentence goes on
            for before, heading in _possible_headings(lines[at].text, whole=following is not None):
                if (heading.number, heading.unit) == (due, model.unit):
                    missed[at], due = (before, replace(heading, kind="chapter")), due + 1
                    break
    return missed


def _possible_headings(text: str, *, whole: bool) -> Iterator[tuple[str, Heading]]:
    for end in _SENTENCE_END.finditer(text, max(0, len(text) - _LONGEST_HEADING)):
        for heading in _readings(text[end.end() :]):
            if not heading.doubtful:
                yield text[: end.end()], heading
    if whole and len(text) <= _LONGEST_HEADING:
        name, rest = split_at_label(text)
        for heading in _readings(text if name[-1:].isalnum() or "，" in name else rest):
            # 3：15岁那年 is a heading where 3 is missing, but 3：0 is still a score.
            if (heading.title[:1].isdecimal() and not heading.title.isdecimal()) or (name and not heading.doubtful):
                yield name if heading.kind != "bare" and any(map(str.isalnum, name)) else "", heading
