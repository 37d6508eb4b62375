import pytest

from core.agents.brainstorm.screening import _is_confusable
from tests.bot.team.conftest import mention
from tests.bot.test_exchange import exported
from tests.room import open_room


def offer(room, *texts, tags=(), **more):
    room.novelist.script("brainstorm", {"choices": [{"text": text, "tags": list(tags)} for text in texts], **more})


def asked(room):
    return room.novelist.prompts["brainstorm"][-1]


def test_names_that_clash_are_dropped_and_only_the_kept_one_reaches_a_draft(room):
    chat = room.book(1)
    offer(room, "沈舟", "林晚晴", "沈洲", "祁望山", "骆小满", purpose="沈舟的师父")
    shown = chat.say("/脑暴 名字 给师父")
    assert "1. 祁望山" in shown and "2. 骆小满" in shown and "3." not in shown and "沈洲（像沈舟）" in shown
    kept = chat.say("第二个")
    assert "骆小满：沈舟的师父" in kept
    chat.say("/write 2 骆小满出场")
    draft = room.novelist.prompts["draft"][-1]
    assert "沈舟的师父" in draft and "祁望山" not in draft
    chat.click(kept, "撤销")
    assert "已记下" in chat.click(shown, "用第2个")


@pytest.mark.parametrize(
    ("name", "other", "brief", "clashes"),
    [
        ("陈砚秋", "周砚秋", "", True),
        ("周砚冬", "周砚秋", "", True),
        ("周砚冬", "周砚秋", "周砚秋的弟弟", False),
        ("沈荷", "沈舟", "沈舟的妹妹", False),
        ("周大有", "周砚秋", "", False),
        ("marta fell", "mara quill", "", True),
        ("edwin quill", "mara quill", "", False),
    ],
)
def test_what_is_confusable(name, other, brief, clashes):
    assert _is_confusable(name, other, brief) == clashes


def test_a_way_names_real_threads_and_enters_the_next_plan(room):
    chat = room.book(1)
    offer(room, "烧掉渡船", "凿沉渡船", tags=[chat.say("/threads").entry("船票"), "M9999", "龙王的遗诏"])
    shown = chat.say("/brainstorm ways 被围住了")
    assert "船票" in shown and "遗诏" not in shown and "M9999" not in shown
    chat.click(shown, "用第1个")
    chat.click(shown, "用第2个")
    chat.say("/write 2")
    draft = room.novelist.prompts["draft"][-1]
    assert "凿沉渡船" in draft and "烧掉渡船" not in draft
    assert "故事已经往前走了" in chat.click(shown, "用第1个")


def test_more_repeats_nothing_and_a_follow_up_sees_the_numbers(room):
    chat = room.book(1)
    offer(room, "河水倒流", "灯灭了")
    offer(room, "灯灭了。", "来了个活人")
    more = chat.click(chat.say("/脑暴 来点怪事"), "换一批")
    assert "1. 来了个活人" in more and "灯灭了" not in more
    chat.say("/脑暴 点子 第一个再狠一点")
    assert "1. 来了个活人" in asked(room) and "来点怪事" in asked(room) and "河水倒流" in asked(room)


def test_a_title_renames_the_book_and_undo_takes_it_back(room):
    chat = room.book(1)
    offer(room, "《夜渡》")
    chat.click(chat.say("/脑暴 书名"), "用第1个")
    assert "《夜渡》" in chat.say("/books")
    undone = chat.say("/undo")
    assert "《渡口》" in chat.say("/books")
    chat.say(undone.buttons[0][0].command)
    assert "《夜渡》" in chat.say("/books")


def test_a_chapter_is_titled_from_its_text_and_keeps_its_memory(room):
    chat = room.book(1)
    memory = chat.say("/memory 第1章").text
    chat.say("/脑暴 标题 第1章")
    offer(room, "湿船票")
    shown = chat.say("/脑暴 标题 第二个再短一点")
    assert "第1章的正文" in asked(room)
    kept = chat.click(shown, "用第1个")
    assert "湿船票" in chat.say("/contents") and chat.say("/memory 第1章").text == memory
    chat.click(kept, "撤销")
    assert "湿船票" not in chat.say("/contents")
    chat.say("/publish 1")
    assert "已经发布" in chat.click(shown, "用第1个")


def test_a_blurb_tells_no_secret_or_ending_and_reaches_no_draft(room):
    chat = room.book(1)
    chat.say("/secret 9 林晚其实是河神")
    chat.say("/outline 换成：结局：沈舟凿沉渡船独自走进了大雾")
    offer(room, "她竟是河神。", "最后他凿沉渡船独自走进了大雾。", "夜夜有客，无一生还。", tags=["悬疑", "民俗"])
    shown = chat.say("/脑暴 简介 番茄")
    assert "发在番茄" in asked(room) and "河神" not in asked(room) and "凿沉" not in asked(room)
    assert "河神" not in shown and "凿沉" not in shown and "另有 2 个" in shown
    assert "还没有简介" in chat.say("/简介")
    chat.click(shown, "用第1个")
    assert "夜夜有客，无一生还。\n标签：悬疑、民俗" in chat.say("/blurb")
    chat.say("/write 2 夜夜有客")
    assert "无一生还" not in room.novelist.prompts["draft"][-1]


def test_a_blurb_and_its_tags_are_set_apart_and_undone(room):
    chat = room.book(0)
    chat.say("/简介 换成：一条河。\n一个人。\n标签：悬疑 民俗")
    assert "一条河。\n一个人。\n标签：灵异" in chat.say("/简介 标签：灵异")
    chat.say("/undo")
    chat.say("/简介 再短一点")
    assert "一个人。\n标签：悬疑、民俗" in chat.say("/简介")


def test_a_reader_keeps_nothing(room):
    chat = room.book(1, "group", is_group=True)
    shown = chat.say("/脑暴 简介")
    chat.say("/role @zhou 读者", mentions=mention("zhou"))
    chat.click(shown, "用第1个", "zhou")
    chat.say("/role @zhou 作者", mentions=mention("zhou"))
    assert "还没有简介" in chat.say("/简介")


@pytest.mark.parametrize("kind", ["txt", "md", "docx", "epub", "jsonl", "folder"])
def test_a_blurb_comes_back_from_an_export_and_is_no_chapter(room, kind):
    chat, other = room.book(2), room.chat("other", True)
    chat.say(f'/简介 换成：一条河 <&> "黑"。\n{"夜夜有客。" * 70}\n标签：悬疑 民俗')
    file = exported(room, chat, f" {kind}")[1]
    preview = other.say("", attachments=[{"name": file.name, "source": {"hex": file.content.hex()}}])
    other.click(preview, "确认导入")
    assert other.say("/blurb").text == chat.say("/blurb").text
    assert "全书没有" in other.say("/find 夜夜有客") and "第2章" in other.say("/contents")


@pytest.mark.parametrize("title", ["渡口 一个摆渡人", "The Ferry: a ferryman finds that his passengers are dead"])
def test_every_kind_works_in_rehearsal(database_url, title):
    with open_room(database_url, settings=lambda room: {"model": {}}) as room:
        chat = room.chat()
        chat.say(f"/new {title}")
        chat.say("/write 1")
        for kind in ("names", "ways", "titles", "titles chapter 1", "blurb", ""):
            choice = next(one for one, _ in chat.say(f"/brainstorm {kind}").buttons if " keep " in one.command)
            assert chat.say(choice.command).buttons[0][0].command.startswith("/undo C")
        assert not room.novelist.purposes
