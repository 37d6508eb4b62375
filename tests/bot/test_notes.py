import io
import zipfile

import pytest
from sqlalchemy import select

from bot.inbound import Attachment
from core.tasks.messages.tables import Upload
from core.text.strings import estimate_tokens
from tests.bot.test_exchange import exported
from tests.bot.test_study import PORTRAIT
from tests.core.transfer.samples import zipped
from tests.room import open_room
from tests.standins.novelist import chapter_text

pytestmark = pytest.mark.long

SHEET = "# 沈舟\n\n- 姓名：沈舟，人称阿舟\n- 忌讳：从不吃河里的鱼\n- 外貌：{在这里描写}\n\n## 结局\n他化成了一盏风灯。"
OUTLINE = (
    "## 第2章：旧的\n- 已经写过\n\n## 第3章：对账\n- 目标：沈舟翻出旧船票\n\n## 第4章：沉船\n- 目标：渡船沉入河底\n"
)
FOLDER = {
    **{f"正文/第{n}章.md": chapter_text(n, length=300) for n in (1, 2)},
    "审查报告/第1章审查报告.md": "- 问题数：1",
    "设定集/沈舟.md": SHEET,
    "设定集/世界观.md": "故事发生在民国十九年。\n",
    "大纲/第1卷.md": OUTLINE,
    "大纲/伏笔.md": "- 铜铃：船尾的铜铃从来不响",
}


@pytest.fixture
def tight_room(sqlite_url):
    with open_room(sqlite_url, settings=lambda room: {"context_tokens": 3000}) as room:
        yield room


def send(chat, content, words="", name="渡口.zip"):
    return chat.say(words, attachments=[Attachment(name=name, source={"hex": content.hex()})])


def moved_in(room, members=FOLDER):
    chat = room.chat()
    chat.preview = send(chat, zipped(members))
    chat.done = chat.click(chat.preview, "确认导入")
    return chat


def test_a_folders_notes_are_kept_without_a_model_and_the_next_chapter_follows_its_plan(any_room):
    room, chat = any_room, moved_in(any_room)
    for line in (
        "共 2 章",
        "笔记 4 份",
        "正文｜正文/",
        "笔记｜设定集/（2 个文件）",
        "不导入｜审查报告/",
        "按你的大纲写：第3–4章",
    ):
        assert line in chat.preview
    assert SHEET in chat.say("/笔记 沈舟") and "民国十九年" in chat.say("/记忆 民国") and room.novelist.purposes == []
    chat.say("写下一章，300字")
    draft = room.novelist.prompts["draft"][0]
    assert "第3章《对账》的细纲\n- 目标：沈舟翻出旧船票" in draft and "outline" not in room.novelist.purposes
    assert "从不吃河里的鱼" in draft and "民国十九年" in draft
    assert not [text for text in ("沉入河底", "化成了一盏风灯", "在这里描写", "问题数") if text in draft]


def test_notes_are_undone_with_their_import_and_travel_with_the_workspace(room):
    chat = moved_in(room)
    assert "都有了" in send(chat, zipped(FOLDER))
    other = room.chat("other")
    other.click(send(other, exported(room, chat, "全部资料")[1].content), "确认导入")
    assert SHEET in other.say("/笔记 沈舟") and "沈舟翻出旧船票" in other.say("/大纲 3")
    chat.click(chat.done, "撤销导入")
    assert "沈舟.md" not in chat.say("/笔记") and "旧船票" not in chat.say("/记忆 船票")


def test_a_person_chooses_the_series_and_changes_what_is_taken(room):
    chat = room.chat()
    asked = send(chat, zipped(FOLDER | {f"重写/第{n}章.md": f"新的{n}。" for n in (1, 2, 3)}))
    assert "哪一份是正文" in asked and "请先在预览里选一份" in chat.say("/导入 确认")
    preview = chat.click(asked, "当正文", nth=1)
    assert "共 3 章" in preview and "不导入｜正文/" in preview
    assert "没有「别处」" in chat.say("/导入 不要 别处")
    preview = chat.say("/导入 不要 世界观")
    assert "共 3 章" in preview and "笔记 3 份" in preview
    preview = chat.click(chat.click(preview, "调整"), "当笔记", nth=-1)
    chat.click(preview, "确认导入")
    listed = chat.say("/笔记")
    assert "审查报告" in listed and "世界观" not in listed and "新的3" in chat.say("/读 3")


