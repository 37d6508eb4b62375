"""The menu, names, the kind of a group, and people who leave."""

import pytest
from sqlalchemy import select

from bot.inbound import Mention
from core.book import directory
from core.book.tables.workspaces import Chat, Identity, Person
from handlers.channel import Destination, TryLater
from handlers.feishu.channel import FeishuChannel
from handlers.feishu.events import incoming_of
from handlers.feishu.people import GROUP_TRUSTED_SECONDS
from tests.handlers.feishu.room import new_book
from tests.servers import eventually
from tests.standins.feishu.api import CHATS


@pytest.fixture
def fetch(channel, inbox):
    return lambda: channel.fetch(inbox.received[-1]).incoming


def rows(room, *columns):
    with room.database.read() as tx:
        return [tuple(row) for row in tx.execute(select(*columns))]


def test_the_menu_acts_in_the_private_chat_and_on_its_book(bot):
    chat = new_book(bot, bot.feishu.private())
    chat.say("/remember 沈舟怕水")
    bot.settle(chat)
    before, spent = chat.messages[-1], bot.feishu.counted_calls
    tap = chat.menu("memory_沈舟")
    chat.wait_for("沈舟怕水", after=before)
    tap.redeliver()
    chat.menu("nonsense")
    chat.wait_for("nonsense")
    assert bot.feishu.counted_calls == spent + 2
    assert rows(bot, Chat.address) == [(chat.id,)]


def test_a_menu_tap_before_any_word_starts_the_one_private_chat(bot):
    chat = bot.feishu.private()
    chat.menu("new_孤岛")
    chat.wait_for("《孤岛》建好了")
    said = chat.say("/books")
    chat.wait_for("孤岛", after=said)
    assert rows(bot, Chat.address, Chat.is_group) == [(chat.id, False)]


def test_the_menu_of_a_second_linked_account_stays_out_of_the_firsts_chat(feishu, fetch, database):
    first, second = feishu.private("lin"), feishu.private("lin2")
    with database.write() as tx:
        person = directory.person_for(tx, "feishu", feishu.app_id, "ou_lin", "林")
        tx.add(Identity(platform="feishu", app=feishu.app_id, user="ou_lin2", person_id=person.id))
        where = {"platform": "feishu", "app": feishu.app_id, "address": first.id, "is_group": False}
        tx.add(Chat(key="first", **where, person_id=person.id, language="zh", created_at=0))
    second.menu("help")
    assert fetch().chat == second.id


def test_an_apology_for_a_menu_tap_reaches_the_person(feishu, channel):
    chat = feishu.private()
    channel.send(Destination("ou_lin", ""), {"msg_type": "text", "content": {"text": "抱歉"}}, "k")
    assert [message.text for message in chat.messages] == ["抱歉"]


def test_names_are_asked_for_once_and_the_group_once_for_each_stranger_and_process(bot, inbox):
    chat = bot.feishu.group(name="渡口编辑部")
    chat.join("mei", "zhou")
    for user in ("lin", "mei", "lin"):
        said = chat.say("/tasks", user=user)
    bot.settle(chat)
    assert (rows(bot, Person.name), rows(bot, Chat.name)) == ([("lin",), ("mei",)], [("渡口编辑部",)])
    FeishuChannel(bot.settings.feishu, bot.database).fetch(incoming_of(said.delivery.payload))
    assert (bot.feishu.calls.count("members"), bot.feishu.calls.count("chat_info")) == (1, 3)


@pytest.mark.parametrize(("crowd", "name", "calls"), [(150, "mei", 2), (700, "", 5)])
def test_a_large_group_is_paged_only_so_far(feishu, fetch, crowd, name, calls):
    chat = feishu.group()
    chat.join(*(f"p{number}" for number in range(crowd)))
    chat.say("/tasks", user="mei")
    assert (fetch().sender_name, fetch().sender_name, feishu.calls.count("members")) == (name, name, calls)


