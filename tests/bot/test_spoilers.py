"""Secrets in other words, and twists that nobody made secret."""

import re

import pytest

from tests.standins.novelist import chapter_text

pytestmark = pytest.mark.long


def sifting(*words, cites=True):
    """Plays a model that knows which sentences tell."""

    def answer(prompt):
        secret = re.search(r"\[(M\d+)\].*揭晓", prompt)
        lines = re.findall(rf"\((\d+)\) .*(?:{'|'.join(words)})", prompt)
        return {"spoilers": [{"line": one, "secret": secret[1] if secret and cites else ""} for one in lines]}

    return answer


@pytest.mark.parametrize("cites", [True, False])
def test_a_secret_in_other_words_reaches_no_draft_until_its_chapter(room, cites):
    chat, novelist = room.book(1), room.novelist
    novelist._sifting = sifting("北边", cites=cites)
    chat.say("/remember 沈舟爱喝黄酒。沈舟每月给北边递信。")
    chat.say("/outline 2 换成：沈舟送客过河；沈舟把渡口的布防报给北边；天亮收船")
    chat.say("/secret 4 沈舟是细作")
    assert re.search(r"秘密 M\d+", chat.say("/write 2").text)
    assert "北边" not in (prompt := novelist.prompts["draft"][-1]) and "黄酒" in prompt and "天亮收船" in prompt
    chat.say("/write 3"), chat.say("/write 4")
    assert ["北边" in one for one in novelist.prompts["draft"][-2:]] == [False, True]


def test_what_was_sifted_or_planned_round_a_secret_is_not_paid_for_again(room):
    chat = room.book()
    chat.say("/secret 9 沈舟是细作")
    chat.say("/write 1-3")
    assert room.novelist.purposes.count("sifting") == 1 and "沈舟" in chat.say("/read 1")
    chat.say("/remember 沈舟每月给北边递信")
    room.novelist._sifting = sifting("北边")
    chat.say("/write 4")
    assert "渡船只在夜里开" not in room.novelist.prompts["sifting"][1]
    assert "北边" not in room.novelist.prompts["draft"][-1]


@pytest.mark.parametrize(("copied", "calls"), [("最后才知道，他自己早就淹死了", 0), ("主角已经亡故", 1)])
def test_a_twist_in_the_idea_reaches_no_draft(room, copied, calls):
    chat, novelist = room.chat(), room.novelist
    novelist._sifting = sifting("淹死")
    novelist.script("brief", {"premise": "摆渡人夜夜送客。", "chapters": 30, "spoilers": [copied]})
    chat.say("/new 渡口 摆渡人只收铜钱。最后才知道，他自己早就淹死了。")
    chat.say("/write 1")
    assert "只收铜钱" in (prompt := novelist.prompts["draft"][0]) and "淹死" not in prompt
    assert "淹死" in novelist.prompts["volumes"][0] and novelist.purposes.count("sifting") == calls


def test_a_twist_among_the_notes_reaches_no_draft_even_after_a_renaming(room):
    chat, novelist = room.book(1), room.novelist
    novelist._sifting = sifting("河神")
    chat.say("这是我的设定\n林晚总撑一把红伞。林晚的真身是河神，读者到最后才知道。")
    chat.say("/write 2")
    chat.click(chat.say("林晚改名林暮"), "确认改名")
    chat.say("/write 3")
    assert "林暮总撑一把红伞" in novelist.prompts["draft"][-1] and "河神" not in "".join(novelist.prompts["draft"])


def test_a_draft_that_tells_a_secret_in_other_words_is_repaired_though_the_reviewer_is_lenient(room):
    chat, told = room.book(1), "沈舟说他替北边做事。"
    chat.say("/secret 9 沈舟是细作")
    room.novelist.script("draft", chapter_text(2, told, length=300))
    finding = {"quote": told, "problem": "露出了他是敌营的人", "kind": "secret", "serious": False}
    room.novelist.script("review", {"findings": [finding]})
    chat.say("/write 2")
    assert "第2夜" in (text := chat.say("/read 2")) and told not in text
    assert "敌营" not in room.novelist.prompts["repair"][0]


def test_an_english_book_is_sifted_in_english(room):
    chat, novelist = room.chat(), room.novelist
    novelist.script("interview", {"questions": []})
    novelist.script("brief", {"premise": "A ferryman works by night.", "chapters": 30, "spoilers": ["He is a ghost."]})
    novelist.script("outline", {"chapters": [{"number": 1, "title": "Fog", "beats": "Owen rows a stranger across."}]})
    novelist._sifting, novelist._draft = sifting("drowned"), lambda prompt: ""
    chat.say("new book: The Ferry: Owen takes only copper coins. In the end we learn that he drowned long ago.")
    chat.say("/write 1")
    assert "must not see" in novelist.prompts["sifting"][0]
    assert "copper coins" in (prompt := novelist.prompts["draft"][0]) and "drowned" not in prompt
