"""The outline as one document, and a person's own outline read into it."""

import re
from dataclasses import dataclass
from itertools import pairwise

from core.agents.planning.arcs import set_beats
from core.agents.planning.brief import set_part
from core.agents.planning.payloads import PlanChanges
from core.agents.planning.volumes import retire, volume_lines
from core.book.changesets import Changes
from core.book.chapters import MAX_CHAPTERS, chapter_numbered
from core.book.details import title_of
from core.book.scope import Book
from core.book.tables.entries import Origin, Subkind
from core.llm.prompts.labels import LABELS
from core.memory.ledger import checked
from core.memory.outline import add_stretch, beats_of, part_of_plan, planned_between, stretches_of
from core.memory.plan_lines import MAX_PLAN
from core.text.errors import UserError
from core.text.numbers import NUMBER, read_number
from core.text.strings import paragraphs_of
from core.text.units import as_chapters, original_groups

_ENDING = re.compile(r"(?:[全书大]*结局|ending)\s*[:：]\s*(.*)", re.IGNORECASE)
_VOLUME = re.compile(
    rf"(?:第\s*{NUMBER}\s*卷|vol(?:ume)?\s+\w+)[\s,:：·]*(?P<title>[^(（]*)"
    rf"(?:[(（]\D*?(?P<first>{NUMBER})\s*章?\s*(?:[-–—~到至]+|to)\s*第?(?P<last>{NUMBER})\s*章?[)）])?[\s:：]*(?P<text>.*)",
    re.IGNORECASE,
)
_CHAPTER = re.compile(rf"(?:第\s*({NUMBER})\s*章|ch(?:apter|\.)?\s*(\d+))(?:[\s,，.、·:：《]+(.*))?", re.IGNORECASE)
_LONGEST_TITLE = 40


@dataclass
class _Section:
    subkind: Subkind
    span: range
    title: str
    text: str


def outline_text(book: Book) -> str:
    ending = part_of_plan(book, Subkind.ENDING)
    chapters = [
        LABELS.say(book.locale, "planned", chapter=number, title=title_of(entry), text=entry.text)
        for number, entry in planned_between(book, 1, MAX_CHAPTERS).items()
    ]
    whole = [LABELS.say(book.locale, "ending", text=ending.text)] if ending else []
    parts = [*whole, *volume_lines(book.locale, stretches_of(book, Subkind.VOLUME)), *chapters]
    return "\n\n".join(part.removeprefix("- ") for part in parts)


def replace_outline(changes: Changes, text: str, chapter: int | None) -> PlanChanges:
    """Replace the parts of the outline that the text names. Text with no heading is the beats of `chapter`."""
    book, sections = changes.book, _sections(text, chapter)
    done = PlanChanges()
    _replace_volumes(changes, [section for section in sections if section.subkind == Subkind.VOLUME])
    for section in sections:
        if section.subkind == Subkind.ENDING and section.text:
            set_part(changes, Subkind.ENDING, section.text, Origin.PERSON)
        elif section.subkind == Subkind.BEATS:
            entry = beats_of(book, chapter_numbered(book, section.span.start))
            former_title = title_of(entry)
            title, beats = section.title or former_title, checked(section.text or section.title, MAX_PLAN)
            if not beats or (entry and (entry.text.split(), former_title) == (beats.split(), title)):
                continue
            if entry and entry.pinned:
                done.kept.append(entry.id)
            else:
                done.changed.append(set_beats(changes, section.span.start, title, beats, Origin.PERSON).id)
    return done


def _replace_volumes(changes: Changes, volumes: list[_Section]) -> None:
    for earlier, later in pairwise(volumes):
        if later.span.start != earlier.span.stop:
            raise UserError("volumes_not_joined", last=earlier.span[-1], first=later.span.start)
    if not volumes:
        return
    first, last = volumes[0].span.start, volumes[-1].span[-1]
    covered = [one for one in stretches_of(changes.book, Subkind.VOLUME) if one.first <= last and one.last >= first]
    standing = {(one.first, one.last, one.title, one.entry.text): one for one in covered}
    given = {(one.span.start, one.span[-1], one.title, one.text or one.title): one for one in volumes}
    retire(changes, [one for key, one in standing.items() if key not in given])
    for key, one in given.items():
        if key not in standing:
            add_stretch(changes, Subkind.VOLUME, one.title, checked(key[3]), one.span, Origin.PERSON)


def _sections(text: str, chapter: int | None) -> list[_Section]:
    sections: list[_Section] = []
    for line in paragraphs_of(text):
        if section := _heading(line.replace("**", "").lstrip("#-*• ")):
            sections.append(section)
        elif sections:
            sections[-1].text = f"{sections[-1].text}\n{line}".strip()
        elif chapter:
            sections.append(_Section(Subkind.BEATS, range(chapter, chapter + 1), "", line))
        else:
            raise UserError("outline_unreadable", line=line[:30])
    numbers = [section.span.start for section in sections if section.subkind == Subkind.BEATS]
    if twice := next((number for number in numbers if numbers.count(number) > 1), None):
        raise UserError("outline_repeats", chapter=twice)
    return sections


def _heading(line: str) -> _Section | None:
    if found := _ENDING.fullmatch(line):
        return _Section(Subkind.ENDING, range(0), "", found[1])
    if match := _VOLUME.fullmatch(as_chapters(line)):
        parts = original_groups(match, line)
        span = range(read_number(parts["first"] or "") or 0, (read_number(parts["last"] or "") or -1) + 1)
        if not span:
            raise UserError("volume_without_chapters", line=line[:30])
        return _Section(Subkind.VOLUME, span, parts["title"].strip(' 《》"“”'), parts["text"])
    if match := _CHAPTER.fullmatch(as_chapters(line)):
        parts = original_groups(match, line)
        number, rest = read_number(parts[1] or parts[2]) or 0, parts[3]
        title, *beats = re.split(r"[:：]\s*", rest, maxsplit=1)
        if len(title) > _LONGEST_TITLE or (not beats and re.search(r"[，。；,.;]", title)):
            title, beats = "", [rest]
        return _Section(Subkind.BEATS, range(number, number + 1), title.strip(' 《》"“”'), "".join(beats))
    return None
