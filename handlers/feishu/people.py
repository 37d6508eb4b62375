"""What events leave out: a person's name and private chat, and what kind of group a chat is."""

import hashlib
import logging
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from sqlalchemy import ColumnElement, select

from bot.inbound import InboundMessage
from core.book.members import LIVE
from core.book.tables.workspaces import Chat, Identity, Membership, Person
from core.db.database import Database
from handlers.channel import ChannelError, ChatGone, ContentRejected, TryLater
from handlers.feishu import markup
from handlers.feishu.api import Api
from handlers.feishu.content import Payload, changed
from handlers.feishu.errors import ExternalGroup, MissingScope
from handlers.feishu.events import PLATFORM

log = logging.getLogger(__name__)

K = TypeVar("K")
V = TypeVar("V")

# Of 100 members each.
MAX_PAGES = 5
# Events say when a group is opened to outsiders. In case one is lost, an answer is trusted only this long.
GROUP_TRUSTED_SECONDS = 300
# Failed checks of a stranger's group, after which they are told that it cannot be checked.
_MAX_FAILED_CHECKS = 3
_REMEMBERED = 20_000
_SCOPE_PAUSE_SECONDS = 60


class _Group(Payload):
    name: str = ""
    external: bool = False


class _Member(Payload):
    member_id: str
    name: str = ""


class _Members(Payload):
    items: tuple[_Member, ...] = ()
    has_more: bool = False
    page_token: str = ""


