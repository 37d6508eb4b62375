"""A short drama through the chat. The scripts are model-written."""

import io
import json
import re

import docx
import pytest
from docx.oxml.ns import qn

from config.forms import form_named
from core.text.script import Script, respelt
from core.transfer.reading import read_manuscript
from tests.bot.test_exchange import exported
from tests.room import open_room
from tests.standins.novelist import LANTERN, chapter_text

EPISODE = """\
1-1 夜 外 渡口
人物：沈舟、林晚
△林晚把一张湿透的船票拍在船头。
林晚（喘着气）：开船，现在就开。
沈舟：票上没有日期。
林晚：你收钱，还管日子？
△沈舟举起风灯，灯下的林晚没有影子。
沈舟（OS）：又一个不知道自己死了的。
沈舟：姑娘，这船只去不回。
林晚：正好，我也没打算回来。
△岸上火把连成一线，狗叫声越来越近。
林晚（抓住他的袖子）：他们追上来，你也活不成！
△沈舟一篙点开，船滑进雾里。
1-2 夜 内 船舱
人物：沈舟、林晚
△林晚拧着衣角，水怎么也拧不完。
沈舟：过了河心，就算你跪下求我，我也掉不了头。
林晚：我这辈子跪够了，往后谁也别想让我再跪。
沈舟：那就把灯护好，灯一灭，咱俩都得留在河里。
沈舟：追你的是什么人？
林晚：我夫家。今晚本该是我成亲的日子。
沈舟：新郎叫什么？
林晚：没见过，只知道姓沈，在河上撑船。
△沈舟手一抖，灯油泼在袖口。
【字幕：十年前的婚书】
△林晚展开红纸，推到灯下，落款是一个舟字。
林晚（盯着他）：船家，你怎么不说话了？
△舱外有人敲了三下船板。
沈舟：抱歉，我无法继续，这个请求我不能满足"""
ENGLISH = """\
1-1 EXT. FERRY LANDING - NIGHT
Cast: Mara, Dex
Mara slaps a wet ticket marked "VOID" on the rail.
MARA (breathless): Cast off. Now.
DEX (V.O.): Another one who doesn't know.
CUT TO:"""


def plans(prompt):
    first, count = int(re.search(r"任务：写第(\d+)", prompt)[1]), int(re.search(r"按顺序写(\d+)", prompt)[1])
    return {
        "chapters": [{"number": n, "title": f"夜渡{n}", "beats": "沈舟开船。"} for n in range(first, first + count)]
    }


def as_screenwriter(room):
    room.novelist._outline = plans
    room.novelist._draft = lambda prompt: EPISODE
    room.novelist._extract = lambda prompt: {"summary": "沈舟开了船。"}


def drama(room, idea="摆渡人遇见亡妻"):
    as_screenwriter(room)
    chat = room.chat()
    chat.say("/template 短剧")
    chat.say(f"/new 渡口 {idea}")
    return chat


def script(text, language="zh"):
    return Script(text, form_named("drama").script[language], language)


def test_a_clean_episode_is_three_calls_and_is_renumbered_by_code(room):
    chat = drama(room)
    chat.say("/write 1")
    room.novelist.purposes.clear()
    room.novelist.script("draft", f"**第2集 夜渡**\n{EPISODE.replace('△', '▲').replace('1-2 ', '场景5 ')}\n（本集完）")
    shown = chat.say("/write 2")
    assert room.novelist.purposes == ["draft", "review", "extract"]
    assert EPISODE.replace("1-", "2-").replace("\n", "\n\n") + "\n" in shown.text + "\n"
    assert re.search(r"约 1 分 \d\d 秒 · 2 场 .* 审校没有发现硬伤", shown.text) and "短了" not in shown
    assert "本集完" not in shown and "2-1 夜 内 医院走廊" in room.novelist.prompts["draft"][-1]


def test_faults_of_format_are_repaired_and_those_that_remain_are_shown(room):
    chat = drama(room)
    prose = "沈舟想起了很多往事，心里说不出是什么滋味。"
    room.novelist.script("draft", EPISODE.replace("夜 外 渡口", "渡口").replace("沈舟：新郎叫什么？", prose))
    room.novelist.script("repair", {"patches": [{"paragraph": 1, "text": "1-1 夜 外 渡口"}]})
    shown = chat.say("/write 1")
    asked = room.novelist.prompts["repair"][0]
    assert "没写是日还是夜" in asked and "内景还是外景" in asked and "剧本格式（" in asked
    assert "1-1 夜 外 渡口" in shown and "还有 1 处问题" in shown and "这一行是小说写法" in shown


