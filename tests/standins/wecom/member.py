"""One person's chat with the app."""

import secrets

from tests.standins.wecom.callbacks import Callback, to_xml
from tests.standins.wecom.screen import Screen, pressing


class Member(Screen):
    def __init__(self, wecom, userid, in_wechat):
        super().__init__(userid)
        self._wecom = wecom
        self.userid = self.name = userid
        # Reads through the WeChat plug-in, which shows neither cards nor markdown.
        self.in_wechat = in_wechat
        self.in_visible_range = True
        self.licensed = True

    def say(self, text):
        return self._post(MsgType="text", Content=text, MsgId=secrets.randbits(63))

    def send_picture(self):
        return self._post(MsgType="image", PicUrl="", MediaId=secrets.token_hex(8), MsgId=secrets.randbits(63))

    def send_voice(self, audio=b"#!AMR\n"):
        media_id = self._wecom.keep_media("voice.amr", audio)
        return self._post(MsgType="voice", MediaId=media_id, Format="amr", MsgId=secrets.randbits(63))

    def open(self):
        return self._post(MsgType="event", Event="enter_agent", EventKey="")

    def click(self, message, label, option=None):
        """`label` and `option` may be any part that picks out one. As in WeCom, a double click in one second is one."""
        assert message in self.messages and message.card, f"{self.userid} was shown no such card: {message}"
        card, (key, selected) = message.card, pressing(message, label, option)
        event = {
            "EventKey": key,
            "TaskId": card["task_id"],
            "CardType": card["card_type"],
            "ResponseCode": self._wecom.new_response_code(card["task_id"]),
        }
        if selected:
            item = {"QuestionKey": selected[0], "OptionIds": {"OptionId": selected[1]}}
            event["SelectedItems"] = {"SelectedItem": item}
        return self._post(MsgType="event", Event="template_card_event", **event)

    def receive(self, message):
        """Returns why the message is not shown, or None if it is."""
        if not self.within_rate(self._wecom.now()):
            return "rate"
        if self.in_wechat and message.kind in ("markdown", "template_card"):
            return "wechat"
        return self.show(message)

    def _post(self, **fields):
        wecom = self._wecom
        common = {"ToUserName": wecom.corp_id, "FromUserName": self.userid, "CreateTime": int(wecom.now())}
        return Callback(wecom, to_xml({"xml": common | fields | {"AgentID": wecom.agent_id}})).deliver()
