"""Writing a chapter in the editor, in Chromium: no typed word is lost, and saving is free."""

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from core.book.history import text_changes
from core.book.scope import Book
from core.book.tables.history import Changeset
from core.tasks.tables import Task
from tests.handlers.web.bench import show
from tests.handlers.web.test_views import enter

A, B, C = "雾从河面上起来，遮住了对岸。", "沈舟解开缆绳，把风灯挂上船头。", "林晚攥着船票，一句话也不说。"
NEW = "远处有狗叫了两声。"


class Desk:
    """An author with two chapters, and the first open in the editor."""

    def __init__(self, bench, page, user):
        self.bench, self.page, self.user = bench, page, user
        self.chat = bench.own_book(user)
        self.book, self.api = bench.book_of(self.chat), bench.operator()
        for number, text in enumerate((f"{A}\n{B}\n{C}", "第二天，渡口没有人。"), 1):
            self.elsewhere(text, f"{number} @v0 旧题")
        bench.room.work()
        self.first, self.second = bench.chapters_of(self.chat)
        self.work = enter(page, bench, user)
        self.box, self.title = page.get_by_label("正文", exact=True), page.get_by_label("章节标题")
        self.status, self.alert = page.locator(".status"), self.work.get_by_role("alert")
        show(page, f"manuscript/{self.first}/edit")

    def say(self, line):
        return self.chat.say(line, self.user)

    def elsewhere(self, text, place="1 @v1"):
        self.api.command(f"/switch {self.book}", "")
        assert self.api.command(f"/replace {place}", self.book, file=text)["outcome"] == "done"

    def save(self):
        with self.page.expect_response("**/api/commands"):
            self.page.keyboard.press("Control+s")
        expect(self.status).to_contain_text("已保存")

    def append(self, words):
        self.box.press("Control+End")
        self.page.keyboard.insert_text(words)

    def press(self, name):
        self.work.get_by_role("button", name=name).or_(self.work.get_by_role("link", name=name)).click()

    def stored(self, chapter=None):
        return self.api.get(f"/api/books/{self.book}/chapters/{chapter or self.first}").json()

    def tasks(self):
        with self.bench.room.database.read() as tx:
            return tx.scalars(select(Task).where(Task.workspace_id == self.book).order_by(Task.id)).all()


@pytest.fixture
def desk(bench, page, request):
    return Desk(bench, page, f"author-{abs(hash(request.node.name))}")


@pytest.mark.parametrize("way_out", ["改完了", "返回"])
def test_saving_stays_and_the_model_reads_once_for_the_whole_sitting(desk, page, way_out):
    before = len(desk.tasks())
    desk.append("一。")
    for words in ("二。", "三。"):
        desk.save()
        page.keyboard.insert_text(words)
    desk.save()
    assert desk.stored()["version"]["text"].endswith(C + "一。二。三。") and len(desk.tasks()) == before
    with page.expect_response("**/api/commands"):
        desk.press(way_out)
    expect(page.locator("article.sheet")).to_contain_text("一。二。三。")
    [reading] = desk.tasks()[before:]
    with desk.bench.room.database.read() as tx:
        changeset = tx.get(Changeset, reading.arguments["changeset"])
        [change] = text_changes(Book(tx, desk.book, locked=False), changeset)
        assert (change.was.number, change.now.number) == (1, 4)


def test_memory_left_behind_by_a_closed_tab_is_offered(desk, page):
    desk.append(NEW)
    desk.save()
    page.goto("about:blank")
    page.goto(f"{desk.bench.url}/#/manuscript/{desk.first}")
    with page.expect_response("**/api/commands"):
        desk.press("更新记忆")
    desk.bench.room.work()
    assert not desk.stored()["unread"]


def test_a_new_chapter_is_half_written_until_it_is_finished(desk, page):
    show(page, "manuscript/new")
    desk.box.fill(f"第3章 犬吠\n{NEW}")
    desk.save()
    expect(desk.status).to_contain_text("未写完")
    page.reload()
    expect(desk.box).to_have_value(NEW)
    expect(desk.title).to_have_value("犬吠")
    desk.press("这章写完了")
    desk.press("编辑")
    third = desk.bench.chapters_of(desk.chat)[2]
    assert not desk.stored(third)["unfinished"]
    desk.press("存为未写完")
    expect(desk.status).to_contain_text("未写完")


