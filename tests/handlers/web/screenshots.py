"""Contact sheets of every view: python -m tests.handlers.web.screenshots FOLDER [desktop-light-zh ...]

It fails if the console complains, or if a view is wider than the window. FOLDER/workbench.png is the one for docs/.
"""

import base64
import os
import sys
import tempfile
import uuid
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright

from core.db.database import Database
from core.ops.migrate import migrate
from tests.handlers.web.bench import QUIET, TOKEN, VIEWS, open_bench, show
from tests.servers import program

# The window, and how many go in a row of the sheet and in the whole of it.
SIZES = {"desktop": ({"width": 1440, "height": 860}, 3, 9), "phone": ({"width": 390, "height": 800}, 7, 14)}
LOOKS = ["-".join(look) for look in product(SIZES, ("light", "dark"), ("zh", "en"))]
# The sample has real prose. The team's book has tasks, members, findings and a conflict.
OF_THE_SAMPLE = ["home", "manuscript", "memory", *(path for path in VIEWS if path.startswith("story/"))][:-1]
# A sentence of the sample, and two model-written takes of it for the stand-in to give.
PASSAGE = "车还是颠了。她两只手按着腿上的砝码箱，脑壳在车顶上撞得一响。"
TAKES = (
    "车还是颠了。她两只手按着腿上的砝码箱，腾不出一只去抓扶手，脑壳在车顶上撞得一响。邝小满问要不要紧。她先把箱子凑到耳朵边听了听，才说不要紧。",
    "邝小满说看到了，车还是照直开了进去。她整个人离了座，两只手还按着腿上的砝码箱。脑壳在车顶上撞得一响，箱子里头一声没出。",
)


def fill(bench):
    operator = bench.operator()
    operator.post("/api/messages", json={"id": uuid.uuid4().hex, "kind": "opened"})
    operator.command("/sample", "")
    sample = operator.get("/api/conversation").json()["workspace"]["id"]
    first = operator.get(f"/api/books/{sample}/chapters").json()["volumes"][0]["chapters"][0]["id"]
    team = bench.team_book()
    _, reviewed, revised = bench.chapters_of(team)
    return {
        sample: [*OF_THE_SAMPLE, f"manuscript/{first}", f"manuscript/{first}/edit", "manuscript/find?q=砝码", "tasks"],
        bench.book_of(team): [
            *(f"manuscript/{reviewed}", f"manuscript/{revised}/versions"),
            *(path for path in VIEWS if path not in OF_THE_SAMPLE),
            "settings/model",
        ],
    }


def shots(page, bench, views):
    for book, paths in views.items():
        bench.operator().command(f"/switch {book}", "")
        page.goto("about:blank")
        page.goto(f"{bench.url}/?token={TOKEN}")
        page.wait_for_selector("#work h1")
        for path in paths:
            show(page, path)
            if path == "tasks" and page.locator(".task").count():
                page.locator(".task > summary").first.click()
            assert page.locator("#work").evaluate("work => work.scrollWidth <= work.clientWidth"), path
            yield page.screenshot()
    if page.locator("#chat").is_hidden():
        page.click("#to-chat")
        yield page.screenshot()


def at_the_desk(page, bench, views):
    """The sample in the editor: a passage's takes, and then with a sheet at hand."""
    sample, paths = next(iter(views.items()))
    bench.operator().command(f"/switch {sample}", "")
    page.goto("about:blank")
    page.goto(f"{bench.url}/?token={TOKEN}")
    page.wait_for_selector("#work h1")
    if page.locator("#chat").is_visible():
        page.click("#to-chat")
    show(page, next(path for path in paths if path.endswith("/edit")))
    select = """(box, words) => {
        const at = box.value.indexOf(words);
        box.focus();
        box.setSelectionRange(at, at + words.length);
    }"""
    page.locator(".writing textarea").evaluate(select, PASSAGE)
    bench.room.novelist.script("draft", *TAKES)
    with bench.working():
        page.locator(".tool-row button").first.click()
        page.wait_for_selector(".takes .chips button:nth-child(2)")
        page.wait_for_selector(".takes footer .buttons:has(.primary) > :nth-child(2):text-matches('再来|more')")
    yield page.screenshot()
    page.click("[name=people]")
    page.wait_for_selector(".at-hand dl")
    page.locator(".writing textarea").evaluate(select, PASSAGE)
    page.mouse.move(0, 0)
    page.evaluate("document.querySelector('#work').scrollTop = 0")
    yield page.screenshot()
    page.locator(".takes header button").last.click()


def tile(browser, pictures, across, path):
    page = browser.new_page(viewport={"width": 2000, "height": 100})
    sources = (f"data:image/png;base64,{base64.b64encode(one).decode()}" for one in pictures)
    grid = f"margin:0;background:#777;display:grid;gap:6px;grid-template-columns:repeat({across},1fr)"
    page.set_content(f'<body style="{grid}">' + "".join(f'<img width=100% src="{one}">' for one in sources))
    page.screenshot(path=path, full_page=True)
    page.close()


def main(folder, *looks):
    errors = []
    with tempfile.TemporaryDirectory() as home:
        os.environ["INKROOM_HOME"], url = home, f"sqlite:///{home}/inkroom.db"
        migrate(Database(url))
        with open_bench(url, home) as bench, sync_playwright() as playwright:
            views = fill(bench)
            browser = playwright.chromium.launch(executable_path=program("chromium"), args=QUIET)
            with browser.new_context(viewport=SIZES["desktop"][0]) as context:
                *_, portrait = at_the_desk(context.new_page(), bench, views)
                Path(folder, "workbench.png").write_bytes(portrait)
            for look in looks or LOOKS:
                size, theme, language = look.split("-")
                window, across, at_once = SIZES[size]
                bench.operator().command(f"/language {language}", "")
                page = browser.new_page(viewport=window, color_scheme=theme)
                page.on("console", lambda message: errors.append(message.text) if message.type == "error" else None)
                page.on("pageerror", lambda error: errors.append(str(error)))
                pictures = [*shots(page, bench, views), *at_the_desk(page, bench, views)]
                page.close()
                for at in range(0, len(pictures), at_once):
                    tile(browser, pictures[at : at + at_once], across, Path(folder, f"{look}-{at // at_once + 1}.png"))
    assert not errors, errors


if __name__ == "__main__":
    main(*sys.argv[1:])
