"""Who may open and edit the Docs that the bot made. It follows the book's roles for as long as a Doc exists."""

import logging
from functools import cache, partial

from pydantic import BaseModel
from sqlalchemy import select, update

from bot.visibility import audience_of
from core.book.members import members_of, readers_in
from core.book.tables.audience import Audience
from core.book.tables.workspaces import Chat, Identity, Role, Workspace
from core.db.database import Database, Transaction
from core.ops.tables import BookDocument
from handlers.feishu.api import Api
from handlers.feishu.errors import Refused
from handlers.feishu.events import PLATFORM

log = logging.getLogger(__name__)

_DELETED = 1063005


class Sharing(BaseModel):
    chat_key: str
    # The group, or the person whose private chat it is.
    member: str
    # Whom the Doc's text is fit for.
    audience: Audience
    # "view" or "edit", by the chat or person that was given it.
    rights: dict[str, str] = {}


def rights_due(tx: Transaction, book_id: str, chat_key: str, member: str, audience: Audience) -> dict[str, str]:
    """A chat may edit. If it has a reader, only the book's writers may, and it may view what is fit for it."""
    workspace, chat = tx.get(Workspace, book_id), tx.get(Chat, chat_key)
    if not (chat and workspace):
        return {member: "edit"}
    sees_all = audience_of(tx, chat, workspace) == Audience.FULL
    if sees_all and not (chat.is_group and readers_in(tx, workspace, chat)):
        return {member: "edit"}
    writers = [one.id for one, role in members_of(tx, book_id).items() if chat.is_group and role.covers(Role.WRITER)]
    here = select(Identity.user).where(Identity.platform == PLATFORM, Identity.app == chat.app)
    editors = dict.fromkeys(tx.scalars(here.where(Identity.person_id.in_(writers))), "edit")
    return ({member: "view"} if sees_all or audience == Audience.READER else {}) | editors


def grant(api: Api, token: str, sharing: Sharing, due: dict[str, str]) -> None:
    """Leave a Doc with exactly these rights, noting each change in `sharing` so that a retry repeats none."""
    for who in [one for one, right in sharing.rights.items() if due.get(one) != right]:
        api.unshare(token, who)
        del sharing.rights[who]
    for who in [one for one in due if one not in sharing.rights]:
        try:
            api.share(token, who, due[who])
        except Refused as refusal:
            if who == sharing.member:
                raise
            log.warning("A writer could not be given a Feishu Doc. %s", refusal)
        sharing.rights[who] = due[who]


def follow_roles(api: Api, app: str, database: Database) -> None:
    """Bring every Doc's rights up to date. One that Feishu refuses does not hold up the others."""
    with database.read() as tx:
        due_in = cache(partial(rights_due, tx))
        rows = tx.scalars(select(BookDocument).where(BookDocument.app == app, BookDocument.sharing.is_not(None)))
        docs = [(row, Sharing.model_validate(row.sharing)) for row in rows.all() if tx.get(Workspace, row.book_id)]
        dues = [due_in(row.book_id, one.chat_key, one.member, one.audience) for row, one in docs]
    left = None
    for (row, sharing), due in zip(docs, dues, strict=True):
        if sharing.rights == due:
            continue
        is_deleted = False
        try:
            grant(api, row.token, sharing, due)
        except Refused as refusal:
            is_deleted = refusal.code == _DELETED
            left = left if is_deleted else refusal
        finally:
            with database.write() as tx:
                noted = update(BookDocument).where(BookDocument.ticket == row.ticket)
                tx.execute(noted.values(sharing=None if is_deleted else sharing.model_dump(mode="json")))
    if left:
        raise left
