"""The model's review. Findings are placed in the chapter by their quotations, and cite only what it was shown."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from core.agents.calls import EXACT, embedded_for, limits_of, request_for
from core.agents.findings import NOT_STORY, Finding, with_others
from core.agents.review.sheet_checks import against_sheets
from core.book.tables.manuscript import Chapter
from core.context.assemble import assemble
from core.context.chapter_prompts import (
    assignment,
    open_knowledge,
    plan_text,
    secret_lines,
    sheet_instruction_tokens,
    with_cached_prefix,
)
from core.context.gather import found_among, gather_against
from core.context.notes import notes_about
from core.llm.output_schema import OutputSchema, lenient
from core.llm.prompts.labels import LABELS
from core.memory.entities import names_in
from core.memory.ledger import numbers_cited
from core.memory.secrets import secrets_kept
from core.memory.sheets.reports import SheetReport, TimeReport
from core.tasks.step_context import StepContext
from core.text.quotations import Evidence, Source
from core.text.strings import estimate_tokens, shorten

_ANSWER_TOKENS = 4000
_MOST_ADVICE = 12
_KINDS = (
    *("character", "knowledge", "ability", "detail", "time", "world", "place"),
    *("secret", "beats", "join", "viewpoint", "instruction", "pace", "hook", NOT_STORY),
)
# Matters of taste never hold a chapter up.
_TASTE = ("pace", "hook")


class Remark(OutputSchema):
    quote: str = ""
    problem: str
    kind: Annotated[str, lenient("")] = ""
    memory: Annotated[str, lenient("")] = ""
    against: Annotated[str, lenient("")] = ""
    # A remark counts as serious unless the reviewer plainly says that it is not.
    serious: Annotated[bool, lenient(True)] = True
    fix: str = ""


class Review(OutputSchema):
    """The reviewer's answer. A cut-off one is never used in part, since the missing part may hold the error."""

    # The first sentence of each passage that is not story.
    not_story: list[str] = []
    findings: list[Remark]
    # What the chapter does to the sheets, for code to check.
    time: Annotated[TimeReport | None, lenient(None)] = None
    sheets: Annotated[SheetReport | None, lenient(None)] = None


class Reading(NamedTuple):
    findings: list[Finding]
    # The ids of the entries that resemble the text.
    found: list[int]
    sheets: SheetReport | None = None


def read_critically(
    job: StepContext, chapter_id: int, text: str, instruction: str = "", steering: Sequence[str] = ()
) -> Reading:
    limits = limits_of(job)
    embedded = embedded_for(job, text)
    with job.read() as book:
        chapter = book.get(Chapter, chapter_id)
        assigned = assignment(book, chapter, instruction)
        items = open_knowledge(book, chapter, gather_against(book, chapter, text, plan_text(assigned), embedded.vector))
        items += notes_about(book, text, embedded.vector)
        besides = estimate_tokens(text) + sheet_instruction_tokens(book.language)
        items, budget = with_cached_prefix(items, limits, _ANSWER_TOKENS, besides=besides, share=1)
        prompt = assemble(
            book,
            "review",
            items,
            budget,
            text=text,
            steering=steering,
            secrets=secret_lines(book, chapter),
            **assigned,
        )
        request = request_for(book, "review", prompt, limits.answer_tokens(_ANSWER_TOKENS), EXACT)
        resembling = found_among(items)
        secrets = [secret.label for secret in secrets_kept(book, chapter)]
        names = names_in(book, text)
    answer = job.ask(request, Review)
    source, shown = Source(text), "".join(message.content for message in prompt.messages)
    problem, fix = (LABELS.say(request.locale, f"not_story.{part}") for part in ("problem", "fix"))
    intrusions = [Remark(quote=quote, problem=problem, fix=fix, kind=NOT_STORY) for quote in answer.not_story if quote]
    findings = [
        _finding(remark, source.locate(remark.quote, names), shown, secrets)
        for remark in (*intrusions, *answer.findings)
        if remark.problem or remark.fix
    ]
    with job.read() as book:
        chapter = book.get(Chapter, chapter_id)
        computed = against_sheets(book, chapter, text, names, answer.sheets or SheetReport(), answer.time)
    findings = with_others(computed, findings)
    advice = [finding for finding in findings if not finding.serious]
    return Reading(
        [*(finding for finding in findings if finding.serious), *advice[:_MOST_ADVICE]], resembling, answer.sheets
    )


def _finding(remark: Remark, found: Evidence | None, shown: str, secrets: list[str]) -> Finding:
    labels = [f"M{number}" for number in numbers_cited(remark.memory) if "m" in remark.memory.lower()]
    # A secret comes first: the repair must know not to repeat what the reviewer said of it.
    cited = sorted((label for label in labels if f"[{label}]" in shown), key=lambda label: label not in secrets)
    return Finding(
        found.quotation if found else "",
        found.paragraph if found else 0,
        shorten(remark.problem or remark.fix, 300),
        shorten(remark.fix, 300) if remark.problem else "",
        memory=cited[0] if cited else "",
        serious=(remark.serious and remark.kind not in _TASTE) or (remark.kind == "secret" and bool(secrets)),
        kind=remark.kind if remark.kind in _KINDS else "",
        placed=found is not None,
        misquotation="" if found else shorten(remark.quote, 300),
        against=shorten(remark.against, 300),
    )
