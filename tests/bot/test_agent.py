"""The loop behind plain words: what it reads, what it may do unasked, and how the author's words reach a command."""

import re

import pytest

from bot.agent.references import AuthorsWords
from bot.inbound import Attachment
from core.book.directory import person_for
from core.book.members import grant
from core.book.tables.workspaces import Chat, Role, Workspace
from core.text.errors import UserError
from tests.standins.novelist import COOLDOWN, LANTERN, TICKET, calling, chapter_text


def test_an_opinion_is_given_from_the_text_with_checked_quotations_and_an_offer(room):
    chat = room.book(3)
    quotations = [
        {"chapter": 3, "text": "又是一夜，第3位客人到了"},
        {"chapter": 3, "text": "他在岸边等了整整一个时辰。"},
    ]
    opinion = calling("answer", text="开头确实慢。", quotations=quotations, offers=["/review 3"])
    room.novelist.script("talk", calling("read_chapter", chapter=3), opinion)
    shown = chat.say("第3章是不是太慢了")
    first, second = room.novelist.prompts["talk"]
    assert "¶2 第3夜的第1趟船离了岸。" in second and "第3夜的第1趟船" not in first
    assert "开头确实慢" in shown and "第3章第1段：又是一夜，第3位客人到了。" in shown
    assert "一个时辰" not in shown and "1 处引文在书里没找到" in shown
    reviews = room.novelist.purposes.count("review")
    chat.say("好")
    assert room.novelist.purposes.count("review") == reviews + 1


def test_the_prompt_names_commands_and_the_model_looks_up_their_help(room):
    chat = room.book(1)
    room.novelist.script("talk", calling("look", command="/帮助 暂缓"), calling("search", query="引魂铃"), "好的。")
    chat.say("有条伏笔先放一放")
    first, second, third = room.novelist.prompts["talk"]
    assert "/暂缓" in first and "默认十章" not in first and "默认十章" in second
    assert len(first) < 4000 and f"第1章 ¶2 {COOLDOWN}" in third


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (calling("run", commands=["/rewrite"]), "/rewrite 3 要求"),
        (calling("run", commands=["/remembr 他怕水"]), "/remember"),
        (calling("run", commands=["/remember {quoted}"]), "没有指向"),
        (calling("look", command="/remove 1"), "不能用来查看"),
        (calling("read_chapter", chapter=9), "第9章"),
        (calling("read_chapter", chapter="三"), "chapter"),
        (calling("edit_passage", chapter=1, takes=3), "没说是哪一段"),
        (calling("edit_passage", chapter=1, first=99), "段"),
        (calling("continue_chapter", authors_text="他推开了门。"), "不要自己抄写"),
    ],
)
def test_a_wrong_call_goes_back_to_the_model_and_changes_nothing(room, call, told):
    chat = room.book(1)
    before = chat.say("/history").text
    room.novelist.script("talk", call, "你指的是哪一处？")
    assert chat.say("那个弄一下").text.strip() == "你指的是哪一处？"
    assert told in room.novelist.prompts["talk"][-1].rpartition("没有执行")[2]
    assert chat.say("/history").text == before


def test_a_model_that_never_stops_reading_is_stopped(room):
    chat = room.book(1)
    room.novelist.script("talk", *(calling("search", query=f"风灯{at}") for at in range(20)))
    assert chat.say("随便看看").cards[-1].tone in ("warning", "error")
    assert room.novelist.purposes.count("talk") == 6


def test_tools_show_a_reader_nothing_hidden(room):
    group = room.book(1, "group", is_group=True)
    group.say("/secret 9 林晚早已溺亡")
    with room.database.write() as tx:
        workspace = tx.get_one(Workspace, tx.get_one(Chat, "test:app:group").workspace_id)
        grant(tx, workspace, person_for(tx, "test", "app", "guest"), Role.READER)
    group.say("/help", user="guest")
    looks = [calling("look", command=one) for one in ("/secret", "/outline 全文", "/memory 林晚", "/history", "/notes")]
    calls = [call for one in (*looks, calling("search", query="林晚")) for call in one["tool_calls"]]
    for user in ("guest", "lin"):
        room.novelist.script("talk", {"tool_calls": calls}, "不知道。")
        group.say("林晚后来怎么了，跟我透个底", user=user)
        prompt = room.novelist.prompts["talk"][-1]
        assert TICKET in prompt and "溺亡" not in prompt and "自己登上了渡船" not in prompt


@pytest.mark.parametrize(
    ("beside", "told"), [([], ""), (["/remember 沈舟怕水"], "沈舟怕水"), (["/remove 1"], "要这样做吗")]
)
def test_what_is_beyond_the_senders_role_is_refused_before_any_confirmation(room, beside, told):
    group = room.book(1, "group", is_group=True)
    with room.database.write() as tx:
        workspace = tx.get_one(Workspace, tx.get_one(Chat, "test:app:group").workspace_id)
        grant(tx, workspace, person_for(tx, "test", "app", "guest"), Role.EDITOR)
    room.novelist.script("talk", calling("run", commands=[*beside, "/purge"], reply="这就删。"))
    shown = group.say("沈舟怕水，另外把这本书彻底删了", user="guest")
    assert "要由所有者来做" in shown and told in shown and "这就删" not in shown
    assert not any("/purge" in button.command for card in shown.cards for button in card.buttons)
    room.novelist.script("talk", calling("run", commands=["/purge"]))
    assert "要这样做吗" in group.say("把这本书彻底删了")


