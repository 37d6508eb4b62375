"""One-time links to the page, the sessions that they become, and the limit on failed sign-ins."""

import hashlib
import hmac
import secrets

from sqlalchemy import delete, select, tuple_

from core.book.tables.workspaces import Identity, Person
from core.db.database import Transaction
from core.tasks.workbench_tables import FailedSignIns, PageKey

PATH = "/enter/"
LINK_MINUTES = 10
SESSION_DAYS = 30
MOST_FAILURES, FAILURE_MINUTES = 10, 10

Who = tuple[str, str, str]


def digest(secret: str, sealed_by: str = "") -> str:
    """Hash a secret. A session's is sealed by the operator's token, so that it ends when that token changes."""
    keyed = hmac.new(sealed_by.encode(errors="replace"), secret.encode(errors="replace"), hashlib.sha256)
    return keyed.hexdigest()


def issue_link(tx: Transaction, who: Who, opened_for: str, language: str) -> str:
    return _issue(tx, who, opened_for, language, LINK_MINUTES * 60, "", is_link=True)


def start_session(tx: Transaction, who: Who, token: str, opened_for: str = "", language: str = "") -> str:
    return _issue(tx, who, opened_for, language, SESSION_DAYS * 86400, token, is_link=False)


def _issue(
    tx: Transaction, who: Who, opened_for: str, language: str, seconds: float, sealed_by: str, *, is_link: bool
) -> str:
    tx.execute(delete(PageKey).where(PageKey.expires_at < tx.now()))
    secret, (platform, app, user) = secrets.token_hex(20), who
    key = PageKey(digest=digest(secret, sealed_by), is_link=is_link, platform=platform, app=app, user=user)
    key.opened_for, key.language, key.expires_at = opened_for, language, tx.now() + seconds
    tx.add(key)
    return secret


def find_link(tx: Transaction, secret: str) -> PageKey | None:
    """Find a link without using it up: chat apps open a link to preview it."""
    query = select(PageKey).where(PageKey.digest == digest(secret), PageKey.is_link, PageKey.expires_at >= tx.now())
    return tx.scalar(query)


def use_link(tx: Transaction, secret: str) -> PageKey | None:
    """Use a link up. Only the first caller gets it."""
    link = find_link(tx, secret)
    return link if link and end(tx, link.digest) else None


def find_session(tx: Transaction, secret: str, token: str) -> PageKey | None:
    query = select(PageKey).where(PageKey.digest == digest(secret, token))
    return tx.scalar(query.where(~PageKey.is_link, PageKey.expires_at >= tx.now()))


def end(tx: Transaction, key_digest: str) -> bool:
    return tx.scalar(delete(PageKey).where(PageKey.digest == key_digest).returning(PageKey.digest)) is not None


def end_all(tx: Transaction, person: Person) -> None:
    theirs = select(Identity.platform, Identity.app, Identity.user).where(Identity.person_id == person.id)
    tx.execute(delete(PageKey).where(tuple_(PageKey.platform, PageKey.app, PageKey.user).in_(theirs)))


def is_shut_out(tx: Transaction, address: str) -> bool:
    failed = tx.get(FailedSignIns, digest(address))
    return bool(failed and failed.count >= MOST_FAILURES and failed.since >= tx.now() - FAILURE_MINUTES * 60)


def count_failure(tx: Transaction, address: str) -> None:
    tx.execute(delete(FailedSignIns).where(FailedSignIns.since < tx.now() - FAILURE_MINUTES * 60))
    first = tx.upsert(FailedSignIns).values(source=digest(address), count=1, since=tx.now())
    tx.execute(first.on_conflict_do_update(index_elements=["source"], set_={"count": FailedSignIns.count + 1}))
