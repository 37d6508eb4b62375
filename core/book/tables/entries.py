import re
from enum import StrEnum

from sqlalchemy import ForeignKey, Index, UniqueConstraint, column, false, text
from sqlalchemy.orm import Mapped, mapped_column

from core.db.base import BookRow, Json

# Story time is counted in moments: see `Chapter.opens` and `Chapter.closes`.
BEGINNING = 0
FOREVER = 2**40
LATEST = FOREVER - 1
# The file of research notes. They come from outside, so no search of the book may find them.
SIGNALS = "SIGNALS.md"
# Only a query that says so gets the index by subject and time, which SQLite would take for others that it suits badly.
HAS_SUBJECT = text("entity_id > 0")
_CLASHES = column("clashes_with_id").is_not(None)


class Kind(StrEnum):
    CHARACTER = "character"
    WORLD = "world"
    FACT = "fact"
    PLOT = "plot"
    THREAD = "thread"
    SUMMARY = "summary"
    OUTLINE = "outline"
    PREFERENCE = "preference"
    NOTE = "note"  # a part of one of the author's notes


class Subkind(StrEnum):
    CLOCK = "clock"  # the fact of what time it is in the story
    OPEN = "open"  # threads
    PAID = "paid"
    DROPPED = "dropped"
    CHAPTER = "chapter"  # summaries
    ARC = "arc"
    BOOK = "book"
    WEEK = "week"  # of the room's work, not of the story
    IDEA = "idea"  # the outline
    BRIEF = "brief"
    ENDING = "ending"
    BLURB = "blurb"
    BEATS = "beats"
    VOLUME = "volume"  # from its chapter to `StretchDetails.last`, as is a direction
    DIRECTION = "direction"
    SOURCE = "source"  # the text that a unit is adapted from
    ANSWER = "answer"  # to a question of the interview
    FILE = "file"  # guidance: a whole Markdown file, named by its attribute. A rule for every agent has no subkind
    AGENT_RULE = "agent_rule"
    FEEDBACK = "feedback"
    STYLE = "style"
    SKILL = "skill"
    WAIVER = "waiver"
    TEMPLATE = "template"  # which one the book follows
    PLAN = "plan"  # a part of a note that tells of what is yet to happen
    STANDING = "standing"  # the lines of a status sheet: an attribute with one value
    AMOUNT = "amount"  # a transaction or a stated total, as is a debt
    DEBT = "debt"
    DEADLINE = "deadline"
    HOLDING = "holding"  # its subject is a thing, and its other side the holder
    KNOWLEDGE = "knowledge"
    SCALE = "scale"  # rules for the sheets: a ladder of ranks or a conversion of units
    TRACKING = "tracking"


ACCOUNTS = (Subkind.AMOUNT, Subkind.DEBT)
SHEET_LINES = (Subkind.STANDING, *ACCOUNTS, Subkind.DEADLINE, Subkind.HOLDING, Subkind.KNOWLEDGE)
SHEET_RULES = (Subkind.SCALE, Subkind.TRACKING)


class Origin(StrEnum):
    PERSON = "person"
    PLAN = "plan"
    EXTRACTION = "extraction"
    IMPORT = "import"
    TIDY = "tidy"


class Status(StrEnum):
    ACTIVE = "active"
    HELD = "held"  # it clashes with a pin or a correction, and waits for a person
    FORGOTTEN = "forgotten"  # a person removed it, so no extraction may bring it back
    WITHDRAWN = "withdrawn"  # the text that it rested on is no longer current
    UNVERIFIED = "unverified"  # its quotation was not found in the chapter, so it counts only if a person keeps it
    ARCHIVED = "archived"  # tidied away as a duplicate or as stale
    UNDONE = "undone"  # the changeset that made it was undone


