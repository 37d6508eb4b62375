"""The models of `Entry.details`, by subkind. Their field names are stored keys, and chapters are named by id."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from core.book.tables.entries import Entry, Kind, Subkind
from core.db.base import Json
from core.text.lint.baseline import Baseline


class Details(BaseModel):
    """What any entry may have. Unknown keys are kept, so that a change to one field loses no other."""

    model_config = ConfigDict(extra="allow")

    # The number of the entry whose slot this one shares, when it has no attribute.
    line: int | None = None
    title: str = ""
    # The id of the entry that was kept when this one was archived.
    duplicate_of: int | None = None
    # The number of the part of a note that the entry's quotation is from.
    from_note: int | None = None
    # Its kind among the form's `points`.
    point: str = ""
    # By side, the name that a person had in this entry, before a later chapter revealed them to be somebody else.
    known_as: dict[str, str] = {}
    # A checksum of its text as a template laid it down.
    as_laid: int | None = None

    @classmethod
    def of(cls, entry: Entry) -> Self:
        """Return a copy of an entry's details. To change them, give `stored()` to a changeset."""
        return cls.model_validate(entry.details or {})

    def stored(self) -> Json:
        """Return the JSON to store: only the fields that were read or set, so that defaults make no change."""
        return self.model_dump(mode="json", exclude_unset=True)


class ThreadDetails(Details):
    # Set once a person has steered the thread: where the story last moved it, or None for before the first chapter.
    moved_in: int | None = None
    due: int | None = None
    snoozed: int | None = None


class StretchDetails(Details):
    """A volume or a direction, which runs from the entry's chapter to `last`."""

    last: int


class BlurbDetails(Details):
    tags: list[str] = []


class RuleDetails(Details):
    agent: str


class AnswerDetails(Details):
    # The interview's task, and the question's index in it or -1 for the whole round.
    round: StrictInt
    index: StrictInt
    answer: str


class WeekDetails(Details):
    # Numbers, not ids: the log records what the chapters were called then.
    chapters: list[StrictInt]
    reasons: dict[str, StrictInt]


class SkillFields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str
    description: str
    steps: list[str]
    first_chapters: StrictInt = 0


class SkillDetails(Details):
    skill: SkillFields
    enabled: StrictBool


class TemplateDetails(Details):
    key: str
    form: str


class StyleDetails(Details):
    baseline: Baseline


class WaiverDetails(Details):
    kind: str
    memory: str
    problem: str
    quotation: str


class SummaryDetails(Details):
    # The chapter was read for the sheets too, which release 0.1.0 did not do.
    sheets: StrictBool = False


class ClockDetails(Details):
    # Story days since the first, and the date as month, day and whether it is a solar one.
    day: int = 0
    date: tuple[Annotated[int, Field(ge=0, le=12)], Annotated[int, Field(ge=1, le=31)], bool] | None = None


class DueDetails(Details):
    # The date in the story's words, and as `ClockDetails.day` counts.
    when: str = ""
    day: int | None = None
    done: bool = False
    # It passes by itself, as a cooldown does, so nobody can miss it.
    lapses: bool = False


class AmountDetails(DueDetails):
    op: Literal["gain", "spend", "total"]
    amount: float = Field(ge=0, le=1e23)
    unit: str = ""
    # The larger units that the sum was told in, as 两 for "3两200文".
    larger: list[str] = []
    vague: bool = False


class HoldingDetails(Details):
    state: Literal["held", "lent", "pawned", "kept", "spent", "destroyed", "lost"]


class KnowledgeDetails(Details):
    knows: bool


class TrackingDetails(Details):
    on: bool


class NoteDetails(Details):
    """A part of a note."""

    note: str = ""
    part: int = 0
    # The white space before it.
    lead: str = ""
    # Numbers, not ids: the chapters as the note's headings call them.
    span: tuple[int, int] | None = None
    # A checksum of its text as it was when it was read into memory.
    learnt: int | None = None


_MODELS: dict[str, type[Details]] = {
    Subkind.CHAPTER: SummaryDetails,
    Subkind.CLOCK: ClockDetails,
    Subkind.AMOUNT: AmountDetails,
    Subkind.DEBT: AmountDetails,
    Subkind.DEADLINE: DueDetails,
    Subkind.HOLDING: HoldingDetails,
    Subkind.KNOWLEDGE: KnowledgeDetails,
    Subkind.TRACKING: TrackingDetails,
    Subkind.OPEN: ThreadDetails,
    Subkind.PAID: ThreadDetails,
    Subkind.DROPPED: ThreadDetails,
    Subkind.VOLUME: StretchDetails,
    Subkind.DIRECTION: StretchDetails,
    Subkind.BLURB: BlurbDetails,
    Subkind.AGENT_RULE: RuleDetails,
    Subkind.ANSWER: AnswerDetails,
    Subkind.WEEK: WeekDetails,
    Subkind.SKILL: SkillDetails,
    Subkind.TEMPLATE: TemplateDetails,
    Subkind.STYLE: StyleDetails,
    Subkind.WAIVER: WaiverDetails,
}


def details_model(subkind: str, kind: str = "") -> type[Details]:
    return NoteDetails if kind == Kind.NOTE else _MODELS.get(subkind, Details)


def title_of(entry: Entry | None) -> str:
    return Details.of(entry).title if entry else ""
