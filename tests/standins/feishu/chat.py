"""What people do in a chat, and what they are shown. A person is named by any ASCII word."""

import json

from tests.standins.feishu.api import GROUP_MESSAGES
from tests.standins.feishu.cards import View
from tests.standins.feishu.events import Delivery
from tests.standins.feishu.messages import File, Message, new_id


def ids_of(user):
    return {"open_id": f"ou_{user}", "union_id": f"on_{user}"}


class Chat:
    def __init__(self, tenant, mode, user, name="", external=False):
        self.tenant, self.mode, self.user, self.name, self.external = tenant, mode, user, name, external
        # Whoever speaks, clicks or is mentioned has joined by then.
        self.people = [user]
        self.id = new_id("oc")
        self.has_bot = True
        self.disbanded = False
        self.everything = []

    @property
    def messages(self):
        """The bot's messages, oldest first."""
        return [message for message in self.everything if message.sender == self.tenant.bot_id]

    def wait_for(self, substring, timeout=30, after=None):
        """The bot's latest message that shows this. With `after`, a message, only those that came later count."""

        def found():
            later = self.everything[self.everything.index(after) + 1 if after else 0 :]
            shown = (message for message in reversed(later) if message.sender == self.tenant.bot_id)
            return next((message for message in shown if substring in message.text), None)

        with self.tenant.changed:
            message = self.tenant.changed.wait_for(found, timeout)
        assert message, f"{substring!r} was never shown.\nShown: {self.messages}\nRefused: {self.tenant.refusals}"
        return message

    def say(self, text, user=None, mention=True, quote=None, topic=None, others=()):
        """`mention` puts @bot first, in a group. `topic` is any message of a topic to speak in.

        `others` are people whose "@name" in the text is a real mention.
        """
        mentions = []

        def placeholder(ids, name, kind):
            mentions.append({"key": f"@_user_{len(mentions) + 1}", "id": ids, "name": name, "tenant_key": "t1"})
            if self.tenant.says_mentioned_type:
                mentions[-1]["mentioned_type"] = kind
            return mentions[-1]["key"]

        sent, to_bot = text, mention and self.mode != "p2p"
        if to_bot:
            sent = f"{placeholder({'open_id': self.tenant.bot_id}, self.tenant.bot_name, 'bot')} {text}"
        for other in others:
            self.join(other)
            sent = sent.replace(f"@{other}", placeholder(ids_of(other), other, "user"))
        fields = {"view": View(lines=[text]), "mentions": mentions}
        return self._send("text", {"text": sent}, user, quote, topic, to_bot, fields)

    def send_file(self, name, content, user=None, topic=None):
        """A file cannot mention anybody: in a group, quote it afterwards."""
        file = File(name, content.encode() if isinstance(content, str) else content)
        fields = {"view": View(lines=[name]), "file": file}
        return self._send("file", {"file_key": new_id("file"), "file_name": name}, user, None, topic, False, fields)

    def send_voice(self, audio=b"OggS", transcript=None, seconds=6, quote=None):
        """Feishu does not always give a transcript."""
        content = {"file_key": new_id("file"), "duration": seconds * 1000}
        content |= {"speech_to_text": transcript} if transcript else {}
        return self._send("audio", content, None, quote, None, False, {"view": View(), "file": File("", audio)})

    def forward(self, *messages):
        """Merges messages of any chat and forwards them here."""
        fields = {"view": View(), "children": list(messages)}
        return self._send("merge_forward", "Merged and Forwarded Message", None, None, None, False, fields)

    def send(self, msg_type, content, user=None, topic=None):
        """Any other kind of message, such as an image."""
        return self._send(msg_type, content, user, None, topic, False, {"view": View()})

    def click(self, message, label, user=None, nth=0):
        """Presses the nth button with this label, and returns the toast."""
        matching = [control for control in message.view.controls if control[0] == label]
        assert len(matching) > nth, f"No button {label!r} number {nth} among {message.buttons}"
        _, button, box = matching[nth]
        return self._press(message, button, user, box, box and box.get("default_value", ""))

    def submit(self, message, text, user=None, nth=0):
        """Fills in the nth form, and returns the toast."""
        forms = [control for control in message.view.controls if control[2]]
        assert len(forms) > nth, f"No form number {nth} in {message}"
        _, button, box = forms[nth]
        return self._press(message, button, user, box, text)

    def follow(self, message, user=None):
        """Opens the Doc that the message links to."""
        [url] = message.view.links
        doc, user = self.tenant.drive.docs[url.rpartition("/")[2]], user or self.user
        right = doc.rights.get(f"ou_{user}") or (user in self.people and doc.rights.get(self.id))
        assert right == "edit", "The person has to ask the bot for access"
        return doc

    def menu(self, event_key):
        """Taps an item of the bot's menu."""
        assert self.mode == "p2p" and 1 <= len(event_key) <= 30, "No such menu can exist"
        event = {"operator": {"operator_id": ids_of(self.user)}, "event_key": event_key}
        return Delivery(self.tenant, "application.bot.menu_v6", event | {"timestamp": int(self.tenant.now())})

    def join(self, *users):
        self.people += [user for user in users if user not in self.people]

    def invite(self, *users, outsiders=False):
        """They are added, and the bot is told. Adding `outsiders` makes the group external."""
        self.join(*users)
        self.external = self.external or outsiders
        added = [{"name": user, "tenant_key": "t2" if outsiders else "t1", "user_id": ids_of(user)} for user in users]
        return self._event("im.chat.member.user.added_v1", None, users=added)

    def update(self, external):
        """Its settings change. The event has no name at its top level."""
        self.external = external
        event = {"chat_id": self.id, "operator_id": ids_of(self.user), "external": external}
        changes = {"before_change": {"name": self.name}, "after_change": {"name": self.name}}
        return Delivery(self.tenant, "im.chat.updated_v1", event | changes)

    def leave(self, *users, by=None):
        """They leave, or with `by` are removed."""
        self.people = [user for user in self.people if user not in users]
        gone = [{"name": user, "tenant_key": "t1", "user_id": ids_of(user)} for user in users]
        return self._event("im.chat.member.user.deleted_v1", by or users[0], users=gone)

    def add_bot(self, user=None):
        self.has_bot = True
        return self._event("im.chat.member.bot.added_v1", user)

    def remove_bot(self, user=None):
        self.has_bot = False
        return self._event("im.chat.member.bot.deleted_v1", user)

    def disband(self, user=None, keeping_history=False):
        self.disbanded = True
        return None if keeping_history else self._event("im.chat.disbanded_v1", user)

    def open(self):
        return self._event("im.chat.access_event.bot_p2p_chat_entered_v1", None)

    def _event(self, event_type, user, **more):
        event = {"chat_id": self.id, "operator_id": ids_of(user or self.user), **more}
        group = {} if self.mode == "p2p" else {"external": self.external, "name": self.name}
        return Delivery(self.tenant, event_type, event | group)

    def _send(self, msg_type, content, user, quote, topic, to_bot, fields):
        self.join(user or self.user)
        sender = ids_of(user or self.user)
        message = Message(self, sender["open_id"], msg_type, content, created=self.tenant.now(), **fields)
        links = {}
        if topic:
            message.thread = topic.thread = topic.thread or new_id("omt")
            root = next(earlier for earlier in self.everything if earlier.thread == topic.thread)
            links = {"root_id": root.id, "parent_id": (quote or root).id}
        elif quote:
            message.thread = quote.thread
            root = next(earlier for earlier in quote.chat.everything if earlier.thread == quote.thread)
            links = {"root_id": (root if quote.thread else quote).id, "parent_id": quote.id}
        elif self.mode == "topic":
            message.thread = new_id("omt")
        self.tenant.keep(message)
        if self.has_bot and (self.mode == "p2p" or to_bot or GROUP_MESSAGES in self.tenant.scopes):
            described = {
                "message_id": message.id,
                "chat_id": self.id,
                "chat_type": "p2p" if self.mode == "p2p" else "group",
                "message_type": msg_type,
                "create_time": str(int(message.created * 1000)),
                "content": json.dumps(content, ensure_ascii=False),
            }
            optional = links | {"thread_id": message.thread, "mentions": message.mentions}
            described |= {key: value for key, value in optional.items() if value}
            company = self.tenant.library.company_of(user or self.user)
            event = {
                "sender": {"sender_id": sender, "sender_type": "user", "tenant_key": company},
                "message": described,
            }
            message.delivery = Delivery(self.tenant, "im.message.receive_v1", event)
        return message

    def _press(self, message, button, user, box, typed):
        self.join(user or self.user)
        action = {"tag": "button", "value": button["behaviors"][0]["value"]}
        if box:
            assert typed or not box.get("required"), "The client does not submit an empty required box"
            assert len(typed) <= box.get("max_length", 1000), "The client does not take so long a text"
            action |= {"name": button["name"], "form_value": {box["name"]: typed}}
        event = {
            "operator": ids_of(user or self.user) | {"tenant_key": "t1"},
            "token": new_id("c"),
            "host": "im_message",
            "action": action,
            "context": {"open_message_id": message.id, "open_chat_id": self.id},
        }
        with self.tenant.changed:
            message.clicks_in_flight += 1
        try:
            delivery = Delivery(self.tenant, "card.action.trigger", event)
        finally:
            with self.tenant.changed:
                message.clicks_in_flight -= 1
        assert delivery.status, "The person sees error 200341: no answer within 3 seconds"
        assert delivery.status == 200, f"The person sees error 200671: HTTP {delivery.status}"
        reply = delivery.reply
        assert set(reply) <= {"toast"}, "A card in the response would undo an edit made meanwhile"
        toast = reply.get("toast", {"type": "info", "content": ""})
        assert toast["type"] in ("info", "success", "error", "warning"), "The person sees error 200672"
        return toast["content"]
