"""Decoding a text file of unknown encoding."""

import re

from charset_normalizer import from_bytes

from core.text.errors import UserError

DAMAGED = "\ufffd"
# The name under which text typed on the page is attached. Its encoding is known, and every word in it is meant.
TYPED = "(typed).txt"

# Each further one makes short files easier to misread. With a byte order mark, UTF-16 and UTF-32 may be big-endian.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "gb18030", "cp950", "cp1252"]
_SAMPLE = 30_000
_MOST_DAMAGE = 0.002
_CONTROL = re.compile("\x1b\\[[\\d;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff\ufffe\uffff]")
_LINE_END = re.compile("[\r\x0b\x0c\x85\u2028\u2029]")
# What is left of UTF-8 that was opened as Western text or as GBK, and saved again; and Mac quotes read as Windows ones.
_GARBLED = re.compile("锟斤拷|銆[傘愩]|鈥[溾滀]|鐨[勪勬勫]|â€|ã€|ï¼|[a-z]Õ[a-z]|[a-z][.,!?]Ó|\ufffd")


def decode_text(name: str, content: bytes) -> str:
    """Return the text, with \\n for every line end. Raises a `UserError` if it is undecodable, binary or garbled."""
    if name == TYPED:
        return tidy(content.decode("utf-8-sig", "replace"))
    match = from_bytes(content, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise UserError("file_encoding", name=name)
    text = str(match)
    if len(_CONTROL.findall(text[:_SAMPLE].rstrip("\0"))) > 3 + min(len(text), _SAMPLE) // 20:
        raise UserError("file_not_text", name=name)
    text = tidy(text)
    garbled = sum(1 for _ in _GARBLED.finditer(text))
    if garbled > 2 + len(text) * _MOST_DAMAGE and (first := _GARBLED.search(text)):
        raise UserError("file_garbled", name=name, line=text.count("\n", 0, first.start()) + 1)
    return text


def tidy(text: str) -> str:
    return _CONTROL.sub("", _LINE_END.sub("\n", text.replace("\r\r\n", "\n").replace("\r\n", "\n")))
