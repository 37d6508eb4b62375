"""What can be measured of a style, and the passages that show it best."""

import math
import re
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from core.text.lint.catalogue import compiled, read
from core.text.lint.locales import WORDING
from core.text.lint.page import Page
from core.text.lint.violations import density
from core.text.strings import language_of

# Per 1,000 characters or words: below the first a mark is all but unused, and above the second it is a habit.
_MARKS: dict[str, dict[str, tuple[float, float]]] = {
    "zh": {"dash": (0.2, 1.5), "ellipsis": (0.2, 3), "exclamation": (0.3, 5), "semicolon": (0.1, 1.5)},
    "en": {"dash": (0.4, 6), "ellipsis": (0.3, 3), "exclamation": (0.4, 6), "semicolon": (0.3, 5)},
}
_PRONOUNS = {
    "zh": (re.compile("我"), re.compile("[他她]")),
    "en": (re.compile(r"\b(?:i|my|me)\b"), re.compile(r"\b(?:he|she|his|her|him)\b")),
}
_ENOUGH_TO_MISS_A_MARK = {"zh": 1500, "en": 800}
_EXCERPT = {"zh": 180, "en": 110}
_MOST_CANDIDATES = 60


@dataclass(frozen=True)
class Traits:
    """A style's measurements, which `asdict` makes JSON. Lengths are in Chinese characters or English words."""

    language: str
    texts: int
    length: int
    chapter_length: int
    paragraph_length: float
    sentence_length: float
    # Four sentences in five lie between these.
    short_sentence: int
    long_sentence: int
    dialogue_share: float
    one_sentence_paragraphs: float
    # Of the narration's personal pronouns.
    first_person_share: float
    # Per 1,000.
    marks: dict[str, float]
    quotation_mark: str


def traits_of(texts: Sequence[str], language: str | None = None) -> Traits:
    return traits_of_pages(pages_of(texts, language))


def pages_of(
    texts: Sequence[str], language: str | None, lay_out: Callable[[str, str | None], Page] = Page
) -> list[Page]:
    """Lay texts out as at least one page, all in one language."""
    language = language or language_of("".join(text[:2000] for text in texts))
    return [lay_out(text, language) for text in texts if text.strip()] or [Page("", language)]


