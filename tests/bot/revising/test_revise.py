import pytest

from bot.inbound import Attachment
from tests.bot.revising.shelf import manuscript, patch, stocked
from tests.room import open_room
from tests.standins.model import Error, cut_off
from tests.standins.novelist import COOLDOWN, LANTERN, chapter_text, fact

pytestmark = pytest.mark.long

STIFF = "林晚端坐船头，仪态万方，缓缓启唇道：“有劳了。”"
INDENT = "\u3000\u3000"
FIRST = f"{INDENT}雾从河心漫上来。\n{INDENT}{STIFF}\n\n\n{INDENT}沈舟把竹篙点进水里。  \n对岸亮起一盏灯。\n"
SECOND = "天亮前船回到渡口。\n船板上留着一摊水。\n船板上留着一摊水。\n沈舟蹲下去看了很久。"
PLAIN = "林晚坐下，说了声谢。"


def test_a_quoted_passage_is_revised_and_nothing_else_moves(room):
    chat = stocked(room, [FIRST, SECOND])
    cases = [
        ("/revise 这段太端着，只改这段", STIFF),
        ("／修改 太端着", "仪态万方,缓缓启唇道"),
        (f"/revise “{STIFF}” 太端着", ""),
        ("/修改第一章 把「仪态万方」换掉", ""),
        ("/revise 1 回避“仪态万方”这种词", ""),
        ("/revise “林晚端坐船头……缓缓启唇道” 太端着", ""),
    ]
    for typed, quoted in cases:
        room.novelist.script("draft", PLAIN)
        room.novelist.purposes.clear()
        shown = chat.say(typed, quoted_text=quoted)
        assert f"第2段\n原：{STIFF}\n改：{PLAIN}" in shown
        assert manuscript(room, chat) == {1: FIRST.replace(STIFF, PLAIN), 2: SECOND}
        assert room.novelist.purposes[:3] == ["draft", "screening", "extract"]
        chat.say("/undo")
        assert manuscript(room, chat) == {1: FIRST, 2: SECOND}
    assert "作者的要求\n回避" in room.novelist.prompts["draft"][-2]


def test_a_whole_quoted_card_names_its_chapter_and_is_no_passage(room):
    chat = stocked(room, [FIRST, SECOND])
    for quoted in (chat.say("/read 1").text, FIRST):
        room.novelist.script("located", {"paragraphs": [2, 99]})
        room.novelist.script("repair", patch(2, PLAIN))
        assert f"改：{PLAIN}" in chat.say("/revise 林晚别那么端着", quoted_text=quoted)
        assert room.novelist.prompts["repair"][-1].count("段：林晚别那么端着") == 1
        chat.say("/undo")


def test_what_cannot_be_placed_costs_nothing(room):
    chat = stocked(room, [FIRST, SECOND])
    cases = [
        ("/revise 改短", "书里根本没有这样一句话", "没找到“书里根本没有这样一句话”"),
        ("/revise 1 “书里根本就没有这样长的一句话” 改短", "", "没找到"),
        ("/revise 改短", "船板上留着一摊水。", "不止一次"),
        ("/revise 7 改短", "", "第7章还没写"),
        ("/revise 1", "", "这个指令这样用"),
        ("/revise 1v9 改短", "", "只有 1 个版本"),
        ("/draw 1 9版", "", "1 到 5 版"),
        ("/draw 9", "", "第3章还没写好"),
    ]
    for typed, quoted, told in cases:
        assert told in chat.say(typed, quoted_text=quoted)
        assert room.novelist.purposes == []


def test_a_patch_that_misses_or_finds_nothing_changes_nothing(room):
    chat = stocked(room, [FIRST, SECOND])
    room.novelist.script("repair", patch(4, "改错了地方。"))
    assert "没做成" in chat.say("/revise 1 改成没有雾")
    room.novelist.script("located", {"paragraphs": []})
    assert "没在第1章找到" in chat.say("/revise 1 让龙别喷火")
    assert manuscript(room, chat) == {1: FIRST, 2: SECOND}


def test_revisions_in_a_queue_build_on_each_other_and_a_second_tap_joins(room):
    chat = stocked(room, [FIRST])
    room.novelist.script("draft", "起雾了。\n很浓。", PLAIN)
    chat.say("/revise 拆成两段", quoted_text="雾从河心漫上来。", work=False)
    chat.say("/revise 太端着", quoted_text=STIFF, work=False)
    assert "正在进行" in chat.say("/revise 太端着", quoted_text=STIFF)
    assert manuscript(room, chat)[1].split()[:3] == ["起雾了。", "很浓。", PLAIN]


