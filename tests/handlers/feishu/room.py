"""The whole product in one process, behind the Feishu stand-in, on one clock that a test can move."""

from contextlib import contextmanager

from handlers.feishu.sdk import sdk
from handlers.gateway import Gateway
from handlers.platforms import open_platforms
from handlers.server import build_app
from tests.room import open_room
from tests.servers import eventually
from tests.standins.feishu import FeishuStandIn
from tests.standins.serving import serving

TOKEN = "the-chat-page-token"


@contextmanager
def feishu_room(database_url, transport="webhook", more=lambda room: {}, **settings):
    """A `Room` that also has `feishu`, `url` and `settle`. `room.seconds_ahead` moves Feishu's clock too."""
    sdk()  # on a busy machine its import would outlast the waits below
    with (
        FeishuStandIn(lambda: room.database.now(), transport) as feishu,
        open_room(database_url, settings=lambda room: {"feishu": feishu.settings(**settings)} | more(room)) as room,
    ):
        platforms = open_platforms(room.settings, room.database, room.keeper)
        with (
            Gateway(room.settings, room.database, room.keeper, platforms.channels) as gateway,
            serving(build_app(room.settings, room.database, gateway, TOKEN, platforms.connections)) as url,
        ):

            def settle(chat):
                """Runs the tasks that the chat has asked for, and waits until all is delivered, faster than life."""
                key = f"feishu:{feishu.app_id}:{chat.id}"
                eventually(lambda: not gateway.is_hearing(key), what="the inbox is empty")
                room.work()
                eventually(lambda: is_delivered(key), what=lambda: feishu.refusals)

            def is_delivered(key):
                room.seconds_ahead += 0.5
                return not gateway.has_mail(key, "")

            room.feishu, room.url, room.settle, feishu.bot_url = feishu, url, settle, url
            yield room


def new_book(room, chat, chapters=0):
    for line in ["/new 渡口 一个摆渡人", "/rule 每章300字", *[f"/write 1-{chapters}"] * bool(chapters)]:
        chat.say(line)
    room.settle(chat)
    return chat
