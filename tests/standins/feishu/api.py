"""The endpoints of the open platform that the bot calls."""

import asyncio
import json
from collections import defaultdict

from aiohttp import web

from tests.standins.feishu.cards import View, view_of_card, view_of_text
from tests.standins.feishu.drive import DOC_DELETE, DOC_IMPORT, DOC_SHARE, DOC_UNSHARE, DOC_UPLOAD
from tests.standins.feishu.messages import File, Message, new_id
from tests.standins.feishu.refusal import Refusal, card_refusal, require

SEND = "im:message:send_as_bot"
READ = "im:message:readonly"
UPLOAD = "im:resource"
GROUP_MESSAGES = "im:message.group_msg"
REACT = "im:message.reactions:write_only"
CHATS = "im:chat:readonly"
RECEIVE = {"im:message.p2p_msg:readonly", "im:message.group_at_msg:readonly"}

# These take the app's secret in place of a token.
UNCOUNTED = ("token", "bootstrap")

DAY = 86400
MEGABYTE = 1024 * 1024
SIZES = {"interactive": 30_000, "text": 150_000, "file": 150_000}
LOCKED = card_refusal(11310, "card action is lock")
FAULTS = {
    "rate_limit": Refusal(99991400, "request trigger frequency limit", 429, {"x-ogw-ratelimit-reset": "1"}),
    "locked": LOCKED,
    "card_rejected": card_refusal(200621, "parse card json err"),
}


