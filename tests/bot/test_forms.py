"""A book of any form is spoken of in that form's words, from the interview to the export."""

import re
import string

import pytest

from bot.agent.phrasings import phrased
from bot.locales import PHRASES
from bot.parsing import Chapters, take_chapters, take_since
from config import forms
from core.agents.gate import Gate
from core.agents.offline.model import Rehearsal
from core.llm.prompts.labels import LABELS
from core.memory.guidance import genres
from core.memory.guidance.templates import built_in
from core.text.cleanup import bare_title
from core.text.lint.locales import WORDING
from core.text.terms import rewording
from core.transfer.exporting import FORMATS, file_name, written_as
from core.transfer.locales import WORDS
from core.transfer.manuscript import Manuscript, Section
from core.transfer.reading import read_manuscript
from handlers.web.locales import WORDS as WORKBENCH
from tests.room import open_room

pytestmark = pytest.mark.long

NOVELS = r"(?<!文)章|小说|网文|第\d+卷|分卷|(?i:\b(?:chapters?|novel(?:s|ist)?)\b(?![\"_、])(?! 是))"
FOREIGN = {
    "drama": rf"{NOVELS}|[\d本]篇(?!笔记|幅)|非虚构",
    "nonfiction": rf"{NOVELS}|[\d本一]集|剧本|短剧|主角",
    "podcast": rf"{NOVELS}|[\d本一]集|剧本|短剧|非虚构",
}
CATALOGS = {"chat": PHRASES, "prompts": LABELS, "checker": WORDING, "export": WORDS, "workbench": WORKBENCH}
PODCAST = """
names: {zh: [播客], en: [Podcast]}
unit:
  zh: {name: 期, group: 季, length: 400}
  en: {name: show, group: season, length: 300}
planning: {brief: {zh: 节目定位, en: pitch}, cast: {zh: 主播, en: hosts}, outline: {}}
terms:
  zh: {章: 期, 章节: 节目, 卷: 季, 小说: 口播稿, 小说家: 播客撰稿人, 网文: 节目}
  en: {chapter: show, chapters: shows, volume: season, novel: podcast, novelist: podcast writer}
"""


def foreign(form, *texts):
    found = {one for text in texts for one in re.findall(rf".{{0,12}}(?:{FOREIGN[form]}).{{0,12}}", text)}
    return "\n".join(sorted(found))


def tour(chat, name, unit):
    """Everything that a book goes through. Returns all that was shown, by what was said."""
    questions = [{"question": "写给谁？", "options": ["夜里赶路的人", "所有人"]}]
    chat.room.novelist.script("interview", {"questions": questions}, {"questions": []})
    chat.room.novelist.script("reply", {"answer": "夜里。"})
    said = [f"/template {name}", "/new 渡口 一个摆渡人的一夜", "/interview", "1A", "/plan", "/plan", "/plan", "/plan"]
    said += [
        f"/rule 每{unit}300字",
        f"写第1{unit}",
        f"写下一{unit}",
        f"/写 第三{unit}",
        f"看第2{unit}",
        f"审校第2{unit}",
    ]
    said += ["/outline", "/outline all", "/directions", "/contents", "/memory", "/memory 沈舟", "/threads", "/status"]
    said += ["/history", "/cost", "/tasks", "/help", "/ask 船什么时候开", "/brainstorm 简介", "/draw 3", "/versions 3"]
    said += [
        "/revise 2 ¶1 再冷一点",
        "/audit",
        "/dream",
        "/read 9",
        "你觉得开头怎么样",
        f"/export 第1{unit}到第2{unit} txt",
    ]
    return [(text, chat.say(text)) for text in said]


def texts_of(shown):
    return [text for _, one in shown for text in (one.text, *(button.label for button, _ in one.buttons))]


