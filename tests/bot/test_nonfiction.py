"""A non-fiction series, through the chat. The sample text is model-written, and its figures are made up."""

import io
import re
import zipfile

import pytest

from bot.inbound import Attachment
from tests.bot.test_exchange import exported as file_of
from tests.room import open_room
from tests.standins.novelist import filler

NOTE = "/notes add 缴费规则：最低缴费年限是15年。个人按工资的8%缴费。"
SOURCED = "领养老金要缴满十五年，个人缴百分之八。"
INVENTED = "全国有3.2亿人没有缴满。"
MARKED = "全国有3.2亿人（待核实）没有缴满。"
TERM = "缴费基数是用来算缴费的那份工资。"


def piece(*paragraphs, last=()):
    return "\n\n".join([*paragraphs, *filler(300 - len("".join([*paragraphs, *last])), paragraphs), *last])


def point(kind, name, text, **more):
    return {"kind": kind, "name": name, "text": text, "quote": text, **more}


@pytest.fixture
def series(room):
    model, chat = room.novelist, room.chat()
    plans = [{"number": n, "title": f"一问{n}", "beats": "问题：养老金要缴多久？"} for n in range(1, 6)]
    model._outline = lambda prompt: {"chapters": plans}
    for line in ("/new 养老金 写给年轻人的养老金科普", "/template 非虚构", "/rule 每章300字", NOTE):
        chat.say(line)
    return chat


def write(chat, text, *points, command="/write", mended=None):
    model = chat.room.novelist
    model.script("draft", text)
    model.script("extract", {"summary": "讲了养老金要缴多久。", "points": list(points)})
    if mended:
        model.script("repair", {"patches": [{"paragraph": 1, "text": mended}]})
    model.purposes.clear()
    return chat.say(command)


def exported(chat, arguments):
    return file_of(chat.room, chat, arguments)[1].content


def test_a_clean_piece_is_three_calls_and_no_prompt_is_a_novels(room, series):
    write(series, piece(SOURCED))
    assert "cast" not in room.novelist.purposes
    shown = write(series, piece("个人缴的是8%。", "假设小王月薪9000元，每月就缴720元。"))
    assert room.novelist.purposes == ["draft", "review", "extract"]
    assert "待核实" not in shown and "没有发现硬伤" in shown
    assert "最低缴费年限是15年" in room.novelist.prompts["draft"][-1]
    assert "讲了养老金要缴多久" in room.novelist.prompts["draft"][-1]
    for purpose in ("brief", "world", "volumes", "outline", "draft", "review", "extract"):
        assert not re.findall("主角|小说|伏笔|对话|状态表", room.novelist.prompts[purpose][-1]), purpose


def test_an_invented_figure_is_marked_and_listed_until_a_note_gives_it(room, series):
    shown = write(series, piece(INVENTED, SOURCED), mended=MARKED)
    assert "3.2亿人在作者的笔记" in room.novelist.prompts["repair"][0]
    assert MARKED in shown and "1 个数字待核实：3.2亿人" in shown
    assert "数字待核实" in series.say("/review 1")
    series.say("/notes add 公报：没缴满的有三亿二千万人。")
    assert "数字待核实" not in series.say("/review 1")


def test_neither_memory_nor_a_request_to_cut_it_makes_an_invented_figure_a_source(room, series):
    write(series, piece(MARKED), point("figure", "没缴满的人数", MARKED))
    shown = write(
        series, piece("没缴满的有三亿二千万人。"), command="/write 2 别再提3.2亿", mended="没缴满的足有3.2亿人。"
    )
    assert "3.2亿" in room.novelist.prompts["draft"][-1]
    assert "等你定夺" in shown and "都找不到" in shown


def test_an_instruction_and_a_remembered_fact_are_sources(room, series):
    series.say("/remember 计发月数是139个月")
    shown = write(series, piece("我妈每月领2860元，计发月数是139个月。"), command="/write 1 写上我妈每月领2860元")
    assert "2860元" in shown and "待核实" not in shown and "repair" not in room.novelist.purposes


def test_research_reaches_the_drafter_and_vouches_only_for_what_it_quotes(room, series):
    signals = (
        "## 2026-01-01 利率\n- 记账利率是2.62%，此前是7%（出处：https://example.org/rate · lib）\n  > 记账利率为2.62%。"
    )
    series.say(f"/file SIGNALS.md 换成：{signals}")
    shown = write(series, piece("记账利率是2.62%，此前是7%（待核实）。"))
    assert "记账利率是2.62%" in room.novelist.prompts["draft"][0]
    assert "1 个数字待核实：7%" in shown
    assert "[1] https://example.org/rate（" in exported(series, "txt").decode()


