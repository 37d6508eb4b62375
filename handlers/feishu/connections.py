"""Connections for lark-oapi. Left to itself it opens one for every call, and reads the CA certificates for each."""

import threading
import time
from http.cookiejar import DefaultCookiePolicy
from typing import Any

import requests

# A router may silently drop a connection that rests longer, and the next call would wait out its timeout.
IDLE_SECONDS = 30.0


class KeptConnections(threading.local):
    """It stands in for the `requests` module. Each thread has its own."""

    def __init__(self) -> None:
        self._session, self._used_at = requests.Session(), 0.0
        self._session.cookies.set_policy(DefaultCookiePolicy(allowed_domains=()))

    def request(self, method: str, url: str, **options: Any) -> requests.Response:
        if abs(time.time() - self._used_at) > IDLE_SECONDS:
            self._session.close()
        self._used_at = time.time()
        return self._session.request(method, url, **options)
