"""An author who writes the book and wants help inside it, over every way in."""

import re

import pytest

from tests.conformance.transports import open_world
from tests.product import inkroom
from tests.standins.novelist import calling, filler

pytestmark = pytest.mark.long

HALF = "\n".join(f"　　{line}铜铃响了。" for line in filler(1500, "half"))
MORE = "\n".join(f"　　{line}" for line in filler(1500, "more"))
TAKES = ["".join(filler(240, f"take {at}")) for at in range(3)]


@pytest.fixture(params=["feishu-webhook", "wecom-app", "wecom-bot", "web"])
def person(request, sqlite_url):
    with open_world(sqlite_url, request.param) as world:
        yield world.person(request.param)
        assert not (world.feishu.refusals or world.app.dropped or world.bot.dropped)


def chapter(person):
    return person.say("/read 1").text


def test_continuing_reworking_discussing_finding_and_brainstorming(person):
    novelist, paragraphs = person.world.room.novelist, HALF.split()
    person.say("/new 渡口 一个摆渡人发现每位乘客都已死去")

    novelist.script("append", "雾里有人唱起了渡歌。")
    assert "雾里有人唱起了渡歌" in person.say(f"{HALF}\n接着写")
    assert all(one in text for text in [chapter(person)] for one in paragraphs)

    novelist.script("draft", *TAKES)
    drawn = person.say("第1章第2段来三版")
    assert all(take in drawn for take in TAKES)
    person.tap(drawn, "用第4版")
    text = chapter(person)
    assert TAKES[1] in text and [one for one in paragraphs if one not in text] == [paragraphs[1]]

    cited = [{"chapter": 1, "text": paragraphs[2]}]
    novelist.script("talk", calling("read_chapter", chapter=1), calling("answer", text="有点慢。", quotations=cited))
    opinion = person.say("第1章是不是太慢了")
    assert "有点慢" in opinion and f"第1章第3段：{paragraphs[2]}" in opinion

    found = person.say("/find 铜铃")
    assert f"共 {len(paragraphs) - 1} 处" in found and found.text.count("【铜铃】") == 15
    assert "第17段" in person.tap(found, "下一页")

    assert "骆小满" in (names := person.say("/脑暴 名字 给师父"))
    assert "已记下“骆小满”" in person.say("第二个")
    assert "已记下“祁望山”" in person.tap(names, "用第1个")

    novelist.script(
        "talk", calling("continue_chapter", chapter=1, direction="让林晚起疑", authors_text="{message:2-99}")
    )
    question = person.say(f"卡在这儿了，你看着办\n{MORE}")
    assert "要这样做吗" in question and MORE.split()[-1] not in question
    assert "续写" in person.tap(question, "就这样做")
    assert all(one in text for text in [chapter(person)] for one in MORE.split())


def test_a_code_that_no_button_has_does_nothing(room):
    assert "已经失效" in room.book(1).say("/press 0123456789ab")


@pytest.mark.process
def test_in_the_terminal_in_rehearsal_by_command():
    def say(text):
        done = inkroom("chat", text)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def command(shown, label):
        return re.search(rf"{label}: (/.*)", shown)[1]

    say("/new 渡口 一个摆渡人发现每位乘客都已死去")
    assert "演练" in say(f"{HALF}\n接着写")
    say(command(say("/draw 1 ¶2 3 扩写"), "用第4版"))
    text = say("/read 1")
    assert all(one in text for at, one in enumerate(HALF.split()) if at != 1)
    assert "【铜铃】" in say(command(say("/find 铜铃"), "下一页"))
    say("/脑暴 名字")
    assert "已记下" in say("第二个")
