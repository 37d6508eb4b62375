"""A newcomer's first hour, in Chromium, against `inkroom serve`."""

import re

import requests
from playwright.sync_api import expect

from tests.handlers.web.bench import show
from tests.product import Server
from tests.servers import eventually
from tests.standins.model import KEY, NAME, ModelStandIn
from tests.standins.novelist import LANTERN, Novelist


def test_from_the_sample_by_a_rehearsal_to_a_real_model_and_an_import(page):
    novelist = Novelist()
    novelist.script("draft", "你好")  # to the form's trial call
    with Server() as server, ModelStandIn(novelist) as model, ModelStandIn(key="another-key") as elsewhere:
        page.goto(f"{server.url}/?token={server.token}")
        open_the_sample(page)
        rehearse(page)
        connect(page, server, model, elsewhere)
        write_with_the_model(page, novelist)
        import_and_export(page)
        disconnect(page, server)
        page.goto("about:blank")
        assert KEY not in server.log + server.output


def begin(page, title):
    page.locator("#shelf").click()
    page.get_by_label("书名").fill(title)
    page.get_by_label("一句话构想").fill("一个摆渡人发现每位乘客都已死去")
    page.get_by_role("main").get_by_role("button", name="开始").click()
    expect(page).to_have_title(f"{title} · Inkroom")


def read_a_new_chapter(page):
    page.get_by_role("main").get_by_role("button", name="写第1章").click()
    expect(page.get_by_role("main").get_by_role("button", name="写第2章")).to_be_visible()
    page.locator(".chapters a").click()
    return page.locator(".sheet")


def open_the_sample(page):
    expect(page.get_by_role("heading", name="你定方向，它来执笔")).to_be_visible()
    expect(page.get_by_role("log")).to_contain_text("欢迎")
    page.get_by_role("button", name="打开样书").click()
    expect(page.locator(".chapters a")).to_have_count(3)
    expect(page.get_by_role("log")).to_contain_text("这一份归你")
    expect(page.get_by_role("log").get_by_role("article").last).not_to_contain_text("书架")  # there was no other book


def rehearse(page):
    begin(page, "练笔")
    expect(read_a_new_chapter(page)).to_contain_text("演练稿")
    expect(page.get_by_role("log").get_by_role("link", name="设置 › 模型").first).to_have_attribute(
        "href", "#/settings/model"
    )
    expect(page.locator("body")).not_to_contain_text(re.compile("inkroom setup|INKROOM_MODEL__BASE_URL"))


def connect(page, server, model, elsewhere):
    def submit(address, key):
        page.get_by_label("接口地址").fill(address)
        page.get_by_label("API 密钥").fill(key)
        with page.expect_response(lambda answer: answer.request.method == "POST") as answering:
            page.get_by_role("button", name="测试并接入").click()
        assert not key or key not in answering.value.text()
        return page.locator(".verdict")

    page.get_by_role("link", name="演练", exact=True).click()
    page.get_by_label("服务商").select_option("generic")
    page.get_by_label("模型名称").fill(" ")
    page.get_by_label("接口地址").fill(model.url)
    page.get_by_role("button", name="测试并接入").click()
    assert "空格" in page.get_by_label("模型名称").evaluate("box => box.validationMessage")
    page.get_by_label("模型名称").fill(NAME)
    expect(submit("http://127.0.0.1:port", KEY)).to_contain_text("请填写完整的接口地址")
    expect(submit(model.url, "a-mistyped-key")).to_contain_text("没有保存")
    assert not (server.home / "inkroom.toml").exists()
    expect(submit(model.url, KEY)).to_contain_text("不用重启")
    expect(page.get_by_role("link", name="演练", exact=True)).to_have_count(0)
    assert (server.home / "inkroom.toml").stat().st_mode & 0o077 == 0

    page.reload()
    expect(page.get_by_label("API 密钥")).to_have_attribute("placeholder", "已保存，不改就留空")
    assert KEY not in page.evaluate("fetch('api/model').then((answer) => answer.text())")
    assert KEY not in page.evaluate("JSON.stringify(localStorage)")
    # The stored key is for its own server only.
    expect(submit(elsewhere.url, "")).to_contain_text("没有保存")
    assert elsewhere.headers and KEY not in str(elsewhere.headers)


def write_with_the_model(page, novelist):
    calls = len(novelist.prompts)
    page.get_by_role("link", name="书稿", exact=True).click()
    expect(page.locator(".chapters a")).to_contain_text("演练")
    page.get_by_role("main").get_by_role("button", name="写第2章").click()
    expect(page.get_by_role("log")).to_contain_text("这本书里还有演练稿")
    assert len(novelist.prompts) == calls
    page.get_by_role("log").get_by_role("button", name="重新开始").click()
    expect(page.locator(".chapters a")).to_have_count(0)
    chapter = read_a_new_chapter(page)
    expect(chapter).to_contain_text(LANTERN)
    expect(chapter).not_to_contain_text("演练稿")


def disconnect(page, server):
    page.on("dialog", lambda question: question.accept())
    show(page, "settings/model")

    def is_disconnected():  # not while the import's tasks are under way
        with page.expect_response("**/api/model/disconnect") as answering:
            page.get_by_role("button", name="断开模型").click()
        return answering.value.json()["outcome"] == "ok"

    eventually(is_disconnected)
    expect(page.get_by_role("link", name="演练", exact=True)).to_be_visible()
    expect(page.get_by_role("button", name="断开模型")).to_have_count(0)
    assert KEY not in (server.home / "inkroom.toml").read_text()


def import_and_export(page):
    draft = "第一章 夜渡\n雾起了。\n第二章 风灯\n灯亮了。"
    begin(page, "旧稿")
    with page.expect_file_chooser() as choosing:
        page.get_by_role("main").get_by_role("button", name="导入").click()
    choosing.value.set_files({"name": "旧稿.txt", "mimeType": "text/plain", "buffer": draft.encode("gbk")})
    page.get_by_role("button", name="确认导入").click()
    expect(page.locator(".chapters .title")).to_have_text(["夜渡", "风灯"])
    page.get_by_role("main").get_by_text("导出").click()
    page.get_by_role("button", name="纯文本").click()
    with page.expect_download() as downloading:
        page.get_by_role("link", name="下载 旧稿").click()
    assert downloading.value.path().read_text(encoding="utf-8-sig").split()[-3:] == ["第2章", "风灯", "灯亮了。"]
    assert requests.get(downloading.value.url).status_code == 401
