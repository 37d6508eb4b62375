"""Who has which role in a workspace, and through which chat."""

from sqlalchemy import ColumnElement, bindparam, delete, select, update

from core.book.tables.workspaces import Binding, Chat, Membership, Person, Role, Workspace
from core.db.database import Transaction
from core.text.errors import UserError

# Announces that an owner has changed a role.
TOPIC = "roles"
_JOINS_AS, _INSIDERS = "joins_as", "insiders"
# WeCom's AI bot is told neither who is in a group nor who leaves it.
_UNREPORTED_PLATFORMS = ("wecom_bot",)
# How long after its holder's last message in such a group a role is good: elsewhere, and for taps and schedules there.
ELSEWHERE_HOURS = 24
IN_GROUP_DAYS = 7
LIVE = Membership.ended_at.is_(None)
# In place of a time: the group lost the bot or the book, and the person may well be in it still.
_OUT_OF_SIGHT = 0.0
# Likewise: an owner took them off the book, which does not take them out of the group.
_TAKEN_OFF = -1.0
_NOT_SEEN_TO_GO = LIVE | Membership.ended_at.in_((_OUT_OF_SIGHT, _TAKEN_OFF))


def _rows(workspace_id: str, person: Person) -> ColumnElement[bool]:
    return (Membership.workspace_id == workspace_id) & (Membership.person_id == person.id)


def _confirmed_since(moment: float | ColumnElement[float]) -> ColumnElement[bool]:
    return LIVE & (Membership.confirmed_at.is_(None) | (Membership.confirmed_at > moment))


def in_force(tx: Transaction) -> ColumnElement[bool]:
    """Return the condition for a membership that gives its role in every chat and on the workbench."""
    return _confirmed_since(tx.now() - ELSEWHERE_HOURS * 3600)


def is_unreported(chat: Chat) -> bool:
    """Return whether the chat is a group whose platform reports neither outsiders nor leavers."""
    return chat.is_group and chat.platform in _UNREPORTED_PLATFORMS


_ROLE = (
    select(Membership.role)
    .where(Membership.workspace_id == bindparam("book"), Membership.person_id == bindparam("person"))
    .where(_confirmed_since(bindparam("since")))
    .limit(1)
)


def role_of(tx: Transaction, workspace_id: str, person: Person) -> Role | None:
    """Return the role that a person has in every chat and on the workbench, or None."""
    if person.operator:
        return Role.OWNER
    role = tx.scalar(_ROLE, {"book": workspace_id, "person": person.id, "since": tx.now() - ELSEWHERE_HOURS * 3600})
    return Role(role) if role else None


def role_in(tx: Transaction, workspace_id: str, person: Person, chat: Chat) -> Role | None:
    """Return a person's role for a tap or a schedule in a chat, neither of which shows that they are still there."""
    here = select(Membership.role).where(_rows(workspace_id, person), Membership.through_chat == chat.key)
    role = tx.scalar(here.where(_confirmed_since(tx.now() - IN_GROUP_DAYS * 86400)))
    return role_of(tx, workspace_id, person) or (Role(role) if role else None)


def is_member(tx: Transaction, workspace_id: str, person: Person) -> bool:
    """Return whether a person has a role, or would have it again by speaking in their group."""
    return tx.scalar(select(Membership.role).where(_rows(workspace_id, person), LIVE).limit(1)) is not None


def removed_from(tx: Transaction, workspace_id: str) -> list[Person]:
    removed = select(Membership.person_id).where(Membership.workspace_id == workspace_id, Membership.removed)
    return list(tx.scalars(select(Person).where(Person.id.in_(removed)).order_by(Person.id)))


def check_not_removed(tx: Transaction, workspace_id: str, person: Person) -> None:
    removed = select(Membership.role).where(_rows(workspace_id, person), Membership.removed).limit(1)
    if not person.operator and tx.scalar(removed):
        raise UserError("removed_from_book", number=person.id)


def members_of(tx: Transaction, workspace_id: str) -> dict[Person, Role]:
    """List the members, highest role first."""
    query = select(Person, Membership.role).join(Membership, Membership.person_id == Person.id)
    rows = tx.execute(query.where(Membership.workspace_id == workspace_id, LIVE).order_by(Person.id))
    return dict(sorted(((person, Role(role)) for person, role in rows), key=lambda row: -list(Role).index(row[1])))


