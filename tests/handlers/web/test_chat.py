"""The chat in Chromium, showing cards that each test lays down."""

import pytest
from playwright.sync_api import expect

from bot.cards import Button, Card, Document, Form, Item, Link, Progress, Stage, Text
from core.book.tables.workspaces import Workspace
from tests.servers import eventually

MARKUP = "<script>alert(1)</script><img src=x onerror=alert(1)>"


@pytest.fixture
def chat(site, page):
    page.goto(f"{site.url}/?token={site.token}")
    eventually(lambda: site.received("opened"))
    return page


def test_a_stranger_is_told_where_the_link_is(site, page, errors):
    page.goto(site.url)
    expect(page.get_by_role("heading")).to_have_text(["请用专属链接打开", "Open this page with its link"])
    assert all("401" in error for error in errors)
    errors.clear()


def test_the_token_leaves_the_address_and_a_reload_keeps_the_draft(site, chat):
    assert chat.url == f"{site.url}/"
    chat.get_by_label("消息").fill("写到一半")
    chat.reload()
    expect(chat.get_by_label("消息")).to_have_value("写到一半")
    assert len(site.received("opened")) == 1


def test_markup_stays_text_in_every_block_and_fits_a_phone(site, chat):
    chat.set_viewport_size({"width": 340, "height": 700})
    expect(chat.locator("#chat")).to_be_hidden()
    chat.get_by_role("button", name="对话").click()
    text = MARKUP + "w" * 90
    button = Button(label=text, command=text)
    blocks = (
        *(Text(text=text, style=style) for style in ("body", "heading", "note", "quote")),
        Item(text=text, note=text, buttons=(button,)),
        Progress(stages=(Stage(label=text, state="running"),)),
        Form(label=text, value=text, submit=text, command="/x", hint=""),
        Document(file_name=text, text=text),
        Link(label="Upload", url="https://ink.example/upload/1"),
    )
    site.show(Card(language="en", title=text, blocks=blocks, buttons=(button,)))
    expect(chat.get_by_role("article").get_by_text(text, exact=True)).to_have_count(14)
    expect(chat.get_by_role("article").get_by_role("textbox")).to_have_value(text)
    expect(chat.get_by_role("button", name="Send")).to_be_visible()
    expect(chat.get_by_role("link", name="Upload")).to_have_attribute("href", "https://ink.example/upload/1")
    assert chat.locator("#log script, #log img").count() == 0
    assert chat.locator("#scroller").evaluate("log => log.scrollWidth <= log.clientWidth")


def test_an_edit_keeps_what_is_being_typed_and_clicks_name_their_card(site, chat):
    form = Form(label="改成", value="老周", submit="保存", command="/memory edit 3", hint="")
    button = Button(label="置顶", command="/pin 3")
    with site.database.write() as tx:
        tx.add(Workspace(id="w1", language="zh", time_zone="UTC", created_at=0, changed_at=0))
    card = Card(language="zh", title="之前", blocks=(form,), buttons=(button,), workspace="w1")
    message_id = site.show(card)
    chat.get_by_label("改成").fill("老周是")
    site.show(card.model_copy(update={"title": "之后"}), message_id)
    expect(chat.get_by_role("log").get_by_role("heading")).to_have_text(["之后"])
    chat.keyboard.type("左撇子")
    chat.keyboard.press("Enter")
    expect(chat.locator(".said")).to_have_count(1)
    chat.get_by_role("button", name="置顶").dblclick()
    expect(chat.locator(".said")).to_have_text(["老周是左撇子", "置顶"])
    assert [click["text"] for click in site.received("click")] == ["/memory edit 3 老周是左撇子", "/pin 3"]
    assert [(click["workspace"], click["message_id"]) for click in site.received("click")] == [("w1", message_id)] * 2


def test_a_chapter_unfolds_downloads_and_is_not_scrolled_away(site, chat):
    text = "\n\n".join(f"第{number}段，雾从河面上起来，老周把船撑离了岸。" for number in range(80))
    site.show(Card(language="zh", blocks=(Document(file_name="第1章.txt", text=text),)))
    expect(chat.get_by_text("第0段")).to_be_visible()
    expect(chat.get_by_text("第79段")).to_have_count(0)
    chat.get_by_role("button", name="展开全文").click()
    expect(chat.get_by_text("第79段")).to_be_visible()
    with chat.expect_download() as download:
        chat.get_by_role("button", name="下载").click()
    assert download.value.suggested_filename == "第1章.txt"
    assert download.value.path().read_text(encoding="utf-8") == text

    site.show(Card(language="zh", title="下一张"))
    expect(chat.get_by_role("button", name="有新消息")).to_be_visible()
    expect(chat.get_by_text("第0段")).to_be_in_viewport()
    chat.get_by_role("button", name="有新消息").click()
    expect(chat.get_by_text("下一张")).to_be_in_viewport()


def test_enter_sends_but_not_from_an_input_method(site, chat):
    box = chat.get_by_label("消息")
    box.fill("渡")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    box.press("Shift+Enter")
    chat.keyboard.type("口")
    box.press("Enter")
    expect(box).to_have_value("")
    assert [message["text"] for message in site.received("message")] == ["渡\n口"]


def test_a_failed_send_keeps_the_text_and_a_lost_answer_makes_no_double(site, chat, errors):
    def lose_the_answer(route):
        route.fetch(headers=route.request.headers | {"Authorization": f"Bearer {site.token}"})
        route.abort()

    box = chat.get_by_label("消息")
    box.fill("/write")
    site.broken = True
    box.press("Enter")
    expect(chat.get_by_role("alert")).to_contain_text("没能保存")
    site.broken = False
    chat.route("**/api/messages", lose_the_answer, times=1)
    box.press("Enter")
    expect(chat.get_by_role("alert")).to_contain_text("连不上")
    expect(box).to_have_value("/write")
    assert len(site.received("message")) == 1
    box.press("Enter")
    expect(box).to_have_value("")
    assert len(site.received("message")) == 1
    assert all("Failed to load resource" in error for error in errors)
    errors.clear()
