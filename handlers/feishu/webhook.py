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


class _Unusual(Exception):
    """A request in a flood needs more than a plain ack, or came with one that does."""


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
        self._flood: list[tuple[bytes, asyncio.Future[bool]]] = []

    async def handle(self, request: web.Request) -> web.Response:
        body = await _body_of(request)
        signed = is_signed(request.headers, body, self._key)
        if signed and self._gauge.note():
            try:
                await self._join_flood(body)
                return _ack({})
            except _Unusual:
                pass
            except Exception:
                raise _unstored() from None
        return await self._handle_alone(body, signed)

    async def _handle_alone(self, body: bytes, signed: bool) -> web.Response:
        try:
            payload = unseal(body, self._key)
            # The handshake is the one request that Feishu does not sign.
            if payload.get("type") == "url_verification":
                return self._handshake(payload)
            if not signed:
                raise _refusal("its signature is missing or wrong; check INKROOM_FEISHU__ENCRYPT_KEY")
            if fault := self._fault_in_origin(payload):
                raise _refusal(fault)
            # Events of the 1.0 kind have no header, and the bot needs none of them.
            incoming = incoming_of(payload) if "header" in payload else None
        except ValueError:
            if not signed:
                raise _refusal("it does not decrypt; check INKROOM_FEISHU__ENCRYPT_KEY") from None
            log.warning("Refused a Feishu request that was signed but malformed.")
            raise web.HTTPBadRequest from None
        try:
            return _ack(await hand_over(self._door, incoming) if incoming else {})
        except Exception:
            raise _unstored() from None

    def _join_flood(self, body: bytes) -> asyncio.Future[bool]:
        loop = asyncio.get_running_loop()
        if not self._flood:
            loop.call_soon(self._hand_over_flood)
        self._flood.append((body, stored := loop.create_future()))
        return stored

    def _hand_over_flood(self) -> None:
        """All go through each stage together, which is faster: the processor has that stage's code at hand."""
        flood, self._flood = [(body, stored) for body, stored in self._flood if not stored.cancelled()], []
        try:
            payloads = [unseal(body, self._key) for body, _ in flood]
            if any(map(self._fault_in_origin, payloads)):
                raise _Unusual
            events = list(map(incoming_of, payloads))
        except Exception:  # each then gets the answer and the log line that it would get alone
            for _, stored in flood:
                stored.set_exception(_Unusual())
            return
        for incoming, (_, stored) in zip(events, flood, strict=True):
            if incoming is None:
                stored.set_result(False)
            elif incoming.kind == "click":
                stored.set_exception(_Unusual())
            else:
                self._door.accept_into(incoming, stored)

    def _handshake(self, payload: Json) -> web.Response:
        if fault := self._fault_in_token(payload):
            raise _refusal(fault)
        if not isinstance(payload.get("challenge"), str):
            raise Malformed("no challenge")
        return web.json_response({"challenge": payload["challenge"]})

    def _fault_in_token(self, holder: Json) -> str:
        if is_secret(holder.get("token"), self._token):
            return ""
        return "its token is wrong; check INKROOM_FEISHU__VERIFICATION_TOKEN"

    def _fault_in_origin(self, payload: Json) -> str:
        header = payload.get("header")
        if not isinstance(header, dict):
            return self._fault_in_token(payload)
        if fault := self._fault_in_token(header):
            return fault
        if header.get("app_id") != self._app_id:
            return "it is for another app; check INKROOM_FEISHU__APP_ID"
        if _is_stale(header.get("create_time")):
            return "it is older than any redelivery; if it was no replay, check this machine's clock"
        return ""


async def _body_of(request: web.Request) -> bytes:
    content = request.content
    try:
        # Most come in one piece with their headers.
        is_here = content.is_eof() and content.total_bytes <= request.client_max_size
        return content.read_nowait() if is_here else await request.read()
    except web.RequestPayloadError:
        raise _refusal("its body cannot be read") from None


def _ack(answer: Json) -> web.Response:
    return web.json_response(answer) if answer else web.Response(body=b"{}", headers=_JSON)


def _unstored() -> web.HTTPException:
    log.exception("A Feishu event could not be stored, so it was not acknowledged.")
    return web.HTTPInternalServerError()


def _refusal(reason: str) -> web.HTTPException:
    """Only the log says why. The caller must not learn which check failed, least of all the padding."""
    log.warning("Refused a request to /feishu: %s.", reason)
    return web.HTTPUnauthorized()


def _is_stale(create_time: object) -> bool:
    """Seconds, milliseconds and microseconds all begin with the same ten digits. Anything else is left to dedupe."""
    found = _TIME.fullmatch(str(create_time))
    return found is not None and time.time() - int(found[1]) > MAX_AGE_SECONDS