@pytest.mark.parametrize(("form", "name", "unit"), [("drama", "短剧", "集"), ("nonfiction", "非虚构", "篇")])
@pytest.mark.parametrize("rehearsal", [False, True])
def test_no_prompt_or_card_speaks_of_another_form(sqlite_url, monkeypatch, form, name, unit, rehearsal):
    asked, answer = [], Rehearsal.complete
    monkeypatch.setattr(
        Rehearsal, "complete", lambda self, request, *a, **k: asked.append(request) or answer(self, request, *a, **k)
    )
    with open_room(sqlite_url, settings=lambda room: {"model": {}} if rehearsal else {}) as room:
        shown = tour(room.chat(), name, unit)
        prompts = [prompt for some in room.novelist.prompts.values() for prompt in some]
    prompts += [message.content for request in asked for message in request.messages]
    purposes = {*room.novelist.purposes, *(request.purpose for request in asked)}
    assert {"interview", "brief", "outline", "draft", "review", "extract", "talk"} <= purposes
    assert f"第3{unit}" in dict(shown)["/contents"]
    assert f"渡口 第1-2{unit}.txt" in shown[-1][1]
    assert foreign(form, *texts_of(shown), *prompts) == ""


@pytest.fixture
def podcast(tmp_path, monkeypatch):
    folder = tmp_path / "forms" / "podcast"
    (folder / "zh").mkdir(parents=True)
    (folder / "form.yaml").write_text(PODCAST, encoding="utf-8")
    (folder / "zh" / "draft.j2").write_text('{% include "base/draft.j2" %}\n- 写给耳朵听。', encoding="utf-8")
    (folder / "zh" / "wording.yaml").write_text("chat: {template: {next: 想聊点什么？}}", encoding="utf-8")
    monkeypatch.setattr(forms, "FOLDERS", [*forms.FOLDERS, folder.parent])
    forms.all_forms.cache_clear()
    built_in.cache_clear()
    genres._vocabulary.cache_clear()
    yield
    forms.all_forms.cache_clear()
    built_in.cache_clear()
    genres._vocabulary.cache_clear()


def test_a_fourth_form_takes_only_data_files(podcast, room):
    chat = room.chat()
    assert "播客" in chat.say("/template").text + chat.say("/template p2").text
    shown = tour(chat, "播客", "期")
    prompts = room.novelist.prompts
    assert "想聊点什么？" in shown[0][1]
    assert {"《渡口》节目定位", "《渡口》主播"} <= {card.title for _, one in shown for card in one.cards}
    assert not {"world", "volumes"} & set(room.novelist.purposes)
    assert "播客不用拟设定" in chat.say("/world 加一条")
    assert "写第1期的正文" in prompts["draft"][0]
    assert "写给耳朵听" in prompts["draft"][0]
    assert "渡口 第1-2期.txt" in shown[-1][1]
    assert foreign("podcast", *texts_of(shown), *(prompt for some in prompts.values() for prompt in some)) == ""
    assert take_chapters("shows 2-3")[0] == Chapters(2, 3)
    assert phrased("write the next show", lambda _: False).startswith("/write")


@pytest.mark.parametrize("locale", [one for one in forms.all_locales() if "@" in one])
def test_every_sentence_keeps_its_placeholders_and_loses_the_novels_words(locale):
    language, form = forms.split_locale(locale)
    for name, catalog in CATALOGS.items():
        usual, own = catalog.of(language), catalog.of(locale)
        for key, sentence in own.items():
            fields = [
                {one for _, one, _, _ in string.Formatter().parse(text) if one}
                for text in (sentence, usual.get(key, sentence))
            ]
            assert fields[0] <= fields[1], (name, key)
        spoken = [
            re.sub(r"\{\w+\}|/import chapters|chapters/", "", one)
            for key, one in own.items()
            if not key.startswith(form.verbatim)
        ]
        assert not [one for text in spoken for one in re.findall(rf".{{0,12}}(?:{NOVELS}).{{0,12}}", text)]


@pytest.mark.parametrize(
    ("locale", "source", "reworded"),
    [
        ("zh@drama", "第{chapter}章的章节：这篇文章没有章法", "第{chapter}集的剧集：这篇文章没有章法"),
        ("en@drama", "A chapter of a novel. CHAPTER {chapter}", "An episode of a script. EPISODE {chapter}"),
        ("en@drama", '{"chapter": 1} chapter_length, a novelty', '{"chapter": 1} chapter_length, a novelty'),
        ("en@drama", "/import chapters keeps the chapter's text", "/import chapters keeps the episode's text"),
    ],
)
def test_only_whole_terms_are_reworded(locale, source, reworded):
    assert rewording(locale)(source) == reworded


