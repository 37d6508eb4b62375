"""The arguments and outputs of revisions and impact reports."""

from core.agents.findings import Finding
from core.agents.payloads import ChapterArguments, GeneratedOutput, Instructed
from core.agents.revision.changes import Turnabout
from core.agents.revision.impact_candidates import ImpactCandidate
from core.tasks.payloads import Arguments, Output, Payload


class Selection(Payload):
    """A passage: the id of a version, and offsets in characters into its text. An empty one is a place to insert at."""

    version: int
    start: int
    end: int

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


class DrawingArguments(ChapterArguments):
    count: int
    # With none, the whole chapter is drawn.
    selection: Selection | None = None
    ending: bool = False
    # Whether an insertion goes on with an unfinished sentence, and so starts no paragraph.
    runs_on: bool = False
    # How 0.1.0 stored an ending: the id of a version, and the first paragraph to replace.
    base: int | None = None
    start: int = 0


class Edit(Payload):
    chapter: int
    # What to mend with the least change. With neither these nor selections, the paragraphs are located first.
    findings: list[Finding]
    # What to write anew, in order and apart from each other.
    selections: list[Selection] = []
    # The id of the version to edit, if not the current one.
    draft: int | None = None
    # Wishes whose paragraphs have yet to be located.
    unplaced: str = ""


class PlanEdit(Payload):
    entry: int
    was: str
    now: str


class RevisionArguments(Instructed):
    edits: list[Edit]


class PatchArguments(RevisionArguments):
    plans: list[PlanEdit] = []


class ChangeArguments(Arguments):
    """The change to follow up: a changeset's id, or a statement that holds from the task's chapter on."""

    changeset: int | None = None
    statement: str | None = None
    # The id of a task whose report this one takes over, to read more chapters whole.
    continues: int | None = None


class Placed(Output):
    findings: list[Finding]
    selections: list[Selection] = []


class Rewording(Payload):
    """The ids of a chapter's version before and after."""

    base: int
    version: int


class Revised(Output):
    revised: list[Rewording]
    plans: list[PlanEdit]
    # The ids of the chapters that could not be patched.
    failed: list[int]


class Suspect(Payload):
    text: str
    chapter_id: int | None
    paragraph: int | None
    entry_id: int | None
    # None if no model has judged it.
    affected: bool | None
    why: str = ""
    fix: str = ""


class Impact(GeneratedOutput):
    changeset: int | None
    # Whether any chapter or plan comes after the change.
    ahead: bool
    source: ImpactCandidate | None = None
    changes: list[Turnabout]
    suspects: list[Suspect]
    # The ids of the chapters that were drafted with what changed in view.
    informed: list[int] = []
    # The ids of the later chapters that were read whole, and of the others, likeliest first.
    read: list[int] = []
    unread: list[int] = []
