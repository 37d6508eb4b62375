"""The commands that change what is already written."""

from bot.commands import approving, arranging, impact, recasting, replacing, revising, versions
from bot.commands.command import Care, Command
from core.workspaces.tables import Role

REVISING = (
    Command(
        "revise",
        ("修改", "改稿"),
        revising.revise,
        care=Care.OWN_WORDS,
        instructs=True,
        with_quoted="{arguments} “{quoted}”",
    ),
    Command("draw", ("再来几版", "抽卡"), revising.draw),
    Command("versions", ("版本",), versions.show, Role.READER, care=Care.NONE),
    Command("diff", ("对比",), versions.diff, Role.READER, care=Care.NONE),
    Command("use", ("采用",), versions.use, bare_shows=True),
    Command("replace", ("替换", "以这个为准"), replacing.replace, with_quoted="{arguments}\n{quoted}"),
    Command("replace more", ("续贴",), replacing.more, proposable=False),
    Command("replace done", ("贴完了", "done"), replacing.done, proposable=False),
    Command("replace cancel", ("不换了",), replacing.cancel, proposable=False),
    Command("impact", ("影响",), impact.impact, care=Care.NONE),
    Command("patch", ("跟改", "修补"), impact.patch),
)

ARRANGING = (
    Command("publish", ("已发布", "发布"), arranging.publish, for_editors=approving.locks_unapproved, bare_shows=True),
    Command("unpublish", ("取消发布",), arranging.unpublish, Role.EDITOR),
    Command("recast", ("改名",), recasting.recast),
    Command("insert", ("插入", "插章"), arranging.insert),
    Command("move", ("移动",), arranging.move),
    Command("remove", ("删章",), arranging.remove, Role.EDITOR),
)