def test_a_secret_is_not_passed_on_and_a_prologue_can_be_revised(room):
    chat = stocked(room, [FIRST], prologue="很久以前，这里还没有渡口。\n只有一棵柳树。")
    chat.say("/secret 9 林晚是河神")
    assert "触及还没揭晓的秘密" in chat.say("/revise 1 点明林晚是河神")
    room.novelist.script("draft", "只有一棵槐树。")
    room.novelist.script("extract", {"summary": "渡口的来历。"})
    assert "楔子改好了" in chat.say("/revise 换成槐树", quoted_text="只有一棵柳树。")
    assert "第2版 · 正文" in chat.say("/versions 楔子")


def test_only_the_chosen_ending_feeds_memory(room):
    endings = ["门开了。", "灯灭了。", "林晚把玉佩交给了沈舟。"]
    chat = room.book(1)
    before, room.novelist.purposes = manuscript(room, chat)[1], []
    room.novelist.script("draft", *endings)
    drawn = chat.say("/再来几版 结尾 三版 卡在悬念上")
    assert all(ending in drawn for ending in endings)
    assert (room.novelist.purposes, manuscript(room, chat)[1]) == (["draft", "screening"] * 3, before)
    assert "门开了。" in room.novelist.prompts["draft"][-1] and "卡在悬念上" in room.novelist.prompts["draft"][-1]
    assert "用的就是第1版" in chat.say("/use 上一版")

    room.novelist.script(
        "extract", {"summary": "赠玉。", "facts": [fact("沈舟", "玉佩", "沈舟有一块玉佩", endings[2])]}
    )
    chat.click(drawn, "用第4版")
    kept, _, ending = manuscript(room, chat)[1].rpartition("\n\n")
    assert before.startswith(kept) and ending == endings[2]
    assert "沈舟有一块玉佩" in chat.say("/memory 沈舟")
    assert "灯灭了" not in chat.say("/memory 灯灭了").text.partition("\n")[2].replace("“灯灭了”", "")

    chat.say("/use 上一版")
    assert manuscript(room, chat)[1] == before
    assert "玉佩" not in chat.say("/memory 沈舟")
    assert chat.say("/versions").text.count("版 · ") == 4


def test_a_draw_that_fails_keeps_what_it_has_and_retries_the_rest(room):
    chat = stocked(room, [FIRST])
    room.novelist.script("draft", "门开了。", cut_off("灯"), "灯灭了。")
    assert "没写完" in chat.say("/draw 1 ending 2")
    assert "第2版 · 4 字\n门开了。" in (shown := chat.say("/retry")) and "第3版 · 4 字\n灯灭了。" in shown
    assert room.novelist.purposes.count("draft") == 3


def test_whole_versions_of_the_next_chapter_can_be_drawn_and_one_picked(room):
    chat = room.book(1)
    drawn = chat.say("/draw 2 2")
    assert "第2章另写了 2 版" in drawn and list(manuscript(room, chat)) == [1]
    assert "换一个切入点" in room.novelist.prompts["draft"][-1]
    chat.click(drawn, "用这版")
    assert "沈舟送走了第2位客人" in chat.say("/memory 第2章")


def test_a_chapter_that_waits_can_be_revised_compared_and_chosen_and_those_behind_it_go_on(room):
    chat, mended = room.book(1), "引魂铃还得再歇一阵。"
    finding = {"findings": [{"quote": "引魂铃又响了一回。", "problem": "冷却还没过。", "serious": True}]}
    room.novelist.script("draft", chapter_text(2, "引魂铃又响了一回。", length=300), mended)
    room.novelist.script("review", finding)
    room.novelist.script("repair", patch(99, "没处放。"))
    chat.say("/write 2-3")
    revised = chat.say("/revise 别让它响", quoted_text="引魂铃又响了一回。")
    assert "还没收进书里" in revised and list(manuscript(room, chat)) == [1]
    assert chat.say("/versions 2").text.count("待选") == 2
    assert f"改：{mended}" in chat.say("/diff 2")
    chat.click(revised, "用这版")
    assert manuscript(room, chat)[2].startswith(mended) and list(manuscript(room, chat)) == [1, 2, 3]
    assert "沈舟送走了第2位客人" in room.novelist.prompts["draft"][-1]


def test_an_old_version_comes_back_with_its_pins_and_corrections(room):
    chat = room.book(1)
    entry = chat.written.entry("冷却")
    chat.say(f"/memory edit {entry} 引魂铃的冷却是12小时")
    chat.say(f"/pin {entry}")
    room.novelist.script("draft", "铃哑了。")
    assert "锁定或更正过的" in chat.say("/revise 删掉冷却", quoted_text=COOLDOWN)
    chat.say("/use 1v1")
    shown = chat.say("/memory 引魂铃")
    assert f"{entry} 引魂铃的冷却是12小时" in shown and "已锁定" in shown and "6小时" not in shown


