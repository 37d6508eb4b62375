"""WeCom's side of the callback cipher."""

import base64
import hashlib
import os

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes


def sign(token, timestamp, nonce, cipher_text):
    return hashlib.sha1("".join(sorted([token, timestamp, nonce, cipher_text])).encode()).hexdigest()


def encrypt(aes_key, plain, receive_id, prefix=None):
    message = plain if isinstance(plain, bytes) else plain.encode()
    data = (prefix or os.urandom(16)) + len(message).to_bytes(4, "big") + message + receive_id.encode()
    return base64.b64encode(encrypt_file(base64.b64decode(aes_key + "="), data)).decode()


def encrypt_file(key, data):
    padding = 32 - len(data) % 32
    encryptor = _cipher(key).encryptor()
    return encryptor.update(data + bytes([padding]) * padding) + encryptor.finalize()


def decrypt(aes_key, cipher_text):
    """The message and the receive id."""
    decryptor = _cipher(base64.b64decode(aes_key + "=")).decryptor()
    data = decryptor.update(base64.b64decode(cipher_text)) + decryptor.finalize()
    end = 20 + int.from_bytes(data[16:20], "big")
    return data[20:end].decode(), data[end : -data[-1]].decode()


def _cipher(key):
    return Cipher(algorithms.AES(key), modes.CBC(key[:16]))
