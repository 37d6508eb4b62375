"""The signature, the encryption and the JSON around an event."""

import binascii
import hashlib
import hmac
import threading
from collections.abc import Mapping
from functools import lru_cache

from cryptography.hazmat.primitives.ciphers import Cipher, CipherContext, algorithms, modes
from cryptography.hazmat.primitives.padding import PKCS7

from core.nesting import is_too_deep, may_be_too_deep
from core.quick_json import from_json
from core.storage.base import Json

_BLOCK, _PADDING = 16, PKCS7(128)


class Malformed(ValueError):
    """Not in the shape that Feishu sends."""


def is_secret(given: object, secret: str) -> bool:
    """In constant time. Nothing matches an empty secret."""
    return bool(secret) and isinstance(given, str) and hmac.compare_digest(_bytes(given), _bytes(secret))


def is_signed(headers: Mapping[str, str], body: bytes, encrypt_key: str) -> bool:
    # The timestamp's format is undocumented, so it is hashed and never read.
    prefix = headers.get("X-Lark-Request-Timestamp", "") + headers.get("X-Lark-Request-Nonce", "") + encrypt_key
    return is_secret(headers.get("X-Lark-Signature"), hashlib.sha256(_bytes(prefix) + body).hexdigest())


def unseal(body: bytes, encrypt_key: str) -> Json:
    try:
        sealed = binascii.a2b_base64(json_object(body)["encrypt"], strict_mode=True)
        if len(sealed) % _BLOCK:
            raise ValueError("not whole blocks")
        unpadder = _PADDING.unpadder()
        padded = _decryptor(encrypt_key, threading.get_ident()).update(sealed)[_BLOCK:]
        plain = unpadder.update(padded) + unpadder.finalize()
    except (KeyError, TypeError, ValueError):
        raise Malformed("the body does not decrypt") from None
    return json_object(plain)


def json_object(source: str | bytes) -> Json:
    """Shallow enough to be walked by recursion."""
    try:
        parsed = from_json(source)
    except (ValueError, RecursionError):
        raise Malformed("not JSON") from None
    if not isinstance(parsed, dict):
        raise Malformed("not a JSON object")
    if may_be_too_deep(source) and is_too_deep(parsed):
        raise Malformed("JSON nested too deeply")
    return parsed


@lru_cache(4)
def _decryptor(encrypt_key: str, thread: int) -> CipherContext:
    """Making one takes longer than using it. In CBC a block depends only on the one before, so an IV is fed as one."""
    key = hashlib.sha256(_bytes(encrypt_key)).digest()
    return Cipher(algorithms.AES(key), modes.CBC(bytes(_BLOCK))).decryptor()


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
