"""Habits that show only across chapters. Chapters are (title, text), oldest first; `names` are never habits."""

import re
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from config.forms import NOVEL, form_named
from core.text.lint import sameness
from core.text.lint.baseline import Baseline
from core.text.lint.locales import WORDING, quoted
from core.text.lint.page import Page, Range, plain
from core.text.lint.pet_phrases import pet_phrases
from core.text.lint.sameness import Shape
from core.text.lint.style import dialogue_share, pages_of, paragraph_length
from core.text.lint.violations import Violation, violation

Chapter = tuple[str, str]

_PHRASES = 8
_FEWEST_PET_USES = 3
_DRIFT_CHAPTERS = 3
# A ratio of lengths, and points of dialogue share. One chapter may stray further than several in a row.
_DRIFT_OF_ONE, _DRIFT_OF_SEVERAL = (2.0, 40), (1.5, 25)

# A chapter is read again for the draft and the review of each of the next few.
_recent_page = lru_cache(maxsize=24)(Page)


@dataclass(frozen=True)
class Drift:
    trait: Literal["paragraph_length", "chapter_length", "dialogue_share"]
    now: int
    usual: int

    def values(self, language: str, book_language: str) -> dict[str, object]:
        return {"now": self.now, "usual": self.usual, "unit": WORDING.say(language, f"unit.{book_language}")}


@dataclass(frozen=True)
class Habits:
    language: str
    phrases: list[str]
    opening: Shape | None
    ending: Shape | None
    titles: list[str]
    # The latest chapter began by retelling the one before.
    recap: bool
    drifts: list[Drift]


def habits_of(
    recent: Sequence[Chapter], names: Sequence[str] = (), language: str | None = None, baseline: Baseline | None = None
) -> Habits:
    pages = pages_of([text for _, text in recent], language, _recent_page)
    return Habits(
        language=pages[0].language,
        phrases=list(_pet_phrases(tuple(pages), tuple(names))),
        opening=sameness.shared_opening(pages, names),
        ending=sameness.shared_ending(pages, names),
        titles=sameness.alike_titles([title for title, _ in recent], names, pages[0].language),
        recap=len(pages) > 1 and bool(sameness.recap(pages[-1], pages[-2])),
        drifts=_drifts(pages[-_DRIFT_CHAPTERS:], baseline),
    )


def what_to_avoid(
    recent: Sequence[Chapter],
    names: Sequence[str] = (),
    language: str | None = None,
    baseline: Baseline | None = None,
    form: str = NOVEL,
) -> list[str]:
    """List recent habits for the next draft's prompt, in the book's language."""
    habits = habits_of(recent, names, language, baseline)
    code = form_named(form).locale(habits.language)
    asked: dict[str, dict[str, str] | None] = {
        "phrases": {"phrases": quoted(code, habits.phrases)} if habits.phrases else None,
        "opening": {"shape": habits.opening.described(code)} if habits.opening else None,
        "ending": {"shape": habits.ending.described(code)} if habits.ending else None,
        "titles": {"titles": quoted(code, habits.titles)} if habits.titles else None,
        "recap": {} if habits.recap else None,
    }
    lines = [WORDING.say(code, f"avoid.{key}", **values) for key, values in asked.items() if values is not None]
    for drift in habits.drifts:
        values = drift.values(code, habits.language)
        parts = {part: WORDING.say(code, f"rule.{drift.trait}_drift.{part}", **values) for part in ("problem", "fix")}
        lines.append(WORDING.say(code, "avoid.drift", **parts))
    return lines


def check_against_book(
    chapter: Chapter,
    recent: Sequence[Chapter],
    names: Sequence[str] = (),
    language: str | None = None,
    baseline: Baseline | None = None,
) -> list[Violation]:
    """Findings on a new chapter. Those about its title or its whole shape have no spans."""
    page = Page(chapter[1], language)
    before = pages_of([text for _, text in recent], page.language, _recent_page)
    findings = []
    if copied := sameness.copied_paragraphs(page, before[-1]):
        findings.append(violation(page, "copied_paragraph", "A", copied))
    elif retold := sameness.recap(page, before[-1]):
        findings.append(violation(page, "recap", "D", retold))
    uses = _uses(page, _pet_phrases(tuple(before), tuple(names)))
    if len(uses) >= max(_FEWEST_PET_USES, page.length // 1500):
        findings.append(violation(page, "pet_phrase", "D", uses))
    if opening := sameness.shared_opening([*before, page], names):
        findings.append(_look_alike(page, "same_opening", sameness.opening_of(page), opening))
    if ending := sameness.shared_ending([*before, page], names):
        findings.append(_look_alike(page, "same_ending", sameness.ending_of(page), ending))
    if titles := sameness.alike_titles([title for title, _ in (*recent, chapter)], names, page.language):
        findings.append(violation(page, "same_title", "D", [], lambda code: {"titles": quoted(code, titles)}))
    return findings + [_drifted(page, drift) for drift in _drifts([page], baseline)]


@lru_cache(maxsize=4)
def _pet_phrases(pages: tuple[Page, ...], names: tuple[str, ...]) -> list[str]:
    """Cache the pet phrases, which both a draft's prompt and its check need."""
    return pet_phrases(pages, names, _PHRASES)


def _uses(page: Page, phrases: list[str]) -> list[Range]:
    pattern = "|".join(re.escape(plain(phrase)) for phrase in phrases)
    return [each.span() for each in re.finditer(pattern, page.narration)] if phrases else []


def _look_alike(page: Page, rule: str, where: Range, shape: Shape) -> Violation:
    return violation(page, rule, "D", [where], lambda code: {"shape": shape.described(code)})


def _drifted(page: Page, drift: Drift) -> Violation:
    return violation(page, f"{drift.trait}_drift", "D", [], lambda code: drift.values(code, page.language))


def _drifts(pages: Sequence[Page], baseline: Baseline | None) -> list[Drift]:
    if baseline is None or not baseline.habits or baseline.traits.language != pages[0].language or not pages[0].length:
        return []
    usual = baseline.traits
    ratio, points = _DRIFT_OF_ONE if len(pages) == 1 else _DRIFT_OF_SEVERAL
    lengths = [Drift("paragraph_length", round(paragraph_length(pages)), round(usual.paragraph_length))]
    if usual.texts > 1:  # one sample may be an excerpt, or a whole book
        median = statistics.median(page.length for page in pages)
        lengths.append(Drift("chapter_length", round(median), usual.chapter_length))
    talk = Drift("dialogue_share", round(dialogue_share(pages) * 100), round(usual.dialogue_share * 100))
    drifts = [each for each in lengths if max(each.now, each.usual) > min(each.now, each.usual) * ratio]
    return [*drifts, talk] if abs(talk.now - talk.usual) > points else drifts
