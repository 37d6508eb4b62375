"""The labelled story. Its patterns are regular expressions, searched for in folded text."""

import re
from collections.abc import Iterable
from pathlib import Path

import yaml
from pydantic import BaseModel, ConfigDict

from core.agents.planning.brief import Brief
from core.memory.claims import Extraction
from core.text.strings import fold


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class WrittenChapter(Part):
    title: str
    text: str
    # A sound reading of it, so that a model which reads badly is still tried fairly at the other work.
    memory: Extraction
    # What memory should hold afterwards: by name, the patterns that one entry must all match.
    facts: dict[str, list[str]]
    # What the lead has and owes at its end, and somebody whose death is only a rumour.
    money: int
    debt: int | None = None
    alive: str = ""


class PlantedError(Part):
    # Which of the faulty drafts has it, from 1.
    draft: int
    name: str
    text: str


class Paragraph(Part):
    text: str
    error: PlantedError | None = None
    # Why it looks like an error and is none.
    decoy: str = ""

    def error_in(self, draft: int) -> PlantedError | None:
        return self.error if self.error and self.error.draft == draft else None


class Plan(Part):
    title: str
    beats: str


class NextChapter(Plan):
    instruction: str
    # What any draft of the plan tells of: a pattern by name.
    mentions: dict[str, str]
    paragraphs: list[Paragraph]

    @property
    def drafts(self) -> list[str]:
        """The sound draft, and then the faulty ones."""
        last = max(one.error.draft for one in self.paragraphs if one.error)
        return ["\n".join((one.error_in(at) or one).text for one in self.paragraphs) for at in range(last + 1)]


class PlainRequest(Part):
    name: str
    message: str
    # It is met by one of these commands if it matches all of `having`, or by a reply that matches `reply`.
    commands: list[str]
    having: list[str]
    reply: str = ""
    # A command that points at paragraphs must take this one in. From 1.
    paragraph: int | None = None


class Tokens(Part):
    input: int
    output: int


class Story(Part):
    title: str
    lead: str
    brief: Brief
    # What a model that does well uses in all, for the quote.
    tokens: Tokens
    chapters: list[WrittenChapter]
    next: NextChapter
    # The plan of the third chapter from here, which keeps the planning trial to two.
    later: Plan
    requests: list[PlainRequest]


def story_in(language: str) -> Story:
    path = Path(__file__).with_name("stories") / f"{language}.yaml"
    return Story.model_validate(yaml.safe_load(path.read_text(encoding="utf-8")))


def matches(text: str, patterns: Iterable[str]) -> bool:
    return all(re.search(pattern, fold(text)) for pattern in patterns)
