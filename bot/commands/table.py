"""Every command. To add one: a function, a line here, and its line of help in the wording."""

from bot.actions import Call, query
from bot.cards import Card
from bot.commands import forms
from bot.commands.books import (
    afresh,
    archive,
    documents,
    export,
    learn,
    notes,
    pull,
    templates,
    transfer,
    web,
    workspaces,
)
from bot.commands.command import Command, Request, paged, with_number, with_text, without_text
from bot.commands.guidance import files, rules, skills, style
from bot.commands.memory import (
    aliases,
    browse,
    conflicts,
    entries,
    history,
    logs,
    model_tasks,
    secrets,
    sheets,
    threads,
    undo,
)
from bot.commands.memory.targets import one_entry
from bot.commands.planning import blurb, brainstorm, directions, interview, parts, plan, research
from bot.commands.revising import arrange, audit, find, impact, recast, replace, review, revise, versions
from bot.commands.settings import budget, calendar, display, heartbeat, models, schedules
from bot.commands.team import approval, comments, links, members, private, proposals
from bot.commands.writing import append, contents, read, steer, tasks, write
from bot.context import ReadContext
from bot.parsing import take_page
from bot.views.help import help_card, topic_card


def _parse_help(request: Request) -> Call:
    page, subject = take_page(request.text)
    return _help(subject.lower().lstrip("/／"), page)


@query("help.show", scope="chat", reply="public")
def _help(ctx: ReadContext, subject: str = "", page_number: int = 1) -> Card:
    """Show things to say in plain words, or the help of a topic or a command."""
    for topic, commands in TOPICS.items():
        if subject in (topic, ctx.say(f"topic.{topic}").lower()):
            return topic_card(ctx.view, topic, [command.key for command in commands if command.listed], page_number)
        if BY_NAME.get(subject) in commands:
            return topic_card(ctx.view, topic, [BY_NAME[subject].key], 1)
    return help_card(ctx.say, list(TOPICS))


