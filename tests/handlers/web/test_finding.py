"""Finding and replacing in the editor, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.handlers.web.bench import show
from tests.handlers.web.test_views import enter

TEXT = "沈默把信递给了沈默然。\n\n沈默没有回头。"


@pytest.fixture
def box(bench, page, request):
    user = request.node.name[-20:]
    [chapter] = bench.chapters_of(bench.own_book(user, "/write 1"))
    enter(page, bench, user)
    show(page, f"manuscript/{chapter}/edit")
    box = page.get_by_label("正文", exact=True)
    box.fill(TEXT)
    box.press("Control+f")
    return box


def test_one_match_or_all_are_replaced_and_taken_back(page, box):
    bar = page.get_by_role("search")
    bar.get_by_label("查找", exact=True).fill("沈默")
    bar.get_by_label("替换为").fill("$&砚")
    expect(page.locator(".found mark")).to_have_count(3)
    bar.get_by_role("button", name="上一处").click()
    expect(bar).to_contain_text("3/3")
    bar.get_by_role("button", name="替换", exact=True).click()
    once = "沈默把信递给了沈默然。\n\n$&砚没有回头。"
    expect(box).to_have_value(once)
    bar.get_by_role("button", name="全部替换").click()
    expect(box).to_have_value(TEXT.replace("沈默", "$&砚"))
    bar.get_by_role("button", name="撤销").click()
    page.reload()
    expect(box).to_have_value(once)


def test_quick_clicks_each_replace_a_match_even_with_nothing(page, box):
    bar = page.get_by_role("search")
    bar.get_by_label("查找", exact=True).fill("沈默")
    bar.get_by_role("button", name="替换", exact=True).click(click_count=3)
    expect(box).to_have_value(TEXT.replace("沈默", ""), timeout=3000)


def test_the_shortcuts_work_without_a_caret_in_the_text_but_not_from_the_chat(page, box):
    page.keyboard.press("Escape")
    page.get_by_label("消息").press("Control+f")
    expect(page.get_by_role("search")).to_be_hidden()
    page.get_by_role("heading", name="第1章", exact=True).click()
    page.keyboard.press("Control+f")
    expect(page.get_by_role("search")).to_be_visible(timeout=3000)
    page.get_by_role("heading", name="第1章", exact=True).click()
    page.keyboard.press("Control+s")
    expect(page.locator(".status")).to_contain_text("已保存")
    page.get_by_role("link", name="返回").click()
    expect(page.locator("article.sheet")).to_contain_text("沈默没有回头")


@pytest.mark.parametrize("paragraphs", [30, 2000])
def test_replacing_all_through_a_long_chapter_is_one_change(page, box, paragraphs):
    text = "".join(f"\u3000\u3000沈默数到第{number}盏灯，  又从头数起。\n\n" for number in range(paragraphs))
    box.evaluate("(box, text) => { box.value = text; box.dispatchEvent(new Event('input')) }", text)
    bar = page.get_by_role("search")
    bar.get_by_label("查找", exact=True).fill("沈默")
    bar.get_by_label("替换为").fill("沈砚")
    box.evaluate("box => { window.changes = 0; box.addEventListener('input', () => changes++) }")
    bar.get_by_role("button", name="全部替换").click()
    expect(box).to_have_value(text.replace("沈默", "沈砚"))
    assert page.evaluate("changes") == 1
    box.press("Control+z")
    if paragraphs > 100:  # too long for the browser's own history
        expect(box).to_have_value(text.replace("沈默", "沈砚"))
        bar.get_by_role("button", name="撤销").click()
    expect(box).to_have_value(text)


def test_an_input_methods_letters_are_not_sought_and_its_enter_replaces_nothing(page, box):
    keyboard, bar = page.context.new_cdp_session(page), page.get_by_role("search")
    keyboard.send("Input.imeSetComposition", {"text": "shen", "selectionStart": 4, "selectionEnd": 4})
    expect(bar).not_to_contain_text("没找到")
    keyboard.send("Input.insertText", {"text": "沈默"})
    expect(bar).to_contain_text("1/3")

    bar.get_by_label("替换为").focus()
    keyboard.send("Input.imeSetComposition", {"text": "yan", "selectionStart": 3, "selectionEnd": 3})
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    expect(box).to_have_value(TEXT)


def test_the_editor_opens_at_the_paragraph_that_was_being_read(bench, page):
    chat = bench.own_book("scroller", "/write 1")
    lines = [f"第{number}盏灯亮了，沈舟数着，一直数到对岸。" for number in range(80)]
    chat.say("/replace 1 " + "\n\n".join(lines), "scroller")
    [chapter] = bench.chapters_of(chat)
    work = enter(page, bench, "scroller")
    show(page, f"manuscript/{chapter}")
    work.get_by_text(lines[40]).evaluate("line => line.scrollIntoView({block: 'start'})")
    link = work.get_by_role("link", name="编辑").bounding_box()
    page.mouse.click(link["x"] + 5, link["y"] + 5)  # a locator's click would scroll first
    box = page.get_by_label("正文", exact=True)
    expect(box).to_be_visible()
    page.wait_for_function("() => document.querySelector('textarea.prose').selectionStart > 0")
    assert box.evaluate("box => box.value.slice(box.selectionStart)").split()[0] in lines[38:43]


def test_a_scene_break_of_blank_lines_is_shown_and_survives_the_editor(bench, page):
    chat, text = bench.own_book("scenes", "/write 1"), "雾起了。\n\n船来了。\n\n\n天亮了。\n\n" + "他走了。" * 90
    chat.say(f"/replace 1 {text}", "scenes")
    [chapter] = bench.chapters_of(chat)
    work = enter(page, bench, "scenes")
    show(page, f"manuscript/{chapter}")
    expect(work.locator("p.scene")).to_have_text(["天亮了。"])
    work.get_by_role("link", name="编辑").click()
    box = page.get_by_label("正文", exact=True)
    expect(box).to_have_value(text)
    box.fill(text.replace("天亮了", "天黑了"))
    work.get_by_role("button", name="改完了").click()
    expect(work.locator("p.scene")).to_have_text(["天黑了。"])
