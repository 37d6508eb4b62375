"""The whole product in one process, behind the Feishu stand-in, on one clock that a test can move."""

from contextlib import ExitStack, contextmanager
from functools import partial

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
        running = ExitStack()

        def restart():
            """Only the database is left of the gateway, the channel and the server."""
            running.close()
            platforms = open_platforms(room.settings, room.database, room.keeper)
            gateway = running.enter_context(Gateway(room.settings, room.database, room.keeper, platforms.channels))
            app = build_app(room.settings, room.database, gateway, TOKEN, platforms.connections)
            room.url = feishu.bot_url = running.enter_context(serving(app))
            room.settle = partial(settle, gateway)

        def settle(gateway, chat):
            """Runs the tasks that the chat has asked for, and waits until all is delivered, faster than life."""
            key = f"feishu:{feishu.app_id}:{chat.id}"
            eventually(lambda: not gateway.is_hearing(key), what="the inbox is empty")
            room.work()
            eventually(lambda: is_delivered(gateway, key), what=lambda: feishu.refusals)

        def is_delivered(gateway, key):
            room.seconds_ahead += 0.5
            return not gateway.has_mail(key, "")

        room.feishu, room.restart = feishu, restart
        with running:
            restart()
            yield room


def new_book(room, chat, chapters=0):
    for line in ["/new 渡口 一个摆渡人", "/rule 每章300字", *[f"/write 1-{chapters}"] * bool(chapters)]:
        chat.say(line)
    room.settle(chat)
    return chat
