"""Whether a person could copy a Doc themselves. Feishu answers that only to their own token, so it is worked out."""

import logging
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from bot.inbound import InboundMessage
from core.db.base import Json
from handlers.channel import ChatGone, ContentRejected, TargetGone
from handlers.feishu import scopes
from handlers.feishu.api import Api, paged
from handlers.feishu.content import Payload
from handlers.feishu.errors import MissingScope
from handlers.feishu.sdk import sdk

log = logging.getLogger(__name__)

# Of groups' and wikis' members, for one Doc. Each costs one of the month's calls.
MAX_PAGES = 30
# A link that is open to anyone may have a password, which the API does not show. So it too admits only colleagues.
_RIGHT_BY_LINK = {
    **dict.fromkeys(("tenant_readable", "anyone_readable"), "view"),
    **dict.fromkeys(("tenant_editable", "anyone_editable"), "edit"),
}
_MAY_COPY = {"anyone_can_view": ("view", "edit", "full_access"), "anyone_can_edit": ("edit", "full_access")}


class Guarded(NamedTuple):
    """What holds a Doc's permissions: the Doc itself, or its page in a wiki."""

    kind: str
    token: str
    owner: str


class _Member(Payload):
    member_id: str = ""
    member_type: str = ""
    member_role: str = ""
    type: str = ""
    perm: str = "view"
    external_label: bool = False


class _Page(Payload):
    items: tuple[_Member, ...] = ()


class _Sharing(Payload):
    link_share_entity: str = ""
    external_access_entity: str = ""
    copy_entity: str = "anyone_can_view"


def may_copy(api: Api, incoming: InboundMessage, doc: Guarded) -> bool:
    """Whether the sender is shown to have that right. Raises `MissingScope` if a scope might have shown it."""
    if not incoming.sender:
        return False
    check = _Check(api, incoming, doc)
    if doc.owner == incoming.sender or check.is_named() or check.link_admits() or check.is_in_a_team():
        return True
    if check.missing:
        raise check.missing
    return False


class _Check:
    def __init__(self, api: Api, incoming: InboundMessage, doc: Guarded) -> None:
        self._api, self._incoming, self._doc = api, incoming, doc
        self._pages_left = MAX_PAGES
        self.missing: MissingScope | None = None

    def is_named(self) -> bool:
        """Whether the sender is a collaborator, or the group in which they speak is."""
        return any(one.member_id in (self._incoming.sender, self._incoming.chat) for one in self._copiers)

    def link_admits(self) -> bool:
        incoming = self._incoming
        # Only a message says which company its sender is from.
        if incoming.kind != "message" or incoming.from_outside or incoming.external or incoming.maybe_external:
            return False
        sharing = self._sharing
        # Another company's Doc, which was shared with the bot, is open to that company and not to this one.
        is_ours = sharing.external_access_entity == "closed" or (
            bool(self._collaborators) and not any(one.external_label for one in self._collaborators)
        )
        return is_ours and self._suffices(_RIGHT_BY_LINK.get(sharing.link_share_entity, ""))

    def is_in_a_team(self) -> bool:
        """Whether a group or a wiki that is a collaborator has the sender in it."""
        wikis = dict.fromkeys(one.member_id for one in self._copiers if one.member_type == "wikispaceid")
        return any(map(self._is_in_wiki, wikis)) or any(map(self._includes_sender, self._copiers))

    def _is_in_wiki(self, space: str) -> bool:
        # A wiki may sort its members into viewers and editors, and its list does not say who is which.
        admitted = {one.type for one in self._copiers if one.member_id == space}
        admits_all = "wiki_space_member" in admitted or admitted >= {"wiki_space_viewer", "wiki_space_editor"}
        members = self._members(partial(self._wiki_members, space))
        return any(self._includes_sender(one) for one in members if admits_all or one.member_role == "admin")

    def _includes_sender(self, member: _Member) -> bool:
        sender = self._incoming.sender
        if member.member_id in (sender, self._incoming.chat):
            return True
        return member.member_type == "openchat" and any(
            one.member_id == sender for one in self._members(partial(self._api.members, member.member_id))
        )

    def _suffices(self, right: str) -> bool:
        return right in _MAY_COPY.get(self._sharing.copy_entity, ("full_access",))

    @cached_property
    def _sharing(self) -> _Sharing:
        """The Doc's settings. If Feishu does not give them, the strictest limit on copying is assumed."""
        request = sdk().api.drive.v2.GetPermissionPublicRequest.builder().token(self._doc.token).type(self._doc.kind)
        answer = self._ask(
            lambda: self._api.data(
                lambda client, option: client.drive.v2.permission_public.get(request.build(), option),
                scopes.DOC_SETTINGS,
            )
        )
        return _Sharing.model_validate(answer.get("permission_public") or {"copy_entity": "only_full_access"})

    @cached_property
    def _copiers(self) -> list[_Member]:
        return [one for one in self._collaborators if self._suffices(one.perm)]

    @cached_property
    def _collaborators(self) -> list[_Member]:
        """Feishu gives them all at once, but lists apart those who have a wiki's page without its children."""
        reaches = ("container", "single_page") if self._doc.kind == "wiki" else ("container",)
        pages = [_Page.model_validate(self._ask(partial(self._collaborators_with, reach))) for reach in reaches]
        return [one for page in pages for one in page.items]

    def _collaborators_with(self, reach: str) -> Json:
        builder = sdk().api.drive.v1.ListPermissionMemberRequest.builder().token(self._doc.token).type(self._doc.kind)
        request = builder.fields("type,external_label").perm_type(reach).build()
        return self._api.data(
            lambda client, option: client.drive.v1.permission_member.list(request, option), scopes.DOC_MEMBERS
        )

    def _wiki_members(self, space: str, page_token: str) -> Json:
        builder = sdk().api.wiki.v2.ListSpaceMemberRequest.builder().space_id(space).page_size(50)
        request = (builder.page_token(page_token) if page_token else builder).build()
        return self._api.data(
            lambda client, option: client.wiki.v2.space_member.list(request, option), scopes.WIKI_MEMBERS
        )

    def _members(self, call: Callable[[str], Json]) -> Iterator[_Member]:
        def page(token: str) -> Json:
            self._pages_left -= 1
            return self._ask(partial(call, token)) if self._pages_left >= 0 else {}

        return map(_Member.model_validate, paged(page))

    def _ask(self, call: Callable[[], Json]) -> Json:
        """A refusal shows nothing, and leaves the other ways to be tried."""
        try:
            return call()
        except MissingScope as error:
            self.missing = self.missing or error
        except (ContentRejected, ChatGone, TargetGone) as error:
            log.info("Feishu did not say who may open a Doc. %s", error)
        return {}
