"""The prompt that a draft gets, and the budget of any prompt."""

from dataclasses import dataclass
from functools import cache

from core.book.details import title_of
from core.book.scope import Book
from core.book.search.vectors import QueryVector
from core.book.tables.entries import Entry, Subkind
from core.book.tables.manuscript import Chapter
from core.context.assemble import Prompt, assemble
from core.context.gather import gather
from core.context.habits import habits_to_avoid
from core.context.items import ContextItem, Section
from core.context.notes import notes_about, what_was_said
from core.context.source_texts import source_texts
from core.context.voices import voice_samples
from core.db.base import Json
from core.llm.prompts.labels import LABELS
from core.llm.prompts.render import render
from core.memory.outline import beats_of, planned_between, stretches_of
from core.memory.plan_lines import label_of, lines_of, without_lines
from core.memory.preferences import target_length
from core.memory.secrets import Censor, secrets_kept
from core.text.seams import stops_mid_sentence
from core.text.strings import estimate_tokens, length_of, paragraphs_of

TOKENS_PER_UNIT = {"zh": 1.0, "en": 1.4}
# In the order of the prompt. These change only when an arc ends, or grow at their end.
_PREFIX = (Section.LEADS, Section.STORY)
_PREFIX_RANK, _PREFIX_SHARE = 7, 0.5
# A half-written chapter that has its length already still needs an ending.
_LEAST_ENDING, _SHORTEST_ENDING = 0.1, 100
# The most tokens of a text that its continuation sees, and the last characters that memory is searched with.
_MOST_SO_FAR, _RECENT = 12_000, 1000


@dataclass(frozen=True)
class SoFar:
    """A chapter's text that a draft goes on from."""

    version_id: int
    text: str
    # How much to add. With none, the chapter is written to its length and ended.
    length: int | None = None


