"""Having the model write one passage anew. Code puts the answer in its place, so nothing around it can change.

An answer that misses the length asked for, or is nearly the same as another take, is sent back once. If it fails again,
nothing is saved.
"""

from collections.abc import Sequence

from rapidfuzz import fuzz

from core.agents.calls import INVENTIVE, limits_of, request_for
from core.agents.gate import discarded, gate_for, screen
from core.agents.revision.wishes import length_wished
from core.book.tables.manuscript import Chapter
from core.context.assemble import assemble
from core.context.chapter_prompts import assignment, tokens_to_write
from core.context.gather import gather
from core.db.base import Json
from core.llm.interface import Answer, ModelError
from core.memory.secrets import Censor, secrets_kept
from core.tasks.step_context import StepContext
from core.text.errors import UserError
from core.text.seams import without_neighbours
from core.text.spans import Span, spliced
from core.text.strings import estimate_tokens, length_of, letters_of, paragraphs_of, shorten

# In characters: how much of the chapter the model sees on either side.
_BEFORE, _AFTER = {"zh": 3000, "en": 9000}, {"zh": 1200, "en": 3600}
_ROOM_TO_GROW, _LEAST_ROOM, _SHORTEST_ENDING = 3, 600, 100
# The factor by which each attempt may miss a stated length.
_SLACK = (1.25, 1.6)
_ALIKE = 92


def reworked(
    job: StepContext,
    chapter_id: int,
    text: str,
    span: Span,
    instruction: str,
    *,
    others: Sequence[str] = (),
    take: int = 0,
    ending: bool = False,
    runs_on: bool = False,
    whole: int = 0,
) -> str:
    """Return the text with the span written anew. An answer of the wrong length, or like `others`, is sent back once.

    `whole` is the length of all the passages that share the instruction, if there are several.
    """
    with job.read() as book:
        language = book.language
    old = text[slice(*span)]
    now = length_of(old, language)
    wish = length_wished(instruction, whole or now)
    wish = wish.for_part(now) if wish and whole else wish
    length = wish.target if wish else max(_SHORTEST_ENDING, round(now, -1)) if ending else 0
    asked: Json = {"now": now, "length": length, "at_most": bool(wish and wish.at_most), "take": take, "ending": ending}
    missed, problem = 0, None
    for slack in _SLACK:
        values = asked | {"inside": _is_inside(text, span) or runs_on}
        values |= {"missed": missed, "was_alike": bool(problem and not missed)}
        new = _written(job, chapter_id, text, span, instruction, others, values)
        got = length_of(new, language)
        if wish and not wish.allows(got, slack):
            missed, problem = got, UserError("passage_length_missed", now=now, wanted=wish.target, got=got)
        elif paragraphs_of(new) == paragraphs_of(old) or any(_are_alike(new, other) for other in others):
            missed, problem = 0, UserError("passage_no_different")
        else:
            screen(job, [new], old)
            return spliced(text, span, new, runs_on=runs_on)
    assert problem is not None
    raise discarded(job, problem)


def _is_inside(text: str, span: Span) -> bool:
    beside = text[: span[0]].rpartition("\n")[2].strip(), text[span[1] :].partition("\n")[0].strip()
    return any(beside) if span[0] < span[1] else all(beside)


def _are_alike(one: str, other: str) -> bool:
    return fuzz.ratio(letters_of(one), letters_of(other)) >= _ALIKE


def _written(
    job: StepContext, chapter_id: int, text: str, span: Span, instruction: str, others: Sequence[str], values: Json
) -> str:
    limits, before, old, after = limits_of(job), text[: span[0]], text[slice(*span)], text[span[1] :]
    with job.read() as book:
        chapter, language = book.get(Chapter, chapter_id), book.language
        censor = Censor(secrets_kept(book, chapter), chapter)
        # The model would never see that sentence, and the passage would come back without it.
        if censor.leak_in(old) and not values["ending"]:
            raise UserError("passage_is_secret")
        around = {"before": before[-_BEFORE[language] :], "old": old, "after": after[: _AFTER[language]]}
        room = max(values["length"] * 3 // 2 or values["now"] * _ROOM_TO_GROW, values["now"], _LEAST_ROOM)
        answer_tokens = tokens_to_write(room, language)
        prompt = assemble(
            book,
            "passage",
            gather(book, chapter, f"{instruction}\n{old or before[-300:] + after[:300]}", manuscript=False),
            limits.budget(answer_tokens, besides=estimate_tokens("".join([*around.values(), *others])), share=0.5),
            censor,
            **{name: "\n".join(paragraphs_of(part)) for name, part in around.items()},
            others=[censor.without_leaks(other) for other in others],
            wish=instruction,
            **assignment(book, chapter, "") | values,
        )
        request = request_for(book, "passage", prompt, limits.answer_tokens(answer_tokens), INVENTIVE)

    gate = gate_for(job, request)

    def fresh(answer: Answer) -> str:
        story = gate.admit_patch(answer.text, old)
        if answer.cut_off:
            raise ModelError("model_cut_off")
        if not (new := without_neighbours(story, text, span)):
            raise UserError("draft_not_prose", said=shorten(answer.text, 120))
        return new

    return fresh(job.ask_text(request, fresh))
