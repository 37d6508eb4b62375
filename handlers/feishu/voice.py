"""A voice message: Feishu's transcript if the event has one, and otherwise where its recording is."""

from bot.inbound import Attachment, InboundMessage
from handlers.feishu.content import Id, Payload, changed
from handlers.feishu.envelope import json_object


class _Audio(Payload):
    file_key: Id
    # In milliseconds.
    duration: float = 0
    speech_to_text: str = ""


def as_spoken(incoming: InboundMessage, content: str) -> InboundMessage:
    audio = _Audio.model_validate(json_object(content))
    source = {"message_id": incoming.message_id, "file_key": audio.file_key}
    # It is Opus in Ogg, and transcription servers go by the extension.
    recording = Attachment(name="voice.ogg", source=source, seconds=audio.duration / 1000 if audio.duration > 0 else 60)
    text = audio.speech_to_text.strip()
    return changed(incoming, spoken=True, text=text, attachments=() if text else (recording,), unreadable="")