def test_edits_to_different_paragraphs_merge_and_the_caret_stays(desk, page):
    desk.append("唉")
    desk.elsewhere(f"{NEW}\n{A}\n{B}风大。\n{C}")
    desk.save()
    expect(desk.status).to_contain_text("并入了别处的修改")
    page.keyboard.insert_text("。")
    desk.save()
    assert desk.stored()["version"]["text"] == f"{NEW}\n{A}\n{B}风大。\n{C}唉。"


@pytest.mark.parametrize(("choice", "end"), [("留对方的", f"{C}她哭了。"), ("都留下", f"{C}她笑了。\n{C}她哭了。")])
def test_only_an_overlap_asks(desk, page, choice, end):
    desk.box.fill(f"{A}冷。\n{B}\n{C}她笑了。")
    desk.elsewhere(f"{A}\n{B}\n{C}她哭了。")
    page.keyboard.press("Control+s")
    expect(desk.alert.locator(".overlap > div")).to_contain_text(["她笑了", "她哭了"])
    assert desk.stored()["current"] == 2 and len(desk.stored()["versions"]) == 3
    desk.press(choice)
    expect(desk.box).to_have_value(f"{A}冷。\n{B}\n{end}")
    expect(desk.alert).to_be_empty()


@pytest.mark.parametrize("arrives", [True, False])
@pytest.mark.parametrize("is_new", [True, False])
def test_a_save_with_no_reply_is_no_conflict_with_oneself(desk, page, arrives, is_new):
    if is_new:
        show(page, "manuscript/new")
    desk.box.fill(A)
    page.route("**/api/commands", lambda route: (arrives and route.fetch(), route.fulfill(body="")), times=1)
    page.keyboard.press("Control+s")
    page.keyboard.insert_text(NEW)
    expect(page.locator("#toast")).to_contain_text("连不上")
    page.reload()
    expect(desk.box).to_have_value(A + NEW)
    desk.save()
    chapters = desk.bench.chapters_of(desk.chat)
    assert len(chapters) == 2 + is_new
    stored = desk.stored(chapters[2 if is_new else 0])
    assert (stored["version"]["text"], len(stored["versions"])) == (A + NEW, 3 - is_new)


def test_nothing_is_saved_or_redrawn_during_a_composition(desk, page):
    ime = page.context.new_cdp_session(page)
    desk.box.press("Control+End")
    ime.send("Input.imeSetComposition", {"text": "wu'qi", "selectionStart": 5, "selectionEnd": 5})
    desk.elsewhere(f"{A}冷。\n{B}\n{C}")
    page.evaluate("document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 's', ctrlKey: true, bubbles: true}))")
    page.wait_for_timeout(2500)  # a poll, for what must not happen
    assert desk.box.input_value() == f"{A}\n{B}\n{C}wu'qi" and desk.stored()["current"] == 2
    assert "wu'qi" not in page.evaluate("JSON.stringify(localStorage)")
    ime.send("Input.insertText", {"text": "雾起"})
    expect(desk.box).to_have_value(f"{A}冷。\n{B}\n{C}雾起")
    assert desk.stored()["version"]["text"] == f"{A}冷。\n{B}\n{C}雾起"


def test_two_tabs_have_a_book_each(desk, page):
    def tell(tab, line):
        tab.get_by_label("消息").fill(line)
        tab.get_by_label("消息").press("Enter")

    phone = page.context.new_page()
    phone.goto(desk.bench.url)
    desk.append(NEW)
    tell(phone, "/new 雾港 守塔人收到一封信")
    expect(phone).to_have_title("雾港 · Inkroom")
    page.reload()
    expect(desk.box).to_be_visible()
    desk.save()
    assert f"?book={desk.book}#" in page.url and desk.stored()["version"]["text"].endswith(NEW)
    tell(page, "/rename 夜渡")
    expect(page).to_have_title("夜渡 · Inkroom")
    phone.reload()
    expect(phone).to_have_title("雾港 · Inkroom")
    tell(phone, "/rename 灯塔")
    expect(phone).to_have_title("灯塔 · Inkroom")
    tell(page, "/switch 灯塔")
    expect(page).to_have_title("灯塔 · Inkroom")
    page.go_back()
    expect(desk.box).to_have_value(f"{A}\n{B}\n{C}{NEW}")


