"""What is typed while a command is on its way, or after its answer was lost, in Chromium."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.handlers.web.bench import show
from tests.handlers.web.test_views import enter

MINE = "雾从河面上起来。"


@contextmanager
def slow_answer(page, press):
    """The server has the command, and the page hears of it once the block ends."""
    held = []
    page.route("**/api/commands", lambda route: held.append((route, route.fetch())), times=1)
    press()
    while not held:
        page.wait_for_timeout(20)
    yield
    [(route, response)] = held
    with page.expect_response("**/api/commands"):
        route.fulfill(response=response)
    page.wait_for_timeout(500)  # for what must not happen


@pytest.fixture
def user(request):
    return f"typer-{abs(hash(request.node.name))}"


@pytest.fixture
def chat(bench, page, user):
    chat = bench.own_book(user, "/write 1")
    enter(page, bench, user)
    return chat


@pytest.fixture
def box(bench, page, chat):
    show(page, f"manuscript/{bench.chapters_of(chat)[0]}/edit")
    box = page.get_by_label("正文", exact=True)
    box.fill(MINE)
    return box


@pytest.mark.parametrize("before_leaving", ["", "船离了岸。"])
def test_a_slow_save_leaves_alone_what_was_typed_in_the_editor_opened_since(page, box, before_leaving):
    with slow_answer(page, lambda: box.press("Control+s")):
        box.fill(MINE + before_leaving)
        page.get_by_role("link", name="返回").click()
        page.get_by_role("link", name="继续编辑").click()
        box.fill(MINE + "灯灭了。")
    page.reload()
    expect(box).to_have_value(MINE + "灯灭了。", timeout=3000)


def test_typing_on_through_a_save_does_not_pass_over_a_change_made_just_after_it(page, box, chat, user):
    with slow_answer(page, lambda: box.press("Control+s")):
        box.fill(MINE + "灯灭了。")
        chat.say("/replace 1 别人改过的一整章，写的是另一个渡口。", user)
    expect(page.get_by_role("main").get_by_role("alert")).to_contain_text("有了第3版", timeout=3000)


def test_typing_on_through_a_save_is_no_clash_with_it(page, box):
    with slow_answer(page, lambda: box.press("Control+s")):
        box.fill(MINE + "灯灭了。")
    box.press("Control+s")
    expect(page.locator(".status")).to_contain_text("已保存")
    page.get_by_role("link", name="返回").click()
    expect(page.locator("article.sheet .prose")).to_have_text(MINE + "灯灭了。")


def test_a_draft_that_the_server_turns_out_to_have_does_not_come_back_over_a_later_version(page, box, chat, user):
    page.route("**/api/commands", lambda route: (route.fetch(), route.fulfill(body="")), times=1)
    box.press("Control+s")
    expect(page.get_by_role("button", name="放弃修改")).to_be_hidden()
    later = "别人改过的一整章，写的是另一个渡口。"
    chat.say(f"/replace 1 {later}", user)
    page.reload()
    expect(box).to_have_value(later, timeout=3000)


@pytest.mark.parametrize(
    ("path", "opener", "submit"),
    [("settings/rules", None, "添加"), ("settings/style", None, None), ("memory", "修改", "保存更正")],
)
def test_a_box_is_not_emptied_of_what_was_typed_after_it_was_sent(page, chat, path, opener, submit):
    show(page, path)
    if opener:
        page.get_by_role("button", name=opener).first.click()
    form = page.locator(".entry form" if opener else "#work form.form").last
    box, sent = form.get_by_role("textbox").first, "少用成语，多写动作。" * (1 if submit else 60)
    box.fill(sent)
    with slow_answer(page, form.get_by_role("button", name=submit).first.click):
        box.fill("句子要短")
    expect(box).to_have_value("句子要短", timeout=3000)
    page.reload()
    expect(box).to_have_value("句子要短", timeout=3000)
