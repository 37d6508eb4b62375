"""The steps that build a chapter's prompt, draft the chapter and save it as a candidate."""

from sqlalchemy import select

from core.agents.calls import INVENTIVE, chapter_of, embedded_for, limits_of, text_to_keep
from core.agents.drafting.length import finished, fitted
from core.agents.drafting.sifting import sift
from core.agents.gate import Admitted, discarded, gate_for
from core.agents.payloads import ChapterArguments, DraftContext, Drafted, Manifest, Saved
from core.agents.steering import instruction_of, steering_of
from core.book.chapters import add_candidate, check_finished, first_half_written, is_written, versions_of
from core.book.details import title_of
from core.book.forms import form_of
from core.book.scope import Book
from core.book.scripts import renumbered, script_of
from core.book.tables.history import Changeset
from core.book.tables.manuscript import Chapter, Version, VersionStatus
from core.context.assemble import Prompt
from core.context.chapter_prompts import (
    SoFar,
    assignment,
    continuation_prompt,
    draft_prompt,
    plan_text,
    tokens_to_write,
)
from core.db.base import Json
from core.llm.interface import Answer, Request
from core.memory.outline import beats_of
from core.memory.secrets import Censor, secrets_kept
from core.memory.spoilers import Spoilers
from core.tasks.kinds import Outcome
from core.tasks.step_context import StepContext
from core.tasks.tables import Step, StepStatus, Task
from core.text.errors import UserError
from core.text.seams import continued, without_repeats
from core.text.strings import length_of, paragraphs_of, shorten

# A draft that cannot be brought to this share of its length is no chapter.
_LEAST_SHARE = 0.25
# What is struck from a prompt leaves room for more, which is sifted in turn.
_MOST_SIFTINGS = 3


def check_still_wanted(book: Book, task: Task, chapter: Chapter) -> None:
    """Raise `UserError` if the book has changed so much since the task was queued that it must not write."""
    number = chapter.number or 0
    if chapter.current_version_id != ChapterArguments.of(task).replaces:
        raise UserError("chapter_changed", chapter=number)
    if number > 1 and not chapter.current_version_id and not is_written(book, number - 1):
        raise UserError("earlier_chapter_missing", chapter=number - 1)
    if not chapter.current_version_id and (half := first_half_written(book)) and half.position < chapter.position:
        check_finished(half)


def load_context(job: StepContext) -> Outcome[DraftContext]:
    with job.read() as book:
        check_still_wanted(book, job.task, chapter_of(book, job.task))
        base = text_to_keep(book, job.task)
    context = context_for(job, instruction_of(job.task), SoFar(base.id, base.text) if base else None)
    return Outcome(context.model_copy(update={"steering_heard": len(steering_of(job.task))}))


def context_for(job: StepContext, instruction: str, so_far: SoFar | None) -> DraftContext:
    limits = limits_of(job)
    with job.read() as book:
        chapter = chapter_of(book, job.task)
        assigned = assignment(book, chapter, instruction)
        plan = plan_text(assigned)
    embedded = embedded_for(job, plan)

    def built() -> Prompt:
        with job.read() as book:
            chapter = chapter_of(book, job.task)
            if so_far:
                return continuation_prompt(book, chapter, instruction, so_far, limits, embedded.vector)
            return draft_prompt(book, chapter, instruction, limits, embedded.vector)

    prompt = built()
    for _ in range(_MOST_SIFTINGS):
        if not sift(job, prompt):
            break
        prompt = built()
    with job.read() as book:
        chapter = chapter_of(book, job.task)
        beats, secrets = beats_of(book, chapter), secrets_kept(book, chapter)
        parts = [assigned[part] for part in ("beats", "instruction") if assigned[part] != prompt.material[part]]
        struck = "\n".join(parts)
        secret = Censor(secrets).leak_in(struck) or Spoilers(book, secrets).secret_in(struck)
    if secret and not so_far and not (prompt.material["beats"] + prompt.material["instruction"]).strip():
        raise UserError("plan_is_secret", entry=secret.label)
    return DraftContext(
        messages=prompt.messages,
        manifest=Manifest(**prompt.manifest, beats=beats.id if beats else None, embeddings_outage=embedded.outage),
        assignment={name: value for name, value in prompt.material.items() if name not in ("memory", "so_far")},
        language=book.language,
        form=form_of(book).key,
        steering_heard=0,
        base=so_far.version_id if so_far else None,
        struck_for=secret.label if secret else None,
    )


