"""Story, the list of changes, and what the chat shows of one's own words, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.handlers.web.bench import TOKEN, show
from tests.handlers.web.test_forms import saved
from tests.handlers.web.test_views import enter
from tests.standins.model import Error
from tests.standins.novelist import chapter_text

pytestmark = pytest.mark.long


def test_a_plan_is_shown_in_scenes_edited_moved_and_undone(bench, page):
    chat, work = bench.own_book("planner", "/write 1"), enter(page, bench, "planner")
    show(page, "story/outline")
    first, second, third = (work.locator(".beats > li").nth(at) for at in range(3))
    second.get_by_role("button", name="修改").click()
    long = "雾很大。" * 260
    second.get_by_label("改为").fill(f"场景1：渡口；阻碍：没有船\n场景2（重场）：河心\n章末：灯灭了\n{long}")
    saved(page, second.get_by_role("button", name="保存"))
    expect(second.locator("dt")).to_have_text(["场景1", "场景2（重场）", "章末"])
    assert second.locator("dd").all_inner_texts() == ["渡口\n阻碍：没有船", "河心", "灯灭了", long]
    expect(first.get_by_role("button", name="推后一章")).to_have_count(0)
    expect(second.get_by_role("button", name="提前一章")).to_have_count(0)
    saved(page, second.get_by_role("button", name="推后一章"))
    expect(third).to_contain_text("灯灭了")
    expect(third.get_by_role("button", name="推后一章")).to_be_focused()
    chat.say("/undo", "planner")
    expect(second).to_contain_text("灯灭了")


def test_the_world_and_the_cast_are_edited_where_they_are_shown(bench, page):
    chat, work = bench.own_book("designer", "/write 1"), enter(page, bench, "designer")
    for part in ("world", "cast"):
        show(page, f"story/{part}")
        work.get_by_role("button", name="修改").first.click()
        work.get_by_label("更正为").fill("从不在白天露面")
        saved(page, work.get_by_role("button", name="保存更正"))
        assert "从不在白天露面" in chat.say(f"/{part}", "designer")
    person = work.locator(".design").first
    person.get_by_text("添一条").click()
    person.get_by_label("关于这个人").fill("左撇子")
    saved(page, person.get_by_role("button", name="添加"))
    expect(person.locator(".entries")).to_contain_text("左撇子")
    expect(person.get_by_label("关于这个人")).to_have_value("")


def test_a_thread_is_put_off_without_moving_and_closed(bench, page):
    chat, work = bench.own_book("threader", "/write 1"), enter(page, bench, "threader")
    show(page, "story/threads")
    thread = work.locator(".tracks > li").filter(has_text="船票")
    thread.get_by_role("button", name="暂缓").click()
    thread.get_by_label("暂缓到第几章").fill("9")
    saved(page, thread.get_by_role("button", name="保存"))
    expect(thread).to_contain_text("暂缓到第9章")
    expect(thread.locator("circle title")).to_have_text(["第1章"])
    for button, told in (("弃坑", "已弃坑"), ("已经回收", "第1章回收")):
        saved(page, thread.get_by_role("button", name=button))
        expect(thread).to_contain_text(told)
        assert "船票" not in chat.say("/threads", "threader")
        chat.say("/undo", "threader")
        expect(thread).to_contain_text("未回收")


def test_whom_the_text_names_appears_though_memory_has_nothing_on_them(bench, page):
    chat = bench.own_book("namer", "/cast = 沈舟：摆渡人\n何九：船客\n何九娘：店家\nAnn：译员")
    bench.room.novelist.script("draft", chapter_text(1, "何九娘在岸上等 Anna。", length=300))
    chat.say("/write 1", "namer")
    work = enter(page, bench, "namer")
    show(page, "story/appearances")
    assert {"何九", "何九娘", "Ann"} & set(work.locator(".tracks a").all_inner_texts()) == {"何九娘"}


def test_an_undo_that_takes_a_chapter_out_asks_first(bench, page):
    chat, work = bench.own_book("undoer", "/write 1"), enter(page, bench, "undoer")
    show(page, "memory/changes")
    work.locator(".item").filter(has_text=re.compile("写.*第1章")).get_by_role("button", name="撤销").click()
    expect(page.locator("#toast")).to_contain_text("会从书里撤下")
    assert len(bench.chapters_of(chat)) == 1 and "已撤销" not in chat.say("/history", "undoer")
    saved(page, page.locator("#toast").get_by_role("button", name="撤销"))
    expect(page.get_by_role("log")).to_contain_text("已撤销")


def test_plain_words_show_once_with_a_sign_of_thinking(bench, page):
    bench.own_book("talker", "/write 1")
    enter(page, bench, "talker")
    page.get_by_label("消息").fill("你觉得沈舟这个人写得怎么样")
    page.keyboard.press("Enter")
    expect(page.locator("#thinking")).to_have_text("正在想……")
    cards = page.get_by_role("log").get_by_role("article").count()
    bench.room.work()
    expect(page.get_by_role("log").get_by_role("article")).to_have_count(cards + 1)
    expect(page.locator("#thinking")).to_be_empty()
    expect(page.locator(".said")).to_have_count(1)


def test_only_who_can_use_the_model_form_is_sent_to_it(bench, page):
    chat = bench.own_book("advisee")
    bench.room.novelist.script("draft", Error(401, "no"))
    chat.say("/write 1", "advisee")
    work = enter(page, bench, "advisee")
    show(page, "tasks")
    expect(work.locator(".problem")).to_contain_text("INKROOM_MODEL__API_KEY")
    bench.operator().command(f"/switch {bench.book_of(chat)}", "")
    page.goto("about:blank")
    page.goto(f"{bench.url}/?token={TOKEN}#/tasks")
    work.get_by_role("link", name="API 密钥").click()
    expect(work.get_by_label("API 密钥")).to_be_visible()

    chat.say("/retry", "advisee", work=False)
    page.on("dialog", lambda question: question.accept())
    work.get_by_role("button", name="断开模型").click()
    expect(work.locator(".verdict")).to_contain_text("还有任务")


def test_a_planned_chapter_is_retitled_and_keeps_its_plan(bench, page):
    chat, work = bench.own_book("retitler", "/write 1"), enter(page, bench, "retitler")
    show(page, "story/outline")
    first, second = (work.locator(".beats > li").nth(at) for at in range(2))
    before = second.locator("h2, dl").all_inner_texts()
    expect(first.get_by_role("button", name="改标题")).to_have_count(0)
    second.get_by_role("button", name="改标题").click()
    second.get_by_label("标题").fill("3 号船：夜渡")
    saved(page, second.get_by_role("button", name="保存"))
    expect(second.locator("h2")).to_contain_text("第2章　3 号船：夜渡")
    assert second.locator("dl").inner_text() == before[1]
    chat.say("/undo", "retitler")
    expect(second.locator("h2")).to_have_text(before[0])


@pytest.mark.parametrize(
    ("view", "button", "meanwhile"),
    [
        ("outline", "推后一章", "/move 2 3"),
        ("threads", "弃坑", "/snooze {thread} 9"),
        ("threads", "已经回收", "/memory edit {thread} 船票是假的"),
    ],
)
def test_a_button_does_not_act_on_what_changed_before_it_arrived(bench, page, view, button, meanwhile):
    user = f"late-{len(meanwhile)}"
    chat, work = bench.own_book(user, "/write 1"), enter(page, bench, user)
    thread = chat.say("/threads", user).entry("船票")
    show(page, f"story/{view}")

    def overtake(route):
        chat.say(meanwhile.format(thread=thread), user)
        route.continue_()

    page.route("**/api/commands", overtake, times=1)
    with page.expect_response("**/api/commands") as answer:
        work.get_by_role("button", name=button).first.click()
    assert answer.value.json()["outcome"] != "done"
    expect(page.locator("#toast")).to_contain_text("没有挪" if view == "outline" else "船票")
