import pytest
from sqlalchemy import func, select

from bot.chat_history import TALK_KIND
from bot.commands.table import TOPICS
from bot.locales import Translator
from core.tasks.tables import Task
from tests.room import open_room

pytestmark = pytest.mark.long

# What the reply to each example must hold, in the help's order. None marks the one that takes a model to understand.
SHOWN = {
    "zh": ["雾港", "第1章", "第1章", "前文一字未改", "第3段", "大纲", "他怕水", "撤销", None, "23:00", "今天", ".txt"],
    "en": [
        "Fog Harbour",
        "Chapter 1",
        "Chapter 1",
        "Chapter 1",
        "Paragraph 3",
        "Outline",
        "cannot swim",
        "Und",
        None,
        "23:00",
        "today",
        ".txt",
    ],
}


@pytest.mark.parametrize("language", SHOWN)
def test_the_help_leads_with_things_to_say_and_each_works_in_turn(sqlite_url, language):
    with open_room(sqlite_url, settings=lambda room: {"model": {"rehearsal_seconds": 0}}) as room:
        chat, by_a_model = room.chat(), 0
        chat.say(f"/language {language}")
        examples = chat.say("/help").cards[0].blocks[0].text.splitlines()
        for example, expected in zip(examples, SHOWN[language], strict=True):
            shown = chat.say(example)
            by_a_model += expected is None
            with room.database.read() as tx:
                assert tx.scalar(select(func.count()).where(Task.kind == TALK_KIND)) == by_a_model, example
            assert chat.status == "done" and shown.cards, (example, shown)
            assert all(card.tone != "error" for card in shown.cards), (example, shown)
            assert (expected or "").lower() in shown.text.lower(), (example, shown)


@pytest.mark.parametrize("language", SHOWN)
def test_topics_list_every_command_but_those_that_only_buttons_send(room, language):
    chat, say = room.chat(), Translator(language)
    chat.say(f"/language {language}")
    assert [button.command for button, _ in chat.say("/help").buttons] == [f"/help {topic}" for topic in TOPICS]
    for topic, commands in TOPICS.items():
        text = "\n".join(chat.say(f"/help {topic} p{page}").text for page in (1, 2, 3))
        assert [one for one in commands if say(f"command.{one.key}") in text] == [one for one in commands if one.listed]
    assert say("command.fill") not in chat.say("/help books p2") and say("command.fill") in chat.say("/help fill")