def test_learning_keeps_the_authors_words_and_drops_what_no_note_says(any_room):
    room, chat = any_room, moved_in(any_room)
    reading = {
        "entities": [{"name": "沈舟", "kind": "人物", "aliases": ["阿舟", "舟爷"]}, {"name": "凭空的人"}],
        "facts": [
            {
                "subject": "阿舟",
                "attribute": "忌讳",
                "text": "吃河里的鱼",
                "quote": "忌讳: 从不吃河里的鱼",
                "chapter": None,
            },
            {"attribute": "年代", "text": "民国二十年", "quote": "故事发生在了民国十九年", "chapter": "开篇"},
            {"subject": "沈舟", "attribute": "武器", "text": "一把长剑", "quote": "他随身带着一把长剑"},
            {"subject": "沈舟", "attribute": "下场", "text": "化成了一盏风灯", "quote": "他化成了一盏风灯。"},
        ],
        "threads": [{"name": "铜铃", "text": "船尾的铜铃从来不响", "quote": "铜铃：船尾的铜铃从来不响", "chapter": 1}],
    }
    room.novelist.script("notereading", reading)
    room.novelist.script("portrait", PORTRAIT)
    read = chat.click(chat.click(chat.done, "读进记忆"), "读第1-2章")
    assert "从笔记里记下 3 条" in read and "另有 1 条" in read
    [asked] = room.novelist.prompts["notereading"]
    assert "在这里描写" not in asked and "旧船票" not in asked
    assert "旧船票" not in room.novelist.prompts["portrait"][0]
    cast, world = chat.say("/人物"), chat.say("/设定")
    assert "从不吃河里的鱼" in cast and not [text for text in ("长剑", "舟爷", "凭空", "风灯") if text in cast]
    assert "民国十九年" in world and "二十年" not in world and "铜铃从来不响" in chat.say("/伏笔")
    entry = chat.say(f"/记忆 {chat.say('/记忆 沈舟').entry('从不吃')}")
    assert "从不吃河里的鱼」——笔记 M" in entry and "lin记于" in entry and "都读过了" in chat.say("/通读")

    changed = send(chat, zipped(FOLDER | {"设定集/世界观.md": "故事发生在光绪三年。"}))
    assert "替换书里的同名笔记：设定集/世界观.md" in changed
    chat.click(changed, "确认导入")
    assert "民国" not in chat.say("/设定") and "还没读过的笔记" in chat.say("/通读")
    chat.say("/删笔记 沈舟")
    assert "从不吃" not in chat.say("/人物")


def test_a_long_paste_is_kept_whole_and_a_draft_gets_the_part_that_it_needs(tight_room):
    room, chat = tight_room, tight_room.book(1)
    places = [f"## 第{n}座码头\n" + f"这里出产第{n}号石料，工人天不亮就上工。" * 12 for n in range(30)]
    text = "\n\n".join([*places, "## 哑巴滩\n哑巴滩上的芦苇是红色的。"])
    calls = len(room.novelist.purposes)
    assert "已原样存下「设定」" in chat.say(f"这是我的设定：\n{text}") and text in chat.say("/笔记 设定")
    assert "按你的大纲写：第2章" in chat.say("这是我的大纲\n第2章 夜泊：沈舟把船停在哑巴滩")
    assert len(room.novelist.purposes) == calls
    chat.say("写下一章")
    draft = room.novelist.prompts["draft"][-1]
    assert "沈舟把船停在哑巴滩" in draft and "芦苇是红色的" in draft
    assert estimate_tokens(draft) <= 3000 < estimate_tokens(text)


def test_a_file_becomes_notes_by_the_words_with_it_or_after_it(room):
    chat = room.chat()
    assert "还没有收到内容" in chat.say("这是我的设定")
    chat.click(send(chat, SHEET.encode("gbk"), "这是我的设定", "甲.txt"), "确认导入")
    assert "整篇算作一章" in send(chat, "渡船只在夜里开。".encode(), name="乙.txt")
    chat.click(chat.say("这是我的设定。"), "确认导入")
    assert "乙.txt" in chat.say("/笔记") and "还没有章节" in chat.say("/目录")
    fact = {"subject": "沈舟", "attribute": "忌讳", "text": "从不吃河里的鱼", "quote": "从不吃河里的鱼"}
    room.novelist.script("notereading", {"entities": [{"name": "沈舟"}], "facts": [fact]})
    assert "从笔记里记下 1 条" in chat.click(chat.say("/通读"), "读笔记")
    room.novelist.script("brief", {"premise": "沈舟摆渡。"})
    chat.say("写下一章，300字")
    assert "渡船只在夜里开" in room.novelist.prompts["brief"][0] and "cast" not in room.novelist.purposes


