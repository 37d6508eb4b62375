"""The calls that the bot makes, through lark-oapi."""

import io
import json
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

from config.settings import FeishuSettings
from core.db.base import Json
from handlers.channel import ChannelError, SetupFault, TryLater
from handlers.feishu import scopes
from handlers.feishu.errors import DEAD_TOKEN, QUOTA_SPENT, Misconfigured, NoAnswer, Refused, error_for
from handlers.feishu.markup import serialised
from handlers.feishu.quota import Meter
from handlers.feishu.sdk import sdk

_MOST_PAGES = 50
CALL_SECONDS = 10.0
FILE_SECONDS = 60.0


class Api:
    """Feishu's API client. Raises only `ChannelError`. Keeps its own token, as the SDK's cache keeps a dead one."""

    def __init__(self, settings: FeishuSettings, meter: Meter | None = None) -> None:
        self._settings, self._meter = settings, meter
        self._clients: dict[float, Any] = {}
        self._token_lock = threading.Lock()
        self._token = ""
        self._token_good_until = 0.0

    def own_open_id(self) -> str:
        return _field(self._bot_info(), "bot", "open_id")

    def bot(self) -> Json:
        return _object(self._bot_info(), "bot")

    def granted_scopes(self) -> set[str]:
        request = sdk().api.application.v6.ListScopeRequest.builder().build()
        reply = self._call(lambda client, option: client.application.v6.scope.list(request, option), "")
        listed = (reply.data and reply.data.scopes) or ()
        return {one.scope_name for one in listed if one.grant_status == 1 and one.scope_type != "user"}

    def socket_endpoint(self) -> Json:
        """Return where to open the long connection. Its URL is a credential."""
        secret = self._settings.app_secret.get_secret_value()
        return _object(
            self._sign_in("/callback/ws/endpoint", {"AppID": self._settings.app_id, "AppSecret": secret}), "data"
        )

    def token(self) -> str:
        return self._token_other_than("")

    def create(self, chat: str, msg_type: str, content: Json, uuid: str) -> str:
        return _field(self._create(chat, msg_type, content, uuid), "data", "message_id")

    def chat_with(self, open_id: str, text: str, uuid: str) -> str:
        """Sends the person a text, and returns the id of the private chat in which it landed."""
        return _field(self._create(open_id, "text", {"text": text}, uuid), "data", "chat_id")

    def reply_in_thread(self, message_id: str, msg_type: str, content: Json, uuid: str) -> str:
        body = {"msg_type": msg_type, "content": serialised(content), "reply_in_thread": True, "uuid": uuid}
        request = _im().ReplyMessageRequest.builder().message_id(message_id).request_body(body).build()
        reply = self._call(lambda client, option: client.im.v1.message.reply(request, option), scopes.SEND)
        return _field(reply, "data", "message_id")

    def patch(self, message_id: str, card: Json) -> None:
        body = {"content": serialised(card)}
        request = _im().PatchMessageRequest.builder().message_id(message_id).request_body(body).build()
        self._call(lambda client, option: client.im.v1.message.patch(request, option), scopes.SEND)

    def react(self, message_id: str, emoji: str) -> None:
        body = {"reaction_type": {"emoji_type": emoji}}
        request = _im().CreateMessageReactionRequest.builder().message_id(message_id).request_body(body).build()
        self._call(lambda client, option: client.im.v1.message_reaction.create(request, option), scopes.REACT)

    def message(self, message_id: str) -> Json:
        # Without the content type, a 2.0 card comes back as a notice to upgrade the client.
        request = _im().GetMessageRequest.builder().message_id(message_id).card_msg_content_type("user_card_content")
        request = request.with_sender_name(True)
        reply = self._call(
            lambda client, option: client.im.v1.message.get(request.build(), option),
            f"{scopes.READ} and, for groups, im:message.group_msg",
        )
        return _json_of(reply)

    def upload(self, name: str, content: bytes) -> str:
        def attempt(client: Any, option: Any) -> Any:
            # Built anew for each attempt, since sending uses it up.
            body = {"file_type": "stream", "file_name": name, "file": ("file", io.BytesIO(content))}
            return client.im.v1.file.create(_im().CreateFileRequest.builder().request_body(body).build(), option)

        return _field(self._call(attempt, scopes.UPLOAD, transfer=True), "data", "file_key")

    def download(self, message_id: str, file_key: str) -> bytes:
        request = _im().GetMessageResourceRequest.builder().message_id(message_id).file_key(file_key).type("file")
        reply = self._call(
            lambda client, option: client.im.v1.message_resource.get(request.build(), option),
            scopes.READ,
            transfer=True,
        )
        return bytes(reply.raw.content)

    def chat_info(self, chat: str) -> Json:
        request = _im().GetChatRequest.builder().chat_id(chat).build()
        return _object(self._call(lambda client, option: client.im.v1.chat.get(request, option), scopes.CHATS), "data")

    def members(self, chat: str, page_token: str) -> Json:
        builder = _im().GetChatMembersRequest.builder().chat_id(chat).member_id_type("open_id").page_size(100)
        request = (builder.page_token(page_token) if page_token else builder).build()
        reply = self._call(lambda client, option: client.im.v1.chat_members.get(request, option), scopes.CHATS)
        return _object(reply, "data")

    def upload_markdown(self, name: str, content: bytes) -> str:
        def attempt(client: Any, option: Any) -> Any:
            body = {
                "file_name": name,
                "parent_type": "ccm_import_open",
                "size": len(content),
                "extra": serialised({"obj_type": "docx", "file_extension": "md"}),
                "file": ("file", io.BytesIO(content)),
            }
            request = _drive().UploadAllMediaRequest.builder().request_body(body).build()
            return client.drive.v1.media.upload_all(request, option)

        return _field(self._call(attempt, scopes.DOC_UPLOAD, transfer=True), "data", "file_token")

    def start_import(self, title: str, file_token: str) -> str:
        """Start importing a Doc into the app's root folder. Returns a ticket."""
        source = {"file_extension": "md", "file_token": file_token}
        body = source | {"type": "docx", "file_name": title, "point": {"mount_type": 1, "mount_key": ""}}
        request = _drive().CreateImportTaskRequest.builder().request_body(body).build()
        reply = self._call(
            lambda client, option: client.drive.v1.import_task.create(request, option), scopes.DOC_IMPORT
        )
        return _field(reply, "data", "ticket")

    def import_result(self, ticket: str) -> object:
        request = _drive().GetImportTaskRequest.builder().ticket(ticket).build()
        reply = self._call(lambda client, option: client.drive.v1.import_task.get(request, option), scopes.DOC_IMPORT)
        return _object(reply, "data").get("result")

    def share(self, token: str, member: str, right: str) -> None:
        """Let a chat or a person "view" or "edit" the Doc."""
        member_type, kind = _member_types(member)
        body = {"member_type": member_type, "member_id": member, "perm": right, "type": kind}
        request = _drive().CreatePermissionMemberRequest.builder().token(token).type("docx").request_body(body).build()
        self._call(lambda client, option: client.drive.v1.permission_member.create(request, option), scopes.DOC_SHARE)

    def unshare(self, token: str, member: str) -> None:
        member_type, kind = _member_types(member)
        builder = _drive().DeletePermissionMemberRequest.builder().token(token).type("docx").member_id(member)
        request = builder.member_type(member_type).request_body({"type": kind}).build()
        self._call(lambda client, option: client.drive.v1.permission_member.delete(request, option), scopes.DOC_UNSHARE)

    def doc_text(self, token: str) -> str:
        request = sdk().api.docx.v1.RawContentDocumentRequest.builder().document_id(token).build()
        reply = self._call(
            lambda client, option: client.docx.v1.document.raw_content(request, option), scopes.DOC_TEXT, transfer=True
        )
        return str(_object(reply, "data").get("content") or "")

    def doc_blocks(self, token: str, page_token: str) -> Json:
        builder = sdk().api.docx.v1.ListDocumentBlockRequest.builder().document_id(token).page_size(500)
        request = (builder.page_token(page_token) if page_token else builder).build()
        return self.data(lambda client, option: client.docx.v1.document_block.list(request, option), scopes.DOC_TEXT)

    def doc_comments(self, token: str, page_token: str) -> Json:
        builder = _drive().ListFileCommentRequest.builder().file_token(token).file_type("docx").page_size(100)
        request = (builder.page_token(page_token) if page_token else builder).is_solved("false").build()
        reply = self._call(
            lambda client, option: client.drive.v1.file_comment.list(request, option), scopes.COMMENT_READ
        )
        return _object(reply, "data")

    def doc_replies(self, token: str, comment: str, page_token: str) -> Json:
        builder = _drive().ListFileCommentReplyRequest.builder().file_token(token).comment_id(comment).page_size(100)
        request = (builder.page_token(page_token) if page_token else builder).file_type("docx").build()
        reply = self._call(
            lambda client, option: client.drive.v1.file_comment_reply.list(request, option), scopes.COMMENT_READ
        )
        return _object(reply, "data")

    def reply_to_comment(self, token: str, comment: str, text: str) -> None:
        body = {"content": {"elements": [{"type": "text_run", "text_run": {"text": text}}]}}
        builder = _drive().CreateFileCommentReplyRequest.builder().file_token(token).comment_id(comment)
        request = builder.file_type("docx").request_body(body).build()
        self._call(
            lambda client, option: client.drive.v1.file_comment_reply.create(request, option), scopes.COMMENT_REPLY
        )

    def resolve_comment(self, token: str, comment: str) -> None:
        builder = _drive().PatchFileCommentRequest.builder().file_token(token).comment_id(comment).file_type("docx")
        request = builder.request_body({"is_solved": True}).build()
        self._call(lambda client, option: client.drive.v1.file_comment.patch(request, option), scopes.COMMENT_RESOLVE)

    def delete_doc(self, token: str) -> None:
        """Move a Doc to the app's trash."""
        request = _drive().DeleteFileRequest.builder().file_token(token).type("docx").build()
        self._call(lambda client, option: client.drive.v1.file.delete(request, option), scopes.DOC_DELETE)

    def data(self, attempt: Callable[[Any, Any], Any], scope: str) -> Json:
        """Make a call, given the SDK's client and request option, and return its data."""
        return _object(self._call(attempt, scope), "data")

    def _create(self, receiver: str, msg_type: str, content: Json, uuid: str) -> Any:
        body = {"receive_id": receiver, "msg_type": msg_type, "content": serialised(content), "uuid": uuid}
        builder = _im().CreateMessageRequest.builder().receive_id_type("open_id" if _is_person(receiver) else "chat_id")
        request = builder.request_body(body).build()
        return self._call(lambda client, option: client.im.v1.message.create(request, option), scopes.SEND)

    def _bot_info(self) -> Any:
        request = _untyped("GET", "/open-apis/bot/v3/info", {sdk().AccessTokenType.TENANT})
        return self._call(lambda client, option: _with_code(client.request(request, option)), "the Bot capability")

    def _call(self, attempt: Callable[[Any, Any], Any], scope: str, *, transfer: bool = False) -> Any:
        client = self._client(FILE_SECONDS if transfer else CALL_SECONDS)
        token = ""
        for _ in range(2):
            token = self._token_other_than(token)
            reply = _guarded(attempt, client, sdk().RequestOption.builder().tenant_access_token(token).build())
            if reply.code == 0:
                if self._meter:
                    self._meter.count()
                return reply
            if reply.code == QUOTA_SPENT and self._meter:
                self._meter.spent()
            if reply.code not in DEAD_TOKEN:
                raise _error(reply, scope, token, self._settings.app_secret.get_secret_value())
        raise Misconfigured(f"Feishu refuses even a new token (code {reply.code}).", "credentials", reply.code)

    def _token_other_than(self, dead: str) -> str:
        with self._token_lock:
            if self._token != dead and time.time() < self._token_good_until:
                return self._token
        # Outside the lock, or in an outage each thread would wait out the timeouts of all before it.
        body = {"app_id": self._settings.app_id, "app_secret": self._settings.app_secret.get_secret_value()}
        reply = self._sign_in("/open-apis/auth/v3/tenant_access_token/internal", body)
        token, life = _field(reply, "tenant_access_token"), _json_of(reply).get("expire")
        with self._token_lock:
            self._token, self._token_good_until = token, time.time() + (0.9 * life if isinstance(life, int) else 60)
        return token

    def _sign_in(self, path: str, credentials: Json) -> Any:
        request = _untyped("POST", path, set())
        request.headers["Content-Type"] = "application/json; charset=utf-8"
        request.body = credentials
        reply = _with_code(_guarded(self._client(CALL_SECONDS).request, request))
        if reply.code == 0:
            return reply
        error = _error(reply, "", self._settings.app_secret.get_secret_value())
        if isinstance(error, TryLater | SetupFault):
            raise error
        raise Misconfigured(f"Feishu does not let this app in (code {reply.code}).", "credentials", reply.code)

    def _client(self, timeout: float) -> Any:
        if timeout not in self._clients:
            try:
                builder = sdk().Client.builder().domain(self._settings.base_url.rstrip("/"))
            except ValueError:
                raise Misconfigured("Feishu's address must be https, with no path.", "address") from None
            self._clients[timeout] = builder.enable_set_token(True).timeout(timeout).build()
        return self._clients[timeout]