TOPICS: dict[str, tuple[Command, ...]] = {
    "writing": (
        Command(
            "write",
            ("写", "写下一章"),
            write.write,
            write.parse_write,
            takes_cap=True,
            takes_enclosures=True,
            instructs=True,
        ),
        Command(
            "append", ("续写",), append.append, append.parse_append, takes_cap=True, takes_prose=True, instructs=True
        ),
        Command(
            "rewrite",
            ("重写",),
            write.rewrite,
            write.parse_rewrite,
            takes_cap=True,
            takes_enclosures=True,
            instructs=True,
        ),
        Command("read", ("读", "看", "阅读"), read.read, read.parse_read, skips_welcome=True),
        Command("contents", ("目录", "toc"), contents.show, contents.parse),
        Command("steer", ("插话",), steer.steer, with_text(steer.steer), takes_cap=True, instructs=True),
        Command("pause", ("暂停",), steer.pause),
        Command("resume", ("继续", "continue"), steer.resume, with_number(steer.resume), takes_cap=True),
        Command("tasks", ("任务",), tasks.show, paged(tasks.show)),
        Command("cancel", ("取消", "停止"), tasks.cancel, with_number(tasks.cancel)),
        Command("retry", ("重试",), tasks.retry, with_number(tasks.retry), takes_cap=True),
    ),
    "planning": (
        Command("interview", ("访谈",), interview.describe, interview.parse_interview, heeds_cap=True),
        Command("answer", ("回答",), interview.answer, interview.parse_answer, heeds_cap=True),
        Command("plan", ("构思",), plan.advance, plan.parse_plan, takes_cap=True),
        Command(
            "brief", ("梗概",), parts.revise_part, parts.parse_part("brief"), takes_cap=True, takes_enclosures=True
        ),
        Command(
            "world",
            ("设定", "世界观"),
            parts.revise_part,
            parts.parse_part("world"),
            takes_cap=True,
            takes_enclosures=True,
        ),
        Command("cast", ("人物",), parts.revise_part, parts.parse_part("cast"), takes_cap=True, takes_enclosures=True),
        Command("outline", ("大纲",), parts.revise_outline, parts.parse_outline, takes_cap=True, takes_enclosures=True),
        Command("directions", ("方向",), directions.suggest, with_text(directions.suggest), takes_cap=True),
        Command("choose", ("选方向",), directions.choose, directions.parse_choice),
        Command("brainstorm", ("脑暴", "头脑风暴"), brainstorm.suggest, brainstorm.parse, takes_cap=True),
        Command("blurb", ("简介",), blurb.replace, blurb.parse, takes_enclosures=True),
        Command("extend", ("加卷",), plan.extend, plan.parse_extend, takes_cap=True),
        Command("research", ("调研", "查资料"), research.research, research.parse, takes_cap=True),
        Command("research enable", ("启用资料源", "调研 启用"), research.enable, with_text(research.enable)),
        Command("research disable", ("停用资料源", "调研 停用"), research.disable, with_text(research.disable)),
    ),
    "revising": (
        Command("review", ("审校", "审稿"), review.review, review.parse_review, takes_cap=True),
        Command("audit", ("查全书",), audit.start, audit.parse, takes_cap=True),
        Command("repair", ("照改",), review.repair, review.parse_repair, takes_cap=True),
        Command("waive", ("故意的",), review.waive, review.parse_waive),
        Command("keep", ("就这样",), review.keep, review.parse_keep),
        Command("revise", ("修改", "改稿"), revise.revise, revise.parse_revise, takes_cap=True, instructs=True),
        Command("draw", ("再来几版", "抽卡"), revise.draw, revise.parse_draw, takes_cap=True),
        Command("versions", ("版本",), versions.show, versions.parse_show),
        Command("diff", ("对比",), versions.diff, versions.parse_diff),
        Command("use", ("采用",), versions.use, versions.parse_use),
        Command("replace", ("替换", "以这个为准"), replace.replace, replace.parse_replace),
        Command("replace more", ("续贴",), replace.more, replace.parse_more, listed=False),
        Command("replace done", ("贴完了", "done"), replace.done, replace.parse_done),
        Command("replace cancel", ("不换了",), replace.cancel),
        Command("impact", ("影响",), impact.of_text, impact.parse_impact),
        Command("patch", ("跟改", "修补"), impact.patch, impact.parse_patch, takes_cap=True),
        Command("publish", ("已发布", "发布"), arrange.publish, arrange.parse_publish),
        Command("unpublish", ("取消发布",), arrange.unpublish, arrange.parse_unpublish),
        Command("find", ("查找",), find.find, find.parse),
        Command("recast", ("改名",), recast.recast, recast.parse),
        Command("insert", ("插入", "插章"), arrange.insert, arrange.parse_insert),
        Command("move", ("移动",), arrange.move, arrange.parse_move),
        Command("remove", ("删章",), arrange.remove, with_text(arrange.remove)),
    ),
    "guidance": (
        Command("rule", ("规则", "rules"), rules.add, rules.parse, takes_enclosures=True),
        Command("style", ("文风",), style.learn_from_sample, style.parse, takes_enclosures=True),
        Command("skill", ("技能", "skills"), skills.add, skills.parse, takes_enclosures=True),
        Command("feedback", ("反馈",), files.feedback, files.parse_feedback),
        Command("file", ("文件", "files"), files.write, files.parse, takes_enclosures=True),
    ),
    "memory": (
        Command("memory", ("记忆",), browse.show, browse.parse),
        Command(
            "remember", ("记住",), entries.remember, entries.text_and_since(entries.remember), takes_enclosures=True
        ),
        Command("memory edit", ("改记忆", "记忆 修改", "记忆 改", "edit"), entries.edit, entries.parse_edit),
        Command("memory since", ("改为从",), entries.date_correction, entries.parse_since),
        Command("pin", ("锁定", "置顶"), entries.pin, one_entry(entries.pin)),
        Command("unpin", ("解锁", "取消锁定", "取消置顶"), entries.unpin, one_entry(entries.unpin)),
        Command("forget", ("忘掉", "忘记"), entries.forget, one_entry(entries.forget)),
        Command("restore", ("恢复",), entries.restore, one_entry(entries.restore, allows_remark=True)),
        Command("ask", ("问", "提问"), model_tasks.ask, with_text(model_tasks.ask), heeds_cap=True),
        Command("sheet", ("人物卡", "状态表", "sheets"), sheets.show, sheets.parse),
        Command("track", ("追踪",), sheets.track, sheets.one_line(sheets.track)),
        Command("untrack", ("不追踪",), sheets.untrack, sheets.one_line(sheets.untrack)),
        Command("threads", ("伏笔",), threads.show, threads.parse_show),
        Command("snooze", ("暂缓",), threads.snooze, threads.thread_and_chapter(threads.snooze)),
        Command("due", ("回收",), threads.due, threads.thread_and_chapter(threads.due)),
        Command("drop", ("弃坑",), threads.drop, threads.thread_and_chapter(threads.drop)),
        Command("paid", ("已回收",), threads.paid, threads.thread_and_chapter(threads.paid)),
        Command("secret", ("秘密", "保密", "secrets"), secrets.keep, secrets.parse),
        Command("alias", ("别名",), aliases.alias, aliases.name_pair(aliases.alias)),
        Command("merge", ("合并",), aliases.merge, aliases.parse_merge),
        Command("split", ("拆分",), aliases.split, with_text(aliases.split)),
        Command("why", ("为什么", "依据"), read.why, read.parse_why),
        Command("conflicts", ("冲突",), conflicts.show),
        Command("accept", ("采纳",), conflicts.accept, one_entry(conflicts.accept, allows_remark=True)),
        Command("decline", ("不采纳",), conflicts.decline, one_entry(conflicts.decline, allows_remark=True)),
        Command("history", ("历史",), history.show, history.parse_history),
        Command("log", ("日志",), logs.log, paged(logs.log)),
        Command("chatlog", ("聊天记录",), logs.chat_log, logs.parse_chat_log),
        Command("undo", ("撤销",), undo.undo, undo.parse_undo),
        Command("dream", ("整理", "整理记忆"), model_tasks.dream, without_text(model_tasks.dream), takes_cap=True),
    ),
    "night": (
        Command("status", ("进度", "概况"), calendar.status),
        Command("schedule", ("定时", "schedules"), schedules.add, schedules.parse, takes_cap=True),
        Command("schedule pause", ("暂停定时", "定时 暂停"), schedules.pause, with_number(schedules.pause)),
        Command("schedule resume", ("恢复定时", "定时 恢复"), schedules.resume, with_number(schedules.resume)),
        Command(
            "schedule remove",
            ("删除定时", "取消定时", "定时 删除"),
            schedules.remove,
            with_number(schedules.remove),
        ),
        Command("release", ("更新计划",), calendar.set_release, calendar.parse_release),
        Command("quiet", ("免打扰",), calendar.set_quiet, calendar.parse_quiet),
        Command("timezone", ("时区", "time zone"), calendar.set_zone, calendar.parse_zone),
        Command("heartbeat", ("巡看",), heartbeat.switch, heartbeat.parse),
        Command("heartbeat now", ("巡看一下",), heartbeat.check_now),
        Command("pulse", ("运行日志",), heartbeat.pulse, paged(heartbeat.pulse)),
        Command("cost", ("花费", "费用"), budget.cost, budget.parse_cost),
        Command("budget", ("预算",), budget.set_budget, budget.parse_budget),
        Command("model", ("模型", "models"), models.choose, models.parse),
    ),
    "team": (
        Command("private", ("私发",), private.send, private.parse, listed=False),
        Command("members", ("成员",), members.show, paged(members.show)),
        Command("role", ("权限", "角色"), members.set_roles, members.parse_roles),
        Command("callme", ("叫我", "call me"), members.call_me, with_text(members.call_me)),
        Command("comment", ("批注",), comments.add, comments.parse_add),
        Command("comments", ("看批注",), comments.show, comments.parse_show),
        Command("comments apply", ("按批注改",), comments.revise, comments.parse_revise, takes_cap=True),
        Command("comments drop", ("删批注",), comments.drop, comments.parse_drop),
        Command("proposals", ("建议", "proposal"), proposals.show, proposals.parse_show),
        Command("proposal accept", ("采纳建议",), proposals.accept, proposals.with_remark(proposals.accept)),
        Command(
            "proposal decline", ("不采纳建议", "驳回"), proposals.decline, proposals.with_remark(proposals.decline)
        ),
        Command("approve", ("通过",), approval.approve, approval.parse_approve),
        Command("approval", ("审批",), approval.require, approval.parse_require),
        Command("link", ("关联",), links.claim, links.parse_link, skips_welcome=True),
        Command("link me", ("关联账号",), links.link_me),
        Command("link book", ("关联会话", "邀请"), links.link_book),
        Command("link confirm", ("确认关联",), links.confirm, links.with_code_id(links.confirm), listed=False),
        Command("link cancel", ("拒绝关联",), links.cancel, links.with_code_id(links.cancel), listed=False),
        Command("unlink", ("解除关联",), links.unlink, links.parse_unlink),
        Command("unlink me", ("解除账号关联",), links.unlink_me),
    ),
    "books": (
        Command(
            "new",
            ("新书",),
            workspaces.new,
            workspaces.parse_new,
            heeds_cap=True,
            takes_enclosures=True,
            skips_welcome=True,
        ),
        Command("template", ("模板", "templates"), templates.use, templates.parse, skips_welcome=True),
        Command("sample", ("样书",), workspaces.sample, skips_welcome=True),
        Command("import", ("导入",), transfer.preview_import, transfer.parse_import, takes_uploads=True),
        Command("notes", ("笔记",), notes.show_all, notes.parse),
        Command("notes add", ("存笔记",), notes.add, notes.parse_add, takes_uploads=True),
        Command("notes remove", ("删笔记",), notes.remove, with_text(notes.remove)),
        Command("learn", ("通读",), learn.start, learn.parse_learn, takes_cap=True),
        Command("analyse", ("拆书", "analyze"), learn.start, learn.parse_analyse, takes_cap=True),
        Command("export", ("导出",), export.export, export.parse_export),
        Command("doc", ("文档", "docs"), documents.chapters, documents.parse),
        Command("doc pull", ("收回文档", "文档 收回"), pull.pull, pull.parse),
        Command("web", ("工作台", "网页", "workbench"), web.sign_in, without_text(web.sign_in)),
        Command("web off", ("退出工作台",), web.sign_out),
        Command("books", ("书架", "workspaces", "list"), workspaces.show, paged(workspaces.show)),
        Command("switch", ("切换",), workspaces.switch, workspaces.parse_switch, skips_welcome=True),
        Command("rename", ("改书名",), workspaces.rename, with_text(workspaces.rename)),
        Command("afresh", ("重新开始",), afresh.start, afresh.parse),
        Command("archive", ("归档",), archive.archive, with_text(archive.archive)),
        Command("unarchive", ("取消归档",), archive.unarchive, with_text(archive.unarchive)),
        Command("purge", ("彻底删除",), archive.purge, with_text(archive.purge)),
        Command("language", ("语言",), display.language, display.parse_language),
        Command("plain", ("纯文本",), display.plain_text, display.parse_plain),
        Command("fill", ("填写",), forms.fill, forms.parse, listed=False),
        Command("help", ("帮助", "start"), _help, _parse_help, skips_welcome=True),
    ),
}

COMMANDS = [command for commands in TOPICS.values() for command in commands]
BY_NAME = {name: command for command in COMMANDS for name in (command.name, *command.other_names)}
