import pytest

from bot.inbound import Attachment
from core.memory.guidance.skills import library
from tests.standins.novelist import filler

pytestmark = pytest.mark.long

SKILL = "---\nname: 方言\ndescription: 川味对话\nsteps: [draft, review]\n---\n\n对话里用“啥子”。{{ 7 * 7 }}\n"


def send(chat, content):
    return chat.say("/skill", attachments=(Attachment(name="SKILL.md", source={"hex": content.hex()}),))


@pytest.mark.parametrize("source", ["1-2", "\n".join(filler(600, 0))], ids=["chapters", "sample"])
def test_a_style_is_learnt_locked_and_unlocked(room, source):
    chat = room.book(2)
    shown = chat.say(f"/style {source}")
    assert "文风已锁定" in shown and "贴着人物写" in shown and "例文：" in shown and "句" in shown
    chat.say("/write")
    assert (
        "贴着人物写" in room.novelist.prompts["draft"][-1] and "贴着人物写" not in room.novelist.prompts["extract"][-1]
    )
    chat.say("/style 取消")
    chat.say("/write")
    assert "贴着人物写" not in room.novelist.prompts["draft"][-1]
    assert "至少 300 字" in chat.say("/style 像鲁迅那样")


def test_the_checker_allows_what_the_author_does_in_the_locked_style(room):
    chat = room.book()

    def dashed(length, seed):
        return "\n".join(
            line.replace("，", "——", 1) if at % 7 == 0 else line for at, line in enumerate(filler(length, seed))
        )

    room.novelist.script("draft", dashed(3000, 1))
    chat.say("/write 三千字")
    assert "破折号" in chat.say("/review 1")
    chat.say(f"/style {dashed(3000, 2)}")
    assert "破折号" not in chat.say("/review 1")


def test_a_correction_made_three_times_is_proposed_as_a_rule(room):
    chat = room.book()
    assert "定成规则" not in chat.say("/write 1-2 对话别太文绉绉")
    assert "定成规则" not in chat.say("/rewrite 2 加一场雨，对话别文绉绉的")
    proposed = chat.say("/write 3 对话别这么文绉绉")
    assert "已经在 3 章里提过了" in proposed
    chat.click(proposed, "以后都这样")
    assert "文绉绉" in chat.say("/rule") and "定成规则" not in chat.say("/write 4 对话别文绉绉")


def test_a_skill_reaches_only_its_steps_as_text_and_only_while_enabled(room):
    chat, prompts = room.book(), room.novelist.prompts
    assert "用于起草、审校" in send(chat, SKILL.encode())
    chat.click(chat.say("/skill serial-opening"), "安装")
    chat.say("/write 1-4")
    assert (
        all("啥子”。{{ 7 * 7 }}" in prompts[step][0] for step in ("draft", "review"))
        and "啥子" not in prompts["extract"][0]
    )
    assert ["头三百字之内" in prompt for prompt in prompts["draft"]] == [True, True, True, False]
    chat.say("/skill 方言 换成：对话里用“咋个”。")
    assert "steps: [draft, review]" in chat.say("/skill 方言")
    chat.say("/write")
    assert "咋个" in prompts["draft"][-1] and "啥子" not in prompts["draft"][-1]
    chat.say("/技能 停用 方言")
    chat.say("/write")
    assert "咋个" not in prompts["draft"][-1]
    chat.click(chat.say("/skill remove 方言"), "撤销")
    assert "方言 | 已停用" in chat.say("/skill") and "没有“方言”" in room.book(name="other").say("/skill 方言")


def test_a_skill_file_as_people_save_it(room):
    chat = room.book()
    send(chat, SKILL.encode())
    clean = chat.say("/skill 方言").text
    for content in (
        SKILL.encode("utf-8-sig"),
        SKILL.replace("\n", "\r\n").encode("gbk"),
        SKILL.encode("utf-16"),
        ("\n" + SKILL.replace("---\n", "--- \n").replace("name: ", "Name：")).encode(),
        SKILL.replace("steps: [draft, review]", "metadata:\n\tsteps: 起草、审校").encode(),
    ):
        chat.say("/skill remove 方言")
        send(chat, content)
        assert chat.say("/skill 方言").text == clean
    for text, told in {
        "对话要短。": "不是 SKILL.md 的格式",
        SKILL.replace("review", "publish"): "“publish”不是一个环节",
        SKILL.replace("川味对话", "川味: 对话: 好"): "description",
        SKILL.replace("name: 方言\n", ""): "缺了 name",
    }.items():
        assert told in send(chat, text.encode())


def test_the_library_is_the_same_in_both_languages():
    zh, en = ([(skill.steps, skill.first_chapters) for skill in library(language)] for language in ("zh", "en"))
    assert zh == en and len(zh) == 8
