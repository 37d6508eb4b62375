"""The commands of a team: roles, proposals, approval, comments and links."""

from bot.commands import approving, comments, linking, members, proposals
from bot.commands.command import Care, Command
from core.workspaces.tables import Role

READER, EDITOR, OWNER = Role.READER, Role.EDITOR, Role.OWNER

DESK = (
    Command("members", ("成员",), members.show, READER, care=Care.NONE),
    Command("role", ("权限", "角色"), members.role, OWNER, when_archived=True),
    Command("callme", ("叫我", "call me"), members.call_me, READER, care=Care.OWN_WORDS, when_archived=True),
    Command("comment", ("批注",), comments.comment, READER, care=Care.OWN_WORDS, with_quoted="{arguments} “{quoted}”"),
    Command("comments", ("看批注",), comments.show, READER, care=Care.NONE),
    Command("comments apply", ("按批注改",), comments.apply),
    Command("comments drop", ("删批注",), comments.drop, READER),
    Command("proposals", ("建议", "proposal"), proposals.show, READER, care=Care.NONE),
    Command("proposal accept", ("采纳建议",), proposals.accept, EDITOR, proposable=False),
    Command("proposal decline", ("不采纳建议", "驳回"), proposals.decline, EDITOR, proposable=False),
    Command("approve", ("通过",), approving.approve, EDITOR, proposable=False, bare_shows=True),
    Command("approval", ("审批",), approving.switch, OWNER),
    Command("link", ("关联",), linking.link, about_chat=True, bare_shows=True),
    Command("link me", ("关联账号",), linking.link_me, READER, when_archived=True),
    Command("link book", ("关联会话", "邀请"), linking.link_book, OWNER, when_archived=True),
    Command("link confirm", ("确认关联",), linking.confirm, READER, when_archived=True),
    Command("link cancel", ("拒绝关联",), linking.cancel, READER, when_archived=True),
    Command("unlink", ("解除关联",), linking.unlink, OWNER, when_archived=True, bare_shows=True),
    Command("unlink me", ("解除账号关联",), linking.unlink_me, READER, when_archived=True),
)