class People:
    """Looks up people and groups, in SQL first. Feishu's answers are cached, since the bot may not store them yet."""

    def __init__(self, api: Api, app: str, database: Database) -> None:
        self._api, self._app, self._database = api, app, database
        # With the time at which Feishu said so.
        self._groups: OrderedDict[str, tuple[_Group, float]] = OrderedDict()
        # By chat and person; empty for one whom the chat's list did not name.
        self._names: OrderedDict[tuple[str, str], str] = OrderedDict()
        # The chats and people for which a check, made after the person spoke there, found no outsider.
        self._insiders: OrderedDict[tuple[str, str], bool] = OrderedDict()
        # By the message's dedupe key.
        self._failed_checks: OrderedDict[str, int] = OrderedDict()
        # By what was asked for, since each needs a scope of its own.
        self._paused_until: dict[str, float] = {}

    def in_private_chat(self, incoming: InboundMessage) -> InboundMessage:
        """Fill in the private chat of a menu tap, which names none. Only sending a message reveals an unknown chat."""
        pairs = self._private_chats(Identity.user == incoming.sender)
        if len(pairs) == 1:
            return changed(incoming, chat=pairs[0][1])
        key = hashlib.sha256(incoming.dedupe_key.encode()).hexdigest()[:32]
        return changed(incoming, chat=self._api.chat_with(incoming.sender, markup.defused(incoming.text), key))

    def owner_of(self, chat: str) -> str:
        """The open id of the person whose private chat it is, if that is certain."""
        pairs = self._private_chats(Chat.address == chat)
        return pairs[0][0] if len(pairs) == 1 else ""

    def is_external(self, chat: str, since: float) -> bool:
        try:
            return (self._cached_group(chat, since) or self._ask_about(chat)).external
        except (ContentRejected, ValueError) as error:
            raise TryLater(f"Feishu did not describe the group. {error}") from error

    def introduced(self, incoming: InboundMessage) -> InboundMessage:
        """Fill in the sender's name and whether the group is external."""
        if incoming.kind not in ("message", "click", "joined"):
            if incoming.kind == "changed":
                self._groups.pop(incoming.chat, None)
            # Events come late and out of order, so one may close a group but never reopen it.
            return changed(incoming, external=incoming.external or None)
        with self._database.read() as tx:
            chat, identity = tx.get(Chat, incoming.chat_key), tx.get(Identity, (PLATFORM, self._app, incoming.sender))
            name = incoming.sender_name or (identity and tx.get_one(Person, identity.person_id).name)
            here = select(Membership.role).where(Membership.through_chat == incoming.chat_key, LIVE).limit(1)
            is_member = bool(identity and tx.scalar(here.where(Membership.person_id == identity.person_id)))
        if incoming.external or (incoming.external is not None and not (chat and chat.external)):
            told = _Group(name=incoming.chat_name, external=incoming.external)
            _remember(self._groups, incoming.chat, (told, self._database.now()))
        elif incoming.is_group or (incoming.is_group is None and chat and chat.is_group):
            is_insider = is_member or (incoming.chat, incoming.sender) in self._insiders
            incoming = self._with_kind_of_group(changed(incoming, external=None), chat, is_insider=is_insider)
        if incoming.sender and not name:
            incoming = changed(incoming, sender_name=self.name_of(incoming.chat, incoming.sender))
        return incoming

    def _private_chats(self, which: ColumnElement[bool]) -> list[tuple[str, str]]:
        """Return a person's (open id, chat) pairs. Linked accounts give more than one."""
        ours = (
            Identity.platform == PLATFORM,
            Identity.app == self._app,
            Chat.platform == PLATFORM,
            Chat.app == self._app,
        )
        pairs = select(Identity.user, Chat.address).join(Chat, Chat.person_id == Identity.person_id).where(*ours)
        with self._database.read() as tx:
            person_id = tx.scalar(pairs.with_only_columns(Identity.person_id).where(which).limit(1))
            return [(user, chat) for user, chat in tx.execute(pairs.where(Identity.person_id == person_id))]

    def _with_kind_of_group(self, incoming: InboundMessage, chat: Chat | None, *, is_insider: bool) -> InboundMessage:
        """Fill in whether the group is external. Feishu is asked afresh before a stranger can get a role."""
        group = self._cached_group(incoming.chat)
        if group and (is_insider or group.external):
            # Another gateway may have heard later news.
            return changed(incoming, external=group.external or bool(chat and chat.external), chat_name=group.name)
        try:
            fresh = self._if_allowed("The kind of a group", partial(self._ask_about, incoming.chat))
        except (ContentRejected, ChatGone, ValueError) as error:
            log.warning("Feishu did not describe a group. %s", error)
            fresh = None
        except ChannelError:
            if is_insider:
                return incoming  # the reply waits for a check of its own
            key = incoming.dedupe_key
            if _remember(self._failed_checks, key, self._failed_checks.get(key, 0) + 1) < _MAX_FAILED_CHECKS:
                raise
            fresh = None
        if fresh is None:
            return changed(incoming, maybe_external=True)
        if not fresh.external:
            _remember(self._insiders, (incoming.chat, incoming.sender), True)
        return changed(incoming, external=fresh.external, chat_name=fresh.name)

    def _cached_group(self, chat: str, since: float = 0) -> _Group | None:
        group, told_at = self._groups.get(chat, (None, 0.0))
        return group if told_at >= since and abs(self._database.now() - told_at) < GROUP_TRUSTED_SECONDS else None

    def _ask_about(self, chat: str) -> _Group:
        asked_at = self._database.now()
        try:
            group = _Group.model_validate(self._api.chat_info(chat))
        except ExternalGroup:
            group = _Group(external=True)
        return _remember(self._groups, chat, (group, asked_at))[0]

    def name_of(self, chat: str, user: str) -> str:
        page = _Members(has_more=True)
        try:
            for _ in range(MAX_PAGES):
                if (chat, user) in self._names or not page.has_more:
                    break
                answer = self._if_allowed("People's names", partial(self._api.members, chat, page.page_token))
                if answer is None:
                    return ""
                page = _Members.model_validate(answer)
                for member in page.items:
                    _remember(self._names, (chat, member.member_id), member.name)
        except (ContentRejected, ChatGone, ValueError):
            pass
        except ChannelError:
            return ""  # a name is not worth holding the message up; the next one asks again
        return _remember(self._names, (chat, user), self._names.get((chat, user), ""))

    def _if_allowed(self, what: str, call: Callable[[], V]) -> V | None:
        if self._database.now() < self._paused_until.get(what, 0):
            return None
        try:
            return call()
        except MissingScope as error:
            if what not in self._paused_until:
                log.warning("%s cannot be had. %s", what, error)
            self._paused_until[what] = self._database.now() + _SCOPE_PAUSE_SECONDS
            return None


def _remember(known: OrderedDict[K, V], key: K, value: V) -> V:
    known[key] = value
    if len(known) > _REMEMBERED:
        known.popitem(last=False)
    return value
