from datetime import datetime

import pytest

from config.loading import load_settings
from config.model_configs import models_in
from tests.bot.schedules.conftest import Night
from tests.core.tasks.billing.conftest import priced, total
from tests.standins.model import Say
from tests.standins.novelist import chapter_text


def test_cost_by_chapter_step_model_and_person(open_any_priced):
    room = open_any_priced()
    chat = room.book(1, "group", is_group=True)
    room.seconds_ahead += 86_400
    usage = {"prompt_tokens": 10_000, "completion_tokens": 1000, "prompt_tokens_details": {"cached_tokens": 6000}}
    for purpose, text in (("draft", chapter_text(2, length=300)), ("review", '{"findings": []}')):
        room.novelist.script(purpose, Say(text, usage=usage))
    room.novelist.script("extract", Say('{"summary": "夜渡。"}', usage=usage))
    assert "本章累计花费 ¥2.58" in chat.say("/write", "qing")
    calls = len(room.novelist.purposes)
    shown = chat.say("今天花了多少钱？")
    for line in ("¥2.58（3.3万 token）", "60% 命中缓存", "第2章 ¥2.58", "审校 ¥0.86", "writer ¥2.58", "qing ¥2.58"):
        assert line in shown
    assert f"¥{total(room):.2f}" in chat.click(shown, "全书花费") and len(room.novelist.purposes) == calls
    assert "还没有调用过模型" in room.chat("other").say("/cost", "wu")


def test_a_batch_is_quoted_and_a_dear_one_needs_a_yes(open_priced):
    room = open_priced(lambda room: priced(room, money={"confirm_above": 2}))
    chat = room.book(1)
    assert "5 章预计 ¥" in chat.say("写五章要多少钱")
    asked = chat.say("/write 2-9")
    assert "8 章预计 ¥" in asked and room.novelist.purposes.count("draft") == 1
    assert "这一批最多花 ¥" in chat.click(asked, asked.buttons[0][0].label, work=False)


def test_a_dear_schedule_is_asked_about_when_it_is_set_and_not_in_the_night(open_priced):
    night = Night(open_priced(lambda room: priced(room, money={"confirm_above": 1})))
    chat = night.book()
    asked = chat.say("今晚写四章，多写风声")
    assert "4 章预计 ¥" in asked and "还没有定时" in chat.say("/schedule")
    done = chat.click(asked, asked.buttons[0][0].label)
    assert "最多花 ¥" in done and "4 章预计 ¥" in done and "每章的要求：多写风声\n" in done
    night.at("07 22:00", chat)
    assert night.drafts > 1


@pytest.mark.parametrize(("when", "cost"), [("25T10:00", 36), ("25T13:00", 18), ("26T10:00", 18)])
def test_deepseek_needs_only_a_key_and_costs_double_in_working_hours(monkeypatch, when, cost):
    monkeypatch.setenv("INKROOM_MODEL__PROVIDER", "deepseek")
    main, light = models_in(load_settings()).values()
    assert (main.name, light.name) == ("deepseek-v4-pro", "deepseek-flash")
    assert main.price.of(1e6, 0, 1e6, datetime.fromisoformat(f"2026-12-{when}+08:00").timestamp()) == cost
    monkeypatch.setenv("INKROOM_MONEY__CURRENCY", "usd")
    assert models_in(load_settings())["main"].price.input < main.price.input / 3
    monkeypatch.setenv("INKROOM_MONEY__CURRENCY", "eur")
    assert models_in(load_settings())["main"].price is None


def test_a_run_is_not_asked_about_when_nobody_is_there(open_priced):
    night = Night(open_priced(lambda room: priced(room, money={"confirm_above": 4.5})))
    chat = night.book()
    assert "定好了" in chat.say("今晚写四章")
    chat.say("/rule 每章6000字")
    chat.say("/write")
    assert "先设个上限" in chat.say("/write 3-6")
    night.at("07 22:00", chat)
    assert "写好了 4 章" in night.at("08 08:00", chat)


def test_the_cap_offered_for_a_schedule_of_several_lines_is_taken(open_priced):
    chat = Night(open_priced(lambda room: priced(room, money={"confirm_above": 1}))).book()
    asked = chat.say("/schedule 今晚写五章，多写对话\n少写景")
    shown = chat.click(asked, asked.buttons[0][0].label)
    assert "定好了" in shown and "少写景" in shown and "max" not in shown
