"""Parse an author's note by code: its parts, its unfilled template fields and its plans for chapters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import yaml

from core.text.numbers import HAN_NUMERAL, NUMERAL_WORD, read_numeral
from core.text.strings import estimate_tokens, fold, letters_of, sentences_of, shorten
from core.text.units import as_chapters

_WORDS = yaml.safe_load(Path(__file__).with_name("note_topics.yaml").read_text(encoding="utf-8"))
_TOPICS = {topic: re.compile(rf"{one['zh']}|(?<![a-z])(?:{one['en']})s?(?![a-z])") for topic, one in _WORDS.items()}

# A part fits any prompt, and is short enough to be edited as one statement.
_PART_TOKENS, _PART_CHARACTERS, _SHORT_PART_TOKENS = 450, 1000, 120
_LONGEST_TITLE = 24

_NUMBER = rf"(?:\d{{1,5}}|{HAN_NUMERAL}{{1,8}})"
_TO = r"\s*(?:[-–—~～]+|至|到|to)\s*"
_CHAPTERS = re.compile(
    rf"第\s*({_NUMBER})\s*(?:[章回]?{_TO}第?\s*({_NUMBER})\s*)?[章回]"
    rf"|(?<![a-z])ch(?:apters?|\.)?[ _-]?(\d{{1,5}}|(?:{NUMERAL_WORD})(?:-(?:{NUMERAL_WORD}))?\b)(?:{_TO}(\d{{1,5}}))?",
    re.IGNORECASE,
)
_VOLUME = re.compile(rf"第\s*({_NUMBER})\s*[卷部]|(?:卷|\bvol(?:ume|\.)?[ _-]?)({_NUMBER})", re.IGNORECASE)
_MARKED = re.compile(r"(#{1,6})\s*(?=\S)")
_BULLET = re.compile(r"\s*(?:[-*+•·]\s+|\d{1,3}[.、)]\s*(?!\d))")
_SEPARATORS = " \u3000\t:：、.．·—–-|,，】"
_RULE = re.compile(r"[\s|:*_=-]*")
_PLACEHOLDER = re.compile(
    r"\{\{?[^{}\n]*\}\}?|<%.*?%>|<!--.*?-->|_{3,}|\[ \]"
    r"|[\[【（(<]\s*(?:待[填补定]|请?填写|在此|todo|tbd|fill in|insert|describe|your )[^\]】）)>\n]*[\]】）)>]"
    r"|(?<![^\s:：|])(?:待填写?|待补充?|待定|todo|tbd|n/a|x{3,})(?=[\s。.]*(?:$|\|))",
    re.IGNORECASE,
)
# Below Markdown's six levels: a line that names a topic or a volume, a chapter's line, a 【name】, a chapter's bullet.
_TOPIC_LEVEL, _CHAPTER_LEVEL, _NAME_LEVEL, _BULLET_LEVEL = 7, 8, 9, 10


class Note(NamedTuple):
    # A file's path inside its folder, or what a pasted note was called.
    name: str
    text: str


@dataclass(frozen=True)
class Part:
    # The white space before the text, so that the parts join back into the note.
    lead: str
    text: str
    title: str
    # It tells of what is yet to happen, which a draft must not see.
    is_plan: bool
    # The first and the last chapter that its headings name.
    span: tuple[int, int] | None


class ChapterPlan(NamedTuple):
    number: int
    title: str
    text: str
    volume: int = 1


@dataclass(frozen=True, eq=False)
class _Heading:
    level: int
    text: str
    span: tuple[int, int] | None = None
    # What follows the chapter's number.
    rest: str = ""
    indent: int = 0

    @property
    def is_of_one_chapter(self) -> bool:
        return self.span is not None and self.span[0] == self.span[1]


class _Line(NamedTuple):
    raw: str
    # The headings that it is under, outermost first. A heading is under itself.
    under: tuple[_Heading, ...]
    is_heading: bool


def topic_of(label: str) -> str:
    """Return what a file's name or a heading is about: "lore", "outline", "future", or "" if it does not say."""
    return next((topic for topic, words in _TOPICS.items() if words.search(fold(label))), "")


def _volume_of(note: Note, under: tuple[_Heading, ...] = ()) -> int:
    found = next(filter(None, [*(_VOLUME.match(one.text) for one in reversed(under)), _VOLUME.search(note.name)]), None)
    return read_numeral(found[1] or found[2]) if found else 1


