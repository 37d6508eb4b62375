"""A decrypted callback as an `InboundMessage`. The SDK's own parser knows neither card clicks nor files."""

import hashlib
import logging

from bot.inbound import Attachment, InboundMessage
from config.settings import WecomSettings
from core.db.base import Json
from handlers.wecom.button_keys import read_key
from handlers.wecom.envelope import Forged, Malformed, field
from handlers.wecom.identity import PLATFORM, app_of, as_name, is_one_member

log = logging.getLogger(__name__)


def read_callback(fields: Json, settings: WecomSettings) -> InboundMessage | None:
    """Parse a callback, or return None if it is of no use to the bot."""
    # The ids on the envelope are not signed, so only these count.
    if field(fields, "ToUserName", required=True) != settings.corp_id:
        raise Forged("it is for another company. Check INKROOM_WECOM__CORP_ID")
    userid = field(fields, "FromUserName", required=True)
    if userid == "sys":
        return None
    kind = field(fields, "MsgType", required=True)
    details = _event(fields, userid.lower()) if kind == "event" else _message(fields, kind)
    if details is None:
        return None
    if field(fields, "AgentID", required=True) != str(settings.agent_id):
        raise Forged("it is for another app. Check INKROOM_WECOM__AGENT_ID")
    if not is_one_member(userid):
        raise Malformed("its sender is not a member's id")
    return InboundMessage(
        platform=PLATFORM,
        app=app_of(settings),
        chat=userid.lower(),
        is_group=False,
        sender=userid.lower(),
        sender_name=as_name(userid),
        carries_files=False,
        **details,
    )


def _message(fields: Json, kind: str) -> Json:
    message_id = field(fields, "MsgId", required=True)
    details = {"kind": "message", "dedupe_key": f"message:{message_id}", "message_id": message_id}
    if kind == "text":
        return details | {"text": field(fields, "Content")}
    if kind == "file" and (media_id := field(fields, "MediaId")):
        name = field(fields, "FileName") or "file"
        return {**details, "attachments": (Attachment(name=name, source={"media_id": media_id}),)}
    if kind == "voice" and (media_id := field(fields, "MediaId")):
        # WeCom gives an app neither a transcript nor the length, which is a minute at most.
        recording = Attachment(name="voice.amr", source={"media_id": media_id}, seconds=60)
        return {**details, "spoken": True, "attachments": (recording,)}
    return details | {"unreadable": "unsupported"}


def _event(fields: Json, member: str) -> Json | None:
    event = field(fields, "Event")
    if event in ("enter_agent", "subscribe"):
        return {"kind": "opened", "dedupe_key": _event_key(fields, member, event)}
    if event not in ("template_card_event", "template_card_menu_event"):
        return None
    task_id, key = field(fields, "TaskId"), field(fields, "EventKey")
    option = field(fields, "SelectedItems", "SelectedItem", "OptionIds", "OptionId")
    if (meaning := read_key(key, option)) is None:
        log.warning("Ignored a WeCom click: the button is not Inkroom's, or nothing was chosen in the drop-down.")
        return None
    workspace, command = meaning
    return {
        "kind": "click",
        "dedupe_key": _event_key(fields, member, event, task_id, key, option),
        "message_id": task_id,
        "workspace": workspace,
        "text": command,
    }


def _event_key(fields: Json, *marks: str) -> str:
    """Return an event's dedupe key.

    It has no id and its time is in whole seconds, so every distinguishing field goes in.
    """
    identity = "\n".join([field(fields, "CreateTime", required=True), *marks])
    return f"event:{hashlib.sha256(identity.encode(errors='replace')).hexdigest()}"