class Entity(BookRow):
    __tablename__ = "entities"
    __table_args__ = (Index(None, "workspace_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    # "person", "place", "thing" or "group".
    kind: Mapped[str]
    revision: Mapped[int] = mapped_column(default=1)


class Alias(BookRow):
    """A name that an entity goes by, its main one included. An entity lives for as long as it has a live alias."""

    __tablename__ = "aliases"
    __table_args__ = (
        Index(None, "workspace_id", "head"),
        Index(None, "entity_id", "workspace_id"),
        Index(None, "chapter_id", "workspace_id"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    entity_id: Mapped[int] = mapped_column(ForeignKey("entities.id", ondelete="CASCADE"))
    name: Mapped[str]
    folded: Mapped[str]
    # The first characters or word of `folded`, by which the names in a text are looked up.
    head: Mapped[str]
    # The chapter that revealed the name; earlier chapters do not know it.
    chapter_id: Mapped[int | None] = mapped_column(ForeignKey("chapters.id"))
    by_person: Mapped[bool] = mapped_column(default=False)
    live: Mapped[bool] = mapped_column(default=True)
    revision: Mapped[int] = mapped_column(default=1)


class Entry(BookRow):
    """One statement. Its earlier wordings are in the changesets."""

    __tablename__ = "entries"
    # SQLite has no statistics here, and takes the index that matches the most equalities. So none may lead with a
    # column such as `status`, which nearly every query tests and nearly every row passes. The wide ones let a query
    # choose among a protagonist's thousands of entries without reading them.
    __table_args__ = (
        UniqueConstraint("workspace_id", "number"),
        Index(None, "workspace_id", "slot", "starts", "id", "ends", "status"),
        Index(None, "workspace_id", "kind", "subkind", "starts", "weight"),
        Index("ix_entries_threads", "workspace_id", "subkind", "ends", "starts", "status", "origin", "weight"),
        Index(None, "workspace_id", "pinned"),
        Index(None, "workspace_id", "attribute", "ends", "starts", "status"),
        Index(None, "workspace_id", "contested"),
        Index(None, "workspace_id", "secret_until_id"),
        Index(None, "workspace_id", "clashes_with_id"),
        # Deleting an entry looks for those that clash with it, and would otherwise read every workspace's.
        Index(None, "clashes_with_id", sqlite_where=_CLASHES, postgresql_where=_CLASHES),
        Index(None, "workspace_id", "version_id", "paragraph"),
        Index(
            "ix_entries_state",
            *("workspace_id", "entity_id", "kind", "ends", "starts", "status", "origin", "attribute", "succeeds"),
        ),
        Index(
            "ix_entries_told",
            *("workspace_id", "entity_id", "starts", "id", "kind", "status"),
            sqlite_where=HAS_SUBJECT,
            postgresql_where=HAS_SUBJECT,
        ),
        Index("ix_entries_relations", "workspace_id", "other_entity_id", "ends", "starts", "status", "entity_id"),
        Index(None, "workspace_id", "chapter_id"),
        Index("ix_entries_rehearsal", "workspace_id", "rehearsal"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    number: Mapped[int]
    kind: Mapped[str]
    status: Mapped[str] = mapped_column(default=Status.ACTIVE)
    revision: Mapped[int] = mapped_column(default=1)

    entity_id: Mapped[int | None] = mapped_column(ForeignKey("entities.id"))
    # The other side of a relationship.
    other_entity_id: Mapped[int | None] = mapped_column(ForeignKey("entities.id"))
    attribute: Mapped[str] = mapped_column(default="")
    text: Mapped[str]
    # 1 for a passing detail, 2 for what matters, 3 for a turning point or a main thread.
    weight: Mapped[int] = mapped_column(default=2)
    subkind: Mapped[str] = mapped_column(default="")
    # What only some subkinds need. Read and write it through the models in `core.book.details`.
    details: Mapped[Json] = mapped_column(default=dict)

    # The chapter from which it holds (none: from the beginning), and whether it does so already as that chapter opens.
    chapter_id: Mapped[int | None] = mapped_column(ForeignKey("chapters.id"))
    from_opening: Mapped[bool] = mapped_column(default=False)

    version_id: Mapped[int | None] = mapped_column(ForeignKey("versions.id"))
    quotation: Mapped[str] = mapped_column(default="")
    paragraph: Mapped[int | None]

    origin: Mapped[str]
    # The rehearsal model made it, and no person has reworded it.
    rehearsal: Mapped[bool] = mapped_column(default=False, server_default=false())
    author_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"))
    created_at: Mapped[float]
    # Wordings that a person has corrected away. Extraction may not bring them back.
    overruled: Mapped[list[str]] = mapped_column(default=list)
    pinned: Mapped[bool] = mapped_column(default=False)
    clashes_with_id: Mapped[int | None] = mapped_column(ForeignKey("entries.id"))

    # The wording that a writer let readers see. Any other wording is hidden again.
    public_text: Mapped[str | None]
    secret_until_id: Mapped[int | None] = mapped_column(ForeignKey("chapters.id"))
    giveaways: Mapped[list[str]] = mapped_column(default=list)
    known_to: Mapped[list[str]] = mapped_column(default=list)
    hint: Mapped[str] = mapped_column(default="")

    # Derived by `core.book.timeline`, so that "as of chapter N" is an index range and not a walk through the book.
    # Entries with one slot succeed each other.
    slot: Mapped[str] = mapped_column(default="")
    starts: Mapped[int] = mapped_column(default=BEGINNING)
    ends: Mapped[int] = mapped_column(default=FOREVER)
    # It took over from an earlier value, so its attribute is one that the story keeps track of.
    succeeds: Mapped[bool] = mapped_column(default=False)
    # A person corrected or removed it, or has yet to rule on it. Derived too, for the sake of an index.
    contested: Mapped[bool] = mapped_column(default=False)

    @property
    def label(self) -> str:
        return f"M{self.number}"

    def shares_passage_with(self, other: "Entry") -> bool:
        """Whether one's quotation holds the other's."""
        shorter, longer = sorted((self.quotation, other.quotation), key=len)
        return bool(shorter) and shorter in longer

    @property
    def is_research(self) -> bool:
        return self.subkind == Subkind.FILE and bool(re.fullmatch(r"(?i)signals(-\d+)?\.md", self.attribute))

    @property
    def is_plan(self) -> bool:
        return self.kind == Kind.OUTLINE or self.subkind == Subkind.PLAN

    @property
    def vouched(self) -> bool:
        """Whether a person wrote or corrected the entry."""
        return self.origin == Origin.PERSON or bool(self.overruled)
