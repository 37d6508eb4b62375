"""The tools beside the editor, finding across the book and exporting a range, in Chromium."""

import uuid

import pytest
from playwright.sync_api import expect

from tests.handlers.web.bench import TEAM, show
from tests.handlers.web.test_views import enter
from tests.standins.model import Hang, Say

pytestmark = pytest.mark.long

# The first character is two UTF-16 units and one code point.
OPENING, PASSAGE, ENDING = "𠮷婆婆把船拴在柳树下。", "沈舟点起风灯，看了看河面。", "对岸有人在喊渡。"
TEXT = f"{OPENING}\n\n{PASSAGE}\n\n{ENDING}"
FIRST = "沈舟拢着手点起风灯，火苗矮下去又立起来。他看了看河面，雾正贴着水皮往这边漫。"
SECOND = "火柴划到第三根才着。沈舟把灯举过头顶，黑沉沉的水上什么也没有，只漂着一层碎光。"


class Desk:
    def __init__(self, bench, page):
        self.page, self.novelist, self.user = page, bench.room.novelist, uuid.uuid4().hex[:8]
        self.chat = bench.own_book(self.user, "/write 1")
        [chapter] = bench.chapters_of(self.chat)
        self.client = bench.signed_in(self.user)
        enter(page, bench, self.user)
        show(page, f"manuscript/{chapter}/edit")
        self.box, self.takes = page.get_by_label("正文", exact=True), page.get_by_role("region", name="备选稿")
        self.box.fill(TEXT)

    def select(self, words, *, after=False):
        script = """(box, [words, after]) => {
            const end = box.value.indexOf(words) + words.length;
            box.focus();
            box.setSelectionRange(after ? end : end - words.length, end);
        }"""
        self.box.evaluate(script, [words, after])

    def tool(self, name):
        self.page.get_by_role("toolbar").get_by_role("button", name=name).click()

    def button(self, name):
        return self.takes.get_by_role("button", name=name, exact=True)

    def expand(self, *answers):
        self.novelist.script("draft", *answers)
        self.select(PASSAGE)
        self.tool("扩写")


@pytest.fixture
def desk(bench, page):
    desk = Desk(bench, page)
    with bench.working():
        yield desk


def test_takes_are_compared_and_one_lands_where_its_passage_has_moved_and_is_undone(desk, page):
    desk.expand(FIRST, SECOND)
    expect(desk.button("再来两稿")).to_be_visible()
    assert f"（13字）\n{PASSAGE}\n" in desk.novelist.prompts["draft"][-1]
    page.reload()
    expect(desk.takes).to_contain_text(FIRST)
    desk.button("对照原文").click()
    expect(desk.takes.locator("ins").first).to_be_visible()
    desk.button("第2稿").click()
    desk.select(OPENING, after=True)
    page.keyboard.insert_text("天快黑了。")
    typed = TEXT.replace(OPENING, OPENING + "天快黑了。")
    desk.button("采用").click()
    expect(desk.box).to_have_value(typed.replace(PASSAGE, SECOND))
    expect(desk.takes).to_be_hidden()
    page.keyboard.press("Control+z")
    expect(desk.box).to_have_value(typed)


def test_the_comparison_opens_on_the_former_text_and_not_on_an_unused_take(desk, page):
    desk.expand(FIRST, SECOND)
    desk.button("第2稿").click()
    desk.button("采用").click()
    expect(desk.box).to_have_value(TEXT.replace(PASSAGE, SECOND))
    page.get_by_role("link", name="返回").click()
    page.get_by_role("link", name="个版本").click()
    expect(page.locator("#work select").first.locator("option:checked")).to_have_text("第2版 · 旧版")


def test_a_take_streams_and_is_stopped(desk):
    hang = Hang(Say(FIRST[9:]), after=FIRST[:9], keep_alive=True)
    try:
        desk.expand(hang)
        expect(desk.takes).to_contain_text(FIRST[:9])
        desk.button("停止").click()
        expect(desk.takes).to_contain_text("已停止")
    finally:
        hang.release()
    expect(desk.box).to_have_value(TEXT)
    desk.novelist.script("draft", SECOND, FIRST)
    desk.button("再来两稿").click()
    expect(desk.takes).to_contain_text(SECOND)


def test_a_passage_that_changed_says_so_and_a_new_title_survives_a_take(desk, page):
    desk.expand(FIRST, SECOND)
    expect(desk.button("再来两稿")).to_be_visible()
    desk.select("风灯")
    page.keyboard.insert_text("蜡烛")
    expect(desk.takes).to_contain_text("原文已经改过")
    expect(desk.button("采用")).to_be_hidden()
    page.keyboard.press("Control+z")
    page.locator("input.title").fill("喊渡")
    desk.button("采用").click()
    expect(desk.box).to_have_value(TEXT.replace(PASSAGE, FIRST))
    expect(page.locator("input.title")).to_have_value("喊渡")