@dataclass(frozen=True)
class Limits:
    window: int
    context_tokens: int

    def answer_tokens(self, wanted: int) -> int:
        return min(wanted, self.window // 2)

    def budget(self, answer_tokens: int, *, besides: int = 0, share: float = 1) -> int:
        """Return `share` of the usual budget for memory, `besides` a chapter's text; less in a small window."""
        return min(int(self.context_tokens * share) + besides, self.most(answer_tokens))

    def most(self, answer_tokens: int) -> int:
        return int((self.window - self.answer_tokens(answer_tokens)) * 0.9)  # our count of tokens is an estimate


def with_cached_prefix(
    items: list[ContextItem], limits: Limits, answer_tokens: int, *, besides: int, share: float
) -> tuple[list[ContextItem], int]:
    """Return the items and a budget with extra room for the cached prefix, which a varying cut would uncache.

    The prefix so displaces nothing. In a small window it competes as usual.
    """
    budget = limits.budget(answer_tokens, besides=besides, share=share)
    room = min(int(limits.context_tokens * _PREFIX_SHARE), limits.most(answer_tokens) - budget)
    prefix = [item for item in items if item.section in _PREFIX]
    kept = [item for item in items if item.section not in _PREFIX]
    for item in sorted(prefix, key=lambda item: (_PREFIX.index(item.section), item.order)):
        cost = estimate_tokens(item.text) + 1
        if (room := room - cost) >= 0:
            item, budget = item._replace(rank=_PREFIX_RANK), budget + cost
        kept.append(item)
    return kept, budget


@cache
def sheet_instruction_tokens(language: str) -> int:
    """Return the size of the instructions for reporting on the sheets, which must not take memory's room."""
    return estimate_tokens(render(language, "sheets"))


def tokens_to_write(length: int, language: str) -> int:
    """Return a generous output cap for a length, since a tight one cuts the ending off."""
    return int(length * TOKENS_PER_UNIT[language] * 1.8) + 300


def assignment(book: Book, chapter: Chapter, instruction: str) -> Json:
    """Return the chapter's number, title, beats, instruction and length, as templates take them."""
    beats = beats_of(book, chapter)
    return {
        "number": chapter.number or 0,
        "chapter_title": title_of(beats),
        "beats": _plan_in_force(book, chapter, beats) if beats else "",
        "instruction": instruction,
        "length": target_length(book, chapter.opens, instruction),
    }


def _plan_in_force(book: Book, chapter: Chapter, beats: Entry) -> str:
    """Return a plan, less what the model had it leave ready for a next chapter that a person has since planned."""
    if beats.vouched or not lines_of(book.language, beats.text, "leave_ready"):
        return beats.text
    after = (chapter.number or 0) + 1
    replanned = any(one.vouched and one.id > beats.id for one in planned_between(book, after, after).values())
    return without_lines(book.language, beats.text, "leave_ready") if replanned else beats.text


def volume_goal(book: Book, chapter: Chapter) -> str:
    """Return the one line of its volume that a draft may see. A chosen direction outranks the volume, and hides it."""

    def covering(subkind: Subkind) -> list[str]:
        return [one.entry.text for one in stretches_of(book, subkind) if one.first <= (chapter.number or 0) <= one.last]

    goals = [line for text in covering(Subkind.VOLUME) for line in lines_of(book.language, text, "goal")]
    return goals[0].removeprefix(label_of(book.language, "goal")) if goals and not covering(Subkind.DIRECTION) else ""


def plan_text(assigned: Json) -> str:
    return "\n".join(filter(None, (assigned["instruction"], assigned["chapter_title"], assigned["beats"])))


def draft_prompt(
    book: Book, chapter: Chapter, instruction: str, limits: Limits, vector: QueryVector | None = None
) -> Prompt:
    assigned = assignment(book, chapter, instruction)
    items = gather(book, chapter, plan_text(assigned), vector=vector) + habits_to_avoid(book, chapter)
    items += what_was_said(book) + notes_about(book, plan_text(assigned), vector)
    items += voice_samples(book, chapter, plan_text(assigned))
    assigned["goal"] = volume_goal(book, chapter)
    source, source_tokens = source_texts(book, assigned["number"])
    items += source
    budget = limits.budget(tokens_to_write(assigned["length"], book.language), besides=source_tokens)
    return assemble(book, "draft", items, budget, Censor(secrets_kept(book, chapter), chapter), **assigned)


def continuation_prompt(
    book: Book, chapter: Chapter, instruction: str, so_far: SoFar, limits: Limits, vector: QueryVector | None = None
) -> Prompt:
    """Return a draft's prompt with the text so far, or as much of its end as the window has room for."""
    assigned = assignment(book, chapter, instruction)
    left = assigned["length"] - length_of(so_far.text, book.language)
    assigned["length"] = so_far.length or max(left, round(assigned["length"] * _LEAST_ENDING), _SHORTEST_ENDING)
    answer_tokens, whole = tokens_to_write(assigned["length"], book.language), "\n".join(paragraphs_of(so_far.text))
    room = min(limits.most(answer_tokens) // 2, _MOST_SO_FAR)
    shown = whole[-(len(whole) * room // estimate_tokens(whole)) :]
    about = f"{plan_text(assigned)}\n{shown[-_RECENT:]}"
    items = gather(book, chapter, about, vector=vector) + what_was_said(book) + notes_about(book, about, vector)
    items += voice_samples(book, chapter, about)
    assigned["goal"] = volume_goal(book, chapter)
    source, source_tokens = source_texts(book, assigned["number"])
    return assemble(
        book,
        "draft",
        items + source,
        limits.budget(answer_tokens, besides=estimate_tokens(shown) + source_tokens),
        Censor(secrets_kept(book, chapter), chapter),
        **assigned,
        so_far=shown,
        abridged=shown != whole,
        mid_sentence=stops_mid_sentence(whole),
        ends=so_far.length is None,
    )


def open_knowledge(book: Book, chapter: Chapter, items: list[ContextItem]) -> list[ContextItem]:
    """Drop the secrets, which among ordinary notes would read as things that everybody knows."""
    secrets = {secret.id for secret in secrets_kept(book, chapter)}
    return [item for item in items if not (item.entry and item.entry.id in secrets)]


def secret_lines(book: Book, chapter: Chapter) -> list[str]:
    """List the secrets for the planner and the reviewer, who must know them to keep them."""
    language, secrets = book.language, secrets_kept(book, chapter)
    numbers: dict[int | None, int | None] = {
        one.id: one.number for one in book.get_many(Chapter, {secret.secret_until_id or 0 for secret in secrets})
    }
    return [
        LABELS.say(
            book.locale,
            "secret",
            label=secret.label,
            text=secret.text,
            chapter=numbers[secret.secret_until_id] or 0,
            known_to=LABELS.say(language, "separator").join(secret.known_to) or LABELS.say(language, "nobody"),
        )
        for secret in secrets
    ]
