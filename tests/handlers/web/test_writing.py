"""A chapter written from the page, in Chromium, against `inkroom serve`."""

import pytest
from playwright.sync_api import expect

from tests.product import Server

IDEA = "/new 渡口 一个摆渡人发现每位乘客都已死去"
CORRECTION = "他是左撇子<script>alert(1)</script>"


@pytest.fixture
def server():
    # Slow enough for a reload to land in mid-task.
    with Server({"INKROOM_MODEL__REHEARSAL_SECONDS": 1}) as server:
        yield server


def test_from_the_welcome_to_a_corrected_memory(server, page):
    def card(title):
        return page.get_by_role("article").filter(has=page.get_by_role("heading", name=title))

    page.goto(f"{server.url}/?token={server.token}")
    expect(card("欢迎")).to_be_visible()
    page.keyboard.insert_text(IDEA)
    page.keyboard.press("Enter")
    expect(page).to_have_title("渡口 · Inkroom")
    page.get_by_role("button", name="写第1章").click()
    expect(card("正在写第1章")).to_be_visible()

    page.reload()
    expect(card("正在写第1章").get_by_role("img", name="进行中")).to_be_visible()
    expect(page.locator(".said")).to_have_text([IDEA, "/write 1"])
    expect(card("已完成：写第1章")).to_have_count(1)
    expect(card("正在写第1章")).to_have_count(0)
    page.get_by_role("button", name="展开全文").click()
    assert len(page.locator(".prose").inner_text()) > 2000

    card("第1章记下了").get_by_role("button", name="修改").first.click()
    page.get_by_label("更正为").fill(CORRECTION)
    page.get_by_role("button", name="保存更正").click()
    expect(card("已更正")).to_contain_text(CORRECTION)
    expect(card("已更正")).to_be_in_viewport()

    page.reload()
    expect(card("已更正")).to_contain_text(CORRECTION)
    expect(card("欢迎")).to_have_count(1)
    assert page.locator("#log script").count() == 0
