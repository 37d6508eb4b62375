import pytest

from bot.inbound import Mention
from core.book.chapters import chapter_numbered
from core.book.scope import Book
from core.book.tables.entries import Subkind
from core.book.tables.workspaces import Chat
from core.memory.outline import planned_end, stretches_of

pytestmark = pytest.mark.long


def end_the_outline_at(room, chat, number):
    with room.database.write() as tx:
        book = Book(tx, tx.get_one(Chat, chat.key).workspace_id)
        for volume in stretches_of(book, Subkind.VOLUME):
            volume.entry.details = volume.entry.details | {"last": chapter_numbered(book, number).id}
        assert planned_end(book) == number


def test_a_night_is_silent_and_ends_in_one_digest(priced_night):
    night, chat = priced_night, priced_night.book()
    set_ = chat.say("今晚写两章，最多20块，有硬伤就停")
    assert "今天 22:00 写 2 章" in set_ and "¥20" in set_ and "每章的要求" not in set_
    assert "不会写两遍" in chat.say("今晚写两章，最多20块")
    chat.say("明早写一章，多写风声")
    assert not night.at("07 21:59", chat).cards and night.drafts == 1
    assert not night.at("07 22:00", chat).cards and night.drafts == 3
    assert "硬伤" not in night.room.novelist.prompts["draft"][-1].split("第3章")[-1]
    assert "写到第3章" in chat.say("进度"), "somebody who is typing is answered"
    assert not night.at("08 07:59", chat).cards and "多写风声" in night.room.novelist.prompts["draft"][-1]
    digest = night.at("08 08:00", chat)
    assert len(digest.cards) == 1 and "写好了 3 章" in digest and "花费" in digest and "token" in digest
    assert "第4章" in chat.click(digest, "读第4章")
    assert not night.at("09 09:00", chat).cards and "还没有定时" in chat.say("/schedule")
    assert "talk" not in night.room.novelist.purposes


def test_a_fault_stops_the_run_and_later_runs_do_not_pile_up_behind_it(night):
    chat = night.book()
    assert "每天 23:00 写 2 章 · 下次：今天 23:00" in chat.say("每天晚上11点写两章")
    night.spoil_next_chapter(chat)
    night.at("07 23:00", chat)
    digest = night.at("08 08:00", chat)
    assert "一章也没写成" in digest and "停在第2章：有硬伤" in digest and night.drafts == 2
    night.at("08 23:00", chat)
    assert "第2章还在等人处理" in night.at("09 08:00", chat)
    assert not night.at("09 23:00", chat).cards and not night.at("10 08:00", chat).cards and night.drafts == 2
    assert "第2章有硬伤" in chat.say("/status")
    kept = chat.click(chat.click(digest, "去定夺"), "就这样用")
    assert "第2章记下了" in kept and "第3章记下了" not in kept
    later = night.at("10 08:05", chat)
    assert "写好了 2 章" in later and "还有 1 处问题" in later
    night.at("10 23:00", chat)
    assert "第5章" in night.at("11 08:00", chat)


def test_a_run_waits_for_approval(night):
    chat = night.book()
    for line in ("/approval on", "/quiet off", "一小时后写两章"):
        chat.say(line)
    digest = night.at("07 16:01", chat)
    assert "2 章写好了 1 章" in digest and "通过审批后" in digest and "1 章等审批" in digest
    chat.say("/approve 2")
    assert "写好了 2 章" in night.at("07 16:10", chat)


def test_a_failure_is_in_the_digest_and_the_next_run_resumes_it(night):
    chat = night.book()
    chat.say("每天上午9点写一章")
    night.room.novelist.script("draft", "抱歉，我无法完成这个请求。")
    digest = night.at("08 09:00", chat)
    assert "没做成：写第2章" in digest and "拒绝" in digest and len(digest.cards) == 1
    again = night.at("09 09:00", chat)
    assert "写好了 1 章" in again and "第2章" in again and "没做成" not in again


def test_the_outlines_end_stops_it_and_is_not_told_every_day(night):
    chat = night.book()
    chat.say("/write 2-5")
    end_the_outline_at(night.room, chat, 6)
    chat.say("每天上午9点写三章")
    digest = night.at("08 09:00", chat)
    assert "写好了 1 章" in digest and "大纲到第6章结束" in digest and "/extend" in repr(digest)
    assert not night.at("09 09:00", chat).cards and not night.at("10 09:00", chat).cards and night.drafts == 6


def test_a_run_waits_for_a_chapter_that_somebody_is_having_written(night):
    chat = night.book()
    chat.say("下午4点写一章")
    chat.say("/write", work=False)
    night.set_clock("07 16:00")
    night.sweep(chat)
    assert "马上 写下一章" in chat.say("/schedule", work=False)
    shown = night.at("07 16:40", chat)
    assert "第2章记下了" in shown and "第3章记下了" not in shown and "原定 01-07 16:00，实际 01-07 16:40" in shown