def newcomers_role(workspace: Workspace) -> Role:
    return Role(workspace.options.get(_JOINS_AS, Role.WRITER))


def set_newcomers_role(workspace: Workspace, role: Role) -> None:
    workspace.options = workspace.options | {_JOINS_AS: role}


def _mark_of(person: Person) -> str:
    """Return a key for a person. Their id alone may be given out again once two accounts are merged."""
    return f"{person.id}@{person.created_at:.3f}"


def is_insider(workspace: Workspace, person: Person) -> bool:
    """Return whether an owner has said that this reader may see plans and secrets in the book's groups."""
    return _mark_of(person) in workspace.options.get(_INSIDERS, ())


def set_insider(workspace: Workspace, person: Person, *, on: bool) -> None:
    if on != is_insider(workspace, person):
        marks = set(workspace.options.get(_INSIDERS, ())) ^ {_mark_of(person)}
        workspace.options = workspace.options | {_INSIDERS: sorted(marks)}


def grant(tx: Transaction, workspace: Workspace, person: Person, role: Role, through_chat: str = "") -> Membership:
    """Give a person a role, whichever chats they have the workspace through. It reverses a removal."""
    row = _row_through(tx, workspace.id, person, through_chat, role)
    row.created_at, row.ended_at = tx.now(), None
    tx.flush()
    tx.execute(update(Membership).where(_rows(workspace.id, person)).values(role=role, removed=False))
    return row


def _row_through(tx: Transaction, workspace_id: str, person: Person, chat_key: str, role: Role) -> Membership:
    """Return a person's membership through a chat. A new one gives no role yet."""
    row = tx.get(Membership, (workspace_id, person.id, chat_key), populate_existing=True)
    if row is None:
        chat = tx.get(Chat, chat_key)
        row = Membership(workspace_id=workspace_id, person_id=person.id, through_chat=chat_key, role=role)
        row.created_at, row.ended_at = tx.now(), _OUT_OF_SIGHT
        row.confirmed_at = 0 if chat and is_unreported(chat) else None
        tx.add(row)
        tx.flush()
    return row


def admit(tx: Transaction, workspace: Workspace, person: Person, chat: Chat) -> Role:
    """Admit a person who is in a bound chat, unless removed. Rejoining never raises a role or restores a high one."""
    rows = list(tx.scalars(select(Membership).where(_rows(workspace.id, person))))
    live = [row for row in rows if row.ended_at is None]
    if not live:
        check_not_removed(tx, workspace.id, person)
    roles = [Role(live[0].role)] if live else [newcomers_role(workspace), *(Role(row.role) for row in rows)]
    role = Role.OWNER if person.operator else min(roles, key=list(Role).index)
    here = next((row for row in live if row.through_chat == chat.key), None)
    here = here or grant(tx, workspace, person, role, chat.key)
    if is_unreported(chat):
        here.confirmed_at = tx.now()
        tx.flush()
    return role


def note_presence(tx: Transaction, group: Chat, person: Person) -> None:
    """Record that a reader or a removed person is in a group, so that it is shown no secrets. This gives no role."""
    bound = select(Binding.workspace_id).where(Binding.chat_key == group.key)
    theirs = select(Membership.workspace_id, Membership.removed).where(Membership.person_id == person.id)
    theirs = theirs.where(Membership.role == Role.READER, Membership.workspace_id.in_(bound))
    for workspace_id, removed in tx.execute(theirs.distinct()).all():
        row = _row_through(tx, workspace_id, person, group.key, Role.READER)
        if row.ended_at is not None:
            row.ended_at, row.removed = _TAKEN_OFF if removed else _OUT_OF_SIGHT, removed


def has_left(tx: Transaction, workspace_id: str, person: Person, group: Chat) -> bool:
    row = tx.get(Membership, (workspace_id, person.id, group.key), populate_existing=True)
    return row is not None and row.ended_at not in (None, _OUT_OF_SIGHT)


