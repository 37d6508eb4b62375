"""The kind of book chooses its template."""

import pytest

from core.memory.guidance import files
from core.memory.guidance.genres import template_for
from core.memory.guidance.skills import built_in_skill
from core.memory.guidance.templates import built_in
from core.text.lint.rule_parser import checks_in
from core.text.strings import fold, language_of, length_of

XIANXIA = "/new 青云 番茄男频修仙爽文，杂役捡到一本账"


@pytest.mark.parametrize(
    ("idea", "key"),
    [
        ("番茄男频修仙爽文", "xianxia"),
        ("都市修仙", "xianxia"),
        ("一个没有灵根的少年想要修仙", "xianxia"),
        ("番茄爽文", "serial"),
        ("寫一本懸疑小說", "mystery"),
        ("不要修仙，写都市", "urban"),
        ("不要修仙要悬疑", "mystery"),
        ("男频爽文，不要修仙和系统", "serial"),
        ("侯府嫡女重生", "period-romance"),
        ("纯文学，带点悬疑", "literary"),
        ("写个短剧", "drama"),
        ("写个修仙短剧讲赘婿翻身", "drama"),
        ("80集竖屏短剧，保洁阿姨是董事长", "drama"),
        ("养老金科普系列", "nonfiction"),
        ("我想写一个给年轻人看的养老金科普系列", "nonfiction"),
        ("一个短剧女演员的故事", None),
        ("过气影后去拍短剧", None),
        ("现言，女主是写短剧的", "romance"),
        ("他捡到一个剧本", None),
        ("一个科普博主回乡", None),
        ("历史老师修好了学校的供暖系统", None),
        ("一个写修仙小说的作家离婚了", None),
        ("她爱看悬疑小说", None),
        ("菜农种番茄", None),
        ("A cozy mystery set in a lighthouse", "mystery"),
        ("LitRPG, no romance", "system"),
        ("A historical romance about a forger", "period-romance"),
        ("A novel about a romance writer", None),
        ("A keeper must solve a mystery", None),
        ("Write a short drama about a cleaner", "drama"),
    ],
)
def test_what_an_idea_says_of_its_kind(idea, key):
    chosen = template_for(language_of(idea), idea)
    assert (chosen and chosen.key) == key


@pytest.mark.parametrize("language", ["zh", "en"])
def test_every_template_fits_its_budgets_and_bans_nothing_by_accident(language):
    assert [one.key for one in built_in("zh")] == [one.key for one in built_in("en")]
    for one in built_in(language):
        assert all(length_of(text, language) <= files.budget_of(name, language) for name, text in one.files.items())
        assert all(built_in_skill(language, key) for key in one.skills)
        assert all(fold(word) == word for word in (*one.called, *one.cues))
        assert all(template_for(language, word) is one for word in one.called)
        rules = [
            rule for agent in ("draft", "review") for rule in files.rules_for(agent, one.files.get(files.AGENTS, ""))
        ]
        assert not one.extends or not [rule for rule in rules if checks_in(rule)]


def test_the_idea_chooses_before_the_interview_and_the_draft_follows(room):
    chat, prompts = room.chat(), room.novelist.prompts
    assert "按“修仙”来写" in chat.say(XIANXIA)
    assert "修仙长篇" in prompts["interview"][0]
    chat.say("/rule 每章300字")
    chat.say("/write 1")
    assert all(words in prompts["draft"][0] for words in ("心里有本账", "段落要短", "先欠后还", "篇幅在300字"))
    assert "一卷一处地界" in prompts["volumes"][0] and "心里有本账" not in prompts["extract"][0]


def test_an_answer_or_the_brief_chooses_when_the_idea_does_not(room):
    chat = room.book()
    assert "按“悬疑”来写" in chat.say("/answer 写成悬疑")
    other = room.book(name="other")
    room.novelist.script("brief", {"premise": "摆渡人查旧账。", "genre": "古代言情"})
    assert "按“古言”来写" in other.say("/plan brief")


def test_a_novel_of_no_known_genre_has_the_general_rules_until_it_has_a_manner(room):
    chat = room.book(1)
    chat.say("/file SOUL.md 只写对话。")
    chat.say("/write")
    assert ["作者没另作要求时" in prompt for prompt in room.novelist.prompts["draft"]] == [True, False]


def test_what_the_author_chose_stays(room):
    chat = room.chat()
    chat.say("/template literary")
    assert "来写" not in chat.say(XIANXIA) and "金手指" not in chat.say("/file AGENTS.md")
    other = room.chat("other")
    other.say(f"{XIANXIA}，每章2000字")
    assert "3000" not in other.say("/file AGENTS.md")


def test_an_undone_choice_takes_its_form_along_and_is_not_made_again(room):
    chat = room.chat()
    assert "按“短剧”来写" in chat.say("/new 翻身 写个短剧")
    chat.say("/undo")
    assert "来写" not in chat.say("/plan brief")
    assert "已套用“悬疑”" in chat.say("/template switch 悬疑")


def test_changing_replaces_the_templates_own_and_keeps_the_authors(room):
    chat = room.chat()
    created = chat.say(XIANXIA)
    for line in ("/rule 每章300字", "/file SOUL.md 绝不写梦。", "/write 1"):
        chat.say(line)
    before = chat.say("/file AGENTS.md").text
    assert "给这本书换个写法" in chat.click(created, "换个写法")
    changed = chat.say("换成悬疑的写法")
    rules = chat.say("/file AGENTS.md")
    assert "先定真相" in rules and "金手指" not in rules and "每章300字" in rules and "3000" not in rules
    assert rules.text.count("段落要短") == 1 and "绝不写梦" in chat.say("/file SOUL.md")
    assert "线索与误导 | 已启用" in chat.say("/skill") and "铺垫与爽点 | 已启用" not in chat.say("/skill")
    assert "2." not in chat.say("/books") and "另一种体裁" in chat.say("/template switch 短剧")
    chat.click(changed, "撤销")
    assert chat.say("/file AGENTS.md").text == before
    chat.say("/template 悬疑")
    assert "2." in chat.say("/books")


def test_going_straight_to_writing_shows_once_what_was_made_up(room):
    chat = room.chat()
    shown = chat.say("/write 番茄男频修仙爽文")
    assert all(words in shown for words in ("我先这样定了", "梗概：", "主角：沈舟", "按“修仙”来写"))
    assert "登上了渡船" not in shown and "登上了渡船" in chat.click(shown, "看结局")
    assert "我先这样定了" not in chat.say("/write")


def test_a_plan_that_people_have_seen_is_not_shown_again(room):
    chat = room.book()
    chat.say("/plan 1")
    assert "我先这样定了" not in chat.say("/write 1")