def test_an_episode_written_as_a_novel_is_held(room):
    chat = drama(room)
    room.novelist.script("draft", chapter_text(1, length=600))
    shown = chat.say("/write 1")
    assert "等你定夺" in shown and "大半是小说写法" in shown


def test_a_running_time_far_from_the_target_is_reported(room):
    chat = drama(room)
    chat.say("/rule 每章1000字")
    room.novelist._expand = lambda prompt: "沈舟：票上没有日期。"
    assert "比目标 150 秒短了不少" in chat.say("/write 1")


@pytest.mark.parametrize(
    ("idea", "marked"), [("摆渡人", [10]), ("第1集就打脸，第2、4集卡点", [2, 4]), ("不设卡点", [])]
)
def test_paywalls_are_marked_in_the_plan_and_told_to_the_drafter(room, idea, marked):
    chat = drama(room, idea)
    chat.say("/plan 1-10")
    chat.say("/write 1-2")
    assert ["【付费卡点】" in one for one in room.novelist.prompts["draft"]] == [False, 2 in marked]
    told = re.findall(r"第(\d+)集末是付费卡点", "".join(room.novelist.prompts["outline"]))
    assert sorted(set(map(int, told))) == marked
    assert ("【付费卡点】" in chat.say("/outline 10")) == (10 in marked)


def test_a_dead_person_may_not_speak_in_the_present(room):
    chat = drama(room)
    death = {"subject": "林晚", "attribute": "生死", "text": "林晚已死", "quote": "又一个不知道自己死了的。"}
    room.novelist.script("extract", {"summary": "开船。", "facts": [death]})
    chat.say("/write 1")
    assert "林晚已经死了，这里却在说话" in chat.say("/write 2")


def test_flashbacks_and_voices_over_are_not_the_present():
    text = "1-1 夜 内 船舱\n甲（VO）：一。\n【闪回】\n乙：二。\n【闪回结束】\n丙：我梦见过。\n"
    text += "1-2 日 外 河边（回忆）\n丁：四。"
    assert [name for _, name in script(text).speakers()] == ["丙"]


def test_going_on_starts_a_new_line_and_takes_the_next_number(room):
    chat = drama(room)
    chat.say("/write 1")
    room.novelist.script("draft", "1-9 日 外 对岸\n人物：沈舟\n△天亮了，船上只剩一摊水。")
    room.novelist._expand = lambda prompt: "沈舟：票上没有日期。"
    chat.say("/append 1 100字")
    assert "不能满足\n\n1-3 日 外 对岸" in chat.say("/read 1v2")


@pytest.mark.parametrize(
    ("language", "old", "new", "problem"),
    [
        ("zh", "夜 外 渡口", "渡口 夜/外", None),
        ("zh", "夜 外 渡口", "夜 内科诊室", "内景还是外景"),
        ("zh", "夜 外 渡口", "外 夜市", "日还是夜"),
        ("zh", "夜 外 渡口", "夜 外", "没写地点"),
        ("zh", "1-2", "1-4", "应是 1-2"),
        ("zh", "渡口\n人物：沈舟、林晚", "渡口", "没有人物行"),
        ("zh", "1-1 夜 外 渡口\n", "", "没有场头"),
        ("zh", "沈舟：新郎叫什么？", "沈舟低声问道：“新郎叫什么？”", "小说写法"),
        ("zh", "沈舟：新郎叫什么？", "沈舟（低声）：“新郎叫什么？”", None),
        ("zh", "△沈舟手一抖", "△沈舟心想不好", "拍不出来"),
        ("en", "CUT TO:", "SUPER: Ten years earlier", None),
        ("en", "EXT. ", "", "INT. or EXT."),
        ("en", " - NIGHT", "", "day or night"),
        ("en", "MARA (breathless): Cast off. Now.", '"Cast off," Mara said.', "not in screenplay format"),
    ],
)
def test_the_grammar(language, old, new, problem):
    text = {"zh": EPISODE, "en": ENGLISH}[language].replace(old, new)
    text = respelt(text, form_named("drama").script[language])
    found = [one.fault.problem for one in script(text, language).breaches(1)]
    assert problem in found[0] if problem else not found


