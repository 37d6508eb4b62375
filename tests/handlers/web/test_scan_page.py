"""Connecting Feishu from the workbench, in Chromium."""

from playwright.sync_api import expect

from tests.product import Server
from tests.standins.feishu import FeishuStandIn


def test_the_code_is_drawn_and_gives_way_to_the_result(page):
    with FeishuStandIn(transport="socket") as feishu, Server(feishu.accounts.env()) as server:
        page.goto(f"{server.url}/?token={server.token}#/settings/platforms")
        page.get_by_role("button", name="扫码接入飞书").click()
        code = page.get_by_alt_text("二维码")
        assert code.evaluate("image => image.decode().then(() => image.naturalWidth)") > 200
        expect(code).to_be_in_viewport(ratio=0.95)
        feishu.accounts.scan(page.get_by_role("link", name="直接打开链接").get_attribute("href"))
        expect(page.locator(".verdict")).to_contain_text("机器人建好了", timeout=30_000)
        expect(page.get_by_text("已接入飞书")).to_be_visible()
        expect(code).to_have_count(0)
        page.goto("about:blank")
