"""The model's review. It is believed only where it quotes the chapter, and cites only what it was shown."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, NamedTuple

from core.context.assemble import assemble
from core.context.chapter_prompts import assignment, open_knowledge, plan_text, secret_lines, with_settled_whole
from core.context.gather import found_among, gather_against
from core.context.meaning import meaning_of
from core.manuscript.tables import Chapter
from core.memory.evidence import Source
from core.memory.ledger import numbers_cited
from core.memory.secrets import secrets_kept
from core.shapes import Shape, lenient
from core.tasks.job import Job
from core.text import estimate_tokens, shorten
from core.writing.asking import EXACT, limits_of, request_for
from core.writing.findings import Finding

_ANSWER_TOKENS = 2000
_MOST_FINDINGS = 12
_KINDS = (
    *("character", "knowledge", "ability", "detail", "time", "world", "place"),
    *("secret", "beats", "join", "viewpoint", "instruction", "pace", "hook"),
)
# Matters of taste never hold a chapter up.
_TASTE = ("pace", "hook")


class Remark(Shape):
    quote: str
    problem: str
    kind: Annotated[str, lenient("")] = ""
    memory: Annotated[str, lenient("")] = ""
    serious: bool = False
    fix: str = ""


class Review(Shape):
    usable_in_part: ClassVar[str] = "findings"

    findings: list[Remark]


class Reading(NamedTuple):
    findings: list[Finding]
    # The ids of the entries that resemble the text.
    found: list[int]


def read_critically(
    job: Job, chapter_id: int, text: str, instruction: str = "", steering: Sequence[str] = ()
) -> Reading:
    limits, studio = limits_of(job), job.studio
    meaning = meaning_of(studio.database, studio.embedder, job.task.workspace_id, text, job.stop)
    with job.read_before(chapter_id) as book:
        chapter = book.get(Chapter, chapter_id)
        assigned = assignment(book, chapter, instruction)
        pieces = open_knowledge(book, chapter, gather_against(book, chapter, text, plan_text(assigned), meaning.vector))
        pieces, budget = with_settled_whole(pieces, limits, _ANSWER_TOKENS, besides=estimate_tokens(text), share=0.7)
        prompt = assemble(
            book,
            "review",
            pieces,
            budget,
            text=text,
            steering=steering,
            secrets=secret_lines(book, chapter),
            **assigned,
        )
        request = request_for(book, "review", prompt, limits.answer_tokens(_ANSWER_TOKENS), EXACT)
        resembling = found_among(pieces)
        secrets = [secret.label for secret in secrets_kept(book, chapter)]
    source, shown, findings = Source(text), "".join(message.content for message in prompt.messages), []
    for remark in job.ask(request, Review).findings[:_MOST_FINDINGS]:
        if remark.problem and (found := source.find(remark.quote)):
            labels = [f"M{number}" for number in numbers_cited(remark.memory) if "m" in remark.memory.lower()]
            # A secret comes first: the repair must know not to repeat what the reviewer said of it.
            cited = sorted((label for label in labels if f"[{label}]" in shown), key=lambda label: label not in secrets)
            finding = Finding(
                found.quotation,
                found.paragraph,
                shorten(remark.problem, 300),
                shorten(remark.fix, 300),
                memory=cited[0] if cited else "",
                serious=remark.serious and remark.kind not in _TASTE,
                kind=remark.kind if remark.kind in _KINDS else "",
            )
            findings.append(finding)
    return Reading(findings, resembling)
