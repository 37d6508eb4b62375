"""A member at work, in Chromium. Each comes in by a link from /web."""

import re

from playwright.sync_api import expect

from tests.handlers.web.bench import VIEWS, show
from tests.standins.model import Error, Hang, Say
from tests.standins.novelist import LANTERN, chapter_text, fact

MARKUP = "<script>alert(1)</script><img src=x onerror=alert(1)>"


def enter(page, bench, user, group=None):
    page.goto(bench.link_for(user, group))
    page.get_by_role("button", name="进入").click()
    expect(page.locator("#work h1")).to_be_visible()
    return page.get_by_role("main")


def test_a_chapter_arrives_live_and_a_reload_in_mid_task_loses_nothing(bench, page):
    bench.own_book("watcher")
    text = chapter_text(1, length=300)
    opening, rest = text.split("\n\n", 1)
    draft = bench.room.novelist.script("draft", Hang(Say(f"\n\n{rest}"), after=opening, keep_alive=True))
    work = enter(page, bench, "watcher")
    with bench.working():
        try:
            work.get_by_role("button", name="写第1章").click()
            expect(page.locator(".draft")).to_contain_text(LANTERN)
            page.get_by_role("link", name="任务").click()
            page.get_by_label("消息").fill("下一章冷一点")
            page.reload()
            expect(page.locator(".draft")).to_contain_text(LANTERN)
            expect(page.get_by_label("消息")).to_have_value("下一章冷一点")
            expect(page.get_by_role("log").get_by_role("heading", name="正在写第1章")).to_have_count(1)
            expect(work.locator(".steps").get_by_role("img", name="进行中")).to_have_count(1)
        finally:
            draft.release()
        expect(page.get_by_role("heading", name="已完成：写第1章")).to_be_visible()
    expect(page.locator(".draft")).to_have_count(0)
    step = work.locator(".steps > li").filter(has_text="起草")
    step.locator("summary").click()
    expect(step).to_contain_text(re.compile(f"¥.*发给模型的.*每章300字.*模型的回答.*{LANTERN}", re.S))
    work.get_by_role("link", name="读这一章").click()
    expect(page.locator(".sheet .prose > p")).to_have_text(text.split())


def test_a_task_is_cancelled_and_retried(bench, page):
    chat = bench.own_book("canceller")
    work = enter(page, bench, "canceller")
    chat.say("/write", "canceller", work=False)
    show(page, "tasks")
    task = work.locator(".task").filter(has_text="写第1章")
    task.locator("summary").click()
    task.get_by_role("button", name="取消任务").click()
    bench.room.novelist.script("draft", Error(401, "no"))
    with bench.working():
        task.get_by_role("button", name="重试").click()
        expect(task.locator(".tag.failed")).to_be_visible()
        expect(task.locator(".problem")).to_have_count(1)
        task.get_by_role("button", name="重试").click()
        expect(task.get_by_role("link", name="读这一章")).to_be_visible()


def test_a_memory_is_found_traced_edited_pinned_and_undone(bench, page):
    chat, moved = bench.own_book("rememberer", "/write 1"), "沈舟往灯里添了一勺鲸脂。"
    bench.room.novelist.script("draft", chapter_text(2, moved, length=300))
    bench.room.novelist.script(
        "extract", {"summary": "换油。", "facts": [fact("沈舟", "灯油", "沈舟的风灯烧鲸脂", moved)]}
    )
    chat.say("/write 2", "rememberer")
    work = enter(page, bench, "rememberer")
    page.get_by_role("link", name="记忆").click()
    work.get_by_role("button", name="人物").click()
    work.get_by_role("searchbox").fill("风灯")
    statements = work.locator(".entry > .lines")
    expect(statements).to_have_text([re.compile("鲸脂")])
    work.get_by_role("slider").fill("1")
    expect(statements).to_have_text([re.compile("桐油")])
    work.locator(".entry").get_by_role("link").click()
    expect(page.locator("mark.sought")).to_have_text(LANTERN)
    page.go_back()

    work.get_by_role("button", name="修改").click()
    work.get_by_label("更正为").fill("沈舟的风灯烧菜油")
    page.reload()
    work.get_by_role("button", name="保存更正").click()
    expect(statements).to_have_text([re.compile("菜油")])
    assert "菜油" in chat.say("/memory 第1章 菜油", "rememberer")
    work.get_by_role("button", name="来历").click()
    work.get_by_role("button", name="撤销").click()
    expect(statements).to_have_text([re.compile("桐油")])
    work.get_by_role("button", name="锁定", exact=True).click()
    expect(work.get_by_role("button", name="解锁")).to_be_visible()


