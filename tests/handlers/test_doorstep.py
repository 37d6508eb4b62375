import asyncio

from sqlalchemy import select

from bot.incoming import Incoming
from core.messages.tables import InboxItem
from handlers.doorstep import Doorstep


def event(key, text="你好"):
    return Incoming(kind="message", platform="test", app="a", dedupe_key=str(key), chat="c", text=text)


def accept_together(database, events):
    async def together():
        return await asyncio.gather(*map(doorstep.accept, events), return_exceptions=True)

    doorstep = Doorstep(database, lambda *chats: None)
    try:
        return asyncio.run(together())
    finally:
        doorstep.close()


def stored(database):
    with database.read() as tx:
        return [Incoming.model_validate(item.payload) for item in tx.scalars(select(InboxItem).order_by(InboxItem.id))]


def test_a_crowd_is_stored_in_order_and_each_repeat_is_known(database):
    assert accept_together(database, [event(3)]) == [True]
    keys = [1, 2, 1, 3, *range(4, 100), 50]
    assert accept_together(database, map(event, keys)) == [True, True, False, False, *[True] * 96, False]
    assert stored(database) == [event(key) for key in (3, 1, 2, *range(4, 100))]


def test_an_event_that_cannot_be_stored_costs_the_others_nothing(database):
    unstorable = event(2).model_copy(update={"text": "\ud800"})
    first, second, third = accept_together(database, [event(1), unstorable, event(3)])
    assert (first, third) == (True, True) and isinstance(second, Exception)
    assert stored(database) == [event(1), event(3)]
