"""WeCom's AI bot as a `Channel`."""

import logging
from contextlib import suppress

from sqlalchemy.exc import SQLAlchemyError

from bot.cards import Card
from bot.inbound import Attachment, Capabilities, InboundMessage
from core.book.tables.workspaces import Chat
from core.db.base import Json
from handlers.channel import Destination, Fetched, TargetGone
from handlers.wecom.aibot.downloads import TooLarge, Unreadable, download
from handlers.wecom.aibot.events import PLATFORM
from handlers.wecom.aibot.long_connection import BotConnection
from handlers.wecom.aibot.sending import Recipient
from handlers.wecom.dialect import BOT
from handlers.wecom.errors import Refusal
from handlers.wecom.render import render, render_plain

log = logging.getLogger(__name__)


class BotChannel:
    platform = PLATFORM
    capabilities = Capabilities(
        edits_cards=False,
        text_boxes=False,
        streams=True,
        sign="stream",
        # A click is answered with the card that was clicked.
        reads_from_store=True,
        progress_gap=10,
        # Of 30 a minute and 1000 an hour, this leaves room for a stream's refreshes.
        rates=((24, 60), (800, 3600)),
    )

    def __init__(self, connection: BotConnection) -> None:
        self.app = connection.bot_id
        self._connection = connection

    def is_connected(self) -> bool:
        return self._connection.is_connected()

    def fetch(self, incoming: InboundMessage) -> Fetched:
        try:
            files = [download(file.source["url"], file.source["key"]) for file in incoming.attachments]
        except Unreadable as error:
            log.warning("A file could not be downloaded: %s.", error)
            reason = "file_too_large" if isinstance(error, TooLarge) else "file_failed"
            return Fetched(incoming.model_copy(update={"unreadable": reason}))
        files = [(name or "file", content) for name, content in files]
        # The names come with the download, and the addresses and keys need not be kept.
        named = tuple(Attachment(name=name) for name, _ in files)
        return Fetched(incoming.model_copy(update={"attachments": named}), tuple(files))

    def acknowledge(self, incoming: InboundMessage) -> None:
        with suppress(SQLAlchemyError), self._connection.database.read() as tx:
            chat = tx.get_one(Chat, incoming.chat_key)
            self._connection.think(Recipient(incoming.chat, chat.is_group, chat.language), incoming.message_id)

    def render(self, card: Card) -> list[Json]:
        return render(card, BOT)

    def render_plain(self, card: Card) -> list[Json]:
        return render_plain(card, BOT)

    def send(self, to: Destination, part: Json, key: str) -> str:
        with self._connection.database.read() as tx:
            chat = tx.get_one(Chat, f"{self.platform}:{self.app}:{to.chat}")
        try:
            self._connection.send(Recipient(to.chat, chat.is_group, chat.language), part, key)
        except Refusal as refusal:
            raise refusal.explained() from None
        # WeCom gives no id. A click names its card by task id, which is this key.
        return key

    def edit(self, message_id: str, part: Json) -> None:
        raise TargetGone("WeCom messages cannot be edited.")
