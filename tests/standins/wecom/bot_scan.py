"""Creating an AI bot by a scan, as WeCom's own command-line tool expects it. No refusal of WeCom's is known."""

import secrets

from aiohttp import web


class BotScan:
    def __init__(self, bot):
        self.bot, self.code, self.confirmed = bot, None, False

    def env(self):
        return {"INKROOM_SCAN__WECOM_URL": self.bot.url.replace("ws", "http", 1)}

    def routes(self):
        return [web.get("/ai/qc/generate", self._generate), web.get("/ai/qc/query_result", self._query)]

    async def _generate(self, request):
        if not request.query.get("source") or request.query.get("plat") not in ("0", "1", "2", "3"):
            raise web.HTTPBadRequest
        self.code = secrets.token_hex(8)
        return web.json_response({"data": {"scode": self.code, "auth_url": f"{request.url.origin()}/c?s={self.code}"}})

    async def _query(self, request):
        if not (self.confirmed and request.query.get("scode") == self.code):
            return web.json_response({"data": {"status": "init"}})
        made = {"botid": self.bot.id, "secret": self.bot.secret}
        return web.json_response({"data": {"status": "success", "bot_info": made}})