def test_what_is_typed_while_a_take_goes_in_is_kept(desk, page):
    desk.expand(FIRST, SECOND)
    expect(desk.button("再来两稿")).to_be_visible()

    def type_first(route):
        if "/use" in route.request.post_data:
            desk.select(ENDING, after=True)
            page.keyboard.insert_text("没人应。")
        route.continue_()

    page.route("**/api/commands", type_first)
    desk.button("采用").click()
    expect(desk.box).to_have_value(TEXT.replace(PASSAGE, FIRST) + "没人应。")


@pytest.mark.parametrize(
    ("typed", "caret", "result"),
    [
        (TEXT, OPENING, TEXT.replace(OPENING, f"{OPENING}\n\n{FIRST}")),
        (f"{TEXT}这时，", "这时，", f"{TEXT}这时，{FIRST}"),
    ],
    ids=["between paragraphs", "in mid-sentence at the end"],
)
def test_it_continues_from_the_caret(desk, typed, caret, result):
    desk.box.fill(typed)
    desk.novelist.script("draft", FIRST, SECOND)
    desk.select(caret, after=True)
    desk.tool("续写")
    desk.button("采用").click()
    expect(desk.box).to_have_value(result)


def test_on_a_phone_an_instruction_keeps_the_selection_and_a_composition_is_left_alone(desk, page):
    page.set_viewport_size({"width": 320, "height": 420})  # with the keyboard up
    desk.select(ENDING, after=True)
    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "feng", "selectionStart": 4, "selectionEnd": 4})
    desk.tool("续写")
    expect(desk.takes).to_be_hidden()
    ime.send("Input.insertText", {"text": "风起了。"})
    desk.select(PASSAGE)
    for name in ("扩写", "精简", "润色", "提要求", "人物", "意见"):
        expect(page.get_by_role("toolbar").get_by_role("button", name=name)).to_be_in_viewport(ratio=0.95)
    desk.novelist.script("draft", FIRST, SECOND)
    desk.tool("提要求")
    expect(page.locator(".marker mark")).to_have_text(PASSAGE)
    page.keyboard.insert_text("3 个动作，写出冷")
    page.keyboard.press("Enter")
    desk.button("采用").click()
    expect(desk.box).to_have_value(TEXT.replace(PASSAGE, FIRST) + "风起了。")
    assert "\n3 个动作，写出冷\n" in desk.novelist.prompts["draft"][-1]


def test_a_refusal_a_failure_and_a_cap_show_in_place(desk, bench):
    desk.box.fill("\n".join(f"第{n}条船过去了。" for n in range(25)))
    desk.box.press("Control+a")
    desk.tool("润色")
    expect(desk.takes.get_by_role("status")).to_contain_text("20")
    desk.box.fill(TEXT)
    desk.expand("灯亮了。", "他点灯。")
    expect(desk.takes.get_by_role("button", name="重试")).to_be_visible()
    assert desk.client.command("/budget 0.01", bench.book_of(desk.chat))["outcome"] == "done"
    desk.expand()
    expect(desk.takes.get_by_role("status")).to_contain_text("上限")
    expect(desk.box).to_have_value(TEXT)


def test_sheets_are_as_of_the_chapter_and_a_finding_leads_to_its_passage_after_a_save(bench, page):
    group = bench.team_book("at-hand")
    first, second, _ = bench.chapters_of(group)
    enter(page, bench, TEAM["writer"], group)
    drawer, bar = page.locator(".at-hand"), page.get_by_role("toolbar")
    for chapter, knows in ((first, 0), (second, 1)):
        show(page, f"manuscript/{chapter}/edit")
        bar.get_by_role("button", name="人物").click()
        drawer.get_by_role("button", name="沈舟").click()
        expect(drawer).to_contain_text("本章末")
        expect(drawer.get_by_role("button", name="何九")).to_have_count(knows)
    box = page.get_by_label("正文", exact=True)
    box.fill("起风了。\n\n" + box.input_value())
    with page.expect_response("**/api/commands"):
        box.press("Control+s")
    show(page, "manuscript")
    show(page, f"manuscript/{second}/edit")
    bar.get_by_role("button", name="意见").click()
    drawer.get_by_role("button", name="交代得太平").click()
    assert box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == "沈舟往灯里添了一勺鲸脂。"
    expect(page.locator(".noted mark")).to_be_in_viewport()


