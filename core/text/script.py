"""Reading a text as a script, by a form's grammar of lines: its scenes, speakers, running time and faults.

Running time is estimated at rates that were chosen, and not timed against film.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from config.forms.script import Fault, Grammar, LineKind
from core.text.spans import paragraph_spans
from core.text.strings import length_of, paragraphs_of

# No line of a script is as long, so a longer one is not worth the patterns' time.
_LONGEST_LINE = 1000


@dataclass(frozen=True)
class Line:
    text: str
    # Empty and None for a line that fits no kind.
    name: str = ""
    kind: LineKind | None = None
    match: re.Match[str] | None = None

    @property
    def role(self) -> str:
        return self.kind.role if self.kind else ""

    @property
    def parts(self) -> dict[str, str]:
        return self.match.groupdict("") if self.match else {}


class Breach(NamedTuple):
    paragraphs: list[int]
    fault: Fault
    # The text is no script at all.
    serious: bool = False


def line_of(text: str, grammar: Grammar) -> Line:
    for name, kind in grammar.lines.items() if len(text) <= _LONGEST_LINE else ():
        if match := kind.pattern.fullmatch(text):
            return Line(text, name, kind, match)
    return Line(text)


def respelt(text: str, grammar: Grammar) -> str:
    """Return a model's text with the form's own marks, and without titles and the like."""
    lines = paragraphs_of(text)
    for pattern, replacement in grammar.spelling:
        lines = [pattern.sub(replacement, line) for line in lines]
    return "\n\n".join(filter(None, lines))


class Script:
    """Its lines are the text's paragraphs, with the same indexes."""

    def __init__(self, text: str, grammar: Grammar, language: str) -> None:
        self.text, self.grammar, self.language = text, grammar, language
        self.lines = [line_of(paragraph, grammar) for paragraph in paragraphs_of(text)]
        self.scenes = [at for at, line in enumerate(self.lines) if line.role == "scene"]

    @property
    def seconds(self) -> int:
        """The estimated running time. A line of no kind is timed at the form's usual rate."""

        def seconds_of(line: Line) -> float:
            if not line.kind:
                return length_of(line.text, self.language) * 60 / self.grammar.per_minute
            length = length_of(line.parts.get("text", ""), self.language)
            return line.kind.seconds + (length / line.kind.pace if line.kind.pace else 0)

        return round(sum(map(seconds_of, self.lines)))

    def seconds_for(self, length: int) -> int:
        return round(length * 60 / self.grammar.per_minute)

    def runs_to(self, length: int) -> bool:
        """Whether it runs about as long as a script of that length should."""
        return abs(self.seconds - self.seconds_for(length)) <= self.seconds_for(length) * self.grammar.tolerance

    def speakers(self) -> Iterator[tuple[int, str]]:
        """Yield the index and the speaker of what is said in the story's present: not in a flashback or a recording."""
        elsewhen = False
        for at, line in enumerate(self.lines):
            marked = bool(self.grammar.not_now.search(line.text.removesuffix(line.parts.get("text", ""))))
            if line.role == "scene":
                opened_by_note = at > 0 and self._opens_the_past(self.lines[at - 1])
                elsewhen = opened_by_note or bool(self.grammar.not_now.search(line.text))
            elif line.role == "note":
                elsewhen = self._opens_the_past(line) or (elsewhen and not self.grammar.back_to_now.search(line.text))
            elif line.role == "speech" and not (elsewhen or marked):
                yield at, line.parts["name"]

    def _opens_the_past(self, line: Line) -> bool:
        opens = line.role == "note" and self.grammar.not_now.search(line.text)
        return bool(opens) and not self.grammar.back_to_now.search(line.text)

    def is_left_for(self, more: str) -> bool:
        """Whether a continuation begins a line of its own. A script's lines often end with no full stop."""
        first = line_of(paragraphs_of(more)[0], self.grammar)
        is_closed = all(line.role in ("scene", "cast", "note") for line in self.lines[-1:])
        return is_closed or bool(first.kind and not first.text[0].islower())

    def as_prose(self) -> str:
        """Return it paragraph for paragraph as a novel would have it, so that rules for prose see no format."""
        forms = {"speech": "“{text}”", "action": "{text}"}
        return "\n\n".join(
            forms.get(line.role, "“”").format_map(line.parts) if line.kind else line.text for line in self.lines
        )

    def _misnumbered(self, unit: int) -> dict[int, str]:
        numbers = {at: self.grammar.numbering.format(unit=unit, scene=n) for n, at in enumerate(self.scenes, 1)}
        return {at: number for at, number in numbers.items() if self.lines[at].parts["number"] != number}

    def renumbered(self, unit: int, kept: int = 0) -> str:
        """Return the text with its scenes numbered in order. The first `kept` lines, and every other byte, stay."""
        text, spans = self.text, paragraph_spans(self.text)
        for at, number in reversed(self._misnumbered(unit).items()):
            if at >= kept:
                text = f"{text[: spans[at][0]]}{number} {self.lines[at].parts['text']}{text[spans[at][1] :]}"
        return text

    def breaches(self, unit: int) -> Iterator[Breach]:
        lines, faults = self.lines, self.grammar.faults
        if stray := [at for at, line in enumerate(lines) if not line.kind]:
            is_prose = sum(len(lines[at].text) for at in stray) * 2 > sum(len(line.text) for line in lines)
            yield Breach(stray, faults.prose if is_prose else faults.stray, is_prose)
        first = next((at for at, line in enumerate(lines) if line.role != "note"), None)
        if first is not None and lines[first].role != "scene":
            yield Breach([first], faults.no_scene.filled(number=self.grammar.numbering.format(unit=unit, scene=1)))
        for at, number in self._misnumbered(unit).items():
            yield Breach([at], faults.misnumbered.filled(number=number))
        for at, line in enumerate(lines):
            if line.kind:
                yield from (Breach([at], one) for one in line.kind.requires if not one.pattern.search(line.text))
                following = next((one.name for one in lines[at + 1 : at + 4] if one.role != "note"), "")
                if line.kind.followed_by not in ("", following):
                    yield Breach([at], faults.not_followed)
