"""Bringing a draft to its end and to its length. An ending, once written, is never touched."""

from collections.abc import Callable
from dataclasses import replace

from core.agents.gate import gate_for
from core.book.scope import Book
from core.book.scripts import script_of
from core.llm.interface import Answer, Message, ModelError, Request
from core.llm.prompts.render import render
from core.tasks.step_context import StepContext
from core.text import cleanup
from core.text.errors import UserError
from core.text.strings import length_of, paragraphs_of

TOLERANCE = 0.15
MAX_CONTINUATIONS = 2
MAX_ADJUSTMENTS = 4
# The ending is the last paragraphs that make up this share of the draft.
_ENDING_SHARE = 0.06
# A passage is asked to lose this share. More guts it; less leaves too much riding on the model's sense of length.
_TIGHTENED_BY = 0.45
# Aiming a little over the target cuts less, and aiming a little under it pads less.
_SLACK = 0.04


def _follow_up(
    job: StepContext, request: Request, purpose: str, text: str, check: Callable[[Answer], None], **values: object
) -> Answer:
    """Ask a follow-up in the draft's conversation, so that the provider's cache serves all but two messages."""
    messages = (
        *request.messages,
        Message("assistant", text),
        Message("user", render(request.locale, purpose, **values)),
    )

    gate = gate_for(job, request)

    def story_in(answer: Answer) -> Answer:
        return replace(answer, text=gate.admit(answer.text).text)

    material = {**request.material, "so_far": text, **values}
    asked = replace(request, purpose=purpose, messages=messages, material=material)
    return story_in(job.ask_text(asked, lambda answer: check(story_in(answer))))


def finished(job: StepContext, request: Request, text: str) -> str:
    """A draft that was cut off, written on to its end. Raises if it never gets there."""
    for attempt in range(1, MAX_CONTINUATIONS + 1):

        def whole(answer: Answer, text: str = text) -> str:
            return cleanup.joined(text, answer.text, mid_sentence=True)

        def check(answer: Answer, text: str = text, last: bool = attempt == MAX_CONTINUATIONS) -> None:
            if (answer.cut_off and last) or whole(answer) == text:
                raise ModelError("model_cut_off")

        missing = max(0, request.material["length"] - length_of(text, request.language))
        answer = _follow_up(job, request, "continue", text, check, length=round(missing, -1))
        text = whole(answer)
        if not answer.cut_off:
            break
    return text


def is_of_length(book: Book, text: str, length: int) -> bool:
    """Whether a text is near enough to a length. A script may instead have the running time of that length."""
    script = script_of(book, text)
    return abs(length_of(text, book.language) - length) <= length * TOLERANCE or bool(script and script.runs_to(length))


def fitted(job: StepContext, request: Request, text: str) -> tuple[str, str]:
    """The text as near its length as a few calls bring it, and the draft as it was if that had to be tightened.

    Each call is asked only for the difference, so a model that misjudges lengths still closes in.
    """
    target, original = request.material["length"], text

    def excess(text: str) -> int:
        return length_of(text, request.language) - int(target)

    for _ in range(MAX_ADJUSTMENTS):
        with job.read() as book:
            fits = is_of_length(book, text, target)
        if fits:
            break
        adjust = _tightened if excess(text) > 0 else _filled_out
        try:
            adjusted = adjust(job, request, paragraphs_of(text), abs(excess(text)) - round(target * _SLACK))
        except UserError:
            break  # what there is ends properly, and the report gives its length
        if abs(excess(adjusted)) >= abs(excess(text)):
            break
        text = adjusted
    return text, original if excess(original) > 0 and text != original else ""


def _whole_answer(answer: Answer) -> None:
    if answer.cut_off:
        raise ModelError("model_cut_off")


def _ending_starts(paragraphs: list[str]) -> int:
    at, wanted = len(paragraphs), sum(map(len, paragraphs)) * _ENDING_SHARE
    while at > 1 and sum(map(len, paragraphs[at:])) < wanted:
        at -= 1
    return at


def _new_paragraphs(answer: Answer, kept: list[str]) -> list[str]:
    """Return the answer's paragraphs without those in `kept`, since models like to repeat the neighbouring ones."""
    return [paragraph for paragraph in paragraphs_of(answer.text) if paragraph not in kept]


def _filled_out(job: StepContext, request: Request, paragraphs: list[str], missing: int) -> str:
    at = _ending_starts(paragraphs)
    values = {"length": round(missing, -1), "before": paragraphs[at - 1], "after": "\n".join(paragraphs[at:])}
    answer = _follow_up(job, request, "expand", "\n\n".join(paragraphs), _whole_answer, **values)
    return "\n\n".join([*paragraphs[:at], *_new_paragraphs(answer, paragraphs), *paragraphs[at:]])


def _tightened(job: StepContext, request: Request, paragraphs: list[str], excess: int) -> str:
    """Have paragraphs about the middle rewritten shorter. The opening joins the previous chapter, and stays."""
    sizes, stop = [length_of(paragraph, request.language) for paragraph in paragraphs], _ending_starts(paragraphs)
    first = last = (1 + stop) // 2
    while sum(sizes[first:last]) * _TIGHTENED_BY < excess and (first > 1 or last < stop):
        first, last = (first - 1, last) if first - 1 > stop - last else (first, last + 1)
    if first == last:
        return "\n\n".join(paragraphs)
    size = sum(sizes[first:last])
    values = {
        "length": round(max(size - excess, size * 2 // 5), -1),
        "now": size,
        "passage": "\n".join(paragraphs[first:last]),
    }
    answer = _follow_up(job, request, "tighten", "\n\n".join(paragraphs), _whole_answer, **values)
    tighter = _new_paragraphs(answer, [*paragraphs[:first], *paragraphs[last:]]) or paragraphs[first:last]
    return "\n\n".join([*paragraphs[:first], *tighter, *paragraphs[last:]])
