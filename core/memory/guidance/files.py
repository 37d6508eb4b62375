"""The workspace's Markdown files. They are views of guidance entries in the ledger, and share its history and undo."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

from sqlalchemy import Select, select

from core.book.changesets import Changes
from core.book.details import RuleDetails
from core.book.scope import Book
from core.book.tables.entries import LATEST, Entry, Kind, Origin, Status, Subkind
from core.book.timeline import holds_at, succession
from core.llm.prompts.labels import LABELS
from core.memory import ledger
from core.memory.preferences import prefer, preferences_at
from core.text.errors import UserError
from core.text.strings import fold, letters_of, paragraphs_of

IDENTITY, SOUL, THESIS, AGENTS, FEEDBACK, USER = (
    f"{name}.md" for name in ("IDENTITY", "SOUL", "THESIS", "AGENTS", "FEEDBACK-LOG", "USER")
)
HEARTBEAT = "HEARTBEAT.md"
STANDARD = (IDENTITY, SOUL, AGENTS, THESIS, FEEDBACK, HEARTBEAT)
# In Chinese characters. An English file has half as many words.
_BUDGETS = {IDENTITY: 300, SOUL: 600, THESIS: 600, AGENTS: 1500, FEEDBACK: 1000, USER: 400}
_NOTE_BUDGET = 2000
MAX_FILE, MAX_NOTES = 10_000, 50

# Whose rules each prompt gets.
AGENT_OF = {
    **dict.fromkeys(("interview", "brief", "volumes", "outline", "directions"), "outline"),
    **dict.fromkeys(("draft", "repair", "passage"), "draft"),
    **dict.fromkeys(("extract", "notes", "compare", "roll_up"), "memory"),
    **dict.fromkeys(("talk", "ask"), "talk"),
    **{name: name for name in ("world", "cast", "review")},
}
_AGENTS = ("shared", "world", "cast", "outline", "draft", "review", "memory", "talk")
_BULLET = re.compile(r"^(?:[-*•]\s*|\d{1,3}[.、)](?!\d)\s*)?(?:\d{4}-\d\d-\d\d\s+)?")


@dataclass(frozen=True)
class _Rule:
    agent: str
    text: str


def budget_of(name: str, language: str) -> int:
    return _BUDGETS.get(name, _NOTE_BUDGET) // (1 if language == "zh" else 2)


def guidance_of(book: Book, *subkinds: Subkind) -> list[Entry]:
    return sorted(book.all(_guidance(subkinds)), key=lambda entry: entry.id)


@cache
def _guidance(subkinds: tuple[Subkind, ...]) -> Select[Entry]:
    return select(Entry).where(Entry.kind == Kind.PREFERENCE, Entry.subkind.in_(subkinds), holds_at(LATEST))


def file_entry(book: Book, name: str) -> Entry | None:
    return next((one for one in guidance_of(book, Subkind.FILE) if letters_of(one.attribute) == letters_of(name)), None)


def note_names(book: Book) -> list[str]:
    return [entry.attribute for entry in guidance_of(book, Subkind.FILE) if entry.attribute not in STANDARD]


def read_file(book: Book, name: str) -> str:
    if name == FEEDBACK:
        return feedback_text(guidance_of(book, Subkind.FEEDBACK), book.workspace.time_zone)
    if name == AGENTS:
        return rules_text(list(_rules(book).values()), book.language)
    entry = file_entry(book, name)
    return entry.text if entry else ""


def feedback_text(entries: list[Entry], time_zone: str) -> str:
    days = (datetime.fromtimestamp(one.created_at, ZoneInfo(time_zone)) for one in entries)
    return "\n".join(f"- {day:%Y-%m-%d} {_one_line(one.text)}" for day, one in zip(days, entries, strict=True))


def rules_text(entries: list[Entry], language: str) -> str:
    rules = dict.fromkeys(map(_rule_in, entries))
    return "\n\n".join(
        "\n".join([f"## {LABELS.say(language, f'agent.{agent}')}", *lines])
        for agent in _AGENTS
        if (lines := [f"- {rule.text}" for rule in rules if rule.agent == agent])
    )


def write_file(changes: Changes, name: str, text: str, *, append: bool = False) -> None:
    """Store a file's text as entries. An unchanged line keeps its entry, and an empty text empties the file."""
    if name == AGENTS:
        _write_rules(changes, _parse_rules(text), append)
    elif name == FEEDBACK:
        _write_feedback(changes, text, append)
    else:
        write_whole(changes, name, "\n".join(filter(None, (read_file(changes.book, name) if append else "", text))))