def remove(desk, number):
    asked = desk.say(f"/删章 {number}")
    if len(desk.bench.chapters_of(desk.chat)) == 2:
        desk.chat.click(asked, "删除", desk.user)
    assert len(desk.bench.chapters_of(desk.chat)) == 1


@pytest.mark.parametrize(("change", "number"), [("remove", 2), ("insert", 4)])
def test_a_new_chapters_draft_outlasts_a_renumbering(desk, page, change, number):
    show(page, "manuscript/new")
    desk.box.fill(NEW)
    show(page, "tasks")
    remove(desk, 1) if change == "remove" else desk.say("/插入 1")
    show(page, "manuscript")
    expect(desk.work.locator(".chapters").get_by_text("未保存")).to_have_count(0)
    desk.press("接着写我的草稿")
    expect(desk.alert).to_contain_text(f"会成为第{number}章")
    desk.save()
    assert NEW in desk.say(f"/read {number}") and NEW not in desk.stored(desk.second)["version"]["text"]


def test_the_draft_of_a_removed_chapter_is_offered_back(desk, page, errors):
    desk.append(NEW)
    remove(desk, 1)
    expect(desk.alert).to_contain_text("已不在书里")
    desk.press("返回")
    desk.press("打开这份稿子")
    expect(desk.box).to_be_visible()
    desk.save()
    assert NEW in desk.say("/read 2") and NEW not in desk.say("/read 1")
    show(page, "manuscript")
    expect(desk.work.get_by_text("打开这份稿子")).to_have_count(0)
    errors[:] = [one for one in errors if "404" not in one]


def test_an_empty_inserted_chapter_is_listed_and_written(desk, page):
    desk.say("/插入 1")
    show(page, "manuscript")
    expect(desk.work.locator(".chapters li")).to_contain_text(["第1章", "第2章还没有正文", "第3章"])
    desk.press("还没有正文")
    desk.box.fill(NEW)
    desk.save()
    assert NEW in desk.say("/read 2")


def test_a_title_is_cleared_or_loses_its_number_and_any_typed_word_is_taken(desk):
    desk.box.fill("屏幕上只有一行：锟斤拷锟斤拷锟斤拷锟斤拷。")
    for typed, title in (("第1章 雾起", "雾起"), ("", "")):
        desk.title.fill(typed)
        desk.save()
        expect(desk.title).to_have_value(title)
        assert desk.stored()["version"]["title"] == title
    assert desk.stored()["version"]["text"].count("锟斤拷") == 4


def test_the_comparison_is_in_view_and_pairs_what_is_alike(desk, page):
    for number in range(1, 12):
        desk.elsewhere(f"{A}\n{B}\n{C}{number}", f"1 @v{number}")
    desk.elsewhere(f"{NEW}\n{A.replace('对岸', '渡口')}\n{B.replace('风灯', '马灯')}\n{C}11", "1 @v12")
    show(page, f"manuscript/{desk.first}/versions")
    expect(desk.work.locator("ins")).to_have_text([NEW, "渡口", "马"])
    expect(desk.work.locator("ins").first).to_be_in_viewport()


def test_back_and_reload_keep_ones_place(desk, page):
    desk.box.fill("\n".join(f"{number}{A}" for number in range(120)))
    desk.save()
    for path in (f"manuscript/{desk.first}", f"manuscript/{desk.first}/edit"):
        show(page, path)
        page.evaluate("document.querySelector('.sheet textarea')?.setSelectionRange(700, 700)")
        desk.work.evaluate("work => new Promise((done) => ((work.onscroll = () => done()), (work.scrollTop = 1500)))")
        page.reload()
        expect(desk.work).to_have_js_property("scrollTop", 1500)
        show(page, "tasks")
        page.go_back()
        expect(desk.work).to_have_js_property("scrollTop", 1500)
    expect(desk.box).to_have_js_property("selectionStart", 700)


def test_the_toolbar_fits_320_pixels(desk, page):
    page.set_viewport_size({"width": 320, "height": 600})
    desk.box.fill(A * 900)
    expect(desk.status).to_contain_text("12,600")
    for part in page.locator(".toolbar :is(.status > span, button, a):visible").all():
        box = part.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= 320
        assert part.evaluate("one => one.scrollWidth <= one.clientWidth + 1")
    assert desk.status.bounding_box()["height"] < 26
