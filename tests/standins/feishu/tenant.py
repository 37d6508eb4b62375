"""One company on Feishu, with one app in it."""

import threading
import time
from contextlib import ExitStack

from config.settings import FeishuSettings
from tests.standins.feishu import events
from tests.standins.feishu.accounts import Accounts
from tests.standins.feishu.api import CHATS, FAULTS, GROUP_MESSAGES, REACT, READ, RECEIVE, SEND, UNCOUNTED, UPLOAD, Api
from tests.standins.feishu.chat import Chat
from tests.standins.feishu.drive import DOC_DELETE, DOC_IMPORT, DOC_SHARE, DOC_UNSHARE, DOC_UPLOAD, Drive
from tests.standins.feishu.library import Library
from tests.standins.feishu.messages import new_id
from tests.standins.feishu.sockets import Sockets
from tests.standins.serving import serving


class FeishuStandIn:
    app_id = "cli_standin"
    app_secret = "standin-app-secret"
    encrypt_key = "standin-encrypt-key"
    verification_token = "standin-verification-token"
    bot_id = "ou_the_bot"
    bot_name = "Inkroom"

    def __init__(self, clock=time.time, transport="webhook"):
        self.transport = transport
        # Needed for the webhook alone.
        self.bot_url = None
        self.scopes = {
            *RECEIVE,
            SEND,
            READ,
            REACT,
            UPLOAD,
            GROUP_MESSAGES,
            CHATS,
            DOC_UPLOAD,
            DOC_IMPORT,
            DOC_SHARE,
            DOC_DELETE,
            DOC_UNSHARE,
        }
        # What an administrator can get wrong.
        self.has_bot = self.published = self.ip_allowed = self.right_domain = self.shares_externally = True
        self.quota = 10_000
        self.per_second = 5
        # Points on which the real platform may go either way.
        self.date_timestamps = False
        self.says_mentioned_type = True
        self.lists_private_members = True
        self.click_frame_type = "event"
        # The name of each call that succeeded, and (name, code, message) for each that did not.
        self.calls = []
        self.refusals = []
        self.chats = {}
        self.messages = {}
        self.changed = threading.Condition()
        self._clock = clock
        self._ahead = 0
        self._faults = []
        self.accounts = Accounts(self)
        self.drive = Drive(self)
        self.sockets = Sockets(self)
        self.library = Library(self)
        self._api = Api(self)
        self._running = ExitStack()

    def __enter__(self):
        self.url = self._running.enter_context(serving(self._api.app()))
        return self

    def __exit__(self, *exception):
        self._running.close()
        assert not self.sockets.complaints

    def env(self):
        return {f"INKROOM_FEISHU__{name.upper()}": value for name, value in self._settings().items()}

    def settings(self, **changes):
        return FeishuSettings(**self._settings() | changes)

    def group(self, user="lin", name="编辑部", external=False):
        """A group with the bot already in it. `user` is who speaks unless another is named."""
        return self._chat("group", user, name, external)

    def topic_group(self, user="lin"):
        return self._chat("topic", user, "话题群")

    def private(self, user="lin"):
        return self._chat("p2p", user)

    def handshake(self):
        """Whether the console would save the bot's address."""
        challenge = new_id("challenge")
        payload = {"challenge": challenge, "token": self.verification_token, "type": "url_verification"}
        response = events.post(self, payload, signed=False)
        return response.status_code == 200 and response.json() == {"challenge": challenge}

    @property
    def counted_calls(self):
        """How many calls count against the monthly quota."""
        return sum(call not in UNCOUNTED for call in self.calls)

    def now(self):
        return self._clock() + self._ahead

    def advance(self, seconds):
        self._ahead += seconds

    def revoke_tokens(self):
        self._api.tokens = {}

    def fail(self, fault, times=1, on=None):
        """Spoil the next calls, or the next of one kind, named as its handler is: token, create, patch and so on.

        `fault` is an error code, or one of: rate_limit, locked, card_rejected, bad_gateway, garbage, hang, lost_reply.
        """
        assert isinstance(fault, int) or fault in (*FAULTS, "bad_gateway", "garbage", "hang", "lost_reply")
        self._faults += [(on, fault)] * times

    @property
    def faults_waiting(self):
        return len(self._faults)

    def next_fault(self, call):
        for index, (on, _) in enumerate(self._faults):
            if on == call or (on is None and call not in UNCOUNTED):
                return self._faults.pop(index)[1]
        return None

    def keep(self, message):
        with self.changed:
            self.messages[message.id] = message
            message.chat.everything.append(message)
        return message

    def _chat(self, mode, user, name="", external=False):
        chat = Chat(self, mode, user, name, external)
        self.chats[chat.id] = chat
        return chat

    def _settings(self):
        names = ["app_id", "app_secret", "transport"]
        names += ["encrypt_key", "verification_token"] if self.transport == "webhook" else []
        return {name: getattr(self, name) for name in names} | {"base_url": self.url}
