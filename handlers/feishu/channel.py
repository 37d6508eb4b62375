"""Feishu as a `Channel`."""

import threading

from bot.cards import Card
from bot.incoming import Abilities, Incoming
from config.settings import FeishuSettings
from core.storage.base import Json
from handlers.channel import BYTES, Destination, Fetched, TargetGone
from handlers.feishu import fetching, render, topics
from handlers.feishu.api import Api, sdk
from handlers.feishu.content import without_mention
from handlers.feishu.events import PLATFORM


class FeishuChannel:
    platform = PLATFORM
    # A group takes five messages a second from all its bots together.
    abilities = Abilities(edits_cards=True, metered=True, progress_gap=1.0, rates=((4, 1.0),))

    def __init__(self, settings: FeishuSettings) -> None:
        self.app = settings.app_id
        self._api = Api(settings)
        self._asking_who = threading.Lock()
        self._open_id = ""

    def warm_up(self) -> None:
        """Imports the SDK, so that the first reply does not wait for it. Makes no call."""
        sdk()

    def fetch(self, incoming: Incoming) -> Fetched:
        if incoming.mentions:
            me = self._own_open_id()
            addressed = not incoming.is_group or any(mention.user == me for mention in incoming.mentions)
            incoming = without_mention(incoming, me).model_copy(update={"addressed": addressed})
        if not incoming.addressed:
            return Fetched(incoming)
        return fetching.with_files(self._api, fetching.with_quote(self._api, incoming))

    def render(self, card: Card) -> list[Json]:
        return render.render(card)

    def render_plain(self, card: Card) -> list[Json]:
        return render.render_plain(card)

    def send(self, to: Destination, part: Json, key: str) -> str:
        msg_type = part["msg_type"]
        if msg_type == "file":
            content = {"file_key": self._api.upload(part["name"], part.get(BYTES) or part["text"].encode())}
        else:
            content = topics.stamped(part["content"], to.thread)
        if to.thread:
            return topics.locate(self._api.reply_in_thread(to.thread, msg_type, content, key), to.thread)
        return self._api.create(to.chat, msg_type, content, key)

    def edit(self, message_id: str, part: Json) -> None:
        if part["msg_type"] != "interactive":
            raise TargetGone("Feishu replaces a card only with a card.")
        message_id, thread = topics.split(message_id)
        self._api.patch(message_id, topics.stamped(part["content"], thread))

    def _own_open_id(self) -> str:
        with self._asking_who:
            self._open_id = self._open_id or self._api.own_open_id()
            return self._open_id