@pytest.mark.parametrize("shares_externally", [True, False])
def test_an_external_group_is_known_for_one(feishu, fetch, shares_externally):
    feishu.shares_externally = shares_externally
    feishu.group(name="", external=True).say("/tasks")
    assert fetch().external is fetch().external is True
    assert feishu.calls.count("chat_info") <= 1


def test_a_group_that_is_opened_to_outsiders_later_is_shut_out_even_by_a_tap(bot):
    chat = new_book(bot, bot.feishu.group())
    chat.say("/remember 沈舟怕水")
    card = chat.wait_for("沈舟怕水")
    bot.seconds_ahead += GROUP_TRUSTED_SECONDS
    bot.feishu.fail("bad_gateway", on="chat_info")
    chat.wait_for("沈舟怕水", after=chat.say("/memory"))
    bot.seconds_ahead += GROUP_TRUSTED_SECONDS
    chat.external, shown = True, len(chat.messages)
    chat.click(card, card.buttons[0])
    chat.wait_for("这是外部群")
    chat.say("/memory")
    bot.settle(chat)
    assert len(chat.messages) == shown + 1


def test_a_group_that_was_never_described_waits_out_an_outage(feishu, fetch):
    feishu.group(external=True).say("/tasks")
    feishu.fail("bad_gateway", on="chat_info")
    with pytest.raises(TryLater):
        fetch()
    assert fetch().external


def test_a_group_that_may_be_external_is_told_what_to_grant(bot):
    bot.feishu.scopes.remove(CHATS)
    chat = bot.feishu.group()
    chat.say("/new 渡口")
    chat.wait_for(CHATS)
    new_book(bot, bot.feishu.private()).wait_for("建好了")
    assert len(chat.messages) == 1
    bot.feishu.scopes.add(CHATS)
    bot.seconds_ahead += 61
    new_book(bot, chat).wait_for("建好了")


def test_a_group_disbanded_without_an_event_counts_as_left_at_the_next_send(bot):
    chat = new_book(bot, bot.feishu.group())
    chat.disband(keeping_history=True)
    chat.say("/help")
    eventually(lambda: rows(bot, Chat.left_at) != [(None,)])


def test_joining_and_leaving_tell_all_without_asking(feishu, fetch):
    chat = feishu.group(name="合作方", external=True)
    chat.add_bot()
    assert (fetch().external, fetch().chat_name) == (True, "合作方")
    chat.leave("mei", "zhou", by="wu")
    assert (fetch().kind, fetch().mentions) == (
        "departed",
        tuple(Mention(user=f"ou_{n}", name=n) for n in ("mei", "zhou")),
    )
    feishu.private("wu").open()
    fetch()
    assert feishu.calls == ["token", "members"]


def test_a_missing_scope_warns_once_for_each_call_and_is_noticed_when_granted(feishu, fetch, database, caplog):
    feishu.scopes.remove(CHATS)
    chat = feishu.group()
    for minutes in (0, 0.5, 20):
        database.now = lambda minutes=minutes: feishu.now() + 60 * minutes
        chat.say("/tasks")
        assert (fetch().text, fetch().sender_name, fetch().maybe_external) == ("/tasks", "", True)
    assert (caplog.text.count(CHATS), len(feishu.refusals)) == (2, 4)
    feishu.scopes.add(CHATS)
    database.now = lambda: feishu.now() + 3600
    assert (fetch().sender_name, fetch().external) == ("lin", False)


def test_a_name_that_cannot_be_had_holds_nothing_up(feishu, fetch):
    feishu.lists_private_members = False
    feishu.private().say("/tasks")
    feishu.fail("bad_gateway", on="members")
    assert [fetch().sender_name for _ in range(3)] == [""] * 3
    assert len(feishu.refusals) == 1


def test_a_refused_member_list_says_nothing_of_other_groups(feishu, fetch):
    feishu.fail(99991672, on="members")
    feishu.group().say("/tasks")
    assert fetch().sender_name == ""
    feishu.group().say("/tasks")
    assert (fetch().external, fetch().maybe_external) == (False, False)
