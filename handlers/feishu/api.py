"""The calls that the bot makes, through lark-oapi. The SDK takes seconds to import, so it is loaded on first use."""

import importlib
import io
import json
import threading
import time
from collections.abc import Callable
from typing import Any

from config.settings import FeishuSettings
from core.storage.base import Json
from handlers.channel import ChannelError, SetupFault, TryLater
from handlers.feishu.errors import CHECK_ADDRESS, CHECK_CREDENTIALS, DEAD_TOKEN, error_for
from handlers.feishu.markup import serialised

CALL_SECONDS = 10.0
FILE_SECONDS = 60.0

_SEND = "im:message:send_as_bot"
_READ = "im:message:readonly"

_importing = threading.Lock()


def sdk() -> Any:
    with _importing:
        return importlib.import_module("lark_oapi")


class Api:
    """Raises only `ChannelError`. Keeps its own token, because the SDK's cache holds on to a dead one."""

    def __init__(self, settings: FeishuSettings) -> None:
        self._settings = settings
        self._clients: dict[float, Any] = {}
        self._token_lock = threading.Lock()
        self._token = ""
        self._token_good_until = 0.0

    def own_open_id(self) -> str:
        request = _untyped("GET", "/open-apis/bot/v3/info", {sdk().AccessTokenType.TENANT})
        reply = self._call(lambda client, option: client.request(request, option), "the Bot capability")
        return _field(reply, "bot", "open_id")

    def create(self, chat: str, msg_type: str, content: Json, uuid: str) -> str:
        body = {"receive_id": chat, "msg_type": msg_type, "content": serialised(content), "uuid": uuid}
        request = _im().CreateMessageRequest.builder().receive_id_type("chat_id").request_body(body).build()
        reply = self._call(lambda client, option: client.im.v1.message.create(request, option), _SEND)
        return _field(reply, "data", "message_id")

    def reply_in_thread(self, message_id: str, msg_type: str, content: Json, uuid: str) -> str:
        body = {"msg_type": msg_type, "content": serialised(content), "reply_in_thread": True, "uuid": uuid}
        request = _im().ReplyMessageRequest.builder().message_id(message_id).request_body(body).build()
        reply = self._call(lambda client, option: client.im.v1.message.reply(request, option), _SEND)
        return _field(reply, "data", "message_id")

    def patch(self, message_id: str, card: Json) -> None:
        body = {"content": serialised(card)}
        request = _im().PatchMessageRequest.builder().message_id(message_id).request_body(body).build()
        self._call(lambda client, option: client.im.v1.message.patch(request, option), _SEND)

    def message(self, message_id: str) -> Json:
        # Without the content type, a 2.0 card comes back as a notice to upgrade the client.
        request = _im().GetMessageRequest.builder().message_id(message_id).card_msg_content_type("user_card_content")
        reply = self._call(
            lambda client, option: client.im.v1.message.get(request.build(), option),
            f"{_READ} and, for groups, im:message.group_msg",
        )
        return _json_of(reply)

    def upload(self, name: str, content: bytes) -> str:
        def attempt(client: Any, option: Any) -> Any:
            # Built anew for each attempt, since sending uses it up.
            body = {"file_type": "stream", "file_name": name, "file": ("file", io.BytesIO(content))}
            return client.im.v1.file.create(_im().CreateFileRequest.builder().request_body(body).build(), option)

        return _field(self._call(attempt, "im:resource", transfer=True), "data", "file_key")

    def download(self, message_id: str, file_key: str) -> bytes:
        request = _im().GetMessageResourceRequest.builder().message_id(message_id).file_key(file_key).type("file")
        reply = self._call(
            lambda client, option: client.im.v1.message_resource.get(request.build(), option), _READ, transfer=True
        )
        return bytes(reply.raw.content)

    def _call(self, attempt: Callable[[Any, Any], Any], scope: str, *, transfer: bool = False) -> Any:
        client = self._client(FILE_SECONDS if transfer else CALL_SECONDS)
        token = ""
        for _ in range(2):
            token = self._token_other_than(token)
            reply = _guarded(attempt, client, sdk().RequestOption.builder().tenant_access_token(token).build())
            if reply.code == 0:
                return reply
            if reply.code not in DEAD_TOKEN:
                raise _error(reply, scope)
        raise SetupFault(f"Feishu refuses even a new token (code {reply.code}). {CHECK_CREDENTIALS}")

    def _token_other_than(self, dead: str) -> str:
        with self._token_lock:
            if self._token != dead and time.time() < self._token_good_until:
                return self._token
        # Outside the lock, or in an outage each thread would wait out the timeouts of all before it.
        request = _untyped("POST", "/open-apis/auth/v3/tenant_access_token/internal", set())
        request.headers["Content-Type"] = "application/json; charset=utf-8"
        request.body = {"app_id": self._settings.app_id, "app_secret": self._settings.app_secret.get_secret_value()}
        reply = _guarded(self._client(CALL_SECONDS).request, request)
        if reply.code != 0:
            error = _error(reply, "")
            if isinstance(error, TryLater | SetupFault):
                raise error
            raise SetupFault(f"Feishu gives this app no token (code {reply.code}). {CHECK_CREDENTIALS}")
        token, life = _field(reply, "tenant_access_token"), _json_of(reply).get("expire")
        with self._token_lock:
            self._token, self._token_good_until = token, time.time() + (0.9 * life if isinstance(life, int) else 60)
        return token

    def _client(self, timeout: float) -> Any:
        if timeout not in self._clients:
            try:
                builder = sdk().Client.builder().domain(self._settings.base_url.rstrip("/"))
            except ValueError:
                raise SetupFault(f"Feishu's address must be https, with no path. {CHECK_ADDRESS}") from None
            self._clients[timeout] = builder.enable_set_token(True).timeout(timeout).build()
        return self._clients[timeout]


def _im() -> Any:
    return sdk().api.im.v1


def _untyped(method: str, uri: str, token_types: set[Any]) -> Any:
    return sdk().BaseRequest.builder().http_method(sdk().HttpMethod[method]).uri(uri).token_types(token_types).build()


def _guarded(call: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return call(*arguments)
    except Exception as error:
        # The SDK lets out whatever its HTTP client or its JSON parser raises, and that text may hold the request.
        raise TryLater(f"Feishu gave no usable answer ({type(error).__name__}).") from None


def _error(reply: Any, scope: str) -> ChannelError:
    code = reply.code if isinstance(reply.code, int) else None
    return error_for(reply.raw.status_code, code, str(reply.msg), reply.raw.headers, scope)


def _json_of(reply: Any) -> Json:
    parsed = _guarded(json.loads, reply.raw.content)
    return parsed if isinstance(parsed, dict) else {}


def _field(reply: Any, *path: str) -> str:
    value: Any = _json_of(reply)
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    if not value or not isinstance(value, str):
        raise TryLater(f"Feishu's answer has no {path[-1]}.")
    return value