def traits_of_pages(pages: Sequence[Page]) -> Traits:
    language, length = pages[0].language, sum(page.length for page in pages)
    sentences = sorted(page.size(where) for page in pages for where in page.sentences) or [0]
    paragraphs = sum(len(page.paragraphs) for page in pages)
    lone = sum(len(set(page.paragraphs) & set(page.sentences)) for page in pages)
    story, narration = "\n".join(page.story for page in pages), "\n".join(page.narration for page in pages)
    first, third = (len(pronoun.findall(narration)) for pronoun in _PRONOUNS[language])
    openers = [page.text[start] for page in pages for start, _ in page.speeches]
    return Traits(
        language=language,
        texts=len(pages),
        length=length,
        chapter_length=round(statistics.median(page.length for page in pages)),
        paragraph_length=round(paragraph_length(pages), 1),
        sentence_length=round(statistics.fmean(sentences), 1),
        short_sentence=sentences[len(sentences) // 10],
        long_sentence=sentences[len(sentences) * 9 // 10],
        dialogue_share=round(dialogue_share(pages), 2),
        one_sentence_paragraphs=round(lone / max(paragraphs, 1), 2),
        first_person_share=round(first / max(first + third, 1), 2),
        marks={mark: round(density(len(mark_pattern(mark).findall(story)), length), 2) for mark in _MARKS[language]},
        quotation_mark=statistics.mode(openers) if openers else "",
    )


def mark_pattern(mark: str) -> re.Pattern[str]:
    return compiled(read("marks")[mark]["pattern"])


def paragraph_length(pages: Sequence[Page]) -> float:
    return statistics.fmean([page.size(where) for page in pages for where in page.paragraphs] or [0])


def dialogue_share(pages: Sequence[Page]) -> float:
    spoken = sum(page.size(speech) for page in pages for speech in page.speeches)
    return min(spoken / max(sum(page.length for page in pages), 1), 1)


def style_lines(traits: Traits, language: str | None = None) -> list[str]:
    """Describe a style for a prompt or a card, by default in the samples' own language."""
    if not traits.sentence_length:
        return []
    code = language or traits.language

    def line(key: str, **values: object) -> str:
        return WORDING.say(code, f"style.{key}", unit=WORDING.say(code, f"unit.{traits.language}"), **values)

    lines = [
        line("sentences", mean=round(traits.sentence_length), short=traits.short_sentence, long=traits.long_sentence),
        line("paragraphs", mean=round(traits.paragraph_length), lone=_percent(traits.one_sentence_paragraphs)),
        line("dialogue", share=_percent(traits.dialogue_share)) if traits.dialogue_share >= 0.03 else line("silent"),
    ]
    if traits.quotation_mark == "「":
        lines.append(line("corner_quotes"))
    if traits.first_person_share >= 0.5:
        lines.append(line("first_person"))
    bounds, enough = _MARKS[traits.language], traits.length >= _ENOUGH_TO_MISS_A_MARK[traits.language]
    habits = {
        "often": [
            mark for mark, rate in traits.marks.items() if rate >= bounds[mark][1] and rate * traits.length > 2500
        ],
        "seldom": [mark for mark, rate in traits.marks.items() if rate < bounds[mark][0] and enough],
    }
    for key, marks in habits.items():
        if marks:
            names = (WORDING.say(code, f"mark.{mark}") for mark in marks)
            lines.append(line(key, marks=WORDING.say(code, "comma").join(names)))
    return lines


def typical_excerpts(texts: Sequence[str], most: int = 3) -> list[str]:
    """Pick short runs of sentences that measure most like the rest, one with dialogue and one without."""
    pages = pages_of(texts, None)
    stretches = list(dict.fromkeys(stretch for page in pages for stretch in _stretches(page)))
    candidates = stretches[:: max(len(stretches) // _MOST_CANDIDATES, 1)]
    measured = {stretch: traits_of([stretch], pages[0].language) for stretch in candidates}
    ranked = sorted(candidates, key=lambda one: sum(_distance(measured[one], other) for other in measured.values()))
    talks = {stretch: traits.dialogue_share > 0.15 for stretch, traits in measured.items()}
    unlike = [stretch for stretch in ranked if talks[stretch] != talks[ranked[0]]]
    return list(dict.fromkeys([*ranked[:1], *unlike[:1], *ranked]))[:most]


def _stretches(page: Page) -> Iterator[str]:
    """Yield excerpts that start at a paragraph, stop outside quotation marks, and hold no heading or panel."""
    wanted, openings = _EXCERPT[page.language], {start for start, _ in page.paragraphs}
    if page.sentences and page.length <= wanted * 2:
        yield page.excerpt(page.sentences[0][0], page.sentences[-1][1])
        return
    first: int | None = None
    for start, end in page.sentences:
        if first is None and (start in openings or len(openings) < 3) and page.story[start] != "\n":
            first = start
        if first is None or page.size((first, end)) < wanted:
            continue
        if page.size((first, end)) > wanted * 2 or page.story[first:end] != page.all[first:end]:
            first = None
        elif not any(opens < end < closes for opens, closes in page.speeches):
            yield page.excerpt(first, end)
            first = None


def _distance(one: Traits, other: Traits) -> float:
    return (
        abs(math.log1p(one.sentence_length) - math.log1p(other.sentence_length))
        + abs(math.log1p(one.paragraph_length) - math.log1p(other.paragraph_length)) / 2
        + abs(one.dialogue_share - other.dialogue_share)
    )


def _percent(share: float) -> int:
    return round(share * 20) * 5
