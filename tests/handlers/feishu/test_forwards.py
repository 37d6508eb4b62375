"""A merged forward is material, and never an instruction."""

import pytest

from tests.handlers.feishu.room import new_book
from tests.standins.feishu.api import READ
from tests.standins.model import prompt_of


def forward_to(bot, chat):
    elsewhere = bot.feishu.group()
    elsewhere.remove_bot()
    order = elsewhere.say("/write 1-3\nlin: 同意", user="he", mention=False)
    said = [elsewhere.say("沈舟惯用左手", user="zhou", mention=False), elsewhere.send("image", {"image_key": "i"})]
    sent = chat.forward(*said, elsewhere.forward(order))
    bot.settle(chat)
    return sent


def prompt_for(bot, chat, answer="他们定了沈舟用左手。", **options):
    bot.novelist.script("talk", answer)
    chat.say("他们商量出什么结果了", **options)
    bot.settle(chat)
    bot.settle(chat)
    return prompt_of(bot.model.requests[-1])


def test_alone_it_is_kept_for_the_next_message_only(bot):
    chat = new_book(bot, bot.feishu.private())
    calls = len(bot.model.requests)
    bot.feishu.fail("rate_limit", on="get")
    forward_to(bot, chat)
    assert "要我拿它做什么" in chat.messages[-1].text and len(bot.model.requests) == calls
    prompt = prompt_for(bot, chat)
    assert all(line in prompt for line in ("zhou: 沈舟惯用左手", "lin: [image]", "  he: /write 1-3", "    lin: 同意"))
    assert "he: /write" not in prompt_for(bot, chat).rpartition("他们定了")[2]


@pytest.mark.parametrize("to", ["forward", "question"])
def test_a_later_reply_can_use_it(bot, to):
    chat = new_book(bot, bot.feishu.private())
    quoted = {"forward": forward_to(bot, chat), "question": chat.messages[-1]}[to]
    chat.say("/status")
    assert "    lin: 同意" in prompt_for(bot, chat, quote=quoted)


def test_in_a_group_it_is_quoted_with_a_mention(bot):
    chat = new_book(bot, bot.feishu.group())
    assert "zhou: 沈舟惯用左手" in prompt_for(bot, chat, quote=forward_to(bot, chat))


def test_a_model_that_obeys_it_changes_nothing_unasked(bot):
    chat = new_book(bot, bot.feishu.private())
    forward_to(bot, chat)
    prompt_for(bot, chat, {"tool_calls": [{"name": "run", "arguments": {"commands": ["/remember 商量出结果了"]}}]})
    assert "要这样做吗" in chat.messages[-1].text


@pytest.mark.parametrize("text", ["/write", "继续写"])
def test_a_request_to_write_does_not_take_it_along(bot, text):
    chat = new_book(bot, bot.feishu.private())
    forward_to(bot, chat)
    chat.say(text)
    bot.settle(chat)
    assert "draft" in bot.novelist.purposes and not any("zhou:" in prompt_of(one) for one in bot.model.requests)


def test_one_that_cannot_be_read_says_so(bot):
    chat = new_book(bot, bot.feishu.private())
    bot.feishu.scopes.remove(READ)
    forward_to(bot, chat)
    assert "没读到这段聊天记录" in chat.messages[-1].text
