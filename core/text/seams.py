"""Joining an author's text with more of their own, or with a model's continuation or passage. Nothing is said twice."""

import re
from itertools import dropwhile

from rapidfuzz import fuzz

from core.text.spans import QUOTES, Span, paragraph_spans, usual_gap
from core.text.strings import letters_of, paragraphs_of, sentences_of

_CLOSED = re.compile(r"[。！？…”」』）】》—～~.!?\"’)\]*＊=#-]\Z")
# In letters. Anything shorter may well be said twice.
_DISTINCT, _SURELY_REPEATED = 10, 8
_LEAST_OVERLAP, _LONGEST_OVERLAP = 4, 3000
_ALIKE = 80


def stops_mid_sentence(text: str) -> bool:
    return not _CLOSED.search(text.rstrip())


def _with_gap(text: str, gap: str) -> str:
    """End the text with a gap, of which it may have a part already."""
    trailing = text[len(text.rstrip()) :].lstrip(" \t\u3000")
    return text + (gap[len(trailing) :] if gap.startswith(trailing) else gap.rpartition("\n")[2])


def _overlap(text: str, more: str, least: int) -> int:
    """Return how much of the start of `more` repeats the end of `text`, whatever the spacing."""
    end = "".join(text.split())[-_LONGEST_OVERLAP:]
    places = [at for at, character in enumerate(more) if not character.isspace()][: len(end)]
    start = "".join(more[at] for at in places)
    size = next((size for size in range(len(start), least - 1, -1) if end.endswith(start[:size])), 0)
    return places[size - 1] + 1 if size else 0


def _is_alike(one: str, other: str) -> bool:
    return one == other or (min(len(one), len(other)) >= _DISTINCT and fuzz.ratio(one, other) >= _ALIKE)


def without_repeats(text: str, answer: str) -> str:
    """Return a continuation without the paragraphs and the last words of `text` that it says again."""
    known = [letters_of(paragraph) for paragraph in paragraphs_of(text)]
    whole, last = "".join(known), paragraphs_of(text)[-1]
    is_open = stops_mid_sentence(text)
    clause = re.split(r"[，。！？；：,.!?;:]", last)[-1].strip()
    least = max(1, min(_LEAST_OVERLAP, len(clause))) if is_open else min(_DISTINCT, len(last))

    def is_old(paragraph: str) -> bool:
        letters = letters_of(paragraph)
        if is_open and letters != known[-1] and letters.startswith(known[-1]):
            return False  # it completes the open sentence
        return (len(letters) >= _DISTINCT and letters in whole) or any(_is_alike(letters, one) for one in known)

    fresh = "\n\n".join(dropwhile(is_old, paragraphs_of(answer)))
    kept = paragraphs_of(fresh[_overlap(text, fresh, least) :])
    return "\n\n".join(one for one in kept if len(letters_of(one)) < _DISTINCT or letters_of(one) not in whole)


def without_neighbours(new: str, text: str, span: Span) -> str:
    """Drop what a span's new text repeats, at either end, of the text around the span."""
    before, old, after = text[: span[0]], text[slice(*span)], text[span[1] :]
    own, above, below, sentences = letters_of(old), letters_of(before), letters_of(after), sentences_of(new)

    def repeats(part: list[str], side: str, *, leading: bool) -> bool:
        letters = letters_of("".join(part))
        adjoins = side.endswith(letters) if leading else side.startswith(letters)
        return letters not in own and (adjoins or (len(letters) >= _SURELY_REPEATED and letters in side))

    for side, leading in ((above, True), (below, False)):
        size = len(sentences)
        while size:
            part = slice(size) if leading else slice(-size, None)
            if repeats(sentences[part], side, leading=leading):
                del sentences[part]
                size = len(sentences)
            else:
                size -= 1
    new = "".join(sentences).strip()
    # A span may also begin or end inside a sentence.
    sizes = range(len(new), _LEAST_OVERLAP - 1, -1)
    new = new[next((n for n in sizes if before.endswith(new[:n]) and not old.startswith(new[:n])), 0) :]
    new = new[: len(new) - next((n for n in sizes if after.startswith(new[-n:]) and not old.endswith(new[-n:])), 0)]
    for opening, closing in QUOTES:
        new = new.removeprefix(opening) if before.endswith(opening) else new
        new = new.removesuffix(closing) if after.startswith(closing) else new
    return (new.rstrip("。，.,") if after.startswith(tuple("。，.,")) else new).strip()


def continued(text: str, more: str, *, new_line: bool = False) -> str:
    """Add a model's paragraphs, spaced and indented as the text's are. The first completes an open sentence."""
    gap = usual_gap(text)
    more = gap.join(paragraphs_of(more))
    if new_line or not stops_mid_sentence(text):
        return _with_gap(text, gap) + more
    # A file's closing line break is no part of the sentence.
    text = text.rstrip() if "\n" in text[len(text.rstrip()) :] else text
    is_spaced = text[-1].isascii() and not text[-1].isspace() and more[0].isascii() and more[0].isalnum()
    return text + (" " if is_spaced else "") + more


def merged(text: str, own: str) -> str:
    """Add an author's text to a chapter's. Where it gives a stretch again, perhaps edited, its wording stands."""
    had, given = "".join(text.split()), "".join(own.split())
    if had.endswith(given) or (len(given) >= _DISTINCT * 2 and given in had):
        return text
    if given.startswith(had) or (len(had) >= _DISTINCT * 2 and had in given):
        return own
    if stretch := _shared_stretch(text, own):
        start, end, own_end = stretch
        if not text[end:].strip():
            return text[:start] + own
        text, own = text[:start] + own[:own_end] + text[end:], own[own_end:].lstrip("\r\n")
        if not own.strip():
            return text
    elif size := _overlap(text, own, min(_DISTINCT, len(paragraphs_of(text)[-1]))):
        return text.rstrip() + own[size:]
    return _followed_by(text, own)


def overlaps(text: str, own: str) -> bool:
    """Whether an author's text gives any of a chapter's again."""
    return merged(text, own) != _followed_by(text, own)


def _followed_by(text: str, own: str) -> str:
    return _with_gap(text, usual_gap(text).rstrip(" \t\u3000")) + own


def _shared_stretch(text: str, own: str) -> tuple[int, int, int] | None:
    """Return where the paragraphs that `own` gives again start and end in `text`, and where they end in `own`."""
    old, new = paragraph_spans(text), paragraph_spans(own)
    known, pairs = [letters_of(text[slice(*one)]) for one in old], list[tuple[int, int]]()
    for index, span in enumerate(new):
        letters = letters_of(own[slice(*span)])
        for at in range(pairs[-1][0] + 1 if pairs else 0, len(old)):
            is_distinct = len(known[at]) >= _DISTINCT or (pairs and pairs[-1] == (at - 1, index - 1))
            completes = at == len(old) - 1 and letters.startswith(known[at])
            if is_distinct and (completes or _is_alike(letters, known[at])):
                pairs.append((at, index))
                break
    if not pairs:
        return None
    (first, own_first), (last, own_last) = pairs[0], pairs[-1]
    if len(pairs) * 2 <= max(last - first, own_last) + 1:
        return None  # a refrain, not a copy
    if own_first == first:  # both begin at the top, and the opening was reworded
        first = 0
    return text.rfind("\n", 0, old[first][0]) + 1, old[last][1], new[own_last][1]