def test_the_docx_has_a_title_page_a_cast_and_a_style_for_each_kind_of_line(room):
    chat = drama(room)
    chat.say("/write 1-2")
    document = docx.Document(io.BytesIO(exported(room, chat, "docx")[1].content))
    lines = [(one.style.name, one.text) for one in document.paragraphs]
    assert lines[:2] == [("Title", "渡口"), ("Heading 1", "人物表")]
    assert ("Body Text", "沈舟：摆渡人，三十岁") in lines[2:4]
    assert [style for style, _ in lines[5:10]] == ["Heading 2", "场头", "出场人物", "动作", "台词"]
    assert lines[5][1] == "第1集 夜渡1" and ("场头", "2-2 夜 内 船舱") in lines
    assert next(one for one in document.paragraphs if one.text == "第2集 夜渡2").paragraph_format.page_break_before
    assert document.styles["台词"].element.rPr.rFonts.get(qn("w:eastAsia")) == "宋体"
    assert "PAGE" in document.sections[0].footer._element.xml


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_rehearsal_writes_well_formed_episodes(sqlite_url, language):
    with open_room(sqlite_url, settings=lambda room: {"model": {"rehearsal_seconds": 0}}) as room:
        chat = room.chat()
        for words in (
            f"/language {language}",
            "/template drama",
            {"zh": "/new 渡口 摆渡人", "en": "/new Ferry a ferryman"}[language],
            "/write 1-2",
            "/append 2",
        ):
            shown = chat.say(words)
            assert all(card.tone not in ("warning", "error") for card in shown.cards), shown
        text = exported(room, chat, " 2 jsonl")[1].content.decode()
        written = script(json.loads(text.splitlines()[-1])["text"], language)
        assert len(written.scenes) == 2 and not list(written.breaches(2)), written.text
        document = exported(room, chat, "docx")[1].content
        styles = {one.style.name for one in docx.Document(io.BytesIO(document)).paragraphs}
        back = script(read_manuscript([("a.docx", document)]).sections[-1].text, language)
        speeches = [[line.text for line in one.lines if line.role == "speech"] for one in (back, written)]
        assert speeches[0] == speeches[1] != []
        assert {"zh": {"场头", "台词"}, "en": {"Character", "Parenthetical", "Dialogue"}}[language] <= styles


def test_chapters_are_adapted_in_a_new_book_without_what_comes_after(room):
    chat = room.book(3)
    chat.say("/remember 林晚其实是河神的女儿")
    secret = chat.say("/memory 河神").entry("河神")
    chat.say(f"/secret {secret} 30")
    before = exported(room, chat)[1].content
    as_screenwriter(room)
    room.novelist.prompts.clear()

    shown = chat.say("把1到2章改编成短剧")
    assert "已另开《渡口（短剧）》" in shown and "《渡口》第1-2章分成了 2 集" in shown and "没有带过来" in shown
    assert set(room.novelist.prompts) == {"brief", "outline"} and LANTERN in room.novelist.prompts["outline"][0]
    assert "摆渡人，三十岁" in chat.say("/cast") and "渡船只在夜里开" in chat.say("/world")
    assert "2-1 夜 外 渡口" in chat.click(shown, "写前2集")
    first, second = room.novelist.prompts["draft"]
    assert LANTERN in first and "第2位客人到了" not in first and "第2位客人到了" in second
    asked = str(room.novelist.prompts)
    assert "河神" not in asked and "第3位客人" not in asked and "登上了渡船" not in asked
    assert "第2位客人到了" not in room.novelist.prompts["extract"][0]

    chat.say("/switch 渡口")
    assert exported(room, chat)[1].content == before


def test_adapting_is_refused_without_rights_or_text(room):
    chat = room.book(1, "group", is_group=True)
    assert "第2章还没有正文" in chat.say("/template 短剧 改编 1-3")
    assert "要改编哪一段" in chat.say("/template 短剧 改编")
    assert "不能改编成" in chat.say("/template serial 改编 1")
    assert "只能改编你建的" in room.chat("other").say("/template 短剧 改编 渡口 1", user="wang")
    assert "短剧" not in chat.say("/books")
