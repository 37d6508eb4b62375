"""A chat, the person speaking in it, and the workspace that it is bound to."""

from bot.incoming import Incoming
from config.settings import Settings
from core.errors import Problem
from core.storage.database import Transaction
from core.workspaces import directory
from core.workspaces.tables import Binding, Chat, Person, Role, Workspace


def chat_for(tx: Transaction, incoming: Incoming, settings: Settings) -> Chat:
    """Locked, so that gateways take turns with one chat."""
    fields = {"platform": incoming.platform, "app": incoming.app, "address": incoming.chat}
    # A chat of unknown kind is treated as a group, where less is shown.
    fresh = {"is_group": incoming.is_group is not False, "language": settings.language, "created_at": tx.now()}
    tx.execute(tx.upsert(Chat).values(key=incoming.chat_key, **fields, **fresh).on_conflict_do_nothing())
    chat = tx.get_one(Chat, incoming.chat_key, with_for_update={"key_share": True}, populate_existing=True)
    if incoming.is_group is not None:
        chat.is_group = incoming.is_group
    if incoming.external is not None:
        chat.external = incoming.external
    chat.name = incoming.chat_name or chat.name
    return chat


def speaker(tx: Transaction, incoming: Incoming) -> Person:
    for mention in incoming.mentions:  # the one place where Feishu tells names for free
        directory.person_for(tx, incoming.platform, incoming.app, mention.user, mention.name)
    return directory.person_for(tx, incoming.platform, incoming.app, incoming.sender, incoming.sender_name)


def first_workspace(tx: Transaction, chat: Chat, person: Person, settings: Settings) -> None:
    workspace = directory.create_workspace(tx, person, language=chat.language, time_zone=settings.time_zone)
    directory.bind(tx, chat, workspace, person)


def open_in(tx: Transaction, incoming: Incoming, workspace: Workspace, settings: Settings) -> None:
    directory.bind(tx, chat_for(tx, incoming, settings), workspace, speaker(tx, incoming))


def role_here(tx: Transaction, chat: Chat, workspace_id: str, person: Person) -> Role:
    """Whoever speaks in a group that has this workspace is a writer there, unless granted something else."""
    if tx.get(Binding, (workspace_id, chat.key)) is None:
        raise Problem("foreign_card")
    role = directory.role_of(tx, workspace_id, person)
    if role is None and chat.is_group:
        directory.grant(tx, tx.get_one(Workspace, workspace_id), person, Role.WRITER, through_chat=chat.key)
        return Role.WRITER
    if role is None:
        raise Problem("foreign_card")
    return role