def test_a_failed_reading_keeps_the_text_and_the_next_chapter_catches_up(room):
    chat = room.book(3)
    room.novelist.script("draft", "沈舟的风灯烧的是鲸油。")
    room.novelist.script("extract", "不是 JSON", "还不是")
    shown = chat.say("/revise 改成鲸油", quoted_text=LANTERN)
    assert "还没记入记忆" in shown and "补记记忆" in [button.label for button, _ in shown.buttons]
    read = {"summary": "换油。", "facts": [fact("沈舟", "灯油", "沈舟的风灯烧鲸油", "沈舟的风灯烧的是鲸油。")]}
    room.novelist.script("extract", read)
    chat.say("/write")
    assert "风灯烧鲸油" in room.novelist.prompts["draft"][-1]


@pytest.mark.parametrize(
    "opening", ["/new 渡口 摆渡人的故事", "/new The Ferry: a ferryman finds his passengers are dead"]
)
def test_the_rehearsal_plays_every_part(sqlite_url, opening):
    with open_room(sqlite_url, settings=lambda room: {"model": {"rehearsal_seconds": 0}}) as room:
        chat = room.chat()
        chat.say(opening)
        chat.say("/rule 300 words a chapter" if "Ferry" in opening else "/rule 每章300字")
        chat.say("/write 1-2")
        for command in ("/draw 1 2", "/draw 1 ending", "/use 1v2", "/revise 1 shorter", "/impact", "/rewrite 1"):
            assert "error" not in [card.tone for card in chat.say(command).cards], command
            assert chat.status == "done"
        assert len({chat.say(f"/read 1v{number}").cards[0].blocks[1].text for number in range(1, 8)}) == 7


def saved_in_a_closed_tab(chat, numbers):
    for number in numbers:
        typed = chapter_text(number, f"船头多了第{number}道刻痕。", length=300).encode().hex()
        chat.say(f"/replace {number} @v1,save", attachments=[Attachment(name="text.txt", source={"hex": typed})])


def test_every_chapter_that_was_saved_in_a_closed_tab_is_read_before_the_next_is_drafted(room):
    chat, numbers = room.book(12), range(1, 13)
    saved_in_a_closed_tab(chat, numbers)
    room.novelist.prompts.clear()
    assert "第13章记下了" in chat.say("/write")
    *read, _ = room.novelist.prompts["extract"]
    assert all(f"第{number}道刻痕" in prompt for number, prompt in zip(numbers, read, strict=True))


def test_a_continuation_too_is_written_from_the_saved_text(room):
    chat = room.book(2)
    saved_in_a_closed_tab(chat, [1])
    room.novelist.purposes.clear()
    room.novelist.prompts.clear()
    shown = chat.say("/append 2")
    assert chat.status == "done" and all(card.tone != "error" for card in shown.cards), shown
    assert room.novelist.purposes[0] == "extract" and "第1道刻痕" in room.novelist.prompts["extract"][0]


def test_a_chapter_that_the_model_will_not_read_is_told_of_and_the_others_are_read(room):
    chat = room.book(3)
    saved_in_a_closed_tab(chat, (1, 2, 3))
    room.novelist.prompts.clear()
    room.novelist.script("extract", room.novelist._extract, Error(400, "content_policy_violation"))
    shown = chat.say("/write")
    assert "content_policy_violation" in shown and "第4章记下了" in shown, shown
    assert "第3道刻痕" in room.novelist.prompts["extract"][2] and len(room.novelist.prompts["extract"]) == 4


def test_chapters_whose_reading_was_cancelled_are_read_before_the_next_is_drafted(room):
    chat = room.book(1)
    for number in (2, 3):
        chat.say(f"/replace {number} {chapter_text(number, f'船头多了第{number}道刻痕。', length=300)}", work=False)
        chat.say("/cancel")
    room.novelist.prompts.clear()
    assert "第4章记下了" in chat.say("/write")
    second, third, _ = room.novelist.prompts["extract"]
    assert "第2道刻痕" in second and "第3道刻痕" in third


@pytest.mark.parametrize(
    ("command", "purpose"),
    [("/revise 3 “又是一夜” 写得慢一点", "draft"), ("/revise 3 灯油写错了", "repair"), ("/draw 3 “又是一夜”", "draft")],
)
def test_a_passage_too_is_written_from_the_saved_text_and_its_conflicts_are_shown(room, command, purpose):
    chat, scored = room.book(3), "船头多了第2道刻痕。"
    chat.say(f"/pin {chat.say('/memory 灯油').entry('桐油')}")
    saved_in_a_closed_tab(chat, [2])
    facts = [fact("沈舟", "灯油", "沈舟的风灯烧鲸油", scored)]
    room.novelist.script("extract", {"summary": "沈舟在船头刻下记号。", "facts": facts})
    shown = chat.say(command)
    assert "补记前文:completed" in shown and "鲸油" in shown, shown
    assert "沈舟在船头刻下记号" in room.novelist.prompts[purpose][-1]
    assert "补记前文" not in chat.say("/draw 3 结尾")
