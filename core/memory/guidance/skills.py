"""Skills, in the SKILL.md format. A skill is only ever text in a prompt: nothing in it is run, fetched or filled in."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files as package_files
from typing import Any

import yaml

from core.book.changesets import Changes
from core.book.details import SkillDetails, SkillFields
from core.book.scope import Book
from core.book.tables.entries import Entry, Kind, Origin, Subkind
from core.llm.prompts.labels import LABELS
from core.memory.guidance.files import AGENT_OF, checked_size, guidance_of
from core.memory.ledger import add_entry
from core.text.errors import UserError
from core.text.numbers import read_number
from core.text.strings import fold, letters_of, shorten

MAX_SKILLS = 30
# Of one skill in a prompt, in Chinese characters. An English one has half as many words.
_BUDGET = 1200
_FRONT_MATTER = re.compile(r"\s*[-—–]{3,}[ \t]*\n(.*?)\n[ \t]*[-—–]{3,}[ \t]*(?:\n(.*))?", re.DOTALL)
_FIELD = re.compile(r"^[ \t]*(name|description|steps|first-chapters)[ \t]*[:：][ \t]*", re.IGNORECASE | re.MULTILINE)
_LONGEST_FRONT_MATTER = 4000


@dataclass(frozen=True)
class Skill:
    name: str
    description: str
    # The agents that read it.
    steps: list[str]
    body: str
    # If set, it is for the book's first so many chapters alone.
    first_chapters: int = 0

    def applies(self, agent: str | None, chapter: int) -> bool:
        return agent in self.steps and (not self.first_chapters or 0 < chapter <= self.first_chapters)

    def as_text(self) -> str:
        fields: dict[str, Any] = {"name": self.name, "description": self.description, "steps": self.steps}
        fields |= {"first-chapters": self.first_chapters} if self.first_chapters else {}
        front = yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, default_flow_style=None, width=10_000)
        return f"---\n{front}---\n\n{self.body}"


def skill_budget(language: str) -> int:
    return _BUDGET // (1 if language == "zh" else 2)


def parse_skill(text: str) -> Skill:
    found = _FRONT_MATTER.fullmatch(checked_size(text).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    if not found or len(found[1]) > _LONGEST_FRONT_MATTER:
        raise UserError("skill_without_front_matter")
    fields, body = _fields(found[1]), "\n".join(map(str.rstrip, (found[2] or "").split("\n"))).strip()
    name = fields.get("name")
    if not (isinstance(name, str) and letters_of(name) and body):
        raise UserError("skill_incomplete")
    limit = read_number(str(fields.get("first-chapters") or 0))
    if limit is None:
        raise UserError("skill_bad_front_matter", line="first-chapters")
    description = fields.get("description")
    description = shorten(description, 200) if isinstance(description, str) else ""
    return Skill(shorten(name, 40), description, _agents(fields.get("steps") or "draft"), body, limit)


def _fields(front: str) -> dict[str, Any]:
    """Parse front matter. Our own fields may be at the top or, as the format prefers, under `metadata`."""
    front = front.replace("\u3000", " ").replace("\xa0", " ").expandtabs(2)
    # A Chinese keyboard gives a full-width colon with no space after it.
    front = _FIELD.sub(lambda field: f"{field[0][: field.start(1) - field.start()]}{field[1].lower()}: ", front)
    try:
        if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(front, yaml.BaseLoader)):
            raise UserError("skill_bad_front_matter", line="*")
        fields = yaml.load(front, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        lines = front.split("\n")
        at = min(error.problem_mark.line, len(lines) - 1) if error.problem_mark else 0
        raise UserError("skill_bad_front_matter", line=shorten(lines[at], 60)) from None
    except (yaml.YAMLError, RecursionError):
        raise UserError("skill_bad_front_matter", line=shorten(front, 60)) from None
    if not isinstance(fields, dict):
        raise UserError("skill_incomplete")
    return (fields["metadata"] if isinstance(fields.get("metadata"), dict) else {}) | fields


def _agents(steps: object) -> list[str]:
    agents = set(AGENT_OF.values())
    known = AGENT_OF | {fold(LABELS.say(code, f"agent.{one}")): one for one in agents for code in LABELS.phrases}
    named = re.findall(r"\w+", fold(" ".join(map(str, steps)) if isinstance(steps, list) else str(steps)))
    if unknown := next((name for name in named if name not in known and name not in agents), None):
        raise UserError("skill_unknown_step", step=unknown[:30], steps=", ".join(sorted(agents)))
    return list(dict.fromkeys(known.get(name, name) for name in named)) or ["draft"]


@cache
def library(language: str) -> list[Skill]:
    folders = sorted((package_files("config") / "skills" / language).iterdir(), key=lambda folder: folder.name)
    return [built_in_skill(language, folder.name) for folder in folders]


@cache
def built_in_skill(language: str, key: str) -> Skill:
    return parse_skill((package_files("config") / "skills" / language / key / "SKILL.md").read_text(encoding="utf-8"))


def skill_in(entry: Entry) -> Skill:
    fields = SkillDetails.of(entry).skill
    return Skill(fields.name, fields.description, fields.steps, entry.text, fields.first_chapters)


def installed(book: Book, name: str) -> Entry | None:
    return next(
        (one for one in guidance_of(book, Subkind.SKILL) if letters_of(skill_in(one).name) == letters_of(name)), None
    )


def install(changes: Changes, skill: Skill, replaces: Entry | None = None) -> Entry:
    """Install a skill, in place of `replaces` or of a skill with the same name."""
    fields = SkillFields(
        name=skill.name, description=skill.description, steps=skill.steps, first_chapters=skill.first_chapters
    )
    namesake = installed(changes.book, skill.name)
    if replaces and namesake and namesake is not replaces:
        raise UserError("skill_name_taken", name=skill.name)
    if entry := replaces or namesake:
        details = SkillDetails.of(entry)
        details.skill = fields
        changes.update(entry, text=skill.body, details=details.stored())
        return entry
    if len(guidance_of(changes.book, Subkind.SKILL)) >= MAX_SKILLS:
        raise UserError("too_many_skills", limit=MAX_SKILLS)
    stored = SkillDetails(skill=fields, enabled=True).stored()
    return add_entry(changes, Kind.PREFERENCE, skill.body, Origin.PERSON, subkind=Subkind.SKILL, details=stored)


def set_enabled(changes: Changes, entry: Entry, enabled: bool) -> None:
    details = SkillDetails.of(entry)
    details.enabled = enabled
    changes.update(entry, details=details.stored())
