from enum import StrEnum

from sqlalchemy import ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column

from config.forms import Form, form_named
from core.db.base import BookRow, Json, Row


class Role(StrEnum):
    READER = "reader"
    WRITER = "writer"
    EDITOR = "editor"
    OWNER = "owner"

    def covers(self, needed: "Role") -> bool:
        order = list(Role)
        return order.index(self) >= order.index(needed)


class Person(Row):
    __tablename__ = "people"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(default="")
    # They gave this name themselves, so a platform's does not replace it.
    name_chosen: Mapped[bool] = mapped_column(default=False)
    operator: Mapped[bool] = mapped_column(default=False)
    # Their messages beyond the rate allowed as of that time, and until when a flood of them is ignored.
    pace: Mapped[float | None]
    paced_at: Mapped[float | None]
    muted_until: Mapped[float | None]
    created_at: Mapped[float]


class Identity(Row):
    """A person as one app on one platform knows them."""

    __tablename__ = "identities"

    platform: Mapped[str] = mapped_column(primary_key=True)
    app: Mapped[str] = mapped_column(primary_key=True)
    user: Mapped[str] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), index=True)


class PersonalNote(Row):
    """A version of a person's USER.md. The latest holds."""

    __tablename__ = "personal_notes"

    id: Mapped[int] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), index=True)
    text: Mapped[str]
    created_at: Mapped[float]


class Workspace(Row):
    __tablename__ = "workspaces"

    id: Mapped[str] = mapped_column(primary_key=True)
    title: Mapped[str] = mapped_column(default="")
    language: Mapped[str]
    time_zone: Mapped[str]
    options: Mapped[Json] = mapped_column(default=dict)
    last_entry_number: Mapped[int] = mapped_column(default=0)
    last_changeset_number: Mapped[int] = mapped_column(default=0)
    # Goes up by one for each row that a changeset changes.
    revision: Mapped[int] = mapped_column(default=0, server_default="0")
    # Changes to memory since it was last tidied, and when the book last changed at all.
    untidied_changes: Mapped[int] = mapped_column(default=0, index=True)
    changed_at: Mapped[float]
    created_at: Mapped[float]
    archived_at: Mapped[float | None]
    # From then on nobody can reach it, and its rows are being deleted.
    purged_at: Mapped[float | None] = mapped_column(index=True)

    @property
    def form(self) -> Form:
        return form_named(self.options.get("form"))


class Membership(BookRow):
    __tablename__ = "memberships"

    workspace_id: Mapped[str] = mapped_column(ForeignKey("workspaces.id", ondelete="CASCADE"), primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), primary_key=True, index=True)
    # The chat that it came through, or empty when it was granted. All of a person's rows have the same role.
    through_chat: Mapped[str] = mapped_column(primary_key=True, default="")
    role: Mapped[str]
    created_at: Mapped[float]
    # An ended one is kept, so that a reader cannot become a writer by leaving the group and coming back.
    ended_at: Mapped[float | None]
    # When they last spoke in a group whose platform reports no leavers. Empty for any other chat.
    confirmed_at: Mapped[float | None]
    # An owner took them off the book, and only an owner can put them back. The same in all of a person's rows.
    removed: Mapped[bool] = mapped_column(default=False, server_default=false())


class Chat(Row):
    __tablename__ = "chats"

    key: Mapped[str] = mapped_column(primary_key=True)
    platform: Mapped[str]
    app: Mapped[str]
    address: Mapped[str]
    is_group: Mapped[bool]
    external: Mapped[bool] = mapped_column(default=False)
    name: Mapped[str] = mapped_column(default="")
    # Whose private chat it is.
    person_id: Mapped[int | None] = mapped_column(index=True)
    language: Mapped[str]
    language_chosen: Mapped[bool] = mapped_column(default=False)
    # Its reader sees no cards.
    plain: Mapped[bool] = mapped_column(default=False)
    workspace_id: Mapped[str | None] = mapped_column(ForeignKey("workspaces.id", ondelete="SET NULL"))
    created_at: Mapped[float]
    left_at: Mapped[float | None]


class Binding(BookRow):
    """An owner's permission for a chat to use a workspace. `Chat.workspace_id` names the current one."""

    __tablename__ = "bindings"

    workspace_id: Mapped[str] = mapped_column(ForeignKey("workspaces.id", ondelete="CASCADE"), primary_key=True)
    chat_key: Mapped[str] = mapped_column(ForeignKey("chats.key"), primary_key=True, index=True)
    bound_by: Mapped[int] = mapped_column(ForeignKey("people.id"))
    created_at: Mapped[float]


class LinkCode(Row):
    """A code that links a chat to a workspace or, with no workspace, another identity to its issuer."""

    __tablename__ = "link_codes"
    __table_args__ = {"sqlite_autoincrement": True}

    id: Mapped[int] = mapped_column(primary_key=True)
    digest: Mapped[str] = mapped_column(unique=True)
    workspace_id: Mapped[str | None] = mapped_column(ForeignKey("workspaces.id", ondelete="CASCADE"))
    issuer_id: Mapped[int] = mapped_column(ForeignKey("people.id"))
    # The private chat that was sent the code, and that must confirm its use.
    issuer_chat: Mapped[str] = mapped_column(ForeignKey("chats.key"))
    claimant_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"))
    claimant_chat: Mapped[str | None] = mapped_column(ForeignKey("chats.key"))
    expires_at: Mapped[float]
