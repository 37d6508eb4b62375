"""What people do in a chat with the AI bot, single or group, and what they are shown."""

import secrets
import threading
from dataclasses import dataclass, field

from tests.standins.wecom.display import File, Message
from tests.standins.wecom.screen import Screen, pressing


@dataclass(eq=False)
class Request:
    """A message or an event that WeCom passed on, and that the bot may answer."""

    chat: "BotChat"
    user: str
    # "message", "click" or "enter_chat".
    kind: str
    at: float
    # What the person sees of their own message, or the card that they clicked.
    message: Message | None = None
    # False if no socket was there to hear it, and so it is lost.
    heard: bool = False
    stream_id: str = ""
    answered: threading.Event = field(default_factory=threading.Event)


class BotChat(Screen):
    """`user` is whoever speaks unless another is named. Saying or sending returns a message that can be quoted."""

    def __init__(self, wecom, user, is_group):
        self.id = f"wr{secrets.token_urlsafe(20)}" if is_group else user
        super().__init__(self.id)
        self._wecom, self.user, self.is_group = wecom, user, is_group
        self.userid = user
        self.has_bot = True
        self.has_written = False
        self.requests = []
        # A card as it is now for one person, after an update that named them.
        self.own_views = {}

    def say(self, text, user=None, mention=True, quote=None):
        """In a group, `mention` puts @bot first, and the bot hears only what names it."""
        sent = f"@{self._wecom.name} {text}" if mention and self.is_group else text
        fields = {"quote": self._quoted(quote)} if quote else {}
        audible = not self.is_group or f"@{self._wecom.name}" in sent
        return self._send("text", {"content": sent}, user, Message("text", sent), audible, **fields)

    def send_file(self, name, content, user=None):
        """A file cannot mention anybody: in a group, quote it afterwards."""
        file = File(name, content.encode() if isinstance(content, str) else content)
        return self._send("file", self._wecom.offer(file), user, Message("file", file=file), not self.is_group)

    def send_voice(self, transcript):
        return self._send("voice", {"content": transcript}, None, Message("text", transcript), not self.is_group)

    def send_picture(self, caption="", user=None):
        picture = self._wecom.offer(File("picture.png", b"\x89PNG"))
        if not caption:
            return self._send("image", picture, user, Message("image"), not self.is_group)
        text = f"@{self._wecom.name} {caption}" if self.is_group else caption
        items = [{"msgtype": "text", "text": {"content": text}}, {"msgtype": "image", "image": picture}]
        return self._send("mixed", {"msg_item": items}, user, Message("text", text), True)

    def open(self):
        return self._pass_on("enter_chat", None, None, {"msgtype": "event", "event": {"eventtype": "enter_chat"}})

    def seen_by(self, user, message):
        return self.own_views.get((message, user), message)

    def click(self, message, label, option=None, user=None):
        """Sent once. Returns the card as the one who clicked then sees it."""
        assert message in self.messages and message.card, f"{self.id} was shown no such card: {message}"
        key, selected = pressing(self.seen_by(user or self.user, message), label, option)
        click = {"card_type": "button_interaction", "event_key": key, "task_id": message.card["task_id"]}
        if selected:
            item = {"question_key": selected[0], "option_ids": {"option_id": [selected[1]]}}
            click["selected_items"] = {"selected_item": [item]}
        event = {"eventtype": "template_card_event", "template_card_event": click}
        request = self._pass_on("click", user, message, {"msgtype": "event", "event": event})
        assert request.answered.wait(5), "The click was not answered within 5 seconds"
        return self.seen_by(request.user, message)

    def _quoted(self, message):
        if message.file:
            return {"msgtype": "file", "file": self._wecom.offer(message.file)}
        return {"msgtype": "text", "text": {"content": message.text}}

    def _send(self, kind, content, user, message, audible, **fields):
        if audible and self.has_bot:
            self.has_written = True
            self._pass_on("message", user, message, {"msgtype": kind, kind: content, **fields})
        return message

    def _pass_on(self, kind, user, message, fields):
        request = Request(self, user or self.user, kind, self._wecom.now(), message)
        body = {"msgid": secrets.token_hex(16), "aibotid": self._wecom.id, "from": {"userid": request.user}}
        if kind != "enter_chat":
            body |= {"chattype": "group", "chatid": self.id} if self.is_group else {"chattype": "single"}
        self.requests.append(request)
        self._wecom.pass_on(request, body | fields)
        return request
