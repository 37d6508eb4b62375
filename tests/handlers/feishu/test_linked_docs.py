"""A link to a Doc stands for a file, for those who could open it themselves."""

import pytest

from bot.doc_links import take_links
from bot.inbound import InboundMessage
from handlers.feishu import doc_access
from tests.handlers.feishu.room import new_book
from tests.servers import eventually
from tests.standins.feishu.library import LINK_SCOPES

URL = "https://acme.feishu.cn/docx/AbCd1234AbCd1234AbCd1234AbC"
PROSE = "雾从河面上漫过来，沈舟解开了缆绳。船牌上写着 A&B_1 *甲* <乙> 3.5 [丙]。\n周嫂站在岸上，一句话也没有说。"
BOOK = f"第1章 雾\n{PROSE}\n第2章 灯\n灯亮了一夜，没有人来过渡口。"


def taken(text, quoted=""):
    said = InboundMessage(
        kind="message", platform="x", app="x", dedupe_key="x", chat="x", text=text, quoted_text=quoted
    )
    links, rest = take_links(said)
    assert links or rest == said
    return rest.text if links else None


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        (URL, ""),
        (f"{URL}?from=from_copylink#part-1。", ""),
        ("https://acme.sg.larksuite.com/wiki/AbCd1234AbCd1234", ""),
        (f"/import {URL}", "/import"),
        (f"/导入{URL}", "/导入"),
        (f"帮我导入这个 {URL}", "帮我导入这个"),
        (f"/notes add 大纲：{URL}", "/notes add 大纲"),
        (f"/replace 3\n{URL}", "/replace 3"),
        (f"第3章以这个为准 {URL}", "第3章以这个为准"),
        (f"/append [[草稿] 渡口]({URL})", "/append"),
        (f"/续写 {URL}", "/续写"),
        (f"/outline {URL}", "/outline"),
        (f"{URL}?from=a这是大纲", "这是大纲"),
        (f"接着写：{URL}", "接着写"),
        (f"昨天的会议记录在 {URL} 大家有空看看", None),
        (f"/remember 地图在 {URL}", None),
        (f"/notes add 参考：地图见 {URL} 第三页", None),
        (f"/replace 3 他点开 {URL}，愣住了。", None),
        (f"/replace 3\n{PROSE}\n{URL}", None),
        (f"{PROSE}\n{URL}\n接着写", None),
        (URL.replace("feishu.cn", "feishu.cn.example"), None),
        (URL.replace("acme.", "not"), None),
        (f"https://other.example/?to={URL}", None),
    ],
)
def test_which_links_stand_for_a_file(text, rest):
    assert taken(text) == rest


def test_a_quoted_link_is_taken_only_when_asked_for():
    assert [taken(words, URL) for words in ("", "这是大纲", "这是谁写的")] == ["", "这是大纲", None]
    assert [taken(words, f"稿子在 {URL}") for words in ("/import", "/remember")] == ["/import", None]
    assert taken("/import", f"{PROSE}\n{URL}") is None


@pytest.fixture
def library(feishu):
    feishu.scopes |= LINK_SCOPES
    return feishu.library


@pytest.fixture
def outcome(feishu, channel, inbox):
    def outcome(*papers, chat=None):
        (chat or feishu.private()).say(" ".join(paper.url for paper in papers))
        before = feishu.calls.count("raw_content")
        fetched = channel.fetch(inbox.received[-1])
        assert bool(fetched.files) != bool(fetched.incoming.unreadable)
        if fetched.incoming.unreadable == "link_not_theirs" and len(papers) == 1:
            assert feishu.calls.count("raw_content") == before
        return fetched.incoming.unreadable or "read"

    return outcome


@pytest.mark.parametrize(
    ("details", "expected"),
    [
        ({"owner": "lin"}, "read"),
        ({}, "link_not_theirs"),
        ({"collaborators": ["ou_lin"]}, "read"),
        ({"collaborators": ["ou_lin"], "bot_sees_collaborators": False}, "link_not_theirs"),
        ({"collaborators": ["od_editors", "oc_without_the_bot"]}, "link_not_theirs"),
        ({"link_share": "tenant_readable"}, "read"),
        ({"link_share": "tenant_readable", "foreign": True}, "link_not_theirs"),
        ({"link_share": "tenant_readable", "bot_sees_collaborators": False, "external_access": "closed"}, "read"),
        ({"link_share": "partner_tenant_readable"}, "link_not_theirs"),
        ({"owner": "lin", "copying": "only_full_access"}, "read"),
        ({"collaborators": ["ou_lin"], "copying": "anyone_can_edit"}, "link_not_theirs"),
        ({"collaborators": ["ou_lin"], "copying": "anyone_can_edit", "right": "edit"}, "read"),
        ({"collaborators": ["ou_lin"], "copying": "only_full_access", "right": "edit"}, "link_not_theirs"),
        ({"link_share": "tenant_readable", "copying": "anyone_can_edit"}, "link_not_theirs"),
        ({"link_share": "tenant_editable", "copying": "anyone_can_edit"}, "read"),
        ({"space": "71", "copying": "anyone_can_edit"}, "link_not_theirs"),
        ({"space": "71"}, "read"),
        ({"space": "72"}, "link_not_theirs"),
        ({"space": "71", "admits": ()}, "link_not_theirs"),
        ({"space": "71", "admits": ("wiki_space_editor",)}, "link_not_theirs"),
        ({"space": "72", "page_only": ["ou_lin"]}, "read"),
        ({"space": "71", "kind": "sheet"}, "link_not_doc"),
        ({"bot_reads": False}, "link_unshared"),
        ({"bot_reads": False, "space": "71"}, "link_unshared"),
        ({"deleted": True}, "link_gone"),
        ({"deleted": True, "space": "71"}, "link_gone"),
    ],
)
def test_only_what_the_sender_could_copy_is_read(library, outcome, details, expected):
    library.spaces = {"71": [*(f"ou_{number}" for number in range(120)), "ou_lin"], "72": ["ou_zhou"]}
    assert outcome(library.add("渡口", BOOK, **{"owner": "zhou"} | details)) == expected