def filled(text: str) -> str:
    """Return a note's text without its unfilled template fields, and without the headings that then head nothing."""
    kept: list[str] = []  # from the last line up
    for line in reversed(re.sub(r"<!--.*?-->", "", text, flags=re.DOTALL).splitlines()):
        below = kept[-1] if kept else ""
        if marked := _MARKED.match(line):
            next_heading = _MARKED.match(below)
            heads_nothing = not below or (next_heading and len(next_heading[1]) <= len(marked[1]))
            is_unfilled = bool(heads_nothing and not _CHAPTERS.search(as_chapters(line))) or not _says(line)
        else:
            is_unfilled = _is_unfilled(line, below)
        if not is_unfilled:
            kept.append(line.rstrip())
    return "\n".join(reversed(kept))


def _says(line: str) -> bool:
    return bool(letters_of(_PLACEHOLDER.sub("", line)))


def _is_unfilled(line: str, below: str) -> bool:
    bare = _PLACEHOLDER.sub("", line).replace("**", "").strip()
    if bare.startswith("|"):
        return not letters_of("".join(_cells(bare)[1:] or _cells(bare)))
    if _BULLET.fullmatch(bare) or not letters_of(bare):
        return True
    if not bare.endswith((":", "：")) or re.search("[:：]", bare[:-1]):
        return False
    # A label with nothing after it may introduce the lines below.
    if _PLACEHOLDER.search(line) or not below or _MARKED.match(below):
        return True
    is_next_field = _BULLET.match(line) or (re.match(r"[^:：，。]{1,8}[:：]", below) and not _BULLET.match(below))
    return bool(is_next_field) and _indent(below) <= _indent(line) and not topic_of(bare)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.replace("**", "").strip().removeprefix("|").removesuffix("|").split("|")]


def _span_in(found: re.Match[str]) -> tuple[int, int]:
    first = read_numeral(found[1] or found[3])
    return first, max(first, read_numeral(last) if (last := found[2] or found[4]) else 0)


def _heading(raw: str) -> _Heading | None:
    line = raw.strip()
    marked, bullet = _MARKED.match(line), _BULLET.match(line)
    text = line[opening.end() if (opening := marked or bullet) else 0 :].replace("**", "").strip()
    bare = text.removeprefix("【")
    if (found := _CHAPTERS.match(as_chapters(bare))) and (marked or bare[found.end() :][:1] in f"{_SEPARATORS}《（("):
        level = len(marked[1]) if marked else _BULLET_LEVEL if bullet else _CHAPTER_LEVEL
        return _Heading(level, text, _span_in(found), bare[found.end() :].strip(_SEPARATORS), _indent(raw))
    within = _CHAPTERS.search(as_chapters(text))
    span = _span_in(within) if within and (within[2] or within[4]) else None
    if marked:
        return _Heading(len(marked[1]), text, span)
    label = re.sub(rf"^{_NUMBER}、", "", bare).strip(_SEPARATORS)
    is_label = not re.search(r"[:：，。,.|]", label) and estimate_tokens(label) <= 6 and topic_of(label)
    if not bullet and (is_label or (_VOLUME.match(bare) and len(bare) <= 40)):
        return _Heading(_TOPIC_LEVEL, label, span)
    return _Heading(_NAME_LEVEL, label) if re.fullmatch(r"【[^】]{1,20}】", line) else None


def _lines(text: str) -> Iterator[_Line]:
    under: tuple[_Heading, ...] = ()
    for raw in text.splitlines(keepends=True):
        if under and under[-1].level == _BULLET_LEVEL and raw.strip() and _indent(raw) <= under[-1].indent:
            under = under[:-1]
        heading = _heading(raw)
        chapter = next((one for one in under if one.is_of_one_chapter), None)
        # Inside a chapter's plan, another chapter's number is a reference, and 人物 is one of its fields.
        is_field = heading and heading.level == _TOPIC_LEVEL and raw.strip().endswith((":", "："))
        if heading and chapter and (heading.level > chapter.level or (is_field and not _VOLUME.match(heading.text))):
            heading = None
        if heading:
            under = (*(one for one in under if one.level < heading.level), heading)
        yield _Line(raw, under, heading is not None)


def _topic(note: Note, under: tuple[_Heading, ...]) -> str:
    """Return the topic of the innermost folder, file name or heading that has one."""
    topic = ""
    for label in PurePosixPath(note.name).parts:
        topic = topic_of(label) or topic
    for heading in under:
        if heading.span or _VOLUME.match(heading.text):
            return topic if topic == "outline" else "future"
        topic = topic_of(heading.text) or topic
    return topic


