"""Review with evidence, and repair of only the paragraphs that it names."""

from dataclasses import asdict

from core.context.assemble import assemble
from core.context.chapter_prompts import assignment, open_knowledge, secret_lines
from core.context.gather import gather
from core.errors import Problem
from core.manuscript.chapters import add_candidate
from core.manuscript.tables import Version, VersionStatus
from core.memory.evidence import Source
from core.memory.secrets import Censor, secrets_kept
from core.prompts.render import LABELS
from core.shapes import Shape
from core.storage.base import Json
from core.tasks.job import Job
from core.tasks.kinds import SKIPPED, Outcome
from core.text import estimate_tokens, paragraphs_of, sentences_of, shorten
from core.workspaces.book import Book
from core.writing.asking import EXACT, chapter_of, limits_of, request_for
from core.writing.findings import Finding
from core.writing.patching import patched
from core.writing.steering import instruction_of, steering_of

_REVIEW_TOKENS = 1500


class Remark(Shape):
    quote: str
    problem: str
    memory: str = ""
    serious: bool = False
    fix: str = ""


class Review(Shape):
    findings: list[Remark]


def review(job: Job) -> Outcome:
    findings = [asdict(finding) for finding in _review(job, job.outputs["draft"]["text"])]
    return Outcome({"findings": findings, "steering_heard": len(steering_of(job.task))})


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
            steering=steering_of(job.task)[job.outputs["load_context"]["steering_heard"] :],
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
        chapter = chapter_of(book, job.task)
        censor = Censor(secrets_kept(book, chapter))
    reviewed = [Finding(**finding) for finding in job.outputs.get("review", {}).get("findings", [])]
    heard = (job.outputs.get("review") or job.outputs["load_context"])["steering_heard"]
    if len(steering_of(job.task)) > heard:
        reviewed = _review(job, text)
    before = _leaks(text, censor, book.language) + reviewed
    if not _serious(before):
        return SKIPPED
    unrepaired = {"findings": [asdict(finding) for finding in before], "mended": 0}
    try:
        mended = patched(job, chapter.id, text, _serious(before), instruction_of(job.task))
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