def test_the_editor_keeps_typed_text_warns_of_a_change_and_a_version_is_restored(bench, page):
    chat = bench.own_book("reviser", "/write 1")
    [chapter] = bench.chapters_of(chat)
    work, box = enter(page, bench, "reviser"), page.get_by_label("正文", exact=True)
    show(page, f"manuscript/{chapter}/edit")
    mine = box.input_value().replace("桐油", "松脂")
    box.fill(mine)
    page.reload()
    expect(box).to_have_value(mine)

    chat.say("/replace 1 " + mine.replace("松脂", "鲸脂"), "reviser")
    expect(work.get_by_role("alert")).to_contain_text("有了第2版")
    work.get_by_text("看看改了什么").click()
    expect(work.locator("ins").first).to_have_text("鲸脂")
    box.press("Control+s")
    expect(box).to_have_value(mine)
    with bench.working():
        work.get_by_role("button", name="留我的").click()
        expect(work.locator(".status")).to_contain_text("已保存")
        work.get_by_role("link", name="返回").click()
        expect(page.locator("article.sheet")).to_contain_text("松脂")
        work.get_by_role("link", name="3 个版本").click()
        expect(work.locator("del, ins")).to_have_text(["鲸", "松"])
        first = work.get_by_role("listitem").filter(has_text="第1版")
        first.get_by_role("button", name="恢复这一版").click()
        expect(first.locator(".tag.completed")).to_be_visible()
    assert LANTERN in chat.say("/read 1", "reviser")


def test_a_draft_of_the_next_chapter_is_found_again_after_the_model_has_written_it(bench, page):
    chat, work = bench.own_book("dawdler"), enter(page, bench, "dawdler")
    work.get_by_role("link", name="自己写").click()
    page.get_by_label("正文", exact=True).fill("雾从河面上起来。")
    work.get_by_role("link", name="返回").click()
    chat.say("/write 1", "dawdler")
    work.get_by_role("link", name="接着写我的草稿").click()
    expect(page.get_by_label("正文", exact=True)).to_have_value("雾从河面上起来。")
    expect(work.get_by_role("alert")).to_contain_text("动笔时是第1章，之后目录变了，现在保存会成为第2章")
    work.get_by_role("button", name="改存到第1章").click()
    work.get_by_role("button", name="留我的").click()
    expect(work.locator(".status")).to_contain_text("已保存")
    assert "雾从河面上起来。" in chat.say("/read 1", "dawdler")


def test_a_chapter_of_ones_own_by_keyboard_alone(bench, page):
    def tab_to(name):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.innerText") == name:
                assert page.evaluate("document.activeElement.matches(':focus-visible')")
                return
        raise AssertionError(f"Tab never reaches {name}")

    bench.own_book("typist", "/write 1")
    work = enter(page, bench, "typist")
    tab_to("跳到正文")
    page.keyboard.press("Enter")
    tab_to("自己写")
    page.keyboard.press("Enter")
    expect(page.get_by_label("章节标题")).to_be_visible()
    for field, text in (("章节标题", "雾起"), ("正文", "雾从河面上起来。\n船离了岸。")):
        tab_to(field)
        page.keyboard.insert_text(text)
    with bench.working():
        tab_to("这章写完了")
        page.keyboard.press("Enter")
        expect(page.locator("article.sheet .prose > p")).to_have_text(["雾从河面上起来。", "船离了岸。"])
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".sheet")).to_contain_text(LANTERN)
    page.keyboard.press("ArrowRight")
    expect(work.get_by_role("heading", name="雾起")).to_be_visible()
    tab_to("记忆")
    page.keyboard.press("Enter")
    expect(work.locator(".entry").first).to_be_visible()
    tab_to("锁定")
    page.keyboard.press("Space")
    expect(page.locator(":focus")).to_have_text("解锁")


