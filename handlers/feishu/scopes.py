"""The permissions that the bot needs, and what each is for."""

from dataclasses import dataclass

SEND = "im:message:send_as_bot"
READ = "im:message:readonly"
UPLOAD = "im:resource"
CHATS = "im:chat:readonly"
DOC_UPLOAD = "docs:document.media:upload"
DOC_IMPORT = "docs:document:import"
DOC_SHARE = "docs:permission.member:create"
DOC_UNSHARE = "docs:permission.member:delete"
DOC_DELETE = "space:document:delete"
DOC_TEXT = "docx:document:readonly"
COMMENT_READ = "docs:document.comment:read"
COMMENT_REPLY = "docs:document.comment:create"
COMMENT_RESOLVE = "docs:document.comment:update"
DOC_META = "drive:drive.metadata:readonly"
DOC_MEMBERS = "docs:permission.member:retrieve"
DOC_SETTINGS = "docs:permission.setting:read"
WIKI_NODE = "wiki:node:read"
WIKI_MEMBERS = "wiki:member:retrieve"
REACT = "im:message.reactions:write_only"
# A scan asks for these too. The doctor does not miss them, and what needs one names it.
OPTIONAL = (
    REACT,
    DOC_TEXT,
    DOC_META,
    DOC_MEMBERS,
    DOC_SETTINGS,
    WIKI_NODE,
    WIKI_MEMBERS,
    COMMENT_READ,
    COMMENT_REPLY,
    COMMENT_RESOLVE,
)


@dataclass(frozen=True)
class Need:
    scopes: tuple[str, ...]
    # Other sets of scopes that do as well.
    instead: tuple[tuple[str, ...], ...] = ()
    # Without it there is no conversation at all.
    vital: bool = False

    def lacking(self, granted: set[str]) -> list[str]:
        if any(granted.issuperset(others) for others in self.instead):
            return []
        return [scope for scope in self.scopes if scope not in granted]


# By their names under `check.loss` in the wording.
NEEDS = {
    "private": Need(("im:message.p2p_msg:readonly",), (("im:message.p2p_msg",),), vital=True),
    "group": Need(
        ("im:message.group_at_msg:readonly",), (("im:message.group_at_msg",), ("im:message.group_msg",)), vital=True
    ),
    "send": Need((SEND,), (("im:message",),), vital=True),
    "download": Need((READ,), (("im:message",),)),
    "upload": Need((UPLOAD,), (("im:resource:upload",),)),
    "chats": Need((CHATS,), (("im:chat",), ("im:chat:read", "im:chat.members:read", "im:chat.members:bot_access"))),
    "docs": Need((DOC_UPLOAD, DOC_IMPORT, DOC_SHARE), (("drive:drive",),)),
    "unshare": Need((DOC_UNSHARE,), (("drive:drive",),)),
    "purge": Need((DOC_DELETE,), (("drive:drive",),)),
}
