"""The one place where a prompt is built: to a budget, without secrets, and with a manifest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.book.scope import Book
from core.context.guidance import guidance_for
from core.context.items import ContextItem, Section
from core.context.reveals import without_reveals
from core.db.base import Json
from core.llm.interface import Message, tokens_in
from core.llm.prompts.render import prompt
from core.memory.secrets import Censor
from core.memory.spoilers import Spoilers, may_tell_a_twist, without
from core.text.errors import UserError
from core.text.strings import estimate_tokens, letters_of

# What a section's heading costs, at most.
_HEADING_TOKENS = 30
_HINT_RANK = 8
_PROSE = (
    Section.BRIEF,
    Section.NOTES,
    Section.SOURCE,
    Section.STORY,
    Section.EARLIER,
    Section.ENDING,
    Section.IDENTITY,
    Section.SOUL,
    Section.THESIS,
    Section.STYLE,
    Section.SKILLS,
)


@dataclass(frozen=True)
class Prompt:
    messages: tuple[Message, ...]
    # {"budget", "tokens", "used": [...], "left_out": [...], "pins_left_out"}; see `_record` for an item.
    manifest: Json
    # What the template was given.
    material: Mapping[str, Any]


def assemble(
    book: Book,
    template: str,
    items: Sequence[ContextItem],
    budget: int,
    censor: Censor | None = None,
    /,
    **values: Any,
) -> Prompt:
    """Build a prompt from items by rank while they fit. With a censor, no message leaks a secret."""
    left_out: list[Json] = []
    offered = {item.entry.id for item in items if item.entry}
    guidance = guidance_for(book, template, values.get("number") or 0)
    guidance = [item for item in guidance if not (item.entry and item.entry.id in offered)]
    items = sorted([*items, *guidance], key=lambda item: item.rank)
    if censor and censor.chapter:
        spoilers = Spoilers(book, censor.secrets)
        items = without_reveals(book, censor.chapter, _without_spoilers(items, spoilers, left_out))
        if beats := values.get("beats"):
            values["beats"] = without(beats, spoilers.in_text(beats))
    if censor and censor.secrets:
        items = _without_secrets(items, censor, left_out)
        values = {
            name: censor.without_leaking_beats(value) if isinstance(value, str) else value
            for name, value in values.items()
        }
    title = book.workspace.title

    def rendered(chosen: Sequence[ContextItem]) -> tuple[tuple[Message, ...], Json]:
        memory: dict[str, list[str]] = {section: [] for section in Section}
        for item in sorted(chosen, key=lambda item: item.order):
            memory[item.section].append(item.text)
        material = {"title": censor.without_leaks(title) if censor else title, "memory": memory, **values}
        return prompt(book.locale, template, **material), material

    room = budget - tokens_in(rendered([])[0])
    if room < 0:
        raise UserError("prompt_too_large", over=-room)
    used, cut = _fit(items, room)
    messages, material = rendered(used)
    manifest = {
        "budget": budget,
        "tokens": tokens_in(messages),
        "used": [_record(item, item.why) for item in used],
        "left_out": left_out + [_record(item, "budget") for item in cut],
        "pins_left_out": sum(item.why == "pinned" or item.section == Section.PREFERENCES for item in cut),
    }
    return Prompt(messages, manifest, material)


def _without_spoilers(items: Sequence[ContextItem], spoilers: Spoilers, left_out: list[Json]) -> list[ContextItem]:
    kept = []
    for item in items:
        entry = item.entry if item.section != Section.REVEALS else None
        if not (entry and (told := spoilers.in_text(entry.text, twists=may_tell_a_twist(entry)))):
            kept.append(item)
            continue
        left_out.append(_record(item, "secret"))
        if letters_of(without(entry.text, told)):
            kept.append(item.with_text(without(item.text, told)))
    return kept


def _without_secrets(items: Sequence[ContextItem], censor: Censor, left_out: list[Json]) -> list[ContextItem]:
    secret_ids = {secret.id for secret in censor.secrets}
    hints = [
        ContextItem(Section.HINTS, f"- {hint}", _HINT_RANK, "always", (index,))
        for index, hint in enumerate(dict.fromkeys(secret.hint for secret in censor.secrets if secret.hint))
    ]
    kept = []
    for item in sorted([*items, *hints], key=lambda item: item.rank):
        is_secret = item.entry is not None and item.entry.id in secret_ids
        if not is_secret and not censor.leak_in(item.text):
            kept.append(item)
            continue
        left_out.append(_record(item, "secret"))
        # A summary or a paragraph is worth keeping without the sentence that tells.
        if item.section in _PROSE and not is_secret and (rest := censor.without_leaks(item.text).strip()):
            kept.append(item.with_text(rest))
    return kept


def _fit(items: Sequence[ContextItem], room: int) -> tuple[list[ContextItem], list[ContextItem]]:
    used: list[ContextItem] = []
    cut: list[ContextItem] = []
    opened: set[Section] = set()
    ending_broken = False
    for item in items:
        cost = estimate_tokens(item.text) + 1 + (0 if item.section in opened else _HEADING_TOKENS)
        # The last chapter's ending is taken from its last paragraph backwards, and must have no hole.
        if cost > room or (item.section == Section.ENDING and ending_broken):
            ending_broken |= item.section == Section.ENDING
            cut.append(item)
        else:
            room -= cost
            opened.add(item.section)
            used.append(item)
    return used, cut


def _record(item: ContextItem, why: str) -> Json:
    record: Json = {"section": item.section, "why": why}
    if item.entry:
        record |= {"entry": item.entry.id, "revision": item.entry.revision}
    if item.passage:
        record |= {"chapter": item.passage[0], "paragraph": item.passage[1]}
    return record