def test_settings_are_changed_by_the_chats_own_commands(bench, page):
    chat = bench.own_book("setter")
    work = enter(page, bench, "setter")

    def press(button):
        with page.expect_response("**/api/commands") as answering:
            button.click()
        assert answering.value.json()["outcome"] == "done", answering.value.text()

    show(page, "settings/files")
    work.get_by_text("SOUL.md").click()
    work.get_by_label("SOUL.md").fill("话少。\n\n不解释。")
    press(work.get_by_role("button", name="保存"))
    for tab, label, text, button in (
        ("rules", "加一条", "少用成语", "添加"),
        ("budget", "每天最多", "17", "保存"),
        ("schedules", "什么时候写", "每天晚上11点写两章", "定时"),
    ):
        show(page, f"settings/{tab}")
        work.get_by_label(label).fill(text)
        press(work.get_by_role("button", name=button).first)
    show(page, "settings/skills")
    press(work.get_by_role("button", name="启用").first)
    expect(work.get_by_text("已启用")).to_have_count(1)
    show(page, "settings/members")
    work.get_by_label("新成员").select_option("reader")
    press(work.get_by_role("button", name="保存"))
    press(work.get_by_role("button", name="开启"))
    for line, shown in (("/file SOUL.md", "不解释"), ("/rule", "少用成语"), ("/budget", "17"), ("/schedule", "23:00")):
        assert shown in chat.say(line, "setter")


def test_findings_and_comments_are_marked(bench, team, page):
    work = enter(page, bench, "wu", team)
    show(page, f"manuscript/{bench.chapters_of(team)[1]}")
    expect(work.locator("mark.advice")).to_have_text("沈舟往灯里添了一勺鲸脂。")
    expect(work.locator(".remark")).to_contain_text(["交代得太平", "再冷一点"])


def test_a_reader_can_open_every_view(bench, team, page):
    work = enter(page, bench, "zhou", team)
    for path in (*VIEWS, f"manuscript/{bench.chapters_of(team)[1]}"):
        show(page, path)
        expect(work.get_by_role("button", name="重试")).to_have_count(0)
    expect(work.locator(".remark")).to_contain_text(["再冷一点"])
    expect(work.locator(".remark")).to_have_count(1)
    page.set_viewport_size({"width": 1440, "height": 800})
    work.get_by_role("navigation", name="目录").get_by_role("link", name="第1章").click()
    expect(page.locator(".sheet")).to_contain_text(LANTERN)


def test_script_tags_stay_text_in_every_view_and_fit_a_phone(bench, page):
    chat, sentence = bench.own_book("marker"), f"沈舟念道：{MARKUP}。"
    bench.room.novelist.script("draft", chapter_text(1, sentence, length=300))
    extraction = {
        "summary": MARKUP,
        "entities": [{"name": "<b>林</b>"}],
        "facts": [fact("沈舟", "关系", MARKUP, sentence, other="<b>林</b>")],
        "threads": [{"name": "<script>alert(1)</script>", "action": "planted", "text": MARKUP, "quote": sentence}],
    }
    bench.room.novelist.script("extract", extraction)
    for line in ("/write 1", *(f"/{name} {MARKUP}" for name in ("rename", "remember", "rule", "comment 1"))):
        chat.say(line, "marker")
    [chapter] = bench.chapters_of(chat)
    page.set_viewport_size({"width": 360, "height": 700})
    work = enter(page, bench, "marker")
    show(page, f"manuscript/{chapter}/edit")
    page.get_by_label("章节标题").fill(MARKUP)
    work.get_by_role("button", name="改完了").click()
    expect(page.locator("article.sheet h1")).to_have_text(MARKUP)
    expect(page.locator(".sheet .prose > p").first).to_have_text(sentence)
    expect(page).to_have_title(f"{MARKUP} · Inkroom")
    as_text = set()
    for path in (*VIEWS, f"manuscript/{chapter}", f"manuscript/{chapter}/versions"):
        show(page, path)
        assert page.locator("body script, body b, img[src=x]").count() == 0, path
        assert work.evaluate("work => work.scrollWidth <= work.clientWidth"), path
        as_text |= {path} if "<script>" in work.inner_text() else set()
    assert as_text >= {"home", "manuscript", "memory", "story/threads", "settings/rules"}


def test_a_conflict_is_ruled_on_and_a_role_changed(bench, page):
    group = bench.team_book("rulings")
    work = enter(page, bench, "lin", group)
    show(page, "memory/conflicts")
    work.get_by_role("button", name="改用新的").click()
    expect(work).to_contain_text("没有冲突")
    assert "鲸脂" in group.say("/memory 沈舟")

    show(page, "settings/members")
    work.get_by_label("wu", exact=True).select_option("reader")
    with page.expect_response("**/api/commands"):
        work.get_by_role("button", name="保存").click()
    assert "建议" in group.say("/rule 少用成语", "wu")
