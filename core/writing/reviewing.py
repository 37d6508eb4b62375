"""Review with evidence, and repair of only the paragraphs that it names."""

import re
from dataclasses import asdict, dataclass

from core.context.assemble import assemble
from core.context.chapter_prompts import assignment, open_knowledge, secret_lines
from core.context.gather import gather
from core.errors import Problem
from core.manuscript.chapters import add_candidate
from core.manuscript.tables import Version, VersionStatus
from core.memory.evidence import Source
from core.memory.ledger import numbers_cited
from core.memory.secrets import MASK, Censor, secrets_kept
from core.prompts.render import LABELS
from core.shapes import Shape
from core.storage.base import Json
from core.tasks.job import Job
from core.tasks.kinds import SKIPPED, Outcome
from core.text import estimate_tokens, paragraphs_of, sentences_of, shorten
from core.workspaces.book import Book
from core.writing.asking import EXACT, chapter_of, limits_of, request_for

_REVIEW_TOKENS, _REPAIR_TOKENS = 1500, 3000
_PARAGRAPH_NUMBER = re.compile(r"^\[\d+\]\s*")


class Remark(Shape):
    quote: str
    problem: str
    memory: str = ""
    serious: bool = False
    fix: str = ""


class Review(Shape):
    findings: list[Remark]


class Patch(Shape):
    paragraph: int
    text: str


class Repair(Shape):
    patches: list[Patch]


@dataclass(frozen=True)
class Finding:
    quotation: str
    paragraph: int
    problem: str
    fix: str
    memory: str
    serious: bool


def review(job: Job) -> Outcome:
    return Outcome({"findings": [asdict(finding) for finding in _review(job, job.outputs["draft"]["text"])]})


def _review(job: Job, text: str) -> list[Finding]:
    limits = limits_of(job)
    with job.read() as book:
        chapter = chapter_of(book, job.task)
        prompt = assemble(
            book,
            "review",
            open_knowledge(book, chapter, gather(book, chapter, text)),
            limits.budget(_REVIEW_TOKENS, besides=estimate_tokens(text), share=0.6),
            text=text,
            secrets=secret_lines(book, chapter),
            **assignment(book, chapter, job.task.arguments["instruction"]),
        )
        request = request_for(book, "review", prompt, limits.answer_tokens(_REVIEW_TOKENS), EXACT)
    source = Source(text)
    return [
        Finding(
            found.quotation, found.paragraph, shorten(remark.problem, 300), remark.fix, remark.memory, remark.serious
        )
        for remark in job.ask(request, Review).findings[:12]
        if remark.problem and (found := source.find(remark.quote))
    ]


def _leaks(text: str, censor: Censor, language: str) -> list[Finding]:
    """Needs no model, so it holds even when the review failed."""
    problem, fix = (LABELS.say(language, f"leak.{part}") for part in ("problem", "fix"))
    return [
        Finding(sentence.strip(), index, problem, fix, secret.label, serious=True)
        for index, paragraph in enumerate(paragraphs_of(text))
        if censor.leak_in(paragraph)
        for sentence in sentences_of(paragraph)
        if (secret := censor.leak_in(sentence))
    ]


def repair(job: Job) -> Outcome:
    """Its output names the version to keep, and what is still wrong with it."""
    text = job.outputs["draft"]["text"]
    with job.read() as book:
        censor = Censor(secrets_kept(book, chapter_of(book, job.task)))
    reviewed = [Finding(**finding) for finding in job.outputs.get("review", {}).get("findings", [])]
    before = _leaks(text, censor, book.language) + reviewed
    if not _serious(before):
        return SKIPPED
    unrepaired = {"findings": [asdict(finding) for finding in before], "mended": 0}
    try:
        mended = _patched(job, text, _serious(before), censor)
    except Problem as problem:
        return Outcome(unrepaired, warning=problem)
    after, warning = _leaks(mended, censor, book.language), None
    try:
        after += _review(job, mended)
    except Problem as problem:
        source, warning = Source(mended), problem
        after += [finding for finding in reviewed if source.find(finding.quotation)]
    better = len(_serious(after)) < len(_serious(before))

    def effects(book: Book) -> Json:
        first = book.get(Version, job.outputs["save"]["version"])
        fields: Json = {"title": first.title, "text": mended, "origin": "repair"}
        second = add_candidate(
            book, chapter_of(book, job.task), **fields, rehearsal=first.rehearsal, task_id=job.task.id
        )
        (first if better else second).status = VersionStatus.REJECTED
        count = len(_serious(before)) - len(_serious(after))
        return {"version": second.id, "findings": list(map(asdict, after)), "mended": count} if better else unrepaired

    return Outcome(effects=effects, warning=warning)


def _serious(findings: list[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.serious]


def _patched(job: Job, text: str, findings: list[Finding], censor: Censor) -> str:
    limits, paragraphs = limits_of(job), paragraphs_of(text)
    named = {finding.paragraph for finding in findings}
    with job.read() as book:
        chapter = chapter_of(book, job.task)
        discreet = [_discreet(finding, censor, book.language) for finding in findings]
        about = "\n".join([*(paragraphs[index] for index in sorted(named)), *(found.problem for found in findings)])
        prompt = assemble(
            book,
            "repair",
            gather(book, chapter, about, manuscript=False),
            limits.budget(_REPAIR_TOKENS, besides=estimate_tokens(text), share=0.4),
            censor,
            paragraphs=[censor.without_leaks(paragraph, MASK) for paragraph in paragraphs],
            masked=censor.leak_in(text) is not None,
            findings=discreet,
            **assignment(book, chapter, job.task.arguments["instruction"]),
        )
        request = request_for(book, "repair", prompt, limits.answer_tokens(_REPAIR_TOKENS), 0.6)

    def applied(answer: Repair) -> str:
        mended = list(paragraphs)
        for patch in answer.patches:
            if patch.paragraph - 1 in named and MASK not in patch.text:
                mended[patch.paragraph - 1] = _PARAGRAPH_NUMBER.sub("", patch.text)
        return "\n\n".join(paragraphs_of("\n".join(mended)))

    def is_usable(answer: Repair) -> bool:
        return applied(answer) != text and len(applied(answer)) > len(text) / 2

    return applied(job.ask(request, Repair, is_usable))


def _discreet(finding: Finding, censor: Censor, language: str) -> Json:
    """The reviewer knows the secrets, and may spell one out while objecting to it."""
    secret_cited = any(secret.number in numbers_cited(finding.memory) for secret in censor.secrets)
    if secret_cited or censor.leak_in(f"{finding.problem}\n{finding.fix}"):
        problem, fix = (LABELS.say(language, f"leak.{part}") for part in ("problem", "fix"))
    else:
        problem, fix = finding.problem, finding.fix
    return {"paragraph": finding.paragraph, "problem": problem, "fix": fix}
