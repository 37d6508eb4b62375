"""A folder's records, which hold no database id. Every later release must read these fields, so only add to them.

They check no more than the product does, or a book could be exported and then refused.
"""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal, NamedTuple
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field

from config.forms import NOVEL
from core.book.chapters import MAX_CHAPTERS
from core.book.directory import MAX_TITLE
from core.book.tables.entries import Kind, Origin, Status, Subkind
from core.book.tables.manuscript import SPACING, VersionStatus
from core.db.base import Json
from core.text.strings import letters_of

FORMAT = 1

# The keys of an entry's details that hold a database id, and that a folder gives as a place or an entry's number.
CHAPTER_DETAILS = ("last", "due", "snoozed", "moved_in")
ENTRY_DETAILS = ("duplicate_of",)


def place_at(position: int) -> str:
    """Name a position: "12" is chapter 12, and "12+1" the first unnumbered section after it."""
    number, extra = divmod(position, SPACING)
    return f"{number}+{extra}" if extra else str(number)


def position_of(place: str) -> int:
    number, _, extra = place.partition("+")
    position = int(number) * SPACING + int(extra or 0)
    if not (position > 0 and 0 <= int(number) <= MAX_CHAPTERS and 0 <= int(extra or 0) < SPACING):
        raise ValueError(place)
    return position


def _zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, OSError):
        raise ValueError(name) from None


def _name(name: str) -> str:
    if not letters_of(name):
        raise ValueError(name)
    return name


def _moment(moment: datetime) -> datetime:
    if not 1970 <= moment.year < 9000:
        raise ValueError(moment)
    return moment


Place = Annotated[str, BeforeValidator(lambda place: place_at(position_of(str(place))))]
Number = Annotated[int, Field(ge=1, lt=10**9)]
Count = Annotated[int, Field(ge=0, lt=10**9)]
Moment = Annotated[AwareDatetime, AfterValidator(_moment)]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid")


class About(Record):
    inkroom: int
    title: str = Field("", max_length=MAX_TITLE)
    language: Literal["zh", "en"]
    form: str = Field(NOVEL, max_length=100)
    time_zone: Annotated[str, AfterValidator(_zone)]
    # An entry's number is never used again, even if the entry did not travel.
    last_entry: Count = 0
    tidied_to: Count = 0
    planned: list[Literal["world", "cast"]] = []
    # Of each view as it was written, to tell whether a person has edited it.
    checksums: dict[str, str] = {}


class Text(Record):
    """A version of a chapter."""

    title: str = Field("", max_length=1000)
    version: Number = 1
    status: VersionStatus = VersionStatus.CURRENT
    volume: str = ""
    published: bool = False
    unfinished: bool = False
    # Memory was last read from this version.
    remembered: bool = False
    origin: str = Field("person", pattern=r"^[a-z_]{1,30}$")
    rehearsal: bool = False
    created: Moment | None = None
    checksum: str = ""
    text: str


class Name(Record):
    name: Annotated[str, AfterValidator(_name)]
    since: Place | None = None
    by_person: bool = False


class Subject(Record):
    """An entity."""

    # Given only where two have one name, and the heading tells them apart.
    name: str = ""
    kind: str = "person"
    names: list[Annotated[Name, BeforeValidator(lambda one: {"name": one} if isinstance(one, str) else one)]] = []


class Statement(Record):
    """A memory entry."""

    kind: Kind
    text: str
    quotation: str = ""
    subkind: Subkind | Literal[""] = ""
    about: str | None = None
    other: str | None = None
    attribute: str = Field("", max_length=500)
    status: Status = Status.ACTIVE
    pinned: bool = False
    weight: Count = 2
    chapter: Place | None = None
    from_opening: bool = False
    # The version that it was read from, and that version's chapter if it is another.
    version: Number | None = None
    version_of: Place | None = None
    paragraph: Count | None = None
    overruled: list[str] = []
    clashes_with: Number | None = None
    public_text: str | None = None
    secret_until: Place | None = None
    giveaways: list[str] = []
    known_to: list[str] = []
    hint: str = ""
    details: Json = {}
    origin: Origin = Origin.PERSON
    rehearsal: bool = False
    created: Moment | None = None

    @property
    def source(self) -> tuple[str, int] | None:
        return (self.version_of or self.chapter or "", self.version) if self.version else None


class ViewEdit(NamedTuple):
    path: str
    # The file's or the skill's name, or none for a skill that is new.
    name: str
    # Empty if the file was deleted.
    text: str


@dataclass
class Folder:
    about: About
    chapters: dict[str, list[Text]] = field(default_factory=dict)
    subjects: dict[str, Subject] = field(default_factory=dict)
    statements: dict[int, Statement] = field(default_factory=dict)

    # Only of one that was read:
    digest: str = ""
    edited_chapters: list[str] = field(default_factory=list)
    edited_views: list[ViewEdit] = field(default_factory=list)
    withdrawn: list[int] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
