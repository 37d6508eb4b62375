"""The last section of an export, in a form that traces figures: the sources used, and what is still unverified."""

from collections.abc import Sequence

from rapidfuzz import fuzz

from core.agents.sourcing import sources_of
from core.book.scope import Book
from core.text.strings import letters_of, sentences_of, shorten
from core.text.tracing import Source, trace
from core.transfer.locales import WORDS
from core.transfer.manuscript import Section

# A source's sentence of this many letters, this nearly found in a text, was used even if it has no figure.
_LEAST_BORROWED, _ALIKE = 12, 80


def source_list(book: Book, sections: Sequence[Section]) -> Section:
    def worded(key: str, **values: object) -> str:
        return WORDS.say(book.locale, f"sources.{key}", **values)

    sources, used, unverified = sources_of(book), dict[str, list[str]](), []
    for section in sections:
        place = section.title if section.number is None else WORDS.say(book.locale, "chapter", number=section.number)
        traced, letters = trace(section.text, sources), letters_of(section.text)
        drawn_on = [one.source for one in traced if one.source] + [one for one in sources if _is_echoed(one, letters)]
        for name in dict.fromkeys(source.name or worded("author") for source in drawn_on):
            used.setdefault(name, []).append(place)
        unverified += [
            worded("figure", place=place, figure=one.figure.text, sentence=shorten(one.sentence, 120))
            for one in traced
            if one.source is None
        ]
    lines = [
        worded("source", number=number, name=name, places=worded("separator").join(places))
        for number, (name, places) in enumerate(used.items(), 1)
    ] or [worded("none")]
    lines += [worded("unverified"), *dict.fromkeys(unverified)] if unverified else []
    return Section(None, worded("title"), "\n\n".join(lines))


def _is_echoed(source: Source, letters: str) -> bool:
    return bool(source.name) and any(
        len(sentence) >= _LEAST_BORROWED and fuzz.partial_ratio(sentence, letters, score_cutoff=_ALIKE)
        for sentence in map(letters_of, sentences_of(source.text))
    )