def test_research_that_was_filed_away_still_vouches(series):
    series.say("/file SIGNALS-1.md 换成：- 利率（出处：https://example.org/rate · lib）\n  > 记账利率为2.62%。")
    assert "待核实" not in write(series, piece("记账利率是2.62%。"))
    assert "[1] https://example.org/rate（" in exported(series, "txt").decode()


def test_memory_names_its_kinds_and_a_changed_figure_or_definition_conflicts(series):
    claim = "早缴比多缴要紧。"
    first = [point("figure", "最低年限", SOURCED), point("术语", "缴费基数", TERM), point("claim", "早缴", claim)]
    shown = write(series, piece(SOURCED, TERM, claim), *first)
    assert all(name in shown for name in ("数据 · 最低年限", "术语 · 缴费基数", "论点 · 早缴"))
    same, other = "最低要缴15年。", "不断缴也很要紧。"
    assert "有矛盾" not in write(
        series, piece(same, other), point("figure", "最低年限", same), point("claim", "早缴", other)
    )
    years, term = "最低要缴20年（待核实）。", "缴费基数就是到手的钱。"
    renamed = point("term", "基数", term, contradicts=shown.entry("术语 · 缴费基数"))
    shown = write(series, piece(years, term), point("figure", "最低年限", years), renamed)
    assert "有矛盾" in shown and "还有 1 处" in shown


def test_subheadings_lists_and_a_conclusion_pass_whole(room, series):
    end = "总而言之，如果你的账户余额不足，请先问客服，政策的内容以当地为准。"
    lines = ["## 一、先看年限", "上一篇里讲过年限。", "1. 查记录", "2. 补材料", "**二、再看基数**"]
    shown = write(series, piece(*lines, last=["---", end]))
    assert all(line.strip("#* ") in shown for line in (*lines, end)) and "##" not in shown
    assert "repair" not in room.novelist.purposes


def test_a_note_to_the_author_is_still_removed(series):
    shown = write(series, piece(SOURCED, last=["如果您需要调整篇幅或内容，请告诉我。"]))
    assert "去掉了不属于正文" in shown


@pytest.mark.parametrize("kind", ["txt", "md", "docx", "epub"])
def test_an_export_lists_the_sources_and_unverified_figures_of_its_own_pieces(series, kind):
    def text_of(arguments):
        content = exported(series, arguments)
        if kind in ("txt", "md"):
            return content.decode()
        archive = zipfile.ZipFile(io.BytesIO(content))
        return "".join(archive.read(name).decode(errors="ignore") for name in archive.namelist())

    series.say("/notes add 没用上的：丧葬补助是4个月的工资。")
    write(series, piece(SOURCED))
    write(series, piece(MARKED))
    whole, second = text_of(kind), text_of(f"{kind} 2")
    assert "作者笔记《缴费规则》" in whole and "没用上的" not in whole and "3.2亿人：全国有" in whole
    assert "缴费规则" not in second and "尚待核实" in second


def test_an_export_lists_the_source_that_a_note_cites(series):
    series.say("/notes add 人数：全国有3.2亿人在领养老金。（来源：人社部统计公报（2024））")
    write(series, piece("全国有3.2亿人在领养老金。"))
    listed = exported(series, "txt").decode().partition("资料来源")[2]
    assert "人社部统计公报（2024）" in listed and "《人数》" not in listed


def test_a_novel_traces_nothing(room):
    chat = room.book(1)
    assert "待核实" not in chat.written and "资料来源" not in exported(chat, "txt").decode()


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("/new 养老金 写给年轻人的养老金科普", ["待核实：40%", "术语 · 口径", "已改"]),
        ("/new Pensions: a guide to pensions for the young", ["(1): 40%", "Term · basis"]),
    ],
)
def test_a_series_can_be_rehearsed(sqlite_url, start, expected):
    with open_room(sqlite_url, settings=lambda room: {"model": {"rehearsal_seconds": 0}}) as room:
        chat = room.chat()
        for line in (start, "/template nonfiction"):
            chat.say(line)
        shown = chat.say("/write 1-3")
        assert all(words in shown for words in expected), shown.text
        for line in ("/append 3", "/revise 3 ¶2 shorter", "/directions"):
            assert chat.say(line).cards[-1].tone != "error"


@pytest.mark.parametrize("kind", ["md", "docx", "epub"])
def test_an_export_comes_back_as_a_series_even_if_it_quotes_a_laws_chapters(room, series, kind):
    for quoted in ("第一章 总则", "第二章 基本养老保险"):
        write(series, piece("社会保险法里有这样一章。", quoted))
    other = room.chat("wu")
    file = Attachment(name=f"养老金.{kind}", source={"hex": exported(series, kind).hex()})
    other.click(other.say("", "wu", attachments=[file]), "确认导入", "wu")
    shown = other.say("/read 2", "wu")
    assert "第2篇 一问2" in shown and "第二章 基本养老保险" in shown
