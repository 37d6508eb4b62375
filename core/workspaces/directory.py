"""Who is who, whose workspace is whose, and which chat is bound to which."""

import secrets

from sqlalchemy import delete, select

from core.errors import Problem
from core.storage.database import Transaction
from core.text import fold
from core.workspaces.tables import Binding, Chat, Identity, Membership, Person, Role, Workspace

# The terminal and the chat page are apps of this platform, and both speak as this identity.
OPERATOR = ("local", "local", "operator")
# The chat page's address on that platform.
PAGE = "web"
MAX_TITLE = 60


def person_for(tx: Transaction, platform: str, app: str, user: str, name: str = "") -> Person:
    key = OPERATOR if platform == OPERATOR[0] else (platform, app, user)
    identity = tx.get(Identity, key)
    if identity is None:
        person = Person(name=name, operator=key == OPERATOR, created_at=tx.now())
        tx.add(person)
        tx.flush()
        # Two chats may meet the same newcomer at once.
        claim = tx.upsert(Identity).values(platform=key[0], app=key[1], user=key[2], person_id=person.id)
        tx.execute(claim.on_conflict_do_nothing())
        identity = tx.get_one(Identity, key)
        if identity.person_id != person.id:
            tx.delete(person)
    person = tx.get_one(Person, identity.person_id)
    person.name = name or person.name
    return person


def create_workspace(tx: Transaction, owner: Person, *, language: str, time_zone: str) -> Workspace:
    now = tx.now()
    # It starts with a letter, so that it cannot be taken for a number in a list.
    workspace = Workspace(
        id="w" + secrets.token_hex(5), language=language, time_zone=time_zone, created_at=now, changed_at=now
    )
    tx.add(workspace)
    tx.flush()
    grant(tx, workspace, owner, Role.OWNER)
    return workspace


def hand_over(tx: Transaction, workspace: Workspace, owner: Person) -> None:
    """For a workspace that nobody has put anything into: it belongs to whoever starts a book in it."""
    tx.execute(delete(Membership).where(Membership.workspace_id == workspace.id, Membership.role == Role.OWNER))
    grant(tx, workspace, owner, Role.OWNER)


def grant(tx: Transaction, workspace: Workspace, person: Person, role: Role, through_chat: str = "") -> None:
    key = {"workspace_id": workspace.id, "person_id": person.id, "through_chat": through_chat}
    tx.merge(Membership(**key, role=role, created_at=tx.now()))
    tx.flush()


def role_of(tx: Transaction, workspace_id: str, person: Person) -> Role | None:
    if person.operator:
        return Role.OWNER
    query = select(Membership.role).where(Membership.workspace_id == workspace_id, Membership.person_id == person.id)
    role = tx.scalar(query.order_by(Membership.through_chat != "").limit(1))
    return Role(role) if role else None


def bind(tx: Transaction, chat: Chat, workspace: Workspace, person: Person) -> None:
    """Only an owner can open a workspace to a chat. A chat may always return to one that it already has."""
    if tx.get(Binding, (workspace.id, chat.key)) is None:
        if role_of(tx, workspace.id, person) != Role.OWNER:
            raise Problem("no_such_book", name=workspace.title or workspace.id)
        tx.add(Binding(workspace_id=workspace.id, chat_key=chat.key, bound_by=person.id, created_at=tx.now()))
    chat.workspace_id = workspace.id
    tx.flush()


def leave(tx: Transaction, chat: Chat) -> None:
    """The bot is out of a group. Its books stay with their owners."""
    chat.left_at = tx.now()
    tx.execute(delete(Membership).where(Membership.through_chat == chat.key))


def workspaces_of_chat(tx: Transaction, chat: Chat) -> list[Workspace]:
    query = select(Workspace).join(Binding, Binding.workspace_id == Workspace.id).where(Binding.chat_key == chat.key)
    return list(tx.scalars(query.order_by(Workspace.created_at)))


def workspaces_owned_by(tx: Transaction, person: Person) -> list[Workspace]:
    owned = select(Membership.workspace_id).where(Membership.person_id == person.id, Membership.role == Role.OWNER)
    return list(tx.scalars(select(Workspace).where(Workspace.id.in_(owned)).order_by(Workspace.created_at)))


def all_workspaces(tx: Transaction) -> list[Workspace]:
    """For the operator alone."""
    return list(tx.scalars(select(Workspace).order_by(Workspace.created_at)))


def pick_workspace(among: list[Workspace], name: str) -> Workspace:
    """By id or title. One that is not among them is answered like one that does not exist."""

    def plain(title: str) -> str:
        return " ".join(fold(title).strip(' 《》"“”').split())

    by_id = [workspace for workspace in among if workspace.id == plain(name)]
    by_title = [workspace for workspace in among if workspace.title and plain(workspace.title) == plain(name)]
    found = list(dict.fromkeys(by_id or by_title))
    if not found:
        raise Problem("no_such_book", name=name)
    if len(found) > 1:
        raise Problem("ambiguous_book", name=name, ids=", ".join(workspace.id for workspace in found))
    return found[0]


def checked_title(title: str) -> str:
    title = " ".join(title.split())
    if len(title) > MAX_TITLE:
        raise Problem("title_too_long", limit=MAX_TITLE)
    return title
