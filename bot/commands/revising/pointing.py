"""The ways of pointing at a passage, and the spans of text that they come to."""

import re
from dataclasses import dataclass

from bot.commands.chapter_lookup import Place, chapter_meant, chapter_of_card, version_meant
from bot.context import ReadContext, Refusal
from bot.parsing import plain, rest_after
from bot.views.versions import chapter_name, handle
from core.agents.revision.passages import chapters_quoted, span_quoted, times_in
from core.book.tables.manuscript import Chapter, Version
from core.text.errors import UserError
from core.text.numbers import NUMBER, read_number
from core.text.spans import Span, paragraph_spans, trimmed
from core.text.strings import letters_of, paragraphs_of, shorten

_TO = r"\s*(?:-+|~|–|—+|到|至|to)\s*"
# In 第4段后半 and 第4段后面那句, 后 does not say where to insert.
_SIDE = r"(?:\s*(?P<after>\+|之?[后後](?!面?[半那几两的一])面?)|(?P<before>之?前(?!面?[半那几两的一后])面?))?"
_PARAGRAPHS = [
    re.compile(pattern)
    for pattern in (
        rf"第?(?P<first>{NUMBER})段?[和与、]第?{NUMBER}段(?P<after>之间|中间)",
        r"between paragraphs (?P<first>\d{1,6}) and (?P<after>\d{1,6})",
        r"(?:(?P<after>after )|(?P<before>before ))paragraph (?P<first>\d{1,6})",
        rf"(?:¶|paragraphs?)\s*(?P<first>\d{{1,6}})(?:{_TO}¶?(?P<last>\d{{1,6}}))?{_SIDE}",
        rf"第\s*(?P<first>{NUMBER})\s*(?:段?{_TO}第?\s*(?P<last>{NUMBER})\s*)?段{_SIDE}",
        rf"最[后後](?P<final>{NUMBER})段{_SIDE}",
        r"(?:the )?last paragraph(?P<final>)",
    )
]
_OFFSETS = re.compile(r"@(\d{1,7})-(\d{1,7})")
_LEAD_IN = re.compile(r"[的把将在]|(?P<verb>扩写|精简|润色|删掉|删除|(?:expand|tighten|polish|delete) )(?:一下)?|")
_ANOTHER = re.compile(rf"\s*(?:[和与及、]|,(?!\s*[“「『\"])|and)\s*(?:第{NUMBER}段|¶|paragraph \d|[“「『\"])")
_WIDEST_QUOTATION = re.compile(r"[“「『\"](.+)[”」』\"]", re.DOTALL)
_QUOTATION = re.compile(r"[“「『\"](.+?)[”」』\"]", re.DOTALL)
# With this much of a chapter in it, a quotation is the chapter and not a passage.
_WHOLE = 0.8
# A shorter quotation that opens an instruction may be a word to avoid, and need not be in the text.
_SURELY_A_PASSAGE = 12


@dataclass(frozen=True)
class Pointer:
    """One of these. Paragraphs count from 1, or back from -1, and `after` is the one to insert after."""

    paragraphs: tuple[int, int] | None = None
    after: int | None = None
    offsets: Span | None = None
    quotation: str = ""


def take_pointer(text: str) -> tuple[Pointer | None, str]:
    """Take ¶4-6, 第4段后, @120-340, a “quotation” or the like from the front of a text."""
    head = plain(text[:60])
    if found := _OFFSETS.match(head):
        return Pointer(offsets=(int(found[1]), int(found[2]))), rest_after(text, found.end())
    lead_in = _LEAD_IN.match(head)
    assert lead_in is not None
    verb, at = lead_in["verb"] or "", lead_in.end()
    if (end := _quotation_ends(text[at:])) and not _ANOTHER.match(text, at + end):
        return Pointer(quotation=text[at + 1 : at + end - 1]), (verb + rest_after(text, at + end)).strip()
    found = next(filter(None, (pattern.match(head, at) for pattern in _PARAGRAPHS)), None)
    if not found or _ANOTHER.match(head, found.end()):
        return None, text
    parts, rest = found.groupdict(), (verb + rest_after(text, found.end())).strip()
    if "final" in parts:
        first, last = -(read_number(parts["final"]) or 1), -1
    else:
        first, last = (read_number(number) or 0 for number in (parts["first"], parts.get("last") or parts["first"]))
    if parts.get("after") or parts.get("before"):
        return Pointer(after=last if parts["after"] else first - 1), rest
    return Pointer(paragraphs=(first, last)), rest


