"""Feishu as a `Channel`."""

import secrets
import threading
from dataclasses import replace
from functools import partial

from bot.cards import Button, Card, Text
from bot.inbound import EPOCH_MARK, Capabilities, InboundMessage
from config.settings import FeishuSettings
from core.book.tables.audience import Audience
from core.db.base import Json
from core.db.database import Database
from core.tasks.messages.inbox import hand_in
from handlers.channel import BYTES, Destination, Fetched, TargetGone
from handlers.feishu import doc_feedback, fetching, render, topics
from handlers.feishu.api import Api
from handlers.feishu.content import without_mention
from handlers.feishu.doc_sharing import Sharing, follow_roles
from handlers.feishu.docs import Docs
from handlers.feishu.errors import Disbanded
from handlers.feishu.events import PLATFORM
from handlers.feishu.locales import say
from handlers.feishu.people import People
from handlers.feishu.quota import Meter
from handlers.feishu.reactions import Reactions
from handlers.feishu.sdk import sdk

# A group takes five messages a second from all its bots together.
_USUAL = Capabilities(edits_cards=True, metered=True, sign="reaction", progress_gap=1.0, rates=((4, 1.0),))
# Most progress cards then change only when their task ends.
_SPARING = replace(_USUAL, progress_gap=600.0, sign="")


class FeishuChannel:
    platform = PLATFORM

    def __init__(self, settings: FeishuSettings, database: Database) -> None:
        self.app = settings.app_id
        self._database = database
        self._meter = Meter(settings, database)
        self._api = Api(settings, self._meter)
        self._people = People(self._api, self.app, database)
        self._docs = Docs(self._api, self.app, database)
        self._reactions = Reactions(self._api, database.now)
        self._open_id_lock = threading.Lock()
        self._open_id = ""

    @property
    def capabilities(self) -> Capabilities:
        return _SPARING if self._meter.is_near else _USUAL

    def warm_up(self) -> None:
        """Imports the SDK, so that the first reply does not wait for it. Makes no call."""
        sdk()

    def fetch(self, incoming: InboundMessage) -> Fetched:
        if incoming.document:
            name_of = partial(self._people.name_of, incoming.chat)
            found = doc_feedback.snapshot(self._api, incoming.document, self._own_open_id, name_of)
            return Fetched(incoming, (("document.json", found.model_dump_json().encode()),))
        if incoming.kind == "message" and incoming.mentions:
            me = self._own_open_id()
            addressed = not incoming.is_group or any(mention.user == me for mention in incoming.mentions)
            incoming = without_mention(incoming, me).model_copy(update={"addressed": addressed})
        if not incoming.addressed:
            return Fetched(incoming)
        if incoming.chat == incoming.sender:
            incoming = self._people.in_private_chat(incoming)
        incoming = self._people.introduced(incoming)
        return fetching.with_files(self._api, fetching.with_quote(self._api, incoming))

    def acknowledge(self, incoming: InboundMessage) -> None:
        self._reactions.add(incoming.message_id)

    def render(self, card: Card) -> list[Json]:
        return render.render(card)

    def render_plain(self, card: Card) -> list[Json]:
        return render.render_plain(card)

    def send(self, to: Destination, part: Json, key: str) -> str:
        try:
            return self._send(to, part, key)
        except Disbanded:
            self._note_disbanded(to.chat)
            raise

    def is_external(self, chat: str, since: float) -> bool:
        try:
            return self._people.is_external(chat, since)
        except Disbanded:
            self._note_disbanded(chat)
            raise

    def _note_disbanded(self, chat: str) -> None:
        """Record a disbanded group.

        No event comes if the owner keeps the history, and schedules would go on spending.
        """
        key = f"disbanded:{secrets.token_hex(8)}"
        left = InboundMessage(kind="left", platform=PLATFORM, app=self.app, dedupe_key=key, chat=chat, is_group=True)
        with self._database.write() as tx:
            hand_in(tx, left.chat_key, key, left.model_dump())

    def _send(self, to: Destination, part: Json, key: str) -> str:
        msg_type = part["msg_type"]
        if msg_type == "doc":
            return self._send_doc(to, Card.model_validate(part["card"]), key)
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

    def delete_purged_documents(self) -> None:
        self._docs.delete_purged()

    def update_document_rights(self) -> None:
        follow_roles(self._api, self.app, self._database)

    def answer_comment(self, token: str, comment: str, version: int, language: str) -> None:
        text = say(language, "round_trip.applied", version=version)
        doc_feedback.resolve(self._api, token, comment, text, self._own_open_id())

    def _send_doc(self, to: Destination, card: Card, key: str) -> str:
        book_id = card.workspace.partition(EPOCH_MARK)[0]
        member = self._people.owner_of(to.chat) or to.chat
        fit_for = card.audience or Audience.FULL
        sharing = Sharing(chat_key=f"{PLATFORM}:{self.app}:{to.chat}", member=member, audience=fit_for)
        doc = self._docs.publish(render.online_document(card), book_id, sharing, key)
        if doc.number:
            pull = Button(label=say(card.language, "round_trip.pull"), command=f"/doc pull D{doc.number}")
            hint = Text(text=say(card.language, "round_trip.hint"), style="note")
            card = card.model_copy(update={"blocks": (*card.blocks, hint), "buttons": (pull, *card.buttons)})
        parts = render.render_linked(card, doc.url) if doc.shared else render.render_unlinked(card, doc.failure)
        sent = [self._send(to, part, f"{key}-{number}") for number, part in enumerate(parts)]
        return sent[0]

    def _own_open_id(self) -> str:
        with self._open_id_lock:
            self._open_id = self._open_id or self._api.own_open_id()
            return self._open_id
