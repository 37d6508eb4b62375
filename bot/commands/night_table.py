"""The commands of the night shift."""

from bot.commands import calendar, heartbeat, scheduling
from bot.commands.command import Care, Command
from core.workspaces.tables import Role

NIGHT = (
    Command("status", ("进度", "概况"), calendar.status, Role.READER, care=Care.NONE),
    Command("schedule", ("定时", "schedules"), scheduling.schedule, bare_shows=True),
    Command("schedule pause", ("暂停定时", "定时 暂停"), scheduling.pause, proposable=False),
    Command("schedule resume", ("恢复定时", "定时 恢复"), scheduling.resume, proposable=False),
    Command("schedule remove", ("删除定时", "取消定时", "定时 删除"), scheduling.remove, proposable=False),
    Command("release", ("更新计划",), calendar.release, bare_shows=True),
    Command("quiet", ("免打扰",), calendar.quiet, bare_shows=True),
    Command("timezone", ("时区", "time zone"), calendar.time_zone, Role.EDITOR, bare_shows=True),
    Command("heartbeat", ("巡看",), heartbeat.heartbeat, bare_shows=True),
    Command("heartbeat now", ("巡看一下",), heartbeat.look_now, Role.READER, care=Care.NONE),
    Command("pulse", ("运行日志",), heartbeat.pulse, Role.READER, about_chat=True, care=Care.NONE),
)
