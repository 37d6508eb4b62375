"""The sections of `form.yaml` for a form that is written in lines of fixed kinds, as a screenplay is."""

import re
from typing import Literal

from pydantic import Field

from config.forms.section import Section


class Fault(Section):
    """What a finding says."""

    problem: str
    fix: str

    def filled(self, **values: object) -> "Fault":
        return Fault(problem=self.problem.format_map(values), fix=self.fix.format_map(values))


class Requirement(Fault):
    pattern: re.Pattern[str]


class LineKind(Section):
    # A scene's line has the groups `number` and `text`, speech `name` and `text`, and action `text`.
    role: Literal["scene", "cast", "action", "speech", "note"]
    # It matches the whole line.
    pattern: re.Pattern[str]
    # Each is searched for in the line, and is a finding if it is not there.
    requires: list[Requirement] = []
    # The kind that the next line must be.
    followed_by: str = ""
    # Screen time: fixed seconds, and the characters or words of `text` that take one more.
    seconds: float = Field(0, ge=0)
    pace: float = Field(0, ge=0)


class Faults(Section):
    # A line of no kind, and a text that is mostly such lines.
    stray: Fault
    prose: Fault
    # These may use {number}.
    no_scene: Fault
    misnumbered: Fault
    not_followed: Fault
    # These may use {seconds} and {target}.
    long: Fault
    short: Fault


class Grammar(Section):
    # By name. The first that matches a line is its kind.
    lines: dict[str, LineKind]
    # Replacements made in each line of a model's text. A line that is left empty goes.
    spelling: list[tuple[re.Pattern[str], str]] = []
    # A scene's number, from {unit} and {scene}.
    numbering: str
    # Before a speech, in its scene's heading or in a note above it: whoever speaks need not be alive.
    not_now: re.Pattern[str]
    # In a note, such as the one that ends a flashback.
    back_to_now: re.Pattern[str]
    # The characters or words that usually make a minute. They turn the length asked for into a running time.
    per_minute: int = Field(gt=0)
    tolerance: float = Field(gt=0, lt=1)
    faults: Faults
    # How the rehearsal model writes: a scene's opening lines, and the lines that it takes turns with.
    rehearsal_scene: list[str] = Field(min_length=1)
    rehearsal_lines: list[str] = Field(min_length=1)


class Paywall(Section):
    """The units after which the audience pays, unless the author names others."""

    after: list[int]
    # What the author calls it, how they name units (group 1 has the numbers), and how they say that there is none.
    word: re.Pattern[str]
    units: re.Pattern[str]
    none: re.Pattern[str]
    # Added to such a unit's plan.
    note: str


class Adaptation(Section):
    # The characters or words of a novel that make one unit.
    source_length: int = Field(gt=0)


class ParagraphStyle(Section):
    """Sizes and spaces are in points, and indents in millimetres."""

    size: float = 12
    bold: bool = False
    capitals: bool = False
    align: Literal["left", "center", "right"] = "left"
    left: float = 0
    right: float = 0
    hanging: float = 0
    before: float = 0
    after: float = 0
    keep_with_next: bool = False
    east_asian_font: str = ""


class Layout(Section):
    """A script's pages in Word."""

    # In millimetres: width and height; top, right, bottom and left.
    page: tuple[float, float]
    margins: tuple[float, float, float, float]
    font: str
    east_asian_font: str
    line_spacing: float = 1
    subtitle: str
    cast_heading: str
    # One of the cast, from {name} and {about}.
    cast_line: str
    # By their names in Word. Title, Subtitle, Heading 1, Heading 2 and Body Text are always needed.
    styles: dict[str, ParagraphStyle]
    # By kind of line, its paragraphs: a style, and a text from {line} and the pattern's groups. Empty ones are skipped.
    paragraphs: dict[str, list[tuple[str, str]]]
