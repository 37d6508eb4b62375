"""A frame from the socket as an `InboundMessage`."""

import logging

from bot.inbound import Attachment, InboundMessage
from core.db.base import Json
from handlers.wecom.aibot.connection import part, word
from handlers.wecom.aibot.mention import OwnMention
from handlers.wecom.button_keys import read_key
from handlers.wecom.identity import as_name
from handlers.wecom.text import ZERO_WIDTH_SPACE

PLATFORM = "wecom_bot"

log = logging.getLogger(__name__)


class Reader:
    def __init__(self, bot_id: str, name: str = "") -> None:
        self._bot_id = bot_id
        self._mention = OwnMention(name)

    def read(self, body: Json) -> InboundMessage | None:
        """Parse a frame's body, or return None if it is of no use to the bot."""
        sender, message_id = word(body, "from", "userid"), word(body, "msgid")
        is_group = word(body, "chattype") == "group" or (not word(body, "chattype") and bool(word(body, "chatid")))
        chat = word(body, "chatid") if is_group else sender
        if not (sender and message_id and chat):
            log.warning("Ignored a frame from WeCom that lacks its id, its sender or its chat.")
            return None
        details = _event(part(body, "event")) if word(body, "msgtype") == "event" else self._message(body, is_group)
        if details is None:
            return None
        details.setdefault("message_id", message_id)
        return InboundMessage(
            platform=PLATFORM,
            app=self._bot_id,
            dedupe_key=message_id,
            # Not folded, as the app's are: an encrypted userid is case-sensitive.
            chat=chat,
            is_group=is_group,
            sender=sender,
            sender_name=as_name(sender),
            **details,
        )

    def _message(self, body: Json, is_group: bool) -> Json:
        text, files, whole = _contents(body)
        quoted_text, quoted_files, _ = _contents(part(body, "quote"))
        spoken = word(body, "msgtype") == "voice"
        text, name_guessed = self._mention.removed_from(text) if is_group else (text, False)
        return {
            "kind": "message",
            "text": text,
            "name_guessed": name_guessed,
            "quoted_text": quoted_text,
            "spoken": spoken,
            "attachments": () if spoken else (*files, *quoted_files),
            "unreadable": "" if whole or spoken else "unsupported",
        }


def _contents(message: Json) -> tuple[str, list[Attachment], bool]:
    """Return a message's text, its files, and whether that is all of it."""
    kind = word(message, "msgtype")
    if kind in ("text", "voice"):
        text = word(message, kind, "content").replace(ZERO_WIDTH_SPACE, "")
        return text, [], kind == "text" or bool(text)
    if kind == "file" and (url := word(message, "file", "url")):
        return "", [Attachment(name="file", source={"url": url, "key": word(message, "file", "aeskey")})], True
    if kind == "mixed":
        items = _objects(part(message, "mixed").get("msg_item"))
        texts = [word(item, "text", "content") for item in items if word(item, "msgtype") == "text"]
        return "\n".join(texts), [], len(texts) == len(items)
    return "", [], False


def _event(event: Json) -> Json | None:
    kind = word(event, "eventtype")
    if kind == "enter_chat":
        return {"kind": "opened"}
    if kind != "template_card_event":
        return None
    click = click_in(event)
    if (meaning := read_key(word(click, "event_key"), option_in(click))) is None:
        log.warning("Ignored a WeCom click: the button is not Inkroom's, or nothing was chosen in the drop-down.")
        return None
    return {"kind": "click", "message_id": word(click, "task_id"), "workspace": meaning[0], "text": meaning[1]}


def click_in(event: Json) -> Json:
    """Return an event's click. Real frames nest it, and WeCom's own SDK describes it flat."""
    return part(event, "template_card_event") or event


def option_in(click: Json) -> str:
    for item in _objects(part(click, "selected_items").get("selected_item")):
        if isinstance(chosen := part(item, "option_ids").get("option_id"), list) and chosen:
            return str(chosen[0])
    return ""


def _objects(value: object) -> list[Json]:
    return [one for one in value if isinstance(one, dict)] if isinstance(value, list) else []
