"""POST /feishu, for events and card callbacks. It makes no API call, so that the ack is never late."""

import asyncio
import logging
import re
import time

from aiohttp import web

from config.settings import FeishuSettings
from core.storage.base import Json
from handlers.channel import MAX_AGE_SECONDS, Door
from handlers.feishu.envelope import Malformed, is_secret, is_signed, unseal
from handlers.feishu.events import incoming_of
from handlers.feishu.intake import hand_over
from handlers.flood import FloodGauge

log = logging.getLogger(__name__)

_JSON = {"Content-Type": "application/json; charset=utf-8"}
_TIME = re.compile(r"([0-9]{10})(?:[0-9]{3}){0,3}")


def routes(settings: FeishuSettings, door: Door) -> list[web.RouteDef]:
    return [web.post("/feishu", _Webhook(settings, door).handle)]


class _Webhook:
    def __init__(self, settings: FeishuSettings, door: Door) -> None:
        self._app_id = settings.app_id
        assert settings.encrypt_key, "the settings require it of a webhook"
        assert settings.verification_token, "the settings require it of a webhook"
        self._key = settings.encrypt_key.get_secret_value()
        self._token = settings.verification_token.get_secret_value()
        self._door, self._gauge = door, FloodGauge()

    async def handle(self, request: web.Request) -> web.Response:
        body = await _body_of(request)
        # A flood goes through each stage together, which is faster: the processor has that stage's code at hand.
        if in_stages := self._gauge.note():
            await asyncio.sleep(0)
        signed = is_signed(request.headers, body, self._key)
        try:
            payload = unseal(body, self._key)
            # The handshake is the one request that Feishu does not sign.
            if payload.get("type") == "url_verification":
                return self._handshake(payload)
            if not signed:
                raise _refusal("its signature is missing or wrong; check INKROOM_FEISHU__ENCRYPT_KEY")
            self._check_origin(payload)
            if in_stages:
                await asyncio.sleep(0)
            # Events of the 1.0 kind have no header, and the bot needs none of them.
            incoming = incoming_of(payload) if "header" in payload else None
        except ValueError:
            if not signed:
                raise _refusal("it does not decrypt; check INKROOM_FEISHU__ENCRYPT_KEY") from None
            log.warning("Refused a Feishu request that was signed but malformed.")
            raise web.HTTPBadRequest from None
        try:
            answer = await hand_over(self._door, incoming) if incoming else {}
        except Exception:
            log.exception("A Feishu event could not be stored, so it was not acknowledged.")
            raise web.HTTPInternalServerError from None
        return web.json_response(answer) if answer else web.Response(body=b"{}", headers=_JSON)

    def _handshake(self, payload: Json) -> web.Response:
        self._check_token(payload)
        if not isinstance(payload.get("challenge"), str):
            raise Malformed("no challenge")
        return web.json_response({"challenge": payload["challenge"]})

    def _check_token(self, holder: Json) -> None:
        if not is_secret(holder.get("token"), self._token):
            raise _refusal("its token is wrong; check INKROOM_FEISHU__VERIFICATION_TOKEN")

    def _check_origin(self, payload: Json) -> None:
        header = payload.get("header")
        if not isinstance(header, dict):
            self._check_token(payload)
            return
        self._check_token(header)
        if header.get("app_id") != self._app_id:
            raise _refusal("it is for another app; check INKROOM_FEISHU__APP_ID")
        if _is_stale(header.get("create_time")):
            raise _refusal("it is older than any redelivery; if it was no replay, check this machine's clock")


async def _body_of(request: web.Request) -> bytes:
    try:
        return await request.read()
    except web.RequestPayloadError:
        raise _refusal("its body cannot be read") from None


def _refusal(reason: str) -> web.HTTPException:
    """Only the log says why. The caller must not learn which check failed, least of all the padding."""
    log.warning("Refused a request to /feishu: %s.", reason)
    return web.HTTPUnauthorized()


def _is_stale(create_time: object) -> bool:
    """Seconds, milliseconds and microseconds all begin with the same ten digits. Anything else is left to dedupe."""
    found = _TIME.fullmatch(str(create_time))
    return found is not None and time.time() - int(found[1]) > MAX_AGE_SECONDS