def paged(call: Callable[[str], Json]) -> Iterator[Any]:
    """Yield the items of a list, given the call that takes a page's token. A wiki calls them members."""
    page_token = ""
    for _ in range(_MOST_PAGES):
        page = call(page_token)
        yield from page.get("items") or page.get("members") or ()
        if not page.get("has_more"):
            return
        page_token = page.get("page_token", "")
    raise Refused(f"Feishu's list has over {_MOST_PAGES} pages.", 0)


def _im() -> Any:
    return sdk().api.im.v1


def _drive() -> Any:
    return sdk().api.drive.v1


def _is_person(receiver: str) -> bool:
    return receiver.startswith("ou_")


def _member_types(member: str) -> tuple[str, str]:
    return ("openid", "user") if _is_person(member) else ("openchat", "chat")


def _untyped(method: str, uri: str, token_types: set[Any]) -> Any:
    return sdk().BaseRequest.builder().http_method(sdk().HttpMethod[method]).uri(uri).token_types(token_types).build()


def _guarded(call: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return call(*arguments)
    except Exception as error:
        # The SDK lets out whatever its HTTP client or its JSON parser raises, and that text may hold the request.
        raise NoAnswer(f"Feishu gave no usable answer ({type(error).__name__}).") from None


def _with_code(reply: Any) -> Any:
    """Set an untyped reply's code. The SDK reads it under one spelling of Content-Type, and else assumes success."""
    try:
        body = json.loads(reply.raw.content)
        reply.code, reply.msg = body["code"], body.get("msg")
    except (ValueError, KeyError, TypeError):
        reply.code = None
    return reply


def _error(reply: Any, scope: str, *credentials: str) -> ChannelError:
    """Turn a refusal into an error, without the credentials that a proxy may have echoed: its text is logged."""
    words = str(reply.msg)
    for credential in credentials:
        words = words.replace(credential, "…")
    code = reply.code if isinstance(reply.code, int) else None
    return error_for(reply.raw.status_code, code, words, reply.raw.headers, scope)


def _json_of(reply: Any) -> Json:
    parsed = _guarded(json.loads, reply.raw.content)
    return parsed if isinstance(parsed, dict) else {}


def _object(reply: Any, key: str) -> Json:
    value = _json_of(reply).get(key)
    return value if isinstance(value, dict) else {}


def _field(reply: Any, *path: str) -> str:
    value: Any = _json_of(reply)
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    if not value or not isinstance(value, str):
        raise NoAnswer(f"Feishu's answer has no {path[-1]}.")
    return value