class Api:
    def __init__(self, tenant):
        self.tenant = tenant
        self.tokens = {}
        self.uploads = {}
        self.uuids = {}
        self.recent = defaultdict(list)

    def app(self):
        app, drive = web.Application(client_max_size=64 * MEGABYTE), self.tenant.drive
        for method, path, handler, scope in [
            ("POST", "auth/v3/tenant_access_token/internal", self.token, None),
            ("GET", "bot/v3/info", self.bot_info, None),
            ("POST", "im/v1/messages", self.create, SEND),
            ("POST", "im/v1/messages/{id}/reply", self.reply, SEND),
            ("PATCH", "im/v1/messages/{id}", self.patch, SEND),
            ("GET", "im/v1/messages/{id}", self.get, READ),
            ("GET", "im/v1/messages/{id}/resources/{key}", self.download, READ),
            ("POST", "im/v1/messages/{id}/reactions", self.react, REACT),
            ("POST", "im/v1/files", self.upload, UPLOAD),
            ("GET", "im/v1/chats/{id}", self.chat_info, CHATS),
            ("GET", "im/v1/chats/{id}/members", self.members, CHATS),
            ("GET", "application/v6/scopes", self.list_scopes, None),
            *self.tenant.library.routes(),
            ("POST", "drive/v1/medias/upload_all", drive.upload_media, DOC_UPLOAD),
            ("POST", "drive/v1/import_tasks", drive.start_import, DOC_IMPORT),
            ("GET", "drive/v1/import_tasks/{ticket}", drive.poll_import, DOC_IMPORT),
            ("POST", "drive/v1/permissions/{token}/members", drive.share, DOC_SHARE),
            ("DELETE", "drive/v1/permissions/{token}/members/{member}", drive.unshare, DOC_UNSHARE),
            ("DELETE", "drive/v1/files/{token}", drive.delete_file, DOC_DELETE),
            *drive.feedback_routes(),
        ]:
            app.router.add_route(method, f"/open-apis/{path}", self.endpoint(handler, scope))
        app.router.add_post("/callback/ws/endpoint", self.endpoint(self.tenant.sockets.bootstrap, None))
        app.router.add_post("/oauth/v1/app/registration", self.tenant.accounts.register)
        app.router.add_get("/ws/v2", self.tenant.sockets.connect)
        return app

    def endpoint(self, handler, scope):
        tenant, name = self.tenant, handler.__name__

        async def handle(request):
            fault = tenant.next_fault(name)
            if fault == "bad_gateway":
                return web.Response(status=502, text="<html>502 Bad Gateway</html>", content_type="text/html")
            if fault == "garbage":
                return web.Response(body=b'{"code": 0, "data": {"mess\xff', content_type="application/json")
            if fault == "hang":
                await asyncio.Event().wait()
            try:
                if fault not in (None, "lost_reply"):
                    raise Refusal(fault) if isinstance(fault, int) else FAULTS[fault]
                if name not in UNCOUNTED:
                    self.admit(request, scope)
                reply = await handler(request)
            except Refusal as refusal:
                tenant.refusals.append((name, refusal.code, refusal.msg))
                body = {"code": refusal.code, "msg": refusal.msg, "error": {"log_id": new_id("log")}}
                return web.json_response(body, status=refusal.status, headers=refusal.headers)
            with tenant.changed:
                tenant.calls.append(name)
                tenant.changed.notify_all()
            if fault == "lost_reply":
                request.transport.abort()
            if isinstance(reply, bytes):
                return web.Response(body=reply)
            return web.json_response({"code": 0, "msg": "success", **reply})

        return handle

    def admit(self, request, scope):
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        require(token, 99991661, "Missing access token for authorization")
        require(token.startswith("t-"), 99991671, "Invalid token: must start with t-/u-")
        require(self.tokens.get(token, 0) > self.tenant.now(), 99991663, "Invalid access token for authorization")
        require(self.tenant.ip_allowed, 99991401, "ip is denied by app setting")
        granted = self.tenant.scopes | ({UPLOAD} if "im:resource:upload" in self.tenant.scopes else set())
        require(scope is None or scope in granted, 99991672, "Access denied. A scope is required")
        if self.tenant.counted_calls >= self.tenant.quota:
            raise Refusal(99991403, "This month's API call quota has been exceeded", 429)

    async def token(self, request):
        body, now = await request.json(), self.tenant.now()
        require(body.get("app_id") == self.tenant.app_id, 10003, "invalid param")
        require(body.get("app_secret") == self.tenant.app_secret, 10015, "wrong app secret")
        token = next((token for token, end in self.tokens.items() if end - now >= 1800), f"t-{new_id('g')}")
        return {"tenant_access_token": token, "expire": int(self.tokens.setdefault(token, now + 7200) - now)}

    async def bot_info(self, request):
        require(self.tenant.has_bot, 11205, "app do not have bot")
        status = 2 if self.tenant.published else 0
        return {"bot": {"open_id": self.tenant.bot_id, "app_name": self.tenant.bot_name, "activate_status": status}}

    async def list_scopes(self, request):
        granted = [{"scope_name": name, "grant_status": 1, "scope_type": "tenant"} for name in self.tenant.scopes]
        # Neither of these lets the app itself send.
        useless = [(1, "user"), (2, "tenant")]
        return {
            "data": {"scopes": granted + [{"scope_name": SEND, "grant_status": n, "scope_type": t} for n, t in useless]}
        }

    async def chat_info(self, request):
        chat = self.chat_in(request)
        named = {"name": chat.name} if chat.name else {}
        return {
            "data": {"chat_mode": chat.mode, "external": chat.external, "user_count": str(len(chat.people)), **named}
        }

    async def members(self, request):
        chat, query = self.chat_in(request), request.query
        require(chat.mode != "p2p" or self.tenant.lists_private_members, 232006, "invalid chat_id")
        start, size = int(query.get("page_token") or 0), int(query.get("page_size", 20))
        require(
            size <= 100 and query.get("member_id_type", "open_id") == "open_id", 99992402, "field validation failed"
        )
        items = [{"member_id": f"ou_{user}", "member_id_type": "open_id", "name": user} for user in chat.people]
        more = start + size < len(items)
        return {
            "data": {"items": items[start : start + size], "has_more": more, "page_token": str(start + size) * more}
        }

    def chat_in(self, request):
        chat = self.tenant.chats.get(request.match_info["id"])
        require(chat, 232006, "invalid chat_id")
        require(not chat.disbanded, 232009, "The chat has been dissolved")
        require(chat.has_bot, 232011, "Operator can NOT be out of the chat")
        require(not chat.external or self.tenant.shares_externally, 232033, "no authority to manage external chats")
        return chat

    async def create(self, request):
        body = await json_body(request, "receive_id msg_type content uuid")
        private = {f"ou_{chat.user}": chat for chat in self.tenant.chats.values() if chat.mode == "p2p"}
        chats = {"chat_id": self.tenant.chats, "open_id": private}.get(request.query.get("receive_id_type"))
        require(chats is not None, 99992402, "field validation failed")
        chat = chats.get(body.get("receive_id"))
        require(chat, 230034, "The receive_id is invalid")
        return self.post(chat, body, len(await request.read()))

    async def reply(self, request):
        body = await json_body(request, "msg_type content uuid reply_in_thread")
        parent = self.message_in(request)
        require(not parent.recalled, 230011, "The message was withdrawn")
        if body.get("reply_in_thread") and not parent.thread:
            parent.thread = new_id("omt")
        return self.post(parent.chat, body, len(await request.read()), parent.thread)

    def post(self, chat, body, size, thread=""):
        require_presence(chat)
        uuid, now = body.get("uuid", ""), self.tenant.now()
        require(len(uuid) <= 50, 230001, "uuid is too long")
        message = self.uuids.get(uuid) if uuid else None
        if message is None or now - message.created > 3600:
            content, view, file = self.read(body.get("msg_type"), body.get("content"), size)
            self.keep_rate(chat.id)
            thread = thread or (new_id("omt") if chat.mode == "topic" else "")
            message = Message(chat, self.tenant.bot_id, body["msg_type"], content, view, now, thread=thread, file=file)
            self.uuids[uuid] = self.tenant.keep(message)
        return {"data": self.described(message)}

    async def patch(self, request):
        body, message = await json_body(request, "content"), self.message_in(request)
        require_presence(message.chat)
        require(not message.recalled, 230011, "The message was withdrawn")
        require(message.msg_type == "interactive" and message.sender == self.tenant.bot_id, 230001, "not your card")
        require(self.tenant.now() - message.created <= 14 * DAY, 230031, "Message has expired")
        content, view, _ = self.read("interactive", body.get("content"), len(await request.read()))
        for card in (message.content, content):
            require(card.get("config", {}).get("update_multi"), 230001, "update_multi is not declared")
        if message.clicks_in_flight:
            raise LOCKED
        self.keep_rate(message.id)
        with self.tenant.changed:
            message.earlier.append(message.text)
            message.content, message.view = content, view
        return {"data": {}}

    async def react(self, request):
        body, message = await json_body(request, "reaction_type"), self.message_in(request)
        emoji = body["reaction_type"]["emoji_type"]
        require(emoji in ("OK", "THUMBSUP", "DONE", "OnIt", "Get", "Typing"), 231001, "reaction type is invalid")
        require(not message.recalled, 231003, "The message is not found, maybe not exist or deleted")
        require_presence(message.chat)
        message.reactions.append(emoji)
        return {"data": {"reaction_id": new_id("reaction"), "reaction_type": body["reaction_type"]}}

    async def get(self, request):
        message = self.message_in(request)
        require_presence(message.chat)
        require(message.chat.mode == "p2p" or GROUP_MESSAGES in self.tenant.scopes, 230027, "Lack of permissions")
        item = self.described(message)
        if message.msg_type == "interactive" and request.query.get("card_msg_content_type") != "user_card_content":
            notice = {"title": message.title, "elements": [[{"tag": "text", "text": "请升级至最新版本客户端"}]]}
            item["body"] = {"content": json.dumps(notice)}
        named = request.query.get("with_sender_name", "").lower() == "true"
        return {"data": {"items": [item, *self.merged_in(message, named)]}}

    def merged_in(self, message, named):
        for child in message.children:
            item = self.described(child) | {"upper_message_id": message.id}
            item["sender"] |= {"sender_name": child.sender.removeprefix("ou_")} if named else {}
            yield item
            yield from self.merged_in(child, named)

    async def download(self, request):
        message = self.message_in(request)
        require(request.query.get("type") == "file", 234001, "Invalid request param")
        require(message.chat.has_bot, 234004, "The app is not in the chat")
        require(not message.chat.external, 234009, "Lack of necessary permissions")
        require(message.file and message.content["file_key"] == request.match_info["key"], 234003, "File not in msg")
        require(len(message.file.content) <= 100 * MEGABYTE, 234037, "Downloaded file size exceeds limit")
        return message.file.content

    async def upload(self, request):
        fields = {part.name: bytes(await part.read()) async for part in await request.multipart()}
        kinds = (b"opus", b"mp4", b"pdf", b"doc", b"xls", b"ppt", b"stream")
        require(fields.get("file_type") in kinds and b"." in fields.get("file_name", b""), 234001, "Invalid param")
        require(fields.get("file"), 234010, "File's size can't be 0")
        require(len(fields["file"]) <= 30 * MEGABYTE, 234006, "The file size exceed the max value")
        key = new_id("file")
        self.uploads[key] = File(fields["file_name"].decode(), fields["file"])
        return {"data": {"file_key": key}}

    def read(self, msg_type, content, size):
        require(msg_type in SIZES and isinstance(content, str), 230001, "bad msg_type, or content is not a string")
        require(size <= SIZES[msg_type], 230025, "The length of the message content reaches its limit")
        try:
            content = json.loads(content)
        except ValueError:
            raise Refusal(230001, "content is not JSON") from None
        if msg_type == "interactive":
            return content, view_of_card(content), None
        if msg_type == "text":
            require(content.get("text", "").strip(), 230001, "text is empty")
            return content, view_of_text(content["text"]), None
        file = self.uploads.get(content.get("file_key"))
        require(file, 230017, "Bot is NOT the owner of the resource")
        return content, View(lines=[file.name]), file

    def keep_rate(self, target):
        now = self.tenant.now()
        recent = self.recent[target] = [moment for moment in self.recent[target] if now - moment < 1]
        require(len(recent) < self.tenant.per_second, 230020, "This operation triggers the frequency limit")
        recent.append(now)

    def message_in(self, request):
        message = self.tenant.messages.get(request.match_info["id"])
        require(message, 230001, "invalid message_id")
        return message

    def described(self, message):
        return {
            "message_id": message.id,
            "chat_id": message.chat.id,
            "msg_type": message.msg_type,
            "create_time": str(int(message.created * 1000)),
            "deleted": message.recalled,
            "sender": {"id": message.sender, "sender_type": "app" if message.sender == self.tenant.bot_id else "user"},
            "body": {"content": "This message was recalled" if message.recalled else json.dumps(message.content)},
            "mentions": [{"key": m["key"], "id": m["id"]["open_id"], "name": m["name"]} for m in message.mentions],
        } | ({"thread_id": message.thread} if message.thread else {})


async def json_body(request, allowed):
    require(request.content_type == "application/json", 230001, "the body is not JSON")
    body = await request.json()
    require(set(body) <= set(allowed.split()), 99992402, "field validation failed")
    return body


def require_presence(chat):
    require(not chat.disbanded, 232009, "The chat has been dissolved")
    require(chat.has_bot, 230002, "The bot can not be outside the group")
    require(not chat.external or chat.tenant.shares_externally, 230027, "Lack of necessary permissions")
