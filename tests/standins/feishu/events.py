"""Handing events to the bot, by webhook or down a long connection."""

import json
import uuid
from datetime import UTC, datetime

import requests

from tests.standins.feishu.crypto import seal, signature_headers

DEADLINE_SECONDS = 3


def post(tenant, payload, signed=True):
    body = seal(json.dumps(payload).encode(), tenant.encrypt_key)
    headers = {"Content-Type": "application/json; charset=utf-8"}
    if signed:
        now = tenant.now()
        timestamp = str(datetime.fromtimestamp(now, UTC) if tenant.date_timestamps else int(now))
        headers |= signature_headers(body, tenant.encrypt_key, timestamp, uuid.uuid4().hex)
    url = tenant.bot_url.rstrip("/").removesuffix("/feishu") + "/feishu"
    with requests.Session() as session:
        session.trust_env = False
        return session.post(url, data=body, headers=headers, timeout=DEADLINE_SECONDS, allow_redirects=False)


class Delivery:
    """One event. `status` is the bot's latest status, or 0 if it was down or too slow. `reply` is what it said."""

    def __init__(self, tenant, event_type, event):
        per_second = 1_000_000 if event_type == "card.action.trigger" else 1000
        header = {
            "event_id": uuid.uuid4().hex,
            "event_type": event_type,
            "create_time": str(int(tenant.now() * per_second)),
            "token": tenant.verification_token,
            "app_id": tenant.app_id,
            "tenant_key": "t1",
        }
        self.tenant = tenant
        self.payload = {"schema": "2.0", "header": header, "event": event}
        self.redeliver()

    def redeliver(self, new_event_id=False):
        if new_event_id:
            self.payload["header"]["event_id"] = uuid.uuid4().hex
        by_socket = self.tenant.transport == "socket"
        self.status, self.reply = self.tenant.sockets.push(self.payload) if by_socket else self._posted()
        if self.status != 200:
            self.tenant.refusals.append((self.tenant.transport, self.status, self.payload["header"]["event_type"]))
        return self.status

    def _posted(self):
        try:
            response = post(self.tenant, self.payload)
        except (requests.ConnectionError, requests.Timeout):
            return 0, {}
        return response.status_code, response.json() if response.status_code == 200 else {}