def checked_size(text: str) -> str:
    if len(text) > MAX_FILE:
        raise UserError("file_too_long", length=len(text), limit=MAX_FILE)
    return text.strip()


def add_feedback(changes: Changes, text: str) -> Entry:
    return ledger.add_entry(changes, Kind.PREFERENCE, ledger.checked(text), Origin.PERSON, subkind=Subkind.FEEDBACK)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def write_whole(changes: Changes, name: str, text: str, origin: Origin = Origin.PERSON) -> None:
    entry, text = file_entry(changes.book, name), checked_size(text)
    if entry and text:
        changes.update(entry, text=text)
    elif entry:
        changes.update(entry, status=Status.ARCHIVED)
    elif text:
        # Research has been paid for by now, so it is not refused.
        if origin == Origin.PERSON and name not in STANDARD and len(note_names(changes.book)) >= MAX_NOTES:
            raise UserError("too_many_notes", limit=MAX_NOTES)
        ledger.add_entry(changes, Kind.PREFERENCE, text, origin, subkind=Subkind.FILE, attribute=name)


def _write_feedback(changes: Changes, text: str, append: bool) -> None:
    lines = [_one_line(_BULLET.sub("", line)) for line in paragraphs_of(text) if not line.startswith("#")]
    standing = guidance_of(changes.book, Subkind.FEEDBACK)
    for entry in standing:
        if not append and _one_line(entry.text) not in lines:
            changes.update(entry, status=Status.ARCHIVED)
    known = {_one_line(entry.text) for entry in standing}
    for line in dict.fromkeys(lines):
        if line and line not in known:
            add_feedback(changes, line)


def _rules(book: Book) -> dict[_Rule, Entry]:
    entries = [*preferences_at(book, LATEST), *guidance_of(book, Subkind.AGENT_RULE)]
    return {_rule_in(entry): entry for entry in entries}


def _rule_in(entry: Entry) -> _Rule:
    agent = RuleDetails.of(entry).agent if entry.subkind == Subkind.AGENT_RULE else "shared"
    return _Rule(agent, _one_line(entry.text))


def rules_for(agent: str | None, text: str) -> list[str]:
    """Return one agent's rules from the text of an AGENTS.md."""
    return [rule.text for rule in _parse_rules(text) if rule.agent == agent]


def _parse_rules(text: str) -> list[_Rule]:
    agents = {fold(LABELS.say(language, f"agent.{agent}")): agent for agent in _AGENTS for language in LABELS.phrases}
    rules, agent, topic = [], "shared", ""
    for line in paragraphs_of(text):
        heading = line.lstrip("#").strip()
        if line.startswith("#") or fold(heading).rstrip(":") in agents:
            name = fold(heading).rstrip(":")
            agent = agents.get(name, agent if line.startswith("###") else "shared")
            # A heading of the writer's own, such as "Never", is part of what its lines mean.
            topic = "" if name in agents or name.removesuffix(".md") == "agents" else f"[{heading}] "
        elif rule := _one_line(_BULLET.sub("", line)):
            rules.append(_Rule(agent, topic + rule))
    return list(dict.fromkeys(rules))


def _write_rules(changes: Changes, rules: list[_Rule], append: bool) -> None:
    standing = _rules(changes.book)
    for rule, entry in standing.items():
        if not append and rule not in rules:
            # With those that it replaced, or the last of them would hold again.
            for value in succession(changes.book, entry.slot, 1000):
                changes.update(value, status=Status.ARCHIVED)
    changes.settle()
    for rule in rules:
        if rule not in standing and rule.agent == "shared":
            prefer(changes, rule.text, None)
        elif rule not in standing:
            fields = {"subkind": Subkind.AGENT_RULE, "details": RuleDetails(agent=rule.agent).stored()}
            ledger.add_entry(changes, Kind.PREFERENCE, ledger.checked(rule.text), Origin.PERSON, **fields)