def _quotation_ends(text: str) -> int | None:
    """Return the length of the quotation that opens a text. It may hold quotation marks of its own."""
    if not (widest := _WIDEST_QUOTATION.match(text)):
        return None
    depth = 0
    for mark in re.finditer('[“「『”」』"]', text):
        opens = mark[0] in "“「『" or (mark[0] == '"' and not text[: mark.start()][-1:].strip(' \n：:"' * (depth < 2)))
        depth += 1 if opens else -1
        if not depth:
            return mark.end()
    return widest.end()


def passage_meant(
    ctx: ReadContext, place: Place, quoted: str, pointer: Pointer | None = None
) -> tuple[Chapter, Version, list[Span]]:
    """Return the chapter, version and spans that are pointed at: no spans if the instruction must say which."""
    quoted, widest = quoted.strip(), _WIDEST_QUOTATION.search(place.rest)
    opening = pointer.quotation if pointer else (found := _QUOTATION.match(place.rest)) and found[1]
    # A passage may hold quotation marks of its own, or an instruction may quote several.
    typed = [*([widest[1]] if widest else []), *_QUOTATION.findall(place.rest)]
    typed = ([opening] if opening else []) if pointer else list(dict.fromkeys(typed))
    card = chapter_of_card(ctx, quoted)
    chapter = place.chapter or _chapter_with(ctx, place, [quoted] if quoted else []) or card
    chapter = chapter_meant(ctx, chapter or _chapter_with(ctx, place, typed))
    version = version_meant(ctx, chapter, place.version)
    name, text = chapter_name(ctx.view, chapter), version.text
    if pointer and not pointer.quotation:
        return chapter, version, [_span_counted(name, text, pointer)]
    expected = opening if opening and len(letters_of(opening)) >= _SURELY_A_PASSAGE else ""
    spans = sorted({span for passage in typed if (span := span_quoted(text, passage))})
    if quoted and not (card and not times_in(text, quoted)) and not _is_whole(version, quoted):
        if around := span_quoted(text, quoted):
            inside = [span for span in spans if pointer and around[0] <= span[0] and span[1] <= around[1]]
            return chapter, version, inside or [around]
        expected = quoted
    if expected and not spans and times_in(text, expected):
        raise UserError("passage_repeats", name=name)
    if expected and not spans and not any(times_in(text, passage) for passage in typed):
        raise UserError("passage_not_found", name=name, passage=shorten(expected, 20))
    return chapter, version, spans


def _span_counted(name: str, text: str, pointer: Pointer) -> Span:
    if pointer.offsets:
        if not pointer.offsets[0] <= pointer.offsets[1] <= len(text):
            raise UserError("no_such_offsets", name=name, count=len(text))
        return trimmed(text, pointer.offsets)
    spans = paragraph_spans(text)
    first, last = (at + len(spans) + 1 if at < 0 else at for at in pointer.paragraphs or (pointer.after or 0,) * 2)
    if not (1 if pointer.paragraphs else 0) <= first <= last <= len(spans):
        raise UserError("no_such_paragraph", name=name, count=len(spans))
    if pointer.paragraphs:
        return spans[first - 1][0], spans[last - 1][1]
    at = spans[last - 1][1] if last else spans[0][0]
    return at, at


def _is_whole(version: Version, quoted: str) -> bool:
    paragraphs, letters = [letters_of(one) for one in paragraphs_of(version.text)], letters_of(quoted)
    covered = [paragraph for paragraph in paragraphs if paragraph in letters]
    return len(covered) > 1 and sum(map(len, covered)) >= _WHOLE * sum(map(len, paragraphs))


def _chapter_with(ctx: ReadContext, place: Place, passages: list[str]) -> Chapter | None:
    found = next(filter(None, (chapters_quoted(ctx.book, passage) for passage in passages)), [])
    if len(found) > 1:
        names = ctx.say.listed([chapter_name(ctx.view, chapter) for chapter in found[:5]])
        example = found[-1].number or handle(found[-1])
        told = ctx.say.text("revise.which", names=names, place=example, instruction=shorten(place.rest, 30))
        raise Refusal(ctx.say.card("", told, tone="warning"))
    return found[0] if found else None
