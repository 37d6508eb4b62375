"""Feishu's side of the envelope. It shares neither code nor a library with the adapter."""

import base64
import hashlib
import json
import os

from Crypto.Cipher import AES


def seal(plain, key, iv=None):
    iv = iv or os.urandom(16)
    missing = 16 - len(plain) % 16
    cipher = AES.new(hashlib.sha256(key.encode()).digest(), AES.MODE_CBC, iv)
    sealed = iv + cipher.encrypt(plain + bytes([missing]) * missing)
    return json.dumps({"encrypt": base64.b64encode(sealed).decode()}, separators=(",", ":")).encode()


def signature_headers(body, key, timestamp, nonce):
    return {
        "X-Lark-Request-Timestamp": timestamp,
        "X-Lark-Request-Nonce": nonce,
        "X-Lark-Signature": hashlib.sha256(f"{timestamp}{nonce}{key}".encode() + body).hexdigest(),
    }