@pytest.mark.parametrize("change", ["demoted", "departed", "archived", "bot removed"])
def test_a_schedule_has_only_the_rights_that_its_owner_has_by_then(night, change):
    group, wu = night.book(name="group", is_group=True), (Mention(user="wu", name="wu"),)
    own = night.room.chat()
    own.say("/switch 渡口")
    group.say("每天上午9点写一章", "wu")
    text, fields, told = {
        "demoted": ("/role @wu 读者", {"mentions": wu}, "没有写作权限"),
        "departed": ("", {"kind": "departed", "mentions": wu}, "不在这个会话里"),
        "archived": ("/archive", {}, "已经归档"),
        "bot removed": ("", {"kind": "left"}, "用不了这本书"),
    }[change]
    group.say(text, **fields)
    hearer = own if change == "bot removed" else group
    night.at("08 08:59", group)
    night.set_clock("08 09:00")
    night.sweep(group)
    digest = night.at("08 09:01", hearer)
    if change == "demoted":  # the group now has a reader
        group.click(digest, "私聊发我")
        hearer, digest = own, own.news()
    assert told in digest and len(digest.cards) == 1
    assert not night.at("09 09:00", hearer).cards and night.drafts == 1
    assert "没有" in own.say("/proposals")
    own.say("/unarchive")
    hearer.click(digest, "恢复定时")
    assert "写好了 1 章" in night.at("10 09:00", hearer)


def test_pausing_removing_and_moving_to_another_zone(night):
    chat = night.book()
    shown = chat.say("工作日早上9点写一章")
    assert "周一到周五 09:00 写下一章 · 下次：明天 09:00" in shown
    chat.click(shown, "暂停定时")
    assert not night.at("08 10:00", chat).cards and "已暂停" in chat.say("看定时")
    assert "下次：明天 09:00" in chat.say("恢复定时") and not night.at("08 10:01", chat).cards
    assert "Asia/Tokyo，那里现在是 01-08 11:01" in chat.say("/timezone 东京")
    assert "写好了 1 章" in night.at("09 08:00", chat)
    removed = chat.say("取消定时")
    assert not night.at("10 08:00", chat).cards and "没有定时 1" in chat.say("/schedule pause 1")
    assert "照常执行" in chat.click(removed, "恢复定时")
    refused = {"/timezone 火星": "不认识", "每天25点写两章": "没有“25点”", "每天写第9章": "不能指定章号"}
    refused |= {"/schedule 改天": "这样用", "今晚写99章": "最多连写", "/quiet 晚点": "这样用", "/release 0": "这样用"}
    assert {text: told for text, told in refused.items() if told in chat.say(text)} == refused
    assert "Etc/GMT-8" in chat.say("/timezone UTC+8")


def test_in_english(priced_night):
    night, chat = priced_night, priced_night.book()
    chat.say("/language en")
    shown = chat.say("Every night at 11 write a chapter, at most 20 yuan.")
    assert "every day at 23:00: write the next chapter · next: today 23:00" in shown and "At most ¥20" in shown
    assert "23:30 to 06:00" in chat.say("/quiet 11:30pm to 6am")
    assert "Digest: 1 of 1 written" in night.at("07 23:00", chat)
    assert "at 2 a day: 1." in chat.say("two chapters a day")


def test_the_three_questions_get_figures_and_no_model(any_night):
    chat = any_night.book(3, name="group", is_group=True)
    assert "每天两更" in chat.say("存稿够几天？")
    chat.say("/publish 1-2")
    chat.say("/remember 河上没有桥", "qing")
    chat.say("/rule 多写风", "wu")
    assert "每天 2 章，够发 0.5 天" in chat.say("每天两更")
    assert "本周花费：¥0（0 token）" in chat.say("/status")
    chat.say("/write 4-5")
    calls = len(any_night.room.novelist.purposes)
    shown = chat.say("存稿够几天？这周花多少？谁改了设定？")
    assert "已发到第2章，存稿 3 章；每天 2 章，够发 1.5 天" in shown and "本周改设定：qing 1 次。" in shown
    changes = chat.say("谁改了设定？")
    assert "河上没有桥 | qing" in changes and "多写风" not in changes and "写成第" not in changes
    assert len(any_night.room.novelist.purposes) == calls
    any_night.set_clock("14 00:00")
    assert "本周没有人改设定" in chat.say("/status")


def test_asking_again_for_a_paused_schedule_resumes_it(night):
    chat = night.book()
    for line in ("每天上午9点写一章", "/schedule pause", "每天上午9点写一章"):
        chat.say(line)
    assert "写好了 1 章" in night.at("08 09:00", chat)


def test_a_run_neither_skips_nor_touches_a_half_written_chapter(night):
    chat = night.book()
    chat.say("/replace 2 未完\n沈舟蹲在船尾，把缆绳解开又")
    chat.say("今晚写两章")
    night.at("07 22:00", chat)
    assert "第2章还没写完" in night.at("08 08:00", chat) and night.drafts == 1
    assert "第1版" in chat.say("/read 2")