def test_groups_are_paged_within_a_bound(feishu, library, outcome, monkeypatch):
    team = feishu.group("zhou")
    team.join(*map(str, range(250)))
    paper = library.add("渡口", BOOK, owner="zhou", collaborators=[team.id])
    assert outcome(paper) == "link_not_theirs"
    team.join("lin")
    assert outcome(paper) == "read"
    monkeypatch.setattr(doc_access, "MAX_PAGES", 2)
    assert (outcome(paper), outcome(paper, chat=team)) == ("link_not_theirs", "read")


def test_a_link_open_to_the_company_admits_no_outsider(feishu, library, outcome):
    paper = library.add("渡口", BOOK, owner="zhou", link_share="tenant_editable")
    library.outsiders.add("guest")
    assert outcome(paper, chat=feishu.private("guest")) == "link_not_theirs"
    assert outcome(paper, chat=feishu.group(external=True)) == "link_not_theirs"


def test_a_shortcut_gives_no_access_and_several_docs_come_whole_or_not_at_all(library, outcome):
    secret, own = library.add("结局", BOOK, owner="zhou", space="72"), library.add("渡口", BOOK)
    assert outcome(library.add("", "", space="71", shortcut_to=secret)) == "link_not_theirs"
    assert outcome(own, secret) == "link_not_theirs"
    assert outcome(*(library.add("渡口", BOOK) for _ in range(6))) == "link_too_many"
    assert outcome(library.add("第3章 空", "")) == "link_empty"


def answer(bot, chat, text, **how):
    before = len(chat.messages)
    chat.say(text, **how)
    bot.settle(chat)
    return "\n".join(message.text for message in chat.messages[before:])


def test_importing_replacing_continuing_and_notes(bot):
    bot.feishu.scopes |= LINK_SCOPES
    add, chat = bot.feishu.library.add, new_book(bot, bot.feishu.private())
    bot.feishu.fail("rate_limit", on="raw_content")
    chat.say(f"/import {add('渡口', BOOK).url}")
    eventually_read(bot, chat)
    answer(bot, chat, "/import confirm")
    assert all(line in answer(bot, chat, "/read 1") for line in PROSE.split("\n"))

    paper = add("二稿/定", "灯灭了，周嫂提着篮子上了船，河水很急。", space="71")
    link = {"tag": "a", "text": paper.title, "href": paper.url}
    chat.send("post", {"content": [[{"tag": "text", "text": "/replace 2 "}, link]]})
    bot.settle(chat)
    shown = answer(bot, chat, "/read 2")
    assert paper.text in shown and "二稿" not in shown

    paper = add("第3章 雨", "雨下到第三天，渡口的石阶全淹了，沈舟把船拴在了槐树上。")
    answer(bot, chat, f"{paper.url} 接着写")
    assert paper.text in answer(bot, chat, "/read 3")

    group = new_book(bot, bot.feishu.group())
    bot.feishu.scopes.remove("im:message.group_msg")
    assert "第1章" in answer(bot, group, f"/import {add('渡口', BOOK).url}", quote=group.messages[-1]).replace(" ", "")
    bot.feishu.scopes.add("im:message.group_msg")
    shared = group.say(add("河的规矩", "这条河冬天不结冰。").url, mention=False)
    answer(bot, group, "这是大纲", quote=shared)
    answer(bot, group, "/import confirm")
    assert "这条河冬天不结冰。" in answer(bot, group, "/notes 河的规矩")


def eventually_read(bot, chat):
    def is_read():
        bot.seconds_ahead += 1
        return "raw_content" in bot.feishu.calls

    eventually(is_read, what="the Doc is read")
    bot.settle(chat)


def test_each_refusal_gives_the_next_step_and_no_title(bot):
    library, chat = bot.feishu.library, new_book(bot, bot.feishu.private())
    assert "drive:drive.metadata:readonly" in answer(bot, chat, library.add("绝密", BOOK).url)
    bot.feishu.scopes |= LINK_SCOPES
    library.most_bytes = 10
    for url, step in [
        (library.add("绝密", BOOK, owner="zhou").url, "加为协作者"),
        (library.add("绝密", BOOK, bot_reads=False).url, "添加文档应用"),
        (library.add("绝密", BOOK, deleted=True).url, "已被删除"),
        (library.add("绝密", BOOK).url, "太长"),
        (URL.replace("docx", "sheets"), "表格"),
    ]:
        shown = answer(bot, chat, f"/import {url}")
        assert step in shown and "绝密" not in shown
    for words in ("/replace 1", "/续写", "/notes add", "这是大纲"):
        assert "加为协作者" in answer(bot, chat, f"{words} {library.add('绝密', BOOK, owner='zhou').url}")
    bot.feishu.scopes.remove("docs:permission.member:retrieve")
    assert "docs:permission.member:retrieve" in answer(bot, chat, library.add("绝密", BOOK, owner="zhou").url)


def test_elsewhere_a_link_is_answered_with_how_to_send_a_file(room):
    chat = room.book(1)
    for text in (URL, f"/replace 1 {URL}"):
        assert "下载为 Word" in str(chat.say(text))