def test_what_the_brief_omits_still_reaches_the_draft(room):
    chat = room.chat()
    room.novelist.script("brief", {"premise": "一个摆渡人。"})
    chat.say("/new 渡口 摆渡人沈舟是个左撇子")
    chat.say("/answer 他的船叫不系舟")
    chat.say("/write 1 300字")
    assert all(fact in room.novelist.prompts["draft"][0] for fact in ("左撇子", "不系舟"))


def test_the_planner_reads_the_outline_of_the_chapters_that_it_plans(room):
    chat = room.book(5)
    chat.say("这是我的大纲\n## 第6-9章\n沈舟去下游找铸铃的匠人\n## 第40-50章\n河水倒流")
    chat.say("写下一章")
    planned = room.novelist.prompts["outline"][-1]
    assert "铸铃的匠人" in planned and "河水倒流" not in planned and "铸铃" not in room.novelist.prompts["draft"][-1]


def test_files_that_no_import_reads_are_not_stored(room):
    chat = room.chat()
    preview = send(chat, zipped(FOLDER | dict.fromkeys([".env", ".git/config", "api_keys.txt", "a.json"], "hunter2")))
    with room.database.read() as tx:
        stored = zipfile.ZipFile(io.BytesIO(tx.scalars(select(Upload.content)).one()))
    assert not any(b"hunter2" in stored.read(name) for name in stored.namelist())
    assert "api_keys.txt" in preview and "已导入" in chat.click(preview, "确认导入")


@pytest.mark.parametrize("together", [True, False])
def test_a_volume_of_an_outline_that_counts_from_one_again_counts_on(room, together):
    chat = room.book()
    first = "# 第一卷\n## 第1章：夜渡\n开船\n## 第2章：旧账\n翻账\n"
    second = "# 第二卷\n## 第1章：彼岸\n沈舟终于踏上了对岸\n## 第2章：归来\n沈舟又回到了渡口\n"
    for text in [first + second] if together else [first, second]:
        shown = chat.say(f"这是我的大纲\n{text}")
    assert f"按你的大纲写：第{1 if together else 3}–4章" in shown
    for number, planned in enumerate(("开船", "翻账", "踏上了对岸", "回到了渡口"), 1):
        assert planned in chat.say(f"/大纲 {number}")


def test_a_preview_says_which_of_the_authors_plans_are_replaced_and_promises_no_pinned_one(room):
    chat = room.book(2)
    chat.say("/outline 3 = 沈舟烧掉了船票")
    chat.say("/outline 4 = 渡船撞上了暗礁")
    chat.say(f"/pin {chat.say('/记忆 暗礁').entry('暗礁')}")
    preview = send(chat, OUTLINE.encode(), name="大纲.md")
    assert "替换你先前写的细纲：第3章" in preview and "按你的大纲写：第3章" in preview
    chat.click(preview, "确认导入")
    assert "旧船票" in chat.say("/大纲 3") and "暗礁" in chat.say("/大纲 4")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "# 第1章 夜渡\n\n见[县志](https://example.org/1)。"),
        ("a.html", '<h1>第1章 夜渡</h1><p>见<a href="https://example.org/1">县志</a>。<a href="#top">回顶</a></p>'),
    ],
)
def test_a_preview_says_that_links_lose_their_addresses(room, name, text):
    assert "有 1 个链接" in send(room.chat(), text.encode(), name=name)


def word_file(*paragraphs):
    body = "".join(f"<p><r><rPr>{marks}</rPr><t>{text}</t></r></p>" for marks, text in paragraphs)
    return zipped({"word/document.xml": f'<document xmlns="urn:w" xmlns:w="urn:w">{body}</document>'})


@pytest.mark.parametrize("name", ["a.md", "a.html", "a.docx"])
def test_a_preview_counts_lost_emphasis_and_quotes_what_was_struck_out(room, name):
    files = {
        "a.md": "**第1章 夜渡**\n\n他*没有*回头。\n\n* * *\n\n三 * 四是十二。".encode(),
        "a.html": "<p><b>第1章 夜渡</b></p><p>他<em>没有</em>回头。</p><p>雾散了。<s>船沉了。</s></p>".encode(),
        "a.docx": word_file(
            ("<b/>", "第1章 夜渡"), ("<i/>", "他没有回头。"), ('<i w:val="0"/>', "雾散了。"), ("<strike/>", "船沉了。")
        ),
    }
    preview = send(room.chat(), files[name], name=name)
    assert "有 1 段带加粗、斜体" in preview
    assert ("带删除线，会照常收进正文：船沉了。" in preview) == (name != "a.md")