def test_what_people_write_keeps_its_words(room):
    chat = room.chat()
    chat.say("/template 短剧")
    assert "《小说家的第三章》" in chat.say("/new 《小说家的第三章》 一位小说家丢了第3章")
    chat.say("/plan")
    assert "一位小说家丢了第3章" in room.novelist.prompts["brief"][0]


@pytest.mark.parametrize("form", ["短剧", "非虚构"])
def test_the_sample_is_called_a_novel_whatever_book_it_is_opened_from(room, form):
    chat = room.chat()
    chat.say(f"/template {form}")
    assert "三章正文" in chat.say("/sample")


def test_the_form_follows_undo(room):
    chat = room.chat()
    chat.say("/template 剧本")
    assert "第9集" in chat.say("/read 9")
    chat.say("/undo")
    assert "第9章" in chat.say("/read 9")
    chat.say("/undo C2")
    assert "第9集" in chat.say("/read 9")


def test_a_new_book_is_a_novel_unless_it_copies_the_style_of_another_form(room):
    chat = room.chat()
    chat.say("/template 短剧")
    chat.say("/new 渡口 一个摆渡人的一夜")
    chat.say("/plan")
    chat.say("/new 雾港 守塔人收到一封信")
    assert "第9章" in chat.say("/read 9")
    chat.say("/template 渡口 文风")
    assert "第9集" in chat.say("/read 9")


@pytest.mark.parametrize(("zh", "en"), [("集", "episode"), ("篇", "article")])
def test_a_unit_is_read_wherever_a_chapter_is(zh, en):
    for text in ("第3章", "第一章到第三章 再冷一点", "chapter 3", "chapters 1-3"):
        assert take_chapters(text.replace("章", zh).replace("chapter", en)) == take_chapters(text)
    assert take_since(f"从第5{zh}起 瘸了") == (5, "瘸了")
    for text in (
        "写下一章",
        "重写第3章",
        "第3章发我",
        "前5章都发了",
        "在第3章后面插一章",
        "next chapter",
        "read chapter 3",
    ):
        meant = phrased(text.replace("章", zh).replace("chapter", en), lambda _: False)
        assert meant.replace(zh, "章").replace(en, "chapter") == phrased(text, lambda _: False)


def test_a_word_that_only_begins_like_a_unit_is_left():
    assert take_chapters("3 集中写沈舟") == (Chapters(3, 3), "集中写沈舟")
    assert take_chapters("3篇幅短一点")[0] is None
    assert [bare_title(one) for one in ("第3集 夜渡", "Episode 3: Fog", "第一篇日记")] == ["夜渡", "Fog", "第一篇日记"]


def test_the_gate_drops_a_forms_heading_and_closing_words():
    answer = "好的，以下是第3集：\n第3集 夜渡\n沈舟把风灯挂上船头。\n（本集完）"
    assert Gate("zh").admit(answer).text == "沈舟把风灯挂上船头。"


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("form", ["drama", "nonfiction"])
def test_an_export_is_read_back(form, language, kind):
    text = "沈舟把风灯挂上船头。" if language == "zh" else "Shen hung the lamp on the bow, and waited."
    groups = [WORDS.say(f"{language}@{form}", "volume", number=number, title="Fog") for number in (1, 1, 2, 2)]
    sections = [Section(number, f"Night {number}", text * number, groups[number - 1]) for number in (1, 2, 3, 4)]
    manuscript = Manuscript("Ferry", language, sections, form=form)
    read = read_manuscript([(file_name(kind, manuscript, whole=True), written_as(kind, manuscript))])
    assert [(one.number, one.title, one.text) for one in read.sections] == [
        (one.number, one.title, one.text) for one in sections
    ]
    assert read.form == ("novel" if kind == "txt" else form)


def test_a_novel_in_numbered_parts_keeps_its_chapters():
    text = "第1篇 此岸\n第1章 夜渡\n船开了。\n第2章 雾\n雾来了。\n第2篇 彼岸\n第3章 岸\n船到了。"
    read = read_manuscript([("渡口.txt", text.encode())])
    assert [(one.number, one.volume) for one in read.sections] == [
        (1, "第1篇 此岸"),
        (2, "第1篇 此岸"),
        (3, "第2篇 彼岸"),
    ]
