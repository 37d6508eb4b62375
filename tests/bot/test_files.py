import pytest

from bot.cards import Form


def test_files_reach_the_agents_that_they_are_for(room):
    chat, prompts = room.book(), room.novelist.prompts
    chat.say("/file identity 你是一位说书人。")
    chat.say("/文件 人设 绝不写梦。")
    chat.say("/file THESIS.md 放下比记住更难。")
    chat.say("/feedback 对话太文绉绉")
    chat.say(
        "/file AGENTS.md 换成：\n- 每章300字\n- 不用成语\n## 起草\n- 多写水声\n## 审校\n- 盯紧称呼\n## 禁止\n- 倒叙"
    )
    chat.say("/file 地图.md 渡口在河的西岸。")
    chat.say("/write")
    for purpose in ("brief", "world", "cast", "volumes", "outline", "draft", "review", "extract"):
        prompt = prompts[purpose][0]
        assert all(
            line in prompt for line in ("说书人", "绝不写梦", "放下比记住更难", "文绉绉", "不用成语", "[禁止] 倒叙")
        )
        assert ("多写水声" in prompt, "盯紧称呼" in prompt) == (purpose == "draft", purpose == "review")
        assert "职业小说家" not in prompt and "西岸" not in prompt
    assert "地图.md" in chat.say("/memory 西岸")
    assert "沈舟的风灯烧桐油" in chat.say("/file memory.md") and "写了 1 章" in chat.say("/file 日志")
    assert "不能直接改" in chat.say("/file MEMORY.md 沈舟会飞")


def test_a_file_and_the_commands_are_views_of_one_store(any_room):
    chat = any_room.book()
    chat.say("/rule 每章500字")
    kept = chat.say("/rule 不用成语").cards[0].title.split()[-1]
    assert "- 每章500字\n- 不用成语" in chat.say("/file AGENTS.md")
    saved = chat.say("/file AGENTS.md = - 不用成语\n- 少用比喻")
    rules = chat.say("/rule")
    assert f"{kept} 不用成语" in rules and "少用比喻" in rules and "每章" not in rules.text.split("/rule")[0]
    chat.click(saved, "撤销")
    assert "- 每章500字\n- 不用成语" in chat.say("/file AGENTS.md")


def test_an_edit_made_on_an_old_view_is_not_saved_over_a_newer_one(room):
    group = room.book(0, "group", is_group=True)
    form = next(block for block in group.say("/file SOUL.md").cards[0].blocks if isinstance(block, Form))
    group.say("/file SOUL.md 绝不写梦。", user="wu")
    refused = group.say(f"{form.command} 绝不煽情。")
    assert "绝不写梦" in refused and "还没保存：绝不煽情。" in refused
    assert "已保存" in group.click(refused, "仍然这样改")


def test_going_over_a_budget_is_reported_and_loses_nothing(room):
    chat = room.book()
    shown = chat.say("/file SOUL.md = 开头的话。" + "中间的话。" * 150 + "末尾的话。")
    assert "超出了篇幅（760/600 字）" in shown and "末尾的话" in shown and "超出篇幅" in chat.say("/file")
    chat.say("聊聊")
    prompt = room.novelist.prompts["talk"][0].split("常用的指令")[0]
    assert "开头的话" in prompt and "末尾的话" not in prompt


def test_user_md_is_for_its_owners_private_chat_alone(room):
    chat, group = room.book(), room.chat("group", is_group=True)
    group.say("/switch 渡口")
    chat.say("/file USER.md 我是夜班护士")
    chat.say("聊聊")
    group.say("聊聊")
    chat.say("/write")
    knew = [purpose for purpose, prompts in room.novelist.prompts.items() for prompt in prompts if "护士" in prompt]
    assert knew == ["talk"] and "护士" in room.novelist.prompts["talk"][0]
    for command in ("/file USER.md", "/file", "/memory 夜班", "/history", "/chatlog", "/file MEMORY.md", "/tasks"):
        assert "护士" not in group.say(command)


@pytest.mark.parametrize(
    ("name", "rule"), [("网文", "章末停在"), ("literary", "不必设悬念"), ("非虚构系列", "聪明的外行")]
)
def test_a_built_in_template_starts_a_book(room, name, rule):
    chat = room.chat()
    chat.say(f"/template {name}")
    chat.say("新书《渡口》一个摆渡人")
    assert rule in chat.say("/file AGENTS.md").text + chat.say("/file SOUL.md").text and "2." not in chat.say("/books")
    assert "职业小说家" not in room.novelist.prompts["interview"][0]


def test_a_new_group_takes_the_style_of_ones_own_book_and_not_its_people(room):
    old, group = room.book(1), room.chat("group", is_group=True)
    for line in ("/rule 不用成语", "/rule 沈舟从不说脏话", "/file SOUL.md 绝不写梦。绝不让林晚哭。"):
        old.say(line)
    asked = group.say("开新书，文风沿用，人物别带")
    assert "从哪本书沿用文风" in asked and "渡口" not in asked
    assert "从哪本书" in group.say("/template 渡口 文风", user="wu")
    assert "有 2 条提到原书的人物" in group.say("/template 渡口 文风沿用，人物别带")
    old.say("/rule 多用短句")
    group.say("新书《雾港》守塔人收到一封信")
    prompt = room.novelist.prompts["interview"][-1]
    assert "不用成语" in prompt and "绝不写梦" in prompt
    assert not any(word in prompt for word in ("沈舟", "林晚", "渡船", "多用短句"))


def test_a_sequel_takes_the_world_and_cast_as_they_stand_without_secrets(room):
    chat = room.book(1)
    chat.say("/secret 9 林晚早已溺亡")
    chat.say("/template 渡口 设定、人物")
    cast = chat.say("/cast")
    assert "沈舟（又称：阿舟）" in cast and "风灯烧桐油" in cast and "渡船只在夜里开" in chat.say("/world")
    assert "没找到" in chat.say("/memory 溺亡") and "第1章还没写" in chat.say("/read 1")
