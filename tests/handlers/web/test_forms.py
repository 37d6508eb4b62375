"""No redraw may discard input: every form, found by walking the screens in Chromium."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.handlers.web.bench import TOKEN, VIEWS, show
from tests.handlers.web.test_views import enter
from tests.standins.novelist import chapter_text

pytestmark = pytest.mark.long

CONTROLS = "#work :is(form :is(input, textarea, select), .rows select)"
VALUES = "controls => controls.map((one) => [one.name, one.value])"


def saved(page, button):
    with page.expect_response("**/api/commands") as answering:
        button.click()
    assert answering.value.json()["outcome"] == "done", answering.value.text()


def test_every_form_keeps_its_text_selection_focus_and_composition(bench, page):
    group = bench.team_book("forms")
    planted = {"name": "铜铃", "action": "planted", "text": "船头的铜铃不响", "quote": "铜铃没有响。"}
    bench.room.novelist.script("draft", chapter_text(4, planted["quote"], length=300))
    bench.room.novelist.script("extract", {"summary": "铃不响。", "threads": [planted]})
    group.say("/write 4")
    bench.operator().command(f"/switch {bench.book_of(group)}", "")
    page.goto(f"{bench.url}/?token={TOKEN}")
    expect(page.locator("#work h1")).to_be_visible()
    keyboard, ticks, kinds = page.context.new_cdp_session(page), count(), set()

    def as_if_changed(route):
        answer = route.fetch()
        route.fulfill(response=answer, json=answer.json() | {"tick": next(ticks)})

    def redraw():
        page.evaluate("import('./static/frame.js').then((frame) => frame.refreshView())")

    def try_the_new_controls(path):
        names = page.locator(CONTROLS).evaluate_all(VALUES)
        assert all(name for name, _ in names), f"{path} has a control that is not kept"
        new = {re.sub(r"(?<=:)[^:]*(\d|[^ -~]|\.md)", "", name): name for name, _ in reversed(names)}
        new = {kind: name for kind, name in reversed(new.items()) if kind not in kinds}
        kinds.update(new)
        for name in new.values():
            control = page.locator(f'#work [name="{name}"]')
            kind = control.evaluate("one => one.type")
            if kind == "select-one":
                control.select_option(index=control.evaluate("one => (one.selectedIndex + 1) % one.length"))
            elif kind in ("number", "password"):
                control.fill("77")
            else:
                control.fill("雾起")
                keyboard.send("Input.imeSetComposition", {"text": "du", "selectionStart": 2, "selectionEnd": 2})
                # A redraw waits for the composition to end, so it cannot be waited for here.
                page.evaluate("import('./static/frame.js').then((frame) => void (window.drawn = frame.refreshView()))")
                page.evaluate("Promise.race([drawn, new Promise((waited) => setTimeout(waited, 200))])")
                keyboard.send("Input.insertText", {"text": "渡"})
                page.evaluate("drawn")
                expect(control).to_have_value("雾起渡")
                control.evaluate("one => one.setSelectionRange(1, 2)")
                redraw()
                expect(control).to_be_focused()
                control.blur()
                redraw()
                assert control.evaluate("one => [one.selectionStart, one.selectionEnd]") == [1, 2], name
        if new:
            typed = page.locator(CONTROLS).evaluate_all(VALUES)
            page.evaluate("document.activeElement.blur()")
            redraw()
            assert page.locator(CONTROLS).evaluate_all(VALUES) == typed, path
            show(page, "tasks")
            show(page, path)
            assert page.locator(CONTROLS).evaluate_all(VALUES) == typed, path

    page.route(re.compile(r"/api/(books|model)"), as_if_changed)
    for path in (*VIEWS, "settings/model", f"manuscript/{bench.chapters_of(group)[0]}"):
        show(page, path)
        page.locator("#work details:not(.task, .volume)").evaluate_all("all => all.forEach((one) => (one.open = true))")
        page.evaluate("new Promise((toggled) => setTimeout(toggled, 30))")
        try_the_new_controls(path)
        toggles = page.locator("#work button[aria-expanded][name]").evaluate_all(
            "all => all.map((one) => [one.innerText, one.name])"
        )
        for name in dict(toggles).values():
            page.locator(f'#work [name="{name}"]').click()
            try_the_new_controls(path)
    page.unroute_all(behavior="wait")
    assert kinds >= {
        "new-idea",
        "entry:",
        "entry::since",
        "snooze:",
        "trait:",
        "file:",
        "role:",
        "budget:book",
        "model:api_key",
        "comment",
    }
    assert "model:" not in page.evaluate("Object.keys(localStorage).join()")


def test_saving_one_cap_leaves_what_was_typed_for_the_other(bench, page):
    chat, work = bench.own_book("capper", "/budget book 500"), enter(page, bench, "capper")
    show(page, "settings/budget")
    work.get_by_label("全书最多").fill("300")
    work.get_by_label("每天最多").fill("17")
    page.keyboard.press("Enter")
    expect(work.locator(".card").first).to_contain_text("17")
    expect(work.get_by_label("每天最多")).to_be_focused()
    expect(work.get_by_text("未保存").locator("visible=true")).to_have_count(1)
    saved(page, work.get_by_role("button", name="保存").last)
    assert "300" in chat.say("/budget", "capper")


def test_a_correction_keeps_its_chapter_outlives_a_pin_and_leaves_today_alone(bench, page):
    chat, work = bench.own_book("corrector", "/write 1"), enter(page, bench, "corrector")
    show(page, "memory?q=风灯&kind=character")
    work.get_by_role("button", name="修改").click()
    work.get_by_label("更正为").fill("沈舟的风灯烧菜油")
    work.get_by_label("从第几章起").fill("2")
    work.locator(".entry .evidence").click()
    expect(page.locator("mark.sought")).to_be_visible()
    page.go_back()
    expect(work.get_by_label("从第几章起")).to_have_value("2")
    saved(page, work.get_by_role("button", name="锁定", exact=True))
    saved(page, work.get_by_role("button", name="保存更正"))
    expect(work.get_by_label("更正为")).to_have_count(0)
    for path in ("memory?kind=character&q=风灯", "memory?kind=character"):
        show(page, path)
        expect(work.locator(".entry").filter(has_text="菜油")).to_contain_text("还没写到")
        expect(work.locator(".entry").filter(has_text="桐油")).not_to_contain_text("还没写到")
    assert "桐油" in chat.say("/memory 沈舟 第1章", "corrector")


def test_somebody_elses_change_during_a_correction_is_still_a_conflict(bench, page):
    chat = bench.own_book("crosser", "/remember 河上没有桥")
    entry, work = chat.say("/memory 没有桥", "crosser").entry("没有桥"), enter(page, bench, "crosser")
    show(page, f"memory?q={entry}")
    work.get_by_role("button", name="修改").click()
    work.get_by_label("更正为").fill("河上有一座桥")
    chat.say(f"/memory edit {entry} 桥塌了", "crosser")
    page.reload()
    work.get_by_role("button", name="保存更正").click()
    expect(page.locator("#toast")).to_contain_text("桥塌了")
    expect(work.get_by_label("更正为")).to_have_value("河上有一座桥")


def test_typing_on_while_a_file_is_saved_is_no_conflict(bench, page):
    chat, work = bench.own_book("filer"), enter(page, bench, "filer")
    show(page, "settings/files")
    work.get_by_text("SOUL.md").click()
    box = work.get_by_label("SOUL.md")
    box.fill("话少。")
    page.route("**/api/commands", lambda route: (box.fill("话少。不解释。"), route.continue_()), times=1)
    for _ in range(2):
        saved(page, work.get_by_role("button", name="保存"))
    assert "不解释" in chat.say("/file SOUL.md", "filer")


def test_a_title_may_come_in_its_marks_but_not_be_blank(bench, page):
    bench.own_book("titler")
    work = enter(page, bench, "titler")
    show(page, "home")
    for title in ("  ", "《 》"):
        work.get_by_label("书名").fill(title)
        work.get_by_role("button", name="开始").click()
        assert "空格" in work.get_by_label("书名").evaluate("box => box.validationMessage")
    work.get_by_label("书名").fill("《雾港》")
    work.get_by_role("button", name="开始").click()
    expect(page).to_have_title("雾港 · Inkroom")


def test_an_idea_for_a_new_book_outlives_a_look_at_the_sample(bench, page):
    bench.own_book("dreamer")
    work = enter(page, bench, "dreamer")
    show(page, "home")
    work.get_by_label("一句话构想").fill("守塔人收到一封信")
    work.get_by_role("button", name="打开样书").click()
    expect(page).not_to_have_title("渡口 · Inkroom")
    show(page, "home")
    expect(work.get_by_label("一句话构想")).to_have_value("守塔人收到一封信")
    work.get_by_label("书名").fill("雾港")
    work.get_by_role("button", name="开始").click()
    expect(page).to_have_title("雾港 · Inkroom")
    show(page, "home")
    expect(work.get_by_label("一句话构想")).to_have_value("")
