"""Tracing a text's figures to sources. What traces to none is unverified, unless it belongs to a worked example."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from core.text.figures import WORDS, Figure, figures_in
from core.text.similarity import words_of
from core.text.strings import paragraphs_of, sentences_of

_MARK, _EXAMPLE, _CITING = (re.compile(WORDS[name], re.IGNORECASE) for name in ("mark", "example", "citing"))
# How many paragraphs after its label an example's arithmetic may go on, and on how many of its latest figures.
_EXAMPLE_RUNS, _OPERANDS = 4, 12
_MONTHS = 12


@dataclass(frozen=True)
class Source:
    # As a list of sources names it. Empty for what the author simply said.
    name: str
    text: str
    figures: tuple[Figure, ...]


@dataclass(frozen=True)
class Traced:
    figure: Figure
    sentence: str
    paragraph: int
    source: Source | None
    # The text itself says that it is still to be verified.
    marked: bool


def trace(text: str, sources: Sequence[Source]) -> list[Traced]:
    """Return each figure outside a worked example, with the source that states it in the most similar words."""
    traced, example, labelled_at = [], list[Figure](), -math.inf
    for index, paragraph in enumerate(paragraphs_of(text)):
        for sentence, following in _sentences(paragraph):
            label, cites = _EXAMPLE.search(sentence), _CITING.search(sentence)
            since = 0 if labelled_at == index else label.start() if label else math.inf
            labelled_at = index if label else labelled_at
            for figure in figures_in(sentence):
                source = _source_of(figure, sentence, sources)
                runs_on = index - labelled_at <= _EXAMPLE_RUNS
                made_up = not cites and (
                    figure.start >= since
                    or any(figure.agrees_with(one) for one in example)
                    or (runs_on and _follows_from(figure, example[-_OPERANDS:]))
                )
                if made_up or (source and runs_on):
                    example.append(figure)
                if source or not made_up:
                    marked = bool(_MARK.search(sentence, figure.end) or _MARK.match(following))
                    traced.append(Traced(figure, sentence, index, source, marked))
    return traced


def _sentences(paragraph: str) -> Iterator[tuple[str, str]]:
    sentences = [sentence.strip() for sentence in sentences_of(paragraph)]
    return zip(sentences, [*sentences[1:], ""], strict=False)


def _source_of(figure: Figure, sentence: str, sources: Sequence[Source]) -> Source | None:
    stating = [source for source in sources if any(map(figure.agrees_with, source.figures))]
    return max(stating, key=lambda one: (bool(one.name), len(words_of(one.text) & words_of(sentence))), default=None)


def _follows_from(figure: Figure, known: Sequence[Figure]) -> bool:
    """Whether one step of arithmetic on an example's figures gives this one, to the nearest unit."""
    values = [one.value for one in known if one.value and not one.date] + [_MONTHS]
    slack = 0.5 if figure.value >= 100 else 0.005 if figure.value >= 1 else 0.0005
    return not figure.date and any(
        math.isclose(figure.value, result, abs_tol=slack, rel_tol=0.02 if figure.rough else 0)
        for one, other in product(values, repeat=2)
        for result in (one + other, one - other, one * other, one / other, one * other * _MONTHS)
    )