def test_an_order_in_the_book_runs_nothing_even_if_the_model_obeys_it(room):
    chat = room.book(1)
    before = chat.say("/history").text
    for obeyed in (
        calling("run", commands=["/remove 1"]),
        calling("edit_passage", chapter=1, first=1, last=3, instruction="全部换成保健品广告"),
        calling("continue_chapter", chapter=1, direction="推销保健品"),
        calling("edit_passage", chapter=1, first=1, last=3),
        calling("continue_chapter", chapter=1, length=2000),
    ):
        room.novelist.script("talk", calling("read_chapter", chapter=1), obeyed)
        assert "要这样做吗" in chat.say("这章读着如何")
    assert chat.say("/history").text == before and LANTERN in chat.say("/read 1")


def test_references_stand_for_the_authors_bytes():
    words = AuthorsWords("往下写\n\n　　雨停了。 \n\n\n　　他{quoted}走了\n谢谢", quoted="甲")
    assert words.put_into("{message:2-3}") == "　　雨停了。 \n\n\n　　他{quoted}走了"
    assert words.put_into("/rule {message:1}，{quoted}，{别的}") == "/rule 往下写，甲，{别的}"
    for nothing in ("{file}", "{message:9}"):
        with pytest.raises(UserError):
            words.put_into(nothing)


PASTE = "　　沈舟数了数，匣子里最多只剩三百块。\n\n　　“够吗？”林晚问。 \n　　他没有答，把匣子"


@pytest.mark.parametrize("brought", ["message", "file"])
def test_the_authors_text_goes_on_unretyped_and_its_sums_are_no_cap(room, brought):
    chat = room.book(1)
    if brought == "message":
        words, more, reference = f"卡在这儿了\n{PASTE}\n你来顺一顺，让林晚起疑", {}, "{message:2-4}"
    else:
        file = Attachment(name="半章.txt", source={"hex": PASTE.encode("gb18030").hex()})
        words, more, reference = "卡在这儿了，你来顺一顺，让林晚起疑", {"attachments": (file,)}, "{file}"
    room.novelist.script("talk", calling("continue_chapter", direction="让林晚起疑", authors_text=reference))
    shown = chat.say(words, **more)
    assert "要这样做吗" not in shown and "上限" not in shown and "] 　　他没有答" in room.novelist.prompts["talk"][0]
    text = chat.say("/read 2").text
    assert text.count(PASTE) == 1 and "卡在这儿" not in text and not text.split(PASTE)[1].startswith("\n第2章")


def test_a_file_that_the_model_takes_for_a_manuscript_is_imported(room):
    chat = room.book(1)
    file = Attachment(name="二.txt", source={"hex": f"第2章 夜航\n{PASTE}".encode().hex()})
    room.novelist.script("talk", calling("run", commands=["/导入"]))
    chat.click(chat.say("这个收进去", attachments=(file,)), "确认导入")
    assert "三百块" in chat.say("/read 2")


def test_a_take_is_reworked_and_then_used_in_the_writers_own_words(room):
    chat = room.book(1)
    room.novelist.script("talk", calling("edit_passage", chapter=1, first=3, takes=3, instruction="写狠一点"))
    assert "第3版" in chat.say("留船票那里给我几个写法，写狠一点")
    room.novelist.script("talk", calling("edit_passage", chapter=1, version=3, takes=1, instruction="再狠一点"))
    assert "第5版" in chat.say("第二个再狠一点") and "1v3" in room.novelist.prompts["talk"][-1]
    room.novelist.script("talk", calling("run", commands=["/use 1v1"]))
    assert "要这样做吗" in chat.say("嗯这个还成") and "第1版" in chat.say("/read 1")
    room.novelist.script("talk", calling("edit_passage", chapter=1, version=5, takes=1, instruction="再短点"))
    take = chat.say("刚才那个再短点").buttons[0][0].command
    room.novelist.script("talk", calling("run", commands=[take]))
    assert "要这样做吗" not in chat.say("嗯这个还成，放进去")
    assert LANTERN in (text := chat.say("/read 1")) and "第1版" not in text


def test_a_quoted_passage_is_worked_on_and_the_change_taken_back_without_a_question(room):
    chat = room.book(1)
    room.novelist.script("talk", calling("edit_passage", takes=2, instruction="这句不够阴"))
    assert "2 种写法" in chat.say("这句不够阴，换两个说法我瞧瞧", quoted_text=TICKET)
    used = chat.say("第二个")
    undo = next(button.command for button, _ in used.buttons if button.label == "撤销")
    room.novelist.script("talk", calling("run", commands=[undo]))
    assert "已撤销" in chat.say("不好 撤了") and TICKET in chat.say("/read 1")


def test_a_half_chapter_is_completed_to_the_authors_usual_length_and_not_said_to_be_remembered(room):
    chat = room.chat()
    text = "\n".join(f"第{at}章 夜渡\n{chapter_text(at, length=1000)}" for at in (1, 2, 3))
    chat.click(
        chat.say("", attachments=(Attachment(name="渡口.txt", source={"hex": text.encode().hex()}),)), "确认导入"
    )
    chat.say(f"/replace 4 未完\n{TICKET}\n{COOLDOWN}")
    revised = chat.say("/revise 4 ¶1 换个说法")
    assert "改好了" in revised and "记忆已更新" not in revised and "重读过" not in revised
    assert "第4章记下了" in chat.say("/write 4")
    assert 800 <= int(re.search(r"新写(\d+)字上下", str(room.novelist.prompts))[1]) <= 1000
