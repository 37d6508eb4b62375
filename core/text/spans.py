"""Stretches of a text by character offsets: finding them, following them through edits, and replacing them."""

import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from core.text.strings import paragraphs_of, sentences_of

# From the first character up to, and without, the second. An empty span is a place to insert at.
Span = tuple[int, int]

_PARAGRAPH = re.compile(r"\S(?:[^\n]*\S)?")
_PIECE = re.compile(r"[^\n。！？.!?]+[。！？.!?]*|.", re.DOTALL)
_UNFINISHED = re.compile(r"[\w，,、；;：:“「『]")
_WORDS_MEET = re.compile(r"[A-Za-z.,;:!?][A-Za-z]")
QUOTES = (("“", "”"), ("「", "」"), ("『", "』"))


def paragraph_spans(text: str) -> list[Span]:
    """Return where each of `paragraphs_of` stands, without its indent."""
    return [found.span() for found in _PARAGRAPH.finditer(text)]


def usual_gap(text: str) -> str:
    """Return what usually parts the text's paragraphs: its line breaks, and the indent after them."""
    spans = paragraph_spans(text)
    gaps = Counter(text[end:start].lstrip(" \t\u3000") for (_, end), (start, _) in pairwise(spans))
    return gaps.most_common(1)[0][0] if gaps else "\n\n" + text[: spans[0][0]].rpartition("\n")[2]


def trimmed(text: str, span: Span) -> Span:
    inner = text[slice(*span)]
    start = span[0] + len(inner) - len(inner.lstrip()) if inner.strip() else span[0]
    return start, start + len(inner.strip())


def joined_spans(text: str, spans: list[Span]) -> list[Span]:
    """Put spans in order, and join those that overlap or have only white space between them."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and not text[joined[-1][1] : start].strip():
            start, last = joined.pop()
            end = max(end, last)
        joined.append((start, end))
    return joined


def whole_sentences(text: str, span: Span) -> Span:
    """Widen a span to its sentences, leaving out a quotation mark whose partner is outside them."""
    bounds = [0, *accumulate(map(len, sentences_of(text)))]
    start, end = trimmed(text, (max(at for at in bounds if at <= span[0]), min(at for at in bounds if at >= span[1])))
    for opening, closing in QUOTES:
        unclosed = text.count(opening, start, end) - text.count(closing, start, end)
        start += unclosed > 0 and text[start] == opening
        end -= unclosed < 0 and text[end - 1] == closing
    return start, end


def stops_short(text: str, at: int) -> bool:
    """Whether the text before a place breaks off inside a sentence."""
    return _UNFINISHED.fullmatch(text[:at][-1:]) is not None


def spliced(text: str, span: Span, new: str, *, runs_on: bool = False) -> str:
    """Put new text in a span's place, indented and spaced like the rest. Every character outside the span stays."""
    (start, end), spans = span, paragraph_spans(text)
    gap = usual_gap(text)
    new = gap.join(paragraphs_of(new))
    if start == end:
        new = gap + new if not runs_on and any(start == last for _, last in spans) else new
        new = new + gap if any(start == first for first, _ in spans) else new
        new = " " * bool(_WORDS_MEET.fullmatch(text[:start][-1:] + new[:1])) + new
        new += " " * bool(_WORDS_MEET.fullmatch(new[-1:] + text[end : end + 1]))
    return text[:start] + new + text[end:]


def deleted(text: str, span: Span) -> str:
    """Remove a span, with the one gap or comma that would be left over."""
    before, after = text[: span[0]], text[span[1] :]
    opens, closes = not before.rpartition("\n")[2].strip(), not after.partition("\n")[0].strip()
    if opens and closes:
        if not after.strip():
            return before.rstrip() + after
        # Of the two gaps the wider stays, since it may be a scene break.
        above, below = before[len(before.rstrip()) :], after[: -len(after.lstrip())]
        is_wider = before.strip() and below.count("\n") > above.count("\n")
        return before.rstrip() + after if is_wider else before + after.lstrip()
    if opens or before[-1] in "，,。！？ “":
        after = after.removeprefix("，").removeprefix(",").removeprefix(" ")
    return (before.rstrip(" ，,") if closes or after.startswith(("。", ".")) else before) + after


def carried(old: str, span: Span, new: str) -> Span | None:
    """Return where a span of one text is in an edited copy, or None if the edit touched it."""
    start, end = span
    if old == new:
        return span
    was, now = _PIECE.findall(old), _PIECE.findall(new)
    was_at, now_at = ([0, *accumulate(map(len, pieces))] for pieces in (was, now))
    for first, other, size in SequenceMatcher(None, was, now, autojunk=False).get_matching_blocks():
        if size and was_at[first] <= start and end <= was_at[first + size]:
            return start + now_at[other] - was_at[first], end + now_at[other] - was_at[first]
    passage = old[start:end]
    if passage and old.count(passage) == new.count(passage) == 1:
        return new.index(passage), new.index(passage) + len(passage)
    if not passage and (following := _PARAGRAPH.search(old, start)) and "\n" in old[start : following.start()]:
        # The paragraph before the place has changed, so the one after it says where it is.
        return (at := len(new[: found[0]].rstrip()), at) if (found := carried(old, following.span(), new)) else None
    return None