def context_is_stale(book: Book, steps: dict[str, Step]) -> bool:
    """Whether a retry rebuilds the prompt. That is free, and a draft is paid for again only if the prompt differs."""
    if steps["draft"].status != StepStatus.COMPLETED:
        return True
    if steps["extract_memory"].attempts:
        return False  # the chapter is in the book
    # These move lines about in a prompt without changing what it says.
    telling = select(Changeset.id).where(Changeset.reason.not_in(("pin", "unpin", "dream")))
    return book.first(telling.where(Changeset.created_at > (steps["load_context"].started_at or 0))) is not None


def draft(job: StepContext) -> Outcome[Drafted]:
    return Outcome(draft_from(job, job.output("load_context", DraftContext)))


def draft_from(job: StepContext, context: DraftContext, *, fits: bool = True) -> Drafted:
    assigned, language = context.assignment, context.language
    request = Request(
        "append" if context.base else "draft",
        language,
        context.messages,
        limits_of(job).answer_tokens(tokens_to_write(assigned["length"], language)),
        INVENTIVE,
        material=assigned,
        form=context.form,
    )
    if context.base:
        return _continued(job, request, context.base, fits=fits)

    gate, asked = gate_for(job, request), assigned["length"]

    def story_in(answer: Answer) -> Admitted:
        return gate.admit_chapter(answer.text, asked, assigned["chapter_title"])

    answer = job.ask_text(request, story_in)
    text, removed = story_in(answer)
    text, longest = fitted(job, request, finished(job, request, text) if answer.cut_off else text)
    if length_of(text, language) < asked * _LEAST_SHARE:
        raise discarded(job, UserError("draft_too_short", said=shorten(text, 160)))
    with job.read() as book:
        text = renumbered(book, text, assigned["number"])
    return Drafted(text=text, untightened=longest, removed=removed, rehearsal=job.runtime.model.rehearsal)


def _continued(job: StepContext, request: Request, base_id: int, *, fits: bool) -> Drafted:
    """Return a version's text with the model's new part. Only that part is gated and brought to its length."""
    with job.read() as book:
        so_far = book.get(Version, base_id).text
    gate = gate_for(job, request)

    def new_in(text: str) -> str:
        if not (new := text if gate.rehearsal else without_repeats(so_far, text)):
            raise UserError("nothing_new")
        return new

    def story_in(answer: Answer) -> Admitted:
        # The repeats go first, so that the author's own words are not held against the answer.
        text, removed = gate.admit(new_in(gate.unwrapped(answer.text, request.material["chapter_title"])))
        return Admitted(new_in(text) if removed else text, removed)

    answer = job.ask_text(request, story_in)
    first, removed = story_in(answer)
    text = finished(job, request, first) if answer.cut_off else first
    text = fitted(job, request, text)[0] if fits else text
    text = text if text == first else new_in(text)
    with job.read() as book:
        script = script_of(book, so_far)
        whole = continued(so_far, text, new_line=bool(script and script.is_left_for(text)))
        whole = renumbered(book, whole, request.material["number"], kept=len(paragraphs_of(so_far)))
    return Drafted(text=whole, untightened="", removed=removed, rehearsal=gate.rehearsal)


def save(job: StepContext) -> Outcome[Saved]:
    drafted = job.output("draft", Drafted)

    def effects(book: Book) -> Saved:
        chapter = chapter_of(book, job.task)
        for earlier in versions_of(book, chapter):
            if earlier.status == VersionStatus.CANDIDATE:
                earlier.status = VersionStatus.REJECTED
        beats = beats_of(book, chapter)
        base = text_to_keep(book, job.task)
        fields: Json = {"title": (base and base.title) or title_of(beats), "origin": "draft"}
        fields |= {"rehearsal": drafted.rehearsal, "task_id": job.task.id}
        if drafted.untightened:  # it was paid for, and somebody may prefer it
            add_candidate(book, chapter, text=drafted.untightened, **fields).status = VersionStatus.REJECTED
        return Saved(version=add_candidate(book, chapter, text=drafted.text, **fields).id)

    return Outcome(effects=effects)