def _span_of_file(note: Note) -> tuple[int, int] | None:
    found = _CHAPTERS.search(as_chapters(PurePosixPath(note.name).name))
    return _span_in(found) if found else None


def parts_of(note: Note) -> list[Part]:
    """Split a note at its headings, and wherever a part would be too long. No character is lost but trailing space."""
    stem, whole = re.sub(r"\.\w{2,8}$", "", PurePosixPath(note.name).name), _span_of_file(note)

    def kind(line: _Line) -> tuple[bool, tuple[int, int] | None]:
        span = next((one.span for one in reversed(line.under) if one.span), whole)
        return bool(span) or _topic(note, line.under) in ("outline", "future"), span

    parts, lead = [], ""
    for (is_plan, span), lines in groupby(_lines(note.text), kind):
        for raw, under in _packed(list(lines)):
            if text := raw.strip():
                title = " · ".join(dict.fromkeys([stem, *(shorten(one.text, _LONGEST_TITLE) for one in under[-2:])]))
                parts.append(Part(lead + raw[: _indent(raw)], text, title, is_plan, span))
            lead = raw[len(raw.rstrip()) :] if text else lead + raw
    return parts


def _packed(lines: list[_Line]) -> Iterator[tuple[str, tuple[_Heading, ...]]]:
    text, under = "", lines[0].under
    for line in lines:
        for at, run in enumerate(_short_runs(line.raw)):
            is_full = len(text + run) > _PART_CHARACTERS or estimate_tokens(text + run) > _PART_TOKENS
            if text and (is_full or (line.is_heading and not at and estimate_tokens(text) > _SHORT_PART_TOKENS)):
                yield text, under
                text, under = "", line.under
            text += run
    yield text, under


def _short_runs(line: str) -> list[str]:
    if len(line) <= _PART_TOKENS:
        return [line]
    return [one[at : at + _PART_TOKENS] for one in sentences_of(line) for at in range(0, len(one), _PART_TOKENS)]


def chapter_plans(note: Note) -> list[ChapterPlan]:
    """Return the plans of single chapters in an outline: under headings, in a table, or as a file named for one."""

    def place(line: _Line) -> tuple[_Heading | None, int]:
        return next((one for one in line.under if one.is_of_one_chapter), None), _volume_of(note, line.under)

    plans = []
    for (heading, volume), own in groupby(_lines(note.text), place):
        first, *rest = own
        if heading and heading.span and _topic(note, first.under) == "outline":
            plans.append(
                _plan(heading.span[0], heading.rest, "".join(line.raw for line in rest))._replace(volume=volume)
            )
        elif not heading:
            rows = [line.raw for line in (first, *rest) if _topic(note, line.under) == "outline"]
            plans += [plan._replace(volume=volume) for plan in _table_plans(rows)]
    span = _span_of_file(note)
    if span and span[0] == span[1] and _topic(note, ()) == "outline":
        titles = [plan.title for plan in plans if plan.number == span[0]]
        plans = [ChapterPlan(span[0], titles[0] if titles else "", filled(note.text), _volume_of(note))]
    return [plan for plan in plans if plan.text and plan.number]


def _plan(number: int, rest: str, body: str) -> ChapterPlan:
    title, *told = re.split(r"[:：]|——", rest, maxsplit=1)
    if estimate_tokens(title) > _LONGEST_TITLE or re.search("[，。；]", title) or not (told or body.strip()):
        title, told = "", [rest]
    is_title = _says(title) and topic_of(title) != "outline"
    return ChapterPlan(number, title.strip(" 《》") if is_title else "", filled("\n".join([*told, body])).strip())


def _table_plans(lines: list[str]) -> Iterator[ChapterPlan]:
    for is_table, rows in groupby(lines, lambda line: line.lstrip().startswith("|")):
        header, *body = [_cells(row) for row in rows if not _RULE.fullmatch(row)] or [[""]]
        if not (is_table and re.fullmatch(r"章[节号次数序]?|ch(?:apter|\.)?", fold(header[0]))):
            continue
        for first, *cells in body:
            found = _CHAPTERS.fullmatch(as_chapters(first)) or _CHAPTERS.fullmatch(f"第{first}章")
            fields = {name: cell for name, cell in zip(header[1:], cells, strict=False) if _says(cell)}
            title = next((name for name in fields if re.fullmatch("标题|章节?名|title", fold(name))), "")
            told = [f"{name}: {cell}" for name, cell in fields.items() if name != title]
            if found and len(set(_span_in(found))) == 1:
                yield ChapterPlan(_span_in(found)[0], fields.get(title, ""), "\n".join(told))
