"""Having the model mend the paragraphs that findings name, and nothing else."""

import re
from collections.abc import Mapping, Sequence

from core.agents.calls import limits_of, request_for
from core.agents.findings import Finding
from core.agents.gate import gate_for, screen
from core.book.scripts import renumbered
from core.book.tables.manuscript import Chapter
from core.context.assemble import assemble
from core.context.chapter_prompts import assignment
from core.context.gather import gather
from core.db.base import Json
from core.llm.output_schema import OutputSchema
from core.llm.prompts.labels import LABELS
from core.memory.ledger import numbers_cited
from core.memory.secrets import MASK, Censor, secrets_kept
from core.tasks.step_context import StepContext
from core.text.spans import paragraph_spans
from core.text.strings import estimate_tokens, paragraphs_of

_ANSWER_TOKENS = 3000
_PARAGRAPH_NUMBER = re.compile(r"^\[\d+\]\s*")


class Patch(OutputSchema):
    paragraph: int
    text: str


class Repair(OutputSchema):
    patches: list[Patch]


def with_patches(text: str, patches: Mapping[int, str]) -> str:
    """Replace paragraphs by index, keeping every other byte. An empty patch removes its paragraph and the gap after."""
    spans = paragraph_spans(text)
    gap = text[spans[0][1] : spans[1][0]] if len(spans) > 1 else "\n\n"
    for index in sorted(patches.keys() & range(len(spans)), reverse=True):
        (start, end), patch = spans[index], gap.join(paragraphs_of(patches[index]))
        if not patch:
            if following := text[end:].lstrip():
                end = len(text) - len(following)
            elif index:
                start = spans[index - 1][1]
        text = text[:start] + patch + text[end:]
    return text


def patched(
    job: StepContext,
    chapter_id: int,
    text: str,
    findings: Sequence[Finding],
    instruction: str = "",
    *,
    review_follows: bool = False,
) -> str:
    """Return the text with the named paragraphs rewritten. Raises `UserError` if no patch is usable."""
    limits, paragraphs = limits_of(job), paragraphs_of(text)
    named = {finding.paragraph for finding in findings}
    answer_tokens = max(_ANSWER_TOKENS, 2 * sum(estimate_tokens(paragraphs[index]) for index in named))
    with job.read() as book:
        chapter = book.get(Chapter, chapter_id)
        censor = Censor(secrets_kept(book, chapter), chapter)
        about = "\n".join([*(paragraphs[index] for index in sorted(named)), *(found.problem for found in findings)])
        prompt = assemble(
            book,
            "repair",
            gather(book, chapter, about, manuscript=False),
            limits.budget(answer_tokens, besides=estimate_tokens(text), share=0.4),
            censor,
            paragraphs=[censor.without_leaks(paragraph, MASK) for paragraph in paragraphs],
            masked=censor.leak_in(text) is not None,
            findings=[_discreet(finding, censor, book.language) for finding in findings],
            **assignment(book, chapter, instruction),
        )
        request = request_for(book, "repair", prompt, limits.answer_tokens(answer_tokens), 0.6)

    gate = gate_for(job, request)

    def placed(answer: Repair) -> dict[int, str]:
        asked_for = [patch for patch in answer.patches if patch.paragraph - 1 in named and MASK not in patch.text]
        texts = {patch.paragraph - 1: _PARAGRAPH_NUMBER.sub("", patch.text) for patch in asked_for}
        return {at: gate.admit_patch(new, paragraphs[at]) for at, new in texts.items() if new != paragraphs[at]}

    def is_usable(answer: Repair) -> bool:
        mended = with_patches(text, placed(answer))
        return mended != text and len(mended) > len(text) / 2

    patches = placed(job.ask(request, Repair, is_usable))
    if not review_follows:
        screen(job, list(patches.values()), "\n".join(paragraphs[at] for at in patches))
    with job.read() as book:
        return renumbered(book, with_patches(text, patches), chapter.number, kept=min(patches))


def _discreet(finding: Finding, censor: Censor, language: str) -> Json:
    """Return a finding for the repair prompt, without any secret that the reviewer spelt out in it."""
    secret_cited = any(secret.number in numbers_cited(finding.memory) for secret in censor.secrets)
    if (
        secret_cited
        or (finding.kind == "secret" and censor.secrets)
        or censor.leak_in(f"{finding.problem}\n{finding.fix}")
    ):
        problem, fix = (LABELS.say(language, f"leak.{part}") for part in ("problem", "fix"))
    else:
        problem, fix = finding.problem, finding.fix
    return {"paragraph": finding.paragraph, "problem": problem, "fix": fix}
