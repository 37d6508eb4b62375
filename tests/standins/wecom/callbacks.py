"""What WeCom posts to the app's address."""

import secrets

import requests

from tests.standins.wecom import crypto


def to_xml(fields):
    return "".join(f"<{name}>{_content(value)}</{name}>" for name, value in fields.items())


def _content(value):
    if isinstance(value, dict):
        return to_xml(value)
    return value if isinstance(value, int) else "<![CDATA[" + value.replace("]]>", "]]]]><![CDATA[>") + "]]>"


def signed_query(wecom, cipher_text):
    timestamp, nonce = str(int(wecom.now())), str(secrets.randbelow(10**10))
    signature = crypto.sign(wecom.token, timestamp, nonce, cipher_text)
    return {"msg_signature": signature, "timestamp": timestamp, "nonce": nonce}


def call_bot(wecom, method, query, body=None, headers=None):
    assert wecom.bot_url, "Set wecom.bot_url first."
    with requests.Session() as session:
        session.trust_env = False
        address = wecom.bot_url.rstrip("/").removesuffix("/wecom") + "/wecom"
        return session.request(
            method, address, params=query, data=body, headers=headers, timeout=wecom.callback_seconds
        )


class Callback:
    """One message or event. Every delivery of it has a fresh nonce and fresh cipher text."""

    def __init__(self, wecom, xml):
        self._wecom = wecom
        self.xml = xml
        # The HTTP status of each delivery; None where the bot was down or too slow.
        self.statuses = []
        self.reply = b""

    @property
    def status(self):
        return self.statuses[-1]

    def sealed(self):
        """The query and the body of one delivery."""
        wecom = self._wecom
        cipher_text = crypto.encrypt(wecom.aes_key, self.xml, wecom.corp_id)
        envelope = {"ToUserName": wecom.corp_id, "Encrypt": cipher_text, "AgentID": str(wecom.agent_id)}
        return signed_query(wecom, cipher_text), to_xml({"xml": envelope}).encode()

    def deliver(self):
        """Up to three times, until it is acknowledged."""
        for _ in range(3):
            if self.redeliver().status == 200:
                break
        return self

    def redeliver(self):
        """Once more, as when the acknowledgement was lost."""
        try:
            answer = call_bot(self._wecom, "POST", *self.sealed())
        except requests.RequestException:
            self.statuses.append(None)
        else:
            self.statuses.append(answer.status_code)
            self.reply = answer.content
        return self
