"""The arguments of a chapter's task and the outputs of its steps, which several agents read."""

from config.forms import NOVEL
from core.agents.findings import Finding
from core.db.base import Json
from core.llm.interface import Message
from core.memory.sheets.reports import SheetReport
from core.tasks.payloads import Arguments, Output, Payload


class Instructed(Arguments):
    instruction: str = ""


class ChapterArguments(Instructed):
    # The id of the version that was current when it was asked for. No other is overwritten.
    replaces: int | None = None
    # That version is half written, and is to be completed with every word of it kept.
    completes: bool = False
    # Instructions that people have added since.
    steering: list[str] = []
    # The id of a version that a person accepted despite its faults.
    kept: int | None = None
    # The id of a version whose review failed and is to be tried again.
    unreviewed: int = 0

    @property
    def rewrites(self) -> bool:
        return bool(self.replaces) and not self.completes


class GeneratedOutput(Output):
    # The rehearsal model made it.
    rehearsal: bool = False


class Manifest(Payload):
    budget: int
    tokens: int
    used: list[Json]
    left_out: list[Json]
    pins_left_out: int
    beats: int | None
    embeddings_outage: bool


class ContextRecord(Output):
    """What is kept of a `DraftContext` once retention has dropped the prompt."""

    manifest: Manifest
    assignment: Json
    language: str
    form: str = NOVEL
    steering_heard: int
    # The label of a secret that was struck from the plan or the instruction.
    struck_for: str | None
    # The id of the version that the draft goes on from.
    base: int | None = None


class DraftContext(ContextRecord):
    messages: tuple[Message, ...]


class DraftRecord(GeneratedOutput):
    """What is kept of a `Drafted` once retention has dropped the text."""

    removed: list[str] = []


class Drafted(DraftRecord):
    text: str
    untightened: str


class Saved(Output):
    version: int


class Reviewed(GeneratedOutput):
    """The output of a review or a repair. What a repair leaves unset stands as the review gave it."""

    version: int | None = None
    findings: list[Finding] = []
    mended: list[Finding] = []
    # None: true only if the review step finished.
    reviewed: bool | None = None
    # The ids of the entries that resemble the text.
    found: list[int] | None = None
    # What the reviewer says that the version does to the sheets.
    sheets: SheetReport | None = None
    steering_heard: int = 0


class Remembered(Output):
    """The ids of the entries that reading a chapter made, and pairs of names that may be one person's."""

    added: list[int] = []
    conflicts: list[int] = []
    unverified: list[int] = []
    namesakes: list[tuple[str, str]] = []