def set_role(
    tx: Transaction, workspace: Workspace, person: Person, role: Role | None, chat: Chat, *, is_here: bool
) -> None:
    """Set a role, or remove the member if None. Except an owner's, a role given in a group ends on leaving it."""
    members, theirs = members_of(tx, workspace.id), _rows(workspace.id, person)
    bound = select(Binding.chat_key).where(Binding.workspace_id == workspace.id)
    still_there = LIVE | ((Membership.ended_at == _TAKEN_OFF) & Membership.through_chat.in_(bound))
    came_through = select(Membership.through_chat).where(theirs, still_there).order_by(~LIVE).limit(1)
    if role != Role.OWNER and [one for one in members if members[one] == Role.OWNER] == [person]:
        raise UserError("last_owner")
    set_insider(workspace, person, on=False)
    if role is None:
        if chat.is_group and is_here:  # they may not have spoken yet
            _row_through(tx, workspace.id, person, chat.key, Role.READER)
        elif not tx.scalar(select(Membership.role).where(theirs).limit(1)):
            _row_through(tx, workspace.id, person, "", Role.READER)
        remove(tx, workspace.id, person)
    elif role == Role.OWNER:
        grant(tx, workspace, person, role)
    elif chat.is_group:
        tx.execute(delete(Membership).where(theirs, Membership.through_chat == ""))
        # Somebody who is only named may be in another group, and would never be seen to leave this one.
        known = tx.scalar(came_through)
        grant(tx, workspace, person, role, known if known and not is_here else chat.key)
    else:
        grant(tx, workspace, person, role, tx.scalar(came_through) or "")


def remove(tx: Transaction, workspace_id: str, person: Person) -> None:
    """Take a person off a book until an owner gives them a role. In their groups they still count as a reader."""
    set_insider(tx.get_one(Workspace, workspace_id), person, on=False)
    theirs = update(Membership).where(_rows(workspace_id, person))
    tx.execute(theirs.values(role=Role.READER, removed=True))
    tx.execute(theirs.where(_NOT_SEEN_TO_GO).values(ended_at=_TAKEN_OFF))


def hand_over(tx: Transaction, workspace: Workspace, owner: Person) -> None:
    """Give an empty workspace to the person who starts a book in it."""
    former = (Membership.workspace_id == workspace.id, Membership.role == Role.OWNER, Membership.person_id != owner.id)
    tx.execute(delete(Membership).where(*former))
    grant(tx, workspace, owner, Role.OWNER)


def end_memberships(tx: Transaction, *conditions: ColumnElement[bool]) -> None:
    tx.execute(update(Membership).where(*conditions, _NOT_SEEN_TO_GO).values(ended_at=tx.now()))


def see_off(tx: Transaction, workspace: Workspace, person: Person) -> None:
    """Record an owner's word that a member has left the book's groups, which some platforms never report."""
    end_memberships(tx, _rows(workspace.id, person))


def lose_sight_of(tx: Transaction, *conditions: ColumnElement[bool]) -> None:
    """End the roles held through a group. If it is bound again, its readers still count as present."""
    tx.execute(update(Membership).where(*conditions, LIVE).values(ended_at=_OUT_OF_SIGHT))


def readers_in(tx: Transaction, workspace: Workspace, group: Chat) -> list[Person]:
    readers = select(Membership.person_id).where(Membership.workspace_id == workspace.id, _NOT_SEEN_TO_GO)
    readers = readers.where(Membership.through_chat == group.key, Membership.role == Role.READER)
    return list(tx.scalars(select(Person).where(Person.id.in_(readers))))


def is_unvouched(workspace: Workspace, chat: Chat) -> bool:
    """Return whether the chat is a group of which neither its platform nor an owner has said who is in it."""
    return is_unreported(chat) and _JOINS_AS not in workspace.options


def has_a_reader(tx: Transaction, workspace: Workspace, group: Chat) -> bool:
    """Return whether a group has a reader who is no insider, or may have one or an outsider who has not spoken yet."""
    if is_unvouched(workspace, group):
        return True
    if newcomers_role(workspace) == Role.READER:
        return True
    return not all(is_insider(workspace, one) for one in readers_in(tx, workspace, group))