@pytest.mark.parametrize("way", ["/replace 1", "/replace 1 未完", "paste", "/append 1", "/notes add", "folder"])
def test_what_a_docx_loses_is_named_however_it_comes_in(room, way):
    chat = room.book(1)
    rest = [("", line) for line in chapter_text(1, length=300).split()]
    file = word_file(("<i/>", "他没有回头。"), ("<strike/>", "船沉了。"), *rest)
    if way == "folder":
        shown = send(chat, zipped({"正文/第2章.txt": chapter_text(2, length=300), "设定/人物.docx": file}))
    else:
        if way == "paste":
            chat.say("/replace 1")
        shown = send(chat, file, "" if way == "paste" else way, "设定.docx")
    assert shown.text.count("有 1 段带加粗、斜体") == 1 and "删除线，会照常收进正文：船沉了。" in shown, shown


def test_a_replacement_names_the_footnotes_that_it_leaves_out(room):
    def part(root, inner):
        return f'<{root} xmlns="urn:w" xmlns:w="urn:w">{inner}</{root}>'

    body = part("document", '<p><r><t>船资三文。</t><footnoteReference w:id="2"/></r></p>')
    footnotes = part("footnotes", '<footnote w:id="2"><p><r><t>据县志。</t></r></p></footnote>')
    file = zipped({"word/document.xml": body, "word/footnotes.xml": footnotes})
    shown = send(room.book(), file, "/replace 1", "一.docx")
    assert "有 1 条脚注，没有收进正文" in shown and "据县志" in shown and "另存为一篇笔记" not in shown, shown


@pytest.mark.parametrize(("name", "note"), [("渡口.docx", "渡口的脚注"), ("设定.docx", "设定")])
def test_footnotes_are_kept_with_the_words_that_they_were_on(room, name, note):
    def part(root, inner):
        return f'<{root} xmlns="urn:w" xmlns:w="urn:w">{inner}</{root}>'

    text = '<t>船资三文。</t><footnoteReference w:id="2"/><t>夜里加倍。</t><endnoteReference w:id="2"/>'
    members = {"word/document.xml": part("document", f"<p><r><t>第1章 夜渡</t></r></p><p><r>{text}</r></p>")}
    for kind, words in (("footnote", "见县志卷三。"), ("endnote", "据老周口述。")):
        members[f"word/{kind}s.xml"] = part(f"{kind}s", f'<{kind} w:id="2"><p><r><t>{words}</t></r></p></{kind}>')
    chat = room.chat()
    preview = send(chat, zipped(members), name=name)
    assert ("有 2 条脚注" in preview) == (name == "渡口.docx")
    chat.click(preview, "确认导入")
    kept = chat.say(f"/笔记 {note}")
    assert "“船资三文。” 见县志卷三。" in kept and "夜里加倍。” 据老周口述。" in kept


def outlined(room, count, **brief):
    chat = room.book()
    lines = [f"第{number}章 沈舟送走第{number}位客人，记下一笔账。" for number in range(1, count)]
    chat.say("\n".join(["/notes add 大纲:", *lines, f"第{count}章 沈舟自己上了船，渡口从此无人。"]))
    room.novelist.script("brief", {"premise": "沈舟夜夜摆渡。", **brief})
    assert "第1章记下了" in chat.say("/write")
    return chat


def test_an_outline_of_the_whole_story_gives_the_book_its_length_and_its_end(room):
    chat = outlined(room, 30, chapters=60, outline_ends=True)
    asked = room.novelist.prompts["brief"][0]
    assert "排到了第30章" in asked and "渡口从此无人" in asked and "第17位客人" in asked
    assert "篇幅：约30章" in chat.say("/brief") and "渡口从此无人" not in room.novelist.prompts["draft"][0]
    assert "全书到第30章结束" in chat.say("/plan")


def test_writing_stops_and_asks_where_the_author_s_outline_ends(room):
    chat = outlined(room, 2, chapters=60, outline_ends=True)
    chat.say("/write")
    ended = chat.say("/write")
    assert "全书到第2章结束。还要往下写吗" in ended and "volumes" not in room.novelist.purposes
    chat.say("/extend")
    assert "第3章记下了" in chat.say("/write")


@pytest.mark.parametrize(("guess", "is_kept"), [(60, True), (2, False)])
def test_an_outline_of_the_first_chapters_sets_no_end(room, guess, is_kept):
    chat = outlined(room, 3, chapters=guess)
    assert (f"篇幅：约{guess}章" in chat.say("/brief")) == is_kept
    assert "第4章记下了" in chat.say("/write 2-4")


def test_volumes_are_planned_with_all_of_the_author_s_outline_in_view(room):
    chat = outlined(room, 30, chapters=60)
    chat.say("/plan")
    assert "彼岸" in chat.say("/outline all")
    asked = room.novelist.prompts["volumes"][0]
    assert "排到了第30章" in asked and "渡口从此无人" in asked and "第17位客人" in asked
