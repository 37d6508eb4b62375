"""One person's chat with the app."""

import secrets
import threading

from tests.standins.wecom.callbacks import Callback, to_xml


class Member:
    def __init__(self, wecom, userid, in_wechat):
        self._wecom = wecom
        self.userid = self.name = userid
        # Reads through the WeChat plug-in, which shows neither cards nor markdown.
        self.in_wechat = in_wechat
        self.in_visible_range = True
        self.licensed = True
        self._shown = []
        self._times = []
        self._changed = threading.Condition()

    @property
    def messages(self):
        """What this person has been shown, oldest first."""
        with self._changed:
            return list(self._shown)

    def say(self, text):
        return self._post(MsgType="text", Content=text, MsgId=secrets.randbits(63))

    def send_picture(self):
        return self._post(MsgType="image", PicUrl="", MediaId=secrets.token_hex(8), MsgId=secrets.randbits(63))

    def open(self):
        return self._post(MsgType="event", Event="enter_agent", EventKey="")

    def click(self, message, label, option=None):
        """`label` and `option` may be any part that picks out one. As in WeCom, a double click in one second is one."""
        assert message in self.messages and message.card, f"{self.userid} was shown no such card: {message}"
        card = message.card
        event = {
            "EventKey": card["button_list"][_pick(message.buttons, label)]["key"],
            "TaskId": card["task_id"],
            "CardType": card["card_type"],
            "ResponseCode": self._wecom.new_response_code(card["task_id"]),
        }
        if selection := card.get("button_selection"):
            ids = [choice["id"] for choice in selection["option_list"]]
            chosen = selection.get("selected_id", ids[0]) if option is None else ids[_pick(message.options, option)]
            item = {"QuestionKey": selection["question_key"], "OptionIds": {"OptionId": chosen}}
            event["SelectedItems"] = {"SelectedItem": item}
        return self._post(MsgType="event", Event="template_card_event", **event)

    def wait_for(self, substring, timeout=30, after=None):
        """The latest message with this in its text, a button or its file's name; with `after`, only later than that."""

        def find():
            for message in reversed(self._shown[self._shown.index(after) + 1 if after else 0 :]):
                words = [message.text, *message.buttons, message.file.name if message.file else ""]
                if any(substring in text for text in words):
                    return message
            return None

        with self._changed:
            message = self._changed.wait_for(find, timeout)
            seen = "\n".join(f"  {shown!r:.400}" for shown in self._shown)
            assert message, f"{self.userid} was shown nothing new with {substring!r}. So far:\n{seen}"
            return message

    def receive(self, message):
        """Returns why the message is not shown, or None if it is."""
        now = self._wecom.now()
        for most, seconds in ((30, 60), (1000, 3600)):
            if sum(now - earlier < seconds for earlier in self._times) >= most:
                return "rate"
        self._times.append(now)
        if self.in_wechat and message.kind in ("markdown", "template_card"):
            return "wechat"
        with self._changed:
            self._shown.append(message)
            self._changed.notify_all()
        return None

    def _post(self, **fields):
        wecom = self._wecom
        common = {"ToUserName": wecom.corp_id, "FromUserName": self.userid, "CreateTime": int(wecom.now())}
        return Callback(wecom, to_xml({"xml": common | fields | {"AgentID": wecom.agent_id}})).deliver()


def _pick(labels, wanted):
    found = [index for index, label in enumerate(labels) if label == wanted]
    found = found or [index for index, label in enumerate(labels) if wanted in label]
    assert len(found) == 1, f"{wanted!r} does not pick out one of {labels}"
    return found[0]
