"""The style lock: what code can measure of the author's samples, what a model can say of them, and a few excerpts."""

from pydantic import Field

from core.agents.calls import limits_of, plain_request
from core.agents.payloads import GeneratedOutput
from core.book.changesets import Changes, changing
from core.book.details import StyleDetails
from core.book.scope import Book
from core.book.tables.entries import Kind, Origin, Status, Subkind
from core.book.tables.manuscript import Version
from core.llm.output_schema import OutputSchema
from core.llm.prompts.labels import LABELS
from core.memory.guidance.files import guidance_of
from core.memory.ledger import add_entry
from core.tasks.events import Event
from core.tasks.kinds import Outcome, StepKind, TaskKind
from core.tasks.payloads import Arguments
from core.tasks.step_context import StepContext
from core.tasks.tables import QueueName
from core.text.lint.baseline import baseline_of
from core.text.lint.style import style_lines, typical_excerpts
from core.text.strings import estimate_tokens, shorten

MOST_CHAPTERS = 10
LEAST_SAMPLE = {"zh": 300, "en": 200}
_ANSWER_TOKENS, _SAMPLE_TOKENS = 600, 6000


class StyleArguments(Arguments):
    # The ids of chapters' texts. With none, the sample is used.
    versions: list[int] = []
    sample: str = ""


class Style(OutputSchema):
    description: str = Field(min_length=1)


def unlock(changes: Changes) -> None:
    for entry in guidance_of(changes.book, Subkind.STYLE):
        changes.update(entry, status=Status.ARCHIVED)


def learn(job: StepContext) -> Outcome[GeneratedOutput]:
    arguments = StyleArguments.of(job.task)
    return learn_from(job, arguments.versions, arguments.sample)


def learn_from(job: StepContext, version_ids: list[int], sample: str = "") -> Outcome[GeneratedOutput]:
    limits = limits_of(job)
    with job.read() as book:
        texts = [book.get(Version, one).text for one in version_ids] or [sample]
        budget = limits.budget(_ANSWER_TOKENS)
        share = min(1.0, min(_SAMPLE_TOKENS, budget // 2) / estimate_tokens("".join(texts)))
        samples = "\n\n……\n\n".join(text[: int(len(text) * share)] for text in texts)
        request = plain_request(book, limits, "style", _ANSWER_TOKENS, samples=samples)
    description, language = shorten(job.ask(request, Style).description, 900), book.language
    baseline = baseline_of(texts)
    excerpts = [LABELS.say(language, "excerpt", text=" ".join(one.split())) for one in typical_excerpts(texts, most=2)]
    text = "\n".join([description, *style_lines(baseline.traits, language), *excerpts])

    def effects(book: Book) -> None:
        with changing(book, job.actor, "style") as changes:
            unlock(changes)
            details = StyleDetails(baseline=baseline).stored()
            add_entry(changes, Kind.PREFERENCE, text, Origin.PERSON, subkind=Subkind.STYLE, details=details)

    return Outcome(GeneratedOutput(rehearsal=job.runtime.model.rehearsal), effects, events=(Event.STYLE,))


LEARN_STYLE = StepKind("learn_style", learn, GeneratedOutput)
STYLE = TaskKind("style", QueueName.SHORT, StyleArguments, steps=(LEARN_STYLE,), shows_progress=False)
