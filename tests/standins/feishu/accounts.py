"""The device flow that creates an app, as `lark_oapi.scene.registration` and RFC 8628 describe it."""

import base64
import gzip
import json
import secrets
from urllib.parse import parse_qsl, urlsplit

from aiohttp import web

BEGIN = {
    "action": "begin",
    "archetype": "PersonalAgent",
    "auth_method": "client_secret",
    "request_user_info": "open_id",
}


class Accounts:
    def __init__(self, tenant):
        self.tenant = tenant
        self.methods, self.interval, self.expires_in = ["client_secret"], 0.05, 600
        # What the next polls get: an error's name, or bad_gateway.
        self.next_polls = []
        # Called at each poll while the code is not scanned.
        self.meanwhile = lambda: None
        self.device_code = self.user_code = self.answer = None
        self.events, self.callbacks = [], []

    def env(self):
        return {"INKROOM_SCAN__FEISHU_URL": self.tenant.url}

    def scan(self, link, user="lin", lark=None):
        """Confirm on the phone. `lark` is the stand-in for Lark, if the person's company is there."""
        query, tenant = dict(parse_qsl(urlsplit(link).query)), lark or self.tenant
        assert query["user_code"] == self.user_code
        addons = json.loads(gzip.decompress(base64.urlsafe_b64decode(query["addons"] + "==")))
        assert set(addons) <= {"preset", "scopes", "events", "callbacks"}
        assert query.get("clientID", tenant.app_id) == tenant.app_id
        tenant.scopes = {*addons["scopes"]["tenant"], *(tenant.scopes if "clientID" in query else ())}
        self.events, self.callbacks = addons["events"]["items"]["tenant"], addons["callbacks"]["items"]
        person = {"open_id": f"ou_{user}", "tenant_brand": "lark" if lark else "feishu"}
        made = {"client_id": tenant.app_id, "client_secret": tenant.app_secret, "user_info": person}
        if lark:
            lark.accounts.device_code, lark.accounts.answer = self.device_code, made
        self.answer = {"error": "authorization_pending", "user_info": person} if lark else made

    async def register(self, request):
        form = dict(await request.post())
        if form == {"action": "init"}:
            return web.json_response({"supported_auth_methods": self.methods})
        if form == BEGIN:
            self.device_code, self.user_code, self.answer = secrets.token_hex(16), secrets.token_hex(4), None
            return web.json_response(
                {
                    "device_code": self.device_code,
                    "verification_uri_complete": f"{self.tenant.url}/page/launcher?user_code={self.user_code}",
                    "interval": self.interval,
                    "expires_in": self.expires_in,
                }
            )
        if form != {"action": "poll", "device_code": self.device_code}:
            return web.json_response({"error": "invalid_grant"}, status=400)
        if self.next_polls:
            error = self.next_polls.pop(0)
            return (
                web.Response(status=502) if error == "bad_gateway" else web.json_response({"error": error}, status=400)
            )
        answer = self.answer or {"error": "authorization_pending"}
        if not self.answer:
            self.meanwhile()
        return web.json_response(answer, status=400 if "error" in answer else 200)
