"""A chapter written from the page, in Chromium, against `inkroom serve`."""

import pytest
import requests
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


def test_a_manuscript_is_uploaded_and_downloaded(server, page):
    draft = "第一章 夜渡\n雾起了。\n第二章 风灯\n灯亮了。"
    page.goto(f"{server.url}/?token={server.token}")
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name="导入", exact=True).click()
    choosing.value.set_files({"name": "渡口.txt", "mimeType": "text/plain", "buffer": draft.encode("gbk")})
    expect(page.locator(".said")).to_have_text(["渡口.txt"])
    page.get_by_role("button", name="确认导入").click()
    expect(page.get_by_role("heading", name="已导入《渡口》")).to_be_visible()
    page.get_by_role("textbox").fill("/导出 2")
    page.keyboard.press("Enter")
    with page.expect_download() as downloading:
        page.get_by_role("link", name="渡口 第2章.txt").click()
    assert downloading.value.path().read_text(encoding="utf-8-sig").split() == ["第2章", "风灯", "灯亮了。"]
    assert requests.get(downloading.value.url).status_code == 401