def test_a_reader_is_told_that_the_tools_are_for_writers(bench, page, team):
    enter(page, bench, TEAM["reader"], team)
    show(page, f"manuscript/{bench.chapters_of(team)[0]}/edit")
    expect(page.get_by_role("toolbar")).to_contain_text("需要作者权限")


def test_every_place_is_a_link_and_a_replacement_is_previewed_and_undone(bench, page, errors):
    chat = bench.own_book("seeker")
    client = bench.signed_in("seeker")
    for number in range(1, 8):  # enough for a long change
        text = f"第{number}夜，雾仿佛活了。\n\n船走得很慢。\n\n灯仿佛也困了。"
        assert client.command(f"/replace {number} @v0", bench.book_of(chat), file=text)["outcome"] == "done"
    bench.room.work()
    work = enter(page, bench, "seeker")
    show(page, "manuscript")
    work.get_by_role("link", name="查找").click()
    work.get_by_label("查找", exact=True).fill("仿佛")
    page.keyboard.press("Enter")
    expect(work).to_contain_text("共 14 处，涉及 7 章")
    work.get_by_role("link", name="灯仿佛也困了").nth(1).click()
    expect(work.locator(".sheet p:has(mark.sought)")).to_have_text("灯仿佛也困了。")
    expect(work).to_contain_text("第2夜")
    page.go_back()
    work.get_by_label("替换为").fill("像 => 是")
    work.get_by_role("button", name="预览").click()
    expect(work.get_by_role("status")).to_contain_text("雾像 => 是活了")
    with bench.working():
        work.get_by_role("button", name="确认替换").click()
        expect(work).to_contain_text("书里没有“仿佛”")
        work.get_by_role("button", name="撤销").click()
        expect(work).to_contain_text("共 14 处")
    page.goto("about:blank")
    errors[:] = [one for one in errors if "409" not in one]  # views are refused during a long change


def test_a_replacement_is_told_once_and_can_be_undone_after_a_reload(bench, page):
    book = bench.book_of(bench.own_book("once"))
    bench.signed_in("once").command("/replace 1 @v0", book, file="灯仿佛也困了。")
    bench.room.work()
    work = enter(page, bench, "once")
    show(page, "manuscript/find?q=仿佛")
    work.get_by_label("替换为").fill("好像")
    work.get_by_role("button", name="预览").click()
    work.get_by_role("button", name="确认替换").click()
    for _ in range(2):
        expect(work).to_contain_text("书里没有“仿佛”")
        expect(work.get_by_text("“好像”").locator("visible=true")).to_have_count(1)
        expect(work.get_by_role("button", name="撤销")).to_have_count(1)
        page.reload()


def test_a_draft_is_called_a_draft(bench, page):
    chat = bench.own_book("drafter", "/write 1", "/draw 2")
    work = enter(page, bench, "drafter")
    show(page, f"manuscript/{bench.chapters_of(chat)[1]}")
    expect(work.locator(".banner")).to_contain_text("这是草稿")


@pytest.mark.parametrize(("user", "lines", "is_indented"), [("prose", [], True), ("script", ["/template 短剧"], False)])
def test_only_prose_is_indented(bench, page, user, lines, is_indented):
    chat = bench.own_book(user, *lines)
    bench.signed_in(user).command("/replace 1 @v0", bench.book_of(chat), file="沈舟：上船吧。")
    bench.room.work()
    [chapter] = bench.chapters_of(chat)
    work = enter(page, bench, user)
    show(page, f"manuscript/{chapter}")
    assert (work.locator(".prose > p").first.evaluate("p => getComputedStyle(p).textIndent") != "0px") == is_indented


def test_a_range_is_exported(bench, page):
    bench.own_book("exporter", "/write 1-3")
    work = enter(page, bench, "exporter")
    show(page, "manuscript")
    work.get_by_text("导出").click()
    work.get_by_label("从第几章").press_sequentially("2")
    with bench.working(), page.expect_download() as download:
        work.get_by_role("button", name="txt").click()
        page.locator("#chat").get_by_text("下载").last.click()
    text = download.value.path().read_text(encoding="utf-8-sig")
    assert [f"第{number}章" in text for number in (1, 2, 3)] == [False, True, True]


def test_the_buttons_over_a_first_chapter_fit_one_row_of_a_phone(bench, page):
    bench.own_book("beginner", "/write 1")
    page.set_viewport_size({"width": 390, "height": 800})
    work = enter(page, bench, "beginner")
    show(page, "manuscript")
    first, last = (work.get_by_text(name, exact=True).bounding_box() for name in ("写第2章", "导出"))
    assert last["y"] < first["y"] + first["height"]
